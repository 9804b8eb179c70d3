//! The player, as it proposes the attacker's moves and tells how large their proofs will be.

use super::guide::{Guide, HOPELESS};
use crate::limits::{Limits, Stop};
use crate::play::{Position, RootMove, RootSearch, Square};
use crate::{Board, WideSet};

/// No search is longer than that for a proof of so many nodes.
const LARGEST_SIZE: f32 = 1e6;
/// The positions in which to make sure that a move loses.
const WORK_IF_HOPELESS: f32 = 10_000.0;
/// One line of play passes over good moves too easily. So if a proof seems this large at this
/// depth, several moves get a score of their own.
const SIZE_FOR_SEVERAL: f32 = 300.0;
const DEPTH_FOR_SEVERAL: usize = 4;
const SEVERAL: usize = 4;
/// The table's entries give way to newer ones after so many positions.
const NODES_PER_AGE: u64 = 4_000_000;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Only the size.
    Guess,
    /// The move to prove.
    Choice,
}

impl Effort {
    /// The positions to search for a proof of `size` nodes.
    fn work(self, size: f32) -> f32 {
        let (least, per_node) = if self == Self::Guess { (500.0, 5.0) } else { (1500.0, 20.0) };
        (per_node * size.min(LARGEST_SIZE)).max(least)
    }
}

pub struct Suggester {
    pub guide: Guide,
    player: RootSearch<'static>,
    /// The positions that it has searched since its table last aged.
    nodes: u64,
}

impl Suggester {
    pub fn new(root: &Board<WideSet>, guide: Guide, bytes: usize) -> Self {
        Self { guide, player: RootSearch::new(root, guide.network, 1, bytes), nodes: 0 }
    }

    /// The best of the moves that are not `tried`: one or several, unless none is left. A proof of
    /// well over `most` nodes is not wanted, so it gets no longer a search.
    pub fn best_moves(
        &mut self,
        position: &Position,
        tried: &[Square],
        effort: Effort,
        most: f32,
        limits: &mut Limits,
    ) -> Result<&[RootMove], Stop> {
        let player = &mut self.player;
        self.nodes += player.nodes;
        if self.nodes > NODES_PER_AGE {
            player.table.age(std::mem::take(&mut self.nodes) as usize);
        }
        player.turn_to(position, |square| !tried.contains(&square));
        player.set_multi_pv(1);
        while let Some(size) = player.moves.first().map(|best| self.guide.size_of_proof(best)) {
            let work =
                if size == HOPELESS { WORK_IF_HOPELESS } else { effort.work(size.min(2.0 * most)) };
            if player.depth > 0 && player.nodes as f32 > work || player.is_exhausted() {
                break;
            }
            if effort == Effort::Choice
                && player.depth == DEPTH_FOR_SEVERAL
                && size > SIZE_FOR_SEVERAL
            {
                player.set_multi_pv(SEVERAL);
            }
            player.deepen(limits)?;
        }
        Ok(player.multi_pv())
    }

    /// The move that an earlier search expected in `position`.
    pub fn expected_move(&self, position: &Position) -> Option<Square> {
        self.player.table_move(position)
    }
}
