//! Symbols in rows, and what each means beside the others.

use super::*;

const KEYPAD: [i32; 9] = [7, 8, 9, 4, 5, 6, 1, 2, 3];
const IF_TRIMMED: &str = "; if spaces were trimmed, write blanks as '.'";

pub struct SymbolRows {
    width: usize,
    cells: Vec<Symbol>,
}

/// A grid's marks, which no game need be able to reach.
#[derive(PartialEq)]
pub struct Marking {
    pub size: (usize, usize),
    pub cells: Vec<Option<Player>>,
    pub is_numeric: bool,
}

impl SymbolRows {
    /// Rows of one length, or a single row that fills `size` or else a square.
    pub fn new(rows: &[Vec<Symbol>], size: Option<(usize, usize)>) -> Parsed<Self> {
        let (cells, width) = (rows.concat(), rows.first().map_or(0, Vec::len));
        let hint = if cells.contains(&Space) { IF_TRIMMED } else { "" };
        if let Some((row, n)) = rows.iter().zip(1..).find(|(row, _)| row.len() != width) {
            let lengths = format!("row 1 has {width} cells and row {n} has {}", row.len());
            refuse!("the rows have different lengths: {lengths}{hint}");
        }
        let (w, h) = size.unwrap_or((width.isqrt().max(MIN_SIDE), width.isqrt().max(MIN_SIDE)));
        let reason = match width {
            0 => refuse!("the board has no cells"),
            _ if rows.len() > 1 => return Ok(Self { width, cells }),
            _ if w * h == width => return Ok(Self { width: w, cells }),
            _ if size.is_some() || width < 9 => &format!("but {w}x{h} needs {}{hint}", w * h),
            10 => "but 3x3 needs 9; leave out an unused index 0 or any punctuation",
            _ => "which fills no square; give its size, or put '/' between its rows",
        };
        refuse!("the board has {width} cell{}, {reason}", if width == 1 { "" } else { "s" })
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }

    pub fn mixes_blanks(&self) -> bool {
        let blanks = self.cells.iter().filter(|cell| !matches!(cell, Mark(_)));
        let mut kinds = blanks.map(|&cell| if let Number(_) = cell { Number(0) } else { cell });
        kinds.next().is_some_and(|first| kinds.any(|kind| kind != first))
    }

    pub fn position(&self, alphabet: &Alphabet) -> Parsed<Marking> {
        let size = self.size();
        // A grid that is too large is still a reading, lest a part of it be taken instead.
        if size.0.min(size.1) < MIN_SIDE {
            Shape::new(size.0, size.1, None)?;
        }
        if self.cells.contains(&Space) && alphabet.0.last().is_some_and(|own| !own.is_empty()) {
            return Err(alphabet.unknown(" "));
        }
        if self.mixes_blanks() {
            self.check_blanks()?;
        }
        let (x, o) = self.numeric_marks()?;
        let is_numeric = x != Mark(X) || self.cells.iter().all(|&cell| cell == Number(0));
        let player = |&cell: &Symbol| (cell == x).then_some(X).or((cell == o).then_some(O));
        Ok(Marking { size, cells: self.cells.iter().map(player).collect(), is_numeric })
    }

    /// Refuses one of several kinds of blank, if it is likely to be something else.
    fn check_blanks(&self) -> Parsed<()> {
        let column = |index| self.cells.iter().skip(index).step_by(self.width);
        let black = self.cells.iter().find(|cell| matches!(cell, Blank('b' | 'B')));
        if black.is_some() && !self.cells.iter().any(|cell| matches!(cell, Mark(_))) {
            refuse!("'b' could be an empty cell or a black stone; give your symbols");
        }
        for symbol in column(0).take(MAX_SIDE) {
            let Blank(blank) = symbol else { continue };
            let is_other = |cell: &Symbol| cell != symbol;
            let rows = self.cells.chunks(self.width).filter(|row| row.iter().any(is_other)).count();
            let columns = (0..self.width).filter(|&index| column(index).any(is_other)).count();
            let others = self.cells.iter().filter(|cell| is_other(cell)).count();
            if others == rows * columns && rows.min(columns) >= MIN_SIDE {
                refuse!("the lines of '{blank}' could be cells or a frame; use one kind of blank");
            }
        }
        Ok(())
    }

    /// The symbols that stand for X and for O, given the numbers. All others are empty cells.
    fn numeric_marks(&self) -> Parsed<(Symbol, Symbol)> {
        let number =
            |(&cell, place)| if let Number(n) = cell { Some((n.into(), place)) } else { None };
        let numbers = || self.cells.iter().zip(0..).filter_map(number);
        let has = |symbol| self.cells.contains(&symbol);
        let has_letters = has(Mark(X)) || has(Mark(O));
        let has_blanks = self.cells.iter().any(|cell| matches!(cell, Blank(_) | Space));
        let in_place = (0..2).any(|base| numbers().all(|(n, place): (i32, i32)| n == place + base))
            || self.cells.len() == 9 && numbers().all(|(n, place)| n == KEYPAD[place as usize]);
        let fits = |n| n == 0 || !has_letters && (-1..=2).contains(&n);
        if numbers().next().is_none() || in_place && !has_blanks {
            Ok((Mark(X), Mark(O)))
        } else if numbers().all(|(n, _)| n == 0) {
            if has_blanks && has(Mark(O)) {
                refuse!("the board has both 0 and O beside other blanks, so 0 could be O or empty");
            }
            // With one X at most, so many O marks are impossible.
            let many =
                !has(Mark(O)) && self.cells.iter().filter(|&&cell| cell == Mark(X)).count() > 1;
            Ok((Mark(X), if has_blanks || many { Number(0) } else { Mark(O) }))
        } else if has_blanks && (in_place || has(Number(0))) {
            refuse!("numbers beside other blanks could be marks or empty cells; give your symbols")
        } else if let Some((n, _)) = numbers().find(|&(n, _)| !fits(n)) {
            let usual = "0 (empty), 1 (X) and -1 or 2 (O); give your symbols";
            refuse!("the numbers, such as {n}, are neither the cells' own nor a board of {usual}")
        } else if has(Number(-1)) && has(Number(2)) {
            refuse!("the board has both -1 and 2; use one of them for O")
        } else {
            Ok((Number(1), Number(if has(Number(2)) { 2 } else { -1 })))
        }
    }
}
