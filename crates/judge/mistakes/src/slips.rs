//! The ways from one model to another, and how long a model takes to describe.

use std::sync::LazyLock;

use veclife_common::named::Named;

use crate::Mistake;
use crate::model::{
    BOTTOM, Beyond, Buffer, CENTRE, CROSS, Counted, Counts, EIGHT, EVERY_COUNT, Edges, Generations,
    Integer, Kind, LEFT, Margin, Model, Order, Overwrite, RIGHT, Ring, Rule, Shape, Sides, Steps,
    TOP, Update, Visited, Weights, Written, counts,
};

/// A change to a model. It leaves the settings that it is not about as they are.
pub type Change = Box<dyn Fn(&mut Model) + Send + Sync>;

/// What one ordinary slip of the pen can change.
pub static SLIPS: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let mut slips = Changes::default();
    neighbour_slips(&mut slips);
    rule_slips(&mut slips);
    edge_slips(&mut slips);
    slips.add(updates(), |m, update| m.update = update);
    slips.add(generations(), |m, generations| m.generations = generations);
    slips.add([Shape::Exchanged, Shape::Square], |m, shape| m.shape = shape);
    total_slips(&mut slips);
    slips.0
});

/// The smallest changes. With the slips, they lead to any weights, any rule and any edges.
pub static NUDGES: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let mut nudges = Changes::default();
    nudges.add(Kind::VARIANTS.iter().copied(), |m, kind| *m = m.without(kind));
    nudges.add(0..9, |m, cell| m.neighbours.weights[cell] = EIGHT[cell]);
    let exchanges = pairs(0..9, 0..9).filter(|(a, b)| a < b);
    nudges.add(exchanges, |m, (a, b)| m.neighbours.weights.swap(a, b));
    nudges.add(0..18, |m, entry| m.rule.flip(1 << entry));
    nudges.add(0..4, |m, side| m.edges.beyond[side] = Beyond::Dead);
    nudges.add(0..4, |m, side| m.edges.ring[side] = Ring::Computed);
    nudges.add(0..4, |m, side| m.edges.unseen = m.edges.unseen.toggled(side));
    nudges.add(0..4, |m, side| m.edges.left_out = m.edges.left_out.toggled(side));
    nudges.add([Margin::default()], |m, margin| m.edges.margin = margin);
    nudges.add([Order::Rows, Order::Columns], |m, order| m.update.order = order);
    nudges.0
});

/// Each cell of the 3x3 block counted not at all, once or twice. The fewest changes come first.
pub static ANY_WEIGHTS: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let decode = |code| digits(code, 3).map(|digit| digit as i8);
    let mut all: Vec<Weights> = (0..3usize.pow(9)).map(decode).collect();
    all.sort_by_cached_key(|weights| (0..9).filter(|&cell| weights[cell] != EIGHT[cell]).count());
    let mut changes = Changes::default();
    changes.add(all, |m, weights| m.neighbours.weights = weights);
    changes.0
});

/// Each side in one of seven usual states, whatever the other sides are.
pub static ANY_SIDES: LazyLock<Vec<Change>> = LazyLock::new(|| {
    use Beyond::{Alive, Dead, Mirrored, Repeated, Wrapped};
    let mut changes = Changes::default();
    changes.add((0..7usize.pow(4)).map(|code| digits::<4>(code, 7)), |m, states| {
        for (side, state) in states.into_iter().enumerate() {
            match state {
                5 => m.edges.ring[side] = Ring::Frozen,
                6 => m.edges.ring[side] = Ring::Cleared,
                _ => m.edges.beyond[side] = [Dead, Wrapped, Repeated, Mirrored, Alive][state],
            }
        }
    });
    changes.0
});

fn digits<const N: usize>(code: usize, base: usize) -> [usize; N] {
    std::array::from_fn(|place| code / base.pow(place as u32) % base)
}

#[derive(Default)]
struct Changes(Vec<Change>);

