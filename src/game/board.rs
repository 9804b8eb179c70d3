//! A valid position, and playing a move in it.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::runs::completes_line;
use super::{
    BoardError, Cell, CellSet, DIRECTIONS, Foul, Layout, Marks, MoveError, Outcome, Player, Rule,
    Shape, Symmetry, Value, refuse, renju,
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
        (self.x, self.o, self.turn, self.shape()).hash(state);
    }
}

/// A board under the freestyle rule, where an extra mark never hurts its owner. The short cuts that
/// rely on that take this type.
#[derive(Clone, Copy)]
pub struct Freestyle<'a, S: Marks = CellSet>(&'a Board<S>);

impl<S: Marks> Deref for Freestyle<'_, S> {
    type Target = Board<S>;

    fn deref(&self) -> &Board<S> {
        self.0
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
        let marks = Self { x, o, ..Self::empty(layout, Player::X) };
        let maker = match (marks.has_line(Player::X), marks.has_line(Player::O)) {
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
            Ordering::Equal => maker,
        };
        let rule = layout.shape().rule();
        if let Some(maker) = maker {
            let (ended, lines) =
                if rule == Rule::Misere { ("lost", "losing") } else { ("won", "winning") };
            if moved_last != Some(maker) {
                refuse!(Impossible: "{} moved after {maker} had {ended}", maker.other());
            }
            let before = |last| Self { x: x - S::only(last), o: o - S::only(last), ..marks };
            if marks.cells_in_lines(maker).iter().all(|last| before(last).has_line(maker)) {
                refuse!(Impossible:
                    "{maker}'s {lines} lines share no cell, so no last move could have made them all"
                );
            }
        }
        if let Some(turn) = turn.filter(|&turn| Some(turn) == moved_last) {
            refuse!(Conflict: "turn={turn} contradicts the marks: X has {xs} and O has {os}, and {turn} moved last"
            );
        }
        let turn = turn.or(moved_last.map(Player::other)).unwrap_or(Player::X);
        let board = Self { turn, ..marks };
        let winner = maker.map(|maker| rule.winner(maker));
        Ok(Self { outcome: Outcome::new(winner, || board.legal_moves().is_empty()), ..board })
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

    pub fn rule(&self) -> Rule {
        self.shape().rule()
    }

    pub fn freestyle(&self) -> Option<Freestyle<'_, S>> {
        (self.rule() == Rule::Freestyle).then_some(Freestyle(self))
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

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<Player> {
        self.x.contains(cell).then_some(Player::X).or(self.o.contains(cell).then_some(Player::O))
    }

    /// The cells without a mark, even in a finished game.
    pub fn free_cells(&self) -> S {
        self.layout.all_cells() - self.x - self.o
    }

    #[inline]
    pub fn legal_moves(&self) -> S {
        if self.is_over() { S::EMPTY } else { self.free_cells() - self.forbidden() }
    }

    /// The free cells on which the side to move would commit a foul.
    #[inline]
    pub fn forbidden(&self) -> S {
        let may_foul = self.rule().has_fouls_for(self.turn) && !self.is_over();
        if may_foul { renju::forbidden(self.shape(), self.x, self.o) } else { S::EMPTY }
    }

    /// The foul that `side` would commit on the free `cell`, if it were to move.
    #[inline]
    pub fn foul(&self, cell: Cell, side: Player) -> Option<Foul> {
        let foul = || renju::foul(self.shape(), cell, |cell| self.at(cell));
        self.rule().has_fouls_for(side).then(foul)?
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

    /// For the side to move, once the game is over.
    pub fn final_value(&self) -> Option<Value> {
        self.is_over().then(|| Value::of(self.outcome, self.turn))
    }

    /// The cells of the lines that ended the game. In misère they are the loser's.
    pub fn winning_line(&self) -> S {
        self.cells_in_lines(self.turn.other())
    }

    /// Whether a mark of `side` on `cell` is, or would be, part of a line that ends the game.
    #[inline]
    pub fn completes_line(&self, cell: Cell, side: Player) -> bool {
        let at = |cell| self.at(cell);
        DIRECTIONS.into_iter().any(|along| completes_line(self.shape(), cell, along, side, at))
    }

    pub(super) fn cells_in_lines(&self, side: Player) -> S {
        let runs = self.marks(side).cells_in_lines(&self.layout);
        match self.rule() {
            Rule::Freestyle => runs,
            _ => runs.iter().filter(|&cell| self.completes_line(cell, side)).collect(),
        }
    }

    #[inline]
    fn has_line(&self, side: Player) -> bool {
        self.marks(side).has_line(&self.layout)
            && (self.rule() == Rule::Freestyle || !self.cells_in_lines(side).is_empty())
    }

    /// The marks with one more of `side`'s, whether or not a game can reach that.
    #[inline]
    pub(super) fn with_mark(&self, cell: Cell, side: Player) -> Self {
        let marks = self.marks(side) | S::only(cell);
        let (x, o) = if side == Player::X { (marks, self.o) } else { (self.x, marks) };
        Self { x, o, turn: side.other(), ..*self }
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
        match self.foul(cell, self.turn) {
            Some(foul) => Err(MoveError::Foul { cell, foul }),
            None => Ok(self.after(cell)),
        }
    }

    /// `play` for a move that is known to be legal.
    #[inline]
    pub(crate) fn after(&self, cell: Cell) -> Self {
        debug_assert!(!self.is_over() && self.free_cells().contains(cell));
        let child = self.with_mark(cell, self.turn);
        if self.rule() != Rule::Freestyle {
            return Self { outcome: child.outcome_by_rule(cell), ..child };
        }
        let winner = self.marks(self.turn).wins_with(cell, &self.layout).then_some(self.turn);
        Self { outcome: Outcome::new(winner, || child.free_cells().is_empty()), ..child }
    }

    #[inline(never)]
    fn outcome_by_rule(&self, last: Cell) -> Outcome {
        let is_full = || self.free_cells().is_empty();
        Outcome::of_move(self.shape(), last, self.turn.other(), |cell| self.at(cell), is_full)
    }

    /// The sides that could have a forced win. On an empty freestyle board the first player could
    /// steal any winning strategy of the second.
    pub fn contenders(&self) -> impl Iterator<Item = Player> + use<S> {
        let can_steal = self.rule() == Rule::Freestyle && (self.x | self.o).is_empty();
        [self.turn, self.turn.other()].into_iter().take(if can_steal { 1 } else { 2 })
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
