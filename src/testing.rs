//! Positions for the tests of every search.

use fastrand::Rng;

use crate::{Board, Cell, Cells, Layout, Marks, Player, Rule, Shape, WideSet};

pub fn empty<S: Marks>(width: usize, height: usize, k: usize) -> Board<S> {
    Board::empty(Layout::new(Shape::new(width, height, Some(k)).unwrap()), Player::X)
}

/// The empty board under each rule but freestyle that serves this k.
pub fn other_rules(width: usize, height: usize, k: usize) -> impl Iterator<Item = Board<WideSet>> {
    let shape = Shape::new(width, height, Some(k)).unwrap();
    let shapes = Rule::ALL[1..].iter().filter_map(move |&rule| shape.with_rule(rule).ok());
    shapes.map(|shape| Board::empty(Layout::new(shape), Player::X))
}

/// A random game of up to `plies` plies, in which nobody leaves a win in one. Each move is within
/// `spread` rows and columns of an earlier one, which makes for a fight.
pub fn fight<S: Marks>(start: Board<S>, plies: usize, spread: usize, rng: &mut Rng) -> Board<S> {
    let (shape, mut board) = (start.shape(), start);
    let mut played: Vec<Cell> = vec![rng.usize(..shape.cell_count())];
    for _ in 0..40 * plies {
        let near = played[rng.usize(..played.len())];
        let [row, column] = [near / shape.width(), near % shape.width()]
            .map(|at| (at + rng.usize(..=2 * spread)).wrapping_sub(spread));
        let Some(cell) = shape.cell_at(row, column).filter(|_| played.len() <= plies) else {
            continue;
        };
        let is_quiet = |child: &Board<S>| !child.is_over() && child.wins().is_empty();
        if let Some(child) = board.play(cell).ok().filter(is_quiet) {
            board = child;
            played.push(cell);
        }
    }
    board
}

/// The cells that a `Board` counts as legal, as a list.
pub fn legal<S: Marks>(board: &Board<S>) -> Vec<Cell> {
    Cells::iter(board.legal_moves()).collect()
}

/// How many of a test's `full` rounds to run. `make test-slow` runs them all.
pub fn rounds(full: usize) -> usize {
    if std::env::var_os("SLOW_TESTS").is_some() { full } else { full.div_ceil(8) }
}
