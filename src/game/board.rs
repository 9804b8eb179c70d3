//! A valid position, and playing a move in it.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use super::{
    BoardError, Cell, CellSet, Layout, Marks, MoveError, Outcome, Player, Shape, Symmetry, refuse,
};

/// A position that can arise in a game that either side started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<S: Marks = CellSet> {
    layout: Layout<S>,
    x: S,
    o: S,
    turn: Player,
    outcome: Outcome,
}

impl<S: Marks> Hash for Board<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.x, self.o, self.turn, self.shape().width()).hash(state);
    }
}

impl Board {
    pub const CLASSIC: Self = Self::empty(Layout::CLASSIC, Player::X);
}

impl<S: Marks> Board<S> {
    pub const fn empty(layout: Layout<S>, turn: Player) -> Self {
        Self { layout, x: S::EMPTY, o: S::EMPTY, turn, outcome: Outcome::Unfinished }
    }

    /// Checks that a game can reach these marks, which must be disjoint and on the board.
    ///
    /// Without `turn`, X started, unless the position is possible only if O did.
    pub fn new(layout: Layout<S>, x: S, o: S, turn: Option<Player>) -> Result<Self, BoardError> {
        debug_assert!(!x.meets(o) && ((x | o) - layout.all_cells()).is_empty());
        let (xs, os) = (x.len(), o.len());
        if xs.abs_diff(os) > 1 {
            let marks = if xs == 1 { "mark" } else { "marks" };
            refuse!(Impossible: "X has {xs} {marks} and O has {os}; the counts may differ by one at most");
        }
        let winner = match (x.has_line(&layout), o.has_line(&layout)) {
            (true, true) => {
                refuse!(Impossible: "X and O both have {} in a row; a game has one winner", layout.shape().k())
            }
            (true, false) => Some(Player::X),
            (false, true) => Some(Player::O),
            (false, false) => None,
        };
        let moved_last = match xs.cmp(&os) {
            Ordering::Greater => Some(Player::X),
            Ordering::Less => Some(Player::O),
            Ordering::Equal => winner,
        };
        if let Some(winner) = winner {
            if moved_last != Some(winner) {
                refuse!(Impossible: "{} moved after {winner} had won", winner.other());
            }
            let lines = if winner == Player::X { x } else { o }.cells_in_lines(&layout);
            if lines.iter().all(|last| (lines - S::only(last)).has_line(&layout)) {
                refuse!(Impossible: "{winner}'s winning lines share no cell, so no last move could have made them all"
                );
            }
        }
        if let Some(turn) = turn.filter(|&turn| Some(turn) == moved_last) {
            refuse!(Conflict: "turn={turn} contradicts the marks: X has {xs} and O has {os}, and {turn} moved last"
            );
        }
        let turn = turn.or(moved_last.map(Player::other)).unwrap_or(Player::X);
        let outcome = Outcome::new(winner, || x | o == layout.all_cells());
        Ok(Self { layout, x, o, turn, outcome })
    }

    /// `new` for a list with each cell's mark.
    pub fn from_cells(
        shape: Shape,
        cells: &[Option<Player>],
        turn: Option<Player>,
    ) -> Result<Self, BoardError> {
        assert_eq!(cells.len(), shape.cell_count());
        let marks = |player| (0..cells.len()).filter(|&cell| cells[cell] == Some(player)).collect();
        Self::new(Layout::new(shape), marks(Player::X), marks(Player::O), turn)
    }

    /// The same position in another kind of set, which must have room for it.
    pub fn converted<T: Marks>(&self) -> Board<T> {
        let (x, o) = (self.x.iter().collect(), self.o.iter().collect());
        Board { layout: Layout::new(self.shape()), x, o, turn: self.turn, outcome: self.outcome }
    }

    pub fn layout(&self) -> &Layout<S> {
        &self.layout
    }

    pub fn shape(&self) -> Shape {
        self.layout.shape()
    }

    pub fn turn(&self) -> Player {
        self.turn
    }

    /// The side that started.
    pub fn first(&self) -> Player {
        if self.x.len() == self.o.len() { self.turn } else { self.turn.other() }
    }

    pub fn marks(&self, player: Player) -> S {
        match player {
            Player::X => self.x,
            Player::O => self.o,
        }
    }

