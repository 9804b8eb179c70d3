//! The rules of the game. Everything else builds on this, and it depends on nothing else.

mod any;
mod board;
mod cells;
mod error;
mod layout;
mod outcome;
mod player;
pub mod renju;
mod rule;
mod runs;
mod score;
mod shape;
mod tactics;
#[cfg(test)]
mod tests;

pub(crate) use any::with_board;
pub use any::{AnyBoard, AnyFreestyle};
pub use board::{Board, Freestyle};
pub use cells::{Cell, CellSet, Cells, MAX_CELLS, MAX_SIDE, MIN_SIDE, WideSet};
pub(crate) use error::refuse;
pub use error::{BoardError, BoardFault, Foul, MoveError};
pub use layout::{Layout, Marks};
pub use outcome::Outcome;
pub use player::Player;
pub use rule::Rule;
pub(crate) use runs::run_around;
pub use score::{Analysis, Grade, Score, Value};
pub use shape::{DIRECTIONS, Direction, Shape, Symmetry};
pub use tactics::Effect;
