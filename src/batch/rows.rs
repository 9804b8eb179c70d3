//! Boards as rows of numbers, in which 1 is X, -1 is O and 0 is empty, and as pairs of planes.

use std::collections::TryReserveError;
use std::hint::select_unpredictable;

use crate::{
    AnyBoard, Board, BoardError, CellSet, Cells, Layout, Marks, Player, Rule, refuse, with_board,
};

/// The value of a cell that cannot be played.
pub const UNPLAYABLE: i8 = i8::MIN;

/// Whether the observer holds a cell, and whether the opponent does.
pub type Flags = [i8; 2];

pub fn sign(player: Player) -> i8 {
    if player == Player::X { 1 } else { -1 }
}

pub fn player(sign: i8) -> Player {
    if sign == 1 { Player::X } else { Player::O }
}

#[inline]
pub fn mark(value: i8) -> Option<Player> {
    (value != 0).then(|| player(value))
}

/// Where a step of self-play writes. Planes and masks have a place for each cell of each game.
pub struct StepBuffers<'a> {
    pub planes: &'a mut [Flags],
    pub masks: &'a mut [i8],
    /// 1 where the move won, and -1 where it lost, as a line does in misère.
    pub rewards: &'a mut [f32],
    pub ended: &'a mut [bool],
}

/// `vec![value; count]`, for a count that a user gave, and that may not fit.
pub fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>, TryReserveError> {
    let mut values = Vec::new();
    values.try_reserve_exact(count)?;
    values.resize(count, value);
    Ok(values)
}

/// Whose move it is in each row.
#[derive(Clone, Copy)]
pub enum Turns<'a> {
    All(Option<Player>),
    /// 1 or -1 for each row.
    Each(&'a [i8]),
}

impl Turns<'_> {
    pub(super) fn at(&self, row: usize) -> Result<Option<Player>, BoardError> {
        match *self {
            Self::All(turn) => Ok(turn),
            Self::Each(turns) => match turns[row] {
                turn @ (1 | -1) => Ok(Some(player(turn))),
                turn => refuse!("{turn} is not a turn; use 1 for X and -1 for O"),
            },
        }
    }
}

/// Boards of one shape, which nobody has checked yet.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// Any board of that shape.
    pub like: &'a AnyBoard,
    pub cells: &'a [i8],
    pub turns: Turns<'a>,
}

impl Rows<'_> {
    pub fn width(&self) -> usize {
        self.like.shape().cell_count()
    }

    pub fn count(&self) -> usize {
        self.cells.len() / self.width()
    }

    pub fn row(&self, index: usize) -> &[i8] {
        &self.cells[index * self.width()..][..self.width()]
    }

    pub fn board(&self, index: usize) -> Result<AnyBoard, BoardError> {
        read(self.like, self.row(index), self.turns.at(index)?)
    }
}

/// It never branches on a cell, which would often be mispredicted.
#[inline(always)]
pub(super) fn cells_where<T, S: Marks>(cells: &[T], holds: impl Fn(&T) -> bool) -> S {
    if S::CAPACITY == CellSet::CAPACITY {
        return gathered(cells, holds);
    }
    let words = cells.chunks(CellSet::CAPACITY).map(|word| gathered::<T, CellSet>(word, &holds));
    let starts = (0..).step_by(CellSet::CAPACITY);
    words.zip(starts).flat_map(|(word, start)| word.iter().map(move |cell| start + cell)).collect()
}

#[inline(always)]
fn gathered<T, S: Marks>(cells: &[T], holds: impl Fn(&T) -> bool) -> S {
    let only = |(cell, value)| select_unpredictable(holds(value), S::only(cell), S::EMPTY);
    cells.iter().enumerate().map(only).fold(S::EMPTY, |all, cell| all | cell)
}

/// The board in a row, with the shape of `like`, or what is wrong with it.
pub fn read(like: &AnyBoard, row: &[i8], turn: Option<Player>) -> Result<AnyBoard, BoardError> {
    if let Some(value) = row.iter().find(|value| !(-1..=1).contains(*value)) {
        refuse!("{value} is not a cell; use 1 for X, -1 for O and 0 for empty");
    }
    with_board!(like, |like| {
        Board::new(
            *like.layout(),
            cells_where(row, |&value| value == 1),
            cells_where(row, |&value| value == -1),
            turn,
        )
        .map(AnyBoard::from)
    })
}

/// Boards as the rows and the turns that `Rows` reads.
#[derive(Default)]
pub struct Written {
    pub cells: Vec<i8>,
    pub turns: Vec<i8>,
}

impl Written {
    /// From each board's cells, followed by its turn.
    pub fn split<'a>(boards: impl Iterator<Item = &'a [i8]>) -> Self {
        let mut written = Self::default();
        for (turn, cells) in boards.filter_map(<[i8]>::split_last) {
            written.cells.extend_from_slice(cells);
            written.turns.push(*turn);
        }
        written
    }

    #[inline(always)]
    pub fn push<S: Marks>(&mut self, board: &Board<S>) {
        // The same steps, but with a constant length they compile to straight code.
        if board.shape().is_classic() {
            let mut row = [0; 9];
            write(board, &mut row);
            self.cells.extend_from_slice(&row);
        } else {
            let start = self.cells.len();
            self.cells.resize(start + board.shape().cell_count(), 0);
            write(board, &mut self.cells[start..]);
        }
        self.turns.push(sign(board.turn()));
    }
}

/// The marks of a board, as a row.
#[inline]
pub fn write<S: Marks>(board: &Board<S>, row: &mut [i8]) {
    let (x, o) = (board.marks(Player::X), board.marks(Player::O));
    for (cell, value) in row.iter_mut().enumerate() {
        *value = i8::from(x.contains(cell)) - i8::from(o.contains(cell));
    }
}

/// Reads each cell's flags, in a game that X started.
///
/// The observer is the side to move, unless it has more marks or a line, and so has just moved.
#[inline(always)]
pub fn read_planes<S: Marks>(layout: &Layout<S>, planes: &[Flags]) -> Result<Board<S>, BoardError> {
    if let Some(value) = planes.as_flattened().iter().find(|value| !(0..=1).contains(*value)) {
        refuse!("{value} is not a flag; planes hold 0 and 1");
    }
    let [own, opponent]: [S; 2] =
        [0, 1].map(|plane| cells_where(planes, |flags| flags[plane] == 1));
    if let Some(cell) = (own & opponent).first() {
        refuse!("cell {cell} is set in both planes");
    }
    // With equal counts, an observer who has a line is O.
    let has_line = own.has_line(layout)
        && (layout.shape().rule() == Rule::Freestyle
            || Board::new(*layout, opponent, own, Some(Player::X))
                .is_ok_and(|board| !board.winning_line().is_empty()));
    let is_x = own.len() + usize::from(!has_line) > opponent.len();
    let (x, o) = select_unpredictable(is_x, (own, opponent), (opponent, own));
    Board::new(*layout, x, o, None)
}

/// What the side with the sign `observer` sees of a row.
#[inline]
pub fn write_planes(row: &[i8], observer: i8, planes: &mut [Flags]) {
    for (flags, &value) in planes.iter_mut().zip(row) {
        *flags = [(value == observer).into(), (value == -observer).into()];
    }
}
