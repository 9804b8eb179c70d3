//! Sound proofs of wins by threats, on a board of any size.
//!
//! Only the attacker's moves are chosen by guesswork. The defender gets every move that could
//! matter: against a five, the block; against a fork, `Position::defences`; and against a quiet move,
//! the zone of the proof that follows a pass. The search always works where least seems left to do.
//!
//! Those short cuts hold under freestyle alone. Under any other rule the defender tries every move.

mod follow;
#[cfg(test)]
mod tests;
mod tree;
mod work;
mod zone;

use super::candidates::Candidate;
use super::search::DECISIVE;
use super::table::TranspositionTable;
use super::vcf::win_by_fours;
use super::{Evaluator, Network, Policy, Position, Square, Squares, Threat};
use crate::limits::{Limits, Stop};
use crate::{Board, Marks, Player};
use tree::{Edge, HOPELESS, Id, PROVEN, Tree, UNTRIED};
use work::EASY;

/// The most fours that one look for a win by fours tries.
const VCF_EFFORT: i32 = 24;

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attacks {
    /// Those that threaten to win at once. It tries them all, so a failure means that there is no VCF.
    Fours,
    /// Also those that threaten a `winning_fork`. It tries them all, so a failure means that there is no VCT.
    Threats,
    /// Those that the network likes, quiet ones included.
    Likely,
}

pub struct ThreatSearch<'a> {
    position: Position,
    evaluator: Evaluator<'a>,
    attacker: Player,
    /// `Likely`, unless it is set before the search starts.
    pub attacks: Attacks,
    tree: Tree,
    bytes: usize,
    /// Whether it has given up for lack of memory.
    pub is_full: bool,
}

/// What a descent carries along.
struct Context<'a, 'b> {
    /// The player's transposition table, whose winning moves are tried first.
    table: Option<&'a TranspositionTable>,
    limits: &'a mut Limits<'b>,
}

impl<'a> ThreatSearch<'a> {
    /// Either side may be to move in `root`.
    pub fn new(root: Position, evaluator: Evaluator<'a>, attacker: Player, bytes: usize) -> Self {
        Self {
            position: root,
            evaluator,
            attacker,
            attacks: Attacks::Likely,
            tree: Tree::default(),
            bytes,
            is_full: false,
        }
    }

    pub fn of<S: Marks>(board: &Board<S>, attacker: Player, bytes: usize) -> Self {
        let root = Position::new(board);
        let evaluator = Evaluator::new(Network::for_shape(board.shape()), &root);
        Self::new(root, evaluator, attacker, bytes)
    }

    /// Whether it proves a win. `false` proves nothing. After a stop, it goes on from where it was.
    pub fn prove(
        &mut self,
        table: Option<&TranspositionTable>,
        limits: &mut Limits,
    ) -> Result<bool, Stop> {
        let mut context = Context { table, limits };
        if self.tree.nodes.is_empty() {
            self.create(Tree::ROOT, None, &mut context);
        }
        self.work_on(Tree::ROOT, HOPELESS, None, &mut context)?;
        Ok(self.is_proven())
    }

    pub fn is_proven(&self) -> bool {
        self.tree.nodes.first().is_some_and(|root| root.work == PROVEN)
    }

    fn is_attacking(&self) -> bool {
        self.position.turn() == self.attacker
    }

    /// Works on a node until it is proven, or seems to need `limit` or more. A `twin` is a proven
    /// node much like it, whose moves are tried first.
    fn work_on(
        &mut self,
        id: Id,
        limit: f32,
        twin: Option<Id>,
        context: &mut Context,
    ) -> Result<(), Stop> {
        while self.tree[id].work != PROVEN && self.tree[id].work < limit && !self.is_full {
            context.limits.count_node()?;
            let (index, child_limit) = self.next_edge(id, limit);
            let Edge { square, child, .. } = self.tree.edges(id)[index];
            let twin = self.twin_after(id, square, twin);
            self.position.make_or_pass(square);
            let known = Some(child).filter(|&child| child != UNTRIED);
            let child = known
                .or_else(|| self.tree.find(&self.position))
                .unwrap_or_else(|| self.create(id, twin, context));
            let mut result = self.work_on(child, child_limit, twin, context);
            let work = self.tree[child].work;
            let mut zone = None;
            if square == Square::NONE && work == PROVEN {
                match zone::of_proof(
                    &self.tree,
                    child,
                    &mut self.position,
                    self.attacker,
                    context.limits,
                ) {
                    Ok(squares) => zone = Some(squares),
                    Err(stop) => result = Err(stop),
                }
            }
            self.position.unmake();
            if let Some(zone) = zone {
                self.tree.nodes[id as usize].after_pass = child;
                self.list_replies(id, &zone, work::AFTER_PASS);
            } else {
                // A pass alone proves nothing, so it keeps some work until its zone is known.
                let work = if square == Square::NONE { work.max(EASY) } else { work };
                self.tree.edges_mut(id)[index] = Edge { square, child, work };
            }
            self.update(id);
            result?;
        }
        Ok(())
    }

