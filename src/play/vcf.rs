//! The search for a victory by continuous fours (VCF), in which each of the opponent's moves is forced.

use super::pattern::Threat;
use super::position::Position;
use super::square::Square;

/// A win, by its first move and its length in plies.
pub type Win = (Square, i32);

/// Looks for a win for the mover, who has no five, among about `effort` fours, and lowers `effort`
/// by those that it tries. A win that it finds is certain.
pub fn win_by_fours(position: &mut Position, effort: &mut i32) -> Option<Win> {
    follow_up(position, Square::NONE, effort)
}

/// Past the first, a four must share a line with the one before, which spares most reorderings.
fn follow_up(position: &mut Position, last: Square, effort: &mut i32) -> Option<Win> {
    let mover = position.turn();
    if !position.opponent().fives.is_empty() {
        return position.blocks().find_map(|block| match position.threat(block, mover) {
            Threat::Fork if position.is_freestyle() => Some((block, 3)),
            threat if threat >= Threat::Four => play_four(position, block, effort),
            _ => None,
        });
    }
    if let Some(fork) = position.winning_fork() {
        return Some((fork, 3));
    }
    let (fours, k) = (position.mover().fours, position.shape().k());
    let is_near = |four: Square| {
        let (rows, columns) =
            (four.row().abs_diff(last.row()), four.column().abs_diff(last.column()));
        last == Square::NONE || rows.max(columns) < k && (rows == columns || rows.min(columns) == 0)
    };
    // A four that makes no three leaves no new four to follow it, though its block may set up a foul.
    let has_fouls = position.shape().rule().has_fouls_for(mover.other());
    let least = if has_fouls { Threat::Four } else { Threat::FourThree };
    fours.iter().find_map(|four| {
        let leads_on = position.threat(four, mover) >= least && is_near(four);
        (leads_on && position.is_legal(four)).then(|| play_four(position, four, effort))?
    })
}

fn play_four(position: &mut Position, four: Square, effort: &mut i32) -> Option<Win> {
    if *effort <= 0 {
        return None;
    }
    *effort -= 1;
    position.make(four);
    // In caro a four may have two blocks, and in renju none.
    let longest = position.blocks().try_fold(1, |longest, block| {
        position.make(block);
        let win = follow_up(position, four, effort);
        position.unmake();
        Some(longest.max(win?.1))
    });
    let is_stalemate = !position.has_legal_move();
    position.unmake();
    longest.filter(|_| !is_stalemate).map(|plies| (four, plies + 2))
}
