//! Line sets and the shallow search, against the lists of lines and a search that knows only the rules.

use std::sync::Arc;

use fastrand::Rng;

use super::zones::Plain;
use super::{empty, quiet_position};
use crate::exact::prover::line_masks::LineMasks;
use crate::exact::prover::line_sets::LineSets;
use crate::exact::prover::live_lines::LiveLines;
use crate::exact::prover::shallow::ShallowSearch;
use crate::exact::prover::task::Task;
use crate::exact::prover::verdict::static_verdict;
use crate::exact::{Prover, Role, Tables};
use crate::limits::Limits;
use crate::testing::rounds;
use crate::{Board, CellSet, Cells};

#[test]
fn line_sets_show_the_threats_of_the_lists_of_lines() {
    let (mut rng, mut forks_seen) = (Rng::with_seed(8), 0);
    for (width, height, k) in [(5, 5, 3), (7, 7, 4), (16, 4, 4), (3, 21, 4), (8, 8, 5), (9, 7, 6)] {
        let start = empty(width, height, k);
        let masks = LineMasks::new(start.layout());
        for _ in 0..rounds(300) {
            let marks = rng.usize(..width * height / 2);
            let board = quiet_position(start, width * height - marks.min(4 * k), &mut rng);
            let [parent, position, ..] = &mut LiveLines::stack(&board)[..] else { unreachable!() };
            let cell = rng.choice(parent.free.iter().collect::<Vec<_>>()).unwrap();
            position.follow(parent, cell);
            for at in [LineSets::of(&masks, parent).after(cell), LineSets::of(&masks, position)] {
                for (side, listed) in
                    [(&at.mover, &position.mover), (&at.opponent, &position.opponent)]
                {
                    assert_eq!(at.wins(side), listed.wins, "{board}");
                    if listed.wins.is_empty() {
                        assert_eq!(at.threats(side), (listed.forcing, listed.forks), "{board}");
                        forks_seen += listed.forks.len();
                    }
                }
            }
        }
    }
    assert!(forks_seen > rounds(500), "{forks_seen}");
}

#[test]
fn what_a_shallow_search_finds_is_so() {
    let (mut rng, mut found) = (Rng::with_seed(9), [0; 3]);
    for start in [empty(4, 4, 3), empty(5, 4, 4), empty(5, 5, 4), empty(6, 5, 4), empty(6, 6, 5)] {
        let masks = LineMasks::new(start.layout());
        for _ in 0..300 {
            let board = quiet_position(start, rng.usize(9..=13), &mut rng);
            let (position, moves) = (&LiveLines::stack(&board)[0], rng.u8(3..=6));
            let (at, (own, other)) = (LineSets::of(&masks, position), board.sides());
            let mut plain = Plain::new(*start.layout());
            for mover in [Role::Attacker, Role::Defender] {
                if static_verdict(position, mover, moves, CellSet::EMPTY).is_none()
                    && let Ok(by) = ShallowSearch::default().hold(&at, mover, moves)
                {
                    let marks =
                        if mover == Role::Attacker { [own, other] } else { [other, own | by] };
                    assert!(!plain.wins(marks, Role::Attacker, moves), "{board} {mover:?} {moves}");
                    found[mover as usize] += 1;
                }
            }
            let threat = ShallowSearch::default().run_of_threats(&at, moves);
            if !threat.is_empty() {
                assert!(plain.wins([own | threat, other], Role::Defender, moves - 1), "{board}");
                found[2] += 1;
            }
        }
    }
    assert!(found.iter().all(|&count| count > 100), "{found:?}");
}

/// Too open for brute force. Without a layout, the prover has no line masks, and so no shallow search.
#[test]
fn shallow_searches_change_no_answer_in_open_positions() {
    let (mut rng, mut wins) = (Rng::with_seed(10), [0; 2]);
    let wins_within = |board: &Board, layout, task| {
        let mut prover = Prover::new(Arc::new(Tables::new(layout, 1 << 22)), Limits::default());
        prover.decide(&mut LiveLines::stack(board), task).unwrap().succeeds == Role::Attacker
    };
    for (start, marks) in
        [(empty(7, 7, 4), 3..9), (empty(10, 4, 4), 5..14), (empty(8, 8, 5), 12..26)]
    {
        for _ in 0..300 {
            let free = start.legal_moves().len() - rng.usize(marks.clone());
            let board = quiet_position(start, free, &mut rng);
            let task = Task::new([Role::Attacker, Role::Defender][rng.usize(..2)], rng.u8(3..=6));
            let expected = wins_within(&board, None, task);
            assert_eq!(wins_within(&board, Some(*board.layout()), task), expected, "{board}");
            wins[usize::from(expected)] += 1;
        }
    }
    assert!(wins.iter().all(|&count| count > 100), "{wins:?}");
}
