//! Draws on a large board whose live lines are too few or too empty, by Erdős and Selfridge.

use crate::{Board, Cells, Player, Shape, WideSet};

/// A line that needs n marks weighs 2^-n of this.
pub const WHOLE: u64 = 1 << 26;

/// The free cells of each line that the side with `own` marks can still complete.
pub fn live_lines(shape: Shape, own: WideSet, other: WideSet) -> impl Iterator<Item = WideSet> {
    let lines = shape.lines().map(WideSet::from_iter);
    lines.filter(move |line| !line.meets(other)).map(move |line| line - own)
}

/// Whether the defender can keep the weight of the attacker's lines from ever rising to a whole.
pub fn has_too_few_lines(board: &Board<WideSet>, attacker: Player) -> bool {
    let lines = live_lines(board.shape(), board.marks(attacker), board.marks(attacker.other()));
    let weight: u64 = lines.map(|line| WHOLE >> line.len()).sum();
    weight < if board.turn() == attacker { WHOLE / 2 } else { WHOLE }
}
