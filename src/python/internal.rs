//! What the Python layer, the tests and the benchmarks need beyond the public functions.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::PyBoard;
use super::convert::{self, cell_tuple};
use super::results::MoveScore;
use super::run::Detached;
use crate::engine::{DEFAULT_BYTES, Runner};
use crate::exact::{Negamax, Solver, Surveyed, survey};
use crate::limits::Budget;
use crate::{AnyBoard, Board, Cell, refuse, with_board};

type Tuple<'py> = Bound<'py, PyTuple>;

/// The free cells at which `player` would complete a line.
#[pyfunction]
pub fn _winning_cells<'py>(board: &PyBoard, player: &Bound<'py, PyAny>) -> PyResult<Tuple<'py>> {
    let side = convert::player(player)?;
    with_board!(&board.0, |board| cell_tuple(player.py(), board.winning_cells(side)))
}

/// The cells of every line of k.
#[pyfunction]
pub fn _lines<'py>(py: Python<'py>, board: &PyBoard) -> PyResult<Vec<Tuple<'py>>> {
    board.0.shape().lines().map(|line| PyTuple::new(py, line.collect::<Vec<_>>())).collect()
}

fn small(board: &PyBoard) -> PyResult<&Board> {
    let AnyBoard::Small(board) = &board.0 else { refuse!("this search takes at most 64 cells") };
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
        Detached::new(py, None, None)?
            .run(|budget| Solver::small(board, DEFAULT_BYTES, budget).analyze(board))?
    } else {
        Negamax::default().analyze(board)
    };
    MoveScore::tuple(py, analysis)
}

/// `best_move` by the tuned search, without the 3x3 table.
#[pyfunction]
pub fn _searched_best_move(py: Python, board: &PyBoard) -> PyResult<Option<Cell>> {
    let board = small(board)?;
    let search = |budget: Budget| Solver::small(board, DEFAULT_BYTES, budget).best_moves(board, 1);
    Ok(Detached::new(py, None, None)?.run(search)?.first().copied())
}

/// Each unfinished position from `start` on, by number of marks, with its optimal and best moves.
/// `None` if there are more than `most`.
#[pyfunction]
pub fn _survey<'py>(
    py: Python<'py>,
    start: &PyBoard,
    most: usize,
) -> PyResult<Option<Vec<(PyBoard, Tuple<'py>, Tuple<'py>)>>> {
    let surveyed = Detached::new(py, None, None)?.run(|budget| survey(&start.0, most, budget))?;
    let convert = |Surveyed { board, optimal, best }| {
        Ok((PyBoard(board), PyTuple::new(py, optimal)?, PyTuple::new(py, best)?))
    };
    surveyed.map(|surveyed| surveyed.into_iter().map(convert).collect()).transpose()
}
