//! Gradient descent on a network of the prover, by Adam.

use fastrand::Rng;
use tictactoe_rs::exact::prover::network::{LANES, Lanes, Layers, Network, rows, sum, zip};
use tictactoe_rs::{CellSet, Cells};

use crate::samples::Sample;

const BATCH: usize = 32;
const ZERO: Network = [[0.0; LANES]; rows::COUNT];

pub fn random(rng: &mut Rng) -> Network {
    std::array::from_fn(|row| {
        let (middle, spread) = match row {
            _ if row < rows::START => (0.03, 0.3),
            _ if row < rows::MIX_NEAR => (0.05, 0.2),
            _ => (0.0, 0.5),
        };
        std::array::from_fn(|_| middle + spread * (rng.f32() - 0.5))
    })
}

fn times(a: Lanes, b: Lanes) -> Lanes {
    zip(a, b, |a, b| a * b)
}

fn where_positive(slope: Lanes, output: Lanes) -> Lanes {
    zip(slope, output, |slope, output| if output > 0.0 { slope } else { 0.0 })
}

/// Adds the slope of a sample's cross-entropy to `slopes`, and returns that loss.
fn descend(network: &Network, sample: &Sample, layers: &mut Layers, slopes: &mut Network) -> f32 {
    layers.fill(network, &sample.position, sample.task.moves);
    let judged: Vec<_> =
        sample.targets.iter().map(|&(cell, _)| layers.judge(network, cell)).collect();
    let top = judged.iter().map(|&(_, worth)| worth).fold(f32::MIN, f32::max);
    let total: f32 = judged.iter().map(|(_, worth)| (worth - top).exp()).sum();
    let mut add = |row: usize, slope: Lanes| slopes[row] = sum(slopes[row], slope);
    let (mut near, mut far) =
        ([[0.0; LANES]; CellSet::CAPACITY], [[0.0; LANES]; CellSet::CAPACITY]);
    let mut loss = 0.0;
    for (&(cell, target), (hidden, worth)) in sample.targets.iter().zip(judged) {
        loss -= target * (worth - top - total.ln());
        let error = (worth - top).exp() / total - target;
        add(rows::OUT, hidden.map(|lane| lane * error));
        let slope = where_positive(network[rows::OUT].map(|lane| lane * error), hidden);
        add(rows::MIX_BIAS, slope);
        for (first, inputs, back) in [
            (rows::MIX_NEAR, layers.near[cell], &mut near[cell]),
            (rows::MIX_FAR, layers.far[cell], &mut far[cell]),
        ] {
            for lane in 0..LANES {
                add(first + lane, slope.map(|slope| slope * inputs[lane]));
                back[lane] = times(slope, network[first + lane]).iter().sum();
            }
        }
    }
    for &line in layers.lines.iter().flatten() {
        let (kind, (total, told)) = (line.kind, layers.along(network, line));
        let slope = line.cells.iter().fold([0.0; LANES], |slope, cell| sum(slope, far[cell]));
        let slope = where_positive(slope, told);
        add(rows::LINE_BIAS + kind, slope);
        add(rows::LINE_SCALE + kind, times(slope, total));
        let back = times(slope, network[rows::LINE_SCALE + kind]);
        line.cells.iter().for_each(|cell| near[cell] = sum(near[cell], back));
    }
    for cell in sample.position.free.iter() {
        near[cell] = where_positive(near[cell], layers.near[cell]);
        add(layers.start, near[cell]);
    }
    for (cell, row) in layers.lines.iter().flatten().flat_map(|line| line.members()) {
        add(row, near[cell]);
    }
    loss
}

/// Takes so many steps, and returns the mean loss over the last tenth of them.
pub fn fit(network: &mut Network, samples: &[&Sample], steps: usize, rng: &mut Rng) -> f32 {
    let (mut layers, mut mean, mut square, mut loss) = (Layers::default(), ZERO, ZERO, 0.0);
    for step in 0..steps {
        let mut slopes = ZERO;
        for _ in 0..BATCH {
            let sample = samples[rng.usize(..samples.len())];
            let own = descend(network, sample, &mut layers, &mut slopes);
            loss += if step >= steps - steps / 10 { own } else { 0.0 };
        }
        let rate = 0.006 * (1.0 - step as f32 / steps as f32) * (step as f32 / 200.0).min(1.0);
        for row in 0..rows::COUNT {
            mean[row] = zip(mean[row], slopes[row], |mean, slope| 0.9 * mean + 0.1 * slope + 1e-12);
            square[row] =
                zip(square[row], slopes[row], |old, new| 0.995 * old + 0.005 * new * new + 1e-9);
            let change = zip(mean[row], square[row], |mean, square| -rate * mean / square.sqrt());
            network[row] = sum(network[row], change);
        }
    }
    loss / (steps / 10 * BATCH) as f32
}
