//! The search of a hunt. It looks for the proof with the fewest nodes, best first: the attacker's
//! position needs those of its smallest move, and the defender's those of all its replies.

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::guide::Guide;
use super::path::Path;
use super::plan::{LOST, Plan};
use super::proven::Proven;
use super::smallest_vct::SmallestVct;
use super::suggest::{Effort, Suggester};
use crate::limits::{Limited, Limits, Stop};
use crate::play::Square;
use crate::proof::check::{FREE, Link, Node, OTHER, OWN, View};
use crate::proof::write::{Cover, standing, statement, winning_move};
use crate::{Board, Cells, Player, WideSet};

/// A proof, or the nodes that one still seems to need.
type Found<T> = Result<Result<T, f32>, Stop>;

/// The size of the defender's position is that of so many open replies. The rest mostly share theirs.
const SIZED_REPLIES: usize = 10;
/// After the defender's own four and its block, this much of the proof is new.
const SHARE_AFTER_FOUR: f32 = 0.3;
/// A short search sees less of a lead than a full one, so its size counts for this much.
const SHARE_OF_GUESS: f32 = 0.5;
/// A move that outgrows its size gets at least so much more, or two could take turns for ever.
const LEAST_GROWTH: f32 = 1.1;
/// A move may search so many positions for each node of its size, about ten times what most do.
/// Without that, one whose end always seems near would never be put off.
const WORK_PER_NODE: f32 = 30_000.0;
const LEAST_WORK: f32 = 1e6;
const GROWTH_IF_SLOW: f32 = 1.5;
/// About what a plan or a guess takes, with its table.
const ENTRY_BYTES: usize = 128;

/// A reply that is still open, and the nodes that its answer seems to need.
#[derive(Clone, Copy)]
struct Reply {
    square: Square,
    size: f32,
    /// How much of them no other reply's answer has.
    share: f32,
}

impl Reply {
    fn own_size(&self) -> f32 {
        self.share * self.size
    }
}

pub struct Hunt {
    root: Board<WideSet>,
    pub proven: Proven,
    smallest_vct: SmallestVct,
    suggester: Suggester,
    /// Of the positions that were put off, by their hash.
    pub(super) plans: FxHashMap<u64, Plan>,
    /// The sizes of those that it has only looked at.
    pub(super) guesses: FxHashMap<u64, f32>,
    most_entries: usize,
    pub(super) path: Path,
}

impl Hunt {
    pub fn new(root: &Board<WideSet>, attacker: Player, budget: Budget) -> Self {
        let bytes = budget.tables;
        Self {
            root: *root,
            proven: Proven::new(root.shape(), budget),
            smallest_vct: SmallestVct::new(bytes / 4),
            suggester: Suggester::new(root, Guide::of(root.shape(), attacker), bytes / 2),
            plans: FxHashMap::default(),
            guesses: FxHashMap::default(),
            most_entries: bytes / 4 / ENTRY_BYTES,
            path: Path::new(root, attacker),
        }
    }

    /// The file of the attacker's win, unless that seems to need over `most` more nodes.
    pub fn proof(&mut self, most: f32, limits: &mut Limits) -> Result<Option<Vec<u8>>, Stop> {
        let attacker = self.path.attacker;
        let (own, other) = (self.root.marks(attacker), self.root.marks(attacker.other()));
        let standing = standing(self.proven.store.grid(), own, other);
        let (found, value) = loop {
            self.proven.needed.clear();
            let (found, value) = match self.path.is_attacking() {
                true => (self.attack(&standing, most, limits).map(|found| Ok(found?[0].to)), 1),
                false => (self.defend(&standing, most, limits), -1),
            };
            match found {
                // The plans lead back to where it was.
                Err(Stop::OutOfMemory) if self.proven.is_full() => self.proven.forget(limits)?,
                found => break (found?, value),
            }
        };
        let file = |root| self.proven.store.nodes.file(&statement(&self.root, value), &[root]);
        Ok(found.ok().map(file))
    }

