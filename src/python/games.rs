//! The loops behind the environments. Games live in a NumPy array, so environments copy and pickle.
//!
//! That array is uint16 against a tabulated 3x3 opponent, and int8 against one that is asked live.

use std::collections::HashMap;

use fastrand::Rng;
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray3, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, ensure, sized_for};
use super::board::PyBoard;
use super::convert::{self, Optional};
use super::errors::{SearchTimeout, illegal_move};
use super::run::LimitKeywords;
use crate::batch::classic::envs::{self, Envs, Slot, Step};
use crate::batch::rows::{self, Rows, Turns};
use crate::batch::{self, Failure, Opponent, envs as live};
use crate::engine::Runner;
use crate::exact::classic;
use crate::play::LEVELS;
use crate::{Cell, MAX_CELLS, MoveError, Shape, engine, with_board};

/// Writes into `odds`, for `_step`, the chances of an opponent's legal moves in some positions.
#[pyfunction]
pub fn _tabulate(
    mut odds: PyReadwriteArray1<u32>,
    policy: Vec<(PyRef<PyBoard>, HashMap<usize, f64>)>,
) -> PyResult<()> {
    let table = odds.as_slice_mut()?.as_chunks_mut().0;
    ensure(table.len() == classic::FILLINGS, "the odds need a place for each filling")?;
    for (board, chances) in policy {
        let by_cell = std::array::from_fn(|cell| chances.get(&cell).copied().unwrap_or(0.0));
        envs::tabulate(table, &board.0.widened().converted(), by_cell);
    }
    Ok(())
}

/// The planes, masks, rewards, endings and illegal moves.
type Stepped<'py> =
    (Array<'py, i8>, Array<'py, i8>, Array<'py, f64>, Array<'py, bool>, Array<'py, bool>);

fn stepped<'py>(py: Python<'py>, planes: Vec<i8>, masks: Vec<i8>, steps: &[Step]) -> Stepped<'py> {
    fn column<'py, T: Element>(
        py: Python<'py>,
        steps: &[Step],
        field: impl Fn(&Step) -> T,
    ) -> Array<'py, T> {
        PyArray1::from_vec(py, steps.iter().map(field).collect())
    }
    (
        PyArray1::from_vec(py, planes),
        PyArray1::from_vec(py, masks),
        column(py, steps, |step| step.reward.into()),
        column(py, steps, |step| step.ended),
        column(py, steps, |step| step.illegal),
    )
}

/// An ended game ignores its action. Nothing is played unless every other action is a cell.
fn ensure_cells(actions: &[i64], shape: Shape, has_ended: impl Fn(usize) -> bool) -> PyResult<()> {
    let cells = 0..shape.cell_count() as i64;
    match (0..actions.len()).find(|&game| !cells.contains(&actions[game]) && !has_ended(game)) {
        Some(game) => {
            let error = MoveError::off_board(actions[game], shape.cell_count());
            Err(illegal_move(&format!("game {game}: "), error))
        }
        None => Ok(()),
    }
}

/// Steps every 3x3 game in place, against the odds from `_tabulate`.
#[pyfunction]
pub fn _step<'py>(
    opponent: PyReadonlyArray1<'py, u32>,
    start: &PyBoard,
    side: Optional,
    seed: u64,
    mut games: PyReadwriteArray1<u16>,
    actions: PyReadonlyArray1<i64>,
) -> PyResult<Stepped<'py>> {
    let py = opponent.py();
    let (opponent, actions) = (opponent.as_slice()?.as_chunks().0, actions.as_slice()?);
    let games: &mut [Slot] = games.as_slice_mut()?.as_chunks_mut().0;
    ensure(start.0.shape().is_classic(), "the start must be ordinary 3x3")?;
    let crate::AnyBoard::Small(start) = start.0 else {
        return Err(PyValueError::new_err("the start must be 3x3"));
    };
    ensure(
        opponent.len() == classic::FILLINGS && games.len() == actions.len(),
        "the arrays do not match",
    )?;
    ensure_cells(actions, Shape::CLASSIC, |game| envs::has_ended(&games[game]))?;
    let side = side.map(convert::player).transpose()?;
    let mut envs = Envs { opponent, start, side, rng: Rng::with_seed(seed) };
    let (steps, planes, masks): (Vec<_>, Vec<_>, Vec<_>) = sized_for(py, 9 * games.len(), || {
        let steps = games
            .iter_mut()
            .zip(actions)
            .map(|(game, &action)| envs.step(game, action as usize % 9))
            .collect();
        (
            steps,
            games.iter().map(envs::planes).collect(),
            games.iter().map(envs::action_mask).collect(),
        )
    });
    Ok(stepped(py, planes.into_flattened().into_flattened(), masks.into_flattened(), &steps))
}

/// What it takes to play as a bundled bot.
#[derive(FromPyObject)]
struct BotSettings<'py> {
    /// 0 for `Fallible`, and one past the last of `LEVELS` for `Timed`.
    level: usize,
    slip: f64,
    time_limit: Option<Bound<'py, PyAny>>,
    threads: Bound<'py, PyAny>,
}

