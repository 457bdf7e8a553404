//! What stands above a table's rows: titles, comments, `H W k` and column labels.

use super::body::Body;
use super::labels::{ColumnLabels, is_name, repeats_one_word};
use super::line::{Line, Separator, is_comment};
use crate::alphabet::Alphabet;
use crate::text::{Span, is_integer, is_letter, may_be_empty, with_unreadable_as_blanks};

#[derive(Default)]
pub struct Head<'a> {
    pub titles: Vec<Span<'a>>,
    /// A line that says `H W k`.
    pub sizes: Option<Line<'a>>,
    pub labels: Option<ColumnLabels<'a>>,
    /// The last line of all these.
    pub end: Option<Span<'a>>,
}

/// Splits a table into its head and its body. Gives `None` if the text has no words.
pub fn split(text: Span<'_>) -> Option<(Head<'_>, Body<'_>)> {
    let mut body = Body::find_or_guess(text)?;
    // `,0,1` and `1 1 0` look like rows until they are compared with what follows.
    let first = body.first;
    if first.filled_words().take(5).count() < 5
        && let Some(below) = Body::find_or_guess(first.span.after())
        && (ColumnLabels::above(below, first).is_some() || gives_the_width(first, below))
    {
        body = below;
    }

    let mut head = Head::default();
    let above = text.before(body.first.span).lines().map(Line::new);
    for line in above.filter(|line| !line.is_empty()) {
        let labels = if is_comment(&line.span) { None } else { ColumnLabels::above(body, line) };
        let spaced = line.separator == Separator::Blanks;
        let sizes = match labels {
            Some(_) => spaced && gives_the_width(line, body),
            None => gives_the_width(line, body) || (has_three_sizes(line) && body.width() != 3),
        };
        if sizes && head.sizes.is_none() {
            head.sizes = Some(line);
        } else if let Some(labels) = labels {
            head.titles.extend(head.labels.replace(labels).map(|earlier| earlier.line.span));
        } else if may_skip(line, body, head.labels.is_some()) {
            head.titles.push(line.span);
        } else {
            // Reading it as a row will name its fault.
            body.first = line;
            break;
        }
        head.end = Some(line.span);
    }
    Some((head, body))
}

fn has_three_sizes(line: Line) -> bool {
    line.filled_length() == 3
        && line.words().take(3).all(|word| is_integer(&word))
        && line.words().take(2).all(|side| &*side != "0")
}

/// Whether the line is `H W k` for these rows. Then it cannot be one of them: it has either
/// another length, or a 3 in it.
fn gives_the_width(line: Line, body: Body) -> bool {
    has_three_sizes(line) && line.words().nth(1).is_some_and(|w| w.parse() == Ok(body.width()))
}

/// Whether a line above the rows is sure to hold no cells.
fn may_skip(line: Line, body: Body, is_below_labels: bool) -> bool {
    // An empty corner would make it a row of labels, which changes how the rows are read.
    let corner_is_in_doubt = matches!(line.separator, Separator::Mark(_))
        && line.filled_words().next().is_some_and(|word| may_be_empty(&word));
    match with_unreadable_as_blanks(&line.span) {
        Some(_) if corner_is_in_doubt => false,
        Some(readable) if readable.trim_matches(' ').is_empty() => true,
        Some(readable) => may_skip(Line::new(Span::whole(&readable)), body, is_below_labels),
        None => is_title(line, body) && !(is_below_labels && is_dead_row(line, body)),
    }
}

/// A row label with nothing but empty cells after it.
fn is_dead_row(line: Line, body: Body) -> bool {
    line.filled_length() == 1
        && line.words().count() == body.first.words().count()
        && matches!(line.separator, Separator::Mark(_))
        && body.column(0).take(1).all(|label| !label.is_empty() && Alphabet::of(label).is_none())
}

/// Whether a line is more like words about the field than like a row with a fault in it.
fn is_title(line: Line, body: Body) -> bool {
    let text = line.span.trim();
    let is_underline = text.len() > 2 && text.chars().all(|c| "-=_~+:| ".contains(c));
    let remark = text.starts_with("# ") && (has_a_word(&text) || !text[1..].contains(['#', '.']));
    if is_underline || remark || body.is_comment(&text) {
        return true;
    }
    let count = |test: &dyn Fn(&str) -> bool| line.filled_words().filter(|w| test(w)).count();
    let (cells, names) = (count(&|word| line.is_cells(word, body.alphabet)), count(&is_name));
    let is_cell = |c: char| c == '.' || body.alphabet.letters().map(char::from).contains(&c);
    let characters = line.filled_words().map(|word| word.chars().count()).sum();
    let unnamed = line.filled_words().filter(|word| !word.starts_with(is_letter));
    let cell_characters: usize = unnamed.map(|word| word.matches(is_cell).count()).sum();
    let mostly_cells = 2 * cell_characters >= characters;

    let row_length = body.first.words().count();
    let same_length = [line.filled_length(), line.words().count()].contains(&row_length);
    match body.first.separator {
        Separator::None if body.width() == 1 => names > 0,
        Separator::None if characters == body.width() => has_a_word(&text),
        Separator::Blanks | Separator::Mark(_)
            if line.separator == body.first.separator && same_length =>
        {
            let repeats = repeats_one_word(line.filled_words().map(Span::as_str));
            names > cells && !repeats && (has_a_word(&text) || !mostly_cells)
        }
        _ => has_a_word(&text) || (!mostly_cells && (names > 0 || line.filled_length() == 1)),
    }
}

/// Whether two different letters stand side by side, which they do not in `.oo.` or `XXX`.
pub fn has_a_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(a, b)| is_letter(a) && is_letter(b) && !a.eq_ignore_ascii_case(&b))
}
