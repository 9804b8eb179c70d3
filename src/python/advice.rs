//! Hints, reviews and the choices of swap2, for the Python layer to put into words.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::board::PyBoard;
use super::convert::{self, Optional, grade_name};
use super::run::{Detached, LimitKeywords};
use crate::engine::{self, Label, Played, Runner};
use crate::{AnyBoard, Cell, Outcome, notation};

fn runner<'py>(
    board: &AnyBoard,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<Detached> {
    engine::prepare(board.shape());
    LimitKeywords { time_limit, stop, ..Default::default() }.exact_runner(board)
}

/// The start, and the position after each move.
pub fn replayed(start: &PyBoard, moves: &[Cell]) -> PyResult<Vec<AnyBoard>> {
    let mut boards = vec![start.0.clone()];
    for &cell in moves {
        boards.push(boards[boards.len() - 1].play(cell)?);
    }
    Ok(boards)
}

#[pyclass(frozen, get_all, module = "tictactoe_rs._native")]
pub struct _GoodMoves {
    moves: Vec<Cell>,
    value: Option<i8>,
    are_best: bool,
}

impl From<engine::GoodMoves> for _GoodMoves {
    fn from(engine::GoodMoves { moves, value, are_best }: engine::GoodMoves) -> Self {
        Self { moves, value: value.map(|value| value as i8), are_best }
    }
}

#[pyfunction]
pub fn _good_moves<'py>(
    board: &PyBoard,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<_GoodMoves> {
    board.0.ensure_unfinished()?;
    let runner = runner(&board.0, time_limit, stop)?;
    Ok(runner.run(|mut limits| engine::good_moves(&board.0, &mut limits))?.into())
}

/// The fields of a `MoveValue`.
#[derive(IntoPyObject)]
pub struct ValueFields {
    value: Option<i8>,
    plies: Option<u16>,
    score: f64,
}

#[pyfunction]
pub fn _move_values<'py>(
    board: &PyBoard,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<Vec<(Cell, ValueFields)>> {
    let runner = runner(&board.0, time_limit, stop)?;
    let move_values = runner.run(|mut limits| engine::move_values(&board.0, &mut limits))?;
    let convert = |engine::MoveValue { cell, value, plies, score }| {
        (cell, ValueFields { value: value.map(|value| value as i8), plies, score })
    };
    Ok(move_values.into_iter().map(convert).collect())
}

/// The ply of the move that lost, and the moves that would not have.
#[pyfunction]
pub fn _turning_point(
    start: &PyBoard,
    moves: Vec<Cell>,
    loser: &Bound<PyAny>,
    time_limit: Optional,
) -> PyResult<Option<(usize, _GoodMoves)>> {
    let (boards, loser) = (replayed(start, &moves)?, convert::player(loser)?);
    let find = |mut limits: crate::limits::Limits| {
        engine::turning_point(&boards[..moves.len()], loser, &mut limits)
    };
    let found = runner(&start.0, time_limit, None)?.run(find)?;
    Ok(found.map(|point| (point.ply, point.instead.into())))
}

/// The fields of a `MoveReview`.
#[derive(IntoPyObject)]
pub struct ReviewFields<'py> {
    #[pyo3(item("move"))]
    cell: Cell,
    verdict: Bound<'py, PyString>,
    better: Option<Cell>,
    proven: bool,
    score: Option<f64>,
    refutation: Bound<'py, PyTuple>,
    label: Bound<'py, PyString>,
}

/// Each move's review, and the turning point.
#[pyfunction]
pub fn _review<'py>(
    start: &Bound<'py, PyBoard>,
    moves: Vec<Cell>,
    opening: usize,
    result: Option<&str>,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<(Vec<ReviewFields<'py>>, Option<usize>)> {
    let (py, boards, must_prove) =
        (start.py(), replayed(start.get(), &moves)?, time_limit.is_none());
    let outcome = match result {
        None => Outcome::Unfinished,
        Some("draw") => Outcome::Drawn,
        Some(winner) => Outcome::Won(notation::read_player(winner)?),
    };
    let game = Played { boards: &boards, moves: &moves, opening, outcome };
    let review = runner(&boards[0], time_limit, stop)?
        .run(|mut limits| engine::review(&game, must_prove, &mut limits))?;
    let convert = |(&cell, found): (&Cell, engine::MoveReview)| {
        let verdict = grade_name(py, found.grade).clone();
        let label = match found.label {
            Some(Label::Opening) => PyString::new(py, "opening"),
            Some(Label::Forced) => PyString::new(py, "forced"),
            Some(Label::AlreadyLost) => PyString::new(py, "already lost"),
            None => verdict.clone(),
        };
        let engine::MoveReview { better, is_proven: proven, score, .. } = found;
        let refutation = PyTuple::new(py, found.refutation)?;
        Ok(ReviewFields { cell, verdict, better, proven, score, refutation, label })
    };
    Ok((
        moves.iter().zip(review.moves).map(convert).collect::<PyResult<_>>()?,
        review.turning_point,
    ))
}

#[pyfunction]
pub fn _even_moves<'py>(
    board: &PyBoard,
    count: usize,
    time_limit: Optional<'_, 'py>,
    seed: u64,
    stop: Optional<'_, 'py>,
) -> PyResult<Vec<Cell>> {
    board.0.ensure_unfinished()?;
    let runner = runner(&board.0, time_limit, stop)?;
    let moves = runner.run(|mut limits| engine::even_moves(&board.0, count, seed, &mut limits))?;
    moves.ok_or_else(|| PyValueError::new_err(format!("{count} more marks would end the game")))
}

/// The side to take, or "two" to place two more marks.
#[pyfunction]
pub fn _swap2_choice<'py>(
    board: &PyBoard,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<&'static str> {
    board.0.ensure_unfinished()?;
    let side =
        runner(&board.0, time_limit, stop)?.run(|limits| engine::swap2_choice(&board.0, limits))?;
    Ok(side.map_or("two", crate::Player::name))
}
