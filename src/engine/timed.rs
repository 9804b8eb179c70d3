//! Moves within a limit: proven where a proof comes in time, and otherwise the player's.

use fastrand::Rng;

use crate::exact::{Prove, Question, Solver};
use crate::limits::{Spender, Stop};
use crate::play::{Network, Thinker};
use crate::{Board, Cell, Cells, Marks, Value};

/// The share of the limit by which each phase ends. The rest is for freeing the tables.
const VALUE_BY: f64 = 0.35;
const MOVE_BY: f64 = 0.8;
const END_BY: f64 = 0.96;
/// Enough nodes to choose a lively move among proven draws.
const DRAWN_NODES: u64 = 2000;
/// With no limit, the player thinks this much before the proof starts, in case that is stopped.
const FIRST_LOOK_NODES: u64 = 30_000;

#[derive(Clone, Copy, Debug)]
pub struct Means {
    pub threads: usize,
    /// For all of a search's tables together.
    pub bytes: usize,
    /// Varies the choice among equal moves.
    pub seed: Option<u64>,
}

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
            depth: board.legal_moves().len(),
        }
    }

    fn estimated(thinker: &Thinker, place: usize) -> Self {
        let ranked = &thinker.moves[place];
        Self {
            line: thinker.line(thinker.cell(ranked)),
            value: None,
            score: ranked.estimate(),
            depth: thinker.depth,
        }
    }
}

/// The player's share of the memory. The proofs have the rest.
pub fn player_bytes(means: Means) -> usize {
    means.bytes / 4
}

fn thinker<S: Marks>(board: &Board<S>, leaders: usize, means: Means) -> Thinker<'static> {
    let mut thinker =
        Thinker::new(board, Network::for_k(board.shape().k()), leaders, player_bytes(means));
    if let Some(seed) = means.seed {
        thinker.vary(0.0, &mut Rng::with_seed(seed));
    }
    thinker
}

/// Where an exact proof is out of reach: the player, with its threat search.
pub fn by_player<'a, S: Marks>(
    board: &Board<S>,
    means: Means,
    budget: &mut impl Spender<'a>,
) -> Result<Choice, Stop> {
    let mut thinker = thinker(board, 1, means);
    let bytes = means.bytes - player_bytes(means);
    let proof =
        budget.budget().phase(END_BY, |budget| thinker.decide(means.threads, bytes, budget))?;
    Ok(match proof.flatten() {
        Some((value, line)) => Choice::proven(board, line, value),
        None => Choice::estimated(&thinker, 0),
    })
}

/// Where an exact proof may come in time: the prover first, and the player for what that leaves.
pub fn by_prover<'a, P: Prove<'a>>(
    board: &Board<P::Set>,
    means: Means,
    solver: &mut Solver<P>,
) -> Result<Choice, Stop> {
    let mover = board.turn();
    let mut thinker = thinker(board, 1, means);
    let proven =
        |thinker: &Thinker, cell, value| Ok(Choice::proven(board, thinker.line(cell), value));
    if let Some(cell) = board.winning_cells(mover).first() {
        return proven(&thinker, cell, Value::Win);
    }
    let think = |thinker: &mut Thinker, solver: &mut Solver<P>, nodes| {
        let deepen = |solver: &mut Solver<P>| {
            solver.budget().turn(nodes, |budget| thinker.think(means.threads, budget))
        };
        solver.phase(MOVE_BY, deepen).map(drop)
    };
    if !solver.budget().has_limit() && !board.shape().is_classic() {
        think(&mut thinker, solver, FIRST_LOOK_NODES)?;
    }
    let value = solver.phase(VALUE_BY, |solver| solver.value(board))?;
    let mut moves: Vec<Cell> = board.legal_moves().iter().collect();
    if let Some(seed) = means.seed {
        Rng::with_seed(seed).shuffle(&mut moves);
    }
    match value {
        Some(value @ (Value::Win | Value::Loss)) => {
            // No move beats a block, and among moves that lose at once it is the one to play.
            if let Some(block) = board.winning_cells(mover.other()).first() {
                return proven(&thinker, block, value);
            }
            if let Some(best) = solver
                .phase(MOVE_BY, |solver| solver.best_among(board, moves.iter().copied(), 1))?
            {
                return proven(&thinker, best[0], value);
            }
        }
        Some(Value::Draw) => think(&mut thinker, solver, DRAWN_NODES)?,
        None => think(&mut thinker, solver, u64::MAX)?,
    }

    let mut favourites: Vec<Cell> =
        thinker.moves.iter().map(|ranked| thinker.cell(ranked)).collect();
    if let Some(value @ (Value::Win | Value::Draw)) = value {
        moves.retain(|cell| !favourites.contains(cell));
        favourites.extend(moves);
        let (attacker, wins) =
            if value == Value::Win { (mover, true) } else { (mover.other(), false) };
        let questions = favourites.iter().map(|&cell| Question::new(&board.after(cell), attacker));
        if let Some(index) = solver.phase(END_BY, |solver| solver.race(questions, wins))?.flatten()
        {
            return proven(&thinker, favourites[index], value);
        }
    } else {
        solver.phase(END_BY, |solver| solver.drop_losing_moves(board, &mut favourites))?;
    }
    match value {
        Some(Value::Loss) => proven(&thinker, favourites[0], Value::Loss),
        _ => Ok(Choice { line: thinker.line(favourites[0]), ..Choice::estimated(&thinker, 0) }),
    }
}

/// The `count` most promising moves, best first. If `is_in_reach`, proofs are tried for them all.
pub fn ranked<'a, P: Prove<'a>>(
    board: &Board<P::Set>,
    count: usize,
    is_in_reach: bool,
    means: Means,
    solver: &mut Solver<P>,
) -> Result<Vec<Choice>, Stop> {
    let count = count.min(board.legal_moves().len());
    let mut thinker = thinker(board, count, means);
    let has_limit = solver.budget().has_limit();
    let think = |thinker: &mut Thinker, solver: &mut Solver<P>, nodes| {
        solver.phase(MOVE_BY, |solver| {
            solver.budget().turn(nodes, |budget| thinker.think_of_all(means.threads, budget))
        })
    };
    if is_in_reach {
        think(&mut thinker, solver, if has_limit { DRAWN_NODES } else { FIRST_LOOK_NODES })?;
        if let Some(mut analysis) = solver.phase(VALUE_BY, |solver| solver.analyze(board))? {
            let place = |cell| thinker.moves.iter().position(|ranked| thinker.cell(ranked) == cell);
            analysis.0.sort_by_key(|&(cell, score)| {
                (std::cmp::Reverse(score), place(cell).unwrap_or(usize::MAX))
            });
            let choices = analysis.0.into_iter().take(count);
            return Ok(choices
                .map(|(cell, score)| Choice::proven(board, thinker.line(cell), score.value()))
                .collect());
        }
    }
    think(&mut thinker, solver, u64::MAX)?;
    let mut choices: Vec<_> = (0..count).map(|place| Choice::estimated(&thinker, place)).collect();
    let worth_proving: Vec<_> =
        (0..count).filter(|&place| is_in_reach || thinker.moves[place].is_decisive()).collect();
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
