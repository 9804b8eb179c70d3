//! Writing out what a solver has found.

use super::by_prover::ByProver;
use super::by_weight::ByWeight;
use super::writer::Writer;
use crate::exact::{LargeProver, Prove, Prover, Role, Solver};
use crate::limits::Stop;
use crate::proof::check::HOLDS;
use crate::{Board, CellSet, Cells, Player, Value, WideSet};

/// A prover whose strategies can be written.
pub trait Writable<'a>: Prove<'a> {
    /// Writes the strategy of `side`, which is known to succeed in its `role`.
    fn write(
        &mut self,
        writer: &mut Writer<Self::Set>,
        board: &Board<Self::Set>,
        side: Player,
        role: Role,
    ) -> Result<(), Stop>;
}

impl<'a> Writable<'a> for Prover<'a> {
    fn write(
        &mut self,
        writer: &mut Writer<CellSet>,
        board: &Board,
        side: Player,
        role: Role,
    ) -> Result<(), Stop> {
        let cells = board.layout().all_cells().iter().collect();
        writer.add(side, &mut ByProver::new(self, board, cells, side, role))
    }
}

impl<'a> Writable<'a> for LargeProver<'a> {
    fn write(
        &mut self,
        writer: &mut Writer<WideSet>,
        board: &Board<WideSet>,
        side: Player,
        role: Role,
    ) -> Result<(), Stop> {
        match self.on_live_cells(if role == Role::Attacker { side } else { side.other() }) {
            Some((prover, cells)) => {
                writer.add(side, &mut ByProver::new(prover, board, cells.to_vec(), side, role))
            }
            // A win is left to `hunt`, unless the game is over and no strategy is asked for.
            None => writer.add(side, &mut ByWeight(board.shape())),
        }
    }
}

/// A proof of the value, in the format of `docs/reference/proof-format.md`. Writing it may take
/// `bytes`.
pub fn proof<'a, P: Writable<'a>>(
    solver: &mut Solver<P>,
    board: &Board<P::Set>,
    bytes: usize,
) -> Result<Vec<u8>, Stop> {
    let (value, mover) = (solver.value(board)?, board.turn());
    let sides = match value {
        Value::Win => vec![(mover, Role::Attacker)],
        Value::Draw => vec![(mover, Role::Defender), (mover.other(), Role::Defender)],
        Value::Loss => vec![(mover.other(), Role::Attacker)],
    };
    let mut writer = Writer::new(board, bytes);
    for (side, role) in sides {
        solver.prover.write(&mut writer, board, side, role)?;
    }
    Ok(writer.finish(value as i8))
}

/// A proof that `attacker` wins, or else the part of one that shows that the other side holds.
pub fn part(
    solver: &mut Solver<Prover>,
    board: &Board,
    attacker: Player,
    bytes: usize,
) -> Result<Vec<u8>, Stop> {
    let (side, value) =
        if solver.can_win(board, attacker)? { (attacker, 1) } else { (attacker.other(), HOLDS) };
    let mut writer = Writer::new(board, bytes);
    solver.prover.write(&mut writer, board, side, Role::of(side, attacker))?;
    Ok(writer.finish(if side == board.turn() { value } else { -value }))
}
