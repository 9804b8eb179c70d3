//! Which search writes a proof, or a part of one.

use super::kept::KeptTables;
use super::memory::spare_bytes;
use super::runner::{Runner, prepare};
use crate::exact::Solver;
use crate::limits::{Limited, Limits, Stop};
use crate::proof::Proof;
use crate::proof::hunt::{self, Budget, Hunt};
use crate::proof::write::by_solver::{self, Writable};
use crate::proof::write::by_window;
use crate::{AnyBoard, AnyFreestyle, Board, BoardError, Player, refuse};

/// The checker supposes that an extra mark never hurts, which holds under freestyle alone.
pub fn provable(board: &AnyBoard) -> Result<AnyFreestyle<'_>, BoardError> {
    let Some(freestyle) = board.freestyle() else {
        refuse!(Rule: "proofs are written for the freestyle rule only, not {}; solve gives the value under any rule", board.shape().rule());
    };
    Ok(freestyle)
}

fn prepare_for(board: AnyFreestyle) {
    if let AnyFreestyle::Large(board) = board {
        prepare(board.shape());
    }
}

/// A proof of the value, which has passed the checker.
pub fn prove<R: Runner>(board: AnyFreestyle, runner: R) -> Result<Proof, R::Error> {
    let kept = runner.kept();
    prepare_for(board);
    runner.run(|limits| whole(board, &kept, limits, Proof::own))
}

/// What the hunt of a part starts from, and when it pauses.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    /// The files of the finished parts, to borrow from.
    pub known: &'a [&'a [u8]],
    /// Empty at first.
    pub checkpoint: &'a [u8],
    /// It gives a new checkpoint once it has searched so many positions.
    pub nodes: u64,
}

/// How the work on a `Part` has ended.
pub enum PartResult {
    File(Vec<u8>),
    Checkpoint(Vec<u8>),
    InDoubt,
}

/// Works on a `Part`. Only a hunt goes by stages, or ends in doubt.
pub fn prove_part<R: Runner>(
    board: AnyFreestyle,
    attacker: Option<Player>,
    stage: Stage,
    runner: R,
) -> Result<PartResult, R::Error> {
    let kept = runner.kept();
    prepare_for(board);
    runner.run(|mut limits| match (board, attacker) {
        (_, None) => whole(board, &kept, limits, |file, _| Ok(PartResult::File(file))),
        (AnyFreestyle::Small(board), Some(attacker)) => {
            by_solver::part(&mut kept.small(board, limits), &board, attacker, spare_bytes())
                .map(PartResult::File)
        }
        (AnyFreestyle::Large(board), Some(attacker)) => {
            let mut hunt = Hunt::new(&board, attacker, Budget::of(limits.memory, spare_bytes()));
            hunt.resume(stage.checkpoint, &mut limits)?;
            hunt.proven.borrow_from(stage.known, &mut limits)?;
            Ok(match limits.turn(stage.nodes, |limits| hunt.proof(hunt::LARGEST_PART, limits))? {
                Some(file) => file.map_or(PartResult::InDoubt, PartResult::File),
                None => PartResult::Checkpoint(hunt.checkpoint()),
            })
        }
    })
}

/// Writes a proof of the value, and gives its file to `finish`, within the same limits.
fn whole<T>(
    board: AnyFreestyle,
    kept: &KeptTables,
    mut limits: Limits,
    finish: impl FnOnce(Vec<u8>, &mut Limits) -> Result<T, Stop>,
) -> Result<T, Stop> {
    fn by<'a, P: Writable<'a>>(
        mut solver: Solver<P>,
        board: &Board<P::Set>,
    ) -> Result<(Vec<u8>, Limits<'a>), Stop> {
        // The solver is dropped here, so that its tables leave room for the check.
        let file = by_solver::proof(&mut solver, board, spare_bytes())?;
        Ok((file, std::mem::take(solver.prover.limits())))
    }
    let (file, mut limits) = match board {
        AnyFreestyle::Small(board) if by_window::suits(&board) => {
            kept.clear_prover();
            let mut prover = Solver::small(board, limits).prover;
            let file = by_window::proof(&mut prover, &board, spare_bytes())?;
            let limits = std::mem::take(prover.limits());
            drop(prover);
            match file {
                Some(file) => (file, limits),
                None => by(kept.small(board, limits), &board)?,
            }
        }
        AnyFreestyle::Small(board) => by(kept.small(board, limits), &board)?,
        AnyFreestyle::Large(board) if hunt::is_needed(&board) => {
            kept.clear_prover();
            (hunt::prove(&board, limits.memory, spare_bytes(), &mut limits)?, limits)
        }
        AnyFreestyle::Large(board) => by(kept.large(board, limits), &board)?,
    };
    finish(file, &mut limits)
}
