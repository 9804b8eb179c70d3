//! The games that the network learns from.

use std::array::from_fn;

use fastrand::Rng;
use tictactoe_rs::Rule;
use tictactoe_rs::limits::Limits;
use tictactoe_rs::play::{Network, Position, RootSearch, Square};

use crate::games::{CHOICES, Game, Turn, empty_board, random_opening};

/// The sides of the boards, as often as each is played.
const SIDES: [usize; 16] = [15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 20, 20, 13, 11, 8];
const MOST_PLIES: usize = 110;
/// A game ends once the search has seen its end for so many plies.
pub const DECISIVE_PLIES: usize = 4;
/// One move in this many is another than the best, so that the network meets bad moves too.
const STRAY_EVERY: usize = 12;
pub const MEMORY: usize = 1 << 20;

pub fn play(network: &Network, rule: Rule, nodes: u64, rng: &mut Rng) -> Game {
    let side = SIDES[rng.usize(..SIDES.len())];
    let empty = empty_board(side, rule);
    // Lopsided openings teach less, so most are drawn again.
    let (opening, mut position, mut search) = loop {
        let (opening, board) = random_opening(&empty, rng);
        let search = RootSearch::new(&board, network, 1, MEMORY);
        if search.moves[0].estimate().abs() < 0.3 + rng.f64().powi(3) {
            break (opening, Position::new(&board), search);
        }
    };
    let (mut turns, mut decisive) = (Vec::from_iter(opening.into_iter().map(Turn::unsearched)), 0);
    while position.mover().fives.is_empty()
        && position.has_legal_move()
        && turns.len() < MOST_PLIES
        && decisive < DECISIVE_PLIES
    {
        think(&mut search, &position, nodes, rng);
        let best = search.moves[0];
        let turn = turn(&search, !best.is_decisive() && rng.usize(..STRAY_EVERY) == 0, rng);
        turns.push(turn);
        position.make(turn.played);
        position.forget_moves();
        decisive = if best.is_decisive() { decisive + 1 } else { 0 };
    }
    Game { side, turns }
}

/// The turn that plays the best move of a search or, if it `strays`, any of its moves.
pub fn turn(RootSearch { moves, .. }: &RootSearch, strays: bool, rng: &mut Rng) -> Turn {
    let played = moves[if strays { rng.usize(..moves.len()) } else { 0 }].square;
    let choices = from_fn(|place| moves.get(place).map_or(Square::NONE, |each| each.square));
    Turn { played, score: moves[0].score as i16, choices }
}

/// Searches the network's favourites, and two other moves from which it learns what it overlooks.
pub fn think(search: &mut RootSearch, position: &Position, nodes: u64, rng: &mut Rng) {
    search.turn_to(position, |_| true);
    let count = search.moves.len();
    if count > CHOICES {
        search.moves.swap(CHOICES - 2, rng.usize(CHOICES - 2..count.min(3 * CHOICES)));
        search.moves.swap(CHOICES - 1, rng.usize(CHOICES - 1..count));
        search.moves.truncate(CHOICES);
    }
    let nodes = if count == 1 { nodes / 4 } else { nodes };
    while search.nodes <= nodes && !search.is_exhausted() && !search.moves[0].is_decisive() {
        search.deepen(&mut Limits::default()).expect("nothing limits it");
    }
    search.table.age(search.nodes as usize);
}
