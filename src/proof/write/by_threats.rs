//! Writing out a win on a large board, with the threat search as its strategy.

use super::strategy::{Next, Reached, Strategy};
use super::writer::Writer;
use crate::exact::bounded;
use crate::limits::{Limited, Limits, Stop};
use crate::play::ThreatSearch;
use crate::{Board, Cell, Player, WideSet};

/// A win that takes more than these is better left to a hunt.
const NODES_TO_FIND: u64 = 200_000;
const NODES_TO_WRITE: u64 = 2_000_000;

struct ByThreats<'a, 'b> {
    search: ThreatSearch<'static>,
    limits: &'a mut Limits<'b>,
}

/// The file of a win for `side`, if the threat search finds one. It may take `bytes`, and the proof
/// `proof_bytes`.
pub fn proof(
    board: &Board<WideSet>,
    side: Player,
    bytes: usize,
    proof_bytes: usize,
    limits: &mut Limits,
) -> Result<Option<Vec<u8>>, Stop> {
    let mut search = ThreatSearch::of(board, side, bytes);
    if limits.turn(NODES_TO_FIND, |limits| search.prove(None, limits))? != Some(true) {
        return Ok(None);
    }
    let mut writer = Writer::new(board, proof_bytes);
    let write = |limits: &mut Limits| writer.add(side, &mut ByThreats { search, limits });
    let written = limits.turn(NODES_TO_WRITE, write)?;
    Ok(written.map(|()| writer.finish(if side == board.turn() { 1 } else { -1 })))
}

impl Strategy<WideSet> for ByThreats<'_, '_> {
    fn choose(&mut self, at: &Reached<WideSet>, _: WideSet) -> Result<Cell, Stop> {
        self.limits.check()?;
        match self.search.winning_move_after(at.moves, self.limits)? {
            Some(cell) => Ok(cell),
            None => bounded::quickest_win(self.search.position_after(at.moves), self.limits),
        }
    }

    /// An extra mark never hurts, so where every move loses, so does a pass.
    fn begin(&mut self, _: &Reached<WideSet>) -> Result<Next<WideSet>, Stop> {
        Ok(Next::Pass)
    }

    fn next_reply(&mut self, at: &Reached<WideSet>, open: WideSet) -> Cell {
        self.search.likeliest_after(at.moves, open)
    }
}
