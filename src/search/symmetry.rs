//! One key for all the positions that are the same game.

use crate::{CellSet, Rules};

/// The attacker's marks, then the defender's.
pub type Key = [CellSet; 2];

/// Applies all the symmetries of a board at once, four cells to a look-up.
pub struct Symmetries {
    rules: Rules,
    images: Vec<[[u64; 8]; 16]>,
    count: usize,
}

/// Which symmetry turned a position into its key.
#[derive(Clone, Copy)]
pub struct View(usize);

impl Symmetries {
    pub fn new(rules: Rules) -> Self {
        let mut images = vec![[[0; 8]; 16]; rules.cell_count().div_ceil(4)];
        for cell in rules.all_cells().iter() {
            for (view, symmetry) in rules.symmetries().enumerate() {
                let image = 1 << rules.image(cell, symmetry);
                for nibble in (0..16).filter(|nibble| nibble >> (cell % 4) & 1 == 1) {
                    images[cell / 4][nibble][view] |= image;
                }
            }
        }
        Self { rules, images, count: rules.symmetries().count() }
    }

    fn images(&self, cells: CellSet) -> [u64; 8] {
        self.images.iter().enumerate().fold([0; 8], |all, (index, by_nibble)| {
            let part = &by_nibble[(cells.0 >> (4 * index) & 15) as usize];
            std::array::from_fn(|view| all[view] | part[view])
        })
    }

    /// A cell on no live line cannot matter, whoever holds it, so the key gives it to both sides.
    pub fn key(&self, attacker: CellSet, defender: CellSet) -> (Key, View) {
        let all = self.rules.all_cells();
        let dead = all
            - self.rules.cells_in_lines(all - attacker)
            - self.rules.cells_in_lines(all - defender);
        let (attacker, defender) = (self.images(attacker | dead), self.images(defender | dead));
        let view =
            (0..self.count).min_by_key(|&view| (attacker[view], defender[view])).unwrap_or(0);
        ([CellSet(attacker[view]), CellSet(defender[view])], View(view))
    }

    pub fn apply(&self, cells: CellSet, view: View) -> CellSet {
        CellSet(self.images(cells)[view.0])
    }

    pub fn undo(&self, cells: CellSet, view: View) -> CellSet {
        // The quarter turns undo each other; every other symmetry undoes itself.
        self.apply(cells, View([0, 1, 2, 3, 4, 6, 5, 7][view.0]))
    }
}
