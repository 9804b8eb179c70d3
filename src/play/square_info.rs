//! What is known of each free square, and which squares make forcing moves.

use super::feature::{EMPTY, Feature};
use super::pattern::{Pattern, Threat, ThreatTable};
use super::square::{Square, Squares};
use crate::Player;

/// What is known of a free square. A taken one has the default.
///
/// It is two whole words, as a CPU stalls when it reads a word that was just written in parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SquareInfo {
    /// The number of the feature in each direction, 16 bits each.
    features: u64,
    /// 32 bits for each side: its four patterns at four bits each, and then their threat.
    sides: u64,
}

/// The bit of each side's threat that is set from a four up.
const FORCING: u64 = (Threat::Four as u64) << 16 | (Threat::Four as u64) << 48;
const _: () = assert!(Threat::Four as usize == Threat::ALL.len() / 2 && EMPTY == 0);

impl SquareInfo {
    #[inline(always)]
    pub fn feature(&self, direction: usize) -> u16 {
        (self.features >> (16 * direction)) as u16
    }

    #[inline(always)]
    pub fn has_mark_in_sight(&self) -> bool {
        self.features != 0
    }

    #[inline(always)]
    pub fn threat(&self, side: Player) -> Threat {
        Threat::ALL[(self.sides >> (32 * side as usize + 16)) as usize % Threat::ALL.len()]
    }

    fn has_at_least(&self, pattern: Pattern, side: Player, direction: usize) -> bool {
        self.sides >> (32 * side as usize + 4 * direction) & 15 >= pattern as u64
    }

    /// The directions in which a mark of `side` makes `pattern` or better.
    pub fn directions(&self, pattern: Pattern, side: Player) -> impl Iterator<Item = usize> {
        (0..4).filter(move |&direction| self.has_at_least(pattern, side, direction))
    }

    /// The same with another feature in one direction.
    #[inline(always)]
    pub fn with(self, direction: usize, feature: Feature, threats: &ThreatTable) -> Self {
        let side = |side: usize| {
            let others = (self.sides >> (32 * side)) as u16 & !(15 << (4 * direction));
            let patterns = others | (feature.patterns[side] as u16) << (4 * direction);
            (u64::from(patterns) | (threats[usize::from(patterns)] as u64) << 16) << (32 * side)
        };
        let others = self.features & !(0xFFFF << (16 * direction));
        Self {
            features: others | u64::from(feature.number) << (16 * direction),
            sides: side(0) | side(1),
        }
    }

    /// Becomes `new`, and keeps the square filed rightly in X's and O's `forcing`.
    #[inline(always)]
    pub fn replace(&mut self, new: Self, square: Square, forcing: &mut [Forcing; 2]) {
        let old = std::mem::replace(self, new);
        // Nearly every change is among lesser threats, which one test passes over.
        if (old.sides | new.sides) & FORCING != 0 {
            for (forcing, side) in forcing.iter_mut().zip([Player::X, Player::O]) {
                let threat = new.threat(side);
                forcing.fours.set(square, threat >= Threat::Four);
                forcing.forks.set(square, threat >= Threat::Fork);
                forcing.fives.set(square, threat == Threat::Five);
            }
        }
    }
}

/// The free squares on which one side would make a four or better. Each set holds the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forcing {
    pub fours: Squares,
    pub forks: Squares,
    pub fives: Squares,
}
