//! Exact answers: from the 3x3 table, or else by a solver.

use super::runner::{Runner, prepare, prepare_exact, with_solver};
use crate::exact::classic;
use crate::limits::{Limited, Stop, in_time};
use crate::play::{Attacks, ThreatSearch};
use crate::{Analysis, AnyBoard, Board, Cell, Cells, Grade, Value, notation};

/// Has the runner evaluate an expression with a solver for the board.
macro_rules! solving {
    ($any:expr, $runner:expr, |$solver:ident, $board:ident| $work:expr) => {{
        let kept = $runner.kept();
        prepare_exact($any);
        $runner.run(|limits| with_solver!($any, kept, limits, |$solver, $board| $work))
    }};
}

#[inline(always)]
fn small(board: &AnyBoard) -> Option<&Board> {
    if let AnyBoard::Small(board) = board { Some(board) } else { None }
}

/// The answer for a board that needs no search.
#[inline(always)]
pub fn at_once(board: &AnyBoard) -> Option<classic::Answer> {
    classic::answer(small(board)?)
}

/// `at_once` for the compact text of a valid board, without making the board.
#[inline(always)]
pub fn at_once_from_text(text: &str) -> Option<classic::Answer> {
    let (x, o) = notation::read_compact(text)?;
    classic::look_up_marks(x, o)
}

pub fn value<R: Runner>(board: &AnyBoard, runner: R) -> Result<Value, R::Error> {
    match at_once(board) {
        Some(answer) => Ok(answer.score.value()),
        None => solving!(board, runner, |solver, board| solver.value(board)),
    }
}

/// The lowest best moves: at least `wanted` of them, if there are so many.
pub fn best_moves<R: Runner>(
    board: &AnyBoard,
    wanted: usize,
    runner: R,
) -> Result<Vec<Cell>, R::Error> {
    match at_once(board) {
        Some(answer) => Ok(answer.best_moves().iter().collect()),
        None => {
            solving!(board, runner, |solver, board| solver.best_moves(board, wanted))
        }
    }
}

pub fn analyze<R: Runner>(board: &AnyBoard, runner: R) -> Result<Analysis, R::Error> {
    match small(board).and_then(classic::analyze) {
        Some(analysis) => Ok(analysis),
        None => solving!(board, runner, |solver, board| solver.analyze(board)),
    }
}

/// The lowest-numbered best move of each side in turn, to the end of the game.
pub fn best_line<R: Runner>(board: &AnyBoard, runner: R) -> Result<Vec<Cell>, R::Error> {
    solving!(board, runner, |solver, board| solver.best_line(board))
}

/// A game to its end that keeps the value.
pub struct ProvenLine {
    pub moves: Vec<Cell>,
    /// If not, a win may be longer than it need be.
    pub is_best: bool,
}

/// `best_line`, or where that does not come in time, any line that keeps the value.
pub fn proven_line<R: Runner>(board: &AnyBoard, runner: R) -> Result<ProvenLine, R::Error> {
    solving!(board, runner, |solver, board| {
        let mut optimal = None;
        if solver.limits().has_limit() {
            optimal = solver.phase(0.5, |solver| solver.optimal_line(board))?;
        }
        match (in_time(solver.best_line(board))?, optimal) {
            (Some(moves), _) => Ok(ProvenLine { moves, is_best: true }),
            (None, Some(moves)) => Ok(ProvenLine { moves, is_best: false }),
            (None, None) => Err(Stop::LimitReached),
        }
    })
}

/// A game that the side to move wins by those `attacks` alone, or `None` if there is none.
pub fn forced_win<R: Runner>(
    board: &AnyBoard,
    attacks: Attacks,
    runner: R,
) -> Result<Option<Vec<Cell>>, R::Error> {
    prepare(board.shape());
    runner.run(|mut limits| {
        let mut search = ThreatSearch::of(&board.widened(), board.turn(), limits.memory);
        search.attacks = attacks;
        match search.prove(None, &mut limits)? {
            true => Ok(Some(search.line())),
            false if search.is_full => Err(Stop::LimitReached),
            false => Ok(None),
        }
    })
}

/// Grades the move at `cell`, which must be legal.
pub fn grade<R: Runner>(board: &AnyBoard, cell: Cell, runner: R) -> Result<Grade, R::Error> {
    match small(board).and_then(|board| classic::grade(board, cell)) {
        Some(grade) => Ok(grade),
        None => solving!(board, runner, |solver, board| solver.grade(board, &board.after(cell))),
    }
}
