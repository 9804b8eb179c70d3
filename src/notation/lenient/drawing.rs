//! The ways to cut a text into lines, and its lines into pieces.

use super::*;

/// Lines that hold a board's rows and its decoration, and what is known of them so far.
#[derive(Clone, Copy, Default)]
pub struct Drawing<'a> {
    pub lines: &'a [&'a str],
    /// The lines of the whole text that hold nothing but strokes and spaces.
    pub faint: &'a [&'a str],
    pub has_row_labels: bool,
    /// How many column labels there are, and their line, which lies over the rows.
    pub columns: Option<usize>,
    pub header: &'a str,
    pub is_framed: bool,
    pub cut: Cut,
    pub oddness: Oddness,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Cut {
    At(char),
    /// At spaces, or into characters if the line has none.
    #[default]
    Words,
    /// Into characters, of which spaces may be cells.
    Characters,
}

impl Cut {
    pub fn pieces(self, line: &str) -> Vec<&str> {
        match self {
            Self::At(separator) => line.split(separator).collect(),
            Self::Words if line.trim().contains(' ') => line.split_ascii_whitespace().collect(),
            Self::Words => Self::Characters.pieces(line.trim()),
            Self::Characters => line.split_inclusive(|_| true).collect(),
        }
    }
}

pub fn is_stroke(c: char) -> bool {
    matches!(c, '-' | '_' | '=' | '~' | '*' | '#' | '–' | '—' | '‾' | '\u{2500}'..='\u{257F}')
}

pub fn offer_text(text: &str, readings: &mut Readings) {
    let text = &wrapping::unannotated(text);
    let blocks: Vec<&str> = text.split("\n\n").collect();
    // One row may be three lines tall.
    let is_row =
        |block| pattern!(r"^([^A-Za-z\d.\n]*\n)?[ |]+\n.*\n[ |_]+(\n.*)?\s*$").is_match(block);
    let is_tall = |block: &str| block.trim_matches('\n').lines().count() >= MIN_SIDE;
    let grids = blocks.iter().filter(|b| is_tall(b) && (blocks.len() < 3 || !is_row(b)));
    if grids.count() > 1 && readings.reader.size.is_none() && !text.contains('\\') {
        return readings.offer(0, || refuse!("the text could be two boards, with a line between"));
    }
    // Whitespace is a row of blanks only if it has the shape of a row.
    let model = text.lines().find(|line| !is_void(line)).or(text.lines().find(|l| !l.is_empty()));
    let model = model.unwrap_or(" ");
    let is_tabbed = |line: &str| line.contains('\t') && model.contains(['\t', '-']);
    let is_kept = |line: &&str| !is_void(line) || line.len() == length(model) || is_tabbed(line);
    offer_lines(&text.lines().filter(is_kept).collect::<Vec<_>>(), readings);
}

/// Pieces that are all rows or all cells.
pub fn offer_pieces(pieces: &[&str], readings: &mut Readings) {
    let Reader { alphabet, size, .. } = readings.reader;
    let oddness = when(pieces.iter().any(|piece| columns::is_off_centre(piece)), UNUSUAL);
    let cells: Vec<Option<Symbol>> = pieces.iter().map(|piece| alphabet.cell(piece)).collect();
    let (w, h) = size.unwrap_or([pieces.len().isqrt().max(MIN_SIDE); 2].into());
    let is_flat =
        w * h == pieces.len() && !cells.iter().any(|c| matches!(c, None | Some(Number(100..))));
    let long =
        pieces.iter().zip(&cells).filter(|(p, cell)| length(p) > 1 + usize::from(cell.is_some()));
    let could_be_rows = 2 * long.count() > pieces.len() && (!is_flat || oddness > 0);
    if could_be_rows && !cells.iter().any(|cell| matches!(cell, Some(Blank(_)))) {
        offer_lines(pieces, readings);
    }
    let oddness = oddness + when(cells.contains(&None) && could_be_rows, 2 * FAR_FETCHED);
    readings.offer(oddness, || SymbolRows::new(&[alphabet.cells(pieces)?], *size));
}

/// Tabs may just indent rows.
fn separates(c: char, lines: &[&str], alphabet: &Alphabet) -> bool {
    lines.iter().any(|line| line.trim().contains(c))
        || lines.iter().all(|line| {
            line.contains(c) && !matches!(alphabet.cell(line), None | Some(Number(100..)))
        })
}

