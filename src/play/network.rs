//! The evaluation: a small network over features, which gives an estimate and a move order.
//!
//! Each free square adds up the vectors of its four features, and clips the sum. The value sums
//! those lanes over the board, which a move changes on some thirty squares only, and passes that
//! through one hidden layer. The policy weighs one square's lanes, with weights from that layer.
//!
//! The hot code is plain loops: `from_fn` and `map` may not be inlined, and so not vectorised.

use std::array::from_fn;

use super::position::Position;
use super::square_info::SquareInfo;
use super::weights::{
    CEILING, HIDDEN, LINEAR, LINEAR_ONE, POLICY, POOLING, SQUARED_ONE, VALUE, Vectors, Weights,
};
use crate::Player;

/// Scores and move preferences are natural log-odds, times this.
pub const UNIT: i32 = 200;
/// No evaluation is further from 0.
pub const MAX_ESTIMATE: i32 = 15 * UNIT;
/// What 1.0 becomes in whole numbers.
const VALUE_ONE: f32 = 4096.0;
const POLICY_ONE: f32 = 256.0;
const HIDDEN_ONE: f32 = (1 << 19) as f32;
const _: () = assert!(VALUE_ONE * VALUE_ONE / 65536.0 == SQUARED_ONE);
/// Enough for every feature's number, and a power of two so that a look-up needs no bounds check.
const ROWS: usize = 2048;

/// X's lanes, then O's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Lanes([[i16; VALUE]; 2]);

impl Lanes {
    pub const ZERO: Self = Self([[0; VALUE]; 2]);
}

pub type Hidden = [f32; HIDDEN];

/// By feature, then straight and diagonal.
type PolicyTable = [[[i16; POLICY]; 2]; ROWS];

pub struct Network {
    values: Box<[Lanes; ROWS]>,
    /// These three are by mover.
    policies: [Box<PolicyTable>; 2],
    hidden: Box<[[Lanes; HIDDEN]; 2]>,
    hidden_bias: [Hidden; 2],
    output: Hidden,
    policy: [f32; POLICY],
    context: [[f32; POLICY]; HIDDEN],
    /// `policy` in whole numbers.
    plain_policy: [i16; POLICY],
    /// The score of a draw, by mover.
    pub(super) draw: [i32; 2],
}

/// How much one side would like to play on each square of one position.
pub struct Policy<'a> {
    table: &'a PolicyTable,
    weights: [i16; POLICY],
}

impl Policy<'_> {
    #[inline(always)]
    pub fn preference(&self, info: &SquareInfo) -> i32 {
        let row =
            |direction| &self.table[usize::from(info.feature(direction)) % ROWS][direction / 2];
        let (rows, mut total) = ([row(0), row(1), row(2), row(3)], 0);
        // All in one loop over the lanes: as a loop for each step, it is not vectorised.
        for lane in 0..POLICY {
            let mut sum = 0_i16;
            for row in rows {
                sum = sum.wrapping_add(row[lane]);
            }
            let active = sum.clamp(0, (CEILING * POLICY_ONE) as i16);
            total += i32::from(active) * i32::from(self.weights[lane]);
        }
        total / POLICY_ONE as i32
    }
}

fn table<T: Copy>(zero: T) -> Box<[T; ROWS]> {
    vec![zero; ROWS].try_into().ok().expect("the table was made with this length")
}

#[inline(always)]
fn rounded(number: f32) -> i16 {
    (number + 0.5_f32.copysign(number)) as i16
}

/// All ones in the lanes that are squared. A test of the lane's number is not vectorised.
const IS_SQUARED: [i16; VALUE] = {
    let (mut masks, mut lane) = ([0; VALUE], LINEAR);
    while lane < VALUE {
        (masks[lane], lane) = (-1, lane + 1);
    }
    masks
};

#[inline(always)]
fn activation(sum: i16, lane: usize) -> i16 {
    const TO_LINEAR: i16 = (65536.0 * LINEAR_ONE / VALUE_ONE) as i16;
    let clipped = sum.clamp(0, (CEILING * VALUE_ONE) as i16);
    let factor = clipped & IS_SQUARED[lane] | TO_LINEAR & !IS_SQUARED[lane];
    ((i32::from(clipped) * i32::from(factor)) >> 16) as i16
}

impl Network {
    /// Takes each feature's vectors for X and for O, and all but the factors from `head`.
    pub(super) fn new(features: impl Iterator<Item = [Vectors; 2]>, head: &Weights) -> Self {
        let (mut values, mut policies) =
            (table(Lanes::ZERO), [(); 2].map(|()| table([[0; POLICY]; 2])));
        for (number, sides) in features.enumerate() {
            values[number].0 = sides.map(|side| side.value.map(|lane| rounded(lane * VALUE_ONE)));
            for (table, Vectors { policy, .. }) in policies.iter_mut().zip(sides) {
                table[number] = policy.map(|lanes| lanes.map(|lane| rounded(lane * POLICY_ONE)));
            }
        }
        let unit = |mover: usize, weights: &[[f32; VALUE]; 2]| {
            let weight = |side: usize, lane: usize| {
                // `hidden` halves the sums.
                let one = if lane < LINEAR { LINEAR_ONE } else { SQUARED_ONE } / 2.0;
                rounded(weights[side ^ mover][lane] * POOLING * HIDDEN_ONE / one)
            };
            Lanes(from_fn(|side| from_fn(|lane| weight(side, lane))))
        };
        let in_units = |weight: f32| weight * UNIT as f32;
        Self {
            values,
            policies,
            hidden: Box::new(from_fn(|mover| from_fn(|index| unit(mover, &head.hidden[index])))),
            hidden_bias: from_fn(|mover| head.hidden_bias[head.copy_for(mover)]),
            output: head.output.map(in_units),
            policy: head.policy.map(in_units),
            context: head.context.map(|weights| weights.map(in_units)),
            plain_policy: head.policy.map(in_units).map(rounded),
            draw: if head.x_must_win { [-MAX_ESTIMATE, MAX_ESTIMATE] } else { [0; 2] },
        }
    }

