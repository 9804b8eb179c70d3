//! Many 3x3 games against a tabulated opponent, for reinforcement learning.

use fastrand::Rng;

use crate::{Board, BoardError, CellSet, Player, batch, classic};

/// For each cell, the opponent's chance of playing it or a lower one, out of `CERTAIN`.
pub type Odds = [u32; 9];
const CERTAIN: u32 = 1 << 31;

/// An opponent's odds in every position, from its chances in those that it can meet.
pub fn tabulate(policy: impl Iterator<Item = (Board, [f64; 9])>) -> Vec<Odds> {
    let mut table = vec![[CERTAIN; 9]; classic::FILLINGS];
    for (board, chances) in policy {
        let (mover, waiter) = board.sides();
        let (total, mut so_far) = (chances.iter().sum::<f64>(), 0.0);
        table[classic::index(mover, waiter)] = chances.map(|chance| {
            so_far += chance;
            (so_far / total * f64::from(CERTAIN)) as u32
        });
    }
    table
}

/// The agent's marks, the opponent's, and 1 once the game has ended.
pub type Game = [u16; 3];

pub const ENDED: Game = [0, 0, 1];

pub fn has_ended(game: &Game) -> bool {
    game[2] != 0
}

pub fn board(game: &Game) -> Result<Board, BoardError> {
    batch::from_planes(&planes(game))
}

/// What one step of one game gives.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub reward: i8,
    pub ended: bool,
    pub illegal: bool,
}

pub struct Arena<'a> {
    /// From `tabulate`.
    pub opponent: &'a [Odds],
    /// The agent's side, or `None` to toss for it each game. X starts.
    pub side: Option<Player>,
    pub rng: Rng,
}

/// The reward of the side that has just moved, if that ended the game.
fn ending(mover: CellSet, moved: CellSet) -> Option<i8> {
    let answer = classic::look_up(mover, moved)?;
    answer.best_moves().is_empty().then(|| -(answer.score.value() as i8))
}

impl Arena<'_> {
    fn reply(&mut self, agent: CellSet, opponent: CellSet) -> CellSet {
        let draw = self.rng.u32(..) % CERTAIN;
        let odds = &self.opponent[classic::index(opponent, agent)];
        opponent | CellSet::only(odds.iter().filter(|&&bound| bound <= draw).count())
    }

    /// Plays the agent's move, from 0 to 8, and the reply. An ended game starts again instead.
    pub fn step(&mut self, game: &mut Game, action: usize) -> Step {
        let [mut agent, mut opponent] = [game[0], game[1]].map(|marks| CellSet(marks.into()));
        let mut step = Step::default();
        if has_ended(game) {
            (agent, opponent) = Default::default();
            if self.side.map_or_else(|| self.rng.bool(), |side| side == Player::O) {
                opponent = self.reply(agent, opponent);
            }
        } else if (agent | opponent).contains(action) {
            step = Step { reward: -1, ended: true, illegal: true };
        } else {
            agent |= CellSet::only(action);
            let reward = ending(opponent, agent).or_else(|| {
                opponent = self.reply(agent, opponent);
                ending(agent, opponent).map(|reward| -reward)
            });
            step = Step { reward: reward.unwrap_or(0), ended: reward.is_some(), illegal: false };
        }
        *game = [agent.0 as u16, opponent.0 as u16, step.ended.into()];
        step
    }
}

/// Nine bits as nine bytes.
const SPREAD: [[i8; 9]; 512] = {
    let mut spread = [[0; 9]; 512];
    let mut index = 0;
    while index < 512 * 9 {
        spread[index / 9][index % 9] = ((index / 9) >> (index % 9) & 1) as i8;
        index += 1;
    }
    spread
};

/// What the agent observes.
pub fn planes(game: &Game) -> batch::Planes {
    let [agent, opponent] = [game[0], game[1]].map(|marks| &SPREAD[usize::from(marks) % 512]);
    std::array::from_fn(|cell| [agent[cell], opponent[cell]])
}

/// The legal moves, of which an ended game has none.
pub fn action_mask(game: &Game) -> [i8; 9] {
    SPREAD[if has_ended(game) { 0 } else { usize::from(!(game[0] | game[1])) % 512 }]
}