    /// What needs no search, with the attacker to move: a five, a loss, or nodes that are written already.
    fn at_once(
        &mut self,
        standing: &[u8],
        limits: &mut Limits,
    ) -> Result<Option<Result<Vec<Link>, f32>>, Stop> {
        limits.check()?;
        let position = &self.path.position;
        if !position.mover().fives.is_empty() {
            let (cell, line) =
                winning_move(self.proven.store.grid(), standing).expect("a five completes a line");
            return Ok(Some(Ok(vec![Link { cell, to: self.proven.store.add(Node::Line(line))? }])));
        }
        if position.opponent().fives.has_several() || position.free_count() < 3 {
            return Ok(Some(Err(LOST)));
        }
        let links = self.proven.links(&self.path.marks, standing, limits)?;
        Ok((!links.is_empty()).then_some(Ok(links)))
    }

    /// `attack`, but it writes nothing, and searches only enough to guess the size.
    fn look(&mut self, standing: &[u8], most: f32, limits: &mut Limits) -> Found<Vec<Link>> {
        let hash = self.path.position.hash();
        if let Some(size) =
            self.plans.get(&hash).map(Plan::size).or(self.guesses.get(&hash).copied())
        {
            return Ok(Err(size));
        }
        if let Some(found) = self.at_once(standing, limits)? {
            return Ok(found);
        }
        let size = match self.smallest_vct.size(hash) {
            Some(size) => size,
            None => SHARE_OF_GUESS * self.suggested(&[], Effort::Guess, most, limits)?[0].1,
        };
        if self.plans.len() + self.guesses.len() >= self.most_entries {
            self.guesses.clear();
            if 2 * self.plans.len() >= self.most_entries {
                self.plans.clear();
            }
        }
        self.guesses.insert(hash, size);
        Ok(Err(size))
    }

    fn suggested(
        &mut self,
        tried: &[Square],
        effort: Effort,
        most: f32,
        limits: &mut Limits,
    ) -> Result<Vec<(Square, f32)>, Stop> {
        let tried = [tried, &self.path.mirrored_moves(self.proven.store.grid())].concat();
        let guide = self.suggester.guide;
        let best = self.suggester.best_moves(&self.path.position, &tried, effort, most, limits)?;
        Ok(best.iter().map(|best| (best.square, guide.size_of_proof(best))).collect())
    }

    /// The links that win with the attacker to move, unless they seem to need over `most` nodes.
    fn attack(&mut self, standing: &[u8], most: f32, limits: &mut Limits) -> Found<Vec<Link>> {
        let hash = self.path.position.hash();
        self.guesses.remove(&hash);
        let kept = self.plans.remove(&hash).filter(|plan| plan.fits(&self.path.position));
        if let Some(found) = self.at_once(standing, limits)? {
            return Ok(found);
        }
        let mut plan = match (kept, self.path.position.opponent().fives.first()) {
            (Some(plan), _) => plan,
            (None, Some(block)) => Plan::forced(block),
            (None, None) => match self.smallest_vct.winning_move(&mut self.path, limits)? {
                Some((threat, size)) => Plan::by_threats(threat, size),
                None => Plan::default(),
            },
        };
        let found = self.follow(&mut plan, standing, most, limits);
        if !matches!(found, Ok(Ok(_))) {
            self.plans.insert(hash, plan);
        }
        found
    }

    fn follow(
        &mut self,
        plan: &mut Plan,
        standing: &[u8],
        most: f32,
        limits: &mut Limits,
    ) -> Found<Vec<Link>> {
        while plan.size() <= most {
            let Some((square, rival)) = plan.next() else {
                plan.extend(self.suggested(&plan.listed(), Effort::Choice, most, limits)?);
                continue;
            };
            let (cell, bar) = (self.path.cell(square), most.min(rival));
            let after = self.proven.store.grid().marked(standing, cell, OWN);
            self.path.make(square);
            let work = (LEAST_WORK + bar * WORK_PER_NODE) as u64;
            let needed = self.proven.needed.len();
            let found = limits.turn(work, |limits| self.defend(&after, bar, limits));
            self.path.unmake();
            let found = found?;
            self.proven.needed.truncate(needed);
            plan.put_off(match found {
                Some(Ok(to)) => return Ok(Ok(vec![Link { cell, to }])),
                Some(Err(size)) => size.max(bar * LEAST_GROWTH),
                None => bar * GROWTH_IF_SLOW,
            });
        }
        Ok(Err(plan.size()))
    }

