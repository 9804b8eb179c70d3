//! Asks the network about the positions of one search, catching up only on the moves that it has not seen.

use super::network::{Hidden, Lanes, Network, Policy};
use super::position::Position;
use super::square::Square;
use crate::simd::vectorised;

#[derive(Clone)]
pub struct Evaluator<'a> {
    pub network: &'a Network,
    /// The latest line that it was asked about, and the sums before and after each of its moves.
    moves: Vec<Square>,
    sums: Vec<Lanes>,
    /// At the end of that line.
    hidden: Hidden,
}

impl<'a> Evaluator<'a> {
    /// `root` must have no moves made.
    pub fn new(network: &'a Network, root: &Position) -> Self {
        vectorised(
            #[inline(always)]
            || {
                let mut sums = Lanes::ZERO;
                for square in root.in_sight() {
                    network.add_square(&mut sums, root.info(square), 1);
                }
                let hidden = network.hidden(&sums, root.turn());
                Self { network, moves: Vec::new(), sums: vec![sums], hidden }
            },
        )
    }

    /// The estimate for the side to move, in a position reached from the root.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.catch_up(position);
        self.network.estimate(&self.hidden)
    }

    /// The preferences of the side to move, in a position reached from the root.
    #[inline(always)]
    pub fn policy(&mut self, position: &Position) -> Policy<'a> {
        self.catch_up(position);
        self.network.policy(&self.hidden, position.turn())
    }

    #[inline(never)]
    fn catch_up(&mut self, position: &Position) {
        let (line, network) = (position.moves(), self.network);
        let shared =
            self.moves.iter().zip(line).take_while(|(seen, played)| seen == played).count();
        if shared == line.len() && shared == self.moves.len() {
            return;
        }
        self.moves.truncate(shared);
        self.sums.truncate(shared + 1);
        vectorised(
            #[inline(always)]
            || {
                for (ply, &square) in line.iter().enumerate().skip(shared) {
                    self.moves.push(square);
                    self.sums.push(network.after(self.sums[ply], position, ply));
                }
                self.hidden = network.hidden(&self.sums[line.len()], position.turn());
            },
        );
    }
}
