//! Judging each move of a game within one time limit: exactly where it can, and else by estimate.

use std::collections::{BTreeMap, BTreeSet};

use super::advice::for_exact_answers;
use super::answers::{best_moves, grade};
use super::timed::choose;
use crate::limits::{Limits, Stop, in_time};
use crate::{AnyBoard, Cell, Cells, Grade, with_board};

/// The fall in a score, which runs from -1 to 1, that is taken for a mistake.
const MISTAKE: f64 = 0.5;
/// From this score down, a move that provably loses is taken only to have lost sooner.
const HOPELESS: f64 = -0.98;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveReview {
    pub grade: Grade,
    /// `None` for a best move.
    pub better: Option<Cell>,
    /// If not, `Grade::Best` means that no fault was found.
    pub is_proven: bool,
}

impl MoveReview {
    fn best(is_proven: bool) -> Self {
        Self { grade: Grade::Best, better: None, is_proven }
    }
}

/// How a position looks to the side to move.
#[derive(Clone, Copy)]
struct Estimate {
    best: Option<Cell>,
    /// NaN where there was no time to look, so that no fall can be measured from it.
    score: f64,
    is_proven: bool,
}

struct Review<'a> {
    boards: &'a [AnyBoard],
    moves: &'a [Cell],
    found: Vec<Option<MoveReview>>,
}

/// `boards` has the position before each move, and the last one.
///
/// If it `must_prove`, the time of `limits` is for each exact answer, and running out is an error.
pub fn review(
    boards: &[AnyBoard],
    moves: &[Cell],
    must_prove: bool,
    limits: &mut Limits,
) -> Result<Vec<MoveReview>, Stop> {
    let mut review = Review::new(boards, moves);
    if must_prove {
        let each = limits.time.take();
        let is_whole = review.grade_from_the_end(limits, |limits| Ok(limits.with_time(each)))?;
        if !is_whole && !limits.has_ended()? {
            return Err(Stop::LimitReached);
        }
    } else {
        review.grade_from_the_end(&mut for_exact_answers(&boards[0], limits)?, |limits| {
            limits.part(1)
        })?;
    }
    review.estimate_the_rest(limits)?;
    review.grade_from_the_end(limits, |limits| limits.part(1))?;
    Ok(review.found.into_iter().flatten().collect())
}

impl<'g> Review<'g> {
    /// With the moves that need no search judged already.
    fn new(boards: &'g [AnyBoard], moves: &'g [Cell]) -> Self {
        let unless_urgent = |(board, &cell): (&AnyBoard, &Cell)| {
            with_board!(board, |board| board.urgent_moves().contains(cell))
                .then(|| MoveReview::best(true))
        };
        Self { boards, moves, found: boards.iter().zip(moves).map(unless_urgent).collect() }
    }

