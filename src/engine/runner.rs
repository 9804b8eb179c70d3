//! How the engine's callers have a search run, and what must be ready before it starts.

use std::time::Duration;

use super::kept::KeptTables;
use crate::limits::{Limits, Stop};
use crate::{AnyBoard, Rule, Shape, play};

/// The caller's way to run a search. It is not asked when the 3x3 table has the answer, so that it
/// can do what would cost more than a look-up, such as release a lock.
pub trait Runner {
    type Error;

    /// The tables that earlier calls have left. By default, there are none.
    fn kept(&self) -> KeptTables {
        KeptTables::default()
    }

    fn run<T: Send>(
        self,
        search: impl FnOnce(Limits) -> Result<T, Stop> + Send,
    ) -> Result<T, Self::Error>;
}

/// Runs a search in place.
impl Runner for Limits<'_> {
    type Error = Stop;

    fn run<T: Send>(
        self,
        search: impl FnOnce(Limits) -> Result<T, Stop> + Send,
    ) -> Result<T, Stop> {
        search(self)
    }
}

/// Runs a search in place, with the tables of those before it.
pub struct Keeping<'a, 'b>(pub &'a KeptTables, pub Limits<'b>);

impl Runner for Keeping<'_, '_> {
    type Error = Stop;

    fn kept(&self) -> KeptTables {
        self.0.clone()
    }

    fn run<T: Send>(
        self,
        search: impl FnOnce(Limits) -> Result<T, Stop> + Send,
    ) -> Result<T, Stop> {
        search(self.1)
    }
}

/// Builds the tables for a shape before the runner lets other threads in. A process that forked
/// while they were half built would wait for them for ever.
pub fn prepare(shape: Shape) {
    play::prepare(shape);
    if shape.is_classic() {
        crate::exact::classic::prepare();
    }
}

/// `prepare`, for the boards on which an exact search asks the player.
pub fn prepare_exact(board: &AnyBoard) {
    if matches!(board, AnyBoard::Large(_)) || board.shape().rule() != Rule::Freestyle {
        prepare(board.shape());
    }
}

/// Most exact answers on a large board would never come, so there a call has a limit by default.
pub fn default_time_limit(board: &AnyBoard) -> Option<Duration> {
    matches!(board, AnyBoard::Large(_)).then_some(Duration::from_secs(10))
}

/// Evaluates an expression with a solver for the board, which `$kept` makes within `$limits`.
macro_rules! with_solver {
    ($any:expr, $kept:expr, $limits:expr, |$solver:ident, $board:ident| $work:expr) => {
        match $any.freestyle() {
            Some($crate::AnyFreestyle::Small(freestyle)) => {
                let ($solver, $board) = (&mut $kept.small(freestyle, $limits), &*freestyle);
                $work
            }
            Some($crate::AnyFreestyle::Large(freestyle)) => {
                let ($solver, $board) = (&mut $kept.large(freestyle, $limits), &*freestyle);
                $work
            }
            None => {
                let $board = &$any.widened();
                $kept.clear_prover();
                let $solver = &mut $crate::exact::Solver::any_rule($board, $limits);
                $work
            }
        }
    };
}
pub(super) use with_solver;
