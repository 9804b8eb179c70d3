//! What is known of each free square, and which squares make forcing moves.

use super::feature::{Feature, MARKLESS};
use super::pattern::{Pattern, Threat, ThreatTable};
use super::square::{Square, Squares};
use crate::Player;

/// A free square's feature in each direction. A taken one has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct SquareInfo(pub [Feature; 4]);

impl SquareInfo {
    /// The number of the feature in one direction.
    #[inline(always)]
    pub fn feature(&self, direction: usize) -> u16 {
        self.0[direction].number
    }

    #[inline(always)]
    pub fn has_mark_in_sight(&self) -> bool {
        const _: () = assert!(MARKLESS.is_power_of_two());
        self.0.iter().fold(0, |any, feature| any | feature.number) >= MARKLESS
    }

    #[inline(always)]
    pub fn threat(&self, side: Player, threats: &ThreatTable) -> Threat {
        let pack =
            |packed: u16, feature: &Feature| packed << 4 | feature.patterns[side as usize] as u16;
        threats[usize::from(self.0.iter().fold(0, pack))]
    }

    /// The directions in which a mark of `side` makes `pattern` or better.
    pub fn directions(&self, pattern: Pattern, side: Player) -> impl Iterator<Item = usize> {
        (0..4).filter(move |&direction| self.0[direction].patterns[side as usize] >= pattern)
    }
}

/// The free squares on which one side would make a four or better. Each set holds the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forcing {
    pub fours: Squares,
    pub forks: Squares,
    pub fives: Squares,
}

impl Forcing {
    #[inline(always)]
    pub fn file(&mut self, square: Square, threat: Threat) {
        self.fours.set(square, threat >= Threat::Four);
        self.forks.set(square, threat >= Threat::Fork);
        self.fives.set(square, threat == Threat::Five);
    }
}
