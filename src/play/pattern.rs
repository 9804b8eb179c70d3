//! What a mark on a free square would make, along one line and along all four.
//!
//! The names come from five in a row, but count the marks that are still needed, so they serve any
//! k: a four needs one more, a three two, and a two three. Proofs rely on `Five`, `Fork` and the
//! ranks from `Two`, `Three` and `Four` up being exact.

use std::sync::LazyLock;

/// The best that a mark makes along one line. An open pattern can grow in two ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pattern {
    /// No line of k fits.
    #[default]
    Dead,
    /// A line fits, and has no other mark.
    Bare,
    /// A line has other marks, but needs over three more.
    Begun,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

use Pattern::*;

impl Pattern {
    pub const ALL: [Self; 10] =
        [Dead, Bare, Begun, Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five];

    /// The pattern of a mark at bit `place`, from the `lines` through it that could win. One that
    /// `is_firm` can be stopped only on its own cells.
    #[inline]
    pub fn of(
        own: u64,
        place: usize,
        k: usize,
        lines: impl Iterator<Item = u64>,
        is_firm: impl Fn(u64) -> bool,
    ) -> Self {
        let (mut fewest, mut missing, mut is_open) = (u32::MAX, 0, false);
        let mut was_firm = true;
        for line in lines {
            let needs = line & !own & !(1 << place);
            let count = needs.count_ones();
            if count < fewest {
                (fewest, is_open) = (count, false);
            } else if count == fewest {
                is_open |= (needs & !missing).is_power_of_two() && was_firm && is_firm(line);
            }
            if count == fewest {
                (missing, was_firm) = (needs, is_firm(line));
            }
        }
        match (fewest, is_open) {
            (0, _) => Five,
            (1, true) => OpenFour,
            (1, false) => Four,
            (2, true) => OpenThree,
            (2, false) => Three,
            (3, true) => OpenTwo,
            (3, false) => Two,
            (u32::MAX, _) => Dead,
            _ if fewest as usize == k - 1 => Bare,
            _ => Begun,
        }
    }
}

/// Each run of k bits that holds bit `place`.
pub fn lines_through(place: usize, k: usize) -> impl Iterator<Item = u64> {
    ((place + 1).saturating_sub(k)..=place).map(move |start| ((1 << k) - 1) << start)
}

/// The best that a mark makes along its four lines together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    Two,
    Three,
    OpenThree,
    /// A four that does nothing else.
    Four,
    /// A four, and a three along another line.
    FourThree,
    /// Two squares on which to win next.
    Fork,
    Five,
}

impl Threat {
    pub const ALL: [Self; 8] = [
        Self::None,
        Self::Two,
        Self::Three,
        Self::OpenThree,
        Self::Four,
        Self::FourThree,
        Self::Fork,
        Self::Five,
    ];

    fn of(mut patterns: [Pattern; 4]) -> Self {
        patterns.sort_unstable();
        match (patterns[3], patterns[2]) {
            (Five, _) => Self::Five,
            (OpenFour, _) | (Four, Four) => Self::Fork,
            (Four, Three | OpenThree) => Self::FourThree,
            (Four, _) => Self::Four,
            (OpenThree, _) => Self::OpenThree,
            (Three, _) => Self::Three,
            (Two | OpenTwo, _) => Self::Two,
            _ => Self::None,
        }
    }
}

/// The threat of four patterns, packed four bits each.
pub type ThreatTable = [Threat; 1 << 16];

pub static THREATS: LazyLock<Box<ThreatTable>> = LazyLock::new(|| {
    let mut threats = vec![Threat::None; 1 << 16];
    let count = Pattern::ALL.len();
    for index in 0..count.pow(4) {
        let patterns = [0, 1, 2, 3].map(|digit| Pattern::ALL[index / count.pow(digit) % count]);
        let packed = patterns.iter().fold(0, |packed, &pattern| packed << 4 | pattern as usize);
        threats[packed] = Threat::of(patterns);
    }
    threats.try_into().expect("the table was made with this length")
});

/// For misère, where no line threatens anything.
pub static NO_THREATS: ThreatTable = [Threat::None; 1 << 16];
