//! The numbers that the trainer fits, and the files that hold them.
//!
//! A feature's vector, as one side sees it, is the sum of three factors: one for the two patterns,
//! one for that side's view and one for the opponent's. So rare features share what common ones
//! have learnt. The policy has other factors on the diagonals.

use super::feature::MARKLESS;
use super::feature_table::{FIVE, VIEWS};
use super::pattern::Pattern;
use crate::{Player, Rule};

/// The lanes of a feature's vector that feed the value, and those that feed the policy.
pub const VALUE: usize = 64;
pub const POLICY: usize = 16;
/// So many of the value's lanes count as they are. The rest are squared, so that lines which cross
/// count for more than their sum.
pub const LINEAR: usize = 16;
pub const HIDDEN: usize = 32;
/// No lane of a vector is further from 0, so that a sum of four fits in 16 bits.
pub const MOST: f32 = 1.999;
/// A square's lanes are kept between 0 and this.
pub const CEILING: f32 = 4.0;
/// What 1.0 becomes, in whole numbers, in a linear lane and in a squared one. Both are rounded down.
pub const LINEAR_ONE: f32 = 128.0;
pub const SQUARED_ONE: f32 = 256.0;
/// The lanes, summed over the board, are scaled by this before the hidden layer.
pub const POOLING: f32 = 0.25;

const PAIRS: usize = Pattern::ALL.len() * Pattern::ALL.len();
const FIRST_PAIR: usize = MARKLESS as usize;
const FIRST_VIEW: usize = FIRST_PAIR + 2 * PAIRS;
const FACTORS: usize = FIRST_VIEW + 2 * VIEWS;
/// A file holds each weight as a little-endian `i16`, times this.
const FILE_SCALE: f32 = 2048.0;

#[derive(Clone)]
pub struct Weights {
    /// Where one side alone has fouls, each has its own factors for patterns, and its own bias.
    pub rule: Rule,
    /// A draw counts as a win for O. Then too the sides have their own.
    pub x_must_win: bool,
    /// Those of the features with no mark in sight come first. They are never positive, so that a
    /// square with no mark in sight adds nothing, on any size of board.
    pub values: Vec<[f32; VALUE]>,
    /// What every direction has, and what a diagonal adds.
    pub policies: Vec<[[f32; POLICY]; 2]>,
    /// For each unit: the weights of the mover's lanes, and of the opponent's.
    pub hidden: [[[f32; VALUE]; 2]; HIDDEN],
    /// By mover.
    pub hidden_bias: [[f32; HIDDEN]; 2],
    pub output: [f32; HIDDEN],
    /// The weights of a square's lanes in the policy, and what each hidden unit adds to them.
    pub policy: [f32; POLICY],
    pub context: [[f32; POLICY]; HIDDEN],
}

fn sum<const N: usize>(parts: &[&[f32; N]]) -> [f32; N] {
    let mut total = [0.0; N];
    for part in parts {
        total.iter_mut().zip(*part).for_each(|(total, lane)| *total += lane);
    }
    total.iter_mut().for_each(|lane| *lane = lane.clamp(-MOST, MOST));
    total
}

impl Weights {
    pub fn zero(rule: Rule) -> Self {
        Self {
            rule,
            x_must_win: false,
            values: vec![[0.0; VALUE]; FACTORS],
            policies: vec![[[0.0; POLICY]; 2]; FACTORS],
            hidden: [[[0.0; VALUE]; 2]; HIDDEN],
            hidden_bias: [[0.0; HIDDEN]; 2],
            output: [0.0; HIDDEN],
            policy: [0.0; POLICY],
            context: [[0.0; POLICY]; HIDDEN],
        }
    }

    /// Weights that treat the sides alike, as a start for `rule`.
    pub fn with_rule(mut self, rule: Rule) -> Self {
        let (pairs, copy) = (FIRST_PAIR..FIRST_PAIR + PAIRS, FIRST_PAIR + PAIRS);
        self.values.copy_within(pairs.clone(), copy);
        self.policies.copy_within(pairs, copy);
        Self { rule, hidden_bias: [self.hidden_bias[0]; 2], ..self }
    }

    /// Which copy serves X (0) or O (1), of the weights that each may have for itself.
    pub fn copy_for(&self, side: usize) -> usize {
        side * usize::from(self.x_must_win || self.rule.has_fouls_for(Player::X))
    }

    /// The factors that make up a feature, as X (0) or O (1) sees it.
    pub fn factors_of(&self, number: usize, side: usize) -> [usize; 3] {
        if number < MARKLESS.into() {
            return [number; 3];
        }
        let (patterns, views) = (FIVE.parts[number].patterns, FIVE.parts[number].views);
        let pair = patterns[side] as usize * Pattern::ALL.len() + patterns[1 - side] as usize;
        let pair = FIRST_PAIR + self.copy_for(side) * PAIRS + pair;
        [pair, FIRST_VIEW + views[side], FIRST_VIEW + VIEWS + views[1 - side]]
    }

    pub fn vectors(&self, number: usize, side: usize) -> Vectors {
        let factors = self.factors_of(number, side);
        let [[a, d], [b, e], [c, f]] = factors.map(|factor| &self.policies[factor]);
        Vectors {
            value: sum(&factors.map(|factor| &self.values[factor])),
            policy: [sum(&[a, b, c]), sum(&[a, b, c, d, e, f])],
        }
    }

    /// Every weight, in the file's order.
    pub fn slices(&mut self) -> [&mut [f32]; 7] {
        [
            self.values.as_flattened_mut(),
            self.policies.as_flattened_mut().as_flattened_mut(),
            self.hidden.as_flattened_mut().as_flattened_mut(),
            self.hidden_bias.as_flattened_mut(),
            &mut self.output,
            &mut self.policy,
            self.context.as_flattened_mut(),
        ]
    }

    /// `None` if the length is wrong.
    pub fn from_bytes(bytes: &[u8], rule: Rule) -> Option<Self> {
        let (mut weights, mut stored) = (Self::zero(rule), bytes.as_chunks().0.iter());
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

/// One feature, as one side sees it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Vectors {
    pub value: [f32; VALUE],
    /// On a row or a column, and on a diagonal.
    pub policy: [[f32; POLICY]; 2],
}

impl Vectors {
    pub const ZERO: Self = Self { value: [0.0; VALUE], policy: [[0.0; POLICY]; 2] };
}
