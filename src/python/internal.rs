//! What the Python layer, the tests and the benchmarks need beyond the public functions.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::PyBoard;
use super::results::MoveScore;
use super::run::Detached;
use crate::engine::Runner;
use crate::exact::{Negamax, Solver, Surveyed, survey};
use crate::limits::Limits;
use crate::{AnyFreestyle, Cell, Freestyle, refuse};

type Tuple<'py> = Bound<'py, PyTuple>;

/// The cells of every line of k.
#[pyfunction]
pub fn _lines<'py>(py: Python<'py>, board: &PyBoard) -> PyResult<Vec<Tuple<'py>>> {
    board.0.shape().lines().map(|line| PyTuple::new(py, line.collect::<Vec<_>>())).collect()
}

fn small(board: &PyBoard) -> PyResult<Freestyle<'_>> {
    let Some(AnyFreestyle::Small(board)) = board.0.freestyle() else {
        refuse!("this search takes freestyle boards of at most 64 cells")
    };
    Ok(board)
}

/// `analyze` by the tuned search or by the plain negamax, without the 3x3 table.
#[pyfunction]
#[pyo3(signature = (board, *, tuned))]
pub fn _searched_analysis<'py>(
    py: Python<'py>,
    board: &PyBoard,
    tuned: bool,
) -> PyResult<Bound<'py, PyTuple>> {
    let board = small(board)?;
    let analysis = if tuned {
        Detached::default().run(|limits| Solver::small(board, limits).analyze(&board))?
    } else {
        Negamax::default().analyze(&board)
    };
    MoveScore::tuple(py, analysis)
}

/// `best_move` by the tuned search, without the 3x3 table.
#[pyfunction]
pub fn _searched_best_move(board: &PyBoard) -> PyResult<Option<Cell>> {
    let board = small(board)?;
    let search = |limits: Limits| Solver::small(board, limits).best_moves(&board, 1);
    Ok(Detached::default().run(search)?.first().copied())
}

/// Each unfinished position from `start` on, by number of marks, with its optimal and best moves.
/// `None` if there are more than `most`.
#[pyfunction]
pub fn _survey<'py>(
    py: Python<'py>,
    start: &PyBoard,
    most: usize,
) -> PyResult<Option<Vec<(PyBoard, Tuple<'py>, Tuple<'py>)>>> {
    let surveyed = Detached::default().run(|limits| survey(&start.0, most, limits))?;
    let convert = |Surveyed { board, optimal, best }| {
        Ok((PyBoard(board), PyTuple::new(py, optimal)?, PyTuple::new(py, best)?))
    };
    surveyed.map(|surveyed| surveyed.into_iter().map(convert).collect()).transpose()
}
