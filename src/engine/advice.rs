//! Advice for a player within one time limit: exact where that comes in time, and else an estimate.

use super::answers::{analyze, best_moves, value};
use super::timed::choose;
use crate::limits::{Limits, Stop, in_time};
use crate::{AnyBoard, Cell, Player, Value};

/// So many moves get a score where they cannot all be solved.
const RANKED_MOVES: usize = 12;

/// The part of the time to spend on exact answers, before falling back on estimates. Past 64 cells
/// one is rare, and waiting for it starves the estimate.
pub(super) fn for_exact_answers<'a>(
    board: &AnyBoard,
    limits: &'a mut Limits,
) -> Result<Limits<'a>, Stop> {
    limits.part(if matches!(board, AnyBoard::Small(_)) { 2 } else { 8 })
}

pub struct GoodMoves {
    pub moves: Vec<Cell>,
    /// Set only if it is proven.
    pub value: Option<Value>,
    pub are_best: bool,
}

/// The best moves of an unfinished game; or, short of time, one good move.
pub fn good_moves(board: &AnyBoard, limits: &mut Limits) -> Result<GoodMoves, Stop> {
    let mut exact = for_exact_answers(board, limits)?;
    if let Some(value) = in_time(value(board, exact.part(1)?))?
        && let Some(moves) = in_time(best_moves(board, usize::MAX, exact.part(1)?))?
    {
        return Ok(GoodMoves { moves, value: Some(value), are_best: true });
    }
    let choice = &choose(board, None, None, limits.part(1)?)?.0[0];
    Ok(GoodMoves { moves: vec![choice.line[0]], value: choice.value, are_best: false })
}

/// What a move leads to, for the side that plays it.
pub struct MoveValue {
    pub cell: Cell,
    /// Set only if it is proven.
    pub value: Option<Value>,
    pub plies: Option<u16>,
    /// From -1 to 1.
    pub score: f64,
}

/// Every move's exact value; or, short of time, a score for the most promising moves.
pub fn move_values(board: &AnyBoard, limits: &mut Limits) -> Result<Vec<MoveValue>, Stop> {
    if let Some(analysis) = in_time(analyze(board, for_exact_answers(board, limits)?))? {
        let move_values = analysis.0.into_iter().map(|(cell, score)| MoveValue {
            cell,
            value: Some(score.value()),
            plies: score.plies(),
            score: f64::from(score.value() as i8),
        });
        return Ok(move_values.collect());
    }
    let (choices, _) = choose(board, Some(RANKED_MOVES), None, limits.part(1)?)?;
    let move_values = choices.into_iter().map(|choice| MoveValue {
        cell: choice.line[0],
        value: choice.value,
        plies: None,
        score: choice.score,
    });
    Ok(move_values.collect())
}

/// The last position of a game that its loser is not proven to have lost already.
pub struct TurningPoint {
    pub ply: usize,
    pub instead: GoodMoves,
}

/// `boards` has the position before each move. `None` if the game was lost from its start.
pub fn turning_point(
    boards: &[AnyBoard],
    loser: Player,
    limits: &mut Limits,
) -> Result<Option<TurningPoint>, Stop> {
    for (ply, board) in boards.iter().enumerate().rev().filter(|(_, board)| board.turn() == loser) {
        let instead = good_moves(board, limits)?;
        if instead.value != Some(Value::Loss) {
            return Ok(Some(TurningPoint { ply, instead }));
        }
    }
    Ok(None)
}
