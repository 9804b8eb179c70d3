//! Threads and small tables against one thread with room.

use std::sync::Arc;

use fastrand::Rng;

use super::{empty, quiet_position, solver};
use crate::exact::{Solver, Tables};
use crate::limits::{Limited, Limits, Stop};
use crate::{Cells, Value};

#[test]
fn no_answer_depends_on_threads_or_memory() {
    let (mut rng, mut shared_out) = (Rng::with_seed(8), 0);
    for start in [empty(7, 4, 4), empty(6, 5, 4), empty(7, 6, 5)] {
        for (threads, bytes) in [(2, 1 << 24), (3, 1 << 16), (1, 0)] {
            let tables = Arc::new(Tables::new(Some(*start.layout()), bytes));
            for _ in 0..3 {
                let marks = if bytes == 0 { start.legal_moves().len() - 16 } else { 2 };
                let board = quiet_position(start, start.legal_moves().len() - marks, &mut rng);
                let mut team = Solver::sharing(tables.clone(), Limits::on_threads(threads));
                assert_eq!(
                    team.best_moves(&board, 2),
                    solver(&board).best_moves(&board, 2),
                    "{board}"
                );
                shared_out += usize::from(threads > 1 && team.limits().nodes() > 4000);
            }
        }
    }
    assert!(shared_out > 2);
}

#[test]
fn threads_that_are_stopped_leave_the_table_right() {
    let board = empty(8, 4, 4);
    let tables = Arc::new(Tables::new(Some(*board.layout()), 1 << 24));
    let value = |nodes| {
        let mut limits = Limits::on_threads(3);
        limits.most_nodes = nodes;
        Solver::sharing(tables.clone(), limits).value(&board)
    };
    assert_eq!(value(Some(100)), Err(Stop::LimitReached));
    for nodes in [3000, 9000, 9000, 20_000] {
        assert!(matches!(value(Some(nodes)), Err(Stop::LimitReached) | Ok(Value::Draw)));
    }
    assert_eq!(value(None), Ok(Value::Draw));
}
