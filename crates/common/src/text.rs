//! A page for a terminal of 80 columns. Colour adds nothing that the characters do not say.

use super::page::{Block, Entry, Page, Panel, Table, Tile, Tone, wrap};

pub const WIDTH: usize = 79;
const BOLD: &str = "1";

pub fn draw(page: &Page, colour: bool) -> String {
    let mut paragraphs = vec![styled(&page.title, BOLD, colour)];
    let mut after_heading = false;
    for block in page.columns.iter().flatten() {
        let lines = match block {
            Block::Heading(text) => vec![styled(text, BOLD, colour)],
            Block::Prose(text) => wrap(text, WIDTH),
            Block::Code(lines) => lines.iter().map(|line| format!("  {line}")).collect(),
            Block::Tables(tables) => {
                beside(tables).iter().map(|line| format!("  {line}")).collect()
            }
            Block::Legend(text) => vec![format!(" {text}")],
            Block::Panels(panels) => side_by_side(panels, colour),
        };
        let text = lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n");
        match paragraphs.last_mut() {
            Some(heading) if after_heading => *heading += &format!("\n{text}"),
            _ => paragraphs.push(text),
        }
        after_heading = matches!(block, Block::Heading(_));
    }
    paragraphs.join("\n\n") + "\n"
}

pub fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n"
}

/// Wraps text in a terminal's graphic code.
pub fn styled(text: &str, code: &str, colour: bool) -> String {
    if colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
}

/// Two texts merged, with `-` or `+` before each line that only one of them has.
#[cfg(feature = "cli")]
pub fn difference(before: &str, after: &str, colour: bool) -> String {
    use similar::{ChangeTag, TextDiff};
    let lines = TextDiff::from_lines(before, after);
    let shown =
        lines.iter_all_changes().map(|change| match (change.tag(), change.value().trim_end()) {
            (ChangeTag::Equal, line) => format!("  {line}\n"),
            (ChangeTag::Delete, line) => styled(&format!("- {line}"), "31", colour) + "\n",
            (ChangeTag::Insert, line) => styled(&format!("+ {line}"), "32", colour) + "\n",
        });
    shown.collect()
}

/// As many tables in a row as fit.
pub(crate) fn beside(tables: &[Table]) -> Vec<String> {
    const GAP: usize = 4;
    let mut lines: Vec<String> = Vec::new();
    let (mut top, mut left) = (0, 0);
    for table in tables.iter().map(table_lines) {
        let width = table.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        if left > 0 && left + width > WIDTH - 2 {
            (top, left) = (lines.len() + 1, 0);
        }
        lines.resize(lines.len().max(top + table.len()), String::new());
        for (line, part) in lines[top..].iter_mut().zip(table) {
            *line = format!("{line:left$}{part}");
        }
        left += width + GAP;
    }
    lines
}

/// A star follows each marked entry.
fn table_lines(Table { title, rows }: &Table) -> Vec<String> {
    let width = rows.iter().flatten().map(|entry| entry.text.chars().count()).max().unwrap_or(0);
    let entry = |Entry { text, is_marked }: &Entry| {
        format!("{text:>width$}{}", if *is_marked { "* " } else { "  " })
    };
    let line = |row: &Vec<Entry>| row.iter().map(entry).collect::<String>().trim_end().to_owned();
    [title.clone()].into_iter().chain(rows.iter().map(line)).collect()
}

fn side_by_side(panels: &[Panel], colour: bool) -> Vec<String> {
    let widest = panels.iter().map(|panel| 2 * panel.tiles.ncols() + 1).max().unwrap_or(0);
    let pitch = (WIDTH / 3).max(widest + 1);
    let label_lines = panels.iter().map(|panel| panel.labels.len()).max().unwrap_or(0);
    let rows = panels.iter().map(|panel| panel.tiles.nrows()).max().unwrap_or(0);
    let mut lines = vec![String::new(); label_lines + rows];
    for panel in panels {
        for (index, line) in lines[..label_lines].iter_mut().enumerate() {
            *line +=
                &format!(" {:1$}", panel.labels.get(index).map_or("", String::as_str), pitch - 1);
        }
        let mut rows = panel.tiles.rows().into_iter();
        for line in &mut lines[label_lines..] {
            // Below a short panel, an empty row keeps the next panel in its place.
            let row = rows.next().map_or(Vec::new(), |row| row.to_vec());
            *line += &row_of_tiles(&row, colour);
            *line += &" ".repeat(pitch - 2 * row.len() - 1);
        }
    }
    lines
}

/// Tiles one space apart. Brackets take the place of the spaces around a marked run.
fn row_of_tiles(tiles: &[Tile], colour: bool) -> String {
    let mut line = String::new();
    let mut open = false;
    for tile in tiles {
        line.push(match (open, tile.marked) {
            (false, true) => '[',
            (true, false) => ']',
            _ => ' ',
        });
        open = tile.marked;
        let code = match (tile.marked, tile.tone) {
            (true, _) => "1;31",
            (_, Tone::Live) => "1;32",
            (_, Tone::Count) => "36",
            (_, Tone::Dead | Tone::Border) => "2",
        };
        line += &styled(&tile.symbol.to_string(), code, colour);
    }
    line.push(if open { ']' } else { ' ' });
    line
}
