//! What a harness says about one job.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use veclife_system::execution::Ending;

use crate::data::{Data, Named, read_named};

#[derive(Clone, Debug)]
pub struct Message {
    pub json: Json,
    pub numbers: Vec<u8>,
}

impl Message {
    pub fn read(mut bytes: Vec<u8>) -> Option<Message> {
        let end = bytes.iter().position(|&byte| byte == b'\n')?;
        let json = serde_json::from_slice(&bytes[..end]).ok()?;
        bytes.drain(..=end);
        Some(Message { json, numbers: bytes })
    }

    pub fn bytes(&self) -> Vec<u8> {
        [self.json.to_string().as_bytes(), b"\n", &self.numbers].concat()
    }

    pub fn fields<T: for<'a> Deserialize<'a>>(&self) -> Option<T> {
        T::deserialize(&self.json).ok()
    }

    pub fn failure(&self) -> Option<Failed> {
        self.json.get("failure").map(|_| self.fields().unwrap_or(Failed::Garbled))
    }
}

/// Why a job has no result.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "failure", rename_all = "kebab-case")]
pub enum Failed {
    /// The function is not written yet.
    Todo,
    /// The file has no such function.
    Missing(Problem),
    /// The file cannot be loaded.
    Broken(Problem),
    Raised(Problem),
    /// The loop's file has no function `inputs`.
    NoInputs {
        parameters: Vec<String>,
    },
    /// The harness ended during this job or an earlier one.
    #[serde(skip)]
    Ended(Ending),
    #[serde(skip)]
    Garbled,
}

/// A message from the compiler or the interpreter.
#[derive(Clone, Debug, Deserialize)]
pub struct Problem {
    pub line: Option<usize>,
    pub message: String,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Problem {
        Problem { line: None, message: message.into() }
    }
}

/// What one call left behind.
#[derive(Clone)]
pub struct Effect {
    pub result: Option<Data>,
    /// Each input afterwards. `None` stands for one that is unchanged.
    pub after: Vec<Option<Data>>,
    /// Equal inputs have equal fingerprints. Only inputs that were made in Python have one.
    pub fingerprint: Option<String>,
}

impl Effect {
    pub(super) fn read(Message { json, numbers }: &Message) -> Option<Effect> {
        let optional = |json: &Json| match json {
            Json::Null => Some(None),
            json => Data::read(json, numbers).map(Some),
        };
        Some(Effect {
            result: optional(&json["result"])?,
            after: json["after"].as_array()?.iter().map(optional).collect::<Option<_>>()?,
            fingerprint: json["fingerprint"].as_str().map(String::from),
        })
    }

    pub fn changed(&self, input: usize) -> bool {
        self.after.get(input).is_some_and(Option::is_some)
    }
}

/// What a user's function `inputs` has made.
#[derive(Clone)]
pub struct MadeInputs {
    /// The parts of a tuple count one by one.
    pub inputs: Vec<Named>,
    /// The arguments in Rust, with the variables `veclife_0` and so on for the inputs.
    pub form: String,
    /// The positions of the inputs that share memory.
    pub overlaps: Vec<[usize; 2]>,
}

impl MadeInputs {
    pub(super) fn read(Message { json, numbers }: &Message) -> Option<MadeInputs> {
        Some(MadeInputs {
            inputs: read_named(&json["inputs"], numbers)?,
            form: json["form"].as_str()?.into(),
            overlaps: Vec::deserialize(&json["overlaps"]).ok()?,
        })
    }
}

#[derive(Deserialize)]
pub struct Loaded {
    /// Whether a candidate is the loop, or a copy of it.
    pub is_the_loop: bool,
}

/// A small change to the code of an answer.
#[derive(Clone, Deserialize)]
pub struct Edit {
    pub line: usize,
    pub old: String,
    pub new: String,
}

/// What one call takes.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: f64,
    /// They are counted only in Rust.
    pub temporaries: Option<Temporaries>,
}

/// What a call allocates beyond what its result holds.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Temporaries {
    pub count: usize,
    pub bytes: f64,
}

impl Cost {
    pub(super) fn read(message: &Message) -> Option<Cost> {
        let cost: Cost = message.fields()?;
        // A coarse clock may see no time at all, and ratios divide by this.
        Some(Cost { seconds: cost.seconds.max(1e-9), ..cost })
    }
}

/// The work of one call that could be one value at a time.
#[derive(Deserialize)]
pub struct Count {
    /// Whether the call ran to its end.
    pub is_whole: bool,
    #[serde(default)]
    pub uses_arrays: bool,
    pub rows: Vec<Work>,
}

/// A kind of work that a harness counts. The earlier kinds make the clearer explanations.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    /// `np.vectorize` calls a function.
    Vectorize,
    /// Python runs a line of the student's file.
    Line,
    /// A function such as `sum` takes an item from an array.
    Walk,
    /// Python runs a line of a library.
    Library,
    /// A call takes or makes a collection of Python objects.
    Objects,
    /// Rust reaches one cell by its index.
    Cell,
    /// Rust takes a view by its index.
    View,
}

/// How often one kind of work was done for one line.
#[derive(Clone, Debug, Deserialize)]
pub struct Work {
    pub line: usize,
    pub way: Way,
    pub times: usize,
    /// In Rust, how many different indices were used. `block[[1, 1]]` in each window runs often,
    /// but it does not walk over the array, and neither does a look into a small table.
    pub distinct: usize,
    /// In Python, the most times in a row with no work on a whole array between them.
    #[serde(default)]
    pub streak: usize,
    /// Whether it computes nothing, and only moves values into or out of Python's containers.
    #[serde(default)]
    pub is_conversion: bool,
    /// The function that was called, where that matters.
    #[serde(default)]
    pub name: String,
}

/// All the work of one call of a loop.
#[derive(Deserialize)]
pub struct Tally {
    pub steps: usize,
    /// The steps leave out what happens inside code that numba has compiled.
    pub calls_compiled_code: bool,
    /// The first line of each branch that the call came to, and whether it was taken.
    /// `None` if the call was cut short.
    pub branches: Option<Vec<(usize, bool)>>,
}

/// Where the time of one call went.
#[derive(Default, Deserialize)]
pub struct Profile {
    pub lines: Vec<Line>,
    /// The seconds for each chain of lines, from the function's own to that of its innermost helper.
    pub stacks: Vec<(Vec<usize>, f64)>,
}

/// The time that one line took.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Line {
    pub number: usize,
    pub turns: usize,
    pub seconds: f64,
}
