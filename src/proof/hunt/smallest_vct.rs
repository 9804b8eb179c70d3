//! Looks for the win by threats that adds the fewest nodes to the proof.
//!
//! It only advises, so it may trust a hash: whatever it says is proven again, node by node.

use rustc_hash::FxHashMap;

use super::path::Path;
use crate::limits::{Limits, Stop};
use crate::play::{Square, Threat, growth, win_by_fours};
use crate::simd::vectorised;

const UNTRIED: u32 = u32::MAX;
const NEVER: f32 = f32::INFINITY;

/// It gives a position up after so many moves, or once a proof seems to take so many nodes.
const MOST_MOVES: u64 = 3000;
const MOST_NODES: f32 = 500.0;
/// After a first proof it looks for a smaller one, with so many moves for each node of the first.
const MOVES_PER_NODE: f32 = 100.0;
/// It stays with a move until that seems this many times as costly as the next.
const PATIENCE: f32 = 1.3;
/// What an answer to one reply, or a node with one answer, adds to the file beside a whole node.
const SMALL: f32 = 0.3;
/// In 64ths: after the defender's own four and its block, this much of the proof is new.
const SHARE_AFTER_FOUR: u8 = 40;
const FOURS_TO_TRY: i32 = 24;

/// How many nodes a proof takes.
#[derive(Clone, Copy)]
struct Size {
    /// A guess at the fewest, which is `known` once nothing smaller is in sight.
    least: f32,
    /// In the smallest proof so far.
    known: f32,
}

impl Size {
    const HOPELESS: Self = Self::exactly(NEVER);

    const fn exactly(size: f32) -> Self {
        Self { least: size, known: size }
    }

    fn about(least: f32) -> Self {
        Self { least, known: NEVER }
    }

    fn is_settled(self) -> bool {
        self.least >= self.known
    }
}

#[derive(Clone, Copy)]
struct Edge {
    square: Square,
    /// In 64ths: how much of what follows is not shared with the other moves.
    share: u8,
    child: u32,
    size: Size,
}

impl Edge {
    fn new(square: Square, least: f32) -> Self {
        Self { square, share: 64, child: UNTRIED, size: Size::about(least) }
    }

    fn share(&self) -> f32 {
        f32::from(self.share) / 64.0
    }
}

#[derive(Clone, Copy)]
struct SizedNode {
    size: Size,
    edges: (u32, u32),
}

pub struct SmallestVct {
    nodes: Vec<SizedNode>,
    edges: Vec<Edge>,
    by_hash: FxHashMap<u64, u32>,
    /// By the two moves before: the move that last won.
    follow_ups: FxHashMap<[u16; 2], Square>,
    bytes: usize,
    /// The count of nodes at which the present call ends.
    until: u64,
}

impl SmallestVct {
    pub fn new(bytes: usize) -> Self {
        let (by_hash, follow_ups) = Default::default();
        Self { nodes: Vec::new(), edges: Vec::new(), by_hash, follow_ups, bytes, until: 0 }
    }

    /// A threat that wins for the attacker, who is to move and has no five, and the size of its proof.
    pub fn winning_move(
        &mut self,
        path: &mut Path,
        limits: &mut Limits,
    ) -> Result<Option<(Square, f32)>, Stop> {
        let used =
            self.nodes.len() * (size_of::<SizedNode>() + 24) + self.edges.len() * size_of::<Edge>();
        if 2 * used > self.bytes && self.size(path.position.hash()).is_none() {
            self.nodes.clear();
            self.edges.clear();
            self.by_hash.clear();
        }
        let root = self.node(path);
        self.until = limits.nodes() + MOST_MOVES;
        if self.nodes[root].size.known == NEVER {
            self.work_on(root, MOST_NODES, path, limits)?;
        }
        let known = self.nodes[root].size.known;
        if known == NEVER {
            return Ok(None);
        }
        self.until = limits.nodes() + (known * MOVES_PER_NODE) as u64;
        self.work_on(root, NEVER, path, limits)?;
        let best = self.edges(root).iter().min_by(|a, b| a.size.known.total_cmp(&b.size.known));
        Ok(best.map(|edge| (edge.square, edge.size.known.max(SMALL))))
    }

