//! Finds the nodes that are proven already and serve a new position.
//!
//! A node can serve only if the defender has none of its cells, and the attacker lacks just one of
//! its marks. The index keeps one bit for each node and cell, and so tests hundreds of nodes at once.

use std::array::from_fn;

use crate::limits::{Limits, Stop};
use crate::proof::check::{Claims, FREE, Link, OTHER, OWN, View, meets};
use crate::simd::vectorised;
use crate::{Cell, CellSet, Cells, Shape};

const WORDS: usize = 8;
const NODES_PER_BLOCK: usize = 64 * WORDS;
/// Marks are counted in so many bits. A count that wraps round only costs a look at the claim.
const COUNT_BITS: usize = 4;

/// One bit for each node of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bits([u64; WORDS]);

impl Bits {
    fn set(&mut self, place: usize, is_set: bool) {
        self.0[place / 64] |= u64::from(is_set) << (place % 64);
    }

    #[inline(always)]
    fn with(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|word| join(self.0[word], other.0[word])))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.with(other, |own, other| own & !other)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    fn places(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| CellSet(self.0[word]).iter().map(move |at| 64 * word + at))
    }
}

#[derive(Default)]
struct Block {
    wins: Bits,
    /// For each cell, the nodes that need it free or the attacker's.
    needs_cell: Vec<Bits>,
    /// For each cell, the nodes that need it the attacker's.
    needs_mark: Vec<Bits>,
    /// The binary digits of the number of marks that a node needs before the attacker's move.
    marks_before: [Bits; COUNT_BITS],
}

impl Block {
    /// The nodes that may serve a position with these marks of the attacker's and the defender's.
    #[inline(always)]
    fn candidates(&self, [own, other]: &[Vec<Cell>; 2]) -> Bits {
        let mut nodes = self.wins;
        for &cell in other {
            nodes = nodes.without(self.needs_cell[cell]);
        }
        if nodes.is_empty() {
            return nodes;
        }
        let mut lacking = self.marks_before;
        for &cell in own {
            let mut borrow = self.needs_mark[cell];
            for digit in &mut lacking {
                (*digit, borrow) = (digit.with(borrow, |a, b| a ^ b), borrow.without(*digit));
            }
        }
        lacking.into_iter().fold(nodes, Bits::without)
    }
}

pub struct ProvenIndex {
    blocks: Vec<Block>,
    /// For each symmetry, the cell that it takes to each cell.
    origins: Vec<Vec<Cell>>,
    cells: usize,
    filed: usize,
}

impl ProvenIndex {
    pub fn new(shape: Shape, claims: &Claims) -> Self {
        let cells = shape.cell_count();
        let origins = |image: &Vec<usize>| {
            let mut origins: Vec<_> = (0..cells).collect();
            origins.sort_by_key(|&cell| image[cell]);
            origins
        };
        let origins = claims.grid.images.iter().map(origins).collect();
        Self { blocks: Vec::new(), origins, cells, filed: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.filed * 2 * self.cells / 8
    }

    /// Files the wins that `claims` has gained since the last call.
    pub fn catch_up(&mut self, claims: &Claims, limits: &mut Limits) -> Result<(), Stop> {
        for node in self.filed..claims.count() {
            limits.count_node()?;
            let place = node % NODES_PER_BLOCK;
            if place == 0 {
                let [needs_cell, needs_mark] = from_fn(|_| vec![Bits::default(); self.cells]);
                self.blocks.push(Block { needs_cell, needs_mark, ..Block::default() });
            }
            let (block, mut marks) = (&mut self.blocks[node / NODES_PER_BLOCK], 0_usize);
            block.wins.set(place, claims.wins(node));
            for (cell, &least) in claims.of(node)[..self.cells].iter().enumerate() {
                block.needs_cell[cell].set(place, least != OTHER);
                block.needs_mark[cell].set(place, least == OWN);
                marks += usize::from(least == OWN);
            }
            for (bit, digit) in block.marks_before.iter_mut().enumerate() {
                digit.set(place, marks.wrapping_sub(1) >> bit & 1 == 1);
            }
            self.filed = node + 1;
        }
        Ok(())
    }

    /// The links that win for the attacker, who is to move and has the first `marks`.
    pub fn links(&self, claims: &Claims, marks: &[Vec<Cell>; 2], standing: &[u8]) -> Vec<Link> {
        let (grid, mut links) = (&claims.grid, Vec::new());
        let candidates = self.candidates(marks).into_iter().enumerate();
        for (symmetry, nodes) in candidates.filter(|(_, nodes)| !nodes.is_empty()) {
            let images = &grid.images[symmetry];
            let seen: Vec<_> = images.iter().map(|&image| standing[image]).collect();
            for node in nodes {
                let (claim, to) = (claims.of(node), View { node, symmetry });
                let lacking = (0..self.cells).find(|&cell| claim[cell] > seen[cell]);
                let serves = |&cell: &Cell| {
                    seen[cell] == FREE && meets(&grid.marked(&seen, cell, OWN), claim)
                };
                links.extend(lacking.filter(serves).map(|cell| Link { cell: images[cell], to }));
            }
        }
        links
    }

    /// For each symmetry, the nodes whose cells fit these marks. Their lines may not.
    fn candidates(&self, marks: &[Vec<Cell>; 2]) -> Vec<Vec<usize>> {
        let turned = |origins: &Vec<Cell>| {
            marks.each_ref().map(|side| Vec::from_iter(side.iter().map(|&cell| origins[cell])))
        };
        let turned: Vec<_> = self.origins.iter().map(turned).collect();
        let mut found = vec![Vec::new(); turned.len()];
        vectorised(
            #[inline(always)]
            || {
                for (index, block) in self.blocks.iter().enumerate() {
                    for (marks, found) in turned.iter().zip(&mut found) {
                        let nodes = block.candidates(marks);
                        if !nodes.is_empty() {
                            found.extend(nodes.places().map(|at| index * NODES_PER_BLOCK + at));
                        }
                    }
                }
            },
        );
        found
    }
}
