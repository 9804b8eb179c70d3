//! Proofs of wins on large boards, written as they are found. `docs/internals/hunt.md` explains the
//! method.
//!
//! Only the attacker's choices are guesses. The claims of the proof itself tell which of the
//! defender's replies are still open.

mod budget;
mod checkpoint;
mod guide;
mod index;
mod path;
mod plan;
mod proven;
mod search;
mod smallest_vct;
mod suggest;
#[cfg(test)]
mod tests;

use super::write::by_threats;
use crate::exact::{few_live_cells, sparse};
use crate::limits::{Limits, Stop};
use crate::{Board, Cell, Cells, Player, WideSet};
pub use budget::Budget;
use guide::Guide;
use path::Path;
pub use search::Hunt;
use suggest::{Effort, Suggester};

/// A part is in doubt once it seems to need more nodes than this.
pub const LARGEST_PART: f32 = 3e7;
/// The sides hunt in turn, each until its proof seems to need more nodes than the next of these.
const SIZES: [f32; 6] = [1e4, 1e5, 1e6, 1e7, 1e9, f32::MAX];
/// The likely winner gets the search that a proof of so many nodes would.
const USUAL_SIZE: f32 = 15_000.0;

/// Whether a proof for `board` takes a hunt. The exact prover writes the others.
pub fn is_needed(board: &Board<WideSet>) -> bool {
    !board.is_over() && few_live_cells(board).is_none() && !attackers(board).is_empty()
}

/// The sides that might win.
fn attackers(board: &Board<WideSet>) -> Vec<Player> {
    let sides = board.contenders();
    sides.filter(|&side| !sparse::has_too_few_lines(board, side)).collect()
}

/// A proof that one side wins. It keeps to `bytes` if it can, and gives up past `proof_bytes`.
pub fn prove(
    board: &Board<WideSet>,
    bytes: usize,
    proof_bytes: usize,
    limits: &mut Limits,
) -> Result<Vec<u8>, Stop> {
    // A long run of threats is quick to find that way, and may look like an even game to the suggester.
    for side in attackers(board) {
        if let Some(file) = by_threats::proof(board, side, bytes, proof_bytes, limits)? {
            return Ok(file);
        }
    }
    by_hunts(board, bytes, proof_bytes, limits)
}

fn by_hunts(
    board: &Board<WideSet>,
    bytes: usize,
    proof_bytes: usize,
    limits: &mut Limits,
) -> Result<Vec<u8>, Stop> {
    let attackers = attackers(board);
    let budget = Budget::of(bytes / attackers.len().max(1), proof_bytes / attackers.len().max(1));
    let new = |&side| Hunt::new(board, side, budget);
    let mut hunts: Vec<_> = attackers.iter().map(new).collect();
    for most in SIZES {
        for hunt in &mut hunts {
            if let Some(file) = hunt.proof(most, limits)? {
                return Ok(file);
            }
        }
    }
    Err(Stop::LimitReached)
}

/// The side that seems to win an unfinished game, and the best move of the side to move.
pub fn likely_winner(
    board: &Board<WideSet>,
    bytes: usize,
    limits: &mut Limits,
) -> Result<(Player, Cell), Stop> {
    let (path, mover) = (Path::new(board, board.turn()), board.turn());
    let mut suggester = Suggester::new(board, Guide::general(board.shape()), bytes);
    let best = suggester.best_moves(&path.position, &[], Effort::Choice, USUAL_SIZE, limits)?[0];
    Ok((if best.score < 0 { mover.other() } else { mover }, path.cell(best.square)))
}

/// The legal moves, from the one that the network likes most.
pub fn by_preference(board: &Board<WideSet>) -> Vec<Cell> {
    let (path, mut cells) =
        (Path::new(board, board.turn()), Vec::from_iter(board.legal_moves().iter()));
    cells.sort_by_key(|&cell| -path.preference(path.square(cell)));
    cells
}
