//! Legal moves, blocks and forks in a `Position`: the incremental form of `game::tactics`.

use super::pattern::{self, Pattern};
use super::position::Position;
use super::square::{Square, Squares};
use super::square_info::Forcing;
use crate::{Player, Rule, renju};

impl Position {
    #[inline]
    pub fn is_freestyle(&self) -> bool {
        self.shape().rule() == Rule::Freestyle
    }

    #[inline]
    fn is_foul(&self, square: Square, side: Player) -> bool {
        self.shape().rule().has_fouls_for(side) && self.is_foul_for_x(square)
    }

    #[inline(never)]
    fn is_foul_for_x(&self, square: Square) -> bool {
        let (shape, info) = (self.shape(), self.info(square));
        let may_be = info.directions(Pattern::OpenThree, Player::X).nth(1).is_some()
            || info.directions(Pattern::OpenFour, Player::X).next().is_some();
        let at = |cell| {
            let square = Square::of(cell, shape);
            [Player::X, Player::O].into_iter().find(|&side| self.holds(square, side))
        };
        may_be && renju::foul(shape, square.cell(shape), at).is_some()
    }

    /// Whether the mover may take a free square.
    #[inline]
    pub fn is_legal(&self, square: Square) -> bool {
        !self.is_foul(square, self.turn())
    }

    #[inline]
    pub fn has_legal_move(&self) -> bool {
        let has_fouls = self.shape().rule().has_fouls_for(self.turn());
        self.free_count() > 0
            && (!has_fouls || self.free().iter().any(|square| self.is_legal(square)))
    }

    /// Whether the mover's mark there ends the game, with a win or, in misère, with a loss.
    pub fn completes_line(&self, square: Square) -> bool {
        self.info(square).directions(Pattern::Five, self.turn()).next().is_some()
    }

    /// Whether the mover may take a free square, and does not lose by that at once.
    #[inline]
    pub fn may_play(&self, square: Square) -> bool {
        match self.shape().rule() {
            Rule::Misere => !self.completes_line(square),
            _ => self.is_legal(square),
        }
    }

