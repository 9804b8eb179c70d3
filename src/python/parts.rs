//! The native half of a proof in parts: what to prove next, and the joined proof.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::PyBoard;
use super::convert::Optional;
use super::errors::ProofError;
use super::proof::_Proof;
use super::run::{Detached, LimitKeywords};
use crate::engine::{self, Runner};
use crate::limits::{Limits, Stop};
use crate::proof::check::Refusal;
use crate::proof::{Part, Parts, Plan, Proof};

/// One time limit covers all of its methods.
#[pyclass(module = "tictactoe_rs._native")]
pub struct _Parts {
    parts: Parts,
    runner: Detached,
    /// Its clock runs from the start.
    limits: Limits<'static>,
}

impl _Parts {
    fn run<T: Send>(
        &mut self,
        work: impl FnOnce(&mut Parts, &mut Limits) -> Result<T, Stop> + Send,
    ) -> PyResult<T> {
        self.runner.limits.time = self.limits.time_left();
        self.runner.run(|mut limits| work(&mut self.parts, &mut limits))
    }
}

#[pymethods]
impl _Parts {
    /// Refuses a board under a rule that has no proofs.
    #[staticmethod]
    fn ensure_provable(board: &PyBoard) -> PyResult<()> {
        Ok(engine::provable(&board.0).map(drop)?)
    }

    /// The seconds that an exact call gets if it is given no limit.
    #[staticmethod]
    fn default_time_limit(board: &PyBoard) -> f64 {
        engine::default_time_limit(&board.0).map_or(f64::INFINITY, |limit| limit.as_secs_f64())
    }

    #[new]
    fn new<'py>(
        board: &PyBoard,
        time_limit: Optional<'_, 'py>,
        stop: Optional<'_, 'py>,
    ) -> PyResult<Self> {
        Self::ensure_provable(board)?;
        let runner = LimitKeywords { time_limit, stop, ..Default::default() }.runner()?;
        let limits = runner.limits.renewed();
        engine::prepare_exact(&board.0);
        let parts = runner
            .run(|mut limits| Parts::new(&board.0.widened(), engine::spare_bytes(), &mut limits))?;
        Ok(Self { parts, runner, limits })
    }

    /// None are left once `stop` is set.
    #[getter]
    fn seconds_left(&self, py: Python) -> PyResult<f64> {
        let left = self.limits.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64());
        Ok(if self.runner.is_stopped(py)? { 0.0 } else { left })
    }

    /// Whether a part that is handed over should borrow from those that are finished.
    #[getter]
    fn borrows(&self) -> bool {
        self.parts.is_hunted()
    }

    fn add(&mut self, file: &[u8]) -> PyResult<()> {
        match self.run(|parts, limits| parts.add(file, limits))? {
            Err(Refusal::Invalid(fault)) => Err(ProofError::new_err(fault)),
            _ => Ok(()),
        }
    }

    fn stop_splitting(&mut self) {
        self.parts.stop_splitting();
    }

    /// The proof, or a list of the parts that it wants, each as its moves and its attacker.
    fn plan<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let planned = self.run(|parts, limits| match parts.plan(limits)? {
            Plan::Done(file) => Proof::own(file, limits).map(Ok),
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
