//! Words for how new cells replace old ones.

use veclife_mistakes::Mistake;
use veclife_mistakes::model::{Buffer, Order, Overwrite, Update, Visited, Written};

use super::{Statement, classic, statement};

const NEW_BUFFER: &str = "Make a new buffer in each generation, and write every cell of it.";

pub fn update(update: Update) -> Vec<Statement> {
    let mut said = Vec::from_iter(overwrite(update));
    let unwritten = match update.written {
        Written::All => None,
        Written::Living => Some("A cell that is dead in the new generation"),
        Written::Changed => Some("A cell that does not change"),
        Written::NotWithTwo => Some("A cell with two neighbours"),
        Written::NotStayingDead => Some("A cell that stays dead"),
        Written::NotSurviving => Some("A cell that survives"),
        Written::NotDying => Some("A cell that dies"),
    };
    if update.buffer == Buffer::SharedRow {
        said.push(statement(
            "All rows of the new field are the same row.",
            "[[0] * w] * h makes one row, and a list that holds it h times.",
            "Make each row on its own: [[0] * w for _ in range(h)].",
        ));
    } else if let Some(cell) = unwritten {
        said.push(statement(
            format!("{cell} is not written, so it keeps what the second buffer held before."),
            "The second buffer is used again without being cleared, and one branch writes nothing.",
            NEW_BUFFER,
        ));
    }
    said.extend(visited(update.visited).map(|(part, cause)| {
        let others = if update.buffer == Buffer::Copy { "never change" } else { "die" };
        let what = format!("Only {part} is computed, and the other cells {others}.");
        statement(what, cause, "Apply the rule inside both loops, over range(h) and range(w).")
    }));
    if update.counts_kept.is_some() {
        said.push(statement(
            "The counts of neighbours add up from one generation to the next.",
            "The array of counts is made once, before the loop, and += keeps adding to it.",
            "Set the counts to 0 at the start of each generation.",
        ));
    }
    said
}

fn overwrite(update: Update) -> Option<Statement> {
    const ALIASED: &str = "`field = new` copies nothing. After the first generation, both names \
                           are one array.";
    let order = match update.order {
        Order::Rows => "row by row",
        Order::Columns => "column by column",
        Order::Backwards => "from the last to the first",
    };
    let two_passes = |what| {
        statement(
            what,
            "The neighbours are counted again after some cells have changed.",
            Mistake::OneArray.cure(),
        )
    };
    let unmasked =
        |how| classic(format!("In the two-bit method, a neighbour {how}."), Mistake::Unmasked);
    Some(match update.overwrite {
        Overwrite::Never => return None,
        Overwrite::EachCell if update.from_second => statement(
            format!(
                "From the second generation on, cells are written while they are still being read, {order}."
            ),
            ALIASED,
            NEW_BUFFER,
        ),
        Overwrite::EachCell => classic(
            format!("Cells are written while they are still being read, {order}."),
            Mistake::OneArray,
        ),
        Overwrite::EachRow => {
            classic("Each row is written before the row below it has read it.", Mistake::OneArray)
        }
        Overwrite::Wiped => statement(
            "From the second generation on, the field is cleared before it is read.",
            ALIASED,
            NEW_BUFFER,
        ),
        Overwrite::Code => unmasked("counts as its whole code"),
        Overwrite::CodeIsOne => unmasked("counts only if its whole code is 1"),
        Overwrite::CodeIsNotZero => unmasked("counts if its whole code is not 0"),
        Overwrite::DeathsFirst => two_passes("The deaths happen first, and the births see them."),
        Overwrite::BirthsFirst => two_passes("The births happen first, and the deaths see them."),
    })
}

fn visited(visited: Visited) -> Option<(&'static str, &'static str)> {
    const LEAVES: &str = "A return or a break stands inside a loop over the cells.";
    const OUTSIDE: &str =
        "The rule stands after a loop and not inside it. Look at the indentation.";
    const STEP: &str = "A loop over the cells moves on by 2.";
    const HALF: &str = "A loop over the cells stops halfway.";
    Some(match visited {
        Visited::All => return None,
        Visited::FirstRow => ("the first row", LEAVES),
        Visited::FirstColumn => ("the first column", LEAVES),
        Visited::LastRow => ("the last row", OUTSIDE),
        Visited::LastColumn => ("the last column", OUTSIDE),
        Visited::EvenRows => ("every second row", STEP),
        Visited::EvenColumns => ("every second column", STEP),
        Visited::EvenBoth => ("every second cell of every second row", STEP),
        Visited::TopHalf => ("the top half", HALF),
        Visited::LeftHalf => ("the left half", HALF),
        Visited::Diagonal => ("the diagonal", "zip moves the row and the column on together."),
    })
}
