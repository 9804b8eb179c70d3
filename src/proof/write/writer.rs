//! Turning a strategy into nodes, by finding the replies that need an answer.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cover::spoilers;
use super::nodes::size;
use super::store::{Store, winning_move};
use super::strategy::{Next, Reached, Strategy};
use crate::limits::Stop;
use crate::proof::check::{BLOCKED, FREE, Grid, Hold, Link, Node, OTHER, OWN, Statement, View};
use crate::{Board, Cell, Marks, Player};

/// A position, in the forms that the writer needs.
struct Place<S> {
    /// The prover's marks, under each symmetry.
    images: [S; 8],
    other: S,
    standing: Vec<u8>,
    free: S,
}

pub struct Writer<S: Marks> {
    root: Board<S>,
    store: Store,
    roots: Vec<View>,
    /// Nodes by the prover's marks, in the view of them that hashes lowest, with that view.
    by_marks: FxHashMap<S, Vec<(u32, u8)>>,
    moves: Vec<Option<Cell>>,
}

impl<S: Marks> Writer<S> {
    /// It gives up before it takes much more than `bytes`.
    pub fn new(root: &Board<S>, bytes: usize) -> Self {
        Self {
            root: *root,
            store: Store::new(root.shape(), bytes),
            roots: Vec::new(),
            by_marks: FxHashMap::default(),
            moves: Vec::new(),
        }
    }

    /// Adds the strategy of `prover`. A draw takes the mover's, and then the other side's.
    pub fn add(&mut self, prover: Player, strategy: &mut impl Strategy<S>) -> Result<(), Stop> {
        let grid = self.store.grid();
        let (own, other) = (self.root.marks(prover), self.root.marks(prover.other()));
        let image = |marks: S, symmetry: usize| {
            marks.iter().map(|cell| grid.images[symmetry % grid.images.len()][cell]).collect()
        };
        let place = Place {
            images: std::array::from_fn(|symmetry| image(own, symmetry)),
            other,
            standing: standing(grid, own, other),
            free: self.root.layout().all_cells() - own - other,
        };
        // The second player's strategy on an empty board serves the first as well.
        let is_stolen = strategy.needs_only_a_draw() && (own | other).is_empty();
        let root = if self.root.turn() == prover && !self.root.is_over() && !is_stolen {
            self.link(&place, S::EMPTY, strategy)?.to
        } else {
            self.node(&place, strategy)?
        };
        self.roots.push(root);
        Ok(())
    }

    /// The file, which says that the root has this value of a `Statement`'s.
    pub fn finish(self, value: i8) -> Vec<u8> {
        drop((self.by_marks, self.store.claims));
        self.store.nodes.file(&statement(&self.root, value), &self.roots)
    }

