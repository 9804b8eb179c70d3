//! The exact functions.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::board::{PyBoard, board_of};
use super::convert::{self, Optional, cell_tuple, grade_name, player_name};
use super::once::word;
use super::question::_Question;
use super::read::Keywords;
use super::run::LimitKeywords;
use crate::exact::classic::Answer;
use crate::{Board, Cell, Cells, engine};

/// The arguments that every exact function takes.
#[derive(Clone, Copy)]
struct Arguments<'a, 'py> {
    board: &'a Bound<'py, PyAny>,
    turn: Optional<'a, 'py>,
    k: Optional<'a, 'py>,
    rule: Optional<'a, 'py>,
    time_limit: Optional<'a, 'py>,
    stop: Optional<'a, 'py>,
}

impl Arguments<'_, '_> {
    /// The answer for a valid 3x3 `Board` or compact string with no keywords, by the shortest path.
    #[inline(always)]
    fn at_once(self) -> Option<Answer> {
        let Self { board, turn, k, rule, time_limit, stop } = self;
        if turn.or(k).or(rule).or(time_limit).or(stop).is_some() {
            None
        } else if let Ok(text) = board.cast_exact::<PyString>() {
            engine::at_once_from_text(text.to_str().ok()?)
        } else {
            engine::at_once(&board.cast_exact::<PyBoard>().ok()?.get().0)
        }
    }

    /// Apart from its callers, so that their shortest path needs no room for a search.
    #[inline(never)]
    fn ask<T>(self, answer: impl FnOnce(&_Question) -> PyResult<T>) -> PyResult<T> {
        let Self { board, turn, k, rule, time_limit, stop } = self;
        let board = board_of(board, Keywords::new(turn, k, rule))?;
        let runner =
            LimitKeywords { time_limit, stop, ..Default::default() }.exact_runner(&board)?;
        answer(&_Question { board, runner })
    }
}

#[doc = docstring!("best_move")]
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, rule = None, time_limit = None, stop = None))]
pub fn best_move<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<Cell> {
    let arguments = Arguments { board, turn, k, rule, time_limit, stop };
    match arguments.at_once().and_then(|answer| answer.best_moves().first()) {
        Some(cell) => Ok(cell),
        None => arguments.ask(_Question::best_move),
    }
}

#[doc = docstring!("best_moves")]
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, rule = None, time_limit = None, stop = None))]
pub fn best_moves<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    let arguments = Arguments { board, turn, k, rule, time_limit, stop };
    match arguments.at_once() {
        Some(answer) => cell_tuple(board.py(), answer.best_moves()),
        None => arguments.ask(|question| question.best_moves(board.py())),
    }
}

#[doc = docstring!("solve")]
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, rule = None, time_limit = None, stop = None))]
pub fn solve<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<i8> {
    let arguments = Arguments { board, turn, k, rule, time_limit, stop };
    match arguments.at_once() {
        Some(answer) => Ok(answer.score.value() as i8),
        None => arguments.ask(_Question::solve),
    }
}

#[doc = docstring!("analyze")]
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, rule = None, time_limit = None, stop = None))]
pub fn analyze<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    Arguments { board, turn, k, rule, time_limit, stop }
        .ask(|question| question.analyze(board.py()))
}

#[doc = docstring!("best_line")]
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, rule = None, time_limit = None, stop = None))]
pub fn best_line<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    Arguments { board, turn, k, rule, time_limit, stop }
        .ask(|question| question.best_line(board.py()))
}

#[doc = docstring!("grade")]
#[pyfunction]
#[pyo3(signature = (board, r#move, *, turn = None, k = None, rule = None, time_limit = None, stop = None))]
#[pyo3(
    text_signature = "(board, move, *, turn=None, k=None, rule=None, time_limit=None, stop=None)"
)]
pub fn grade<'py>(
    board: &Bound<'py, PyAny>,
    r#move: &Bound<PyAny>,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<&'py Bound<'py, PyString>> {
    let py = board.py();
    Arguments { board, turn, k, rule, time_limit, stop }.ask(|_Question { board, runner }| {
        Ok(match convert::played(board, r#move)? {
            Ok((cell, _)) => grade_name(py, engine::grade(board, cell, runner)?),
            Err(_) => word!(py, "illegal"),
        })
    })
}

#[doc = docstring!("winner")]
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, rule = None))]
pub fn winner<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
) -> PyResult<Option<Bound<'py, PyString>>> {
    Ok(board_of(board, Keywords::new(turn, k, rule))?
        .winner()
        .map(|winner| player_name(board.py(), winner)))
}

#[doc = docstring!("positions")]
#[pyfunction]
pub fn positions(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(
        py,
        Board::CLASSIC.reachable().map(|board| PyBoard(board.into())).collect::<Vec<_>>(),
    )
}
