//! Sharing rows among threads, while the caller can still follow the work and stop it.
//!
//! The threads last for one call. A pool that outlived it, as rayon's does, would leave a forked
//! process waiting for threads that it does not have.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::BoardError;
use crate::engine::Runner;
use crate::limits::{Limits, Stop, in_time};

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
pub type RowsResult = Result<(), (usize, Failure)>;

/// What the threads tell each other.
struct SharedState {
    /// Rows from this one on are no longer wanted.
    end: AtomicUsize,
    /// The caller wants whatever there is now.
    is_stopped: AtomicBool,
    done: AtomicUsize,
}

/// Polls the caller, which only the calling thread may do.
type AskCaller<'a> = &'a (dyn Fn() + Sync);

/// One thread, and the row that it is on.
pub struct Worker<'a> {
    /// For each row, with this worker's part of the memory.
    pub limits: Limits<'static>,
    shared: &'a SharedState,
    ask_caller: Option<AskCaller<'a>>,
    row: AtomicUsize,
}

/// The rows that fall to one worker, each with its place in the answers.
pub type Share<'a, 'b, T> = &'a mut dyn Iterator<Item = (usize, &'b mut [T])>;

impl Worker<'_> {
    /// An error once this row's answer is wanted at once, or not at all.
    pub fn poll(&self) -> Result<(), Stop> {
        self.ask_caller.inspect(|ask| ask());
        self.poll_flags()
    }

    /// `poll` by what is known already, which spares the clock. Each run of rows starts with a poll.
    pub fn poll_flags(&self) -> Result<(), Stop> {
        if self.row.load(Relaxed) >= self.shared.end.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.shared.is_stopped.load(Relaxed) {
            Err(Stop::LimitReached)
        } else {
            Ok(())
        }
    }
}

/// Gives a search the limits of one row.
impl Runner for &Worker<'_> {
    type Error = Stop;

    fn run<T: Send>(
        self,
        search: impl FnOnce(Limits) -> Result<T, Stop> + Send,
    ) -> Result<T, Stop> {
        let mut limits = self.limits.renewed();
        limits.is_stopped = in_time(self.poll())?.is_none();
        search(limits.polling(&mut |_| self.poll()))
    }
}

/// Runs `work` once on each thread, to fill `answers`, which has `width` places for each row.
///
/// The time and nodes of `limits` are for each row. Its poll is told how many rows are done.
pub fn share<T: Send>(
    mut limits: Limits,
    answers: &mut [T],
    width: usize,
    work: impl Fn(&Worker, Share<T>) -> Result<(), Failure> + Sync,
) -> RowsResult {
    let rows = answers.len() / width;
    let (threads, mut for_a_row) = (limits.threads.min(rows).max(1), limits.renewed());
    (for_a_row.threads, for_a_row.memory) = (1, limits.memory / threads);
    (limits.time, limits.most_nodes, for_a_row.is_stopped) = (None, None, false);
    let run_length = (rows / (RUNS_A_THREAD * threads)).clamp(1, LONGEST_RUN);
    let queue = Mutex::new((0..).step_by(run_length).zip(answers.chunks_mut(run_length * width)));
    let shared = &SharedState { end: rows.into(), is_stopped: false.into(), done: 0.into() };

    let caller = Mutex::new(limits);
    let ask_caller = || {
        let mut caller = caller.lock().unwrap_or_else(PoisonError::into_inner);
        let newly_done = shared.done.load(Relaxed) as u64 - caller.nodes();
        caller.add_nodes(newly_done);
        match caller.check() {
            Ok(()) => {}
            Err(Stop::LimitReached) => shared.is_stopped.store(true, Relaxed),
            Err(_) => shared.end.store(0, Relaxed),
        }
    };
    let run_worker = |ask_caller: Option<AskCaller>| -> RowsResult {
        let ask_caller = ask_caller.map(|ask| ask as AskCaller);
        let worker = Worker { limits: for_a_row.renewed(), shared, ask_caller, row: 0.into() };
        let mut in_hand = 0;
        let runs = std::iter::from_fn(|| {
            shared.done.fetch_add(std::mem::take(&mut in_hand), Relaxed);
            let (first, run) = queue.lock().unwrap_or_else(PoisonError::into_inner).next()?;
            in_hand = run.len() / width;
            worker.row.store(first, Relaxed);
            (worker.poll() != Err(Stop::Cancelled)).then(|| (first..).zip(run.chunks_mut(width)))
        });
        work(&worker, &mut runs.flatten().inspect(|&(row, _)| worker.row.store(row, Relaxed)))
            .map_err(|failure| {
                shared.end.fetch_min(worker.row.load(Relaxed) + 1, Relaxed);
                (worker.row.load(Relaxed), failure)
            })
    };

    let results = if threads == 1 {
        vec![run_worker(Some(&ask_caller))]
    } else {
        with_helpers(threads - 1, run_worker, &ask_caller)
    };
    match results.into_iter().filter_map(Result::err).min_by_key(|&(row, _)| row) {
        Some(first) => Err(first),
        None if shared.end.load(Relaxed) < rows => Err((0, Stop::Cancelled.into())),
        None => Ok(()),
    }
}

/// Runs `run_worker` here and on more threads. The caller is still asked while the last of them end.
fn with_helpers(
    helpers: usize,
    run_worker: impl Fn(Option<AskCaller>) -> RowsResult + Sync,
    ask_caller: AskCaller,
) -> Vec<RowsResult> {
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, helpers) {
            let run_worker = &run_worker;
            // If the system has no thread to give, the others take its rows.
            drop(thread::Builder::new().spawn_scoped(scope, move || sender.send(run_worker(None))));
        }
        let mut results = vec![run_worker(Some(ask_caller))];
        loop {
            match receiver.recv_timeout(IDLE_POLL) {
                Ok(result) => results.push(result),
                Err(RecvTimeoutError::Timeout) => ask_caller(),
                Err(RecvTimeoutError::Disconnected) => return results,
            }
        }
    })
}
