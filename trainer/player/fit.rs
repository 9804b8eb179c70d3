//! Fitting the weights to games, by Adam with weight decay.

use fastrand::Rng;
use tictactoe_rs::Rule;
use tictactoe_rs::play::feature::MARKLESS;
use tictactoe_rs::play::weights::Weights;

use crate::games::Game;
use crate::gradient;
use crate::rounds::Round;

const GAMES_A_BATCH: usize = 48;
const DECAY: f32 = 0.02;
/// The hidden layer and the output learn more slowly than the factors, as every sample moves them.
const SHARES_OF_RATE: [f32; 7] = [1.0, 1.0, 0.4, 0.4, 0.4, 1.0, 0.4];
/// So many of the latest games are kept out, to measure the fit.
const HELD_OUT: usize = 500;

pub fn random_weights(rng: &mut Rng) -> Weights {
    let mut weights = Weights::zero(Rule::Freestyle);
    for (slice, size) in weights.slices().into_iter().zip([0.04, 0.03, 0.08, 0.0, 0.3, 0.5, 0.0]) {
        slice.fill_with(|| size * (2.0 * rng.f32() - 1.0));
    }
    weights
}

/// Passes over the games `epochs` times, at a rate that falls to nothing.
pub fn fit(weights: &mut Weights, mut games: Vec<&Game>, round: &Round, rng: &mut Rng) {
    let &Round { epochs, rate, hindsight, .. } = round;
    let held_out: Vec<_> = games.drain(..HELD_OUT).collect();
    let report = |when: &str, weights: &Weights| {
        let (loss, _) = gradient::of_batch(weights, &held_out, hindsight, &mut Rng::with_seed(0));
        let (value, policy) = (loss.value / loss.samples, loss.policy / loss.samples);
        eprintln!("  {when} the fit: value's squared error {value:.5}, policy's loss {policy:.4}");
    };
    report("before", weights);
    let zero = Weights::zero(weights.rule);
    let mut adam = Adam { means: zero.clone(), squares: zero, steps: 0 };
    let steps = epochs * (games.len() / GAMES_A_BATCH);
    for _ in 0..epochs {
        rng.shuffle(&mut games);
        for batch in games.chunks_exact(GAMES_A_BATCH) {
            let (_, gradient) = gradient::of_batch(weights, batch, hindsight, rng);
            adam.step(weights, gradient, rate * (1.0 - adam.steps as f32 / steps as f32));
        }
    }
    report("after", weights);
}

struct Adam {
    means: Weights,
    squares: Weights,
    steps: i32,
}

impl Adam {
    fn step(&mut self, weights: &mut Weights, mut gradient: Weights, rate: f32) {
        self.steps += 1;
        // The averages start at nothing, and this also eases the rate in.
        let rate = rate * (1.0 - 0.99_f32.powi(self.steps));
        let moments = self.means.slices().into_iter().zip(self.squares.slices());
        for (((weights, slopes), (means, squares)), share) in
            weights.slices().into_iter().zip(gradient.slices()).zip(moments).zip(SHARES_OF_RATE)
        {
            for ((weight, slope), (mean, square)) in
                weights.iter_mut().zip(slopes).zip(means.iter_mut().zip(squares))
            {
                // The tiny terms keep the averages of unused weights out of the slow denormal range.
                *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
                *square = 0.99 * *square + 0.01 * *slope * *slope + 1e-20;
                *weight -= share * rate * (*mean / (square.sqrt() + 0.01) + DECAY * *weight);
            }
        }
        let markless = ..usize::from(MARKLESS);
        let (values, policies) = (&mut weights.values[markless], &mut weights.policies[markless]);
        let lanes = values.iter_mut().flatten().chain(policies.iter_mut().flatten().flatten());
        lanes.for_each(|lane| *lane = lane.min(0.0));
    }
}
