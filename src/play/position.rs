//! A position that keeps every free square's features and threats up to date through make and unmake.

use super::feature::{self, Feature, Line, MARGIN};
use super::feature_table::{self, FIVE, FeatureTable};
use super::pattern::{NO_THREATS, THREATS, Threat, ThreatTable};
use super::square::{Square, SquareMap, Squares};
use super::square_info::{Forcing, SquareInfo};
use crate::simd::vectorised;
use crate::{Board, Marks, Player, Rule, Shape};

/// One square whose feature a move changed.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub before: SquareInfo,
    pub direction: u16,
    /// The new feature's number.
    pub feature: u16,
    square: Square,
}

/// The most squares whose features one move can change.
const MOST_CHANGES: usize = 128;

#[derive(Clone, Copy)]
struct Played {
    before: SquareInfo,
    first_change: usize,
    /// Copying these back is faster than undoing each change to them.
    forcing: [Forcing; 2],
}

/// Where features come from.
#[derive(Clone, Copy)]
enum Features {
    Freestyle(&'static FeatureTable<4>),
    ByRule(&'static FeatureTable<5>),
    Computed,
}

impl Features {
    fn of(shape: Shape) -> Self {
        match (shape.k(), shape.rule()) {
            (5, Rule::Freestyle) => Self::Freestyle(&FIVE.table),
            (5, rule) if rule != Rule::Misere => Self::ByRule(feature_table::for_rule(rule)),
            _ => Self::Computed,
        }
    }

    fn at(self, shape: Shape, line: Line, place: usize) -> Feature {
        match self {
            Self::Freestyle(table) => table.feature(line, place, place),
            Self::ByRule(table) => table.feature(line, place, place),
            Self::Computed => Feature::of(line, place, shape.k(), shape.rule()),
        }
    }
}

/// Builds the tables for a shape, which its first position would otherwise do.
pub fn prepare(shape: Shape) {
    Features::of(shape);
    std::sync::LazyLock::force(&THREATS);
}

#[derive(Clone)]
pub struct Position {
    shape: Shape,
    turn: Player,
    hash: u64,
    free: Squares,
    free_count: usize,
    lines: Box<[[Line; 64]; 4]>,
    infos: SquareMap<SquareInfo>,
    forcing: [Forcing; 2],
    /// The moves made since `new`, with `Square::NONE` for a pass, and what undoes each.
    moves: Vec<Square>,
    played: Vec<Played>,
    /// Only the first `change_count` are in use. The rest is room, so that adding one needs no check.
    changes: Vec<Change>,
    change_count: usize,
    features: Features,
    threats: &'static ThreatTable,
}

fn hash_of(square: Square, side: Player) -> u64 {
    fastrand::Rng::with_seed(u64::from(square.0) << 33 | (side as u64) << 32).u64(..)
}

impl Position {
    /// The game must be unfinished.
    pub fn new<S: Marks>(board: &Board<S>) -> Self {
        let shape = board.shape();
        let mut position = Self {
            shape,
            turn: board.turn(),
            hash: 0,
            free: Squares::default(),
            free_count: board.free_cells().len(),
            lines: Box::new([[[u64::MAX; 2]; 64]; 4]),
            infos: SquareMap::filled(SquareInfo::default()),
            forcing: Default::default(),
            moves: Vec::new(),
            played: Vec::new(),
            changes: Vec::new(),
            change_count: 0,
            features: Features::of(shape),
            threats: if shape.rule() == Rule::Misere { &NO_THREATS } else { &THREATS },
        };
        for cell in 0..shape.cell_count() {
            let (square, mark) = (Square::of(cell, shape), board.at(cell));
            position.free.set(square, mark.is_none());
            position.hash ^= mark.map_or(0, |side| hash_of(square, side));
            for side in [Player::X, Player::O].into_iter().filter(|&side| mark != Some(side)) {
                position.toggle(square, side);
            }
        }
        for square in board.free_cells().iter().map(|cell| Square::of(cell, shape)) {
            position.infos[square] = SquareInfo(std::array::from_fn(|direction| {
                let (line, place) = position.line(square, direction);
                position.features.at(shape, line, place)
            }));
            position.refile(square);
        }
        position
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn turn(&self) -> Player {
        self.turn
    }

    /// A hash of the marks and the turn.
    pub fn hash(&self) -> u64 {
        self.hash ^ (self.turn as u64).wrapping_neg()
    }

    pub fn free(&self) -> &Squares {
        &self.free
    }

    pub fn free_count(&self) -> usize {
        self.free_count
    }

    pub fn holds(&self, square: Square, side: Player) -> bool {
        let (line, place) = self.line(square, 0);
        line[side as usize] >> place & 1 == 1
    }

    pub fn info(&self, square: Square) -> &SquareInfo {
        &self.infos[square]
    }

    /// The free squares that could share a line with a mark.
    #[inline]
    pub fn in_sight(&self) -> impl Iterator<Item = Square> {
        self.free.iter().filter(|&square| self.infos[square].has_mark_in_sight())
    }

    #[inline]
    pub fn threat(&self, square: Square, side: Player) -> Threat {
        self.infos[square].threat(side, self.threats)
    }

    pub fn forcing(&self, side: Player) -> &Forcing {
        &self.forcing[side as usize]
    }

    pub fn mover(&self) -> &Forcing {
        self.forcing(self.turn)
    }

    pub fn opponent(&self) -> &Forcing {
        self.forcing(self.turn.other())
    }

    /// The moves and passes made since `new`.
    pub fn ply(&self) -> usize {
        self.played.len()
    }

    /// The square that was played so many plies ago, or `Square::NONE`.
    pub fn played_ago(&self, plies: usize) -> Square {
        self.moves.get(self.ply().wrapping_sub(plies)).copied().unwrap_or(Square::NONE)
    }

    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// Makes this the position that plies count from. No move so far can then be taken back.
    pub fn forget_moves(&mut self) {
        self.moves.clear();
        self.played.clear();
        self.changes.clear();
        self.change_count = 0;
    }

    /// What the move from `ply` did: the square that it took, and its changes to the others.
    pub fn effects(&self, ply: usize) -> (&SquareInfo, &[Change]) {
        let end = self.played.get(ply + 1).map_or(self.change_count, |next| next.first_change);
        (&self.played[ply].before, &self.changes[self.played[ply].first_change..end])
    }

    /// The line through a square, and the square's bit in it.
    #[inline]
    pub(super) fn line(&self, square: Square, direction: usize) -> (Line, usize) {
        let (index, place) = square.place(direction);
        (self.lines[direction][index], place + MARGIN)
    }

    #[inline]
    fn toggle(&mut self, square: Square, side: Player) {
        for direction in 0..4 {
            let (index, place) = square.place(direction);
            self.lines[direction][index][side as usize] ^= 1 << (place + MARGIN);
        }
    }

    /// Plays on a free square. After a move that wins, only `unmake` means anything.
    pub fn make(&mut self, square: Square) {
        debug_assert!(self.free.contains(square));
        let (k, rule) = (self.shape.k(), self.shape.rule());
        // Under most rules a mark also matters to the lines that end beside it.
        let span = k + usize::from(!matches!(rule, Rule::Freestyle | Rule::Misere));
        match self.features {
            Features::Freestyle(table) => vectorised(
                #[inline(always)]
                || self.mark(square, 5, |line, start, place| table.feature(line, start, place)),
            ),
            Features::ByRule(table) => vectorised(
                #[inline(always)]
                || self.mark(square, 6, |line, start, place| table.feature(line, start, place)),
            ),
            Features::Computed => {
                self.mark(square, span, |line, _, place| Feature::of(line, place, k, rule));
            }
        }
    }

    /// Plays on `from`, and brings up to date every free square that could share `span` cells of a
    /// line with it. `feature` is given the line, the mark's place on it, and the square's.
    #[inline(always)]
    fn mark(&mut self, from: Square, span: usize, feature: impl Fn(Line, usize, usize) -> Feature) {
        self.record(from);
        self.flip(from, false);
        self.turn = self.turn.other();
        let first = self.change_count;
        if self.changes.len() < first + MOST_CHANGES {
            self.changes.resize(first + 2 * MOST_CHANGES, Change::default());
        }
        let lines =
            [self.line(from, 0), self.line(from, 1), self.line(from, 2), self.line(from, 3)];
        let changes = self.changes[first..].first_chunk_mut::<MOST_CHANGES>().expect("it has room");
        let (infos, mut to_refile) = (self.infos.all_mut(), [from; MOST_CHANGES]);
        infos[from.index()] = SquareInfo::default();
        let (mut count, mut refiled) = (0, 1);
        // Each list is written to every time, and grows only if need be, as a branch would be mispredicted.
        for (direction, (line, start)) in lines.into_iter().enumerate() {
            let mut free = !(line[0] | line[1]) & feature::reach(start, span);
            while free != 0 {
                let place = free.trailing_zeros() as usize;
                free &= free - 1;
                let square = from.step(direction, place as isize - start as isize);
                let (info, new) = (&mut infos[square.index()], feature(line, start, place));
                changes[count % MOST_CHANGES] = Change {
                    before: *info,
                    direction: direction as u16,
                    feature: new.number,
                    square,
                };
                let old = std::mem::replace(&mut info.0[direction], new);
                to_refile[refiled % MOST_CHANGES] = square;
                count += usize::from(old.bits() != new.bits());
                refiled += usize::from(old.is_forcing() | new.is_forcing());
            }
        }
        self.change_count += count;
        for &square in &to_refile[..refiled] {
            self.refile(square);
        }
    }

    #[inline(always)]
    fn refile(&mut self, square: Square) {
        for side in [Player::X, Player::O] {
            let threat = self.threat(square, side);
            self.forcing[side as usize].file(square, threat);
        }
    }

    #[inline(always)]
    fn record(&mut self, square: Square) {
        let (before, first_change, forcing) = (self.infos[square], self.change_count, self.forcing);
        self.moves.push(square);
        self.played.push(Played { before, first_change, forcing });
    }

    /// With `Square::NONE`, it lets the opponent move again.
    pub fn make_or_pass(&mut self, square: Square) {
        if square != Square::NONE {
            return self.make(square);
        }
        self.record(square);
        self.turn = self.turn.other();
    }

    /// Takes back the last move or pass.
    pub fn unmake(&mut self) {
        let square = self.moves.pop().expect("a move was made");
        let (played, infos) = (&self.played[self.moves.len()], self.infos.all_mut());
        for change in &self.changes[played.first_change..self.change_count] {
            infos[change.square.index()] = change.before;
        }
        infos[square.index()] = played.before;
        (self.change_count, self.turn) = (played.first_change, self.turn.other());
        self.forcing = played.forcing;
        self.played.truncate(self.moves.len());
        if square != Square::NONE {
            self.flip(square, true);
        }
    }

    /// Puts the mover's mark on a square, or takes it off.
    #[inline(always)]
    fn flip(&mut self, square: Square, frees: bool) {
        self.toggle(square, self.turn);
        self.hash ^= hash_of(square, self.turn);
        self.free.set(square, frees);
        self.free_count = if frees { self.free_count + 1 } else { self.free_count - 1 };
    }
}

/// The same marks and turn, and the same knowledge of them, however each was reached.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.hash(), self.free, self.free_count, &self.lines, &self.infos, self.forcing)
            == (
                other.hash(),
                other.free,
                other.free_count,
                &other.lines,
                &other.infos,
                other.forcing,
            )
    }
}
