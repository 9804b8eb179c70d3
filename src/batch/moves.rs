//! A game in play as a row of signs. An observation is then a plain pass over bytes, at any size.

use fastrand::Rng;

use crate::{Cell, DIRECTIONS, Shape};

/// What a move led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    GoesOn,
    Won,
    Drawn,
}

/// Puts the mark `sign` on a free cell of an unfinished game.
#[inline]
pub fn place(row: &mut [i8], shape: Shape, cell: Cell, sign: i8) -> After {
    row[cell] = sign;
    let (down, across) = (cell / shape.width(), cell % shape.width());
    let run = |(right, below): (isize, isize), way: isize| {
        let is_marked = |&steps: &isize| {
            let steps = way * steps;
            let place = (
                down.wrapping_add_signed(below * steps),
                across.wrapping_add_signed(right * steps),
            );
            shape.cell_at(place.0, place.1).is_some_and(|next| row[next] == sign)
        };
        (1..).take_while(is_marked).count()
    };
    if DIRECTIONS.into_iter().any(|line| run(line, 1) + 1 + run(line, -1) >= shape.k()) {
        After::Won
    } else if row.contains(&0) {
        After::GoesOn
    } else {
        After::Drawn
    }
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
