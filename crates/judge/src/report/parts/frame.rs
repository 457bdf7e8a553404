//! Words for what stands around the step: the loop, the shape and the total.

use veclife_common::wording::counted;
use veclife_mistakes::Mistake;
use veclife_mistakes::model::{Counted, Generations, Integer, Shape, Steps, Total};

use super::{Statement, classic, listed, statement};

const LOOP_K_TIMES: &str = "Loop over range(k) or 0..k. Make each result the field for the \
                                next generation, and count the last field after the loop.";

pub fn generations(Generations { steps, empty_below }: Generations) -> Vec<Statement> {
    const ONE_BUFFER: &str = "Two buffers take turns, and the same one is always counted.";
    const BOUNDS: &str = "The loop has the wrong bounds.";
    let computes = |how_many: &str, cause| {
        statement(format!("The program computes {how_many}."), cause, LOOP_K_TIMES)
    };
    let mut said = Vec::from_iter(match steps {
        Steps::K => None,
        Steps::Plus(more) => {
            let number = counted(more.unsigned_abs().into(), "generation");
            let how_many = format!("{number} too {}", if more > 0 { "many" } else { "few" });
            let cause = if more.abs() == 1 { Mistake::OffByOneGeneration.cause() } else { BOUNDS };
            Some(computes(&how_many, cause))
        }
        Steps::Always(0) => Some(statement(
            "The field never changes: the program prints the population of its input.",
            "The new field is computed and then lost. It is not returned, assigned or swapped.",
            LOOP_K_TIMES,
        )),
        Steps::Always(steps) => Some(computes(
            &format!("{}, whatever k is", counted(steps.into(), "generation")),
            "There is no loop over the generations, or it does not use k.",
        )),
        Steps::AtMostOne => Some(computes(
            "no more than one generation",
            "The buffers are never swapped, so every generation starts from the input. Or the loop \
             ends after its first turn.",
        )),
        Steps::AtLeastOne => Some(computes(
            "one generation when k is 0",
            "The loop tests k only after a generation.",
        )),
        Steps::Twice => Some(computes(
            "twice as many generations as k",
            "The step is made twice in each turn of the loop.",
        )),
        Steps::Half => Some(computes("half as many generations as k", "The loop moves on by 2.")),
        Steps::Even => Some(computes("1 generation too few when k is odd", ONE_BUFFER)),
        Steps::Odd => Some(computes("1 generation too few when k is even", ONE_BUFFER)),
    });
    if empty_below > 0 {
        said.push(statement(
            format!("When k is {}, it counts an empty field.", listed(0..empty_below, "or")),
            "The result is set only inside the loop, or the other buffer is counted.",
            LOOP_K_TIMES,
        ));
    }
    said
}

const HEIGHT_FIRST: &str = "H comes first and is the number of rows. The shape is (h, w), a \
                                cell is [r][c], and a flat index is r * w + c.";

pub fn shape(shape: Shape) -> Statement {
    match shape {
        Shape::Square => statement(
            "Only a square in the top left corner of the field is used.",
            "One size is used for both directions, or zip stops at the shorter one.",
            HEIGHT_FIRST,
        ),
        _ => statement(
            "Height and width are exchanged: the cells are cut into W rows of H.",
            "The first line is read as W H, or the cells are reshaped to (w, h).",
            HEIGHT_FIRST,
        ),
    }
}

const COUNT_ONCE: &str = "Count the live cells of the H by W field once, after the last \
                              generation, starting from 0.";

pub fn total(Total { counted, integer }: Total) -> Vec<Statement> {
    const PADDED: &str = "The sum covers the padded array and not only the field inside it.";
    const PER_ROW: &str =
        "The loop over the rows sets the total where it should add to it, or ends early.";
    let counts =
        |what: &str, cause| Some(statement(format!("The total counts {what}."), cause, COUNT_ONCE));
    let mut said = Vec::from_iter(match counted {
        Counted::Live => None,
        Counted::Dead => counts("the dead cells", "The last count tests for the wrong value."),
        Counted::DeadWithBorder => counts(
            "the dead cells, with those of the border",
            "The last count tests for the wrong value, and covers the padded array.",
        ),
        Counted::LiveWithBorder => counts("the cells of the border as alive", PADDED),
        Counted::LiveWithBorderBirths => counts("cells that were born in the border", PADDED),
        Counted::LivePlus(more) => counts(
            if more > 0 { "one cell too many" } else { "one cell too few" },
            "The count does not start from 0.",
        ),
        Counted::LiveTimes(factor) => counts(
            &format!("each live cell {factor} times"),
            "A live cell is stored as a number other than 1, and the numbers are added up.",
        ),
        Counted::SinceGeneration(_) => counts(
            "the live cells of all generations together",
            "The count is made inside the loop, and is never set back to 0.",
        ),
        Counted::FirstRow => counts("only the first row", PER_ROW),
        Counted::LastRow => counts("only the last row", PER_ROW),
        Counted::RowsWithLife => {
            counts("the rows that have a live cell", "The count is over rows, not over cells.")
        }
    });
    let overflows = |largest: u32| format!("The total overflows after {largest}.");
    let short = |largest| {
        statement(overflows(largest), "The total is added up in 16 bits.", Mistake::U8Total.cure())
    };
    said.extend(match integer {
        Integer::Wide => None,
        Integer::U8 => Some(classic(overflows(255), Mistake::U8Total)),
        Integer::I8 => Some(classic(overflows(127), Mistake::U8Total)),
        Integer::U16 => Some(short(65535)),
        Integer::I16 => Some(short(32767)),
    });
    said
}
