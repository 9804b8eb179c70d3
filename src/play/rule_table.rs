//! Features for k=5 under the rules in which the cells beside a line decide whether it wins.
//!
//! Patterns then depend on five cells each way, one more than the network sees.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::feature::{self, EMPTY, FIVE, Feature, Line};
use super::pattern::Pattern;
use crate::Rule;

const SIDE: usize = 5;

pub struct RuleTable(Box<[Feature; 1 << (4 * SIDE)]>);

impl RuleTable {
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<RuleTable>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| Self::new(rule))
    }

    fn new(rule: Rule) -> Self {
        // Where the rule changes a pattern, the network is shown a freestyle feature with the same.
        let mut by_patterns = FxHashMap::default();
        for (number, parts) in FIVE.parts.iter().enumerate().skip(1) {
            by_patterns.entry(parts.patterns).or_insert(number as u16);
        }
        let mut features =
            vec![Feature { number: EMPTY, patterns: [Pattern::Dead; 2] }; 1 << (4 * SIDE)];
        for line in feature::lines_around(SIDE) {
            let mut feature = FIVE.feature(line, SIDE);
            let patterns = feature::patterns(line, SIDE, 5, rule);
            if patterns != feature.patterns && feature.number != EMPTY {
                feature.number = by_patterns.get(&patterns).copied().unwrap_or(feature.number);
            }
            // An overline is filed with the double fours, so that fouls are looked for there.
            let is_overline = feature.patterns[0] == Pattern::Five && patterns[0] != Pattern::Five;
            feature.patterns = patterns;
            if rule == Rule::Renju && is_overline {
                feature.patterns[0] = Pattern::OpenFour;
            }
            features[feature::key::<SIDE>(line, SIDE)] = feature;
        }
        Self(features.try_into().expect("the table was made with this length"))
    }

    #[inline]
    pub fn feature(&self, line: Line, place: usize) -> Feature {
        self.0[feature::key::<SIDE>(line, place)]
    }
}
