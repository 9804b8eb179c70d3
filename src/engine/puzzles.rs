//! Puzzles: positions in which one move alone wins soonest.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::kept::KeptTables;
use super::runner::with_solver;
use super::timed::choose;
use crate::exact::{Prove, Solver};
use crate::limits::{Limited, Limits, Stop};
use crate::play::LEVELS;
use crate::{AnyBoard, Board, Cell, Cells, Rule, Score, Value, with_board};

/// A position that takes more than this to settle is passed over.
const NODES_A_POSITION: u64 = 60_000;
/// After so many games in a row without a new puzzle, the board is taken to have no more.
const FRUITLESS_GAMES: usize = 2000;
/// For the player's choice of a reply to a wrong try.
const REPLY_NODES: u64 = 20_000;

pub struct Puzzle {
    pub board: AnyBoard,
    /// Best play to the win. Its first move is the only one that wins so soon.
    pub line: Vec<Cell>,
}

/// The lengths that a win for the side to move can have, up to `most` plies.
pub fn win_lengths(rule: Rule, most: u16) -> impl Iterator<Item = u16> {
    (1 + u16::from(rule == Rule::Misere)..=most).step_by(2)
}

/// The puzzle in `board`, if its quickest win takes a number of plies that is `wanted`, up to `most`.
fn puzzle(
    any: &AnyBoard,
    most: u16,
    wanted: impl Fn(u16) -> bool,
    kept: &KeptTables,
    limits: &mut Limits,
) -> Result<Option<Puzzle>, Stop> {
    let line = with_solver!(any, kept, limits.part(1)?, |solver, board| {
        solver.turn(NODES_A_POSITION, |solver| {
            for plies in win_lengths(board.rule(), most) {
                if solver.wins_within(board, board.turn(), plies)? {
                    let score = Score::new(Value::Win, plies);
                    let is_puzzle = wanted(plies)
                        && solver.keeping(board, score, board.legal_moves().iter(), 2)?.len() == 1;
                    return is_puzzle.then(|| natural_line(solver, board, score)).transpose();
                }
            }
            Ok(None)
        })?
    });
    Ok(line.flatten().map(|line| Puzzle { board: any.clone(), line }))
}

/// Best play to a win of `score`. Where it holds out as long, the loser stands in the winner's way.
fn natural_line<'a, P: Prove<'a>>(
    solver: &mut Solver<P>,
    start: &Board<P::Set>,
    score: Score,
) -> Result<Vec<Cell>, Stop> {
    let (mut board, mut line) = (*start, solver.best_line_of(start, score)?);
    for ply in (1..line.len() - 1).step_by(2) {
        board = board.after(line[ply - 1]);
        let left = (line.len() - ply) as u16;
        let in_the_way = board.blocks().iter().chain(line[ply + 1..].iter().copied().step_by(2));
        let legal = in_the_way.filter(|&cell| board.legal_moves().contains(cell));
        if let [block] = solver.keeping(&board, Score::new(Value::Loss, left), legal, 1)?[..] {
            let rest =
                solver.best_line_of(&board.after(block), Score::new(Value::Win, left - 1))?;
            line.splice(ply.., [block].into_iter().chain(rest));
        }
        board = board.after(line[ply]);
    }
    Ok(line)
}

/// Up to `count` puzzles of exactly `plies`, from casual games that begin at `start`. No two are
/// reflections of each other.
pub fn puzzles(
    start: &AnyBoard,
    plies: u16,
    count: usize,
    seed: u64,
    limits: &mut Limits,
) -> Result<Vec<Puzzle>, Stop> {
    let (mut rng, kept) = (Rng::with_seed(seed), KeptTables::default());
    let (mut found, mut seen, mut fruitless) = (Vec::new(), FxHashSet::default(), 0);
    while found.len() < count && fruitless < FRUITLESS_GAMES {
        fruitless += 1;
        // The weakest level leaves the shortest wins, and random moves reach what no level plays.
        let (level, slips) = (LEVELS[rng.usize(..3)], rng.f64().powi(3));
        let mut board = start.clone();
        while board.ensure_unfinished().is_ok() {
            limits.check()?;
            if seen.insert(board.widened().canonical())
                && let Some(puzzle) =
                    puzzle(&board, plies, |length| length == plies, &kept, limits)?
            {
                found.push(puzzle);
                fruitless = 0;
                // Later positions of this game would repeat the idea.
                break;
            }
            board = with_board!(&board, |board| {
                let cell = if rng.f64() < slips {
                    rng.choice(Vec::from_iter(board.legal_moves().iter()))
                        .expect("the game goes on")
                } else {
                    level.choose(board, &mut rng, limits)?
                };
                board.after(cell).into()
            });
        }
    }
    Ok(found)
}

/// The puzzles of up to `most` plies whose move was not played. `boards` has the position before each move.
pub fn missed_wins(
    boards: &[AnyBoard],
    moves: &[Cell],
    most: u16,
    limits: &mut Limits,
) -> Result<Vec<Puzzle>, Stop> {
    let (kept, mut missed) = (KeptTables::default(), Vec::new());
    for (board, &played) in boards.iter().zip(moves) {
        missed.extend(
            puzzle(board, most, |_| true, &kept, limits)?.filter(|puzzle| puzzle.line[0] != played),
        );
    }
    Ok(missed)
}

/// The play that refutes a wrong try at a puzzle of `plies`, from the position after that try. Its
/// first move is proven to leave no win in the plies that remain.
pub fn refutation(any: &AnyBoard, plies: u16, limits: &mut Limits) -> Result<Vec<Cell>, Stop> {
    if any.ensure_unfinished().is_err() {
        return Ok(Vec::new());
    }
    let mut for_the_player = limits.part(1)?;
    for_the_player.most_nodes = Some(REPLY_NODES);
    let line = choose(any, None, None, for_the_player)?.0.swap_remove(0).line;
    with_solver!(any, KeptTables::default(), limits.part(1)?, |solver, board| {
        for reply in std::iter::once(line[0]).chain(board.legal_moves().iter()) {
            if plies < 2
                || !solver.wins_within(&board.after(reply), board.turn().other(), plies - 2)?
            {
                return Ok(if reply == line[0] { line } else { vec![reply] });
            }
        }
        Ok(Vec::new())
    })
}
