//! Pieces of messages: users' text made safe to show, counted nouns and cells.

/// Users' text with its control characters spelt out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// The start of a piece of users' text, in quotes, for a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}\"...", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// A count and its noun: "1 row", "3 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// How a cell is drawn in text.
#[inline]
pub fn symbol(cell: u8) -> char {
    if cell == 0 { '.' } else { '#' }
}
