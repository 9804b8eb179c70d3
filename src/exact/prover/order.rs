//! Which move to try first. The order decides how long a proof takes, and never its result.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x16};

use super::live_lines::LiveLines;
use super::network::{Layers, Network};
use crate::exact::Role;
use crate::simd::best_level;
use crate::{Cell, CellSet, Cells, Shape};

/// For the attacker and the defender: the worth of its own lines, then of the opponent's, when they
/// need 1, 2, 3, 4, or more marks. They come from a coordinate descent on node counts.
const WORTH: [[[u16; 5]; 2]; 2] = [
    [[0, 900, 260, 100, 33], [0, 40, 20, 10, 5]],
    [[0, 1500, 300, 82, 50], [0, 690, 220, 100, 45]],
];
/// What one unit of the network's judgement is worth beside those.
const NETWORK_WORTH: f32 = 1024.0;
const STEP: i32 = CellSet::CAPACITY as i32;
const BITS: [u16; 16] =
    [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];

/// For each cell, its rank times `STEP` plus the cell, so that one maximum finds both.
#[derive(Clone)]
pub struct Order([i32; CellSet::CAPACITY]);

impl Order {
    /// Nearest the middle first, which is only enough to settle ties between other ranks.
    pub fn by_place(shape: Option<Shape>) -> Self {
        let mut ranks = std::array::from_fn(|cell| cell as i32);
        if let Some(shape) = shape {
            let inset = |place: usize, side: usize| place.min(side - 1 - place);
            let rows = ranks.chunks_mut(shape.width()).take(shape.height());
            for (row, ranks) in rows.enumerate() {
                for (column, rank) in ranks.iter_mut().enumerate() {
                    *rank +=
                        STEP * (inset(row, shape.height()) + inset(column, shape.width())) as i32;
                }
            }
        }
        Self(ranks)
    }

    /// Favours the cells on the most, and the fullest, live lines.
    #[inline(always)]
    pub fn add_lines(&mut self, position: &LiveLines, mover: Role) {
        let sums = dispatch!(best_level(), simd => worth_by_cell(simd, position, mover));
        for (rank, &sum) in self.0.iter_mut().zip(sums.as_flattened()) {
            *rank += i32::from(sum) * STEP;
        }
    }

    /// Favours the cells that the network does, which takes several times as long.
    #[inline(always)]
    pub fn add_network(
        &mut self,
        layers: &mut Layers,
        position: &LiveLines,
        network: &Network,
        moves: u8,
        candidates: CellSet,
    ) {
        layers.fill(network, position, moves);
        for cell in candidates.iter() {
            let rank = (layers.judge(network, cell).1 * NETWORK_WORTH) as i32;
            self.0[cell] += rank.clamp(-1 << 20, 1 << 20) * STEP;
        }
    }

    #[inline(always)]
    pub fn best(&self, candidates: CellSet) -> Option<Cell> {
        let rank = candidates.iter().map(|cell| self.0[cell]).max()?;
        Some(rank as usize % CellSet::CAPACITY)
    }

    /// The candidates, best first.
    pub fn sorted(&self, mut candidates: CellSet) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            self.best(candidates).inspect(|&cell| candidates -= CellSet::only(cell))
        })
    }
}

/// The worth of the lines through each cell. The vectors are spelled out, as a compiler finds them
/// in some builds and not in others, which halves the prover's speed.
#[inline(always)]
fn worth_by_cell<S: Simd>(simd: S, position: &LiveLines, mover: Role) -> [[u16; 16]; 4] {
    let (bits, zero) = (u16x16::simd_from(simd, BITS), u16x16::splat(simd, 0));
    let mut sums = [zero; 4];
    for (side, by_need) in
        [&position.mover, &position.opponent].into_iter().zip(&WORTH[mover as usize])
    {
        for &line in &side.lines {
            let worth = u16x16::splat(simd, by_need[line.len().clamp(1, by_need.len()) - 1]);
            for (quarter, sum) in sums.iter_mut().enumerate() {
                let cells = u16x16::splat(simd, (line.0 >> (16 * quarter)) as u16);
                *sum += (cells & bits).simd_eq(bits).select(worth, zero);
            }
        }
    }
    sums.map(Into::into)
}
