//! The native half of `Searcher`, and its stream of results.

use std::sync::{Mutex, TryLockError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::board_of;
use super::convert::{self, Optional};
use super::read::Keywords;
use super::results::SearchResult;
use super::run::{Detached, LimitKeywords};
use super::timed::seed_of;
use crate::AnyBoard;
use crate::engine::{self, Choice, KeptTables, Request, Runner, Stream};
use crate::limits::{Limits, Stop};

#[pyclass(frozen, module = "tictactoe_rs._native")]
pub struct _Searcher {
    #[pyo3(get)]
    memory: usize,
    #[pyo3(get)]
    threads: usize,
    kept: KeptTables,
}

#[pymethods]
impl _Searcher {
    #[new]
    fn new<'py>(memory: Optional<'_, 'py>, threads: Optional<'_, 'py>) -> PyResult<Self> {
        let limits = LimitKeywords { memory, threads, ..Default::default() }.runner()?.limits;
        Ok(Self { memory: limits.memory, threads: limits.threads, kept: KeptTables::default() })
    }

    fn clear(&self) {
        self.kept.clear();
    }

    #[pyo3(signature = (board, time_limit, *, turn = None, k = None, rule = None, nodes = None, threads = None, stop = None, memory = None, seed = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn ask<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        time_limit: Optional<'_, 'py>,
        turn: Optional<'_, 'py>,
        k: Optional<'_, 'py>,
        rule: Optional<'_, 'py>,
        nodes: Optional<'_, 'py>,
        threads: Optional<'_, 'py>,
        stop: Optional<'_, 'py>,
        memory: Optional<'_, 'py>,
        seed: Optional<'_, 'py>,
    ) -> PyResult<_Search> {
        let board = board_of(board, Keywords::new(turn, k, rule))?;
        let mut runner =
            LimitKeywords { time_limit, nodes, threads, memory, stop, progress: None }.runner()?;
        runner.limits.threads = threads.map_or(self.threads, |_| runner.limits.threads);
        runner.limits.memory = memory.map_or(self.memory, |_| runner.limits.memory);
        runner.kept = Some(self.kept.clone());
        let seed = seed.map(seed_of).transpose()?;
        board.ensure_unfinished()?;
        Ok(_Search { board, runner, seed })
    }
}

/// A board and its limits, read from the arguments of a `Searcher`'s method.
#[pyclass(frozen, module = "tictactoe_rs._native")]
pub struct _Search {
    board: AnyBoard,
    runner: Detached,
    seed: Option<u64>,
}

fn results(py: Python<'_>, choices: Vec<Choice>, nodes: u64) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, choices.into_iter().map(|choice| SearchResult::of(choice, nodes)))
}

fn count_of(count: &Bound<PyAny>) -> PyResult<usize> {
    convert::count(count, "count", 1..=usize::MAX)
}

#[pymethods]
impl _Search {
    fn search(
        &self,
        aim: Optional,
        most_depth: Optional,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<SearchResult> {
        let raised = Mutex::new(None);
        let report = |choice, nodes| {
            let tell = |py: Python| {
                progress
                    .as_ref()
                    .map(|progress| progress.call1(py, (SearchResult::of(choice, nodes),)))
            };
            let Some(Err(error)) = Python::try_attach(tell).flatten() else { return Ok(()) };
            *raised.lock().expect("nothing panics while it is held") = Some(error);
            Err(Stop::Cancelled)
        };
        let request = Request {
            count: None,
            seed: self.seed,
            aim: aim.map(convert::time_limit).transpose()?.flatten(),
            most_depth: most_depth
                .map(|depth| convert::count(depth, "depth", 1..=usize::MAX))
                .transpose()?,
            on_depth: progress.is_some().then_some(&report),
        };
        let chosen = engine::answer(&self.board, request, &self.runner);
        if let Some(error) = raised.into_inner().expect("nothing panics while it is held") {
            return Err(error);
        }
        chosen.map(|(mut choices, nodes)| SearchResult::of(choices.swap_remove(0), nodes))
    }

    fn rank<'py>(&self, count: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
        let (choices, nodes) =
            engine::choose(&self.board, Some(count_of(count)?), self.seed, &self.runner)?;
        results(count.py(), choices, nodes)
    }

    fn stream(this: &Bound<Self>, count: &Bound<PyAny>) -> PyResult<_Stream> {
        let Self { board, runner, .. } = this.get();
        engine::prepare(board.shape());
        let stream = Stream::new(board, count_of(count)?, runner.kept(), &runner.limits);
        Ok(_Stream {
            search: this.clone().unbind(),
            state: Mutex::new((stream, runner.limits.renewed())),
        })
    }
}

/// It searches only while it is asked for the next results.
#[pyclass(frozen, module = "tictactoe_rs._native")]
pub struct _Stream {
    search: Py<_Search>,
    /// The limits count the time and the nodes of all the steps together.
    state: Mutex<(Stream, Limits<'static>)>,
}

#[pymethods]
impl _Stream {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let mut state = match self.state.try_lock() {
            Err(TryLockError::WouldBlock) => {
                return Err(PyValueError::new_err("another thread is reading this stream"));
            }
            state => state.expect("a search does not panic"),
        };
        let (stream, whole) = &mut *state;
        let step = self.search.get().runner.run(|mut limits| {
            limits.time = whole.time_left();
            limits.most_nodes = whole.most_nodes.map(|most| most.saturating_sub(stream.nodes()));
            stream.step(limits)
        })?;
        step.map(|choices| results(py, choices, stream.nodes())).transpose()
    }
}