    /// The attacker's easiest move or the defender's hardest, and how much work would change that.
    fn next_edge(&self, id: Id, limit: f32) -> (usize, f32) {
        let edges = self.tree.edges(id);
        let works = || edges.iter().map(|edge| edge.work).enumerate();
        let by_work = |a: &(usize, f32), b: &(usize, f32)| a.1.total_cmp(&b.1);
        let (index, work) = if self.is_attacking() {
            works().min_by(by_work)
        } else {
            works().rev().max_by(by_work)
        }
        .expect("a node with no move is settled");
        let slack = limit - self.tree[id].work;
        let child_limit = if self.is_attacking() {
            let second = works()
                .filter(|&(other, _)| other != index)
                .map(|(_, work)| work)
                .fold(HOPELESS, f32::min);
            // Staying a little longer than is due saves much going up and down.
            (work + slack).min(second * work::PATIENCE)
        } else if edges[index].square == Square::NONE {
            work + slack / work::PER_PASS
        } else {
            work + slack
        };
        (index, child_limit.max(work * 1.01))
    }

    fn twin_after(&self, id: Id, square: Square, twin: Option<Id>) -> Option<Id> {
        let same_move = twin.and_then(|twin| {
            self.tree.edges(twin).iter().find(|edge| edge.square == square && edge.work == PROVEN)
        });
        if same_move.is_some() || self.is_attacking() {
            return same_move.map(|edge| edge.child);
        }
        let after_pass =
            if square == Square::NONE { twin } else { Some(id) }.map(|id| self.tree[id].after_pass);
        after_pass
            .filter(|&child| child != UNTRIED)
            .or(self.tree.proven_edge(id).map(|edge| edge.child))
    }

    fn update(&mut self, id: Id) {
        let edges = self.tree.edges(id);
        let works = edges.iter().map(|edge| edge.work);
        self.tree.nodes[id as usize].work = match edges {
            _ if self.is_attacking() => match works.fold(HOPELESS, f32::min) {
                PROVEN => PROVEN,
                work => work + work::PER_MOVE,
            },
            [Edge { square: Square::NONE, work, .. }] => work::PER_PASS * work + work::OF_ZONE,
            _ => works.fold(PROVEN, |total, work| total + work),
        };
    }

    fn create(&mut self, parent: Id, twin: Option<Id>, context: &mut Context) -> Id {
        self.is_full = !self.tree.make_room(self.bytes);
        let id = self.tree.add(&self.position, parent);
        match self.plain_winner() {
            Some(winner) if winner == self.attacker => self.tree.nodes[id as usize].work = PROVEN,
            None if self.position.has_legal_move() => {
                if self.is_attacking() {
                    self.list_attacks(id, twin, context)
                } else {
                    self.list_defences(id, context)
                };
            }
            _ => {}
        }
        id
    }

    /// The side that wins in four plies at most, by a five or a fork that is there already.
    fn plain_winner(&mut self) -> Option<Player> {
        let position = &mut self.position;
        let is_free = position.opponent().fives.is_empty();
        if !position.mover().fives.is_empty() || is_free && position.winning_fork().is_some() {
            return Some(position.turn());
        }
        position.cannot_block().then_some(position.turn().other())
    }

    fn by_fours(&mut self, context: &mut Context) -> Option<Square> {
        let mut effort = VCF_EFFORT;
        let win = win_by_fours(&mut self.position, &mut effort);
        context.limits.add_nodes((VCF_EFFORT - effort) as u64);
        win.map(|(four, _)| four)
    }

    /// More work the worse the network finds the position for the attacker.
    fn difficulty(&mut self) -> f32 {
        let estimate =
            self.evaluator.evaluate(&self.position) * if self.is_attacking() { 1 } else { -1 };
        work::difficulty(estimate)
    }

