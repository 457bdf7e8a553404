//! The course on a whole terminal: progress at the top, keys at the bottom, and text between them.

use crate::Language;

/// Two lines above the body, and three below it.
pub fn body_rows(rows: usize) -> usize {
    rows.saturating_sub(5).max(1)
}

pub struct Frame<'a> {
    pub language: Language,
    /// How many exercises are done, and how many there are.
    pub progress: (usize, usize),
    pub status: String,
    pub body: &'a str,
    pub keys: &'a str,
}

impl Frame<'_> {
    /// `scroll` is the first line of the body to show. It is lowered if it is past the end.
    pub fn lines(&self, (rows, columns): (usize, usize), scroll: &mut usize) -> Vec<String> {
        let body: Vec<String> = self.body.lines().flat_map(|line| fold(line, columns)).collect();
        let rows = body_rows(rows);
        *scroll = (*scroll).min(body.len().saturating_sub(rows));
        let rule = |more: bool, key: &str| {
            let note = if more { format!("-- more: press {key} ") } else { String::new() };
            format!("{note:-<columns$}")
        };
        let (done, all) = self.progress;
        let bar = format!("[{:.<all$}]", "#".repeat(done));
        let mut lines = vec![
            format!("veclife learn, in {}   {bar} {done} of {all} done", self.language.title()),
            rule(*scroll > 0, "Up"),
        ];
        lines.extend(
            (*scroll..*scroll + rows).map(|row| body.get(row).cloned().unwrap_or_default()),
        );
        lines.extend([
            rule(*scroll + rows < body.len(), "Down"),
            self.status.clone(),
            self.keys.into(),
        ]);
        lines
    }
}

/// Breaks a long line. A line with colour is a short heading, and stays whole.
fn fold(line: &str, columns: usize) -> Vec<String> {
    let characters: Vec<char> = line.chars().collect();
    if characters.len() <= columns || line.contains('\x1b') {
        return vec![line.into()];
    }
    characters.chunks(columns).map(String::from_iter).collect()
}
