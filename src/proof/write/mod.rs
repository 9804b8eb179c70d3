//! Writing a proof: a search says what to play, and the writer finds the replies that need an answer.

mod by_prover;
pub mod by_solver;
pub mod by_threats;
mod by_weight;
pub mod by_window;
mod cover;
mod encode;
mod store;
mod strategy;
mod writer;

pub use cover::Cover;
pub use encode::{encode, links};
pub use store::{Store, checked};
pub use writer::{standing, statement};
