//! Taking off what stands around a board: colours, fences, captions, prefixes and settings.

use super::*;

/// Drops colours and invisible characters, and leaves one kind of line break, space and pipe.
pub fn tidy(text: &str) -> String {
    if text.bytes().all(|c| c.is_ascii() && !matches!(c, b'\r' | 0x1B | b'\\' | b'&' | b'<')) {
        return text.into();
    }
    // Stones stand on the crossings of the lines, so a crossing is an empty cell.
    let is_go_board = text.contains('┼') && !text.contains(['│', '|', '┃', '║']);
    let plain = |c| match c {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => None,
        '\u{FE0E}' | '\u{FE0F}' | '\u{20E3}' => None,
        '\r' => Some('\n'),
        '\u{A0}' | '\u{2002}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '│' | '┃' | '║' | '┆' | '┊' | '¦' | '｜' => Some('|'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '−' => Some('-'),
        '─'..='╋' if is_go_board => Some(if c < '┌' { ' ' } else { '+' }),
        c => Some(c),
    };
    let mut text = text.replace("\r\n", "\n").replace("&nbsp;", " ").replace("<br>", "\n");
    if text.contains('\x1b') {
        text = pattern!(r"\x1b\[[0-9;]*m").replace_all(&text, "").into();
    }
    if text.contains("\\begin{") {
        let latex =
            pattern!(r"\\(begin|end)\{\w+\}(\{[lcr|]+\})?|\\(hline|text\w*|quad|[\[\]])|[${}\n]");
        text = latex.replace_all(&text.replace("\\\\", "\r"), "").replace('&', ",");
    }
    // A backslash and an n is how a line break reaches a command or a table's cell.
    text.replace("\\n", "\n").replace("\\_", "_").chars().filter_map(plain).collect()
}

/// The board alone. What the rest says of it goes to `reader`.
pub fn unwrapped(text: &str, reader: &mut Reader) -> Parsed<String> {
    check_length(text.len())?;
    let outer = unprefixed(unnamed(text), &reader.alphabet);
    let inner = unprefixed(unfenced(unnamed(&outer)), &reader.alphabet);
    let mut text = unnamed(&inner);
    // OpenSpiel's gomoku starts with the side to move.
    if let Some((side @ ("B" | "W"), stones)) = text.trim_start().split_once('\n') {
        let turn = Some(if side == "B" { X } else { O });
        reader.settings = reader.settings.merged_with(Settings { turn, ..Settings::default() })?;
        (text, reader.alphabet) = (stones, Alphabet::new(["b", "w", "."])?);
    }
    // Inside quotes, the settings are read when the quotes have come off.
    while let Some((rest, word)) = text.trim_end().rsplit_once([' ', '\n', '\t'])
        && let Some((name, value)) =
            word.split_once('=').filter(|_| !word.ends_with(['"', '\'', ')']))
    {
        let own = match (name.to_lowercase().as_str(), value.parse()) {
            ("turn", _) => Settings { turn: Some(read_player(value)?), ..Settings::default() },
            ("k", Ok(k)) => Settings { k: Some(k), ..Settings::default() },
            ("rule", _) => {
                Settings { rule: Some(crate::Rule::named(value)?), ..Settings::default() }
            }
            ("k", _) => refuse!("k must be a small whole number, not {}", quoted(value)),
            _ => break,
        };
        (text, reader.settings) = (rest, reader.settings.merged_with(own)?);
    }
    Ok(text.into())
}

