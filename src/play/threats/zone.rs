//! The squares on which a mark of the defender could spoil a proof.
//!
//! The zone of order n has every square that the attacker plays or threatens, and every square of a
//! line in which n more marks would let the defender go faster. Extra marks spoil nothing if, for
//! each n, fewer than n of them lie in the zone of order n. Where the proof dismisses moves unseen,
//! the defender has one mark more to spend, so the order rises by one.

use rustc_hash::FxHashSet;

use super::tree::{Id, Tree, UNTRIED};
use crate::Player;
use crate::limits::{Limits, Stop};
use crate::play::{Position, Square, Squares, Threat};

/// The zone of order 1 of a proven node, whose position is `position`.
pub fn of_proof(
    tree: &Tree,
    id: Id,
    position: &mut Position,
    attacker: Player,
    limits: &mut Limits,
) -> Result<Squares, Stop> {
    let mut walk =
        Walk { tree, position, attacker, zone: Squares::default(), seen: FxHashSet::default() };
    walk.add(id, 1, limits).map(|()| walk.zone)
}

struct Walk<'a> {
    tree: &'a Tree,
    position: &'a mut Position,
    attacker: Player,
    zone: Squares,
    seen: FxHashSet<(Id, usize)>,
}

impl Walk<'_> {
    fn add(&mut self, id: Id, order: usize, limits: &mut Limits) -> Result<(), Stop> {
        if !self.seen.insert((id, order)) {
            return Ok(());
        }
        limits.count_node()?;
        let (tree, forcing) = (self.tree, *self.position.forcing(self.attacker));
        if self.position.turn() == self.attacker {
            if let Some(edge) = tree.proven_edge(id) {
                return self.follow(edge.square, edge.child, order, limits);
            }
            match forcing.fives.first() {
                Some(five) => self.zone.set(five, true),
                None => self.add_forks(forcing.forks.iter().take(1), order),
            }
            return Ok(());
        }
        if !forcing.fives.is_empty() {
            self.zone.extend(forcing.fives.iter());
            self.add_counter_lines(order);
        } else if !forcing.forks.is_empty() {
            self.add_forks(forcing.forks.iter(), order + 1);
        } else {
            debug_assert_ne!(tree[id].after_pass, UNTRIED);
            self.add_counter_lines(order);
            self.follow(Square::NONE, tree[id].after_pass, order + 1, limits)?;
        }
        tree.edges(id)
            .iter()
            .try_for_each(|edge| self.follow(edge.square, edge.child, order, limits))
    }

    fn follow(
        &mut self,
        square: Square,
        child: Id,
        order: usize,
        limits: &mut Limits,
    ) -> Result<(), Stop> {
        self.zone.extend(Some(square).filter(|&square| square != Square::NONE));
        self.position.make_or_pass(square);
        let result = self.add(child, order, limits);
        self.position.unmake();
        result
    }

    fn add_forks(&mut self, forks: impl Iterator<Item = Square>, order: usize) {
        for fork in forks {
            self.zone.set(fork, true);
            self.zone.extend(self.position.wins_after(fork, self.attacker));
        }
        self.add_counter_lines(order);
    }

    /// Adds the defender's lines that `order` more marks would bring to a four.
    fn add_counter_lines(&mut self, order: usize) {
        let (position, defender) = (&*self.position, self.attacker.other());
        let least = match order {
            1 => return self.zone.extend(position.forcing(defender).fours.iter()),
            2 => Threat::Three,
            3 => Threat::Two,
            _ => Threat::None,
        };
        self.zone.extend(
            position.free().iter().filter(|&square| position.threat(square, defender) >= least),
        );
    }
}
