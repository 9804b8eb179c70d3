//! Zones and covers, against a search that knows only the rules.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{empty, quiet_position};
use crate::exact::prover::live_lines::LiveLines;
use crate::exact::prover::potential::Potential;
use crate::exact::prover::task::Task;
use crate::exact::{Prover, Role, Tables, UNLIMITED};
use crate::limits::Limits;
use crate::{CellSet, Cells, Layout, Marks};

/// It takes any marks, as a board with cells given away is no valid `Board`.
pub struct Plain {
    layout: Layout,
    known: FxHashMap<([CellSet; 2], Role, u8), bool>,
}

impl Plain {
    pub fn new(layout: Layout) -> Self {
        Self { layout, known: FxHashMap::default() }
    }

    /// Whether the attacker, whose marks come first, wins within `moves`.
    pub fn wins(&mut self, marks: [CellSet; 2], mover: Role, moves: u8) -> bool {
        let free = self.layout.all_cells() - marks[0] - marks[1];
        let [attacker_has, defender_has] = marks.map(|marks| marks.has_line(&self.layout));
        if attacker_has || defender_has || free.is_empty() || moves == 0 {
            return attacker_has;
        }
        let moves = moves.min(free.len() as u8);
        if let Some(&wins) = self.known.get(&(marks, mover, moves)) {
            return wins;
        }
        let mut cells = free.iter().map(CellSet::only);
        let wins = match mover {
            Role::Attacker => {
                cells.any(|c| self.wins([marks[0] | c, marks[1]], Role::Defender, moves - 1))
            }
            Role::Defender => {
                cells.all(|c| self.wins([marks[0], marks[1] | c], Role::Attacker, moves))
            }
        };
        self.known.insert((marks, mover, moves), wins);
        wins
    }
}

/// One table serves all the positions of a size, so stored zones are tested too.
#[test]
fn an_outcome_stands_when_the_cells_outside_its_zone_are_given_away() {
    let (mut rng, mut gifts) = (Rng::with_seed(6), [0; 2]);
    for start in [empty(4, 4, 3), empty(4, 4, 4), empty(5, 4, 4), empty(5, 5, 4), empty(6, 6, 5)] {
        let layout = *start.layout();
        let mut prover =
            Prover::new(Arc::new(Tables::new(Some(layout), 1 << 22)), Limits::default());
        for _ in 0..400 {
            let board = quiet_position(start, rng.usize(7..=11), &mut rng);
            let mut plain = Plain::new(layout);
            for mover in [Role::Attacker, Role::Defender] {
                let task = Task::new(mover, [3, 4, 5, UNLIMITED, UNLIMITED][rng.usize(..5)]);
                let verdict = prover.decide(&mut LiveLines::stack(&board), task).unwrap();
                let mut marks = <[CellSet; 2]>::from(board.sides());
                marks.rotate_left(mover as usize);
                let gift = board.legal_moves() - verdict.zone;
                marks[verdict.succeeds.other() as usize] |= gift;
                let wins = verdict.succeeds == Role::Attacker;
                assert!(if wins {
                    verdict.moves <= task.moves
                } else {
                    verdict.moves >= task.moves
                });
                assert!(!marks[verdict.succeeds.other() as usize].has_line(&layout), "{board}");
                assert_eq!(plain.wins(marks, mover, verdict.moves), wins, "{board} {verdict:?}");
                gifts[verdict.succeeds as usize] += gift.len();
            }
        }
    }
    assert!(gifts.iter().all(|&cells| cells > 200), "{gifts:?}");
}

#[test]
fn lines_that_weigh_little_enough_cannot_be_completed() {
    fn completes(lines: &[CellSet], own: CellSet, free: CellSet) -> bool {
        let lines: Vec<_> =
            lines.iter().copied().filter(|&line| (line - own - free).is_empty()).collect();
        let free = free & lines.iter().fold(CellSet::EMPTY, |all, &line| all | line);
        free.iter().map(CellSet::only).any(|cell| {
            let (own, free) = (own | cell, free - cell);
            lines.iter().any(|&line| (line - own).is_empty())
                || !free.is_empty()
                    && free.iter().all(|c| completes(&lines, own, free - CellSet::only(c)))
        })
    }
    let (mut rng, mut potential, mut seen) = (Rng::with_seed(7), Potential::default(), [0; 2]);
    for _ in 0..1500 {
        let line = |_| {
            let mut cells: Vec<_> = (0..8).collect();
            rng.shuffle(&mut cells);
            cells.into_iter().take(rng.usize(2..=5)).collect()
        };
        let lines: Vec<CellSet> = (0..6).map(line).collect();
        if potential.excess(lines.iter().copied()) == 0 {
            assert!(
                !completes(&lines, CellSet::below(8) - potential.cells(), potential.cells()),
                "{lines:?}"
            );
            seen[0] += usize::from(!potential.pairs().is_empty());
            seen[1] += usize::from(!potential.sets().is_empty());
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}
