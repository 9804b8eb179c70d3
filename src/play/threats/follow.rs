//! Reading a proof out of a threat search.

use super::tree::{HOPELESS, Id, PROVEN, Tree};
use super::{Context, ThreatSearch};
use crate::limits::{Limits, Stop};
use crate::play::{Position, Square};
use crate::{Cell, Cells, WideSet};

impl ThreatSearch<'_> {
    /// A game that follows the proof to its end, once there is one.
    pub fn line(&self) -> Vec<Cell> {
        let (mut position, mut line, mut id) =
            (self.position.clone(), Vec::new(), Some(Tree::ROOT));
        loop {
            let edge = id.and_then(|id| self.tree.proven_edge(id));
            let plain = || plain_move(&mut position);
            let Some(square) = edge.map(|edge| edge.square).or_else(plain) else { return line };
            line.push(square.cell(position.shape()));
            if position.completes_line(square) {
                return line;
            }
            position.make(square);
            id = edge.map(|edge| edge.child);
        }
    }

    /// The attacker's move after `moves` from the root, in which `None` is a pass. It searches where
    /// the proof so far does not say, and gives `None` if that fails.
    pub fn winning_move_after(
        &mut self,
        moves: &[Option<Cell>],
        limits: &mut Limits,
    ) -> Result<Option<Cell>, Stop> {
        let mut context = Context { table: None, limits };
        if self.is_full || self.tree.nodes.is_empty() {
            (self.tree, self.is_full) = (Tree::default(), false);
            self.create(Tree::ROOT, None, &mut context);
        }
        let (mut id, mut twin): (Id, _) = (Tree::ROOT, None);
        for square in self.squares(moves) {
            twin = self.twin_after(id, square, twin);
            self.position.make_or_pass(square);
            id = self
                .tree
                .find(&self.position)
                .unwrap_or_else(|| self.create(id, twin, &mut context));
        }
        let result = self.work_on(id, HOPELESS, twin, &mut context);
        let square = self.tree.proven_edge(id).map(|edge| edge.square).or(self
            .position
            .mover()
            .forks
            .first());
        moves.iter().for_each(|_| self.position.unmake());
        result?;
        Ok(square
            .filter(|_| self.tree[id].work == PROVEN)
            .map(|square| square.cell(self.position.shape())))
    }

    pub fn position_after(&self, moves: &[Option<Cell>]) -> Position {
        let mut position = self.position.clone();
        self.squares(moves).for_each(|square| position.make_or_pass(square));
        position
    }

    /// Of `cells`, which must not be empty, the one that the network would play after `moves`.
    pub fn likeliest_after(&self, moves: &[Option<Cell>], cells: WideSet) -> Cell {
        let position = self.position_after(moves);
        let info = |cell| position.info(Square::of(cell, position.shape()));
        let liking = |&cell: &Cell| self.evaluator.network.preference(info(cell), position.turn());
        cells.iter().max_by_key(liking).expect("there is a cell to choose")
    }

    fn squares<'m>(&self, moves: &'m [Option<Cell>]) -> impl Iterator<Item = Square> + use<'m> {
        let shape = self.position.shape();
        moves.iter().map(move |cell| cell.map_or(Square::NONE, |cell| Square::of(cell, shape)))
    }
}

/// The next move where the proof has no more to say: a five, a block or a fork is all that is left.
fn plain_move(position: &mut Position) -> Option<Square> {
    let is_free = position.opponent().fives.is_empty();
    let own =
        position.mover().fives.first().or_else(|| is_free.then(|| position.winning_fork())?);
    let opponent = position.opponent();
    let mut hopeless =
        opponent.fives.iter().chain(opponent.forks.iter()).chain(position.free().iter());
    own.or_else(|| hopeless.find(|&square| position.is_legal(square)))
}
