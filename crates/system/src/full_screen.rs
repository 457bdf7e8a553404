//! The whole terminal, taken over and always given back.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::interrupt::Cleanup;

/// Rows and columns. A terminal that does not know its size says 0.
pub fn window_size() -> (usize, usize) {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (rows.into(), columns.into()),
        _ => (24, 80),
    }
}

pub struct FullScreen {
    restore: Cleanup,
    /// The window's size and the lines, as they were last drawn.
    drawn: ((usize, usize), Vec<String>),
}

impl FullScreen {
    pub fn enter() -> io::Result<FullScreen> {
        let ((), restore) = Cleanup::guard(|| {
            terminal::enable_raw_mode()?;
            Ok(((), || {
                let _ = execute!(io::stdout(), EnableLineWrap, Show, LeaveAlternateScreen);
                let _ = terminal::disable_raw_mode();
            }))
        })?;
        restore
            .unless_done(|| execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap))?;
        Ok(FullScreen { restore, drawn: Default::default() })
    }

    /// Rewrites only the rows that differ, so nothing flickers and selected text stays selected.
    pub fn draw(&mut self, lines: &[String]) -> io::Result<()> {
        let size = window_size();
        let mut frame = Vec::new();
        for row in 0..size.0 {
            if size != self.drawn.0 || lines.get(row) != self.drawn.1.get(row) {
                let line = lines.get(row).map_or("", String::as_str);
                queue!(frame, MoveTo(0, row as u16), Clear(ClearType::CurrentLine), Print(line))?;
            }
        }
        self.drawn = (size, lines.to_vec());
        self.restore.unless_done(|| {
            io::stdout().write_all(&frame)?;
            io::stdout().flush()
        })
    }
}
