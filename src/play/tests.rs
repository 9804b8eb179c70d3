//! The incremental state against a recount, and the player against plain searches.

use std::array::from_fn;

use fastrand::Rng;

use super::feature::{Feature, MARGIN};
use super::feature_table::{self, FIVE};
use super::weights::*;
use super::*;
use crate::exact::Negamax;
use crate::limits::Limits;
use crate::testing::{empty, fight, legal, other_rules, rounds};
use crate::{Board, Cell, CellSet, Cells, Player, Rule, Value, WideSet};

const SHAPES: [(usize, usize, usize); 9] = [
    (15, 15, 5),
    (26, 26, 5),
    (26, 3, 5),
    (5, 26, 5),
    (7, 7, 4),
    (3, 3, 3),
    (12, 9, 6),
    (26, 4, 26),
    (14, 14, 9),
];

#[test]
fn the_state_equals_a_recount_after_any_makes_and_unmakes() {
    let mut rng = Rng::with_seed(1);
    let others = other_rules(9, 9, 5).chain(other_rules(7, 7, 4));
    for start in SHAPES.into_iter().map(|(width, height, k)| empty(width, height, k)).chain(others)
    {
        let mut boards = vec![fight(start, 6, 2, &mut rng)];
        let (mut position, network) =
            (Position::new(&boards[0]), Network::for_shape(boards[0].shape()));
        let mut evaluator = Evaluator::new(network, &position);
        for _ in 0..600 {
            let board = boards[boards.len() - 1];
            let cell = rng.choice(legal(&board)).unwrap();
            if boards.len() > 1 && rng.usize(..5) < 2 {
                boards.pop();
                position.unmake();
            } else if !board.after(cell).is_over() {
                boards.push(board.after(cell));
                position.make(Square::of(cell, board.shape()));
            }
            let recount = Position::new(&boards[boards.len() - 1]);
            assert!(position == recount, "{}", boards[boards.len() - 1]);
            // Only now and then, so that the evaluator has several moves to catch up on.
            if rng.usize(..3) == 0 {
                assert_eq!(
                    evaluator.evaluate(&position),
                    Evaluator::new(network, &recount).evaluate(&recount)
                );
            }
        }
    }
}

/// The estimate, and the preference for each square in sight, by the weights as they are written.
fn plainly(weights: &Weights, position: &Position) -> (f32, Vec<f32>) {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let mover = position.turn() as usize;
    let summed = |square, side, lane: &dyn Fn(Vectors, usize) -> f32| {
        let vectors =
            |direction| weights.vectors(position.info(square).feature(direction).into(), side);
        (0..4).map(|direction| lane(vectors(direction), direction)).sum::<f32>().clamp(0.0, CEILING)
    };
    let pooled = |side, lane| {
        let active = |square| match summed(square, side, &|vectors, _| vectors.value[lane]) {
            sum if lane < LINEAR => (sum * LINEAR_ONE).floor() / LINEAR_ONE,
            sum => (sum * sum * SQUARED_ONE).floor() / SQUARED_ONE,
        };
        POOLING * position.free().iter().map(active).sum::<f32>()
    };
    let inputs = [mover, 1 - mover].map(|side| from_fn::<_, VALUE, _>(|lane| pooled(side, lane)));
    let hidden: [f32; HIDDEN] = from_fn(|unit| {
        let sum = dot(weights.hidden[unit].as_flattened(), inputs.as_flattened());
        (weights.hidden_bias[weights.copy_for(mover)][unit] + sum).max(0.0)
    });
    let preference = |square| {
        let term = |lane: usize| {
            let weight = weights.policy[lane] + dot(&hidden, &weights.context.map(|row| row[lane]));
            weight
                * summed(square, mover, &|vectors, direction| vectors.policy[direction / 2][lane])
        };
        (0..POLICY).map(term).sum()
    };
    (dot(&hidden, &weights.output), position.in_sight().map(preference).collect())
}

#[test]
fn in_whole_numbers_the_network_gives_what_its_weights_say() {
    let mut rng = Rng::with_seed(7);
    let mut check = |weights: &Weights, network, start| {
        for _ in 0..4 {
            let position = Position::new(&fight(start, rng.usize(3..30), 2, &mut rng));
            let mut evaluator = Evaluator::new(network, &position);
            let (estimate, preferences) = plainly(weights, &position);
            let is_near =
                |whole: i32, plain: f32| (whole as f32 / UNIT as f32 - plain).abs() < 0.15;
            assert!(is_near(evaluator.evaluate(&position), estimate.clamp(-15.0, 15.0)));
            let policy = evaluator.policy(&position);
            for (square, plain) in position.in_sight().zip(preferences) {
                assert!(is_near(policy.preference(position.info(square)), plain), "{plain}");
            }
        }
    };
    for (rule, file) in networks::FILES {
        let weights = Weights::from_bytes(file, rule).unwrap();
        let starts = [empty(15, 15, 5)].into_iter().chain(other_rules(15, 15, 5));
        for start in starts.filter(|start| start.shape().rule() == rule) {
            check(&weights, Network::for_shape(start.shape()), start);
        }
    }
    let weights = Weights::from_bytes(networks::FILE_FOR_11X11, Rule::Freestyle).unwrap();
    check(&Weights { x_must_win: true, ..weights }, Network::for_wins_on_11x11(), empty(11, 11, 5));
}

