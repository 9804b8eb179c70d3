//! The bundled bots, for an environment that plays them without calling Python.

use fastrand::Rng;

use super::moves;
use super::workers::{self, Failure, RowsResult, Worker};
use crate::batch::rows::{self, Rows};
use crate::engine;
use crate::limits::Limits;
use crate::play::Level;
use crate::{Cell, Cells, with_board};

#[derive(Clone, Copy)]
pub enum Opponent {
    /// Any legal move with chance `slip`, and otherwise any best move, a block before others.
    Fallible {
        slip: f64,
    },
    Level(Level),
    Timed,
}

impl Opponent {
    /// A move for each row, none of which is finished. `seed` fixes them, whatever the threads.
    pub fn reply(self, rows: Rows, seed: u64, limits: Limits, replies: &mut [Cell]) -> RowsResult {
        let mut seeder = Rng::with_seed(seed);
        let seeds: Vec<_> = replies.iter().map(|_| seeder.u64(..)).collect();
        workers::share(limits, replies, 1, |worker, share| {
            for (row, reply) in share {
                reply[0] = self.choose(rows, row, &mut Rng::with_seed(seeds[row]), worker)?;
            }
            Ok(())
        })
    }

    fn choose(
        self,
        rows: Rows,
        row: usize,
        rng: &mut Rng,
        worker: &Worker,
    ) -> Result<Cell, Failure> {
        Ok(match self {
            Self::Fallible { slip } if rng.f64() < slip => {
                let mover = rows.turns.at(row)?.map_or(1, rows::sign);
                moves::random(rows.row(row), rows.like.shape(), mover, rng)
            }
            Self::Fallible { .. } => {
                let board = rows.board(row)?;
                let mut best: Vec<_> =
                    with_board!(&board, |board| board.urgent_moves().iter().collect());
                if best.is_empty() {
                    best = engine::best_moves(&board, usize::MAX, worker)?;
                }
                best[rng.usize(..best.len())]
            }
            Self::Level(level) => {
                engine::play_at_level(&rows.board(row)?, level, rng.u64(..), worker)?
            }
            Self::Timed => {
                engine::choose(&rows.board(row)?, None, Some(rng.u64(..)), worker)?.0[0].line[0]
            }
        })
    }
}
