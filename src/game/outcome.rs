//! How a game stands after a move.

use super::cells::Cell;
use super::player::Player;
use super::renju;
use super::runs::completes_line;
use super::shape::{DIRECTIONS, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Unfinished,
    Won(Player),
    Drawn,
}

impl Outcome {
    /// Of the move of `mover` at `cell`, on any form of board. `at` tells the marks after that move.
    #[inline]
    pub fn of_move(
        shape: Shape,
        cell: Cell,
        mover: Player,
        at: impl Fn(Cell) -> Option<Player>,
        is_full: impl FnOnce() -> bool,
    ) -> Self {
        let has_line =
            DIRECTIONS.into_iter().any(|along| completes_line(shape, cell, along, mover, &at));
        let has_only_fouls = || {
            let is_closed = |cell| at(cell).is_some() || renju::foul(shape, cell, &at).is_some();
            shape.rule().has_fouls_for(mover.other()) && (0..shape.cell_count()).all(is_closed)
        };
        Self::new(has_line.then(|| shape.rule().winner(mover)), || is_full() || has_only_fouls())
    }

    /// There are no passes, so a side that has no legal move draws.
    #[inline]
    pub(super) fn new(winner: Option<Player>, has_no_move: impl FnOnce() -> bool) -> Self {
        match winner {
            Some(winner) => Self::Won(winner),
            None if has_no_move() => Self::Drawn,
            None => Self::Unfinished,
        }
    }

    pub fn is_over(self) -> bool {
        self != Self::Unfinished
    }

    pub fn winner(self) -> Option<Player> {
        if let Self::Won(winner) = self { Some(winner) } else { None }
    }
}
