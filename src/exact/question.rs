//! The one question that every exact answer is made from.

use crate::limits::{Limited, Stop};
use crate::{Board, Cell, Marks, Player, Rule};

/// No limit on the attacker's moves.
pub const UNLIMITED: u8 = u8::MAX;

pub trait Prove<'a>: Limited<'a> {
    type Set: Marks;

    /// Whether `attacker` can force a win in at most `moves` of its own, with either side to move.
    ///
    /// A refuted attack says nothing of the defender's own chances, so a draw takes one call for
    /// each side. With `UNLIMITED` moves it must be called within a turn, which it may end early.
    fn can_force_win(
        &mut self,
        board: &Board<Self::Set>,
        attacker: Player,
        moves: u8,
    ) -> Result<bool, Stop> {
        if board.is_over() || moves == 0 && board.rule() != Rule::Misere {
            return Ok(board.winner() == Some(attacker));
        }
        self.search(board, attacker, moves)
    }

    /// A game that `winner` wins, if the proof of that, just made, holds one.
    fn winning_line(&self, _board: &Board<Self::Set>, _winner: Player) -> Option<Vec<Cell>> {
        None
    }

    /// `can_force_win` for an unfinished game, with a move or more left unless the rule is misère.
    fn search(
        &mut self,
        board: &Board<Self::Set>,
        attacker: Player,
        moves: u8,
    ) -> Result<bool, Stop>;
}
