//! The 3x3 answers. One pass of negamax fills a table with them on first use.

use std::sync::LazyLock;

use crate::{Analysis, Board, Cell, CellSet, Grade, Score};

/// The ways to fill the grid, possible or not.
pub const FILLINGS: usize = 3_usize.pow(9);

#[derive(Clone, Copy)]
pub struct Answer {
    best: u16,
    pub score: Score,
}

impl Answer {
    pub fn best_moves(self) -> CellSet {
        CellSet(self.best.into())
    }
}

/// Nine bits read as digits in base 3.
const TERNARY: [u16; 512] = {
    let mut ternary = [0; 512];
    let mut bits = 1;
    while bits < 512 {
        ternary[bits] = 3 * ternary[bits / 2] + (bits % 2) as u16;
        bits += 1;
    }
    ternary
};

/// The number whose digit in base 3 for each cell is 1 in `ones`, 2 in `twos` and otherwise 0.
#[inline]
pub fn index(ones: CellSet, twos: CellSet) -> usize {
    let ternary = |cells: CellSet| usize::from(TERNARY[cells.0 as usize % 512]);
    ternary(ones) + 2 * ternary(twos)
}

/// Indexed by the mover's marks and the opponent's, which serves both colours. `None` is impossible.
static ANSWERS: LazyLock<Vec<Option<Answer>>> = LazyLock::new(|| {
    let mut answers = vec![None; FILLINGS];
    fill(&mut answers, &Board::CLASSIC);
    answers
});

/// Fills the table now, if the first look-up would have to.
pub fn prepare() {
    LazyLock::force(&ANSWERS);
}

/// Answers `board` and all that can follow it, and returns its score.
fn fill(answers: &mut [Option<Answer>], board: &Board) -> Score {
    let (mover, opponent) = board.sides();
    if let Some(answer) = answers[index(mover, opponent)] {
        return answer.score;
    }
    let (mut top, mut best) = (board.final_value().map(|value| Score::new(value, 0)), 0);
    for (cell, child) in board.children() {
        let score = Some(fill(answers, &child).for_previous_move());
        if score > top {
            (top, best) = (score, 0);
        }
        best |= u16::from(score == top) << cell;
    }
    let score = top.expect("a game that is not over has a move");
    answers[index(mover, opponent)] = Some(Answer { best, score });
    score
}

#[inline]
pub fn look_up(mover: CellSet, opponent: CellSet) -> Option<Answer> {
    ANSWERS[index(mover, opponent)]
}

/// The answer for marks that nobody has checked, with the turn that `Board::new` would infer.
#[inline]
pub fn look_up_marks(x: CellSet, o: CellSet) -> Option<Answer> {
    // Both are read before either is chosen: a branch on the turn would often be mispredicted.
    let (x_to_move, o_to_move) = (look_up(x, o), look_up(o, x));
    std::hint::select_unpredictable(x_to_move.is_some(), x_to_move, o_to_move)
}

/// `None` unless the board is 3x3.
#[inline]
pub fn answer(board: &Board) -> Option<Answer> {
    let (mover, opponent) = board.sides();
    board.shape().is_classic().then(|| look_up(mover, opponent)).flatten()
}

fn move_score(child: &Board) -> Option<Score> {
    Some(answer(child)?.score.for_previous_move())
}

pub fn analyze(board: &Board) -> Option<Analysis> {
    board
        .children()
        .map(|(cell, child)| Some((cell, move_score(&child)?)))
        .collect::<Option<_>>()
        .map(Analysis)
}

/// Grades the move at `cell`, which must be legal.
pub fn grade(board: &Board, cell: Cell) -> Option<Grade> {
    let (best, played) = (answer(board)?.score, move_score(&board.after(cell))?);
    Some(match (played == best, played.value() == best.value()) {
        (true, _) => Grade::Best,
        (false, true) => Grade::Slow,
        (false, false) => Grade::Mistake,
    })
}
