//! What wins now, what must be blocked, and what forks. Nothing here searches.
//!
//! The tuned searches keep incremental forms of these, and are tested against them.

use super::board::Board;
use super::cells::Cell;
use super::layout::Marks;
use super::player::Player;
use super::rule::Rule;
use super::runs::completes_line;
use super::shape::{DIRECTIONS, Direction};

/// What a move does. It is the first of these that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect<S> {
    /// With the cells of its lines.
    Win(S),
    /// In misère, with the cells of its lines.
    Loss(S),
    /// It stops the opponent completing `lines`, the first of them `along`.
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
    /// The cells where `side` would win at once, if it were to move. A five is never a foul.
    pub fn winning_cells(&self, side: Player) -> S {
        if self.is_over() || self.rule().winner(side) != side {
            return S::EMPTY;
        }
        let marks = self.marks(side);
        let wins = |&cell: &Cell| {
            marks.wins_with(cell, self.layout())
                && (self.rule() == Rule::Freestyle || self.completes_line(cell, side))
        };
        self.free_cells().iter().filter(wins).collect()
    }

    /// The moves that win at once.
    pub fn wins(&self) -> S {
        self.winning_cells(self.turn())
    }

    /// The legal moves that stop every win in one of the opponent's, or if none does, any of them.
    pub fn blocks(&self) -> S {
        let (all, some) = self.defences();
        if all.is_empty() { some } else { all }
    }

    /// The moves that are known to be best without a search, if there are any: the wins, or else the
    /// only defence, or else the blocks in a game that is lost whatever is played.
    pub fn urgent_moves(&self) -> S {
        let wins = self.wins();
        if !wins.is_empty() {
            return wins;
        }
        match self.defences() {
            (all, some) if all.is_empty() => some,
            (all, _) if all.len() == 1 => all,
            _ => S::EMPTY,
        }
    }

    /// The legal moves that stop all of the opponent's wins in one, and those that stop some.
    fn defences(&self) -> (S, S) {
        let (side, opponent) = (self.turn(), self.turn().other());
        let threats = self.winning_cells(opponent);
        let stops = |win: Cell| -> S {
            let encloses = |&cell: &Cell| !self.with_mark(cell, side).completes_line(win, opponent);
            let beside = self.in_line_with(win, self.shape().k()).map(|(cell, _)| cell);
            beside.take_while(|_| self.rule().can_enclose()).filter(encloses).chain([win]).collect()
        };
        let (mut all, mut some) = (self.free_cells(), S::EMPTY);
        for stops in threats.iter().map(stops) {
            (all, some) = (all & stops, some | stops);
        }
        let legal: S = some.iter().filter(|&cell| self.foul(cell, side).is_none()).collect();
        (all & legal, legal)
    }

    /// Where `side` could win next, if a legal mark on `cell` adds to those cells and makes several,
    /// which no one move stops.
    pub fn fork(&self, cell: Cell, side: Player) -> S {
        let after = self.with_mark(cell, side);
        if after.threats_near(cell).next().is_none() || self.foul(cell, side).is_some() {
            return S::EMPTY;
        }
        let before = self.winning_cells(side);
        let near: S = after.threats_near(cell).map(|(win, _)| win).collect();
        let kept = before.iter().filter(|&win| win != cell && after.completes_line(win, side));
        let wins = near | kept.collect();
        let is_stopped = || self.rule().can_enclose() && !after.defences().0.is_empty();
        if (near - before).is_empty() || wins.len() < 2 || is_stopped() { S::EMPTY } else { wins }
    }

    /// What the legal move at `cell` does, whether or not it is good.
    pub fn effect(&self, cell: Cell) -> Effect<S> {
        let (after, side, opponent) = (self.after(cell), self.turn(), self.turn().other());
        match after.winner() {
            Some(winner) if winner == side => return Effect::Win(after.winning_line()),
            Some(_) => return Effect::Loss(after.winning_line()),
            None => {}
        }
        let fork = self.fork(cell, side);
        let is_stopped = |&win: &Cell| win == cell || !after.completes_line(win, opponent);
        if let Some(win) = self.winning_cells(opponent).iter().find(is_stopped) {
            let lost = self.with_mark(win, opponent);
            let ends_game = |&along: &Direction| {
                completes_line(self.shape(), win, along, opponent, |cell| lost.at(cell))
            };
            let along = DIRECTIONS.into_iter().find(ends_game).expect("a win completes a line");
            return Effect::Block {
                lines: lost.cells_in_lines(opponent),
                along,
                also_forks: !fork.is_empty(),
            };
        }
        if !fork.is_empty() {
            return Effect::Fork(fork);
        }
        let prevented = self.fork(cell, opponent);
        if !prevented.is_empty() {
            return Effect::BlockFork(prevented);
        }
        let wins = self.wins();
        if let Some((wins_at, along)) = after.threats_near(cell).find(|&(at, _)| !wins.contains(at))
        {
            return Effect::Threat { wins_at, along };
        }
        // With three in a row nearly every move prepares a fork, so that is no news.
        if self.shape().k() == 3 {
            return Effect::Quiet(S::EMPTY);
        }
        let is_new_fork =
            |&next: &Cell| !after.fork(next, side).is_empty() && self.fork(next, side).is_empty();
        Effect::Quiet(
            self.in_line_with(cell, self.shape().k() - 1)
                .map(|(next, _)| next)
                .filter(is_new_fork)
                .collect(),
        )
    }

    /// The cells in line with `cell` where the side that moved last would win at once.
    fn threats_near(&self, cell: Cell) -> impl Iterator<Item = (Cell, Direction)> {
        let side = self.turn().other();
        self.in_line_with(cell, self.shape().k() - 1).filter(move |&(next, along)| {
            self.rule().winner(side) == side
                && completes_line(self.shape(), next, along, side, |cell| self.at(cell))
        })
    }

    /// The free cells up to `reach` steps from `cell` in any direction.
    fn in_line_with(&self, cell: Cell, reach: usize) -> impl Iterator<Item = (Cell, Direction)> {
        let (shape, free, reach) =
            (self.shape(), self.free_cells() - S::only(cell), reach as isize);
        let line = move |along| {
            (-reach..=reach).filter_map(move |steps| Some((shape.step(cell, along, steps)?, along)))
        };
        DIRECTIONS.into_iter().flat_map(line).filter(move |&(next, _)| free.contains(next))
    }
}
