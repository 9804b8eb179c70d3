//! The two decisions of the swap2 opening: placing marks that favour neither side, and taking a side.

use fastrand::Rng;

use super::timed::choose;
use crate::limits::{Limits, Stop};
use crate::{AnyBoard, Board, Cell, Cells, Player, WideSet};

/// So many random openings get a short search, and the most even of them a longer one.
const OPENINGS: u64 = 32;
const FINALISTS: u64 = 4;
/// Searches end by their nodes, so that a seed repeats them, unless the machine is slower than this.
const NODES_A_SECOND: f64 = 150_000.0;
/// Each mark is placed within so many rows and columns of another.
const NEAR: usize = 3;
/// With a score nearer to 0 than this, neither side is worth taking yet.
const EVEN: f64 = 0.1;

/// `count` more moves that leave an unfinished game about even. `None` if they would end it.
pub fn even_moves(
    board: &AnyBoard,
    count: usize,
    seed: u64,
    limits: &mut Limits,
) -> Result<Option<Vec<Cell>>, Stop> {
    let (start, mut rng) = (board.widened(), Rng::with_seed(seed));
    let half = nodes_in(limits) / 2;
    let lead = |board: Board<WideSet>, nodes, limits: &mut Limits| {
        let mut limits = limits.part(1)?;
        limits.most_nodes = Some(nodes);
        Ok(choose(&board.into(), None, None, limits)?.0[0].score.abs())
    };
    let mut openings = Vec::new();
    for (moves, board) in (0..OPENINGS).filter_map(|_| random_moves(start, count, &mut rng)) {
        openings.push((lead(board, half / OPENINGS, limits)?, moves, board));
        if limits.has_ended()? {
            break;
        }
    }
    openings.sort_by(|a, b| a.0.total_cmp(&b.0));
    openings.truncate(FINALISTS as usize);
    for (score, _, board) in &mut openings {
        if !limits.has_ended()? {
            *score = lead(*board, half / FINALISTS, limits)?;
        }
    }
    Ok(openings.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, moves, _)| moves))
}

fn nodes_in(limits: &Limits) -> u64 {
    (limits.time.map_or(1.0, |time| time.as_secs_f64()) * NODES_A_SECOND) as u64
}

fn random_moves(
    mut board: Board<WideSet>,
    count: usize,
    rng: &mut Rng,
) -> Option<(Vec<Cell>, Board<WideSet>)> {
    let (width, mut moves) = (board.shape().width(), Vec::new());
    for _ in 0..count {
        let marks = board.layout().all_cells() - board.free_cells();
        let is_near = |cell: Cell, mark: Cell| {
            (cell / width).abs_diff(mark / width).max((cell % width).abs_diff(mark % width)) <= NEAR
        };
        let near = |&cell: &Cell| marks.is_empty() || marks.iter().any(|mark| is_near(cell, mark));
        let mut cells: Vec<_> = board.legal_moves().iter().filter(near).collect();
        rng.shuffle(&mut cells);
        let cell = cells.into_iter().find(|&cell| !board.after(cell).is_over())?;
        moves.push(cell);
        board = board.after(cell);
    }
    Some((moves, board))
}

/// The side to take in an unfinished game, or `None` to place two more marks, which is allowed after three.
pub fn swap2_choice(board: &AnyBoard, mut limits: Limits) -> Result<Option<Player>, Stop> {
    limits.most_nodes = Some(nodes_in(&limits));
    let score = choose(board, None, None, limits)?.0[0].score;
    let marks = board.shape().cell_count() - board.widened().free_cells().len();
    let side = if score >= 0.0 { board.turn() } else { board.turn().other() };
    Ok((marks != 3 || score.abs() >= EVEN).then_some(side))
}
