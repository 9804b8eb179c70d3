//! The proof checker. `docs/reference/proof-format.md` specifies the format, and says why the rules
//! are sound.
//!
//! It uses nothing from the rest of the crate, not even the rules of the game.

mod claims;
mod grid;
mod read;
#[cfg(test)]
mod tests;

pub use claims::{Claims, Hold, Link, Node, View};
pub use grid::{BLOCKED, FREE, Grid, OTHER, OWN, meets};
pub use read::{MAGIC, Reader, VERSION};

/// Why a file is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Invalid(String),
    /// Checking it would take this many bytes. It may well be valid.
    TooLarge(u64),
    Stopped,
}

fn ensure(holds: bool, fault: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Invalid(fault.into())) }
}

/// What a proof says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Width, height and k.
    pub size: [u8; 3],
    /// `X`, `O` or `.` for each cell.
    pub cells: Vec<u8>,
    /// `X` or `O`.
    pub turn: u8,
    /// For the side to move: 1, 0 or -1, or in a part of a proof `HOLDS` or `-HOLDS`.
    pub value: i8,
}

/// The side to move does not lose. Negated, the other side does not.
pub const HOLDS: i8 = 2;

/// A proof that has passed.
pub struct Checked {
    pub statement: Statement,
    pub claims: Claims,
    pub roots: Vec<View>,
    /// Where each node starts in the file.
    offsets: Vec<usize>,
}

impl Checked {
    /// Reads a node again, from the file that was checked.
    pub fn node(&self, file: &[u8], index: usize) -> Result<Node, Refusal> {
        Reader { rest: &file[self.offsets[index]..] }.node(&self.claims.grid, index)
    }
}

/// Checks `file` in at most `memory` bytes beside it. It gives up once `go_on` returns false.
pub fn check(
    file: &[u8],
    memory: usize,
    mut go_on: impl FnMut() -> bool,
) -> Result<Checked, Refusal> {
    let mut reader = Reader::open(file)?;
    let statement = reader.statement()?;
    let mut claims = Claims::new(Grid::new(statement.size));
    let count = reader.number(reader.rest.len(), "it has fewer nodes than it says")?;
    let (mut offsets, bytes) = (Vec::new(), count as u64 * (claims.grid.len() as u64 + 9));
    if bytes > memory as u64 || !claims.reserve(count) || offsets.try_reserve_exact(count).is_err()
    {
        return Err(Refusal::TooLarge(bytes));
    }
    for index in 0..count {
        if !go_on() {
            return Err(Refusal::Stopped);
        }
        offsets.push(file.len() - read::CHECKSUM_BYTES - reader.rest.len());
        let added = reader.node(&claims.grid, index).and_then(|node| claims.add(&node));
        added.map_err(|refusal| match refusal {
            Refusal::Invalid(fault) => Refusal::Invalid(format!("node {index}: {fault}")),
            other => other,
        })?;
    }
    let opponent = if statement.turn == b'X' { b'O' } else { b'X' };
    let provers = match statement.value.signum() {
        1 => vec![statement.turn],
        0 => vec![statement.turn, opponent],
        _ => vec![opponent],
    };
    let mut roots = Vec::new();
    for prover in provers {
        let root = reader.view(&claims.grid, count)?;
        check_root(&statement, &claims, root, prover)?;
        roots.push(root);
    }
    ensure(reader.rest.is_empty(), "it goes on after its end")?;
    Ok(Checked { statement, claims, roots, offsets })
}

/// The board must meet the claim of the root: as it is, or after a move if that is the prover's.
fn check_root(
    statement: &Statement,
    claims: &Claims,
    root: View,
    prover: u8,
) -> Result<(), Refusal> {
    let (grid, claim) = (&claims.grid, claims.seen(root));
    let standing = grid.standing(statement.cells.iter().map(|&mark| match mark {
        b'.' => FREE,
        mark if mark == prover => OWN,
        _ => OTHER,
    }));
    let meets_after =
        |cell: usize| standing[cell] == FREE && meets(&grid.marked(&standing, cell, OWN), &claim);
    let is_met =
        meets(&standing, &claim) || prover == statement.turn && (0..grid.cells).any(meets_after);
    let (prover, is_win) = (char::from(prover), statement.value.abs() == 1);
    let goal = if is_win { "wins" } else { "avoids a loss" };
    ensure(
        is_met && (claims.wins(root.node) || !is_win),
        &format!("its strategy does not show that {prover} {goal} on this board"),
    )
}
