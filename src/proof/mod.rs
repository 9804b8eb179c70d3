//! Exact answers. `docs/search.md` explains how they are found, and why each pruning rule is sound.

pub mod bounded;
pub mod by_threats;
mod follow;
pub mod hunt;
mod large;
mod parts;
mod prover;
mod question;
mod role;
mod solver;
mod sparse;
#[cfg(test)]
mod tests;
pub mod write;

pub use follow::Proof;
pub use large::{LargeProver, few_live_cells};
pub use parts::{Part, Parts, Plan};
pub use prover::Prover;
pub use prover::knowledge::Knowledge;
pub use question::Prove;
pub use solver::{Question, Solver};

/// What `trainer/order` needs.
#[doc(hidden)]
pub mod fitting {
    pub use super::prover::Prover;
    pub use super::prover::network::{
        LANES, Lanes, Layers, Network, network_index, rows, sum, zip,
    };
    pub use super::prover::outcome::at_a_glance;
    pub use super::prover::task::Task;
    pub use super::prover::threats::Position;
    pub use super::question::UNLIMITED;
    pub use super::role::Role;
}
