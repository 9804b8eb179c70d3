//! The native half of `Proof`.

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::board::{PyBoard, board_of};
use super::convert::Optional;
use super::errors::ProofError;
use super::read::Keywords;
use super::run::{self, Detached};
use crate::engine::{self, Runner};
use crate::proof::Proof;
use crate::proof::check::{MAGIC, Refusal};
use crate::{Cell, Value};

/// The memory that checking a proof may take, unless it is told otherwise.
const CHECK_BYTES: usize = 2 << 30;

#[pyclass(frozen, module = "tictactoe_rs._native")]
pub struct _Proof(pub Proof);

#[pymethods]
impl _Proof {
    #[classattr]
    const MAGIC: &'static [u8] = MAGIC;

    /// The bytes that a check may take when it is offered `memory`.
    #[staticmethod]
    fn allowance(memory: Optional) -> PyResult<usize> {
        Ok(run::memory(memory)?.unwrap_or(CHECK_BYTES).min(engine::spare_bytes()))
    }

    #[new]
    fn new(data: &[u8], memory: Optional) -> PyResult<Self> {
        let (memory, mut file) = (Self::allowance(memory)?, Vec::new());
        file.try_reserve_exact(data.len()).map_err(|_| PyMemoryError::new_err(()))?;
        file.extend(data);
        let checked =
            Detached::default().run(|mut limits| Proof::check(file, memory, &mut limits))?;
        checked.map(Self).map_err(|refusal| {
            ProofError::new_err(match refusal {
                Refusal::Invalid(fault) => format!("the proof is not valid: {fault}"),
                Refusal::TooLarge(bytes) => format!(
                    "the proof was not checked: that takes {} MiB, and {} MiB are allowed or free; allow more memory",
                    bytes.div_ceil(1 << 20),
                    memory >> 20
                ),
                Refusal::Stopped => "the proof was not checked to its end".into(),
            })
        })
    }

    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.0.board.clone())
    }

    #[getter]
    fn value(&self) -> i8 {
        self.0.value as i8
    }

    #[getter]
    fn nodes(&self) -> usize {
        self.0.nodes()
    }

    #[getter]
    fn depth(&self, py: Python) -> usize {
        py.detach(|| self.0.depth())
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.file)
    }

    fn choose(&self, board: &Bound<PyAny>, turn: Optional) -> PyResult<Cell> {
        let (py, shape) = (board.py(), self.0.board.shape());
        let k = shape.k().into_pyobject(py)?.into_any();
        let k = (!board.is_instance_of::<PyBoard>()).then_some(&k);
        let position = board_of(board, Keywords::new(turn, k, None))?;
        if position.shape() != shape {
            return Err(PyValueError::new_err(format!(
                "this proof is for {shape}, not {}",
                position.shape()
            )));
        }
        position.ensure_unfinished()?;
        let chosen = Detached::default()
            .run(|mut limits| self.0.choose(&position.widened(), &mut limits))?;
        chosen.ok_or_else(|| {
            let goal = if self.0.value == Value::Draw { "draw" } else { "win" };
            PyValueError::new_err(format!(
                "this proof has no {goal} for {} here; it covers the games in which the proving side follows it",
                position.turn()
            ))
        })
    }
}
