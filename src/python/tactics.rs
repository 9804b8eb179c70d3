//! Wins, blocks, and what a move does, for the Python layer.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::PyBoard;
use super::convert::cell_tuple;
use crate::{Cell, Cells, Direction, Effect, MoveError, WideSet, with_board};

type Tuple<'py> = Bound<'py, PyTuple>;

#[pyfunction]
pub fn _wins<'py>(py: Python<'py>, board: &PyBoard) -> PyResult<Tuple<'py>> {
    with_board!(&board.0, |board| cell_tuple(py, board.wins()))
}

#[pyfunction]
pub fn _blocks<'py>(py: Python<'py>, board: &PyBoard) -> PyResult<Tuple<'py>> {
    with_board!(&board.0, |board| cell_tuple(py, board.blocks()))
}

#[pyfunction]
pub fn _urgent_moves<'py>(py: Python<'py>, board: &PyBoard) -> PyResult<Tuple<'py>> {
    with_board!(&board.0, |board| cell_tuple(py, board.urgent_moves()))
}

/// The name of the foul that the side to move would commit on `cell`.
#[pyfunction]
pub fn _foul(board: &PyBoard, cell: Cell) -> Option<&'static str> {
    if let Err(MoveError::Foul { foul, .. }) = board.0.play(cell) {
        Some(foul.name())
    } else {
        None
    }
}

/// Whether this is ordinary tic-tac-toe: 3x3, under the freestyle rule.
#[pyfunction]
pub fn _is_classic(board: &PyBoard) -> bool {
    board.0.shape().is_classic()
}

#[pyclass(frozen, get_all, module = "tictactoe_rs._native")]
pub struct _Effect {
    kind: &'static str,
    cells: Py<PyTuple>,
    /// The direction of the line that is blocked or threatened, as (columns, rows).
    along: Option<Direction>,
    forks: bool,
}

#[pymethods]
impl _Effect {
    #[new]
    fn new(py: Python, board: &PyBoard, cell: Cell) -> PyResult<Self> {
        board.0.play(cell)?;
        let (kind, cells, along, forks) = match board.0.widened().effect(cell) {
            Effect::Win(cells) => ("win", cells, None, false),
            Effect::Loss(cells) => ("loss", cells, None, false),
            Effect::Block { lines, along, also_forks } => ("block", lines, Some(along), also_forks),
            Effect::Fork(cells) => ("fork", cells, None, true),
            Effect::BlockFork(cells) => ("block_fork", cells, None, false),
            Effect::Threat { wins_at, along } => {
                ("threat", WideSet::only(wins_at), Some(along), false)
            }
            Effect::Quiet(cells) => ("quiet", cells, None, false),
        };
        Ok(Self { kind, cells: cell_tuple(py, cells)?.unbind(), along, forks })
    }
}
