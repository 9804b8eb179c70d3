//! The memory and threads of exact searches, and what they keep between calls.

use std::fs::read_to_string;
use std::sync::{Arc, Mutex, PoisonError};

use crate::exact::{LargeProver, Prover, Solver, Tables};
use crate::limits::{Budget, Limited, Stop};
use crate::proof::hunt::{self, Hunt};
use crate::proof::write::by_solver::{self, Writable};
use crate::{AnyBoard, Board, Player, Shape, WideSet};

/// What is known of the latest shape of board.
type Kept = Option<(Shape, Arc<Tables>)>;

#[derive(Clone)]
pub struct Workshop {
    pub bytes: usize,
    pub threads: usize,
    kept: Option<Arc<Mutex<Kept>>>,
}

impl Workshop {
    pub fn for_one_call(bytes: usize) -> Self {
        Self { bytes, threads: 1, kept: None }
    }

    /// It and its clones share one table, of `bytes` or of as much as the machine can spare.
    pub fn lasting(bytes: usize, threads: usize) -> Self {
        Self { bytes: bytes.min(spare_bytes()), threads, kept: Some(Arc::default()) }
    }

    fn with_kept<T>(&self, work: impl FnOnce(&mut Kept) -> T) -> T {
        match &self.kept {
            Some(kept) => work(&mut kept.lock().unwrap_or_else(PoisonError::into_inner)),
            None => work(&mut None),
        }
    }

    /// See `Tables::progress`. It is not measured past 64 cells.
    pub fn progress(&self) -> Option<f32> {
        self.with_kept(|kept| kept.as_ref().map(|(_, tables)| tables.progress()))
    }

    pub(super) fn small<'a>(&self, board: &Board, budget: Budget<'a>) -> Solver<Prover<'a>> {
        let tables = self.with_kept(|kept| {
            kept.take_if(|(shape, _)| *shape != board.shape());
            let new = || (board.shape(), Arc::new(Tables::new(Some(*board.layout()), self.bytes)));
            kept.get_or_insert_with(new).1.clone()
        });
        Solver::sharing(tables, self.threads, budget)
    }

    /// Its tables serve one root only, and they take the place of the one that was kept.
    pub(super) fn large<'a>(
        &self,
        board: &Board<WideSet>,
        budget: Budget<'a>,
    ) -> Solver<LargeProver<'a>> {
        self.with_kept(Option::take);
        Solver::large_on(board, self.bytes, self.threads, budget)
    }

    /// The file of a proof of the value, and what is left of `budget`.
    pub(super) fn proof<'a>(
        &self,
        board: &AnyBoard,
        mut budget: Budget<'a>,
    ) -> Result<(Vec<u8>, Budget<'a>), Stop> {
        fn by<'a, P: Writable<'a>>(
            mut solver: Solver<P>,
            board: &Board<P::Set>,
        ) -> Result<(Vec<u8>, Budget<'a>), Stop> {
            let file = by_solver::proof(&mut solver, board, spare_bytes())?;
            Ok((file, std::mem::replace(solver.budget(), Budget::new(None))))
        }
        match board {
            AnyBoard::Small(board) => by(self.small(board, budget), board),
            AnyBoard::Large(board) if hunt::is_needed(board) => {
                self.with_kept(Option::take);
                Ok((hunt::prove(board, self.bytes, spare_bytes(), &mut budget)?, budget))
            }
            AnyBoard::Large(board) => by(self.large(board, budget), board),
        }
    }

    /// The file of a `Part`. A hunt borrows from the files of `known` parts, and gives `None` in doubt.
    pub fn part(
        &self,
        board: &AnyBoard,
        attacker: Option<Player>,
        known: &[&[u8]],
        mut budget: Budget,
    ) -> Result<Option<Vec<u8>>, Stop> {
        match (board, attacker) {
            (_, None) => Ok(Some(self.proof(board, budget)?.0)),
            (AnyBoard::Small(board), Some(attacker)) => {
                by_solver::part(&mut self.small(board, budget), board, attacker, spare_bytes())
                    .map(Some)
            }
            (AnyBoard::Large(board), Some(attacker)) => {
                let mut hunt = Hunt::new(board, attacker, self.bytes, spare_bytes());
                known.iter().try_for_each(|file| hunt.learn(file, &mut budget))?;
                hunt.proof(hunt::FLOORS[0], &mut budget)
            }
        }
    }
}

/// Three quarters of the memory that is free for this process, where Linux tells that.
///
/// Linux grants more than it has, and ends a process that uses it. Elsewhere a table stops growing
/// when it is refused.
pub fn spare_bytes() -> usize {
    let number = |path: &str| read_to_string(path).ok()?.trim().parse::<u64>().ok();
    let available = read_to_string("/proc/meminfo").ok().and_then(|text| {
        let line = text.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
        Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
    });
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    let limits = std::path::Path::new(group)
        .ancestors()
        .map(|group| format!("/sys/fs/cgroup{}/memory.max", group.display()))
        .chain(["/sys/fs/cgroup/memory/memory.limit_in_bytes".into()]);
    let least = limits.filter_map(|path| number(&path)).chain(available).min();
    least.and_then(|bytes| usize::try_from(bytes / 4 * 3).ok()).unwrap_or(usize::MAX)
}
