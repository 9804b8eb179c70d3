//! How the player spends its time: on deepening, and on proofs of the wins that it suspects.

use super::{Attacks, RootSearch, ThreatSearch};
use crate::limits::{Limited, Limits, Stop};
use crate::{Cell, Player, Value};

/// A forced move is still given this many nodes, for its score and perhaps a proof.
const FORCED_NODES: u64 = 3000;
/// The fewest nodes in which to prove what the search has seen.
const PROOF_NODES: u64 = 2000;

/// A proven value, and a game that shows it.
pub type Proven = (Value, Vec<Cell>);

impl<'a> RootSearch<'a> {
    /// Deepens until there is nothing more to learn about which move is best.
    pub fn think(&mut self, limits: &mut Limits) -> Result<(), Stop> {
        while !self.is_settled() && !self.moves[0].is_decisive() {
            self.deepen(limits)?;
        }
        Ok(())
    }

    /// Deepens until there is nothing more to learn about any of the leading moves.
    pub fn deepen_all(&mut self, limits: &mut Limits) -> Result<(), Stop> {
        while !self.is_exhausted()
            && !self.multi_pv().iter().all(|ranked| ranked.is_decisive() && self.depth > 0)
        {
            self.deepen(limits)?;
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        self.is_exhausted() || self.moves.len() == 1 && self.nodes >= FORCED_NODES
    }

    fn threat_search(&self, attacker: Player, attacks: Attacks, bytes: usize) -> ThreatSearch<'a> {
        let mut search =
            ThreatSearch::new(self.root.clone(), self.evaluator.clone(), attacker, bytes);
        search.attacks = attacks;
        search
    }

    /// `think`, in turns with the threat search, which may take the memory of `limits`.
    /// It ends early once `go_on`, which is asked after each depth, says no.
    pub fn decide(
        &mut self,
        limits: &mut Limits,
        mut go_on: impl FnMut(&Self, &Limits) -> Result<bool, Stop>,
    ) -> Result<Option<Proven>, Stop> {
        let (mover, bytes) = (self.root.turn(), limits.memory / 4);
        if self.root.mover().fives.contains(self.moves[0].square) {
            return Ok(Some((Value::Win, vec![self.cell(&self.moves[0])])));
        }
        let mut search = self.threat_search(mover, Attacks::Likely, 3 * bytes);
        // It tries every threat, so it finds the wins whose first moves the network dislikes.
        let mut vct = self.threat_search(mover, Attacks::Threats, bytes);
        let (mut seen, mut owed) = (None, 0.0);
        while !self.is_settled() {
            let before = limits.nodes();
            self.deepen(limits)?;
            let (best, spent) = (self.moves[0], limits.nodes() - before);
            // A win that has been seen is worth the short time that its proof takes.
            if !go_on(self, limits)? && !best.is_decisive() {
                break;
            }
            let winner =
                best.is_decisive().then(|| if best.score > 0 { mover } else { mover.other() });
            if std::mem::replace(&mut seen, winner) != winner {
                // A new search, as only that can follow the table's entries on what has just been seen.
                search = self.threat_search(winner.unwrap_or(mover), Attacks::Likely, 3 * bytes);
            }
            owed += match winner {
                Some(_) => (2 * self.nodes).max(PROOF_NODES) as f64,
                None => spent as f64 * self.tuning.attacking_share(best.estimate()),
            };
            if owed < PROOF_NODES as f64 {
                continue;
            }
            let nodes = std::mem::take(&mut owed) as u64;
            // Helpers would rewrite the table's entries on a win that has been seen.
            let proven =
                self.helped(if winner.is_some() { 1 } else { self.threads }, 0, limits, |limits| {
                    limits.turn(nodes, |limits| search.prove(Some(&self.table), limits))
                });
            if proven? == Some(true) {
                return Ok(Some(match winner {
                    Some(winner) if winner != mover => (Value::Loss, self.line(self.cell(&best))),
                    _ => (Value::Win, search.line()),
                }));
            }
            if winner.is_none_or(|winner| winner == mover)
                && limits.turn(nodes / 2, |limits| vct.prove(Some(&self.table), limits))?
                    == Some(true)
            {
                return Ok(Some((Value::Win, vct.line())));
            }
        }
        Ok(None)
    }
}
