//! The numbers that the trainer fits, and the file that holds them.
//!
//! A feature's vector, as one side sees it, is the sum of three: one for the two patterns, one for
//! that side's view and one for the opponent's. So rare features share what common ones have learnt.
//! On a diagonal, the policy's lanes get three more.

use std::array::from_fn;

use super::feature_table::{Parts, VIEWS};
use super::pattern::Pattern;

/// The lanes of a feature's vector that feed the value, and those that feed the policy.
pub const VALUE: usize = 32;
pub const POLICY: usize = 16;
pub const LANES: usize = VALUE + POLICY;
pub const HIDDEN: usize = 32;
/// A lane's activation is kept between 0 and this.
pub const CEILING: f32 = 4.0;
/// The summed activations are scaled by this before the hidden layer.
pub const POOLING: f32 = 0.25;

const PAIRS: usize = Pattern::ALL.len() * Pattern::ALL.len();
const FACTORS: usize = PAIRS + 2 * VIEWS;
/// The file holds each weight as a little-endian `i16`, times this.
const FILE_SCALE: f32 = 2048.0;

/// A feature's vector on a row or a column, and on a diagonal.
pub type Vectors = [[f32; LANES]; 2];

#[derive(Clone)]
pub struct Weights {
    pub factors: Vec<[f32; LANES]>,
    pub diagonals: Vec<[f32; POLICY]>,
    /// Never positive, so that a square with no mark in sight adds nothing, on any size of board.
    pub bias: [f32; LANES],
    pub policy: [f32; POLICY],
    /// A row for each of the mover's lanes, then for each of the opponent's.
    pub hidden: [[f32; HIDDEN]; 2 * VALUE],
    pub hidden_bias: [f32; HIDDEN],
    pub output: [f32; HIDDEN],
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            factors: vec![[0.0; LANES]; FACTORS],
            diagonals: vec![[0.0; POLICY]; FACTORS],
            bias: [0.0; LANES],
            policy: [0.0; POLICY],
            hidden: [[0.0; HIDDEN]; 2 * VALUE],
            hidden_bias: [0.0; HIDDEN],
            output: [0.0; HIDDEN],
        }
    }
}

impl Weights {
    /// The factors that make up a feature, as X (0) or O (1) sees it.
    pub fn factors_of(Parts { patterns, views }: &Parts, side: usize) -> [usize; 3] {
        let pair = patterns[side] as usize * Pattern::ALL.len() + patterns[1 - side] as usize;
        [pair, PAIRS + views[side], PAIRS + VIEWS + views[1 - side]]
    }

    pub fn vectors(&self, parts: &Parts, side: usize) -> Vectors {
        let (mut straight, mut diagonal) = ([0.0; LANES], [0.0; LANES]);
        for factor in Self::factors_of(parts, side) {
            straight = from_fn(|lane| straight[lane] + self.factors[factor][lane]);
            diagonal[VALUE..]
                .iter_mut()
                .zip(self.diagonals[factor])
                .for_each(|(sum, weight)| *sum += weight);
        }
        [straight, from_fn(|lane| straight[lane] + diagonal[lane])]
    }

    /// Every weight, in the file's order.
    pub fn slices(&mut self) -> [&mut [f32]; 7] {
        let Self { factors, bias, policy, hidden, hidden_bias, output, diagonals } = self;
        [
            factors.as_flattened_mut(),
            bias,
            policy,
            hidden.as_flattened_mut(),
            hidden_bias,
            output,
            diagonals.as_flattened_mut(),
        ]
    }

    /// `None` if the length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut weights, mut stored) = (Self::default(), bytes.as_chunks().0.iter());
        for weight in weights.slices().into_iter().flatten() {
            *weight = f32::from(i16::from_le_bytes(*stored.next()?)) / FILE_SCALE;
        }
        stored.next().is_none().then_some(weights)
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        let stored = |weight: &mut f32| ((*weight * FILE_SCALE).round() as i16).to_le_bytes();
        self.slices().into_iter().flatten().flat_map(stored).collect()
    }
}
