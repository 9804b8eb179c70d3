//! The nodes of a proof that is being written, packed as in its file.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::encode::{Encoder, encode, relinked};
use crate::limits::{Limits, Stop};
use crate::proof::check::{self, Checked, Grid, Node, Reader, Refusal, Statement, View};
use crate::{Rule, Shape};

/// What a node takes beside its claim, here and in the writer's tables.
const NODE_BYTES: usize = 150;

pub struct Nodes {
    size: [u8; 3],
    grid: Grid,
    packed: Encoder,
    starts: Vec<usize>,
    /// By two hashes of a claim and whether it wins, so that nodes which prove the same are written
    /// once. If both were to collide, the checker would refuse the file.
    by_claim: FxHashMap<(u64, u32, bool), u32>,
    most: usize,
}

/// A file that has passed the checker, and where each of its nodes is now.
pub struct Adopted {
    pub checked: Checked,
    pub places: Vec<usize>,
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

impl Nodes {
    /// It gives up before the nodes and their claims take much more than `bytes`.
    pub fn new(shape: Shape, bytes: usize) -> Self {
        assert_eq!(shape.rule(), Rule::Freestyle, "a claim holds under no other rule");
        let grid = Grid::new(size(shape));
        Self {
            size: size(shape),
            packed: Encoder::new(grid.cells),
            starts: Vec::new(),
            by_claim: FxHashMap::default(),
            most: (bytes / (NODE_BYTES + grid.len())).min(u32::MAX as usize),
            grid,
        }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn get(&self, place: usize) -> Node {
        let mut reader = Reader { rest: &self.packed.bytes[self.starts[place]..] };
        reader.node(&self.grid, place).expect("the writer makes valid nodes")
    }

    /// All the nodes, as a file holds them.
    pub fn packed(&self) -> &[u8] {
        &self.packed.bytes
    }

    /// About what one node takes, with its claim.
    pub fn node_bytes(&self) -> usize {
        NODE_BYTES + self.grid.len()
    }

    /// Adds `node`, unless another has the same claim. Returns the place of the one that is kept.
    pub fn add(&mut self, node: &Node, claim: &[u8], wins: bool) -> Result<usize, Stop> {
        let key = (FxBuildHasher.hash_one(claim), crc32fast::hash(claim), wins);
        if let Some(&place) = self.by_claim.get(&key) {
            return Ok(place as usize);
        }
        let place = self.count();
        let has_room = self.starts.try_reserve(1).is_ok()
            && self.by_claim.try_reserve(1).is_ok()
            && self.packed.bytes.try_reserve(self.node_bytes()).is_ok();
        if place >= self.most || !has_room {
            return Err(Stop::OutOfMemory);
        }
        self.by_claim.insert(key, place as u32);
        self.starts.push(self.packed.bytes.len());
        self.packed.node(node);
        Ok(place)
    }

    /// Checks a file and adds its nodes.
    pub fn adopt(
        &mut self,
        file: &[u8],
        limits: &mut Limits,
    ) -> Result<Result<Adopted, Refusal>, Stop> {
        let checked = match checked(file, self.most * self.node_bytes(), limits)? {
            Ok(checked) if checked.statement.size == self.size => checked,
            Ok(_) => return Ok(Err(Refusal::Invalid("it is for another size of board".into()))),
            Err(Refusal::TooLarge(_)) => return Err(Stop::OutOfMemory),
            Err(refusal) => return Ok(Err(refusal)),
        };
        let (claims, mut places) = (&checked.claims, Vec::new());
        for index in 0..claims.count() {
            limits.count_node()?;
            let node = relinked(checked.node(file, index).expect("the node was checked"), &places);
            places.push(self.add(&node, claims.of(index), claims.wins(index))?);
        }
        Ok(Ok(Adopted { checked, places }))
    }

    /// The file of the nodes that `roots` lead to.
    pub fn file(&self, statement: &Statement, roots: &[View]) -> Vec<u8> {
        encode(statement, self.count(), |place| self.get(place), roots)
    }
}
