//! `veclife compare`: checks and times other versions of a loop of the user's own.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::json;
use veclife_common::text::{draw, styled};
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::output::{colour, extension, print, write_bytes};

use super::ToolArgs;
use crate::check::Stop;
use crate::check::finding::Finding;
use crate::check::protocol::{Cost, Line, Reply, Task};
use crate::check::samples::{Leeway, Samples};
use crate::check::scaling::Curve;
use crate::render::report::Report;
use crate::render::{own, plot};
use crate::runner::{self, Answer, cargo};
use crate::{Exercise, Language, Verdict, source};

const AFTER_HELP: &str = "\
LOOP's file also defines inputs(n, rng), which returns the tuple of arguments for size n.
The code runs with all your rights: this is not a sandbox.

Examples:
  veclife compare slow.py                          which lines cost the most?
  veclife compare slow.py fast.py port.rs          are these right, and how fast?
  veclife compare both.py:slow both.py:fast -o plot.svg";

/// A function is dropped before one call would take this share of the budget, or this memory.
const SHARE_PER_CALL: f64 = 0.05;
const MOST_PEAK_BYTES: f64 = 600e6;
const MOST_INPUT_BYTES: f64 = 40e6;
/// Measuring a function takes about as long as this many calls.
const CALLS_PER_SIZE: f64 = 6.0;

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The Python that gives the right answers, as FILE or FILE:FUNCTION
    #[arg(value_name = "LOOP")]
    the_loop: PathBuf,
    /// Versions in numpy (.py) or Rust (.rs), as FILE or FILE:FUNCTION
    #[arg(value_name = "CANDIDATE")]
    candidates: Vec<PathBuf>,
    /// Draw time and memory against n
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
    /// How long to go on growing n; 0 gives only the verdicts
    #[arg(long, value_name = "SECONDS", default_value_t = 8, value_parser = clap::value_parser!(u32).range(..=3600))]
    budget: u32,
    /// The relative tolerance for floats [default: 1e-6, or 1e-4 for 32 bits]
    #[arg(long, value_name = "X", value_parser = tolerance)]
    rtol: Option<f64>,
    /// The absolute tolerance [default: rtol times the usual size of the answer's numbers]
    #[arg(long, value_name = "X", value_parser = tolerance)]
    atol: Option<f64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tools: ToolArgs,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it: &f64| it.is_finite() && *it >= 0.0)
        .ok_or("expected a number, 0 or more")
}

/// One argument of the form FILE or FILE:FUNCTION.
struct Version<'a> {
    label: String,
    file: &'a Path,
    function: Option<&'a str>,
    language: Language,
}

