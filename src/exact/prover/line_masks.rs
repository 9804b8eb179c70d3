//! Sets of lines as bits, so that one vector instruction deals with every line of a board.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use crate::{Cell, CellSet, Cells, Layout};

/// For each direction, the first cells of some lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Lines([u64; 4]);

impl Lines {
    pub const NONE: Self = Self([0; 4]);

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|direction| join(self.0[direction], other.0[direction])))
    }

    #[inline(always)]
    fn all(cells: CellSet) -> Self {
        Self([cells.0; 4])
    }

    #[inline(always)]
    fn union(self) -> CellSet {
        CellSet(self.0[0] | self.0[1] | self.0[2] | self.0[3])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.union().is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|&starts| CellSet(starts).len()).sum()
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $join:expr) => {
        impl $name for Lines {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }
    };
}
operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);

/// The lines of one shape of board.
pub struct LineMasks {
    board: CellSet,
    all: Lines,
    /// For each place in a line, how far its cell is from the first.
    offsets: Vec<Lines>,
    through: [Lines; CellSet::CAPACITY],
}

impl LineMasks {
    pub fn new(layout: &Layout) -> Self {
        let (strides, starts) = layout.strides_and_starts();
        // A direction without lines gets no offsets, as they could pass the end of a word.
        let offset = |place: usize| {
            Lines(from_fn(|way| if starts[way] == 0 { 0 } else { (place * strides[way]) as u64 }))
        };
        let offsets = (0..layout.shape().k()).map(offset).collect();
        let (board, all) = (layout.all_cells(), Lines(starts));
        let mut masks = Self { board, all, offsets, through: [Lines::NONE; CellSet::CAPACITY] };
        for cell in board.iter() {
            masks.through[cell] = masks.meeting(CellSet::only(cell)) & all;
        }
        masks
    }

    #[inline(always)]
    pub fn through(&self, cell: Cell) -> Lines {
        self.through[cell % CellSet::CAPACITY]
    }

    /// For each place in a line, the lines that have one of `cells` there, among other bits.
    #[inline(always)]
    fn at_places(&self, cells: CellSet) -> impl Iterator<Item = Lines> {
        self.offsets.iter().map(move |&offset| Lines::all(cells).zip(offset, |a, b| a >> (b & 63)))
    }

    /// The lines that have any of `cells`, among bits that stand for no line.
    #[inline(always)]
    pub fn meeting(&self, cells: CellSet) -> Lines {
        self.at_places(cells).fold(Lines::default(), |all, lines| all | lines)
    }

    /// The lines that are `own` but for 1, 2 and so on to `N` cells, which are `free`.
    #[inline(always)]
    pub fn by_need<const N: usize>(&self, own: CellSet, free: CellSet) -> [Lines; N] {
        let (mut full, mut needs) = (self.all, [Lines::default(); N]);
        for (own, free) in self.at_places(own).zip(self.at_places(free)) {
            needs =
                from_fn(|n| (needs[n] & own) | (if n == 0 { full } else { needs[n - 1] } & free));
            full = full & own;
        }
        needs
    }

    /// For each direction, the cells that are on one of `lines`, and those that are on several.
    #[inline(always)]
    fn covered(&self, lines: Lines) -> (Lines, Lines) {
        self.offsets.iter().fold(Default::default(), |(once, twice), &offset| {
            let cells = lines.zip(offset, |a, b| a << (b & 63));
            (once | cells, twice | once & cells)
        })
    }

    #[inline(always)]
    pub fn cells(&self, lines: Lines) -> CellSet {
        self.covered(lines).0.union()
    }

    /// The cells whose lines all hold marks of both sides.
    #[inline(always)]
    pub fn dead_cells(&self, marks: [CellSet; 2]) -> CellSet {
        self.board - self.cells(self.all - (self.meeting(marks[0]) & self.meeting(marks[1])))
    }

    /// The cells that `lines` of one direction share.
    #[inline(always)]
    pub fn overlaps(&self, lines: Lines) -> CellSet {
        self.covered(lines).1.union()
    }

    /// For `lines` of equal need: their cells, and those on several that need different cells.
    #[inline(always)]
    pub fn cells_and_crossings(&self, lines: Lines, own: CellSet) -> (CellSet, CellSet) {
        // A line that starts with a mark needs the same cells as the next.
        let repeated = (lines & Lines::all(own)).zip(self.offsets[1], |a, b| a << (b & 63));
        let (Lines([a, b, c, d]), twice) = self.covered(lines - repeated);
        (CellSet(a | b | c | d), twice.union() | CellSet(a & b | c & d | (a | b) & (c | d)))
    }
}
