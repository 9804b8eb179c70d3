//! The prover for the other rules against the plain negamax, and the threat search against it.

use fastrand::Rng;

use crate::exact::{AnyRuleProver, Negamax, Prove, Solver};
use crate::limits::{Limited, Limits};
use crate::play::ThreatSearch;
use crate::testing::{fight, other_rules, rounds};
use crate::{Board, Cells, Grade, Rule, Value, WideSet};

fn solver(board: &Board<WideSet>) -> Solver<AnyRuleProver<'static>> {
    Solver::any_rule(board, Limits::default())
}

fn assert_agrees(
    board: &Board<WideSet>,
    solver: &mut Solver<AnyRuleProver>,
    plain: &mut Negamax<WideSet>,
) {
    let expected = plain.analyze(board);
    assert_eq!(solver.score(board), Ok(plain.score(board)), "{board}");
    assert_eq!(solver.best_moves(board, usize::MAX), Ok(expected.best()), "{board}");
    assert!(board.urgent_moves().iter().all(|cell| expected.best().contains(&cell)), "{board}");
    for (cell, child) in board.children() {
        let grade = solver.grade(board, &child).unwrap();
        assert_eq!(grade == Grade::Best, expected.best().contains(&cell), "{board}");
        assert_eq!(grade != Grade::Mistake, expected.optimal().contains(&cell), "{board}");
    }
    assert_eq!(solver.analyze(board), Ok(expected), "{board}");
}

#[test]
fn agrees_on_every_position_of_the_smallest_boards() {
    for start in other_rules(3, 3, 3).chain(other_rules(4, 3, 3)) {
        let (mut solver, mut plain) = (solver(&start), Negamax::default());
        let step = if start.shape().width() == 3 { 1 } else { 64 / rounds(64) * 4 };
        start
            .reachable()
            .step_by(step)
            .for_each(|board| assert_agrees(&board, &mut solver, &mut plain));
    }
}

/// Random moves that do not end the game, until `free` cells are left or there is no such move.
fn careless(start: Board<WideSet>, free: usize, rng: &mut Rng) -> Board<WideSet> {
    let mut cells: Vec<_> = start.free_cells().iter().collect();
    rng.shuffle(&mut cells);
    let play = |board: Board<WideSet>, cell| {
        let goes_on = |child: &Board<WideSet>| !child.is_over() && child.free_cells().len() >= free;
        board.play(cell).ok().filter(goes_on).unwrap_or(board)
    };
    cells.repeat(3).into_iter().fold(start, play)
}

#[test]
fn agrees_on_late_positions_of_any_size() {
    let (mut rng, mut values) = (Rng::with_seed(1), std::collections::BTreeSet::new());
    for (width, height, k) in
        [(4, 4, 3), (5, 5, 3), (6, 6, 4), (7, 7, 5), (13, 3, 4), (9, 9, 5)].repeat(rounds(80))
    {
        for start in other_rules(width, height, k) {
            // A fight ends in a dead draw, so a careless game is sought that is still alive.
            let free = rng.usize(4..=7);
            let fought = fight(start, width * height - free, 13, &mut rng);
            let is_late = |board: &Board<WideSet>| board.free_cells().len() <= 8;
            let is_alive = |board: &Board<WideSet>| {
                is_late(board)
                    && board.wins().is_empty()
                    && Negamax::default().score(board).value() != Value::Draw
            };
            let alive = (0..16).map(|_| careless(start, free, &mut rng)).find(is_alive);
            for board in Some(fought).filter(is_late).into_iter().chain(alive) {
                let mut plain = Negamax::default();
                for board in [board, board.after(plain.analyze(&board).best()[0])] {
                    assert_agrees(&board, &mut solver(&board), &mut plain);
                    values.insert((board.rule().name(), plain.score(&board).value()));
                }
            }
        }
    }
    assert_eq!(values.len(), 3 * (Rule::ALL.len() - 1), "{values:?}");
}

/// Whether the attacker wins within `moves`, by the rules alone.
fn plainly_wins(board: &Board<WideSet>, attacker: crate::Player, moves: u8) -> bool {
    let mut children = board.children().map(|(_, child)| child);
    match board.winner() {
        _ if board.is_over() => board.winner() == Some(attacker),
        _ if board.turn() != attacker => {
            children.all(|child| plainly_wins(&child, attacker, moves))
        }
        _ => moves > 0 && children.any(|child| plainly_wins(&child, attacker, moves - 1)),
    }
}

/// Too open for the negamax. Large boards have no table, so they take another path.
#[test]
fn short_wins_agree_with_the_rules_alone() {
    let (mut rng, mut wins) = (Rng::with_seed(2), 0);
    for (width, height, plies) in [(7, 6, 20), (9, 9, 24)].repeat(rounds(160)) {
        for start in other_rules(width, height, 5) {
            let board = fight(start, plies + rng.usize(..8), 1, &mut rng);
            for attacker in [board.turn(), board.turn().other()] {
                let moves = if attacker == board.turn() { 2 } else { 1 };
                let expected = plainly_wins(&board, attacker, moves);
                assert_eq!(
                    solver(&board).prover.can_force_win(&board, attacker, moves),
                    Ok(expected),
                    "{board}"
                );
                wins += usize::from(expected);
            }
        }
    }
    assert!(wins > rounds(80), "{wins}");
}

#[test]
fn no_proof_by_threats_contradicts_it() {
    let (mut rng, mut proofs) = (Rng::with_seed(3), std::collections::BTreeMap::new());
    for (width, height, k, plies) in
        [(6, 6, 4, 12), (7, 7, 5, 22), (8, 8, 5, 30)].repeat(rounds(400))
    {
        for start in other_rules(width, height, k) {
            let board = fight(start, rng.usize(plies / 2..=plies), 2, &mut rng);
            for (attacker, value) in
                [(board.turn(), Value::Win), (board.turn().other(), Value::Loss)]
            {
                let mut search = ThreatSearch::of(&board, attacker, 64 << 20);
                if search.prove(None, &mut Limits::of_nodes(2000)) != Ok(true) {
                    continue;
                }
                let end =
                    search.line().into_iter().fold(board, |board, cell| board.play(cell).unwrap());
                assert_eq!(end.winner(), Some(attacker), "{board}");
                let mut solver = solver(&board);
                solver.limits().most_nodes = Some(30_000);
                if let Ok(exact) = solver.value(&board) {
                    assert_eq!(exact, value, "{board}");
                    *proofs.entry(board.rule().name()).or_insert(0) += 1;
                }
            }
        }
    }
    assert!(proofs.len() == 4 && proofs.values().all(|&count| count > rounds(80)), "{proofs:?}");
}
