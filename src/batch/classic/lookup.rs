//! 3x3 answers for whole arrays, in which 1 is X, -1 is O and 0 is empty.

use std::sync::OnceLock;

use crate::batch::rows::{Flags, Rows, Turns, UNPLAYABLE, Written, read_planes, sign};
use crate::exact::classic as table;
use crate::exact::classic::FILLINGS;
use crate::{Board, BoardError, Cells, Layout, Player};

/// In a table, a filling that no game reaches.
const IMPOSSIBLE: i8 = i8::MAX;
/// The length of a table: a power of two, so that an index needs no bounds check.
const SLOTS: usize = FILLINGS.next_power_of_two();
/// Rows are checked and answered in runs that stay in the L1 cache.
const RUN: usize = 2048;

type Answers<const WIDTH: usize> = Box<[[i8; WIDTH]; SLOTS]>;

/// One question's answer for every filling: with the turn inferred, with X to move, and with O.
pub struct Lookup<const WIDTH: usize> {
    ask: fn(&Board) -> [i8; WIDTH],
    tables: OnceLock<[Answers<WIDTH>; 3]>,
}

pub static BEST_MOVE: Lookup<1> = Lookup::new(|board| {
    [table::answer(board)
        .and_then(|answer| answer.best_moves().first())
        .map_or(-1, |cell| cell as i8)]
});

pub static VALUE: Lookup<1> = Lookup::new(|board| {
    [table::answer(board).map_or(IMPOSSIBLE, |answer| answer.score.value() as i8)]
});

pub static WINNER: Lookup<1> = Lookup::new(|board| [board.winner().map_or(0, sign)]);

pub static MOVE_VALUES: Lookup<9> = Lookup::new(|board| {
    let mut values = [UNPLAYABLE; 9];
    for (cell, score) in table::analyze(board).into_iter().flat_map(|analysis| analysis.0) {
        values[cell] = score.value() as i8;
    }
    values
});

/// Writes at each place its cell and the next two, as a number in base 3 whose digits are the cells
/// plus one. Returns whether every cell is 0, 1 or -1. It never stops early, so it compiles to
/// vector code.
#[inline]
fn write_triples(cells: &[i8], triples: &mut [u8]) -> bool {
    let digit = |cell: i8| (cell as u8).wrapping_add(1);
    let mut highest = cells[cells.len() - 2..].iter().fold(0, |most, &cell| digit(cell).max(most));
    let threes = cells.iter().zip(&cells[1..]).zip(&cells[2..]);
    for (triple, ((&a, &b), &c)) in triples.iter_mut().zip(threes) {
        highest = highest.max(digit(a));
        let followed = |high: u8, low| high.wrapping_mul(3).wrapping_add(low);
        *triple = followed(followed(digit(c), digit(b)), digit(a));
    }
    highest <= 2
}

/// `board_index`, from the triples at a row's places 0, 3 and 6.
#[inline]
fn row_index(&[eight @ .., _]: &[u8; 9]) -> usize {
    let triples = u64::from_le_bytes(eight) & 0x00FF_0000_FF00_00FF;
    // One multiplication sums them, by powers of 27, in the top 15 bits.
    (triples.wrapping_mul(1 << 49 | 27 << 25 | 729 << 1) >> 49) as usize
}

fn board_index(board: &Board) -> usize {
    let (x, o) = (board.marks(Player::X), board.marks(Player::O));
    table::index(Layout::CLASSIC.all_cells() - x - o, x)
}

/// The boards in own and opponent planes. The error is for the first bad one.
pub fn from_planes(planes: &[Flags]) -> Result<Written, BoardError> {
    let mut boards = Written::default();
    for (index, planes) in planes.as_chunks::<9>().0.iter().enumerate() {
        boards.push(&read_planes(&Layout::CLASSIC, planes).map_err(|error| error.in_row(index))?);
    }
    Ok(boards)
}

impl<const WIDTH: usize> Lookup<WIDTH> {
    const fn new(ask: fn(&Board) -> [i8; WIDTH]) -> Self {
        Self { ask, tables: OnceLock::new() }
    }

    /// Builds the tables now, if `answer` would have to.
    pub fn prepare(&self) {
        self.tables();
    }

    fn tables(&self) -> &[Answers<WIDTH>; 3] {
        self.tables.get_or_init(|| self.tabulate())
    }

    fn tabulate(&self) -> [Answers<WIDTH>; 3] {
        let mut tables = [(); 3].map(|()| vec![[IMPOSSIBLE; WIDTH]; SLOTS]);
        // Games that X starts come last, so that they stand where either side could be to move.
        for first in [Player::O, Player::X] {
            for board in Board::empty(Layout::CLASSIC, first).reachable() {
                let (index, answer) = (board_index(&board), (self.ask)(&board));
                tables[0][index] = answer;
                tables[1 + board.turn() as usize][index] = answer;
            }
        }
        tables.map(|table| table.try_into().expect("the table was made with this length"))
    }

    /// Fills `answers`, one to a row. The error is for the first bad row.
    pub fn answer(&self, all: Rows, answers: &mut [[i8; WIDTH]]) -> Result<(), BoardError> {
        let (rows, turns) = (all.cells.as_chunks::<9>().0, all.turns);
        let tables = self.tables();
        let mut triples = [[0; 9]; RUN];
        for (start, (rows, answers)) in
            (0..).step_by(RUN).zip(rows.chunks(RUN).zip(answers.chunks_mut(RUN)))
        {
            let in_range = write_triples(rows.as_flattened(), triples.as_flattened_mut());
            match turns {
                Turns::All(turn) => {
                    let table = &tables[turn.map_or(0, |turn| 1 + turn as usize)];
                    triples
                        .iter()
                        .zip(&mut *answers)
                        .for_each(|(row, answer)| *answer = table[row_index(row)]);
                }
                Turns::Each(turns) => {
                    for ((row, answer), &turn) in
                        triples.iter().zip(&mut *answers).zip(&turns[start..])
                    {
                        let table = &tables[1 + usize::from(turn < 0)];
                        *answer = if turn.unsigned_abs() == 1 {
                            table[row_index(row)]
                        } else {
                            [IMPOSSIBLE; WIDTH]
                        };
                    }
                }
            }
            if !in_range || answers.iter().fold(0, |most, answer| answer[0].max(most)) == IMPOSSIBLE
            {
                for index in start..start + rows.len() {
                    all.board(index).map_err(|error| error.in_row(index))?;
                }
            }
        }
        Ok(())
    }
}
