//! Two short searches on `LineSets`. Each may miss what it looks for, which the prover then finds.

use super::line_sets::{LineSets, NEEDS};
use crate::exact::Role;
use crate::simd::vectorised;
use crate::{Cell, CellSet, Cells};

/// The defender tries so many moves in a position.
const DEFENCES: usize = 4;
/// The worth to the defender of its own lines, then of the attacker's, when they need 2, 3 or 4 marks.
const WORTH: [[usize; 3]; 2] = [[150, 30, 6], [60, 22, 4]];
/// So many steps take as long as one of the prover's nodes.
const STEPS_A_NODE: u64 = 2;
/// It has no table and reads no clock, so it gives up after about so many steps.
const MOST_STEPS: u64 = 300;
/// The most moves in a run of threats.
const LONGEST_RUN: u8 = 9;

/// A move that holds, which is empty if any does. Or else the attack, if any, that was not refuted.
pub type Defence = Result<CellSet, CellSet>;

#[derive(Default)]
pub struct ShallowSearch {
    steps: u64,
}

impl ShallowSearch {
    pub fn nodes(&self) -> u64 {
        self.steps / STEPS_A_NODE
    }

    /// Looks for a defence against an attacker with three `moves` or more. While it has more than
    /// `NEEDS`, the defender only makes threats, as each block uses up one of those moves.
    #[inline(always)]
    pub fn hold(&mut self, at: &LineSets, mover: Role, moves: u8) -> Defence {
        match mover {
            Role::Attacker => self.attack(at, moves),
            Role::Defender => self.defend(at, moves),
        }
    }

    /// The first move of a win by threats alone, within `moves`. It is empty if none is found.
    #[inline(always)]
    pub fn run_of_threats(&mut self, at: &LineSets, moves: u8) -> CellSet {
        let short = self.threaten(at, moves.min(3));
        if short.is_empty() && moves > 3 {
            self.threaten(at, moves.min(LONGEST_RUN))
        } else {
            short
        }
    }

    /// The mover has no win in one, here and in the next two.
    fn attack(&mut self, at: &LineSets, moves: u8) -> Defence {
        vectorised(
            #[inline(always)]
            || {
                self.steps += 1;
                let (mut open, (forcing, forks)) = (at.wins(&at.opponent), at.threats(&at.mover));
                if open.has_several() {
                    return Ok(CellSet::EMPTY);
                }
                let is_free = open.is_empty();
                if is_free {
                    open = at.free;
                }
                if forks.meets(open) || is_free && usize::from(moves) > NEEDS {
                    return Err((forks & open).lowest());
                }
                if is_free {
                    open = at.fork_defences(at.threats(&at.opponent).1) | forcing;
                    if moves == 3 {
                        open &= at.quick_attacks(forcing);
                    }
                }
                for part in [open & forcing, open - forcing] {
                    for cell in part.iter() {
                        let next = at.after(cell);
                        let holds = match moves - 1 {
                            2 => stops_forks(&next),
                            left if usize::from(left) >= NEEDS => {
                                self.defend(&next.recounted(), left).is_ok()
                            }
                            left => self.defend(&next, left).is_ok(),
                        };
                        if !holds {
                            return Err(CellSet::only(cell));
                        }
                    }
                }
                Ok(CellSet::EMPTY)
            },
        )
    }

    /// The attacker has at most one win in one.
    fn defend(&mut self, at: &LineSets, moves: u8) -> Defence {
        vectorised(
            #[inline(always)]
            || {
                self.steps += 1;
                if self.steps > MOST_STEPS {
                    return Err(CellSet::EMPTY);
                }
                let (mut open, (forcing, forks)) = (at.wins(&at.opponent), at.threats(&at.mover));
                if open.is_empty() {
                    if !forks.is_empty() || at.free.is_empty() {
                        return Ok(forks.lowest());
                    }
                    open = forcing;
                    if usize::from(moves) <= NEEDS {
                        open |= at.fork_defences(at.threats(&at.opponent).1);
                    }
                }
                // Ranking takes as long as a short refutation, so one threat goes before it.
                let mut cell = (open & forcing).first();
                for _ in 0..DEFENCES {
                    let Some(tried) = cell.take().or_else(|| likeliest_defence(at, open)) else {
                        break;
                    };
                    if self.attack(&at.after(tried), moves).is_ok() {
                        return Ok(CellSet::only(tried));
                    }
                    open -= CellSet::only(tried);
                }
                Err(CellSet::EMPTY)
            },
        )
    }

    fn threaten(&mut self, at: &LineSets, moves: u8) -> CellSet {
        vectorised(
            #[inline(always)]
            || {
                self.steps += 1;
                let (blocks, (forcing, forks)) = (at.wins(&at.opponent), at.threats(&at.mover));
                let open = if blocks.is_empty() { at.free } else { blocks };
                if blocks.has_several() {
                    return CellSet::EMPTY;
                }
                if forks.meets(open) || moves <= 2 || self.steps > MOST_STEPS {
                    return (forks & open).lowest();
                }
                for cell in (forcing & open).iter() {
                    let next = at.after(cell);
                    let block = next.wins(&next.opponent).first().expect("the move makes a threat");
                    let next = next.after(block);
                    if !next.mover.needs[1].is_empty()
                        && !self.threaten(&next, moves - 1).is_empty()
                    {
                        return CellSet::only(cell);
                    }
                }
                CellSet::EMPTY
            },
        )
    }
}

/// Whether the mover holds against an opponent who has two moves left, and so needs a fork.
#[inline(always)]
fn stops_forks(at: &LineSets) -> bool {
    let (_, forks) = at.threats(&at.opponent);
    if forks.is_empty() {
        return true;
    }
    let mut open = at.wins(&at.opponent);
    if open.is_empty() {
        open = at.fork_defences(forks) | at.cells(at.mover.needs[1]);
    }
    for cell in open.iter() {
        let next = at.after(cell);
        let (blocks, (_, forks)) = (next.wins(&next.opponent), next.threats(&next.mover));
        if blocks.has_several() || !forks.meets(if blocks.is_empty() { next.free } else { blocks })
        {
            return true;
        }
    }
    false
}

#[inline(always)]
fn likeliest_defence(at: &LineSets, open: CellSet) -> Option<Cell> {
    let (own, other) = (&at.mover.needs, &at.opponent.needs);
    let near = if open.has_several() {
        open & at.masks.cells(own[1] | own[2] | other[1] | other[2])
    } else {
        CellSet::EMPTY
    };
    let mut best = (0, open.first()?);
    for cell in near.iter() {
        let (through, mut worth) = (at.masks.through(cell), 0);
        for need in 1..NEEDS {
            worth += WORTH[0][need - 1] * (own[need] & through).len()
                + WORTH[1][need - 1] * (other[need] & through).len();
        }
        best = best.max((worth, cell));
    }
    Some(best.1)
}
