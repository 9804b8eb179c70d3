//! The size and rule of a game, its lines and its symmetries.

use std::fmt;

use super::{BoardError, Cell, MAX_SIDE, MIN_SIDE, Rule, refuse};

/// A step of (columns, rows).
pub type Direction = (isize, isize);

/// Along a row, down a column, and down each diagonal.
pub const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// A valid width, height, k and rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    width: u8,
    height: u8,
    k: u8,
    rule: Rule,
}

/// A rotation or reflection: an optional transposition, then optional mirrorings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Its place in `Shape::symmetries`.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The quarter turns undo each other; every other symmetry undoes itself.
    pub fn inverse(self) -> Self {
        Self(if matches!(self.0, 5 | 6) { self.0 ^ 3 } else { self.0 })
    }
}

impl Shape {
    pub const CLASSIC: Self = Self { width: 3, height: 3, k: 3, rule: Rule::Freestyle };

    /// Under the freestyle rule.
    pub fn new(width: usize, height: usize, k: Option<usize>) -> Result<Self, BoardError> {
        if width.min(height) < MIN_SIDE {
            refuse!(Size: "the board is {width}x{height}; each side must be at least {MIN_SIDE}");
        }
        let longer = width.max(height);
        if longer > MAX_SIDE {
            refuse!(Size: "the board is {width}x{height}; each side must be at most {MAX_SIDE}");
        }
        let k = k.unwrap_or(default_k(width, height));
        if !(MIN_SIDE..=longer).contains(&k) {
            refuse!(Size: "k={k} does not fit a {width}x{height} board; k is at least {MIN_SIDE}, and at most the longer side"
            );
        }
        Ok(Self { width: width as u8, height: height as u8, k: k as u8, rule: Rule::Freestyle })
    }

    pub fn with_rule(self, rule: Rule) -> Result<Self, BoardError> {
        if rule == Rule::Renju && self.k != 5 {
            let is_small = self.width.min(self.height) < 5;
            let advice = if is_small { "; give a larger size, such as 15x15" } else { "" };
            refuse!(Rule: "renju is played with k=5 only, not k={}{advice}", self.k);
        }
        Ok(Self { rule, ..self })
    }

    pub const fn rule(&self) -> Rule {
        self.rule
    }

    pub const fn width(&self) -> usize {
        self.width as usize
    }

    pub const fn height(&self) -> usize {
        self.height as usize
    }

    pub const fn k(&self) -> usize {
        self.k as usize
    }

    pub fn has_default_k(&self) -> bool {
        self.k() == default_k(self.width(), self.height())
    }

    /// Whether this is ordinary tic-tac-toe, the one game that the tables for 3x3 serve.
    #[inline]
    pub fn is_classic(&self) -> bool {
        *self == Self::CLASSIC
    }

    pub const fn cell_count(&self) -> usize {
        self.width() * self.height()
    }

    /// The cell at a row and a column, counted from 0, if that is on the board.
    pub const fn cell_at(&self, row: usize, column: usize) -> Option<Cell> {
        if row < self.height() && column < self.width() {
            Some(row * self.width() + column)
        } else {
            None
        }
    }

    /// The cell that is `steps` away in a direction, if that is on the board.
    #[inline]
    pub const fn step(&self, cell: Cell, (across, down): Direction, steps: isize) -> Option<Cell> {
        let (row, column) = (cell / self.width(), cell % self.width());
        self.cell_at(
            row.wrapping_add_signed(down * steps),
            column.wrapping_add_signed(across * steps),
        )
    }

    /// The cells of every line of k. Lines along one row, column or diagonal come together, in order.
    pub fn lines(self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        DIRECTIONS.into_iter().flat_map(move |direction| {
            let stride = self.stride(direction);
            let starts_a_line =
                move |&cell: &Cell| self.step(cell, direction, self.k() as isize - 1).is_some();
            (0..self.cell_count())
                .filter(move |&cell| self.step(cell, direction, -1).is_none())
                .flat_map(move |edge| {
                    std::iter::successors(Some(edge), move |&cell| self.step(cell, direction, 1))
                        .take_while(starts_a_line)
                })
                .map(move |start| (start..).step_by(stride).take(self.k()))
        })
    }

    /// How far apart the numbers of neighbouring cells are in a direction.
    pub const fn stride(&self, (across, down): Direction) -> usize {
        (down * self.width as isize + across) as usize
    }

    /// The eight symmetries of a square or the four of a rectangle, the identity first.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> + use<> {
        (0..if self.width == self.height { 8 } else { 4 }).map(Symmetry)
    }

    pub fn image(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        let (mut column, mut row) = (cell % self.width(), cell / self.width());
        if symmetry.0 & 4 != 0 {
            (column, row) = (row, column);
        }
        if symmetry.0 & 1 != 0 {
            column = self.width() - 1 - column;
        }
        if symmetry.0 & 2 != 0 {
            row = self.height() - 1 - row;
        }
        row * self.width() + column
    }
}

/// Such as `15x15 with k=5`, and the rule unless that is freestyle.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} with k={}", self.width, self.height, self.k)?;
        if self.rule == Rule::Freestyle { Ok(()) } else { write!(f, " and the {} rule", self.rule) }
    }
}

fn default_k(width: usize, height: usize) -> usize {
    width.min(height).min(5)
}