fn bundled_replies(bot: BotSettings, rows: Rows, seed: u64) -> PyResult<Vec<Cell>> {
    let (time_limit, threads) = (bot.time_limit.as_ref(), Some(&bot.threads));
    let limits = LimitKeywords { time_limit, threads, ..Default::default() };
    let (opponent, runner) = match bot.level.checked_sub(1).map(|index| LEVELS.get(index)) {
        None => (Opponent::Fallible { slip: bot.slip }, limits.exact_runner(rows.like)?),
        Some(Some(&level)) => {
            (Opponent::Level(level), LimitKeywords { time_limit: None, ..limits }.runner()?)
        }
        Some(None) => (Opponent::Timed, limits.runner()?),
    };
    if bot.level > 0 || bot.slip < 1.0 {
        engine::prepare(rows.like.shape());
    }
    let mut replies = vec![0; rows.count()];
    match runner.run(|limits| Ok(opponent.reply(rows, seed, limits, &mut replies)))? {
        Ok(()) => Ok(replies),
        Err((_, Failure::Bad(error))) => Err(error.into()),
        Err((_, Failure::Stopped(_))) => Err(SearchTimeout::new_err(format!(
            "the opponent had no exact answer within {} s; on this board, choose a level",
            runner.limits.time.unwrap_or_default().as_secs_f64()
        ))),
    }
}

fn asked_replies(ask: &Bound<PyAny>, rows: Rows) -> PyResult<Vec<Cell>> {
    let reply = |row| {
        let board = rows.board(row)?;
        Ok(convert::played(&board, &ask.call1((PyBoard(board.clone()),))?)??.0)
    };
    (0..rows.count()).map(reply).collect()
}

/// Steps every game in place, or none if the opponent fails. That is a function or `BotSettings`.
#[pyfunction]
pub fn _step_live<'py>(
    opponent: &Bound<'py, PyAny>,
    start: &PyBoard,
    side: Optional,
    seed: u64,
    games: &Bound<PyArray1<i8>>,
    actions: PyReadonlyArray1<i64>,
) -> PyResult<Stepped<'py>> {
    let (py, shape, actions) = (opponent.py(), start.0.shape(), actions.as_slice()?);
    let (width, mut next) = (shape.cell_count(), games.to_vec()?);
    let stride = width + live::EXTRA;
    ensure(next.len() == actions.len() * stride, "the arrays do not match")?;
    ensure_cells(actions, shape, |game| live::has_ended(&next[game * stride..][..stride]))?;
    let (side, mut rng) = (side.map(convert::player).transpose()?, Rng::with_seed(seed));
    let mut envs = live::Envs { start: &start.0, side, games: &mut next };
    let cells = actions.len() * width;

    let half = sized_for(py, cells, || envs.play_agents(actions, &mut rng));
    let rows = Rows { like: &start.0, cells: &half.cells, turns: Turns::Each(&half.turns) };
    let replies = if opponent.is_callable() {
        asked_replies(opponent, rows)?
    } else {
        bundled_replies(opponent.extract()?, rows, rng.u64(..))?
    };
    let (mut planes, mut masks) = (vec![[0; 2]; cells], vec![0; cells]);
    let steps = sized_for(py, cells, || {
        let steps = envs.play_replies(half, &replies);
        let views = planes.chunks_exact_mut(width).zip(masks.chunks_exact_mut(width));
        for (game, (planes, mask)) in envs.games.chunks_exact(stride).zip(views) {
            live::show(game, shape, planes, mask);
        }
        steps
    });
    games.try_readwrite()?.as_slice_mut()?.copy_from_slice(&next);
    Ok(stepped(py, planes.into_flattened(), masks, &steps))
}

/// The games of either kind.
#[derive(FromPyObject)]
pub enum Games<'py> {
    Tabulated(PyReadonlyArray1<'py, u16>),
    Live(PyReadonlyArray1<'py, i8>),
}

#[pyfunction]
pub fn _action_masks<'py>(
    py: Python<'py>,
    like: &PyBoard,
    games: Games,
) -> PyResult<Array<'py, i8>> {
    let width = like.0.shape().cell_count();
    let masks = match games {
        Games::Tabulated(games) => {
            games.as_slice()?.as_chunks().0.iter().flat_map(envs::action_mask).collect()
        }
        Games::Live(games) => {
            let games = games.as_slice()?.chunks_exact(width + live::EXTRA);
            let mut masks = vec![0; games.len() * width];
            for (game, mask) in games.zip(masks.chunks_exact_mut(width)) {
                live::write_mask(game, like.0.shape(), mask);
            }
            masks
        }
    };
    Ok(PyArray1::from_vec(py, masks))
}

#[pyfunction]
pub fn _game_boards(like: &PyBoard, games: Games) -> PyResult<Vec<PyBoard>> {
    match games {
        Games::Tabulated(games) => {
            let games = games.as_slice()?.as_chunks().0.iter();
            games.map(|game| Ok(PyBoard(envs::board(game)?.into()))).collect()
        }
        Games::Live(games) => {
            let games = games.as_slice()?.chunks_exact(like.0.shape().cell_count() + live::EXTRA);
            games.map(|game| Ok(PyBoard(live::board(&like.0, game)?))).collect()
        }
    }
}

/// What one side sees of a board, and its legal moves, of which it has none unless it `may_move`.
#[pyfunction]
pub fn _observe<'py>(
    board: &PyBoard,
    side: &Bound<'py, PyAny>,
    may_move: bool,
) -> PyResult<(Bound<'py, PyArray3<i8>>, Array<'py, i8>)> {
    let (py, shape) = (side.py(), board.0.shape());
    let row = &mut [0; MAX_CELLS][..shape.cell_count()];
    with_board!(&board.0, |board| rows::write(board, row));
    let planes = PyArray3::zeros(py, [shape.height(), shape.width(), 2], false);
    let mask = PyArray1::zeros(py, row.len(), false);
    let observer = rows::sign(convert::player(side)?);
    rows::write_planes(row, observer, planes.try_readwrite()?.as_slice_mut()?.as_chunks_mut().0);
    batch::write_mask(row, shape, observer, !may_move, mask.try_readwrite()?.as_slice_mut()?);
    Ok((planes, mask))
}
