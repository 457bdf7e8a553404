//! Words for what decides one cell: its neighbours and the rule.

use veclife_mistakes::Mistake;
use veclife_mistakes::model::{CENTRE, CROSS, Counts, Neighbours, Rule, counts};

use super::{Statement, classic, listed, statement};

pub fn neighbours(Neighbours { weights, or_from }: Neighbours) -> Vec<Statement> {
    const DIRECTIONS: [&str; 9] = [
        "north-west",
        "north",
        "north-east",
        "west",
        "",
        "east",
        "south-west",
        "south",
        "south-east",
    ];
    let with = |weight| {
        let cells = (0..9).filter(|&cell| cell != CENTRE && weights[cell] == weight);
        let names: Vec<&str> = cells.map(|cell| DIRECTIONS[cell]).collect();
        let noun = if names.len() == 1 { "neighbour is" } else { "neighbours are" };
        (!names.is_empty()).then(|| format!("The {} {noun}", listed(&names, "and")))
    };
    let (missing, twice) = (with(0), with(2));
    let mut said = Vec::new();
    if (0..9).all(|cell| cell == CENTRE || weights[cell] == CROSS[cell]) {
        said.push(classic(
            "The four diagonal neighbours are not counted.",
            Mistake::FourNeighbours,
        ));
    } else if let Some(missing) = missing {
        let lines = [[0, 1, 2], [6, 7, 8], [0, 3, 6], [2, 5, 8]];
        let only_corners = (0..9).all(|cell| cell == CENTRE || weights[cell] + CROSS[cell] == 1);
        let cause = if only_corners {
            "The test that skips the middle cell says `dr != 0 and dc != 0`, where it needs `or`."
        } else if lines.iter().any(|line| line.iter().all(|&cell| weights[cell] == 0)) {
            "A range or a slice is short on one side: range(-1, 1) and -1..1 stop before 1."
        } else {
            "One of the eight offsets or slices is left out or mistyped, or the test that skips \
             the middle cell skips more."
        };
        said.push(statement(format!("{missing} not counted."), cause, EVERY_OFFSET));
    }
    said.extend(twice.map(|twice| {
        statement(
            format!("{twice} counted twice."),
            "An offset or a slice is written twice.",
            EVERY_OFFSET,
        )
    }));
    match weights[CENTRE] {
        0 => {}
        1 => {
            said.push(classic("A cell is counted among its own neighbours.", Mistake::CountsItself))
        }
        ..0 => said.push(statement(
            "A live cell is subtracted from its own count of neighbours.",
            "The sum leaves the middle cell out, and then the cell is subtracted as well.",
            "Either skip the middle cell or subtract it, but not both.",
        )),
        _ => said.push(statement(
            "A cell is counted twice among its own neighbours.",
            "The sum covers the whole 3x3 block, and then the cell is added and not subtracted.",
            Mistake::CountsItself.cure(),
        )),
    }
    said.extend(with(-1).map(|negative| {
        statement(
            format!("{negative} subtracted."),
            "The sum has a minus sign in it.",
            EVERY_OFFSET,
        )
    }));
    match or_from {
        None => {}
        Some(1) => said.push(statement(
            "Every cell dies, as it does when no count of neighbours can pass 1.",
            "In numpy, + on bool arrays is \"or\". In a loop, the count may be set with = where it \
             needs +=.",
            Mistake::BoolSum.cure(),
        )),
        Some(_) => said.push(statement(
            "From the second generation on, no cell has more than one neighbour.",
            "The rule gives a bool array, and in numpy + on bool arrays is \"or\".",
            "Make the new field integers again in each generation: .astype(np.uint8).",
        )),
    }
    said
}

const EVERY_OFFSET: &str = "Count each of the eight offsets once. In each direction they are -1, \
                            0 and 1: range(-1, 2), or -1..=1.";

pub fn rule(rule: Rule) -> Statement {
    let right = Rule::default();
    let sentence = |cell: &str, verb: &str, set: Counts, right: &str| match set {
        0 => format!("No {cell} ever {verb}."),
        _ => {
            let (least, most) = (set.trailing_zeros() as u8, set.ilog2() as u8);
            let numbers = match set == counts(least, most) && most - least > 2 {
                true => format!("{least} to {most}"),
                false => listed((0..=8).filter(|n| set >> n & 1 == 1), "or"),
            };
            format!("A {cell} {verb} with {numbers} neighbours. It should be {right}.")
        }
    };
    let birth = (rule.birth != right.birth)
        .then(|| sentence("dead cell", "comes alive", rule.birth, "exactly 3"));
    let survival = (rule.survival != right.survival)
        .then(|| sentence("live cell", "survives", rule.survival, "2 or 3"));
    let cause = match rule {
        Rule { birth, survival } if birth == right.survival && survival == right.survival => {
            "The test for two neighbours does not ask whether the cell is alive."
        }
        Rule { birth, survival } if birth == right.birth && survival == right.birth => {
            "The test for two neighbours is never true. In Python, `alive & n == 2` means \
             `(alive & n) == 2`. Or the cell is compared with a value that it never has."
        }
        Rule { birth, survival } if birth == right.survival && survival == right.birth => {
            "The tests for live cells and for dead cells have changed places."
        }
        Rule { birth: 0, .. } => "Dead cells are never looked at, or a birth is never written.",
        Rule { survival: 0, .. } => "A cell that survives is never written into the new field.",
        Rule { survival, .. } if survival == counts(0, 8) => {
            "A death is never written, or its test says `n < 2 and n > 3` where it needs `or`."
        }
        _ => "A comparison has the wrong number or the wrong sign, or `and` and `or` are mixed up.",
    };
    let what: Vec<String> = birth.into_iter().chain(survival).collect();
    statement(
        what.join(" "),
        cause,
        "A cell lives when (n == 3) | ((n == 2) & (alive == 1)). Keep all the brackets.",
    )
}
