//! Many games against an opponent that is asked as they go. The rules are `classic::envs`'s.
//!
//! A game is its row, then the agent's sign, then 1 once it has ended.

use fastrand::Rng;

use super::moves;
use crate::batch::classic::envs::Step;
use crate::batch::rows::{self, Flags};
use crate::{AnyBoard, BoardError, Cell, Outcome, Player, Shape, with_board};

/// The places that a game has after its row.
pub const EXTRA: usize = 2;

pub fn has_ended(game: &[i8]) -> bool {
    game[game.len() - 1] != 0
}

/// A game's row, and the agent's sign.
fn parts(game: &[i8]) -> (&[i8], i8) {
    let width = game.len() - EXTRA;
    (&game[..width], game[width])
}

pub fn board(like: &AnyBoard, game: &[i8]) -> Result<AnyBoard, BoardError> {
    let (row, agent) = parts(game);
    // It is the agent's turn, unless its move ended the game.
    let turn = rows::player(agent);
    rows::read(like, row, Some(turn)).or_else(|_| rows::read(like, row, Some(turn.other())))
}

/// Writes what the agent observes, and its legal moves.
pub fn show(game: &[i8], shape: Shape, planes: &mut [Flags], mask: &mut [i8]) {
    let (row, agent) = parts(game);
    rows::write_planes(row, agent, planes);
    write_mask(game, shape, mask);
}

pub fn write_mask(game: &[i8], shape: Shape, mask: &mut [i8]) {
    let (row, agent) = parts(game);
    moves::write_mask(row, shape, agent, has_ended(game), mask);
}

/// A step in which the agents have moved, and the opponent has yet to.
#[derive(Default)]
pub struct HalfStep {
    steps: Vec<Step>,
    waiting: Vec<usize>,
    /// The rows of the games that wait for the opponent.
    pub cells: Vec<i8>,
    /// The opponent's sign in each of them.
    pub turns: Vec<i8>,
}

pub struct Envs<'a> {
    /// Where an ended game starts again. No first move of the opponent may end it.
    pub start: &'a AnyBoard,
    /// The agent's side, or `None` to toss for it each game.
    pub side: Option<Player>,
    pub games: &'a mut [i8],
}

impl Envs<'_> {
    /// Plays each agent's move, which must be on the board. An ended game starts again instead.
    pub fn play_agents(&mut self, actions: &[i64], rng: &mut Rng) -> HalfStep {
        let (shape, mut half) = (self.start.shape(), HalfStep::default());
        let width = shape.cell_count();
        let mut start = vec![0; width];
        with_board!(self.start, |board| rows::write(board, &mut start));
        for (index, game) in self.games.chunks_exact_mut(width + EXTRA).enumerate() {
            let (mut step, cell) = (Step::default(), actions[index] as Cell);
            let waits = if has_ended(game) {
                let side =
                    self.side.unwrap_or_else(|| if rng.bool() { Player::X } else { Player::O });
                game[..width].copy_from_slice(&start);
                game[width] = rows::sign(side);
                side != self.start.turn()
            } else {
                let agent = game[width];
                step = if moves::is_legal(game, shape, cell, agent) {
                    step_of(moves::place(&mut game[..width], shape, cell, agent), agent)
                } else {
                    Step { reward: -1, ended: true, illegal: true }
                };
                !step.ended
            };
            game[width + 1] = step.ended.into();
            half.steps.push(step);
            if waits {
                half.waiting.push(index);
                half.cells.extend_from_slice(&game[..width]);
                half.turns.push(-game[width]);
            }
        }
        half
    }

    /// Plays the opponent's legal reply in each game that waits for one.
    pub fn play_replies(&mut self, mut half: HalfStep, replies: &[Cell]) -> Vec<Step> {
        let shape = self.start.shape();
        let width = shape.cell_count();
        for ((&index, &sign), &cell) in half.waiting.iter().zip(&half.turns).zip(replies) {
            let game = &mut self.games[index * (width + EXTRA)..][..width + EXTRA];
            half.steps[index] = step_of(moves::place(&mut game[..width], shape, cell, sign), -sign);
            game[width + 1] = half.steps[index].ended.into();
        }
        half.steps
    }
}

/// The step that ends with a move, for the agent whose sign is `agent`.
fn step_of(outcome: Outcome, agent: i8) -> Step {
    let reward = outcome.winner().map_or(0, rows::sign) * agent;
    Step { reward, ended: outcome.is_over(), illegal: false }
}
