//! The ways to choose a drawing's cells among the pieces of its rows.

use super::rows::{FLOOR, Line};
use super::*;

/// Columns, and how odd it is that they are the cells.
type Choice = (Vec<usize>, Oddness);
/// Up to this many cells an oblong is a likely board. Beyond it, nearly all are square.
const SMALL: usize = 64;

pub fn offer(rows: &[&Line], drawing: Drawing, readings: &mut Readings) {
    let count = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let is_ragged = rows.iter().any(|row| row.cells.len() != count);
    let cell = |row: &Line, at: usize| row.cells.get(at).copied().unwrap_or(Space);
    let is_solid = |at: &usize| rows.iter().any(|row| cell(row, *at) != Space);
    let solid: &Vec<usize> = &(0..count).filter(is_solid).collect();
    let shown = |row: &Line| row.cells.iter().copied().filter(|&cell| cell != Space).collect();
    let is_blank = |cell: &Symbol| !matches!(cell, Mark(_) | Space | Number(0));
    let shows_blanks = rows.iter().any(|row| row.cells.iter().any(is_blank));
    let are_apart = |step| solid.len() > 2 && solid.windows(2).all(|at| at[1] - at[0] == step);
    let is_walled = are_apart(2) && drawing.cut == Cut::At('|');
    let is_filled = || rows.iter().all(|row| solid.iter().all(|&at| cell(row, at) != Space));
    // Where no cell is a space, an empty piece is a margin or a gap.
    let is_spelled = shows_blanks && (is_ragged || are_apart(1) && is_filled());
    if drawing.cut != Cut::Words && (is_spelled || is_walled && is_filled()) {
        readings.offer(drawing.oddness, || grid(rows, drawing, shown));
    }
    let is_labelled = drawing.has_row_labels && drawing.columns.is_some();
    let choices = match drawing.cut {
        Cut::At(c) if !is_ragged && count >= MIN_SIDE => of_fields(rows, solid, drawing, c),
        Cut::Characters if !is_ragged || is_labelled => {
            of_characters(rows, solid, drawing, readings.reader.size.is_some())
        }
        _ => return readings.offer(drawing.oddness, || grid(rows, drawing, |r| r.cells.clone())),
    };
    for (columns, own) in choices {
        if solid.iter().all(|at| columns.binary_search(at).is_ok()) {
            let cells = |row: &Line| columns.iter().map(|&at| cell(row, at)).collect();
            readings.offer(drawing.oddness + own, || grid(rows, drawing, cells));
        }
    }
}

fn grid(
    rows: &[&Line],
    drawing: Drawing,
    cells: impl Fn(&Line) -> Vec<Symbol>,
) -> Parsed<SymbolRows> {
    // The last row of an underlined grid has no floor.
    let is_underlined = rows.iter().rev().skip(1).all(|row| row.text.contains('_'));
    let mut rows: Vec<Vec<Symbol>> = rows.iter().map(|row| cells(row)).collect();
    let blank =
        rows.iter().flatten().copied().find(|cell| is_underlined && !matches!(cell, Mark(_)));
    if let (Some(floor @ (FLOOR | Blank('_'))), Some(last)) = (blank, rows.last_mut()) {
        last.iter_mut().filter(|cell| **cell == Space).for_each(|cell| *cell = floor);
    }
    let (grid, width) = (SymbolRows::new(&rows, None)?, rows[0].len());
    let Some(n) = drawing.columns.filter(|&labels| labels != width) else { return Ok(grid) };
    let hint =
        if n + 1 == width && !drawing.has_row_labels { ", or a wrong row label" } else { "" };
    refuse!("the board has {n} column labels but {width} columns{hint}")
}

pub fn is_joint(c: char) -> bool {
    matches!(c, '+' | '|' | '┌'..='╋' | '╒'..='╰')
}

pub fn is_off_centre(piece: &str) -> bool {
    !is_void(piece) && piece.starts_with("  ") != piece.ends_with("  ")
}

