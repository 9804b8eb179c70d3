//! What a search has learnt of the moves themselves, apart from any one position.

use super::position::Position;
use super::square::{Square, SquareMap};
use super::tuning::Tuning;

/// No record is further from 0.
const MOST: i32 = 1024;

#[derive(Clone)]
pub struct History {
    /// For each side: how often a move has refuted, against how often it was tried in vain.
    records: [SquareMap<i16>; 2],
    /// For each side, by the opponent's move: the reply that last refuted it.
    counters: [SquareMap<Square>; 2],
    /// By ply: the move that last refuted a sibling.
    killers: [Square; 256],
}

impl Default for History {
    fn default() -> Self {
        Self {
            records: [(); 2].map(|()| SquareMap::filled(0)),
            counters: [(); 2].map(|()| SquareMap::filled(Square::NONE)),
            killers: [Square::NONE; 256],
        }
    }
}

impl History {
    /// What to add to the network's preference for each of the mover's squares.
    #[inline(always)]
    pub fn bonus(&self, position: &Position, tuning: &Tuning) -> impl Fn(Square) -> i32 {
        let side = position.turn() as usize;
        let (records, killer) = (&self.records[side], self.killers[position.ply() % 256]);
        let counter = self.counters[side][position.played_ago(1)];
        #[inline(always)]
        move |square| {
            ((i32::from(records[square]) * tuning.history) >> 5)
                + i32::from(square == killer) * tuning.killer
                + i32::from(square == counter) * tuning.counter
        }
    }

    /// Notes that `best` refuted the last move, after the `failed` moves did not.
    pub fn reward(&mut self, position: &Position, best: Square, failed: &[Square], depth: i32) {
        let side = position.turn() as usize;
        self.killers[position.ply() % 256] = best;
        self.counters[side][position.played_ago(1)] = best;
        let change = (2 * depth).min(MOST / 4);
        for (square, goal) in failed.iter().map(|&square| (square, -MOST)).chain([(best, MOST)]) {
            let record = &mut self.records[side][square];
            *record += ((goal - i32::from(*record)) * change / MOST) as i16;
        }
    }
}
