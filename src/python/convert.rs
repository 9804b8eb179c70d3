//! Python's arguments as the core's types.

use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use super::errors::{number_as_text, out_of_range, unreadable_move, with_message, wrong_type};
use super::once::word;
use crate::notation::{self, MoveText};
use crate::refuse;
use crate::{AnyBoard, Cell, Cells, Grade, MAX_SIDE, MIN_SIDE, MoveError, Player, Rule, Shape};

/// An argument that may be left out or `None`.
pub type Optional<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Python's or NumPy's, which before NumPy 2 passes for an integer.
#[inline]
fn is_bool(value: &Bound<PyAny>) -> bool {
    !value.is_exact_instance_of::<PyInt>() && value.extract::<bool>().is_ok()
}

/// A Python or NumPy integer, but no `bool`. One that is negative or huge comes back as its text.
pub fn natural(value: &Bound<PyAny>, name: &str) -> PyResult<Result<usize, String>> {
    match (!is_bool(value)).then(|| value.extract::<usize>()) {
        Some(Ok(number)) => Ok(Ok(number)),
        Some(Err(error)) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(Err(value
            .extract::<i128>()
            .map_or("(a huge number)".into(), |number| number.to_string()))),
        _ => Err(wrong_type(&format!("{name} must be an integer"), value)),
    }
}

/// A whole number in a range. One too large for any range counts as the largest.
pub fn count(value: &Bound<PyAny>, name: &str, range: RangeInclusive<usize>) -> PyResult<usize> {
    let number = natural(value, name)?
        .or_else(|text| if value.gt(0).unwrap_or(false) { Ok(usize::MAX) } else { Err(text) });
    match (number, range.end()) {
        (Ok(number), _) if range.contains(&number) => Ok(number),
        (_, &usize::MAX) => Err(out_of_range(name, &format!("{} or more", range.start()), value)),
        (_, most) => Err(out_of_range(name, &format!("from {} to {most}", range.start()), value)),
    }
}

pub fn dimension(value: &Bound<PyAny>, name: &str) -> PyResult<usize> {
    natural(value, name)?.or_else(|text| {
        refuse!(Size: "{name}={text} fits no board; it must be from {MIN_SIDE} to {MAX_SIDE}")
    })
}

/// The cell that a number, a `(row, column)` or a name stands for, unless it is off the board.
#[inline]
pub fn cell(value: &Bound<PyAny>, shape: Shape) -> PyResult<Result<Cell, MoveError>> {
    if !value.is_exact_instance_of::<PyInt>()
        && (value.is_instance_of::<PyString>()
            || value.is_instance_of::<PyTuple>()
            || value.is_instance_of::<PyList>())
    {
        return cell_by_place(value, shape);
    }
    let expected = "a move must be a cell's number, a name such as 'b2', or (row, column)";
    Ok(match natural(value, "a move").map_err(|_| wrong_type(expected, value))? {
        Ok(cell) if cell < shape.cell_count() => Ok(cell),
        Ok(cell) => Err(MoveError::off_board(cell, shape.cell_count())),
        Err(cell) => Err(MoveError::off_board(cell, shape.cell_count())),
    })
}

fn cell_by_place(value: &Bound<PyAny>, shape: Shape) -> PyResult<Result<Cell, MoveError>> {
    let off_board = |cell, range| MoveError::OffBoard { cell, range };
    if let Ok(text) = value.cast::<PyString>() {
        let text = text.to_string_lossy();
        let shown = shortened(&text);
        let last = || notation::cell_name(shape.cell_count() - 1, shape);
        return match notation::read_move(&text) {
            Some(name @ MoveText::Name { .. }) => {
                Ok(name.cell(shape, 0).ok_or_else(|| off_board(shown, format!("a1 to {}", last()))))
            }
            _ if text.trim().parse::<i128>().is_ok() => {
                let message = format!(
                    "'{shown}' names no cell, as it could count from 0 or from 1; \
                     give a name from a1 to {}, or a number as an integer, not str",
                    last()
                );
                Err(number_as_text(value.py(), message)?)
            }
            _ => Err(unreadable_move(format!(
                "'{shown}' names no cell; write a column's letter and a row's number, from a1 to {}",
                last()
            ))),
        };
    }
    // JSON has no tuples, so a list does as well.
    let from_list = value.cast::<PyList>().map(|list| list.to_tuple().into_any());
    let pair = from_list.as_ref().unwrap_or(value);
    let (row, column): (Bound<PyAny>, Bound<PyAny>) = pair.extract().map_err(|_| {
        let kind = if from_list.is_ok() { "list" } else { "tuple" };
        PyTypeError::new_err(format!(
            "a move that is a {kind} must be (row, column), with two items"
        ))
    })?;
    let place = [natural(&row, "a row")?, natural(&column, "a column")?];
    let cell = if let [Ok(row), Ok(column)] = place { shape.cell_at(row, column) } else { None };
    Ok(cell.ok_or_else(|| {
        let [row, column] =
            place.map(|part| part.map_or_else(|text| text, |number| number.to_string()));
        let range = format!("(0, 0) to ({}, {})", shape.height() - 1, shape.width() - 1);
        off_board(format!("({row}, {column})"), range)
    }))
}

