//! Writing a proof: a search says what to play, and the writer finds the replies that need an answer.

mod by_prover;
pub mod by_solver;
pub mod by_threats;
mod by_weight;
pub mod by_window;
mod cover;
mod encode;
mod nodes;
mod store;
mod strategy;
mod writer;

pub use cover::Cover;
#[cfg(test)]
pub use encode::encode;
pub use encode::{links, relinked};
pub use nodes::{Adopted, Nodes, checked, size};
pub use store::{Store, winning_move};
pub use writer::{standing, statement};
