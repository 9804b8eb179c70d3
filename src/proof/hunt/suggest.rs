//! The player, as it proposes the attacker's moves.

use crate::limits::{Limits, Stop};
use crate::play::{Network, Position, RootSearch, Square, UNIT, growth};
use crate::{Board, WideSet};

/// A move gets the most nodes while the game is open, and fewer as the attacker's score passes this.
const CLEAR_LEAD: i32 = 3 * UNIT;
const MOST_NODES: f32 = 600_000.0;
const FEWEST_NODES: f32 = 3000.0;
/// A poor second move can cost more than all the rest of a proof. So with up to so many marks,
/// several moves are searched in full, and each of them gets the usual nodes.
const OPENING_MARKS: usize = 2;
const OPENING_MOVES: usize = 5;
/// A win that the search sees is no proof, and is not to count for much more than a large lead.
pub const BEST_SCORE: i32 = 10 * UNIT;
const WORST_SCORE: i32 = -20 * UNIT;
/// A hunt's score is this share of the player's, as a lead is harder to prove than to win with.
const TRUST: f32 = 0.72;

/// How much work a proof takes at this score, beside one at `CLEAR_LEAD`.
fn hardness(score: i32) -> f32 {
    growth(-0.65 * (score - CLEAR_LEAD) as f32)
}

/// The nodes in which a move of this score is to be proven: several times what most of them take.
pub fn allowance(score: i32) -> u64 {
    (200_000_000.0 * hardness(score)) as u64
}

pub struct Suggester(RootSearch<'static>);

impl Suggester {
    pub fn new(root: &Board<WideSet>, bytes: usize) -> Self {
        Self(RootSearch::new(root, Network::for_shape(root.shape()), 1, bytes))
    }

    /// The best of the moves that are not `tried`, and its score.
    pub fn best_move(
        &mut self,
        position: &Position,
        tried: &[Square],
        limits: &mut Limits,
    ) -> Result<Option<(Square, i32)>, Stop> {
        let (player, before) = (&mut self.0, limits.nodes());
        player.turn_to(position, |square| !tried.contains(&square));
        let marks = position.shape().cell_count() - position.free_count();
        player.set_multi_pv(if marks <= OPENING_MARKS { OPENING_MOVES } else { 1 });
        while let Some(&best) = player.moves.first() {
            let score = (best.score as f32 * TRUST) as i32;
            let nodes = (MOST_NODES * hardness(score)).clamp(FEWEST_NODES, MOST_NODES);
            let nodes = nodes * player.multi_pv().len() as f32;
            let is_enough = player.depth > 0 && (limits.nodes() - before) as f32 > nodes;
            if is_enough || player.is_exhausted() {
                return Ok(Some((best.square, score.clamp(WORST_SCORE, BEST_SCORE))));
            }
            player.deepen(limits)?;
        }
        Ok(None)
    }

    /// The move that an earlier search expected in `position`.
    pub fn expected_move(&self, position: &Position) -> Option<Square> {
        self.0.table_move(position)
    }
}
