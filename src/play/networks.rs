//! Which network serves which game: a fitted one for k=5, and otherwise fixed worths for the patterns.

use std::sync::{LazyLock, OnceLock};

use super::feature::Feature;
use super::feature_table::FIVE;
use super::network::Network;
use super::pattern::Pattern;
use super::weights::{Vectors, Weights};
use crate::{Rule, Shape};

/// The trainer writes these files.
pub(super) const FILES: [(Rule, &[u8]); 4] = [
    (Rule::Freestyle, include_bytes!("weights/freestyle.bin")),
    (Rule::Standard, include_bytes!("weights/standard.bin")),
    (Rule::Renju, include_bytes!("weights/renju.bin")),
    (Rule::Caro, include_bytes!("weights/caro.bin")),
];
pub(super) const FILE_FOR_11X11: &[u8] = include_bytes!("weights/11x11.bin");

impl Network {
    pub fn for_shape(shape: Shape) -> &'static Self {
        static FITTED: [OnceLock<Network>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        static BY_PATTERNS: LazyLock<Network> =
            LazyLock::new(|| Network::by_patterns(Feature::patterns_by_number()));
        static FOR_MISERE: LazyLock<Network> = LazyLock::new(Network::for_misere);
        let rule = if shape.rule().can_enclose() { Rule::Caro } else { shape.rule() };
        match FILES.iter().position(|file| file.0 == rule) {
            None => &FOR_MISERE,
            Some(_) if !Self::is_fitted_for(shape) => &BY_PATTERNS,
            Some(index) => FITTED[index].get_or_init(|| {
                let weights = Weights::from_bytes(FILES[index].1, rule);
                Self::fitted(&weights.expect("the trainer wrote the file for this layout"))
            }),
        }
    }

    /// For freestyle on 11x11. It estimates the odds that X wins, so a draw is as bad for X as a loss.
    pub fn for_wins_on_11x11() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            let weights = Weights::from_bytes(FILE_FOR_11X11, Rule::Freestyle);
            let weights = weights.expect("the trainer wrote the file for this layout");
            Network::fitted(&Weights { x_must_win: true, ..weights })
        });
        &NETWORK
    }

    /// Whether the network of `for_shape` has been trained.
    pub fn is_fitted_for(shape: Shape) -> bool {
        shape.k() == 5 && shape.rule() != Rule::Misere
    }

    /// A network for k=5.
    pub fn fitted(weights: &Weights) -> Self {
        let sides = |number| [0, 1].map(|side| weights.vectors(number, side));
        Self::new((0..FIVE.parts.len()).map(sides), weights)
    }

    /// The network for k=5 that training starts from.
    pub fn unfitted() -> Self {
        Self::by_patterns(FIVE.parts.iter().map(|parts| parts.patterns))
    }

    /// Gives each pattern a fixed worth, and a square more if two of its lines are good.
    fn by_patterns(patterns: impl Iterator<Item = [Pattern; 2]>) -> Self {
        const WORTH: [f32; 10] = [0.0, 0.02, 0.05, 0.07, 0.16, 0.2, 0.55, 0.6, 1.2, 1.2];
        // The mover's lines count for more, as it can extend one at once.
        Self::of_worths(patterns, WORTH, [[1.3, 5.0], [-1.1, -1.5]], [6.0, 4.5])
    }

    /// A side is the worse for each line that it could complete, and for each square that would do so.
    /// It keeps off its own lines, and leaves the opponent's alone.
    fn for_misere() -> Self {
        const BURDEN: [f32; 10] = [0.0, 0.01, 0.02, 0.03, 0.04, 0.08, 0.1, 0.25, 0.3, 1.0];
        let value = [[-1.5, 0.0], [1.5, 0.0]];
        Self::of_worths(Feature::patterns_by_number(), BURDEN, value, [-6.0, -2.0])
    }

    /// For the mover and then the opponent, `value` weighs a square's worth and what it has beyond
    /// one good line, and `policy` weighs its worth.
    fn of_worths(
        patterns: impl Iterator<Item = [Pattern; 2]>,
        worths: [f32; 10],
        value: [[f32; 2]; 2],
        policy: [f32; 2],
    ) -> Self {
        const ONE_GOOD_LINE: f32 = 0.6;
        let vectors = |own: Pattern, other: Pattern| {
            let (own, other, mut vectors) =
                (worths[own as usize], worths[other as usize], Vectors::ZERO);
            vectors.value[..2].copy_from_slice(&[own, own - ONE_GOOD_LINE / 4.0]);
            vectors.policy.iter_mut().for_each(|lanes| lanes[..2].copy_from_slice(&[own, other]));
            vectors
        };
        let mut head = Weights::zero(Rule::Freestyle);
        head.policy[..2].copy_from_slice(&policy);
        for (unit, sign) in [(0, 1.0), (1, -1.0)] {
            head.output[unit] = sign;
            for (lanes, weights) in head.hidden[unit].iter_mut().zip(value) {
                lanes[..2].copy_from_slice(&weights.map(|weight| sign * weight));
            }
        }
        Self::new(patterns.map(|[x, o]| [vectors(x, o), vectors(o, x)]), &head)
    }
}
