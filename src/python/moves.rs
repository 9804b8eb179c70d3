//! The reader of moves, for the Python layer.

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::board::PyBoard;
use crate::notation::{self, MoveText};

/// Stands for a move that is well written, but not on this board.
pub const OFF_BOARD: isize = -1;

/// The text with any script's digits and spaces as ASCII, such as the wide ones that are typed in Japan.
fn plain(text: &Bound<PyString>) -> String {
    let plain = |char: char| {
        if char.is_whitespace() {
            ' '
        } else if char.is_numeric() && !char.is_ascii() {
            let digit = text.py().get_type::<pyo3::types::PyInt>().call1((char,));
            digit.and_then(|digit| digit.extract()).map_or(char, |digit: u8| (b'0' + digit).into())
        } else {
            char
        }
    };
    text.to_string_lossy().chars().map(plain).collect()
}

/// The cell, `OFF_BOARD`, or `None` if the text is no move. Numbers count from `first_cell`, and on a
/// `numpad` from the bottom row.
#[pyfunction]
pub fn _read_move(
    text: &Bound<PyString>,
    board: &PyBoard,
    first_cell: i64,
    numpad: bool,
) -> Option<isize> {
    notation::read_move(&plain(text)).map(|read| match read.cell(board.0.shape(), first_cell) {
        Some(cell @ 0..9) if numpad && matches!(read, MoveText::Number(_)) => {
            ((2 - cell / 3) * 3 + cell % 3) as isize
        }
        Some(cell) => cell as isize,
        None => OFF_BOARD,
    })
}

/// "name", "number" or "pair"; or `None` if the text is no move.
#[pyfunction]
pub fn _move_form(text: &Bound<PyString>) -> Option<&'static str> {
    notation::read_move(&plain(text)).map(|read| match read {
        MoveText::Name { .. } => "name",
        MoveText::Number(_) => "number",
        MoveText::Pair { .. } => "pair",
    })
}

#[pyfunction]
pub fn _split_moves(text: &Bound<PyString>) -> Vec<String> {
    notation::split_moves(&plain(text)).into_iter().map(String::from).collect()
}
