//! Many games in which the learner plays both sides. One that ends starts again at once.

use std::collections::TryReserveError;

use fastrand::Rng;

use super::moves;
use crate::batch::classic::self_play as classic;
use crate::batch::rows::{self, Flags, StepBuffers, Written};
use crate::{AnyBoard, Cell, MoveError, Shape, with_board};

enum Games {
    Classic(classic::Games),
    /// For each game, its row and then the sign of its side to move.
    Rows(Vec<i8>),
}

/// Every game is unfinished.
pub struct SelfPlay {
    shape: Shape,
    games: Games,
}

impl SelfPlay {
    pub fn new(shape: Shape, count: usize) -> Result<Self, TryReserveError> {
        let games = if shape.is_classic() {
            Games::Classic(classic::Games::new(count)?)
        } else {
            let mut rows = rows::filled(0, count.saturating_mul(shape.cell_count() + 1))?;
            rows.chunks_exact_mut(shape.cell_count() + 1).for_each(start_again);
            Games::Rows(rows)
        };
        Ok(Self { shape, games })
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn count(&self) -> usize {
        match &self.games {
            Games::Classic(games) => games.count(),
            Games::Rows(rows) => rows.len() / (self.shape.cell_count() + 1),
        }
    }

    /// Puts a game in a position of this shape.
    pub fn set(&mut self, game: usize, board: &AnyBoard) -> Result<(), MoveError> {
        board.ensure_unfinished()?;
        let width = self.shape.cell_count();
        match &mut self.games {
            Games::Classic(games) => {
                games.set(game, &with_board!(board, |board| board.converted()))
            }
            Games::Rows(rows) => {
                let row = &mut rows[game * (width + 1)..][..=width];
                with_board!(board, |board| rows::write(board, &mut row[..width]));
                row[width] = rows::sign(board.turn());
            }
        }
        Ok(())
    }

    /// The signs of a game's cells, and then of its side to move.
    #[inline]
    fn row(&self, game: usize) -> &[i8] {
        let length = self.shape.cell_count() + 1;
        match &self.games {
            Games::Classic(games) => games.row(game),
            Games::Rows(rows) => &rows[game * length..][..length],
        }
    }

    pub fn positions(&self) -> Written {
        Written::split((0..self.count()).map(|game| self.row(game)))
    }

    /// A legal move for each game, all equally likely.
    pub fn random_moves(&self, rng: &mut Rng, moves: &mut [i16]) {
        for (game, cell) in moves.iter_mut().enumerate() {
            let row = self.row(game);
            *cell = moves::random(row, self.shape, row[row.len() - 1], rng) as i16;
        }
    }

    /// Shows each game to its side to move, with no reward and no ending.
    pub fn observe(&self, buffers: StepBuffers) {
        let width = self.shape.cell_count();
        let views =
            buffers.planes.chunks_exact_mut(width).zip(buffers.masks.chunks_exact_mut(width));
        for (game, (planes, mask)) in views.enumerate() {
            show(self.row(game), self.shape, planes, mask);
        }
        buffers.rewards.fill(0.0);
        buffers.ended.fill(false);
    }

    fn first_illegal<A: Copy + Into<i64>>(&self, actions: &[A]) -> Option<(usize, MoveError)> {
        actions.iter().enumerate().find_map(|(game, &action)| {
            let action: i64 = action.into();
            let error = match Cell::try_from(action) {
                Ok(cell) if cell < self.shape.cell_count() => match self.row(game)[cell] {
                    0 => {
                        let row = self.row(game);
                        MoveError::Foul {
                            cell,
                            foul: moves::foul(row, self.shape, cell, row[row.len() - 1])?,
                        }
                    }
                    sign => MoveError::Taken { cell, by: rows::player(sign) },
                },
                _ => MoveError::off_board(action, self.shape.cell_count()),
            };
            Some((game, error))
        })
    }

    /// Plays one move in each game, or none at all if one is illegal.
    pub fn step<A: Copy + Into<i64>>(
        &mut self,
        actions: &[A],
        buffers: StepBuffers,
    ) -> Result<(), (usize, MoveError)> {
        if let Games::Classic(games) = &mut self.games
            && games.play(actions)
        {
            games.show(buffers);
            return Ok(());
        }
        self.first_illegal(actions).map_or(Ok(()), Err)?;
        if let Games::Rows(rows) = &mut self.games {
            step_rows(
                rows,
                self.shape,
                actions.iter().map(|&action| action.into() as Cell),
                buffers,
            );
        }
        Ok(())
    }
}

fn step_rows(
    rows: &mut [i8],
    shape: Shape,
    moves: impl Iterator<Item = Cell>,
    buffers: StepBuffers,
) {
    let width = shape.cell_count();
    let views = buffers.planes.chunks_exact_mut(width).zip(buffers.masks.chunks_exact_mut(width));
    let results = buffers.rewards.iter_mut().zip(buffers.ended);
    let games = rows.chunks_exact_mut(width + 1).zip(moves);
    for ((game, cell), ((planes, mask), (reward, ended))) in games.zip(views.zip(results)) {
        let mover = game[width];
        let outcome = moves::place(&mut game[..width], shape, cell, mover);
        (*reward, *ended) =
            ((outcome.winner().map_or(0, rows::sign) * mover).into(), outcome.is_over());
        if *ended {
            start_again(game);
        } else {
            game[width] = -mover;
        }
        show(game, shape, planes, mask);
    }
}

fn start_again(game: &mut [i8]) {
    game.fill(0);
    game[game.len() - 1] = 1;
}

#[inline]
fn show(game: &[i8], shape: Shape, planes: &mut [Flags], mask: &mut [i8]) {
    let (row, mover) = game.split_at(mask.len());
    rows::write_planes(row, mover[0], planes);
    moves::write_mask(row, shape, mover[0], false, mask);
}
