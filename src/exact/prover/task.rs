//! The question at one node of the prover's search.

use super::live_lines::{LiveLines, Side};
use crate::exact::{Role, UNLIMITED};
use crate::{CellSet, Cells};

#[derive(Clone, Copy)]
pub struct Task {
    pub mover: Role,
    pub moves: u8,
    /// Cells that the zone should leave out, where it cheaply can.
    pub spare: CellSet,
}

impl Task {
    pub fn new(mover: Role, moves: u8) -> Self {
        Self { mover, moves, spare: CellSet::EMPTY }
    }

    /// The task after the mover's move.
    pub fn next(self) -> Self {
        let is_counted = self.mover == Role::Attacker && self.moves != UNLIMITED;
        Self { mover: self.mover.other(), moves: self.moves - u8::from(is_counted), ..self }
    }

    pub fn attacker(self, position: &LiveLines) -> &Side {
        if self.mover == Role::Attacker { &position.mover } else { &position.opponent }
    }

    /// The moves that can succeed.
    #[inline(always)]
    pub fn candidates(self, position: &LiveLines) -> CellSet {
        let replies = position.replies();
        if self.is_hurried(position) { replies & position.mover.quick_attacks() } else { replies }
    }

    /// Whether the attacker has so few moves left that most cells are too slow.
    pub fn is_hurried(self, position: &LiveLines) -> bool {
        self.mover == Role::Attacker && self.moves == 3 && position.opponent.wins.is_empty()
    }
}
