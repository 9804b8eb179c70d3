//! 3x3 self-play by look-up: a game is the number of its position, and a step copies from a table.

use std::collections::TryReserveError;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::batch::rows::{self, Flags, StepBuffers};
use crate::{Board, Layout, Player};

/// The empty board has the first three numbers, by how the game before it ended.
const START: u16 = 0;
const AFTER_A_WIN: u16 = 1;
const AFTER_A_DRAW: u16 = 2;
const ILLEGAL: u16 = u16::MAX;

/// All that is needed of an unfinished position, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct State {
    planes: [Flags; 9],
    mask: [i8; 9],
    /// Where each move leads. The last place stands for every action that is off the board.
    next: [u16; 10],
    /// The signs of the cells, and then of the side to move.
    row: [i8; 10],
}
const _: () = assert!(size_of::<State>() == 64);

struct Graph {
    states: Vec<State>,
    numbers: FxHashMap<Board, u16>,
}

static GRAPH: LazyLock<Graph> = LazyLock::new(|| {
    let games =
        [Player::X, Player::O].map(|first| Board::empty(Layout::CLASSIC, first).reachable());
    let unfinished = games.into_iter().flatten().filter(|board| !board.is_over());
    let boards: Vec<_> = [Board::CLASSIC; 3].into_iter().chain(unfinished.skip(1)).collect();
    let mut numbers: FxHashMap<_, _> = boards.iter().copied().zip(0..).collect();
    numbers.insert(Board::CLASSIC, START);
    let state = |board: &Board| {
        let (mut row, mut planes) = ([rows::sign(board.turn()); 10], [[0; 2]; 9]);
        rows::write(board, &mut row[..9]);
        rows::write_planes(&row, row[9], &mut planes);
        let next = std::array::from_fn(|cell| match board.play(cell) {
            Err(_) => ILLEGAL,
            Ok(child) if child.winner().is_some() => AFTER_A_WIN,
            Ok(child) if child.is_over() => AFTER_A_DRAW,
            Ok(child) => numbers[&child],
        });
        let mask = std::array::from_fn(|cell| (next[cell] != ILLEGAL).into());
        State { planes, mask, next, row }
    };
    Graph { states: boards.iter().map(state).collect(), numbers }
});

pub struct Games {
    graph: &'static Graph,
    now: Vec<u16>,
    /// A step is worked out here, so that an illegal move leaves every game as it was.
    next: Vec<u16>,
}

impl Games {
    /// The first call builds the table.
    pub fn new(count: usize) -> Result<Self, TryReserveError> {
        Ok(Self {
            graph: &GRAPH,
            now: rows::filled(START, count)?,
            next: rows::filled(START, count)?,
        })
    }

    pub fn count(&self) -> usize {
        self.now.len()
    }

    /// The board must be 3x3, and unfinished.
    pub fn set(&mut self, game: usize, board: &Board) {
        self.now[game] = self.graph.numbers[board];
    }

    /// The signs of a game's cells, and then of its side to move.
    #[inline]
    pub fn row(&self, game: usize) -> &[i8] {
        &self.graph.states[usize::from(self.now[game])].row
    }

    /// Plays a move in each game, unless one is illegal. Returns whether it did.
    pub fn play<A: Copy + Into<i64>>(&mut self, actions: &[A]) -> bool {
        let states = &self.graph.states[..];
        for ((next, &now), &action) in self.next.iter_mut().zip(&self.now).zip(actions) {
            *next = states[usize::from(now)].next[(action.into() as u64).min(9) as usize];
        }
        let are_legal = !self.next.iter().fold(false, |any, &next| any | (next == ILLEGAL));
        if are_legal {
            std::mem::swap(&mut self.now, &mut self.next);
        }
        are_legal
    }

    pub fn show(&self, buffers: StepBuffers) {
        let states = &self.graph.states[..];
        let views =
            buffers.planes.as_chunks_mut().0.iter_mut().zip(buffers.masks.as_chunks_mut().0);
        for (&now, (planes, mask)) in self.now.iter().zip(views) {
            let state = &states[usize::from(now)];
            *planes = state.planes;
            *mask = state.mask;
        }
        // As a loop of its own, this compiles to vector code.
        for ((&now, reward), ended) in self.now.iter().zip(buffers.rewards).zip(buffers.ended) {
            *reward = if now == AFTER_A_WIN { 1.0 } else { 0.0 };
            *ended = matches!(now, AFTER_A_WIN | AFTER_A_DRAW);
        }
    }
}
