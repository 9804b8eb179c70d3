//! Running a search without the GIL, while Ctrl-C and `stop=` still work.

use std::thread::available_parallelism;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::convert::{self, Optional};
use super::errors::{SearchTimeout, wrong_type};
use super::once::word;
use crate::AnyBoard;
use crate::engine::{self, KeptTables, Runner};
use crate::limits::{LEAST_MEMORY, Limits, MOST_THREADS, Stop};

/// The keywords that limit a search, as the user gave them.
#[derive(Clone, Copy, Default)]
pub struct LimitKeywords<'a, 'py> {
    pub time_limit: Optional<'a, 'py>,
    pub nodes: Optional<'a, 'py>,
    pub threads: Optional<'a, 'py>,
    pub memory: Optional<'a, 'py>,
    pub stop: Optional<'a, 'py>,
    pub progress: Optional<'a, 'py>,
}

pub fn memory(bytes: Optional) -> PyResult<Option<usize>> {
    let read = |bytes| convert::count(bytes, "memory, in bytes,", LEAST_MEMORY..=usize::MAX);
    bytes.map(read).transpose()
}

impl LimitKeywords<'_, '_> {
    pub fn runner(self) -> PyResult<Detached> {
        let counted = |value: Optional, name, most| {
            value.map(|value| convert::count(value, name, 1..=most)).transpose()
        };
        let mut limits =
            Limits::on_threads(counted(self.threads, "threads", MOST_THREADS)?.unwrap_or(1));
        limits.time = self.time_limit.map(convert::time_limit).transpose()?.flatten();
        limits.most_nodes = counted(self.nodes, "nodes", usize::MAX)?.map(|nodes| nodes as u64);
        limits.memory = memory(self.memory)?.unwrap_or(limits.memory);
        let is_set = |stop: &Bound<PyAny>| match stop.getattr(word!(stop.py(), "is_set")) {
            Ok(is_set) if is_set.is_callable() => Ok(is_set.unbind()),
            _ => {
                Err(wrong_type("stop must have an is_set() method, as a threading.Event has", stop))
            }
        };
        if let Some(progress) = self.progress.filter(|progress| !progress.is_callable()) {
            return Err(wrong_type("progress must be a function of (nodes, share)", progress));
        }
        Ok(Detached {
            limits,
            kept: None,
            is_set: self.stop.map(is_set).transpose()?,
            progress: self.progress.map(|progress| progress.clone().unbind()),
        })
    }

    /// For an exact call, which on a large board has a time limit unless it is given one.
    pub fn exact_runner(self, board: &AnyBoard) -> PyResult<Detached> {
        let mut runner = self.runner()?;
        if self.time_limit.is_none() {
            runner.limits.time = engine::default_time_limit(board);
        }
        Ok(runner)
    }
}

/// Now and then it takes the GIL, to check for signals, to ask `stop` and to call `progress`.
#[derive(Default)]
pub struct Detached {
    pub limits: Limits<'static>,
    /// Those of a `Solver`, which also tell what share of the proof is done.
    pub kept: Option<KeptTables>,
    /// The method of `stop=`.
    is_set: Option<Py<PyAny>>,
    progress: Option<Py<PyAny>>,
}

impl Detached {
    pub fn is_stopped(&self, py: Python) -> PyResult<bool> {
        self.is_set.as_ref().map_or(Ok(false), |is_set| is_set.call0(py)?.is_truthy(py))
    }

    /// Whether the search is to stop.
    fn poll(&self, py: Python, nodes: u64) -> PyResult<bool> {
        py.check_signals()?;
        if let Some(progress) = &self.progress {
            progress.call1(py, (nodes, self.kept.as_ref().and_then(KeptTables::progress)))?;
        }
        self.is_stopped(py)
    }

    /// `place` goes before the message, and `instead` is the call that would give an estimate.
    pub fn timeout(&self, py: Python, place: &str, instead: &str) -> PyErr {
        match (self.limits.time, self.is_stopped(py)) {
            (_, Err(error)) => error,
            (Some(time), Ok(false)) => SearchTimeout::new_err(format!(
                "{place}no exact answer within {} s; allow more time, or use {instead}",
                time.as_secs_f64()
            )),
            _ => SearchTimeout::new_err(format!(
                "{place}stopped before an exact answer; use {instead}"
            )),
        }
    }
}

impl Runner for &Detached {
    type Error = PyErr;

    fn kept(&self) -> KeptTables {
        self.kept.clone().unwrap_or_default()
    }

    fn run<T: Send>(self, search: impl FnOnce(Limits) -> Result<T, Stop> + Send) -> PyResult<T> {
        Python::attach(|py| {
            let (mut limits, mut raised) = (self.limits.renewed(), None);
            if limits.threads > 1 {
                // Threads that wait for a core add nothing, and are slow to see that time is up.
                limits.threads = limits.threads.min(available_parallelism().map_or(1, usize::from));
            }
            limits.is_stopped = self.is_stopped(py)?;
            // An interpreter that is shutting down cannot be attached to, and needs no answer.
            let mut poll = |nodes| match Python::try_attach(|py| self.poll(py, nodes)) {
                Some(Ok(false)) => Ok(()),
                Some(Ok(true)) => Err(Stop::LimitReached),
                failed => {
                    raised = failed.and_then(Result::err).or(raised.take());
                    Err(Stop::Cancelled)
                }
            };
            let result = py.detach(|| search(limits.renewed().polling(&mut poll)));
            match (result, raised) {
                (_, Some(error)) => Err(error),
                (Ok(answer), None) => Ok(answer),
                (Err(Stop::OutOfMemory), None) => {
                    Err(PyMemoryError::new_err("the answer does not fit in memory"))
                }
                (Err(_), None) => Err(self.timeout(py, "", "search() for an estimate")),
            }
        })
    }
}
