//! The positions that a threat search has met, each stored once.

use rustc_hash::FxHashMap;

use crate::Player;
use crate::play::{Position, Square};

pub type Id = u32;
/// The child of a move that has not been tried.
pub const UNTRIED: Id = Id::MAX;
/// The work left on a position that the attacker is proven to win.
pub const PROVEN: f32 = 0.0;
/// The work left on a position that the search has given up.
pub const HOPELESS: f32 = f32::INFINITY;

/// A move, or with `Square::NONE` a pass.
#[derive(Clone, Copy)]
pub struct Edge {
    pub square: Square,
    pub child: Id,
    /// A guess at the work that its proof still needs.
    pub work: f32,
}

#[derive(Clone, Copy)]
pub struct TreeNode {
    pub work: f32,
    /// Once it is proven for the defender's pass: the position after that pass.
    pub after_pass: Id,
    edges: (u32, u32),
    /// One way to get here, by which a position is told from another with the same hash.
    parent: Id,
    last: (Square, Player),
    free: u16,
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<TreeNode>,
    edges: Vec<Edge>,
    by_hash: FxHashMap<u64, Id>,
}

impl std::ops::Index<Id> for Tree {
    type Output = TreeNode;

    fn index(&self, id: Id) -> &TreeNode {
        &self.nodes[id as usize]
    }
}

impl Tree {
    pub const ROOT: Id = 0;

    /// Makes room for another node. `false` if that would pass `bytes`, or if memory is short.
    pub fn make_room(&mut self, bytes: usize) -> bool {
        let used =
            self.nodes.len() * (size_of::<TreeNode>() + 20) + self.edges.len() * size_of::<Edge>();
        // A list that doubles holds three times its contents for a moment.
        3 * used < bytes
            && self.nodes.try_reserve(1).is_ok()
            && self.by_hash.try_reserve(1).is_ok()
            && self.edges.try_reserve(2 * crate::MAX_CELLS).is_ok()
    }

    pub fn edges(&self, id: Id) -> &[Edge] {
        &self.edges[self[id].edges.0 as usize..self[id].edges.1 as usize]
    }

    pub fn edges_mut(&mut self, id: Id) -> &mut [Edge] {
        let (start, end) = self[id].edges;
        &mut self.edges[start as usize..end as usize]
    }

    pub fn set_edges(&mut self, id: Id, moves: impl IntoIterator<Item = (Square, f32)>) {
        let start = self.edges.len() as u32;
        self.edges.extend(moves.into_iter().map(|(square, work)| Edge {
            square,
            child: UNTRIED,
            work,
        }));
        self.nodes[id as usize].edges = (start, self.edges.len() as u32);
    }

    /// The first move of a node that is proven.
    pub fn proven_edge(&self, id: Id) -> Option<&Edge> {
        self.edges(id).iter().find(|edge| edge.work == PROVEN)
    }

    /// The hash only points to a node. It counts if it has the same marks, one by one.
    pub fn find(&self, position: &Position) -> Option<Id> {
        let id = *self.by_hash.get(&position.hash())?;
        let mut path = std::iter::successors(Some(id), |&id| Some(self[id].parent))
            .take_while(|&id| id != Self::ROOT);
        let is_here = |(square, side)| square == Square::NONE || position.holds(square, side);
        let is_same = usize::from(self[id].free) == position.free_count()
            && self[id].last.1 != position.turn();
        (is_same && path.all(|id| is_here(self[id].last))).then_some(id)
    }

    pub fn add(&mut self, position: &Position, parent: Id) -> Id {
        let (id, last) =
            (self.nodes.len() as Id, (position.played_ago(1), position.turn().other()));
        let free = position.free_count() as u16;
        self.nodes.push(TreeNode {
            work: HOPELESS,
            after_pass: UNTRIED,
            edges: (0, 0),
            parent,
            last,
            free,
        });
        self.by_hash.insert(position.hash(), id);
        id
    }
}
