//! Finds the nodes that are proven already and serve a new position.
//!
//! A claim names only the attacker's marks that it needs, so nodes are filed under those. A look-up
//! goes through the subsets of the position's marks that something is filed under.

use rustc_hash::FxHashMap;

use crate::limits::{Limits, Stop};
use crate::proof::check::{Claims, FREE, Link, OTHER, OWN, View, meets};
use crate::{Cell, Shape};

/// The side of the square in the middle of the board that `Sketch` covers.
const SKETCHED: usize = 11;

/// About what a set and a filed node take, with the room that their tables leave free.
const SET_BYTES: usize = size_of::<Marks>() + 30;
const ENTRY_BYTES: usize = 50;

/// Some of the cells of a set, which are enough to rule out most nodes cheaply.
type Sketch = u128;

/// A set of the attacker's marks.
#[derive(Default)]
struct Marks {
    /// The cells that lead to a longer set, modulo its bits.
    longer: [u64; 4],
    /// The nodes that need these marks and one more, each with that one.
    nodes: Vec<(u32, u16)>,
    /// For each of those, the cells that it needs free. They lie apart, as most are all that is read.
    free: Vec<Sketch>,
}

pub struct ProvenIndex {
    /// The first is the empty set.
    sets: Vec<Marks>,
    /// From a set and a cell above all of its own, to the set with that cell.
    longer: FxHashMap<(u32, u16), u32>,
    sketches: Vec<Sketch>,
    /// For each symmetry, the cell that it takes to each cell.
    origins: Vec<Vec<Cell>>,
    empty: Vec<u8>,
    filed: usize,
    entries: usize,
}

/// A position as the nodes see it under one symmetry.
struct Seen<'a> {
    claims: &'a Claims,
    symmetry: usize,
    marks: [Vec<Cell>; 2],
    defender: Sketch,
    standing: Vec<u8>,
}

impl ProvenIndex {
    pub fn new(shape: Shape, claims: &Claims) -> Self {
        let (grid, width) = (&claims.grid, shape.width());
        let inside = |place: usize, side: usize| {
            place.checked_sub(side.saturating_sub(SKETCHED) / 2).filter(|&place| place < SKETCHED)
        };
        let sketch = |cell: Cell| {
            let (row, column) =
                (inside(cell / width, shape.height())?, inside(cell % width, width)?);
            Some(1 << (row * SKETCHED + column))
        };
        let origins = |image: &Vec<usize>| {
            let mut origins: Vec<_> = (0..grid.cells).collect();
            origins.sort_by_key(|&cell| image[cell]);
            origins
        };
        Self {
            sets: vec![Marks::default()],
            longer: FxHashMap::default(),
            sketches: (0..grid.cells).map(|cell| sketch(cell).unwrap_or(0)).collect(),
            origins: grid.images.iter().map(origins).collect(),
            empty: grid.standing(std::iter::repeat_n(FREE, grid.cells)),
            filed: 0,
            entries: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.sets.len() * SET_BYTES + self.entries * ENTRY_BYTES
    }

    /// Files the wins that `claims` has gained since the last call.
    pub fn catch_up(&mut self, claims: &Claims, limits: &mut Limits) -> Result<(), Stop> {
        for node in (self.filed..claims.count()).filter(|&node| claims.wins(node)) {
            self.filed = node;
            limits.count_node()?;
            let cells = &claims.of(node)[..claims.grid.cells];
            let needed = |state| (0..cells.len()).filter(move |&cell| cells[cell] == state);
            let own: Vec<_> = needed(OWN).collect();
            let free = needed(FREE).fold(0, |sketch, cell| sketch | self.sketches[cell]);
            self.entries += own.len();
            for &last in &own {
                let before = self.set(own.iter().copied().filter(|&cell| cell != last));
                self.sets[before].nodes.push((node as u32, last as u16));
                self.sets[before].free.push(free | self.sketches[last]);
            }
        }
        self.filed = claims.count();
        Ok(())
    }

    fn set(&mut self, rising: impl Iterator<Item = Cell>) -> usize {
        rising.fold(0, |set, cell| {
            self.sets[set].longer[cell / 64 % 4] |= 1 << (cell % 64);
            *self.longer.entry((set as u32, cell as u16)).or_insert_with(|| {
                self.sets.push(Marks::default());
                self.sets.len() as u32 - 1
            }) as usize
        })
    }

    /// The links that win for the attacker, who is to move and has the first `marks`.
    pub fn links(&self, claims: &Claims, marks: &[Vec<Cell>; 2]) -> Vec<Link> {
        let mut links = Vec::new();
        for (symmetry, origins) in self.origins.iter().enumerate() {
            let mut marks =
                marks.each_ref().map(|side| Vec::from_iter(side.iter().map(|&cell| origins[cell])));
            marks[0].sort_unstable();
            let mut standing = self.empty.clone();
            for (side, mark) in marks.iter().zip([OWN, OTHER]) {
                side.iter().for_each(|&cell| claims.grid.mark(&mut standing, cell, mark));
            }
            let defender = marks[1].iter().fold(0, |all, &cell| all | self.sketches[cell]);
            let seen = Seen { claims, symmetry, marks, defender, standing };
            self.collect(&seen, 0, 0, &mut links);
        }
        links
    }

    /// Adds the links from `set`, and from each that adds to it some of the marks from `next` on.
    fn collect(&self, seen: &Seen, set: u32, next: usize, links: &mut Vec<Link>) {
        let marks = &self.sets[set as usize];
        let likely =
            marks.free.iter().zip(&marks.nodes).filter(|(free, _)| *free & seen.defender == 0);
        let found = likely.filter_map(|(_, &(node, cell))| seen.link(cell.into(), node as usize));
        links.extend(found);
        for (index, &cell) in seen.marks[0].iter().enumerate().skip(next) {
            if marks.longer[cell / 64 % 4] >> (cell % 64) & 1 == 1
                && let Some(&longer) = self.longer.get(&(set, cell as u16))
            {
                self.collect(seen, longer, index + 1, links);
            }
        }
    }
}

impl Seen<'_> {
    /// The link to `node`, if a move at `cell` meets its claim.
    fn link(&self, cell: Cell, node: usize) -> Option<Link> {
        let (grid, claim) = (&self.claims.grid, self.claims.of(node));
        let is_met = self.standing[cell] == FREE
            && self.marks[1].iter().all(|&cell| claim[cell] == OTHER)
            && meets(&grid.marked(&self.standing, cell, OWN), claim);
        let to = View { node, symmetry: self.symmetry };
        is_met.then(|| Link { cell: grid.images[self.symmetry][cell], to })
    }
}
