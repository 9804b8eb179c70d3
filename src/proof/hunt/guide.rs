//! The network that guides a hunt, and how large a proof its scores foretell.

use crate::play::{Network, RootMove, UNIT, growth};
use crate::{Player, Shape};

/// The size for a move that seems to lose.
pub const HOPELESS: f32 = 1e15;

#[derive(Clone, Copy)]
pub struct Guide {
    pub network: &'static Network,
    /// A proof takes about `size` nodes at this score.
    score: i32,
    size: f32,
    /// How fast the logarithm of the size falls as the score rises.
    slope: f32,
}

impl Guide {
    /// The player's network. The curve fits the means of proofs on 13x13.
    pub fn general(shape: Shape) -> Self {
        Self { network: Network::for_shape(shape), score: 6 * UNIT, size: 3000.0, slope: 0.85 }
    }

    /// From 11x11 to 13x11, so many lines are drawn that the player's scores tell little about a win.
    pub fn of(shape: Shape, attacker: Player) -> Self {
        match (shape.width(), shape.height(), shape.k(), attacker) {
            (11..=13, 11, 5, Player::X) | (11, 12..=13, 5, Player::X) => {
                Self { network: Network::for_wins_on_11x11(), score: 0, size: 25_000.0, slope: 0.7 }
            }
            _ => Self::general(shape),
        }
    }

    /// The nodes that a move's proof will add.
    pub fn size_of_proof(&self, ranked: &RootMove) -> f32 {
        match ranked.plies_to_the_end() {
            Some(plies) if ranked.score > 0 => 1.8 * growth(0.15 * (plies.min(40) * UNIT) as f32),
            Some(_) => HOPELESS,
            None => 12.0 + self.size * growth(-self.slope * (ranked.score - self.score) as f32),
        }
    }
}
