//! Proofs by threats against the exact prover, and against every defence.

use fastrand::Rng;

use super::*;
use crate::exact::Solver;
use crate::limits::DEFAULT_MEMORY;
use crate::play::tests::proven;
use crate::proof::write::by_threats;
use crate::testing::{empty, fight, legal, rounds};
use crate::{Board, Cells, Value, WideSet};

fn passes(search: &ThreatSearch) -> usize {
    search
        .tree
        .nodes
        .iter()
        .filter(|node| node.work == PROVEN && node.after_pass != UNTRIED)
        .count()
}

#[test]
fn no_proof_contradicts_the_exact_prover() {
    let (mut rng, mut proofs, mut with_passes) = (Rng::with_seed(1), 0, 0);
    let shapes = [
        (4, 4, 3, 4),
        (5, 5, 4, 8),
        (6, 5, 4, 8),
        (6, 6, 4, 10),
        (9, 4, 4, 14),
        (7, 7, 5, 24),
        (8, 8, 5, 30),
    ];
    for (width, height, k, plies) in shapes.repeat(60) {
        let board =
            fight(empty::<WideSet>(width, height, k), rng.usize(plies / 2..=plies), 2, &mut rng);
        for (attacker, value) in [(board.turn(), Value::Win), (board.turn().other(), Value::Loss)] {
            if let Some(search) = proven(&board, attacker, 3000) {
                let small = board.converted();
                assert_eq!(
                    Solver::small(small.freestyle().unwrap(), Limits::default()).value(&small),
                    Ok(value),
                    "{board}"
                );
                proofs += 1;
                with_passes += usize::from(passes(&search) > 0);
            }
        }
    }
    assert!(proofs > 100 && with_passes > 10, "{proofs} {with_passes}");
}

/// Plays a proof on a plain board, on which the defender may have marks that the proof never saw.
struct Referee<'a> {
    tree: &'a Tree,
    attacker: Player,
    rng: Rng,
    /// How many moves that the proof dismisses have been played against it.
    dismissed: usize,
}

impl Referee<'_> {
    /// With the attacker to move. A leaf of the proof, or a dismissed move, leaves a five or a fork.
    fn attack(&mut self, board: &Board<WideSet>, id: Option<Id>, effort: usize) {
        if !board.winning_cells(self.attacker).is_empty() {
            return;
        }
        assert!(!board.is_over(), "{board}");
        if let Some(edge) = id.and_then(|id| self.tree.proven_edge(id)) {
            let next =
                board.play(edge.square.cell(board.shape())).unwrap_or_else(|_| panic!("{board}"));
            return self.defend(&next, edge.child, effort);
        }
        let forks = Position::new(board).mover().forks;
        let after =
            board.after(forks.first().unwrap_or_else(|| panic!("{board}")).cell(board.shape()));
        assert!(after.winning_cells(self.attacker).len() > 1, "{board}");
        assert!(after.winning_cells(self.attacker.other()).is_empty(), "{board}");
    }

    /// Tries every defence while `effort` lasts, and then random ones.
    fn defend(&mut self, board: &Board<WideSet>, id: Id, effort: usize) {
        assert!(board.winning_cells(self.attacker.other()).is_empty(), "{board}");
        let (edges, after_pass) =
            (self.tree.edges(id), Some(self.tree[id].after_pass).filter(|&id| id != UNTRIED));
        let is_forced = !board.winning_cells(self.attacker).is_empty();
        let mut cells = legal(board);
        if effort == 0 && after_pass.is_some() {
            self.rng.shuffle(&mut cells);
            cells.truncate(8);
        } else if effort == 0 || is_forced {
            let listed = edges
                .iter()
                .map(|edge| edge.square.cell(board.shape()))
                .filter(|&cell| board.at(cell).is_none());
            let stray = self.rng.choice(cells).filter(|_| !is_forced && self.rng.bool());
            cells = stray.or(self.rng.choice(listed.collect::<Vec<_>>())).into_iter().collect();
        }
        for cell in cells {
            let listed = edges.iter().find(|edge| edge.square.cell(board.shape()) == cell);
            self.dismissed += usize::from(listed.is_none() && after_pass.is_some());
            let effort = effort.saturating_sub(usize::from(!is_forced));
            self.attack(&board.after(cell), listed.map(|edge| edge.child).or(after_pass), effort);
        }
    }
}

#[test]
fn a_proof_wins_against_every_defence() {
    let (mut rng, mut dismissed) = (Rng::with_seed(2), 0);
    for (width, height, k) in [(15, 15, 5), (11, 11, 5), (9, 9, 4)].repeat(rounds(140)) {
        let board = fight(empty::<WideSet>(width, height, k), rng.usize(3..14), 2, &mut rng);
        let attacker = if rng.usize(..4) == 0 { board.turn().other() } else { board.turn() };
        if let Some(search) = proven(&board, attacker, 20_000) {
            let mut referee =
                Referee { tree: &search.tree, attacker, rng: rng.fork(), dismissed: 0 };
            if board.turn() == attacker {
                referee.attack(&board, Some(Tree::ROOT), 1)
            } else {
                referee.defend(&board, Tree::ROOT, 1)
            };
            dismissed += referee.dismissed;
        }
    }
    assert!(dismissed > rounds(1000), "{dismissed}");
}

#[test]
fn the_checker_accepts_every_proof_that_is_written_out() {
    let (mut rng, mut proofs) = (Rng::with_seed(3), 0);
    for (width, height, k) in [(15, 15, 5), (20, 11, 5), (9, 9, 4)].repeat(12) {
        let board = fight(empty::<WideSet>(width, height, k), rng.usize(4..16), 2, &mut rng);
        for (winner, value) in [(board.turn(), Value::Win), (board.turn().other(), Value::Loss)] {
            if proven(&board, winner, 5000).is_some() {
                let limits = &mut Limits::default();
                let file = by_threats::proof(&board, winner, DEFAULT_MEMORY, usize::MAX, limits);
                let checked =
                    crate::proof::check::check(&file.unwrap().unwrap(), usize::MAX, || true);
                assert_eq!(
                    checked.map(|checked| checked.statement.value),
                    Ok(value as i8),
                    "{board}"
                );
                proofs += 1;
            }
        }
    }
    assert!(proofs > 10, "{proofs}");
}
