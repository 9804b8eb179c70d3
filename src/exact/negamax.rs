//! The plain search: every move, no pruning. It fills the 3x3 table and checks the tuned search.

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Analysis, Board, CellSet, Marks, Score};

/// Remembers every position that it meets, so all its boards must share one shape, and under
/// renju one side that started.
pub struct Negamax<S: Marks = CellSet> {
    known: FxHashMap<(S, S), Score>,
}

impl<S: Marks> Default for Negamax<S> {
    /// Has room for all of 3x3, where growing the map would be a large part of the work.
    fn default() -> Self {
        Self { known: FxHashMap::with_capacity_and_hasher(5_000, FxBuildHasher) }
    }
}

impl<S: Marks> Negamax<S> {
    // Most positions are finished or known, and then cost no call.
    #[inline(always)]
    pub fn score(&mut self, board: &Board<S>) -> Score {
        if let Some(winner) = board.winner() {
            return if winner == board.turn() { Score::WON } else { Score::LOST };
        }
        self.known.get(&board.sides()).copied().unwrap_or_else(|| self.search(board))
    }

    fn search(&mut self, board: &Board<S>) -> Score {
        let mut best = None;
        for (_, child) in board.children() {
            best = best.max(Some(self.score(&child).for_previous_move()));
        }
        // A drawn game has no move to take the maximum of.
        let score = best.unwrap_or(Score::DRAW);
        self.known.insert(board.sides(), score);
        score
    }

    pub fn analyze(&mut self, board: &Board<S>) -> Analysis {
        Analysis(
            board
                .children()
                .map(|(cell, child)| (cell, self.score(&child).for_previous_move()))
                .collect(),
        )
    }
}
