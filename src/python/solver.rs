//! The native half of `Solver`.

use pyo3::prelude::*;

use super::board::board_of;
use super::convert::Optional;
use super::question::_Question;
use super::read::Keywords;
use super::run::LimitKeywords;
use crate::engine::{self, KeptTables};
use crate::proof::hunt::Budget;

#[pyclass(frozen, module = "tictactoe_rs._native")]
pub struct _Solver {
    #[pyo3(get)]
    memory: usize,
    #[pyo3(get)]
    threads: usize,
    is_memory_given: bool,
    kept: KeptTables,
}

#[pymethods]
impl _Solver {
    #[new]
    fn new<'py>(memory: Optional<'_, 'py>, threads: Optional<'_, 'py>) -> PyResult<Self> {
        let is_memory_given = memory.is_some();
        let limits = LimitKeywords { memory, threads, ..Default::default() }.runner()?.limits;
        let memory = limits.memory.min(engine::spare_bytes());
        Ok(Self { memory, threads: limits.threads, is_memory_given, kept: KeptTables::default() })
    }

    fn __getnewargs__(&self) -> (usize, usize) {
        (self.memory, self.threads)
    }

    /// How many hunts may run side by side, and the memory of each.
    fn hunts(&self) -> (usize, usize) {
        if !self.is_memory_given {
            return (self.threads, self.memory);
        }
        let count = (self.memory / Budget::LEAST_SHARE).clamp(1, self.threads);
        (count, self.memory / count)
    }

    #[pyo3(signature = (board, *, turn = None, k = None, rule = None, time_limit = None, stop = None, progress = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn ask<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        turn: Optional<'_, 'py>,
        k: Optional<'_, 'py>,
        rule: Optional<'_, 'py>,
        time_limit: Optional<'_, 'py>,
        stop: Optional<'_, 'py>,
        progress: Optional<'_, 'py>,
    ) -> PyResult<_Question> {
        let board = board_of(board, Keywords::new(turn, k, rule))?;
        let mut runner = LimitKeywords { time_limit, stop, progress, ..Default::default() }
            .exact_runner(&board)?;
        (runner.limits.memory, runner.limits.threads) = (self.memory, self.threads);
        runner.kept = Some(self.kept.clone());
        Ok(_Question { board, runner })
    }
}
