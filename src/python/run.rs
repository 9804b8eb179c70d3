//! Running a search without the GIL, while Ctrl-C and `stop=` still work.

use std::time::Duration;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::convert::{self, Optional};
use super::errors::{SearchTimeout, wrong_type};
use super::once::word;
use crate::AnyBoard;
use crate::engine::{self, DEFAULT_BYTES, Runner, Workshop};
use crate::limits::{Budget, Stop};

/// Now and then it takes the GIL, to check for signals, to ask `stop` and to call `report(nodes)`.
pub struct Detached<'py> {
    py: Python<'py>,
    time_limit: Option<Duration>,
    /// The `is_set` method of `stop=`.
    is_stopped: Option<Py<PyAny>>,
    pub nodes: Option<u64>,
    pub report: Option<Py<PyAny>>,
    /// That of a `Solver`. `report` is then also told what share of the proof is done.
    pub workshop: Option<Workshop>,
}

impl<'py> Detached<'py> {
    pub fn new(py: Python<'py>, time_limit: Option<Duration>, stop: Optional) -> PyResult<Self> {
        let method = |stop: &Bound<PyAny>| match stop.getattr(word!(stop.py(), "is_set")) {
            Ok(is_set) if is_set.is_callable() => Ok(is_set.unbind()),
            _ => {
                Err(wrong_type("stop must have an is_set() method, as a threading.Event has", stop))
            }
        };
        Ok(Self {
            py,
            time_limit,
            is_stopped: stop.map(method).transpose()?,
            nodes: None,
            report: None,
            workshop: None,
        })
    }

    /// For an exact call, which on a large board has a limit unless it is given one.
    pub fn exact(
        py: Python<'py>,
        board: &AnyBoard,
        time_limit: Optional,
        stop: Optional,
    ) -> PyResult<Self> {
        let limit =
            time_limit.map_or(Ok(engine::default_time_limit(board)), convert::time_limit)?;
        Self::new(py, limit, stop)
    }
}

impl Runner for Detached<'_> {
    type Error = PyErr;

    fn workshop(&self) -> Workshop {
        self.workshop.clone().unwrap_or(Workshop::for_one_call(DEFAULT_BYTES))
    }

    fn run<T: Send>(self, search: impl FnOnce(Budget) -> Result<T, Stop> + Send) -> PyResult<T> {
        let Self { py, time_limit, is_stopped, nodes, report, workshop } = self;
        let is_stopped = |py: Python| {
            is_stopped.as_ref().map_or(Ok(false), |is_set| is_set.call0(py)?.is_truthy(py))
        };
        let limit = if is_stopped(py)? { Some(Duration::ZERO) } else { time_limit };
        let mut raised = None;
        let result = py.detach(|| {
            let mut poll = |nodes: u64| {
                let polled = Python::try_attach(|py| {
                    py.check_signals()?;
                    match (&report, &workshop) {
                        (Some(report), Some(workshop)) => {
                            drop(report.call1(py, (nodes, workshop.progress()))?)
                        }
                        (Some(report), None) => drop(report.call1(py, (nodes,))?),
                        (None, _) => {}
                    }
                    is_stopped(py)
                });
                // An interpreter that is shutting down cannot be attached to, and needs no answer.
                match polled.ok_or(Stop::Cancelled)? {
                    Ok(false) => Ok(()),
                    Ok(true) => Err(Stop::LimitReached),
                    Err(error) => {
                        raised = Some(error);
                        Err(Stop::Cancelled)
                    }
                }
            };
            search(Budget::new(limit).with_nodes(nodes).polling(&mut poll))
        });
        match (result, raised) {
            (_, Some(error)) => Err(error),
            (Ok(answer), None) => Ok(answer),
            (Err(Stop::OutOfMemory), None) => {
                Err(PyMemoryError::new_err("the answer does not fit in memory"))
            }
            (Err(_), None) => Err(SearchTimeout::new_err(match time_limit {
                Some(limit) if !is_stopped(py)? => format!(
                    "no exact answer within {} s; allow more time, or use search() for an estimate",
                    limit.as_secs_f64()
                ),
                _ => "stopped before an exact answer; use search() for an estimate".into(),
            })),
        }
    }
}
