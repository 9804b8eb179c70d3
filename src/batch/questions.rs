//! An answer for each row: its winner, its planes, an exact answer, or the timed player's.

use super::tiny::TinySolver;
use super::workers::{self, RowsResult};
use crate::batch::rows::{self, Flags, Rows, UNPLAYABLE};
use crate::engine::{self, Runner};
use crate::exact::{Prove, Solver};
use crate::limits::{Limited, Limits, Stop};
use crate::{AnyBoard, AnyFreestyle, Board, Marks, Shape, Value, with_board};

/// The move in a finished game.
const NO_MOVE: i16 = -1;

/// The sign of the side that has won, or 0. It checks every row, and searches none.
pub fn winners(rows: Rows, limits: Limits, winners: &mut [i8]) -> RowsResult {
    workers::share(limits, winners, 1, |_, share| {
        for (row, winner) in share {
            winner[0] = rows.board(row)?.winner().map_or(0, rows::sign);
        }
        Ok(())
    })
}

/// Each row as its side to move sees it.
pub fn to_planes(rows: Rows, limits: Limits, planes: &mut [Flags]) -> RowsResult {
    workers::share(limits, planes, rows.width(), |_, share| {
        for (row, planes) in share {
            rows::write_planes(rows.row(row), rows::sign(rows.board(row)?.turn()), planes);
        }
        Ok(())
    })
}

/// For each board in `planes`, its row and then the sign of its side to move.
pub fn from_planes(
    like: &AnyBoard,
    planes: &[Flags],
    limits: Limits,
    answers: &mut [i8],
) -> RowsResult {
    let width = like.shape().cell_count();
    workers::share(limits, answers, width + 1, |_, share| {
        with_board!(like, |like| for (row, answer) in share {
            let board = rows::read_planes(like.layout(), &planes[row * width..][..width])?;
            rows::write(&board, &mut answer[..width]);
            answer[width] = rows::sign(board.turn());
        });
        Ok(())
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exact {
    Value,
    BestMove,
    MoveValues,
}

impl Exact {
    /// How many numbers one row's answer has.
    pub fn width(self, rows: &Rows) -> usize {
        if self == Self::MoveValues { rows.width() } else { 1 }
    }

    pub fn answer(self, rows: Rows, limits: Limits, answers: &mut [i16]) -> RowsResult {
        if self.is_quick(rows.like.shape()) {
            self.by_tiny_solver(rows, limits, answers)
        } else {
            self.by_prover(rows, limits, answers)
        }
    }

    /// Whether rows take so little time that a bad one will be met soon enough, with no pass before.
    pub fn is_quick(self, shape: Shape) -> bool {
        self != Self::BestMove && TinySolver::fits(shape)
    }

    fn by_tiny_solver(self, rows: Rows, limits: Limits, answers: &mut [i16]) -> RowsResult {
        let solver = TinySolver::new(rows.like.shape());
        workers::share(limits, answers, self.width(&rows), |worker, share| {
            for (row, answer) in share {
                worker.poll_flags()?;
                if let AnyBoard::Small(board) = rows.board(row)? {
                    self.by_values(&board, answer, |board| Ok(solver.value(board)))?;
                }
            }
            Ok(())
        })
    }

    /// On small boards each thread keeps one table for all its rows. A large board's solver
    /// renumbers the cells that matter in it, so its table is of no use to the next.
    fn by_prover(self, rows: Rows, limits: Limits, answers: &mut [i16]) -> RowsResult {
        workers::share(limits, answers, self.width(&rows), |worker, share| {
            let mut poll = |_| worker.poll();
            let limits = worker.limits.renewed().polling(&mut poll);
            let (mut small, mut any_rule) = (None, None);
            match rows.like.freestyle() {
                Some(AnyFreestyle::Small(like)) => small = Some(Solver::small(like, limits)),
                None if matches!(rows.like, AnyBoard::Small(_)) => {
                    any_rule = Some(Solver::any_rule(&rows.like.widened(), limits));
                }
                _ => {}
            }
            for (row, answer) in share {
                worker.poll()?;
                match (&rows.board(row)?, &mut small, &mut any_rule) {
                    (AnyBoard::Small(board), Some(solver), _) => self.ask(solver, board, answer)?,
                    (board, _, Some(solver)) => self.ask(solver, &board.widened(), answer)?,
                    (board, ..) => {
                        let board = &board.widened();
                        worker.run(|limits| match board.freestyle() {
                            Some(like) => self.ask(&mut Solver::large(like, limits), board, answer),
                            None => self.ask(&mut Solver::any_rule(board, limits), board, answer),
                        })?;
                    }
                }
            }
            Ok(())
        })
    }

    fn ask<'a, P: Prove<'a>>(
        self,
        solver: &mut Solver<P>,
        board: &Board<P::Set>,
        answer: &mut [i16],
    ) -> Result<(), Stop> {
        solver.limits().restart();
        if self == Self::BestMove {
            answer[0] = solver.best_moves(board, 1)?.first().map_or(NO_MOVE, |&cell| cell as i16);
            return Ok(());
        }
        self.by_values(board, answer, |board| solver.value(board))
    }

    /// Answers a question that needs no distances.
    fn by_values<S: Marks>(
        self,
        board: &Board<S>,
        answer: &mut [i16],
        mut value: impl FnMut(&Board<S>) -> Result<Value, Stop>,
    ) -> Result<(), Stop> {
        if self == Self::MoveValues {
            answer.fill(UNPLAYABLE.into());
            for (cell, child) in board.children() {
                answer[cell] = -value(&child)? as i16;
            }
        } else {
            answer[0] = value(board)? as i16;
        }
        Ok(())
    }
}

/// The timed player's move and score in each row. Rows share nothing, so none depends on another.
pub fn search(rows: Rows, limits: Limits, answers: &mut [(i16, f32)]) -> RowsResult {
    workers::share(limits, answers, 1, |worker, share| {
        for (row, answer) in share {
            let board = rows.board(row)?;
            answer[0] = match board.final_value() {
                Some(value) => (NO_MOVE, f32::from(value as i8)),
                None => {
                    let choice = &engine::choose(&board, None, None, worker)?.0[0];
                    (choice.line[0] as i16, choice.score as f32)
                }
            };
        }
        Ok(())
    })
}
