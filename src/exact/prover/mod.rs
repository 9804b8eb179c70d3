//! The tuned search. It answers one question: can the attacker force a win within so many moves?

mod busy;
pub mod line_masks;
pub mod line_sets;
pub mod live_lines;
pub mod network;
mod order;
pub(super) mod pairing;
pub mod potential;
pub mod shallow;
mod shortcuts;
pub mod symmetry;
pub mod tables;
pub mod task;
mod transposition;
pub mod verdict;
mod zone_cache;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use self::busy::BusyTable;
use self::live_lines::LiveLines;
use self::network::Layers;
use self::potential::Potential;
use self::tables::Tables;
use self::task::Task;
use self::verdict::{Verdict, static_verdict};
use crate::exact::{Prove, Role, UNLIMITED};
use crate::limits::{Limited, Limits, Stop};
use crate::simd::vectorised;
use crate::{Board, CellSet, Cells, Player};

/// A proof of fewer nodes is not worth a place in the zone cache.
const NODES_TO_FILE: u64 = 8;
/// A question that takes fewer nodes than this is not worth starting threads for.
const NODES_ALONE: u64 = 2000;
/// Progress is measured on so many plies.
const PROGRESS_PLIES: usize = 6;

pub struct Prover<'a> {
    limits: Limits<'a>,
    tables: Arc<Tables>,
    threads: usize,
    /// Set while other threads work on the same question.
    busy: Option<Arc<BusyTable>>,
    /// The longest stack in which progress is not measured.
    quiet_below: usize,
    /// The progress so far, and the share of the whole that the present node stands for.
    progress: (f32, f32),
    /// Made on first use, which a short search never comes to.
    layers: Option<Box<Layers>>,
    potential: Option<Box<Potential>>,
}

impl<'a> Limited<'a> for Prover<'a> {
    fn limits(&mut self) -> &mut Limits<'a> {
        &mut self.limits
    }
}

impl<'a> Prove<'a> for Prover<'a> {
    type Set = CellSet;

    fn search(&mut self, board: &Board, attacker: Player, moves: u8) -> Result<bool, Stop> {
        let task = Task::new(Role::of(board.turn(), attacker), moves);
        Ok(self.decide(&mut LiveLines::stack(board), task)?.succeeds == Role::Attacker)
    }
}

impl<'a> Prover<'a> {
    pub fn new(tables: Arc<Tables>, limits: Limits<'a>) -> Self {
        Self {
            threads: limits.threads,
            limits,
            tables,
            busy: None,
            quiet_below: usize::MAX,
            progress: (0.0, 1.0),
            layers: None,
            potential: None,
        }
    }

    pub fn consult(&mut self, tables: &Arc<Tables>) {
        self.tables = tables.clone();
    }

