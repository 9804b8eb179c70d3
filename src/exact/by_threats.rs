//! The player's threat search, as a prover's way to wins at any distance on a large board.

use crate::limits::{Limits, Stop};
use crate::play::ThreatSearch;
use crate::{Board, Cell, Player, WideSet};

/// The latest search for each side, which the next turn takes up again.
pub struct ThreatProofs {
    searches: [Option<(Board<WideSet>, ThreatSearch<'static>)>; 2],
    bytes: usize,
}

impl ThreatProofs {
    pub fn new(bytes: usize) -> Self {
        Self { searches: [None, None], bytes }
    }

    /// A failure proves nothing, so it ends the turn and leaves the question to a bounded search.
    pub fn prove(
        &mut self,
        board: &Board<WideSet>,
        attacker: Player,
        limits: &mut Limits,
    ) -> Result<bool, Stop> {
        let latest = &mut self.searches[attacker as usize];
        latest.take_if(|(searched, _)| searched != board);
        let (_, search) = latest
            .get_or_insert_with(|| (*board, ThreatSearch::of(board, attacker, self.bytes / 2)));
        if search.prove(None, limits)? { Ok(true) } else { Err(Stop::TurnOver) }
    }

    /// A game that `winner` wins, if that is the latest thing proven for it.
    pub fn line(&self, board: &Board<WideSet>, winner: Player) -> Option<Vec<Cell>> {
        let (searched, search) = self.searches[winner as usize].as_ref()?;
        (searched == board && search.is_proven()).then(|| search.line())
    }
}
