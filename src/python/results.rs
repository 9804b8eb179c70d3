//! What `analyze` and `search` return.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::board::PyBoard;
use super::once::kept;
use crate::engine::Choice;
use crate::{Analysis, AnyBoard};

fn or_none(value: Option<impl ToString>) -> String {
    value.map_or("None".into(), |value| value.to_string())
}

#[doc = docstring!("MoveScore")]
#[pyclass(module = "tictactoe_rs", frozen, eq, hash, get_all)]
#[derive(PartialEq, Hash)]
pub struct MoveScore {
    #[doc = docstring!("MoveScore.move")]
    r#move: usize,
    #[doc = docstring!("MoveScore.value")]
    value: i8,
    #[doc = docstring!("MoveScore.plies")]
    plies: Option<u16>,
}

impl MoveScore {
    pub fn tuple(py: Python<'_>, analysis: Analysis) -> PyResult<Bound<'_, PyTuple>> {
        PyTuple::new(
            py,
            analysis
                .0
                .into_iter()
                .map(|(cell, score)| Self::new(cell, score.value() as i8, score.plies())),
        )
    }
}

#[pymethods]
impl MoveScore {
    #[new]
    fn new(r#move: usize, value: i8, plies: Option<u16>) -> Self {
        Self { r#move, value, plies }
    }

    #[doc = docstring!("MoveScore.score")]
    #[getter]
    fn score(&self) -> f64 {
        self.plies.map_or(0.0, |plies| f64::from(self.value) * 2_f64.powi(8 - i32::from(plies)))
    }

    #[doc = docstring!("MoveScore.to_dict")]
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        fields.set_item("move", self.r#move)?;
        fields.set_item("value", self.value)?;
        fields.set_item("plies", self.plies)?;
        Ok(fields)
    }

    fn __repr__(&self) -> String {
        format!(
            "MoveScore(move={}, value={}, plies={})",
            self.r#move,
            self.value,
            or_none(self.plies)
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> impl IntoPyObject<'py> + use<'py> {
        (py.get_type::<Self>(), (self.r#move, self.value, self.plies))
    }
}

/// The scores as the tuple that `analyze` returns. PyO3 cannot subclass `tuple`, so Python does.
///
/// Those of 3x3 are kept, since making one takes longer than looking up its scores.
pub fn analysis<'py>(
    py: Python<'py>,
    board: &AnyBoard,
    scores: impl FnOnce() -> PyResult<Analysis>,
) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: OnceLock<Py<PyAny>> = OnceLock::new();
    static KNOWN: OnceLock<Py<PyDict>> = OnceLock::new();
    let (known, key) =
        (kept(py, &KNOWN, || Ok(PyDict::new(py)))?, Bound::new(py, PyBoard(board.clone()))?);
    if let Some(analysis) = known.get_item(&key)? {
        return Ok(analysis);
    }
    let class = kept(py, &CLASS, || py.import("tictactoe_rs._game.analysis")?.getattr("Analysis"))?;
    let analysis = class.call1((MoveScore::tuple(py, scores()?)?,))?;
    analysis.setattr("_board", &key)?;
    if board.shape().is_classic() {
        known.set_item(key, &analysis)?;
    }
    Ok(analysis)
}

#[doc = docstring!("SearchResult")]
#[pyclass(module = "tictactoe_rs", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct SearchResult {
    #[doc = docstring!("SearchResult.move")]
    #[pyo3(get)]
    r#move: usize,
    #[doc = docstring!("SearchResult.value")]
    #[pyo3(get)]
    value: Option<i8>,
    #[doc = docstring!("SearchResult.depth")]
    #[pyo3(get)]
    depth: usize,
    #[doc = docstring!("SearchResult.nodes")]
    #[pyo3(get)]
    nodes: u64,
    #[doc = docstring!("SearchResult.score")]
    #[pyo3(get)]
    score: f64,
    line: Vec<usize>,
}

impl Hash for SearchResult {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.r#move, self.value, self.depth, self.nodes).hash(state);
    }
}

impl SearchResult {
    pub fn of(Choice { line, value, score, depth }: Choice, nodes: u64) -> Self {
        Self { r#move: line[0], value: value.map(|value| value as i8), depth, nodes, score, line }
    }
}

#[pymethods]
impl SearchResult {
    // The first release's pickles have no score and no line.
    #[new]
    #[pyo3(signature = (r#move, value, depth, nodes, score = None, line = None))]
    #[pyo3(text_signature = "(move, value, depth, nodes, score=None, line=None)")]
    fn new(
        r#move: usize,
        value: Option<i8>,
        depth: usize,
        nodes: u64,
        score: Option<f64>,
        line: Option<Vec<usize>>,
    ) -> Self {
        let score = score.unwrap_or(value.unwrap_or(0).into());
        Self { r#move, value, depth, nodes, score, line: line.unwrap_or(vec![r#move]) }
    }

    #[doc = docstring!("SearchResult.line")]
    #[getter]
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.line)
    }

    #[doc = docstring!("SearchResult.to_dict")]
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        fields.set_item("move", self.r#move)?;
        fields.set_item("value", self.value)?;
        fields.set_item("score", self.score)?;
        fields.set_item("line", &self.line)?;
        fields.set_item("depth", self.depth)?;
        fields.set_item("nodes", self.nodes)?;
        Ok(fields)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let Self { r#move: cell, depth, nodes, score, .. } = *self;
        let (value, line) = (or_none(self.value), self.line(py)?);
        Ok(format!(
            "SearchResult(move={cell}, value={value}, depth={depth}, nodes={nodes}, score={score:?}, line={line})"
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> impl IntoPyObject<'py> + use<'py> {
        (
            py.get_type::<Self>(),
            (self.r#move, self.value, self.depth, self.nodes, self.score, self.line.clone()),
        )
    }
}
