//! The timed player, for every size and k. `docs/internals/player.md` explains it.

mod candidates;
mod decide;
mod evaluator;
pub mod feature;
pub mod feature_table;
mod history;
mod levels;
mod network;
mod networks;
mod pattern;
mod position;
mod root;
mod search;
mod square;
mod square_info;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;
mod tuning;
mod vcf;
pub mod weights;

pub use evaluator::Evaluator;
pub use levels::{LEVELS, Level};
pub use network::{Network, Policy, UNIT, growth};
pub use pattern::Threat;
pub use position::Position;
pub use root::{RootMove, RootSearch};
pub use square::{Square, SquareMap, Squares};
pub use table::TranspositionTable;
pub use threats::{Attacks, ThreatSearch};
pub use tuning::Tuning;
pub use vcf::win_by_fours;

/// Builds the tables for a shape, which its first search would otherwise do.
pub fn prepare(shape: crate::Shape) {
    Network::for_shape(shape);
    position::prepare(shape);
}
