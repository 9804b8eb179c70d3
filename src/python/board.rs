//! The class `Board`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyString, PyTuple, PyType};

use super::convert::{self, Optional, cell_tuple, player_name};
use super::once::word;
use super::pictures::{self, PictureKeywords};
use super::read::{self, Keywords};
use crate::notation::{self, svg};
use crate::{AnyBoard, Cell, Player, with_board};

type Mark<'py> = Option<Bound<'py, PyString>>;

/// An argument for which `None` is a mistake, and not the same as leaving it out.
struct Given<'py>(Option<Bound<'py, PyAny>>);

impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = std::convert::Infallible;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> Result<Self, Self::Error> {
        Ok(Self(Some(value.to_owned())))
    }
}

#[doc = docstring!("Board")]
#[pyclass(name = "Board", module = "tictactoe_rs", frozen, eq, hash, sequence)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub AnyBoard);

/// A `Board`, or anything that `Board(...)` takes.
pub fn board_of(value: &Bound<PyAny>, keywords: Keywords) -> PyResult<AnyBoard> {
    match value.cast_exact::<PyBoard>() {
        Ok(board) => keywords.confirm(&board.get().0).map(|()| board.get().0.clone()),
        Err(_) => read::board(value, keywords),
    }
}

impl PyBoard {
    fn mark<'py>(&self, py: Python<'py>, cell: Cell) -> Mark<'py> {
        self.0.at(cell).map(|player| player_name(py, player))
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (board = Given(None), *, turn = None, k = None, rule = None, size = None, symbols = None))]
    #[pyo3(
        text_signature = "(board='.../.../...', *, turn=None, k=None, rule=None, size=None, symbols=None)"
    )]
    fn new<'py>(
        py: Python<'py>,
        board: Given<'py>,
        turn: Optional<'_, 'py>,
        k: Optional<'_, 'py>,
        rule: Optional<'_, 'py>,
        size: Optional<'_, 'py>,
        symbols: Optional<'_, 'py>,
    ) -> PyResult<Self> {
        let board = board.0.unwrap_or_else(|| word!(py, ".../.../...").clone().into_any());
        board_of(&board, Keywords { turn, k, rule, size, symbols }).map(Self)
    }

    #[doc = docstring!("Board.empty")]
    #[staticmethod]
    #[pyo3(signature = (width, height = None, *, k = None, rule = None, turn = None))]
    #[pyo3(text_signature = "(width, height=None, *, k=None, rule=None, turn='X')")]
    fn empty<'py>(
        width: &Bound<'py, PyAny>,
        height: Optional<'_, 'py>,
        k: Optional<'_, 'py>,
        rule: Optional<'_, 'py>,
        turn: Optional<'_, 'py>,
    ) -> PyResult<Self> {
        let settings = Keywords::new(turn, k, rule).settings()?;
        let (width, height) = (
            convert::dimension(width, if height.is_some() { "width" } else { "size" })?,
            convert::dimension(height.unwrap_or(width), "height")?,
        );
        Ok(Self(AnyBoard::empty(
            settings.shape(width, height)?,
            settings.turn.unwrap_or(Player::X),
        )))
    }

    #[doc = docstring!("Board.play")]
    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<Self> {
        match convert::played(&self.0, r#move)? {
            Ok((_, board)) => Ok(Self(board)),
            Err(error) => Err(convert::refused(error, r#move)),
        }
    }

    #[doc = docstring!("Board.cell")]
    fn cell(&self, r#move: &Bound<PyAny>) -> PyResult<Cell> {
        Ok(convert::cell(r#move, self.0.shape())??)
    }

    #[doc = docstring!("Board.cell_name")]
    fn cell_name(&self, r#move: &Bound<PyAny>) -> PyResult<String> {
        Ok(notation::cell_name(self.cell(r#move)?, self.0.shape()))
    }

    #[doc = docstring!("Board.width")]
    #[getter]
    fn width(&self) -> usize {
        self.0.shape().width()
    }

    #[doc = docstring!("Board.height")]
    #[getter]
    fn height(&self) -> usize {
        self.0.shape().height()
    }

    #[doc = docstring!("Board.k")]
    #[getter]
    fn k(&self) -> usize {
        self.0.shape().k()
    }

    #[doc = docstring!("Board.rule")]
    #[getter]
    fn rule(&self) -> &'static str {
        self.0.shape().rule().name()
    }

    #[doc = docstring!("Board.turn")]
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        player_name(py, self.0.turn())
    }

    #[doc = docstring!("Board.first")]
    #[getter]
    fn first<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        player_name(py, with_board!(&self.0, |board| board.first()))
    }

    #[doc = docstring!("Board.legal_moves")]
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        with_board!(&self.0, |board| cell_tuple(py, board.legal_moves()))
    }

    #[doc = docstring!("Board.forbidden")]
    #[getter]
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        with_board!(&self.0, |board| cell_tuple(py, board.forbidden()))
    }

    #[doc = docstring!("Board.is_over")]
    #[getter]
    fn is_over(&self) -> bool {
        with_board!(&self.0, |board| board.is_over())
    }

    #[doc = docstring!("Board.winner")]
    #[getter]
    fn winner<'py>(&self, py: Python<'py>) -> Mark<'py> {
        self.0.winner().map(|player| player_name(py, player))
    }

    #[doc = docstring!("Board.winning_line")]
    #[getter]
    fn winning_line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        with_board!(&self.0, |board| cell_tuple(py, board.winning_line()))
    }

    #[doc = docstring!("Board.notation")]
    #[getter]
    fn notation(&self) -> String {
        self.0.notation()
    }

    #[doc = docstring!("Board.to_list")]
    fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, (0..self.__len__()).map(|cell| self.mark(py, cell)))
    }

    #[doc = docstring!("Board.to_rows")]
    fn to_rows<'py>(&self, py: Python<'py>) -> Vec<Vec<Mark<'py>>> {
        let row = |start| (start..start + self.width()).map(|cell| self.mark(py, cell)).collect();
        (0..self.__len__()).step_by(self.width()).map(row).collect()
    }

    #[doc = docstring!("Board.canonical")]
    fn canonical(&self) -> Self {
        Self(with_board!(&self.0, |board| board.canonical().into()))
    }

    #[doc = docstring!("Board.to_svg")]
    #[pyo3(signature = (highlight = None, *, moves = None, labels = None, heat = None))]
    fn to_svg<'py>(
        &self,
        highlight: Optional<'_, 'py>,
        moves: Optional<'_, 'py>,
        labels: Optional<'_, 'py>,
        heat: Optional<'_, 'py>,
    ) -> PyResult<String> {
        let keywords = PictureKeywords { highlight, moves, labels, heat };
        Ok(svg::draw(&self.0, &pictures::annotations(&self.0, keywords)?))
    }

    fn __len__(&self) -> usize {
        self.0.shape().cell_count()
    }

    fn __getitem__<'py>(&self, cell: &Bound<'py, PyAny>) -> PyResult<Mark<'py>> {
        let cells = self.__len__();
        let index = match convert::natural(cell, "a cell")? {
            Ok(index) if index < cells => Ok(index),
            Ok(index) => Err(index.to_string()),
            Err(text) => cell
                .extract()
                .ok()
                .and_then(|from_end| cells.checked_add_signed(from_end))
                .ok_or(text),
        };
        let off_board =
            |index| PyIndexError::new_err(format!("cell {index} is off a board of {cells} cells"));
        Ok(self.mark(cell.py(), index.map_err(off_board)?))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.to_list(py)?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.0.notation())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.notation(),))
    }

    fn _repr_svg_(&self) -> String {
        svg::draw(&self.0, &svg::Annotations::default())
    }
}
