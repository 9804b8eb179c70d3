//! The transposition table: it starts empty, grows with the search, and stops at its limit.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use super::symmetry::Key;
use super::verdict::Verdict;
use crate::exact::Role;
use crate::{CellSet, Cells};

/// Shards grow one at a time, so growth never holds two large copies or pauses for long.
const SHARDS: usize = 32;
const FIRST_BUCKETS: usize = 2;
const NO_CELL: u8 = 64;

/// What is proven of one position, in moves of the attacker.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// The whole position, so that a hash collision cannot give a wrong answer.
    key: Key,
    /// The zone of the latest proof, and whether that proof was the win.
    zone: CellSet,
    zone_is_win: bool,
    /// The attacker can win in this many; 0 if no win is proven.
    wins_within: u8,
    /// The attacker cannot win in this many.
    holds_for: u8,
    /// The move of the mover's success.
    by: u8,
    /// `None` in an unused entry.
    mover: Option<Role>,
    /// The logarithm of the nodes that the proof took. The cheapest entry is evicted first.
    work: u8,
}

impl Entry {
    pub fn by(&self) -> CellSet {
        CellSet(1_u64.unbounded_shl(self.by.into()))
    }

    /// The verdict with `moves` left, if it is known. Its zone may take in every cell.
    pub fn verdict(&self, moves: u8) -> Option<Verdict> {
        let wins = (1..=moves).contains(&self.wins_within);
        (wins || moves <= self.holds_for).then(|| Verdict {
            succeeds: if wins { Role::Attacker } else { Role::Defender },
            zone: if wins == self.zone_is_win { self.zone } else { CellSet(u64::MAX) },
            moves: if wins { self.wins_within } else { self.holds_for },
            by: self.by(),
        })
    }

    /// Another thread may have proven more meanwhile, and that is kept.
    fn learn(&mut self, verdict: Verdict) {
        let wins = verdict.succeeds == Role::Attacker;
        match wins {
            true if (1..verdict.moves).contains(&self.wins_within) => return,
            true => self.wins_within = verdict.moves,
            false if self.holds_for > verdict.moves => return,
            false => self.holds_for = verdict.moves,
        }
        (self.zone, self.zone_is_win) = (verdict.zone, wins);
        if self.mover == Some(verdict.succeeds) {
            self.by = verdict.by.first().map_or(NO_CELL, |cell| cell as u8);
        }
    }
}

type Bucket = [Entry; 4];
const _: () = assert!(size_of::<Entry>() == 32);

#[derive(Default)]
struct Shard {
    buckets: Vec<Bucket>,
    /// A byte of each entry's hash. They fit a cache, so most misses never wait for a bucket.
    tags: Vec<[u8; 4]>,
    used: usize,
}

pub struct Table {
    shards: [Part<Shard>; SHARDS],
    most_buckets: usize,
}

/// The low half chooses the shard, and the high half the bucket.
pub fn hash(key: Key) -> u64 {
    let hash = FxBuildHasher.hash_one(key[0]).wrapping_add(key[1].0);
    let hash = (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    hash ^ hash >> 29
}

/// Never 0, which marks an unused entry.
fn tag(hash: u64) -> u8 {
    ((hash >> 8) as u8).max(1)
}

/// Each part has a cache line to itself, so that threads at different parts do not slow each other.
#[derive(Default)]
#[repr(align(64))]
pub struct Part<T>(Mutex<T>);

impl<T> Part<T> {
    /// Nothing that is done under these locks leaves a false entry if it is cut short.
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        // The spare share is for the shards that are growing.
        let most_buckets =
            (bytes / (SHARDS + 1) / size_of::<(Bucket, [u8; 4])>()).min(u32::MAX as usize);
        Self { shards: Default::default(), most_buckets }
    }

    pub fn get(&self, key: Key, mover: Role) -> Option<Entry> {
        let hash = hash(key);
        let shard = self.shards[hash as usize % SHARDS].lock();
        let place = shard.place(hash);
        shard.slot(place, hash, key, Some(mover)).map(|slot| shard.buckets[place][slot])
    }

    pub fn put(&self, key: Key, mover: Role, verdict: Verdict, nodes: u64) {
        let hash = hash(key);
        let mut shard = self.shards[hash as usize % SHARDS].lock();
        if shard.used >= 2 * shard.buckets.len() {
            shard.grow(self.most_buckets);
        }
        if let Some(entry) = shard.entry(hash, key, Some(mover)) {
            entry.work = entry.work.max((nodes + 1).ilog2() as u8 + 1);
            entry.learn(verdict);
        }
    }
}

impl Shard {
    fn place(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    /// Where a position is in the bucket at `place`.
    fn slot(&self, place: usize, hash: u64, key: Key, mover: Option<Role>) -> Option<usize> {
        let is_same = |entry: &Entry| entry.key == key && entry.mover == mover;
        let tags = self.tags.get(place)?;
        (0..4).find(|&slot| tags[slot] == tag(hash) && is_same(&self.buckets[place][slot]))
    }

    /// The entry of a position, or a blank one in place of the cheapest.
    fn entry(&mut self, hash: u64, key: Key, mover: Option<Role>) -> Option<&mut Entry> {
        let place = self.place(hash);
        if let Some(slot) = self.slot(place, hash, key, mover) {
            return Some(&mut self.buckets[place][slot]);
        }
        let (tags, bucket) = (self.tags.get_mut(place)?, &mut self.buckets[place]);
        let unused = tags.iter().position(|&tag| tag == 0);
        let slot = unused.or_else(|| (0..4).min_by_key(|&slot| bucket[slot].work))?;
        self.used += usize::from(unused.is_some());
        (tags[slot], bucket[slot]) =
            (tag(hash), Entry { key, mover, by: NO_CELL, ..Entry::default() });
        Some(&mut bucket[slot])
    }

    /// Short of memory, it stays as it is: the search is slower but still right.
    fn grow(&mut self, most_buckets: usize) {
        let fourfold = FIRST_BUCKETS.max(4 * self.buckets.len());
        // The last step is a large one too, so that the old copy is small beside the new.
        let size = if 2 * fourfold > most_buckets { most_buckets } else { fourfold };
        let (mut buckets, mut tags) = (Vec::new(), Vec::new());
        if size <= self.buckets.len()
            || buckets.try_reserve_exact(size).is_err()
            || tags.try_reserve_exact(size).is_err()
        {
            return;
        }
        buckets.resize(size, Bucket::default());
        tags.resize(size, [0; 4]);
        let old = std::mem::replace(self, Self { buckets, tags, used: 0 });
        for entry in old.buckets.into_iter().flatten().filter(|entry| entry.mover.is_some()) {
            if let Some(place) = self.entry(hash(entry.key), entry.key, entry.mover) {
                *place = entry;
            }
        }
    }
}
