//! A board as text that reads back as the same board.

use std::fmt;

use crate::{AnyBoard, Board, Marks, Player, Rule, with_board};

impl<S: Marks> Board<S> {
    /// The form to store, such as `X../.O./...` or `..../..../..../.... k=3 turn=O`.
    pub fn notation(&self) -> String {
        self.written("", "/", " ")
    }

    fn written(&self, between_cells: &str, between_rows: &str, before_settings: &str) -> String {
        let shape = self.shape();
        let mut text = String::new();
        for cell in 0..shape.cell_count() {
            if cell > 0 {
                text += if cell % shape.width() == 0 { between_rows } else { between_cells };
            }
            text += self.at(cell).map_or(".", Player::name);
        }
        let mut gap = before_settings;
        if !shape.has_default_k() {
            text += &format!("{gap}k={}", shape.k());
            gap = " ";
        }
        if shape.rule() != Rule::Freestyle {
            text += &format!("{gap}rule={}", shape.rule());
            gap = " ";
        }
        if Self::new(*self.layout(), self.marks(Player::X), self.marks(Player::O), None)
            != Ok(*self)
        {
            text += &format!("{gap}turn={}", self.turn());
        }
        text
    }
}

impl AnyBoard {
    pub fn notation(&self) -> String {
        with_board!(self, |board| board.notation())
    }
}

impl fmt::Display for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_board!(self, |board| board.fmt(f))
    }
}

impl<S: Marks> fmt::Display for Board<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(" ", "\n", "\n"))
    }
}