/// The piece of a labelled row that holds its first cell: the one under the first column label.
fn first_cell(row: &Line, drawing: Drawing, separator: char, starts_narrow: bool) -> usize {
    let line = if drawing.header.contains(separator) { drawing.header } else { row.text };
    match drawing.header.find(char::is_alphanumeric) {
        // The labels' line may have lost its indentation.
        Some(0) if !drawing.has_row_labels => {
            usize::from(!drawing.header.trim_end_matches(' ').ends_with(separator))
        }
        Some(start) => line.chars().take(start).filter(|&c| c == separator).count(),
        None => usize::from(starts_narrow),
    }
}

/// Between separators, an empty piece may be a cell, a margin, or the gap in a doubled border.
fn of_fields(rows: &[&Line], solid: &[usize], drawing: Drawing, separator: char) -> Vec<Choice> {
    let (last, is_piped) = (rows[0].pieces.len() - 1, separator == '|');
    let widths = |at: usize| rows.iter().map(move |row| length(row.pieces[at]));
    let width = |at: usize| widths(at).max().unwrap_or(0);
    let filled = (1..last).filter(|at| solid.contains(at)).flat_map(widths).min();
    let usual = filled.or((1..last).map(width).max()).unwrap_or(0);
    // An outer cell may lack its padding on the outside, or be trimmed off the line.
    let least = |at| if at % last == 0 { usual.div_ceil(2) } else { usual };
    let is_narrow = |at| is_piped && !solid.contains(&at) && width(at) < least(at);
    let is_trimmed = is_piped && width(last) == 0;
    let is_wide = !is_trimmed && !is_narrow(last);
    // A rule with a joint under every pipe has strokes under the cells alone.
    let is_rule = |rule: &&&str| rule.contains(is_stroke) && rule.matches(is_joint).count() == last;
    let rule = drawing.faint.iter().find(is_rule).map(|rule| rule.trim());
    let has_labels = drawing.columns.is_some() || drawing.has_row_labels;
    let lacks_frame = last == 2 && rows.iter().any(|row| is_off_centre(row.pieces[1]));
    let lacks_border = when(is_trimmed && last > 3 && !solid.contains(&0), UNUSUAL);
    let lone_wall = if is_trimmed { UNUSUAL } else { when(is_narrow(0), SLIGHT) };
    let lone_wall = when(is_piped && !has_labels, lone_wall);
    // ` | ` after every cell leaves a stub. Spaces past whole indents may then be a cell.
    let is_stub = width(last) == 1 && widths(1).all(|width| width > 2);
    let is_likely = is_stub || is_trimmed && drawing.has_row_labels && solid.is_empty();
    let closed = when(is_trimmed || is_wide, if is_likely { SLIGHT } else { UNUSUAL });
    // A small oblong, plainly drawn, outweighs a square, unless that is the far commoner 3x3.
    let is_small = rows.len() > MIN_SIDE && last * rows.len() <= SMALL;
    let holds_cell = is_stub && is_small && rows[1].pieces[0].matches(' ').count() % 4 + 1 == usual;
    let indent = SLIGHT + when(width(0) <= usual, SLIGHT) + when(holds_cell, UNUSUAL);
    let has_two_margins = has_labels && !solid.contains(&0) && !solid.contains(&last);
    let first = has_two_margins.then(|| first_cell(rows[0], drawing, separator, is_narrow(0)));
    let shifted = |left| when(first.is_some_and(|first| first != left), UNUSUAL + SLIGHT);
    // How many pieces are margins on the left and on the right.
    let margins = [
        (0, 0, lacks_border + when(lacks_frame, UNUSUAL)),
        (0, 1, when(!has_labels, lacks_border) + closed + shifted(0)),
        (1, 0, lone_wall + when(is_trimmed || !is_narrow(0), UNUSUAL) + shifted(1)),
        (1, 1, when(is_wide, UNUSUAL).max(when(!is_trimmed && !is_narrow(0), indent))),
        (2, 2, when(is_wide, UNUSUAL)),
    ];
    let choice = |stride, (left, right, mut oddness): (usize, usize, Oddness)| {
        let columns: Vec<usize> = (left..last + 1 - right).step_by(stride).collect();
        let is_cell = |at: usize| columns.binary_search(&at).is_ok();
        if (1..last).any(|at| !is_cell(at) && !is_narrow(at)) {
            // `|X| |O| |X|` is just as well five cells, unless a space follows the last wall too.
            let is_spaced = (left, right, usual, stride) == (1, 1, 1, 2) && width(0) != 1;
            let doubt = when(is_trimmed || width(0) > 0, UNUSUAL + when(is_small, SLIGHT));
            let skipped = if (usual, stride) == (1, 2) { RARE } else { 2 * RARE };
            oddness = if is_spaced { doubt } else { oddness + skipped };
        }
        let defies_left = |rule: &str| rule.starts_with(is_joint) == (left == 0);
        let defies_right = |rule: &str| rule.ends_with(is_joint) == (right == 0) && !is_stub;
        let defies = |rule| defies_left(rule) && !drawing.has_row_labels || defies_right(rule);
        let keeps_narrow = columns.iter().any(|&at| is_narrow(at) && (at < last || !is_trimmed));
        oddness += when(keeps_narrow, RARE) + when(rule.is_some_and(defies), 2 * RARE);
        (is_cell(last - right) && (is_piped || stride + left < 3)).then_some((columns, oddness))
    };
    let choices = [1, 2].map(|stride| margins.map(|ends| choice(stride, ends)));
    choices.into_iter().flatten().flatten().collect()
}

