//! What the writer asks of a search.

use crate::Cell;
use crate::limits::Stop;

/// A position in a proof. The opponent may have passed, so it need not be a valid `Board`.
pub struct Reached<'a, S> {
    /// The prover's marks.
    pub own: S,
    pub other: S,
    /// The moves since the root, by each side in turn. `None` is a pass.
    pub moves: &'a [Option<Cell>],
}

/// What the writer does first in a position where the opponent is to move.
pub enum Next<S> {
    /// Answer a pass. That answer serves for every move that does not disturb it.
    Pass,
    Reply(Cell),
    /// End here: see `check::Hold`.
    Hold {
        pairs: Vec<S>,
        sets: Vec<S>,
    },
}

/// How the prover reaches its goal. The writer sees to wins in one, and to forced blocks.
pub trait Strategy<S> {
    /// Whether the goal is only not to lose.
    fn needs_only_a_draw(&self) -> bool {
        false
    }

    /// The prover's move. `open` holds the replies that the position before still has to answer.
    fn choose(&mut self, at: &Reached<S>, open: S) -> Result<Cell, Stop>;

    /// How to start on a position where the opponent is to move.
    fn begin(&mut self, at: &Reached<S>) -> Result<Next<S>, Stop>;

    /// Which of the `open` replies to answer next. The strongest is best, as its answer may serve others.
    fn next_reply(&mut self, at: &Reached<S>, open: S) -> Cell;
}
