//! The player's transposition table. Threads share it without locks, as an entry is one word.
//!
//! It checks only part of a hash, so it may be wrong now and then. No proof relies on it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::square::Square;

const FIRST_ENTRIES: usize = 1 << 10;
const CHECK_BITS: u32 = 24;
/// The top bits of an entry tell which search stored it.
const AGE_SHIFT: u32 = 62;

/// What a score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Square,
    pub score: i32,
    /// From 0 to 1023.
    pub depth: i32,
    pub bound: Bound,
}

pub struct TranspositionTable {
    /// In pairs: one keeps the deepest entry of this search, and the other the latest.
    entries: Vec<AtomicU64>,
    most_entries: usize,
    age: u64,
    /// The nodes of the earlier searches, which it grows to hold too.
    earlier_nodes: usize,
}

impl TranspositionTable {
    /// It starts small, and never holds more than `bytes`, even while it grows.
    pub fn new(bytes: usize) -> Self {
        let entries = (0..FIRST_ENTRIES).map(|_| AtomicU64::new(0)).collect();
        Self { entries, most_entries: bytes / size_of::<u64>() * 2 / 3, age: 0, earlier_nodes: 0 }
    }

    /// Ends a search of so many nodes. Its entries stay of use, but give way to those of the next.
    pub fn age(&mut self, nodes: usize) {
        self.age = (self.age + 1) % (1 << (64 - AGE_SHIFT));
        self.earlier_nodes = self.earlier_nodes / 2 + nodes;
    }

    /// Whether it can serve a search that was to have `other`, within the same memory.
    pub fn fits_in_place_of(&self, other: &Self) -> bool {
        self.most_entries == other.most_entries
    }

    /// Grows for a search that has taken so many nodes. Short of memory, it stays as it is.
    pub fn grow_for(&mut self, nodes: usize) {
        let wanted = 4 * nodes.max(self.earlier_nodes);
        let (old, mut entries) = (self.entries.len(), Vec::new());
        let factor = 1 << (wanted.min(self.most_entries) / old).max(1).ilog2();
        if factor > 1 && entries.try_reserve_exact(old * factor).is_ok() {
            // The bits that would place a pair are not stored, so it goes to each place it might have.
            let copies = self.entries.chunks(2).flat_map(|pair| std::iter::repeat_n(pair, factor));
            entries.extend(copies.flatten().map(|entry| AtomicU64::new(entry.load(Relaxed))));
            self.entries = entries;
        }
    }

    #[inline]
    fn pair(&self, hash: u64) -> &[AtomicU64] {
        let index = (hash >> (64 - self.entries.len().ilog2())) as usize & !1;
        &self.entries[index..index + 2]
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        let mut words = self.pair(hash).iter().map(|entry| entry.load(Relaxed));
        let word = words.find(|&word| is_for(word, hash))? >> CHECK_BITS;
        let bound = [None, Some(Bound::AtMost), Some(Bound::AtLeast), Some(Bound::Exact)]
            [word as usize & 3]?;
        let (best, score) = (Square((word >> 2 & 1023) as u16), (word >> 12) as i16);
        Some(Entry { best, score: score.into(), depth: (word >> 28 & 1023) as i32, bound })
    }

    #[inline]
    pub fn put(&self, hash: u64, Entry { best, score, depth, bound }: Entry) {
        let entry = bound as u64
            | u64::from(best.0) << 2
            | u64::from(score as u16) << 12
            | (depth as u64) << 28;
        let word = hash & ((1 << CHECK_BITS) - 1) | entry << CHECK_BITS | self.age << AGE_SHIFT;
        let pair = self.pair(hash);
        let deepest = pair[0].load(Relaxed);
        if is_for(deepest, hash) {
            pair[0].store(word, Relaxed);
        } else if deepest >> AGE_SHIFT != self.age
            || depth as u64 >= deepest >> (CHECK_BITS + 28) & 1023
        {
            pair[1].store(deepest, Relaxed);
            pair[0].store(word, Relaxed);
        } else {
            pair[1].store(word, Relaxed);
        }
    }
}

fn is_for(word: u64, hash: u64) -> bool {
    (word ^ hash) << (64 - CHECK_BITS) == 0
}
