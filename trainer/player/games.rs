//! Games of self-play, and the bytes that keep them.

use fastrand::Rng;
use tictactoe_rs::play::Square;
use tictactoe_rs::{Board, Layout, Player, Rule, Shape, WideSet};

/// The most moves that self-play chooses among.
pub const CHOICES: usize = 8;

#[derive(Clone, Copy)]
pub struct Turn {
    pub played: Square,
    /// The search's score for the mover.
    pub score: i16,
    /// The moves that it searched, the best first, and then `Square::NONE`. An opening's moves have none.
    pub choices: [Square; CHOICES],
}

impl Turn {
    pub fn unsearched(played: Square) -> Self {
        Self { played, score: 0, choices: [Square::NONE; CHOICES] }
    }
}

pub struct Game {
    pub side: usize,
    pub turns: Vec<Turn>,
}

pub fn empty_board(side: usize, rule: Rule) -> Board<WideSet> {
    let shape = Shape::new(side, side, Some(5)).and_then(|shape| shape.with_rule(rule));
    Board::empty(Layout::new(shape.expect("the side is valid")), Player::X)
}

/// A few marks, scattered closely or loosely around any point, and the board that they make.
pub fn random_opening(empty: &Board<WideSet>, rng: &mut Rng) -> (Vec<Square>, Board<WideSet>) {
    let (side, spread, marks) = (empty.shape().width(), rng.usize(1..=4), rng.usize(1..=8));
    let margin = if rng.bool() { 0 } else { side / 3 };
    let centre = [(); 2].map(|()| rng.usize(margin..side - margin));
    let (mut squares, mut board) = (Vec::new(), *empty);
    for _ in 0..marks {
        let [row, column] = centre
            .map(|middle| rng.usize(middle.saturating_sub(spread)..side.min(middle + spread + 1)));
        if let Ok(next) = board.play(row * side + column) {
            squares.push(Square::of(row * side + column, empty.shape()));
            board = next;
        }
    }
    (squares, board)
}

impl Game {
    /// Words of 16 bits, the low byte first: the side, the count of turns, and the fields of each.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut words = vec![self.side as u16, self.turns.len() as u16];
        for Turn { played, score, choices } in &self.turns {
            words.extend([played.0, *score as u16]);
            words.extend(choices.map(|square| square.0));
        }
        words.into_iter().flat_map(u16::to_le_bytes).collect()
    }

    /// `None` if the last game is cut short.
    pub fn read_all(bytes: &[u8]) -> Option<Vec<Self>> {
        let mut words = bytes.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
        let mut games = Vec::new();
        while let Some(side) = words.next() {
            let mut turns = Vec::new();
            for _ in 0..words.next()? {
                let (played, score) = (Square(words.next()?), words.next()? as i16);
                let mut choices = [Square::NONE; CHOICES];
                for choice in &mut choices {
                    *choice = Square(words.next()?);
                }
                turns.push(Turn { played, score, choices });
            }
            games.push(Self { side: side.into(), turns });
        }
        Some(games)
    }
}
