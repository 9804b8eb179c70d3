//! The defence of Erdős and Selfridge, as a strategy to write.

use super::strategy::{Next, Reached, Strategy};
use crate::exact::sparse::{WHOLE, live_lines};
use crate::limits::Stop;
use crate::{Cell, Cells, Shape, WideSet};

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