    /// The legal moves that stop all the opponent's fives, of which there must be one or more.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = Square> + use<> {
        let fives = &self.opponent().fives;
        let blocks = if self.shape().rule().can_enclose() {
            self.enclosing_blocks()
        } else {
            [fives.first().filter(|&five| !fives.has_several() && self.is_legal(five)), None]
        };
        blocks.into_iter().flatten()
    }

    #[inline(never)]
    fn enclosing_blocks(&self) -> [Option<Square>; 2] {
        let fives = &self.opponent().fives;
        let stops_all = |&stop: &Square| {
            fives.iter().all(|five| five == stop || self.encloser(five) == Some(stop))
        };
        let first = fives.first();
        [first, first.and_then(|five| self.encloser(five))].map(|stop| stop.filter(stops_all))
    }

    /// In caro, the free square that would leave the opponent's line at `five` with both ends held.
    fn encloser(&self, five: Square) -> Option<Square> {
        let mut directions = self.info(five).directions(Pattern::Five, self.turn().other());
        let direction = directions.next().filter(|_| directions.next().is_none())?;
        let (line, place) = self.line(five, direction);
        let (mine, theirs) = (line[self.turn() as usize], line[self.turn().other() as usize]);
        let run = theirs & !mine;
        let after = (run >> (place + 1)).trailing_ones() as isize + 1;
        let before = (run << (64 - place)).leading_ones() as isize + 1;
        let is_in = |bits: u64, steps| bits >> place.wrapping_add_signed(steps) & 1 == 1;
        let is_exact = before + after - 1 == self.shape().k() as isize;
        let encloses = |&(held, free): &(isize, isize)| {
            is_exact && is_in(mine & !theirs, held) && !is_in(mine | theirs, free)
        };
        let (_, free) = [(-before, after), (after, -before)].into_iter().find(encloses)?;
        Some(five.step(direction, free))
    }

    /// Whether the mover, who has no five, must move and cannot stop the opponent's.
    pub fn cannot_block(&self) -> bool {
        !self.opponent().fives.is_empty() && self.blocks().next().is_none() && self.has_legal_move()
    }

    /// The legal moves of `side` that leave two squares to win on. In caro, one move may stop both.
    #[inline]
    pub fn forks(&self, side: Player) -> impl Iterator<Item = Square> {
        self.forcing(side).forks.iter().filter(move |&fork| !self.is_foul(fork, side))
    }

    #[inline]
    pub fn has_fork(&self, side: Player) -> bool {
        !self.forcing(side).forks.is_empty()
            && (!self.shape().rule().has_fouls_for(side) || self.forks(side).next().is_some())
    }

    /// A move that is certain to win in three plies, where neither side has a five. In renju that
    /// may be a four whose block is a foul.
    #[inline]
    pub fn winning_fork(&mut self) -> Option<Square> {
        let (rule, Forcing { forks, fours, .. }) = (self.shape().rule(), self.mover());
        if matches!(rule, Rule::Freestyle | Rule::Standard) {
            return forks.first();
        }
        let tries = *if rule.has_fouls_for(self.turn().other()) { fours } else { forks };
        tries
            .iter()
            .find(|&square| self.is_legal(square) && self.after(square, |next| next.cannot_block()))
    }

    /// Every legal move after which the opponent has no `winning_fork`, where neither side has a five.
    /// It tries them all, so it holds under any rule.
    pub fn every_defence(&mut self) -> Squares {
        let (free, mut defences) = (*self.free(), Squares::default());
        let holds =
            |next: &mut Self| !next.opponent().fives.is_empty() || next.winning_fork().is_none();
        defences.extend(
            free.iter().filter(|&square| self.is_legal(square) && self.after(square, holds)),
        );
        defences
    }

    /// Asks about the position after a move, or with `Square::NONE` a pass.
    pub fn after<T>(&mut self, square: Square, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.make_or_pass(square);
        let answer = ask(self);
        self.unmake();
        answer
    }

    /// The squares on which `side` could win after a mark on `square`. Some may come twice.
    pub fn wins_after(&self, square: Square, side: Player) -> impl Iterator<Item = Square> {
        self.info(square).directions(Pattern::Four, side).flat_map(move |direction| {
            let (line, place) = self.line(square, direction);
            let (own, blocked) = (line[side as usize] | 1 << place, line[side.other() as usize]);
            pattern::lines_through(place, self.shape().k())
                .filter(move |cells| cells & blocked == 0 && (cells & !own).is_power_of_two())
                .map(move |cells| {
                    square
                        .step(direction, (cells & !own).trailing_zeros() as isize - place as isize)
                })
        })
    }

    /// Against a threatened fork, with no five on the board: the moves that stop every fork, and
    /// the fours, which put it off. Under freestyle any other loses in four plies.
    /// Under the other rules these are only the likely defences.
    pub fn defences(&self) -> Squares {
        let (mut defences, attacker) = (self.mover().fours, self.turn().other());
        let mut stops: Option<[Square; 3]> = None;
        for fork in self.forks(attacker) {
            let mut own = [fork, Square::NONE, Square::NONE];
            for win in self.wins_after(fork, attacker) {
                if !own.contains(&win) {
                    let Some(slot) = own.iter_mut().find(|slot| **slot == Square::NONE) else {
                        // With three ways to win, taking one leaves a fork.
                        own = [fork, Square::NONE, Square::NONE];
                        break;
                    };
                    *slot = win;
                }
            }
            let shared = |stop| if own.contains(&stop) { stop } else { Square::NONE };
            stops = Some(stops.map_or(own, |stops| stops.map(shared)));
        }
        defences.extend(stops.into_iter().flatten().filter(|&stop| stop != Square::NONE));
        if !self.is_freestyle() {
            self.adapt_to_rule(&mut defences);
        }
        defences
    }

    fn adapt_to_rule(&self, defences: &mut Squares) {
        let (attacker, k) = (self.turn().other(), self.shape().k() as isize);
        if let Some(fork) =
            self.forks(attacker).next().filter(|_| self.shape().rule().can_enclose())
        {
            for direction in self.info(fork).directions(Pattern::Four, attacker) {
                let line = (-k..=k).map(|steps| fork.step(direction, steps));
                defences.extend(line.filter(|&square| self.free().contains(square)));
            }
        }
        for square in { *defences }.iter() {
            defences.set(square, self.is_legal(square));
        }
    }

    /// The moves that meet the opponent's threat to win, or else to fork; `None` if there is neither.
    pub fn forced_replies(&self) -> Option<Squares> {
        let fives = &self.opponent().fives;
        if fives.is_empty() {
            return self.has_fork(self.turn().other()).then(|| self.defences());
        }
        let mut replies = Squares::default();
        replies.extend(self.blocks());
        if replies.is_empty() {
            replies.extend(fives.iter().filter(|&five| self.is_legal(five)));
        }
        Some(replies)
    }
}
