//! The network in floating point, forwards and backwards.

use std::array::from_fn;

use tictactoe_rs::play::feature::EMPTY;
use tictactoe_rs::play::feature_table::FIVE;
use tictactoe_rs::play::weights::{CEILING, HIDDEN, LANES, POLICY, POOLING, VALUE, Weights};

use crate::samples::{Sample, sigmoid};

/// A feature's vector for X and for O.
type Row = [[f32; LANES]; 2];

/// The mean cross-entropies of the value and of the policy.
#[derive(Default)]
pub struct Loss {
    pub value: f32,
    pub policy: f32,
}

fn add<const N: usize>(total: &mut [f32; N], part: &[f32; N], times: f32) {
    *total = from_fn(|index| total[index] + times * part[index]);
}

fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut totals = [0.0; 8];
    (0..N).for_each(|index| totals[index % 8] += a[index] * b[index]);
    totals.iter().sum()
}

/// The loss on a batch, and its gradient.
pub fn of_batch(weights: &Weights, batch: &[Sample]) -> (Loss, Weights) {
    // By feature, then straight and diagonal.
    let mut rows: Vec<[Row; 2]> = FIVE
        .parts
        .iter()
        .map(|parts| {
            let [x, o] = [0, 1].map(|side| weights.vectors(parts, side));
            [[x[0], o[0]], [x[1], o[1]]]
        })
        .collect();
    rows[usize::from(EMPTY)] = [[[0.0; LANES]; 2]; 2];
    let mut row_gradients = vec![rows[usize::from(EMPTY)]; rows.len()];
    let (mut loss, mut gradient, mut active) =
        (Loss::default(), Weights::default(), Vec::<Row>::new());
    for sample in batch {
        active.clear();
        active.extend(sample.squares.iter().map(|features| {
            let [a, b, c, d] =
                from_fn(|direction| &rows[usize::from(features[direction])][direction / 2]);
            from_fn(|side| {
                from_fn(|lane| {
                    (weights.bias[lane]
                        + a[side][lane]
                        + b[side][lane]
                        + c[side][lane]
                        + d[side][lane])
                        .clamp(0.0, CEILING)
                })
            })
        }));
        let by_value = value_gradient(weights, sample, &active, &mut loss, &mut gradient);
        let by_choice = policy_gradient(weights, sample, &active, &mut loss, &mut gradient);
        for ((features, active), by_choice) in sample.squares.iter().zip(&active).zip(by_choice) {
            let mut wanted = by_value;
            wanted[sample.mover][VALUE..]
                .copy_from_slice(&weights.policy.map(|weight| weight * by_choice));
            for side in 0..2 {
                let passed = from_fn(|lane| {
                    let is_live = (active[side][lane] > 0.0) & (active[side][lane] < CEILING);
                    if is_live { wanted[side][lane] } else { 0.0 }
                });
                add(&mut gradient.bias, &passed, 1.0);
                for (direction, &number) in features.iter().enumerate() {
                    add(&mut row_gradients[usize::from(number)][direction / 2][side], &passed, 1.0);
                }
            }
        }
    }
    for (parts, [straight, diagonal]) in FIVE.parts.iter().zip(&row_gradients).skip(1) {
        for side in 0..2 {
            for factor in Weights::factors_of(parts, side) {
                add(
                    &mut gradient.factors[factor],
                    &from_fn(|lane| straight[side][lane] + diagonal[side][lane]),
                    1.0,
                );
                add(
                    &mut gradient.diagonals[factor],
                    &from_fn(|lane| diagonal[side][VALUE + lane]),
                    1.0,
                );
            }
        }
    }
    (
        Loss { value: loss.value / batch.len() as f32, policy: loss.policy / batch.len() as f32 },
        gradient,
    )
}

/// The gradient for any square's activations.
fn value_gradient(
    weights: &Weights,
    sample: &Sample,
    active: &[Row],
    loss: &mut Loss,
    gradient: &mut Weights,
) -> Row {
    let mut sums = [[0.0; LANES]; 2];
    active.iter().for_each(|row| (0..2).for_each(|side| add(&mut sums[side], &row[side], POOLING)));
    let place = |input: usize| ((input / VALUE) ^ sample.mover, input % VALUE);
    let inputs: [f32; 2 * VALUE] = from_fn(|input| sums[place(input).0][place(input).1]);
    let mut hidden = weights.hidden_bias;
    weights.hidden.iter().zip(inputs).for_each(|(row, input)| add(&mut hidden, row, input));
    let hidden = hidden.map(|unit| unit.max(0.0));
    let chance = sigmoid(dot(&hidden, &weights.output)).clamp(1e-6, 1.0 - 1e-6);
    loss.value -= sample.value * chance.ln() + (1.0 - sample.value) * (1.0 - chance).ln();

    let error = chance - sample.value;
    add(&mut gradient.output, &hidden, error);
    let by_unit: [f32; HIDDEN] =
        from_fn(|unit| if hidden[unit] > 0.0 { error * weights.output[unit] } else { 0.0 });
    add(&mut gradient.hidden_bias, &by_unit, 1.0);
    let mut by_lane = [[0.0; LANES]; 2];
    for (input, value) in inputs.into_iter().enumerate() {
        add(&mut gradient.hidden[input], &by_unit, value);
        by_lane[place(input).0][place(input).1] = POOLING * dot(&weights.hidden[input], &by_unit);
    }
    by_lane
}

/// The gradient for each square's preference.
fn policy_gradient(
    weights: &Weights,
    sample: &Sample,
    active: &[Row],
    loss: &mut Loss,
    gradient: &mut Weights,
) -> Vec<f32> {
    let lanes = |index: u16| -> [f32; POLICY] {
        from_fn(|lane| active[usize::from(index)][sample.mover][VALUE + lane])
    };
    let mut odds: Vec<f32> =
        sample.choices.iter().map(|&index| dot(&lanes(index), &weights.policy)).collect();
    let top = odds.iter().copied().fold(f32::MIN, f32::max);
    odds.iter_mut().for_each(|odds| *odds = (*odds - top).max(-30.0).exp());
    let (total, mut by_square) = (odds.iter().sum::<f32>(), vec![0.0; active.len()]);
    loss.policy -= odds.first().map_or(0.0, |best| (best / total).ln());
    for (place, (&index, odds)) in sample.choices.iter().zip(odds).enumerate() {
        let error = odds / total - f32::from(place == 0);
        add(&mut gradient.policy, &lanes(index), error);
        by_square[usize::from(index)] = error;
    }
    by_square
}
