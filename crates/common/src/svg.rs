//! A page as one SVG picture, wide like a slide.

use crate::page::{Block, Page, Panel, Tile, Tone, wrap};
use crate::text::beside;

const MARGIN: usize = 24;
const LINE: usize = 18;
const TILE: usize = 20;
/// Wide enough for a character of any 13-pixel monospace font.
const CHARACTER: usize = 8;
const NARROWEST_PANEL: usize = 23 * CHARACTER;
const NARROWEST_COLUMN: usize = 36 * CHARACTER;
const STYLE: &str = "text{font:13px 'DejaVu Sans Mono',Menlo,Consolas,monospace;fill:#1f2933}\
    .title{font-size:20px;font-weight:bold}.heading{font-weight:bold;fill:#0b5394}\
    .tile{text-anchor:middle}.lit{text-anchor:middle;fill:#fff}";

pub fn draw(page: &Page) -> String {
    let mut canvas = Canvas { body: String::new(), x: MARGIN, y: MARGIN };
    canvas.line(&page.title, "title");
    let top = canvas.y + LINE / 2;
    let mut bottom = top;
    for blocks in &page.columns {
        let width = blocks.iter().map(width).fold(NARROWEST_COLUMN, usize::max);
        canvas.y = top;
        for block in blocks {
            canvas.block(block, width);
        }
        canvas.x += width + MARGIN;
        bottom = bottom.max(canvas.y);
    }
    let (width, height) = (canvas.x, bottom + MARGIN / 2);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n<style>{STYLE}</style>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        escaped(&page.title),
        canvas.body
    )
}

fn width(block: &Block) -> usize {
    match block {
        Block::Heading(text) => text.len() * CHARACTER,
        Block::Prose(_) | Block::Legend(_) => 0,
        Block::Code(lines) => lines.iter().map(|line| line.len() * CHARACTER).max().unwrap_or(0),
        Block::Tables(tables) => width(&Block::Code(beside(tables))),
        Block::Panels(panels) => panels.iter().map(panel_width).sum(),
    }
}

fn panel_width(panel: &Panel) -> usize {
    ((panel.tiles.ncols() + 1) * TILE).max(NARROWEST_PANEL)
}

/// The drawing so far, and the top left corner of what comes next.
struct Canvas {
    body: String,
    x: usize,
    y: usize,
}

impl Canvas {
    fn block(&mut self, block: &Block, width: usize) {
        match block {
            Block::Heading(text) => {
                self.y += LINE / 2;
                return self.line(text, "heading");
            }
            Block::Prose(text) => {
                wrap(text, width / CHARACTER).iter().for_each(|l| self.line(l, "prose"))
            }
            Block::Legend(_) => return,
            Block::Tables(tables) => beside(tables).iter().for_each(|line| self.line(line, "code")),
            Block::Code(lines) => lines.iter().for_each(|line| self.line(line, "code")),
            Block::Panels(panels) => {
                let (left, top) = (self.x, self.y);
                let label_lines = panels.iter().map(|panel| panel.labels.len()).max().unwrap_or(0);
                for panel in panels {
                    self.y = top;
                    panel.labels.iter().for_each(|label| self.line(label, "label"));
                    self.y = top + label_lines * LINE + 4;
                    self.tiles(panel);
                    self.x += panel_width(panel);
                }
                self.x = left;
            }
        }
        self.y += LINE / 2;
    }

    fn line(&mut self, text: &str, class: &str) {
        let (x, y, text) = (self.x, self.y + LINE - 5, escaped(text));
        self.body += &format!(
            "<text x=\"{x}\" y=\"{y}\" class=\"{class}\" xml:space=\"preserve\">{text}</text>\n"
        );
        self.y += LINE;
    }

    fn tiles(&mut self, panel: &Panel) {
        // Outlines go last, so that no tile covers one.
        let mut outlines = String::new();
        for ((r, c), &Tile { symbol, tone, marked }) in panel.tiles.indexed_iter() {
            let (x, y) = (self.x + c * TILE, self.y + r * TILE);
            let square = format!("<rect x=\"{x}\" y=\"{y}\" width=\"{TILE}\" height=\"{TILE}\"");
            let (fill, class) = match tone {
                Tone::Dead => ("#fff", None),
                Tone::Border => ("#cfd6dd", None),
                Tone::Live => ("#1f2933", Some("lit")),
                Tone::Count => ("#d6e9f8", Some("tile")),
            };
            self.body += &format!("{square} fill=\"{fill}\" stroke=\"#aab4be\"/>");
            if let Some(class) = class {
                let (x, y) = (x + TILE / 2, y + TILE - 5);
                self.body +=
                    &format!("<text x=\"{x}\" y=\"{y}\" class=\"{class}\">{symbol}</text>");
            }
            if marked {
                outlines +=
                    &format!("{square} fill=\"none\" stroke=\"#e8590c\" stroke-width=\"3\"/>");
            }
        }
        self.body += &(outlines + "\n");
        self.y += panel.tiles.nrows() * TILE;
    }
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