impl Changes {
    fn add<T: Copy + Send + Sync + 'static>(
        &mut self,
        values: impl IntoIterator<Item = T>,
        set: fn(&mut Model, T),
    ) {
        for value in values {
            self.0.push(Box::new(move |model| set(model, value)));
        }
    }
}

fn pairs<A: Copy, B>(
    firsts: impl IntoIterator<Item = A>,
    seconds: impl IntoIterator<Item = B> + Clone,
) -> impl Iterator<Item = (A, B)> {
    firsts.into_iter().flat_map(move |a| seconds.clone().into_iter().map(move |b| (a, b)))
}

/// The neighbourhoods that a wrong range or a wrong test for the middle cell gives.
static WINDOWS: LazyLock<Vec<Weights>> = LazyLock::new(|| {
    let ranges = [[1, 1, 1], [1, 1, 0], [0, 1, 1], [1, 0, 1], [0, 1, 0], [1, 0, 0], [0, 0, 1]];
    let block = |(rows, columns): ([i8; 3], [i8; 3])| -> Weights {
        std::array::from_fn(|cell| rows[cell / 3] * columns[cell % 3])
    };
    // `dr != dc` and `dr + dc != 0` each leave out a diagonal.
    let others = [CROSS, [0, 1, 1, 1, 0, 1, 1, 1, 0], [1, 1, 0, 1, 0, 1, 0, 1, 1]];
    let mut windows: Vec<Weights> = pairs(ranges, ranges).map(block).chain(others).collect();
    windows.iter_mut().for_each(|weights| weights[CENTRE] = 0);
    windows.retain(|weights| *weights != EIGHT);
    windows
});

fn neighbour_slips(slips: &mut Changes) {
    slips.add([1, 2], |m, first| m.neighbours.or_from = Some(first));
    let weights = pairs(0..9, [0, 1, 2]).filter(|&(cell, weight)| EIGHT[cell] != weight);
    slips.add(weights.chain([(CENTRE, -1)]), |m, (cell, to)| m.neighbours.weights[cell] = to);
    slips.add(WINDOWS.iter().copied(), |m, weights| m.neighbours.weights = weights);
    // A mistyped offset counts one neighbour twice and another not at all.
    let mistyped = pairs(0..9, 0..9).filter(|&(meant, typed)| meant != typed && meant != CENTRE);
    slips.add(mistyped, |m, (meant, typed)| {
        m.neighbours.weights[meant] = 0;
        m.neighbours.weights[typed] = EIGHT[typed] + 1;
    });
}

/// The sets of counts that one or two comparisons pick.
fn ranges() -> impl Iterator<Item = Counts> + Clone {
    let least_to_most = (0..=4).flat_map(|least| (least..=8).map(move |most| (least, most)));
    least_to_most.filter(|(_, most)| !(6..8).contains(most)).map(|(a, b)| counts(a, b)).chain([0])
}

fn rule_slips(slips: &mut Changes) {
    let right = Rule::default();
    let births = ranges().chain([EVERY_COUNT ^ right.birth]);
    slips.add(births.filter(|&set| set != right.birth), |m, set| m.rule.birth = set);
    let survivals = ranges().chain([EVERY_COUNT ^ right.survival]);
    slips.add(survivals.filter(|&set| set != right.survival), |m, set| m.rule.survival = set);
    let both = [
        (right.survival, right.birth),
        (right.birth << 1, right.survival << 1),
        (right.birth >> 1, right.survival >> 1),
        (EVERY_COUNT ^ right.birth, EVERY_COUNT ^ right.survival),
    ];
    let either_state = ranges().map(|set| (set, set));
    slips.add(either_state.chain(both), |m, (birth, survival)| m.rule = Rule { birth, survival });
}

/// The sets of sides that one line of code treats alike.
fn usual_sides() -> Vec<Sides> {
    let two = [[TOP, LEFT], [BOTTOM, RIGHT], [TOP, BOTTOM], [LEFT, RIGHT]].map(Sides::of);
    [Sides::ALL].into_iter().chain(two).chain((0..4).map(|side| Sides::of([side]))).collect()
}

