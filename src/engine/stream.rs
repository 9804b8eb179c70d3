//! A ranking that deepens one ply at each step, for as long as its reader wants more.

use super::kept::KeptTables;
use super::runner::with_solver;
use super::timed::{Choice, is_in_reach, player_memory};
use crate::limits::{Limited, Limits, Stop, in_time};
use crate::play::{Network, RootSearch};
use crate::{Analysis, AnyBoard, Board, Cell, Cells, Value, WideSet};

/// The fewest nodes that a proof gets, for each ply of depth. A win that has been seen deepens at no cost.
const PROOF_NODES: u64 = 3000;

pub struct Stream {
    board: AnyBoard,
    search: RootSearch<'static>,
    kept: KeptTables,
    /// The moves whose values are proven.
    proven: Vec<(Cell, Value)>,
    has_ended: bool,
}

impl Stream {
    /// For the `count` most promising moves of an unfinished game.
    pub fn new(board: &AnyBoard, count: usize, kept: KeptTables, limits: &Limits) -> Self {
        let wide = board.widened();
        let count = count.min(wide.legal_moves().len());
        let mut search =
            RootSearch::new(&wide, Network::for_shape(board.shape()), count, player_memory(limits));
        kept.lend(board.shape(), &mut search);
        Self { board: board.clone(), search, kept, proven: Vec::new(), has_ended: false }
    }

    /// Those that the ranking has taken, without its proofs.
    pub fn nodes(&self) -> u64 {
        self.search.nodes
    }

    /// The ranking one ply deeper, best first. `None` once there is nothing more to learn, or a limit
    /// is reached; but the first step always gives one.
    pub fn step(&mut self, mut limits: Limits) -> Result<Option<Vec<Choice>>, Stop> {
        if self.has_ended {
            return Ok(None);
        }
        let (wide, is_first) = (self.board.widened(), self.search.depth == 0);
        self.search.threads = std::mem::replace(&mut limits.threads, 1);
        limits.memory -= player_memory(&limits);
        if in_time(limits.check().and_then(|()| self.search.deepen(&mut limits)))?.is_none() {
            self.has_ended = true;
            return Ok(is_first.then(|| self.ranking(&wide)));
        }
        // Proofs get half as many nodes as the ranking took.
        let nodes = (limits.nodes() / 2).max(PROOF_NODES * self.search.depth as u64);
        if let Some(analysis) = in_time(self.prove(nodes, limits))?.flatten() {
            self.has_ended = true;
            return Ok(Some(Choice::of_analysis(&wide, analysis, &self.search)));
        }
        let ranking = self.ranking(&wide);
        self.has_ended =
            self.search.is_exhausted() || ranking.iter().all(|choice| choice.value.is_some());
        Ok(Some(ranking))
    }

    /// Every move's score if that is in reach. Otherwise it tries the moves that seem to decide the game.
    fn prove(&mut self, nodes: u64, limits: Limits) -> Result<Option<Analysis>, Stop> {
        let Self { board: any, search, kept, proven, .. } = self;
        with_solver!(any, kept, limits, |solver, board| {
            if is_in_reach(any)
                && let Some(analysis) = solver.turn(nodes, |solver| solver.analyze(board))?
            {
                return Ok(Some(analysis));
            }
            for ranked in search.multi_pv().iter().filter(|ranked| ranked.is_decisive()) {
                let cell = search.cell(ranked);
                if proven.iter().all(|&(known, _)| known != cell) {
                    let value = solver.turn(nodes, |solver| solver.value(&board.after(cell)))?;
                    proven.extend(value.map(|value| (cell, -value)));
                }
            }
            Ok(None)
        })
    }

    fn ranking(&self, board: &Board<WideSet>) -> Vec<Choice> {
        let choice = |place| {
            let choice = Choice::estimated(&self.search, place);
            match self.proven.iter().find(|&&(cell, _)| cell == choice.line[0]) {
                Some(&(_, value)) => Choice::proven(board, choice.line, value),
                None => choice,
            }
        };
        let mut choices: Vec<_> = (0..self.search.multi_pv().len()).map(choice).collect();
        choices.sort_by(|a, b| b.score.total_cmp(&a.score));
        choices
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.kept.take_back(self.board.shape(), &mut self.search);
    }
}