/// Takes off what starts every line, up to a sign of a quotation, a comment, a log or a bullet.
fn unprefixed(text: &str, alphabet: &Alphabet) -> String {
    let filled = || text.lines().map(str::trim_start).filter(|line| !line.is_empty());
    let first = filled().next().unwrap_or("");
    let shared = |line: &str| first.bytes().zip(line.bytes()).take_while(|(a, b)| a == b).count();
    let start = first.get(..filled().map(shared).min().unwrap_or(0)).unwrap_or("");
    // A bullet could be a blank, unless the rows use another or have pipes.
    let is_bullet =
        |sign| text.matches(sign).count() == filled().count() && text.contains(['.', '_', '|']);
    let prefix = match start.split_once(' ') {
        Some((sign @ ("-" | "*" | ";"), rest)) if is_bullet(sign) && !rest.contains('|') => sign,
        Some(("--", _)) => "--",
        _ if filled().count() >= MIN_SIDE => start.trim_end_matches(|c| !">#/%:".contains(c)),
        _ => &start[..start.find(|c| !">#".contains(c)).unwrap_or(0)],
    };
    if prefix.is_empty() || alphabet.0.iter().any(|own| !own.is_empty() && prefix.ends_with(own)) {
        return text.into();
    }
    let rests = || text.lines().map(|line| line.trim_start().strip_prefix(prefix).unwrap_or(""));
    let gap = usize::from(rests().all(|rest| rest.is_empty() || rest.starts_with(' ')));
    rests().map(|rest| rest.get(gap..).unwrap_or("")).collect::<Vec<_>>().join("\n")
}

/// A line of talk such as `Here is the board:` or `Move 12`. One that might give the turn or `k` is
/// none, so its only numbers are those that say what they count.
fn is_remark(line: &str) -> bool {
    let hint = pattern!(r"(?i)\b([xo]\b|black|white|cross|nought|first|start|row|none|null|empty)");
    let label = pattern!(r"(?i)\b((moves?|ply|step|round)( number)? ?[:=]?|game)[ #*]*\d+\b\.?");
    // `Turn: 2` could name a player, but a larger number counts.
    let count = pattern!(r"(?i)\b(\d+ (moves?|plies)|turn[ :=#]*([3-9]|[1-9]\d+))\b\.?");
    let talk = pattern!(r"^[*# ]*[A-Z][a-z][A-Za-z' ,.!:-]*[:!?]\**\s*$");
    // Most lines are rows, which have no word.
    let has_word = line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    has_word
        && !hint.is_match(line)
        && talk.is_match(&count.replace_all(&label.replace_all(line, "Count:"), "Count:"))
}

/// What stands between remarks, and follows `Board:` or `self.grid =`.
fn unnamed(text: &str) -> &str {
    let opening = text.trim_start().split_once('\n').filter(|(line, _)| is_remark(line));
    let text = opening.map_or(text, |(_, rest)| rest);
    let closing = text.trim_end().rsplit_once('\n').filter(|(_, line)| is_remark(line));
    let text = closing.map_or(text, |(rest, _)| rest);
    if !text.contains([':', '=']) {
        return text;
    }
    let assignment = pattern!(r#"^\s*[\w$][\w$ .:,|*<>\[\]]*=\s*([\[({"']|[\w.]+\()"#);
    let title = pattern!(r"(?i)^(?:\s*(?:the|current|game|board|position|state|grid))+ *:[ \n]?()");
    let found = assignment.captures(text).or_else(|| title.captures(text));
    found.and_then(|found| found.get(1)).map_or(text, |value| &text[value.start()..])
}

/// What stands inside a Markdown code fence, code span or Python triple quotes.
fn unfenced(text: &str) -> &str {
    let within = |fence| text.trim().strip_prefix(fence)?.strip_suffix(fence);
    let inside = ["```", "~~~", "\"\"\"", "'''", "`"].into_iter().find_map(within);
    // A first word that no row could be names the language, and the closing fence may be indented.
    let body = pattern!(r"^(?:(?:\w*(?i:[acdf-np-wyz])\w*)?[ \t]*\n)?((?s:.*?))(?:\n[ \t]*)?$");
    inside.and_then(|inside| body.captures(inside)?.get(1)).map_or(text, |body| body.as_str())
}

/// The drawing without the brackets of `(X)` and `[X][ ][O]`, the words of `Row 1`, and the notes
/// that `tictactoe analyze` puts in free cells.
pub fn unannotated(text: &str) -> String {
    if !text.bytes().any(|byte| b"[()lw".contains(&byte)) {
        return text.into();
    }
    let free = pattern!(r"\[ *\]|(\d+: )?((win|loss)( in)? \d+|draw)").replace_all(text, " None ");
    let words = pattern!(r"[Rr]ow |[Cc]ol(umn)? |\(index\)|\[,|,\]");
    words.replace_all(&free, "").replace(['[', ']', '(', ')'], " ")
}