fn edge_slips(slips: &mut Changes) {
    let across = Sides::of([LEFT, RIGHT]);
    let beyond = [Beyond::Wrapped, Beyond::Repeated, Beyond::Mirrored, Beyond::Alive];
    let flat = pairs([Beyond::OtherRow], [across, Sides::of([LEFT]), Sides::of([RIGHT])]);
    slips.add(pairs(beyond, usual_sides()).chain(flat), |m, (beyond, sides)| {
        sides.iter().for_each(|side| m.edges.beyond[side] = beyond);
    });
    slips.add([Beyond::Dead, Beyond::Wrapped], |m, bottom| {
        m.edges.beyond = [Beyond::Wrapped, bottom, Beyond::OtherRow, Beyond::OtherRow];
    });
    let rings = [Ring::Cleared, Ring::Frozen, Ring::Alternating, Ring::Dropped, Ring::Uncounted];
    let starts = [Sides::of([TOP, LEFT]), Sides::of([TOP]), Sides::of([LEFT])];
    let empty = pairs([Ring::EmptyWindow], starts);
    slips.add(pairs(rings, usual_sides()).chain(empty), |m, (ring, sides)| {
        sides.iter().for_each(|side| m.edges.ring[side] = ring);
    });
    slips.add(usual_sides(), |m, sides| m.edges.unseen = sides);
    slips.add(usual_sides(), |m, sides| m.edges.left_out = sides);
    let after = [Sides::of([BOTTOM, RIGHT]), Sides::of([RIGHT]), Sides::of([BOTTOM])];
    let margins = pairs([Sides::ALL], [false, true]).chain(pairs(after, [false]));
    slips.add(pairs(margins, [false, true]), |m, ((sides, endless), in_total)| {
        m.edges.margin = Margin { sides, endless, in_total };
    });
}

fn updates() -> Vec<Update> {
    let right = Update::default();
    let orders = [Order::Rows, Order::Columns, Order::Backwards];
    let codes = [Overwrite::Code, Overwrite::CodeIsOne, Overwrite::CodeIsNotZero];
    let passes = [Overwrite::EachRow, Overwrite::DeathsFirst, Overwrite::BirthsFirst];
    let overwriting = (pairs([Overwrite::EachCell], orders))
        .chain(pairs(codes.into_iter().chain(passes), [Order::Rows]))
        .map(|(overwrite, order)| Update { overwrite, order, ..right });

    let aliased = Update { overwrite: Overwrite::EachCell, from_second: true, ..right };
    let aliasing = [
        aliased,
        Update { order: Order::Columns, ..aliased },
        Update { overwrite: Overwrite::Wiped, ..aliased },
        Update { written: Written::Living, buffer: Buffer::Reused, ..aliased },
        Update { written: Written::NotWithTwo, buffer: Buffer::Reused, ..aliased },
        Update { written: Written::Changed, buffer: Buffer::Reused, ..aliased },
    ];

    use Written::{Changed, Living, NotDying, NotStayingDead, NotSurviving, NotWithTwo};
    let partly = [Living, Changed, NotWithTwo, NotStayingDead, NotSurviving, NotDying];
    let stale = (pairs(partly, [Buffer::Swapped, Buffer::SwappedCopy]))
        .chain(pairs([Living, Changed, NotWithTwo], [Buffer::Reused]))
        .chain(pairs([Written::All, Living, NotStayingDead], [Buffer::SharedRow]))
        .map(|(written, buffer)| Update { written, buffer, ..right });

    use Visited::{Diagonal, EvenBoth, EvenColumns, EvenRows, LeftHalf, TopHalf};
    let lines = [Visited::FirstRow, Visited::LastRow, Visited::FirstColumn, Visited::LastColumn];
    let parts = [EvenRows, EvenColumns, EvenBoth, TopHalf, LeftHalf, Diagonal];
    let skipping = pairs(lines.into_iter().chain(parts), [Buffer::Dead, Buffer::Copy])
        .map(|(visited, buffer)| Update { visited, buffer, ..right });

    let adding_up = [24, 8].map(|bits| Update { counts_kept: Some(bits), ..right });
    overwriting.chain(aliasing).chain(stale).chain(skipping).chain(adding_up).collect()
}

