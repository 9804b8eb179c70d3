//! Pairs and weights together: the strongest proof without a search that a side completes no line.
//!
//! A set of n free cells weighs 2^-n. By Erdős and Selfridge, the defender gets a cell of every set
//! if their weight, and that of those through any one cell, add up to less than 1. Two steps lower
//! the weight first. A pair disposes of the sets that hold both its cells, and doubles those that
//! hold one. And sets that overlap can give way to the cells that they share.

use crate::{CellSet, Cells};

/// A weight of 1. A set of more than six cells is weighed as six.
const WHOLE: u8 = 64;
const MAX_SETS: usize = 64;
/// In each round a pair is taken if its cells bear less than this many sixteenths of the weight
/// that it disposes of. At 32 they are on no other set, and at 48 nothing is gained.
const ROUNDS: [i32; 4] = [36, 44, 47, 47];

/// A byte of 1 for each bit.
static SPREAD: [u64; 256] = {
    let (mut spread, mut index) = ([0; 256], 0);
    while index < 256 * 8 {
        spread[index / 8] |= ((index as u64 / 8) >> (index % 8) & 1) << (8 * (index % 8));
        index += 1;
    }
    spread
};

/// The weight that each cell bears. The place after the last cell stands for no cell.
struct Loads([u8; CellSet::CAPACITY + 1]);

impl Loads {
    /// Eight cells at a time. No byte carries, as the whole weight fits one and never rises.
    #[inline(always)]
    fn add(&mut self, set: CellSet, weight: i64) {
        for (row, bits) in self.0.as_chunks_mut::<8>().0.iter_mut().zip(set.0.to_le_bytes()) {
            let added = SPREAD[usize::from(bits)].wrapping_mul(weight as u64);
            *row = u64::from_le_bytes(*row).wrapping_add(added).to_le_bytes();
        }
    }

    /// The lightest two of a set's first four cells and its last, and what they bear.
    #[inline(always)]
    fn lightest_pair(&self, mut set: CellSet) -> (CellSet, i32) {
        let (mut first, mut second) = (u32::MAX, u32::MAX);
        let mut offer = |cell: u32| {
            let ranked = u32::from(self.0[cell as usize]) << 8 | cell;
            (first, second) = (first.min(ranked), second.min(first.max(ranked)));
        };
        for _ in 0..4 {
            offer(set.0.trailing_zeros());
            set = set.without_lowest();
        }
        offer(set.0.checked_ilog2().unwrap_or(64));
        (CellSet(1 << (first & 63) | 1 << (second & 63)), ((first >> 8) + (second >> 8)) as i32)
    }
}

fn weight_of(set: CellSet) -> u8 {
    WHOLE >> set.len().min(6)
}

pub struct Potential {
    /// A set that has been disposed of is empty, and weighs 0.
    sets: [CellSet; MAX_SETS],
    weights: [u8; MAX_SETS],
    count: usize,
    loads: Loads,
    pairs: [CellSet; CellSet::CAPACITY / 2],
    paired: usize,
}

impl Default for Potential {
    fn default() -> Self {
        Self {
            sets: [CellSet::EMPTY; MAX_SETS],
            weights: [0; MAX_SETS],
            count: 0,
            loads: Loads([0; CellSet::CAPACITY + 1]),
            pairs: [CellSet::EMPTY; CellSet::CAPACITY / 2],
            paired: 0,
        }
    }
}

impl Potential {
    /// By how many 64ths `lines` weigh too much, with their owner to move. At 0 it completes none.
    #[inline(always)]
    pub fn excess(&mut self, lines: impl Iterator<Item = CellSet>) -> u32 {
        if !self.start(lines) {
            return u32::MAX;
        }
        for limit in ROUNDS {
            let before = self.count;
            for index in 0..self.count {
                self.try_pair(index, limit);
            }
            self.tidy();
            if self.count == before && limit == ROUNDS[ROUNDS.len() - 1] {
                break;
            }
        }
        self.present_excess()
    }

    #[inline(always)]
    fn present_excess(&self) -> u32 {
        let total: u32 = self.weights[..self.count].iter().map(|&weight| u32::from(weight)).sum();
        let heaviest =
            self.loads.0[..CellSet::CAPACITY].iter().fold(0, |most, &load| load.max(most));
        (total + u32::from(heaviest) + 1).saturating_sub(WHOLE.into())
    }