/// A whole board on one line.
fn offer_line(line: &str, readings: &mut Readings) {
    let Reader { alphabet, size, .. } = readings.reader;
    let Some(separator) = "/|;,\t".chars().find(|&c| separates(c, &[line], alphabet)) else {
        if line.contains(' ') && !alphabet.shows_blanks(line) {
            let cells = alphabet.cells(&Cut::Characters.pieces(line));
            readings.offer(0, || SymbolRows::new(&[cells?], *size));
            // Gaps come in two widths at most: between cells, and between rows.
            let gaps = line.trim().split(|c| c != ' ').filter(|gap| !gap.is_empty());
            if gaps.collect::<std::collections::BTreeSet<_>>().len() > 2 {
                return;
            }
        }
        return offer_pieces(&Cut::Words.pieces(line), readings);
    };
    // An empty piece at an end is an empty cell in a list of cells, and otherwise a border.
    let pieces = Cut::At(separator).pieces(line);
    let is_margin = |at: usize| usize::from(is_void(pieces[at]) && pieces[at].len() < MIN_SIDE);
    let inner = &pieces[is_margin(0)..pieces.len() - is_margin(pieces.len() - 1)];
    let is_bordered = separator == '|' && inner.len() + 2 == pieces.len();
    if separator == '/' && !inner.is_empty() && inner.iter().all(|row| length(row) >= MIN_SIDE) {
        return offer_lines(inner, readings);
    } else if is_bordered || inner.len() < pieces.len() && alphabet.cells(inner).is_err() {
        // Cells that are padded as the borders are do not make rows.
        let are_cells = pieces[0] == " " && inner.len() > 9 && alphabet.cells(inner).is_ok();
        let trimmed: Vec<&str> = inner.iter().map(|piece| piece.trim()).collect();
        offer_pieces(if are_cells { &trimmed } else { inner }, readings);
    }
    if is_bordered && pieces[0].len() == 2 && line.ends_with(" | ") {
        offer_pieces(&pieces[..pieces.len() - 1], readings);
    }
    offer_pieces(&pieces, readings);
}

/// One row to a line, with any labels and decoration.
fn offer_lines(lines: &[&str], readings: &mut Readings) {
    let marks = readings.reader.alphabet.0.get(..2).unwrap_or_default();
    let is_faint = |line: &&str| {
        let others = if line.contains("---") { " \t|+:,.'/\\" } else { " \t|+:," };
        line.chars().all(|c| is_stroke(c) || others.contains(c))
            && !marks.iter().any(|mark| line.contains(mark))
    };
    let faint = &lines.iter().copied().filter(is_faint).collect::<Vec<_>>();
    match lines.len() {
        0 => {}
        1 => offer_line(lines[0], readings),
        MAX_LINES.. => readings.offer(0, || refuse!("the text has too many lines for a board")),
        _ => labels::offer(Drawing { lines, faint, ..Drawing::default() }, readings),
    }
}

pub fn offer_cuts(drawing: Drawing, readings: &mut Readings) {
    let (Drawing { lines, faint, oddness, .. }, alphabet) = (drawing, &readings.reader.alphabet);
    let solid = || lines.iter().filter(|line| !faint.contains(line));
    let has_spaces = solid().any(|line| line.contains(' ')) || lines.iter().any(|l| is_void(l));
    // A comma in a few rows alone is a slip, but trimmed rows may have lost their tabs.
    let holders = |c| solid().filter(|line| line.contains(c)).count();
    let parts_cells = |&c: &char| match c {
        ',' | ';' if 2 * holders(c) < solid().count() => false,
        '\t' if drawing.header.trim().contains(c) && holders(c) > 0 => true,
        _ => separates(c, lines, alphabet),
    };
    if let Some(separator) = "|,;\t".chars().find(parts_cells) {
        offer_unframed(drawing, readings);
        return rows::offer(Drawing { cut: Cut::At(separator), ..drawing }, readings);
    } else if !has_spaces || solid().any(|line| alphabet.shows_blanks(line)) {
        return rows::offer(drawing, readings);
    }
    // Spaces only part the cells of a full board if they line up.
    let sets = |line: &&str| line.trim_end().replace(|c| c != ' ', "X");
    let model = solid().next().map(sets).unwrap_or_default();
    let lines_up = |line: &&str| sets(line) == model || line.contains(is_stroke);
    let is_full = model.matches('X').count() >= MIN_SIDE && lines.iter().all(lines_up);
    for (cut, is_odd) in [(Cut::Characters, is_full), (Cut::Words, !is_full)] {
        let oddness = oddness + when(is_odd, FAR_FETCHED);
        rows::offer(Drawing { cut, oddness, ..drawing }, readings);
    }
}

/// What stands between the pipes, if they are only at the ends of the lines.
fn offer_unframed<'a>(drawing: Drawing<'a>, readings: &mut Readings) {
    let inside = |line: &'a str| {
        let line = line.trim_start().strip_prefix('|').unwrap_or(line);
        line.trim_end().strip_suffix('|').unwrap_or(line)
    };
    let is_walled = |line: &&'a str| line.contains('|') && !inside(line).contains('|');
    let (walled, rules): (Vec<&str>, Vec<&str>) =
        drawing.lines.iter().copied().partition(is_walled);
    let is_rule = |line: &&str| drawing.faint.contains(line) && !line.ends_with(" |");
    let Some(row) = walled.first().filter(|_| rules.iter().all(is_rule)) else { return };
    // The pipes may also stand around the middle one of three columns.
    let widths: Vec<usize> = row.split('|').map(length).collect();
    let is_centred = walled.iter().all(|line| !columns::is_off_centre(inside(line)));
    let is_crossed = |rule: &&str| rule.trim_matches(|c| !is_stroke(c)).contains(columns::is_joint);
    let is_even = matches!(widths[..], [a, b, c] if a == b && is_centred || 2 * c >= b);
    let oddness = drawing.oddness + when(is_even || rules.iter().any(is_crossed), UNUSUAL + SLIGHT);
    let lines = &walled.iter().map(|line| inside(line)).collect::<Vec<_>>();
    let is_empty = |line: &&str| is_void(line) || !line.contains(|c| !is_stroke(c) && c != ' ');
    let faint = &lines.iter().copied().filter(is_empty).collect::<Vec<_>>();
    offer_cuts(Drawing { lines, faint, is_framed: true, header: "", oddness, ..drawing }, readings);
}
