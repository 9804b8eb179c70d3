//! Self-play, and the files that keep its games.

use std::fmt::Write;

use fastrand::Rng;
use tictactoe_rs::limits::Limits;
use tictactoe_rs::play::{Network, RootSearch};
use tictactoe_rs::{Board, Cell, Cells, Layout, Player, Shape, WideSet};

/// The sides of the boards, as often as each is played.
const SIDES: [usize; 16] = [15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 20, 20, 11, 8];
/// A game that lasts this long is scored as a draw.
const MOST_PLIES: usize = 110;
/// One move in this many is another than the best, so that the network meets bad moves too.
const STRAY_EVERY: usize = 14;
pub const MEMORY: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Turn {
    pub played: Cell,
    /// The search's move and its score for the mover. An opening's moves have none.
    pub label: Option<(Cell, i32)>,
}

pub struct Game {
    pub side: usize,
    pub turns: Vec<Turn>,
}

pub fn empty_board(side: usize) -> Board<WideSet> {
    Board::empty(
        Layout::new(Shape::new(side, side, Some(5)).expect("the side is valid")),
        Player::X,
    )
}

/// Searches for about `nodes` nodes, or until it sees the end.
pub fn think<'a>(board: &Board<WideSet>, network: &'a Network, nodes: u64) -> RootSearch<'a> {
    let mut search = RootSearch::new(board, network, 1, MEMORY);
    let mut limits = Limits::of_nodes(nodes);
    while search.deepen(&mut limits).is_ok()
        && !search.is_exhausted()
        && !search.moves[0].is_decisive()
    {}
    search
}

/// A few marks, scattered closely or loosely around any point.
pub fn random_opening(side: usize, rng: &mut Rng) -> Vec<Cell> {
    let (spread, marks) = (rng.usize(1..=4), rng.usize(1..=8));
    let margin = if rng.bool() { 0 } else { side / 3 };
    let centre = [(); 2].map(|()| rng.usize(margin..side - margin));
    let mut cells = Vec::new();
    for _ in 0..marks {
        let [row, column] = centre
            .map(|middle| rng.usize(middle.saturating_sub(spread)..side.min(middle + spread + 1)));
        if !cells.contains(&(row * side + column)) {
            cells.push(row * side + column);
        }
    }
    cells
}

pub fn after(side: usize, cells: &[Cell]) -> Board<WideSet> {
    cells
        .iter()
        .fold(empty_board(side), |board, &cell| board.play(cell).expect("the move is legal"))
}

impl Game {
    /// Plays until the end is in plain sight.
    pub fn play(network: &Network, nodes: u64, rng: &mut Rng) -> Self {
        let side = SIDES[rng.usize(..SIDES.len())];
        // Lopsided openings teach less, so most are drawn again.
        let opening = loop {
            let opening = random_opening(side, rng);
            if think(&after(side, &opening), network, 200).moves[0].estimate().abs()
                < 0.3 + rng.f64().powi(3)
            {
                break opening;
            }
        };
        let mut board = after(side, &opening);
        let mut turns: Vec<_> =
            opening.into_iter().map(|played| Turn { played, label: None }).collect();
        let mut decisive = 0;
        while !board.is_over() && turns.len() < MOST_PLIES && decisive < 6 {
            let is_block = !board.winning_cells(board.turn().other()).is_empty();
            let search = think(&board, network, if is_block { nodes / 8 } else { nodes });
            let best = &search.moves[0];
            let strays = !best.is_decisive() && rng.usize(..STRAY_EVERY) == 0;
            let index = if strays { rng.usize(..search.moves.len().min(8)) } else { 0 };
            let played = search.cell(&search.moves[index]);
            turns.push(Turn { played, label: Some((search.cell(best), best.score)) });
            board = board.play(played).expect("the move is legal");
            decisive = if best.is_decisive() { decisive + 1 } else { 0 };
        }
        Self { side, turns }
    }

    /// The side, then `played` or `played,best,score` for each turn.
    pub fn to_line(&self) -> String {
        self.turns.iter().fold(self.side.to_string(), |mut line, Turn { played, label }| {
            let _ = match label {
                Some((best, score)) => write!(line, " {played},{best},{score}"),
                None => write!(line, " {played}"),
            };
            line
        })
    }

    pub fn from_line(line: &str) -> Option<Self> {
        let turn = |word: &str| match word.split(',').collect::<Vec<_>>()[..] {
            [played] => Some(Turn { played: played.parse().ok()?, label: None }),
            [played, best, score] => Some(Turn {
                played: played.parse().ok()?,
                label: Some((best.parse().ok()?, score.parse().ok()?)),
            }),
            _ => None,
        };
        let mut words = line.split(' ');
        Some(Self {
            side: words.next()?.parse().ok()?,
            turns: words.map(turn).collect::<Option<_>>()?,
        })
    }
}