    /// Decides the first position of `stack`.
    pub fn decide(&mut self, stack: &mut [LiveLines], task: Task) -> Result<Verdict, Stop> {
        (self.quiet_below, self.progress) =
            (stack.len().saturating_sub(PROGRESS_PLIES), (0.0, 1.0));
        if self.threads == 1 {
            return self.prove(stack, task);
        }
        if let Some(verdict) = self.turn(NODES_ALONE, |prover| prover.prove(stack, task))? {
            return Ok(verdict);
        }
        let (busy, tables) = (Arc::new(BusyTable::new()), self.tables.clone());
        let (root, plies) = (stack[0].clone(), stack.len());
        let help = || {
            let mut helper = Prover::new(tables.clone(), Limits::until(&busy.is_done));
            helper.busy = Some(busy.clone());
            // What it proves reaches the first thread by way of the table.
            let _ = helper.prove(&mut vec![root.clone(); plies], task);
            helper.limits.nodes()
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..self.threads).map_while(spawn).collect();
            (self.busy, self.progress) = (Some(busy.clone()), (0.0, 1.0));
            let verdict = self.prove(stack, task);
            self.busy = None;
            busy.is_done.store(true, Relaxed);
            for helper in helpers {
                let nodes = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                self.limits.add_nodes(nodes);
            }
            verdict
        })
    }

    fn prove(&mut self, stack: &mut [LiveLines], task: Task) -> Result<Verdict, Stop> {
        vectorised(
            #[inline(always)]
            || self.visit(stack, task),
        )
    }

    #[inline(always)]
    fn visit(&mut self, stack: &mut [LiveLines], task: Task) -> Result<Verdict, Stop> {
        self.limits.count_node()?;
        let (position, Task { mover, moves, spare }) = (&stack[0], task);
        if let Some(verdict) = static_verdict(position, mover, moves, spare) {
            return Ok(verdict);
        }
        let mut first_choice = match self.shallow(position, task) {
            Ok(by) => return Ok(Verdict { by, ..Verdict::holds(position.free, moves) }),
            Err(attack) => attack,
        };
        if !position.opponent.wins.is_empty() {
            // A forced block costs less to replay than to look up.
            return self.try_moves(stack, task, CellSet::EMPTY);
        }
        let (free, marks) = (position.free, [position.mover.marks, position.opponent.marks]);
        let (attacker, defender) = (marks[mover as usize], marks[mover.other() as usize]);
        let (key, view) = self.tables.key([attacker, defender]);
        if let Some(entry) = self.tables.table.get(key, mover) {
            if let Some(known) = entry.verdict(moves) {
                let known = self.tables.turned(known, view.inverse());
                return Ok(Verdict { zone: known.zone & free, by: known.by & free, ..known });
            }
            // A defence that has held for a few moves is a good guess for a few more, but no further.
            if moves != UNLIMITED && first_choice.is_empty() {
                first_choice = self.tables.symmetries.apply(entry.by(), view.inverse());
            }
        }
        let (threat, before) = (self.first_threat(position, task), self.limits.nodes());
        let verdict =
            self.try_moves(stack, task, if threat.is_empty() { first_choice } else { threat })?;
        let nodes = self.limits.nodes() - before;
        // A verdict that took no search is not worth an entry.
        if nodes > 0 {
            self.tables.table.put(key, mover, self.tables.turned(verdict, view), nodes);
        }
        if self.tables.has_long_lines
            && nodes >= NODES_TO_FILE
            && verdict.succeeds != mover
            && verdict.zone != free
        {
            self.tables.file(marks[1], verdict);
        }
        Ok(verdict)
    }

    /// `first_choice` is tried first, if it is a candidate.
    #[inline(always)]
    fn try_moves(
        &mut self,
        stack: &mut [LiveLines],
        task: Task,
        mut first_choice: CellSet,
    ) -> Result<Verdict, Stop> {
        let is_measured = stack.len() > self.quiet_below && task.mover == Role::Attacker;
        let (position, rest) =
            stack.split_first_mut().expect("the stack has a position for every ply");
        let (mover, next) = (task.mover, task.next());
        let mut candidates = task.candidates(position);
        let mut order = None;
        let mut failure = Verdict::before_any_move(position, mover);
        if task.is_hurried(position) {
            failure.include(Verdict::holds(position.free, task.moves));
        }
        let (mut left_to_others, mut tried) = (CellSet::EMPTY, 0);
        let (done, share) = self.progress;
        while !candidates.is_empty() {
            let unclaimed = candidates - left_to_others;
            // The first choice often succeeds, and then no order is needed.
            if order.is_none() && !first_choice.meets(candidates) {
                order = match self.prepare(position, task, candidates) {
                    Continue(order) => Some(order),
                    Break(success) => return Ok(success),
                };
            }
            let choice = match &order {
                Some(order) => {
                    order.best(if unclaimed.is_empty() { candidates } else { unclaimed })
                }
                None => first_choice.first(),
            };
            let cell = choice.expect("there is a candidate");
            let only = CellSet::only(cell);
            first_choice = CellSet::EMPTY;
            // A first move may well succeed, or else narrow the choice, so all threads take it.
            let is_shared_out = self.busy.is_some() && tried > 0 && !unclaimed.is_empty();
            // With the table's key, a move's mirror images are claimed along with it.
            let (own, other) = (position.mover.marks | only, position.opponent.marks);
            let claim = is_shared_out.then(|| self.tables.key([own, other]).0);
            if self.busy.as_ref().zip(claim).is_some_and(|(busy, key)| !busy.enter(key)) {
                left_to_others |= only;
                continue;
            }
            if is_measured {
                let part = share / (tried + candidates.len()) as f32;
                self.progress = (done + part * tried as f32, part);
                self.tables.set_progress(self.progress.0);
            }
            rest[0].follow(position, cell);
            let spare = if mover == Role::Attacker && candidates.has_several() {
                candidates
            } else {
                task.spare
            };
            let reply = self.prove(rest, Task { spare, ..next })?;
            if let Some((busy, key)) = self.busy.as_ref().zip(claim) {
                busy.leave(key);
            }
            self.progress = (done, share);
            if reply.succeeds == mover {
                return Ok(reply.reached_by(only));
            }
            candidates &= reply.zone;
            failure.include(reply.before(mover));
            if mover == Role::Attacker && !candidates.is_empty() {
                let weaker = candidates - position.rivals_of(only);
                // They are weaker only while the attacker is not given this cell as well.
                failure.zone |= if weaker.is_empty() { CellSet::EMPTY } else { only };
                candidates -= weaker;
            }
            tried += 1;
        }
        Ok(failure.completed(position))
    }
}
