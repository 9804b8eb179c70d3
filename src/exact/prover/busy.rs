//! Several threads on one question. All search the same tree and share what they prove. Where every
//! move has to be refuted, a thread leaves a move that another is at until it has no other left.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::symmetry::Key;
use super::transposition::hash;

const SLOTS: usize = 1 << 12;

pub struct BusyTable {
    /// Hashes of the positions that are being searched. A wrong one costs only time.
    busy: Vec<AtomicU64>,
    pub is_done: AtomicBool,
}

impl BusyTable {
    pub fn new() -> Self {
        Self { busy: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(), is_done: false.into() }
    }

    fn slot(&self, key: Key) -> (&AtomicU64, u64) {
        let hash = hash(key);
        (&self.busy[hash as usize % SLOTS], hash)
    }

    /// Marks a position as being searched. `false` if it already was.
    pub fn enter(&self, key: Key) -> bool {
        let (slot, hash) = self.slot(key);
        slot.swap(hash, Relaxed) != hash
    }

    pub fn leave(&self, key: Key) {
        self.slot(key).0.store(0, Relaxed);
    }
}
