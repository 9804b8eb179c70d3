//! What can be wrong with a board or a move.

use std::fmt;

use super::{Cell, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardFault {
    /// It is no board, or could be either of two.
    Unreadable,
    /// Its size or its k is out of range.
    Size,
    /// No game reaches it.
    Impossible,
    /// A setting contradicts what the board itself says.
    Conflict,
    /// The turn names no side.
    Turn,
    /// The rule is unknown, or does not serve this k or this call.
    Rule,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError {
    pub kind: BoardFault,
    /// Its place in a batch, if it came in one.
    pub row: Option<usize>,
    /// It names the cause.
    pub message: String,
}

impl BoardError {
    pub fn new(kind: BoardFault, message: String) -> Self {
        Self { kind, row: None, message }
    }

    pub fn in_row(self, row: usize) -> Self {
        Self { row: Some(row), ..self }
    }
}

/// Returns a [`BoardError`] with a formatted message, of the kind that is given or else `Unreadable`.
macro_rules! refuse {
    ($kind:ident: $($message:tt)*) => {
        return Err($crate::BoardError::new($crate::BoardFault::$kind, format!($($message)*)).into())
    };
    ($($message:tt)*) => {
        refuse!(Unreadable: $($message)*)
    };
}
pub(crate) use refuse;

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row {
            Some(row) => write!(f, "row {row}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for BoardError {}

/// Why renju forbids X a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Foul {
    pub fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveError {
    GameOver {
        winner: Option<Player>,
    },
    Taken {
        cell: Cell,
        by: Player,
    },
    Foul {
        cell: Cell,
        foul: Foul,
    },
    /// The cell as it was given, which may be negative or huge, and what it could have been.
    OffBoard {
        cell: String,
        range: String,
    },
}

impl MoveError {
    /// For a cell that was given by its number.
    pub fn off_board(cell: impl ToString, cell_count: usize) -> Self {
        Self::OffBoard { cell: cell.to_string(), range: format!("0 to {}", cell_count - 1) }
    }

    /// A `name`, such as "h8", stands in for the number of a cell that is taken or a foul.
    pub fn message(&self, name: Option<String>) -> String {
        let named = |cell: &Cell| name.unwrap_or_else(|| cell.to_string());
        match self {
            Self::GameOver { winner: Some(winner) } => {
                format!("the game is over: {winner} has won")
            }
            Self::GameOver { winner: None } => "the game is over: it is a draw".into(),
            Self::Taken { cell, by } => format!("cell {} is taken by {by}", named(cell)),
            Self::Foul { cell, foul } => {
                let article = if *foul == Foul::Overline { "an" } else { "a" };
                let (cell, foul) = (named(cell), foul.name());
                format!("cell {cell} is a foul: X may not make {article} {foul} in renju")
            }
            Self::OffBoard { cell, range } => {
                format!("cell {cell} is off the board; cells run from {range}")
            }
        }
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(None))
    }
}

impl std::error::Error for MoveError {}
