//! Files that are well formed, with the right checksum, and wrong.

use fastrand::Rng;

use super::*;
use crate::exact::{Negamax, Solver};
use crate::limits::Limits;
use crate::proof::write::{by_solver, encode};
use crate::{AnyBoard, Board, Layout, Player, Shape};

/// A proof taken apart.
#[derive(Clone)]
struct Parts {
    statement: Statement,
    nodes: Vec<Node>,
    roots: Vec<View>,
}

fn file_of(board: &Board) -> Vec<u8> {
    by_solver::proof(
        &mut Solver::small(board.freestyle().unwrap(), Limits::default()),
        board,
        usize::MAX,
    )
    .unwrap()
}

fn empty(width: usize, height: usize, k: usize) -> Board {
    Board::empty(Layout::new(Shape::new(width, height, Some(k)).unwrap()), Player::X)
}

fn fault(file: &[u8]) -> Option<String> {
    check(file, 1 << 28, || true).err().map(|refusal| format!("{refusal:?}"))
}

fn resealed(mut file: Vec<u8>) -> Vec<u8> {
    file.truncate(file.len().saturating_sub(4));
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

impl Parts {
    fn of(board: &Board) -> Self {
        let file = file_of(board);
        let checked = check(&file, usize::MAX, || true).unwrap();
        let nodes =
            (0..checked.claims.count()).map(|index| checked.node(&file, index).unwrap()).collect();
        let parts = Self { statement: checked.statement, nodes, roots: checked.roots };
        assert_eq!(parts.file(), file);
        parts
    }

    fn file(&self) -> Vec<u8> {
        encode(&self.statement, self.nodes.len(), |index| self.nodes[index].clone(), &self.roots)
    }

    fn replies(&mut self) -> (&mut Vec<(Vec<usize>, Link)>, &mut Link) {
        match &mut self.nodes[self.roots[0].node] {
            Node::Replies { listed, otherwise } => (listed, otherwise),
            other => panic!("the root is {other:?}"),
        }
    }

    fn assert_refused(&self, why: &str) {
        let fault = fault(&self.file()).expect("it is refused");
        assert!(fault.contains(why), "{fault}");
    }
}

/// One hold, for both sides of the empty 4x4 with k=4.
fn held_by(pairs: &[[usize; 2]], sets: &[&[usize]]) -> Parts {
    let statement = Statement { size: [4; 3], cells: vec![b'.'; 16], turn: b'X', value: 0 };
    let hold = Hold { pairs: pairs.to_vec(), sets: sets.iter().map(|set| set.to_vec()).collect() };
    Parts {
        statement,
        nodes: vec![Node::Hold(hold)],
        roots: vec![View { node: 0, symmetry: 0 }; 2],
    }
}

#[test]
fn any_reply_left_out_of_the_root_is_missed() {
    for mut parts in [empty(6, 5, 4), empty(5, 5, 4)].each_ref().map(Parts::of) {
        let listed = parts.replies().0.clone();
        let mut refused = 0;
        for (group, (cells, _)) in listed.iter().enumerate() {
            for index in 0..cells.len() {
                let mut short = parts.clone();
                short.replies().0[group].0.remove(index);
                refused += usize::from(fault(&short.file()).is_some());
            }
        }
        assert_eq!(refused, listed.iter().map(|(cells, _)| cells.len()).sum::<usize>());
        assert!(refused > 5);
    }
}

#[test]
fn an_answer_may_not_be_played_on_the_reply() {
    let mut parts = Parts::of(&empty(6, 5, 4));
    let (cells, link) = &mut parts.replies().0[0];
    link.cell = cells[0];
    parts.assert_refused("a reply takes a cell that its answer needs");
}

#[test]
fn pairs_may_not_overlap() {
    // Every line holds one of these.
    let pairs = [[0, 1], [4, 5], [8, 9], [12, 13], [0, 4], [1, 5], [2, 6], [3, 7], [0, 5], [3, 6]];
    held_by(&pairs, &[]).assert_refused("used twice");
    held_by(&[[3, 3]], &[]).assert_refused("used twice");
    held_by(&[[0, 1]], &[&[1, 5, 9, 13]]).assert_refused("used twice");
}

#[test]
fn sets_must_be_light_and_cover_every_line() {
    let grid = Grid::new([4; 3]);
    let lines: Vec<&[usize]> = grid.lines.iter().map(Vec::as_slice).collect();
    assert_eq!(fault(&held_by(&[], &lines).file()), None);
    held_by(&[], &lines[2..]).assert_refused("does not show that X avoids a loss");
    held_by(&[], &[&[0, 1], &[0, 4]]).assert_refused("weigh too much");
    held_by(&[], &[&[]]).assert_refused("weigh too much");
    held_by(&[], &[&[0, 0, 0, 0]]).assert_refused("do not rise");
}

#[test]
fn a_wrong_symmetry_is_refused() {
    let parts = Parts::of(&empty(6, 5, 4));
    for change in 1..8 {
        let mut turned = parts.clone();
        turned.replies().1.to.symmetry ^= change;
        turned.assert_refused(if change < 4 { "Invalid" } else { "only a square board" });
    }
}

#[test]
fn a_false_claim_is_refused() {
    let (win, draw) = (Parts::of(&empty(6, 5, 4)), Parts::of(&empty(5, 5, 4)));
    let claiming = |parts: &Parts, value, roots| Parts {
        statement: Statement { value, ..parts.statement.clone() },
        roots: vec![parts.roots[0]; roots],
        ..parts.clone()
    };
    claiming(&win, -1, 1).assert_refused("does not show that O wins");
    claiming(&win, 0, 2).assert_refused("does not show that O avoids a loss");
    claiming(&win, -HOLDS, 1).assert_refused("does not show that O avoids a loss");
    claiming(&draw, 3, 1).assert_refused("the value is not");
    claiming(&draw, 1, 1).assert_refused("does not show that X wins");
    claiming(&draw, 0, 1).assert_refused("ends too soon");
    claiming(&draw, 0, 3).assert_refused("goes on after its end");
}

#[test]
fn a_cycle_is_refused() {
    let head = [MAGIC, &[VERSION, 3, 3, 3, b'X', 1], b"........."].concat();
    // One node answers everything by a move at 4, and then itself, or a node that is not there.
    for link in [0, 8] {
        let file = resealed([&head[..], &[1, 2, 4, link, 8], &[0; 4]].concat());
        assert!(fault(&file).unwrap().contains("node 0: a link leads to no earlier node"));
    }
}

#[test]
fn damage_and_other_versions_are_named() {
    let file = file_of(&empty(4, 3, 3));
    for place in 0..file.len() {
        let mut damaged = file.clone();
        damaged[place] ^= 1;
        assert!(fault(&damaged).is_some() && fault(&file[..place]).is_some());
    }
    let mut later = file.clone();
    later[MAGIC.len()] = 2;
    assert!(fault(&later).unwrap().contains("format 2"));
    assert!(matches!(check(&file, 10, || true), Err(Refusal::TooLarge(_))));
    assert!(matches!(check(&file, usize::MAX, || false), Err(Refusal::Stopped)));
}

/// Changes fall on the board and the value as well as the nodes, and some leave a true proof.
#[test]
fn whatever_is_accepted_after_a_change_is_true() {
    let (mut rng, mut other_boards) = (Rng::with_seed(1), 0);
    for start in [empty(3, 3, 3), empty(4, 3, 3)] {
        let (boards, mut plain) =
            (start.reachable().take(3000).collect::<Vec<_>>(), Negamax::default());
        for _ in 0..300 {
            let board = boards[rng.usize(..boards.len())];
            let file = file_of(&board);
            for _ in 0..100 {
                let mut changed = file.clone();
                for _ in 0..rng.usize(1..=3) {
                    let place = rng.usize(MAGIC.len() + 4..file.len() - 4);
                    changed[place] = match changed[place] {
                        b'X' | b'O' | b'.' => b"XO."[rng.usize(..3)],
                        _ => rng.u8(..18).wrapping_sub(1),
                    };
                }
                let checked =
                    crate::proof::Proof::check(resealed(changed), 1 << 20, &mut Limits::default());
                if let Ok(crate::proof::Proof { board: AnyBoard::Small(said), value, .. }) =
                    checked.unwrap()
                {
                    assert_eq!(value, plain.score(&said).value(), "{said}");
                    other_boards += usize::from(said != board);
                }
            }
        }
    }
    assert!(other_boards > 100, "{other_boards}");
}

#[test]
fn the_checker_uses_nothing_else_of_the_crate() {
    let sources = [
        include_str!("mod.rs"),
        include_str!("claims.rs"),
        include_str!("grid.rs"),
        include_str!("read.rs"),
    ];
    assert!(
        sources
            .iter()
            .all(|source| !source.contains("crate::") && !source.contains("super::super"))
    );
}
