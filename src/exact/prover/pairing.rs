//! Pairing strategies: proofs that a side can never complete a line.
//!
//! If every live line holds a pair of free cells, and the pairs are disjoint or identical, the
//! defender answers a mark in a pair with its partner. Neighbouring lines that overlap enough share
//! one pair, which leaves a bipartite matching: two cells for each group of lines.

use std::hint::select_unpredictable;

use crate::{CellSet, Cells};

const MAX_PAIRS: usize = CellSet::CAPACITY / 2;

/// A pairing that covers those `lines` that count, if one is found. It avoids `spare` if it can.
#[inline(always)]
pub fn find(
    lines: &[CellSet],
    counts: impl Fn(&CellSet) -> bool,
    spare: CellSet,
) -> Option<Pairing> {
    // The first place stays empty, so that the loop needs no branch to tell the first line.
    let (mut groups, mut count) = ([CellSet::EMPTY; MAX_PAIRS + 1], 0);
    let mut last = CellSet::EMPTY;
    for line in lines {
        let (is_skipped, shared) = (!counts(line), last & *line);
        let joins = shared.has_several();
        last = select_unpredictable(is_skipped, last, select_unpredictable(joins, shared, *line));
        count += usize::from(!(is_skipped | joins));
        *groups.get_mut(count)? = last;
    }
    let groups = &groups[1..=count];
    let cells = groups.iter().fold(CellSet::EMPTY, |all, &group| all | group);
    if cells.len() < 2 * count {
        return None;
    }
    let mut matching =
        Matching { groups, owner: [0; CellSet::CAPACITY], used: CellSet::EMPTY, spare };
    for group in 0..count {
        for _ in 0..2 {
            if !matching.give_cell(group, &mut CellSet::default()) {
                return None;
            }
        }
    }
    Some(Pairing { owner: matching.owner, used: matching.used })
}

pub struct Pairing {
    owner: [u8; CellSet::CAPACITY],
    used: CellSet,
}

impl Pairing {
    pub fn cells(&self) -> CellSet {
        self.used
    }

    pub fn pairs(&self) -> Vec<CellSet> {
        let mut pairs = vec![CellSet::EMPTY; self.used.len() / 2];
        self.used
            .iter()
            .for_each(|cell| pairs[usize::from(self.owner[cell])] |= CellSet::only(cell));
        pairs
    }
}

struct Matching<'a> {
    /// The cells that all the lines of each group share.
    groups: &'a [CellSet],
    /// The group that holds each used cell.
    owner: [u8; CellSet::CAPACITY],
    used: CellSet,
    spare: CellSet,
}

impl Matching<'_> {
    /// Finds one more cell for `group`, moving other groups aside along an augmenting path.
    fn give_cell(&mut self, group: usize, visited: &mut CellSet) -> bool {
        let unused = self.groups[group] - self.used;
        if let Some(cell) = (unused - self.spare).first().or(unused.first()) {
            self.used |= CellSet::only(cell);
            self.owner[cell] = group as u8;
            return true;
        }
        let options = self.groups[group] - *visited;
        *visited |= options;
        for cell in options.iter() {
            let holder = usize::from(self.owner[cell]);
            if holder != group && self.give_cell(holder, visited) {
                self.owner[cell] = group as u8;
                return true;
            }
        }
        false
    }
}