impl Version<'_> {
    fn of(argument: &Path) -> Result<Version<'_>, Failure> {
        let split = argument
            .to_str()
            .and_then(|it| it.rsplit_once(':'))
            .filter(|it| source::is_identifier(it.1));
        let (file, function) =
            split.map_or((argument, None), |(file, name)| (Path::new(file), Some(name)));
        let label = shown(argument);
        let unknown =
            || Failure::Usage(format!("{label}: expected a .py or .rs file, or FILE:FUNCTION"));
        Ok(Version {
            language: Language::of_file(file).ok_or_else(unknown)?,
            label,
            file,
            function,
        })
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.output.as_deref().is_some_and(|path| extension(path) != "svg" || args.budget == 0) {
        return Err(Failure::Usage(
            "-o needs a name that ends in .svg, and a budget above 0".into(),
        ));
    }
    if let Some(path) = &args.output
        && path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir())
    {
        return Err(Failure::in_file(path, "its folder does not exist"));
    }
    let own = Version::of(&args.the_loop)?;
    let versions =
        args.candidates.iter().map(|it| Version::of(it)).collect::<Result<Vec<_>, _>>()?;
    let (tools, leeway) = (args.tools.tools(), Leeway { relative: args.rtol, absolute: args.atol });
    let exercise = runner::with_inputs(&as_exercise(&own, &versions)?, &tools, leeway)?;
    let samples = exercise.samples.as_deref().expect("the loop has been run");
    let named = |it: &Version| Exercise {
        name: it.label.clone(),
        ..exercise.calling(it.function.unwrap_or(exercise.function()))
    };
    let exercises = Vec::from_iter(versions.iter().map(named));
    if versions.iter().any(|it| it.language == Language::Rust) && cargo::is_cold() {
        tell("Building ndarray. This happens only once.");
    }
    let mut race = Race {
        args,
        exercise: &exercise,
        samples,
        own: Answer::of_file(&exercise, Language::Numpy, own.file, &tools)?,
        entrants: Vec::new(),
        curves: vec![Curve { label: own.label.clone(), points: Vec::new() }],
    };
    let open = |(version, exercise): (&Version, _)| {
        Answer::of_file(exercise, version.language, version.file, &tools)
    };
    let answers = versions.iter().zip(&exercises).map(open).collect::<Result<Vec<_>, _>>()?;
    let lines = if answers.is_empty() { race.profile() } else { Vec::new() };
    for mut answer in answers {
        let report = answer.judge()?;
        race.say(&(draw(&report.page(colour()), colour()) + "\n"));
        let curve = report.finding.costs().map(|_| race.curves.len());
        race.curves.extend(
            curve.map(|_| Curve { label: report.exercise.name.clone(), points: Vec::new() }),
        );
        race.entrants.push(Entrant { answer, report, curve });
    }
    if args.budget > 0 && (race.curves.len() > 1 || versions.is_empty() || args.output.is_some()) {
        race.grow()?;
    }
    if args.json {
        // A closed pipe must not turn a failed check into exit 0.
        print(&format!("{}\n", race.json(&lines)))
            .or_else(|it| matches!(it, Failure::ClosedPipe).then_some(()).ok_or(it))?;
    }
    if let Some(path) = &args.output {
        race.curves.retain(|curve| !curve.points.is_empty());
        if race.curves.is_empty() {
            return Err(Failure::in_file(path, "no size could be timed, so there is no plot"));
        }
        write_bytes(path, plot::draw(&race.curves))?;
    }
    let all_pass = race.entrants.iter().all(|it| it.report.finding.verdict() == Verdict::Ok);
    all_pass.then_some(()).ok_or(Failure::Reported)
}

fn as_exercise(own: &Version, candidates: &[Version]) -> Result<Exercise, Failure> {
    if own.language != Language::Numpy {
        return Err(Failure::Usage(format!(
            "{}: the first file, with the loop, must be Python",
            own.label
        )));
    }
    let (_, text) = runner::read_source(own.file)?;
    let others = Vec::from_iter(
        candidates.iter().filter(|it| it.file == own.file).flat_map(|it| it.function),
    );
    let function = own.function.map_or_else(|| source::only_loop(&text, &others), Ok);
    let function = function
        .map_err(|why| Failure::Usage(format!("{0}: {why} Name it: {0}:FUNCTION", own.label)))?;
    Ok(Exercise::of_program(own.file, &text, function))
}

struct Entrant<'a> {
    answer: Answer<'a>,
    report: Report,
    /// Only one whose answers are right is timed.
    curve: Option<usize>,
}

struct Race<'a> {
    args: &'a Args,
    exercise: &'a Exercise,
    samples: &'a Samples,
    own: Answer<'a>,
    entrants: Vec<Entrant<'a>>,
    /// The first is the loop's.
    curves: Vec<Curve>,
}

