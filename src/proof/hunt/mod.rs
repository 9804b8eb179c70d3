//! Proofs of wins on large boards, written as they are found. `docs/internals/hunt.md` explains the
//! method.
//!
//! Only the attacker's choices are guesses. The claims of the proof itself tell which of the
//! defender's replies are still open.

mod index;
mod path;
mod smallest_vct;
mod suggest;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::write::{Cover, Store, by_threats, encode, standing, statement};
use crate::exact::{few_live_cells, sparse};
use crate::limits::{Limited, Limits, Stop};
use crate::play::{Square, UNIT};
use crate::proof::check::{FREE, Link, Node, OTHER, OWN, View};
use crate::{Board, Cell, Cells, Player, WideSet};
use index::ProvenIndex;
use path::Path;
use smallest_vct::SmallestVct;
use suggest::{BEST_SCORE, Suggester, allowance};

/// A proof, or the attacker's score in the position that put it off.
type Found<T> = Result<Result<T, i32>, Stop>;

const LOST: i32 = -1 << 20;
/// An attack is given up at the first of these scores, and at a lower one if the other side's fails too.
pub const FLOORS: [i32; 3] = [-3 * UNIT, -10 * UNIT, LOST + UNIT];
/// The hunt stays with a move until it scores this much less than another.
const PATIENCE: i32 = 2 * UNIT;

/// What each move must add to a score. Without that, an attacker can keep a lead for a hundred
/// plies and come no nearer to a win.
fn progress(score: i32) -> i32 {
    UNIT / 7 + (BEST_SCORE - score.clamp(-BEST_SCORE, BEST_SCORE)) / 24
}

/// Whether a proof for `board` takes a hunt. The exact prover writes the others.
pub fn is_needed(board: &Board<WideSet>) -> bool {
    !board.is_over() && few_live_cells(board).is_none() && !attackers(board).is_empty()
}

/// The sides that might win.
fn attackers(board: &Board<WideSet>) -> Vec<Player> {
    let sides = board.contenders();
    sides.filter(|&side| !sparse::has_too_few_lines(board, side)).collect()
}

/// A proof that one side wins. The searches may take `bytes`, and the proof `proof_bytes`.
pub fn prove(
    board: &Board<WideSet>,
    bytes: usize,
    proof_bytes: usize,
    limits: &mut Limits,
) -> Result<Vec<u8>, Stop> {
    // A long run of threats is quick to find that way, and may look like an even game to the suggester.
    for side in attackers(board) {
        if let Some(file) = by_threats::proof(board, side, bytes, proof_bytes, limits)? {
            return Ok(file);
        }
    }
    by_hunts(board, bytes, proof_bytes, limits)
}

fn by_hunts(
    board: &Board<WideSet>,
    bytes: usize,
    proof_bytes: usize,
    limits: &mut Limits,
) -> Result<Vec<u8>, Stop> {
    let attackers = attackers(board);
    let new =
        |&side| Hunt::new(board, side, bytes / attackers.len(), proof_bytes / attackers.len());
    let mut hunts: Vec<_> = attackers.iter().map(new).collect();
    for floor in FLOORS {
        for hunt in &mut hunts {
            if let Some(file) = hunt.proof(floor, limits)? {
                return Ok(file);
            }
        }
    }
    Err(Stop::LimitReached)
}

/// The side that seems to win an unfinished game, and the best move of the side to move.
pub fn likely_winner(
    board: &Board<WideSet>,
    bytes: usize,
    limits: &mut Limits,
) -> Result<(Player, Cell), Stop> {
    let (path, mover) = (Path::new(board, board.turn()), board.turn());
    let best = Suggester::new(board, bytes).best_move(&path.position, &[], limits)?;
    let (square, score) = best.expect("an unfinished game has a move");
    Ok((if score < 0 { mover.other() } else { mover }, path.cell(square)))
}

/// The legal moves, from the one that the network likes most.
pub fn by_preference(board: &Board<WideSet>) -> Vec<Cell> {
    let (path, mut cells) =
        (Path::new(board, board.turn()), Vec::from_iter(board.legal_moves().iter()));
    cells.sort_by_key(|&cell| -path.preference(path.square(cell)));
    cells
}

/// The attacker's moves in one position, with their scores.
#[derive(Default)]
struct Plan {
    moves: Vec<(Square, i32)>,
    /// Whether the suggester has been asked for the best of the other moves.
    has_spare: bool,
}

pub struct Hunt {
    root: Board<WideSet>,
    store: Store,
    index: ProvenIndex,
    smallest_vct: SmallestVct,
    suggester: Suggester,
    /// Of the positions that were put off, by their hash.
    plans: FxHashMap<u64, Plan>,
    path: Path,
}

impl Hunt {
    pub fn new(root: &Board<WideSet>, attacker: Player, bytes: usize, proof_bytes: usize) -> Self {
        // The index takes about as much as the nodes.
        let store = Store::new(root.shape(), proof_bytes / 2);
        Self {
            root: *root,
            index: ProvenIndex::new(root.shape(), &store.claims),
            smallest_vct: SmallestVct::new(bytes / 2),
            suggester: Suggester::new(root, bytes / 2),
            plans: FxHashMap::default(),
            path: Path::new(root, attacker),
            store,
        }
    }

    /// Takes in the nodes of another proof, to use wherever they serve.
    pub fn learn(&mut self, file: &[u8], limits: &mut Limits) -> Result<(), Stop> {
        self.store.adopt(file, limits).map(drop)
    }

