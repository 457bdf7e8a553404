//! One family of Life programs. A [`Model`] is one member, and its default is the right program.

use veclife_common::named::{Named, named_enum};

named_enum! {
    /// The part of a program in which a mistake is.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Kind as "a kind of mistake" {
        /// Which cells are added up
        Neighbours => "neighbours",
        /// Which counts give birth and survival
        Rule => "rule",
        /// What happens at the sides of the field
        Edges => "edges",
        /// How new cells replace old ones
        Update => "update",
        /// How many generations are computed
        Generations => "generations",
        /// How height and width are used
        Shape => "shape",
        /// How the live cells are counted at the end
        Total => "total",
        /// How the number is printed
        Output => "output",
        /// What the failing inputs share, when no cause is known
        Condition => "condition",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Model {
    pub neighbours: Neighbours,
    pub rule: Rule,
    pub edges: Edges,
    pub update: Update,
    pub generations: Generations,
    pub shape: Shape,
    pub total: Total,
}

impl Model {
    /// This model with one part put right.
    pub fn without(mut self, kind: Kind) -> Model {
        match kind {
            Kind::Neighbours => self.neighbours = Neighbours::default(),
            Kind::Rule => self.rule = Rule::default(),
            Kind::Edges => self.edges = Edges::default(),
            Kind::Update => self.update = Update::default(),
            Kind::Generations => self.generations = Generations::default(),
            Kind::Shape => self.shape = Shape::default(),
            Kind::Total => self.total = Total::default(),
            Kind::Output | Kind::Condition => {}
        }
        self
    }

    /// The parts that are wrong.
    pub fn kinds(self) -> impl Iterator<Item = Kind> {
        Kind::VARIANTS.iter().copied().filter(move |&kind| self.without(kind) != self)
    }

    /// This model with every part but one put right.
    pub fn only(self, kind: Kind) -> Model {
        self.kinds().filter(|&other| other != kind).fold(self, Model::without)
    }

    pub fn is_right(self) -> bool {
        self == Model::default()
    }

    pub fn with(mut self, change: impl FnOnce(&mut Model)) -> Model {
        change(&mut self);
        self
    }
}

/// How often each cell of the 3x3 block is counted, row by row.
pub type Weights = [i8; 9];
pub const EIGHT: Weights = [1, 1, 1, 1, 0, 1, 1, 1, 1];
pub const CROSS: Weights = [0, 1, 0, 1, 0, 1, 0, 1, 0];
pub const CENTRE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neighbours {
    pub weights: Weights,
    /// From this generation on, counted from 1, the cells are added as booleans.
    pub or_from: Option<u8>,
}

impl Default for Neighbours {
    fn default() -> Neighbours {
        Neighbours { weights: EIGHT, or_from: None }
    }
}

/// Bit n says that a cell with n neighbours lives. Bit 8 stands for larger counts too.
pub type Counts = u16;
pub const EVERY_COUNT: Counts = 0x1FF;

pub const fn counts(least: u8, most: u8) -> Counts {
    (2 << most) - (1 << least)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub birth: Counts,
    pub survival: Counts,
}

impl Default for Rule {
    fn default() -> Rule {
        Rule { birth: counts(3, 3), survival: counts(2, 3) }
    }
}

impl Rule {
    /// Nine bits for birth, and above them nine for survival.
    pub fn entries(self) -> u32 {
        u32::from(self.birth) | u32::from(self.survival) << 9
    }

    pub fn flip(&mut self, entries: u32) {
        self.birth ^= entries as Counts & EVERY_COUNT;
        self.survival ^= (entries >> 9) as Counts;
    }
}

/// A set of the field's sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

/// Where each side is in an array of four.
pub const TOP: usize = 0;
pub const BOTTOM: usize = 1;
pub const LEFT: usize = 2;
pub const RIGHT: usize = 3;

impl Sides {
    pub const NONE: Sides = Sides(0);
    pub const ALL: Sides = Sides(15);

    pub fn of(sides: impl IntoIterator<Item = usize>) -> Sides {
        Sides(sides.into_iter().fold(0, |set, side| set | 1 << side))
    }

    /// Each value in an array of four, with the sides that have it.
    pub fn groups<T: Copy + PartialEq>(values: [T; 4]) -> impl Iterator<Item = (T, Sides)> {
        let firsts = (0..4).filter(move |&side| !values[..side].contains(&values[side]));
        let having = move |value| Sides::of((0..4).filter(|&side| values[side] == value));
        firsts.map(move |side| (values[side], having(values[side])))
    }

    pub fn has(self, side: usize) -> bool {
        self.0 >> side & 1 == 1
    }

    pub fn toggled(self, side: usize) -> Sides {
        Sides(self.0 ^ 1 << side)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..4).filter(move |&side| self.has(side))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Edges {
    pub beyond: [Beyond; 4],
    pub ring: [Ring; 4],
    /// The outermost cells on these sides are not counted as neighbours.
    pub unseen: Sides,
    /// The outermost cells on these sides are left out of the total.
    pub left_out: Sides,
    pub margin: Margin,
}

/// What a cell finds when it looks over one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Beyond {
    #[default]
    Dead,
    Wrapped,
    /// The outermost cells themselves.
    Repeated,
    /// The cells next to the outermost.
    Mirrored,
    Alive,
    /// The end of the row before or the start of the row after. Only for left and right.
    OtherRow,
}

/// What becomes of the outermost cells on one side. In a corner, the later variant holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ring {
    #[default]
    Computed,
    /// Their count of neighbours stays 0.
    Uncounted,
    /// The same, unless the field is one cell thick: that is what `a[r - 1:r + 2]` does.
    EmptyWindow,
    /// They are never written, in two buffers that take turns.
    Alternating,
    Frozen,
    Cleared,
    /// They are dead even in the input.
    Dropped,
}

