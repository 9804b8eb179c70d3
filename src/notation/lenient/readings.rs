//! Choosing among the readings of one text.

use super::*;

/// How far a reading is from the usual ways to draw a board. A reading's oddities add up.
pub type Oddness = u32;
/// Only settles a tie.
pub const SLIGHT: Oddness = 1;
/// As odd as an oblong board, so a square that needs it ties with an oblong that does not.
pub const UNUSUAL: Oddness = 2;
/// Loses to a plain oblong.
pub const RARE: Oddness = 4;
/// Taken only for want of anything else.
pub const FAR_FETCHED: Oddness = 6;

const SPELL: &str = "write blanks as '.'";

pub fn when(condition: bool, oddness: Oddness) -> Oddness {
    if condition { oddness } else { 0 }
}

pub struct Readings<'a> {
    pub reader: &'a Reader,
    /// The readings of the best rank so far. A failed one holds the reason for a refusal.
    best: Vec<Parsed<Marking>>,
    /// Whether they failed, and how odd they are.
    rank: (bool, Oddness),
}

impl<'a> Readings<'a> {
    /// The one valid board among the least odd of the readings that `list` offers.
    pub fn choose(reader: &'a Reader, list: impl Fn(&mut Self)) -> Parsed<AnyBoard> {
        let mut readings = Self { reader, best: Vec::new(), rank: (true, Oddness::MAX) };
        list(&mut readings);
        let board = |position: Parsed<Marking>| {
            let Marking { size, cells, is_numeric } = position?;
            let settings = reader.settings(size, is_numeric)?;
            AnyBoard::from_cells(settings.shape(size.0, size.1)?, &cells, settings.turn)
        };
        let mut boards: Vec<_> = readings.best.into_iter().map(board).collect();
        let size = |board: &AnyBoard| (board.shape().width(), board.shape().height());
        let mut sizes: Vec<_> = boards.iter().flatten().map(size).collect();
        sizes.sort_by_key(|&(width, height)| width.abs_diff(height));
        match sizes[..] {
            [a, .., b] if a == b => refuse!("the spaces could be cells or gaps; {SPELL}"),
            [(a, b), .., (c, d)] => {
                refuse!("the board could be {a}x{b} or {c}x{d}; give its size, or {SPELL}")
            }
            _ => boards.sort_by_key(Result::is_err),
        }
        boards.into_iter().next().unwrap_or_else(|| refuse!("the board has no cells"))
    }

    /// Adds a reading. Its grid is built only if it could still be chosen.
    pub fn offer(&mut self, oddness: Oddness, grid: impl FnOnce() -> Parsed<SymbolRows>) {
        if self.rank < (false, oddness) {
            return;
        }
        let mut rank = (true, oddness);
        let position = grid().and_then(|grid| {
            let (position, size) = (grid.position(&self.reader.alphabet)?, grid.size());
            let own = when(size.0 != size.1, UNUSUAL) + when(grid.mixes_blanks(), FAR_FETCHED);
            // The user's size settles a doubt, but excuses no far-fetched reading.
            let defies_user = self.reader.size.is_some_and(|given| given != size);
            rank = (false, oddness + own + when(defies_user, RARE + SLIGHT));
            Ok(position)
        });
        if rank < self.rank {
            (self.rank, self.best) = (rank, vec![position]);
        } else if rank == self.rank && !self.best.contains(&position) {
            self.best.push(position);
        }
    }
}
