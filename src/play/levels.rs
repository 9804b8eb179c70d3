//! Play below full strength. The weakest levels only glance at the board, and the others search a little.

use fastrand::Rng;

use super::{Network, Position, Thinker, UNIT};
use crate::limits::{Budget, Spender, Stop};
use crate::{Board, Cell, Marks};

/// Far more than any level's nodes can fill.
const BYTES: usize = 4 << 20;

#[derive(Clone, Copy)]
pub enum Level {
    /// It plays what looks good. `sloppiness` flattens its taste, and it overlooks the opponent's
    /// threats to win and to fork with these chances.
    Glancing { sloppiness: f64, misses_five: f64, misses_fork: f64 },
    /// It misjudges each move by up to `whim`, in log-odds.
    Searching { nodes: u64, whim: f64 },
}

pub const LEVELS: [Level; 5] = [
    Level::Glancing { sloppiness: 2.5, misses_five: 0.3, misses_fork: 0.6 },
    Level::Glancing { sloppiness: 1.5, misses_five: 0.0, misses_fork: 0.25 },
    Level::Glancing { sloppiness: 0.9, misses_five: 0.0, misses_fork: 0.03 },
    Level::Searching { nodes: 400, whim: 1.0 },
    Level::Searching { nodes: 5000, whim: 0.2 },
];

impl Level {
    /// A move in an unfinished game. It always takes a win in one.
    pub fn choose<S: Marks>(
        self,
        board: &Board<S>,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Cell, Stop> {
        let network = Network::for_k(board.shape().k());
        let mut thinker = Thinker::new(board, network, 1, BYTES);
        match self {
            Self::Glancing { sloppiness, misses_five, misses_fork } => {
                thinker.vary(0.0, rng);
                let root = &thinker.root;
                let misses = if root.waiter().fives.is_empty() { misses_fork } else { misses_five };
                let mut moves: Vec<_> = thinker.moves.iter().map(|ranked| ranked.square).collect();
                if let Some(needed) =
                    root.forced_replies().filter(|_| rng.f64() < misses && !sees_win(root))
                {
                    moves = root.in_sight().filter(|&square| !needed.contains(square)).collect();
                } else if sees_win(root)
                    && root.mover().fives.is_empty()
                    && rng.f64() >= misses_fork
                {
                    moves = root.mover().forks.iter().collect();
                }
                // With this noise added, the highest is a draw in proportion to the odds.
                let mut appeal = |square| {
                    let preference = f64::from(network.preference(root.spot(square), root.turn()))
                        / f64::from(UNIT);
                    preference / sloppiness - (-rng.f64().ln()).ln()
                };
                let best = moves
                    .into_iter()
                    .map(|square| (square, appeal(square)))
                    .max_by(|a, b| a.1.total_cmp(&b.1));
                Ok(best.map_or(thinker.moves[0].square, |(square, _)| square).cell(board.shape()))
            }
            Self::Searching { nodes, whim } => {
                thinker.vary(whim, rng);
                budget
                    .phase(1.0, |budget| budget.turn(nodes, |budget| thinker.think(1, budget)))?;
                Ok(thinker.cell(&thinker.moves[0]))
            }
        }
    }
}

fn sees_win(position: &Position) -> bool {
    let mover = position.mover();
    !mover.fives.is_empty() || position.waiter().fives.is_empty() && !mover.forks.is_empty()
}
