//! The functions that always give a move.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::{PyBoard, board_of};
use super::convert::{self, Optional};
use super::read::Keywords;
use super::results::SearchResult;
use super::run::LimitKeywords;
use crate::Cell;
use crate::engine;
use crate::play::LEVELS;

/// A time limit whose default is not `None`.
pub struct TimeLimit(pub Option<Duration>);

impl TimeLimit {
    pub const fn seconds(seconds: u64) -> Self {
        Self(Some(Duration::from_secs(seconds)))
    }
}

impl FromPyObject<'_, '_> for TimeLimit {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        if value.is_none() { Ok(Self(None)) } else { convert::time_limit(&value).map(Self) }
    }
}

/// Any integer will do, as it does for `random.Random`.
pub fn seed_of(value: &Bound<PyAny>) -> PyResult<u64> {
    convert::natural(value, "seed")?
        .map_or_else(|_| Ok(value.hash()? as u64), |seed| Ok(seed as u64))
}

fn choose(
    board: &Bound<PyAny>,
    count: Option<usize>,
    keywords: Keywords,
    TimeLimit(time): TimeLimit,
    limits: LimitKeywords,
    seed: Optional,
) -> PyResult<Vec<SearchResult>> {
    let board = board_of(board, keywords)?;
    let (mut runner, seed) = (limits.runner()?, seed.map(seed_of).transpose()?);
    runner.limits.time = time;
    board.ensure_unfinished()?;
    let (choices, nodes) = engine::choose(&board, count, seed, &runner)?;
    Ok(choices.into_iter().map(|choice| SearchResult::of(choice, nodes)).collect())
}

#[doc = docstring!("search")]
#[pyfunction]
#[pyo3(signature = (board, *, turn = None, k = None, rule = None, time_limit = TimeLimit::seconds(1), nodes = None, threads = None, stop = None, memory = None, seed = None))]
#[pyo3(
    text_signature = "(board, *, turn=None, k=None, rule=None, time_limit=1.0, nodes=None, threads=1, stop=None, memory=None, seed=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn search<'py>(
    board: &Bound<'py, PyAny>,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
    time_limit: TimeLimit,
    nodes: Optional<'_, 'py>,
    threads: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
    memory: Optional<'_, 'py>,
    seed: Optional,
) -> PyResult<SearchResult> {
    let limits = LimitKeywords { nodes, threads, memory, stop, ..Default::default() };
    Ok(choose(board, None, Keywords::new(turn, k, rule), time_limit, limits, seed)?.swap_remove(0))
}

#[doc = docstring!("rank")]
#[pyfunction]
#[pyo3(signature = (board, count = None, *, turn = None, k = None, rule = None, time_limit = TimeLimit::seconds(1), nodes = None, threads = None, stop = None, memory = None, seed = None))]
#[pyo3(
    text_signature = "(board, count=5, *, turn=None, k=None, rule=None, time_limit=1.0, nodes=None, threads=1, stop=None, memory=None, seed=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn rank<'py>(
    board: &Bound<'py, PyAny>,
    count: Optional,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
    time_limit: TimeLimit,
    nodes: Optional<'_, 'py>,
    threads: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
    memory: Optional<'_, 'py>,
    seed: Optional,
) -> PyResult<Bound<'py, PyTuple>> {
    let count = count.map_or(Ok(5), |count| convert::count(count, "count", 1..=usize::MAX))?;
    let limits = LimitKeywords { nodes, threads, memory, stop, ..Default::default() };
    let results =
        choose(board, Some(count), Keywords::new(turn, k, rule), time_limit, limits, seed)?;
    PyTuple::new(board.py(), results)
}

/// The move of a level from 1 to 5.
#[pyfunction]
pub fn _level_move(
    board: &PyBoard,
    level: &Bound<PyAny>,
    seed: u64,
    stop: Optional,
) -> PyResult<Cell> {
    let runner = LimitKeywords { stop, ..Default::default() }.runner()?;
    board.0.ensure_unfinished()?;
    engine::play_at_level(
        &board.0,
        LEVELS[convert::count(level, "level", 1..=LEVELS.len())? - 1],
        seed,
        &runner,
    )
}

/// Raises what a search would, if `time_limit` is bad.
#[pyfunction]
pub fn _check_time_limit(time_limit: Optional) -> PyResult<()> {
    time_limit.map(convert::time_limit).transpose().map(drop)
}

/// `value` as an integer from 1 to `most`. Raises what a search would, if it is not.
#[pyfunction]
pub fn _checked_count(name: &str, value: &Bound<PyAny>, most: usize) -> PyResult<usize> {
    convert::count(value, name, 1..=most)
}
