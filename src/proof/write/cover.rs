//! Choosing the fewest answers that serve all of the opponent's moves.

use crate::proof::check::{BLOCKED, Claims, FREE, Link, Node};
use crate::{Cells, WideSet};

/// The links that succeed in one position, each with the opponent's moves that spoil it.
pub struct Cover {
    links: Vec<(Link, WideSet)>,
    /// The moves that spoil them all.
    pub open: WideSet,
}

impl Cover {
    pub fn new(free: WideSet) -> Self {
        Self { links: Vec::new(), open: free }
    }

    /// `standing` is that of the position, before the opponent's move.
    pub fn add(&mut self, link: Link, standing: &[u8], claims: &Claims) {
        if self.links.iter().all(|(known, _)| *known != link) {
            let spoilers = spoilers(claims, standing, link);
            self.open &= spoilers;
            self.links.push((link, spoilers));
        }
    }

    pub fn has_link(&self) -> bool {
        !self.links.is_empty()
    }

    /// No move may be open, and there must be a link.
    pub fn node(&self) -> Node {
        // Of equals, the one with the fewest spoilers asks least of other positions.
        let best = |open: WideSet| {
            let left =
                |(_, spoilers): &&(Link, WideSet)| ((open & *spoilers).len(), spoilers.len());
            *self.links.iter().min_by_key(left).expect("there is a link")
        };
        let ((otherwise, mut open), mut listed) = (best(WideSet::EMPTY), Vec::new());
        while !open.is_empty() {
            let (link, spoilers) = best(open);
            listed.push(((open - spoilers).iter().collect(), link));
            open &= spoilers;
        }
        Node::Replies { listed, otherwise }
    }
}

/// The opponent's moves that `link` does not answer, where the position meets its need.
pub fn spoilers<S: Cells>(claims: &Claims, standing: &[u8], link: Link) -> S {
    let (grid, needed) = (&claims.grid, claims.before(link));
    let is_tight = |&at: &usize| needed[at] == standing[at] && needed[at] != BLOCKED;
    let on_lines = (grid.cells..grid.len()).filter(is_tight);
    let on_lines = on_lines.flat_map(|line| grid.lines[line - grid.cells].iter().copied());
    let cells = (0..grid.cells).filter(is_tight).chain(on_lines);
    cells.filter(|&cell| standing[cell] == FREE).collect()
}
