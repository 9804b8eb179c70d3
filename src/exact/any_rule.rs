//! The prover for every rule but freestyle. It never supposes that an extra mark is harmless.
//!
//! `docs/internals/other-rules.md` gives the argument for each short cut that it does take.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::by_threats::ThreatProofs;
use super::prover::pairing;
use super::prover::potential::Potential;
use super::prover::symmetry::{Key, Symmetries};
use super::question::{Prove, UNLIMITED};
use super::solver::Solver;
use super::sparse::{self, few_live_cells};
use crate::limits::{Limited, Limits, Stop};
use crate::play::{Network, Position, Square, SquareMap, Threat};
use crate::{Board, Cell, CellSet, Cells, Layout, Player, Rule, WideSet};

/// What an entry of the table takes, with the room that the table needs while it grows.
const ENTRY_BYTES: usize = 128;

/// So many of the likeliest defences are tried for a cover, before any is searched.
const QUICK_TRIES: usize = 8;

/// The cells that can matter, where there are few enough to number them in one word.
struct LiveCells {
    /// Each square's number, as a set. It is empty for a square that cannot matter.
    bits: SquareMap<CellSet>,
    /// The lines that X and O could complete at the root.
    lines: [Vec<CellSet>; 2],
    symmetries: Symmetries,
}

impl LiveCells {
    /// On a small board every cell has a number, so that any position of its shape can be asked.
    fn of(root: &Board<WideSet>) -> Option<Self> {
        let (shape, is_small) = (root.shape(), root.shape().cell_count() <= CellSet::CAPACITY);
        let cells =
            if is_small { (0..shape.cell_count()).collect() } else { few_live_cells(root)? };
        let mut bits = SquareMap::filled(CellSet::EMPTY);
        for (number, &cell) in cells.iter().enumerate() {
            bits[Square::of(cell, shape)] = CellSet::only(number);
        }
        let symmetries = Symmetries::new(is_small.then(|| Layout::new(shape)));
        let mut live = Self { bits, lines: Default::default(), symmetries };
        live.lines = [Player::X, Player::O].map(|side| {
            let blockers = if is_small { WideSet::EMPTY } else { root.marks(side.other()) };
            let lines = sparse::live_lines(shape, WideSet::EMPTY, blockers);
            lines.map(|line| live.numbered(line, root)).collect()
        });
        Some(live)
    }

    fn numbered(&self, cells: WideSet, like: &Board<WideSet>) -> CellSet {
        cells
            .iter()
            .fold(CellSet::EMPTY, |all, cell| all | self.bits[Square::of(cell, like.shape())])
    }

    /// The free cells of each line that `side` could still fill.
    fn lines(&self, side: Player, marks: [CellSet; 2]) -> impl Iterator<Item = CellSet> {
        let (own, other) = (marks[side as usize], marks[side.other() as usize]);
        let live = self.lines[side as usize].iter().filter(move |line| !line.meets(other));
        live.map(move |&line| line - own).filter(|line| !line.is_empty())
    }
}

/// What is proven of one position.
#[derive(Clone, Copy, Default)]
struct Bounds {
    wins_within: Option<u8>,
    fails_within: Option<u8>,
}

/// The marks that matter, the count of free cells, the side to move and the attacker.
type TableKey = (Key, u16, Player, Player);

pub struct AnyRuleProver<'a> {
    limits: Limits<'a>,
    /// Without them, it has no table and searches only to a bounded depth.
    live: Option<LiveCells>,
    table: FxHashMap<TableKey, Bounds>,
    potential: Box<Potential>,
    by_threats: ThreatProofs,
}

impl<'a> Solver<AnyRuleProver<'a>> {
    /// It answers for `root` and what can follow it, and on a small board for any position.
    pub fn any_rule(root: &Board<WideSet>, limits: Limits<'a>) -> Self {
        let (live, by_threats) = (LiveCells::of(root), ThreatProofs::new(limits.memory));
        let (table, potential) = Default::default();
        Self { prover: AnyRuleProver { limits, live, table, potential, by_threats } }
    }
}

impl<'a> Limited<'a> for AnyRuleProver<'a> {
    fn limits(&mut self) -> &mut Limits<'a> {
        &mut self.limits
    }
}

impl<'a> Prove<'a> for AnyRuleProver<'a> {
    type Set = WideSet;

    fn winning_line(&self, board: &Board<WideSet>, winner: Player) -> Option<Vec<Cell>> {
        self.by_threats.line(board, winner)
    }

    fn search(
        &mut self,
        board: &Board<WideSet>,
        attacker: Player,
        moves: u8,
    ) -> Result<bool, Stop> {
        // Setting up takes as long as many nodes, so the limits are checked each time.
        self.limits.check()?;
        let marks = match &self.live {
            Some(live) => {
                [Player::X, Player::O].map(|side| live.numbered(board.marks(side), board))
            }
            None if can_block_freely(board.rule(), attacker.other())
                && sparse::has_too_few_lines(board, attacker) =>
            {
                return Ok(false);
            }
            None if moves == UNLIMITED => {
                return self.by_threats.prove(board, attacker, &mut self.limits);
            }
            None => [CellSet::EMPTY; 2],
        };
        let (position, network) = (Position::new(board), Network::for_shape(board.shape()));
        Attack { prover: self, position, network, attacker }.wins(marks, moves)
    }
}

/// Whether `side` may take any free cell, and needs only to keep the opponent from filling a line.
fn can_block_freely(rule: Rule, side: Player) -> bool {
    rule != Rule::Misere && !rule.has_fouls_for(side)
}

