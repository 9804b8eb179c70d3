use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Failure;
use super::tiny::TinySolver;
use super::workers::share;
use crate::exact::Negamax;
use crate::limits::{Limits, Stop};
use crate::{Board, BoardError, BoardFault, Cells, Layout, Player, Shape};

#[test]
fn the_tiny_solver_agrees_with_negamax_whatever_it_has_proven_before() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (width, height, k) in
        [(4, 3, 3), (3, 4, 4), (5, 3, 3), (3, 5, 4), (5, 3, 5), (4, 4, 3), (4, 4, 4)]
    {
        let shape = Shape::new(width, height, Some(k)).unwrap();
        let (solver, mut negamax) = (TinySolver::new(shape), Negamax::default());
        for _ in 0..60 {
            let mut game: Vec<Board> = vec![Board::empty(Layout::new(shape), Player::X)];
            while let Some((_, next)) =
                rng.choice(game[game.len() - 1].children().collect::<Vec<_>>())
            {
                game.push(next);
            }
            rng.shuffle(&mut game);
            // Negamax would take seconds over the first moves.
            for board in game.iter().filter(|board| board.legal_moves().len() <= 10) {
                assert_eq!(solver.value(board), negamax.score(board).value(), "{board:?}");
            }
        }
    }
}

#[test]
fn every_row_is_answered_once_in_its_own_place() {
    for (rows, threads) in [(0, 2), (1, 8), (5, 1), (1000, 3), (100_001, 4)] {
        let mut answers = vec![0; 2 * rows];
        let outcome = share(Limits::on_threads(threads), &mut answers, 2, |_, share| {
            share.for_each(|(row, answer)| (answer[0], answer[1]) = (answer[0] + 1, row));
            Ok(())
        });
        assert_eq!(outcome, Ok(()));
        assert!(answers.into_iter().eq((0..rows).flat_map(|row| [1, row])));
    }
}

#[test]
fn the_first_failure_is_given_even_if_a_later_one_comes_sooner() {
    let bad = |row: usize| BoardError::new(BoardFault::Impossible, row.to_string());
    let failed = AtomicUsize::new(0);
    let outcome = share(Limits::on_threads(2), &mut [(); 10], 1, |_, share| {
        for (row, _) in share.filter(|(row, _)| [3, 7].contains(row)) {
            while row == 3 && failed.load(Relaxed) == 0 {
                std::thread::yield_now();
            }
            if failed.fetch_add(1, Relaxed) < 2 {
                return Err(bad(row).into());
            }
        }
        Ok(())
    });
    assert_eq!(outcome, Err((3, Failure::Bad(bad(3)))));
}

#[test]
fn the_caller_ends_rows_that_would_never_end() {
    for stop in [Stop::LimitReached, Stop::Cancelled] {
        let mut poll = |_| Err(stop);
        let outcome =
            share(Limits::on_threads(3).polling(&mut poll), &mut [(); 9], 1, |worker, share| {
                while share.next().is_some() {
                    while worker.poll().is_ok() {
                        std::thread::yield_now();
                    }
                    worker.poll()?;
                }
                Ok(())
            });
        assert!(matches!(outcome, Err((_, Failure::Stopped(why))) if why == stop));
    }
}