    pub fn pairs(&self) -> &[CellSet] {
        &self.pairs[..self.paired]
    }

    pub fn sets(&self) -> &[CellSet] {
        &self.sets[..self.count]
    }

    pub fn cells(&self) -> CellSet {
        self.pairs().iter().chain(self.sets()).fold(CellSet::EMPTY, |all, &set| all | set)
    }

    /// Takes the lines, with neighbours that differ by one cell as one set. `false` if too many.
    #[inline(always)]
    fn start(&mut self, lines: impl Iterator<Item = CellSet>) -> bool {
        let (mut count, mut total) = (0, 0);
        let (mut last, mut last_weight) = (CellSet::EMPTY, 0);
        for line in lines {
            let weight = weight_of(line);
            let joins = (weight == last_weight)
                & !(last - line).has_several()
                & (last & line).has_several()
                & (weight > 1);
            (last, last_weight) = if joins { (last & line, 2 * weight) } else { (line, weight) };
            count += usize::from(!joins);
            total += u32::from(weight);
            if count > MAX_SETS {
                return false;
            }
            (self.sets[count - 1], self.weights[count - 1]) = (last, last_weight);
        }
        if total >= u8::MAX.into() {
            return false;
        }
        (self.count, self.paired) = (count, 0);
        self.loads.0.fill(0);
        self.loads.0[CellSet::CAPACITY] = u8::MAX;
        for index in 0..count {
            self.loads.add(self.sets[index], self.weights[index].into());
        }
        true
    }

    /// Takes the best pair for the set at `first` and those that follow it, if it is good enough.
    #[inline(always)]
    fn try_pair(&mut self, first: usize, limit: i32) {
        let (mut shared, mut disposed) = (CellSet(u64::MAX), 0);
        let (mut best, mut best_gain) = (CellSet::EMPTY, 0);
        for index in first..self.count {
            shared &= self.sets[index];
            if !shared.has_several() {
                break;
            }
            disposed += i32::from(self.weights[index]);
            let (pair, load) = self.loads.lightest_pair(shared);
            let gain = limit * disposed - 16 * load;
            if gain > best_gain {
                (best, best_gain) = (pair, gain);
            }
        }
        if best_gain > 0 {
            self.take_pair(best);
        }
    }

    #[inline(always)]
    fn take_pair(&mut self, pair: CellSet) {
        self.pairs[self.paired] = pair;
        self.paired += 1;
        let met = self.sets().iter().rev().fold(0, |met, set| 2 * met + u64::from(set.meets(pair)));
        for index in CellSet(met).iter() {
            let (set, weight) = (self.sets[index], self.weights[index]);
            let is_disposed = set & pair == pair;
            self.sets[index] = if is_disposed { CellSet::EMPTY } else { set - pair };
            self.weights[index] = if is_disposed { 0 } else { 2 * weight };
            self.loads.add(set - pair, i64::from(self.weights[index]) - i64::from(weight));
        }
        pair.iter().for_each(|cell| self.loads.0[cell] = 0);
    }

    /// Drops the sets that are disposed of, and joins neighbours whose shared cells weigh no more.
    #[inline(always)]
    fn tidy(&mut self) {
        let mut kept = 0;
        for index in 0..self.count {
            let (set, weight) = (self.sets[index], self.weights[index]);
            if kept > 0 && (self.sets[kept - 1] & set).has_several() {
                let (last, last_weight) = (self.sets[kept - 1], self.weights[kept - 1]);
                let (shared, shared_weight) = (last & set, weight_of(last & set));
                if shared_weight <= last_weight + weight {
                    self.loads.add(last, -i64::from(last_weight));
                    self.loads.add(set, -i64::from(weight));
                    self.loads.add(shared, shared_weight.into());
                    (self.sets[kept - 1], self.weights[kept - 1]) = (shared, shared_weight);
                    continue;
                }
            }
            (self.sets[kept], self.weights[kept]) = (set, weight);
            kept += usize::from(weight != 0);
        }
        self.count = kept;
    }
}
