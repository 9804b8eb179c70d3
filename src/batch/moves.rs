//! A game in play as a row of signs. An observation is then a plain pass over bytes, at any size.

use fastrand::Rng;

use super::rows;
use crate::{Cell, Cells, DIRECTIONS, Foul, Outcome, Shape, WideSet, renju, run_around};

/// Puts the mark `sign` on a free cell of an unfinished game.
#[inline]
pub fn place(row: &mut [i8], shape: Shape, cell: Cell, sign: i8) -> Outcome {
    row[cell] = sign;
    // A game ends only with a run of k or with no legal move. Most moves are cleared by bytes alone.
    let has_run = DIRECTIONS.into_iter().any(|along| {
        let [before, after] = run_around(shape, cell, along, |cell| row[cell] == sign);
        before + 1 + after >= shape.k()
    });
    if has_run || shape.rule().has_fouls_for(rows::player(-sign)) || !row.contains(&0) {
        return outcome(row, shape, cell, sign);
    }
    Outcome::Unfinished
}

#[inline(never)]
fn outcome(row: &[i8], shape: Shape, cell: Cell, sign: i8) -> Outcome {
    let at = |cell: Cell| rows::mark(row[cell]);
    Outcome::of_move(shape, cell, rows::player(sign), at, || !row.contains(&0))
}

/// The foul that the side with `sign` would commit on a free cell.
#[inline]
pub fn foul(row: &[i8], shape: Shape, cell: Cell, sign: i8) -> Option<Foul> {
    shape.rule().has_fouls_for(rows::player(sign)).then(|| foul_of_x(row, shape, cell))?
}

/// Out of line, so that the loops of the other rules stay small.
#[inline(never)]
fn foul_of_x(row: &[i8], shape: Shape, cell: Cell) -> Option<Foul> {
    renju::foul(shape, cell, |cell| rows::mark(row[cell]))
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
#[inline(always)]
pub fn random(row: &[i8], shape: Shape, sign: i8, rng: &mut Rng) -> Cell {
    let mut free = || loop {
        let cell = rng.u32(..shape.cell_count() as u32) as Cell;
        if row[cell] == 0 {
            return cell;
        }
    };
    let mut cell = free();
    while foul(row, shape, cell, sign).is_some() {
        cell = free();
    }
    cell
}
