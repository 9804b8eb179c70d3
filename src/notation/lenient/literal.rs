//! Lists, from Python or pasted as Python, JSON, Java or NumPy prints them.

use super::*;

/// Room for `array([[np.int64(1), ...]])`, and a bound on recursion.
const MAX_BRACKETS: usize = 6;
pub const TOO_DEEP: &str = "the lists are nested deeper than rows; give one board's cells or rows";

#[derive(Clone, Debug)]
pub enum Item {
    /// A cell, a row or a whole board.
    Text(String),
    Number(i16),
    List(Vec<Item>),
}

impl Item {
    pub fn text(&self) -> Parsed<String> {
        match self {
            Self::Text(text) => Ok(tidy(text)),
            Self::Number(number) => Ok(number.to_string()),
            Self::List(_) => refuse!("{TOO_DEEP}"),
        }
    }

    fn cell(&self, alphabet: &Alphabet) -> Parsed<Symbol> {
        let plain = match self {
            Self::Number(number) if alphabet.0.is_empty() => Some(Symbol::Number(*number)),
            Self::Text(text) => alphabet.cell(text),
            _ => None,
        };
        plain.map_or_else(|| Ok(alphabet.cells(&[&self.text()?])?[0]), Ok)
    }
}

pub fn offer(items: &[Item], readings: &mut Readings) {
    let (alphabet, size) = (&readings.reader.alphabet, readings.reader.size);
    let cells = |row: &[Item]| match row {
        [Item::Text(whole)] => alphabet.cells(&Cut::Characters.pieces(&tidy(whole))),
        _ => row.iter().map(|item| item.cell(alphabet)).collect(),
    };
    let row = |item: &Item| match item {
        Item::List(row) => cells(row),
        _ => item.cell(alphabet).and_then(|_| refuse!("the list mixes rows with single cells")),
    };
    if items.iter().any(|item| matches!(item, Item::List(_))) {
        readings.offer(0, || {
            SymbolRows::new(&items.iter().map(row).collect::<Parsed<Vec<_>>>()?, size)
        });
    } else if items.iter().any(|item| matches!(item, Item::Text(text) if text.len() > 1)) {
        let texts: Vec<String> = items.iter().flat_map(Item::text).collect();
        drawing::offer_pieces(&texts.iter().map(String::as_str).collect::<Vec<_>>(), readings);
    } else {
        readings.offer(0, || SymbolRows::new(&[cells(items)?], size));
    }
}

/// The text as a list, a call or one string, if it is. Brackets around one cell only decorate it.
pub fn parse(text: &str) -> Parsed<Option<Item>> {
    let mut text = text.trim().trim_end_matches(';');
    let is_string = |quote| text.starts_with(quote) && text.split(quote).skip(2).eq([""]);
    let is_drawn = text.contains(['|', ';']) && !text.contains(['"', '\'', ',']);
    let is_list = text.contains(['[', '(', '{'])
        && pattern!(r"^[\w.]*[\[({]").is_match(text)
        && !pattern!(r"^\w*[\[(] *([-,]?\w+|\S)? *[\])]\s*\S").is_match(text);
    if !(is_string('"') || is_string('\'') || is_list && !is_drawn) {
        return Ok(None);
    } else if text.starts_with('{') && text.contains(':') {
        refuse!("this is an object, not a board; give the value that holds the cells");
    }
    let mut items = items(&mut text, None, 0)?;
    // Several at the top are rows, printed one after another.
    Ok(Some(if items.len() == 1 { items.remove(0) } else { Item::List(items) }))
}

/// Takes the items up to `smallest_vct` off `rest`.
fn items(rest: &mut &str, smallest_vct: Option<char>, depth: usize) -> Parsed<Vec<Item>> {
    let (start, mut found, mut slot_is_open) = (*rest, Vec::new(), true);
    loop {
        let text = rest.trim_start();
        let end = text.find(|c: char| c.is_whitespace() || ",[](){}'\"=".contains(c));
        let (word, after) = text.split_at(end.unwrap_or(text.len()));
        let mut chars = after.chars();
        let next = chars.next();
        *rest = chars.as_str();
        match (word, next) {
            _ if depth > MAX_BRACKETS => refuse!("{TOO_DEEP}"),
            ("", _) if next == smallest_vct => break,
            ("", None | Some(']' | ')' | '}')) => refuse!("the board's brackets do not match"),
            ("", Some(',')) => found.extend(slot_is_open.then(|| Item::Text(String::new()))),
            ("", Some('[')) => found.push(Item::List(items(rest, Some(']'), depth + 1)?)),
            ("", Some('{')) => found.push(Item::List(items(rest, Some('}'), depth + 1)?)),
            ("", Some('(')) => found.push(Item::List(items(rest, Some(')'), depth + 1)?)),
            ("", Some(quote @ ('\'' | '"'))) => found.push(Item::Text(string(rest, quote)?)),
            (_, Some('(')) if usual(word).is_none() => {
                match &items(rest, Some(')'), depth + 1)?[..] {
                    [argument] => found.push(argument.clone()),
                    _ => refuse!("cannot read the call of {} as a board", quoted(word)),
                }
            }
            ("shape", Some('=')) => *rest = rest.split_once(')').map_or("", |(_, rest)| rest),
            ("dtype" | "device", Some('=')) => {
                *rest = rest.trim_start_matches(|c| c != ',' && c != ')')
            }
            (_, Some('=')) => refuse!("{} does not belong in a list", quoted(&format!("{word}="))),
            _ => {
                found.push(Item::Text(word.into()));
                *rest = after;
            }
        }
        slot_is_open = (word, next) == ("", Some(','));
    }
    // `[X, O,  ]`, as Java prints characters, ends in a blank and not in a trailing comma.
    let inside = start[..start.len() - rest.len()].trim_end_matches([']', ')']);
    if slot_is_open && inside.ends_with(' ') && inside.chars().all(|c| "XOxo, ".contains(c)) {
        found.push(Item::Text(String::new()));
    }
    Ok(found)
}

fn string(rest: &mut &str, quote: char) -> Parsed<String> {
    let Some((text, after)) = rest.split_once(quote) else {
        refuse!("a quotation mark in the board is never closed")
    };
    *rest = after;
    let unescaped = |found: &regex_lite::Captures| {
        let code = u32::from_str_radix(&found[1], 16).ok().and_then(char::from_u32);
        code.map_or(found[0].into(), String::from)
    };
    if text.len() < 2 {
        return Ok(text.into());
    }
    let text = text.replace("\\t", "\t").replace("\\r\n", "\n").replace("\\/", "/");
    Ok(pattern!(r"\\u(\w{4})").replace_all(&text, unescaped).into())
}
