//! The nodes of a proof that is being written, each with its claim.

use super::encode::{relinked, used};
use super::nodes::{Adopted, Nodes, size};
use crate::limits::{Limits, Stop};
use crate::proof::check::{Claims, FREE, Grid, Node, OWN, View};
use crate::{Cell, Shape};

pub struct Store {
    pub claims: Claims,
    pub nodes: Nodes,
}

impl Store {
    /// It gives up before it takes much more than `bytes`.
    pub fn new(shape: Shape, bytes: usize) -> Self {
        Self { nodes: Nodes::new(shape, bytes), claims: Claims::new(Grid::new(size(shape))) }
    }

    pub fn grid(&self) -> &Grid {
        &self.claims.grid
    }

    /// Adds `node`, unless another has the same claim.
    pub fn add(&mut self, node: Node) -> Result<View, Stop> {
        Ok(self.add_if_valid(node)?.expect("the writer makes valid nodes"))
    }

    /// `add`, for a node that comes from elsewhere.
    pub fn add_if_valid(&mut self, node: Node) -> Result<Option<View>, Stop> {
        let Ok((claim, wins)) = self.claims.derive(&node) else { return Ok(None) };
        let place = self.nodes.add(&node, &claim, wins)?;
        self.keep_claim(place, &claim, wins)?;
        Ok(Some(View { node: place, symmetry: 0 }))
    }

    /// Adds the nodes of a file, if the checker accepts it.
    pub fn adopt(&mut self, file: &[u8], limits: &mut Limits) -> Result<(), Stop> {
        if let Ok(Adopted { checked, places }) = self.nodes.adopt(file, limits)? {
            for (index, place) in places.into_iter().enumerate() {
                self.keep_claim(place, checked.claims.of(index), checked.claims.wins(index))?;
            }
        }
        Ok(())
    }

    /// Adds those of `nodes` that the roots lead to.
    pub fn copy(
        &mut self,
        nodes: &Nodes,
        roots: &[usize],
        limits: &mut Limits,
    ) -> Result<(), Stop> {
        let mut places = vec![0; nodes.count()];
        for index in used(nodes.count(), |index| nodes.get(index), roots.iter().copied()) {
            limits.count_node()?;
            places[index] = self.add(relinked(nodes.get(index), &places))?.node;
        }
        Ok(())
    }

    fn keep_claim(&mut self, place: usize, claim: &[u8], wins: bool) -> Result<(), Stop> {
        if place == self.claims.count() {
            if !self.claims.reserve(1) {
                return Err(Stop::OutOfMemory);
            }
            self.claims.push(claim, wins);
        }
        Ok(())
    }
}

/// A free cell that completes a line of the prover's, and that line.
pub fn winning_move(grid: &Grid, standing: &[u8]) -> Option<(Cell, usize)> {
    grid.lines.iter().enumerate().find_map(|(index, line)| {
        let mut lacking = line.iter().filter(|&&cell| standing[cell] != OWN);
        let cell = *lacking.next().filter(|&&cell| standing[cell] == FREE)?;
        lacking.next().is_none().then_some((cell, index))
    })
}
