//! The nodes of the finished parts, and the positions that their roots serve.

use crate::limits::{Limits, Stop};
use crate::proof::check::{FREE, Link, Node, OWN, Refusal, Statement, View, meets};
use crate::proof::write::{Cover, Store, standing};
use crate::{Board, Cell, Cells, Player, Shape, WideSet};

/// That one side gets its way in a position.
#[derive(Clone, Copy)]
pub struct Success {
    pub side: Player,
    /// Its cell means nothing unless that side is to move.
    pub link: Link,
}

pub struct Known {
    pub store: Store,
    /// Every view of the parts' roots, and of the nodes that join them, with its claim.
    roots: Vec<(View, Vec<u8>)>,
}

impl Known {
    pub fn new(shape: Shape, bytes: usize) -> Self {
        Self { store: Store::new(shape, bytes), roots: Vec::new() }
    }

    /// Takes in a part, and returns what it says.
    pub fn add(
        &mut self,
        file: &[u8],
        limits: &mut Limits,
    ) -> Result<Result<Statement, Refusal>, Stop> {
        Ok(self.store.adopt(file, limits)?.map(|(statement, roots)| {
            roots.iter().for_each(|root| self.add_root(root.node));
            statement
        }))
    }

    /// Makes a node of a cover that leaves no move open. `side` is the one that answers.
    pub fn join(&mut self, cover: &Cover, side: Player) -> Result<Success, Stop> {
        let to = self.store.add(cover.node())?;
        self.add_root(to.node);
        Ok(Success { side, link: Link { cell: 0, to } })
    }

    fn add_root(&mut self, node: usize) {
        if self.roots.iter().all(|(view, _)| view.node != node) {
            let views = (0..self.store.grid().images.len()).map(|symmetry| View { node, symmetry });
            self.roots.extend(views.map(|view| (view, self.store.claims.seen(view))));
        }
    }

    pub fn standing(&self, board: &Board<WideSet>, side: Player) -> Vec<u8> {
        standing(self.store.grid(), board.marks(side), board.marks(side.other()))
    }

    /// The win of `attacker` in an unfinished game, or a defence against it, if either is known.
    pub fn success(
        &mut self,
        board: &Board<WideSet>,
        attacker: Player,
    ) -> Result<Option<Success>, Stop> {
        let mover = board.turn();
        let [moving, waiting] = [mover, mover.other()].map(|side| self.standing(board, side));
        if let Some((cell, line)) = self.store.winning_move(&moving) {
            let link = Link { cell, to: self.store.add(Node::Line(line))? };
            return Ok(Some(Success { side: mover, link }));
        }
        let serves = |side, view: View| side != attacker || self.store.claims.wins(view.node);
        Ok(self.roots.iter().find_map(|&(to, ref claim)| {
            if serves(mover.other(), to) && meets(&waiting, claim) {
                return Some(Success { side: mover.other(), link: Link { cell: 0, to } });
            }
            let cell = self.move_to_meet(&moving, claim, board).filter(|_| serves(mover, to))?;
            Some(Success { side: mover, link: Link { cell, to } })
        }))
    }

    fn move_to_meet(&self, standing: &[u8], claim: &[u8], board: &Board<WideSet>) -> Option<Cell> {
        let grid = self.store.grid();
        let is_enough = |&cell: &Cell| {
            standing[cell] == FREE && meets(&grid.marked(standing, cell, OWN), claim)
        };
        match standing.iter().zip(claim).position(|(has, needs)| has < needs) {
            Some(cell) if cell < grid.cells => Some(cell).filter(is_enough),
            Some(line) => grid.lines[line - grid.cells].iter().copied().find(is_enough),
            None => board.legal_moves().first(),
        }
    }
}
