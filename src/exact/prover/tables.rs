//! What searches of one shape of board have proven. Threads share it, and it may outlast a call.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::line_masks::LineMasks;
use super::live_lines::LiveLines;
use super::network::{FOR_LONG_LINES, FOR_NARROW_BOARDS, FOR_SHORT_LINES, Network, network_index};
use super::order::Order;
use super::symmetry::{Key, Symmetries};
use super::task::Task;
use super::transposition::Table;
use super::verdict::Verdict;
use super::zone_cache::ZoneCache;
use crate::exact::{Role, UNLIMITED};
use crate::{CellSet, Cells, Layout, Symmetry};

/// With no limit on moves, the network repays its time where the attacker has so many lines.
const LINES_FOR_NETWORK: usize = 48;

pub struct Tables {
    pub(super) symmetries: Symmetries,
    /// `None` for cells that were renumbered.
    pub(super) masks: Option<LineMasks>,
    pub(super) table: Table,
    pub(super) by_place: Order,
    /// With lines shorter than five, neither a potential nor the zone cache repays its time.
    pub(super) has_long_lines: bool,
    /// Lines then overlap only along the board, and counting them makes too much of that direction.
    is_narrow: bool,
    zone_cache: ZoneCache,
    /// The bits of an `f32`.
    progress: AtomicU32,
}

impl Tables {
    /// Without `layout`, it knows no symmetries. It may grow to `bytes`.
    pub fn new(layout: Option<Layout>, bytes: usize) -> Self {
        let (library_bytes, shape) = (bytes / 8, layout.map(|layout| layout.shape()));
        Self {
            symmetries: Symmetries::new(layout),
            masks: layout.as_ref().map(LineMasks::new),
            table: Table::new(bytes - library_bytes),
            by_place: Order::by_place(shape),
            has_long_lines: shape.is_none_or(|shape| shape.k() >= 5),
            is_narrow: shape.is_some_and(|shape| shape.width().min(shape.height()) == shape.k()),
            zone_cache: ZoneCache::new(library_bytes),
            progress: AtomicU32::new(0),
        }
    }

    /// For a game in which a position and its mirror image may differ.
    pub fn without_symmetries(self) -> Self {
        Self { symmetries: Symmetries::new(None), ..self }
    }

    /// The share of the first moves and their replies that the latest question has dealt with.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Relaxed))
    }

    pub(super) fn set_progress(&self, share: f32) {
        self.progress.store(share.to_bits(), Relaxed);
    }

    /// The network for this position's moves, if it repays its time.
    #[inline(always)]
    pub(super) fn network(&self, position: &LiveLines, task: Task) -> Option<&'static Network> {
        let index = network_index(task.mover, task.moves);
        let repays = match (task.mover, task.moves) {
            (_, UNLIMITED) if self.has_long_lines && self.is_narrow => {
                return Some(&FOR_NARROW_BOARDS[index]);
            }
            (_, UNLIMITED) => task.attacker(position).lines.len() >= LINES_FOR_NETWORK,
            (Role::Attacker, moves) => moves > 6,
            (Role::Defender, moves) => moves > 4,
        };
        let networks = if self.has_long_lines { &FOR_LONG_LINES } else { &FOR_SHORT_LINES };
        repays.then(|| &networks[index])
    }

    /// The table's key, and the symmetry that gives it.
    ///
    /// A cell on no live line cannot matter, whoever holds it, so the key gives it to both sides.
    #[inline(always)]
    pub(super) fn key(&self, marks: [CellSet; 2]) -> (Key, Symmetry) {
        let dead = match &self.masks {
            Some(masks) => masks.dead_cells(marks),
            None => CellSet::EMPTY,
        };
        self.symmetries.key(marks[0] | dead, marks[1] | dead)
    }

    pub(super) fn turned(&self, verdict: Verdict, view: Symmetry) -> Verdict {
        let turn = |cells| self.symmetries.apply(cells, view);
        Verdict { zone: turn(verdict.zone), by: turn(verdict.by), ..verdict }
    }

    /// A success of `role` that `file` has recorded, with the other side to move.
    pub(super) fn recall(
        &self,
        role: Role,
        own: CellSet,
        other: CellSet,
        moves: u8,
    ) -> Option<Verdict> {
        let (own, view) = self.symmetries.least(own);
        let found =
            self.zone_cache.find(role, own, || self.symmetries.apply(other, view), moves)?;
        Some(self.turned(found, view.inverse()))
    }

    pub(super) fn file(&self, own: CellSet, verdict: Verdict) {
        let (own, view) = self.symmetries.least(own);
        self.zone_cache.add(own, self.turned(verdict, view));
    }
}
