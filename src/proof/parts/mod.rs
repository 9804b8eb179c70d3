//! A proof in parts: which positions are still to be proven, and how their proofs join.
//!
//! The plan is made afresh from the finished parts each time, so they may come in any order.

mod known;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::hunt;
use super::write::{Cover, statement};
use crate::exact::prover::Prover;
use crate::exact::prover::live_lines::LiveLines;
use crate::exact::prover::tables::Tables;
use crate::exact::prover::task::Task;
use crate::exact::{Role, UNLIMITED};
use crate::limits::{Limits, Stop};
use crate::proof::check::{Link, Refusal, View};
use crate::{Board, Cell, CellSet, Cells, Player, WideSet};
use known::{Known, Success};

/// With so few free cells a game could end within the plies that a split takes.
const TOO_FEW_CELLS: usize = 5;
/// For the searches that only choose how to split.
const PLANNING_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// From the root to the position.
    pub moves: Vec<Cell>,
    /// The side whose win is to be proven or refuted. `None` asks for the whole proof.
    pub attacker: Option<Player>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Plan {
    /// These parts, the most telling first.
    Wants(Vec<Part>),
    Done(Vec<u8>),
}

#[derive(Clone, Copy)]
enum Split {
    /// Each part tells whether the attacker wins, so the defender is supposed to hold until one does.
    Exact,
    /// A hunt proves only wins, so it takes a guess at the winner and at the mover's best move.
    Hunted(Player, Cell),
    Whole,
}

pub struct Parts {
    root: Board<WideSet>,
    split: Split,
    known: Known,
    /// A finished part that is the whole proof.
    whole: Option<Vec<u8>>,
    /// The positions that the present plan has come to, each in its canonical view, and the attacker.
    visited: FxHashSet<(Board<WideSet>, Player)>,
}

/// How a position stands with the parts so far.
enum Progress {
    Settled(Success),
    Open {
        wanted: Vec<Part>,
        /// Whether a move has failed that was supposed to succeed.
        is_upset: bool,
    },
}

impl Parts {
    /// The joined proof may take `proof_bytes`.
    pub fn new(
        root: &Board<WideSet>,
        proof_bytes: usize,
        limits: &mut Limits,
    ) -> Result<Self, Stop> {
        let split = if root.is_over() || root.legal_moves().len() <= TOO_FEW_CELLS {
            Split::Whole
        } else if root.shape().cell_count() <= CellSet::CAPACITY {
            Split::Exact
        } else if hunt::is_needed(root) {
            let (winner, best) = hunt::likely_winner(root, PLANNING_BYTES, limits)?;
            Split::Hunted(winner, best)
        } else {
            Split::Whole
        };
        let known = Known::new(root.shape(), proof_bytes);
        Ok(Self { root: *root, split, known, whole: None, visited: FxHashSet::default() })
    }

    /// Checks a finished part, and takes it in.
    pub fn add(&mut self, file: &[u8], limits: &mut Limits) -> Result<Result<(), Refusal>, Stop> {
        let said = self.known.add(file, limits)?;
        Ok(said.map(|said| {
            if said == statement(&self.root, said.value) && said.value.abs() <= 1 {
                self.whole = Some(file.to_vec());
            }
        }))
    }

    /// Whether its parts are proven by hunts, which can borrow from those that are finished.
    pub fn is_hunted(&self) -> bool {
        matches!(self.split, Split::Hunted(..))
    }

    /// For when a hunt doubts its part. The whole root is then one part, in which it can change course.
    pub fn stop_splitting(&mut self) {
        self.split = Split::Whole;
    }

    pub fn plan(&mut self, limits: &mut Limits) -> Result<Plan, Stop> {
        if let Some(file) = &self.whole {
            return Ok(Plan::Done(file.clone()));
        }
        let (root, mover) = (self.root, self.root.turn());
        let attackers = match self.split {
            Split::Exact => root.contenders().collect(),
            Split::Hunted(winner, _) => vec![winner],
            Split::Whole => return Ok(Plan::Wants(vec![Part { moves: vec![], attacker: None }])),
        };
        let (mut all_wanted, mut holds) = (Vec::new(), Vec::new());
        self.visited.clear();
        for attacker in attackers {
            let plies = match (attacker == mover, self.split) {
                (true, _) => 2,
                (false, Split::Exact) => 3,
                (false, _) => 1,
            };
            match self.settle(&root, attacker, &mut Vec::new(), plies, limits)? {
                Progress::Settled(Success { side, link }) if side == attacker => {
                    return Ok(self.done(if side == mover { 1 } else { -1 }, &[link.to]));
                }
                Progress::Settled(success) => holds.push(success.link.to),
                Progress::Open { wanted, .. } => all_wanted.extend(wanted),
            }
        }
        Ok(match (&holds[..], self.split) {
            _ if !all_wanted.is_empty() => Plan::Wants(all_wanted),
            // The mover holds the second attack. On an empty board it steals the defence against the first.
            (&[first, ..], Split::Exact) => self.done(0, &[holds[holds.len() - 1], first]),
            _ => {
                self.stop_splitting();
                self.plan(limits)?
            }
        })
    }

