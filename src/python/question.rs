//! An exact question: a board and its limits, read from the arguments of a function or a `Solver`.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyTuple;

use super::board::PyBoard;
use super::convert::{self, Optional};
use super::proof::_Proof;
use super::results;
use super::run::Detached;
use crate::engine::{self, PartResult, Stage};
use crate::{AnyBoard, Cell, MoveError};

#[pyclass(frozen, module = "tictactoe_rs._native")]
pub struct _Question {
    pub board: AnyBoard,
    pub runner: Detached,
}

#[pymethods]
impl _Question {
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.board.clone())
    }

    pub fn solve(&self) -> PyResult<i8> {
        Ok(engine::value(&self.board, &self.runner)? as i8)
    }

    pub fn best_move(&self) -> PyResult<Cell> {
        let best = engine::best_moves(&self.board, 1, &self.runner)?;
        Ok(best.first().copied().ok_or(MoveError::GameOver { winner: self.board.winner() })?)
    }

    pub fn best_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, engine::best_moves(&self.board, usize::MAX, &self.runner)?)
    }

    pub fn best_line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, engine::best_line(&self.board, &self.runner)?)
    }

    pub fn analyze<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        results::analysis(py, &self.board, || engine::analyze(&self.board, &self.runner))
    }

    /// The moves of `engine::proven_line`, and whether they are the best.
    fn proven_line(&self) -> PyResult<(Vec<Cell>, bool)> {
        engine::proven_line(&self.board, &self.runner).map(|line| (line.moves, line.is_best))
    }

    fn prove(&self) -> PyResult<_Proof> {
        engine::prove(engine::provable(&self.board)?, &self.runner).map(_Proof)
    }

    /// See `engine::prove_part`. It gives the part's file or a checkpoint, and in doubt neither.
    fn part(
        &self,
        attacker: Optional,
        known: Vec<PyBackedBytes>,
        checkpoint: &[u8],
        nodes: u64,
    ) -> PyResult<[Option<Vec<u8>>; 2]> {
        let attacker = attacker.map(convert::player).transpose()?;
        let known: Vec<&[u8]> = known.iter().map(|file| &file[..]).collect();
        let (board, stage) =
            (engine::provable(&self.board)?, Stage { known: &known, checkpoint, nodes });
        Ok(match engine::prove_part(board, attacker, stage, &self.runner)? {
            PartResult::File(file) => [Some(file), None],
            PartResult::Checkpoint(checkpoint) => [None, Some(checkpoint)],
            PartResult::InDoubt => [None, None],
        })
    }
}