    /// How much `side` would like to play on a square, whatever the rest of the board holds.
    /// `Evaluator::policy` judges better.
    #[inline(always)]
    pub fn preference(&self, info: &SquareInfo, side: Player) -> i32 {
        Policy { table: &self.policies[side as usize], weights: self.plain_policy }.preference(info)
    }

    #[inline(always)]
    fn row(&self, number: u16) -> &[[i16; VALUE]; 2] {
        &self.values[usize::from(number) % ROWS].0
    }

    /// Adds a square's lanes to `sums`, or with a `sign` of -1 takes them away.
    #[inline(always)]
    pub(super) fn add_square(&self, Lanes(sums): &mut Lanes, info: &SquareInfo, sign: i16) {
        let row = |direction| self.row(info.feature(direction));
        let (a, b, c, d) = (row(0), row(1), row(2), row(3));
        for side in 0..2 {
            let (a, b, c, d, sums) = (&a[side], &b[side], &c[side], &d[side], &mut sums[side]);
            for lane in 0..VALUE {
                let sum = a[lane].wrapping_add(b[lane]).wrapping_add(c[lane]).wrapping_add(d[lane]);
                sums[lane] = sums[lane].wrapping_add(sign * activation(sum, lane));
            }
        }
    }

    /// The summed lanes after the move from `ply`, given those before it.
    #[inline(always)]
    pub(super) fn after(&self, mut sums: Lanes, position: &Position, ply: usize) -> Lanes {
        let (taken, changes) = position.effects(ply);
        self.add_square(&mut sums, taken, -1);
        for change in changes {
            let row =
                |turn| self.row(change.before.feature((usize::from(change.direction) + turn) % 4));
            let (old, a, b, c, new) = (row(0), row(1), row(2), row(3), self.row(change.feature));
            for side in 0..2 {
                let (a, b, c, sums) = (&a[side], &b[side], &c[side], &mut sums.0[side]);
                for lane in 0..VALUE {
                    let rest = a[lane].wrapping_add(b[lane]).wrapping_add(c[lane]);
                    let gain = activation(rest.wrapping_add(new[side][lane]), lane)
                        - activation(rest.wrapping_add(old[side][lane]), lane);
                    sums[lane] = sums[lane].wrapping_add(gain);
                }
            }
        }
        sums
    }

    #[inline(always)]
    pub(super) fn hidden(&self, &Lanes(mut inputs): &Lanes, mover: Player) -> Hidden {
        for input in inputs.as_flattened_mut() {
            // A sum is never negative, and takes all 16 bits. The products below are signed.
            *input = (*input as u16 >> 1) as i16;
        }
        let mut totals = [0_i32; HIDDEN];
        for (total, Lanes(weights)) in totals.iter_mut().zip(&self.hidden[mover as usize]) {
            // Read afresh, or the compiler widens them once and misses the instruction for this.
            let (inputs, weights) =
                (std::hint::black_box(&inputs).as_flattened(), weights.as_flattened());
            for lane in 0..2 * VALUE {
                *total = total.wrapping_add(i32::from(inputs[lane]) * i32::from(weights[lane]));
            }
        }
        let mut hidden = self.hidden_bias[mover as usize];
        for (unit, total) in hidden.iter_mut().zip(totals) {
            let sum = *unit + total as f32 / HIDDEN_ONE;
            *unit = if sum > 0.0 { sum } else { 0.0 };
        }
        hidden
    }

    #[inline(always)]
    pub(super) fn estimate(&self, hidden: &Hidden) -> i32 {
        let mut total = 0_i32;
        // In whole numbers, as the compiler may not reorder a sum of others into a vector's lanes.
        for (unit, weight) in hidden.iter().zip(&self.output) {
            total = total.wrapping_add(whole(unit * weight));
        }
        total.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    #[inline(always)]
    pub(super) fn policy(&self, hidden: &Hidden, mover: Player) -> Policy<'_> {
        let (mut sums, mut weights) = (self.policy, [0; POLICY]);
        for (unit, context) in hidden.iter().zip(&self.context) {
            for lane in 0..POLICY {
                sums[lane] += unit * context[lane];
            }
        }
        for lane in 0..POLICY {
            weights[lane] = whole(sums[lane]).clamp(-30_000, 30_000) as i16;
        }
        Policy { table: &self.policies[mover as usize], weights }
    }
}

/// The nearest whole number, for one of up to a million. Unlike a cast, this is vectorised.
#[inline(always)]
fn whole(number: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    ((number + SHIFT).to_bits() as i32).wrapping_sub(SHIFT.to_bits() as i32)
}

/// About e to the power of `score / UNIT`, by arithmetic that is the same on every machine.
pub fn growth(score: f32) -> f32 {
    let base = 1.0 + (score / UNIT as f32).clamp(-12.0, 12.0) / 32.0;
    (0..5).fold(base, |power, _| power * power)
}
