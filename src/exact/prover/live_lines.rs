//! A position as the lines that each side can still complete, and the threats that they hold.

use std::hint::select_unpredictable;

use crate::{Board, Cell, CellSet, Cells};

/// One side's marks and live lines.
#[derive(Clone, Default)]
pub struct Side {
    pub marks: CellSet,
    /// The free cells of each live line, in the order of `Layout::lines`.
    pub lines: Vec<CellSet>,
    /// Cells that complete a line.
    pub wins: CellSet,
    /// Cells that make a threat to win.
    pub forcing: CellSet,
    /// Cells that make two threats.
    pub forks: CellSet,
}

impl Side {
    /// Takes these lines, less each that needs all the cells of its neighbour: it can never be first.
    #[inline(always)]
    fn set(&mut self, marks: CellSet, lines: impl Iterator<Item = CellSet>) {
        self.lines.clear();
        self.lines.extend(lines);
        // This loop and the next two have no branches, as a CPU would often guess them wrong.
        let lines = &mut self.lines[..];
        let (mut last, mut at) = (lines.first().copied().unwrap_or_default(), 0);
        for index in 1..lines.len() {
            let (line, shared) = (lines[index], lines[index] & last);
            let joins = (shared == last) | (shared == line);
            (last, at) = (select_unpredictable(joins, shared, line), at + usize::from(!joins));
            lines[at] = last;
        }
        self.lines.truncate(at + 1);
        self.marks = marks;
        self.find_threats();
    }

    /// Becomes `parent` after the opponent's mark at `cell`.
    #[inline(always)]
    fn set_blocked(&mut self, parent: &Self, cell: CellSet) {
        self.lines.resize(parent.lines.len(), CellSet::EMPTY);
        let (lines, mut kept) = (&mut self.lines[..], 0);
        for &line in &parent.lines {
            lines[kept] = line;
            kept += usize::from(!line.meets(cell));
        }
        self.lines.truncate(kept);
        (self.marks, self.wins, self.forcing, self.forks) =
            (parent.marks, parent.wins, parent.forcing, parent.forks);
        if cell.meets(parent.wins | parent.forcing) {
            self.find_threats();
        }
    }

    #[inline(always)]
    fn find_threats(&mut self) {
        let [mut wins, mut forcing, mut forks] = [CellSet::EMPTY; 3];
        for &line in &self.lines {
            let rest = line.without_lowest();
            wins |= select_unpredictable(rest.is_empty(), line, CellSet::EMPTY);
            let short =
                select_unpredictable(rest.is_empty() | rest.has_several(), CellSet::EMPTY, line);
            forks |= forcing & short;
            forcing |= short;
        }
        (self.wins, self.forcing, self.forks) = (wins, forcing, forks);
    }

    /// The cells that would complete a line after a mark at `cell`.
    pub fn threats_after(&self, cell: CellSet) -> CellSet {
        let through = self.lines.iter().filter(|line| line.meets(cell)).map(|&line| line - cell);
        through.filter(|rest| !rest.has_several()).fold(CellSet::EMPTY, |all, rest| all | rest)
    }

    /// The cells at which one enemy mark stops every fork.
    fn fork_defences(&self) -> CellSet {
        self.forks.iter().map(CellSet::only).fold(CellSet(u64::MAX), |defences, fork| {
            let threats = self.threats_after(fork);
            defences & if threats.without_lowest().has_several() { fork } else { fork | threats }
        })
    }

    /// The cells of the forks, and of the threats that they make.
    pub fn fork_cells(&self) -> CellSet {
        self.forks
            .iter()
            .fold(self.forks, |cells, fork| cells | self.threats_after(CellSet::only(fork)))
    }

    /// The cells that make a threat, or the threat of a fork. With three moves left and no fork at
    /// hand, no other is quick enough.
    #[inline(always)]
    pub fn quick_attacks(&self) -> CellSet {
        let mut cells = self.forcing;
        let threes = || self.lines.iter().copied().filter(|line| line.len() == 3);
        let mut seen = CellSet::EMPTY;
        for line in threes() {
            if line.meets(self.forcing) {
                cells |= line;
            } else if (line & seen).has_several() {
                let shared = threes().filter(|&other| other != line).map(|other| other & line);
                cells = shared.filter(|shared| shared.has_several()).fold(cells, |all, s| all | s);
            }
            seen |= line;
        }
        cells
    }

    /// Grows `zone` until each line has `COUNT` of its free cells in it, or all of them.
    pub fn held_back<const COUNT: usize>(&self, mut zone: CellSet) -> CellSet {
        for &line in &self.lines {
            let (mut inside, mut outside) = (line & zone, line - zone);
            for _ in 0..COUNT {
                if inside.is_empty() {
                    let cell = outside.highest();
                    zone |= cell;
                    outside -= cell;
                }
                inside = inside.without_lowest();
            }
        }
        zone
    }
}

/// An unfinished position. Searches keep one for each ply and overwrite it, to reuse its memory.
#[derive(Clone, Default)]
pub struct LiveLines {
    pub mover: Side,
    pub opponent: Side,
    pub free: CellSet,
}

impl LiveLines {
    /// `board`, followed by room for every later ply.
    pub fn stack(board: &Board) -> Vec<Self> {
        let (free, lines, (mover, opponent)) =
            (board.free_cells(), board.layout().lines(), board.sides());
        let side = |(marks, blockers)| {
            (
                marks,
                lines
                    .iter()
                    .filter(move |line| !line.meets(blockers))
                    .map(move |&line| line & free),
            )
        };
        Self::stack_of(free, [(mover, opponent), (opponent, mover)].map(side))
    }

    /// `stack`, from the marks and the live lines of the mover and of the opponent.
    pub fn stack_of(
        free: CellSet,
        sides: [(CellSet, impl Iterator<Item = CellSet>); 2],
    ) -> Vec<Self> {
        let mut stack = vec![Self::default(); free.len() + 1];
        stack[0].set(free, sides);
        stack
    }

    #[inline(always)]
    pub fn set(
        &mut self,
        free: CellSet,
        [mover, opponent]: [(CellSet, impl Iterator<Item = CellSet>); 2],
    ) {
        self.mover.set(mover.0, mover.1);
        self.opponent.set(opponent.0, opponent.1);
        self.free = free;
    }

    /// The moves that meet the opponent's threat to win, or else to fork. Any other loses to it.
    pub fn replies(&self) -> CellSet {
        if !self.opponent.wins.is_empty() {
            self.opponent.wins
        } else if !self.opponent.forks.is_empty() {
            self.opponent.fork_defences() | self.mover.forcing
        } else {
            self.free
        }
    }

    /// The cells of the live lines that miss `cell`. Only these can be better moves than it.
    #[inline(always)]
    pub fn rivals_of(&self, cell: CellSet) -> CellSet {
        let mut rivals = CellSet::EMPTY;
        for side in [&self.mover, &self.opponent] {
            for &line in &side.lines {
                rivals |= if line.meets(cell) { CellSet::EMPTY } else { line };
            }
        }
        rivals
    }

    /// Becomes the position after `cell` is played in `parent`. The move must not win.
    #[inline(always)]
    pub fn follow(&mut self, parent: &Self, cell: Cell) {
        let (cell, Self { mover, opponent, free }) = (CellSet::only(cell), parent);
        self.mover.set_blocked(opponent, cell);
        self.opponent.set(mover.marks | cell, mover.lines.iter().map(|&line| line - cell));
        self.free = *free - cell;
    }
}
