//! The code cells of a Jupyter notebook. Python decides what in them is Python.

use serde::Deserialize;
use serde_json::Value as Json;
use veclife_common::wording::printable;

use super::Cell;

const FORMAT: u64 = 4;
const SAVE_AGAIN: &str = "Open it in Jupyter or Colab, and save it again as .ipynb";

#[derive(Deserialize)]
struct StoredCell {
    cell_type: String,
    source: Text,
    /// Only a live notebook has it.
    origin: Option<Origin>,
}

#[derive(Deserialize)]
struct Origin {
    number: Option<usize>,
    name: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

/// All the code as one text, and where each cell starts in it.
pub(super) fn code(file: &str) -> Result<(String, Vec<Cell>), String> {
    let (mut code, mut cells, mut first_line) = (String::new(), Vec::new(), 1);
    for (number, cell) in (1..).zip(stored_cells(file)?) {
        let cell = StoredCell::deserialize(cell)
            .map_err(|_| format!("cell {number} of the notebook has no type or no text"))?;
        if cell.cell_type != "code" {
            continue;
        }
        let stored = Origin { number: Some(number), name: format!("cell {number}") };
        let Origin { number, name } = cell.origin.unwrap_or(stored);
        cells.push(Cell { number, name: printable(&name), first_line });
        let text = match cell.source {
            Text::Whole(text) => text,
            Text::Lines(lines) => lines.concat(),
        };
        for line in text.replace("\r\n", "\n").split(['\n', '\r']) {
            code += &format!("{line}\n");
            first_line += 1;
        }
    }
    Ok((code, cells))
}

fn stored_cells(file: &str) -> Result<Vec<Json>, String> {
    let mut notebook: Json = serde_json::from_str(file).map_err(|error| {
        let found = match file.trim_start().chars().next() {
            None => "the file is empty, so it is not a notebook",
            Some('<') => "the file is a web page, and not a notebook",
            Some('{') => {
                let damage = if error.is_eof() { "cut off" } else { "damaged" };
                return format!(
                    "the notebook is {damage} at line {} of its file. A whole copy is needed",
                    error.line()
                );
            }
            Some(_) => {
                return "the file is not a notebook. If it is Python, its name must end in .py"
                    .into();
            }
        };
        format!("{found}. {SAVE_AGAIN}")
    })?;
    match (notebook["nbformat"].as_u64(), notebook.get_mut("cells").map(Json::take)) {
        (Some(format), _) if format != FORMAT => {
            Err(format!("the notebook has format {format}, and today's is {FORMAT}. {SAVE_AGAIN}"))
        }
        (_, Some(Json::Array(cells))) => Ok(cells),
        _ => Err(format!("the file has no list of cells, so it is not a notebook. {SAVE_AGAIN}")),
    }
}