    /// The node that wins with the defender to move, unless it seems to need over `most` nodes.
    ///
    /// It answers a pass first, which dismisses the far-away replies, and then the largest open one.
    fn defend(&mut self, standing: &[u8], most: f32, limits: &mut Limits) -> Found<View> {
        if !self.path.position.mover().fives.is_empty() {
            return Ok(Err(LOST));
        }
        let cells = 0..self.proven.store.grid().cells;
        let mut cover = Cover::new(cells.filter(|&cell| standing[cell] == FREE).collect());
        // A pass is quick to answer after a threat. After a quiet move, the sizes come first.
        let is_threat = self.path.position.forced_replies().is_some();
        let passed = self.after(standing, Square::NONE, |hunt, after| match is_threat {
            true => hunt.attack(after, f32::MAX, limits).map(Some),
            false => hunt.at_once(after, limits),
        });
        match passed? {
            Some(Ok(links)) => self.proven.answer_with(links, &mut cover, standing),
            Some(Err(size)) => return Ok(Err(size)),
            None => {}
        }
        let expected = self.suggester.expected_move(&self.path.position);
        let mut order = self.path.by_policy(cover.open);
        order.sort_by_key(|&square| Some(square) != expected);
        loop {
            let replies = self.open_replies(&order, &mut cover, standing, most, limits)?;
            let total: f32 = replies.iter().map(Reply::own_size).sum();
            if cover.open.is_empty() {
                return self.proven.store.add(cover.node()).map(Ok);
            }
            // An answer shares nodes only with others, so none can be larger than the whole.
            let whole = replies.iter().map(|reply| reply.size).fold(total, f32::max);
            if whole > most {
                return Ok(Err(whole));
            }
            let largest = replies.into_iter().max_by(|a, b| a.own_size().total_cmp(&b.own_size()));
            let pass = Reply { square: Square::NONE, size: 0.0, share: 1.0 };
            let reply = largest.filter(|_| cover.has_link()).unwrap_or(pass);
            let rest = total - reply.own_size();
            let left = if cover.has_link() { most - rest } else { most };
            let bar = (left / reply.share).clamp(reply.size, most);
            match self
                .after(standing, reply.square, |hunt, after| hunt.attack(after, bar, limits))?
            {
                Ok(links) => self.proven.answer_with(links, &mut cover, standing),
                Err(size) => return Ok(Err(size.max(rest + reply.share * size))),
            }
        }
    }

    /// The first of `order` that `cover` leaves open, until they are enough or add up to over `most`.
    /// Any links that it comes on join the cover.
    fn open_replies(
        &mut self,
        order: &[Square],
        cover: &mut Cover,
        standing: &[u8],
        most: f32,
        limits: &mut Limits,
    ) -> Result<Vec<Reply>, Stop> {
        let mut replies = Vec::new();
        for &square in order {
            if !cover.open.contains(self.path.cell(square)) {
                continue;
            }
            let position = &self.path.position;
            let is_four =
                position.opponent().fives.is_empty() && position.mover().fours.contains(square);
            let share = if is_four { SHARE_AFTER_FOUR } else { 1.0 };
            match self.after(standing, square, |hunt, after| hunt.look(after, most, limits))? {
                Ok(links) => self.proven.answer_with(links, cover, standing),
                Err(size) => replies.push(Reply { square, size, share }),
            }
            replies.retain(|reply| cover.open.contains(self.path.cell(reply.square)));
            let total: f32 = replies.iter().map(Reply::own_size).sum();
            if replies.len() == SIZED_REPLIES || total > most {
                break;
            }
        }
        Ok(replies)
    }

    /// Runs `work` on the position after the defender's `reply`, which may be a pass.
    fn after<T>(
        &mut self,
        standing: &[u8],
        reply: Square,
        work: impl FnOnce(&mut Self, &[u8]) -> T,
    ) -> T {
        let after = match reply {
            Square::NONE => standing.to_vec(),
            reply => self.proven.store.grid().marked(standing, self.path.cell(reply), OTHER),
        };
        self.path.make(reply);
        let result = work(self, &after);
        self.path.unmake();
        result
    }
}
