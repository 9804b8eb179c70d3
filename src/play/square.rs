//! Cells on a grid of fixed width, so that a step in each direction is the same on every board.

use std::ops::{Index, IndexMut};

use crate::{Cell, Shape};

const ROW: usize = 32;
pub const SQUARES: usize = ROW * ROW;
/// Along a row, down a column, and down each diagonal.
pub const STEPS: [isize; 4] = [1, ROW as isize, ROW as isize + 1, ROW as isize - 1];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(pub u16);

impl Square {
    /// On no board.
    pub const NONE: Self = Self(SQUARES as u16 - 1);

    pub fn of(cell: Cell, shape: Shape) -> Self {
        Self((cell / shape.width() * ROW + cell % shape.width()) as u16)
    }

    pub fn cell(self, shape: Shape) -> Cell {
        self.row() * shape.width() + self.column()
    }

    pub fn row(self) -> usize {
        self.index() / ROW
    }

    pub fn column(self) -> usize {
        self.index() % ROW
    }

    /// The remainder spares every table a bounds check.
    pub fn index(self) -> usize {
        usize::from(self.0) % SQUARES
    }

    pub fn step(self, direction: usize, steps: isize) -> Self {
        Self(self.0.wrapping_add((STEPS[direction] * steps) as u16))
    }

    /// Which row, column or diagonal it lies on, and how far along that.
    pub fn place(self, direction: usize) -> (usize, usize) {
        let (row, column) = (self.row(), self.column());
        match direction {
            0 => (row, column),
            1 => (column, row),
            2 => (column + ROW - 1 - row, row),
            _ => (column + row, row),
        }
    }
}

/// A value for each square.
#[derive(Clone, Debug, PartialEq)]
pub struct SquareMap<T>(Box<[T; SQUARES]>);

impl<T: Copy> SquareMap<T> {
    pub fn filled(value: T) -> Self {
        Self(Box::new([value; SQUARES]))
    }

    pub fn all_mut(&mut self) -> &mut [T; SQUARES] {
        &mut self.0
    }
}

impl<T> Index<Square> for SquareMap<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.0[square.index()]
    }
}

impl<T> IndexMut<Square> for SquareMap<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index()]
    }
}

/// A set that knows which of its words are in use, as most sets here are nearly empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares {
    words: [u64; SQUARES / 64],
    used: u16,
}

impl Squares {
    #[inline]
    pub fn set(&mut self, square: Square, is_in: bool) {
        let (index, bit) = (square.index() / 64, square.index() % 64);
        self.words[index] = self.words[index] & !(1 << bit) | u64::from(is_in) << bit;
        self.used = self.used & !(1 << index) | u16::from(self.words[index] != 0) << index;
    }

    pub fn contains(&self, square: Square) -> bool {
        self.words[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    pub fn first(&self) -> Option<Square> {
        self.iter().next()
    }

    pub fn has_several(&self) -> bool {
        self.iter().nth(1).is_some()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        let (mut used, mut word, mut start) = (self.used, 0_u64, 0);
        std::iter::from_fn(move || {
            if word == 0 {
                let index = used.trailing_zeros() as usize;
                (word, start) = (*self.words.get(index)?, 64 * index as u16);
                used &= used - 1;
            }
            let square = Square(start + word.trailing_zeros() as u16);
            word &= word - 1;
            Some(square)
        })
    }
}

impl Extend<Square> for Squares {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.set(square, true));
    }
}
