//! The constants of the search, and the margins that they give. `make tune` plays games to improve them.
//!
//! Depths count in eighths of a ply, and scores in log-odds times `UNIT`.

use super::network::UNIT;

/// Depths count in parts of a ply, so that a likely move can cost less than an unlikely one.
pub const PLY: i32 = 8;

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal step $step:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            pub const TUNED: Self = Self { $($name: $value,)* };

            /// Each constant's name, a change to it that games can tell, and its value.
            pub fn constants(&mut self) -> Vec<(&'static str, i32, &mut i32)> {
                vec![$((stringify!($name), $step, &mut self.$name),)*]
            }
        }
    };
}

tuning! {
    /// An answer to a threatened fork has few rivals, so it costs less depth than a free move.
    defence_cost = 4 step 1,
    /// The depth that a four and its block cost together.
    four_cost = 5 step 2,
    /// Reverse futility pruning: the lead over beta that ends a node.
    lead = 11 step 25,
    lead_per_ply = 70 step 22,
    lead_if_threatened = 128 step 80,
    /// Razoring: the gap below alpha that ends a node.
    gap = 131 step 70,
    gap_per_ply = 85 step 40,
    gap_per_square = 36 step 20,
    /// Futility pruning: what a quiet move is supposed to gain at most.
    gain = 83 step 50,
    gain_per_ply = 99 step 40,
    /// Pruning by move count: the moves that a node tries, and eighths more for its depth squared.
    fewest_moves = 4 step 1,
    more_moves = 4 step 2,
    /// A move is not tried if its reduction leaves less depth than this.
    least_depth = -9 step 6,
    /// Late move reductions, by the move's place in the order and by how little it is liked.
    by_order = 18 step 7,
    by_policy = 22 step 6,
    /// More where the estimate is below alpha, or has not risen since the mover's last turn.
    by_deficit = 8 step 4,
    if_worsening = 7 step 3,
    /// Less on the principal variation, and at the root.
    principal_relief = 5 step 4,
    root_relief = 10 step 6,
    /// The depth that a node loses if the table has no move for it.
    without_table_move = 5 step 6,
    /// The depth that the root loses each time that it fails high.
    after_fail_high = 6 step 4,
    /// The extension of a move that is better than every other by this margin for each ply.
    singular = 10 step 4,
    singular_margin = 8 step 6,
    /// What is added to the network's preference for a move. See `History`.
    history = 19 step 8,
    killer = 67 step 120,
    counter = 157 step 100,
    /// The most fours that are tried at a new node.
    leaf_effort = 17 step 10,
    /// A new depth first supposes that the score stays this near the last one.
    aspiration = 49 step 30,
    /// The threat search's nodes for a thousand of the deepening's, and more as the estimate nears 1.
    attack_share = 14 step 25,
    attack_by_lead = 228 step 250,
}

/// A move that is liked so much less than the first is reduced no further.
const MOST_BEHIND: i32 = 11 * UNIT;

/// About 16 times the natural logarithm.
fn log(number: i32) -> i32 {
    const LOGS: [u8; 32] = [
        0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49,
        50, 51, 52, 52, 53, 53, 54, 54, 55,
    ];
    LOGS[number.clamp(0, 31) as usize].into()
}

impl Tuning {
    /// An estimate this far over beta is trusted to stay over it.
    pub(super) fn safe_lead(&self, depth: i32, is_threatened: bool) -> i32 {
        let if_threatened = i32::from(is_threatened) * self.lead_if_threatened;
        (self.lead + self.lead_per_ply * depth / PLY + if_threatened).max(0)
    }

    /// An estimate this far under alpha is trusted to stay under it.
    pub(super) fn hopeless_gap(&self, depth: i32) -> i32 {
        self.gap + (self.gap_per_ply + self.gap_per_square * depth / PLY) * depth / PLY
    }

    /// The most that a quiet move is supposed to gain, if it is liked `behind` less than the first.
    pub(super) fn most_gain(&self, depth: i32, behind: i32) -> i32 {
        self.gain + self.gain_per_ply * depth.max(0) / PLY - behind / 4
    }

    pub(super) fn most_moves(&self, depth: i32) -> i32 {
        self.fewest_moves + self.more_moves * depth * depth / (8 * PLY * PLY)
    }

    /// How much less deeply to try the move at `index`, which is liked `behind` less than the first.
    pub(super) fn reduction(&self, depth: i32, index: i32, behind: i32) -> i32 {
        log(depth / PLY + 1) * log(index + 1) * self.by_order / 1024
            + behind.clamp(0, MOST_BEHIND) * self.by_policy / (4 * UNIT)
    }

    /// The threat search's nodes for each of the deepening's. It finds a win sooner, but nothing else.
    pub(super) fn attacking_share(&self, estimate: f64) -> f64 {
        let by_lead = f64::from(self.attack_by_lead) * estimate.max(0.0).powi(2);
        (f64::from(self.attack_share) + by_lead) / 1000.0
    }
}
