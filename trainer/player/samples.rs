//! Games as positions to learn from.
//!
//! A move changes few squares, so a square's features are listed once for all the positions that share them.

use std::array::from_fn;
use std::ops::Range;

use tictactoe_rs::Rule;
use tictactoe_rs::play::{Position, Square, SquareMap, UNIT};

use crate::games::{Game, empty_board};

/// A free square with a mark in sight, and the samples in which it has these features.
pub struct Span {
    pub features: [u16; 4],
    pub samples: Range<usize>,
}

pub struct Sample {
    /// 0 for X, and 1 for O.
    pub mover: usize,
    /// The mover's chance of winning, where a draw counts half.
    pub value: f32,
    /// The features of the squares that the search chose among, its choice first. May be empty.
    pub choices: Vec<[u16; 4]>,
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Each turn's estimate, blended with those that followed for as long as the best moves were played.
fn targets(game: &Game, hindsight: f32) -> Vec<f32> {
    let (mut targets, mut next) = (vec![0.5; game.turns.len()], None);
    for (target, turn) in targets.iter_mut().zip(&game.turns).rev() {
        let own = sigmoid(f32::from(turn.score) / UNIT as f32);
        let later = next.filter(|_| turn.choices[0] == turn.played);
        *target = own + hindsight * (later.map_or(own, |next: f32| 1.0 - next) - own);
        next = Some(*target);
    }
    targets
}

/// The positions in which a search would ask the network.
pub fn of_game(game: &Game, rule: Rule, hindsight: f32) -> (Vec<Sample>, Vec<Span>) {
    let mut position = Position::new(&empty_board(game.side, rule));
    let (mut samples, mut spans) = (Vec::new(), Vec::<Span>::new());
    let mut latest = SquareMap::filled(usize::MAX);
    for (turn, value) in game.turns.iter().zip(targets(game, hindsight)) {
        let is_quiet = !position.has_fork(position.turn()) && position.opponent().fives.is_empty();
        if is_quiet && turn.choices[0] != Square::NONE {
            let features = |square| from_fn(|direction| position.info(square).feature(direction));
            let index = samples.len();
            for square in position.in_sight() {
                let features = features(square);
                match spans.get_mut(latest[square]) {
                    Some(span) if span.features == features => span.samples.end = index + 1,
                    _ => {
                        latest[square] = spans.len();
                        spans.push(Span { features, samples: index..index + 1 });
                    }
                }
            }
            // The best of several losing moves is no example to follow.
            let choices =
                turn.choices.into_iter().filter(|&each| each != Square::NONE && value > 0.01);
            let choices = choices.map(features).collect();
            samples.push(Sample { mover: position.turn() as usize, value, choices });
        }
        position.make(turn.played);
    }
    (samples, spans)
}
