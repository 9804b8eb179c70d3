//! The live lines of a large board, and draws where they are too few, by Erdős and Selfridge.

use crate::{Board, Cell, CellSet, Cells, Player, Shape, WideSet};

/// A line that needs n marks weighs 2^-n of this.
pub const WHOLE: u64 = 1 << 26;

/// The free cells of each line that the side with `own` marks can still complete.
pub fn live_lines(shape: Shape, own: WideSet, other: WideSet) -> impl Iterator<Item = WideSet> {
    let lines = shape.lines().map(WideSet::from_iter);
    lines.filter(move |line| !line.meets(other)).map(move |line| line - own)
}

/// The free cells of each line that `side` can still complete.
pub fn lines_of(board: &Board<WideSet>, side: Player) -> impl Iterator<Item = WideSet> {
    live_lines(board.shape(), board.marks(side), board.marks(side.other()))
}

/// The free cells on live lines, if the small prover has room for them.
pub fn few_live_cells(board: &Board<WideSet>) -> Option<Vec<Cell>> {
    let mut live = WideSet::EMPTY;
    for line in lines_of(board, Player::X).chain(lines_of(board, Player::O)) {
        live |= line;
        if live.len() > CellSet::CAPACITY {
            return None;
        }
    }
    Some(live.iter().collect())
}

/// Whether the defender can keep the weight of the attacker's lines from ever rising to a whole.
pub fn has_too_few_lines(board: &Board<WideSet>, attacker: Player) -> bool {
    let weight: u64 = lines_of(board, attacker).map(|line| WHOLE >> line.len()).sum();
    weight < if board.turn() == attacker { WHOLE / 2 } else { WHOLE }
}