#[test]
fn a_draw_is_even_for_the_player_and_lost_for_an_x_that_must_win() {
    // Pairs of marks that shift from row to row make no five. The last three cells stay free.
    let side = |is_x| (0..118).filter(move |cell| ((cell % 11 / 2 + cell / 11) % 2 == 0) == is_x);
    let moves = side(true).zip(side(false)).flat_map(<[Cell; 2]>::from);
    let board = moves.fold(empty::<WideSet>(11, 11, 5), |board, cell| board.play(cell).unwrap());
    let score = |network| {
        let mut search = RootSearch::new(&board, network, 1, 1 << 20);
        while !search.is_exhausted() {
            search.deepen(&mut Limits::default()).unwrap();
        }
        search.moves[0].score
    };
    assert_eq!(score(Network::for_shape(board.shape())), 0);
    assert_eq!(score(Network::for_wins_on_11x11()), -network::MAX_ESTIMATE);
}

#[test]
fn threats_are_what_counting_the_lines_gives() {
    let (mut rng, mut seen) = (Rng::with_seed(2), std::collections::BTreeSet::new());
    for (width, height, k) in SHAPES.repeat(8) {
        let board = fight(empty::<WideSet>(width, height, k), rng.usize(4..70), 2, &mut rng);
        let (position, shape) = (Position::new(&board), board.shape());
        for side in [Player::X, Player::O] {
            let live = shape
                .lines()
                .map(WideSet::from_iter)
                .filter(|line| !line.meets(board.marks(side.other())));
            let needs: Vec<_> = live.map(|line| line - board.marks(side)).collect();
            for cell in legal(&board) {
                let after = || {
                    needs
                        .iter()
                        .filter(|line| line.contains(cell))
                        .map(|&line| line - WideSet::only(cell))
                };
                let wins = after()
                    .filter(|line| line.len() == 1)
                    .fold(WideSet::EMPTY, |all, line| all | line);
                let (square, threat) =
                    (Square::of(cell, shape), position.threat(Square::of(cell, shape), side));
                let expected = match after().map(Cells::len).min() {
                    Some(0) => Threat::Five..=Threat::Five,
                    Some(1) if wins.len() > 1 => Threat::Fork..=Threat::Fork,
                    Some(1) => Threat::Four..=Threat::FourThree,
                    Some(2) => Threat::Three..=Threat::OpenThree,
                    Some(3) => Threat::Two..=Threat::Two,
                    _ => Threat::None..=Threat::None,
                };
                assert!(expected.contains(&threat), "{board}\n{cell} {side} {threat:?}");
                assert_eq!(
                    position
                        .wins_after(square, side)
                        .map(|win| win.cell(shape))
                        .collect::<WideSet>(),
                    wins
                );
                assert_eq!(threat == Threat::Five, board.winning_cells(side).contains(cell));
                if board.winning_cells(side).is_empty() {
                    assert_eq!(threat == Threat::Fork, !board.fork(cell, side).is_empty());
                }
                seen.insert(threat);
            }
        }
    }
    assert_eq!(seen.len(), 8);
}

