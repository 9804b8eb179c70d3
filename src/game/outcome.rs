//! How a game stands after a move.

use super::cells::Cell;
use super::player::Player;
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
        let is_own = |cell| at(cell) == Some(mover);
        let wins = DIRECTIONS.into_iter().any(|along| completes_line(shape, cell, along, is_own));
        Self::new(wins.then_some(mover), is_full)
    }

    #[inline]
    pub(super) fn new(winner: Option<Player>, is_full: impl FnOnce() -> bool) -> Self {
        match winner {
            Some(winner) => Self::Won(winner),
            None if is_full() => Self::Drawn,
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
