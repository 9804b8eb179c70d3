//! Sharing rows among threads, while the caller can still follow the work and stop it.
//!
//! The threads last for one call. A pool that outlived it, as rayon's does, would leave a forked
//! process waiting for threads that it does not have.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::BoardError;
use crate::engine::{DEFAULT_BYTES, Runner};
use crate::limits::{Budget, Stop};

/// Rows are taken in runs: long enough to make the queue cheap, and many enough to end together.
const LONGEST_RUN: usize = 256;
const RUNS_A_THREAD: usize = 64;
const IDLE_POLL: Duration = Duration::from_millis(15);

/// Why a row has no answer.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Bad(BoardError),
    Stopped(Stop),
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Self::Bad(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// An error is for the first row that failed, whichever thread had it.
pub type Outcome = Result<(), (usize, Failure)>;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For each row.
    pub time: Option<Duration>,
    /// For each row.
    pub nodes: Option<u64>,
    pub threads: usize,
}

impl Limits {
    pub const NONE: Self = Self { time: None, nodes: None, threads: 1 };
}

/// The threads of one call.
pub struct Crew<'a> {
    pub limits: Limits,
    /// Polled on the calling thread alone. It counts a node for each row that is done.
    pub caller: Budget<'a>,
}

/// What the threads tell each other.
struct Noticeboard {
    /// Rows from this one on are no longer wanted.
    end: AtomicUsize,
    /// The caller wants whatever there is now.
    is_stopped: AtomicBool,
    done: AtomicUsize,
}

/// One thread, and the row that it is on.
pub struct Worker<'a> {
    limits: Limits,
    notices: &'a Noticeboard,
    ask_caller: Option<&'a dyn Fn()>,
    row: Cell<usize>,
}

/// The rows that fall to one worker, each with its place in the answers.
pub type Share<'a, 'b, T> = &'a mut dyn Iterator<Item = (usize, &'b mut [T])>;

impl Worker<'_> {
    /// An error once this row's answer is wanted at once, or not at all.
    pub fn poll(&self) -> Result<(), Stop> {
        self.ask_caller.inspect(|ask| ask());
        self.heed()
    }

    /// `poll` by what is known already, which spares the clock. Each run of rows starts with a poll.
    pub fn heed(&self) -> Result<(), Stop> {
        if self.row.get() >= self.notices.end.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.notices.is_stopped.load(Relaxed) {
            Err(Stop::Spent)
        } else {
            Ok(())
        }
    }

    /// This worker's part of the memory for tables.
    pub fn bytes(&self) -> usize {
        DEFAULT_BYTES / self.limits.threads
    }
}

/// Gives a search the limits of one row.
impl Runner for &Worker<'_> {
    type Error = Stop;

    fn run<T: Send>(
        self,
        search: impl FnOnce(Budget) -> Result<T, Stop> + Send,
    ) -> Result<T, Stop> {
        let time = match self.poll() {
            Ok(()) => self.limits.time,
            Err(Stop::Spent) => Some(Duration::ZERO),
            Err(stop) => return Err(stop),
        };
        search(Budget::new(time).with_nodes(self.limits.nodes).polling(&mut |_| self.poll()))
    }
}

impl Crew<'_> {
    /// Runs `work` once on each thread, to fill `answers`, which has `width` places for each row.
    pub fn share<T: Send>(
        self,
        answers: &mut [T],
        width: usize,
        work: impl Fn(&Worker, Share<T>) -> Result<(), Failure> + Sync,
    ) -> Outcome {
        let rows = answers.len() / width;
        let limits = Limits { threads: self.limits.threads.min(rows).max(1), ..self.limits };
        let run_length = (rows / (RUNS_A_THREAD * limits.threads)).clamp(1, LONGEST_RUN);
        let queue =
            Mutex::new((0..).step_by(run_length).zip(answers.chunks_mut(run_length * width)));
        let notices = &Noticeboard { end: rows.into(), is_stopped: false.into(), done: 0.into() };

        let caller = RefCell::new(self.caller);
        let ask_caller = || {
            let mut caller = caller.borrow_mut();
            let newly_done = notices.done.load(Relaxed) as u64 - caller.nodes();
            caller.add_nodes(newly_done);
            match caller.check() {
                Ok(()) => {}
                Err(Stop::Spent) => notices.is_stopped.store(true, Relaxed),
                Err(_) => notices.end.store(0, Relaxed),
            }
        };
        let labour = |ask_caller: Option<&dyn Fn()>| -> Outcome {
            let ask_caller = ask_caller.map(|ask| ask as &dyn Fn());
            let worker = Worker { limits, notices, ask_caller, row: Cell::new(0) };
            let mut in_hand = 0;
            let runs = std::iter::from_fn(|| {
                notices.done.fetch_add(std::mem::take(&mut in_hand), Relaxed);
                let (first, run) = queue.lock().unwrap_or_else(PoisonError::into_inner).next()?;
                in_hand = run.len() / width;
                worker.row.set(first);
                (worker.poll() != Err(Stop::Cancelled))
                    .then(|| (first..).zip(run.chunks_mut(width)))
            });
            work(&worker, &mut runs.flatten().inspect(|&(row, _)| worker.row.set(row))).map_err(
                |failure| {
                    notices.end.fetch_min(worker.row.get() + 1, Relaxed);
                    (worker.row.get(), failure)
                },
            )
        };

        let outcomes = if limits.threads == 1 {
            vec![labour(Some(&ask_caller))]
        } else {
            with_helpers(limits.threads - 1, labour, &ask_caller)
        };
        match outcomes.into_iter().filter_map(Result::err).min_by_key(|&(row, _)| row) {
            Some(first) => Err(first),
            None if notices.end.load(Relaxed) < rows => Err((0, Stop::Cancelled.into())),
            None => Ok(()),
        }
    }
}

/// Runs `labour` here and on more threads. The caller is still asked while the last of them end.
fn with_helpers(
    helpers: usize,
    labour: impl Fn(Option<&dyn Fn()>) -> Outcome + Sync,
    ask_caller: &dyn Fn(),
) -> Vec<Outcome> {
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, helpers) {
            let labour = &labour;
            // If the system has no thread to give, the others take its rows.
            drop(thread::Builder::new().spawn_scoped(scope, move || sender.send(labour(None))));
        }
        let mut outcomes = vec![labour(Some(ask_caller))];
        loop {
            match receiver.recv_timeout(IDLE_POLL) {
                Ok(outcome) => outcomes.push(outcome),
                Err(RecvTimeoutError::Timeout) => ask_caller(),
                Err(RecvTimeoutError::Disconnected) => return outcomes,
            }
        }
    })
}