    /// Positions get harder toward the start, so the first that is too hard ends this, with `false`.
    fn grade_from_the_end(
        &mut self,
        limits: &mut Limits,
        for_an_answer: impl for<'a> Fn(&'a mut Limits) -> Result<Limits<'a>, Stop>,
    ) -> Result<bool, Stop> {
        let mut graded = |board, cell| {
            let (grade, mut better) = (grade(board, cell, for_an_answer(limits)?)?, None);
            if grade != Grade::Best {
                better = best_moves(board, 1, for_an_answer(limits)?)?.first().copied();
            }
            Ok(MoveReview { grade, better, is_proven: true })
        };
        for ply in (0..self.moves.len()).rev() {
            if !self.found[ply].is_some_and(|found| found.is_proven) {
                match in_time(graded(&self.boards[ply], self.moves[ply]))? {
                    Some(review) => self.found[ply] = Some(review),
                    None => return Ok(false),
                }
            }
        }
        Ok(true)
    }

    /// Half of the time goes to a look at every position, and the rest to the doubtful moves.
    fn estimate_the_rest(&mut self, limits: &mut Limits) -> Result<(), Stop> {
        let plies: Vec<_> =
            (0..self.moves.len()).filter(|&ply| self.found[ply].is_none()).collect();
        let wanted: BTreeSet<_> = plies.iter().flat_map(|&ply| [ply, ply + 1]).collect();
        let (mut estimates, kept) = (BTreeMap::new(), limits.time_left().map(|left| left / 2));
        for (earlier, &ply) in wanted.iter().enumerate().rev() {
            let spare = limits.time_left().zip(kept).map(|(left, kept)| left.saturating_sub(kept));
            let has_time = !limits.has_ended()?;
            let share = limits.with_time(spare.map(|spare| spare / (earlier as u32 + 1)));
            estimates.insert(ply, estimate(&self.boards[ply], has_time.then_some(share))?);
        }
        let mut doubtful = Vec::new();
        for ply in plies {
            let review = self.compared(ply, estimates[&ply], estimates[&(ply + 1)]);
            self.found[ply] = Some(review);
            doubtful.extend((review.grade != Grade::Best && !review.is_proven).then_some(ply));
        }
        for (earlier, &ply) in doubtful.iter().enumerate().rev() {
            let again = self.second_look(ply, estimates[&(ply + 1)], limits.part(earlier + 1)?)?;
            self.found[ply] = again.or(self.found[ply]);
        }
        Ok(())
    }

    /// Searches the rival move as deeply as the played one, since a score drifts with depth.
    fn second_look(
        &self,
        ply: usize,
        mut after: Estimate,
        mut limits: Limits,
    ) -> Result<Option<MoveReview>, Stop> {
        let mut look = |board: &AnyBoard, parts| {
            let has_time = !limits.has_ended()?;
            estimate(board, has_time.then_some(limits.part(parts)?))
        };
        let mut before = look(&self.boards[ply], 2)?;
        if let Some(rival) = before.best.filter(|&best| best != self.moves[ply]) {
            if !after.is_proven {
                after = look(&self.boards[ply + 1], 2)?;
            }
            if !before.is_proven {
                let child = with_board!(&self.boards[ply], |board| board.after(rival).into());
                before.score = -look(&child, 1)?.score;
            }
        }
        Ok((!(before.score + after.score).is_nan()).then(|| self.compared(ply, before, after)))
    }

    fn compared(&self, ply: usize, before: Estimate, after: Estimate) -> MoveReview {
        // A win in one beats any other move, and so does the only block.
        let urgent = with_board!(&self.boards[ply], |board| {
            board.wins().first().or(board.blocks().first().filter(|_| board.blocks().len() == 1))
        });
        let (is_proven, fall) = (before.is_proven && after.is_proven, before.score + after.score);
        let Some(better) = urgent.or(before.best).filter(|&better| better != self.moves[ply])
        else {
            // Every move that keeps a draw is best. A win or a loss would need its length proven too.
            return MoveReview::best(is_proven && before.score == 0.0);
        };
        let grade = if fall >= MISTAKE {
            Grade::Mistake
        } else if after.is_proven && after.score > 0.0 && !before.is_proven {
            if before.score <= HOPELESS { Grade::Slow } else { Grade::Mistake }
        } else if urgent.is_some() {
            Grade::Slow
        } else {
            return MoveReview::best(is_proven && before.score == 0.0);
        };
        MoveReview { grade, better: Some(better), is_proven }
    }
}

/// Without `limits`, it tells only what needs no search.
fn estimate(board: &AnyBoard, limits: Option<Limits>) -> Result<Estimate, Stop> {
    let proven = |best, score| Ok(Estimate { best, score, is_proven: true });
    if let Some(value) = board.final_value() {
        return proven(None, f64::from(value as i8));
    }
    if let Some(win) = with_board!(board, |board| board.wins().first()) {
        return proven(Some(win), 1.0);
    }
    let Some(limits) = limits else {
        return Ok(Estimate { best: None, score: f64::NAN, is_proven: false });
    };
    let choice = &choose(board, None, None, limits)?.0[0];
    Ok(Estimate {
        best: Some(choice.line[0]),
        score: choice.score,
        is_proven: choice.value.is_some(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CellSet;
    use crate::exact::Negamax;
    use crate::testing::{empty, legal};

    #[test]
    fn what_the_search_alone_calls_proven_is_true() {
        let (mut rng, mut plain, mut grades) =
            (fastrand::Rng::with_seed(1), Negamax::default(), vec![]);
        for _ in 0..20 {
            let (mut game, mut moves) = (vec![empty::<CellSet>(4, 3, 3)], Vec::new());
            while let Some(cell) = rng.choice(legal(&game[moves.len()])) {
                game.push(game[moves.len()].after(cell));
                moves.push(cell);
            }
            let boards: Vec<AnyBoard> = game.iter().map(|&board| board.into()).collect();
            let mut review = Review::new(&boards, &moves);
            review.estimate_the_rest(&mut Limits::default()).unwrap();
            for (ply, found) in review.found.into_iter().map(Option::unwrap).enumerate() {
                if found.is_proven {
                    assert_eq!(Ok(found.grade), grade(&boards[ply], moves[ply], Limits::default()));
                    grades.push(found.grade);
                }
                let mut score = |cell| plain.score(&game[ply].after(cell)).for_previous_move();
                assert!(found.better.is_none_or(|better| score(better) > score(moves[ply])));
            }
        }
        assert!(grades.contains(&Grade::Best) && grades.contains(&Grade::Mistake));
    }
}
