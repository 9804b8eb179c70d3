//! Draws on a large board whose live lines are too few or too empty, by Erdős and Selfridge.

use crate::limits::Stop;
use crate::proof::write::{Next, Reached, Strategy};
use crate::{Board, Cell, Cells, Player, Shape, WideSet};

/// A line that needs n marks weighs 2^-n of this.
const WHOLE: u64 = 1 << 26;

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

/// The defence where `has_too_few_lines`.
pub struct ByWeight(pub Shape);

impl ByWeight {
    /// The weight of the opponent's lines, and the free cell that bears most of it, with its load.
    fn weigh(&self, at: &Reached<WideSet>) -> (u64, Option<(u64, Cell)>) {
        let (mut total, mut loads) = (0, vec![0; self.0.cell_count()]);
        for line in live_lines(self.0, at.other, at.own) {
            total += WHOLE >> line.len();
            line.iter().for_each(|cell| loads[cell] += WHOLE >> line.len());
        }
        let free = WideSet::below(loads.len()) - at.own - at.other;
        (total, free.iter().map(|cell| (loads[cell], cell)).max())
    }
}

impl Strategy<WideSet> for ByWeight {
    fn needs_only_a_draw(&self) -> bool {
        true
    }

    fn choose(&mut self, at: &Reached<WideSet>, _: WideSet) -> Result<Cell, Stop> {
        Ok(self.weigh(at).1.expect("the game is not over").1)
    }

    fn begin(&mut self, at: &Reached<WideSet>) -> Result<Next<WideSet>, Stop> {
        let (total, heaviest) = self.weigh(at);
        if total + heaviest.map_or(0, |(load, _)| load) >= WHOLE {
            return Err(Stop::LimitReached);
        }
        Ok(Next::Hold { pairs: Vec::new(), sets: live_lines(self.0, at.other, at.own).collect() })
    }

    fn next_reply(&mut self, _: &Reached<WideSet>, open: WideSet) -> Cell {
        open.first().expect("a reply is open")
    }
}
