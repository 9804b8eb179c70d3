//! The strategy of the 64-cell prover. It asks again at each position, and the table mostly knows.

use super::strategy::{Next, Reached, Strategy};
use crate::exact::prover::Prover;
use crate::exact::prover::live_lines::LiveLines;
use crate::exact::prover::task::Task;
use crate::exact::prover::verdict::Verdict;
use crate::exact::{FIRST_TURN, PROOF_SHARE, Role, UNLIMITED};
use crate::limits::{Limited, Stop};
use crate::{Board, Cell, CellSet, Cells, Marks, Player};

pub struct ByProver<'p, 'a> {
    prover: &'p mut Prover<'a>,
    role: Role,
    /// The cell that each of the prover's numbers stands for.
    cells: Vec<Cell>,
    /// The lines that are live at the root: the proving side's, then the opponent's.
    lines: [Vec<CellSet>; 2],
    stack: Vec<LiveLines>,
    cell_count: usize,
}

impl<'p, 'a> ByProver<'p, 'a> {
    /// `cells` must rise, and take in every free cell of a live line.
    pub fn new<S: Marks>(
        prover: &'p mut Prover<'a>,
        root: &Board<S>,
        cells: Vec<Cell>,
        side: Player,
        role: Role,
    ) -> Self {
        let cell_count = root.shape().cell_count();
        let stack = vec![LiveLines::default(); cells.len() + 1];
        let mut strategy =
            Self { prover, role, cells, lines: Default::default(), stack, cell_count };
        strategy.lines = [side, side.other()].map(|side| {
            let lines = root.shape().lines().map(S::from_iter);
            let live = lines.filter(|line| !line.meets(root.marks(side.other())));
            live.map(|line| strategy.numbered(line)).collect()
        });
        strategy
    }

    /// Leaves the proving side only its lines that lie in `window`.
    pub fn within<S: Marks>(mut self, window: S) -> Self {
        let window = self.numbered(window);
        self.lines[0].retain(|&line| (line - window).is_empty());
        self
    }

    /// Whether the attacker wins `board`, where it is to move.
    pub fn wins_with_the_move<S: Marks>(&mut self, board: &Board<S>) -> Result<bool, Stop> {
        let (own, other) = board.sides();
        let task = self.go_to(&Reached { own, other, moves: &[] }, Role::Attacker);
        Ok(self.prover.decide(&mut self.stack, task)?.succeeds == Role::Attacker)
    }

    fn numbered<S: Marks>(&self, set: S) -> CellSet {
        let has = |cell: &Cell| u64::from(set.contains(*cell));
        CellSet(self.cells.iter().rev().fold(0, |numbered, cell| 2 * numbered + has(cell)))
    }

    fn named<S: Marks>(&self, set: CellSet) -> S {
        set.iter().map(|number| self.cells[number]).collect()
    }

    /// Makes `at` the first position of the stack.
    fn go_to<S: Marks>(&mut self, at: &Reached<S>, mover: Role) -> Task {
        let marks = [at.own, at.other].map(|marks| self.numbered(marks));
        let free = CellSet::below(self.cells.len()) - marks[0] - marks[1];
        let side = |side: usize| {
            let live = self.lines[side].iter().filter(move |line| !line.meets(marks[1 - side]));
            (marks[side], live.map(move |&line| line & free))
        };
        self.stack[0].set(free, if mover == self.role { [0, 1] } else { [1, 0] }.map(side));
        Task::new(mover, UNLIMITED)
    }

    /// As in `Solver`, a search without a limit takes turns with the hunt for a quick win.
    fn win(&mut self, task: Task) -> Result<Verdict, Stop> {
        let (mut nodes, mut quickest, stack) = (FIRST_TURN, 1, &mut self.stack);
        loop {
            if let Some(verdict) = self.prover.turn(nodes, |prover| prover.decide(stack, task))? {
                return Ok(verdict);
            }
            let deepen = |prover: &mut Prover| loop {
                let verdict = prover.decide(stack, Task { moves: quickest, ..task })?;
                if verdict.succeeds == Role::Attacker {
                    return Ok(verdict);
                }
                quickest += 1;
            };
            if let Some(verdict) = self.prover.turn(nodes / PROOF_SHARE, deepen)? {
                return Ok(verdict);
            }
            nodes = nodes.saturating_mul(2);
        }
    }

    fn strongest(&mut self, task: Task, moves: CellSet) -> Option<Cell> {
        let best = self.prover.order(&self.stack[0], task, moves).best(moves);
        Some(self.cells[best?])
    }
}

impl<S: Marks> Strategy<S> for ByProver<'_, '_> {
    fn needs_only_a_draw(&self) -> bool {
        self.role == Role::Defender
    }

    fn choose(&mut self, at: &Reached<S>, open: S) -> Result<Cell, Stop> {
        let task = Task { spare: self.numbered(open), ..self.go_to(at, self.role) };
        let verdict = match self.role {
            Role::Attacker => self.win(task)?,
            Role::Defender => self.prover.decide(&mut self.stack, task)?,
        };
        assert_eq!(verdict.succeeds, self.role, "the position was proven");
        let number = verdict.by.first().or(self.stack[0].free.first());
        // With no live line left, any free cell will do, though the prover has no number for it.
        let any = || (S::below(self.cell_count) - at.own - at.other).first();
        Ok(number.map(|number| self.cells[number]).or_else(any).expect("the game is not over"))
    }

    fn begin(&mut self, at: &Reached<S>) -> Result<Next<S>, Stop> {
        self.prover.limits().count_node()?;
        let task = self.go_to(at, self.role.other());
        let position = &self.stack[0];
        if self.role == Role::Defender
            && let Some(cover) = self.prover.cover(&position.mover.lines)
        {
            let [pairs, sets] =
                cover.map(|sets| sets.into_iter().map(|set| self.named(set)).collect());
            return Ok(Next::Hold { pairs, sets });
        }
        if !position.opponent.forks.is_empty() {
            return Ok(Next::Pass);
        }
        Ok(self.strongest(task, position.free).map_or(Next::Pass, Next::Reply))
    }

    fn next_reply(&mut self, at: &Reached<S>, open: S) -> Cell {
        let task = self.go_to(at, self.role.other());
        self.strongest(task, self.numbered(open)).or(open.first()).expect("a reply is open")
    }
}
