//! Many 3x3 games against a tabulated opponent, for reinforcement learning.

use std::hint::select_unpredictable;

use fastrand::Rng;

use crate::batch::rows::Flags;
use crate::exact::classic as table;
use crate::{Board, BoardError, CellSet, Cells, Layout, Marks, Player};

/// For each cell, the opponent's chance of playing it or a lower one, out of `CERTAIN`.
pub type Odds = [u32; 9];
const CERTAIN: u32 = 1 << 31;

/// Writes an opponent's chances in one position into its table, which has a place for each filling.
pub fn tabulate(table: &mut [Odds], board: &Board, chances: [f64; 9]) {
    let (mover, opponent) = board.sides();
    let (total, mut so_far) = (chances.iter().sum::<f64>(), 0.0);
    table[table::index(mover, opponent)] = chances.map(|chance| {
        so_far += chance;
        (so_far / total * f64::from(CERTAIN)) as u32
    });
}

/// The agent's marks, the opponent's, and the flags `ENDED` and `AGENT_IS_O`.
pub type Slot = [u16; 3];
const ENDED: u16 = 1;
const AGENT_IS_O: u16 = 2;

pub fn has_ended(game: &Slot) -> bool {
    game[2] & ENDED != 0
}

pub fn board(game: &Slot) -> Result<Board, BoardError> {
    let [own, other] = [game[0], game[1]].map(|marks| CellSet(marks.into()));
    let (agent, x, o) =
        if game[2] & AGENT_IS_O == 0 { (Player::X, own, other) } else { (Player::O, other, own) };
    // It is the agent's turn, unless its move ended the game.
    let with_turn = |turn| Board::new(Layout::CLASSIC, x, o, Some(turn));
    with_turn(agent).or_else(|_| with_turn(agent.other()))
}

/// What one step of one game gives.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub reward: i8,
    pub ended: bool,
    pub illegal: bool,
}

pub struct Envs<'a> {
    /// From `tabulate`.
    pub opponent: &'a [Odds],
    /// Where an ended game starts again. No first move of the opponent may end it.
    pub start: Board,
    /// The agent's side, or `None` to toss for it each game.
    pub side: Option<Player>,
    pub rng: Rng,
}

impl Envs<'_> {
    /// Plays the agent's move, from 0 to 8, and the reply. An ended game starts again instead.
    ///
    /// It selects and never branches on a game's state, which no predictor could follow.
    #[inline]
    pub fn step(&mut self, game: &mut Slot, action: usize) -> Step {
        const RULES: Layout = Layout::CLASSIC;
        let only_if = |condition, cells| select_unpredictable(condition, cells, CellSet::EMPTY);
        let (restarts, random) = (has_ended(game), self.rng.u32(..));
        let (toss, draw) = (random >= CERTAIN, random % CERTAIN);
        let new_is_o = self.side.map_or(toss, |side| side == Player::O);
        let [x, o] = [Player::X, Player::O].map(|side| self.start.marks(side).0 as u16);
        let anew = |as_x: u16, as_o, old| {
            select_unpredictable(restarts, select_unpredictable(new_is_o, as_o, as_x), old)
        };
        let flags = anew(0, AGENT_IS_O, game[2]);
        let [mut agent, mut opponent] =
            [anew(x, o, game[0]), anew(o, x, game[1])].map(|marks| CellSet(marks.into()));

        let illegal = !restarts & (agent | opponent).contains(action);
        agent |= only_if(!restarts & !illegal, CellSet::only(action));
        let won = agent.has_line(&RULES);
        let stops = illegal | won | (agent | opponent == RULES.all_cells());

        let opponent_starts = new_is_o != (self.start.turn() == Player::O);
        let odds = &self.opponent[table::index(opponent, agent)];
        let reply = odds.iter().filter(|&&bound| bound <= draw).count();
        opponent |= only_if(!stops & (!restarts | opponent_starts), CellSet::only(reply));
        let lost = opponent.has_line(&RULES);

        let ended = stops | lost | (agent | opponent == RULES.all_cells());
        *game = [agent.0 as u16, opponent.0 as u16, flags | u16::from(ended)];
        Step { reward: i8::from(won) - i8::from(lost | illegal), ended, illegal }
    }
}

/// For every nine bits, those bits as the bytes from `first` on, `WIDTH / 9` apart.
const fn spread<const WIDTH: usize>(first: usize) -> [[i8; WIDTH]; 512] {
    let mut spread = [[0; WIDTH]; 512];
    let mut index = 0;
    while index < 512 * 9 {
        let (bits, cell) = (index / 9, index % 9);
        spread[bits][first + cell * (WIDTH / 9)] = (bits >> cell & 1) as i8;
        index += 1;
    }
    spread
}

/// What the agent observes.
#[inline]
pub fn planes(game: &Slot) -> [Flags; 9] {
    static PLANES: [[[i8; 18]; 512]; 2] = [spread(0), spread(1)];
    let [agent, opponent] = [0, 1].map(|side| &PLANES[side][usize::from(game[side]) % 512]);
    std::array::from_fn(|cell| {
        [0, 1].map(|plane| agent[2 * cell + plane] | opponent[2 * cell + plane])
    })
}

/// The legal moves, of which an ended game has none.
#[inline]
pub fn action_mask(game: &Slot) -> [i8; 9] {
    static MASKS: [[i8; 9]; 512] = spread(0);
    MASKS[usize::from(select_unpredictable(has_ended(game), 0, !(game[0] | game[1]))) % 512]
}