fn generations() -> impl Iterator<Item = Generations> {
    use Steps::{Always, AtLeastOne, AtMostOne, Even, Half, K, Odd, Plus, Twice};
    let off = [Plus(1), Plus(-1), Plus(2), Plus(-2), Twice, Half, Even, Odd];
    let fixed = [Always(1), Always(0), Always(2), AtMostOne, AtLeastOne];
    (pairs(off.into_iter().chain(fixed), [0]))
        .chain(pairs([K, AtMostOne, Plus(-1), Odd], [1]))
        .chain([(Plus(-1), 2)])
        .map(|(steps, empty_below)| Generations { steps, empty_below })
}

fn total_slips(slips: &mut Changes) {
    slips.add([Integer::U8, Integer::I8, Integer::U16, Integer::I16], |m, to| m.total.integer = to);
    use Counted::{DeadWithBorder, LivePlus, LiveTimes, LiveWithBorder, SinceGeneration};
    let cells = [Counted::Dead, DeadWithBorder, LiveWithBorder, Counted::LiveWithBorderBirths];
    let numbers = [LivePlus(1), LivePlus(-1), LiveTimes(2), LiveTimes(255)];
    let rows = [Counted::FirstRow, Counted::LastRow, Counted::RowsWithLife];
    let all = cells.into_iter().chain(numbers).chain(rows).chain([0, 1].map(SinceGeneration));
    slips.add(all, |m, counted| m.total.counted = counted);
}

impl Model {
    /// Roughly the number of things to say about it. Of two models that give the same answers,
    /// the shorter is the more likely, and a classic mistake is the shortest of its kind.
    pub fn length(self) -> usize {
        const PER_KIND: usize = 4;
        let length = |kind| match self.only(kind) {
            part if Mistake::of(part).is_some() => PER_KIND,
            part => PER_KIND + part.details(kind),
        };
        self.kinds().map(length).sum()
    }

    fn details(self, kind: Kind) -> usize {
        match kind {
            Kind::Neighbours => {
                let mut around = self.neighbours.weights;
                let centre = std::mem::take(&mut around[CENTRE]);
                let changed = (0..9).filter(|&cell| around[cell] != EIGHT[cell]).count();
                let window = if WINDOWS.contains(&around) { 1 } else { changed };
                let unusual_centre = centre != 0 && centre != 1;
                window
                    + usize::from(centre != 0)
                    + usize::from(unusual_centre)
                    + self.neighbours.or_from.map_or(0, usize::from)
            }
            Kind::Rule => {
                let right = Rule::default();
                let length = |set: Counts, right: Counts| {
                    let changed = (set ^ right).count_ones() as usize;
                    if ranges().any(|range| range == set) { changed.min(2) } else { changed + 1 }
                };
                length(self.rule.birth, right.birth) + length(self.rule.survival, right.survival)
            }
            Kind::Edges => edge_details(&self.edges),
            Kind::Update => 1 + usize::from(self.update.order != Order::Rows),
            Kind::Generations => {
                usize::from(self.generations.steps != Steps::K)
                    + usize::from(self.generations.empty_below)
            }
            Kind::Total => {
                usize::from(self.total.counted != Counted::Live)
                    + usize::from(self.total.integer != Integer::Wide)
            }
            Kind::Shape | Kind::Output | Kind::Condition => 1,
        }
    }
}

fn edge_details(edges: &Edges) -> usize {
    fn groups<T: Copy + Default + PartialEq>(values: [T; 4]) -> impl Iterator<Item = Sides> {
        Sides::groups(values).filter(|(value, _)| *value != T::default()).map(|(_, sides)| sides)
    }
    let others = [edges.unseen, edges.left_out, edges.margin.sides];
    let all = groups(edges.beyond).chain(groups(edges.ring)).chain(others);
    let usual = usual_sides();
    all.filter(|&sides| sides != Sides::NONE)
        .map(|sides| 2 - usize::from(usual.contains(&sides)))
        .sum()
}
