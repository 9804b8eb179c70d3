//! Runs: unbroken lines of one side's marks. They can be found on any form of board, by walking.

use super::cells::Cell;
use super::player::Player;
use super::shape::{Direction, Shape};

/// How many marks lie before `cell` in an unbroken run, and how many after it.
#[inline(always)]
pub fn run_around(
    shape: Shape,
    cell: Cell,
    along: Direction,
    is_own: impl Fn(Cell) -> bool,
) -> [usize; 2] {
    // Divided once, as `Shape::step` would do it at every step.
    let (row, column) = (cell / shape.width(), cell % shape.width());
    let count = |way: isize| {
        let is_marked = |&steps: &isize| {
            let [across, down] = [along.0, along.1].map(|each| each * way * steps);
            let next =
                shape.cell_at(row.wrapping_add_signed(down), column.wrapping_add_signed(across));
            next.is_some_and(&is_own)
        };
        (1..).take_while(is_marked).count()
    };
    [count(-1), count(1)]
}

/// Whether a mark of `side` on `cell` makes a run that ends the game, under the shape's rule.
#[inline(always)]
pub fn completes_line(
    shape: Shape,
    cell: Cell,
    along: Direction,
    side: Player,
    at: impl Fn(Cell) -> Option<Player>,
) -> bool {
    let [before, after] = run_around(shape, cell, along, |cell| at(cell) == Some(side));
    let is_opponents = |steps| shape.step(cell, along, steps).and_then(&at) == Some(side.other());
    let is_enclosed = || is_opponents(-1 - before as isize) && is_opponents(1 + after as isize);
    let length = before + 1 + after;
    length >= shape.k() && shape.rule().ends_game(side, length, shape.k(), is_enclosed)
}
