//! A game in play as a row of signs. An observation is then a plain pass over bytes, at any size.

use fastrand::Rng;

use super::rows;
use crate::{Cell, Cells, Foul, Outcome, Shape, WideSet, renju};

/// Puts the mark `sign` on a free cell of an unfinished game.
#[inline]
pub fn place(row: &mut [i8], shape: Shape, cell: Cell, sign: i8) -> Outcome {
    row[cell] = sign;
    let at = |cell: Cell| rows::mark(row[cell]);
    Outcome::of_move(shape, cell, rows::player(sign), at, || !row.contains(&0))
}

/// The foul that the side with `sign` would commit on a free cell.
#[inline]
pub fn foul(row: &[i8], shape: Shape, cell: Cell, sign: i8) -> Option<Foul> {
    let foul = || renju::foul(shape, cell, |cell| rows::mark(row[cell]));
    shape.rule().has_fouls_for(rows::player(sign)).then(foul)?
}

#[inline]
pub fn is_legal(row: &[i8], shape: Shape, cell: Cell, sign: i8) -> bool {
    row[cell] == 0 && foul(row, shape, cell, sign).is_none()
}

/// 1 for each legal move of the side with `sign`, of which it has none if the game has ended.
#[inline]
pub fn write_mask(row: &[i8], shape: Shape, sign: i8, has_ended: bool, mask: &mut [i8]) {
    for (flag, &value) in mask.iter_mut().zip(row) {
        *flag = i8::from((value == 0) & !has_ended);
    }
    if shape.rule().has_fouls_for(rows::player(sign)) {
        leave_out_fouls(row, shape, mask);
    }
}

#[inline(never)]
fn leave_out_fouls(row: &[i8], shape: Shape, mask: &mut [i8]) {
    let row = &row[..shape.cell_count()];
    let [x, o]: [WideSet; 2] = [1, -1].map(|sign| rows::cells_where(row, |&value| value == sign));
    renju::forbidden(shape, x, o).iter().for_each(|cell| mask[cell] = 0);
}

/// Any legal move, of which there must be one. Drawing again is quicker than counting them.
#[inline]
pub fn random(row: &[i8], shape: Shape, sign: i8, rng: &mut Rng) -> Cell {
    loop {
        let cell = rng.u32(..shape.cell_count() as u32) as Cell;
        if is_legal(row, shape, cell, sign) {
            return cell;
        }
    }
}
