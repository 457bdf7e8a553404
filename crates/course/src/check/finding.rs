//! What a check found, with all that its report needs.

use veclife_common::named::named_enum;
use veclife_system::execution::Ending;

use super::costs::{Costs, Waste};
use super::growth::Growth;
use super::mismatch::Mismatch;
use super::pattern::Pattern;
use super::plan::Plan;
use crate::data::Named;
use crate::protocol::{Edit, Failed, Made, Problem};
use crate::runner::NotRun;
use crate::runner::rust::assembly::Loop;

named_enum! {
    /// What a check found, in one word.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Verdict as "a verdict" {
        /// The function is not written yet
        Todo => "todo",
        /// It does not compile, raises an exception or panics
        Error => "error",
        /// It gives a wrong answer
        Wrong => "wrong",
        /// It is right, but works on one value at a time
        NotVectorised => "not-vectorised",
        /// It is right, but its time or memory grows faster than the job needs
        Wasteful => "wasteful",
        /// It had to be stopped
        TimeLimit => "time-limit",
        /// It is right, and vectorised if the exercise asks for that
        Ok => "ok",
    }
}

pub enum Finding {
    Todo,
    /// A Python file has no function of the right name.
    Missing,
    /// The file does not compile or load.
    Broken(Vec<Problem>),
    /// The file compiles, but its function cannot be called as the exercise calls it.
    Signature(Vec<Problem>),
    /// The loop takes or gives something that Rust cannot.
    NotPortable(NotPortable),
    Raised(Problem, Scene),
    /// The code crashed, or passed a limit.
    Ended(Ending, Stage),
    Wrong(Scene, Mismatch),
    Grows {
        growth: Growth,
        /// The two inputs between which it grew.
        sizes: [Size; 2],
        /// In Rust, where speed could have made up for the indices, and for a user's own loop.
        measured: Option<Measured>,
        /// What kinds of loop an answer in Python has.
        plan: Option<Plan>,
    },
    /// It is not near the solution's speed. The loop is the one nearest to being vectorised.
    Scalar(Option<Loop>, Costs),
    Wasteful(Waste),
    Passed(Pass),
}

/// The call in which something went wrong.
pub struct Scene {
    pub inputs: Vec<Named>,
    /// How a user's function `inputs` made them.
    pub made: Option<Made>,
    pub printed: String,
    pub cause: Option<Cause>,
}

/// Each has been tested on every input.
pub enum Cause {
    /// What a trap says whose answers are the student's.
    Trap(String),
    /// It has at least one of the two.
    Found { pattern: Option<Pattern>, repair: Option<Edit> },
}

pub enum Stage {
    Compiling,
    Loading,
    Calling(Scene),
    /// A call of the exercise's own code, which shares a program with the answer.
    Comparing,
}

pub enum NotPortable {
    /// With its name, and what it is.
    Input(String, String),
    /// With what it is.
    Result(String),
    /// The loop changes an input that shares memory with this other one, or with itself.
    Overlap([String; 2]),
}

/// How large an input was.
pub enum Size {
    Inputs(Vec<Named>),
    N(usize),
    /// The one call that the user gave.
    Example,
}

pub struct Measured {
    pub size: Size,
    pub costs: Costs,
}

pub struct Pass {
    pub measured: Measured,
    /// The first warning that numpy gave.
    pub warning: Option<String>,
    /// False if the check for vectorisation was wanted, but could not be made.
    pub was_followed: bool,
    pub grounds: Grounds,
}

/// What a pass rests on, beside its right answers.
pub enum Grounds {
    Exercise,
    /// In the chapter about the compiler. A loop is given if it has packed instructions.
    Speed {
        solution_gains: bool,
        packed: Option<Loop>,
    },
    /// For a user's own loop.
    Evidence(Evidence),
}

/// What was tried, and what was not.
#[derive(Default)]
pub struct Evidence {
    pub different_inputs: usize,
    /// The smallest and the largest n. One example has none.
    pub sizes: Option<[usize; 2]>,
    pub largest_difference: Difference,
    /// Whether some difference is allowed only because the loop itself is that sensitive.
    pub loop_magnifies_rounding: bool,
    /// The lines of the loop's file that no input reached, each as a place and its code.
    pub unreached: Vec<(String, String)>,
    pub inputs_ignore_n: bool,
    pub answers_are_all_alike: bool,
    pub is_the_loop: bool,
    /// The n at which the loop failed, and the one at which the candidate passed a limit.
    pub loop_fails_at: Option<usize>,
    pub stopped_at: Option<(usize, Ending)>,
    /// A line that is repeated more often as n grows, around work on whole arrays.
    pub remaining_loop: Option<usize>,
}

/// Each is the largest of its kind, so they may come from different values.
#[derive(Clone, Copy, Default)]
pub struct Difference {
    pub absolute: f64,
    /// As a share of the expected value, where that is not 0.
    pub relative: f64,
}

/// Why a check ended before its last step.
pub enum Stop {
    Found(Box<Finding>),
    /// Something that is not the student's code failed, so there is no verdict.
    Trouble(String),
}

