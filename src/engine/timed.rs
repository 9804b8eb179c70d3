//! Moves within a limit: proven where a proof comes in time, and otherwise the player's.

use std::time::Duration;

use fastrand::Rng;

use super::answers::at_once;
use super::clock::Clock;
use super::runner::{Runner, prepare, with_solver};
use crate::exact::{Prove, Question, Solver, few_live_cells};
use crate::limits::{Limited, Limits, Stop};
use crate::play::{Level, Network, RootSearch};
use crate::{Analysis, AnyBoard, Board, Cell, Cells, Marks, Shape, Value, with_board};

/// The share of the limit by which each phase ends. The rest is for freeing the tables.
const VALUE_BY: f64 = 0.35;
const MOVE_BY: f64 = 0.8;
const END_BY: f64 = 0.96;
/// Enough nodes to choose a lively move among proven draws.
const DRAWN_NODES: u64 = 2000;
/// With no limit, the player thinks this much before the proof starts, in case that is stopped.
const FIRST_LOOK_NODES: u64 = 30_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The move, then the play that is expected to follow.
    pub line: Vec<Cell>,
    /// Set only if it is proven to be the value of the move.
    pub value: Option<Value>,
    /// From -1 to 1.
    pub score: f64,
    /// Plies looked ahead. A proof looks to the end, and counts every free cell.
    pub depth: usize,
}

impl Choice {
    pub(super) fn proven<S: Marks>(board: &Board<S>, line: Vec<Cell>, value: Value) -> Self {
        Self {
            line,
            value: Some(value),
            score: f64::from(value as i8),
            depth: board.free_cells().len(),
        }
    }

    pub(super) fn estimated(search: &RootSearch, place: usize) -> Self {
        let ranked = &search.moves[place];
        Self {
            line: search.line(search.cell(ranked)),
            value: None,
            score: ranked.estimate(),
            depth: search.depth,
        }
    }

    /// The best moves of `analysis`, as many as `search` ranks. It orders those that are equal.
    pub(super) fn of_analysis<S: Marks>(
        board: &Board<S>,
        mut analysis: Analysis,
        search: &RootSearch,
    ) -> Vec<Self> {
        let place = |cell| search.moves.iter().position(|ranked| search.cell(ranked) == cell);
        analysis.0.sort_by_key(|&(cell, score)| {
            (std::cmp::Reverse(score), place(cell).unwrap_or(usize::MAX))
        });
        let best = analysis.0.into_iter().take(search.multi_pv().len());
        best.map(|(cell, score)| Self::proven(board, search.line(cell), score.value())).collect()
    }
}

/// Is given the best move after each depth, and the nodes so far.
pub type OnDepth<'a> = &'a (dyn Fn(Choice, u64) -> Result<(), Stop> + Sync);

/// What to search for. All but `count` and `seed` apply only where an exact proof is out of reach.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// So many of the most promising moves, or with `None` just the one to play.
    pub count: Option<usize>,
    /// Varies the choice among equal moves.
    pub seed: Option<u64>,
    /// The time that a move should take on average. See `Clock`.
    pub aim: Option<Duration>,
    pub most_depth: Option<usize>,
    pub on_depth: Option<OnDepth<'a>>,
}

/// The player's part of the memory. The proofs have the rest.
pub(super) fn player_memory(limits: &Limits) -> usize {
    limits.memory / 4
}

/// `answer`, for a request with only these.
pub fn choose<R: Runner>(
    board: &AnyBoard,
    count: Option<usize>,
    seed: Option<u64>,
    runner: R,
) -> Result<(Vec<Choice>, u64), R::Error> {
    answer(board, Request { count, seed, ..Request::default() }, runner)
}

