//! Features for k=5, looked up by the cells on each side of a square.
//!
//! Each side's cells are first reduced to a small number, so that the table stays in the CPU's cache.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::feature::{self, Feature, Line, MARGIN, MARKLESS};
use super::pattern::Pattern;
use crate::Rule;

/// The ways in which one side's marks and room can lie around a square, mirror images being one.
pub const VIEWS: usize = 31 * 32 / 2;
/// More than the ways in which five cells can differ in what matters.
const HALVES: usize = 256;

/// It looks at `SIDE` cells each way.
pub struct FeatureTable<const SIDE: usize> {
    /// By X's bits and then O's: the number of the cells before a square, and of those after it.
    halves: [[u8; 1024]; 2],
    features: Box<[[Feature; HALVES]; HALVES]>,
}

/// Whatever lies beyond the cell at which both sides are blocked becomes edge.
fn as_far_as_matters([x, o]: Line, side: usize) -> Line {
    let seen = x.trailing_zeros().max(o.trailing_zeros()) as usize + 1;
    let beyond = (1 << side) - (1 << seen.min(side));
    [x | beyond, o | beyond]
}

fn mirrored(half: Line, side: usize) -> Line {
    half.map(|bits| bits.reverse_bits() >> (64 - side))
}

impl<const SIDE: usize> FeatureTable<SIDE> {
    /// `feature` is given the cells on each side, nearest first, and the line with the square at bit `SIDE`.
    fn new(mut feature: impl FnMut([Line; 2], Line) -> Feature) -> Self {
        let (mut halves, mut distinct) = ([[0; 1024]; 2], Vec::new());
        let index = |[x, o]: Line| (x | o << SIDE) as usize;
        for half in (0..1 << (2 * SIDE)).map(|bits: u64| [bits % (1 << SIDE), bits >> SIDE]) {
            let seen = as_far_as_matters(half, SIDE);
            if !distinct.contains(&seen) {
                distinct.push(seen);
            }
            let number = distinct.iter().take_while(|&&other| other != seen).count() as u8;
            (halves[0][index(mirrored(half, SIDE))], halves[1][index(half)]) = (number, number);
        }
        let mut features = vec![[Feature::default(); HALVES]; HALVES];
        for (row, &before) in features.iter_mut().zip(&distinct) {
            for (entry, &after) in row.iter_mut().zip(&distinct) {
                let line = [0, 1].map(|own| mirrored(before, SIDE)[own] | after[own] << (SIDE + 1));
                *entry = feature([before, after], line);
            }
        }
        Self { halves, features: features.try_into().expect("the table was made with this length") }
    }

    /// The feature from bit `place`, which lies within `SIDE` of bit `centre`. What depends only
    /// on `centre` is worked out once for all the squares around it.
    #[inline(always)]
    pub fn feature(&self, [x, o]: Line, centre: usize, place: usize) -> Feature {
        let both = u64::from((x >> (centre - MARGIN)) as u32) | o >> (centre - MARGIN) << 32;
        let half = |side: usize, first: usize| {
            let bits = both >> first & (((1 << SIDE) - 1) * (1 << 32 | 1));
            usize::from(
                self.halves[side][(bits | bits >> (32 - SIDE)) as usize % (1 << (2 * SIDE))],
            )
        };
        let place = place + MARGIN - centre;
        self.features[half(0, place - SIDE)][half(1, place + 1)]
    }
}

/// What one feature is made of, for X and for O.
#[derive(Clone, Copy)]
pub struct Parts {
    pub patterns: [Pattern; 2],
    /// Below `VIEWS`.
    pub views: [usize; 2],
}

/// The features under the freestyle rule, which are all that the network knows.
pub struct Freestyle {
    pub table: FeatureTable<4>,
    /// By number.
    pub parts: Vec<Parts>,
}

pub static FIVE: LazyLock<Freestyle> = LazyLock::new(|| {
    let mut parts = vec![Parts { patterns: [Pattern::Dead; 2], views: [0; 2] }; MARKLESS.into()];
    let mut numbers = FxHashMap::default();
    let table = FeatureTable::new(|halves, line| {
        let patterns = feature::patterns(line, 4, 5, Rule::Freestyle);
        let view = |side: usize| halves.map(|half| half_view(half[side], half[1 - side]));
        let views = [0, 1].map(|side| pair_index(view(side)));
        let number = match line[0] ^ line[1] {
            0 => {
                pair_index(halves.map(|[edge, _]| 4 - (edge | 16).trailing_zeros() as usize)) as u16
            }
            _ => *numbers.entry(views).or_insert_with(|| {
                parts.push(Parts { patterns, views });
                parts.len() as u16 - 1
            }),
        };
        Feature { number, patterns }
    });
    Freestyle { table, parts }
});

/// The place of an unordered pair in a list of all such pairs.
fn pair_index([a, b]: [usize; 2]) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

/// One side's room and marks in four cells, nearest first, as a number below 31.
fn half_view(own: u64, blocked: u64) -> usize {
    let room = 1 << (blocked | 16).trailing_zeros();
    (room | own & (room - 1)) as usize - 1
}

/// Under the other rules the cells beside a line decide whether it wins, so patterns depend on
/// one cell more than the network sees.
pub fn for_rule(rule: Rule) -> &'static FeatureTable<5> {
    static TABLES: [OnceLock<FeatureTable<5>>; Rule::ALL.len()] =
        [const { OnceLock::new() }; Rule::ALL.len()];
    TABLES[rule as usize].get_or_init(|| {
        // Where the rule changes a pattern, the network is shown a freestyle feature with the same.
        let mut by_patterns = FxHashMap::default();
        for (number, parts) in FIVE.parts.iter().enumerate().skip(MARKLESS.into()) {
            by_patterns.entry(parts.patterns).or_insert(number as u16);
        }
        FeatureTable::new(|_, line| {
            let mut feature =
                FIVE.table.feature(line.map(|bits| bits << (MARGIN - 5)), MARGIN, MARGIN);
            let patterns = feature::patterns(line, 5, 5, rule);
            if patterns != feature.patterns && feature.number >= MARKLESS {
                feature.number = by_patterns.get(&patterns).copied().unwrap_or(feature.number);
            }
            // An overline is filed with the double fours, so that fouls are looked for there.
            let is_overline = feature.patterns[0] == Pattern::Five && patterns[0] != Pattern::Five;
            feature.patterns = patterns;
            if rule == Rule::Renju && is_overline {
                feature.patterns[0] = Pattern::OpenFour;
            }
            feature
        })
    })
}
