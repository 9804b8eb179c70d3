//! Written proofs: the checker accepts them, brute force agrees, and their moves keep the value.

use fastrand::Rng;

use crate::exact::Negamax;
use crate::exact::tests::{empty, quiet_position, solver};
use crate::limits::Limits;
use crate::proof::Proof;
use crate::proof::write::{by_solver, by_window};
use crate::{Board, Cells, Player, Value};

fn proof(board: &Board) -> Proof {
    let file = by_solver::proof(&mut solver(board), board, usize::MAX).unwrap();
    let checked = Proof::check(file, usize::MAX, &mut Limits::default()).unwrap();
    checked.unwrap_or_else(|refusal| panic!("{board}: {refusal:?}"))
}

/// Plays the proof for `side` against every reply, or against `width` of them at each turn.
fn assert_keeps_value(proof: &Proof, board: &Board, side: Player, width: usize, rng: &mut Rng) {
    if board.is_over() {
        assert_ne!(board.winner(), Some(side.other()), "{board}");
        assert!(proof.value == Value::Draw || board.winner() == Some(side), "{board}");
    } else if board.turn() == side {
        let cell = proof.choose(&board.converted(), &mut Limits::default()).unwrap();
        let cell = cell.unwrap_or_else(|| panic!("no move on {board}"));
        assert_keeps_value(proof, &board.play(cell).unwrap(), side, width, rng);
    } else {
        let mut replies: Vec<_> = board.legal_moves().iter().collect();
        rng.shuffle(&mut replies);
        for cell in replies.into_iter().take(width) {
            assert_keeps_value(proof, &board.after(cell), side, width, rng);
        }
    }
}

fn assert_proves(board: &Board, value: Value, width: usize, rng: &mut Rng) {
    let proof = proof(board);
    assert_eq!((proof.value, &proof.board), (value, &(*board).into()));
    for (side, fails) in [(board.turn(), Value::Loss), (board.turn().other(), Value::Win)] {
        if value != fails {
            assert_keeps_value(&proof, board, side, width, rng);
        }
    }
}

#[test]
fn every_position_of_3x3_has_a_proof_that_beats_every_reply() {
    let (mut plain, mut rng) = (Negamax::default(), Rng::with_seed(9));
    for board in Board::CLASSIC.reachable() {
        assert_proves(&board, plain.score(&board).value(), 9, &mut rng);
    }
}

#[test]
fn proofs_of_samples_have_the_value_that_brute_force_gives() {
    let (mut rng, mut seen) = (Rng::with_seed(10), [0; 3]);
    for (width, height, k) in
        [(4, 4, 3), (4, 4, 4), (3, 7, 3), (5, 5, 4), (6, 5, 4), (8, 8, 5), (4, 16, 7)]
    {
        for _ in 0..30 {
            let board = quiet_position(empty(width, height, k), rng.usize(6..=9), &mut rng);
            let value = Negamax::default().score(&board).value();
            assert_proves(&board, value, 2, &mut rng);
            seen[(value as i8 + 1) as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

/// Too deep for brute force, so here the checker is what tests the search.
#[test]
fn openings_have_proofs() {
    let mut rng = Rng::with_seed(11);
    for start in [
        empty(5, 5, 4),
        empty(6, 5, 4),
        empty(7, 4, 4),
        empty(7, 7, 5),
        empty(8, 8, 4),
        empty(8, 8, 6),
    ] {
        for marks in [0, 3, 4, 8] {
            let board = quiet_position(start, start.legal_moves().len() - marks, &mut rng);
            assert_proves(&board, solver(&board).value(&board).unwrap(), 1, &mut rng);
        }
    }
}

#[test]
fn a_window_gives_a_checked_win_on_the_long_boards_that_are_won_and_on_no_others() {
    let mut seen = [0; 2];
    for (width, height, k) in [
        (8, 3, 3),
        (9, 3, 3),
        (3, 20, 3),
        (12, 3, 4),
        (11, 4, 3),
        (12, 5, 4),
        (5, 11, 4),
        (11, 4, 5),
    ] {
        let board = empty(width, height, k);
        let file = by_window::proof(&mut solver(&board).prover, &board, usize::MAX).unwrap();
        let checked = |file| Proof::check(file, usize::MAX, &mut Limits::default()).unwrap();
        let value = file.map_or(Value::Draw, |file| checked(file).unwrap().value);
        assert_eq!(Ok(value), solver(&board).value(&board), "{board}");
        seen[usize::from(value == Value::Win)] += 1;
    }
    assert_eq!(seen, [2, 6]);
}
