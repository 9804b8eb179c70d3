//! Renju's fouls: the moves that X may not play.

use super::cells::{Cell, Cells, MAX_SIDE};
use super::error::Foul;
use super::player::Player;
use super::shape::{DIRECTIONS, Direction, Shape};

/// The bit of a `Line` that stands for the move.
const MIDDLE: u32 = 8;
/// A five through the move ends within four cells, and the fifth tells it from an overline.
const REACH: u32 = 5;

/// The cells around a move along one direction, as far as X could use them.
#[derive(Clone, Copy)]
struct Line {
    own: u32,
    free: u32,
}

impl Line {
    #[inline]
    fn through(
        shape: Shape,
        cell: Cell,
        along: Direction,
        at: &impl Fn(Cell) -> Option<Player>,
    ) -> Self {
        let mut line = Self { own: 1 << MIDDLE, free: 0 };
        for way in [-1, 1] {
            for steps in (1..=REACH as isize).map(|steps| way * steps) {
                let bit = 1 << (MIDDLE as isize + steps);
                match shape.step(cell, along, steps).map(at) {
                    Some(Some(Player::X)) => line.own |= bit,
                    Some(None) => line.free |= bit,
                    _ => break,
                }
            }
        }
        line
    }

    /// The bits just outside the run through the move.
    fn ends(self) -> [u32; 2] {
        let before = (self.own << (u32::BITS - MIDDLE)).leading_ones();
        [MIDDLE - before - 1, MIDDLE + (self.own >> MIDDLE).trailing_ones()]
    }

    fn run(self) -> u32 {
        let [low, high] = self.ends();
        high - low - 1
    }

    /// Each way to lengthen the run: the bit to mark, and the line after it.
    fn extensions(self) -> impl Iterator<Item = (u32, Self)> {
        let free_ends = self.ends().into_iter().filter(move |end| self.free >> end & 1 == 1);
        free_ends.map(move |end| (end, Self { own: self.own | 1 << end, ..self }))
    }

    fn ways_to_five(self) -> usize {
        self.extensions().filter(|(_, line)| line.run() == 5).count()
    }

    fn is_open_four(self) -> bool {
        self.run() == 4 && self.ways_to_five() == 2
    }

    fn fours(self) -> usize {
        self.ways_to_five() - usize::from(self.is_open_four())
    }

    /// How far from the move the marks lie that would make an open four.
    fn ways_to_open_four(self) -> impl Iterator<Item = isize> {
        let open = self.extensions().filter(|(_, line)| line.is_open_four());
        open.map(|(end, _)| end as isize - MIDDLE as isize)
    }
}

/// What a move of X's would be.
#[derive(PartialEq)]
enum Judgement {
    Five,
    Foul(Foul),
    Legal,
}

/// The foul that X would commit on the free `cell`, on any form of board.
#[inline]
pub fn foul(shape: Shape, cell: Cell, at: impl Fn(Cell) -> Option<Player>) -> Option<Foul> {
    if let Judgement::Foul(foul) = judge(shape, cell, &at) { Some(foul) } else { None }
}

fn judge(shape: Shape, cell: Cell, at: &impl Fn(Cell) -> Option<Player>) -> Judgement {
    let lines = DIRECTIONS.map(|along| Line::through(shape, cell, along, at));
    // Less than a three can be part of no foul.
    let live = || lines.iter().zip(DIRECTIONS).filter(|(line, _)| line.own.count_ones() >= 3);
    if live().any(|(line, _)| line.run() == 5) {
        return Judgement::Five;
    }
    if live().any(|(line, _)| line.run() > 5) {
        return Judgement::Foul(Foul::Overline);
    }
    if live().map(|(line, _)| line.fours()).sum::<usize>() > 1 {
        return Judgement::Foul(Foul::DoubleFour);
    }
    let threes = || live().filter(|(line, _)| line.ways_to_open_four().next().is_some());
    // A three is true only if a mark that makes its open four would be legal. `dyn` ends the
    // recursion of types, as each level lays one more mark over the board.
    let after: &dyn Fn(Cell) -> Option<Player> =
        &|other| if other == cell { Some(Player::X) } else { at(other) };
    let is_true = |&(line, along): &(&Line, Direction)| {
        let mut marks = line.ways_to_open_four().filter_map(|steps| shape.step(cell, along, steps));
        marks.any(|next| judge(shape, next, &after) == Judgement::Legal)
    };
    if threes().nth(1).is_some() && threes().filter(is_true).nth(1).is_some() {
        return Judgement::Foul(Foul::DoubleThree);
    }
    Judgement::Legal
}

/// Every free cell on which X would commit a foul.
pub fn forbidden<S: Cells>(shape: Shape, x: S, o: S) -> S {
    let at = |cell| x.contains(cell).then_some(Player::X).or(o.contains(cell).then_some(Player::O));
    let rows = suspects(shape, x, o).into_iter().enumerate();
    let cells = rows.flat_map(|(row, columns)| {
        super::CellSet(columns.into()).iter().map(move |column| row * shape.width() + column)
    });
    cells.filter(|&cell| foul(shape, cell, at).is_some()).collect()
}

/// A word for each row. The loops over it become vector instructions, four rows at a time.
type Rows = [u32; ROWS];
const ROWS: usize = MAX_SIDE.next_multiple_of(4);

/// By row, the free cells with enough of X's marks around them for a foul, found for all at once.
fn suspects<S: Cells>(shape: Shape, x: S, o: S) -> Rows {
    const PAD: usize = 4;
    let (width, height) = (shape.width() as u32, shape.height());
    let (mut own, mut open) = ([0_u32; ROWS + 2 * PAD], [0_u32; ROWS + 2 * PAD]);
    open[PAD..PAD + height].fill((1 << width) - 1);
    for (marks, rows) in [(x, &mut own), (o, &mut open)] {
        marks.iter().for_each(|cell| {
            rows[PAD + (cell as u32 / width) as usize] ^= 1 << (cell as u32 % width)
        });
    }
    let rows = 0..height.next_multiple_of(4).min(ROWS);
    // The cells that have two marks in reach along one line, and those that may be fouls.
    let [mut once, mut twice] = [[0; ROWS]; 2];
    for (across, down) in DIRECTIONS {
        let (mut reached, mut at_least, mut near_two) =
            ([[u32::MAX; ROWS]; 2], [[0; ROWS]; 4], [0; ROWS]);
        for distance in 1..=PAD as isize {
            for (reached, steps) in reached.iter_mut().zip([distance, -distance]) {
                let top = PAD.wrapping_add_signed(down * steps);
                let (open, own) = (&open[top..top + ROWS], &own[top..top + ROWS]);
                let shift = (across * steps).rem_euclid(32) as u32;
                for row in rows.clone() {
                    reached[row] &= open[row].rotate_right(shift);
                    let mark = reached[row] & own[row].rotate_right(shift);
                    for count in (1..4).rev() {
                        at_least[count][row] |= at_least[count - 1][row] & mark;
                    }
                    at_least[0][row] |= mark;
                }
            }
            if distance == 3 {
                near_two = at_least[1];
            }
        }
        for row in rows.clone() {
            // A three has two more marks within three cells, and a four has three within four.
            let three_or_four = near_two[row] | at_least[2][row];
            twice[row] |= once[row] & three_or_four | at_least[3][row];
            once[row] |= three_or_four;
        }
    }
    std::array::from_fn(|row| twice[row] & open[PAD + row] & !own[PAD + row])
}
