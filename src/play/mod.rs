//! The timed player, for every size and k. `docs/player.md` explains it.

mod decide;
pub mod feature;
mod levels;
mod network;
mod pattern;
mod position;
mod root;
mod search;
mod square;
mod square_info;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod vcf;
pub mod weights;

pub use levels::{LEVELS, Level};
pub use network::{Evaluator, Network, UNIT, growth};
pub use pattern::Threat;
pub use position::Position;
pub use root::{RootMove, RootSearch};
pub use square::{Square, Squares};
pub use threats::ThreatSearch;
pub use vcf::win_by_fours;

/// Builds the tables for a k, which the first search would otherwise do.
pub fn prepare(k: usize) {
    Network::for_k(k);
    std::sync::LazyLock::force(&pattern::THREATS);
}
