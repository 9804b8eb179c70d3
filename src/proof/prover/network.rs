//! A small network that judges each cell by the live lines through it, and by the lines that cross
//! those. `trainer/order` fits it to the cost of proofs.

use super::threats::Position;
use crate::proof::question::UNLIMITED;
use crate::proof::role::Role;
use crate::{Cell, CellSet, Cells};

pub const LANES: usize = 8;
pub type Lanes = [f32; LANES];

/// Lines are told apart by their side and by the marks that they need, from 1 to this or more.
const NEEDS: usize = 5;
const KINDS: usize = 2 * NEEDS;
const LIMITS: usize = 8;

/// Where each part of a network starts among its rows.
pub mod rows {
    use super::{KINDS, LANES, LIMITS, NEEDS};
    /// By a line's kind, and the need of the line before it if that has the cell too.
    pub const MEMBER: usize = 0;
    /// By the attacker's moves left.
    pub const START: usize = MEMBER + KINDS * (NEEDS + 1);
    pub const LINE_SCALE: usize = START + LIMITS;
    pub const LINE_BIAS: usize = LINE_SCALE + KINDS;
    pub const MIX_NEAR: usize = LINE_BIAS + KINDS;
    pub const MIX_FAR: usize = MIX_NEAR + LANES;
    pub const MIX_BIAS: usize = MIX_FAR + LANES;
    pub const OUT: usize = MIX_BIAS + 1;
    pub const COUNT: usize = OUT + 1;
}

pub type Network = [Lanes; rows::COUNT];

/// For the attacker and the defender: without a limit on moves, and then with one.
pub static NETWORKS: [Network; 4] = {
    let (numbers, _) = include_bytes!("network.bin").as_chunks::<4>();
    let (mut networks, mut index) = ([[[0.0; LANES]; rows::COUNT]; 4], 0);
    while index < 4 * rows::COUNT * LANES {
        let row = index / LANES;
        networks[row / rows::COUNT][row % rows::COUNT][index % LANES] =
            f32::from_le_bytes(numbers[index]);
        index += 1;
    }
    networks
};

pub fn network_index(mover: Role, moves: u8) -> usize {
    mover as usize + 2 * usize::from(moves != UNLIMITED)
}

#[inline(always)]
pub fn zip(mut a: Lanes, b: Lanes, join: impl Fn(f32, f32) -> f32) -> Lanes {
    for lane in 0..LANES {
        a[lane] = join(a[lane], b[lane]);
    }
    a
}

#[inline(always)]
pub fn sum(a: Lanes, b: Lanes) -> Lanes {
    zip(a, b, |a, b| a + b)
}

#[inline(always)]
fn positive(lanes: Lanes) -> Lanes {
    zip(lanes, lanes, |lane, _| if lane > 0.0 { lane } else { 0.0 })
}

/// One pass through a network. The trainer reads every layer.
pub struct Layers {
    /// The kind of each line, and its cells.
    pub lines: Vec<(usize, CellSet)>,
    pub start: usize,
    /// For each cell, what its own lines say.
    pub near: [Lanes; CellSet::CAPACITY],
    /// For each cell, what the other cells of those lines say.
    pub far: [Lanes; CellSet::CAPACITY],
}

impl Default for Layers {
    fn default() -> Self {
        let cells = [[0.0; LANES]; CellSet::CAPACITY];
        Self { lines: Vec::new(), start: 0, near: cells, far: cells }
    }
}

impl Layers {
    /// Calls `visit` with each cell of each line, and its row of `MEMBER`.
    #[inline(always)]
    pub fn members(lines: &[(usize, CellSet)], mut visit: impl FnMut(Cell, usize)) {
        let (mut last_kind, mut last) = (0, CellSet::EMPTY);
        for &(kind, line) in lines {
            let shared = if (last & line).has_several() { last } else { CellSet::EMPTY };
            let (row, step) = (rows::MEMBER + kind * (NEEDS + 1), last_kind % NEEDS + 1);
            for cell in line.iter() {
                visit(cell, row + step * (shared.0 >> cell & 1) as usize);
            }
            (last_kind, last) = (kind, line);
        }
    }

    /// The sum of `near` along a line, and what the line tells its cells.
    #[inline(always)]
    pub fn along(&self, network: &Network, kind: usize, line: CellSet) -> (Lanes, Lanes) {
        let mut total = [0.0; LANES];
        for cell in line.iter() {
            total = sum(total, self.near[cell]);
        }
        let scaled = zip(total, network[rows::LINE_SCALE + kind], |a, b| a * b);
        (total, positive(sum(scaled, network[rows::LINE_BIAS + kind])))
    }

    #[inline(always)]
    pub fn fill(&mut self, network: &Network, position: &Position, moves: u8) {
        self.lines.clear();
        for (first, side) in [(0, &position.mover), (NEEDS, &position.waiter)] {
            let kind = |line: CellSet| first + line.len().clamp(1, NEEDS) - 1;
            for &line in &side.lines {
                self.lines.push((kind(line), line));
            }
        }
        self.start = rows::START + usize::from(moves).min(LIMITS + 1).saturating_sub(2);
        for cell in position.free.iter() {
            (self.near[cell], self.far[cell]) = (network[self.start], [0.0; LANES]);
        }
        Self::members(&self.lines, |cell, row| {
            self.near[cell] = sum(self.near[cell], network[row])
        });
        for cell in position.free.iter() {
            self.near[cell] = positive(self.near[cell]);
        }
        for &(kind, line) in &self.lines {
            let (_, told) = self.along(network, kind, line);
            for cell in line.iter() {
                self.far[cell] = sum(self.far[cell], told);
            }
        }
    }

    /// The last hidden layer of a cell, and its worth.
    #[inline(always)]
    pub fn judge(&self, network: &Network, cell: Cell) -> (Lanes, f32) {
        let (mut near, mut far) = (network[rows::MIX_BIAS], [0.0; LANES]);
        for lane in 0..LANES {
            let (own, crossing) = (self.near[cell][lane], self.far[cell][lane]);
            near = zip(near, network[rows::MIX_NEAR + lane], |sum, weight| sum + weight * own);
            far = zip(far, network[rows::MIX_FAR + lane], |sum, weight| sum + weight * crossing);
        }
        let hidden = positive(sum(near, far));
        (hidden, zip(hidden, network[rows::OUT], |a, b| a * b).iter().sum())
    }
}
