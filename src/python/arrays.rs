//! The loops behind `batch.py`, which checks that NumPy is there and shapes the arrays.
//!
//! Tables are built before the GIL is released: a process that another thread forked while one was
//! half built would wait for it for ever.

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::{PyBoard, board_of};
use super::convert::{self, Optional};
use super::errors::SearchTimeout;
use super::read::Keywords;
use super::run::Detached;
use crate::batch::classic::lookup::{self, Lookup};
use crate::batch::questions::{self, Exact};
use crate::batch::rows::{Rows, Turns, Written};
use crate::batch::{Crew, Failure, Limits, RowsResult};
use crate::engine::{self, Runner};
use crate::exact::classic;
use crate::{AnyBoard, BoardError, Shape, play, refuse, with_board};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Below this many cells, releasing the GIL costs more than it frees.
const DETACH_FROM: usize = 4096 * 9;
const ROWS_A_SIGNAL_CHECK: usize = 1024;
pub const MOST_THREADS: usize = 256;

/// For work that takes nanoseconds a cell, and so needs no check for Ctrl-C.
pub fn sized_for<T: Send>(py: Python, cells: usize, work: impl FnOnce() -> T + Send) -> T {
    if cells >= DETACH_FROM { py.detach(work) } else { work() }
}

pub fn ensure(condition: bool, message: &'static str) -> PyResult<()> {
    if condition { Ok(()) } else { Err(PyValueError::new_err(message)) }
}

pub fn in_row((index, error): (usize, BoardError)) -> BoardError {
    BoardError(format!("row {index}: {error}"))
}

/// Builds every table that a search on this shape may use.
pub fn prepare(shape: Shape) {
    play::prepare(shape.k());
    if shape.is_classic() {
        classic::prepare();
    }
}

/// Runs a crew without the GIL, while Ctrl-C, `stop` and `report` still work.
pub fn with_crew(
    runner: Detached,
    limits: Limits,
    work: impl FnOnce(Crew) -> RowsResult + Send,
) -> PyResult<RowsResult> {
    runner.run(|caller| Ok(work(Crew { limits, caller })))
}

/// `with_crew` for work that fails only on a bad row.
fn checking(
    py: Python,
    threads: usize,
    work: impl FnOnce(Crew) -> RowsResult + Send,
) -> PyResult<()> {
    let (runner, limits) = (Detached::new(py, None, None)?, Limits { threads, ..Limits::NONE });
    Call { py, runner, limits, stop: None }.run(work)
}

/// `(time_limit, nodes, threads, stop, report)`, as the user gave them.
type Settings<'py> = [Option<Bound<'py, PyAny>>; 5];

/// How one call may use time and threads, and who follows it.
struct Call<'a, 'py> {
    py: Python<'py>,
    runner: Detached<'py>,
    limits: Limits,
    stop: Optional<'a, 'py>,
}

impl<'a, 'py> Call<'a, 'py> {
    fn new(py: Python<'py>, settings: &'a Settings<'py>) -> PyResult<Self> {
        let [time, nodes, threads, stop, report] = settings.each_ref().map(Option::as_ref);
        let counted = |value: Optional, name, most| {
            value.map(|value| convert::count(value, name, 1..=most)).transpose()
        };
        let limits = Limits {
            time: time.map(convert::time_limit).transpose()?.flatten(),
            nodes: counted(nodes, "nodes", usize::MAX)?.map(|nodes| nodes as u64),
            threads: counted(threads, "threads", MOST_THREADS)?.unwrap_or(1),
        };
        let mut runner = Detached::new(py, None, stop)?;
        runner.report = report.map(|report| report.clone().unbind());
        Ok(Self { py, runner, limits, stop })
    }

    fn run(self, work: impl FnOnce(Crew) -> RowsResult + Send) -> PyResult<()> {
        let (row, why) = match with_crew(self.runner, self.limits, work)? {
            Ok(()) => return Ok(()),
            Err((row, Failure::Bad(error))) => return Err(in_row((row, error)).into()),
            Err((row, Failure::Stopped(_))) => {
                let is_stopped = |stop: &Bound<PyAny>| stop.call_method0("is_set")?.is_truthy();
                match (self.limits.time, self.stop.map_or(Ok(false), is_stopped)?) {
                    (Some(limit), false) => {
                        let seconds = limit.as_secs_f64();
                        (row, format!("no exact answer within {seconds} s; allow more time, or"))
                    }
                    _ => (row, "stopped before an exact answer;".into()),
                }
            }
        };
        Err(SearchTimeout::new_err(format!("row {row}: {why} use batch.search() for estimates")))
    }

