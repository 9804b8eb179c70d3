//! Play below full strength. The weakest levels play by the policy alone, and the others search a little.

use fastrand::Rng;

use super::{Network, Position, RootSearch, UNIT};
use crate::limits::{Limited, Limits, Stop};
use crate::{Board, Cell, Marks};

/// Far more than any level's nodes can fill.
const BYTES: usize = 4 << 20;
/// The fitted networks spread their preferences less widely than the fixed worths do.
const FITTED_SPREAD: f64 = 0.55;

#[derive(Clone, Copy)]
pub enum Level {
    /// It plays what looks good. `temperature` flattens its taste, and it overlooks the opponent's
    /// threats to win and to fork with these chances.
    Policy { temperature: f64, misses_five: f64, misses_fork: f64 },
    /// It misjudges each move by up to `noise`, in log-odds.
    Searching { nodes: u64, noise: f64 },
}

pub const LEVELS: [Level; 5] = [
    Level::Policy { temperature: 2.5, misses_five: 0.3, misses_fork: 0.6 },
    Level::Policy { temperature: 1.5, misses_five: 0.0, misses_fork: 0.25 },
    Level::Policy { temperature: 0.9, misses_five: 0.0, misses_fork: 0.03 },
    Level::Searching { nodes: 200, noise: 1.0 },
    Level::Searching { nodes: 1600, noise: 0.2 },
];

impl Level {
    /// A move in an unfinished game. It always takes a win in one.
    pub fn choose<S: Marks>(
        self,
        board: &Board<S>,
        rng: &mut Rng,
        limits: &mut Limits,
    ) -> Result<Cell, Stop> {
        let network = Network::for_shape(board.shape());
        let mut search = RootSearch::new(board, network, 1, BYTES);
        match self {
            Self::Policy { temperature, misses_five, misses_fork } => {
                search.vary(0.0, rng);
                let root = &search.root;
                let misses =
                    if root.opponent().fives.is_empty() { misses_fork } else { misses_five };
                let mut moves: Vec<_> = search.moves.iter().map(|ranked| ranked.square).collect();
                if let Some(needed) =
                    root.forced_replies().filter(|_| rng.f64() < misses && !sees_win(root))
                {
                    moves = root.in_sight().filter(|&square| !needed.contains(square)).collect();
                } else if sees_win(root)
                    && root.mover().fives.is_empty()
                    && rng.f64() >= misses_fork
                {
                    moves = root.forks(root.turn()).collect();
                }
                moves.retain(|&square| root.may_play(square));
                let spread =
                    if Network::is_fitted_for(board.shape()) { FITTED_SPREAD } else { 1.0 };
                // With this noise added, the highest is a draw in proportion to the odds.
                let mut appeal = |square| {
                    let preference = f64::from(network.preference(root.info(square), root.turn()))
                        / f64::from(UNIT);
                    preference / (spread * temperature) - (-rng.f64().ln()).ln()
                };
                let best = moves
                    .into_iter()
                    .map(|square| (square, appeal(square)))
                    .max_by(|a, b| a.1.total_cmp(&b.1));
                Ok(best.map_or(search.moves[0].square, |(square, _)| square).cell(board.shape()))
            }
            Self::Searching { nodes, noise } => {
                search.vary(noise, rng);
                limits.phase(1.0, |limits| limits.turn(nodes, |limits| search.think(limits)))?;
                Ok(search.cell(&search.moves[0]))
            }
        }
    }
}

fn sees_win(position: &Position) -> bool {
    let mover = position.mover();
    !mover.fives.is_empty()
        || position.opponent().fives.is_empty() && position.has_fork(position.turn())
}
