//! A proof that has passed the checker, and playing by it.

use std::sync::OnceLock;

use super::write::{checked, links, standing};
use crate::limits::{Limits, Stop};
use crate::proof::check::{self, Checked, Hold, Node, OWN, Refusal};
use crate::{AnyBoard, Board, Cell, Cells, Player, Shape, Value, WideSet};

pub struct Proof {
    pub file: Vec<u8>,
    pub board: AnyBoard,
    pub value: Value,
    checked: Checked,
    /// Made on first use, which a proof that is only checked never comes to.
    index: OnceLock<Index>,
}

struct Index {
    /// For each node, the most moves that the prover makes from there.
    heights: Vec<u16>,
    /// The nodes that reach the goal, from the lowest up, each with a sketch of the marks that it needs.
    lowest_first: Vec<(u64, u32)>,
}

/// A bit for each cell. Cells that share one only let more nodes through to the full test.
fn sketch(cells: impl Iterator<Item = Cell>) -> u64 {
    cells.fold(0, |sketch, cell| sketch | 1 << (cell % 61))
}

/// A position as the nodes see it under one symmetry.
struct Seen {
    standing: Vec<u8>,
    own: WideSet,
    free: WideSet,
    sketch: u64,
}

impl Proof {
    /// Checks `file` in `memory` bytes. Its board must also be one that a game can reach.
    pub fn check(
        file: Vec<u8>,
        memory: usize,
        limits: &mut Limits,
    ) -> Result<Result<Self, Refusal>, Stop> {
        Ok(checked(&file, memory, limits)?.and_then(|checked| {
            let check::Statement { size, cells, turn, value } = &checked.statement;
            let values = [Value::Loss, Value::Draw, Value::Win];
            let Some(&value) = values.iter().find(|&&known| known as i8 == *value) else {
                let fault = "it is only a part of one, which shows that one side does not lose";
                return Err(Refusal::Invalid(fault.into()));
            };
            let side = |&mark: &u8| {
                (mark != b'.').then_some(if mark == b'X' { Player::X } else { Player::O })
            };
            let [width, height, k] = size.map(usize::from);
            let cells: Vec<_> = cells.iter().map(side).collect();
            let board = Shape::new(width, height, Some(k))
                .and_then(|shape| AnyBoard::from_cells(shape, &cells, side(turn)))
                .map_err(|error| Refusal::Invalid(format!("no game reaches its board: {error}")))?;
            Ok(Self { file, board, value, checked, index: OnceLock::new() })
        }))
    }

    /// `check`, for a file that this crate has just written.
    pub fn own(file: Vec<u8>, limits: &mut Limits) -> Result<Self, Stop> {
        match Self::check(file, usize::MAX, limits)? {
            Err(Refusal::TooLarge(_)) => Err(Stop::OutOfMemory),
            checked => Ok(checked.expect("the prover's proofs are valid")),
        }
    }

    pub fn nodes(&self) -> usize {
        self.checked.claims.count()
    }

