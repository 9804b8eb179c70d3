//! Wins on long, narrow boards, where the attacker keeps to a window in the middle.
//!
//! Most of a search goes to refuting bad attacks, and that work grows tenfold with each column.
//! Without the attacker's lines outside the window it hardly grows, and a win is still a win.

use std::sync::Arc;

use super::by_prover::ByProver;
use super::writer::Writer;
use crate::exact::{Prover, Role, Tables};
use crate::limits::{Limited, Stop};
use crate::{Board, CellSet, Cells};

/// Whether windows are worth trying before the whole board.
pub fn suits(board: &Board) -> bool {
    let (width, height) = (board.shape().width(), board.shape().height());
    board.free_cells().len() == width * height && 2 * width.max(height) > 5 * width.min(height)
}

/// The file of the mover's win within the shortest window that has one. Writing it may take `bytes`.
pub fn proof(prover: &mut Prover, board: &Board, bytes: usize) -> Result<Option<Vec<u8>>, Stop> {
    let (shape, cells) = (board.shape(), board.layout().all_cells());
    let (width, length) = (shape.width(), shape.width().max(shape.height()));
    let along = |cell| if width == length { cell % width } else { cell / width };
    for span in shape.k()..length {
        let first = (length - span) / 2;
        let window: CellSet =
            cells.iter().filter(|&cell| (first..first + span).contains(&along(cell))).collect();
        // Each window is another game, so it has a table of its own.
        let tables = Tables::new(Some(*board.layout()), prover.limits().memory);
        let is_centred = 2 * first + span == length;
        prover.consult(&Arc::new(if is_centred { tables } else { tables.without_symmetries() }));
        let mut strategy =
            ByProver::new(prover, board, cells.iter().collect(), board.turn(), Role::Attacker)
                .within(window);
        if strategy.wins_with_the_move(board)? {
            let mut writer = Writer::new(board, bytes);
            writer.add(board.turn(), &mut strategy)?;
            return Ok(Some(writer.finish(1)));
        }
    }
    Ok(None)
}
