//! Proofs as files: checking them, writing them, and playing by them. See
//! `docs/reference/proofs.md`.

pub mod check;
mod follow;
pub mod hunt;
mod parts;
#[cfg(test)]
mod tests;
pub mod write;

pub use follow::Proof;
pub use parts::{Part, Parts, Plan};
