//! Principal-variation search below the root. Its scores, wins included, are only estimates.

use super::network::{Evaluator, UNIT};
use super::pattern::Threat;
use super::position::Position;
use super::square::Square;
use super::table::{Bound, Entry, TranspositionTable};
use super::vcf::win_by_fours;
use crate::limits::{Limits, Stop};
use crate::simd::vectorised;
use crate::{MAX_CELLS, Rule};

/// The score of a win at the root. Each ply to wait takes one off.
pub const WIN: i32 = 30_000;
/// Scores from here up are wins.
pub const DECISIVE: i32 = WIN - 2 * MAX_CELLS as i32;
/// Depths count in parts of a ply, so that a likely move can cost less than an unlikely one.
pub const PLY: i32 = 8;
pub const MAX_DEPTH: i32 = 120 * PLY;
/// The most fours that are tried at a leaf.
const LEAF_EFFORT: i32 = 24;
/// An answer to a threatened fork has few rivals, so it costs less depth than a free move.
const DEFENCE_COST: i32 = 5;
/// Moves on the principal line are reduced by this much less.
const PRINCIPAL_RELIEF: i32 = 6;
/// A node may stop after this many moves, and the square of its depth in plies.
const FEWEST_MOVES: i32 = 3;

/// An estimate this far over the bound is trusted to stay over it.
fn safe_lead(depth: i32, is_threatened: bool) -> i32 {
    40 + 60 * depth / PLY + if is_threatened { 100 } else { 0 }
}

/// An estimate this far under the bound is trusted to stay under it.
fn hopeless_gap(depth: i32) -> i32 {
    100 + 50 * depth * depth / (PLY * PLY)
}

/// A move and how promising it is, packed so that one comparison orders both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(i32);

impl Candidate {
    #[inline]
    pub fn new(square: Square, preference: i32) -> Self {
        Self(preference << 10 | i32::from(square.0))
    }

    pub fn square(self) -> Square {
        Square(self.0 as u16 & 1023)
    }

    pub fn preference(self) -> i32 {
        self.0 >> 10
    }
}

/// One thread's search.
pub struct Search<'a, 'b> {
    pub position: Position,
    evaluator: Evaluator<'a>,
    table: &'a TranspositionTable,
    limits: &'a mut Limits<'b>,
    /// The untried moves of every node on the present line.
    candidates: Vec<Candidate>,
    /// For each ply, the move that last refuted a sibling.
    killers: Vec<Square>,
}

/// A win is stored as its distance from the node, which does not depend on the way there.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECISIVE { score + score.signum() * plies } else { score }
}

/// About 16 times the natural logarithm.
fn log(number: i32) -> i32 {
    const LOGS: [u8; 32] = [
        0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49,
        50, 51, 52, 52, 53, 53, 54, 54, 55,
    ];
    LOGS[number.clamp(0, 31) as usize].into()
}

/// How much less deeply to try the move at `index`, which is liked `behind` less than the first.
pub fn reduction(depth: i32, index: i32, behind: i32) -> i32 {
    let by_order = log(depth / PLY + 1) * log(index + 1) / 64;
    by_order + behind.clamp(0, 8 * UNIT) * PLY / (2 * UNIT)
}

