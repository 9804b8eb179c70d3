//! The searches: a plain one, an exact tuned one, and one that plays within a time limit.
//!
//! `docs/search.md` explains how they fit together, and why each pruning rule is sound.

mod budget;
mod lookahead;
mod negamax;
mod order;
mod pairing;
mod prover;
mod solver;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod timed;

pub use budget::{Budget, Stop};
pub use negamax::Negamax;
pub use solver::Solver;
pub use timed::Choice;
