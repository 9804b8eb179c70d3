//! Judging each move of a game within one time limit: exactly where it can, and else by estimate.
//!
//! It works back from the end with one table, so that what a later position shows reaches the earlier
//! ones. Then it spends the time that is left where the result seems to change.

use super::advice::for_exact_answers;
use super::answers::{best_line, grade, value};
use super::kept::KeptTables;
use super::runner::Keeping;
use super::timed::{Choice, choose};
use crate::limits::{Limits, Stop, in_time};
use crate::{AnyBoard, Cell, Cells, Grade, Outcome, Value, with_board};

/// The fall in a score, which runs from -1 to 1, that is taken for a mistake.
const MISTAKE: f64 = 0.5;
/// From this score down, a move that provably loses is taken only to have lost sooner.
const HOPELESS: f64 = -0.9;
/// After the turning point, the loser never again scores more than this.
const LOSING: f64 = -0.4;
/// How many times the loser's last defences are searched again. Each may move the turning point.
const LOOKS_AT_THE_TURN: usize = 5;
/// A review that must prove its verdicts gives this long to the scores that it still lacks.
const FOR_SCORES: std::time::Duration = std::time::Duration::from_secs(1);

/// A game to review.
pub struct Played<'a> {
    /// The position before each move, and the last one.
    pub boards: &'a [AnyBoard],
    pub moves: &'a [Cell],
    /// How many of the first moves were set for the players.
    pub opening: usize,
    /// It may have come about off the board.
    pub outcome: Outcome,
}

/// What to call a move, where its grade would mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Opening,
    /// It blocks a win in one.
    Forced,
    AlreadyLost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveReview {
    pub grade: Grade,
    /// `None` for a best move.
    pub better: Option<Cell>,
    /// If not, `Grade::Best` means that no fault was found.
    pub is_proven: bool,
    /// For the mover after the move. `None` if there was no time to look.
    pub score: Option<f64>,
    /// The play that punishes a mistake, from the opponent's reply on.
    pub refutation: Vec<Cell>,
    pub label: Option<Label>,
}

pub struct Review {
    pub moves: Vec<MoveReview>,
    /// The ply of the loser's move that decided the game.
    pub turning_point: Option<usize>,
}

#[derive(Clone, Copy)]
struct Verdict {
    grade: Grade,
    better: Option<Cell>,
    is_proven: bool,
}

impl Verdict {
    fn best(is_proven: bool) -> Self {
        Self { grade: Grade::Best, better: None, is_proven }
    }
}

struct Reviewer<'a> {
    game: &'a Played<'a>,
    kept: KeptTables,
    /// For each move, where that is exact.
    graded: Vec<Option<Verdict>>,
    /// For each position, as its own search saw it.
    searched: Vec<Option<Choice>>,
}

/// If it `must_prove`, the time of `limits` is for each exact answer, and running out is an error.
pub fn review(game: &Played, must_prove: bool, limits: &mut Limits) -> Result<Review, Stop> {
    let mut reviewer = Reviewer::new(game);
    if must_prove {
        let each = limits.time.take();
        let is_whole = reviewer.grade_from_the_end(limits, |limits| Ok(limits.with_time(each)))?;
        if !is_whole && !limits.has_ended()? {
            return Err(Stop::LimitReached);
        }
        reviewer.search_from_the_end(
            &reviewer.open_positions(),
            &mut limits.with_time(Some(FOR_SCORES)),
        )?;
    } else {
        reviewer
            .grade_from_the_end(&mut for_exact_answers(&game.boards[0], limits)?, |limits| {
                limits.part(1)
            })?;
        reviewer.estimate(limits)?;
        reviewer.grade_from_the_end(limits, |limits| limits.part(1))?;
    }
    Ok(reviewer.finish())
}

impl<'a> Reviewer<'a> {
    /// With all that needs no search filled in.
    fn new(game: &'a Played) -> Self {
        let if_urgent = |(board, &cell): (&AnyBoard, &Cell)| {
            with_board!(board, |board| board.urgent_moves().contains(cell))
                .then(|| Verdict::best(true))
        };
        let at_once = |board: &AnyBoard| {
            let (board, win) = (board.widened(), with_board!(board, |board| board.wins().first()));
            let value = board.final_value().or(win.map(|_| Value::Win))?;
            Some(Choice::proven(&board, Vec::from_iter(win), value))
        };
        Self {
            game,
            kept: KeptTables::default(),
            graded: game.boards.iter().zip(game.moves).map(if_urgent).collect(),
            searched: game.boards.iter().map(at_once).collect(),
        }
    }

