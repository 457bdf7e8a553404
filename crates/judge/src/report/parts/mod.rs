//! Each wrong part of a model in a student's words: what it does, the likely cause and the cure.

mod cell;
pub mod edges;
mod frame;
mod update;

use veclife_mistakes::Mistake;
use veclife_mistakes::model::{Kind, Model};

use super::finding::{Finding, Statement, statement};
use super::pictures;
use cell::{neighbours, rule};
use edges::edges;
use frame::{generations, shape, total};
use update::update;

fn classic(what: impl Into<String>, mistake: Mistake) -> Statement {
    statement(what, mistake.cause(), mistake.cure())
}

pub fn finding(model: Model, kind: Kind) -> Finding {
    let (statements, picture) = match kind {
        Kind::Neighbours => (neighbours(model.neighbours), pictures::weights(model.neighbours)),
        Kind::Rule => (vec![rule(model.rule)], pictures::rule(model.rule)),
        Kind::Edges => (edges(model.edges), pictures::edges(model.edges)),
        Kind::Update => (update(model.update), Vec::new()),
        Kind::Generations => {
            (generations(model.generations), pictures::steps(model.generations.steps))
        }
        Kind::Shape => (vec![shape(model.shape)], Vec::new()),
        Kind::Total => (total(model.total), Vec::new()),
        Kind::Output | Kind::Condition => unreachable!("it is no part of a model"),
    };
    Finding::new(kind, statements, picture)
}

/// "a", "a and b", "a, b and c".
fn listed(items: impl IntoIterator<Item = impl ToString>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joint} {last}", items.join(", ")) }
}