    fn done(&self, value: i8, roots: &[View]) -> Plan {
        Plan::Done(self.known.file(&statement(&self.root, value), roots))
    }

    /// Whether `attacker` wins `board`, which `moves` lead to. Parts lie up to `plies` further on.
    fn settle(
        &mut self,
        board: &Board<WideSet>,
        attacker: Player,
        moves: &mut Vec<Cell>,
        plies: u8,
        limits: &mut Limits,
    ) -> Result<Progress, Stop> {
        limits.check()?;
        if let Some(success) = self.known.success(board, attacker)? {
            return Ok(Progress::Settled(success));
        }
        let is_new = self.visited.insert((board.canonical(), attacker));
        if !is_new || plies == 0 {
            let part = is_new.then(|| Part { moves: moves.clone(), attacker: Some(attacker) });
            return Ok(Progress::Open { wanted: part.into_iter().collect(), is_upset: false });
        }
        let (mover, is_attacking) = (board.turn(), board.turn() == attacker);
        let is_favourite = is_attacking == matches!(self.split, Split::Hunted(..));
        let standing = self.known.standing(board, mover.other());
        let (mut cover, mut all_wanted) = (Cover::new(board.legal_moves()), Vec::new());
        let (mut is_open, mut focus) = (false, None);
        for (rank, cell) in self.ordered(board, attacker).into_iter().enumerate() {
            // Splitting each of a defender's moves again would make thousands of parts.
            let further = if is_attacking || rank == 0 { plies - 1 } else { 0 };
            moves.push(cell);
            let progress = self.settle(&board.after(cell), attacker, moves, further, limits)?;
            moves.pop();
            match progress {
                Progress::Settled(Success { side, link }) if side == mover => {
                    return Ok(Progress::Settled(Success {
                        side,
                        link: Link { cell, to: link.to },
                    }));
                }
                Progress::Settled(Success { link, .. }) => {
                    cover.add(link, &standing, &self.known.claims)
                }
                Progress::Open { wanted, .. } if is_favourite && rank == 0 => {
                    return Ok(Progress::Open { wanted, is_upset: false });
                }
                Progress::Open { wanted, is_upset } => {
                    is_open = true;
                    if is_upset && focus.is_none() && !wanted.is_empty() {
                        focus = Some(wanted.clone());
                    }
                    all_wanted.extend(wanted);
                }
            }
        }
        if is_open {
            // A move that has beaten the best defence may win, and then the others do not matter.
            return Ok(Progress::Open {
                wanted: focus.unwrap_or(all_wanted),
                is_upset: is_favourite,
            });
        }
        Ok(Progress::Settled(self.known.join(&cover, mover.other())?))
    }

    /// All the legal moves, the most promising first.
    fn ordered(&self, board: &Board<WideSet>, attacker: Player) -> Vec<Cell> {
        let mut cells = match self.split {
            Split::Hunted(_, best) if board.turn() == attacker => {
                let mut cells = hunt::by_preference(board);
                cells.sort_by_key(|&cell| cell != best);
                cells
            }
            Split::Hunted(..) => hunt::by_preference(board),
            _ => in_the_provers_order(&board.converted(), attacker),
        };
        let blocks = board.blocks();
        cells.sort_by_key(|&cell| !blocks.contains(cell));
        cells
    }
}

fn in_the_provers_order(board: &Board, attacker: Player) -> Vec<Cell> {
    let tables = Arc::new(Tables::new(Some(*board.layout()), PLANNING_BYTES));
    let (position, free) = (&LiveLines::stack(board)[0], board.legal_moves());
    let task = Task::new(Role::of(board.turn(), attacker), UNLIMITED);
    let order = Prover::new(tables, Limits::default()).order(position, task, free);
    let mut cells: Vec<_> = order.sorted(free).collect();
    cells.sort_by_key(|&cell| !position.replies().contains(cell));
    cells
}
