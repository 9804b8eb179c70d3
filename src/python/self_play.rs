//! The class behind `batch.SelfPlay`.

use fastrand::Rng;
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArrayDyn, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use super::arrays::{CellsAndTurns, cells_and_turns, ensure, sized_for, with_rows};
use super::board::PyBoard;
use super::convert::Optional;
use super::errors::illegal_move;
use crate::batch::SelfPlay;
use crate::batch::rows::StepBuffers;
use crate::{AnyBoard, Player};

/// The observations, masks, rewards and endings to write into.
type Out<'py> = [Bound<'py, PyAny>; 4];

/// One of the user's own arrays, once it is known to be fit to write into.
fn writable<'py, T: Element>(
    array: &Bound<'py, PyAny>,
    name: &str,
    shape: &[usize],
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let typed = array.cast::<PyArrayDyn<T>>().ok();
    let fitting = typed.filter(|array| array.shape() == shape && array.is_c_contiguous());
    fitting.and_then(|array| array.try_readwrite().ok()).ok_or_else(|| {
        PyValueError::new_err(format!(
            "{name} must be a writable, C-contiguous {} array of shape {shape:?}, \
             which shares no memory with another argument",
            T::get_dtype(array.py())
        ))
    })
}

#[pyclass(name = "_SelfPlay", module = "tictactoe_rs._native")]
pub struct PySelfPlay(SelfPlay);

impl PySelfPlay {
    fn with_buffers<T: Send>(
        &mut self,
        [planes, masks, rewards, ended]: &Out,
        work: impl FnOnce(&mut SelfPlay, StepBuffers) -> T + Send,
    ) -> PyResult<T> {
        let (py, count, shape) = (planes.py(), self.0.count(), self.0.shape());
        let mut planes =
            writable(planes, "out.observations", &[count, shape.height(), shape.width(), 2])?;
        let mut masks = writable(masks, "out.masks", &[count, shape.cell_count()])?;
        let mut rewards = writable(rewards, "out.rewards", &[count])?;
        let mut ended = writable(ended, "out.ended", &[count])?;
        let buffers = StepBuffers {
            planes: planes.as_slice_mut()?.as_chunks_mut().0,
            masks: masks.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
            ended: ended.as_slice_mut()?,
        };
        Ok(sized_for(py, count * shape.cell_count(), || work(&mut self.0, buffers)))
    }

    /// `None` if the actions are of another type.
    fn step_as<A: Element + Copy + Into<i64>>(
        &mut self,
        actions: &Bound<PyAny>,
        out: &Out,
    ) -> Option<PyResult<()>> {
        let actions = actions.cast::<PyArray1<A>>().ok()?.try_readonly().ok()?;
        let actions = actions.as_slice().ok().filter(|actions| actions.len() == self.0.count())?;
        Some(self.with_buffers(out, |games, buffers| games.step(actions, buffers)).and_then(
            |stepped| {
                stepped.map_err(|(game, error)| illegal_move(&format!("game {game}: "), error))
            },
        ))
    }
}

#[pymethods]
impl PySelfPlay {
    #[new]
    fn new(like: &PyBoard, count: usize) -> PyResult<Self> {
        SelfPlay::new(like.0.shape(), count)
            .map(Self)
            .map_err(|_| PyMemoryError::new_err(format!("no room for {count} games")))
    }

    /// Puts each game in the position of its row.
    fn load(&mut self, cells: PyReadonlyArray1<i8>, turn: Optional) -> PyResult<()> {
        with_rows(&AnyBoard::empty(self.0.shape(), Player::X), &cells, turn, |rows| {
            ensure(rows.count() <= self.0.count(), "there are more rows than games")?;
            for row in 0..rows.count() {
                cells.py().check_signals()?;
                let board = rows.board(row).map_err(|error| error.in_row(row))?;
                let loaded = self.0.set(row, &board);
                loaded.map_err(|error| illegal_move(&format!("row {row}: "), error))?;
            }
            Ok(())
        })
    }

    fn to_rows<'py>(&self, py: Python<'py>) -> CellsAndTurns<'py> {
        cells_and_turns(py, self.0.positions())
    }

    fn observe(&mut self, out: Out) -> PyResult<()> {
        self.with_buffers(&out, |games, buffers| games.observe(buffers))
    }

    /// Whether it could read the actions as they are: signed, aligned and contiguous.
    fn step(&mut self, actions: &Bound<PyAny>, out: Out) -> PyResult<bool> {
        let stepped = (self.step_as::<i64>(actions, &out))
            .or_else(|| self.step_as::<i32>(actions, &out))
            .or_else(|| self.step_as::<i16>(actions, &out))
            .or_else(|| self.step_as::<i8>(actions, &out));
        Ok(stepped.transpose()?.is_some())
    }

    fn random_moves(&self, seed: u64, out: &Bound<PyAny>) -> PyResult<()> {
        let mut moves = writable(out, "out", &[self.0.count()])?;
        let moves = moves.as_slice_mut()?;
        sized_for(out.py(), moves.len(), || self.0.random_moves(&mut Rng::with_seed(seed), moves));
        Ok(())
    }
}
