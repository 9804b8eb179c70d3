//! The network in floating point, forwards and backwards.

use fastrand::Rng;
use tictactoe_rs::play::feature_table::FIVE;
use tictactoe_rs::play::weights::{
    CEILING, HIDDEN, LINEAR, LINEAR_ONE, POLICY, POOLING, SQUARED_ONE, VALUE, Vectors, Weights,
};

use crate::games::Game;
use crate::samples::{self, Sample, Span, sigmoid};

/// The policy learns without the hidden layer in one sample of this many, as some searches ask it so.
const WITHOUT_CONTEXT: usize = 10;
/// How much the policy's errors count in the hidden layer, beside the value's.
const POLICY_SHARE: f32 = 0.3;

/// X's lanes, then O's.
type Lanes = [[f32; VALUE]; 2];
type Hidden = [f32; HIDDEN];

/// Summed over the samples: the value's squared error, and the policy's cross-entropy.
#[derive(Default)]
pub struct Loss {
    pub samples: f32,
    pub value: f32,
    pub policy: f32,
}

#[inline(always)]
fn add(total: &mut [f32], part: &[f32], times: f32) {
    total.iter_mut().zip(part).for_each(|(total, part)| *total += times * part);
}

#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut totals = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        (0..16).for_each(|lane| totals[lane] += a[lane] * b[lane]);
    }
    totals.iter().sum()
}

/// The sum of a square's four vectors, clipped.
#[inline(always)]
fn clipped<const N: usize>([a, b, c, d]: [&[f32; N]; 4]) -> [f32; N] {
    let mut sums = [0.0; N];
    (0..N)
        .for_each(|lane| sums[lane] = (a[lane] + b[lane] + c[lane] + d[lane]).clamp(0.0, CEILING));
    sums
}

/// `gradient`, where the lane was not clipped.
#[inline(always)]
fn passed(lane: f32, gradient: f32) -> f32 {
    if (lane > 0.0) & (lane < CEILING) { gradient } else { 0.0 }
}

/// One pass over a batch.
struct Pass<'a> {
    weights: &'a Weights,
    /// By feature, for X and for O.
    vectors: Vec<[Vectors; 2]>,
    by_vectors: Vec<[Vectors; 2]>,
    gradient: Weights,
    loss: Loss,
    /// For each span of the present game.
    lanes: Vec<Lanes>,
}

/// The loss on some games, and its gradient.
pub fn of_batch(
    weights: &Weights,
    games: &[&Game],
    hindsight: f32,
    rng: &mut Rng,
) -> (Loss, Weights) {
    let numbers = 0..FIVE.parts.len();
    let mut pass = Pass {
        weights,
        vectors: numbers
            .clone()
            .map(|number| [0, 1].map(|side| weights.vectors(number, side)))
            .collect(),
        by_vectors: vec![[Vectors::ZERO; 2]; numbers.len()],
        gradient: Weights::zero(weights.rule),
        loss: Loss::default(),
        lanes: Vec::new(),
    };
    for game in games {
        let (samples, spans) = samples::of_game(game, weights.rule, hindsight);
        let sums = pass.pool(&spans, samples.len());
        // Running totals, so that the gradient over a span is one difference.
        let mut totals = vec![[[0.0; VALUE]; 2]];
        for (sample, sums) in samples.iter().zip(&sums) {
            let mut total = totals[totals.len() - 1];
            pass.head(sample, sums, rng.usize(..WITHOUT_CONTEXT) > 0, &mut total);
            totals.push(total);
        }
        pass.unpool(&spans, &totals);
    }
    let Pass { by_vectors, mut gradient, loss, .. } = pass;
    for (number, side) in numbers.flat_map(|number| [(number, 0), (number, 1)]) {
        let Vectors { value, policy: [straight, diagonal] } = &by_vectors[number][side];
        for factor in weights.factors_of(number, side) {
            add(&mut gradient.values[factor], value, 1.0);
            add(&mut gradient.policies[factor][0], straight, 1.0);
            add(&mut gradient.policies[factor][0], diagonal, 1.0);
            add(&mut gradient.policies[factor][1], diagonal, 1.0);
        }
    }
    (loss, gradient)
}

