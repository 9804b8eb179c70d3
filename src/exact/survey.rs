//! Every position that can follow one, with its right moves: what an audit puts to a bot.

use std::hash::{BuildHasher, RandomState};

use rustc_hash::FxHashSet;

use super::Negamax;
use crate::limits::{Limits, Stop};
use crate::{AnyBoard, Board, Cell, Marks, with_board};

pub struct Surveyed {
    pub board: AnyBoard,
    pub optimal: Vec<Cell>,
    pub best: Vec<Cell>,
}

/// Each unfinished position from `start` on, by number of marks. `None` if there are over `most`.
pub fn survey(
    start: &AnyBoard,
    most: usize,
    mut limits: Limits,
) -> Result<Option<Vec<Surveyed>>, Stop> {
    with_board!(start, |start| {
        let mut counter = Counter { hasher: RandomState::new(), seen: FxHashSet::default(), most };
        if counter.passes_most(start, &mut limits)? {
            Ok(None)
        } else {
            ensure_room(start, counter.seen.len())?;
            judged(start, &mut limits).map(Some)
        }
    })
}

/// Counts positions by their hashes, so that refusing takes little memory on any board.
struct Counter {
    hasher: RandomState,
    seen: FxHashSet<u64>,
    most: usize,
}

impl Counter {
    fn passes_most<S: Marks>(
        &mut self,
        board: &Board<S>,
        limits: &mut Limits,
    ) -> Result<bool, Stop> {
        limits.count_node()?;
        self.seen.try_reserve(1).map_err(|_| Stop::OutOfMemory)?;
        if !board.is_over() && self.seen.insert(self.hasher.hash_one(board)) {
            for (_, child) in board.children() {
                if self.seen.len() > self.most || self.passes_most(&child, limits)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Asks at once for what `judged` will take piece by piece, where a refusal would end the process.
fn ensure_room<S: Marks>(board: &Board<S>, positions: usize) -> Result<(), Stop> {
    // Growing sets and lists hold a position several times over, and its moves beside it.
    let bytes = positions.saturating_mul(8 * size_of_val(board) + 2 * size_of::<Surveyed>());
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes).map_err(|_| Stop::OutOfMemory)?;
    std::hint::black_box(room);
    Ok(())
}

fn judged<S: Marks>(start: &Board<S>, limits: &mut Limits) -> Result<Vec<Surveyed>, Stop>
where
    AnyBoard: From<Board<S>>,
{
    let unfinished = start.reachable().filter(|board| !board.is_over());
    let boards: Vec<_> =
        unfinished.map(|board| limits.count_node().map(|()| board)).collect::<Result<_, _>>()?;
    // From the last position back, each search is one ply deep and can be interrupted.
    let (mut negamax, mut surveyed) = (Negamax::default(), Vec::with_capacity(boards.len()));
    for board in boards.into_iter().rev() {
        limits.count_node()?;
        let analysis = negamax.analyze(&board);
        surveyed.push(Surveyed {
            board: board.into(),
            optimal: analysis.optimal(),
            best: analysis.best(),
        });
    }
    surveyed.reverse();
    Ok(surveyed)
}
