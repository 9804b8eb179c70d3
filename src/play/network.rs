//! The evaluation: a small network over features, which gives a value and a move order.
//!
//! Each free square adds up the vectors of its four features, and clips the sum. The policy weighs
//! one square's lanes. The value sums the lanes over the board, which a move changes on some thirty
//! squares only, and passes that through one hidden layer.

use std::array::from_fn;
use std::sync::LazyLock;

use super::feature::{EMPTY, Feature};
use super::feature_table::FIVE;
use super::pattern::Pattern;
use super::position::Position;
use super::square::Square;
use super::square_info::SquareInfo;
use super::weights::{CEILING, HIDDEN, LANES, POLICY, POOLING, VALUE, Vectors, Weights};
use crate::simd::vectorised;
use crate::{Player, Rule, Shape};

/// Scores and move preferences are natural log-odds, times this.
pub const UNIT: i32 = 200;
/// No evaluation is further from 0.
pub const MAX_ESTIMATE: i32 = 15 * UNIT;
/// What a lane's 1.0 becomes in integers.
const VALUE_ONE: f32 = 128.0;
const POLICY_ONE: f32 = 256.0;
/// Enough for every feature's number, and a power of two so that a look-up needs no bounds check.
const ROWS: usize = 4096;

/// X's lanes, then O's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Lanes([i16; 2 * VALUE]);

pub struct Network {
    values: Box<[Lanes; ROWS]>,
    value_bias: Lanes,
    /// By side, then by feature, then straight and diagonal.
    policies: [Box<[[[i16; POLICY]; 2]; ROWS]>; 2],
    policy_bias: [i16; POLICY],
    policy: [i16; POLICY],
    hidden: [[f32; HIDDEN]; 2 * VALUE],
    hidden_bias: [f32; HIDDEN],
    output: [f32; HIDDEN],
}

static FITTED: LazyLock<Network> = LazyLock::new(|| {
    let weights = Weights::from_bytes(include_bytes!("weights.bin"));
    Network::fitted(&weights.expect("the trainer wrote the file for this layout"))
});

static BY_PATTERNS: LazyLock<Network> =
    LazyLock::new(|| Network::by_patterns(Feature::patterns_by_number()));

static FOR_MISERE: LazyLock<Network> = LazyLock::new(Network::for_misere);

fn table<T: Copy>(rows: impl Iterator<Item = T>, zero: T) -> Box<[T; ROWS]> {
    let mut rows: Vec<T> = rows.collect();
    assert!(rows.len() <= ROWS);
    rows.resize(ROWS, zero);
    rows[usize::from(EMPTY)] = zero;
    rows.try_into().ok().expect("the table was made with this length")
}

fn rounded(number: f32) -> i16 {
    (number + 0.5_f32.copysign(number)) as i16
}