#[test]
fn under_each_rule_the_tactics_are_those_of_the_game() {
    let (mut rng, mut seen) = (Rng::with_seed(6), [0; 4]);
    for (width, height, k) in [(9, 9, 5), (15, 6, 5), (7, 7, 4), (9, 5, 6)].repeat(rounds(80)) {
        for mut board in other_rules(width, height, k) {
            while !board.is_over() {
                let mut position = Position::new(&board);
                let cells = |squares: &mut dyn Iterator<Item = Square>| -> WideSet {
                    squares.map(|square| square.cell(board.shape())).collect()
                };
                let legal =
                    cells(&mut position.free().iter().filter(|&square| position.is_legal(square)));
                assert_eq!(legal, board.legal_moves(), "{board}");
                for side in [Player::X, Player::O] {
                    assert_eq!(
                        cells(&mut position.forcing(side).fives.iter()),
                        board.winning_cells(side),
                        "{board}"
                    );
                }
                let is_safe = |child: &Board<WideSet>| child.wins().is_empty();
                if board.wins().is_empty() && !position.opponent().fives.is_empty() {
                    let stops = board.children().filter(|(_, child)| {
                        child.winning_cells(child.turn()).is_empty() && child.winner().is_none()
                    });
                    let stops: WideSet = stops.map(|(cell, _)| cell).collect();
                    assert!(
                        board.free_cells().len() == 1 || cells(&mut position.blocks()) == stops,
                        "{board}"
                    );
                    assert!(stops.is_empty() || board.blocks() == stops, "{board}");
                    seen[stops.len()] += 1;
                } else if let Some(fork) =
                    position.winning_fork().filter(|_| board.wins().is_empty())
                {
                    let after = board.play(fork.cell(board.shape())).unwrap();
                    assert!(
                        !after.is_over() && !after.children().any(|(_, child)| is_safe(&child)),
                        "{board}"
                    );
                    seen[3] += 1;
                }
                let going_on = board.children().filter(|(_, child)| !child.is_over());
                let Some((_, child)) = rng.choice(going_on.collect::<Vec<_>>()) else { break };
                board = child;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > rounds(200)), "{seen:?}");
}

#[test]
fn the_table_for_five_agrees_with_the_rule_for_any_k() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..20_000 {
        let (length, marks) = (rng.usize(3..=26), rng.u64(..) & (rng.u64(..) | rng.u64(..)));
        let (place, edge, sides) =
            (MARGIN + rng.usize(..length), !(((1 << length) - 1) << MARGIN), rng.u64(..));
        let line = [marks & sides, marks & !sides].map(|own| own & !(1 << place) | edge);
        assert_eq!(
            FIVE.table.feature(line, place, place).patterns,
            Feature::of(line, place, 5, Rule::Freestyle).patterns
        );
        for rule in [Rule::Standard, Rule::Caro] {
            assert_eq!(
                feature_table::for_rule(rule).feature(line, place, place).patterns,
                Feature::of(line, place, 5, rule).patterns
            );
        }
    }
}

/// On boards this small the search reaches the end with every move, pruning or not.
#[test]
fn the_deepest_search_finds_the_value_of_an_endgame() {
    let (mut rng, mut seen) = (Rng::with_seed(4), std::collections::BTreeSet::new());
    for (width, height, k) in [(4, 4, 3), (5, 4, 4), (5, 5, 4), (6, 6, 5)].repeat(30) {
        let board = fight(empty::<CellSet>(width, height, k), width * height - 9, 6, &mut rng);
        if board.legal_moves().len() > 11 {
            continue;
        }
        let (analysis, value) =
            (Negamax::default().analyze(&board), Negamax::default().score(&board).value());
        let mut search = RootSearch::new(&board, Network::for_shape(board.shape()), 1, 1 << 20);
        while !search.is_exhausted() {
            search.deepen(&mut Limits::default()).unwrap();
        }
        let best = search.moves[0];
        assert!(analysis.optimal().contains(&search.cell(&best)), "{board}");
        assert_eq!(
            if best.is_decisive() { best.score.signum() } else { 0 },
            value as i32,
            "{board}"
        );
        seen.insert(value);
    }
    assert_eq!(Vec::from_iter(seen), [Value::Loss, Value::Draw, Value::Win]);
}

/// A short proof, by as many nodes as it is given.
pub fn proven<'a>(
    board: &Board<WideSet>,
    attacker: Player,
    nodes: u64,
) -> Option<ThreatSearch<'a>> {
    let mut search = ThreatSearch::of(board, attacker, 64 << 20);
    (search.prove(None, &mut Limits::of_nodes(nodes)) == Ok(true)).then_some(search)
}

#[test]
fn a_proof_s_line_is_a_whole_game_that_the_attacker_wins() {
    let (mut rng, mut proofs) = (Rng::with_seed(5), 0);
    for (width, height, k) in [(15, 15, 5), (9, 9, 4), (20, 12, 6)].repeat(30) {
        let board = fight(empty::<WideSet>(width, height, k), rng.usize(6..30), 2, &mut rng);
        for attacker in [Player::X, Player::O] {
            if let Some(search) = proven(&board, attacker, 2000) {
                let end =
                    search.line().into_iter().fold(board, |board, cell| board.play(cell).unwrap());
                assert_eq!(end.winner(), Some(attacker), "{board}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 30, "{proofs}");
}

#[test]
fn a_threat_search_that_fills_its_memory_gives_up() {
    let board = empty::<WideSet>(15, 15, 5).after(112).after(113);
    let mut search = ThreatSearch::of(&board, Player::X, 100_000);
    assert_eq!(search.prove(None, &mut Limits::default()), Ok(false));
}
