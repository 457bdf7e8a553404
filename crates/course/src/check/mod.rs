//! The steps of a check: is the answer right, is it vectorised, and how fast is it?

pub mod assembly;
pub mod cases;
pub mod diagnostics;
pub mod faults;
pub mod finding;
pub mod growth;
pub mod probes;
pub mod program;
pub mod protocol;

use veclife_system::execution::{Ending, Execution};

use crate::exercise::{Exercise, Needs};
use crate::value::Value;
use assembly::Loop;
use cases::Case;
use faults::{AxisFault, Effect, Fault, Layout, axis_fault};
use finding::{Finding, Pass, Scene};
use protocol::{Job, Reply, Task, printed};

/// Runs one student's file in one language.
pub trait Runner {
    /// Does the jobs with every check switched on.
    fn run_checked(&mut self, jobs: &[Job]) -> Result<Session, Stop>;

    /// Does the jobs as fast as it can.
    fn run_optimised(&mut self, jobs: &[Job]) -> Result<Session, Stop>;

    /// The most telling loop of the optimised function, if it is compiled and has one.
    fn compiled_loop(&mut self) -> Result<Option<Loop>, Stop>;
}

/// One run of a harness.
pub struct Session {
    /// One for each job, unless the run ended early.
    pub replies: Vec<Reply>,
    pub execution: Execution,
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

/// An error is trouble with the tools, and never with the student's code.
pub fn check(exercise: &Exercise, runner: &mut dyn Runner) -> Result<Finding, String> {
    match steps(exercise, runner) {
        Ok(pass) => Ok(Finding::Passed(pass)),
        Err(Stop::Found(finding)) => Ok(*finding),
        Err(Stop::Trouble(message)) => Err(message),
    }
}

fn steps(exercise: &Exercise, runner: &mut dyn Runner) -> Result<Pass, Stop> {
    let observed = check_answers_and_work(exercise, runner)?;
    let mut packed = None;
    if exercise.needs == Needs::PackedInstructions {
        packed = runner.compiled_loop()?;
        if !packed.as_ref().is_some_and(Loop::is_vectorised) {
            return Err(Finding::Scalar(packed).into());
        }
    }
    let timed = cases::timed(exercise);
    let jobs = [Task::Loop, Task::Yours, Task::Time].map(|task| (task, &timed));
    let batch = Batch { exercise, jobs: &jobs, session: runner.run_optimised(&jobs)? };
    batch.compare(1, &batch.expected(0)?)?;
    let &Reply::Seconds { the_loop, yours } = batch.reply(2)? else { return Err(garbled()) };
    Ok(Pass { timed: timed.clone(), loop_seconds: the_loop, seconds: yours, packed, observed })
}

/// Everything that needs no speed, in one run. It gives `Pass::observed`.
fn check_answers_and_work(exercise: &Exercise, runner: &mut dyn Runner) -> Result<bool, Stop> {
    let (example, example_answer) = exercise.example();
    let compared = cases::compared(exercise);
    let growing = cases::growing(exercise);
    let counted = if exercise.needs == Needs::WholeArrays { &growing[..] } else { &[] };
    // The loop goes first, so that its answers are there even if the student's code never ends.
    let mut jobs: Vec<Job> = Vec::new();
    for (task, cases) in
        [(Task::Loop, &compared[..]), (Task::Yours, &compared), (Task::Count, counted)]
    {
        jobs.extend(cases.iter().map(|case| (task, case)));
    }
    let batch = Batch { exercise, jobs: &jobs, session: runner.run_checked(&jobs)? };

    let mut expected = Vec::new();
    for (job, case) in compared.iter().enumerate() {
        expected.push(batch.expected(job)?);
        if *case == example && !expected[job].matches(example_answer.array.view()) {
            return Err(Stop::Trouble(format!("the loop of {} fails its example", exercise.name)));
        }
    }
    for (case, right) in expected.iter().enumerate() {
        let outcome = batch.compare(compared.len() + case, right);
        outcome.map_err(|stop| batch.explain(stop, &compared, &expected, runner))?;
    }
    if counted.is_empty() {
        return Ok(true);
    }
    let (Reply::Work { rows: small, .. }, Reply::Work { rows: big, whole }) =
        (batch.reply(jobs.len() - 2)?, batch.reply(jobs.len() - 1)?)
    else {
        return Err(garbled());
    };
    match growth::find(small, big, cases::yardstick(exercise)) {
        Some(growth) => {
            Err(Finding::Grows { growth, inputs: growing.clone(), whole: *whole }.into())
        }
        None => Ok(batch.session.observed && *whole),
    }
}

fn garbled() -> Stop {
    Stop::Trouble("the replies of the harness do not fit its jobs".into())
}

/// Jobs with their replies.
struct Batch<'a> {
    exercise: &'a Exercise,
    jobs: &'a [Job<'a>],
    session: Session,
}

