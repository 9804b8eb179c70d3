//! The rules that a game can be played by. `docs/reference/rules.md` describes them.

use std::fmt;

use super::error::{BoardError, refuse};
use super::player::Player;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    #[default]
    Freestyle,
    Standard,
    Renju,
    Caro,
    CaroLong,
    Misere,
}

impl Rule {
    pub const ALL: [Self; 6] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroLong, Self::Misere];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroLong => "caro-long",
            Self::Misere => "misere",
        }
    }

    pub fn named(text: &str) -> Result<Self, BoardError> {
        let name = text.trim().to_lowercase().replace(['_', ' '], "-").replace('è', "e");
        let Some(rule) = Self::ALL.into_iter().find(|rule| rule.name() == name) else {
            let shown: String = text.chars().take(24).flat_map(char::escape_debug).collect();
            let known = Self::ALL.map(Self::name).join(", ");
            if name.contains("gomoku") {
                refuse!(Rule: "no rule is named '{shown}'; for gomoku give freestyle, where five \
                    or more in a row win, or standard, where exactly five do");
            }
            refuse!(Rule: "no rule is named '{shown}'; the rules are {known}");
        };
        Ok(rule)
    }

    /// Whether a run of `side`'s marks ends the game. It is enclosed if the opponent holds the cells
    /// at both of its ends.
    #[inline]
    pub fn ends_game(
        self,
        side: Player,
        length: usize,
        k: usize,
        is_enclosed: impl FnOnce() -> bool,
    ) -> bool {
        match (self, side) {
            (Self::Freestyle | Self::Misere, _) | (Self::Renju, Player::O) => length >= k,
            (Self::Standard, _) | (Self::Renju, Player::X) => length == k,
            (Self::Caro, _) => length == k && !is_enclosed(),
            (Self::CaroLong, _) => length > k || length == k && !is_enclosed(),
        }
    }

    /// Who wins when `maker` completes a line.
    pub fn winner(self, maker: Player) -> Player {
        if self == Self::Misere { maker.other() } else { maker }
    }

    #[inline]
    pub fn has_fouls_for(self, side: Player) -> bool {
        self == Self::Renju && side == Player::X
    }

    /// Whether a mark beside a line, and not on it, can keep it from winning.
    pub fn can_enclose(self) -> bool {
        matches!(self, Self::Caro | Self::CaroLong)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
