//! The timed player, for every size and k. `docs/player.md` explains it.

mod decide;
mod fours;
mod levels;
mod memory;
mod network;
pub mod outlook;
mod pattern;
mod position;
mod search;
mod spots;
mod square;
#[cfg(test)]
mod tests;
mod thinker;
mod threats;
pub mod weights;

pub use fours::win_by_fours;
pub use levels::{LEVELS, Level};
pub use network::{Evaluator, Network, UNIT, growth};
pub use pattern::Threat;
pub use position::Position;
pub use square::{Square, Squares};
pub use thinker::{Ranked, Thinker};
pub use threats::ThreatSearch;

/// Builds the tables for a k, which the first search would otherwise do.
pub fn prepare(k: usize) {
    Network::for_k(k);
    std::sync::LazyLock::force(&pattern::THREATS);
}
