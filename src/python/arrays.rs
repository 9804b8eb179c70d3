//! The loops behind `batch.py`, which checks that NumPy is there and shapes the arrays.
//!
//! Tables are built before the GIL is released: a process that another thread forked while one was
//! half built would wait for it for ever.

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::{PyBoard, board_of};
use super::convert::{self, Optional};
use super::errors::in_row;
use super::read::Keywords;
use super::run::{Detached, LimitKeywords};
use crate::batch::classic::lookup::{self, Lookup};
use crate::batch::questions::{self, Exact};
use crate::batch::rows::{Rows, Turns, Written};
use crate::batch::{Failure, RowsResult};
use crate::engine::{self, Runner};
use crate::limits::Limits;
use crate::{AnyBoard, BoardError, BoardFault, with_board};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Below this many cells, releasing the GIL costs more than it frees.
const DETACH_FROM: usize = 4096 * 9;
const ROWS_A_SIGNAL_CHECK: usize = 1024;

/// For work that takes nanoseconds a cell, and so needs no check for Ctrl-C.
pub fn sized_for<T: Send>(py: Python, cells: usize, work: impl FnOnce() -> T + Send) -> T {
    if cells >= DETACH_FROM { py.detach(work) } else { work() }
}

pub fn ensure(condition: bool, message: &'static str) -> PyResult<()> {
    if condition { Ok(()) } else { Err(PyValueError::new_err(message)) }
}

/// Runs work on rows without the GIL, and raises for the first row that fails.
fn run_rows(
    py: Python,
    runner: &Detached,
    work: impl FnOnce(Limits) -> RowsResult + Send,
) -> PyResult<()> {
    runner.run(|limits| Ok(work(limits)))?.map_err(|(row, failure)| match failure {
        Failure::Bad(error) => error.in_row(row).into(),
        Failure::Stopped(_) => {
            runner.timeout(py, &format!("row {row}: "), "batch.search() for estimates")
        }
    })
}

/// Raises for a bad row now, so that it is not found after hours of searching the others.
fn check_rows(py: Python, rows: Rows, threads: usize) -> PyResult<()> {
    let (mut runner, mut winners) = (Detached::default(), vec![0; rows.count()]);
    runner.limits.threads = threads;
    run_rows(py, &runner, |limits| questions::winners(rows, limits, &mut winners))
}

/// Calls `work` with the rows in `cells`. `turn` is a side, an array of signs, or `None`.
pub fn with_rows<T>(
    like: &AnyBoard,
    cells: &PyReadonlyArray1<i8>,
    turn: Optional,
    work: impl FnOnce(Rows) -> PyResult<T>,
) -> PyResult<T> {
    let mut rows = Rows { like, cells: cells.as_slice()?, turns: Turns::All(None) };
    let each = turn.and_then(|turn| turn.extract::<PyReadonlyArray1<i8>>().ok());
    rows.turns = match &each {
        Some(each) => {
            ensure(each.len()? == rows.count(), "turn needs one value for each row")?;
            Turns::Each(each.as_slice()?)
        }
        None => Turns::All(turn.map(convert::player).transpose()?),
    };
    work(rows)
}

fn look_up<const WIDTH: usize>(
    py: Python,
    question: &Lookup<WIDTH>,
    rows: Rows,
    answers: &Bound<PyAny>,
) -> PyResult<()> {
    let mut answers: PyReadwriteArray1<i8> = answers.extract()?;
    let answers = answers.as_slice_mut()?;
    ensure(answers.len() == rows.count() * WIDTH, "the answers need one slot for each row")?;
    question.prepare();
    let answer = || question.answer(rows, answers.as_chunks_mut().0);
    Ok(sized_for(py, rows.cells.len(), answer)?)
}

fn prove(runner: &Detached, question: Exact, rows: Rows, answers: &Bound<PyAny>) -> PyResult<()> {
    let py = answers.py();
    let mut answers: PyReadwriteArray1<i16> = answers.extract()?;
    let answers = answers.as_slice_mut()?;
    let slots = rows.count() * question.width(&rows);
    ensure(answers.len() == slots, "the answers need one slot for each row")?;
    engine::prepare_exact(rows.like);
    if !question.is_quick(rows.like.shape()) {
        check_rows(py, rows, runner.limits.threads)?;
    }
    run_rows(py, runner, |limits| question.answer(rows, limits, answers))
}

