//! The one place where the core's errors become Python's.

use std::fmt::Display;

use pyo3::create_exception;
use pyo3::exceptions::{PyTimeoutError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::{BoardFault, MoveError};

create_exception!(tictactoe_rs, BoardError, PyValueError, docstring!("BoardError"));
create_exception!(tictactoe_rs, IllegalMoveError, PyValueError, docstring!("IllegalMoveError"));
create_exception!(tictactoe_rs, GameOverError, IllegalMoveError, docstring!("GameOverError"));
create_exception!(tictactoe_rs, SearchTimeout, PyTimeoutError, docstring!("SearchTimeout"));
create_exception!(tictactoe_rs, ProofError, PyValueError, docstring!("ProofError"));
create_exception!(tictactoe_rs, ArgumentError, PyValueError, docstring!("ArgumentError"));

/// Gives each class its fields, so that an error which Python code raises has them too.
pub fn declare_fields(py: Python) -> PyResult<()> {
    let fields = [
        (py.get_type::<BoardError>(), &["kind", "row"][..]),
        (py.get_type::<IllegalMoveError>(), &["kind", "cell"]),
        (py.get_type::<ArgumentError>(), &["argument"]),
    ];
    fields.iter().try_for_each(|(class, names)| {
        names.iter().try_for_each(|name| class.setattr(*name, py.None()))
    })?;
    py.get_type::<GameOverError>().setattr("kind", "game_over")
}

fn with_field(error: PyErr, name: &str, value: impl for<'py> IntoPyObject<'py>) -> PyErr {
    Python::attach(|py| error.value(py).setattr(name, value)).err().unwrap_or(error)
}

impl From<crate::BoardError> for PyErr {
    fn from(error: crate::BoardError) -> Self {
        let kind = match error.kind {
            BoardFault::Unreadable => "unreadable",
            BoardFault::Size => "size",
            BoardFault::Impossible => "impossible",
            BoardFault::Conflict => "conflict",
            BoardFault::Turn => "turn",
            BoardFault::Rule => "rule",
        };
        with_field(
            with_field(BoardError::new_err(error.to_string()), "kind", kind),
            "row",
            error.row,
        )
    }
}

/// A `BoardError` with its place in a batch. Any other error stays as it is.
pub fn in_row(py: Python, error: PyErr, row: usize) -> PyErr {
    match error.value(py).getattr("kind") {
        Ok(kind) if error.is_instance_of::<BoardError>(py) => {
            let placed = BoardError::new_err(format!("row {row}: {}", error.value(py)));
            with_field(with_field(placed, "kind", kind.unbind()), "row", row)
        }
        _ => error,
    }
}

impl From<MoveError> for PyErr {
    fn from(error: MoveError) -> Self {
        illegal_move("", error)
    }
}

/// `place`, such as "game 3: ", goes before the message.
pub fn illegal_move(place: &str, error: MoveError) -> PyErr {
    with_message(format!("{place}{error}"), error)
}

pub fn with_message(message: String, error: MoveError) -> PyErr {
    let (raised, kind, cell) = match error {
        MoveError::GameOver { .. } => return GameOverError::new_err(message),
        MoveError::Taken { cell, .. } => (IllegalMoveError::new_err(message), "taken", Some(cell)),
        MoveError::Foul { cell, .. } => (IllegalMoveError::new_err(message), "foul", Some(cell)),
        MoveError::OffBoard { .. } => (IllegalMoveError::new_err(message), "off_board", None),
    };
    with_field(with_field(raised, "kind", kind), "cell", cell)
}

pub fn unreadable_move(message: String) -> PyErr {
    with_field(IllegalMoveError::new_err(message), "kind", "unreadable")
}

/// An unreadable move that is a `TypeError` too. PyO3 gives an error one base, so Python has the class.
pub fn number_as_text(py: Python, message: String) -> PyResult<PyErr> {
    let class = py.import("tictactoe_rs._compat")?.getattr("NumberAsTextError")?;
    Ok(PyErr::from_value(class.call1((message,))?))
}

/// `name` starts with the argument's own, and may go on to give its unit.
pub fn out_of_range(name: &str, range: &str, value: impl Display) -> PyErr {
    let error = ArgumentError::new_err(format!("{name} must be {range}, not {value}"));
    with_field(error, "argument", name.split(',').next())
}

#[cold]
pub fn wrong_type(expected: &str, value: &Bound<PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{expected}, not {name}")),
        Err(error) => error,
    }
}
