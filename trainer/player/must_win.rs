//! The games on 11x11 that the hunt's network learns from. X must win them: a draw counts for O.

use fastrand::Rng;
use tictactoe_rs::play::{Network, Position, RootSearch, Square, UNIT};
use tictactoe_rs::{Board, Cell, Player, Rule, WideSet};

use crate::games::{Game, Turn, empty_board};
use crate::self_play::{DECISIVE_PLIES, MEMORY, think, turn};

const SIDE: usize = 11;
/// X starts on f6. O's hardest reply is f5, and the next hardest are e5, f4, e4 and d4.
const CENTRE: Cell = 60;
const HARDEST_REPLY: Cell = 49;
const OTHER_REPLIES: [Cell; 5] = [48, 38, 37, 36, 48];
/// X gives up below this score, as a draw takes long to play out.
const HOPELESS: i32 = -11 * UNIT / 2;
/// The score of a game that ends with no line, for O.
const HELD: i16 = 15 * UNIT as i16;
/// Later moves never stray, so that the end of a long game tells on its middle.
const LAST_STRAY: usize = 40;
const STRAY_EVERY: usize = 16;

/// Some moves that the network likes, more or less, and the position that they lead to.
fn opening<'a>(network: &'a Network, rng: &mut Rng) -> (Vec<Square>, Position, RootSearch<'a>) {
    let empty = empty_board(SIDE, Rule::Freestyle);
    let reply = if rng.usize(..8) > 0 { HARDEST_REPLY } else { OTHER_REPLIES[rng.usize(..5)] };
    let after = |board: Board<WideSet>, cell| board.play(cell).expect("the move is legal");
    let mut board = after(after(empty, CENTRE), reply);
    let mut squares = Vec::from([CENTRE, reply].map(|cell| Square::of(cell, empty.shape())));
    let mut search = RootSearch::new(&board, network, 1, MEMORY);
    for _ in 0..rng.usize(1..=12) {
        let count = search.moves.len().min(30);
        let place = (count as f64 + 1.0).powf(rng.f64().powi(2)) as usize - 1;
        let chosen = search.moves[place.min(count - 1)];
        if chosen.is_decisive() {
            break;
        }
        squares.push(chosen.square);
        board = after(board, search.cell(&chosen));
        search.turn_to(&Position::new(&board), |_| true);
    }
    (squares, Position::new(&board), search)
}

pub fn play(network: &Network, nodes: u64, rng: &mut Rng) -> Game {
    // Lopsided openings teach less, so most are drawn again.
    let (squares, mut position, mut search) = loop {
        let (squares, position, search) = opening(network, rng);
        if search.moves[0].estimate().abs() < 0.6 + 0.5 * rng.f64().powi(2) {
            break (squares, position, search);
        }
    };
    let (mut turns, mut decisive) = (Vec::from_iter(squares.into_iter().map(Turn::unsearched)), 0);
    while position.mover().fives.is_empty()
        && position.has_legal_move()
        && decisive < DECISIVE_PLIES
    {
        think(&mut search, &position, nodes, rng);
        let best = search.moves[0];
        let for_x = if position.turn() == Player::X { best.score } else { -best.score };
        let may_stray = !best.is_decisive() && turns.len() < LAST_STRAY;
        let turn = turn(&search, may_stray && rng.usize(..STRAY_EVERY) == 0, rng);
        turns.push(turn);
        position.make(turn.played);
        position.forget_moves();
        decisive = if best.is_decisive() || for_x < HOPELESS { decisive + 1 } else { 0 };
    }
    if let Some(last) =
        turns.last_mut().filter(|_| decisive == 0 && position.mover().fives.is_empty())
    {
        last.score = if position.turn() == Player::X { HELD } else { -HELD };
    }
    Game { side: SIDE, turns }
}
