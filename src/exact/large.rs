//! Exact answers past 64 cells: by the small prover if few cells still matter, and otherwise by the
//! threat search for a win at any distance, and by `bounded` for a win within so many moves.

use std::sync::Arc;

use super::bounded;
use super::prover::Prover;
use super::prover::live_lines::LiveLines;
use super::prover::tables::Tables;
use super::prover::task::Task;
use super::question::{Prove, UNLIMITED};
use super::role::Role;
use super::solver::Solver;
use super::sparse;
use crate::limits::{Limited, Limits, Stop};
use crate::play::ThreatSearch;
use crate::{Board, Cell, CellSet, Cells, Player, WideSet};

type WideBoard = Board<WideSet>;

/// It answers for one position, and for those that can follow it.
pub struct LargeProver<'a> {
    small: Prover<'a>,
    /// By attacker. Renumbering leaves out the root's marks, so the same cells of X and of O differ.
    tables: [Arc<Tables>; 2],
    /// The free cells on live lines, if they fit one word. The others can never matter again.
    renumbered: Option<Vec<Cell>>,
    /// The latest threat search for each side, which the next turn takes up again.
    searches: [Option<(WideBoard, ThreatSearch<'static>)>; 2],
    bytes: usize,
}

/// The free cells of each line that `side` can still complete.
fn live_lines(board: &WideBoard, side: Player) -> impl Iterator<Item = WideSet> {
    sparse::live_lines(board.shape(), board.marks(side), board.marks(side.other()))
}

/// The free cells on live lines, if the small prover has room for them.
pub fn few_live_cells(board: &WideBoard) -> Option<Vec<Cell>> {
    let mut live = WideSet::EMPTY;
    for line in live_lines(board, Player::X).chain(live_lines(board, Player::O)) {
        live |= line;
        if live.len() > CellSet::CAPACITY {
            return None;
        }
    }
    Some(live.iter().collect())
}

impl<'a> Solver<LargeProver<'a>> {
    /// Threads work only where few cells still matter.
    pub fn large(board: &WideBoard, limits: Limits<'a>) -> Self {
        let bytes = limits.memory;
        let tables = [(); 2].map(|()| Arc::new(Tables::new(None, bytes / 2)));
        let small = Prover::new(tables[0].clone(), limits);
        let renumbered = few_live_cells(board);
        Self { prover: LargeProver { small, tables, renumbered, searches: [None, None], bytes } }
    }
}

impl<'a> LargeProver<'a> {
    /// The 64-cell prover, ready for `attacker`, and the cell that each of its numbers stands for.
    pub fn on_live_cells(&mut self, attacker: Player) -> Option<(&mut Prover<'a>, &[Cell])> {
        self.small.consult(&self.tables[attacker as usize]);
        Some((&mut self.small, self.renumbered.as_ref()?))
    }

    fn by_threats(&mut self, board: &WideBoard, attacker: Player) -> Result<bool, Stop> {
        let latest = &mut self.searches[attacker as usize];
        latest.take_if(|(searched, _)| searched != board);
        let (_, search) = latest
            .get_or_insert_with(|| (*board, ThreatSearch::of(board, attacker, self.bytes / 2)));
        // Its failure proves nothing, so the question stays open for a bounded search.
        if search.prove(None, self.small.limits())? { Ok(true) } else { Err(Stop::TurnOver) }
    }
}

impl<'a> Limited<'a> for LargeProver<'a> {
    fn limits(&mut self) -> &mut Limits<'a> {
        self.small.limits()
    }
}

impl<'a> Prove<'a> for LargeProver<'a> {
    type Set = WideSet;

    fn winning_line(&self, board: &WideBoard, winner: Player) -> Option<Vec<Cell>> {
        let (searched, search) = self.searches[winner as usize].as_ref()?;
        (searched == board && search.is_proven()).then(|| search.line())
    }

    fn search(&mut self, board: &WideBoard, attacker: Player, moves: u8) -> Result<bool, Stop> {
        // Going over the lines takes as long as many nodes, so the limits are checked each time.
        self.limits().check()?;
        if let Some((small, cells)) = self.on_live_cells(attacker) {
            let renumber = |set: WideSet| {
                (0..cells.len()).filter(|&index| set.contains(cells[index])).collect::<CellSet>()
            };
            let side = |side| (renumber(board.marks(side)), live_lines(board, side).map(renumber));
            let mut stack = LiveLines::stack_of(
                renumber(board.free_cells()),
                [board.turn(), board.turn().other()].map(side),
            );
            let task = Task::new(Role::of(board.turn(), attacker), moves);
            return Ok(small.decide(&mut stack, task)?.succeeds == Role::Attacker);
        }
        if sparse::has_too_few_lines(board, attacker) {
            return Ok(false);
        }
        if moves == UNLIMITED {
            self.by_threats(board, attacker)
        } else {
            bounded::can_win(board, attacker, moves, self.limits())
        }
    }
}
