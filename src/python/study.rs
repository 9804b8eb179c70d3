//! Forced wins and puzzles.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::advice::replayed;
use super::board::{PyBoard, board_of};
use super::convert::{self, Optional};
use super::errors::out_of_range;
use super::read::Keywords;
use super::run::{Detached, LimitKeywords};
use super::timed::{TimeLimit, seed_of};
use crate::engine::{self, Puzzle, Runner};
use crate::play::Attacks;
use crate::{AnyBoard, Cell};

/// Longer wins are too rare in casual games, and too slow to prove the only best.
const MOST_PLIES: usize = 15;

#[doc = docstring!("forced_win")]
#[pyfunction]
#[pyo3(signature = (board, by = "fours", *, turn = None, k = None, rule = None, time_limit = TimeLimit::seconds(5), stop = None))]
#[pyo3(
    text_signature = "(board, by='fours', *, turn=None, k=None, rule=None, time_limit=5.0, stop=None)"
)]
pub fn forced_win<'py>(
    board: &Bound<'py, PyAny>,
    by: &str,
    turn: Optional<'_, 'py>,
    k: Optional<'_, 'py>,
    rule: Optional<'_, 'py>,
    time_limit: TimeLimit,
    stop: Optional<'_, 'py>,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let attacks = match by {
        "fours" => Attacks::Fours,
        "threats" => Attacks::Threats,
        _ => {
            return Err(out_of_range(
                "by",
                "'fours' or 'threats'",
                format!("'{}'", by.escape_debug()),
            ));
        }
    };
    let position = board_of(board, Keywords::new(turn, k, rule))?;
    let mut runner = LimitKeywords { stop, ..Default::default() }.runner()?;
    runner.limits.time = time_limit.0;
    position.ensure_unfinished()?;
    let line = engine::forced_win(&position, attacks, &runner)?;
    line.map(|line| PyTuple::new(board.py(), line)).transpose()
}

fn runner<'py>(
    board: &AnyBoard,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<Detached> {
    engine::prepare(board.shape());
    LimitKeywords { time_limit, stop, ..Default::default() }.runner()
}

fn converted(puzzles: Vec<Puzzle>) -> Vec<(PyBoard, Vec<Cell>)> {
    puzzles.into_iter().map(|Puzzle { board, line }| (PyBoard(board), line)).collect()
}

/// Each puzzle's board and line.
#[pyfunction]
pub fn _puzzles<'py>(
    start: &PyBoard,
    plies: &Bound<PyAny>,
    count: &Bound<PyAny>,
    seed: &Bound<PyAny>,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<Vec<(PyBoard, Vec<Cell>)>> {
    let (plies, rule) =
        (convert::count(plies, "plies", 1..=MOST_PLIES)? as u16, start.0.shape().rule());
    if engine::win_lengths(rule, plies).last() != Some(plies) {
        let range = if plies % 2 == 0 {
            "odd, as the winner moves last"
        } else {
            "even in misère, as the loser moves last"
        };
        return Err(out_of_range("plies", range, plies));
    }
    let (count, seed) = (convert::count(count, "count", 1..=usize::MAX)?, seed_of(seed)?);
    start.0.ensure_unfinished()?;
    let runner = runner(&start.0, time_limit, stop)?;
    runner
        .run(|mut limits| engine::puzzles(&start.0, plies, count, seed, &mut limits))
        .map(converted)
}

#[pyfunction]
pub fn _missed_wins<'py>(
    start: &PyBoard,
    moves: Vec<Cell>,
    plies: &Bound<PyAny>,
    time_limit: Optional<'_, 'py>,
    stop: Optional<'_, 'py>,
) -> PyResult<Vec<(PyBoard, Vec<Cell>)>> {
    let (boards, most) =
        (replayed(start, &moves)?, convert::count(plies, "plies", 1..=MOST_PLIES)? as u16);
    let runner = runner(&start.0, time_limit, stop)?;
    runner.run(|mut limits| engine::missed_wins(&boards, &moves, most, &mut limits)).map(converted)
}

#[pyfunction]
pub fn _refutation(after_try: &PyBoard, plies: u16) -> PyResult<Vec<Cell>> {
    runner(&after_try.0, None, None)?
        .run(|mut limits| engine::refutation(&after_try.0, plies, &mut limits))
}
