//! Text, lists and arrays as boards.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{
    IntoPyDict, PyBool, PyByteArray, PyBytes, PyFloat, PyInt, PyList, PySequence, PyString, PyTuple,
};

use super::convert::{self, Optional};
use super::errors::wrong_type;
use super::once::word;
use crate::notation::{self, Alphabet, Item, Reader, Settings, TOO_DEEP};
use crate::{AnyBoard, BoardFault, MAX_CELLS, Shape, refuse};

/// The keywords that say what a board's cells do not.
#[derive(Clone, Copy, Default)]
pub struct Keywords<'a, 'py> {
    pub turn: Optional<'a, 'py>,
    pub k: Optional<'a, 'py>,
    pub rule: Optional<'a, 'py>,
    pub size: Optional<'a, 'py>,
    pub symbols: Optional<'a, 'py>,
}

impl<'a, 'py> Keywords<'a, 'py> {
    pub fn new(turn: Optional<'a, 'py>, k: Optional<'a, 'py>, rule: Optional<'a, 'py>) -> Self {
        Self { turn, k, rule, ..Self::default() }
    }

    /// `turn`, `k` and `rule`, where there are no cells for a turn to be spelled like.
    pub fn settings(self) -> PyResult<Settings> {
        Ok(Settings {
            turn: self.turn.map(convert::player).transpose()?,
            k: self.k.map(|k| convert::dimension(k, "k")).transpose()?,
            rule: self.rule.map(convert::rule).transpose()?,
        })
    }

    /// Refuses keywords that contradict `board`.
    pub fn confirm(self, board: &AnyBoard) -> PyResult<()> {
        if self.size.is_none() && self.symbols.is_none() {
            return Ok(self.settings()?.confirm(board)?);
        }
        let size = (board.shape().width(), board.shape().height());
        Ok(self.reader()?.settings(size, false)?.confirm(board)?)
    }

    fn reader(self) -> PyResult<Reader> {
        if let Some(turn) = self.turn.filter(|_| self.symbols.is_none())
            && !turn.is_instance_of::<PyString>()
            && !matches!(Cells::default().item(turn, 1), Ok(Item::Number(_)))
        {
            return Err(wrong_type("turn must be 'X', 'O' or a whole number", turn));
        }
        Ok(Reader {
            settings: Self::new(None, self.k, self.rule).settings()?,
            size: self.size.map(size).transpose()?,
            alphabet: self.symbols.map(alphabet).transpose()?.unwrap_or_default(),
            turn: self.turn.map(|turn| symbol(turn, "turn")).transpose()?,
        })
    }
}

/// Anything that `Board(...)` takes, except a `Board`.
pub fn board(value: &Bound<PyAny>, keywords: Keywords) -> PyResult<AnyBoard> {
    let board = if let Ok(string) = value.cast::<PyString>() {
        if keywords.size.is_none()
            && keywords.symbols.is_none()
            && let Ok(settings) = keywords.settings()
        {
            return Ok(notation::read(text(string)?, settings)?);
        }
        keywords.reader()?.read(&Cells::default().item(value, 0)?)
    } else {
        let reader = keywords.reader()?;
        let mut cells = Cells { has_symbols: keywords.symbols.is_some(), ..Cells::default() };
        let expected = "a board must be a Board, a string, a list or an array";
        reader.read(&cells.list(value, 0)?.ok_or_else(|| wrong_type(expected, value))?)
    };
    // Beside letters, a number is the wrong type of turn.
    let turn_is_number = || keywords.turn.is_some_and(|turn| !turn.is_instance_of::<PyString>());
    board.map_err(|error| match error.kind == BoardFault::Turn && turn_is_number() {
        true => PyTypeError::new_err(error.message),
        false => error.into(),
    })
}

fn size(value: &Bound<PyAny>) -> PyResult<(usize, usize)> {
    let side = |side| convert::dimension(side, "size");
    let (width, height) = match value.extract::<[Bound<PyAny>; 2]>() {
        Ok([ref width, ref height]) => (side(width)?, side(height)?),
        Err(_) if value.len().is_err() => (side(value)?, side(value)?),
        Err(_) => return Err(PyTypeError::new_err("size must be (width, height), or one number")),
    };
    Shape::new(width, height, None)?;
    Ok((width, height))
}

fn alphabet(value: &Bound<PyAny>) -> PyResult<Alphabet> {
    let three = value.extract::<[Bound<PyAny>; 3]>().map_err(|_| {
        PyTypeError::new_err("symbols must be three values: X's, O's and an empty cell's")
    })?;
    let [x, o, empty] = three.map(|value| symbol(&value, "a symbol"));
    Ok(Alphabet::new([&x?, &o?, &empty?])?)
}

