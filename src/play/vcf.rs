//! The search for a win by fours alone, in which each of the opponent's moves is forced.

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
    let (mover, blocks) = (position.turn(), &position.waiter().fives);
    if let Some(block) = blocks.first() {
        return match position.threat(block, mover) {
            _ if blocks.has_several() => None,
            Threat::Fork => Some((block, 3)),
            Threat::Four | Threat::FourThree => play_four(position, block, effort),
            _ => None,
        };
    }
    if let Some(fork) = position.mover().forks.first() {
        return Some((fork, 3));
    }
    let (fours, k) = (position.mover().fours, position.shape().k());
    let is_near = |four: Square| {
        let (rows, columns) =
            (four.row().abs_diff(last.row()), four.column().abs_diff(last.column()));
        last == Square::NONE || rows.max(columns) < k && (rows == columns || rows.min(columns) == 0)
    };
    // A four that makes no three leaves no new four to follow it.
    fours.iter().find_map(|four| {
        let leads_on = position.threat(four, mover) == Threat::FourThree && is_near(four);
        leads_on.then(|| play_four(position, four, effort))?
    })
}

fn play_four(position: &mut Position, four: Square, effort: &mut i32) -> Option<Win> {
    if *effort <= 0 {
        return None;
    }
    *effort -= 1;
    position.make(four);
    position.make(position.waiter().fives.first().expect("a four threatens a five"));
    let win = follow_up(position, four, effort);
    position.unmake();
    position.unmake();
    win.map(|(_, plies)| (four, plies + 2))
}