    fn reached(&self, place: &Place<S>) -> Reached<'_, S> {
        Reached { own: place.images[0], other: place.other, moves: &self.moves }
    }

    fn marked(&self, place: &Place<S>, cell: Cell, mark: u8) -> Place<S> {
        let (grid, mut images, mut other) = (self.store.grid(), place.images, place.other);
        if mark == OWN {
            let views = images.iter_mut().zip(&grid.images);
            views.for_each(|(own, image)| *own = *own | S::only(image[cell]));
        } else {
            other = other | S::only(cell);
        }
        let standing = grid.marked(&place.standing, cell, mark);
        Place { images, other, standing, free: place.free - S::only(cell) }
    }

    /// The cell that stops a line which the opponent is about to complete.
    fn forced_block(&self, place: &Place<S>) -> Option<Cell> {
        let grid = self.store.grid();
        let line = place.standing[grid.cells..].iter().position(|&lacks| lacks == 1)?;
        grid.lines[line].iter().copied().find(|&cell| place.free.contains(cell))
    }

    /// The prover's move, and all that follows it.
    fn link(
        &mut self,
        place: &Place<S>,
        open: S,
        strategy: &mut impl Strategy<S>,
    ) -> Result<Link, Stop> {
        if let Some((cell, line)) = winning_move(self.store.grid(), &place.standing) {
            return Ok(Link { cell, to: self.store.add(Node::Line(line))? });
        }
        let cell = match self.forced_block(place) {
            Some(block) => block,
            None => strategy.choose(&self.reached(place), open)?,
        };
        self.moves.push(Some(cell));
        let to = self.node(&self.marked(place, cell, OWN), strategy);
        self.moves.pop();
        Ok(Link { cell, to: to? })
    }

    /// The node for a position where the opponent is to move.
    fn node(&mut self, place: &Place<S>, strategy: &mut impl Strategy<S>) -> Result<View, Stop> {
        if let Some(view) = self.written_for(place) {
            return Ok(view);
        }
        let (grid, own) = (self.store.grid(), place.images[0]);
        let is_complete = |line: &Vec<Cell>| line.iter().all(|&cell| own.contains(cell));
        let node = if self.root.winner().is_some() {
            Node::Line(grid.lines.iter().position(is_complete).expect("the winner has a line"))
        } else if strategy.needs_only_a_draw() && is_dead(grid, &place.standing) {
            Node::Hold(Default::default())
        } else if winning_move(self.store.grid(), &place.standing).is_some() {
            self.replies(place, None, strategy)?
        } else {
            match strategy.begin(&self.reached(place))? {
                Next::Pass => self.replies(place, None, strategy)?,
                Next::Reply(cell) => self.replies(place, Some(cell), strategy)?,
                Next::Hold { pairs, sets } => Node::Hold(hold(&pairs, &sets)),
            }
        };
        let is_leaf = !matches!(node, Node::Replies { .. });
        let stored = self.store.add(node)?;
        if let Some(view) = self.lowest_views(place).next().filter(|_| !is_leaf) {
            self.by_marks.try_reserve(1).map_err(|_| Stop::OutOfMemory)?;
            let nodes = self.by_marks.entry(place.images[view]).or_default();
            nodes.push((stored.node as u32, view as u8));
        }
        Ok(stored)
    }

    fn lowest_views(&self, place: &Place<S>) -> impl Iterator<Item = usize> + use<S> {
        let hashes = place.images.each_ref().map(|own| FxBuildHasher.hash_one(own));
        let views = 0..self.store.grid().images.len();
        let lowest = views.clone().map(|view| hashes[view]).min();
        views.filter(move |&view| Some(hashes[view]) == lowest)
    }

    /// A node that was written for the same marks of the prover's, and whose claim is met here.
    fn written_for(&self, place: &Place<S>) -> Option<View> {
        self.lowest_views(place).find_map(|view| {
            let nodes = self.by_marks.get(&place.images[view])?.iter().rev();
            let mut views = nodes.map(|&(node, stored)| View {
                node: node as usize,
                symmetry: self.between(stored.into(), view),
            });
            views.find(|view| {
                let mut places = self.store.grid().images[view.symmetry]
                    .iter()
                    .zip(self.store.claims.of(view.node));
                places.all(|(&image, &least)| place.standing[image] >= least)
            })
        })
    }

    /// The symmetry that is `first`, and then `second` undone.
    fn between(&self, first: usize, second: usize) -> usize {
        let images = &self.store.grid().images;
        // A corner and its neighbour tell every symmetry from the others.
        let fits = |way: &Vec<usize>| (0..2).all(|c| images[second][way[c]] == images[first][c]);
        images.iter().position(fits).expect("the symmetries form a group")
    }

    /// Answers `first`, or a pass, and then each reply that no answer so far serves.
    fn replies(
        &mut self,
        place: &Place<S>,
        first: Option<Cell>,
        strategy: &mut impl Strategy<S>,
    ) -> Result<Node, Stop> {
        let otherwise = self.answer(place, first, place.free, strategy)?;
        let (mut open, mut listed) =
            (spoilers::<S>(&self.store.claims, &place.standing, otherwise), Vec::new());
        while !open.is_empty() {
            let reply = if open.len() == 1 {
                open.first()
            } else {
                Some(strategy.next_reply(&self.reached(place), open))
            };
            let link = self.answer(place, reply, open, strategy)?;
            let served = open - spoilers::<S>(&self.store.claims, &place.standing, link);
            assert!(!served.is_empty(), "an answer serves the reply that it was made for");
            listed.push((served.iter().collect(), link));
            open = open - served;
        }
        Ok(Node::Replies { listed, otherwise })
    }

    fn answer(
        &mut self,
        place: &Place<S>,
        reply: Option<Cell>,
        open: S,
        strategy: &mut impl Strategy<S>,
    ) -> Result<Link, Stop> {
        let after = reply.map(|cell| self.marked(place, cell, OTHER));
        self.moves.push(reply);
        let link = self.link(after.as_ref().unwrap_or(place), open, strategy);
        self.moves.pop();
        link
    }
}

fn hold<S: Marks>(pairs: &[S], sets: &[S]) -> Hold {
    let cells = |set: &S| set.iter().collect::<Vec<_>>();
    let pair = |set| cells(set).try_into().expect("a pair has two cells");
    Hold { pairs: pairs.iter().map(pair).collect(), sets: sets.iter().map(cells).collect() }
}

/// That `board` has this value.
pub fn statement<S: Marks>(board: &Board<S>, value: i8) -> Statement {
    let letter = |side| if side == Player::X { b'X' } else { b'O' };
    let cells = (0..board.shape().cell_count()).map(|cell| board.at(cell).map_or(b'.', letter));
    Statement {
        size: size(board.shape()),
        cells: cells.collect(),
        turn: letter(board.turn()),
        value,
    }
}

fn is_dead(grid: &Grid, standing: &[u8]) -> bool {
    standing[grid.cells..].iter().all(|&line| line == BLOCKED)
}

pub fn standing<S: Marks>(grid: &Grid, own: S, other: S) -> Vec<u8> {
    grid.standing((0..grid.cells).map(|cell| match (own.contains(cell), other.contains(cell)) {
        (true, _) => OWN,
        (_, true) => OTHER,
        _ => FREE,
    }))
}
