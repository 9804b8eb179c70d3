//! The root of the search: it ranks the moves, one ply deeper at a time, on one thread or several.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::evaluator::Evaluator;
use super::history::History;
use super::network::{MAX_ESTIMATE, Network, UNIT};
use super::position::Position;
use super::search::{DECISIVE, MAX_DEPTH, Search, WIN};
use super::square::Square;
use super::table::TranspositionTable;
use super::tuning::{PLY, Tuning};
use crate::limits::{Limits, Stop};
use crate::{Board, Cell, Marks, Rule};

/// Shorter rounds are over before another thread could start.
const NODES_WORTH_A_THREAD: u64 = 1000;
/// Scores as close as this are equal, as far as a search can tell.
const EQUAL_WITHIN: i32 = UNIT / 40;
const UNKNOWN: i32 = -WIN - 1;

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub square: Square,
    /// The search's score for the leading moves, and less than theirs for the rest.
    pub score: i32,
    preference: i32,
    /// Added to an estimate when moves are compared.
    noise: i32,
}

impl RootMove {
    /// From -1 to 1, and never quite either, as it is no proof.
    pub fn estimate(&self) -> f64 {
        let thousandths = 1000.0 * (f64::from(self.score) / f64::from(2 * UNIT)).tanh();
        f64::from((thousandths.round() as i32).clamp(-999, 999)) / 1000.0
    }

    /// Whether the search, which passes over some moves, saw the game won or lost.
    pub fn is_decisive(&self) -> bool {
        self.score.abs() >= DECISIVE
    }

    /// How far off the search saw the end, if it is decisive.
    pub fn plies_to_the_end(&self) -> Option<i32> {
        self.is_decisive().then(|| WIN - self.score.abs())
    }
}

pub struct RootSearch<'a> {
    /// From the most promising down. A threat to win or to fork leaves only the moves that meet it.
    pub moves: Vec<RootMove>,
    /// Plies searched so far.
    pub depth: usize,
    /// One, unless it is set.
    pub threads: usize,
    /// It goes no deeper than this, if it is set.
    pub most_depth: Option<usize>,
    /// How many moves get a score of their own.
    multi_pv: usize,
    /// What `deepen` has taken.
    pub nodes: u64,
    pub deepening_time: Duration,
    pub(super) root: Position,
    pub(super) evaluator: Evaluator<'a>,
    pub table: TranspositionTable,
    history: History,
    /// `Tuning::TUNED`, unless it is set.
    pub tuning: &'a Tuning,
}

impl<'a> RootSearch<'a> {
    /// Ranks the moves of an unfinished game by the network alone.
    pub fn new<S: Marks>(
        board: &Board<S>,
        network: &'a Network,
        multi_pv: usize,
        bytes: usize,
    ) -> Self {
        let root = Position::new(board);
        let mut evaluator = Evaluator::new(network, &root);
        let estimate = evaluator.evaluate(&root);
        let mut moves = by_network(&root, &mut evaluator, worthwhile(&root));
        if moves.len() < multi_pv {
            let is_new = |&square: &Square| {
                root.is_legal(square) && moves.iter().all(|ranked| ranked.square != square)
            };
            let mut others = by_network(&root, &mut evaluator, root.free().iter().filter(is_new));
            others.sort_by_key(|ranked| {
                (Reverse(ranked.preference), off_centre(&root, ranked.square))
            });
            // These ignore a threat or pass up a win, unless they are only far from the marks.
            let is_urgent = root.forced_replies().is_some() || !root.mover().fives.is_empty();
            let score = if is_urgent { estimate.min(-MAX_ESTIMATE) - 1 } else { estimate - 1 };
            moves.extend(
                others
                    .into_iter()
                    .take(multi_pv - moves.len())
                    .map(|ranked| RootMove { score, ..ranked }),
            );
        }
        let multi_pv = multi_pv.min(moves.len());
        Self {
            moves,
            depth: 0,
            threads: 1,
            most_depth: None,
            multi_pv,
            nodes: 0,
            deepening_time: Duration::ZERO,
            root,
            evaluator,
            table: TranspositionTable::new(bytes),
            history: History::default(),
            tuning: &Tuning::TUNED,
        }
    }

    /// Starts on another position of the same game, with what it remembers, and with only the
    /// moves that are `allowed`. There may be none.
    pub fn turn_to(&mut self, position: &Position, allowed: impl Fn(Square) -> bool) {
        self.root.clone_from(position);
        self.root.forget_moves();
        self.evaluator = Evaluator::new(self.evaluator.network, &self.root);
        self.moves = by_network(&self.root, &mut self.evaluator, worthwhile(position));
        self.moves.retain(|ranked| allowed(ranked.square));
        (self.depth, self.nodes, self.deepening_time) = (0, 0, Duration::ZERO);
    }

    /// The move that it expects in a position which it has looked at.
    pub fn table_move(&self, position: &Position) -> Option<Square> {
        let entry = self.table.get(position.hash())?;
        Some(entry.best).filter(|&best| best != Square::NONE)
    }

