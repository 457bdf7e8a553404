//! The small pictures in a report, as lines of text.

use veclife_common::wording::symbol;
use veclife_mistakes::model::{
    Beyond, Counts, EIGHT, Edges, Neighbours, Ring, Rule, Sides, Steps, Weights,
};

pub fn weights(Neighbours { weights, .. }: Neighbours) -> Vec<String> {
    if weights == EIGHT {
        return Vec::new();
    }
    let row = |weights: &Weights, r: usize| -> String {
        weights[3 * r..][..3].iter().map(|weight| format!("{weight:2}")).collect()
    };
    let rows = (0..3).map(|r| format!("{}     {}", row(&weights, r), row(&EIGHT, r)));
    [" yours     correct".into()].into_iter().chain(rows).collect()
}

fn table_row<T: ToString>(label: &str, cells: impl Iterator<Item = T>) -> String {
    cells.fold(format!("{label:21}"), |row, cell| format!("{row}{:>3}", cell.to_string()))
}

pub fn rule(yours: Rule) -> Vec<String> {
    let row = |label, set: Counts| table_row(label, (0..=8).map(|n| symbol((set >> n & 1) as u8)));
    let conways = Rule::default();
    vec![
        table_row("live neighbours", 0..=8),
        row("birth, yours", yours.birth),
        row("birth, Conway's", conways.birth),
        row("survival, yours", yours.survival),
        row("survival, Conway's", conways.survival),
    ]
}

pub fn steps(steps: Steps) -> Vec<String> {
    if steps == Steps::K {
        return Vec::new();
    }
    let yours = (0..=5).map(|k| steps.given(k));
    vec![table_row("k", 0..=5), table_row("your generations", yours)]
}

pub fn edges(edges: Edges) -> Vec<String> {
    labelled_sides(|side| {
        let beyond = match edges.beyond[side] {
            Beyond::Dead => None,
            Beyond::Wrapped => Some("wraps"),
            Beyond::Repeated => Some("repeats"),
            Beyond::Mirrored => Some("mirrors"),
            Beyond::Alive => Some("alive"),
            Beyond::OtherRow => Some("other row"),
        };
        let ring = match edges.ring[side] {
            Ring::Computed => None,
            Ring::Uncounted | Ring::EmptyWindow => Some("no neighbours"),
            Ring::Alternating => Some("not written"),
            Ring::Frozen => Some("frozen"),
            Ring::Cleared | Ring::Dropped => Some("cleared"),
        };
        let sets = [
            (edges.unseen, "not seen"),
            (edges.left_out, "left out"),
            (edges.margin.sides, "grows"),
        ];
        let others = sets.into_iter().filter(|(sides, _)| sides.has(side)).map(|(_, word)| word);
        beyond.into_iter().chain(ring).chain(others).collect()
    })
}

pub fn wrong_sides(sides: Sides) -> Vec<String> {
    labelled_sides(|side| if sides.has(side) { vec!["wrong"] } else { Vec::new() })
}

/// A box with each side's faults beside it.
fn labelled_sides(faults: impl Fn(usize) -> Vec<&'static str>) -> Vec<String> {
    let [top, bottom, left, right] = [0, 1, 2, 3].map(|side| match faults(side).join(", ") {
        none if none.is_empty() => "ok".into(),
        faults => faults.to_uppercase(),
    });
    let centred =
        |text: &str| format!("{} {text:^13}", " ".repeat(left.len())).trim_end().to_owned();
    let line = centred("+-----------+");
    vec![
        centred(&top),
        line.clone(),
        format!("{left} | the field | {right}"),
        line,
        centred(&bottom),
    ]
}
