//! Principal-variation search below the root. Its scores, wins included, are only estimates.

use super::candidates::Candidates;
use super::evaluator::Evaluator;
use super::history::History;
use super::network::UNIT;
use super::pattern::Threat;
use super::position::Position;
use super::square::Square;
use super::table::{Bound, Entry, TranspositionTable};
use super::tuning::{PLY, Tuning};
use super::vcf::win_by_fours;
use crate::MAX_CELLS;
use crate::limits::{Limits, Stop};
use crate::simd::vectorised;

/// The score of a win at the root. Each ply to wait takes one off.
pub const WIN: i32 = 30_000;
/// Scores from here up are wins.
pub const DECISIVE: i32 = WIN - 2 * MAX_CELLS as i32;
pub const MAX_DEPTH: i32 = 120 * PLY;
/// From these depths a node asks whether its table move is singular, and loses depth without one.
const SINGULAR_DEPTH: i32 = 5 * PLY;
const DEEP: i32 = 4 * PLY;

/// What is asked of a position, and what the network thinks of it.
#[derive(Clone, Copy)]
struct Node {
    depth: i32,
    alpha: i32,
    beta: i32,
    estimate: i32,
    /// Whether the estimate has risen since the mover's last turn.
    is_improving: bool,
    /// Whether the opponent threatens a fork.
    is_threatened: bool,
}

/// A move and its score.
type Best = (Square, i32);

/// One thread's search.
pub struct Search<'a, 'b> {
    pub position: Position,
    evaluator: Evaluator<'a>,
    table: &'a TranspositionTable,
    limits: &'a mut Limits<'b>,
    candidates: Candidates,
    pub history: History,
    pub tuning: &'a Tuning,
    /// By ply, on the present line.
    estimates: Vec<i32>,
}

