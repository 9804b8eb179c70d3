//! What a search proves of a position, and the positions that need no search.
//!
//! Every verdict comes with a *zone*: the side that succeeds would still succeed if the other owned
//! every free cell outside the zone. An extra mark never hurts its owner, so once one move has been
//! refuted, every move outside that refutation's zone is refuted too.

use super::live_lines::LiveLines;
use super::pairing;
use crate::exact::{Role, UNLIMITED};
use crate::{CellSet, Cells};

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub succeeds: Role,
    pub zone: CellSet,
    /// The attacker wins within so many moves of its own, or else cannot win in so many.
    pub moves: u8,
    /// If the mover succeeds, a move that does. It may be empty if any does.
    pub by: CellSet,
}

impl Verdict {
    pub fn holds(zone: CellSet, moves: u8) -> Self {
        Self { succeeds: Role::Defender, zone, moves, by: CellSet::EMPTY }
    }

    /// A line within `moves` for either side. The defender's ends the attack for good.
    fn line_for(role: Role, zone: CellSet, moves: u8, by: CellSet) -> Self {
        let moves = if role == Role::Attacker { moves } else { UNLIMITED };
        Self { succeeds: role, zone, moves, by }
    }

    /// The same verdict, as seen before a move of `mover`.
    pub fn before(self, mover: Role) -> Self {
        Self { moves: self.moves.saturating_add((mover == Role::Attacker).into()), ..self }
    }

    /// The mover's success, by playing `cell` for this verdict.
    pub fn reached_by(self, cell: CellSet) -> Self {
        Self { zone: self.zone | cell, by: cell, ..self.before(self.succeeds) }
    }

    /// The failure of the moves that `LiveLines::replies` leaves out, with no move tried yet.
    pub fn before_any_move(position: &LiveLines, mover: Role) -> Self {
        let moves = if position.opponent.wins.is_empty() && !position.opponent.forks.is_empty() {
            2
        } else {
            1
        };
        Self::line_for(mover.other(), CellSet::EMPTY, moves, CellSet::EMPTY)
    }

    /// Adds the refutation of another move.
    pub fn include(&mut self, other: Self) {
        self.zone |= other.zone;
        self.moves = match self.succeeds {
            Role::Attacker => self.moves.max(other.moves),
            Role::Defender => self.moves.min(other.moves),
        };
    }

    /// Grows the zone so that the moves left out still lose when the mover is given the rest.
    pub fn completed(self, LiveLines { mover, opponent, .. }: &LiveLines) -> Self {
        let zone = if !opponent.wins.is_empty() {
            mover.held_back::<2>(self.zone | opponent.wins)
        } else if !opponent.forks.is_empty() {
            mover.held_back::<3>(self.zone | opponent.fork_cells())
        } else {
            self.zone
        };
        Self { zone, ..self }
    }
}

/// The verdict of a position that needs no move tried. The zone avoids `spare` if it cheaply can.
#[inline(always)]
pub fn static_verdict(
    position: &LiveLines,
    role: Role,
    moves: u8,
    spare: CellSet,
) -> Option<Verdict> {
    let LiveLines { mover, opponent, free } = position;
    let none = CellSet::EMPTY;
    if !mover.wins.is_empty() {
        let win = mover.wins.lowest();
        return Some(Verdict::line_for(role, opponent.held_back::<1>(win), 1, win));
    }
    if opponent.wins.has_several() {
        return Some(Verdict::line_for(role.other(), mover.held_back::<2>(opponent.wins), 1, none));
    }
    let playable = if opponent.wins.is_empty() { *free } else { opponent.wins };
    let fork = (mover.forks & playable).lowest();
    if !fork.is_empty() && (moves > 1 || role == Role::Defender) {
        let zone = opponent.held_back::<2>(fork | mover.threats_after(fork));
        return Some(Verdict::line_for(role, zone, 2, fork));
    }
    let attacker = if role == Role::Attacker { mover } else { opponent };
    let out_of_time = |moves| Some(Verdict { by: opponent.wins, ..Verdict::holds(*free, moves) });
    match role {
        _ if attacker.lines.is_empty() => Some(Verdict::holds(none, UNLIMITED)),
        _ if moves == 1 => out_of_time(1),
        Role::Defender if moves == 2 && (opponent.wins | opponent.forks).is_empty() => {
            out_of_time(2)
        }
        Role::Defender => None,
        Role::Attacker if moves == 2 => out_of_time(2),
        Role::Attacker if moves == UNLIMITED => None,
        Role::Attacker => {
            // A line that needs more moves than are left takes no pair, as long as it gets no gift.
            let in_reach = |line: &CellSet| line.len() <= moves.into();
            let pairs = pairing::find(&mover.lines, in_reach, spare)?.cells();
            let far =
                mover.lines.iter().filter(|line| !in_reach(line)).fold(none, |all, &l| all | l);
            Some(Verdict::holds(pairs | far, if far.is_empty() { UNLIMITED } else { moves }))
        }
    }
}
