//! Joined proofs against brute force and the checker, whatever order their parts come in.

use fastrand::Rng;

use super::*;
use crate::engine::{PartResult, Stage, prove_part};
use crate::exact::{Negamax, Solver};
use crate::proof::Proof;
use crate::testing::{empty, fight};
use crate::{AnyBoard, Value};

fn no_limit() -> Limits<'static> {
    Limits::default()
}

fn file_of(root: &Board<WideSet>, part: &Part) -> Option<Vec<u8>> {
    let board = part.moves.iter().fold(*root, |board, &cell| board.play(cell).unwrap());
    let (board, stage) =
        (AnyBoard::from(board), Stage { known: &[], checkpoint: &[], nodes: u64::MAX });
    match prove_part(board.freestyle().unwrap(), part.attacker, stage, no_limit()).unwrap() {
        PartResult::File(file) => Some(file),
        _ => None,
    }
}

/// The proof, and its parts. `choose` picks the next one from so many that are wanted.
fn joined(root: &Board<WideSet>, mut choose: impl FnMut(usize) -> usize) -> (Proof, Vec<Part>) {
    let (mut parts, mut made) = (Parts::new(root, usize::MAX, &mut no_limit()).unwrap(), vec![]);
    loop {
        match parts.plan(&mut no_limit()).unwrap() {
            Plan::Done(file) => {
                let proof = Proof::check(file, usize::MAX, &mut no_limit()).unwrap();
                return (proof.unwrap_or_else(|refusal| panic!("{root}: {refusal:?}")), made);
            }
            Plan::Wants(mut wanted) => {
                let part = wanted.swap_remove(choose(wanted.len()));
                assert!(!made.contains(&part), "{root}: {part:?} is wanted again");
                match file_of(root, &part) {
                    Some(file) => parts.add(&file, &mut no_limit()).unwrap().unwrap(),
                    None => parts.stop_splitting(),
                }
                made.push(part);
            }
        }
    }
}

#[test]
fn joined_proofs_have_the_value_that_brute_force_gives() {
    let (mut rng, mut plain, mut seen) = (Rng::with_seed(1), Negamax::default(), [0; 3]);
    let is_split = |board: &Board| board.legal_moves().len() > TOO_FEW_CELLS;
    let (split, whole): (Vec<_>, Vec<_>) = Board::CLASSIC.reachable().partition(is_split);
    for board in split.into_iter().chain(whole.into_iter().step_by(20)) {
        let (proof, _) = joined(&board.converted(), |count| rng.usize(..count));
        assert_eq!((proof.board, proof.value), (board.into(), plain.score(&board).value()));
        seen[(proof.value as i8 + 1) as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 1), "{seen:?}");
}

#[test]
fn joined_proofs_of_openings_have_the_value_that_the_solver_gives() {
    let (mut rng, mut seen) = (Rng::with_seed(2), [0; 3]);
    for (width, height, k) in [(4, 4, 3), (5, 5, 4), (6, 5, 4), (6, 6, 5)] {
        for plies in 0..6 {
            let board = fight(empty::<WideSet>(width, height, k), plies, 2, &mut rng);
            let small = board.converted();
            let value =
                Solver::small(small.freestyle().unwrap(), no_limit()).value(&small).unwrap();
            assert_eq!(joined(&board, |count| rng.usize(..count.min(3))).0.value, value, "{board}");
            seen[(value as i8 + 1) as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 1), "{seen:?}");
}

#[test]
fn a_large_board_is_split_by_the_replies_that_matter() {
    let moves = [112, 0, 113, 210, 128, 14];
    for (plies, value) in [(5, Value::Loss), (6, Value::Win)] {
        let board = moves[..plies].iter().fold(empty(15, 15, 5), |board, &cell| board.after(cell));
        let (proof, made) = joined(&board, |_| 0);
        assert_eq!(proof.value, value);
        assert!((2..30).contains(&made.len()), "{made:?}");
    }
}

#[test]
fn a_part_is_no_proof_and_one_for_another_size_is_no_part() {
    let root = empty(5, 5, 4);
    let held = file_of(&root, &Part { moves: vec![0, 12], attacker: Some(Player::X) }).unwrap();
    let refusal = Proof::check(held.clone(), usize::MAX, &mut no_limit()).unwrap().err();
    assert!(matches!(refusal, Some(Refusal::Invalid(fault)) if fault.contains("only a part")));
    let mut other = Parts::new(&empty(5, 5, 5), usize::MAX, &mut no_limit()).unwrap();
    let refusal = other.add(&held, &mut no_limit()).unwrap();
    assert!(matches!(refusal, Err(Refusal::Invalid(fault)) if fault.contains("another size")));
}