/// A win is stored as its distance from the node, which does not depend on the way there.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECISIVE { score + score.signum() * plies } else { score }
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        position: Position,
        evaluator: Evaluator<'a>,
        table: &'a TranspositionTable,
        history: History,
        tuning: &'a Tuning,
        limits: &'a mut Limits<'b>,
    ) -> Self {
        let (candidates, estimates) =
            (Candidates::default(), vec![0; position.ply() + position.free_count() + 1]);
        Self { position, evaluator, table, limits, candidates, history, tuning, estimates }
    }

    /// The score of a move that does not win at once, exact only between `alpha` and `beta`.
    #[inline]
    pub fn try_move(
        &mut self,
        square: Square,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stop> {
        self.position.make(square);
        let score = self.node(depth, -beta, -alpha);
        self.position.unmake();
        Ok(-score?)
    }

    /// `try_move` for a move that is expected to be worse than `alpha`: first cheaply, and then, for
    /// as long as it surprises, in full.
    pub fn try_later_move(
        &mut self,
        square: Square,
        depth: i32,
        less: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stop> {
        self.position.make(square);
        let mut tries = || {
            let mut score = -self.node(depth - less, -alpha - 1, -alpha)?;
            if score > alpha && score < DECISIVE && less > 0 && depth > 0 {
                score = -self.node(depth, -alpha - 1, -alpha)?;
            }
            if alpha < score && score < beta {
                score = -self.node(depth, -beta, -alpha)?;
            }
            Ok(score)
        };
        let score = tries();
        self.position.unmake();
        score
    }

    fn node(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, Stop> {
        self.limits.count_node()?;
        let position = &self.position;
        let (ply, mover, opponent) = (position.ply() as i32, position.mover(), position.opponent());
        if !mover.fives.is_empty() {
            return Ok(WIN - ply - 1);
        }
        if !opponent.fives.is_empty() {
            return self.try_blocks(depth, alpha, beta);
        }
        if position.has_fork(position.turn()) {
            return Ok(WIN - ply - 3);
        }
        if !position.has_legal_move() {
            return Ok(self.evaluator.network.draw[position.turn() as usize]);
        }
        if alpha >= WIN - ply - 5 || beta <= ply + 4 - WIN {
            return Ok(if alpha > 0 { WIN - ply - 5 } else { ply + 4 - WIN });
        }

        let (hash, is_principal) = (position.hash(), beta > alpha + 1);
        let entry =
            self.table.get(hash).map(|entry| Entry { score: shifted(entry.score, -ply), ..entry });
        if let Some(Entry { score, depth: searched, bound, .. }) = entry {
            let settles = if score >= beta {
                bound != Bound::AtMost
            } else {
                score <= alpha && bound != Bound::AtLeast
            };
            if settles && (searched >= depth && !is_principal || score.abs() >= DECISIVE) {
                return Ok(score);
            }
        } else if let Some((best, score)) = self.by_fours() {
            self.store(hash, Entry { best, score, depth: 0, bound: Bound::AtLeast });
            return Ok(score);
        }

        let estimate = match entry {
            Some(Entry { score, depth: 0, bound: Bound::Exact, .. }) => score,
            _ => self.evaluator.evaluate(&self.position),
        };
        if entry.is_none() {
            self.store(
                hash,
                Entry { best: Square::NONE, score: estimate, depth: 0, bound: Bound::Exact },
            );
        }
        if depth <= 0 {
            return Ok(estimate);
        }
        self.estimates[ply as usize] = estimate;
        let is_improving = ply >= 3 && estimate > self.estimates[ply as usize - 2];
        let is_threatened = self.position.has_fork(self.position.turn().other());
        if !is_principal && beta.abs() < DECISIVE {
            if estimate - self.tuning.safe_lead(depth, is_threatened) >= beta {
                return Ok((estimate + beta) / 2);
            }
            if estimate + self.tuning.hopeless_gap(depth) <= alpha {
                return Ok(estimate);
            }
        }
        self.expand(Node { depth, alpha, beta, estimate, is_improving, is_threatened }, entry)
    }

    /// Searches the moves of a node, the table's first, and stores what it finds.
    fn expand(&mut self, mut node: Node, entry: Option<Entry>) -> Result<i32, Stop> {
        let (position, Node { alpha, beta, .. }) = (&self.position, node);
        let entry = entry
            .filter(|entry| position.free().contains(entry.best) && position.may_play(entry.best));
        let table_move = entry.map_or(Square::NONE, |entry| entry.best);
        let mut first = None;
        if let Some(entry) = entry {
            let mut extension = 0;
            if let Some((bar, has_rival)) = self.look_for_rival(node, entry)? {
                // Two moves that seem to reach beta are as good as one that is shown to.
                if has_rival && bar >= beta && beta == alpha + 1 {
                    return Ok(bar);
                }
                extension = i32::from(!has_rival) * self.tuning.singular;
            }
            let depth = node.depth - (self.cost(node, table_move) - extension).max(1);
            first = Some((table_move, self.try_move(table_move, depth, alpha, beta)?));
        } else if node.depth >= DEEP {
            node.depth -= self.tuning.without_table_move;
        }
        let (best, score) = match first {
            Some(first) if first.1 >= beta => {
                self.history.reward(&self.position, table_move, &[], node.depth);
                first
            }
            _ => self.try_moves(node, table_move, first)?,
        };
        let (bound, best) = match score {
            _ if score >= beta => (Bound::AtLeast, best),
            _ if score > alpha => (Bound::Exact, best),
            _ => (Bound::AtMost, table_move),
        };
        self.store(self.position.hash(), Entry { best, score, depth: node.depth, bound });
        Ok(score)
    }

    /// A score somewhat below that of the table's move, and whether a shallow search finds another
    /// move that reaches it. `None` where that is not worth asking.
    fn look_for_rival(&mut self, node: Node, entry: Entry) -> Result<Option<(i32, bool)>, Stop> {
        if node.depth < SINGULAR_DEPTH
            || entry.bound == Bound::AtMost
            || entry.depth < node.depth - 3 * PLY
            || entry.score.abs() >= DECISIVE
        {
            return Ok(None);
        }
        let bar = entry.score - UNIT / 5 - self.tuning.singular_margin * node.depth / PLY;
        let shallow = Node { depth: node.depth / 2, alpha: bar - 1, beta: bar, ..node };
        Ok(Some((bar, self.try_moves(shallow, entry.best, None)?.1 >= bar)))
    }

    /// The depth that a move takes.
    fn cost(&self, node: Node, square: Square) -> i32 {
        match self.position.threat(square, self.position.turn()) {
            threat if threat >= Threat::Four => self.tuning.four_cost.max(1),
            _ if node.is_threatened => self.tuning.defence_cost.max(1),
            _ => PLY,
        }
    }

    /// A four and its block together cost what the four did.
    #[inline]
    fn try_blocks(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, Stop> {
        let ply = self.position.ply();
        self.estimates[ply] = self.estimates[ply.saturating_sub(2)];
        let mut blocks = self.position.blocks();
        let Some(first) = blocks.next() else { return Ok(ply as i32 + 2 - WIN) };
        let score = self.try_move(first, depth, alpha, beta)?;
        match blocks.next().filter(|_| score < beta) {
            Some(second) => Ok(score.max(self.try_move(second, depth, alpha.max(score), beta)?)),
            None => Ok(score),
        }
    }

    fn store(&self, hash: u64, entry: Entry) {
        self.table
            .put(hash, Entry { score: shifted(entry.score, self.position.ply() as i32), ..entry });
    }

    fn by_fours(&mut self) -> Option<(Square, i32)> {
        if self.position.mover().fours.is_empty() {
            return None;
        }
        let mut effort = self.tuning.leaf_effort;
        let win = win_by_fours(&mut self.position, &mut effort);
        self.limits.add_nodes((self.tuning.leaf_effort - effort) as u64);
        win.map(|(four, plies)| (four, WIN - self.position.ply() as i32 - plies))
    }

    /// The best of the moves but `skipped`, and of the `first` if one has been tried.
    fn try_moves(
        &mut self,
        node: Node,
        skipped: Square,
        first: Option<Best>,
    ) -> Result<Best, Stop> {
        let Self { position, evaluator, candidates, history, tuning, .. } = self;
        let start = candidates.end();
        vectorised(
            #[inline(always)]
            || {
                let (policy, bonus) = (evaluator.policy(position), history.bonus(position, tuning));
                candidates.list(
                    position,
                    #[inline(always)]
                    |square| policy.preference(position.info(square)) + bonus(square),
                );
            },
        );
        let best = self.try_candidates(node, start, skipped, first);
        self.candidates.drop_from(start);
        best
    }

    fn try_candidates(
        &mut self,
        node: Node,
        start: usize,
        skipped: Square,
        first: Option<Best>,
    ) -> Result<Best, Stop> {
        let (Node { depth, beta, .. }, tuning) = (node, self.tuning);
        let mut best = first.unwrap_or((Square::NONE, self.position.ply() as i32 + 4 - WIN));
        let (mut index, mut top, mut failed) = (usize::from(first.is_some()), None, [skipped; 16]);
        while let Some(candidate) = vectorised(
            #[inline(always)]
            || self.candidates.take_best(start),
        ) {
            let (square, alpha) = (candidate.square(), node.alpha.max(best.1));
            let behind = *top.get_or_insert(candidate.preference()) - candidate.preference();
            if square == skipped {
                continue;
            }
            let threat = self.position.threat(square, self.position.turn());
            let mut less = self.reduction(node, alpha, index as i32, behind);
            if node.is_threatened && threat < Threat::Four {
                less /= 2;
            }
            // While every move so far loses, the rest must be tried too.
            if best.1 > -DECISIVE {
                if depth - less < tuning.least_depth || index as i32 >= tuning.most_moves(depth) {
                    break;
                }
                let is_quiet = !node.is_threatened && threat < Threat::OpenThree;
                let most = node.estimate + tuning.most_gain(depth - less, behind);
                if is_quiet && depth - less < DEEP && (most..DECISIVE).contains(&alpha) {
                    continue;
                }
            }
            let left = depth - self.cost(node, square);
            let score = match index {
                0 => self.try_move(square, left, alpha, beta)?,
                _ => self.try_later_move(square, left, less, alpha, beta)?,
            };
            if score >= beta {
                self.history.reward(&self.position, square, &failed[..index.min(16)], depth);
                return Ok((square, score));
            }
            failed[index % 16] = square;
            index += 1;
            if score > best.1 {
                best = (square, score);
            }
        }
        Ok(best)
    }

    fn reduction(&self, node: Node, alpha: i32, index: i32, behind: i32) -> i32 {
        let (tuning, deficit) = (self.tuning, (alpha - node.estimate).clamp(-2 * UNIT, 2 * UNIT));
        let less = tuning.reduction(node.depth, index, behind)
            + deficit * tuning.by_deficit / (2 * UNIT)
            + i32::from(!node.is_improving) * tuning.if_worsening
            - i32::from(node.beta > node.alpha + 1) * tuning.principal_relief;
        if index == 0 { 0 } else { less.max(0) }
    }
}
