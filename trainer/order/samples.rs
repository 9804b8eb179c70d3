//! Positions like those inside proofs, with the cost of proving each of their likely moves.

use std::sync::Arc;

use fastrand::Rng;
use tictactoe_rs::exact::prover::live_lines::LiveLines;
use tictactoe_rs::exact::prover::task::Task;
use tictactoe_rs::exact::prover::verdict::static_verdict;
use tictactoe_rs::exact::{Prover, Role, Tables, UNLIMITED};
use tictactoe_rs::limits::{Limited, Limits};
use tictactoe_rs::{Board, Cell, CellSet, Cells, Layout, Player, Shape};

const DRAWISH: [[usize; 3]; 9] = [
    [8, 8, 5],
    [8, 8, 5],
    [8, 8, 5],
    [8, 7, 5],
    [9, 7, 5],
    [7, 7, 5],
    [8, 4, 4],
    [9, 4, 4],
    [10, 4, 4],
];
const SHARP: [[usize; 3]; 6] = [[8, 8, 4], [8, 8, 4], [7, 7, 4], [6, 6, 4], [6, 5, 4], [5, 5, 4]];
const NARROW: [[usize; 3]; 2] = [[11, 5, 5], [12, 5, 5]];

pub struct Sample {
    pub position: LiveLines,
    pub task: Task,
    /// The moves that were tried, and how likely each should be to come first. These add up to 1.
    pub targets: Vec<(Cell, f32)>,
}

struct Bench {
    layout: Layout,
    rng: Rng,
}

impl Bench {
    fn prover(&self) -> Prover<'static> {
        Prover::new(Arc::new(Tables::new(Some(self.layout), 1 << 24)), Limits::default())
    }

    /// Who succeeds after the move, and in how many nodes, if that is at most `most`.
    fn cost(&self, position: &LiveLines, task: Task, cell: Cell, most: u64) -> Option<(Role, u64)> {
        let mut stack = vec![LiveLines::default(); position.free.len()];
        stack[0].follow(position, cell);
        let mut prover = self.prover();
        if task.mover == Role::Defender
            && task.moves == UNLIMITED
            && prover.cover(&stack[0].mover.lines).is_some()
        {
            return Some((Role::Defender, 1));
        }
        let verdict = prover.turn(most, |prover| prover.decide(&mut stack, task.next())).ok()??;
        Some((verdict.succeeds, prover.limits().nodes() + 1))
    }

    /// A game in which one side plays much as the search would, and the other tries many moves.
    fn walk(&mut self, moves: u8) -> Vec<(LiveLines, Task)> {
        let empty = Board::empty(self.layout, Player::X);
        let (mut position, mut prover) = (LiveLines::stack(&empty).swap_remove(0), self.prover());
        let is_limited = moves != UNLIMITED;
        let first = if self.rng.u8(..8) < if is_limited { 4 } else { 7 } {
            Role::Attacker
        } else {
            Role::Defender
        };
        let varies = if self.rng.u8(..4) == 0 { Role::Defender } else { Role::Attacker };
        let (mut task, mut path) = (Task::new(first, moves), Vec::new());
        while static_verdict(&position, task.mover, task.moves, CellSet::EMPTY).is_none() {
            let candidates = task.candidates(&position);
            let reach = match (task.mover == varies, is_limited) {
                _ if path.is_empty() => 64,
                (true, true) => 40,
                (true, false) => 12,
                _ => 1 + usize::from(self.rng.u8(..4) == 0) * 3,
            };
            let ranked: Vec<_> =
                prover.order(&position, task, candidates).sorted(candidates).take(reach).collect();
            if ranked.is_empty() {
                break;
            }
            let cell =
                ranked[self.rng.usize(..ranked.len()).min(self.rng.usize(..2 * ranked.len()))];
            let mut next = LiveLines::default();
            next.follow(&position, cell);
            path.push((std::mem::replace(&mut position, next), task));
            task = task.next();
            if task.mover == Role::Attacker
                && !is_limited
                && prover.cover(&position.mover.lines).is_some()
            {
                break;
            }
        }
        path
    }

    /// The cheapest success should come first. If there is none, the hardest refutation should, as
    /// its zone is the one that narrows the choice. `None` if the costs are past `most`.
    fn targets(&mut self, position: &LiveLines, task: Task, most: u64) -> Option<Vec<(Cell, f32)>> {
        let candidates = task.candidates(position);
        let mut ranked: Vec<_> =
            self.prover().order(position, task, candidates).sorted(candidates).collect();
        let likely = ranked.len().min(8);
        self.rng.shuffle(&mut ranked[likely..]);
        let (mut costs, mut cheapest) = (Vec::new(), None::<u64>);
        for &cell in ranked.iter().take(12) {
            let cost = self.cost(position, task, cell, cheapest.map_or(most, |nodes| 3 * nodes));
            match cost {
                Some((role, nodes)) if role == task.mover => {
                    cheapest = Some(nodes.min(cheapest.unwrap_or(nodes)))
                }
                None if cheapest.is_none() && costs.len() >= 2 => return None,
                _ => {}
            }
            costs.push((cell, cost));
        }
        if cheapest.is_none() && costs.iter().any(|(_, cost)| cost.is_none()) {
            return None;
        }
        let worth = |cost: Option<(Role, u64)>| match (cost, cheapest) {
            (Some((role, nodes)), Some(_)) if role == task.mover => (nodes as f32 + 1.0).powi(-2),
            (Some((_, nodes)), None) => nodes as f32,
            _ => 0.0,
        };
        let total: f32 = costs.iter().map(|&(_, cost)| worth(cost)).sum();
        Some(costs.into_iter().map(|(cell, cost)| (cell, worth(cost) / total)).collect())
    }
}

/// Samples from so many games, each from its end back to where proofs grow costly.
pub fn gather(games: usize, is_narrow: bool, rng: &mut Rng) -> Vec<Sample> {
    let mut samples = Vec::new();
    for _ in 0..games {
        let (sizes, moves) = match rng.u8(..10) {
            _ if is_narrow => (&NARROW[..], UNLIMITED),
            0..6 => (&DRAWISH[..], UNLIMITED),
            6 => (&SHARP[..], UNLIMITED),
            _ => (&SHARP[..], rng.u8(5..=9)),
        };
        let [width, height, k] = sizes[rng.usize(..sizes.len())];
        let layout = Layout::new(Shape::new(width, height, Some(k)).expect("the sizes are valid"));
        let mut bench = Bench { layout, rng: rng.fork() };
        let most = [60, 60, 60, 60, 200, 200, 200, 1000][rng.usize(..8)];
        for (position, task) in bench.walk(moves).into_iter().rev() {
            if task.candidates(&position).has_several() {
                let Some(targets) = bench.targets(&position, task, most) else { break };
                // Moves that all cost the same teach nothing.
                if targets.iter().any(|&(_, target)| target != targets[0].1) {
                    samples.push(Sample { position, task, targets });
                }
            }
        }
    }
    samples
}
