//! Values, distances and best moves, put together from the prover's yes-or-no answers.

use std::sync::Arc;

use super::prover::Prover;
use super::prover::tables::Tables;
use super::question::{Prove, UNLIMITED};
use crate::limits::{Limited, Limits, Stop};
use crate::{Analysis, Board, Cell, Cells, Freestyle, Grade, Marks, Player, Rule, Score, Value};

/// The nodes that each open question gets in the first round. Later rounds get more.
pub const FIRST_TURN: u64 = 512;
/// A proof without a move limit gets this many times the nodes of the hunt for a quick win.
pub const PROOF_SHARE: u64 = 8;

/// Exact answers for a board, and for those that can follow it.
pub struct Solver<P> {
    pub prover: P,
}

/// "Can `attacker` force a win?", worked on in turns.
pub struct Question<S: Marks> {
    board: Board<S>,
    attacker: Player,
    /// A win in fewer moves than this is ruled out.
    quickest: u8,
}

impl<S: Marks> Question<S> {
    pub fn new(board: &Board<S>, attacker: Player) -> Self {
        Self { board: *board, attacker, quickest: 1 }
    }
}

impl<'a> Solver<Prover<'a>> {
    /// With a table of its own.
    pub fn small(board: Freestyle, limits: Limits<'a>) -> Self {
        Self::sharing(Arc::new(Tables::new(Some(*board.layout()), limits.memory)), limits)
    }

    /// For boards of the shape that `tables` were made for.
    pub fn sharing(tables: Arc<Tables>, limits: Limits<'a>) -> Self {
        Self { prover: Prover::new(tables, limits) }
    }
}

impl<'a, P: Prove<'a>> Solver<P> {
    /// A depth-first proof can sink into a hard line beside a quick win, so it takes turns with a
    /// search that deepens move by move.
    fn work_on(
        &mut self,
        question: &mut Question<P::Set>,
        nodes: u64,
    ) -> Result<Option<bool>, Stop> {
        let Question { board, attacker, quickest } = question;
        let proven =
            self.prover.turn(nodes, |prover| prover.can_force_win(board, *attacker, UNLIMITED))?;
        if proven.is_some() {
            return Ok(proven);
        }
        self.prover.turn(nodes / PROOF_SHARE, |prover| {
            while usize::from(*quickest) <= board.free_cells().len().div_ceil(2) {
                if prover.can_force_win(board, *attacker, *quickest)? {
                    return Ok(true);
                }
                *quickest += 1;
            }
            Ok(false)
        })
    }

    /// The index of the first question to be answered `wanted`, or `None` if none has that answer.
    /// They take turns, so that a hard one does not hide an easy one.
    pub fn race(
        &mut self,
        questions: impl IntoIterator<Item = Question<P::Set>>,
        wanted: bool,
    ) -> Result<Option<usize>, Stop> {
        let mut open: Vec<_> = questions.into_iter().enumerate().collect();
        let mut nodes = FIRST_TURN;
        while !open.is_empty() {
            let mut undecided = Vec::new();
            for (index, mut question) in open {
                match self.work_on(&mut question, nodes)? {
                    Some(answer) if answer == wanted => return Ok(Some(index)),
                    Some(_) => {}
                    None => undecided.push((index, question)),
                }
            }
            open = undecided;
            nodes = nodes.saturating_mul(2);
        }
        Ok(None)
    }

    pub fn can_win(&mut self, board: &Board<P::Set>, attacker: Player) -> Result<bool, Stop> {
        Ok(self.race([Question::new(board, attacker)], true)?.is_some())
    }

    pub fn value(&mut self, board: &Board<P::Set>) -> Result<Value, Stop> {
        Ok(match self.race(board.contenders().map(|side| Question::new(board, side)), true)? {
            Some(0) => Value::Win,
            Some(_) => Value::Loss,
            None => Value::Draw,
        })
    }

    /// Whether `side` can force a win in at most so many plies.
    pub fn wins_within(
        &mut self,
        board: &Board<P::Set>,
        side: Player,
        plies: u16,
    ) -> Result<bool, Stop> {
        let ends_on_own_move = board.rule() != Rule::Misere;
        let own_plies =
            (plies + u16::from(board.turn() == side)).saturating_sub(u16::from(!ends_on_own_move));
        Ok((plies > 0 || board.is_over())
            && self.prover.can_force_win(board, side, (own_plies / 2) as u8)?)
    }

    /// The fewest moves in which `winner`, who is known to win, can force it.
    fn moves_to_win(&mut self, board: &Board<P::Set>, winner: Player) -> Result<u8, Stop> {
        let mut moves = 0;
        while !self.prover.can_force_win(board, winner, moves)? {
            moves += 1;
        }
        Ok(moves)
    }

    pub fn score(&mut self, board: &Board<P::Set>) -> Result<Score, Stop> {
        let value = self.value(board)?;
        self.score_of(board, value)
    }

    fn score_of(&mut self, board: &Board<P::Set>, value: Value) -> Result<Score, Stop> {
        // In misère the loser makes the last move, one ply after the winner's.
        let last = u8::from(board.rule() == Rule::Misere);
        let plies = match value {
            Value::Win => 2 * self.moves_to_win(board, board.turn())? + last - 1,
            Value::Loss => 2 * self.moves_to_win(board, board.turn().other())? + last,
            Value::Draw => 0,
        };
        Ok(Score::new(value, plies.into()))
    }

