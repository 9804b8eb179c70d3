//! What a search may use, and when it must stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The bytes that the tables of one call may take, unless it is told otherwise.
pub const DEFAULT_MEMORY: usize = 256 << 20;
pub const LEAST_MEMORY: usize = 1 << 20;
pub const MOST_THREADS: usize = 256;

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
    /// One part of a search has had its turn. `Limits::turn` handles this, and callers never see it.
    TurnOver,
}

/// Is given the node count, and may end the search with `LimitReached` or `Cancelled`.
pub type Poll<'a> = &'a mut (dyn FnMut(u64) -> Result<(), Stop> + Send + Sync);

/// The limits of one search, and how much of them it has used.
pub struct Limits<'a> {
    pub time: Option<Duration>,
    pub most_nodes: Option<u64>,
    /// In bytes, for all of the search's tables together.
    pub memory: usize,
    pub threads: usize,
    /// Set once the caller wants whatever there is now.
    pub is_stopped: bool,
    poll: Option<Poll<'a>>,
    is_done: Option<&'a AtomicBool>,
    started: Instant,
    /// How much of the time and the nodes the present phase of the search may reach.
    share: f64,
    nodes: u64,
    next_check: u64,
    turn_ends: u64,
    next_poll: Duration,
}

/// No limit on time or nodes, with one thread and the default memory.
impl Default for Limits<'_> {
    fn default() -> Self {
        Self {
            time: None,
            most_nodes: None,
            memory: DEFAULT_MEMORY,
            threads: 1,
            is_stopped: false,
            poll: None,
            is_done: None,
            started: Instant::now(),
            share: 1.0,
            nodes: 0,
            next_check: NODES_PER_CHECK,
            turn_ends: u64::MAX,
            next_poll: POLL_INTERVAL,
        }
    }
}

impl<'a> Limits<'a> {
    pub fn of_nodes(nodes: u64) -> Self {
        Self { most_nodes: Some(nodes), ..Self::default() }
    }

    pub fn on_threads(threads: usize) -> Self {
        Self { threads, ..Self::default() }
    }

    /// For a thread that helps another, and stops when that one is done.
    pub fn until(is_done: &'a AtomicBool) -> Self {
        Self { is_done: Some(is_done), ..Self::default() }
    }

    /// Calls `poll` about 60 times a second.
    pub fn polling(self, poll: Poll<'a>) -> Self {
        Self { poll: Some(poll), ..self }
    }

    /// The same limits for another search, with nothing used and nothing to poll.
    pub fn renewed<'b>(&self) -> Limits<'b> {
        let Self { time, most_nodes, memory, threads, is_stopped, .. } = *self;
        Limits { time, most_nodes, memory, threads, is_stopped, ..Limits::default() }
    }

    /// `renewed` with another time, for a search that answers to the same caller.
    pub fn with_time(&mut self, time: Option<Duration>) -> Limits<'_> {
        let renewed = self.renewed();
        Limits { time, poll: self.poll.as_mut().map(|poll| &mut **poll as Poll), ..renewed }
    }

    /// `with_time`, for one of `parts` equal parts of the time that is left.
    pub fn part(&mut self, parts: usize) -> Result<Limits<'_>, Stop> {
        self.has_ended()?;
        Ok(self.with_time(self.time_left().map(|left| left / parts as u32)))
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.elapsed()))
    }

    /// Whether a limit is reached, or the caller has said to stop.
    pub fn has_ended(&mut self) -> Result<bool, Stop> {
        Ok(in_time(self.check())?.is_none())
    }

    /// Gives the next question the whole of the limits again.
    pub fn restart(&mut self) {
        (self.started, self.next_poll) = (Instant::now(), POLL_INTERVAL);
        (self.nodes, self.next_check) = (0, NODES_PER_CHECK);
    }

    /// The nodes counted so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn has_limit(&self) -> bool {
        self.time.is_some() || self.most_nodes.is_some() || self.is_stopped
    }

    /// Counts work that could not be stopped, or that other threads did.
    pub(crate) fn add_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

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
        if self.is_stopped
            || self.time.is_some_and(|limit| is_past(elapsed.as_secs_f64(), limit.as_secs_f64()))
            || self
                .most_nodes
                .is_some_and(|limit| is_past((self.nodes + NODES_PER_CHECK) as f64, limit as f64))
            || self.is_done.is_some_and(|is_done| is_done.load(Relaxed))
        {
            return Err(Stop::LimitReached);
        }
        if let Some(poll) = self.poll.as_mut().filter(|_| elapsed >= self.next_poll) {
            self.next_poll = elapsed + POLL_INTERVAL;
            poll(self.nodes).inspect_err(|_| self.is_stopped = true)?;
        }
        if self.nodes >= self.turn_ends { Err(Stop::TurnOver) } else { Ok(()) }
    }
}

/// `None` for a search that reached its limit.
pub fn in_time<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::LimitReached) => Ok(None),
        result => result.map(Some),
    }
}

/// Limits, or a search that owns them, and the ways to divide them.
pub trait Limited<'a>: Sized {
    fn limits(&mut self) -> &mut Limits<'a>;

    /// Runs `work` for about `nodes` nodes. `None` if it needs more.
    fn turn<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let limits = self.limits();
        let (outer, own) = (limits.turn_ends, limits.nodes.saturating_add(nodes));
        limits.turn_ends = outer.min(own);
        let result = work(self);
        self.limits().turn_ends = outer;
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
        let outer = std::mem::replace(&mut self.limits().share, share);
        let result = work(self);
        self.limits().share = outer;
        in_time(result)
    }
}

impl<'a> Limited<'a> for Limits<'a> {
    fn limits(&mut self) -> &mut Self {
        self
    }
}
