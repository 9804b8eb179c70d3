//! The prover's and the player's tables, kept between calls.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::exact::{LargeProver, Prover, Solver, Tables};
use crate::limits::Limits;
use crate::play::{RootSearch, TranspositionTable};
use crate::{Freestyle, Shape, WideSet};

/// Each for the latest shape of board that it served.
#[derive(Default)]
struct Kept {
    prover: Option<(Shape, Arc<Tables>)>,
    /// A search has it to itself while it runs, as it may grow.
    player: Option<(Shape, TranspositionTable)>,
}

/// Its clones share the tables.
#[derive(Clone, Default)]
pub struct KeptTables(Arc<Mutex<Kept>>);

impl KeptTables {
    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// See `Tables::progress`. It is not measured past 64 cells.
    pub fn progress(&self) -> Option<f32> {
        self.lock().prover.as_ref().map(|(_, tables)| tables.progress())
    }

    pub fn clear(&self) {
        *self.lock() = Kept::default();
    }

    /// Frees the prover's memory, for a search that has other uses for it.
    pub(super) fn clear_prover(&self) {
        self.lock().prover = None;
    }

    /// Gives `search` the table that the last one left, if that suits it.
    pub(super) fn lend(&self, shape: Shape, search: &mut RootSearch) {
        let suits = |(kept, table): &(Shape, TranspositionTable)| {
            *kept == shape && table.fits_in_place_of(&search.table)
        };
        if let Some((_, table)) = self.lock().player.take().filter(suits) {
            search.table = table;
        }
    }

    pub(super) fn take_back(&self, shape: Shape, search: &mut RootSearch) {
        let mut table = std::mem::replace(&mut search.table, TranspositionTable::new(0));
        table.age(search.nodes as usize);
        self.lock().player = Some((shape, table));
    }

    pub(super) fn small<'a>(&self, board: Freestyle, limits: Limits<'a>) -> Solver<Prover<'a>> {
        let kept = &mut self.lock().prover;
        kept.take_if(|(shape, _)| *shape != board.shape());
        let new = || (board.shape(), Arc::new(Tables::new(Some(*board.layout()), limits.memory)));
        Solver::sharing(kept.get_or_insert_with(new).1.clone(), limits)
    }

    /// Its tables serve one root only, so they are not kept.
    pub(super) fn large<'a>(
        &self,
        board: Freestyle<WideSet>,
        limits: Limits<'a>,
    ) -> Solver<LargeProver<'a>> {
        self.clear_prover();
        Solver::large(board, limits)
    }
}