/// With nothing between the cells, a space may be a cell, a margin or a gap.
fn of_characters(rows: &[&Line], solid: &[usize], drawing: Drawing, sized: bool) -> Vec<Choice> {
    let length = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let (height, header) = (rows.len(), drawing.header);
    let every = |stride, first, end| (first..end).step_by(stride).collect::<Vec<usize>>();
    if drawing.is_framed && length % 2 == 1 && length > 5 && solid.iter().all(|at| at % 2 == 1) {
        // `| X   O |`. Its spacing is too regular to be the cells of a large or square board.
        let is_large = length * height > SMALL;
        let is_likely = is_large && length / 2 * height <= SMALL;
        let oddness = when(is_large || length == height, UNUSUAL) + when(is_likely, SLIGHT);
        return vec![(every(1, 0, length), oddness), (every(2, 1, length), 0)];
    }
    let is_label = |at: usize| header.as_bytes().get(at).is_some_and(|&c| c != b' ');
    let are_joined = drawing.columns == Some(header.trim().len());
    let label_ends = (0..header.len()).filter(|&i| is_label(i) && (are_joined || !is_label(i + 1)));
    let tabs = rows[0].pieces.iter().take_while(|&&piece| piece == "\t").count();
    let mut choices = vec![(every(1, tabs, length), 0)];
    choices.extend((length < header.len() + 2).then(|| (label_ends.collect(), 0)));
    for (stride, first) in (1..=8).flat_map(|n| (tabs..length.min(32)).map(move |at| (n, at))) {
        for last in (first..length).step_by(stride).take(MAX_SIDE).skip(2) {
            let (columns, after) = (every(stride, first, last + 1), length - 1 - last);
            let oddness = match sized || drawing.columns.is_some() {
                // Any spacing is as likely as an oblong that fills the lines.
                false => when(columns.len() == height, UNUSUAL),
                true if drawing.is_framed => when(first != after, SLIGHT),
                true if header.is_empty() => when(after >= stride, SLIGHT),
                true => SLIGHT + when(after.max(first) >= stride, SLIGHT),
            };
            choices.push((columns, oddness));
        }
    }
    choices
}
