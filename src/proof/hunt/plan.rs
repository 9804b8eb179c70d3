//! Which of the attacker's moves a hunt works on, and for how long.

use crate::play::{Position, Square};

/// The size of a proof that does not exist.
pub const LOST: f32 = f32::INFINITY;
/// The hunt stays with a move until that seems to need this many times the nodes of another.
const PATIENCE: f32 = 2.5;
/// A move that is not suggested yet is supposed to need this many times the nodes of the last that was.
const FURTHER: f32 = 1.2;
/// A win by threats is so sure that other moves are asked for only if it grows by this much.
const SURE: f32 = 100.0;

/// The attacker's moves in one position, with the nodes that the proof of each still seems to need.
#[derive(Debug, Default, PartialEq)]
pub struct Plan {
    /// The smallest first.
    pub moves: Vec<(Square, f32)>,
    /// The least size of the moves that are not listed.
    pub others: f32,
}

impl Plan {
    pub fn forced(block: Square) -> Self {
        Self { moves: vec![(block, 0.0)], others: LOST }
    }

    pub fn by_threats(threat: Square, size: f32) -> Self {
        Self { moves: vec![(threat, size)], others: size * SURE }
    }

    pub fn size(&self) -> f32 {
        self.moves.first().map_or(self.others, |&(_, size)| size.min(self.others))
    }

    /// Whether its moves are all free. A plan is found by a hash, and may come from a file.
    pub fn fits(&self, position: &Position) -> bool {
        self.moves.iter().all(|&(square, _)| position.free().iter().any(|free| free == square))
    }

    pub fn listed(&self) -> Vec<Square> {
        self.moves.iter().map(|&(square, _)| square).collect()
    }

    /// The move to work on, and the size at which to think again. `None` if it needs more moves first.
    pub fn next(&self) -> Option<(Square, f32)> {
        let &(square, _) = self.moves.first().filter(|&&(_, size)| size <= self.others)?;
        let second = self.moves.get(1).map_or(self.others, |&(_, size)| size.min(self.others));
        Some((square, second * PATIENCE))
    }

    /// Takes the best of the other moves. If there are none, there are no more to ask for.
    pub fn extend(&mut self, best: Vec<(Square, f32)>) {
        let further = |&(_, size): &(Square, f32)| (size.max(self.others) * FURTHER).min(f32::MAX);
        self.others = best.last().map_or(LOST, further);
        self.moves.extend(best);
        self.sort();
    }

    /// Gives the move that was `next` a new size.
    pub fn put_off(&mut self, size: f32) {
        self.moves[0].1 = size;
        self.sort();
    }

    fn sort(&mut self) {
        self.moves.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
}