    /// Whether the move to `child` is best, in a position whose score is `score`.
    fn keeps_score(&mut self, child: &Board<P::Set>, score: Score) -> Result<bool, Stop> {
        let (opponent, plies) = (child.turn(), score.plies().unwrap_or(0) as u8);
        Ok(match score.value() {
            Value::Win => self.prover.can_force_win(child, opponent.other(), (plies - 1) / 2)?,
            Value::Draw => !self.can_win(child, opponent)?,
            Value::Loss => {
                plies == 1 || !self.prover.can_force_win(child, opponent, plies / 2 - 1)?
            }
        })
    }

    /// The first best moves of `moves`, `most` of them at most.
    pub fn best_among(
        &mut self,
        board: &Board<P::Set>,
        moves: impl Iterator<Item = Cell>,
        most: usize,
    ) -> Result<Vec<Cell>, Stop> {
        let score = self.score(board)?;
        self.keeping(board, score, moves, most)
    }

    /// `best_among`, for a position whose score is known.
    pub fn keeping(
        &mut self,
        board: &Board<P::Set>,
        score: Score,
        moves: impl Iterator<Item = Cell>,
        most: usize,
    ) -> Result<Vec<Cell>, Stop> {
        let mut best = Vec::new();
        for cell in moves {
            if best.len() < most && self.keeps_score(&board.after(cell), score)? {
                best.push(cell);
            }
        }
        Ok(best)
    }

    /// The lowest-numbered best moves, `most` of them at most.
    pub fn best_moves(&mut self, board: &Board<P::Set>, most: usize) -> Result<Vec<Cell>, Stop> {
        self.best_among(board, board.legal_moves().iter(), most)
    }

    /// The lowest-numbered best move of each side in turn, to the end of the game.
    pub fn best_line(&mut self, board: &Board<P::Set>) -> Result<Vec<Cell>, Stop> {
        let score = self.score(board)?;
        self.best_line_of(board, score)
    }

    /// `best_line`, for a position whose score is known.
    pub fn best_line_of(
        &mut self,
        board: &Board<P::Set>,
        mut score: Score,
    ) -> Result<Vec<Cell>, Stop> {
        let (mut board, mut line) = (*board, Vec::new());
        while !board.is_over() {
            line.extend(self.keeping(&board, score, board.legal_moves().iter(), 1)?);
            board = board.after(line[line.len() - 1]);
            score = Score::new(-score.value(), score.plies().map_or(0, |plies| plies - 1));
        }
        Ok(line)
    }

    /// A game to its end in which each move keeps the value. It needs no distances, so it is often in
    /// reach where `best_line` is not.
    pub fn optimal_line(&mut self, board: &Board<P::Set>) -> Result<Vec<Cell>, Stop> {
        let (mut board, mut value, mut line) = (*board, self.value(board)?, Vec::new());
        let winner = if value == Value::Win { board.turn() } else { board.turn().other() };
        while !board.is_over() {
            if let Some(rest) = self.prover.winning_line(&board, winner) {
                return Ok([line, rest].concat());
            }
            let urgent = Some(board.urgent_moves()).filter(|moves| !moves.is_empty());
            let moves: Vec<_> = urgent.unwrap_or(board.legal_moves()).iter().collect();
            let attacker = if value == Value::Win { winner } else { board.turn().other() };
            let questions = moves.iter().map(|&cell| Question::new(&board.after(cell), attacker));
            let index = match value {
                Value::Loss => 0,
                _ => self.race(questions, value == Value::Win)?.expect("a move keeps the value"),
            };
            line.push(moves[index]);
            (board, value) = (board.after(moves[index]), -value);
        }
        Ok(line)
    }

    /// A mistake is told by values alone, which are often in reach where distances are not.
    pub fn grade(&mut self, board: &Board<P::Set>, child: &Board<P::Set>) -> Result<Grade, Stop> {
        let value = self.value(board)?;
        let is_mistake = match value {
            Value::Win => self.value(child)? != Value::Loss,
            Value::Draw => self.can_win(child, child.turn())?,
            Value::Loss => false,
        };
        if is_mistake {
            return Ok(Grade::Mistake);
        }
        let score = self.score_of(board, value)?;
        Ok(if value == Value::Draw || self.keeps_score(child, score)? {
            Grade::Best
        } else {
            Grade::Slow
        })
    }

    /// Drops the first of `moves` while they lose sooner than some other, for ever later losses.
    pub fn drop_losing_moves(
        &mut self,
        board: &Board<P::Set>,
        moves: &mut Vec<Cell>,
    ) -> Result<(), Stop> {
        for within in (1..UNLIMITED).take(board.free_cells().len() / 2) {
            let mut losing = 0;
            while moves.len() > 1
                && self.prover.can_force_win(
                    &board.after(moves[losing]),
                    board.turn().other(),
                    within,
                )?
            {
                losing += 1;
                if losing == moves.len() {
                    return Ok(());
                }
            }
            moves.drain(..losing);
        }
        Ok(())
    }

    pub fn analyze(&mut self, board: &Board<P::Set>) -> Result<Analysis, Stop> {
        let scores = board
            .children()
            .map(|(cell, child)| Ok((cell, self.score(&child)?.for_previous_move())));
        scores.collect::<Result<_, _>>().map(Analysis)
    }
}

impl<'a, P: Prove<'a>> Limited<'a> for Solver<P> {
    fn limits(&mut self) -> &mut Limits<'a> {
        self.prover.limits()
    }
}