    /// The nodes of the smallest win that it has found in the position with this hash.
    pub fn size(&self, hash: u64) -> Option<f32> {
        Some(self.nodes[*self.by_hash.get(&hash)? as usize].size.known).filter(|&size| size < NEVER)
    }

    fn edges(&self, id: usize) -> &[Edge] {
        let (start, end) = self.nodes[id].edges;
        &self.edges[start as usize..end as usize]
    }

    /// Works until the node has its first proof or is settled, or seems to need `limit` nodes or more.
    fn work_on(
        &mut self,
        id: usize,
        limit: f32,
        path: &mut Path,
        limits: &mut Limits,
    ) -> Result<(), Stop> {
        let was_open = self.nodes[id].size.known == NEVER;
        loop {
            let size = self.nodes[id].size;
            let has_first_proof = was_open && size.known < NEVER;
            if has_first_proof
                || size.is_settled()
                || size.least >= limit
                || limits.nodes() >= self.until
            {
                if has_first_proof
                    && path.is_attacking()
                    && let Some(edge) = self.edges(id).iter().find(|edge| edge.size.known < NEVER)
                {
                    self.follow_ups.insert(last_moves(path), edge.square);
                }
                return Ok(());
            }
            limits.count_node()?;
            let (index, child_limit) = self.next_edge(id, limit, path.is_attacking());
            let Edge { square, child, .. } = self.edges[index];
            path.make(square);
            let child = if child == UNTRIED { self.node(path) } else { child as usize };
            let result = self.work_on(child, child_limit, path, limits);
            path.unmake();
            (self.edges[index].child, self.edges[index].size) =
                (child as u32, self.nodes[child].size);
            self.update(id, path.is_attacking());
            result?;
        }
    }

    /// The attacker's most promising move or the defender's hardest, and the size that would change that.
    fn next_edge(&self, id: usize, limit: f32, is_attacking: bool) -> (usize, f32) {
        let (SizedNode { size, edges: (start, _), .. }, edges) = (self.nodes[id], self.edges(id));
        let open = || edges.iter().enumerate().filter(|(_, edge)| !edge.size.is_settled());
        let (index, edge) = if is_attacking {
            open().min_by(|a, b| a.1.size.least.total_cmp(&b.1.size.least))
        } else {
            let gap = |edge: &Edge| match edge.size.known {
                NEVER => edge.size.least,
                known => -1.0 / (known - edge.size.least),
            };
            open().max_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
        }
        .expect("a node that is not settled has such a move");
        let mut child_limit = edge.size.least + (limit - size.least) / edge.share();
        if is_attacking {
            let others = open().filter(|&(other, _)| other != index);
            let second = others.fold(NEVER, |least, (_, edge)| least.min(edge.size.least));
            child_limit = child_limit.min(second * PATIENCE).min(size.known);
        }
        (start as usize + index, child_limit.max(edge.size.least * 1.01 + 0.01))
    }

    fn update(&mut self, id: usize, is_attacking: bool) {
        let edges = self.edges(id).iter();
        self.nodes[id].size = if is_attacking {
            edges.fold(Size::HOPELESS, |best, edge| Size {
                least: best.least.min(edge.size.least),
                known: best.known.min(edge.size.known),
            })
        } else {
            edges.fold(Size::exactly(1.0), |total, edge| Size {
                least: total.least + edge.share() * edge.size.least + SMALL,
                known: total.known + edge.share() * edge.size.known + SMALL,
            })
        };
    }

