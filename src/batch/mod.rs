//! Many boards or games of any size at once, for training. `classic` has faster forms for 3x3.

pub mod classic;
pub mod envs;
mod moves;
mod opponent;
pub mod questions;
pub mod rows;
mod self_play;
#[cfg(test)]
mod tests;
mod tiny;
mod workers;

pub use moves::write_mask;
pub use opponent::Opponent;
pub use self_play::SelfPlay;
pub use workers::{Failure, RowsResult};
