use fastrand::Rng;

use super::*;
use crate::testing::{empty, fight};

fn shapes(most_cells: usize) -> impl Iterator<Item = Shape> {
    let sides = || MIN_SIDE..=MAX_SIDE;
    let sizes = sides().flat_map(move |width| sides().map(move |height| (width, height)));
    sizes.filter(move |(width, height)| width * height <= most_cells).flat_map(|(width, height)| {
        (3..=width.max(height)).map(move |k| Shape::new(width, height, Some(k)).unwrap())
    })
}

fn counts_by_ply(start: Board, plies: usize) -> Vec<usize> {
    let mut counts = vec![0; plies + 1];
    let played = start.reachable().map(|board| (board.sides().0 | board.sides().1).len());
    played.take_while(|&ply| ply <= plies).for_each(|ply| counts[ply] += 1);
    counts
}

#[test]
fn positions_after_each_ply_match_the_known_counts() {
    assert_eq!(counts_by_ply(Board::CLASSIC, 9), [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
    let four = Board::empty(Layout::new(Shape::new(4, 4, None).unwrap()), Player::X);
    assert_eq!(counts_by_ply(four, 8), [1, 16, 240, 1680, 10920, 43680, 160160, 400400, 895950]);
}

#[test]
fn every_shape_has_its_lines_and_no_others() {
    let mut rng = Rng::with_seed(1);
    for shape in shapes(MAX_CELLS) {
        let [across, down] =
            [shape.width(), shape.height()].map(|side| (side + 1).saturating_sub(shape.k()));
        let lines: Vec<WideSet> = shape.lines().map(Iterator::collect).collect();
        assert_eq!(lines.len(), across * shape.height() + down * shape.width() + 2 * across * down);
        let marks: WideSet =
            (0..shape.cell_count()).filter(|_| rng.usize(..shape.k()) > 0).collect();
        let whole = lines.into_iter().filter(|&line| (line - marks).is_empty());
        let expected = whole.fold(WideSet::EMPTY, |cells, line| cells | line);
        assert_eq!(marks.cells_in_lines(&Layout::new(shape)), expected, "{shape:?}");
    }
}

#[test]
fn wide_and_one_word_boards_agree_through_whole_games() {
    let mut rng = Rng::with_seed(2);
    for shape in shapes(CellSet::CAPACITY) {
        let layout = Layout::new(shape);
        assert_eq!(layout.lines(), shape.lines().map(Iterator::collect).collect::<Vec<_>>());
        for turn in [Player::X, Player::O] {
            let mut small: Board = Board::empty(layout, turn);
            let mut wide: Board<WideSet> = small.converted();
            while let Some(cell) = rng.choice(small.legal_moves().iter().collect::<Vec<_>>()) {
                (small, wide) = (small.after(cell), wide.play(cell).unwrap());
                assert_eq!(wide.converted(), small);
                assert!(wide.legal_moves().iter().eq(small.legal_moves().iter()));
                assert!(wide.winning_line().iter().eq(small.winning_line().iter()));
                assert!(wide.winning_cells(turn).iter().eq(small.winning_cells(turn).iter()));
            }
            assert_eq!(wide.canonical().converted(), small.canonical());
        }
    }
}

#[test]
fn a_score_keeps_its_distance_through_the_longest_game() {
    let mut score = Score::LOST;
    for plies in 1..=MAX_CELLS as u16 {
        score = score.for_previous_move();
        let value = if plies % 2 == 1 { Value::Win } else { Value::Loss };
        assert_eq!((score.value(), score.plies()), (value, Some(plies)));
        assert_eq!(score, Score::new(value, plies));
    }
}

#[test]
fn a_fork_is_a_move_that_adds_to_the_wins_and_leaves_several() {
    let (mut rng, mut forks) = (Rng::with_seed(3), 0);
    for (width, height, k) in [(3, 3, 3), (6, 5, 4), (9, 9, 5), (12, 4, 6)].repeat(60) {
        let board = fight(empty::<WideSet>(width, height, k), rng.usize(2..30), 2, &mut rng);
        for (cell, child) in board.children() {
            let wins = child.winning_cells(board.turn());
            let is_fork = wins.len() > 1 && !(wins - board.wins()).is_empty();
            let expected = if is_fork { wins } else { WideSet::EMPTY };
            assert_eq!(board.fork(cell, board.turn()), expected, "{board} {cell}");
            forks += usize::from(is_fork);
        }
    }
    assert!(forks > 50, "{forks}");
}
