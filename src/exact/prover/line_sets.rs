//! A position as sets of lines. It says less than a `LiveLines`, and takes a move many times faster.

use std::array::from_fn;

use super::line_masks::{LineMasks, Lines};
use super::live_lines::LiveLines;
use crate::{Cell, CellSet, Cells};

/// Lines that need more marks than this are left out.
pub const NEEDS: usize = 4;

/// One side's marks and live lines.
#[derive(Clone, Copy)]
pub struct SideLines {
    marks: CellSet,
    /// The live lines that need one mark, two marks, and so on.
    pub needs: [Lines; NEEDS],
}

#[derive(Clone, Copy)]
pub struct LineSets<'g> {
    pub masks: &'g LineMasks,
    pub mover: SideLines,
    pub opponent: SideLines,
    pub free: CellSet,
}

impl<'g> LineSets<'g> {
    #[inline(always)]
    pub fn of(masks: &'g LineMasks, position: &LiveLines) -> Self {
        Self::new(masks, [position.mover.marks, position.opponent.marks], position.free)
    }

    #[inline(always)]
    pub fn new(masks: &'g LineMasks, [mover, opponent]: [CellSet; 2], free: CellSet) -> Self {
        let mover = SideLines { marks: mover, needs: masks.by_need(mover, free) };
        let opponent = SideLines { marks: opponent, needs: masks.by_need(opponent, free) };
        Self { masks, mover, opponent, free }
    }

    /// With the lines that were left out at first, and have since come within `NEEDS`.
    #[inline(always)]
    pub fn recounted(&self) -> Self {
        Self::new(self.masks, [self.mover.marks, self.opponent.marks], self.free)
    }

    /// The move must not win.
    #[inline(always)]
    pub fn after(&self, cell: Cell) -> Self {
        let (through, cell) = (self.masks.through(cell), CellSet::only(cell));
        let (own, other) = (&self.mover.needs, &self.opponent.needs);
        let nearer = |need: usize| own.get(need + 1).map_or(Lines::NONE, |&lines| lines & through);
        Self {
            masks: self.masks,
            mover: SideLines { needs: from_fn(|need| other[need] - through), ..self.opponent },
            opponent: SideLines {
                marks: self.mover.marks | cell,
                needs: from_fn(|need| (own[need] - through) | nearer(need)),
            },
            free: self.free - cell,
        }
    }

    /// The free cells of `lines`.
    #[inline(always)]
    pub fn cells(&self, lines: Lines) -> CellSet {
        self.masks.cells(lines) & self.free
    }

    #[inline(always)]
    pub fn wins(&self, side: &SideLines) -> CellSet {
        self.cells(side.needs[0])
    }

    /// The cells that make a threat to win, and those that make two.
    #[inline(always)]
    pub fn threats(&self, side: &SideLines) -> (CellSet, CellSet) {
        let (cells, crossings) = self.masks.cells_and_crossings(side.needs[1], side.marks);
        (cells & self.free, crossings & self.free)
    }

    /// The cells at which the mover stops all these `forks` of the opponent.
    #[inline(always)]
    pub fn fork_defences(&self, forks: CellSet) -> CellSet {
        let mut defences = self.free;
        for fork in forks.iter() {
            let cells = self.cells(self.opponent.needs[1] & self.masks.through(fork));
            defences &= if cells.len() > 3 { CellSet::only(fork) } else { cells };
        }
        defences
    }

    /// As `Side::quick_attacks`, for the mover, whose `forcing` cells these are.
    #[inline(always)]
    pub fn quick_attacks(&self, forcing: CellSet) -> CellSet {
        let threes = self.mover.needs[2];
        let crossing = self.cells(threes & self.masks.meeting(forcing));
        forcing | crossing | self.masks.overlaps(threes) & self.free
    }
}
