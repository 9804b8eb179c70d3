//! What both sides see from a free square along one line. The network's inputs are these features.
//!
//! For k=5 a feature is the four cells on each side, as far as they matter, and comes from `feature_table`.
//! For any other k it is just the two sides' patterns.

use super::pattern::{Pattern, lines_through};
use crate::{Player, Rule};

/// A row, column or diagonal: X's marks and O's. Bits off the board are set in both.
pub type Line = [u64; 2];

/// How many bits of edge lie before a line's first cell.
pub const MARGIN: usize = 10;
/// The features with no mark in sight have the numbers below this, by their room before an edge.
pub const MARKLESS: u16 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Feature {
    pub number: u16,
    /// X's, then O's.
    pub patterns: [Pattern; 2],
}

/// X's and O's. They count only the lines that would win under `rule`, as the marks beside them stand.
#[inline]
pub fn patterns(line: Line, place: usize, k: usize, rule: Rule) -> [Pattern; 2] {
    [Player::X, Player::O].map(|side| {
        let (marked, blocked) = (line[side as usize], line[side.other() as usize]);
        let (own, other) = (marked & !blocked, blocked & !marked);
        let ends = |cells: u64| (cells << 1 | cells >> 1) & !cells;
        let could_win = |&cells: &u64| {
            let length = k + usize::from(ends(cells) & own != 0);
            cells & blocked == 0 && rule.ends_game(side, length, k, || ends(cells) & !other == 0)
        };
        let is_firm = |cells| !rule.can_enclose() || ends(cells) & other == 0;
        Pattern::of(own, place, k, lines_through(place, k).filter(could_win), is_firm)
    })
}

impl Feature {
    /// The feature from bit `place`, for any k.
    pub fn of(line: Line, place: usize, k: usize, rule: Rule) -> Self {
        let patterns = patterns(line, place, k, rule);
        let in_sight = (line[0] ^ line[1]) & reach(place, k);
        let number = usize::from(MARKLESS)
            + patterns[0] as usize * Pattern::ALL.len()
            + patterns[1] as usize;
        Self { number: if in_sight == 0 { 0 } else { number as u16 }, patterns }
    }

    /// All of it in one word, which compares without a branch.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        u32::from(self.number) | (self.patterns[0] as u32) << 16 | (self.patterns[1] as u32) << 24
    }

    /// Whether either side would make a four or better.
    #[inline(always)]
    pub fn is_forcing(self) -> bool {
        // Adding one to a pattern sets its fourth bit from a four up.
        const _: () = assert!(Pattern::Four as u8 == 7 && Pattern::ALL.len() < 15);
        (self.bits() + 0x0101_0000) & 0x0808_0000 != 0
    }

    /// The patterns of each number that `of` gives.
    pub fn patterns_by_number() -> impl Iterator<Item = [Pattern; 2]> {
        let pairs = Pattern::ALL.into_iter().flat_map(|x| Pattern::ALL.map(|o| [x, o]));
        std::iter::repeat_n([Pattern::Dead; 2], MARKLESS.into()).chain(pairs)
    }
}

/// The bits that can share a line of k with bit `place`.
#[inline]
pub fn reach(place: usize, k: usize) -> u64 {
    (1 << (place + k)) - (1 << (place + 1).saturating_sub(k))
}
