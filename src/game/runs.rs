//! Runs: unbroken lines of one side's marks. They can be found on any form of board, by walking.

use super::cells::Cell;
use super::shape::{Direction, Shape};

/// The run that a mark on a cell is part of, along one direction.
#[derive(Clone, Copy)]
pub struct Run {
    /// How many marks lie before that cell, and how many after it.
    pub before: usize,
    pub after: usize,
}

impl Run {
    /// `cell` itself counts as marked, whatever `is_own` says of it.
    #[inline]
    pub fn through(
        shape: Shape,
        cell: Cell,
        direction: Direction,
        is_own: impl Fn(Cell) -> bool,
    ) -> Self {
        let count = |way: isize| {
            let is_marked =
                |&steps: &isize| shape.step(cell, direction, way * steps).is_some_and(&is_own);
            (1..).take_while(is_marked).count()
        };
        Self { before: count(-1), after: count(1) }
    }

    pub fn length(self) -> usize {
        self.before + 1 + self.after
    }
}

/// Whether a mark on `cell` makes k in a row along `direction`.
#[inline]
pub fn completes_line(
    shape: Shape,
    cell: Cell,
    direction: Direction,
    is_own: impl Fn(Cell) -> bool,
) -> bool {
    Run::through(shape, cell, direction, is_own).length() >= shape.k()
}