/// Cells outside the field that are computed as though they were inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Margin {
    pub sides: Sides,
    /// Otherwise it is one cell wide.
    pub endless: bool,
    pub in_total: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Update {
    pub overwrite: Overwrite,
    /// The first generation overwrites nothing, and then the two buffers become one.
    pub from_second: bool,
    pub order: Order,
    pub written: Written,
    pub visited: Visited,
    /// Matters only where some cell is not written.
    pub buffer: Buffer,
    /// The counts of neighbours are added to the last ones, in this many bits.
    pub counts_kept: Option<u8>,
}

/// How a generation spoils the cells that it has yet to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Overwrite {
    #[default]
    Never,
    EachCell,
    EachRow,
    /// All at once, with dead cells.
    Wiped,
    /// The two-bit method, with each neighbour read as its whole code.
    Code,
    CodeIsOne,
    CodeIsNotZero,
    /// One pass kills, and a second pass counts again for the births.
    DeathsFirst,
    BirthsFirst,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    #[default]
    Rows,
    Columns,
    Backwards,
}

/// Which of the visited cells are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Written {
    #[default]
    All,
    Living,
    Changed,
    NotWithTwo,
    NotStayingDead,
    NotSurviving,
    NotDying,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Visited {
    #[default]
    All,
    FirstRow,
    LastRow,
    FirstColumn,
    LastColumn,
    EvenRows,
    EvenColumns,
    EvenBoth,
    TopHalf,
    LeftHalf,
    Diagonal,
}

/// What the new buffer holds before a generation is written into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Buffer {
    #[default]
    Dead,
    Copy,
    /// Dead at first, and then the generation before the current one.
    Swapped,
    /// The same, but a copy of the input at first.
    SwappedCopy,
    /// Dead at first, and then what was written last.
    Reused,
    /// Dead, but all its rows are one list.
    SharedRow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Generations {
    pub steps: Steps,
    /// With a smaller k than this, the program counts an empty buffer.
    pub empty_below: u8,
}

/// How many generations are computed, given k.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Steps {
    #[default]
    K,
    Plus(i8),
    Always(u8),
    AtMostOne,
    AtLeastOne,
    Twice,
    Half,
    /// k, rounded down to an even number.
    Even,
    Odd,
}

impl Steps {
    pub fn given(self, k: usize) -> usize {
        match self {
            Steps::K => k,
            Steps::Plus(more) => k.saturating_add_signed(more.into()),
            Steps::Always(steps) => steps.into(),
            Steps::AtMostOne => k.min(1),
            Steps::AtLeastOne => k.max(1),
            Steps::Twice => 2 * k,
            Steps::Half => k / 2,
            Steps::Even => k - k % 2,
            Steps::Odd => k.saturating_sub(1 - k % 2),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    #[default]
    AsGiven,
    /// The cells are cut into W rows of H.
    Exchanged,
    /// Only the square in the top left corner is read.
    Square,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    pub counted: Counted,
    pub integer: Integer,
}

/// What the printed number counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Counted {
    #[default]
    Live,
    Dead,
    DeadWithBorder,
    LiveWithBorder,
    /// Also the cells that the last generation would give birth to just outside the field.
    LiveWithBorderBirths,
    LivePlus(i8),
    LiveTimes(u8),
    /// The live cells of all generations together, from this one on.
    SinceGeneration(u8),
    FirstRow,
    LastRow,
    RowsWithLife,
}

/// The type that holds the total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Integer {
    #[default]
    Wide,
    U8,
    I8,
    U16,
    I16,
}

impl Integer {
    pub fn wrap(self, total: i64) -> i64 {
        match self {
            Integer::Wide => total,
            Integer::U8 => (total as u8).into(),
            Integer::I8 => (total as i8).into(),
            Integer::U16 => (total as u16).into(),
            Integer::I16 => (total as i16).into(),
        }
    }
}
