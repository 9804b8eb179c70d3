//! What the prover does before it searches a position's moves: order them, or find that it need not.

use std::ops::ControlFlow::{self, Break, Continue};

use super::line_sets::{LineSets, NEEDS};
use super::live_lines::LiveLines;
use super::order::Order;
use super::shallow::{Defence, ShallowSearch};
use super::task::Task;
use super::verdict::Verdict;
use super::{Prover, pairing};
use crate::exact::{Role, UNLIMITED};
use crate::{CellSet, Cells};

/// A search does without the network, potentials and the zone cache until it has taken so many nodes.
const NODES_WITH_LIGHT_TOOLS: u64 = 1000;
/// So many of the best moves are tried for a verdict at once, before any is searched.
const QUICK_TRIES: usize = 7;
/// Where lines are also weighed, only so many of those moves are tried for a pure pairing.
const PAIRING_TRIES: usize = 2;
/// After a move whose lines weigh this many 64ths too much, a worse one will not do.
const HOPELESS_EXCESS: u32 = 50;
/// With fewer lines than this, a pairing is likelier than a run of threats, and has a smaller zone.
const LINES_FOR_RUNS: usize = 24;

impl Prover<'_> {
    /// Threads must agree on the order from their first node, or they prove different defences.
    fn is_long_search(&self) -> bool {
        self.busy.is_some() || self.limits.nodes() >= NODES_WITH_LIGHT_TOOLS
    }

    /// The order in which a long search tries `candidates`.
    pub fn order(&mut self, position: &LiveLines, task: Task, candidates: CellSet) -> Order {
        let mut order = self.tables.by_place.clone();
        let network = self.tables.network(position, task);
        if task.moves == UNLIMITED || network.is_none() {
            order.add_lines(position, task.mover);
        }
        if let Some(network) = network {
            order.add_network(
                self.layers.get_or_insert_default(),
                position,
                network,
                task.moves,
                candidates,
            );
        }
        order
    }

    /// Pairs and weighed sets that keep the side to move from all these lines.
    pub fn cover(&mut self, lines: &[CellSet]) -> Option<[Vec<CellSet>; 2]> {
        if let Some(pairing) = pairing::find(lines, |_| true, CellSet::EMPTY) {
            return Some([pairing.pairs(), Vec::new()]);
        }
        let potential = self.potential.get_or_insert_default();
        let is_light = potential.excess(lines.iter().copied()) == 0;
        is_light.then(|| [potential.pairs().to_vec(), potential.sets().to_vec()])
    }

    /// A quick look for a defence, where moves are few or the play is forced.
    #[inline(always)]
    pub(super) fn shallow(&mut self, position: &LiveLines, task: Task) -> Defence {
        let is_forced = !position.opponent.wins.is_empty()
            || task.mover == Role::Defender && !position.mover.forcing.is_empty();
        let suits =
            (3..UNLIMITED).contains(&task.moves) && (is_forced || usize::from(task.moves) <= NEEDS);
        let Some(masks) = self.tables.masks.as_ref().filter(|_| suits) else {
            return Err(CellSet::EMPTY);
        };
        let mut shallow = ShallowSearch::default();
        let verdict = shallow.hold(&LineSets::of(masks, position), task.mover, task.moves);
        self.limits.add_nodes(shallow.nodes());
        verdict
    }

    /// The mover's first move in a win by threats alone, where it pays to look for one.
    #[inline(always)]
    pub(super) fn first_threat(&self, position: &LiveLines, task: Task) -> CellSet {
        let pays = match task.moves {
            UNLIMITED => {
                !self.tables.has_long_lines && task.attacker(position).lines.len() >= LINES_FOR_RUNS
            }
            _ => task.mover == Role::Attacker,
        };
        match &self.tables.masks {
            Some(masks) if pays && !position.mover.forcing.is_empty() => {
                ShallowSearch::default().run_of_threats(&LineSets::of(masks, position), task.moves)
            }
            _ => CellSet::EMPTY,
        }
    }

    /// A move after which the attacker's lines are covered at once.
    #[inline(always)]
    fn instant_defence(
        &mut self,
        position: &LiveLines,
        moves: impl Iterator<Item = usize>,
        spare: CellSet,
    ) -> Option<Verdict> {
        let weighs = self.tables.has_long_lines && self.is_long_search();
        for (tried, cell) in moves.enumerate() {
            let (lines, is_left) =
                (&position.opponent.lines, |line: &CellSet| !line.contains(cell));
            let found =
                |zone| Some(Verdict::holds(zone, UNLIMITED).reached_by(CellSet::only(cell)));
            if (tried < PAIRING_TRIES || !weighs)
                && let Some(pairing) = pairing::find(lines, is_left, spare)
            {
                return found(pairing.cells());
            }
            if weighs {
                let potential = self.potential.get_or_insert_default();
                match potential.excess(lines.iter().copied().filter(is_left)) {
                    0 => return found(potential.cells()),
                    HOPELESS_EXCESS.. => break,
                    _ => {}
                }
            }
        }
        None
    }

    /// The order for `candidates`, or the mover's success if that takes no search.
    #[inline(always)]
    pub(super) fn prepare(
        &mut self,
        position: &LiveLines,
        task: Task,
        candidates: CellSet,
    ) -> ControlFlow<Verdict, Order> {
        let (Task { mover, moves, spare }, has_choice) = (task, candidates.has_several());
        let is_long_search = has_choice && self.is_long_search();
        let network = self.tables.network(position, task).filter(|_| is_long_search);
        let mut order = self.tables.by_place.clone();
        if has_choice && (moves == UNLIMITED || network.is_none()) {
            order.add_lines(position, mover);
        }
        if mover == Role::Defender && moves == UNLIMITED {
            let best = order.sorted(candidates).take(QUICK_TRIES);
            if let Some(success) = self.instant_defence(position, best, spare) {
                return Break(success);
            }
        }
        if let Some(network) = network {
            order.add_network(
                self.layers.get_or_insert_default(),
                position,
                network,
                moves,
                candidates,
            );
        }
        if is_long_search && moves > 4 && self.tables.has_long_lines {
            for cell in order.sorted(candidates).take(QUICK_TRIES).map(CellSet::only) {
                let (own, other) = (position.mover.marks | cell, position.opponent.marks);
                if let Some(verdict) = self.tables.recall(mover, own, other, task.next().moves) {
                    return Break(verdict.reached_by(cell));
                }
            }
        }
        Continue(order)
    }
}
