//! The stored form, read strictly: `X../.O./...`, then perhaps ` k=3`, ` rule=misere` and ` turn=O`.
//!
//! Without a rule this is version 1, and every later release must read it. It has one reading, so nothing that
//! users keep depends on the lenient reader.

use super::Settings;
use crate::{AnyBoard, BoardError, MIN_SIDE, Player, Rule};

/// `None` if the text is not in the stored form.
pub fn read(text: &str, given: Settings) -> Option<Result<AnyBoard, BoardError>> {
    let (text, turn) = match text.split_once(" turn=") {
        Some((text, "X")) => (text, Some(Player::X)),
        Some((text, "O")) => (text, Some(Player::O)),
        Some(_) => return None,
        None => (text, None),
    };
    let (text, rule) = match text.split_once(" rule=") {
        Some((text, name)) => (text, Some(Rule::named(name).ok()?)),
        None => (text, None),
    };
    let (text, k) = match text.split_once(" k=") {
        Some((text, k)) => (text, Some(k.parse().ok()?)),
        None => (text, None),
    };
    let width = text.find('/')?;
    let mut cells = Vec::new();
    for row in text.split('/') {
        if row.len() != width {
            return None;
        }
        for symbol in row.bytes() {
            cells.push(match symbol {
                b'X' => Some(Player::X),
                b'O' => Some(Player::O),
                b'.' => None,
                _ => return None,
            });
        }
    }
    (width >= MIN_SIDE).then(|| {
        let settings = given.merged_with(Settings { turn, k, rule })?;
        AnyBoard::from_cells(settings.shape(width, cells.len() / width)?, &cells, settings.turn)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_stored_form_and_nothing_else() {
        for text in [
            "X../.O./...",
            "..../..../.... k=4 turn=O",
            "O../.../.../..X turn=O",
            "..../..../.... k=4 rule=caro-long turn=O",
        ] {
            assert_eq!(read(text, Settings::default()).unwrap().unwrap().notation(), text);
        }
        for text in ["X........", "x../.../...", ".../../...", "//", ".../.../... turn=O k=3"] {
            assert_eq!(read(text, Settings::default()), None, "{text}");
        }
    }
}
