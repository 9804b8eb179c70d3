//! Runs: unbroken lines of one side's marks. They can be found on any form of board, by walking.

use super::cells::Cell;
use super::player::Player;
use super::shape::{Direction, Shape};

/// How many marks lie before `cell` in an unbroken run, and how many after it.
#[inline]
pub fn run_around(
    shape: Shape,
    cell: Cell,
    along: Direction,
    is_own: impl Fn(Cell) -> bool,
) -> [usize; 2] {
    let count = |way: isize| {
        let is_marked = |&steps: &isize| shape.step(cell, along, way * steps).is_some_and(&is_own);
        (1..).take_while(is_marked).count()
    };
    [count(-1), count(1)]
}

/// Whether a mark of `side` on `cell` makes a run that ends the game, under the shape's rule.
#[inline]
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
    shape.rule().ends_game(side, before + 1 + after, shape.k(), is_enclosed)
}
