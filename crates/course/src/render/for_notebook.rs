//! Pages for the Python module: as text, and as HTML that suits a light or a dark notebook.

use serde_json::Value as Json;
use veclife_common::page::{Block, Entry, Page, Panel, Table, Tile, Tone};
use veclife_common::svg::escaped;
use veclife_common::text;

use crate::Verdict;

/// In Python, the command's flags are keyword arguments.
const KEYWORDS: [(&str, &str); 5] = [
    ("--save-failure FILE.pkl", "`save_failure=\"input.pkl\"`"),
    ("--rtol", "`rtol=`"),
    ("--atol", "`atol=`"),
    ("--sizes", "`sizes=`"),
    ("--time-limit", "`time_limit=`"),
];

/// A notebook may drop a style sheet, so each element has its own style. Greys are see-through.
const CODE: &str = "margin:.5em 0;padding:.5em .8em;background:rgba(128,128,128,.12);\
                    color:inherit;overflow-x:auto;white-space:pre";
const ENTRY: &str = "padding:.15em .5em;text-align:right;white-space:pre;\
                     border:1px solid rgba(128,128,128,.4);font-family:monospace";
const MARKED: &str = ";background:rgba(229,57,53,.35);font-weight:bold";

/// Adds the keys `text` and `html` to an object. A page with a verdict gets its colour.
pub fn add_views(object: &mut Json, pages: Vec<(Page, Option<Verdict>)>, picture: &str) {
    let (mut texts, mut html) = (Vec::new(), String::new());
    for (mut page, verdict) in pages {
        for block in page.columns.iter_mut().flatten() {
            if let Block::Prose(words) = block {
                *words = KEYWORDS
                    .iter()
                    .fold(words.clone(), |words, (flag, keyword)| words.replace(flag, keyword));
            }
        }
        texts.push(text::draw(&page, false));
        html += &draw(&page, verdict);
    }
    object["text"] = texts.join("\n").into();
    // Both classes keep MathJax away from a `$` in the user's text.
    object["html"] =
        format!("<div class='tex2jax_ignore mathjax_ignore'>{html}{picture}</div>").into();
}

fn draw(page: &Page, verdict: Option<Verdict>) -> String {
    let colour = match verdict {
        None => "rgba(128,128,128,.4)",
        Some(Verdict::Ok) => "#2e9e44",
        Some(Verdict::Todo | Verdict::NotVectorised | Verdict::Wasteful) => "#e69f00",
        Some(_) => "#e53935",
    };
    let blocks: String = page.columns.iter().flatten().map(block).collect();
    format!(
        "<div style='border-left:4px solid {colour};padding:.1em 1em;margin:.6em 0;max-width:54em'>\
         <p style='margin:.4em 0;font-size:1.15em'><b>{}</b></p>{blocks}</div>",
        escaped(&page.title)
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => {
            format!("<p style='margin:1em 0 .2em'><b>{}</b></p>", escaped(text))
        }
        Block::Prose(text) => format!("<p style='margin:.5em 0'>{}</p>", with_code(text)),
        Block::Code(lines) => format!("<pre style='{CODE}'>{}</pre>", escaped(&lines.join("\n"))),
        Block::Tables(tables) => side_by_side(tables.iter().map(table).collect()),
        Block::Panels(panels) => side_by_side(panels.iter().map(panel).collect()),
        Block::Legend(text) => {
            format!("<p style='margin:.3em 0;white-space:pre-wrap'>{}</p>", escaped(text))
        }
    }
}

fn side_by_side(html: String) -> String {
    format!("<div style='display:flex;flex-wrap:wrap;gap:0 2em'>{html}</div>")
}

fn panel(Panel { labels, tiles }: &Panel) -> String {
    let tile = |&Tile { symbol, tone, marked }: &Tile| {
        let style = match tone {
            _ if marked => MARKED,
            Tone::Live => ";background:rgba(46,158,68,.4)",
            Tone::Count => ";background:rgba(30,136,229,.3)",
            Tone::Dead | Tone::Border => "",
        };
        format!("<td style='{ENTRY}{style}'>{}</td>", escaped(&symbol.to_string()))
    };
    grid(&labels.join(" "), tiles.rows().into_iter().map(|row| row.iter().map(tile).collect()))
}

/// What stands between backticks is code.
fn with_code(text: &str) -> String {
    let pieces = text.split('`').map(escaped).zip([false, true].into_iter().cycle());
    pieces
        .map(|(piece, is_code)| if is_code { format!("<code>{piece}</code>") } else { piece })
        .collect()
}

fn table(Table { title, rows }: &Table) -> String {
    let entry = |Entry { text, is_marked }: &Entry| {
        let (style, note) =
            if *is_marked { (MARKED, " title='This value differs'") } else { ("", "") };
        format!("<td style='{ENTRY}{style}'{note}>{}</td>", escaped(text))
    };
    grid(title, rows.iter().map(|row| row.iter().map(entry).collect()))
}

/// Each row is the HTML of its cells.
fn grid(title: &str, rows: impl Iterator<Item = String>) -> String {
    let row = |cells: String| format!("<tr style='background:none'>{cells}</tr>");
    format!(
        "<div style='margin:.4em 0;overflow-x:auto'>{}\
         <table style='border-collapse:collapse;margin:.2em 0;color:inherit;table-layout:auto'>{}</table></div>",
        escaped(title),
        String::from_iter(rows.map(row))
    )
}