fn symbol(value: &Bound<PyAny>, name: &str) -> PyResult<String> {
    match (Cells { has_symbols: true, ..Cells::default() }).item(value, 1) {
        Ok(Item::Text(text)) => Ok(text),
        Ok(Item::Number(number)) => Ok(number.to_string()),
        _ => Err(wrong_type(&format!("{name} must be a string or a number"), value)),
    }
}

fn text<'a>(string: &'a Bound<PyString>) -> PyResult<&'a str> {
    string.to_str().or_else(|_| refuse!("the board's text is not valid Unicode"))
}

/// Walks a list or an array.
#[derive(Default)]
struct Cells {
    /// The user's own symbols may be fractions, NaN or truth values.
    has_symbols: bool,
    text_bytes: usize,
}

impl Cells {
    /// A sequence, an array or a data frame as a list, or `None` for any other type.
    fn list(&mut self, value: &Bound<PyAny>, depth: usize) -> PyResult<Option<Item>> {
        let is_plain = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
        let is_bytes =
            || value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>();
        let listed = if is_plain { None } else { array_as_list(value)? };
        let value = listed.as_ref().unwrap_or(value);
        if !is_plain && (is_bytes() || value.cast::<PySequence>().is_err()) {
            return Ok(None);
        }
        if depth == 2 {
            refuse!("{TOO_DEEP}");
        }
        let length = checked_length(value.len()?)?;
        let mut items = Vec::with_capacity(length);
        for item in value.try_iter()?.take(length) {
            items.push(self.item(&item?, depth + 1)?);
        }
        Ok(Some(Item::List(items)))
    }

    fn item(&mut self, value: &Bound<PyAny>, depth: usize) -> PyResult<Item> {
        if let Ok(string) = value.cast::<PyString>() {
            let text = text(string)?;
            self.text_bytes += text.len();
            notation::check_length(self.text_bytes)?;
            return Ok(Item::Text(text.into()));
        }
        if value.is_none() {
            return Ok(Item::Text(String::new()));
        }
        let is_number = |value: &Bound<PyAny>| {
            value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>()
        };
        if is_number(value) {
            return self.number(value);
        }
        if let Some(row) = self.list(value, depth)? {
            return Ok(row);
        }
        // A NumPy scalar gives the built-in value that it stands for.
        match value.call_method0(word!(value.py(), "item")) {
            Ok(number) if is_number(&number) => self.number(&number),
            _ => Err(wrong_type("a cell must be a string, a number or None", value)),
        }
    }

    fn number(&self, value: &Bound<PyAny>) -> PyResult<Item> {
        if value.is_instance_of::<PyBool>() {
            return match self.has_symbols {
                true => Ok(Item::Text(value.to_string())),
                false => Err(wrong_type("a cell must be a string, a number or None", value)),
            };
        }
        let small = value.cast::<PyInt>().ok().and_then(|int| int.extract::<i16>().ok());
        match small.map_or_else(|| value.extract().unwrap_or(f64::INFINITY), f64::from) {
            number if f64::from(number as i16) == number && number.abs() <= MAX_CELLS as f64 => {
                Ok(Item::Number(number as i16))
            }
            number if self.has_symbols => Ok(Item::Text(number.to_string())),
            number => refuse!(
                "{number:?} is not a cell; use 1 for X, -1 or 2 for O and 0 for empty, or give the board's symbols"
            ),
        }
    }
}

fn checked_length(length: usize) -> PyResult<usize> {
    if length > MAX_CELLS {
        refuse!("the list has {length} items; a board has at most {MAX_CELLS} cells");
    }
    Ok(length)
}

/// An array's or a data frame's values as built-in ones, which one call converts fastest.
fn array_as_list<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = value.py();
    let is_frame = !value.hasattr(word!(py, "tolist"))?;
    if is_frame && !value.hasattr(word!(py, "iloc"))? {
        return Ok(None);
    }
    let Ok(length) = value.len() else { return Ok(None) };
    checked_length(length)?;
    if let Some(shape) = value.getattr_opt(word!(py, "shape"))? {
        let shape: Vec<usize> = shape.extract()?;
        if shape.len() > 2 {
            refuse!("{TOO_DEEP}");
        }
        checked_length(shape.last().copied().unwrap_or(0))?;
    }
    if !is_frame {
        return value.call_method0(word!(py, "tolist")).map(Some);
    }
    // A frame's missing values are empty cells.
    let objects = value.call_method1("astype", ("object",))?;
    let missing = [("na_value", py.None())].into_py_dict(py)?;
    objects.call_method("to_numpy", (), Some(&missing))?.call_method0("tolist").map(Some)
}
