//! The nodes of the finished parts, and the positions that their roots serve.

use crate::limits::{Limits, Stop};
use crate::proof::check::{Claims, FREE, Grid, Link, Node, OWN, Refusal, Statement, View, meets};
use crate::proof::write::{Adopted, Cover, Nodes, relinked, size, standing, winning_move};
use crate::{Board, Cell, Cells, Player, Shape, WideSet};

/// That one side gets its way in a position.
#[derive(Clone, Copy)]
pub struct Success {
    pub side: Player,
    /// Its cell means nothing unless that side is to move.
    pub link: Link,
}

pub struct Known {
    nodes: Nodes,
    /// Only of the parts' roots and the nodes that join them, as claims take most of a proof's
    /// memory. Every `View` here counts among these.
    pub claims: Claims,
    /// For each claim, the place of its node.
    places: Vec<usize>,
    /// Every view of those that may serve another position, with its claim.
    roots: Vec<(View, Vec<u8>)>,
}

impl Known {
    pub fn new(shape: Shape, bytes: usize) -> Self {
        let claims = Claims::new(Grid::new(size(shape)));
        Self { nodes: Nodes::new(shape, bytes), claims, places: Vec::new(), roots: Vec::new() }
    }

    /// Takes in a part, and returns what it says.
    pub fn add(
        &mut self,
        file: &[u8],
        limits: &mut Limits,
    ) -> Result<Result<Statement, Refusal>, Stop> {
        Ok(self.nodes.adopt(file, limits)?.map(|Adopted { checked, places }| {
            for &View { node, .. } in &checked.roots {
                let (claim, wins) = (checked.claims.of(node), checked.claims.wins(node));
                let root = self.keep_claim(places[node], claim, wins);
                self.add_root(root.node);
            }
            checked.statement
        }))
    }

    /// Makes a node of a cover that leaves no move open. `side` is the one that answers.
    pub fn join(&mut self, cover: &Cover, side: Player) -> Result<Success, Stop> {
        let to = self.add_node(cover.node())?;
        self.add_root(to.node);
        Ok(Success { side, link: Link { cell: 0, to } })
    }

    pub fn file(&self, statement: &Statement, roots: &[View]) -> Vec<u8> {
        let placed = |&root: &View| View { node: self.places[root.node], ..root };
        self.nodes.file(statement, &Vec::from_iter(roots.iter().map(placed)))
    }

    fn add_node(&mut self, node: Node) -> Result<View, Stop> {
        let (claim, wins) = self.claims.derive(&node).expect("the plan makes valid nodes");
        let place = self.nodes.add(&relinked(node, &self.places), &claim, wins)?;
        Ok(self.keep_claim(place, &claim, wins))
    }

    fn keep_claim(&mut self, place: usize, claim: &[u8], wins: bool) -> View {
        let node = self.places.iter().position(|&known| known == place).unwrap_or_else(|| {
            self.claims.push(claim, wins);
            self.places.push(place);
            self.places.len() - 1
        });
        View { node, symmetry: 0 }
    }

    fn add_root(&mut self, node: usize) {
        if self.roots.iter().all(|(view, _)| view.node != node) {
            let views = (0..self.claims.grid.images.len()).map(|symmetry| View { node, symmetry });
            self.roots.extend(views.map(|view| (view, self.claims.seen(view))));
        }
    }

    pub fn standing(&self, board: &Board<WideSet>, side: Player) -> Vec<u8> {
        standing(&self.claims.grid, board.marks(side), board.marks(side.other()))
    }

    /// The win of `attacker` in an unfinished game, or a defence against it, if either is known.
    pub fn success(
        &mut self,
        board: &Board<WideSet>,
        attacker: Player,
    ) -> Result<Option<Success>, Stop> {
        let mover = board.turn();
        let [moving, waiting] = [mover, mover.other()].map(|side| self.standing(board, side));
        if let Some((cell, line)) = winning_move(&self.claims.grid, &moving) {
            let link = Link { cell, to: self.add_node(Node::Line(line))? };
            return Ok(Some(Success { side: mover, link }));
        }
        let serves = |side, view: View| side != attacker || self.claims.wins(view.node);
        Ok(self.roots.iter().find_map(|&(to, ref claim)| {
            if serves(mover.other(), to) && meets(&waiting, claim) {
                return Some(Success { side: mover.other(), link: Link { cell: 0, to } });
            }
            let cell = self.move_to_meet(&moving, claim, board).filter(|_| serves(mover, to))?;
            Some(Success { side: mover, link: Link { cell, to } })
        }))
    }

    fn move_to_meet(&self, standing: &[u8], claim: &[u8], board: &Board<WideSet>) -> Option<Cell> {
        let grid = &self.claims.grid;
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
