//! What wins now, what must be blocked, and what forks. Nothing here searches.
//!
//! The tuned searches keep incremental forms of these, and are tested against them.

use super::board::Board;
use super::cells::Cell;
use super::layout::Marks;
use super::player::Player;
use super::runs::completes_line;
use super::shape::{DIRECTIONS, Direction};

/// What a move does. It is the first of these that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect<S> {
    /// With the cells of its lines.
    Win(S),
    /// It takes a cell where the opponent would have completed `lines`, the first of them `along`.
    Block {
        lines: S,
        along: Direction,
        also_forks: bool,
    },
    /// With the cells where the mover can now win.
    Fork(S),
    /// The opponent would have forked there, and could then have won at these cells.
    BlockFork(S),
    Threat {
        wins_at: Cell,
        along: Direction,
    },
    /// With the cells where the mover can now fork, and could not before.
    Quiet(S),
}

impl<S: Marks> Board<S> {
    /// The cells where `side` would win at once, if it were to move.
    pub fn winning_cells(&self, side: Player) -> S {
        let marks = self.marks(side);
        let wins = |&cell: &Cell| marks.wins_with(cell, self.layout());
        self.legal_moves().iter().filter(wins).collect()
    }

    /// The moves that win at once.
    pub fn wins(&self) -> S {
        self.winning_cells(self.turn())
    }

    /// The moves that take a cell where the opponent would win at once.
    pub fn blocks(&self) -> S {
        self.winning_cells(self.turn().other())
    }

    /// The wins, or else the blocks. No other move is better than these, so they need no search.
    pub fn urgent_moves(&self) -> S {
        Some(self.wins()).filter(|wins| !wins.is_empty()).unwrap_or_else(|| self.blocks())
    }

    /// Where `side` could win next, if a mark on `cell` adds to those cells and makes several.
    pub fn fork(&self, cell: Cell, side: Player) -> S {
        let before = self.winning_cells(side);
        let added = self.threats(cell, side).map(|(win, _)| win).collect::<S>() - before;
        let all = (before | added) - S::only(cell);
        if added.is_empty() || all.len() < 2 { S::EMPTY } else { all }
    }

    /// What the legal move at `cell` does, whether or not it is good.
    pub fn effect(&self, cell: Cell) -> Effect<S> {
        let (after, side, opponent) = (self.after(cell), self.turn(), self.turn().other());
        if after.winner().is_some() {
            return Effect::Win(after.winning_line());
        }
        let (fork, theirs) = (self.fork(cell, side), self.marks(opponent));
        let is_blocked = |&along: &Direction| {
            completes_line(self.shape(), cell, along, |cell| theirs.contains(cell))
        };
        if let Some(along) = DIRECTIONS.into_iter().find(is_blocked) {
            let lines = (theirs | S::only(cell)).cells_in_lines(self.layout());
            return Effect::Block { lines, along, also_forks: !fork.is_empty() };
        }
        if !fork.is_empty() {
            return Effect::Fork(fork);
        }
        let prevented = self.fork(cell, opponent);
        if !prevented.is_empty() {
            return Effect::BlockFork(prevented);
        }
        let wins = self.wins();
        if let Some((wins_at, along)) = self.threats(cell, side).find(|&(at, _)| !wins.contains(at))
        {
            return Effect::Threat { wins_at, along };
        }
        // With three in a row nearly every move prepares a fork, so that is no news.
        if self.shape().k() == 3 {
            return Effect::Quiet(S::EMPTY);
        }
        let is_new_fork =
            |&next: &Cell| !after.fork(next, side).is_empty() && self.fork(next, side).is_empty();
        Effect::Quiet(self.in_line_with(cell).map(|(next, _)| next).filter(is_new_fork).collect())
    }

    /// The cells in line with `cell` where `side` could win after a mark there.
    fn threats(&self, cell: Cell, side: Player) -> impl Iterator<Item = (Cell, Direction)> {
        let marks = self.marks(side) | S::only(cell);
        self.in_line_with(cell).filter(move |&(next, along)| {
            completes_line(self.shape(), next, along, |cell| marks.contains(cell))
        })
    }

    /// The free cells that are near enough to share a line with `cell`.
    fn in_line_with(&self, cell: Cell) -> impl Iterator<Item = (Cell, Direction)> {
        let (shape, free) = (self.shape(), self.free_cells() - S::only(cell));
        let reach = shape.k() as isize - 1;
        let line = move |along| {
            (-reach..=reach).filter_map(move |steps| Some((shape.step(cell, along, steps)?, along)))
        };
        DIRECTIONS.into_iter().flat_map(line).filter(move |&(next, _)| free.contains(next))
    }
}
