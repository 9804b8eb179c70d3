//! The three kinds of node, and the claim that each proves.
//!
//! A *claim* is a least standing: from any position that stands at least as well on every cell and
//! line, with the opponent to move, the prover wins or, if the claim is no win, does not lose.

use super::grid::{BLOCKED, FREE, Grid, OWN};
use super::{Refusal, ensure};

/// An earlier node, turned by a symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub node: usize,
    pub symmetry: usize,
}

/// A move of the prover's, and the node that takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub cell: usize,
    pub to: View,
}

/// Pairs and sets of cells, of each of which the prover can get one whatever the opponent does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hold {
    pub pairs: Vec<[usize; 2]>,
    /// Each has 26 cells at most.
    pub sets: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// The prover has this line.
    Line(usize),
    Hold(Hold),
    /// The answers to the opponent's moves: to those listed, and to all others.
    Replies {
        listed: Vec<(Vec<usize>, Link)>,
        otherwise: Link,
    },
}

pub struct Claims {
    pub grid: Grid,
    /// All the claims, end to end.
    least: Vec<u8>,
    wins: Vec<bool>,
}

impl Claims {
    pub fn new(grid: Grid) -> Self {
        Self { grid, least: Vec::new(), wins: Vec::new() }
    }

    /// Whether there is memory for `count` more.
    pub fn reserve(&mut self, count: usize) -> bool {
        self.least.try_reserve(count.saturating_mul(self.grid.len())).is_ok()
            && self.wins.try_reserve(count).is_ok()
    }

    pub fn count(&self) -> usize {
        self.wins.len()
    }

    pub fn wins(&self, node: usize) -> bool {
        self.wins[node]
    }

    pub fn of(&self, node: usize) -> &[u8] {
        &self.least[node * self.grid.len()..][..self.grid.len()]
    }

    pub fn seen(&self, view: View) -> Vec<u8> {
        let mut claim = self.of(view.node).to_vec();
        if view.symmetry != 0 {
            for (&image, &least) in self.grid.images[view.symmetry].iter().zip(self.of(view.node)) {
                claim[image] = least;
            }
        }
        claim
    }

    /// What a link needs of the position before its move.
    pub fn before(&self, link: Link) -> Vec<u8> {
        let mut claim = self.seen(link.to);
        claim[link.cell] = FREE;
        self.grid.through[link.cell].iter().for_each(|&line| claim[line] = 0);
        claim
    }

    pub fn add(&mut self, node: &Node) -> Result<(), Refusal> {
        let (claim, wins) = self.derive(node)?;
        self.push(&claim, wins);
        Ok(())
    }

    /// Adds what `derive` gave.
    pub fn push(&mut self, claim: &[u8], wins: bool) {
        self.least.extend(claim);
        self.wins.push(wins);
    }

    /// The claim of a node, and whether that is a win.
    pub fn derive(&self, node: &Node) -> Result<(Vec<u8>, bool), Refusal> {
        Ok(match node {
            Node::Line(line) => (self.of_line(*line), true),
            Node::Hold(hold) => (self.of_hold(hold)?, false),
            Node::Replies { listed, otherwise } => {
                let mut links = listed.iter().map(|(_, link)| link).chain([otherwise]);
                (self.of_replies(listed, *otherwise)?, links.all(|link| self.wins(link.to.node)))
            }
        })
    }

    /// The prover has the line, and the opponent has none.
    fn of_line(&self, line: usize) -> Vec<u8> {
        let mut claim = vec![0; self.grid.len()];
        self.grid.lines[line].iter().for_each(|&cell| claim[cell] = OWN);
        claim[self.grid.cells..].fill(1);
        claim
    }

    fn of_hold(&self, hold: &Hold) -> Result<Vec<u8>, Refusal> {
        const WHOLE: u64 = 1 << 26;
        let grid = &self.grid;
        let mut claim = vec![0; grid.len()];
        let (mut total, mut by_cell) = (0, vec![0; grid.cells]);
        for set in &hold.sets {
            ensure(set.is_sorted_by(|a, b| a < b), "the cells of a set do not rise")?;
            total += WHOLE >> set.len();
            for &cell in set {
                by_cell[cell] += WHOLE >> set.len();
                claim[cell] = FREE;
            }
        }
        ensure(total + by_cell.iter().max().unwrap_or(&0) < WHOLE, "its sets weigh too much")?;
        for &cell in hold.pairs.as_flattened() {
            ensure(claim[cell] != FREE, "a cell of a pair is used twice")?;
            claim[cell] = FREE;
        }
        // A line that holds a pair or a set is safe. Any other must be blocked already.
        claim[grid.cells..].fill(BLOCKED);
        for set in
            hold.pairs.iter().map(|pair| &pair[..]).chain(hold.sets.iter().map(|set| &set[..]))
        {
            for &line in &grid.through[set[0]] {
                if set[1..].iter().all(|cell| grid.lines[line - grid.cells].contains(cell)) {
                    claim[line] = 0;
                }
            }
        }
        Ok(claim)
    }

    fn of_replies(
        &self,
        listed: &[(Vec<usize>, Link)],
        otherwise: Link,
    ) -> Result<Vec<u8>, Refusal> {
        let grid = &self.grid;
        let mut claim = self.before(otherwise);
        let mut is_listed = vec![false; grid.cells];
        for &cell in listed.iter().flat_map(|(cells, _)| cells) {
            ensure(!is_listed[cell], "a reply is listed twice")?;
            is_listed[cell] = true;
        }
        // `otherwise` cannot answer a move on a cell that it needs, so that must be listed or owned.
        for (least, is_listed) in claim.iter_mut().zip(is_listed) {
            if is_listed {
                *least = FREE.max(*least);
            } else if *least == FREE {
                *least = OWN;
            }
        }
        // It must survive one more mark on each line, unless the cells above are enough for it.
        let mut kept = vec![0; grid.len()];
        for cell in (0..grid.cells).filter(|&cell| claim[cell] >= FREE) {
            grid.through[cell].iter().for_each(|&line| kept[line] += 1);
        }
        for (least, &kept) in claim.iter_mut().zip(&kept).skip(grid.cells) {
            *least = if kept >= *least { 0 } else { least.saturating_add(1) };
        }
        for (cells, link) in listed {
            let needed = self.before(*link);
            claim.iter_mut().zip(&needed).for_each(|(least, &needs)| *least = needs.max(*least));
            for &cell in cells {
                ensure(needed[cell] == 0, "a reply takes a cell that its answer needs")?;
                for &line in grid.through[cell].iter().filter(|&&line| needed[line] > 0) {
                    claim[line] = claim[line].max(needed[line].saturating_add(1));
                }
            }
        }
        Ok(claim)
    }
}