    /// Positions get harder toward the start, so the first that is too hard ends this, with `false`.
    fn grade_from_the_end(
        &mut self,
        limits: &mut Limits,
        for_an_answer: impl for<'l> Fn(&'l mut Limits) -> Result<Limits<'l>, Stop>,
    ) -> Result<bool, Stop> {
        let Self { game: Played { boards, moves, opening, .. }, kept, graded, searched } = self;
        let mut grade_move = |ply: usize| {
            if graded[ply].is_some() {
                return Ok(());
            }
            let board = &boards[ply];
            let grade = grade(board, moves[ply], Keeping(kept, for_an_answer(limits)?))?;
            let mut line = Vec::from([moves[ply]]);
            if grade != Grade::Best {
                line = best_line(board, Keeping(kept, for_an_answer(limits)?))?;
            }
            graded[ply] = Some(Verdict {
                grade,
                better: (grade != Grade::Best).then(|| line[0]),
                is_proven: true,
            });
            let value = value(board, Keeping(kept, for_an_answer(limits)?))?;
            searched[ply] = Some(Choice::proven(&board.widened(), line, value));
            Ok(())
        };
        Ok(in_time((*opening..moves.len()).rev().try_for_each(&mut grade_move))?.is_some())
    }

    /// A quarter of the time goes to every position, and most of the rest to the turning point.
    fn estimate(&mut self, limits: &mut Limits) -> Result<(), Stop> {
        self.search_from_the_end(&self.open_positions(), &mut limits.part(4)?)?;
        self.search_from_the_end(&self.doubtful_positions(), &mut limits.part(6)?)?;
        for looks_left in (1..=LOOKS_AT_THE_TURN).rev() {
            let mut plies = self.last_defences();
            if plies.is_empty() {
                plies = self.doubtful_positions();
            }
            if plies.is_empty() {
                plies = self.open_positions();
            }
            self.search_from_the_end(&plies, &mut limits.part(looks_left)?)?;
        }
        Ok(())
    }

    /// Those whose values are not proven.
    fn open_positions(&self) -> Vec<usize> {
        let known = self.with_hindsight();
        let is_open =
            |&ply: &usize| known[ply].as_ref().is_none_or(|choice| choice.value.is_none());
        (0..known.len()).filter(is_open).collect()
    }

    /// Those on either side of an estimated mistake, and those that there was no time for.
    fn doubtful_positions(&self) -> Vec<usize> {
        let known = self.with_hindsight();
        let is_blamed = |ply: usize| {
            ply < self.game.moves.len() && self.verdict(ply, &known).grade == Grade::Mistake
        };
        let mut open = self.open_positions();
        open.retain(|&ply| known[ply].is_none() || is_blamed(ply) || ply > 0 && is_blamed(ply - 1));
        open
    }

    /// The position of the turning point and the loser's one before. A deeper search mostly finds
    /// that the game was lost sooner.
    fn last_defences(&self) -> Vec<usize> {
        let turn = self.turning_point(&self.with_hindsight());
        let mut open = self.open_positions();
        open.retain(|&ply| ply >= self.game.opening && [Some(ply), Some(ply + 2)].contains(&turn));
        open
    }

    fn search_from_the_end(&mut self, plies: &[usize], limits: &mut Limits) -> Result<(), Stop> {
        for (earlier, &ply) in plies.iter().enumerate().rev() {
            let board = &self.game.boards[ply];
            // 3x3 takes no time, so that it is exact whatever the limit.
            if limits.has_ended()? && board.shape().cell_count() > 9 {
                break;
            }
            // A move to a lost position proves a win, and the opening needs only a score to draw.
            if self.with_hindsight()[ply].as_ref().is_none_or(|known| known.value.is_none()) {
                let parts = (earlier + 1) * if ply < self.game.opening { 8 } else { 1 };
                let runner = Keeping(&self.kept, limits.part(parts)?);
                self.searched[ply] = Some(choose(board, None, None, runner)?.0.swap_remove(0));
            }
        }
        Ok(())
    }

    /// Each position as its search saw it, corrected by what the move that was played led to.
    fn with_hindsight(&self) -> Vec<Option<Choice>> {
        let mut known = self.searched.clone();
        for (ply, &played) in self.game.moves.iter().enumerate().rev() {
            let Some(next) = &known[ply + 1] else { continue };
            let is_only =
                with_board!(&self.game.boards[ply], |board| board.urgent_moves().contains(played));
            let by_played = Choice {
                line: [played].into_iter().chain(next.line.iter().copied()).collect(),
                // Short of a win, the played move gives the position's value only if no other is better.
                value: next
                    .value
                    .map(|value| -value)
                    .filter(|&value| is_only || value == Value::Win),
                score: -next.score,
                depth: next.depth + 1,
            };
            let is_kept = match &known[ply] {
                Some(own) => {
                    own.value.is_some()
                        || !is_only && own.line[0] != played && own.score > by_played.score
                }
                None => !is_only && by_played.value.is_none(),
            };
            if let Some(own) = known[ply].as_mut().filter(|own| is_kept && own.line == [played]) {
                own.line = by_played.line;
            } else if !is_kept {
                let unproven = by_played.score.clamp(-0.999, 0.999);
                known[ply] = Some(Choice {
                    score: by_played.value.map_or(unproven, |_| by_played.score),
                    ..by_played
                });
            }
        }
        known
    }

    /// Of the moves from which the loser never recovers, the one with the greatest lasting fall.
    fn turning_point(&self, known: &[Option<Choice>]) -> Option<usize> {
        let Played { boards, moves, opening, outcome } = self.game;
        let score = |ply: usize| known[ply].as_ref().map(|choice| choice.score);
        // The record of a game that was given up often just stops.
        let loser = match (outcome, boards[moves.len()].turn(), score(moves.len())) {
            (Outcome::Unfinished, mover, Some(last)) if last.abs() >= -HOPELESS => {
                Some(if last < 0.0 { mover } else { mover.other() })
            }
            _ => outcome.winner().map(|winner| winner.other()),
        };
        let own = (*opening..moves.len()).rev().filter(|&ply| Some(boards[ply].turn()) == loser);
        let (mut best_later, mut turn, mut greatest) = (-1.0_f64, None, 0.0);
        for ply in own {
            let (Some(before), Some(after)) = (score(ply), score(ply + 1)) else { break };
            best_later = best_later.max(-after);
            if best_later > LOSING {
                break;
            }
            if before - best_later > greatest {
                (turn, greatest) = (Some(ply), before - best_later);
            }
            best_later = best_later.max(before);
        }
        turn
    }

    fn verdict(&self, ply: usize, known: &[Option<Choice>]) -> Verdict {
        if ply < self.game.opening {
            return Verdict::best(false);
        }
        if let Some(verdict) = self.graded[ply] {
            return verdict;
        }
        let urgent = with_board!(&self.game.boards[ply], |board| {
            // A win in one beats any other move, and so does the only block.
            let urgent = board.urgent_moves();
            urgent.first().filter(|_| urgent.len() == 1 || !board.wins().is_empty())
        });
        let (Some(before), Some(after)) = (&known[ply], &known[ply + 1]) else {
            return Verdict {
                grade: urgent.map_or(Grade::Best, |_| Grade::Slow),
                better: urgent,
                is_proven: false,
            };
        };
        let (is_proven, fall) =
            (before.value.is_some() && after.value.is_some(), before.score + after.score);
        // Every move that keeps a draw is best. A win or a loss would need its length proven too.
        let no_fault = Verdict::best(is_proven && before.score == 0.0);
        let Some(better) =
            urgent.or(Some(before.line[0])).filter(|&better| better != self.game.moves[ply])
        else {
            return no_fault;
        };
        let grade = if fall >= MISTAKE {
            Grade::Mistake
        } else if after.value == Some(Value::Win) && before.value.is_none() {
            if before.score <= HOPELESS { Grade::Slow } else { Grade::Mistake }
        } else if urgent.is_some() {
            Grade::Slow
        } else {
            return no_fault;
        };
        Verdict { grade, better: Some(better), is_proven }
    }

    fn finish(self) -> Review {
        let known = self.with_hindsight();
        let turning_point = self.turning_point(&known);
        let review = |ply: usize| {
            let (board, played) = (&self.game.boards[ply], self.game.moves[ply]);
            let mut verdict = self.verdict(ply, &known);
            let better =
                known[ply].as_ref().map(|before| before.line[0]).filter(|&best| best != played);
            if turning_point == Some(ply) && !verdict.is_proven && better.is_some() {
                verdict = Verdict { grade: Grade::Mistake, better, is_proven: false };
            }
            let is_past_the_turn =
                turning_point.is_some_and(|turn| ply > turn && ply % 2 == turn % 2);
            let is_block = with_board!(board, |board| board.wins().is_empty()
                && board.blocks().contains(played));
            let lost_from = if is_past_the_turn { -MISTAKE } else { HOPELESS };
            let is_lost = known[ply].as_ref().is_some_and(|before| before.score <= lost_from);
            let label = match verdict.grade {
                _ if ply < self.game.opening => Some(Label::Opening),
                Grade::Mistake => None,
                Grade::Best if is_block => Some(Label::Forced),
                _ => is_lost.then_some(Label::AlreadyLost),
            };
            let after = known[ply + 1].as_ref();
            let refutation =
                after.filter(|_| verdict.grade == Grade::Mistake).map(|after| after.line.clone());
            let Verdict { grade, better, is_proven } = verdict;
            // Adding 0 keeps a draw from showing as -0.
            let score = after.map(|after| -after.score + 0.0);
            MoveReview {
                grade,
                better,
                is_proven,
                score,
                refutation: refutation.unwrap_or_default(),
                label,
            }
        };
        Review { moves: (0..self.game.moves.len()).map(review).collect(), turning_point }
    }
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
            let played =
                Played { boards: &boards, moves: &moves, opening: 0, outcome: Outcome::Unfinished };
            let mut reviewer = Reviewer::new(&played);
            reviewer.estimate(&mut Limits::default()).unwrap();
            for (ply, found) in reviewer.finish().moves.into_iter().enumerate() {
                if found.is_proven {
                    assert_eq!(Ok(found.grade), grade(&boards[ply], moves[ply], Limits::default()));
                    grades.push(found.grade);
                }
                let mut score = |cell| plain.score(&game[ply].after(cell)).for_previous_move();
                assert!(found.better.is_none_or(|better| score(better) > score(moves[ply])));
                assert_eq!(found.score, Some(f64::from(score(moves[ply]).value() as i8)));
            }
        }
        assert!(grades.contains(&Grade::Best) && grades.contains(&Grade::Mistake));
    }
}
