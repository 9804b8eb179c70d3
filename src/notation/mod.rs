//! Boards as text and as pictures.

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($pattern:literal) => {{
        static COMPILED: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        COMPILED.get_or_init(|| regex_lite::Regex::new($pattern).expect("the pattern is valid"))
    }};
}

mod compact;
mod lenient;
mod moves;
mod settings;
mod stored;
pub mod svg;
mod write;

pub use compact::read_compact;
pub use lenient::{Alphabet, Item, Reader, TOO_DEEP, check_length, read_player};
pub use moves::{MoveText, cell_name, read_move, split_moves};
pub use settings::Settings;

use crate::{AnyBoard, Board, BoardError, Layout};

/// Reads a board in any of the forms that `docs/reference/boards.md` lists.
pub fn read(text: &str, settings: Settings) -> Result<AnyBoard, BoardError> {
    if let Some((x, o)) =
        read_compact(text).filter(|_| settings.k.is_none() && settings.rule.is_none())
    {
        return Board::new(Layout::CLASSIC, x, o, settings.turn).map(AnyBoard::from);
    }
    check_length(text.len())?;
    stored::read(text, settings).unwrap_or_else(|| lenient::read(text, settings))
}