/// Of the candidates from `start` on. Out of line, as freestyle never needs it.
#[inline(never)]
fn keep_playable(candidates: &mut Vec<Candidate>, start: usize, position: &Position) {
    candidates.extract_if(start.., |each| !position.may_play(each.square())).for_each(drop);
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        position: Position,
        evaluator: Evaluator<'a>,
        table: &'a TranspositionTable,
        limits: &'a mut Limits<'b>,
    ) -> Self {
        let killers = vec![Square::NONE; position.ply() + position.free_count() + 1];
        Self { position, evaluator, table, limits, candidates: Vec::new(), killers }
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
            return Ok(0);
        }
        if alpha >= WIN - ply - 5 || beta <= ply + 4 - WIN {
            return Ok(if alpha > 0 { WIN - ply - 5 } else { ply + 4 - WIN });
        }

        let (hash, is_principal) = (position.hash(), beta > alpha + 1);
        let is_threatened = position.has_fork(position.turn().other());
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
        let mut depth = depth;
        if !is_principal && beta.abs() < DECISIVE {
            if estimate - safe_lead(depth, is_threatened) >= beta {
                return Ok((estimate + beta) / 2);
            }
            if estimate + hopeless_gap(depth) <= alpha {
                return Ok(estimate);
            }
        }
        let table_move = entry
            .map(|entry| entry.best)
            .filter(|&best| self.position.free().contains(best) && self.position.may_play(best));
        if table_move.is_none() && depth >= 4 * PLY {
            depth -= PLY;
        }

        let start = self.candidates.len();
        let result = self.try_moves(table_move, depth, alpha, beta);
        self.candidates.truncate(start);
        let (best, score) = result?;
        let bound = if score >= beta {
            Bound::AtLeast
        } else if score > alpha {
            Bound::Exact
        } else {
            Bound::AtMost
        };
        let best = if bound == Bound::AtMost { table_move.unwrap_or(Square::NONE) } else { best };
        self.store(hash, Entry { best, score, depth, bound });
        Ok(score)
    }

    /// A four and its block together cost what the four did.
    #[inline]
    fn try_blocks(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, Stop> {
        let mut blocks = self.position.blocks();
        let Some(first) = blocks.next() else { return Ok(self.position.ply() as i32 + 2 - WIN) };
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
        let mut effort = LEAF_EFFORT;
        let win = win_by_fours(&mut self.position, &mut effort);
        self.limits.add_nodes((LEAF_EFFORT - effort) as u64);
        win.map(|(four, plies)| (four, WIN - self.position.ply() as i32 - plies))
    }

    /// The best move and its score, for a mover who faces no five.
    fn try_moves(
        &mut self,
        table_move: Option<Square>,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(Square, i32), Stop> {
        let (ply, mover) = (self.position.ply(), self.position.turn());
        let is_threatened = self.position.has_fork(mover.other());
        let is_principal = beta > alpha + 1;
        let cost = if is_threatened { DEFENCE_COST } else { PLY };
        let mut best = (Square::NONE, ply as i32 + 4 - WIN);
        let mut index = 0;
        if let Some(square) = table_move {
            best = (square, self.try_move(square, depth - cost, alpha, beta)?);
            if best.1 >= beta {
                return Ok(best);
            }
            (alpha, index) = (alpha.max(best.1), 1);
        }

        let start = self.candidates.len();
        vectorised(
            #[inline(always)]
            || self.list_moves(),
        );
        let mut top = None;
        while let Some(candidate) = vectorised(
            #[inline(always)]
            || self.take_best(start),
        ) {
            let square = candidate.square();
            let behind = *top.get_or_insert(candidate.preference()) - candidate.preference();
            if Some(square) == table_move {
                continue;
            }
            let mut less = if index == 0 { 0 } else { reduction(depth, index, behind) };
            if is_principal {
                less = (less - PRINCIPAL_RELIEF).max(0);
            }
            let is_four = self.position.threat(square, mover) >= Threat::Four;
            if is_threatened && !is_four {
                less /= 2;
            }
            // While every move so far loses, the rest must be tried too.
            if best.1 > -DECISIVE
                && (depth - less < -PLY || index > FEWEST_MOVES + depth * depth / (PLY * PLY))
            {
                break;
            }
            let score = match index {
                0 => self.try_move(square, depth - cost, alpha, beta)?,
                _ => self.try_later_move(square, depth - cost, less, alpha, beta)?,
            };
            index += 1;
            if score > best.1 {
                (best, alpha) = ((square, score), alpha.max(score));
            }
            if score >= beta {
                self.killers[ply] = square;
                break;
            }
        }
        Ok(best)
    }

    /// Adds the moves that are worth a try to `candidates`.
    #[inline(always)]
    fn list_moves(&mut self) {
        let Self { position, evaluator, candidates, killers, .. } = self;
        let (killer, start) = (killers[position.ply()], candidates.len());
        let defences = position.has_fork(position.turn().other()).then(|| position.defences());
        let takes_any = defences.is_some() || position.shape().rule() == Rule::Misere;
        for square in defences.as_ref().unwrap_or(position.free()).iter() {
            let info = position.info(square);
            if info.has_mark_in_sight() || takes_any {
                let bonus = if square == killer { UNIT } else { 0 };
                candidates.push(Candidate::new(
                    square,
                    evaluator.network.preference(info, position.turn()) + bonus,
                ));
            }
        }
        if !position.is_freestyle() {
            keep_playable(candidates, start, position);
        }
        if candidates.len() == start && defences.is_none() {
            let any = position.free().iter().find(|&square| position.may_play(square));
            candidates.extend(any.map(|square| Candidate::new(square, 0)));
        }
    }

    #[inline(always)]
    fn take_best(&mut self, start: usize) -> Option<Candidate> {
        let untried = &self.candidates[start..];
        let best = Candidate(untried.iter().map(|candidate| candidate.0).max()?);
        let index = untried.iter().position(|&candidate| candidate == best)?;
        Some(self.candidates.swap_remove(start + index))
    }
}
