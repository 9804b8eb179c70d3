//! How long a move is worth, where time that is saved now can be spent later.

use std::time::Duration;

use crate::play::{RootMove, UNIT};

/// A new depth takes about as long as all those before it, so one starts only before this share of the time.
const START_BY: f64 = 0.6;
/// The share of the aim for a move that has stayed best, with a steady score.
const SETTLED: f64 = 0.6;
/// What a change of the best move adds to that, and a fall of the score by one in log-odds.
const PER_CHANGE: f64 = 1.0;
const PER_FALL: f64 = 2.5;
/// How much of that doubt is left one depth later.
const FADE: f64 = 0.6;

pub struct Clock {
    aim: Duration,
    last: Option<RootMove>,
    doubt: f64,
}

impl Clock {
    /// `aim` is the time that a move should take on average.
    pub fn new(aim: Duration) -> Self {
        Self { aim, last: None, doubt: 0.0 }
    }

    /// Is given the best move after each depth, and tells whether to search another.
    pub fn allows_more(&mut self, best: &RootMove, elapsed: Duration) -> bool {
        self.doubt *= FADE;
        if let Some(last) = self.last.replace(*best) {
            let fall = f64::from((last.score - best.score).clamp(0, UNIT)) / f64::from(UNIT);
            self.doubt += PER_CHANGE * f64::from(last.square != best.square) + PER_FALL * fall;
        }
        elapsed.as_secs_f64() < self.aim.as_secs_f64() * START_BY * (SETTLED + self.doubt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WideSet;
    use crate::play::{Network, RootSearch};
    use crate::testing::empty;

    #[test]
    fn a_changing_move_or_a_falling_score_earns_more_time() {
        let board = empty::<WideSet>(15, 15, 5).after(112);
        let moves = RootSearch::new(&board, Network::for_shape(board.shape()), 1, 0).moves;
        let mut fallen = moves[0];
        fallen.score -= UNIT / 2;
        let goes_on_after = |next: &RootMove| {
            let mut clock = Clock::new(Duration::from_secs(10));
            assert!(clock.allows_more(&moves[0], Duration::from_secs(1)));
            clock.allows_more(next, Duration::from_secs(6))
        };
        assert_eq!([moves[0], moves[1], fallen].each_ref().map(goes_on_after), [false, true, true]);
    }
}
