//! The steps of a check: is the answer right, is it vectorised, and what does it cost?

pub mod assembly;
mod batch;
pub mod cases;
pub mod costs;
pub mod diagnostics;
mod failure;
pub mod faults;
pub mod finding;
pub mod growth;
pub mod probes;
pub mod program;
pub mod protocol;
pub mod samples;
pub mod scaling;

use veclife_system::execution::Execution;

use crate::exercise::{Exercise, Needs};
use crate::{Language, source};
use assembly::Loop;
use batch::{Batch, garbled};
use cases::Case;
use costs::{CLEAR_GAIN, Costs};
use finding::{Finding, Pass};
use growth::Growth;
use protocol::{Cost, Job, Reply, Task, Who};
use samples::{Sample, Samples};

/// The cells of the input on which the optimised answer is compared once more. It is a prime, so
/// that chunks of every size leave a remainder.
const COMPARED_CELLS: usize = 5119;
/// The cells of the timed input, on which a loop in Python still ends in a moment.
const TIMED_CELLS: usize = 20_480;

/// Rust is slow with every check on, so larger samples than this go only to the optimised build.
const LARGEST_CHECKED: usize = 20;

/// Runs one student's file in one language.
pub trait Runner {
    /// Does the jobs with every check switched on.
    fn run_checked(&mut self, jobs: &[Job]) -> Result<Session, Stop>;

    /// Does the jobs as fast as it can.
    fn run_optimised(&mut self, jobs: &[Job]) -> Result<Session, Stop>;

    /// Does jobs that call only the exercise's traps.
    fn run_traps(&mut self, jobs: &[Job]) -> Result<Session, Stop>;

    /// The most telling loop of the optimised function, if it is compiled and has one.
    fn compiled_loop(&mut self) -> Result<Option<Loop>, Stop>;
}

/// One run of a harness.
pub struct Session {
    /// One for each job, unless the run ended early.
    pub replies: Vec<Reply>,
    pub execution: Execution,
    /// Whether the harness got as far as its first job.
    pub started: bool,
    /// Whether `Task::Count` could see the student's work.
    pub observed: bool,
}

/// Why a check ended before its last step.
pub enum Stop {
    Found(Box<Finding>),
    /// Something that is not the student's code failed, so there is no verdict.
    Trouble(String),
}

impl From<Finding> for Stop {
    fn from(finding: Finding) -> Stop {
        Stop::Found(Box::new(finding))
    }
}

/// One student's answer to one exercise.
pub struct Check<'a> {
    pub exercise: &'a Exercise,
    pub language: Language,
    pub source: &'a str,
    pub runner: &'a mut dyn Runner,
}

/// What counting the work of a right answer showed.
struct Counted {
    /// With the two inputs between which it grew.
    growth: Option<(Growth, [Case; 2])>,
    /// Whether the counted call ran to its end, and whether its work could be seen at all.
    whole: bool,
    observed: bool,
    warning: Option<String>,
}