    /// The marks of the side to move, then the opponent's: all that a search needs.
    pub fn sides(&self) -> (S, S) {
        (self.marks(self.turn), self.marks(self.turn.other()))
    }

    pub fn at(&self, cell: Cell) -> Option<Player> {
        [Player::X, Player::O].into_iter().find(|&player| self.marks(player).contains(cell))
    }

    /// The cells without a mark, even in a finished game.
    pub fn free_cells(&self) -> S {
        self.layout.all_cells() - self.x - self.o
    }

    pub fn legal_moves(&self) -> S {
        if self.is_over() { S::EMPTY } else { self.free_cells() }
    }

    /// What the last move led to.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.outcome.is_over()
    }

    pub fn winner(&self) -> Option<Player> {
        self.outcome.winner()
    }

    /// The cells of every completed line.
    pub fn winning_line(&self) -> S {
        self.marks(self.turn.other()).cells_in_lines(&self.layout)
    }

    pub fn ensure_unfinished(&self) -> Result<(), MoveError> {
        if self.is_over() { Err(MoveError::GameOver { winner: self.winner() }) } else { Ok(()) }
    }

    pub fn play(&self, cell: Cell) -> Result<Self, MoveError> {
        self.ensure_unfinished()?;
        if let Some(by) = self.at(cell) {
            return Err(MoveError::Taken { cell, by });
        }
        if cell >= self.shape().cell_count() {
            return Err(MoveError::off_board(cell, self.shape().cell_count()));
        }
        Ok(self.after(cell))
    }

    /// `play` for a move that is known to be legal.
    #[inline]
    pub(crate) fn after(&self, cell: Cell) -> Self {
        debug_assert!(self.legal_moves().contains(cell));
        let won = self.marks(self.turn).wins_with(cell, &self.layout);
        let marks = self.marks(self.turn) | S::only(cell);
        let (x, o) = if self.turn == Player::X { (marks, self.o) } else { (self.x, marks) };
        let outcome = Outcome::new(won.then_some(self.turn), || x | o == self.layout.all_cells());
        Self { layout: self.layout, x, o, turn: self.turn.other(), outcome }
    }

    /// The sides that could have a forced win. On an empty board the first player could steal any
    /// winning strategy of the second.
    pub fn contenders(&self) -> impl Iterator<Item = Player> + use<S> {
        let is_empty = (self.x | self.o).is_empty();
        [self.turn, self.turn.other()].into_iter().take(if is_empty { 1 } else { 2 })
    }

    /// Each legal move with the position that it leads to.
    pub fn children(&self) -> impl Iterator<Item = (Cell, Self)> {
        self.legal_moves().iter().map(|cell| (cell, self.after(cell)))
    }

    pub fn image(&self, symmetry: Symmetry) -> Self {
        let map = |marks: S| marks.iter().map(|cell| self.shape().image(cell, symmetry)).collect();
        Self { x: map(self.x), o: map(self.o), ..*self }
    }

    /// Of the rotations and reflections, the one whose notation sorts first.
    pub fn canonical(&self) -> Self {
        let images = self.shape().symmetries().map(|symmetry| self.image(symmetry));
        // `.` sorts before `O`, and `O` before `X`.
        let sort_key = |image: &Self| -> Vec<_> {
            (0..self.shape().cell_count())
                .map(|cell| image.at(cell).map(|by| by == Player::X))
                .collect()
        };
        images.min_by_key(sort_key).unwrap_or(*self)
    }

    /// This position and all that can follow it, each once, by rising number of marks.
    ///
    /// Each is given as soon as it is found, so a caller that stops early holds no more than it took.
    pub fn reachable(&self) -> impl Iterator<Item = Self> + use<S> {
        let mut seen = FxHashSet::default();
        let mut queue = std::collections::VecDeque::new();
        let (mut parent, mut untried) = (*self, self.legal_moves());
        std::iter::once(*self).chain(std::iter::from_fn(move || {
            loop {
                let Some(cell) = untried.first() else {
                    parent = queue.pop_front()?;
                    untried = parent.legal_moves();
                    continue;
                };
                untried = untried - S::only(cell);
                let child = parent.after(cell);
                if seen.insert((child.x, child.o)) {
                    queue.push_back(child);
                    return Some(child);
                }
            }
        }))
    }
}
