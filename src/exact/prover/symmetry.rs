//! One key for all the positions that are the same game.

use crate::{CellSet, Cells, Layout, Symmetry};

/// The attacker's marks, then the defender's.
pub type Key = [CellSet; 2];

/// Applies all the symmetries of a board at once, four cells to a look-up.
pub struct Symmetries {
    /// `None` where there is no symmetry but the identity, as for cells that were renumbered.
    layout: Option<Layout>,
    images: Vec<[[u64; 8]; 16]>,
}

impl Symmetries {
    pub fn new(layout: Option<Layout>) -> Self {
        let Some(layout) = layout else { return Self { layout, images: Vec::new() } };
        let mut images = vec![[[0; 8]; 16]; layout.shape().cell_count().div_ceil(4)];
        // A zone may have bits past the last cell, which have no image.
        for cell in 0..4 * images.len() {
            let (mut alone, is_on_board) = ([0; 8], layout.all_cells().contains(cell));
            for symmetry in layout.shape().symmetries().filter(|_| is_on_board) {
                alone[symmetry.index()] = 1 << layout.shape().image(cell, symmetry);
            }
            // Each set that ends in this cell is a lower one, with the cell added.
            let (by_nibble, bit) = (&mut images[cell / 4], 1 << (cell % 4));
            for lower in 0..bit {
                by_nibble[bit + lower] =
                    std::array::from_fn(|view| by_nibble[lower][view] | alone[view]);
            }
        }
        Self { layout: Some(layout), images }
    }

    #[inline(always)]
    fn images(&self, cells: CellSet) -> [u64; 8] {
        self.images.iter().enumerate().fold([0; 8], |all, (index, by_nibble)| {
            let part = &by_nibble[(cells.0 >> (4 * index) & 15) as usize];
            std::array::from_fn(|view| all[view] | part[view])
        })
    }

    /// The key, and the symmetry that gives it.
    #[inline(always)]
    pub fn key(&self, attacker: CellSet, defender: CellSet) -> (Key, Symmetry) {
        let Some(layout) = &self.layout else { return ([attacker, defender], Symmetry::default()) };
        let (attacker, defender) = (self.images(attacker), self.images(defender));
        let keyed =
            |view: Symmetry| [attacker, defender].map(|images| CellSet(images[view.index()]));
        // As one number, a key compares without a branch.
        let (mut view, mut least) = (Symmetry::default(), u128::MAX);
        for other in layout.shape().symmetries() {
            let number =
                u128::from(attacker[other.index()]) << 64 | u128::from(defender[other.index()]);
            (view, least) =
                std::hint::select_unpredictable(number < least, (other, number), (view, least));
        }
        (keyed(view), view)
    }

    /// The least image of `cells`, and the symmetry that gives it.
    pub fn least(&self, cells: CellSet) -> (CellSet, Symmetry) {
        let Some(layout) = &self.layout else { return (cells, Symmetry::default()) };
        let images = self.images(cells);
        let view = layout.shape().symmetries().min_by_key(|view| images[view.index()]);
        let view = view.unwrap_or_default();
        (CellSet(images[view.index()]), view)
    }

    pub fn apply(&self, cells: CellSet, symmetry: Symmetry) -> CellSet {
        if symmetry.index() == 0 || cells.is_empty() {
            return cells;
        }
        let parts = self.images.iter().enumerate();
        CellSet(parts.fold(0, |image, (index, by_nibble)| {
            image | by_nibble[(cells.0 >> (4 * index) & 15) as usize][symmetry.index()]
        }))
    }
}
