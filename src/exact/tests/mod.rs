//! The tuned search against the plain one.

mod any_rule;
mod shallow;
mod threads;
mod zones;

use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::exact::Negamax;
use crate::limits::{Limited, Limits, Stop};
use crate::testing::rounds;
use crate::{Board, CellSet, Cells, Grade, Layout, Player, Shape, Value};

pub fn empty(width: usize, height: usize, k: usize) -> Board {
    Board::empty(Layout::new(Shape::new(width, height, Some(k)).unwrap()), Player::X)
}

pub fn solver(board: &Board) -> Solver<prover::Prover<'static>> {
    Solver::small(board.freestyle().unwrap(), Limits::default())
}

/// Each call has a solver of its own, as it has for users.
fn assert_agrees(board: &Board, plain: &mut Negamax) {
    let expected = plain.analyze(board);
    assert_eq!(solver(board).score(board), Ok(plain.score(board)), "{board}");
    assert_eq!(solver(board).best_moves(board, usize::MAX), Ok(expected.best()), "{board}");
    assert_eq!(solver(board).analyze(board), Ok(expected), "{board}");
}

fn assert_agrees_everywhere(start: Board) {
    let mut plain = Negamax::default();
    start.reachable().for_each(|board| assert_agrees(&board, &mut plain));
}

/// A random game with `free` cells left. Nobody leaves a win in one, so that it needs a search.
pub fn quiet_position(start: Board, free: usize, rng: &mut Rng) -> Board {
    let mut board = start;
    while board.legal_moves().len() > free {
        let is_quiet = |child: &Board| !child.is_over() && child.wins().is_empty();
        let children: Vec<_> = board.children().map(|(_, child)| child).filter(is_quiet).collect();
        board = rng.choice(children).unwrap_or(start);
    }
    board
}

#[test]
fn agrees_on_every_position_of_the_smallest_boards() {
    assert_agrees_everywhere(Board::empty(Layout::CLASSIC, Player::O));
    assert_agrees_everywhere(empty(3, 3, 3));
    assert_agrees_everywhere(empty(4, 3, 3));
}

#[test]
#[ignore = "slow: run by `make test-exhaustive`"]
fn agrees_on_every_position_of_4_4_3() {
    assert_agrees_everywhere(empty(4, 4, 3));
}

#[test]
#[ignore = "slow: run by `make test-exhaustive`"]
fn agrees_on_every_position_of_4_4_4() {
    assert_agrees_everywhere(empty(4, 4, 4));
}

#[test]
fn agrees_on_samples_of_4x4() {
    let mut rng = Rng::with_seed(1);
    for start in [empty(4, 4, 3), empty(4, 4, 4)] {
        let mut plain = Negamax::default();
        for _ in 0..rounds(3000) {
            assert_agrees(&quiet_position(start, rng.usize(7..=11), &mut rng), &mut plain);
        }
    }
}

#[test]
fn agrees_on_endgames_of_larger_and_oblong_boards() {
    let mut rng = Rng::with_seed(2);
    let sizes = [
        (5, 4, 4),
        (3, 7, 3),
        (5, 5, 4),
        (6, 5, 4),
        (4, 8, 4),
        (6, 6, 5),
        (8, 8, 5),
        (21, 3, 4),
        (4, 16, 7),
    ];
    for (width, height, k) in sizes {
        for _ in 0..rounds(25) {
            let root = quiet_position(empty(width, height, k), 11, &mut rng);
            let mut plain = Negamax::default();
            root.reachable().take(60).for_each(|board| assert_agrees(&board, &mut plain));
        }
    }
}

#[test]
fn each_move_of_an_optimal_line_keeps_the_value() {
    let mut rng = Rng::with_seed(6);
    for start in [empty(4, 3, 3), empty(4, 4, 4), empty(5, 5, 4)].repeat(20) {
        let (mut board, mut plain) = (quiet_position(start, 9, &mut rng), Negamax::default());
        for cell in solver(&board).optimal_line(&board).unwrap() {
            assert!(plain.analyze(&board).optimal().contains(&cell), "{board}");
            board = board.after(cell);
        }
        assert!(board.is_over());
    }
}