    /// Lets chance choose among equal moves, and misjudge each estimate by up to `noise`, in log-odds.
    pub fn vary(&mut self, noise: f64, rng: &mut fastrand::Rng) {
        if let ([only], None) = (&mut self.moves[..], self.root.in_sight().next()) {
            // With no mark in sight, a large board has room for every line around its middle.
            let (shape, middle) = (self.root.shape(), off_centre(&self.root, only.square));
            let slack = if shape.width().min(shape.height()) > 2 * shape.k() { 8 } else { 0 };
            let equals = self
                .root
                .free()
                .iter()
                .filter(|&square| off_centre(&self.root, square) <= middle + slack);
            only.square = rng.choice(equals.collect::<Vec<_>>()).unwrap_or(only.square);
        }
        rng.shuffle(&mut self.moves);
        self.moves.sort_by_key(|ranked| Reverse((ranked.score, ranked.preference)));
        let most = (noise * f64::from(UNIT)) as i32 + EQUAL_WITHIN;
        self.moves.iter_mut().for_each(|ranked| ranked.noise = rng.i32(0..=most));
    }

    /// Gives so many moves a score of their own, if there are as many.
    pub fn set_multi_pv(&mut self, count: usize) {
        self.multi_pv = count.min(self.moves.len());
    }

    /// The moves that have a score of their own.
    pub fn multi_pv(&self) -> &[RootMove] {
        &self.moves[..self.multi_pv]
    }

    pub fn cell(&self, ranked: &RootMove) -> Cell {
        ranked.square.cell(self.root.shape())
    }

    /// Whether searching deeper could tell nothing more.
    pub fn is_exhausted(&self) -> bool {
        self.depth as i32 * PLY >= MAX_DEPTH
            || self.depth > 4 * self.root.free_count()
            || self.most_depth == Some(self.depth)
    }

    /// Searches one ply deeper. If that is stopped, the ranking keeps what it had found so far.
    pub fn deepen(&mut self, limits: &mut Limits) -> Result<(), Stop> {
        let started = limits.elapsed();
        self.table.grow_for(self.nodes as usize);
        let (depth, before) = ((self.depth as i32 + 1) * PLY, limits.nodes());
        let mut moves = self.moves.clone();
        // The first helper goes a ply ahead, or it would only repeat this thread's work.
        let (result, history) = self.helped(self.threads, 1, limits, |limits| {
            let mut search = self.search(limits);
            (rank(&mut search, &mut moves, self.multi_pv, depth), search.history)
        });
        (self.moves, self.history) = (moves, history);
        self.nodes += limits.nodes() - before;
        self.deepening_time += limits.elapsed() - started;
        self.depth += usize::from(result.is_ok());
        result
    }

    fn search<'s, 'b>(&'s self, limits: &'s mut Limits<'b>) -> Search<'s, 'b> {
        Search::new(
            self.root.clone(),
            self.evaluator.clone(),
            &self.table,
            self.history.clone(),
            self.tuning,
            limits,
        )
    }

    /// Runs `work` while the other threads deepen, the first of them from `lead` plies past the next
    /// depth. They are of use through what they leave in the transposition table.
    pub(super) fn helped<'b, T>(
        &self,
        threads: usize,
        lead: usize,
        limits: &mut Limits<'b>,
        work: impl FnOnce(&mut Limits<'b>) -> T,
    ) -> T {
        let helpers = if self.nodes >= NODES_WORTH_A_THREAD { threads - 1 } else { 0 };
        let is_done = AtomicBool::new(false);
        let help = |helper: usize| {
            let (mut moves, mut limits) = (self.moves.clone(), Limits::until(&is_done));
            let first = (self.depth + 1 + (lead + helper) % 2) as i32 * PLY;
            let mut search = self.search(&mut limits);
            let mut depths = (first..MAX_DEPTH).step_by(PLY as usize);
            depths.all(|depth| rank(&mut search, &mut moves, self.multi_pv, depth).is_ok());
            limits.nodes()
        };
        thread::scope(|scope| {
            let spawn =
                |helper| thread::Builder::new().spawn_scoped(scope, move || help(helper)).ok();
            let running: Vec<_> = (0..helpers).map_while(spawn).collect();
            let result = work(limits);
            is_done.store(true, Relaxed);
            for helper in running {
                limits.add_nodes(helper.join().expect("a search does not panic"));
            }
            result
        })
    }

    /// The play that the search expects, starting with `first`.
    pub fn line(&self, first: Cell) -> Vec<Cell> {
        let first = Square::of(first, self.root.shape());
        let (mut position, mut line, mut next) = (self.root.clone(), Vec::new(), Some(first));
        while let Some(square) =
            next.filter(|&square| position.free().contains(square) && position.is_legal(square))
        {
            line.push(square.cell(position.shape()));
            if position.completes_line(square) {
                break;
            }
            position.make(square);
            next = self.expected_move(&mut position);
        }
        line
    }