/// Writes each row's answer into `answers`: int8 on 3x3 and for `winner`, and otherwise int16.
#[pyfunction]
#[pyo3(signature = (question, like, cells, turn, answers, *, time_limit = None, threads = None, stop = None, progress = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn _batch<'py>(
    question: &str,
    like: &PyBoard,
    cells: PyReadonlyArray1<i8>,
    turn: Optional,
    answers: &Bound<'py, PyAny>,
    time_limit: Optional<'_, 'py>,
    threads: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
    progress: Optional<'_, 'py>,
) -> PyResult<()> {
    let (py, is_classic) = (answers.py(), like.0.shape().is_classic());
    let limits = LimitKeywords { time_limit, threads, stop, progress, ..Default::default() };
    let runner = &limits.exact_runner(&like.0)?;
    with_rows(&like.0, &cells, turn, |rows| match (question, is_classic) {
        ("best_move", true) => look_up(py, &lookup::BEST_MOVE, rows, answers),
        ("solve", true) => look_up(py, &lookup::VALUE, rows, answers),
        ("winner", true) => look_up(py, &lookup::WINNER, rows, answers),
        ("move_values", true) => look_up(py, &lookup::MOVE_VALUES, rows, answers),
        ("best_move", false) => prove(runner, Exact::BestMove, rows, answers),
        ("solve", false) => prove(runner, Exact::Value, rows, answers),
        ("move_values", false) => prove(runner, Exact::MoveValues, rows, answers),
        ("winner", false) => {
            let mut answers: PyReadwriteArray1<i8> = answers.extract()?;
            let answers = answers.as_slice_mut()?;
            ensure(answers.len() == rows.count(), "the answers need one slot for each row")?;
            run_rows(py, runner, |limits| questions::winners(rows, limits, answers))
        }
        _ => Err(PyValueError::new_err("unknown question")),
    })
}

/// The timed player's move and score in each row.
#[pyfunction]
#[pyo3(signature = (like, cells, turn, *, time_limit, nodes, threads, stop, progress))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn _search_rows<'py>(
    py: Python<'py>,
    like: &PyBoard,
    cells: PyReadonlyArray1<i8>,
    turn: Optional,
    time_limit: Optional<'_, 'py>,
    nodes: Optional<'_, 'py>,
    threads: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
    progress: Optional<'_, 'py>,
) -> PyResult<(Array<'py, i16>, Array<'py, f32>)> {
    let runner =
        LimitKeywords { time_limit, nodes, threads, stop, progress, memory: None }.runner()?;
    engine::prepare(like.0.shape());
    with_rows(&like.0, &cells, turn, |rows| {
        let mut answers = vec![(0, 0.0); rows.count()];
        check_rows(py, rows, runner.limits.threads)?;
        run_rows(py, &runner, |limits| questions::search(rows, limits, &mut answers))?;
        let (moves, scores) = answers.into_iter().unzip();
        Ok((PyArray1::from_vec(py, moves), PyArray1::from_vec(py, scores)))
    })
}

/// Writes each row into `planes`, as its side to move sees it.
#[pyfunction]
pub fn _to_planes(
    py: Python,
    like: &PyBoard,
    cells: PyReadonlyArray1<i8>,
    turn: Optional,
    mut planes: PyReadwriteArray1<i8>,
) -> PyResult<()> {
    let planes = planes.as_slice_mut()?.as_chunks_mut().0;
    with_rows(&like.0, &cells, turn, |rows| {
        ensure(planes.len() == rows.cells.len(), "the planes need two slots for each cell")?;
        run_rows(py, &Detached::default(), |limits| questions::to_planes(rows, limits, planes))
    })
}

pub type CellsAndTurns<'py> = (Array<'py, i8>, Array<'py, i8>);

pub fn cells_and_turns(py: Python<'_>, boards: Written) -> CellsAndTurns<'_> {
    (PyArray1::from_vec(py, boards.cells), PyArray1::from_vec(py, boards.turns))
}

/// The boards in own and opponent planes.
#[pyfunction]
pub fn _from_planes<'py>(
    like: &PyBoard,
    planes: PyReadonlyArray1<'py, i8>,
) -> PyResult<CellsAndTurns<'py>> {
    let (py, shape, planes) = (planes.py(), like.0.shape(), planes.as_slice()?.as_chunks().0);
    let boards = if shape.is_classic() {
        sized_for(py, planes.len(), || lookup::from_planes(planes))?
    } else {
        let width = shape.cell_count();
        let mut joined = vec![0; planes.len() / width * (width + 1)];
        run_rows(py, &Detached::default(), |limits| {
            questions::from_planes(&like.0, planes, limits, &mut joined)
        })?;
        sized_for(py, joined.len(), || Written::split(joined.chunks(width + 1)))
    };
    Ok(cells_and_turns(py, boards))
}

/// The first of some boards, if there is one, and all of them as arrays.
#[pyfunction]
pub fn _to_rows<'py>(
    boards: &Bound<'py, PyAny>,
) -> PyResult<(Option<PyBoard>, CellsAndTurns<'py>)> {
    let py = boards.py();
    let (mut first, mut written) = (None::<AnyBoard>, Written::default());
    for (index, board) in boards.try_iter()?.enumerate() {
        if index % ROWS_A_SIGNAL_CHECK == 0 {
            py.check_signals()?;
        }
        let board =
            board_of(&board?, Keywords::default()).map_err(|error| in_row(py, error, index))?;
        let shape = first.get_or_insert_with(|| board.clone()).shape();
        if board.shape() != shape {
            let (this, that) = (board.shape(), shape);
            let message =
                format!("the board is {this}, but row 0 is {that}; a batch has one size and rule");
            return Err(BoardError::new(BoardFault::Conflict, message).in_row(index).into());
        }
        with_board!(&board, |board| written.push(board));
    }
    Ok((first.map(PyBoard), cells_and_turns(py, written)))
}