    /// The most plies that a game takes by the proof, until it is won or comes to a hold.
    pub fn depth(&self) -> usize {
        let height =
            |root: usize| 2 * usize::from(self.index().heights[self.checked.roots[root].node]);
        let (first, most) = (height(0), self.board.widened().legal_moves().len());
        most.min(match self.value {
            Value::Win => first + 1,
            Value::Draw => (first + 1).max(height(1)),
            Value::Loss => first,
        })
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let (claims, mut heights) = (&self.checked.claims, Vec::<u16>::new());
            for index in 0..claims.count() {
                let node = self.checked.node(&self.file, index).expect("the node was checked");
                let below = links(&node).map(|link| heights[link.to.node].saturating_add(1));
                heights.push(below.max().unwrap_or(0));
            }
            let needed = |node: usize| {
                let claim = claims.of(node);
                (sketch((0..claims.grid.cells).filter(|&cell| claim[cell] == OWN)), node as u32)
            };
            let nodes =
                (0..claims.count()).filter(|&node| self.value == Value::Draw || claims.wins(node));
            let mut lowest_first: Vec<_> = nodes.map(needed).collect();
            lowest_first.sort_by_key(|&(_, node)| heights[node as usize]);
            Index { heights, lowest_first }
        })
    }

    /// A move that wins or, by a proof of a draw, does not lose. `None` if no node gives one.
    ///
    /// The lowest node is taken, and every node leads to lower ones, so a win draws nearer.
    pub fn choose(
        &self,
        board: &Board<WideSet>,
        limits: &mut Limits,
    ) -> Result<Option<Cell>, Stop> {
        if let Some(win) = board.wins().first() {
            return Ok(Some(win));
        }
        let grid = &self.checked.claims.grid;
        let seen_by = |image: &Vec<usize>| {
            let back =
                |set: WideSet| (0..grid.cells).filter(|&cell| set.contains(image[cell])).collect();
            let (own, other): (WideSet, _) = (back(board.sides().0), back(board.sides().1));
            Seen {
                standing: standing(grid, own, other),
                own,
                free: back(board.legal_moves()),
                sketch: sketch(own.iter()),
            }
        };
        let views: Vec<_> = grid.images.iter().map(seen_by).collect();
        let lines: Vec<WideSet> =
            grid.lines.iter().map(|line| line.iter().copied().collect()).collect();
        for &(needed, node) in &self.index().lowest_first {
            limits.count_node()?;
            for (seen, image) in views.iter().zip(&grid.images) {
                // One move can supply only one of the marks that are lacking.
                let lacking = needed & !seen.sketch;
                if lacking & lacking.wrapping_sub(1) == 0
                    && let Some(cell) = self.move_into(node as usize, seen, &lines)
                {
                    return Ok(Some(image[cell]));
                }
            }
        }
        Ok(None)
    }

    /// A move after which the position meets the claim of `node`, or is held by its pairs and sets.
    fn move_into(&self, node: usize, seen: &Seen, lines: &[WideSet]) -> Option<Cell> {
        let (claim, cells) = (self.checked.claims.of(node), self.checked.claims.grid.cells);
        let is_short = |&place: &usize| seen.standing[place] < claim[place];
        let narrow = |moves: WideSet, mends| Some(moves & mends).filter(|moves| !moves.is_empty());
        let mut short_lines = (cells..claim.len()).filter(is_short).map(|line| lines[line - cells]);
        let moves = short_lines.try_fold(seen.free, narrow)?;
        if let Some(moves) = (0..cells).filter(is_short).map(WideSet::only).try_fold(moves, narrow)
        {
            return moves.first();
        }
        if self.checked.claims.wins(node) {
            return None;
        }
        let Ok(Node::Hold(hold)) = self.checked.node(&self.file, node) else { return None };
        let holds_after = |cell| still_holds(&hold, seen.own | cell, seen.free - cell);
        moves.iter().find(|&cell| holds_after(WideSet::only(cell)))
    }
}

/// Whether the pairs and sets still hold, now that play has gone on in them.
fn still_holds(hold: &Hold, own: WideSet, free: WideSet) -> bool {
    const WHOLE: u64 = 1 << 26;
    let is_taken = |set: &[Cell]| set.iter().any(|&cell| own.contains(cell));
    let is_safe = |pair: &[Cell; 2]| is_taken(pair) || pair.iter().all(|&cell| free.contains(cell));
    if !hold.pairs.iter().all(is_safe) {
        return false;
    }
    let (mut total, mut loads) = (0, [0; WideSet::CAPACITY]);
    for set in hold.sets.iter().filter(|set| !is_taken(set)) {
        let left = || set.iter().filter(|&&cell| free.contains(cell));
        let weight = WHOLE >> left().count();
        total += weight;
        left().for_each(|&cell| loads[cell] += weight);
    }
    total + loads.iter().max().unwrap_or(&0) < WHOLE
}
