//! The nodes of a proof that is being written, with their claims.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::limits::{Limits, Stop};
use crate::proof::check::{
    self, BLOCKED, Checked, Claims, FREE, Grid, Link, Node, OWN, Refusal, Statement, View,
};
use crate::{Cell, Cells, Rule, Shape};

/// What a node takes beside its claim.
const NODE_BYTES: usize = 400;

pub struct Store {
    pub claims: Claims,
    nodes: Vec<Node>,
    /// By the hash of a claim, so that nodes which prove the same are written once.
    by_claim: FxHashMap<u64, u32>,
    most_nodes: usize,
    size: [u8; 3],
}

pub fn size(shape: Shape) -> [u8; 3] {
    [shape.width(), shape.height(), shape.k()].map(|number| number as u8)
}

/// The checker's verdict on `file`, within `limits`.
pub fn checked(
    file: &[u8],
    memory: usize,
    limits: &mut Limits,
) -> Result<Result<Checked, Refusal>, Stop> {
    let mut spent = Ok(());
    let checked = check::check(file, memory, || {
        spent = limits.count_node();
        spent.is_ok()
    });
    spent.map(|()| checked)
}

impl Store {
    /// It gives up before it takes much more than `bytes`.
    pub fn new(shape: Shape, bytes: usize) -> Self {
        assert_eq!(shape.rule(), Rule::Freestyle, "a claim holds under no other rule");
        let claims = Claims::new(Grid::new(size(shape)));
        let most_nodes = (bytes / (NODE_BYTES + claims.grid.len())).min(u32::MAX as usize);
        Self {
            claims,
            nodes: Vec::new(),
            by_claim: FxHashMap::default(),
            most_nodes,
            size: size(shape),
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.claims.grid
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn into_nodes(self) -> Vec<Node> {
        self.nodes
    }

    /// Adds `node`, unless another has the same claim.
    pub fn add(&mut self, node: Node) -> Result<View, Stop> {
        let (claim, wins) = self.claims.derive(&node).expect("the writer makes valid nodes");
        self.add_with_claim(node, &claim, wins)
    }

    fn add_with_claim(&mut self, node: Node, claim: &[u8], wins: bool) -> Result<View, Stop> {
        let hash = FxBuildHasher.hash_one(claim);
        let is_same =
            |&node: &usize| self.claims.of(node) == claim && self.claims.wins(node) == wins;
        if let Some(node) = self.by_claim.get(&hash).map(|&node| node as usize).filter(is_same) {
            return Ok(View { node, symmetry: 0 });
        }
        let has_room = self.nodes.try_reserve(1).is_ok() && self.by_claim.try_reserve(1).is_ok();
        if self.nodes.len() >= self.most_nodes || !has_room || !self.claims.reserve(1) {
            return Err(Stop::OutOfMemory);
        }
        self.claims.push(claim, wins);
        self.by_claim.insert(hash, self.nodes.len() as u32);
        self.nodes.push(node);
        Ok(View { node: self.nodes.len() - 1, symmetry: 0 })
    }

    /// Checks a file and adds its nodes. Returns what it says, and where its roots are now.
    pub fn adopt(
        &mut self,
        file: &[u8],
        limits: &mut Limits,
    ) -> Result<Result<(Statement, Vec<View>), Refusal>, Stop> {
        let checked =
            match checked(file, self.most_nodes * (NODE_BYTES + self.grid().len()), limits)? {
                Ok(checked) if checked.statement.size == self.size => checked,
                Ok(_) => {
                    return Ok(Err(Refusal::Invalid("it is for another size of board".into())));
                }
                Err(Refusal::TooLarge(_)) => return Err(Stop::OutOfMemory),
                Err(refusal) => return Ok(Err(refusal)),
            };
        let mut places: Vec<usize> = Vec::new();
        for index in 0..checked.claims.count() {
            limits.count_node()?;
            let mut node = checked.node(file, index).expect("the node was checked");
            if let Node::Replies { listed, otherwise } = &mut node {
                for link in listed.iter_mut().map(|(_, link)| link).chain([otherwise]) {
                    link.to.node = places[link.to.node];
                }
            }
            let (claim, wins) = (checked.claims.of(index), checked.claims.wins(index));
            places.push(self.add_with_claim(node, claim, wins)?.node);
        }
        let roots = checked.roots.iter().map(|&root| View { node: places[root.node], ..root });
        let roots = roots.collect();
        Ok(Ok((checked.statement, roots)))
    }

    /// A free cell that completes a line of the prover's, and that line.
    pub fn winning_move(&self, standing: &[u8]) -> Option<(Cell, usize)> {
        let mut lines = self.grid().lines.iter().enumerate();
        lines.find_map(|(index, line)| {
            let mut lacking = line.iter().filter(|&&cell| standing[cell] != OWN);
            let cell = *lacking.next().filter(|&&cell| standing[cell] == FREE)?;
            lacking.next().is_none().then_some((cell, index))
        })
    }

    /// The opponent's moves that `link` does not answer, where the position meets its need.
    pub fn spoilers<S: Cells>(&self, standing: &[u8], link: Link) -> S {
        let (grid, needed) = (self.grid(), self.claims.before(link));
        let is_tight = |&at: &usize| needed[at] == standing[at] && needed[at] != BLOCKED;
        let on_lines = (grid.cells..grid.len()).filter(is_tight);
        let on_lines = on_lines.flat_map(|line| grid.lines[line - grid.cells].iter().copied());
        let cells = (0..grid.cells).filter(is_tight).chain(on_lines);
        cells.filter(|&cell| standing[cell] == FREE).collect()
    }
}