impl Batch<'_> {
    fn scene(&self, job: usize) -> Scene {
        let Execution { stdout, stderr, .. } = &self.session.execution;
        let printed = [printed(stdout, job), printed(stderr, job)].join("\n");
        Scene { given: self.jobs[job].1.clone(), printed: printed.trim_matches('\n').into() }
    }

    /// The reply to a job that went well.
    fn reply(&self, job: usize) -> Result<&Reply, Stop> {
        Err(Stop::from(match self.session.replies.get(job) {
            None => Finding::Ended(self.session.execution.ending.clone(), Some(self.scene(job))),
            Some(Reply::Todo) => Finding::Todo,
            Some(Reply::Broken(problem)) => Finding::Broken(vec![problem.clone()]),
            Some(Reply::Raised(problem)) => Finding::Raised(problem.clone(), self.scene(job)),
            Some(reply) => return Ok(reply),
        }))
    }

    fn effect(&self, job: usize) -> Result<Effect<'_>, Stop> {
        let Reply::Returned { result, after } = self.reply(job)? else { return Err(garbled()) };
        Ok(Effect { given: self.jobs[job].1, result, after })
    }

    fn answer(&self, job: usize) -> Option<Value> {
        self.effect(job).ok()?.answer(self.exercise).ok()
    }

    /// The answer of the exercise's own loop.
    fn expected(&self, job: usize) -> Result<Value, Stop> {
        self.answer(job).ok_or_else(|| match &self.session.execution.ending {
            Ending::OutOfTime => Finding::Ended(Ending::OutOfTime, None).into(),
            ending => Stop::Trouble(format!(
                "the loop of {} did not run ({ending:?}, {:?})",
                self.exercise.name,
                self.session.replies.get(job)
            )),
        })
    }

    fn compare(&self, job: usize, expected: &Value) -> Result<(), Stop> {
        let faults = self.effect(job)?.faults(self.exercise, expected);
        if faults.is_empty() {
            return Ok(());
        }
        let (scene, answer) = (self.scene(job), self.answer(job));
        Err(Finding::Wrong { scene, expected: Box::new(expected.clone()), answer, faults }.into())
    }

    /// Adds to the first failure what the other inputs show.
    fn explain(
        &self,
        mut stop: Stop,
        compared: &[Case],
        expected: &[Value],
        runner: &mut dyn Runner,
    ) -> Stop {
        if let Stop::Found(finding) = &mut stop
            && let Finding::Wrong { answer, faults, .. } = &mut **finding
        {
            // Python's `if` and `max` take an array of one cell for a number. The exception that
            // they raise for a bigger array says more than the wrong shape.
            let mut yours = compared.len()..2 * compared.len();
            if answer.as_ref().is_some_and(|answer| answer.array.ndim() == 0)
                && faults.contains(&Fault::Shape)
                && let Some(raised) = yours.find_map(|job| self.reply(job).err())
            {
                return raised;
            }
            if let Some(fault) = self.find_axis_fault(compared, expected, runner) {
                faults.insert(0, Fault::Axis(fault));
            }
        }
        stop
    }

    /// Whether the student's answers, taken together, are those of a mistake with an axis.
    fn find_axis_fault(
        &self,
        compared: &[Case],
        expected: &[Value],
        runner: &mut dyn Runner,
    ) -> Option<AxisFault> {
        let yours = |case: usize| self.answer(compared.len() + case);
        let (telling, _) = cases::telling(self.exercise);
        let telling = compared.iter().position(|case| *case == telling)?;
        let fault =
            yours(telling).and_then(|it| axis_fault(self.exercise, &expected[telling], &it));
        let layouts = Layout::all_for(self.exercise);
        if fault.is_some() || layouts.is_empty() {
            return fault;
        }

        // A wrong axis often fails to broadcast, so only answers of the right shape are evidence.
        let fits = |case: usize, answer: &Value| answer.array.dim() == expected[case].array.dim();
        let evidence: Vec<(usize, Value)> = (0..compared.len())
            .filter_map(|case| Some((case, yours(case).filter(|answer| fits(case, answer))?)))
            .collect();
        let tables = || evidence.iter().map(|&(case, _)| &compared[case][0]);
        let moved = |layout: Layout| tables().map(move |table| vec![layout.apply(table)]);
        let moved: Vec<Case> = layouts.iter().copied().flat_map(moved).collect();
        let jobs: Vec<Job> = moved.iter().map(|case| (Task::Loop, case)).collect();
        let session = runner.run_checked(&jobs).ok()?;
        let batch = Batch { exercise: self.exercise, jobs: &jobs, session };
        let some_are_wrong =
            evidence.iter().any(|(case, it)| !expected[*case].matches(it.array.view()));
        let explains = |&(number, layout): &(usize, &Layout)| {
            let mut pairs = (number * evidence.len()..).zip(tables().zip(&evidence));
            pairs.all(|(job, (table, (_, answer)))| {
                batch
                    .answer(job)
                    .is_some_and(|it| layout.undo(&it, table).matches(answer.array.view()))
            })
        };
        let (_, layout) = layouts.iter().enumerate().find(explains).filter(|_| some_are_wrong)?;
        Some(layout.fault())
    }
}
