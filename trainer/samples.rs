//! Games as positions to learn from.

use std::array::from_fn;

use tictactoe_rs::play::{Position, Square, UNIT};

use crate::games::{Game, empty_board};

/// How much of a position's target comes from the positions after it, and not from its own search.
const HINDSIGHT: f32 = 0.7;

pub struct Sample {
    /// The features of each free square with a mark in sight.
    pub squares: Vec<[u16; 4]>,
    /// 0 for X, and 1 for O.
    pub mover: usize,
    /// The mover's chance of winning, where a draw counts half.
    pub value: f32,
    /// The squares that the search would choose among, by index, its choice first. May be empty.
    pub choices: Vec<u16>,
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Each turn's score, blended with those that followed for as long as the best moves were played.
fn targets(game: &Game) -> Vec<f32> {
    let (mut targets, mut next) = (vec![0.5; game.turns.len()], None);
    for (target, turn) in targets.iter_mut().zip(&game.turns).rev() {
        let Some((best, score)) = turn.label else { break };
        let own = sigmoid(score as f32 / UNIT as f32);
        let later = next.filter(|_| best == turn.played).map_or(own, |next: f32| 1.0 - next);
        *target = own + HINDSIGHT * (later - own);
        next = Some(*target);
    }
    targets
}

/// The positions in which a search would ask the network.
pub fn of_game(game: &Game) -> Vec<Sample> {
    let mut position = Position::new(&empty_board(game.side));
    let (shape, mut samples) = (position.shape(), Vec::new());
    for (turn, value) in game.turns.iter().zip(targets(game)) {
        let is_quiet = position.mover().forks.is_empty() && position.opponent().fives.is_empty();
        if let Some((best, _)) = turn.label.filter(|_| is_quiet) {
            let squares: Vec<Square> = position.in_sight().collect();
            let replies = position.forced_replies().unwrap_or(*position.free());
            let square_of = |index: &u16| squares[usize::from(*index)];
            let mut choices: Vec<u16> = (0..squares.len() as u16)
                .filter(|index| replies.contains(square_of(index)))
                .collect();
            // The best of several losing moves is no example to follow.
            match choices.iter().position(|index| square_of(index).cell(shape) == best) {
                Some(place) if value > 0.01 => choices.swap(0, place),
                _ => choices.clear(),
            }
            let squares = squares
                .iter()
                .map(|&square| from_fn(|direction| position.info(square).feature(direction)))
                .collect();
            samples.push(Sample { squares, mover: position.turn() as usize, value, choices });
        }
        position.make(Square::of(turn.played, shape));
    }
    samples
}
