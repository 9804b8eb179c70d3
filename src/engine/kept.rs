//! The prover's tables, kept between calls.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::exact::{LargeProver, Prover, Solver, Tables};
use crate::limits::Limits;
use crate::{Freestyle, Shape, WideSet};

/// What is known of the latest shape of board.
type Kept = Option<(Shape, Arc<Tables>)>;

/// Its clones share the tables.
#[derive(Clone, Default)]
pub struct KeptTables(Arc<Mutex<Kept>>);

impl KeptTables {
    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// See `Tables::progress`. It is not measured past 64 cells.
    pub fn progress(&self) -> Option<f32> {
        self.lock().as_ref().map(|(_, tables)| tables.progress())
    }

    /// Frees the memory, for a search that has other uses for it.
    pub(super) fn clear(&self) {
        self.lock().take();
    }

    pub(super) fn small<'a>(&self, board: Freestyle, limits: Limits<'a>) -> Solver<Prover<'a>> {
        let mut kept = self.lock();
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
        self.clear();
        Solver::large(board, limits)
    }
}