/// The moves for an unfinished game, and the nodes that they took. On 3x3 no limit applies.
pub fn answer<R: Runner>(
    board: &AnyBoard,
    request: Request,
    runner: R,
) -> Result<(Vec<Choice>, u64), R::Error> {
    let Request { count, seed, .. } = request;
    prepare(board.shape());
    if let (Some(answer), Some(seed), None) = (at_once(board), seed, count) {
        let line = Rng::with_seed(seed).choice(answer.best_moves().iter().collect::<Vec<_>>());
        let choice = Choice::proven(&board.widened(), Vec::from_iter(line), answer.score.value());
        return Ok((vec![choice], 0));
    }
    let (is_in_reach, kept) = (is_in_reach(board), runner.kept());
    runner.run(|mut limits| {
        // The player has all the threads.
        let (threads, bytes) = (std::mem::replace(&mut limits.threads, 1), player_memory(&limits));
        limits.memory -= bytes;
        if is_3x3(board.shape()) {
            limits = Limits::default();
        }
        with_solver!(board, kept, limits, |solver, board| {
            let lines = count.map_or(1, |count| count.min(board.legal_moves().len()));
            let mut search =
                RootSearch::new(board, Network::for_shape(board.shape()), lines, bytes);
            (search.threads, search.most_depth) = (threads, request.most_depth);
            kept.lend(board.shape(), &mut search);
            if let Some(seed) = seed {
                search.vary(0.0, &mut Rng::with_seed(seed));
            }
            let choices = match count {
                Some(_) => ranked(board, lines, is_in_reach, &mut search, solver),
                None if is_in_reach => {
                    by_prover(board, seed, &mut search, solver).map(|one| vec![one])
                }
                None => {
                    by_player(board, request, &mut search, solver.limits()).map(|one| vec![one])
                }
            };
            kept.take_back(board.shape(), &mut search);
            Ok((choices?, solver.limits().nodes()))
        })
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
    runner.run(|mut limits| {
        with_board!(board, |board| level.choose(board, &mut Rng::with_seed(seed), &mut limits))
    })
}

fn is_3x3(shape: Shape) -> bool {
    shape.cell_count() == Shape::CLASSIC.cell_count()
}

/// Whether so few cells matter that an exact proof may come in time.
pub(super) fn is_in_reach(board: &AnyBoard) -> bool {
    match board {
        AnyBoard::Small(_) => true,
        AnyBoard::Large(board) => few_live_cells(board).is_some(),
    }
}

/// Where an exact proof is out of reach: the player, with its threat search.
fn by_player<S: Marks>(
    board: &Board<S>,
    request: Request,
    search: &mut RootSearch,
    limits: &mut Limits,
) -> Result<Choice, Stop> {
    let mut clock = request.aim.map(Clock::new);
    let go_on = |search: &RootSearch, limits: &Limits| {
        if let Some(on_depth) = request.on_depth {
            on_depth(Choice::estimated(search, 0), limits.nodes())?;
        }
        Ok(clock.as_mut().is_none_or(|clock| clock.allows_more(&search.moves[0], limits.elapsed())))
    };
    let proof = limits.phase(END_BY, |limits| search.decide(limits, go_on))?;
    Ok(match proof.flatten() {
        Some((value, line)) => Choice::proven(board, line, value),
        None => Choice::estimated(search, 0),
    })
}

/// Where an exact proof may come in time: the prover first, and the player for what that leaves.
fn by_prover<'a, P: Prove<'a>>(
    board: &Board<P::Set>,
    seed: Option<u64>,
    search: &mut RootSearch,
    solver: &mut Solver<P>,
) -> Result<Choice, Stop> {
    let mover = board.turn();
    let proven =
        |search: &RootSearch, cell, value| Ok(Choice::proven(board, search.line(cell), value));
    if let Some(cell) = board.wins().first() {
        return proven(search, cell, Value::Win);
    }
    let think = |search: &mut RootSearch, solver: &mut Solver<P>, nodes| {
        let deepen =
            |solver: &mut Solver<P>| solver.limits().turn(nodes, |limits| search.think(limits));
        solver.phase(MOVE_BY, deepen).map(drop)
    };
    if !solver.limits().has_limit() && !is_3x3(board.shape()) {
        think(search, solver, FIRST_LOOK_NODES)?;
    }
    let value = solver.phase(VALUE_BY, |solver| solver.value(board))?;
    let mut moves: Vec<Cell> = board.legal_moves().iter().collect();
    if let Some(seed) = seed {
        Rng::with_seed(seed).shuffle(&mut moves);
    }
    match value {
        Some(value @ (Value::Win | Value::Loss)) => {
            // No move beats a block, and among moves that lose at once it is the one to play.
            if let Some(block) = board.urgent_moves().first() {
                return proven(search, block, value);
            }
            if let Some(best) = solver
                .phase(MOVE_BY, |solver| solver.best_among(board, moves.iter().copied(), 1))?
            {
                return proven(search, best[0], value);
            }
        }
        Some(Value::Draw) => think(search, solver, DRAWN_NODES)?,
        None => think(search, solver, u64::MAX)?,
    }

    let mut favourites: Vec<Cell> = search.moves.iter().map(|ranked| search.cell(ranked)).collect();
    if let Some(value @ (Value::Win | Value::Draw)) = value {
        moves.retain(|cell| !favourites.contains(cell));
        favourites.extend(moves);
        let (attacker, wins) =
            if value == Value::Win { (mover, true) } else { (mover.other(), false) };
        let questions = favourites.iter().map(|&cell| Question::new(&board.after(cell), attacker));
        if let Some(index) = solver.phase(END_BY, |solver| solver.race(questions, wins))?.flatten()
        {
            return proven(search, favourites[index], value);
        }
    } else {
        solver.phase(END_BY, |solver| solver.drop_losing_moves(board, &mut favourites))?;
    }
    match value {
        Some(Value::Loss) => proven(search, favourites[0], Value::Loss),
        _ => Ok(Choice { line: search.line(favourites[0]), ..Choice::estimated(search, 0) }),
    }
}

/// The `count` most promising moves, best first. If `is_in_reach`, proofs are tried for them all.
fn ranked<'a, P: Prove<'a>>(
    board: &Board<P::Set>,
    count: usize,
    is_in_reach: bool,
    search: &mut RootSearch,
    solver: &mut Solver<P>,
) -> Result<Vec<Choice>, Stop> {
    let has_limit = solver.limits().has_limit();
    let think = |search: &mut RootSearch, solver: &mut Solver<P>, nodes| {
        solver.phase(MOVE_BY, |solver| {
            solver.limits().turn(nodes, |limits| search.deepen_all(limits))
        })
    };
    if is_in_reach {
        think(search, solver, if has_limit { DRAWN_NODES } else { FIRST_LOOK_NODES })?;
        if let Some(analysis) = solver.phase(VALUE_BY, |solver| solver.analyze(board))? {
            return Ok(Choice::of_analysis(board, analysis, search));
        }
    }
    think(search, solver, u64::MAX)?;
    let mut choices: Vec<_> = (0..count).map(|place| Choice::estimated(search, place)).collect();
    let worth_proving: Vec<_> =
        (0..count).filter(|&place| is_in_reach || search.moves[place].is_decisive()).collect();
    for (tried, &place) in worth_proving.iter().enumerate() {
        let share = MOVE_BY + (END_BY - MOVE_BY) * (tried + 1) as f64 / worth_proving.len() as f64;
        let line = choices[place].line.clone();
        if let Some(value) = solver.phase(share, |solver| solver.value(&board.after(line[0])))? {
            choices[place] = Choice::proven(board, line, -value);
        }
    }
    choices.sort_by(|a, b| b.score.total_cmp(&a.score));
    Ok(choices)
}
