//! Moves as people write them: a name such as `h8`, a number, or a row and a column.
//!
//! A name is a column's letter, and a row's number from 1 at the top.

use crate::{Cell, Shape};

/// Longer text is no move, whatever it holds.
const LONGEST: usize = 100;

pub fn cell_name(cell: Cell, shape: Shape) -> String {
    format!("{}{}", char::from(b'a' + (cell % shape.width()) as u8), cell / shape.width() + 1)
}

/// What a move's text says, which may lie off any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveText {
    Name { column: usize, row: i64 },
    Number(i64),
    Pair { row: i64, column: i64 },
}

impl MoveText {
    /// The cell, if it is on the board. Numbers and pairs count from `first`.
    pub fn cell(self, shape: Shape, first: i64) -> Option<Cell> {
        let from = |first, number: i64| usize::try_from(number.checked_sub(first)?).ok();
        match self {
            Self::Name { column, row } => shape.cell_at(from(1, row)?, column),
            Self::Number(number) => from(first, number).filter(|&cell| cell < shape.cell_count()),
            Self::Pair { row, column } => shape.cell_at(from(first, row)?, from(first, column)?),
        }
    }
}

/// A whole number with at most one of `signs`. One too large for any board stays too large.
fn integer(text: &str, signs: &[char]) -> Option<i64> {
    let digits = text.strip_prefix(signs).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(i64::MAX))
}

/// `None` if the text is no move.
pub fn read_move(text: &str) -> Option<MoveText> {
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST)?;
    if let Some(row) = text.strip_prefix(|letter: char| letter.is_ascii_alphabetic()) {
        let column = usize::from(text.as_bytes()[0].to_ascii_lowercase() - b'a');
        return Some(MoveText::Name { column, row: integer(row.trim_start(), &[])? });
    }
    // A spreadsheet may have made 5 into 5.0.
    let whole = text.trim_end_matches('0').strip_suffix('.').unwrap_or(text);
    if let Some(number) = integer(whole, &['-', '+']) {
        return Some(MoveText::Number(number));
    }
    let text = text.strip_prefix(['(', '[']).unwrap_or(text);
    let text = text.strip_suffix([')', ']']).unwrap_or(text).trim();
    let (row, column) = text.split_once(',').or_else(|| text.split_once(char::is_whitespace))?;
    let [row, column] = [row, column].map(|part| integer(part.trim(), &['-']));
    Some(MoveText::Pair { row: row?, column: column? })
}

/// The words of a list of moves, such as `h8i9, j10` or `5 (2,3)`, whether or not each is a move.
///
/// Among names, a word such as `1.` numbers a move, and is left out.
pub fn split_moves(text: &str) -> Vec<&str> {
    let words = pattern!(r"[(\[]\s*\d+\s*,\s*\d+\s*[)\]]|\d+,\d+|[a-zA-Z]\d+|\d+\.\d*|[^\s,;_]+");
    let mut words: Vec<_> = words.find_iter(text).map(|word| word.as_str()).collect();
    if words.iter().any(|word| matches!(read_move(word), Some(MoveText::Name { .. }))) {
        words.retain(|word| word.strip_suffix('.').and_then(|word| integer(word, &[])).is_none());
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_gives_its_cell() {
        let shape = Shape::new(5, 4, None).unwrap();
        let cell = |text| read_move(text).map(|read| read.cell(shape, 1));
        for text in ["c2", " C 2", "8", "+8", "8.00", "2,3", "(2, 3)", "[2 3]"] {
            assert_eq!(cell(text), Some(Some(7)), "{text}");
        }
        for text in ["f1", "a0", "a5", "0", "21", "-3", "5,1", "(-1, 2)", "99999999999999999999"] {
            assert_eq!(cell(text), Some(None), "{text}");
        }
        for text in ["", "c", "cc2", "c-2", "8.5", "2,3,4", "é2", "."] {
            assert_eq!(cell(text), None, "{text}");
        }
    }

    #[test]
    fn a_list_is_split_at_separators_and_between_names() {
        assert_eq!(split_moves("1.h8_i9; 2. J10,x"), ["h8", "i9", "J10", "x"]);
        assert_eq!(split_moves("5. (2, 3) 1,2"), ["5.", "(2, 3)", "1,2"]);
    }
}
