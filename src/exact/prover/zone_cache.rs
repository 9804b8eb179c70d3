//! Costly proofs, filed by the marks of the side that succeeds.
//!
//! A proof holds wherever that side has the same marks and the other has none in the zone, so one
//! serves many positions that the table tells apart.

use rustc_hash::FxHashMap;

use super::transposition::{Part, hash};
use super::verdict::Verdict;
use crate::exact::Role;
use crate::{CellSet, Cells};

/// What a proof takes at worst, with the room that the map and its lists keep in hand.
const PROOF_BYTES: usize = 192;
const PARTS: usize = 16;

#[derive(Default)]
struct ZoneShard {
    /// Zones and moves, with the side that fails to move.
    by_marks: FxHashMap<(CellSet, Role), Vec<(CellSet, u8)>>,
    count: usize,
}

pub struct ZoneCache {
    shard: [Part<ZoneShard>; PARTS],
    most: usize,
}

impl ZoneCache {
    pub fn new(bytes: usize) -> Self {
        Self { shard: Default::default(), most: bytes / PARTS / PROOF_BYTES }
    }

    fn part(&self, own: CellSet) -> &Part<ZoneShard> {
        &self.shard[hash([own, CellSet::EMPTY]) as usize % PARTS]
    }

    /// A success of `role` with `own` marks against `other`, which is to move.
    pub fn find(
        &self,
        role: Role,
        own: CellSet,
        other: impl Fn() -> CellSet,
        moves: u8,
    ) -> Option<Verdict> {
        let shard = self.part(own).lock();
        let (proofs, other) = (shard.by_marks.get(&(own, role))?, other());
        let serves = |&&(zone, proven): &&(CellSet, u8)| {
            !zone.meets(other)
                && if role == Role::Attacker { proven <= moves } else { proven >= moves }
        };
        let &(zone, moves) = proofs.iter().rev().find(serves)?;
        Some(Verdict { succeeds: role, zone, moves, by: CellSet::EMPTY })
    }

    /// A part that is full starts again, as a search has most use for its latest proofs.
    pub fn add(&self, own: CellSet, verdict: Verdict) {
        let mut shard = self.part(own).lock();
        if shard.count >= self.most || shard.by_marks.try_reserve(1).is_err() {
            *shard = ZoneShard::default();
            return;
        }
        shard.count += 1;
        let proofs = shard.by_marks.entry((own, verdict.succeeds)).or_default();
        if proofs.try_reserve(1).is_ok() {
            proofs.push((verdict.zone, verdict.moves));
        }
    }
}
