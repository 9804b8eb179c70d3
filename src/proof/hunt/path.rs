//! The position that a hunt has come to, in the forms that its parts need.

use super::guide::Guide;
use crate::play::{Evaluator, Position, Square};
use crate::proof::check::Grid;
use crate::{Board, Cell, Cells, Player, WideSet};

pub struct Path {
    pub position: Position,
    pub attacker: Player,
    evaluator: Evaluator<'static>,
    /// The attacker's marks, then the defender's.
    pub marks: [Vec<Cell>; 2],
}

impl Path {
    pub fn new(root: &Board<WideSet>, attacker: Player) -> Self {
        let position = Position::new(root);
        let evaluator = Evaluator::new(Guide::of(root.shape(), attacker).network, &position);
        let marks = [attacker, attacker.other()].map(|side| root.marks(side).iter().collect());
        Self { position, attacker, evaluator, marks }
    }

    pub fn is_attacking(&self) -> bool {
        self.position.turn() == self.attacker
    }

    pub fn cell(&self, square: Square) -> Cell {
        square.cell(self.position.shape())
    }

    pub fn square(&self, cell: Cell) -> Square {
        Square::of(cell, self.position.shape())
    }

    /// `Square::NONE` is a pass.
    pub fn make(&mut self, square: Square) {
        if square != Square::NONE {
            let cell = self.cell(square);
            self.marks[usize::from(!self.is_attacking())].push(cell);
        }
        self.position.make_or_pass(square);
    }

    pub fn unmake(&mut self) {
        if self.position.played_ago(1) != Square::NONE {
            self.marks[usize::from(self.is_attacking())].pop();
        }
        self.position.unmake();
    }

    /// In a symmetric position, the squares that only mirror a lower one.
    pub fn mirrored_moves(&self, grid: &Grid) -> Vec<Square> {
        let keeps_marks = |image: &&Vec<Cell>| {
            self.marks.iter().all(|side| side.iter().all(|&cell| side.contains(&image[cell])))
        };
        let images = grid.images[1..].iter().filter(keeps_marks);
        let cells = images.flat_map(|image| (0..grid.cells).filter(|&cell| image[cell] < cell));
        cells.map(|cell| self.square(cell)).collect()
    }

    /// The network's estimate for the attacker.
    pub fn estimate(&mut self) -> i32 {
        self.evaluator.evaluate(&self.position) * if self.is_attacking() { 1 } else { -1 }
    }

    /// These cells, from the one that the network's full policy likes most for the mover.
    pub fn by_policy(&mut self, cells: WideSet) -> Vec<Square> {
        let mut squares: Vec<_> = cells.iter().map(|cell| self.square(cell)).collect();
        let policy = self.evaluator.policy(&self.position);
        squares.sort_by_cached_key(|&square| -policy.preference(self.position.info(square)));
        squares
    }

    /// How much the network would like the mover to play on a square.
    #[inline(always)]
    pub fn preference(&self, square: Square) -> i32 {
        self.evaluator.network.preference(self.position.info(square), self.position.turn())
    }
}