#[test]
fn grades_agree() {
    let mut rng = Rng::with_seed(3);
    for start in [empty(4, 3, 3), empty(4, 4, 4), empty(5, 5, 4)] {
        let mut plain = Negamax::default();
        for _ in 0..60 {
            let board = quiet_position(start, rng.usize(6..=10), &mut rng);
            let analysis = plain.analyze(&board);
            for (cell, child) in board.children() {
                let grade = solver(&board).grade(&board, &child).unwrap();
                assert_eq!(grade == Grade::Best, analysis.best().contains(&cell), "{board}");
                assert_eq!(grade != Grade::Mistake, analysis.optimal().contains(&cell), "{board}");
            }
        }
    }
}

/// Too deep for brute force, so zones and the table are checked by the definition of a score.
#[test]
fn an_opening_scores_as_its_best_move_from_every_side() {
    let mut rng = Rng::with_seed(4);
    for (start, free) in
        [(empty(5, 5, 4), 21), (empty(6, 5, 4), 24), (empty(6, 6, 5), 28), (empty(7, 7, 5), 30)]
    {
        for _ in 0..15 {
            let board = quiet_position(start, free, &mut rng);
            let by_moves = board
                .children()
                .map(|(_, child)| solver(&child).score(&child).unwrap().for_previous_move())
                .max();
            let swapped = Board::new(
                *board.layout(),
                board.marks(Player::O),
                board.marks(Player::X),
                Some(board.turn().other()),
            );
            for image in
                board.shape().symmetries().map(|symmetry| board.image(symmetry)).chain(swapped)
            {
                assert_eq!(solver(&image).score(&image).ok(), by_moves, "{image}");
            }
        }
    }
}

#[test]
fn a_cancelled_search_leaves_the_table_right() {
    let board = empty(7, 4, 4);
    let mut solver = solver(&board);
    for nodes in [100, 1000, 5000] {
        let ask = |prover: &mut prover::Prover| {
            prover.can_force_win(&board, Player::X, question::UNLIMITED)
        };
        assert_eq!(solver.prover.turn(nodes, ask), Ok(None));
    }
    assert_eq!(solver.value(&board), Ok(Value::Draw));
}

#[test]
fn an_exact_search_stops_rather_than_guess() {
    let board = empty(8, 8, 5);
    let mut solver = solver(&board);
    solver.limits().time = Some(Duration::ZERO);
    assert_eq!(solver.value(&board), Err(Stop::LimitReached));
}

#[test]
fn a_symmetry_of_a_zone_is_undone() {
    let mut rng = Rng::with_seed(5);
    for layout in [*empty(8, 8, 5).layout(), *empty(7, 4, 4).layout()] {
        let symmetries = prover::symmetry::Symmetries::new(Some(layout));
        for _ in 0..200 {
            let [a, b, zone] =
                [(); 3].map(|()| CellSet(rng.u64(..) & rng.u64(..)) & layout.all_cells());
            let (_, view) = symmetries.key(a, b - a);
            assert_eq!(symmetries.apply(symmetries.apply(zone, view), view.inverse()), zone);
        }
    }
}

#[test]
fn a_zone_of_every_bit_keeps_every_cell_under_a_symmetry() {
    for (width, height) in [(3, 3), (6, 5), (9, 7), (8, 8)] {
        let layout = *empty(width, height, 3).layout();
        let symmetries = prover::symmetry::Symmetries::new(Some(layout));
        for view in layout.shape().symmetries() {
            let image = symmetries.apply(CellSet(u64::MAX), view);
            assert_eq!(image & layout.all_cells(), layout.all_cells(), "{width}x{height}");
        }
    }
}

/// A guard for refactoring: only a change to the pruning or the move order may move these.
#[test]
fn proofs_take_their_recorded_nodes() {
    let nodes = |(width, height, k)| {
        let board = empty(width, height, k);
        let mut solver = solver(&board);
        solver.value(&board).unwrap();
        solver.limits().nodes()
    };
    let boards = [(4, 4, 4), (5, 5, 4), (6, 5, 4), (6, 6, 4), (6, 6, 5), (7, 7, 5), (8, 4, 4)];
    assert_eq!(boards.map(nodes), [17, 798, 145, 174, 19, 4609, 233224]);
}
