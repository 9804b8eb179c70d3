//! Costly proofs, filed by the marks of the side that succeeds.
//!
//! A proof holds wherever that side has the same marks and the other has none in the zone, so one
//! serves many positions that the table tells apart.

use rustc_hash::FxHashMap;

use super::transposition::{Part, hash};
use super::verdict::Outcome;
use crate::exact::Role;
use crate::{CellSet, Cells};

/// What a proof takes at worst, with the room that the map and its lists keep in hand.
const PROOF_BYTES: usize = 192;
const PARTS: usize = 16;

#[derive(Default)]
struct Shelves {
    /// Zones and moves, with the side that fails to move.
    by_marks: FxHashMap<(CellSet, Role), Vec<(CellSet, u8)>>,
    count: usize,
}

pub struct Library {
    shelves: [Part<Shelves>; PARTS],
    most: usize,
}

impl Library {
    pub fn new(bytes: usize) -> Self {
        Self { shelves: Default::default(), most: bytes / PARTS / PROOF_BYTES }
    }

    fn part(&self, own: CellSet) -> &Part<Shelves> {
        &self.shelves[hash([own, CellSet::EMPTY]) as usize % PARTS]
    }

    /// A success of `role` with `own` marks against `other`, which is to move.
    pub fn find(
        &self,
        role: Role,
        own: CellSet,
        other: impl Fn() -> CellSet,
        moves: u8,
    ) -> Option<Outcome> {
        let shelves = self.part(own).lock();
        let (proofs, other) = (shelves.by_marks.get(&(own, role))?, other());
        let serves = |&&(zone, proven): &&(CellSet, u8)| {
            !zone.meets(other)
                && if role == Role::Attacker { proven <= moves } else { proven >= moves }
        };
        let &(zone, moves) = proofs.iter().rev().find(serves)?;
        Some(Outcome { succeeds: role, zone, moves, by: CellSet::EMPTY })
    }

    /// A part that is full starts again, as a search has most use for its latest proofs.
    pub fn add(&self, own: CellSet, outcome: Outcome) {
        let mut shelves = self.part(own).lock();
        if shelves.count >= self.most || shelves.by_marks.try_reserve(1).is_err() {
            *shelves = Shelves::default();
            return;
        }
        shelves.count += 1;
        let proofs = shelves.by_marks.entry((own, outcome.succeeds)).or_default();
        if proofs.try_reserve(1).is_ok() {
            proofs.push((outcome.zone, outcome.moves));
        }
    }
}
