//! What both sides see from a free square along one line. The network's inputs are these features.
//!
//! For k=5 a feature is the four cells on each side, as far as they matter, and comes from a table.
//! For any other k it is just the two sides' patterns.

use std::sync::LazyLock;

use super::pattern::{Pattern, lines_through};
use crate::{Player, Rule};

/// A row, column or diagonal: X's marks and O's. Bits off the board are set in both.
pub type Line = [u64; 2];

/// How many bits of edge lie before a line's first cell.
pub const MARGIN: usize = 5;
/// The network sees so many cells each way.
const SIDE: usize = 4;
/// The number of every feature with no mark in sight.
pub const EMPTY: u16 = 0;
/// The ways in which one side's marks and room can lie around a square, mirror images being one.
pub const VIEWS: usize = 31 * 32 / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Every line with `side` cells each way around a free bit `side`.
pub fn lines_around(side: usize) -> impl Iterator<Item = Line> {
    // Beyond an edge there is only edge.
    let is_possible =
        |&[x, o]: &Line| x & o == 0 || (x & o) + (1 << (x & o).trailing_zeros()) == 1 << side;
    let halves = (0..1 << (2 * side)).map(|bits: u64| [bits % (1 << side), bits >> side]);
    let halves: Vec<Line> = halves.filter(is_possible).collect();
    let count = halves.len();
    (0..count * count).map(move |index| {
        let (before, after) = (halves[index / count], halves[index % count]);
        [0, 1].map(|own| before[own].reverse_bits() >> (64 - side) | after[own] << (side + 1))
    })
}

/// The marks in `SIDE` cells each way around bit `place`, as an index.
#[inline]
pub fn key<const SIDE: usize>(line: Line, place: usize) -> usize {
    let half = (1 << SIDE) - 1;
    let [x, o] =
        line.map(|bits| bits >> (place - SIDE)).map(|bits| bits & half | bits >> 1 & half << SIDE);
    (x | o << (2 * SIDE)) as usize
}

impl Feature {
    /// The feature from bit `place`, for any k.
    pub fn of(line: Line, place: usize, k: usize, rule: Rule) -> Self {
        let patterns = patterns(line, place, k, rule);
        let in_sight = (line[0] ^ line[1]) & reach(place, k);
        let number = 1 + patterns[0] as usize * Pattern::ALL.len() + patterns[1] as usize;
        Self { number: if in_sight == 0 { EMPTY } else { number as u16 }, patterns }
    }

    /// The patterns of each number that `of` gives.
    pub fn patterns_by_number() -> impl Iterator<Item = [Pattern; 2]> {
        let pairs = Pattern::ALL.into_iter().flat_map(|x| Pattern::ALL.map(|o| [x, o]));
        std::iter::once([Pattern::Dead; 2]).chain(pairs)
    }
}

/// The bits that can share a line of k with bit `place`.
#[inline]
pub fn reach(place: usize, k: usize) -> u64 {
    (1 << (place + k)) - (1 << (place + 1).saturating_sub(k))
}

/// What one feature for k=5 is made of, for X and for O.
#[derive(Clone, Copy)]
pub struct Parts {
    pub patterns: [Pattern; 2],
    /// Below `VIEWS`.
    pub views: [usize; 2],
}

pub struct FiveTable {
    features: Box<[Feature; 1 << 16]>,
    /// By number.
    pub parts: Vec<Parts>,
}

pub static FIVE: LazyLock<FiveTable> = LazyLock::new(FiveTable::new);

/// The place of an unordered pair in a list of all such pairs.
fn pair_index(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

/// One side's room and marks in four cells, nearest first, as a number below 31.
fn half_view(own: u64, blocked: u64) -> usize {
    let room = 1 << (blocked | 16).trailing_zeros();
    (room | own & (room - 1)) as usize - 1
}

impl FiveTable {
    fn new() -> Self {
        let views = |[x, o]: Line| [half_view(x, o), half_view(o, x)];
        let dead = [Pattern::Dead; 2];
        let mut features = vec![Feature { number: EMPTY, patterns: dead }; 1 << 16];
        let mut parts = vec![Parts { patterns: dead, views: [0; 2] }];
        let mut numbers = rustc_hash::FxHashMap::default();
        for line in lines_around(SIDE) {
            let before = line.map(|bits| bits.reverse_bits() >> (64 - SIDE));
            let after = line.map(|bits| bits >> (SIDE + 1));
            let patterns = patterns(line, SIDE, 5, Rule::Freestyle);
            let views = [0, 1].map(|side| pair_index(views(before)[side], views(after)[side]));
            let number = match line[0] ^ line[1] {
                0 => EMPTY,
                _ => *numbers.entry(views).or_insert_with(|| {
                    parts.push(Parts { patterns, views });
                    parts.len() as u16 - 1
                }),
            };
            features[key::<SIDE>(line, SIDE)] = Feature { number, patterns };
        }
        Self { features: features.try_into().expect("the table was made with this length"), parts }
    }

    #[inline]
    pub fn feature(&self, line: Line, place: usize) -> Feature {
        self.features[key::<SIDE>(line, place)]
    }
}