/// One question, on its way down the tree.
struct Attack<'p, 'a> {
    prover: &'p mut AnyRuleProver<'a>,
    position: Position,
    /// It only orders the moves.
    network: &'static Network,
    attacker: Player,
}

impl Attack<'_, '_> {
    fn rule(&self) -> Rule {
        self.position.shape().rule()
    }

    fn is_attacking(&self) -> bool {
        self.position.turn() == self.attacker
    }

    /// Whether the attacker wins within `moves` of its own. `marks` are X's and O's, by their numbers.
    fn wins(&mut self, marks: [CellSet; 2], moves: u8) -> Result<bool, Stop> {
        self.prover.limits.count_node()?;
        if !self.position.mover().fives.is_empty() {
            return Ok(self.is_attacking());
        }
        if moves < self.fewest_moves() || !self.position.has_legal_move() {
            return Ok(false);
        }
        if self.position.opponent().fives.is_empty() && self.position.winning_fork().is_some() {
            return Ok(self.is_attacking());
        }
        let key = self.prover.live.as_ref().map(|live| {
            let free = self.position.free_count() as u16;
            (live.symmetries.key(marks[0], marks[1]).0, free, self.position.turn(), self.attacker)
        });
        let mut known =
            key.and_then(|key| self.prover.table.get(&key).copied()).unwrap_or_default();
        if known.wins_within.is_some_and(|within| within <= moves) {
            return Ok(true);
        }
        if known.fails_within >= Some(moves) || self.has_no_way_to_win(marks, moves) {
            return Ok(false);
        }
        let wins = self.try_moves(marks, moves)?;
        *(if wins { &mut known.wins_within } else { &mut known.fails_within }) = Some(moves);
        if let Some(key) = key {
            let AnyRuleProver { table, limits, .. } = self.prover;
            if table.len() >= limits.memory / ENTRY_BYTES || table.try_reserve(1).is_err() {
                table.clear();
            }
            table.insert(key, known);
        }
        Ok(wins)
    }

    /// That the attacker could need, where the mover has no win in one.
    fn fewest_moves(&self) -> u8 {
        match (self.rule(), self.is_attacking()) {
            (Rule::Misere, is_attacking) => is_attacking.into(),
            (_, false) if !self.position.opponent().fives.is_empty() => 1,
            _ => 2,
        }
    }

    /// Whether the lines that the attacker's win needs are all gone, or can all be blocked.
    fn has_no_way_to_win(&mut self, marks: [CellSet; 2], moves: u8) -> bool {
        let (rule, defender) = (self.rule(), self.attacker.other());
        let AnyRuleProver { live: Some(live), potential, .. } = self.prover else { return false };
        if rule == Rule::Misere {
            return live.lines(defender, marks).next().is_none();
        }
        let in_time = |line: &CellSet| line.len() <= moves.into();
        let lines: Vec<_> = live.lines(self.attacker, marks).filter(in_time).collect();
        lines.is_empty()
            || can_block_freely(rule, defender)
                && lines.iter().all(|line| line.has_several())
                && (pairing::find(&lines, |_| true, CellSet::EMPTY).is_some()
                    || potential.excess(lines.iter().copied()) == 0)
    }

    fn try_moves(&mut self, marks: [CellSet; 2], moves: u8) -> Result<bool, Stop> {
        let is_attacking = self.is_attacking();
        let left = if is_attacking && moves != UNLIMITED { moves - 1 } else { moves };
        let squares = self.candidates(marks, moves);
        // A defence that covers the attacker's lines at once spares the search of those before it.
        if !is_attacking {
            for &square in squares.iter().take(QUICK_TRIES) {
                if self.has_no_way_to_win(self.marked(marks, square), moves) {
                    return Ok(false);
                }
            }
        }
        for square in squares {
            let marks = self.marked(marks, square);
            self.position.make(square);
            let wins = self.wins(marks, left);
            self.position.unmake();
            if wins? == is_attacking {
                return Ok(is_attacking);
            }
        }
        Ok(!is_attacking)
    }

    fn marked(&self, mut marks: [CellSet; 2], square: Square) -> [CellSet; 2] {
        if let Some(live) = &self.prover.live {
            marks[self.position.turn() as usize] |= live.bits[square];
        }
        marks
    }

    /// The moves that could serve the mover, the likeliest first.
    fn candidates(&self, marks: [CellSet; 2], moves: u8) -> Vec<Square> {
        let (position, mover) = (&self.position, self.position.turn());
        if !position.opponent().fives.is_empty() {
            return position.blocks().collect();
        }
        let least = match moves {
            _ if !self.is_attacking() || self.rule() == Rule::Misere => Threat::None,
            2 => Threat::Four,
            3 if position.mover().fours.is_empty() => Threat::Three,
            _ => Threat::None,
        };
        let serves =
            |&square: &Square| position.threat(square, mover) >= least && position.may_play(square);
        let mut squares: Vec<_> = position.free().iter().filter(serves).collect();
        if let Some(live) = &self.prover.live {
            // The squares on no live line only pass the turn, so one stands for them all.
            let lines = live.lines(Player::X, marks).chain(live.lines(Player::O, marks));
            let (matter, mut has_pass) =
                (lines.fold(CellSet::EMPTY, |all, line| all | line), false);
            squares.retain(|&square| {
                live.bits[square].meets(matter) || !std::mem::replace(&mut has_pass, true)
            });
        }
        squares.sort_by_cached_key(|&square| {
            Reverse(self.network.preference(position.info(square), mover))
        });
        squares
    }
}
