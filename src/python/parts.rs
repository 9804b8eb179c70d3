//! The native half of a proof in parts: what to prove next, and the joined proof.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::PyBoard;
use super::convert::Optional;
use super::errors::ProofError;
use super::run::Detached;
use super::solver::_Proof;
use crate::AnyBoard;
use crate::engine::{self, Runner};
use crate::proof::check::Refusal;
use crate::proof::{Part, Parts, Plan};

/// Its methods take a time limit and `stop`.
#[pyclass(module = "tictactoe_rs._native")]
pub struct _Parts {
    board: AnyBoard,
    parts: Parts,
}

#[pymethods]
impl _Parts {
    /// The seconds that an exact call gets if it is given no limit.
    #[staticmethod]
    fn default_time_limit(board: &PyBoard) -> f64 {
        engine::default_time_limit(&board.0).map_or(f64::INFINITY, |limit| limit.as_secs_f64())
    }

    #[new]
    fn new(py: Python, board: &PyBoard, limit: Optional, stop: Optional) -> PyResult<Self> {
        let board = board.0.clone();
        engine::prepare_exact(&board);
        let parts = Detached::exact(py, &board, limit, stop)?
            .run(|mut budget| Parts::new(&board.widened(), engine::spare_bytes(), &mut budget))?;
        Ok(Self { board, parts })
    }

    fn add(&mut self, py: Python, file: &[u8], limit: Optional, stop: Optional) -> PyResult<()> {
        let runner = Detached::exact(py, &self.board, limit, stop)?;
        match runner.run(|mut budget| self.parts.add(file, &mut budget))? {
            Err(Refusal::Invalid(fault)) => Err(ProofError::new_err(fault)),
            _ => Ok(()),
        }
    }

    fn stop_splitting(&mut self) {
        self.parts.stop_splitting();
    }

    /// The proof, or a list of the parts that it wants, each as its moves and its attacker.
    fn plan<'py>(
        &mut self,
        py: Python<'py>,
        limit: Optional,
        stop: Optional,
    ) -> PyResult<Bound<'py, PyAny>> {
        let runner = Detached::exact(py, &self.board, limit, stop)?;
        let planned = runner.run(|mut budget| match self.parts.plan(&mut budget)? {
            Plan::Done(file) => engine::own_proof(file, &mut budget).map(Ok),
            Plan::Wants(wanted) => Ok(Err(wanted)),
        })?;
        let convert = |Part { moves, attacker }| {
            Ok((PyTuple::new(py, moves)?, attacker.map(|side| side.to_string())))
        };
        match planned {
            Ok(proof) => Ok(Bound::new(py, _Proof(proof))?.into_any()),
            Err(wanted) => {
                wanted.into_iter().map(convert).collect::<PyResult<Vec<_>>>()?.into_pyobject(py)
            }
        }
    }
}
