//! Exact answers past 64 cells under freestyle: by the small prover if few cells still matter, and otherwise by the
//! threat search for a win at any distance, and by `bounded` for a win within so many moves.

use std::sync::Arc;

use super::bounded;
use super::by_threats::ThreatProofs;
use super::prover::Prover;
use super::prover::live_lines::LiveLines;
use super::prover::tables::Tables;
use super::prover::task::Task;
use super::question::{Prove, UNLIMITED};
use super::role::Role;
use super::solver::Solver;
use super::sparse::{self, few_live_cells, lines_of};
use crate::limits::{Limited, Limits, Stop};
use crate::{Board, Cell, CellSet, Cells, Freestyle, Player, WideSet};

type WideBoard = Board<WideSet>;

/// It answers for one position, and for those that can follow it.
pub struct LargeProver<'a> {
    small: Prover<'a>,
    /// By attacker. Renumbering leaves out the root's marks, so the same cells of X and of O differ.
    tables: [Arc<Tables>; 2],
    /// The free cells on live lines, if they fit one word. The others can never matter again.
    renumbered: Option<Vec<Cell>>,
    by_threats: ThreatProofs,
}

impl<'a> Solver<LargeProver<'a>> {
    /// Threads work only where few cells still matter.
    pub fn large(board: Freestyle<WideSet>, limits: Limits<'a>) -> Self {
        let bytes = limits.memory;
        let tables = [(); 2].map(|()| Arc::new(Tables::new(None, bytes / 2)));
        let small = Prover::new(tables[0].clone(), limits);
        let renumbered = few_live_cells(&board);
        Self {
            prover: LargeProver { small, tables, renumbered, by_threats: ThreatProofs::new(bytes) },
        }
    }
}

impl<'a> LargeProver<'a> {
    /// The 64-cell prover, ready for `attacker`, and the cell that each of its numbers stands for.
    pub fn on_live_cells(&mut self, attacker: Player) -> Option<(&mut Prover<'a>, &[Cell])> {
        self.small.consult(&self.tables[attacker as usize]);
        Some((&mut self.small, self.renumbered.as_ref()?))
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
        self.by_threats.line(board, winner)
    }

    fn search(&mut self, board: &WideBoard, attacker: Player, moves: u8) -> Result<bool, Stop> {
        // Going over the lines takes as long as many nodes, so the limits are checked each time.
        self.limits().check()?;
        if let Some((small, cells)) = self.on_live_cells(attacker) {
            let renumber = |set: WideSet| {
                (0..cells.len()).filter(|&index| set.contains(cells[index])).collect::<CellSet>()
            };
            let side = |side| (renumber(board.marks(side)), lines_of(board, side).map(renumber));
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
            self.by_threats.prove(board, attacker, self.small.limits())
        } else {
            bounded::can_win(board, attacker, moves, self.limits())
        }
    }
}