    /// `run`, once every row has passed, so that a bad one is not found after hours.
    fn run_checked(self, rows: Rows, work: impl FnOnce(Crew) -> RowsResult + Send) -> PyResult<()> {
        let mut winners = vec![0; rows.count()];
        checking(self.py, self.limits.threads, |crew| {
            questions::winners(rows, crew, &mut winners)
        })?;
        self.run(work)
    }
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
    Ok(sized_for(py, rows.cells.len(), answer).map_err(in_row)?)
}

fn prove(call: Call, question: Exact, rows: Rows, answers: &Bound<PyAny>) -> PyResult<()> {
    let mut answers: PyReadwriteArray1<i16> = answers.extract()?;
    let answers = answers.as_slice_mut()?;
    let slots = rows.count() * question.width(&rows);
    ensure(answers.len() == slots, "the answers need one slot for each row")?;
    if matches!(rows.like, AnyBoard::Large(_)) {
        prepare(rows.like.shape());
    }
    let answer = |crew: Crew| question.answer(rows, crew, answers);
    if question.is_quick(rows.like.shape()) {
        call.run(answer)
    } else {
        call.run_checked(rows, answer)
    }
}

/// Writes each row's answer into `answers`: int8 on 3x3 and for `winner`, and otherwise int16.
#[pyfunction]
pub fn _batch<'py>(
    question: &str,
    like: &PyBoard,
    cells: PyReadonlyArray1<i8>,
    turn: Optional,
    answers: &Bound<'py, PyAny>,
    settings: Settings<'py>,
) -> PyResult<()> {
    let (py, is_classic) = (answers.py(), like.0.shape().is_classic());
    let mut call = Call::new(py, &settings)?;
    if settings[0].is_none() {
        call.limits.time = engine::default_time_limit(&like.0);
    }
    with_rows(&like.0, &cells, turn, |rows| match (question, is_classic) {
        ("best_move", true) => look_up(py, &lookup::BEST_MOVE, rows, answers),
        ("solve", true) => look_up(py, &lookup::VALUE, rows, answers),
        ("winner", true) => look_up(py, &lookup::WINNER, rows, answers),
        ("move_values", true) => look_up(py, &lookup::MOVE_VALUES, rows, answers),
        ("best_move", false) => prove(call, Exact::BestMove, rows, answers),
        ("solve", false) => prove(call, Exact::Value, rows, answers),
        ("move_values", false) => prove(call, Exact::MoveValues, rows, answers),
        ("winner", false) => {
            let mut answers: PyReadwriteArray1<i8> = answers.extract()?;
            let answers = answers.as_slice_mut()?;
            ensure(answers.len() == rows.count(), "the answers need one slot for each row")?;
            call.run(|crew| questions::winners(rows, crew, answers))
        }
        _ => Err(PyValueError::new_err("unknown question")),
    })
}

/// The timed player's move and score in each row.
#[pyfunction]
pub fn _search_rows<'py>(
    py: Python<'py>,
    like: &PyBoard,
    cells: PyReadonlyArray1<i8>,
    turn: Optional,
    settings: Settings<'py>,
) -> PyResult<(Array<'py, i16>, Array<'py, f32>)> {
    let call = Call::new(py, &settings)?;
    prepare(like.0.shape());
    with_rows(&like.0, &cells, turn, |rows| {
        let mut answers = vec![(0, 0.0); rows.count()];
        call.run_checked(rows, |crew| questions::search(rows, crew, &mut answers))?;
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
        checking(py, 1, |crew| questions::to_planes(rows, crew, planes))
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
        sized_for(py, planes.len(), || lookup::from_planes(planes)).map_err(in_row)?
    } else {
        let width = shape.cell_count();
        let mut joined = vec![0; planes.len() / width * (width + 1)];
        checking(py, 1, |crew| questions::from_planes(&like.0, planes, crew, &mut joined))?;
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
        let board = match board_of(&board?, Keywords::default()) {
            Err(error) if error.is_instance_of::<super::errors::BoardError>(py) => {
                refuse!("row {index}: {}", error.value(py))
            }
            board => board?,
        };
        let shape = first.get_or_insert_with(|| board.clone()).shape();
        if board.shape() != shape {
            let [this, that] = [board.shape(), shape]
                .map(|shape| format!("{}x{} with k={}", shape.width(), shape.height(), shape.k()));
            refuse!("row {index}: the board is {this}, but row 0 is {that}; a batch has one size");
        }
        with_board!(&board, |board| written.push(board));
    }
    Ok((first.map(PyBoard), cells_and_turns(py, written)))
}
