//! Reading a board as people and programs write it.
//!
//! A drawing is rows and columns of cells, with decoration between and around them. The reader
//! lists the ways to take the decoration off (`labels`, `drawing`, `rows`, `columns`), notes what
//! is odd about each, and answers if one is less odd than all the others (`readings`).

mod columns;
mod drawing;
mod labels;
mod literal;
mod readings;
mod rows;
mod symbol_rows;
mod symbols;
#[cfg(test)]
mod tests;
mod wrapping;

pub use literal::{Item, TOO_DEEP};
pub use symbols::{Alphabet, read_player};

use super::Settings;
use crate::Player::{self, O, X};
use crate::{AnyBoard, BoardError, MAX_SIDE, MIN_SIDE, Shape, refuse};
use drawing::{Cut, Drawing, is_stroke};
use readings::{FAR_FETCHED, Oddness, RARE, Readings, SLIGHT, UNUSUAL, when};
use symbol_rows::{Marking, SymbolRows};
use symbols::Symbol::{self, Blank, Mark, Number, Space};
use {symbols::usual, wrapping::tidy};

/// Room for 26x26 in tall, box-drawn cells.
const MAX_TEXT_BYTES: usize = 1 << 16;
const MAX_LINES: usize = 8 * MAX_SIDE;

type Parsed<T> = Result<T, BoardError>;

/// Reads boards, knowing what the user said of them.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub settings: Settings,
    /// The width and the height.
    pub size: Option<(usize, usize)>,
    pub alphabet: Alphabet,
    /// The side to move, which may be spelled as the cells are, such as `-1`.
    pub turn: Option<String>,
}

impl Reader {
    pub fn read(mut self, item: &Item) -> Parsed<AnyBoard> {
        if let Item::List(items) = item {
            return Readings::choose(&self, |readings| literal::offer(items, readings));
        }
        let text = wrapping::unwrapped(&item.text()?, &mut self)?;
        match literal::parse(&text)? {
            Some(item) => self.read(&item),
            None => Readings::choose(&self, |readings| drawing::offer_text(&text, readings)),
        }
    }

    /// The settings for a board of this size, unless the user gave another.
    pub fn settings(&self, size: (usize, usize), is_numeric: bool) -> Parsed<Settings> {
        if let Some((w, h)) = self.size.filter(|&given| given != size) {
            refuse!("the board is {}x{}, which conflicts with the size {w}x{h}", size.0, size.1);
        }
        let turn = self.turn.as_deref().map(|turn| self.alphabet.side(turn, is_numeric));
        Settings { turn: turn.transpose()?, ..Settings::default() }.merged_with(self.settings)
    }
}

pub fn read(text: &str, settings: Settings) -> Parsed<AnyBoard> {
    Reader { settings, ..Reader::default() }.read(&Item::Text(text.into()))
}

pub fn check_length(bytes: usize) -> Parsed<()> {
    if bytes > MAX_TEXT_BYTES {
        refuse!("the board's text is over {MAX_TEXT_BYTES} bytes, which is too long for a board");
    }
    Ok(())
}

/// The user's text, short and with control characters escaped, for a message.
fn quoted(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("'{}{}'", start.escape_debug(), if start.len() < text.len() { "..." } else { "" })
}

fn is_void(text: &str) -> bool {
    text.trim().is_empty()
}

fn length(text: &str) -> usize {
    text.chars().count()
}
