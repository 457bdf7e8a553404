//! The steps of a check for an exercise in a folder: is the answer right, is it vectorised, and
//! what does it cost?

mod axes;
pub mod benchmark;
mod cases;
mod failure;
mod repair;
mod runners;
mod timing;

use veclife_common::wording::printable;
use veclife_system::execution::Ending;

use super::costs::CLEAR_GAIN;
use super::finding::{Finding, Grounds, Measured, Pass, Scene, Size, Stage, Stop};
use super::growth::{self, Growth};
use super::mismatch::{Allowance, Contract, Standard, first_mismatch};
use super::pairs::{Pair, Part};
use super::plan::{Plan, STEPS_FOR_A_REPORT};
use crate::Language;
use crate::data::{Kind, Value};
use crate::exercise::manifest::{Manifest, Needs};
use crate::exercise::{InFolder, SolutionCosts};
use crate::protocol::{Batch, Case, Count, Effect, Failed, Handle, Replies, Who};
use crate::runner::{Build, Runner, Tools};
use crate::source::{Source, are_alike};
use cases::Cases;
use failure::Outcome;
pub use runners::traps;
use timing::Timing;

/// An error is trouble with the tools, and never with the student's code.
pub fn check(
    exercise: &InFolder,
    language: Language,
    answer: &Source,
    tools: &Tools,
) -> Result<Finding, String> {
    let is_the_loop = are_alike(&answer.text, exercise.plain_loop(language));
    Finding::of(Check::new(exercise, language, answer, tools)?.steps(is_the_loop))
}

/// What a course without its solutions keeps of one of them.
pub fn solution_costs(
    exercise: &InFolder,
    language: Language,
    tools: &Tools,
) -> Result<SolutionCosts, String> {
    let solution = Source::of_text("solution", exercise.solution(language).unwrap_or_default());
    match Check::new(exercise, language, &solution, tools)?.time().and_then(Timing::solution_costs)
    {
        Ok(costs) => Ok(costs),
        Err(Stop::Trouble(message)) => Err(message),
        Err(Stop::Found(finding)) => {
            Err(format!("its solution gets the verdict `{}`", finding.verdict()))
        }
    }
}

/// The inputs of the drawn example, and its answer.
pub fn example(manifest: &Manifest) -> (Case, Vec<Part>) {
    let inputs = manifest.example_inputs();
    let answer = Some(manifest.example_answer());
    let effect =
        Effect { result: answer.clone(), after: vec![answer; inputs.len()], fingerprint: None };
    let parts = contract(manifest).answer(&manifest.named(&inputs), &effect);
    (inputs, parts)
}

fn contract(manifest: &Manifest) -> Contract {
    Contract {
        returns: manifest.changes.is_none(),
        changed: Vec::from_iter(manifest.changed_input()),
    }
}

/// The numbers of an exercise are near 1, so one tolerance serves them all.
struct CourseStandard;

impl Standard for CourseStandard {
    /// Floats that are added in another order round differently, and a square root magnifies that.
    fn allowance(&self, pair: &Pair) -> Allowance<'_> {
        let precision = match pair.expected.kind() {
            Kind::Bool | Kind::Integer => 0.0,
            Kind::Float | Kind::Complex => 1e-6,
            Kind::ShortFloat | Kind::ShortComplex => 1e-4,
        };
        Allowance { relative: precision, absolute: precision, extra: &[] }
    }

    fn demands_type(&self, _: &Pair) -> bool {
        true
    }
}

/// Whether `answer` has the shape and the values of `expected`.
fn matches(expected: &Value, answer: &Value) -> bool {
    let pair =
        Pair { place: Default::default(), expected: expected.clone(), answer: answer.clone() };
    expected.shape == answer.shape && pair.differing(&CourseStandard).is_empty()
}

struct Check<'a> {
    exercise: &'a InFolder,
    manifest: &'a Manifest,
    language: Language,
    cases: Cases<'a>,
    tools: &'a Tools,
    runner: Box<dyn Runner + 'a>,
    /// Every input that has been compared so far.
    outcomes: Vec<Outcome>,
}

/// One input, the job that gives the right answer, and the student's job.
struct Trial {
    case: Case,
    ours: Handle<Effect>,
    yours: Handle<Effect>,
}

/// What counting the work of a right answer showed.
struct Counted {
    growth: Option<Growth>,
    was_followed: bool,
    warning: Option<String>,
}