    /// The file of the attacker's win, unless its score seems to be under `floor`.
    pub fn proof(&mut self, floor: i32, limits: &mut Limits) -> Result<Option<Vec<u8>>, Stop> {
        let attacker = self.path.attacker;
        let (own, other) = (self.root.marks(attacker), self.root.marks(attacker.other()));
        let standing = standing(self.store.grid(), own, other);
        let (found, value) = if self.path.is_attacking() {
            (self.attack(&standing, floor, limits)?.map(|links| links[0].to), 1)
        } else {
            (self.defend(&standing, floor, limits)?, -1)
        };
        Ok(found
            .ok()
            .map(|root| encode(&statement(&self.root, value), self.store.nodes(), &[root])))
    }

    /// The links that win with the attacker to move, unless its score seems to be under `floor`.
    fn attack(&mut self, standing: &[u8], floor: i32, limits: &mut Limits) -> Found<Vec<Link>> {
        limits.check()?;
        let position = &self.path.position;
        if !position.mover().fives.is_empty() {
            let (cell, line) = self.store.winning_move(standing).expect("a five completes a line");
            return Ok(Ok(vec![Link { cell, to: self.store.add(Node::Line(line))? }]));
        }
        if position.opponent().fives.has_several() || position.free_count() < 3 {
            return Ok(Err(LOST));
        }
        self.index.catch_up(&self.store.claims, limits)?;
        let links = self.index.links(&self.store.claims, &self.path.marks);
        if !links.is_empty() {
            return Ok(Ok(links));
        }
        if let Some(block) = position.opponent().fives.first() {
            return self.play(standing, block, floor, limits);
        }
        let hash = position.hash();
        if !self.plans.contains_key(&hash)
            && let Some(threat) = self.smallest_vct.winning_move(&mut self.path, limits)?
            && let Ok(links) = self.play(standing, threat, floor, limits)?
        {
            return Ok(Ok(links));
        }
        let mut plan = self.plans.remove(&hash).unwrap_or_default();
        let found = self.follow_plan(&mut plan, standing, floor, limits);
        if !matches!(found, Ok(Ok(_))) {
            self.plans.insert(hash, plan);
        }
        found
    }

    /// Best first: it tries the move that scores most, until that falls behind the next or `floor`.
    /// A move that outruns its allowance scores less, which earns it more if it is still the best.
    fn follow_plan(
        &mut self,
        plan: &mut Plan,
        standing: &[u8],
        floor: i32,
        limits: &mut Limits,
    ) -> Found<Vec<Link>> {
        let mut fresh = None;
        loop {
            if !plan.has_spare {
                let tried: Vec<_> = plan.moves.iter().map(|&(square, _)| square).collect();
                let best = self.suggester.best_move(&self.path.position, &tried, limits)?;
                fresh = best.map(|(square, _)| square);
                plan.moves.extend(best);
                plan.has_spare = true;
            }
            plan.moves.sort_by_key(|&(_, score)| -score);
            let Some(&(square, score)) = plan.moves.first() else { return Ok(Err(LOST)) };
            if score < floor {
                return Ok(Err(score));
            }
            // A move that has not been asked for yet may be as good as the latest that was.
            let is_fresh = fresh == Some(square);
            let second = plan.moves.get(1).map_or(LOST, |&(_, score)| score);
            let rival = if is_fresh { score } else { second };
            let bar = floor.max(rival - PATIENCE);
            let attempt =
                |limits: &mut Limits| self.play(standing, square, bar + progress(bar), limits);
            plan.moves[0].1 = match limits.turn(allowance(score), attempt)? {
                Some(Ok(links)) => return Ok(Ok(links)),
                Some(Err(score)) => (score - progress(score)).min(bar - 1),
                None => score - UNIT,
            };
            plan.has_spare = !is_fresh;
        }
    }

    fn play(
        &mut self,
        standing: &[u8],
        square: Square,
        floor: i32,
        limits: &mut Limits,
    ) -> Found<Vec<Link>> {
        let cell = self.path.cell(square);
        self.path.make(square);
        let found = self.defend(&self.store.grid().marked(standing, cell, OWN), floor, limits);
        self.path.unmake();
        Ok(found?.map(|to| vec![Link { cell, to }]))
    }

    /// The node that wins with the defender to move, unless a reply seems to leave less than `floor`.
    ///
    /// It answers a pass first, which dismisses the far-away replies, and then the strongest open one.
    fn defend(&mut self, standing: &[u8], floor: i32, limits: &mut Limits) -> Found<View> {
        if !self.path.position.mover().fives.is_empty() {
            return Ok(Err(LOST));
        }
        let cells = 0..self.store.grid().cells;
        let mut cover = Cover::new(cells.filter(|&cell| standing[cell] == FREE).collect());
        let mut reply = Square::NONE;
        loop {
            let after = match reply {
                Square::NONE => standing.to_vec(),
                reply => self.store.grid().marked(standing, self.path.cell(reply), OTHER),
            };
            self.path.make(reply);
            let found = self.attack(&after, floor, limits);
            self.path.unmake();
            match found? {
                Ok(links) => {
                    links.into_iter().for_each(|link| cover.add(link, standing, &self.store))
                }
                Err(score) => return Ok(Err(score)),
            }
            let expected = self.suggester.expected_move(&self.path.position);
            let strength =
                |&square: &Square| (Some(square) == expected, self.path.preference(square));
            match cover.open.iter().map(|cell| self.path.square(cell)).max_by_key(strength) {
                Some(strongest) => reply = strongest,
                None => return self.store.add(cover.node()).map(Ok),
            }
        }
    }
}
