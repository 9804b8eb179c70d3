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

/// The file of a `Part`. A hunt borrows from the files of `known` parts, and gives `None` in doubt.
pub fn prove_part<R: Runner>(
    board: AnyFreestyle,
    attacker: Option<Player>,
    known: &[&[u8]],
    runner: R,
) -> Result<Option<Vec<u8>>, R::Error> {
    let kept = runner.kept();
    prepare_for(board);
    runner.run(|mut limits| match (board, attacker) {
        (_, None) => whole(board, &kept, limits, |file, _| Ok(Some(file))),
        (AnyFreestyle::Small(board), Some(attacker)) => {
            by_solver::part(&mut kept.small(board, limits), &board, attacker, spare_bytes())
                .map(Some)
        }
        (AnyFreestyle::Large(board), Some(attacker)) => {
            let mut hunt = Hunt::new(&board, attacker, Budget::of(limits.memory, spare_bytes()));
            hunt.proven.borrow_from(known, &mut limits)?;
            hunt.proof(hunt::LARGEST_PART, &mut limits)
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
