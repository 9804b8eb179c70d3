//! The nodes that a hunt has proven or borrowed, kept within its memory.

use super::budget::Budget;
use super::index::ProvenIndex;
use crate::limits::{Limits, Stop};
use crate::proof::check::Link;
use crate::proof::write::{Cover, Store};
use crate::{Cell, Shape};

pub struct Proven {
    pub store: Store,
    index: ProvenIndex,
    /// The nodes that answer a reply along the line that is being searched.
    pub needed: Vec<usize>,
    shape: Shape,
    budget: Budget,
}

impl Proven {
    pub fn new(shape: Shape, budget: Budget) -> Self {
        // The rest is for the index, and for the room that growing tables leave free.
        let store = Store::new(shape, budget.most / 2);
        let index = ProvenIndex::new(shape, &store.claims);
        Self { store, index, needed: Vec::new(), shape, budget }
    }

    pub fn bytes(&self) -> usize {
        self.store.claims.count() * self.store.nodes.node_bytes() + self.index.bytes()
    }

    pub fn is_full(&self) -> bool {
        self.bytes() > self.budget.nodes
    }

    /// The bytes at which it is full.
    pub fn room(&self) -> usize {
        self.budget.nodes
    }

    /// If a checkpoint's nodes have filled it, it takes the `room` that they had, or it would forget them all.
    pub fn allow(&mut self, room: usize, limits: &mut Limits) -> Result<(), Stop> {
        self.index.catch_up(&self.store.claims, limits)?;
        if self.is_full() {
            self.budget.nodes = room.max(self.bytes());
        }
        Ok(())
    }

    /// Takes in the nodes of those finished parts that fit. The latest are the most like a new one.
    pub fn borrow_from(&mut self, files: &[&[u8]], limits: &mut Limits) -> Result<(), Stop> {
        let mut read = 0;
        for file in files.iter().rev() {
            if self.budget.lends(file.len(), read, self.bytes()) {
                read += file.len();
                self.store.adopt(file, limits)?;
                self.index.catch_up(&self.store.claims, limits)?;
            }
        }
        Ok(())
    }

    /// The links that win for the attacker, who is to move and has the first `marks`.
    /// `OutOfMemory` if it is full.
    pub fn links(
        &mut self,
        marks: &[Vec<Cell>; 2],
        standing: &[u8],
        limits: &mut Limits,
    ) -> Result<Vec<Link>, Stop> {
        self.index.catch_up(&self.store.claims, limits)?;
        if self.is_full() {
            return Err(Stop::OutOfMemory);
        }
        Ok(self.index.links(&self.store.claims, marks, standing))
    }

    /// Adds `links` to a cover, and notes that their nodes are needed.
    pub fn answer_with(&mut self, links: Vec<Link>, cover: &mut Cover, standing: &[u8]) {
        for link in links {
            self.needed.push(link.to.node);
            cover.add(link, standing, &self.store.claims);
        }
    }

    /// Keeps only the needed nodes. If even they leave little room, it takes more than its budget.
    pub fn forget(&mut self, limits: &mut Limits) -> Result<(), Stop> {
        let old = std::mem::replace(self, Self::new(self.shape, self.budget));
        drop((old.index, old.store.claims));
        self.store.copy(&old.store.nodes, &old.needed, limits)?;
        self.index.catch_up(&self.store.claims, limits)?;
        self.budget.nodes = self.budget.nodes.max(self.bytes() / 4 * 5);
        Ok(())
    }
}
