//! Finding k or more marks in a row: by shifts on a board that fits one word, and by walking on a
//! larger one. Under freestyle that is the whole win check.

use std::fmt::Debug;

use super::runs::run_around;
use super::{Cell, CellSet, Cells, DIRECTIONS, Shape, WideSet};

/// A shape, prepared for finding lines in sets of type `S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout<S: Marks = CellSet> {
    shape: Shape,
    starts: S::Starts,
}

/// A set of cells in which lines can be found.
pub trait Marks: Cells {
    /// What `Layout` works out in advance about where lines start.
    type Starts: Copy + Debug + Eq + Send + Sync;

    fn starts(shape: Shape) -> Self::Starts;

    /// The cells of every line of k that lies wholly in this set.
    fn cells_in_lines(self, layout: &Layout<Self>) -> Self;

    fn has_line(self, layout: &Layout<Self>) -> bool {
        !self.cells_in_lines(layout).is_empty()
    }

    /// Whether this set, which has no line, gets one from a mark at `cell`.
    fn wins_with(&self, cell: Cell, layout: &Layout<Self>) -> bool;
}

impl<S: Marks> Layout<S> {
    /// The shape's cells must fit in an `S`.
    pub fn new(shape: Shape) -> Self {
        assert!(shape.cell_count() <= S::CAPACITY);
        Self { shape, starts: S::starts(shape) }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn all_cells(&self) -> S {
        S::below(self.shape.cell_count())
    }
}

impl Layout {
    pub const CLASSIC: Self = Self { shape: Shape::CLASSIC, starts: line_starts(Shape::CLASSIC) };

    /// For each direction: the distance between the cells of a line, and where lines start.
    pub fn strides_and_starts(&self) -> ([usize; 4], [u64; 4]) {
        (DIRECTIONS.map(|direction| self.shape.stride(direction)), self.starts)
    }

    /// The same, for each direction in which lines fit.
    fn strides(&self) -> impl Iterator<Item = (usize, u64)> {
        let (strides, starts) = self.strides_and_starts();
        strides.into_iter().zip(starts).filter(|&(_, starts)| starts != 0)
    }

    /// `Shape::lines` as sets, in a fraction of the time.
    pub fn lines(&self) -> Vec<CellSet> {
        let mut lines = Vec::new();
        for (stride, starts) in self.strides() {
            for first in CellSet(starts & !(starts << stride)).iter() {
                let along =
                    (first..).step_by(stride).take_while(|&start| CellSet(starts).contains(start));
                lines.extend(along.map(|start| {
                    (start..).step_by(stride).take(self.shape.k()).collect::<CellSet>()
                }));
            }
        }
        lines
    }

    fn starts_within(&self, marks: CellSet, stride: usize, starts: u64) -> u64 {
        (0..self.shape.k()).fold(starts, |starts, step| starts & marks.0 >> (step * stride))
    }

    #[inline(always)]
    fn any_line(&self, marks: CellSet) -> bool {
        let lines = |(stride, starts)| self.starts_within(marks, stride, starts);
        self.strides().map(lines).fold(0, |all, starts| all | starts) != 0
    }
}

const fn line_starts(shape: Shape) -> [u64; 4] {
    let mut starts = [0; 4];
    let mut index = 0;
    while index < 4 * shape.cell_count() {
        let (cell, direction) = (index / 4, index % 4);
        if shape.step(cell, DIRECTIONS[direction], shape.k() as isize - 1).is_some() {
            starts[direction] |= 1 << cell;
        }
        index += 1;
    }
    starts
}

impl Marks for CellSet {
    /// For each direction, the cells at which a line of k can start.
    type Starts = [u64; 4];

    fn starts(shape: Shape) -> Self::Starts {
        if shape.is_classic() { Layout::CLASSIC.starts } else { line_starts(shape) }
    }

    #[inline]
    fn cells_in_lines(self, layout: &Layout) -> Self {
        Self(layout.strides().fold(0, |cells, (stride, starts)| {
            let starts = layout.starts_within(self, stride, starts);
            (0..layout.shape.k()).fold(cells, |cells, step| cells | starts << (step * stride))
        }))
    }

    #[inline(always)]
    fn has_line(self, layout: &Layout) -> bool {
        // The same check, but on constants it compiles to a few shifts.
        if layout.shape.is_classic() {
            Layout::CLASSIC.any_line(self)
        } else {
            layout.any_line(self)
        }
    }

    #[inline(always)]
    fn wins_with(&self, cell: Cell, layout: &Layout) -> bool {
        (*self | Self::only(cell)).has_line(layout)
    }
}

impl Marks for WideSet {
    type Starts = ();

    fn starts(_: Shape) {}

    fn cells_in_lines(self, layout: &Layout<Self>) -> Self {
        self.iter().filter(|&cell| self.wins_with(cell, layout)).collect()
    }

    /// Looks only along the lines through `cell`, so other lines in the set do not count.
    fn wins_with(&self, cell: Cell, layout: &Layout<Self>) -> bool {
        DIRECTIONS.into_iter().any(|along| {
            let [before, after] = run_around(layout.shape, cell, along, |cell| self.contains(cell));
            before + 1 + after >= layout.shape.k()
        })
    }
}
