//! What people write in a cell.

use super::*;

/// How the refusal of a turn starts.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Mark(Player),
    /// A visible stand-in for an empty cell, such as `.`.
    Blank(char),
    /// Spaces, or nothing.
    Space,
    /// A cell's own number, a numeric mark, or a zero typed for O.
    Number(i16),
}

/// The usual meaning of a cell's trimmed text.
pub fn usual(text: &str) -> Option<Symbol> {
    let mut chars = text.chars();
    Some(match (chars.next(), chars.next()) {
        (None, _) => Space,
        (Some(c @ ('.' | '-' | '_' | '*' | '+' | 'E' | 'e' | 'B' | 'b')), None) => Blank(c),
        (Some(c @ '0'..='9'), None) => Number(c as i16 - '0' as i16),
        (Some(c), None) if "Xx×✕✖✗✘❌❎ＸｘХх●⚫".contains(c) => Mark(X),
        (Some(c), None) if "Oo○◯〇⭕🅾ＯｏОо⚪".contains(c) => Mark(O),
        (Some(c), None) => {
            Blank("·•∙⋅・–—⬜⬛◻◼◽◾□▢▫▪☐➖➕＋十🔲🔳🟦🟫🟨🟧".contains(c).then_some(c)?)
        }
        _ if is_nothing(text) => Blank('.'),
        _ => {
            let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
            // `010` and `1000` are rows.
            let is_short = whole.len() <= 2 || whole.len() <= 4 && !whole.starts_with('0');
            let is_whole = fraction.trim_end_matches("e+00").bytes().all(|digit| digit == b'0');
            Number(whole.parse().ok().filter(|&number| is_short && is_whole && number < 1000)?)
        }
    })
}

fn is_nothing(text: &str) -> bool {
    let words = ["", "none", "null", "nil", "empty", "blank", "nan", "<na>"];
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

pub fn read_player(text: &str) -> Parsed<Player> {
    match text {
        "X" | "x" => Ok(X),
        "O" | "o" => Ok(O),
        _ => refuse!(
            Turn: "turn must be X or O, not {}; beside a numeric board, also 1, -1 or 2",
            quoted(text)
        ),
    }
}

/// The user's own symbols for X, O and an empty cell, or none.
#[derive(Clone, Debug, Default)]
pub struct Alphabet(pub(super) Vec<String>);

impl Alphabet {
    pub fn new(symbols: [&str; 3]) -> Parsed<Self> {
        let [x, o, empty] = symbols.map(|symbol| Self::spelling(tidy(symbol).trim()));
        if x.is_empty() || o.is_empty() || x == o || x == empty || o == empty {
            refuse!("the three symbols must differ, and only an empty cell's may be blank");
        }
        Ok(Self(vec![x, o, empty]))
    }

    /// One spelling for `1` and `1.0`, and one for `None` and a space.
    fn spelling(text: &str) -> String {
        match usual(text) {
            Some(Number(number)) => number.to_string(),
            _ => if is_nothing(text) { "" } else { text }.into(),
        }
    }

    /// The text between two separators as one cell.
    pub fn cell(&self, field: &str) -> Option<Symbol> {
        let mut field = field.trim();
        for wrap in if field.len() > 1 { &["\"", "'", "**", "`"][..] } else { &[] } {
            let inside = field.strip_prefix(wrap).and_then(|rest| rest.strip_suffix(wrap));
            field = inside.map_or(field, str::trim);
        }
        if self.0.is_empty() {
            return usual(field);
        }
        let spelling = Self::spelling(field);
        let own = self.0.iter().position(|own| *own == spelling);
        if field.is_empty() { Some(Space) } else { Some([Mark(X), Mark(O), Blank('.')][own?]) }
    }

    /// The pieces as cells, or why one of them is not a cell.
    pub fn cells(&self, pieces: &[&str]) -> Parsed<Vec<Symbol>> {
        let cell = |piece: &&str| self.cell(piece).ok_or_else(|| self.unknown(piece.trim()));
        pieces.iter().map(cell).collect()
    }

    /// Whether empty cells are spelled out, so that no space is one.
    pub fn shows_blanks(&self, line: &str) -> bool {
        let is_blank = |c| matches!(self.cell(c), Some(Blank(_) | Number(1..)));
        line.split_inclusive(|_| true).any(is_blank) || self.0.get(2).is_some_and(|s| !is_void(s))
    }

    pub fn unknown(&self, text: &str) -> BoardError {
        let reason = match text {
            "..." | "…" => "stands for cells that the print-out left out; pass the array itself",
            "\\" => "wraps the table; pass the frame itself, or print its to_string()",
            _ if pattern!(r"[a-z]{2}.* |[a-z:!.]{3}[:!]$| [a-z]{2}").is_match(text) => {
                "is not a cell or a row; give the board alone, and its turn or symbols apart"
            }
            _ if self.0.is_empty() => "is not a cell; write X, O and '.', or give your symbols",
            _ => "is not one of the symbols given for X, O and an empty cell",
        };
        BoardError::new(crate::BoardFault::Unreadable, format!("{} {reason}", quoted(text)))
    }

    /// The side that a turn names: by the user's symbols, as a numeric board does, or by letter.
    pub fn side(&self, turn: &str, is_numeric: bool) -> Parsed<Player> {
        match self.cell(turn) {
            Some(Mark(side)) if !self.0.is_empty() => Ok(side),
            Some(Number(1)) if is_numeric => Ok(X),
            Some(Number(-1 | 2)) if is_numeric => Ok(O),
            _ => read_player(turn),
        }
    }
}
