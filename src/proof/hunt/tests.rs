//! Hunted proofs against the checker, the threat search and the exact prover.

use fastrand::Rng;

use super::*;
use crate::Value;
use crate::exact::Solver;
use crate::limits::{DEFAULT_MEMORY, Limited};
use crate::play::ThreatSearch;
use crate::proof::Proof;
use crate::proof::check::{Claims, FREE, Grid, Link, OWN, View, meets};
use crate::proof::write::standing;
use crate::testing::{empty, fight};

fn checked(file: Vec<u8>) -> Proof {
    Proof::check(file, usize::MAX, &mut Limits::default()).unwrap().unwrap()
}

fn nodes(count: u64) -> Limits<'static> {
    Limits::of_nodes(count)
}

fn after(moves: &[Cell]) -> Board<WideSet> {
    moves.iter().fold(empty(15, 15, 5), |board, &cell| board.after(cell))
}

#[test]
fn what_the_threat_search_proves_has_a_proof_that_the_checker_accepts() {
    let (mut rng, mut seen) = (Rng::with_seed(3), [0; 2]);
    for (width, height, k) in
        [(15, 15, 5), (20, 11, 5), (11, 11, 5), (9, 9, 4), (13, 13, 6)].repeat(12)
    {
        let board = fight(empty::<WideSet>(width, height, k), rng.usize(4..16), 2, &mut rng);
        for (winner, value) in [(board.turn(), Value::Win), (board.turn().other(), Value::Loss)] {
            let mut search = ThreatSearch::of(&board, winner, DEFAULT_MEMORY);
            if search.prove(None, &mut nodes(5000)) == Ok(true) {
                let file = by_hunts(&board, DEFAULT_MEMORY, usize::MAX, &mut nodes(20_000_000));
                let proof = checked(file.unwrap_or_else(|stop| panic!("{board}: {stop:?}")));
                assert_eq!((proof.board, proof.value), (board.into(), value));
                seen[usize::from(value == Value::Win)] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 2), "{seen:?}");
}

/// Every move of these boards is in sight, so at the largest size the hunt misses no win.
#[test]
fn it_finds_the_wins_that_the_exact_prover_does_and_no_others() {
    let (mut rng, mut seen) = (Rng::with_seed(4), [0; 3]);
    for (width, height, k, plies) in [(4, 3, 3, 4), (4, 4, 4, 10), (5, 4, 4, 13)].repeat(12) {
        let board = fight(empty::<WideSet>(width, height, k), plies, 3, &mut rng);
        let small = board.converted();
        let value =
            Solver::small(small.freestyle().unwrap(), Limits::default()).value(&small).unwrap();
        let hunted = by_hunts(&board, 1 << 20, usize::MAX, &mut Limits::default());
        assert_eq!(hunted.map_or(Value::Draw, |file| checked(file).value), value, "{board}");
        seen[(value as i8 + 1) as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn a_proof_that_it_has_borrowed_serves_a_mirrored_position_with_no_search() {
    let (board, mirrored) = (after(&[112, 0, 113, 210]), after(&[112, 14, 111, 224]));
    let file = by_hunts(&board, DEFAULT_MEMORY, usize::MAX, &mut Limits::default()).unwrap();
    let mut hunt = Hunt::new(&mirrored, Player::X, Budget::of(DEFAULT_MEMORY, usize::MAX));
    assert_eq!(hunt.proof(LARGEST_PART, &mut nodes(100)), Err(Stop::LimitReached));
    hunt.proven.borrow_from(&[&file], &mut Limits::default()).unwrap();
    let proof = checked(hunt.proof(LARGEST_PART, &mut nodes(100)).unwrap().unwrap());
    assert_eq!((proof.board, proof.value), (mirrored.into(), Value::Win));
}

/// The links that `ProvenIndex` should find, by trying each node under each symmetry.
fn plain_links(claims: &Claims, standing: &[u8]) -> Vec<Link> {
    let (grid, mut links) = (&claims.grid, Vec::new());
    for symmetry in 0..grid.images.len() {
        for to in (0..claims.count()).map(|node| View { node, symmetry }) {
            let claim = claims.seen(to);
            let moves = (0..grid.cells).filter(|&at| claim[at] == OWN && standing[at] == FREE);
            let serves = |&cell: &Cell| meets(&grid.marked(standing, cell, OWN), &claim);
            links.extend(moves.filter(serves).map(|cell| Link { cell, to }));
        }
    }
    links
}

#[test]
fn the_index_finds_the_links_that_trying_every_node_does() {
    let (mut rng, mut found) = (Rng::with_seed(5), 0);
    let mut proven = proven::Proven::new(after(&[]).shape(), Budget::of(usize::MAX, usize::MAX));
    let roots = [[112, 111, 128, 210], [112, 0, 113, 210], [112, 97, 113, 210], [48, 49, 64, 210]];
    for root in roots {
        let file = by_hunts(&after(&root), DEFAULT_MEMORY, usize::MAX, &mut nodes(50_000_000));
        proven.borrow_from(&[&file.unwrap()], &mut Limits::default()).unwrap();
    }
    assert!(proven.store.claims.count() > 512, "it takes several blocks");
    for root in roots.repeat(10) {
        let board = fight(after(&root), rng.usize(0..40), 2, &mut rng);
        let (own, other) = (board.marks(Player::X), board.marks(Player::O));
        let standing = standing(proven.store.grid(), own, other);
        let marks = [own, other].map(|side| side.iter().collect());
        let links = proven.links(&marks, &standing, &mut Limits::default()).unwrap();
        assert_eq!(links, plain_links(&proven.store.claims, &standing), "{board}");
        found += links.len();
    }
    assert!(found > 40, "{found}");
}

#[test]
fn it_passes_over_only_the_moves_that_mirror_another() {
    let grid = Grid::new([15, 15, 5]);
    for (moves, distinct) in
        [(&[112][..], 36), (&[112, 97], 120), (&[112, 96], 120), (&[112, 95], 225)]
    {
        let path = Path::new(&after(moves), Player::X);
        let mirrored = path.mirrored_moves(&grid);
        let kept = (0..225).filter(|&cell| !mirrored.contains(&path.square(cell)));
        assert_eq!(kept.count(), distinct, "{moves:?}");
    }
}

#[test]
fn a_proof_that_outgrows_its_memory_is_given_up() {
    let proof =
        by_hunts(&after(&[112, 0, 113, 210]), DEFAULT_MEMORY, 10_000, &mut Limits::default());
    assert_eq!(proof, Err(Stop::OutOfMemory));
}

#[test]
fn a_part_borrows_from_the_latest_parts_that_fit() {
    let proof = |moves| by_hunts(&after(moves), DEFAULT_MEMORY, usize::MAX, &mut Limits::default());
    let [small, large] = [proof(&[112, 0, 113, 210, 128, 14]), proof(&[112, 0, 113, 210])];
    let (small, large) = (small.unwrap(), large.unwrap());
    let borrowed = |files: &[&[u8]], nodes| {
        let budget = Budget { nodes, ..Budget::of(DEFAULT_MEMORY, usize::MAX) };
        let mut proven = proven::Proven::new(after(&[]).shape(), budget);
        proven.borrow_from(files, &mut Limits::default()).unwrap();
        proven.store.claims.count()
    };
    let [few, many] = [&small, &large].map(|file| checked(file.clone()).nodes());
    assert!(few < many);
    assert_eq!(borrowed(&[&small, &large], 1000), 0);
    assert_eq!(borrowed(&[&small, &large], 81 * small.len() + 200), few);
    assert_eq!(borrowed(&[&small, &large], 81 * large.len() + 200), many);
}

#[test]
fn it_forgets_nodes_to_keep_to_its_memory_and_takes_more_only_for_the_proof() {
    let board = after(&[112, 111, 128, 210]);
    let other =
        by_hunts(&after(&[32, 0, 33, 210]), DEFAULT_MEMORY, usize::MAX, &mut nodes(1 << 30));
    let hunted = |bytes| {
        let budget = Budget { nodes: bytes, ..Budget::of(DEFAULT_MEMORY, usize::MAX) };
        let mut hunt = Hunt::new(&board, Player::X, budget);
        hunt.proven.store.adopt(other.as_ref().unwrap(), &mut Limits::default()).unwrap();
        let file = hunt.proof(LARGEST_PART, &mut nodes(50_000_000));
        assert_eq!(checked(file.unwrap().unwrap()).value, Value::Win);
        hunt.proven.bytes()
    };
    let less = hunted(usize::MAX) / 10 * 9;
    assert!(hunted(less) <= less);
    assert!(hunted(10_000) > 10_000);
}

/// The search forgets its plans and guesses again and again, and must still come to an end.
#[test]
fn it_finds_a_quiet_win_with_little_memory() {
    let board = after(&[112, 0, 128, 210]);
    let file = by_hunts(&board, 40_000, usize::MAX, &mut nodes(50_000_000));
    assert_eq!(checked(file.unwrap()).value, Value::Win);
}

const QUIET_WIN: [Cell; 4] = [112, 111, 128, 210];

/// The file, or the checkpoint after so many positions.
fn stage(checkpoint: &[u8], work: u64, bytes: usize) -> Result<Vec<u8>, Vec<u8>> {
    let budget = Budget { nodes: bytes, ..Budget::of(DEFAULT_MEMORY, usize::MAX) };
    let (mut hunt, mut limits) = (Hunt::new(&after(&QUIET_WIN), Player::X, budget), nodes(1 << 30));
    hunt.resume(checkpoint, &mut limits).unwrap();
    let file = limits.turn(work, |limits| hunt.proof(LARGEST_PART, limits)).unwrap();
    file.flatten().ok_or_else(|| hunt.checkpoint())
}

#[test]
fn stages_that_are_each_too_short_add_up_to_a_proof() {
    for bytes in [usize::MAX, 10_000] {
        let mut checkpoint = stage(&[], 100_000, bytes).expect_err("one stage is too short");
        let file = (0..200).find_map(|_| {
            stage(&checkpoint, 100_000, bytes).map_err(|next| checkpoint = next).ok()
        });
        assert_eq!(checked(file.expect("each stage goes further")).value, Value::Win);
    }
}

#[test]
fn a_checkpoint_brings_back_every_node_and_plan() {
    let new = |side| Hunt::new(&after(&QUIET_WIN), side, Budget::of(DEFAULT_MEMORY, usize::MAX));
    let (mut first, mut second, mut other) = (new(Player::X), new(Player::X), new(Player::O));
    assert_eq!(first.proof(LARGEST_PART, &mut nodes(200_000)), Err(Stop::LimitReached));
    second.resume(&first.checkpoint(), &mut Limits::default()).unwrap();
    assert!(first.proven.store.nodes.count() > 0 && !first.plans.is_empty());
    assert_eq!(second.proven.store.nodes.packed(), first.proven.store.nodes.packed());
    assert_eq!((&second.plans, &second.guesses), (&first.plans, &first.guesses));
    other.resume(&first.checkpoint(), &mut Limits::default()).unwrap();
    assert!(other.plans.is_empty(), "the sizes are for another attacker");
}

#[test]
fn a_changed_checkpoint_gives_no_panic_and_no_false_proof() {
    let (mut rng, whole) = (Rng::with_seed(6), stage(&[], 100_000, usize::MAX).unwrap_err());
    for round in 0..40 {
        let mut changed = whole.clone();
        (0..8).for_each(|_| changed[rng.usize(..whole.len())] = rng.u8(..));
        changed.truncate(rng.usize(whole.len() / 2..2 * whole.len()));
        if let Ok(file) = stage(&changed, if round == 0 { 1 << 28 } else { 5000 }, usize::MAX) {
            assert_eq!(checked(file).value, Value::Win);
        }
    }
}