impl Network {
    pub fn for_shape(shape: Shape) -> &'static Self {
        match shape.k() {
            _ if shape.rule() == Rule::Misere => &FOR_MISERE,
            5 => &FITTED,
            _ => &BY_PATTERNS,
        }
    }

    /// A network for k=5.
    pub fn fitted(weights: &Weights) -> Self {
        let vectors =
            FIVE.parts.iter().map(|parts| [0, 1].map(|side| weights.vectors(parts, side)));
        Self::new(&vectors.collect::<Vec<_>>(), weights)
    }

    /// The network for k=5 that training starts from.
    pub fn unfitted() -> Self {
        Self::by_patterns(FIVE.parts.iter().map(|parts| parts.patterns))
    }

    /// Gives each pattern a fixed worth, and a square more if two of its lines are good.
    fn by_patterns(patterns: impl Iterator<Item = [Pattern; 2]>) -> Self {
        const WORTH: [f32; 10] = [0.0, 0.02, 0.05, 0.07, 0.16, 0.2, 0.55, 0.6, 1.2, 1.2];
        let vector = |own: Pattern, other: Pattern| {
            let (own, other, mut lanes) =
                (WORTH[own as usize], WORTH[other as usize], [0.0; LANES]);
            (lanes[0], lanes[1], lanes[VALUE], lanes[VALUE + 1]) = (own, own, own, other);
            [lanes; 2]
        };
        let mut head = Weights::default();
        head.bias[1] = -0.6;
        head.policy[..2].copy_from_slice(&[6.0, 4.5]);
        // The mover's lines count for more, as it can extend one at once.
        for (lane, weight) in [(0, 1.3), (1, 5.0), (VALUE, -1.1), (VALUE + 1, -1.5)] {
            head.hidden[lane][..2].copy_from_slice(&[weight, -weight]);
        }
        head.output[..2].copy_from_slice(&[1.0, -1.0]);
        Self::new(&patterns.map(|[x, o]| [vector(x, o), vector(o, x)]).collect::<Vec<_>>(), &head)
    }

    /// A side is the worse for each line that it could complete, and for each square that would do so.
    /// It keeps off its own lines, and leaves the opponent's alone.
    fn for_misere() -> Self {
        const BURDEN: [f32; 10] = [0.0, 0.01, 0.02, 0.03, 0.04, 0.08, 0.1, 0.25, 0.3, 1.0];
        let vector = |own: Pattern, other: Pattern| {
            let (own, other, mut lanes) =
                (BURDEN[own as usize], BURDEN[other as usize], [0.0; LANES]);
            (lanes[0], lanes[VALUE], lanes[VALUE + 1]) = (own, own, other);
            [lanes; 2]
        };
        let mut head = Weights::default();
        head.policy[..2].copy_from_slice(&[-6.0, -2.0]);
        for (lane, weight) in [(0, -1.5), (VALUE, 1.5)] {
            head.hidden[lane][..2].copy_from_slice(&[weight, -weight]);
        }
        head.output[..2].copy_from_slice(&[1.0, -1.0]);
        let patterns = Feature::patterns_by_number();
        Self::new(&patterns.map(|[x, o]| [vector(x, o), vector(o, x)]).collect::<Vec<_>>(), &head)
    }

    /// Takes each feature's vector for X and for O, and all but the factors from `head`.
    fn new(vectors: &[[Vectors; 2]], head: &Weights) -> Self {
        let value = |sides: [&[f32; LANES]; 2]| {
            Lanes(from_fn(|lane| rounded(sides[lane / VALUE][lane % VALUE] * VALUE_ONE)))
        };
        let policy =
            |lanes: &[f32; LANES]| from_fn(|lane| rounded(lanes[VALUE + lane] * POLICY_ONE));
        Self {
            values: table(
                vectors.iter().map(|[x, o]| value([&x[0], &o[0]])),
                Lanes([0; 2 * VALUE]),
            ),
            value_bias: value([&head.bias; 2]),
            policies: [0, 1].map(|side| {
                table(
                    vectors.iter().map(|sides| sides[side].each_ref().map(policy)),
                    [[0; POLICY]; 2],
                )
            }),
            policy_bias: policy(&head.bias),
            policy: head.policy.map(|weight| rounded(weight * UNIT as f32)),
            hidden: head.hidden.map(|row| row.map(|weight| weight * POOLING / VALUE_ONE)),
            hidden_bias: head.hidden_bias,
            output: head.output.map(|weight| weight * UNIT as f32),
        }
    }

    // The hot code below is plain loops: `from_fn` and `map` may not be inlined, and so not vectorised.

    /// How much `side` would like to play on a square.
    #[inline(always)]
    pub fn preference(&self, info: &SquareInfo, side: Player) -> i32 {
        let table = &self.policies[side as usize];
        let row = |direction| &table[usize::from(info.feature(direction)) % ROWS][direction / 2];
        let (rows, mut total) = ([row(0), row(1), row(2), row(3)], 0);
        // All in one loop over the lanes: as a loop for each step, it is not vectorised.
        for lane in 0..POLICY {
            let mut sum = self.policy_bias[lane];
            for row in rows {
                sum = sum.wrapping_add(row[lane]);
            }
            let active = sum.clamp(0, (CEILING * POLICY_ONE) as i16);
            total += i32::from(active) * i32::from(self.policy[lane]);
        }
        total / POLICY_ONE as i32
    }

    #[inline(always)]
    fn row(&self, number: u16) -> &[i16; 2 * VALUE] {
        &self.values[usize::from(number) % ROWS].0
    }

    #[inline(always)]
    fn activations(&self, info: &SquareInfo) -> [i16; 2 * VALUE] {
        let mut sums = self.value_bias.0;
        for direction in 0..4 {
            add(&mut sums, self.row(info.feature(direction)));
        }
        for sum in &mut sums {
            *sum = clipped(*sum);
        }
        sums
    }

    /// The summed lanes after the move from `ply`, given those before it.
    #[inline(always)]
    fn after(&self, Lanes(mut sums): Lanes, position: &Position, ply: usize) -> Lanes {
        let (taken, changes) = position.effects(ply);
        let gone = self.activations(taken);
        for lane in 0..2 * VALUE {
            sums[lane] = sums[lane].wrapping_sub(gone[lane]);
        }
        for change in changes {
            let (direction, mut rest) = (usize::from(change.direction), self.value_bias.0);
            for turn in 1..4 {
                add(&mut rest, self.row(change.before.feature((direction + turn) % 4)));
            }
            let (old, new) =
                (self.row(change.before.feature(direction % 4)), self.row(change.feature));
            for lane in 0..2 * VALUE {
                let gain = clipped(rest[lane].wrapping_add(new[lane]))
                    - clipped(rest[lane].wrapping_add(old[lane]));
                sums[lane] = sums[lane].wrapping_add(gain);
            }
        }
        Lanes(sums)
    }

    #[inline(always)]
    fn value(&self, Lanes(sums): &Lanes, mover: Player) -> i32 {
        let mut inputs = [0.0; 2 * VALUE];
        for (input, &sum) in inputs.iter_mut().zip(sums) {
            // A sum is never negative, so all 16 bits hold it.
            *input = f32::from(sum as u16);
        }
        let mut hidden = self.hidden_bias;
        for (lane, row) in self.hidden.iter().enumerate() {
            let input = inputs[lane ^ (mover as usize * VALUE)];
            for unit in 0..HIDDEN {
                hidden[unit] += input * row[unit];
            }
        }
        // Eight running totals, as the compiler may not reorder one into a vector's lanes.
        let mut totals = [0.0; 8];
        for unit in 0..HIDDEN {
            totals[unit % 8] += hidden[unit].max(0.0) * self.output[unit];
        }
        (totals.iter().sum::<f32>() as i32).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [i16; N], row: &[i16; N]) {
    for lane in 0..N {
        sums[lane] = sums[lane].wrapping_add(row[lane]);
    }
}