fn shortened(text: &str) -> String {
    text.trim().chars().take(24).collect::<String>().escape_debug().to_string()
}

/// A move on the board as the caller wrote it, or `None` for a cell's number.
pub fn as_given(value: &Bound<PyAny>) -> Option<String> {
    if let Ok(text) = value.cast::<PyString>() {
        return Some(shortened(&text.to_string_lossy()));
    }
    value.extract::<[usize; 2]>().ok().map(|[row, column]| format!("({row}, {column})"))
}

/// The error for the move `value`, which names it as the caller did.
#[cold]
pub fn refused(error: MoveError, value: &Bound<PyAny>) -> PyErr {
    with_message(error.message(as_given(value)), error)
}

/// The cell of a move and the position after it, unless the move is illegal.
#[inline]
pub fn played(
    board: &AnyBoard,
    value: &Bound<PyAny>,
) -> PyResult<Result<(Cell, AnyBoard), MoveError>> {
    Ok(match cell(value, board.shape())? {
        Ok(cell) => board.play(cell).map(|child| (cell, child)),
        Err(error) => board.ensure_unfinished().and(Err(error)),
    })
}

pub fn player(value: &Bound<PyAny>) -> PyResult<Player> {
    let text =
        value.cast::<PyString>().map_err(|_| wrong_type("turn must be 'X' or 'O'", value))?;
    Ok(notation::read_player(&text.to_string_lossy())?)
}

pub fn rule(value: &Bound<PyAny>) -> PyResult<Rule> {
    let text = value
        .cast::<PyString>()
        .map_err(|_| wrong_type("rule must be a name, such as 'renju'", value))?;
    Ok(Rule::named(&text.to_string_lossy())?)
}

pub fn player_name(py: Python<'_>, player: Player) -> Bound<'_, PyString> {
    match player {
        Player::X => word!(py, "X").clone(),
        Player::O => word!(py, "O").clone(),
    }
}

pub fn grade_name(py: Python<'_>, grade: Grade) -> &Bound<'_, PyString> {
    match grade {
        Grade::Best => word!(py, "best"),
        Grade::Slow => word!(py, "slow"),
        Grade::Mistake => word!(py, "mistake"),
    }
}

pub fn cell_tuple(py: Python<'_>, cells: impl Cells) -> PyResult<Bound<'_, PyTuple>> {
    // A tuple is filled in place if the iterator knows its length.
    let mut rising = cells.iter();
    PyTuple::new(py, (0..cells.len()).map(|_| rising.next().unwrap_or_default()))
}

/// Infinity is no limit.
pub fn time_limit(value: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    let seconds = match value.extract::<f64>() {
        Ok(seconds) if !is_bool(value) => seconds,
        Err(_) if value.is_instance_of::<PyInt>() => {
            if value.lt(0)? {
                f64::NEG_INFINITY
            } else {
                f64::INFINITY
            }
        }
        _ => return Err(wrong_type("time_limit must be a number of seconds", value)),
    };
    if seconds.is_nan() || seconds < 0.0 {
        return Err(out_of_range("time_limit", "0 seconds or more", seconds));
    }
    Ok(Duration::try_from_secs_f64(seconds.abs()).ok())
}
