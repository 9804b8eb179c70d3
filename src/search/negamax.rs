//! The plain search: every move, no pruning. It fills the 3x3 table and checks the tuned search.

use rustc_hash::FxHashMap;

use crate::{Analysis, Board, CellSet, Score};

/// Remembers every position that it meets, so all its boards must share one set of rules.
#[derive(Default)]
pub struct Negamax {
    known: FxHashMap<(CellSet, CellSet), Score>,
}

impl Negamax {
    pub fn score(&mut self, board: &Board) -> Score {
        if board.winner().is_some() {
            return Score::LOST;
        }
        if let Some(&score) = self.known.get(&board.sides()) {
            return score;
        }
        let scores = board.children().map(|(_, child)| self.score(&child).for_previous_move());
        // A full board has no move to take the maximum of, and is a draw.
        let score = scores.max().unwrap_or(Score::DRAW);
        self.known.insert(board.sides(), score);
        score
    }

    pub fn analyze(&mut self, board: &Board) -> Analysis {
        Analysis(
            board
                .children()
                .map(|(cell, child)| (cell, self.score(&child).for_previous_move()))
                .collect(),
        )
    }
}
