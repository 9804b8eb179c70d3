//! The exact functions.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::board::{PyBoard, board_of};
use super::convert::{self, Optional, cell_tuple, player_name};
use super::once::word;
use super::pictures;
use super::read::Keywords;
use super::results::MoveScore;
use super::run::Detached;
use crate::exact::classic::Answer;
use crate::{AnyBoard, Board, Cell, Cells, Grade, MoveError, engine};

/// The answer for a valid 3x3 `Board` or compact string with no keywords, by the shortest path.
#[inline(always)]
fn at_once(board: &Bound<PyAny>, keywords: [Optional; 4]) -> Option<Answer> {
    if keywords.iter().any(Option::is_some) {
        None
    } else if let Ok(text) = board.cast_exact::<PyString>() {
        engine::at_once_from_text(text.to_str().ok()?)
    } else {
        engine::at_once(&board.cast_exact::<PyBoard>().ok()?.get().0)
    }
}

pub fn read<'py>(
    board: &Bound<'py, PyAny>,
    [turn, k, time_limit, stop]: [Optional; 4],
) -> PyResult<(AnyBoard, Detached<'py>)> {
    let position = board_of(board, Keywords::new(turn, k))?;
    let runner = Detached::exact(board.py(), &position, time_limit, stop)?;
    Ok((position, runner))
}

/// The board, and its lowest best moves: at least `wanted` of them, if it has so many.
#[inline(never)]
fn read_best(
    board: &Bound<PyAny>,
    keywords: [Optional; 4],
    wanted: usize,
) -> PyResult<(AnyBoard, Vec<Cell>)> {
    let (position, runner) = read(board, keywords)?;
    let best = engine::best_moves(&position, wanted, runner)?;
    Ok((position, best))
}

/// The lowest-numbered best move: the fastest win, a draw, or the slowest loss.
///
/// `board` is a Board or anything that Board() reads. Raises GameOverError in a
/// finished game. Raises SearchTimeout after `time_limit` seconds, by default 10
/// past 64 cells and otherwise none, or once `stop.is_set()` is true.
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, time_limit = None, stop = None))]
pub fn best_move(
    board: &Bound<PyAny>,
    turn: Optional,
    k: Optional,
    time_limit: Optional,
    stop: Optional,
) -> PyResult<Cell> {
    if let Some(cell) =
        at_once(board, [turn, k, time_limit, stop]).and_then(|answer| answer.best_moves().first())
    {
        return Ok(cell);
    }
    let (board, best) = read_best(board, [turn, k, time_limit, stop], 1)?;
    Ok(best.first().copied().ok_or(MoveError::GameOver { winner: board.winner() })?)
}

/// Every best move in rising order, or () in a finished game.
///
/// Raises SearchTimeout as `best_move` does.
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, time_limit = None, stop = None))]
pub fn best_moves<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional,
    k: Optional,
    time_limit: Optional,
    stop: Optional,
) -> PyResult<Bound<'py, PyTuple>> {
    match at_once(board, [turn, k, time_limit, stop]) {
        Some(answer) => cell_tuple(board.py(), answer.best_moves()),
        None => {
            PyTuple::new(board.py(), read_best(board, [turn, k, time_limit, stop], usize::MAX)?.1)
        }
    }
}

/// The value for the side to move under perfect play: 1 win, 0 draw or -1 loss.
///
/// Raises SearchTimeout as `best_move` does.
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, time_limit = None, stop = None))]
pub fn solve(
    board: &Bound<PyAny>,
    turn: Optional,
    k: Optional,
    time_limit: Optional,
    stop: Optional,
) -> PyResult<i8> {
    if let Some(answer) = at_once(board, [turn, k, time_limit, stop]) {
        return Ok(answer.score.value() as i8);
    }
    let (position, runner) = read(board, [turn, k, time_limit, stop])?;
    Ok(engine::value(&position, runner)? as i8)
}

/// A MoveScore for each legal move in cell order, or () in a finished game.
///
/// Raises SearchTimeout as `best_move` does.
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, time_limit = None, stop = None))]
pub fn analyze<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional,
    k: Optional,
    time_limit: Optional,
    stop: Optional,
) -> PyResult<Bound<'py, PyAny>> {
    let (position, runner) = read(board, [turn, k, time_limit, stop])?;
    analysis(board.py(), position, runner)
}

pub fn analysis<'py>(
    py: Python<'py>,
    position: AnyBoard,
    runner: Detached,
) -> PyResult<Bound<'py, PyAny>> {
    let is_classic = position.shape().is_classic();
    pictures::analysis(Bound::new(py, PyBoard(position.clone()))?.as_any(), is_classic, || {
        MoveScore::tuple(py, engine::analyze(&position, runner)?)
    })
}

/// A game of best moves for both sides, to its end, or () in a finished game.
///
/// Each move is what `best_move` gives. Raises SearchTimeout as that does.
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, time_limit = None, stop = None))]
pub fn best_line<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional,
    k: Optional,
    time_limit: Optional,
    stop: Optional,
) -> PyResult<Bound<'py, PyTuple>> {
    let (position, runner) = read(board, [turn, k, time_limit, stop])?;
    PyTuple::new(board.py(), engine::best_line(&position, runner)?)
}

/// How good a move is: "best", "slow", "mistake" or "illegal".
///
/// A slow move keeps the value, but wins later or loses sooner than the best.
/// Any move in a finished game is illegal. Raises SearchTimeout as `best_move` does.
#[pyfunction]
#[pyo3(signature = (board, r#move, *, turn = None, k = None, time_limit = None, stop = None))]
#[pyo3(text_signature = "(board, move, *, turn=None, k=None, time_limit=None, stop=None)")]
pub fn grade<'py>(
    board: &Bound<'py, PyAny>,
    r#move: &Bound<PyAny>,
    turn: Optional,
    k: Optional,
    time_limit: Optional,
    stop: Optional,
) -> PyResult<&'py Bound<'py, PyString>> {
    let py = board.py();
    let (position, runner) = read(board, [turn, k, time_limit, stop])?;
    let Ok((cell, _)) = convert::played(&position, r#move)? else {
        return Ok(word!(py, "illegal"));
    };
    let grade = engine::grade(&position, cell, runner)?;
    Ok(match grade {
        Grade::Best => word!(py, "best"),
        Grade::Slow => word!(py, "slow"),
        Grade::Mistake => word!(py, "mistake"),
    })
}

/// The side that has k in a row, "X" or "O", or None.
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None))]
pub fn winner<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional,
    k: Optional,
) -> PyResult<Option<Bound<'py, PyString>>> {
    Ok(board_of(board, Keywords::new(turn, k))?
        .winner()
        .map(|winner| player_name(board.py(), winner)))
}

/// All 5,478 3x3 positions that can arise when X starts, by number of marks.
#[pyfunction]
pub fn positions(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(
        py,
        Board::CLASSIC.reachable().map(|board| PyBoard(board.into())).collect::<Vec<_>>(),
    )
}
