//! Every route through the engine, against the plain negamax or the small prover.

use crate::exact::Solver;
use fastrand::Rng;

use super::*;
use crate::exact::Negamax;
use crate::exact::few_live_cells;
use crate::limits::Limits;
use crate::play::LEVELS;
use crate::testing::{empty, fight, other_rules, rounds};
use crate::{AnyBoard, Board, Cells, Marks, Player, Value, WideSet};

const PLENTY: u64 = 100_000_000;

fn assert_agrees<S: Marks>(board: &Board<S>, plain: &mut Negamax<S>) -> Value
where
    AnyBoard: From<Board<S>>,
{
    let (any, expected, score) = (AnyBoard::from(*board), plain.analyze(board), plain.score(board));
    assert_eq!(value(&any, Limits::of_nodes(PLENTY)), Ok(score.value()), "{board}");
    assert_eq!(
        best_moves(&any, usize::MAX, Limits::of_nodes(PLENTY)),
        Ok(expected.best()),
        "{board}"
    );
    assert_eq!(analyze(&any, Limits::of_nodes(PLENTY)).as_ref(), Ok(&expected), "{board}");
    let choice = &choose(&any, None, None, Limits::of_nodes(PLENTY)).unwrap().0[0];
    assert_eq!(choice.value, Some(score.value()), "{board}");
    assert!(expected.best().contains(&choice.line[0]), "{board}");
    let ranked = choose(&any, Some(usize::MAX), None, Limits::of_nodes(PLENTY)).unwrap().0;
    let scores = ranked
        .iter()
        .map(|choice| expected.0.iter().find(|(cell, _)| *cell == choice.line[0]).unwrap().1);
    assert!(
        scores.clone().is_sorted_by(|a, b| a >= b) && ranked.len() == expected.0.len(),
        "{board}"
    );
    assert!(
        scores.zip(&ranked).all(|(score, choice)| choice.value == Some(score.value())),
        "{board}"
    );
    score.value()
}

#[test]
fn endgames_of_every_size_agree_with_the_plain_negamax() {
    let (mut rng, mut values) = (Rng::with_seed(1), Vec::new());
    for (width, height, k) in
        [(4, 3, 3), (5, 4, 4), (9, 8, 5), (13, 5, 4), (3, 26, 4), (11, 11, 6)].repeat(40)
    {
        let board = fight(
            empty::<WideSet>(width, height, k),
            width * height - rng.usize(4..=9),
            13,
            &mut rng,
        );
        if board.legal_moves().len() <= 10 {
            let mut plain = Negamax::default();
            // Losses are rare in these games, but one follows the best move of each win.
            let next = board.after(plain.analyze(&board).best()[0]);
            for board in [board, next].iter().filter(|board| !board.is_over()) {
                values.push((width * height > 64, assert_agrees(board, &mut plain)));
            }
        }
    }
    values.sort();
    values.dedup();
    assert_eq!(values.len(), 6, "{values:?}");
}

/// Only large boards use this search, but it takes any, and on these the prover can check it.
#[test]
fn the_bounded_search_agrees_with_the_small_prover() {
    let (mut rng, mut distances) = (Rng::with_seed(2), std::collections::BTreeSet::new());
    for (width, height, k, plies) in
        [(4, 4, 3, 4), (6, 5, 4, 9), (6, 6, 4, 8), (8, 8, 5, 26)].repeat(40)
    {
        let board = fight(empty(width, height, k), rng.usize(plies / 2..=plies), 2, &mut rng);
        let mut solver = Solver::small(board.freestyle().unwrap(), Limits::of_nodes(20_000));
        let Ok(score) = solver.score(&board) else { continue };
        for (attacker, value) in [(board.turn(), Value::Win), (board.turn().other(), Value::Loss)] {
            let needs =
                score.plies().filter(|_| score.value() == value).map(|plies| plies.div_ceil(2));
            for moves in 1..=4 {
                let wins =
                    crate::exact::bounded::can_win(&board, attacker, moves, &mut Limits::default());
                assert_eq!(
                    wins,
                    Ok(needs.is_some_and(|needs| needs <= moves.into())),
                    "{board} {attacker} {moves}"
                );
            }
        }
        distances.extend(score.plies());
    }
    assert!((2..=9).all(|plies| distances.contains(&plies)), "{distances:?}");
}

#[test]
fn a_search_by_nodes_repeats_and_keeps_to_them() {
    let mut rng = Rng::with_seed(3);
    for (width, height, k) in [(15, 15, 5), (8, 8, 5), (12, 12, 6), (26, 26, 5)].repeat(3) {
        let board = fight(empty::<WideSet>(width, height, k), 4, 3, &mut rng).into();
        for count in [None, Some(3)] {
            let [first, second] =
                [(); 2].map(|()| choose(&board, count, None, Limits::of_nodes(5000)).unwrap());
            assert_eq!(first, second);
            assert!(first.1 <= 5000, "{}", first.1);
        }
    }
}

#[test]
fn late_positions_past_64_cells_have_proofs_even_where_no_line_is_live() {
    let (mut rng, mut dead) = (Rng::with_seed(4), 0);
    for (width, height, k) in [(3, 22, 22), (9, 8, 7), (13, 5, 5), (9, 9, 6)].repeat(rounds(200)) {
        let plies = width * height - rng.usize(1..=if k == 22 { 60 } else { 9 });
        let board = fight(empty::<WideSet>(width, height, k), plies, 22, &mut rng);
        let any = AnyBoard::from(board);
        let proof = prove(any.freestyle().unwrap(), Limits::of_nodes(PLENTY)).unwrap();
        assert_eq!(Ok(proof.value), value(&any, Limits::of_nodes(PLENTY)), "{board}");
        dead += usize::from(few_live_cells(&board).is_some_and(|cells| cells.is_empty()));
    }
    assert!(dead > rounds(100), "{dead}");
}

#[test]
fn under_each_rule_every_level_plays_legal_moves_and_the_search_beats_the_first() {
    for start in other_rules(11, 11, 5).chain(other_rules(9, 9, 4)) {
        let mut losses = 0;
        for (seed, level) in (0..).zip(LEVELS) {
            let (mut board, side) =
                (AnyBoard::from(start), [Player::X, Player::O][seed as usize % 2]);
            while board.ensure_unfinished().is_ok() {
                let cell = if board.turn() == side {
                    let line = choose(&board, None, Some(seed), Limits::of_nodes(1500))
                        .unwrap()
                        .0
                        .remove(0)
                        .line;
                    line.iter().fold(board.clone(), |board, &cell| board.play(cell).unwrap());
                    line[0]
                } else {
                    play_at_level(&board, level, seed, Limits::default()).unwrap()
                };
                board = board.play(cell).unwrap();
            }
            losses += usize::from(seed == 0 && board.winner() != Some(side));
        }
        assert_eq!(losses, 0, "{start}");
    }
}