    fn list_attacks(&mut self, id: Id, twin: Option<Id>, context: &mut Context) {
        if let Some(four) = self.by_fours(context) {
            self.tree.set_edges(id, [(four, EASY)]);
            return self.update(id);
        }
        let (difficulty, position) = (self.difficulty(), &self.position);
        let policy = self.evaluator.policy(position);
        let entry = context
            .table
            .and_then(|table| table.get(position.hash()))
            .filter(|entry| entry.score >= DECISIVE);
        let (from_table, twinned) = (
            entry.map(|entry| entry.best),
            twin.and_then(|twin| self.tree.proven_edge(twin)).map(|edge| edge.square),
        );
        let least = match self.attacks {
            Attacks::Likely => None,
            Attacks::Fours => Some(Threat::Four),
            Attacks::Threats => Some(Threat::Three),
        };
        let candidates = match position.forced_replies() {
            _ if least.is_some() && position.opponent().fives.is_empty() => {
                let is_attack =
                    |&square: &Square| Some(position.threat(square, self.attacker)) >= least;
                candidates(
                    &policy,
                    position,
                    position
                        .free()
                        .iter()
                        .filter(is_attack)
                        .filter(|&square| position.is_legal(square)),
                )
            }
            Some(replies) => candidates(&policy, position, replies.iter()),
            None => candidates(
                &policy,
                position,
                position.in_sight().filter(|&square| position.may_play(square)),
            ),
        };
        let top = candidates.iter().max().map_or(0, |best| best.preference());
        let edges = candidates.into_iter().filter_map(|candidate| {
            let (square, behind) = (candidate.square(), top - candidate.preference());
            let is_threat = position.threat(square, self.attacker) >= Threat::OpenThree;
            let work = work::of_attack(difficulty, behind, is_threat);
            match Some(square) {
                same if same == from_table => Some((square, EASY)),
                same if same == twinned => Some((square, work::TWINNED)),
                _ => (least.is_some() || is_threat || behind < work::WIDEST)
                    .then_some((square, work)),
            }
        });
        self.tree.set_edges(id, edges);
        self.update(id);
    }

    /// Whether the attacker's last move, which made no four, is one that it may use.
    fn is_allowed_without_a_four(&mut self) -> bool {
        match self.attacks {
            Attacks::Fours => false,
            Attacks::Threats => {
                self.position.after(Square::NONE, |next| next.winning_fork().is_some())
            }
            Attacks::Likely => true,
        }
    }

    fn list_defences(&mut self, id: Id, context: &mut Context) {
        if self.position.opponent().fives.is_empty()
            && (!self.is_allowed_without_a_four() || self.by_fours(context).is_some())
        {
            return;
        }
        match self.position.forced_replies() {
            likely
                if !self.position.is_freestyle() && self.position.opponent().fives.is_empty() =>
            {
                // Trying every move pays only where the attacker threatens to win by fours.
                let has_vcf =
                    |next: &mut Position| win_by_fours(next, &mut { VCF_EFFORT }).is_some();
                if likely.is_none() && !self.position.after(Square::NONE, has_vcf) {
                    return;
                }
                let replies = self.position.every_defence();
                context.limits.add_nodes(self.position.free_count() as u64);
                self.list_replies(
                    id,
                    &replies,
                    if likely.is_some() { 1.0 } else { work::AFTER_PASS },
                );
            }
            Some(replies) if self.position.opponent().fives.is_empty() => {
                self.list_replies(id, &replies, 1.0)
            }
            Some(block) => self.tree.set_edges(id, block.iter().map(|square| (square, EASY))),
            None => {
                let work = self.difficulty() * work::AFTER_PASS;
                self.tree.set_edges(id, [(Square::NONE, work)]);
            }
        }
        self.update(id);
    }

    fn list_replies(&mut self, id: Id, replies: &Squares, share: f32) {
        let work = self.difficulty() * share;
        let policy = self.evaluator.policy(&self.position);
        let mut candidates = candidates(&policy, &self.position, replies.iter());
        candidates.sort_unstable_by(|a, b| b.cmp(a));
        let top = candidates.first().map_or(0, |best| best.preference());
        let work_of = |reply: &Candidate| work::of_reply(work, top - reply.preference());
        self.tree.set_edges(id, candidates.iter().map(|reply| (reply.square(), work_of(reply))));
    }
}

fn candidates(
    policy: &Policy,
    position: &Position,
    squares: impl Iterator<Item = Square>,
) -> Vec<Candidate> {
    squares.map(|square| Candidate::new(square, policy.preference(position.info(square)))).collect()
}
