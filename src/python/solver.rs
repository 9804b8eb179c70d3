//! The native halves of `Solver` and `Proof`.

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyTuple};

use super::board::{PyBoard, board_of};
use super::convert::{self, Optional};
use super::errors::{ProofError, wrong_type};
use super::functions;
use super::read::Keywords;
use super::run::Detached;
use super::timed::{FEWEST_BYTES, MOST_THREADS};
use crate::engine::{self, DEFAULT_BYTES, Runner, Workshop};
use crate::proof::Proof;
use crate::proof::check::{MAGIC, Refusal};
use crate::{AnyBoard, Cell, MoveError, Value};

/// The memory that checking a proof may take, unless it is told otherwise.
const CHECK_BYTES: usize = 2 << 30;

fn bytes_of(memory: Optional, default: usize) -> PyResult<usize> {
    memory.map_or(Ok(default), |bytes| {
        convert::count(bytes, "memory, in bytes,", FEWEST_BYTES..=usize::MAX)
    })
}

/// Takes a board and `(turn, k, time_limit, stop)`.
#[pyclass(frozen, module = "tictactoe_rs._native")]
pub struct _Solver {
    workshop: Workshop,
}

type Any<'py> = Bound<'py, PyAny>;
type Given<'py> = [Option<Any<'py>>; 5];

impl _Solver {
    fn read<'py>(
        &self,
        board: &Any<'py>,
        [keywords @ .., progress]: Given<'py>,
    ) -> PyResult<(AnyBoard, Detached<'py>)> {
        if let Some(progress) = progress.as_ref().filter(|progress| !progress.is_callable()) {
            return Err(wrong_type("progress must be a function of (nodes, share)", progress));
        }
        let (position, mut runner) =
            functions::read(board, keywords.each_ref().map(Option::as_ref))?;
        (runner.workshop, runner.report) =
            (Some(self.workshop.clone()), progress.map(Bound::unbind));
        Ok((position, runner))
    }
}

#[pymethods]
impl _Solver {
    #[new]
    fn new(memory: Optional, threads: Optional) -> PyResult<Self> {
        let threads =
            threads.map_or(Ok(1), |count| convert::count(count, "threads", 1..=MOST_THREADS))?;
        Ok(Self { workshop: Workshop::lasting(bytes_of(memory, DEFAULT_BYTES)?, threads) })
    }

    #[getter]
    fn memory(&self) -> usize {
        self.workshop.bytes
    }

    #[getter]
    fn threads(&self) -> usize {
        self.workshop.threads
    }

    /// The board that the other methods would read, if they would take all that is given.
    fn board<'py>(&self, board: &Any<'py>, given: Given<'py>) -> PyResult<PyBoard> {
        Ok(PyBoard(self.read(board, given)?.0))
    }

    fn solve<'py>(&self, board: &Any<'py>, given: Given<'py>) -> PyResult<i8> {
        let (position, runner) = self.read(board, given)?;
        Ok(engine::value(&position, runner)? as i8)
    }

    fn best_move<'py>(&self, board: &Any<'py>, given: Given<'py>) -> PyResult<Cell> {
        let (position, runner) = self.read(board, given)?;
        let best = engine::best_moves(&position, 1, runner)?;
        Ok(best.first().copied().ok_or(MoveError::GameOver { winner: position.winner() })?)
    }

    fn best_moves<'py>(
        &self,
        board: &Any<'py>,
        given: Given<'py>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (position, runner) = self.read(board, given)?;
        PyTuple::new(board.py(), engine::best_moves(&position, usize::MAX, runner)?)
    }

    fn best_line<'py>(&self, board: &Any<'py>, given: Given<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (position, runner) = self.read(board, given)?;
        PyTuple::new(board.py(), engine::best_line(&position, runner)?)
    }

    fn analyze<'py>(&self, board: &Any<'py>, given: Given<'py>) -> PyResult<Any<'py>> {
        let (position, runner) = self.read(board, given)?;
        functions::analysis(board.py(), position, runner)
    }

    fn prove<'py>(&self, board: &Any<'py>, given: Given<'py>) -> PyResult<_Proof> {
        let (position, runner) = self.read(board, given)?;
        engine::prove(&position, runner).map(_Proof)
    }

    /// See `Workshop::part`.
    fn part<'py>(
        &self,
        board: &Any<'py>,
        attacker: Optional,
        known: Vec<PyBackedBytes>,
        given: Given<'py>,
    ) -> PyResult<Option<Vec<u8>>> {
        let (position, runner) = self.read(board, given)?;
        let attacker = attacker.map(convert::player).transpose()?;
        let known: Vec<&[u8]> = known.iter().map(|file| &file[..]).collect();
        engine::prepare_exact(&position);
        runner.run(|budget| self.workshop.part(&position, attacker, &known, budget))
    }
}

#[pyclass(frozen, module = "tictactoe_rs._native")]
pub struct _Proof(pub Proof);

#[pymethods]
impl _Proof {
    #[classattr]
    const MAGIC: &'static [u8] = MAGIC;

    /// The bytes that a check may take when it is offered `memory`.
    #[staticmethod]
    fn allowance(memory: Optional) -> PyResult<usize> {
        Ok(bytes_of(memory, CHECK_BYTES)?.min(engine::spare_bytes()))
    }

    #[new]
    fn new(py: Python, data: &[u8], memory: Optional) -> PyResult<Self> {
        let (memory, mut file) = (Self::allowance(memory)?, Vec::new());
        file.try_reserve_exact(data.len()).map_err(|_| PyMemoryError::new_err(()))?;
        file.extend(data);
        let checked = Detached::new(py, None, None)?
            .run(|mut budget| Proof::check(file, memory, &mut budget))?;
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

    fn choose(&self, board: &Any, turn: Optional) -> PyResult<Cell> {
        let (py, shape) = (board.py(), self.0.board.shape());
        let k = shape.k().into_pyobject(py)?.into_any();
        let k = (!board.is_instance_of::<PyBoard>()).then_some(&k);
        let position = board_of(board, Keywords::new(turn, k))?;
        if position.shape() != shape {
            let (width, height, k) = (shape.width(), shape.height(), shape.k());
            return Err(PyValueError::new_err(format!(
                "this proof is for {width}x{height} with k={k}"
            )));
        }
        position.ensure_unfinished()?;
        let chosen = Detached::new(py, None, None)?
            .run(|mut budget| self.0.choose(&position.widened(), &mut budget))?;
        chosen.ok_or_else(|| {
            let goal = if self.0.value == Value::Draw { "draw" } else { "win" };
            PyValueError::new_err(format!(
                "this proof has no {goal} for {} here; it covers the games in which the proving side follows it",
                position.turn()
            ))
        })
    }
}
