//! The outcome of perfect play.

use super::{Cell, MAX_CELLS, Outcome, Player};

/// The result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Loss = -1,
    Draw = 0,
    Win = 1,
}

impl Value {
    /// For `side`, of a game that is over.
    #[inline]
    pub fn of(outcome: Outcome, side: Player) -> Self {
        match outcome.winner() {
            Some(winner) if winner == side => Self::Win,
            Some(_) => Self::Loss,
            None => Self::Draw,
        }
    }
}

/// A value with its distance, ordered so that a quick win and a slow loss are better.
///
/// This orders moves as the classic halving score does, but never rounds a distant win to a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i16);

/// More plies than any game has.
const HORIZON: i16 = MAX_CELLS as i16 + 1;

impl Score {
    pub const DRAW: Self = Self(0);
    /// The opponent has won.
    pub const LOST: Self = Self(-HORIZON);
    /// In misère, the opponent has a line.
    pub const WON: Self = Self(HORIZON);

    pub fn new(value: Value, plies: u16) -> Self {
        Self(value as i16 * (HORIZON - plies as i16))
    }

    /// The score of the move that led to a position with this score.
    pub fn for_previous_move(self) -> Self {
        Self(self.0.signum() - self.0)
    }

    pub fn value(self) -> Value {
        match self.0 {
            ..0 => Value::Loss,
            0 => Value::Draw,
            1.. => Value::Win,
        }
    }

    /// Plies to the end of the game, or `None` in a draw.
    pub fn plies(self) -> Option<u16> {
        (self.0 != 0).then(|| (HORIZON - self.0.abs()) as u16)
    }
}

/// How good a legal move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Best,
    /// It keeps the value, but wins later or loses sooner than it might.
    Slow,
    Mistake,
}

/// Each legal move with its score, in cell order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis(pub Vec<(Cell, Score)>);

impl Analysis {
    /// The moves that keep the value.
    pub fn optimal(&self) -> Vec<Cell> {
        self.highest_by(Score::value)
    }

    /// The optimal moves that win fastest or lose slowest.
    pub fn best(&self) -> Vec<Cell> {
        self.highest_by(|score| score)
    }

    fn highest_by<K: Ord>(&self, key: impl Fn(Score) -> K) -> Vec<Cell> {
        let top = self.0.iter().map(|&(_, score)| key(score)).max();
        self.0
            .iter()
            .filter(|&&(_, score)| Some(key(score)) == top)
            .map(|&(cell, _)| cell)
            .collect()
    }
}

/// The same result, for the other side.
impl std::ops::Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][(self as i8 + 1) as usize]
    }
}