    fn expected_move(&self, position: &mut Position) -> Option<Square> {
        let at_once = position.mover().fives.first().or_else(|| {
            position.forced_replies().filter(|_| !position.opponent().fives.is_empty())?.first()
        });
        let from_table = self.table_move(position);
        at_once
            .or_else(|| super::vcf::win_by_fours(position, &mut 100).map(|(four, _)| four))
            .or(from_table)
    }
}

/// From the one that the network likes most.
fn by_network(
    root: &Position,
    evaluator: &mut Evaluator,
    squares: impl IntoIterator<Item = Square>,
) -> Vec<RootMove> {
    let (estimate, policy) = (evaluator.evaluate(root), evaluator.policy(root));
    let ranked = |square| {
        let preference = policy.preference(root.info(square));
        let score = final_score(root, square).unwrap_or(estimate);
        RootMove { square, score, preference, noise: 0 }
    };
    let mut moves: Vec<_> = squares.into_iter().map(ranked).collect();
    moves.sort_by_key(|ranked| Reverse(ranked.preference));
    moves
}

/// The score of a move that ends the game with a line.
fn final_score(root: &Position, square: Square) -> Option<i32> {
    root.completes_line(square).then(|| if root.may_play(square) { WIN - 1 } else { 1 - WIN })
}

/// The moves that could be best. There is always one.
fn worthwhile(root: &Position) -> Vec<Square> {
    let (mover, opponent) = (root.mover(), root.turn().other());
    let mut moves: Vec<_> = match root.forced_replies() {
        _ if !mover.fives.is_empty() => mover.fives.iter().collect(),
        // Against forks that cannot all be stopped, stopping one at least asks for the other.
        Some(replies) if replies.is_empty() => root.forks(opponent).collect(),
        Some(replies) => replies.iter().collect(),
        None if root.shape().rule() == Rule::Misere => root.free().iter().collect(),
        None => root.in_sight().collect(),
    };
    moves.retain(|&square| root.may_play(square));
    let legal = root.free().iter().filter(|&square| root.is_legal(square));
    if moves.is_empty() {
        Vec::from_iter(legal.min_by_key(|&square| off_centre(root, square)))
    } else {
        moves
    }
}

/// Four times the square of the distance from the middle of the board.
pub(super) fn off_centre(position: &Position, square: Square) -> usize {
    let shape = position.shape();
    (2 * square.row() + 1).abs_diff(shape.height()).pow(2)
        + (2 * square.column() + 1).abs_diff(shape.width()).pow(2)
}

/// Brings the best `multi_pv` moves to the front, in order.
fn rank(
    search: &mut Search,
    moves: &mut [RootMove],
    multi_pv: usize,
    depth: i32,
) -> Result<(), Stop> {
    for place in 0..multi_pv {
        let (moves, mut margin, mut less) =
            (&mut moves[place..], search.tuning.aspiration.max(1), 0);
        let is_steady = depth >= 4 * PLY && !moves[0].is_decisive();
        let (mut alpha, mut beta) = if is_steady {
            (moves[0].score - margin, moves[0].score + margin)
        } else {
            (UNKNOWN, -UNKNOWN)
        };
        loop {
            let score = find_best(search, moves, depth - less, alpha, beta)?;
            margin = if score.abs() >= DECISIVE { 4 * WIN } else { 2 * margin };
            if score <= alpha {
                (alpha, less) = ((score - margin).max(UNKNOWN), 0);
            } else if score >= beta {
                beta = (score + margin).min(-UNKNOWN);
                less = (less + search.tuning.after_fail_high).min(depth / 3);
            } else {
                break;
            }
        }
    }
    moves[..multi_pv].sort_by_key(|ranked| {
        Reverse(ranked.score + ranked.noise * i32::from(!ranked.is_decisive()))
    });
    Ok(())
}

/// Brings the best move to the front, if its score is over `alpha`, and returns that score.
fn find_best(
    search: &mut Search,
    moves: &mut [RootMove],
    depth: i32,
    alpha: i32,
    beta: i32,
) -> Result<i32, Stop> {
    let top = moves.iter().map(|ranked| ranked.preference).max().unwrap_or(0);
    let mut best = UNKNOWN;
    for index in 0..moves.len() {
        let RootMove { square, preference, noise, .. } = moves[index];
        let is_open = alpha.max(best).abs() < DECISIVE;
        let bar = alpha.max(best) + if is_open { moves[0].noise - noise } else { 0 };
        let score = if let Some(score) = final_score(&search.position, square) {
            score
        } else if index == 0 {
            search.try_move(square, depth - PLY, alpha, beta)?
        } else {
            let less = search.tuning.reduction(depth, index as i32, top - preference);
            let less = (less - search.tuning.root_relief).max(0);
            search.try_later_move(square, depth - PLY, less, bar, beta.max(bar + 1))?
        };
        if score > bar {
            moves[index].score = score;
            moves[..=index].rotate_right(1);
            best = score;
            if score >= beta || score <= alpha {
                break;
            }
        } else if best <= alpha {
            best = best.max(score.min(alpha));
        }
    }
    Ok(best)
}