impl<'a> Check<'a> {
    fn new(
        exercise: &'a InFolder,
        language: Language,
        answer: &Source,
        tools: &'a Tools,
    ) -> Result<Check<'a>, String> {
        let manifest = &exercise.manifest;
        let runner = runners::open(exercise, language, answer, tools)?;
        Ok(Check {
            exercise,
            manifest,
            language,
            cases: Cases { manifest, seed: tools.seed },
            tools,
            runner,
            outcomes: Vec::new(),
        })
    }

    fn steps(&mut self, is_the_loop: bool) -> Result<Pass, Stop> {
        let Counted { mut growth, was_followed, warning } = self.compare_and_count(is_the_loop)?;
        // An index is no fault in Rust if the code is fast, but the loop itself never passes.
        if let Some(growth) = growth.take_if(|_| self.language == Language::Numpy || is_the_loop) {
            return Err(self.grows(growth, None));
        }
        let timing = self.time()?;
        let mut waste = timing.waste();
        // A wasteful answer may well pass a limit on the largest input.
        if let Some(waste) = waste.take_if(|_| growth.is_none()) {
            return Err(self.wasteful(waste));
        }
        let costs = timing.costs?;
        let mut measured =
            Measured { size: Size::Inputs(self.manifest.named(&timing.timed)), costs };
        // A time from another computer is not shown as one that was just measured.
        measured.costs.solution.take_if(|_| self.exercise.solution(self.language).is_none());
        if let Some(growth) = growth.filter(|_| costs.speed_up() < CLEAR_GAIN) {
            return Err(self.grows(growth, Some(measured)));
        }
        if let Some(waste) = waste {
            return Err(self.wasteful(waste));
        }
        if self.manifest.needs != Needs::PackedInstructions {
            return Ok(Pass { measured, warning, was_followed, grounds: Grounds::Exercise });
        }
        let turn = self.runner.compiled_loop()?;
        let is_scalar = turn.as_ref().is_some_and(|turn| !turn.is_vectorised());
        if costs.solution_gains() && !costs.is_near_the_solution(is_scalar) {
            return Err(Finding::Scalar(turn, measured.costs).into());
        }
        let packed = turn.filter(|_| !is_scalar);
        let grounds = Grounds::Speed { solution_gains: costs.solution_gains(), packed };
        Ok(Pass { measured, warning, was_followed, grounds })
    }

    fn grows(&mut self, growth: Growth, measured: Option<Measured>) -> Stop {
        let sizes = self.cases.growing().map(|case| Size::Inputs(self.manifest.named(&case)));
        let plan = (self.language == Language::Numpy).then(|| self.plan()).flatten();
        Finding::Grows { growth, sizes, measured, plan }.into()
    }

    /// The smallest inputs show little, so only a few of them are followed.
    fn plan(&mut self) -> Option<Plan> {
        let [grown, _] = self.cases.growing();
        let mut cases =
            vec![self.manifest.example_inputs(), self.cases.with_distinct_lengths(), grown];
        cases.extend(self.cases.compared().into_iter().step_by(4));
        cases.sort_by_key(cases::cells);
        let inputs = cases.iter().map(|case| (cases::cells(case), case.into()));
        let run = |batch: &Batch| self.runner.run(Build::Checked, batch).ok();
        Plan::follow(run, Who::Yours, inputs, STEPS_FOR_A_REPORT)
    }

    /// Everything that needs no speed, in one run.
    fn compare_and_count(&mut self, is_the_loop: bool) -> Result<Counted, Stop> {
        let (mut batch, compared) = (Batch::default(), self.cases.compared());
        // The loop goes first, so that its answers are there even if the student's code never ends.
        let loop_jobs = Vec::from_iter(compared.iter().map(|case| batch.call(Who::Loop, case)));
        let trial = |(case, ours)| Trial { yours: batch.call(Who::Yours, &case), ours, case };
        let trials = Vec::from_iter(compared.into_iter().zip(loop_jobs).map(trial));
        let counting = (self.manifest.needs == Needs::WholeArrays)
            .then(|| self.cases.growing().map(|case| (batch.count(Who::Yours, &case), case)));
        let replies = self.runner.run(Build::Checked, &batch)?;

        self.verify_example(&trials, &replies)?;
        self.find_failure(&trials, &replies)?;
        let warning = trials.iter().find_map(|trial| replies.warning(trial.yours));
        let Some(counting) = counting else {
            return Ok(Counted { growth: None, was_followed: true, warning });
        };
        let [small, big] = counting.map(|(job, case)| self.reply(&replies, job, &case));
        let counts = [small?, big?];
        let was_followed = counts[1].is_whole && self.runner.can_count();
        Ok(Counted { growth: self.refused_growth(counts, is_the_loop), was_followed, warning })
    }

    fn refused_growth(&self, mut counts: [Count; 2], is_the_loop: bool) -> Option<Growth> {
        let cells = self.cases.cells_after_growth();
        let mut growth = growth::along_any_long_axis(&counts[0], &counts[1], cells)?;
        if self.language == Language::Numpy {
            let is_reasonable = growth::has_only_whole_turns(&counts[0], &counts[1], cells);
            growth.insisted_on = self.manifest.insists_on.clone().filter(|_| is_reasonable);
        } else if !is_the_loop && let Some(the_loop) = self.count_the_loop() {
            growth::without_rare_indices(&mut counts, &the_loop);
            return growth::along_any_long_axis(&counts[0], &counts[1], cells);
        }
        Some(growth)
    }

    /// Only an answer's work can be counted, so the loop stands in as one.
    fn count_the_loop(&self) -> Option<[Count; 2]> {
        let plain_loop = Source::of_text("loop", self.exercise.plain_loop(self.language));
        let mut runner =
            runners::open(self.exercise, self.language, &plain_loop, self.tools).ok()?;
        let mut batch = Batch::default();
        let [small, big] = self.cases.growing().map(|case| batch.count(Who::Yours, &case));
        let replies = runner.run(Build::Checked, &batch).ok()?;
        Some([replies.get(small).ok()?, replies.get(big).ok()?])
    }

    fn verify_example(&self, trials: &[Trial], replies: &Replies) -> Result<(), Stop> {
        let (inputs, answer) = example(self.manifest);
        let trial =
            trials.iter().find(|trial| trial.case == inputs).expect("the example is compared");
        let given = self.expected(replies, trial.ours, &trial.case)?;
        let Some(mismatch) = first_mismatch(&answer, &given, &CourseStandard) else {
            return Ok(());
        };
        let gives = match mismatch.answer.as_array() {
            Some(value) => format!("{} {}", value.dtype, value.array()),
            None => mismatch.answer.description(),
        };
        let name = self.name();
        Err(format!("the loop of {name} fails its example in exercise.toml. It gives:\n{gives}")
            .into())
    }

    fn name(&self) -> String {
        printable(&self.exercise.folder.file_name().unwrap_or_default().to_string_lossy())
    }

    fn scene<T>(&self, replies: &Replies, job: Handle<T>, case: &Case) -> Scene {
        let printed = replies.printed(job).into();
        Scene { inputs: self.manifest.named(case), made: None, printed, cause: None }
    }

    /// The reply to a job of the student's function.
    fn reply<T>(&self, replies: &Replies, job: Handle<T>, case: &Case) -> Result<T, Stop> {
        replies.get(job).map_err(|failed| Stop::in_call(failed, self.scene(replies, job, case)))
    }

    /// The reply to a job of the exercise's own code.
    fn our_reply<T>(&self, replies: &Replies, job: Handle<T>) -> Result<T, Stop> {
        replies.get(job).map_err(|failed| {
            let cause = match failed {
                Failed::Ended(Ending::OutOfTime) => {
                    return Finding::Ended(Ending::OutOfTime, Stage::Comparing).into();
                }
                Failed::Raised(problem) | Failed::Broken(problem) | Failed::Missing(problem) => {
                    problem.message
                }
                Failed::Todo => "it is not written yet".into(),
                _ => "it ended the program".into(),
            };
            let (name, cause) = (self.name(), printable(&cause));
            Stop::Trouble(format!("the loop or the solution of {name} does not work: {cause}"))
        })
    }

    fn answer(&self, case: &Case, effect: &Effect) -> Vec<Part> {
        contract(self.manifest).answer(&self.manifest.named(case), effect)
    }

    fn expected(
        &self,
        replies: &Replies,
        job: Handle<Effect>,
        case: &Case,
    ) -> Result<Vec<Part>, Stop> {
        Ok(self.answer(case, &self.our_reply(replies, job)?))
    }

    fn compare(&self, replies: &Replies, Trial { case, ours, yours }: &Trial) -> Result<(), Stop> {
        let expected = self.expected(replies, *ours, case)?;
        let (effect, inputs) = (self.reply(replies, *yours, case)?, self.manifest.named(case));
        match contract(self.manifest).mismatch(&inputs, &effect, &expected, &CourseStandard) {
            Some(mismatch) => {
                Err(Finding::Wrong(self.scene(replies, *yours, case), mismatch).into())
            }
            None => Ok(()),
        }
    }
}
