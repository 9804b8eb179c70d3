//! What searches of one shape of board have proven. Threads share it, and it may outlast a call.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::line_masks::Grid;
use super::network::{FOR_LONG_LINES, FOR_SHORT_LINES, Network, network_index};
use super::order::Order;
use super::symmetry::{Key, Symmetries};
use super::task::Task;
use super::transposition::Table;
use super::verdict::Outcome;
use super::zone_cache::Library;
use crate::exact::Role;
use crate::{CellSet, Cells, Rules, Symmetry};

pub struct Knowledge {
    pub(super) symmetries: Symmetries,
    /// `None` for cells that were renumbered.
    pub(super) grid: Option<Grid>,
    pub(super) table: Table,
    pub(super) by_place: Order,
    /// With lines shorter than five, neither weighing nor the library repays its time.
    pub(super) has_long_lines: bool,
    library: Library,
    /// The bits of an `f32`.
    progress: AtomicU32,
}

impl Knowledge {
    /// Without `rules`, it knows no symmetries. It may grow to `bytes`.
    pub fn new(rules: Option<Rules>, bytes: usize) -> Self {
        let library_bytes = bytes / 8;
        Self {
            symmetries: Symmetries::new(rules),
            grid: rules.as_ref().map(Grid::new),
            table: Table::new(bytes - library_bytes),
            by_place: Order::by_place(rules.map(|rules| rules.shape())),
            has_long_lines: rules.is_none_or(|rules| rules.shape().k() >= 5),
            library: Library::new(library_bytes),
            progress: AtomicU32::new(0),
        }
    }

    /// The share of the first moves and their replies that the latest question has dealt with.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Relaxed))
    }

    pub(super) fn set_progress(&self, share: f32) {
        self.progress.store(share.to_bits(), Relaxed);
    }

    pub(super) fn network(&self, task: Task) -> &'static Network {
        let networks = if self.has_long_lines { &FOR_LONG_LINES } else { &FOR_SHORT_LINES };
        &networks[network_index(task.mover, task.moves)]
    }

    /// The table's key, and the symmetry that gives it.
    ///
    /// A cell on no live line cannot matter, whoever holds it, so the key gives it to both sides.
    #[inline(always)]
    pub(super) fn key(&self, marks: [CellSet; 2]) -> (Key, Symmetry) {
        let dead = match &self.grid {
            Some(grid) => grid.dead_cells(marks),
            None => CellSet::EMPTY,
        };
        self.symmetries.key(marks[0] | dead, marks[1] | dead)
    }

    pub(super) fn turned(&self, outcome: Outcome, view: Symmetry) -> Outcome {
        let turn = |cells| self.symmetries.apply(cells, view);
        Outcome { zone: turn(outcome.zone), by: turn(outcome.by), ..outcome }
    }

    /// A success of `role` that `file` has recorded, with the other side to move.
    pub(super) fn recall(
        &self,
        role: Role,
        own: CellSet,
        other: CellSet,
        moves: u8,
    ) -> Option<Outcome> {
        let (own, view) = self.symmetries.least(own);
        let found = self.library.find(role, own, || self.symmetries.apply(other, view), moves)?;
        Some(self.turned(found, view.inverse()))
    }

    pub(super) fn file(&self, own: CellSet, outcome: Outcome) {
        let (own, view) = self.symmetries.least(own);
        self.library.add(own, self.turned(outcome, view));
    }
}
