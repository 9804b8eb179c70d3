//! A board as text that reads back as the same board.

use std::fmt;

use crate::{Board, Player};

impl Board {
    /// The form to store, such as `X../.O./...` or `..../..../..../.... k=3 turn=O`.
    pub fn notation(&self) -> String {
        self.written("", "/", " ")
    }

    fn written(&self, between_cells: &str, between_rows: &str, before_settings: &str) -> String {
        let rules = self.rules();
        let mut text = String::new();
        for cell in 0..rules.cell_count() {
            if cell > 0 {
                text += if cell % rules.width() == 0 { between_rows } else { between_cells };
            }
            text += self.at(cell).map_or(".", Player::name);
        }
        let mut gap = before_settings;
        if !rules.has_default_k() {
            text += &format!("{gap}k={}", rules.k());
            gap = " ";
        }
        if Self::new(*rules, self.marks(Player::X), self.marks(Player::O), None) != Ok(*self) {
            text += &format!("{gap}turn={}", self.turn());
        }
        text
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(" ", "\n", "\n"))
    }
}