impl Stop {
    /// A job that called the student's function has failed.
    pub fn in_call(failed: Failed, scene: Scene) -> Stop {
        match failed {
            Failed::Raised(problem) => Finding::Raised(problem, scene).into(),
            Failed::Ended(ending) => Finding::Ended(ending, Stage::Calling(scene)).into(),
            failed => NotRun::DoesNotLoad(failed).into(),
        }
    }
}

impl From<Finding> for Stop {
    fn from(finding: Finding) -> Stop {
        Stop::Found(Box::new(finding))
    }
}

impl From<String> for Stop {
    fn from(message: String) -> Stop {
        Stop::Trouble(message)
    }
}

impl From<NotRun> for Stop {
    fn from(not_run: NotRun) -> Stop {
        Stop::from(match not_run {
            NotRun::Trouble(message) => return Stop::Trouble(message),
            NotRun::DoesNotCompile(problems) => Finding::Broken(problems),
            NotRun::WrongSignature(problems) => Finding::Signature(problems),
            NotRun::CompilerStopped(ending) => Finding::Ended(ending, Stage::Compiling),
            NotRun::DoesNotLoad(failed) => match failed {
                Failed::Todo => Finding::Todo,
                Failed::Missing(_) => Finding::Missing,
                Failed::Broken(problem) | Failed::Raised(problem) => Finding::Broken(vec![problem]),
                Failed::Ended(ending) => Finding::Ended(ending, Stage::Loading),
                Failed::NoInputs { .. } | Failed::Garbled => {
                    return Stop::Trouble("the replies of the harness do not fit its jobs".into());
                }
            },
        })
    }
}

impl Finding {
    /// The end of a check's steps. An error is trouble with the tools, and never with the answer.
    pub(super) fn of(steps: Result<Pass, Stop>) -> Result<Finding, String> {
        match steps {
            Ok(pass) => Ok(Finding::Passed(pass)),
            Err(Stop::Found(finding)) => Ok(*finding),
            Err(Stop::Trouble(message)) => Err(message),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Finding::Todo => Verdict::Todo,
            Finding::Ended(Ending::OutOfTime | Ending::OutOfMemory | Ending::Flooded, _) => {
                Verdict::TimeLimit
            }
            Finding::Missing
            | Finding::Broken(_)
            | Finding::Signature(_)
            | Finding::NotPortable(_)
            | Finding::Raised(..)
            | Finding::Ended(..) => Verdict::Error,
            Finding::Wrong(..) => Verdict::Wrong,
            Finding::Grows { .. } | Finding::Scalar(..) => Verdict::NotVectorised,
            Finding::Wasteful(_) => Verdict::Wasteful,
            Finding::Passed(_) => Verdict::Ok,
        }
    }

    pub fn scene(&self) -> Option<&Scene> {
        match self {
            Finding::Raised(_, scene)
            | Finding::Wrong(scene, _)
            | Finding::Ended(_, Stage::Calling(scene)) => Some(scene),
            _ => None,
        }
    }

    pub fn cause(&self) -> Option<&Cause> {
        self.scene()?.cause.as_ref()
    }

    pub fn pass(&self) -> Option<&Pass> {
        if let Finding::Passed(pass) = self { Some(pass) } else { None }
    }

    /// How the run ended, if it ended early.
    pub fn ending(&self) -> Option<&Ending> {
        if let Finding::Ended(ending, _) = self { Some(ending) } else { None }
    }

    pub fn costs(&self) -> Option<&Costs> {
        match self {
            Finding::Passed(Pass { measured, .. })
            | Finding::Grows { measured: Some(measured), .. } => Some(&measured.costs),
            Finding::Scalar(_, costs) => Some(costs),
            _ => None,
        }
    }

    /// The time that a report leads with. Timings at larger sizes may replace it.
    pub fn measured_mut(&mut self) -> Option<&mut Measured> {
        match self {
            Finding::Passed(pass) => Some(&mut pass.measured),
            Finding::Grows { measured, .. } => measured.as_mut(),
            _ => None,
        }
    }

    /// For a comparison on one example, whose inputs have no size.
    pub fn forget_n(&mut self) {
        if let Some(measured) = self.measured_mut() {
            measured.size = Size::Example;
        }
        match self {
            Finding::Raised(_, scene)
            | Finding::Wrong(scene, _)
            | Finding::Ended(_, Stage::Calling(scene)) => scene.made = None,
            Finding::Grows { sizes, .. } => *sizes = [Size::Example, Size::Example],
            Finding::Passed(Pass { grounds: Grounds::Evidence(evidence), .. }) => {
                (evidence.sizes, evidence.answers_are_all_alike) = (None, false);
            }
            _ => {}
        }
    }

    /// The line of the student's file to look at.
    pub fn line(&self) -> Option<usize> {
        match self {
            Finding::Broken(problems) => problems.first()?.line,
            Finding::Raised(problem, _) => problem.line,
            Finding::Grows { growth, .. } => Some(growth.work.line),
            Finding::Scalar(Some(turn), _) if !turn.is_vectorised() => turn.line,
            Finding::Passed(Pass { grounds: Grounds::Evidence(evidence), .. }) => {
                evidence.remaining_loop
            }
            _ => None,
        }
    }
}
