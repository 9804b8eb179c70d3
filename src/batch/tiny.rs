//! Values on freestyle boards of up to 16 cells. There a proof takes a few nodes, and setting the prover to
//! work would take far longer than the proof.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Board, CellSet, Cells, Rule, Shape, Value};

const MOST_CELLS: usize = 16;
const TABLE_BITS: u32 = 16;
/// No position has every cell marked twice.
const UNUSED: u64 = u64::MAX;
/// The weight of a full line. Each free cell halves it.
const WHOLE: u32 = 1 << 8;

/// The least and the most that the value can be.
type Bounds = (Value, Value);

pub struct TinySolver {
    lines: Vec<u16>,
    /// An entry is one word, so threads share them without locks. It holds the whole position, so
    /// that no collision can give a wrong answer, and then the bounds.
    table: Vec<AtomicU64>,
}

/// One side's chances, from the lines that it can still complete.
#[derive(Default)]
struct SideLines {
    wins: u16,
    /// The free cells of those lines.
    useful: u16,
    weight: u32,
}

fn packed(value: Value) -> u64 {
    (value as i8 + 1) as u64
}

fn unpacked(bits: u64) -> Value {
    [Value::Loss, Value::Draw, Value::Win][bits as usize & 3]
}

impl TinySolver {
    pub fn fits(shape: Shape) -> bool {
        shape.cell_count() <= MOST_CELLS && shape.rule() == Rule::Freestyle
    }

    /// It answers for every board of this shape, which must fit, and keeps what it proves.
    pub fn new(shape: Shape) -> Self {
        let lines = shape.lines().map(|line| line.fold(0, |cells, cell| cells | 1 << cell));
        Self {
            lines: lines.collect(),
            table: (0..1 << TABLE_BITS).map(|_| AtomicU64::new(UNUSED)).collect(),
        }
    }

    pub fn value(&self, board: &Board) -> Value {
        if board.winner().is_some() {
            return Value::Loss;
        }
        let (mover, opponent) = board.sides();
        self.search([mover.0 as u16, opponent.0 as u16], (Value::Loss, Value::Win))
    }

    /// Selects and never branches on a line, as no predictor could follow them.
    fn live_lines(&self, own: u16, blockers: u16) -> SideLines {
        self.lines.iter().fold(SideLines::default(), |all, &line| {
            let is_live = line & blockers == 0;
            let free = (line & !own) * u16::from(is_live);
            let weight = (WHOLE >> free.count_ones()) * u32::from(is_live);
            SideLines {
                wins: all.wins | (free * u16::from(weight == WHOLE / 2)),
                useful: all.useful | free,
                weight: all.weight + weight,
            }
        })
    }

    /// Alpha-beta, where nobody has a line yet: exact inside the window, and a bound outside it.
    fn search(&self, [mover, opponent]: [u16; 2], (floor, ceiling): Bounds) -> Value {
        let key = u32::from(mover) << 16 | u32::from(opponent);
        let slot = &self.table[(key.wrapping_mul(0x9E37_79B9) >> (32 - TABLE_BITS)) as usize];
        let (own, other) = (self.live_lines(mover, opponent), self.live_lines(opponent, mover));
        if own.wins != 0 {
            return Value::Win;
        }
        if CellSet(other.wins.into()).has_several() {
            return Value::Loss;
        }
        let (least, most) = match slot.load(Relaxed) {
            entry if entry >> 32 == u64::from(key) => (unpacked(entry >> 2), unpacked(entry)),
            // Erdős and Selfridge: a defender to move can keep a weight below a whole line for ever.
            _ => (
                if other.weight < WHOLE { Value::Draw } else { Value::Loss },
                if own.weight < WHOLE / 2 { Value::Draw } else { Value::Win },
            ),
        };
        if least == most || least >= ceiling {
            return least;
        }
        if most <= floor {
            return most;
        }
        let (floor, ceiling) = (floor.max(least), ceiling.min(most));
        // Cells that matter to both sides come first. One that matters to neither is never better.
        let moves = match other.wins {
            0 => [own.useful & other.useful, own.useful ^ other.useful],
            block => [block, 0],
        };
        let mut best = least;
        for cell in moves.into_iter().flat_map(|cells| CellSet(cells.into()).iter()) {
            let value = -self.search([opponent, mover | 1 << cell], (-ceiling, -floor.max(best)));
            best = best.max(value);
            if best >= ceiling {
                break;
            }
        }
        let least = if best > floor { best } else { least };
        let most = if best < ceiling { best } else { most };
        slot.store(u64::from(key) << 32 | packed(least) << 2 | packed(most), Relaxed);
        best
    }
}