impl Check<'_> {
    /// An error is trouble with the tools, and never with the student's code.
    pub fn run(mut self) -> Result<Finding, String> {
        match self.steps() {
            Ok(pass) => Ok(Finding::Passed(pass)),
            Err(Stop::Found(finding)) => Ok(*finding),
            Err(Stop::Trouble(message)) => Err(message),
        }
    }

    fn steps(&mut self) -> Result<Pass, Stop> {
        let exercise = self.exercise;
        let Counted { mut growth, whole, observed, warning } = self.compare_and_count()?;
        let grows = |(growth, inputs), costs| Finding::Grows { growth, inputs, whole, costs };
        let observed = observed && whole;
        if let Some(samples) = &exercise.samples {
            let (timed, costs) = self.on_larger_samples(samples)?;
            return match growth {
                Some(growth) => Err(grows(growth, Some(costs)).into()),
                None => Ok(Pass { timed, costs, packed: None, warning, observed }),
            };
        }
        // An index is no fault in Rust if the code is fast, but the loop itself never passes.
        let is_the_loop =
            source::code(self.source).eq(source::code(exercise.plain_loop(self.language)));
        if let Some(growth) = growth.take_if(|_| self.language == Language::Numpy || is_the_loop) {
            return Err(grows(growth, None).into());
        }

        let timed_cells = match (self.language, exercise.needs) {
            (Language::Rust, _) => 4 * TIMED_CELLS,
            // Here all three functions may be loops in Python.
            (Language::Numpy, Needs::RightAnswers) => TIMED_CELLS / 4,
            (Language::Numpy, _) => TIMED_CELLS,
        };
        let [compared, timed] =
            [COMPARED_CELLS, timed_cells].map(|it| cases::of_size(exercise, it));
        let stretches = if exercise.needs == Needs::WholeArrays {
            cases::stretches(exercise)
        } else {
            Vec::new()
        };
        let mut jobs =
            vec![(Task::Call(Who::Loop), &compared), (Task::Call(Who::Yours), &compared)];
        let (bright, lonely) = (cases::bright(exercise), cases::lonely(exercise, compared.clone()));
        let large = stretches.iter().map(|it| &it.cases[1]).chain(&bright).chain([&lonely]);
        // The solution stands in for the loop, which is too slow in Python.
        let callers = [Who::Solution, Who::Yours].map(Task::Call);
        jobs.extend(large.flat_map(|case| callers.map(|task| (task, case))));
        let calls = jobs.len();
        let stretched = stretches.iter().flat_map(|stretch| &stretch.cases);
        jobs.extend(stretched.map(|case| (Task::Cost(&[Who::Yours, Who::Solution]), case)));
        jobs.push((Task::Cost(&[Who::Loop, Who::Yours, Who::Solution]), &timed));
        let batch = Batch { exercise, jobs: &jobs, session: self.runner.run_optimised(&jobs)? };
        for job in (0..calls).step_by(2) {
            batch.compare(job + 1, &batch.expected(job)?)?;
        }

        let mut waste = None;
        for (stretch, job) in stretches.iter().zip((calls..).step_by(2)) {
            let ([yours, ours], [yours_later, ours_later]) =
                (batch.costs(job)?, batch.costs(job + 1)?);
            waste = waste.or(costs::waste(stretch, [yours, yours_later], [ours, ours_later]));
        }
        // A wasteful answer may well pass a limit on the largest input.
        if let Some(waste) = waste.take_if(|_| growth.is_none()) {
            return Err(Finding::Wasteful(waste).into());
        }
        let [the_loop, yours, solution] = batch.costs(jobs.len() - 1)?;
        let costs = Costs { the_loop, yours, solution: Some(solution) };
        if let Some(growth) = growth.filter(|_| costs.speed_up() < CLEAR_GAIN) {
            return Err(grows(growth, Some(costs)).into());
        }
        if let Some(waste) = waste {
            return Err(Finding::Wasteful(waste).into());
        }
        let mut packed = None;
        if exercise.needs == Needs::PackedInstructions {
            packed = self.runner.compiled_loop()?;
            let is_scalar = packed.as_ref().is_some_and(|it| !it.is_vectorised());
            if costs.solution_gains() && !costs.is_near_the_solution(is_scalar) {
                return Err(Finding::Scalar(packed, costs).into());
            }
        }
        let packed = packed.filter(Loop::is_vectorised);
        Ok(Pass { timed: timed.clone(), costs, packed, warning, observed })
    }

    /// Gives the largest input, and the costs there.
    fn on_larger_samples(&mut self, samples: &Samples) -> Result<(Case, Costs), Stop> {
        let last = samples.compared.len() - 1;
        let first = samples.compared.partition_point(|it| it.n <= LARGEST_CHECKED).min(last);
        let yours = self.measure(&samples.compared[first..])?;
        let Sample { given, cost, .. } = &samples.compared[last];
        Ok((given.clone(), Costs { the_loop: cost.ok_or_else(garbled)?, yours, solution: None }))
    }

    /// Compares the answers on these samples, where the loop has any. Gives the cost on the last.
    pub fn measure(&mut self, samples: &[Sample]) -> Result<Cost, Stop> {
        let mut jobs = Vec::from_iter(samples.iter().map(|it| (Task::Call(Who::Yours), &it.given)));
        jobs.extend(samples.last().map(|it| (Task::Cost(&[Who::Yours]), &it.given)));
        let batch = Batch {
            exercise: self.exercise,
            jobs: &jobs,
            session: self.runner.run_optimised(&jobs)?,
        };
        for (job, sample) in samples.iter().enumerate().filter(|it| !it.1.expected.is_empty()) {
            batch.compare(job, &sample.expected)?;
        }
        Ok(batch.costs::<1>(samples.len())?[0])
    }

    /// Everything that needs no speed, in one run.
    fn compare_and_count(&mut self) -> Result<Counted, Stop> {
        let exercise = self.exercise;
        let (compared, mut expected, growing): (Vec<Case>, Vec<_>, _) = match &exercise.samples {
            Some(samples) => {
                let small = samples.compared.iter().filter(|it| it.n <= LARGEST_CHECKED);
                let (compared, expected) =
                    small.map(|it| (it.given.clone(), it.expected.clone())).unzip();
                (compared, expected, samples.growing.clone())
            }
            None => (cases::compared(exercise), Vec::new(), Some(cases::growing(exercise))),
        };
        // A port of the user's own loop is judged only on its answers.
        let is_port = exercise.samples.is_some() && self.language == Language::Rust;
        let must_be_whole = exercise.needs == Needs::WholeArrays && !is_port;
        let growing = growing.filter(|_| must_be_whole);
        // The loop goes first, so that its answers are there even if the student's code never ends.
        let unknown = &compared[expected.len()..];
        let mut jobs = Vec::from_iter(unknown.iter().map(|case| (Task::Call(Who::Loop), case)));
        jobs.extend(compared.iter().map(|case| (Task::Call(Who::Yours), case)));
        jobs.extend(growing.iter().flatten().map(|case| (Task::Count, case)));
        let batch = Batch { exercise, jobs: &jobs, session: self.runner.run_checked(&jobs)? };

        let (example, answer) = exercise.example();
        for (job, case) in unknown.iter().enumerate() {
            expected.push(batch.expected(job)?);
            if *case == example && batch.compare(job, &answer).is_err() {
                let gives =
                    expected[job].iter().map(|(_, it)| format!("\n{} {}", it.dtype, it.array()));
                let (name, gives) = (&exercise.name, String::from_iter(gives));
                let problem = format!(
                    "the loop of {name} fails its example in exercise.toml. It gives:{gives}"
                );
                return Err(Stop::Trouble(problem));
            }
        }
        let first = unknown.len();
        self.find_failure(&batch, first, &compared, &expected)?;
        let warning = (first..first + compared.len()).find_map(|job| batch.warning(job));
        let Some(inputs) = growing.clone() else {
            return Ok(Counted { growth: None, whole: true, observed: !must_be_whole, warning });
        };
        let (Reply::Work { rows: small, .. }, Reply::Work { rows: big, whole }) =
            (batch.reply(jobs.len() - 2)?, batch.reply(jobs.len() - 1)?)
        else {
            return Err(garbled());
        };
        let growth = growth::find(small, big, cases::yardstick(exercise)).map(|it| (it, inputs));
        Ok(Counted { growth, whole: *whole, observed: batch.session.observed, warning })
    }
}