impl Pass<'_> {
    /// For each sample, the activations summed over the board. They are rounded as the player rounds them.
    fn pool(&mut self, spans: &[Span], samples: usize) -> Vec<Lanes> {
        let mut sums = vec![[[0.0; VALUE]; 2]; samples + 1];
        self.lanes.clear();
        for Span { features, samples } in spans {
            let [a, b, c, d] = features.map(|number| &self.vectors[usize::from(number)]);
            let side = |side: usize| {
                clipped([&a[side].value, &b[side].value, &c[side].value, &d[side].value])
            };
            self.lanes.push([side(0), side(1)]);
            let mut active = self.lanes[self.lanes.len() - 1];
            for lanes in &mut active {
                let (linear, squared) = lanes.split_at_mut(LINEAR);
                linear
                    .iter_mut()
                    .for_each(|lane| *lane = (*lane * LINEAR_ONE).floor() / LINEAR_ONE);
                squared
                    .iter_mut()
                    .for_each(|lane| *lane = (*lane * *lane * SQUARED_ONE).floor() / SQUARED_ONE);
            }
            add(sums[samples.start].as_flattened_mut(), active.as_flattened(), POOLING);
            add(sums[samples.end].as_flattened_mut(), active.as_flattened(), -POOLING);
        }
        for index in 1..samples {
            let before = sums[index - 1];
            add(sums[index].as_flattened_mut(), before.as_flattened(), 1.0);
        }
        sums
    }

    fn unpool(&mut self, spans: &[Span], totals: &[Lanes]) {
        for (Span { features, samples }, lanes) in spans.iter().zip(&self.lanes) {
            for (side, lanes) in lanes.iter().enumerate() {
                let mut gradient = totals[samples.end][side];
                add(&mut gradient, &totals[samples.start][side], -1.0);
                (LINEAR..VALUE).for_each(|lane| gradient[lane] *= 2.0 * lanes[lane]);
                (0..VALUE).for_each(|lane| gradient[lane] = passed(lanes[lane], gradient[lane]));
                for &number in features {
                    add(&mut self.by_vectors[usize::from(number)][side].value, &gradient, 1.0);
                }
            }
        }
    }

    /// Adds the gradient for any square's activations to `total`.
    fn head(&mut self, sample: &Sample, sums: &Lanes, has_context: bool, total: &mut Lanes) {
        let (weights, &Sample { mover, value, .. }) = (self.weights, sample);
        let (inputs, bias) = ([sums[mover], sums[1 - mover]], weights.copy_for(mover));
        let mut hidden = weights.hidden_bias[bias];
        for (unit, row) in hidden.iter_mut().zip(&weights.hidden) {
            *unit = (*unit + dot(row.as_flattened(), inputs.as_flattened())).max(0.0);
        }
        let error = sigmoid(dot(&hidden, &weights.output)) - value;
        self.loss.samples += 1.0;
        self.loss.value += error * error;
        add(&mut self.gradient.output, &hidden, error);
        let context = if has_context { hidden } else { [0.0; HIDDEN] };
        let by_policy = self.policy(sample, &context);
        for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
            let mut gradient = error * weights.output[unit];
            if has_context {
                gradient += POLICY_SHARE * dot(&by_policy, &weights.context[unit]);
                add(&mut self.gradient.context[unit], &by_policy, hidden[unit]);
            }
            self.gradient.hidden_bias[bias][unit] += gradient;
            add(self.gradient.hidden[unit].as_flattened_mut(), inputs.as_flattened(), gradient);
            for (side, row) in weights.hidden[unit].iter().enumerate() {
                add(&mut total[side ^ mover], row, POOLING * gradient);
            }
        }
    }

    /// The gradient for the weights of the policy's lanes. Only the moves that were searched compete.
    fn policy(&mut self, Sample { mover, choices, .. }: &Sample, hidden: &Hidden) -> [f32; POLICY] {
        let (mut weights, mut gradient) = (self.weights.policy, [0.0; POLICY]);
        self.weights
            .context
            .iter()
            .zip(hidden)
            .for_each(|(row, &unit)| add(&mut weights, row, unit));
        let lanes = choices.iter().map(|features| {
            let row = |direction: usize| {
                &self.vectors[usize::from(features[direction])][*mover].policy[direction / 2]
            };
            let lanes = clipped([row(0), row(1), row(2), row(3)]);
            (lanes, dot(&lanes, &weights))
        });
        let mut moves: Vec<_> = lanes.collect();
        let top = moves.iter().fold(f32::MIN, |top, each| top.max(each.1));
        moves.iter_mut().for_each(|(_, odds)| *odds = (*odds - top).max(-30.0).exp());
        let total: f32 = moves.iter().map(|(_, odds)| odds).sum();
        self.loss.policy -= moves.first().map_or(0.0, |(_, best)| (best / total).ln());
        for (place, ((mut lanes, odds), features)) in moves.into_iter().zip(choices).enumerate() {
            let error = odds / total - f32::from(place == 0);
            add(&mut gradient, &lanes, error);
            (0..POLICY).for_each(|lane| lanes[lane] = passed(lanes[lane], weights[lane]));
            for (direction, &number) in features.iter().enumerate() {
                add(
                    &mut self.by_vectors[usize::from(number)][*mover].policy[direction / 2],
                    &lanes,
                    error,
                );
            }
        }
        add(&mut self.gradient.policy, &gradient, 1.0);
        gradient
    }
}
