//! The one place that chooses how a question is answered: from the 3x3 table, by a prover, or
//! by the player.

mod kept;
#[cfg(test)]
mod tests;
mod timed;

pub use kept::{Workshop, spare_bytes};
pub use timed::{Choice, Means};

use std::time::Duration;

use fastrand::Rng;

use crate::exact::{classic, few_live_cells};
use crate::limits::{Budget, Limited, Stop};
use crate::play::{self, Level};
use crate::proof::Proof;
use crate::proof::check::Refusal;
use crate::{Analysis, AnyBoard, Board, Cell, Cells, Grade, Shape, Value, notation, with_board};

/// The memory that the tables of one call may take, unless it is told otherwise.
pub const DEFAULT_BYTES: usize = 256 << 20;

/// The caller's way to run a search. It is not asked when the table has the answer, so that it can
/// do what would cost more than a look-up, such as release a lock.
pub trait Runner {
    type Error;

    /// What an exact search has to work with.
    fn workshop(&self) -> Workshop {
        Workshop::for_one_call(DEFAULT_BYTES)
    }

    fn run<T: Send>(
        self,
        search: impl FnOnce(Budget) -> Result<T, Stop> + Send,
    ) -> Result<T, Self::Error>;
}

/// Evaluates an expression with a solver for the board.
macro_rules! solving {
    ($any:expr, $workshop:expr, $runner:expr, |$solver:ident, $board:ident| $work:expr) => {{
        let workshop = $workshop;
        match $any {
            AnyBoard::Small($board) => $runner.run(|budget| {
                let $solver = &mut workshop.small($board, budget);
                $work
            }),
            AnyBoard::Large($board) => {
                prepare($board.shape());
                $runner.run(|budget| {
                    let $solver = &mut workshop.large($board, budget);
                    $work
                })
            }
        }
    }};
}

/// Builds the player's tables before the runner lets other threads in. A process that forked while
/// they were half built would wait for them for ever.
fn prepare(shape: Shape) {
    play::prepare(shape.k());
}

/// `prepare`, for the boards on which an exact search asks the player.
pub fn prepare_exact(board: &AnyBoard) {
    if small(board).is_none() {
        prepare(board.shape());
    }
}

/// Most exact answers on a large board would never come, so there a call has a limit by default.
pub fn default_time_limit(board: &AnyBoard) -> Option<Duration> {
    matches!(board, AnyBoard::Large(_)).then_some(Duration::from_secs(10))
}

#[inline(always)]
fn small(board: &AnyBoard) -> Option<&Board> {
    if let AnyBoard::Small(board) = board { Some(board) } else { None }
}

/// The answer for a board that needs no search.
#[inline(always)]
pub fn at_once(board: &AnyBoard) -> Option<classic::Answer> {
    classic::answer(small(board)?)
}

/// `at_once` for the compact text of a valid board, without making the board.
#[inline(always)]
pub fn at_once_from_text(text: &str) -> Option<classic::Answer> {
    let (x, o) = notation::read_compact(text)?;
    classic::look_up_marks(x, o)
}

pub fn value<R: Runner>(board: &AnyBoard, runner: R) -> Result<Value, R::Error> {
    match at_once(board) {
        Some(answer) => Ok(answer.score.value()),
        None => solving!(board, runner.workshop(), runner, |solver, board| solver.value(board)),
    }
}

/// The lowest best moves: at least `wanted` of them, if there are so many.
pub fn best_moves<R: Runner>(
    board: &AnyBoard,
    wanted: usize,
    runner: R,
) -> Result<Vec<Cell>, R::Error> {
    match at_once(board) {
        Some(answer) => Ok(answer.best_moves().iter().collect()),
        None => {
            solving!(board, runner.workshop(), runner, |solver, board| solver
                .best_moves(board, wanted))
        }
    }
}

pub fn analyze<R: Runner>(board: &AnyBoard, runner: R) -> Result<Analysis, R::Error> {
    match small(board).and_then(classic::analyze) {
        Some(analysis) => Ok(analysis),
        None => solving!(board, runner.workshop(), runner, |solver, board| solver.analyze(board)),
    }
}

/// The lowest-numbered best move of each side in turn, to the end of the game.
pub fn best_line<R: Runner>(board: &AnyBoard, runner: R) -> Result<Vec<Cell>, R::Error> {
    solving!(board, runner.workshop(), runner, |solver, board| solver.best_line(board))
}

/// A proof of the value, which has passed the checker.
pub fn prove<R: Runner>(board: &AnyBoard, runner: R) -> Result<Proof, R::Error> {
    let workshop = runner.workshop();
    prepare_exact(board);
    runner.run(|budget| {
        let (file, mut budget) = workshop.proof(board, budget)?;
        own_proof(file, &mut budget)
    })
}

/// Checks a file that this crate has just written.
pub fn own_proof(file: Vec<u8>, budget: &mut Budget) -> Result<Proof, Stop> {
    match Proof::check(file, usize::MAX, budget)? {
        Err(Refusal::TooLarge(_)) => Err(Stop::OutOfMemory),
        checked => Ok(checked.expect("the prover's proofs are valid")),
    }
}

/// Grades the move at `cell`, which must be legal.
pub fn grade<R: Runner>(board: &AnyBoard, cell: Cell, runner: R) -> Result<Grade, R::Error> {
    match small(board).and_then(|board| classic::grade(board, cell)) {
        Some(grade) => Ok(grade),
        None => solving!(board, runner.workshop(), runner, |solver, board| solver
            .grade(board, &board.after(cell))),
    }
}

/// Whether so few cells matter that an exact proof may come in time.
fn is_in_reach(board: &AnyBoard) -> bool {
    match board {
        AnyBoard::Small(_) => true,
        AnyBoard::Large(board) => few_live_cells(board).is_some(),
    }
}

/// The `count` most promising moves in an unfinished game, or with `None` just the one to play, and
/// the nodes that they took. On 3x3 no limit applies.
pub fn choose<R: Runner>(
    board: &AnyBoard,
    count: Option<usize>,
    means: Means,
    runner: R,
) -> Result<(Vec<Choice>, u64), R::Error> {
    prepare(board.shape());
    let (is_in_reach, is_classic) = (is_in_reach(board), board.shape().is_classic());
    if let (Some(answer), Some(seed), None) = (at_once(board), means.seed, count) {
        let line = Rng::with_seed(seed).choice(answer.best_moves().iter().collect::<Vec<_>>());
        return Ok((
            vec![Choice::proven(
                &board.widened(),
                line.into_iter().collect(),
                answer.score.value(),
            )],
            0,
        ));
    }
    let workshop = Workshop::for_one_call(means.bytes - timed::player_bytes(means));
    solving!(board, workshop, runner, |solver, board| {
        if is_classic {
            *solver.budget() = Budget::new(None);
        }
        let choices = match count {
            Some(count) => timed::ranked(board, count, is_in_reach, means, solver)?,
            None if is_in_reach => vec![timed::by_prover(board, means, solver)?],
            None => vec![timed::by_player(board, means, solver)?],
        };
        Ok((choices, solver.budget().nodes()))
    })
}

/// A move in an unfinished game, at less than full strength.
pub fn play_at_level<R: Runner>(
    board: &AnyBoard,
    level: Level,
    seed: u64,
    runner: R,
) -> Result<Cell, R::Error> {
    prepare(board.shape());
    runner.run(|mut budget| {
        with_board!(board, |board| level.choose(board, &mut Rng::with_seed(seed), &mut budget))
    })
}
