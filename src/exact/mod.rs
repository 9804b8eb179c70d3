//! Exact answers. `docs/internals/search.md` explains how they are found, and why each pruning rule
//! is sound.

mod any_rule;
pub mod bounded;
mod by_threats;
pub mod classic;
mod large;
mod negamax;
pub mod prover;
mod question;
mod role;
mod solver;
pub mod sparse;
mod survey;
#[cfg(test)]
pub mod tests;

pub use any_rule::AnyRuleProver;
pub use large::LargeProver;
pub use negamax::Negamax;
pub use prover::Prover;
pub use prover::tables::Tables;
pub use question::{Prove, UNLIMITED};
pub use role::Role;
pub use solver::{FIRST_TURN, PROOF_SHARE, Question, Solver};
pub use sparse::few_live_cells;
pub use survey::{Surveyed, survey};
