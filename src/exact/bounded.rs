//! Whether the attacker wins within a few moves, on a freestyle board of any size. Every move is allowed for.

use std::cmp::Reverse;

use crate::limits::{Limits, Stop};
use crate::play::{Network, Position, Square, Squares, Threat};
use crate::{Board, Cell, Marks, Player};

/// The game must be unfinished, and `moves` at least 1.
pub fn can_win<S: Marks>(
    board: &Board<S>,
    attacker: Player,
    moves: u8,
    limits: &mut Limits,
) -> Result<bool, Stop> {
    let mut search = Bounded::new(Position::new(board), limits);
    if board.turn() == attacker { search.attack(moves) } else { search.defend(moves) }
}

/// The first move of a quickest win for the mover, who has a win but no five.
pub fn quickest_win(position: Position, limits: &mut Limits) -> Result<Cell, Stop> {
    let (shape, open) = (position.shape(), position.forced_replies().unwrap_or(*position.free()));
    let mut search = Bounded::new(position, limits);
    for moves in 1..u8::MAX {
        for square in search.ordered(open.iter()) {
            if search.after(square, |search| search.defend(moves))? {
                return Ok(square.cell(shape));
            }
        }
    }
    Err(Stop::LimitReached)
}

struct Bounded<'a, 'b> {
    position: Position,
    network: &'static Network,
    /// By the attacker's moves left: the defence that last held.
    killers: [Square; 256],
    limits: &'a mut Limits<'b>,
}

impl<'a, 'b> Bounded<'a, 'b> {
    fn new(position: Position, limits: &'a mut Limits<'b>) -> Self {
        let network = Network::for_shape(position.shape());
        Self { position, network, killers: [Square::NONE; 256], limits }
    }

    /// Whether the attacker wins, with the move.
    fn attack(&mut self, moves: u8) -> Result<bool, Stop> {
        self.limits.count_node()?;
        let (position, mover, opponent) =
            (&self.position, self.position.mover(), self.position.opponent());
        if !mover.fives.is_empty() {
            return Ok(true);
        }
        if moves == 1 || opponent.fives.has_several() {
            return Ok(false);
        }
        if opponent.fives.is_empty() && (moves == 2 || !mover.forks.is_empty()) {
            return Ok(!mover.forks.is_empty());
        }
        // With three moves left, only a threat or the threat of a fork is quick enough.
        let least =
            if moves == 3 && opponent.fives.is_empty() { Threat::Three } else { Threat::None };
        let open = position.forced_replies().unwrap_or(*position.free());
        for square in self.ordered(
            open.iter().filter(|&square| position.threat(square, position.turn()) >= least),
        ) {
            if self.after(square, |search| search.defend(moves - 1))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the attacker wins, without the move.
    fn defend(&mut self, moves: u8) -> Result<bool, Stop> {
        let (position, mover, opponent) =
            (&self.position, self.position.mover(), self.position.opponent());
        if !mover.fives.is_empty() || position.free_count() == 0 {
            return Ok(false);
        }
        if opponent.fives.has_several() {
            return Ok(true);
        }
        let forced = position.forced_replies();
        if moves == 1 || forced.is_none() && moves == 2 {
            return Ok(false);
        }
        let (open, killer): (Squares, _) =
            (forced.unwrap_or(*position.free()), self.killers[usize::from(moves)]);
        if open.contains(killer) && !self.after(killer, |search| search.attack(moves))? {
            return Ok(false);
        }
        for square in self.ordered(open.iter().filter(|&square| square != killer)) {
            if !self.after(square, |search| search.attack(moves))? {
                self.killers[usize::from(moves)] = square;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn after(
        &mut self,
        square: Square,
        ask: impl FnOnce(&mut Self) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        self.position.make(square);
        let answer = ask(self);
        self.position.unmake();
        answer
    }

    fn ordered(&self, squares: impl Iterator<Item = Square>) -> Vec<Square> {
        let mut squares: Vec<_> = squares.collect();
        squares.sort_by_cached_key(|&square| {
            Reverse(self.network.preference(self.position.info(square), self.position.turn()))
        });
        squares
    }
}
