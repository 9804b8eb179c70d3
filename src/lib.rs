//! Exact tic-tac-toe and m,n,k games on boards of up to 26x26.
//!
//! This is the core of the Python package `tictactoe_rs`. Only the `python` module, behind the
//! feature of that name, knows about Python.

pub mod batch;
pub mod engine;
pub mod exact;
mod game;
pub mod limits;
pub mod notation;
pub mod play;
pub mod proof;
#[cfg(feature = "python")]
mod python;
mod simd;
#[cfg(test)]
mod testing;

pub use game::*;
