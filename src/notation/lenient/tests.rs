//! Boards drawn in many styles, each of which must read back as itself or be refused.

use fastrand::Rng;

use super::*;
use crate::testing::rounds;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    None,
    /// A stroke, and what stands where the rule meets a wall.
    Between(char, char),
    Around(char, char),
    Markdown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Labels {
    None,
    Letters,
    GoLetters,
    From(usize),
    Descending,
}

impl Labels {
    fn texts(self, count: usize) -> Vec<String> {
        let letters = ('A'..='Z').filter(|&c| c != 'I' || self == Self::Letters || count == 26);
        match self {
            Self::None => Vec::new(),
            Self::Letters | Self::GoLetters => letters.take(count).map(String::from).collect(),
            Self::From(first) => (first..first + count).map(|n| n.to_string()).collect(),
            Self::Descending => (1..=count).rev().map(|n| n.to_string()).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Style {
    /// X, O and an empty cell, for which `n` is the cell's number.
    symbols: [&'static str; 3],
    wall: &'static str,
    has_border: bool,
    padding: usize,
    rule: Rule,
    is_tall: bool,
    has_gaps: bool,
    columns: Labels,
    rows: Labels,
    prefix: &'static str,
    is_trimmed: bool,
}

impl Style {
    fn random(rng: &mut Rng) -> Self {
        fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
            choices[rng.usize(..choices.len())]
        }
        let blank = pick(rng, &[" ", " ", " ", ".", "-", "_", "*", "·", "n", "0", "0"]);
        let numeric_o = pick(rng, &["-1", "2"]);
        let wall = pick(rng, &["|", "|", "|", "│", "||", "| |", "", " ", "   ", ", ", "\t"]);
        let is_piped = wall.contains(['|', '│']);
        let (stroke, joint) =
            pick(rng, &[('-', '+'), ('-', '-'), ('-', '|'), ('=', '='), ('_', '|'), ('─', '┼')]);
        let (stroke, joint) = if is_piped { (stroke, joint) } else { ('-', '-') };
        let (between, around) = (Rule::Between(stroke, joint), Rule::Around(stroke, joint));
        let markdown = if is_piped { Rule::Markdown } else { Rule::None };
        let rule = pick(rng, &[Rule::None, Rule::None, between, between, around, markdown]);
        let (letters, none) = (Labels::Letters, Labels::None);
        let (zero, one) = (Labels::From(0), Labels::From(1));
        let columns = pick(rng, &[none, none, none, letters, Labels::GoLetters, zero, one]);
        let rows = pick(rng, &[none, zero, one, letters, Labels::Descending]);
        Self {
            symbols: if blank == "0" { ["1", numeric_o, "0"] } else { ["X", "O", blank] },
            wall,
            has_border: is_piped && (rng.bool() || rule == Rule::Markdown),
            padding: if is_piped { pick(rng, &[0, 1, 1, 2]) } else { 0 },
            rule,
            is_tall: is_piped && [between, around].contains(&rule) && rng.u8(..4) == 0,
            has_gaps: rng.u8(..6) == 0,
            columns,
            rows: if columns == none && rng.u8(..4) > 0 { none } else { rows },
            prefix: pick(rng, &["", "", "", "    ", "> ", "# ", "// "]),
            is_trimmed: rng.bool(),
        }
    }

    /// Whether other boards give the same text in this style or a likelier one, or no reader could
    /// find the cells. `docs/reference/boards.md` lists these.
    fn is_inseparable(&self, (width, height): (usize, usize)) -> bool {
        let ([x, o, blank], is_piped) = (self.symbols, self.wall.contains(['|', '│']));
        let stroke = match self.rule {
            Rule::None => None,
            Rule::Markdown => Some("-".into()),
            Rule::Between(stroke, _) | Rule::Around(stroke, _) => Some(stroke.to_string()),
        };
        let rules_look_like_rows = stroke.as_deref() == Some(blank) && self.padding == 0;
        let gaps_look_like_cells = blank == " " && self.wall == "| |" && self.padding == 0;
        let numbers_on_one_side =
            x == "1" && (self.rows == Labels::None) != (self.columns == Labels::None);
        let has_long_texts = blank == "n" || o == "-1" || width.max(height) > 9;
        let loses_cells = blank == " " && !is_piped && (self.is_trimmed || self.prefix == "    ");
        let loses_an_edge = blank == " " && !self.has_border && self.is_trimmed && width > 3;
        let spaces_fill_a_square = blank == " "
            && is_void(self.wall)
            && (width - 1) * (self.wall.len() + 1) + 1 == height
            && width != height;
        rules_look_like_rows
            || spaces_fill_a_square
            || gaps_look_like_cells
            || numbers_on_one_side
            || self.wall.is_empty() && has_long_texts
            || loses_cells
            || loses_an_edge
    }

    /// Spaces as blanks leave a doubt without pipes, and at the edges of an oblong.
    fn may_be_refused(&self, (width, height): (usize, usize)) -> bool {
        self.symbols[2] == " " && (width != height || !self.wall.contains(['|', '│']))
    }

    fn draw(&self, board: &AnyBoard) -> String {
        let (width, height) = (board.shape().width(), board.shape().height());
        let text = |cell: usize| match board.at(cell) {
            Some(player) => self.symbols[usize::from(player == O)].to_string(),
            None => self.symbols[2].replace('n', &(cell + 1).to_string()),
        };
        let cells: Vec<String> = (0..width * height).map(text).collect();
        let (columns, labels) = (self.columns.texts(width), self.rows.texts(height));
        let longest = |texts: &[String]| texts.iter().map(|text| length(text)).max().unwrap_or(0);
        let (size, pad) = (longest(&cells).max(longest(&columns)), " ".repeat(self.padding));
        let margin = longest(&labels);
        let line = |label: &str, body: &str| match margin {
            0 => body.to_string(),
            _ => format!("{label:>margin$} {body}"),
        };
        let row = |texts: &[String]| {
            let padded: Vec<_> = texts.iter().map(|t| format!("{pad}{t:>size$}{pad}")).collect();
            let border = if self.has_border { "|" } else { "" };
            format!("{border}{}{border}", padded.join(self.wall))
        };
        let empty = row(&vec![String::new(); width]);
        let rule = |stroke: char, joint: char| {
            let drawn = |c| if "|│".contains(c) { joint } else { stroke };
            line("", &empty.chars().map(drawn).collect::<String>())
        };

        let mut lines = Vec::new();
        if !columns.is_empty() {
            lines.push(line("", &row(&columns).replace(['|', '│'], " ")));
        }
        for (index, cells) in cells.chunks(width).enumerate() {
            lines.extend(match self.rule {
                Rule::Around(stroke, joint) => Some(rule(stroke, joint)),
                Rule::Between(stroke, joint) if index > 0 => Some(rule(stroke, joint)),
                Rule::Markdown if index == usize::from(columns.is_empty()) => Some(rule('-', '|')),
                _ => None,
            });
            lines.extend((self.has_gaps && index > 0).then(String::new));
            lines.extend(self.is_tall.then(|| line("", &empty)));
            lines.push(line(labels.get(index).map_or("", String::as_str), &row(cells)));
            lines.extend(self.is_tall.then(|| line("", &empty)));
        }
        if let Rule::Around(stroke, joint) = self.rule {
            lines.push(rule(stroke, joint));
        }
        let finished = lines.iter().map(|line| format!("{}{line}", self.prefix));
        let trimmed = |line: String| if self.is_trimmed { line.trim_end().into() } else { line };
        finished.map(trimmed).collect::<Vec<_>>().join("\n")
    }
}

/// Draws the board in a random style, and returns whether that was an ordinary one.
fn check(board: &AnyBoard, rng: &mut Rng) -> bool {
    let (style, size) = (Style::random(rng), (board.shape().width(), board.shape().height()));
    if style.is_inseparable(size) {
        return false;
    }
    let text = style.draw(board);
    for size_given in [None, Some(size)] {
        let reader = Reader { size: size_given, ..Reader::default() };
        match reader.read(&Item::Text(text.clone())) {
            Ok(read) => assert_eq!(read.notation(), board.notation(), "{style:?}\n{text}\n"),
            Err(error) => assert!(style.may_be_refused(size), "{error}\n{style:?}\n{text}\n"),
        }
    }
    !style.may_be_refused(size)
}

#[test]
fn every_3x3_position_reads_back_in_many_styles() {
    let (mut rng, mut positions, mut ordinary) = (Rng::with_seed(1), 0, 0);
    for code in 0..3_usize.pow(9) {
        let cells: Vec<_> =
            (0..9).map(|n| [None, Some(X), Some(O)][code / 3_usize.pow(n) % 3]).collect();
        let Ok(board) = AnyBoard::from_cells(Shape::CLASSIC, &cells, None) else { continue };
        // Sparse boards have the most lines that could be decoration.
        let styles = rounds(if cells.iter().flatten().count() < 3 { 400 } else { 12 });
        ordinary += (0..styles).filter(|_| check(&board, &mut rng)).count();
        positions += 1;
    }
    assert!(
        positions > 5478 && ordinary > rounds(80_000),
        "{positions} positions, {ordinary} drawings"
    );
}

#[test]
fn larger_boards_read_back_in_many_styles() {
    let (mut rng, mut ordinary) = (Rng::with_seed(2), 0);
    for _ in 0..rounds(12_000) {
        let most = if rng.u8(..3) == 0 { MAX_SIDE } else { 8 };
        let width = rng.usize(MIN_SIDE..=most);
        let height = if rng.bool() { width } else { rng.usize(MIN_SIDE..=most) };
        let mut board = AnyBoard::empty(Shape::new(width, height, None).unwrap(), X);
        let tries = if rng.bool() { 5 } else { 2 * width * height };
        for _ in 0..rng.usize(..tries) {
            board = board.play(rng.usize(..width * height)).unwrap_or(board);
        }
        ordinary += usize::from(check(&board, &mut rng));
    }
    assert!(ordinary > rounds(6000), "{ordinary} drawings");
}
