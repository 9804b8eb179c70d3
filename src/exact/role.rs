//! The two sides of a question.

use crate::Player;

/// The attacker needs a win. The defender needs anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Attacker,
    Defender,
}

impl Role {
    pub fn of(side: Player, attacker: Player) -> Self {
        if side == attacker { Self::Attacker } else { Self::Defender }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}
