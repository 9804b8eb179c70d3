//! A small network that judges each cell by the live lines through it, and by the lines that cross
//! those. `trainer/order` fits it to the cost of proofs.

use std::hint::select_unpredictable;

use super::live_lines::LiveLines;
use crate::exact::{Role, UNLIMITED};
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
pub type Networks = [Network; 4];

pub static FOR_SHORT_LINES: Networks = read(include_bytes!("short.bin"));
pub static FOR_LONG_LINES: Networks = read(include_bytes!("long.bin"));
/// For long lines on a board that is just one line wide, and without a limit on moves.
pub static FOR_NARROW_BOARDS: [Network; 2] = read(include_bytes!("narrow.bin"));

const fn read<const N: usize>(bytes: &[u8]) -> [Network; N] {
    let (numbers, _) = bytes.as_chunks::<4>();
    let (mut networks, mut index) = ([[[0.0; LANES]; rows::COUNT]; N], 0);
    while index < N * rows::COUNT * LANES {
        let row = index / LANES;
        networks[row / rows::COUNT][row % rows::COUNT][index % LANES] =
            f32::from_le_bytes(numbers[index]);
        index += 1;
    }
    networks
}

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

/// A live line, as the network sees it.
#[derive(Clone, Copy)]
pub struct Line {
    pub kind: usize,
    pub cells: CellSet,
    /// The cells of the line before it, if that is its neighbour, and the marks which that needs.
    before: (CellSet, usize),
}

impl Line {
    /// Each cell, and its row of `MEMBER`.
    #[inline(always)]
    pub fn members(self) -> impl Iterator<Item = (Cell, usize)> {
        let (row, (shared, need)) = (rows::MEMBER + self.kind * (NEEDS + 1), self.before);
        self.cells.iter().map(move |cell| (cell, row + need * (shared.0 >> cell & 1) as usize))
    }
}

/// One pass through a network. The trainer reads every layer.
pub struct Layers {
    /// By need, so that the CPU can foresee the length of each loop along a line.
    pub lines: [Vec<Line>; NEEDS],
    pub start: usize,
    /// For each cell, what its own lines say.
    pub near: [Lanes; CellSet::CAPACITY],
    /// For each cell, what the other cells of those lines say.
    pub far: [Lanes; CellSet::CAPACITY],
}

impl Default for Layers {
    fn default() -> Self {
        let cells = [[0.0; LANES]; CellSet::CAPACITY];
        Self { lines: Default::default(), start: 0, near: cells, far: cells }
    }
}

impl Layers {
    /// The sum of `near` along a line, and what the line tells its cells.
    #[inline(always)]
    pub fn along(&self, network: &Network, Line { kind, cells, .. }: Line) -> (Lanes, Lanes) {
        let mut total = [0.0; LANES];
        for cell in cells.iter() {
            total = sum(total, self.near[cell]);
        }
        let scaled = zip(total, network[rows::LINE_SCALE + kind], |a, b| a * b);
        (total, positive(sum(scaled, network[rows::LINE_BIAS + kind])))
    }

    #[inline(always)]
    pub fn fill(&mut self, network: &Network, position: &LiveLines, moves: u8) {
        self.lines.iter_mut().for_each(Vec::clear);
        let (mut last, mut last_need) = (CellSet::EMPTY, 0);
        for (first, side) in [(0, &position.mover), (NEEDS, &position.opponent)] {
            for &cells in &side.lines {
                let need = cells.len().clamp(1, NEEDS);
                let shared =
                    select_unpredictable((last & cells).has_several(), last, CellSet::EMPTY);
                let line = Line { kind: first + need - 1, cells, before: (shared, last_need) };
                self.lines[need - 1].push(line);
                (last, last_need) = (cells, need);
            }
        }
        self.start = rows::START + usize::from(moves).min(LIMITS + 1).saturating_sub(2);
        for cell in position.free.iter() {
            (self.near[cell], self.far[cell]) = (network[self.start], [0.0; LANES]);
        }
        for lines in &self.lines {
            for line in lines {
                for (cell, row) in line.members() {
                    self.near[cell] = sum(self.near[cell], network[row]);
                }
            }
        }
        for cell in position.free.iter() {
            self.near[cell] = positive(self.near[cell]);
        }
        for lines in &self.lines {
            for &line in lines {
                let (_, told) = self.along(network, line);
                for cell in line.cells.iter() {
                    self.far[cell] = sum(self.far[cell], told);
                }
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