impl Race<'_> {
    /// The exit code must tell the verdicts even if nobody reads the text.
    fn say(&self, text: &str) {
        if !self.args.json {
            let _ = print(text);
        }
    }

    /// Shows the loop's lines at the largest sample, and at a third of its size.
    fn profile(&mut self) -> Vec<Line> {
        let compared = &self.samples.compared;
        let large = &compared[compared.len() - 1];
        let chosen = Vec::from_iter(
            compared.iter().rfind(|it| 3 * it.n <= large.n + 1).into_iter().chain([large]),
        );
        let jobs = Vec::from_iter(chosen.iter().map(|it| (Task::Profile, &it.given)));
        let replies = self.own.runner.run_checked(&jobs).map_or(Vec::new(), |it| it.replies);
        let lines = |reply| if let Reply::Lines(lines) = reply { Some(lines) } else { None };
        let mut sizes =
            Vec::from_iter(chosen.iter().map(|it| it.n).zip(replies.into_iter().map_while(lines)));
        let page = own::profile(self.exercise.function(), self.own.source(), &sizes);
        self.say(&(draw(&page, colour()) + "\n"));
        sizes.pop().map_or(Vec::new(), |size| size.1)
    }

    /// Doubles n until the budget ends. A function that gets too expensive is left behind.
    fn grow(&mut self) -> Result<(), Failure> {
        let budget = f64::from(self.args.budget);
        let deadline = Instant::now() + Duration::from_secs_f64(budget);
        self.say(&format!(
            "{}\n{}",
            styled("Time and peak memory as n grows", "1", colour()),
            own::header(&self.curves)
        ));
        let mut inputs = Curve { label: String::new(), points: Vec::new() };
        let mut running = vec![true; self.curves.len()];
        let mut late_reports = String::new();
        let mut n = self.samples.compared[0].n.max(4);
        while n < 1 << 40 {
            let mut seconds = 0.0;
            for (curve, is_running) in self.curves.iter().zip(&mut running) {
                let cost = curve.predict(n);
                *is_running &=
                    cost.seconds < budget * SHARE_PER_CALL && cost.bytes < MOST_PEAK_BYTES;
                seconds += if *is_running { CALLS_PER_SIZE * cost.seconds } else { 0.0 };
            }
            let is_late = Instant::now() + Duration::from_secs_f64(seconds) > deadline;
            if is_late || !running.contains(&true) || inputs.predict(n).bytes > MOST_INPUT_BYTES {
                break;
            }
            if self.args.json && io::stderr().is_terminal() {
                tell(format_args!("Timing with n = {n}"));
            }
            let task = if running[0] { Task::Sample(n) } else { Task::Make(n) };
            let Some(sample) = self.samples.another(self.exercise, &mut *self.own.runner, task)
            else {
                self.say(&format!("The function `inputs` fails for n = {n}.\n"));
                break;
            };
            let bytes = sample.given.iter().map(|it| it.bytes.len() as f64).sum();
            inputs.points.push((n, Cost { seconds: 0.0, bytes }));
            self.curves[0].points.extend(sample.cost.map(|cost| (n, cost)));
            for entrant in &mut self.entrants {
                let Some(curve) = entrant.curve.filter(|&curve| running[curve]) else { continue };
                match entrant.answer.check().measure(std::slice::from_ref(&sample)) {
                    Ok(cost) => self.curves[curve].points.push((n, cost)),
                    Err(Stop::Trouble(message)) => return Err(message.into()),
                    Err(Stop::Found(finding)) if is_a_fault(&finding) && sample.cost.is_some() => {
                        entrant.report = entrant.answer.report(*finding);
                        let page = draw(&entrant.report.page(colour()), colour());
                        late_reports +=
                            &format!("\nWith n = {n}, a verdict has changed.\n\n{page}");
                    }
                    Err(Stop::Found(_)) => {}
                }
            }
            self.say(&own::row(n, &self.curves));
            running = Vec::from_iter(self.curves.iter().map(|curve| curve.at(n).is_some()));
            let is_quick = |curve: &Curve| curve.at(n).is_none_or(|cost| cost.seconds < 3e-4);
            n *= if self.curves.iter().all(is_quick) && inputs.points.len() > 2 { 4 } else { 2 };
        }
        let leads = own::leads(&self.curves);
        self.say(&format!("{}{leads}{late_reports}", if leads.is_empty() { "" } else { "\n" }));
        Ok(())
    }

    fn json(&self, lines: &[Line]) -> serde_json::Value {
        let timings = |curve: Option<usize>| {
            let points = curve.iter().flat_map(|&curve| &self.curves[curve].points);
            let point = |(n, it): &(usize, Cost)| json!({ "n": n, "seconds": it.seconds, "peak_bytes": it.bytes as u64 });
            Vec::from_iter(points.map(point))
        };
        let candidate = |entrant: &Entrant| {
            let mut object = entrant.report.json();
            object["exercise"] = self.exercise.function().into();
            object["function"] = entrant.report.exercise.function().into();
            object["timings"] = timings(entrant.curve).into();
            object
        };
        let line =
            |it: &Line| json!({ "line": it.number, "turns": it.turns, "seconds": it.seconds });
        json!({
            "candidates": Vec::from_iter(self.entrants.iter().map(candidate)),
            "loop": { "timings": timings(Some(0)), "lines": Vec::from_iter(lines.iter().map(line)) },
        })
    }
}

/// To run out of time or memory at a large n only ends a candidate's curve.
fn is_a_fault(finding: &Finding) -> bool {
    match finding {
        Finding::Raised(problem, _) => !problem.message.contains("MemoryError"),
        finding => finding.verdict() == Verdict::Wrong,
    }
}
