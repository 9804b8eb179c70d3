//! The one place that chooses how a question is answered: from the 3x3 table, by a prover, or
//! by the player.

mod advice;
mod answers;
mod clock;
mod kept;
mod memory;
mod proofs;
mod puzzles;
mod review;
mod runner;
mod stream;
mod swap2;
#[cfg(test)]
mod tests;
mod timed;

pub use advice::{GoodMoves, MoveValue, TurningPoint, good_moves, move_values, turning_point};
pub use answers::{
    ProvenLine, analyze, at_once, at_once_from_text, best_line, best_moves, forced_win, grade,
    proven_line, value,
};
pub use kept::KeptTables;
pub use memory::spare_bytes;
pub use proofs::{PartResult, Stage, provable, prove, prove_part};
pub use puzzles::{Puzzle, missed_wins, puzzles, refutation, win_lengths};
pub use review::{Label, MoveReview, Played, Review, review};
pub use runner::{Runner, default_time_limit, prepare, prepare_exact};
pub use stream::Stream;
pub use swap2::{even_moves, swap2_choice};
pub use timed::{Choice, Request, answer, choose, play_at_level};
