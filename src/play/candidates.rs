//! The moves that a node may try, from the most promising down.

use super::position::Position;
use super::square::Square;
use crate::Rule;

/// A move and how promising it is, packed so that one comparison orders both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(i32);

impl Candidate {
    #[inline]
    pub fn new(square: Square, preference: i32) -> Self {
        Self(preference << 10 | i32::from(square.0))
    }

    pub fn square(self) -> Square {
        Square(self.0 as u16 & 1023)
    }

    pub fn preference(self) -> i32 {
        self.0 >> 10
    }
}

/// The untried moves of every node on the present line, the deepest node's last.
#[derive(Default)]
pub struct Candidates(Vec<Candidate>);

impl Candidates {
    /// Where the next node's moves will start.
    pub fn end(&self) -> usize {
        self.0.len()
    }

    pub fn drop_from(&mut self, start: usize) {
        self.0.truncate(start);
    }

    /// Adds the moves that are worth a try, for a mover who faces no five.
    #[inline(always)]
    pub fn list(&mut self, position: &Position, preference: impl Fn(Square) -> i32) {
        let start = self.end();
        let defences = position.has_fork(position.turn().other()).then(|| position.defences());
        let takes_any = defences.is_some() || position.shape().rule() == Rule::Misere;
        for square in defences.as_ref().unwrap_or(position.free()).iter() {
            if position.info(square).has_mark_in_sight() || takes_any {
                self.0.push(Candidate::new(square, preference(square)));
            }
        }
        if !position.is_freestyle() {
            self.keep_playable(start, position);
        }
        if self.end() == start && defences.is_none() {
            let any = position.free().iter().find(|&square| position.may_play(square));
            self.0.extend(any.map(|square| Candidate::new(square, 0)));
        }
    }

    /// Out of line, as freestyle never needs it.
    #[inline(never)]
    fn keep_playable(&mut self, start: usize, position: &Position) {
        self.0.extract_if(start.., |each| !position.may_play(each.square())).for_each(drop);
    }

    /// Most nodes try only a few moves, so this is faster than sorting them.
    #[inline(always)]
    pub fn take_best(&mut self, start: usize) -> Option<Candidate> {
        let untried = &self.0[start..];
        let best = Candidate(untried.iter().map(|candidate| candidate.0).max()?);
        let index = untried.iter().position(|&candidate| candidate == best)?;
        Some(self.0.swap_remove(start + index))
    }
}