#[inline(always)]
fn clipped(sum: i16) -> i16 {
    sum.clamp(0, (CEILING * VALUE_ONE) as i16)
}

/// Evaluates the positions of one search, catching up only on the moves that it has not seen.
#[derive(Clone)]
pub struct Evaluator<'a> {
    pub network: &'a Network,
    /// For each ply of the latest line that it evaluated: the move that led there, and the sums.
    sums: Vec<(Square, Lanes)>,
}

impl<'a> Evaluator<'a> {
    /// `root` must have no moves made.
    pub fn new(network: &'a Network, root: &Position) -> Self {
        let sums = root.free().iter().fold([0_i16; 2 * VALUE], |sums, square| {
            let active = network.activations(root.info(square));
            from_fn(|lane| sums[lane].wrapping_add(active[lane]))
        });
        Self { network, sums: vec![(Square::NONE, Lanes(sums))] }
    }

    /// The estimate for the side to move, in a position reached from the root.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        vectorised(
            #[inline(always)]
            || self.catch_up(position),
        )
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position) -> i32 {
        let end = position.ply();
        let move_to = |ply: usize| position.played_ago(end + 1 - ply);
        let shared = (1..self.sums.len().min(end + 1))
            .take_while(|&ply| self.sums[ply].0 == move_to(ply))
            .count();
        self.sums.truncate(shared + 1);
        for ply in shared..end {
            self.sums.push((move_to(ply + 1), self.network.after(self.sums[ply].1, position, ply)));
        }
        self.network.value(&self.sums[end].1, position.turn())
    }
}

/// About e to the power of `score / UNIT`, by arithmetic that is the same on every machine.
pub fn growth(score: f32) -> f32 {
    let base = 1.0 + (score / UNIT as f32).clamp(-12.0, 12.0) / 32.0;
    (0..5).fold(base, |power, _| power * power)
}
