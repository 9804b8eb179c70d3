//! Exact tic-tac-toe and m,n,k games on boards of up to 64 cells.
//!
//! This is the core of the Python package `tictactoe_rs`. Only the `python` module, behind the
//! feature of that name, knows about Python.

pub mod arena;
pub mod batch;
mod board;
mod cells;
pub mod classic;
mod error;
pub mod notation;
#[cfg(feature = "python")]
mod python;
mod rules;
mod score;
pub mod search;

pub use board::Board;
pub use cells::{Cell, CellSet, MAX_CELLS, Player};
pub use error::{BoardError, MoveError};
pub use rules::{Rules, Symmetry};
pub use score::{Analysis, Grade, Score, Value};
