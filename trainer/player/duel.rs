//! Games between two settings of the player, at fixed nodes, so that other work does not disturb them.

use std::time::Instant;

use fastrand::Rng;
use tictactoe_rs::limits::Limits;
use tictactoe_rs::play::{Network, RootSearch, TranspositionTable, Tuning, UNIT};
use tictactoe_rs::{Board, Cell, Cells, Rule, WideSet};

use crate::games::{empty_board, random_opening};
use crate::samples::sigmoid;

/// A game is decided once both sides agree on so large a lead.
const CLEAR_LEAD: i32 = 5 * UNIT;
/// A game with so many marks ends, and each side gets its estimated share of the point.
const MOST_MARKS: usize = 80;
const MEMORY: usize = 64 << 20;

#[derive(Clone, Copy)]
pub struct Setting {
    pub tuning: Tuning,
    pub nodes: u64,
}

/// Sums over the searches that used all their nodes.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub searches: f64,
    pub depth: f64,
    pub seconds: f64,
    pub threat_seconds: f64,
}

/// The first setting's share of the points in two games from one opening, and the work that it did.
pub fn pair(settings: [Setting; 2], rng: &mut Rng) -> (f64, Work) {
    let (board, mut work) = (even_opening(rng), [Work::default(); 2]);
    let points = (0..2).map(|first| game(board, settings, first, &mut work)).sum::<f64>();
    (points / 2.0, work[0])
}

fn even_opening(rng: &mut Rng) -> Board<WideSet> {
    let empty = empty_board(15, Rule::Freestyle);
    let is_even = |board: &Board<WideSet>, nodes| {
        let setting = Setting { tuning: Tuning::TUNED, nodes };
        let mut table = TranspositionTable::new(MEMORY);
        choose(board, &setting, &mut table, &mut Work::default()).1.abs() < UNIT * 3 / 5
    };
    loop {
        let (moves, board) = random_opening(&empty, rng);
        if moves.len() >= 3 && is_even(&board, 200) && is_even(&board, 3000) {
            return board;
        }
    }
}

fn game(
    mut board: Board<WideSet>,
    settings: [Setting; 2],
    first: usize,
    work: &mut [Work; 2],
) -> f64 {
    let mut tables = [(); 2].map(|()| TranspositionTable::new(MEMORY));
    // Each side's latest score, for the first setting.
    let (mut mover, mut scores) = (first, [0; 2]);
    loop {
        let (cell, score) = choose(&board, &settings[mover], &mut tables[mover], &mut work[mover]);
        scores[mover] = if mover == 0 { score } else { -score };
        board = board.play(cell).expect("the move is legal");
        let is_clear = scores.iter().all(|other| other * scores[mover].signum() >= CLEAR_LEAD);
        if is_clear || score.abs() == i32::MAX {
            return f64::from(scores[mover] > 0);
        }
        if board.shape().cell_count() - board.free_cells().len() >= MOST_MARKS {
            return sigmoid((scores[0] + scores[1]) as f32 / (2 * UNIT) as f32).into();
        }
        mover = 1 - mover;
    }
}

/// The move and its score, which for a proof is as far from 0 as can be.
fn choose(
    board: &Board<WideSet>,
    setting: &Setting,
    table: &mut TranspositionTable,
    work: &mut Work,
) -> (Cell, i32) {
    let mut search = RootSearch::new(board, Network::for_shape(board.shape()), 1, 0);
    search.tuning = &setting.tuning;
    std::mem::swap(&mut search.table, table);
    let started = Instant::now();
    let outcome = search.decide(&mut Limits::of_nodes(setting.nodes), |_, _| Ok(true));
    if outcome.is_err() {
        work.searches += 1.0;
        work.depth += search.depth as f64;
        work.seconds += started.elapsed().as_secs_f64();
        work.threat_seconds += (started.elapsed() - search.deepening_time).as_secs_f64();
    }
    std::mem::swap(&mut search.table, table);
    table.age(search.nodes as usize);
    match outcome {
        Ok(Some((value, line))) => (line[0], value as i32 * i32::MAX),
        _ => (search.cell(&search.moves[0]), search.moves[0].score),
    }
}
