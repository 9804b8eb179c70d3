//! When a search must stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Reading the clock costs about a tenth of a node, so it is read once in this many.
const NODES_PER_CHECK: u64 = 64;
const POLL_INTERVAL: Duration = Duration::from_millis(15);

/// Why a search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A limit was reached, or the caller wants whatever there is now.
    LimitReached,
    /// The caller wants no answer.
    Cancelled,
    /// The answer, such as a proof that is being written, does not fit in memory.
    OutOfMemory,
    /// One part of a search has had its turn. `Budget::turn` handles this, and callers never see it.
    TurnOver,
}

/// Is given the node count, and may end the search with `LimitReached` or `Cancelled`.
pub type Poll<'a> = &'a mut dyn FnMut(u64) -> Result<(), Stop>;

pub struct Budget<'a> {
    started: Instant,
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
    /// How much of the limits the present phase of the search may reach.
    share: f64,
    nodes: u64,
    next_check: u64,
    turn_ends: u64,
    next_poll: Duration,
    poll: Option<Poll<'a>>,
    is_done: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub fn new(time_limit: Option<Duration>) -> Self {
        Self {
            started: Instant::now(),
            time_limit,
            node_limit: None,
            share: 1.0,
            nodes: 0,
            next_check: NODES_PER_CHECK,
            turn_ends: u64::MAX,
            next_poll: POLL_INTERVAL,
            poll: None,
            is_done: None,
        }
    }

    /// For a thread that helps another, and stops when that one is done.
    pub fn until(is_done: &'a AtomicBool) -> Self {
        Self { is_done: Some(is_done), ..Self::new(None) }
    }

    pub fn with_nodes(self, node_limit: Option<u64>) -> Self {
        Self { node_limit, ..self }
    }

    /// Calls `poll` about 60 times a second.
    pub fn polling(self, poll: Poll<'a>) -> Self {
        Self { poll: Some(poll), ..self }
    }

    /// Gives the next question the whole of the limits again.
    pub fn restart(&mut self) {
        (self.started, self.next_poll) = (Instant::now(), POLL_INTERVAL);
        (self.nodes, self.next_check) = (0, NODES_PER_CHECK);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn has_limit(&self) -> bool {
        self.time_limit.is_some() || self.node_limit.is_some()
    }

    /// Counts work that could not be stopped, or that other threads did.
    pub(crate) fn add_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Counts one node.
    #[inline]
    pub fn count_node(&mut self) -> Result<(), Stop> {
        self.nodes += 1;
        if self.nodes >= self.next_check { self.check() } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Stop> {
        self.next_check = self.nodes + NODES_PER_CHECK;
        let elapsed = self.started.elapsed();
        let is_past = |used: f64, limit: f64| used >= limit * self.share;
        if self.time_limit.is_some_and(|limit| is_past(elapsed.as_secs_f64(), limit.as_secs_f64()))
            || self
                .node_limit
                .is_some_and(|limit| is_past((self.nodes + NODES_PER_CHECK) as f64, limit as f64))
            || self.is_done.is_some_and(|is_done| is_done.load(Relaxed))
        {
            return Err(Stop::LimitReached);
        }
        if let Some(poll) = self.poll.as_mut().filter(|_| elapsed >= self.next_poll) {
            self.next_poll = elapsed + POLL_INTERVAL;
            poll(self.nodes).inspect_err(|_| self.time_limit = Some(Duration::ZERO))?;
        }
        if self.nodes >= self.turn_ends { Err(Stop::TurnOver) } else { Ok(()) }
    }
}

/// A budget, or a search that owns one, and the ways to divide it.
pub trait Limited<'a>: Sized {
    fn budget(&mut self) -> &mut Budget<'a>;

    /// Runs `work` for about `nodes` nodes. `None` if it needs more.
    fn turn<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let budget = self.budget();
        let (outer, own) = (budget.turn_ends, budget.nodes.saturating_add(nodes));
        budget.turn_ends = outer.min(own);
        let result = work(self);
        self.budget().turn_ends = outer;
        match result {
            Err(Stop::TurnOver) if own < outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs `work` until this share of the limits is spent. `None` if it needs more.
    fn phase<T>(
        &mut self,
        share: f64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let outer = std::mem::replace(&mut self.budget().share, share);
        let result = work(self);
        self.budget().share = outer;
        match result {
            Err(Stop::LimitReached) => Ok(None),
            result => result.map(Some),
        }
    }
}

impl<'a> Limited<'a> for Budget<'a> {
    fn budget(&mut self) -> &mut Self {
        self
    }
}
