//! A board of any size.

use super::{
    Board, BoardError, Cell, CellSet, Cells, Freestyle, Layout, MoveError, Player, Shape, Value,
    WideSet,
};

/// A board that fits one word is always `Small`, so equal positions compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AnyBoard {
    Small(Board),
    Large(Box<Board<WideSet>>),
}

#[derive(Clone, Copy)]
pub enum AnyFreestyle<'a> {
    Small(Freestyle<'a>),
    Large(Freestyle<'a, WideSet>),
}

/// Evaluates an expression with the board inside an `&AnyBoard`, whichever kind it is.
macro_rules! with_board {
    ($any:expr, |$board:ident| $expression:expr) => {
        match $any {
            $crate::AnyBoard::Small($board) => $expression,
            $crate::AnyBoard::Large($board) => $expression,
        }
    };
}
pub(crate) use with_board;

impl From<Board> for AnyBoard {
    fn from(board: Board) -> Self {
        Self::Small(board)
    }
}

impl From<Board<WideSet>> for AnyBoard {
    fn from(board: Board<WideSet>) -> Self {
        if is_small(board.shape()) {
            Self::Small(board.converted())
        } else {
            Self::Large(Box::new(board))
        }
    }
}

fn is_small(shape: Shape) -> bool {
    shape.cell_count() <= CellSet::CAPACITY
}

impl AnyBoard {
    pub fn empty(shape: Shape, turn: Player) -> Self {
        if is_small(shape) {
            Board::<CellSet>::empty(Layout::new(shape), turn).into()
        } else {
            Board::<WideSet>::empty(Layout::new(shape), turn).into()
        }
    }

    /// See `Board::new`. There must be an entry for each cell.
    pub fn from_cells(
        shape: Shape,
        cells: &[Option<Player>],
        turn: Option<Player>,
    ) -> Result<Self, BoardError> {
        if is_small(shape) {
            Board::<CellSet>::from_cells(shape, cells, turn).map(Self::from)
        } else {
            Board::<WideSet>::from_cells(shape, cells, turn).map(Self::from)
        }
    }

    pub fn freestyle(&self) -> Option<AnyFreestyle<'_>> {
        match self {
            Self::Small(board) => board.freestyle().map(AnyFreestyle::Small),
            Self::Large(board) => board.freestyle().map(AnyFreestyle::Large),
        }
    }

    pub fn widened(&self) -> Board<WideSet> {
        with_board!(self, |board| board.converted())
    }

    pub fn shape(&self) -> Shape {
        with_board!(self, |board| board.shape())
    }

    pub fn turn(&self) -> Player {
        with_board!(self, |board| board.turn())
    }

    pub fn at(&self, cell: Cell) -> Option<Player> {
        with_board!(self, |board| board.at(cell))
    }

    pub fn winner(&self) -> Option<Player> {
        with_board!(self, |board| board.winner())
    }

    pub fn final_value(&self) -> Option<Value> {
        with_board!(self, |board| board.final_value())
    }

    pub fn ensure_unfinished(&self) -> Result<(), MoveError> {
        with_board!(self, |board| board.ensure_unfinished())
    }

    #[inline]
    pub fn play(&self, cell: Cell) -> Result<Self, MoveError> {
        with_board!(self, |board| board.play(cell).map(Self::from))
    }
}