    fn set_win(&mut self, id: usize, square: Square) {
        let (start, size) = (self.edges.len() as u32, Size::exactly(0.0));
        self.edges.push(Edge { size, ..Edge::new(square, 0.0) });
        self.nodes[id] = SizedNode { size, edges: (start, start + 1) };
    }

    fn node(&mut self, path: &mut Path) -> usize {
        let new = self.nodes.len();
        let id = *self.by_hash.entry(path.position.hash()).or_insert(new as u32) as usize;
        if id != new {
            return id;
        }
        let start = self.edges.len();
        self.nodes.push(SizedNode { size: Size::HOPELESS, edges: (start as u32, start as u32) });
        let (mover, opponent) = (path.position.mover(), path.position.opponent());
        let plain =
            mover.fives.first().or(mover.forks.first().filter(|_| opponent.fives.is_empty()));
        match (path.is_attacking(), plain) {
            (true, Some(square)) => self.set_win(id, square),
            (false, Some(_)) => {}
            (false, None) if opponent.fives.has_several() => {
                self.nodes[id].size = Size::exactly(SMALL)
            }
            (true, None) if opponent.fives.has_several() => {}
            (is_attacking, None) => {
                let is_listed = vectorised(
                    #[inline(always)]
                    || {
                        if is_attacking {
                            self.list_threats(path);
                        }
                        is_attacking || self.list_defences(path)
                    },
                );
                if is_listed {
                    self.nodes[id].edges.1 = self.edges.len() as u32;
                    self.update(id, is_attacking);
                }
            }
        }
        id
    }

    #[inline(always)]
    fn list_threats(&mut self, path: &mut Path) {
        let by_fours = win_by_fours(&mut path.position, &mut { FOURS_TO_TRY });
        let (size, position) = (guess(path.estimate()), &path.position);
        if let Some(block) = position.opponent().fives.first() {
            self.edges.push(Edge::new(block, size));
            return;
        }
        let (forced, start) = (position.forced_replies(), self.edges.len());
        let mut top = i32::MIN;
        for square in forced.as_ref().unwrap_or(position.free()).iter() {
            let threat = position.threat(square, path.attacker);
            if threat >= Threat::Three {
                let preference = path.preference(square);
                top = top.max(preference);
                if threat >= Threat::OpenThree {
                    self.edges.push(Edge::new(square, preference as f32));
                }
            }
        }
        let follow_up = self.follow_ups.get(&last_moves(path)).copied();
        for edge in &mut self.edges[start..] {
            let mut least = size * growth(0.64 * (top as f32 - edge.size.least));
            if follow_up == Some(edge.square) {
                least = least.min(size * 0.7);
            }
            if let Some((_, plies)) = by_fours.filter(|&(four, _)| four == edge.square) {
                least = least.min(plies as f32 * SMALL);
            }
            edge.size.least = least;
        }
    }

    /// `false` if the defender is under no threat, or wins first.
    #[inline(always)]
    fn list_defences(&mut self, path: &mut Path) -> bool {
        let Some(replies) = path.position.forced_replies() else { return false };
        let is_four = !path.position.opponent().fives.is_empty();
        if !is_four && win_by_fours(&mut path.position, &mut { FOURS_TO_TRY }).is_some() {
            return false;
        }
        let size = guess(path.estimate());
        let top = replies.iter().map(|square| path.preference(square)).max().unwrap_or(0);
        for square in replies.iter() {
            let behind = (top - path.preference(square)) as f32;
            let mut edge = Edge::new(square, size * 0.6 * growth(-0.64 * behind));
            if !is_four && path.position.mover().fours.contains(square) {
                edge.share = SHARE_AFTER_FOUR;
            }
            self.edges.push(edge);
        }
        true
    }
}

fn last_moves(path: &Path) -> [u16; 2] {
    [1, 2].map(|plies| path.position.played_ago(plies).0)
}

/// The size of a proof, from the network's estimate for the attacker.
fn guess(estimate: i32) -> f32 {
    1.0 + 40.0 * growth(-0.34 * estimate as f32)
}
