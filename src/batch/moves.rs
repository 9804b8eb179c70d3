//! A game in play as a row of signs. An observation is then a plain pass over bytes, at any size.

use fastrand::Rng;

use super::rows;
use crate::{Cell, Outcome, Shape};

/// Puts the mark `sign` on a free cell of an unfinished game.
#[inline]
pub fn place(row: &mut [i8], shape: Shape, cell: Cell, sign: i8) -> Outcome {
    row[cell] = sign;
    let at = |cell: Cell| rows::mark(row[cell]);
    Outcome::of_move(shape, cell, rows::player(sign), at, || !row.contains(&0))
}

/// 1 for each free cell, or for none if the game has ended.
#[inline]
pub fn write_mask(row: &[i8], has_ended: bool, mask: &mut [i8]) {
    for (flag, &value) in mask.iter_mut().zip(row) {
        *flag = i8::from((value == 0) & !has_ended);
    }
}

/// Any of the free cells, of which there must be one. Drawing again is quicker than counting them.
#[inline]
pub fn random_free(count: usize, is_free: impl Fn(Cell) -> bool, rng: &mut Rng) -> Cell {
    loop {
        let cell = rng.u32(..count as u32) as Cell;
        if is_free(cell) {
            return cell;
        }
    }
}
