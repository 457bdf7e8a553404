//! `veclife compare`: checks and times other versions of a loop of the user's own.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value as Json, json};
use veclife_common::text::draw;
use veclife_common::wording::printable;
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::output::{colour, extension, print, refuse_to_replace, write_bytes};

use super::ToolArgs;
use crate::check::costs::Costs;
use crate::check::finding::{Measured, Size};
use crate::check::own::scaling::Curve;
use crate::check::own::sweep::{self, Entrant};
use crate::check::own::{Candidate, Leeway, Purpose, Reference, port};
use crate::check::plan::Plan;
use crate::protocol::{Cost, Failed, Line};
use crate::render::plan::{self, Reader};
use crate::render::plot::Ground;
use crate::render::report::{Opening, Report};
use crate::render::{for_notebook, own, plot, timings};
use crate::runner::Tools;
use crate::runner::python::outline::Outline;
use crate::runner::rust::cargo;
use crate::source::{Source, is_identifier};
use crate::{Language, Verdict};

const AFTER_HELP: &str = "\
LOOP's file also defines inputs(n, rng), which returns the tuple of arguments for size n.
The code runs with all your rights: this is not a sandbox.

Examples:
  veclife compare slow.py                          which loops can go, and how?
  veclife compare slow.py fast.py port.rs          are these right, and how fast?
  veclife compare both.py:slow both.py:fast -o plot.svg";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The Python that gives the right answers, as FILE or FILE:FUNCTION
    #[arg(value_name = "LOOP")]
    the_loop: PathBuf,
    /// Versions in numpy (.py, .ipynb) or Rust (.rs), as FILE or FILE:FUNCTION
    #[arg(value_name = "CANDIDATE")]
    candidates: Vec<PathBuf>,
    /// Draw time and memory against n
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
    /// How long to go on timing as n grows; 0 gives only the verdicts [default: 8, or 0 for a plan]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(..=3600))]
    budget: Option<u32>,
    /// The values of n to compare and to time, such as 8,100,5000 [default: chosen by the loop's work]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = clap::value_parser!(u32))]
    sizes: Option<Vec<u32>>,
    /// Save the first input that fails, for Python's pickle
    #[arg(long, value_name = "FILE.pkl")]
    save_failure: Option<PathBuf>,
    /// A relative tolerance for floats [default: what rounding explains]
    #[arg(long, value_name = "X", value_parser = tolerance)]
    rtol: Option<f64>,
    /// An absolute tolerance [default with --rtol: that times the usual size of the answer's numbers]
    #[arg(long, value_name = "X", value_parser = tolerance)]
    atol: Option<f64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tools: ToolArgs,
    /// Add text and HTML to the JSON, and tell the progress. Only the Python module uses this
    #[arg(long, hide = true, requires = "json")]
    for_notebook: bool,
    /// `inputs` gives one example, whatever n is. Only the Python module uses this
    #[arg(long, hide = true)]
    one_example: bool,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("expected a number, 0 or more")
}

/// One argument of the form FILE or FILE:FUNCTION.
struct Version {
    label: String,
    source: Source,
    function: Option<String>,
    language: Language,
}

impl Version {
    fn read(argument: &Path) -> Result<Version, Failure> {
        let split = argument.to_str().and_then(|text| text.rsplit_once(':'));
        let (file, function) = match split {
            Some((file, name))
                if name.split('.').all(is_identifier)
                    && Language::of_file(file.as_ref()).is_some() =>
            {
                (Path::new(file), Some(name.to_owned()))
            }
            _ => (argument, None),
        };
        let label = shown(argument);
        let Some(language) = Language::of_file(file) else {
            return Err(Failure::Usage(format!(
                "{label}: expected a .py, .ipynb or .rs file, or FILE:FUNCTION"
            )));
        };
        let source = Source::read(file)?;
        let label = function.as_deref().filter(|_| source.is_live()).map_or(label, printable);
        Ok(Version { label, source, function, language })
    }
}

/// A candidate that has been judged.
struct Judged {
    report: Report,
    /// Only one whose answers are right is timed.
    candidate: Option<Candidate>,
    timings: Vec<(usize, Cost)>,
}

/// What timing all the functions as n grows has shown.
#[derive(Default)]
struct Race {
    /// The first is the loop's.
    curves: Vec<Curve>,
    failures: Vec<(String, usize, Failed)>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let the_loop = Version::read(&args.the_loop)?;
    let versions: Vec<Version> =
        args.candidates.iter().map(|path| Version::read(path)).collect::<Result<_, _>>()?;
    check_outputs(
        args,
        &Vec::from_iter(versions.iter().chain([&the_loop]).map(|version| &*version.source.path)),
    )?;
    let tools = args.tools.tools();
    let name = loop_name(&the_loop, &versions, &tools)?;
    let mut reference = Reference::run(the_loop.source.clone(), &name, args.purpose(), &tools)
        .map_err(|why| own::unusable(&the_loop.source, why))?;

    if versions.iter().any(|version| version.language == Language::Rust) && cargo::is_cold() {
        tell("Building ndarray. This happens only once.");
    }
    let mut judged: Vec<Judged> = versions
        .into_iter()
        .map(|version| judge(args, &mut reference, version))
        .collect::<Result<_, _>>()?;
    let plan = judged.is_empty().then(|| reference.plan()).transpose()?;
    let failing_input = judged.iter().find_map(|judged| judged.report.finding.scene()?.made);
    // Timing comes later, because it may change a constant that `inputs` returns.
    let saved = args
        .save_failure
        .as_ref()
        .zip(failing_input)
        .map(|(path, made)| (path, reference.pickled(made)));

    let has_entrants = judged.is_empty() || judged.iter().any(|judged| judged.candidate.is_some());
    let is_timed = args.budget() > 0 && (has_entrants || args.output.is_some());
    let race = if is_timed {
        race(args, &mut reference, &the_loop.label, &mut judged)?
    } else {
        Race::default()
    };

    args.show_progress("");
    if args.one_example {
        judged.iter_mut().for_each(|judged| judged.report.finding.forget_n());
    }

    let has_colour = colour() && !args.json;
    let page_of =
        |Judged { report, .. }: &Judged| (report.page(has_colour), Some(report.verdict()));
    let reader = if args.one_example { Reader::OwnerOfOneExample } else { Reader::Owner };
    let advice = plan.as_ref().map(|found| plan::plan(&name, &the_loop.source, found, reader));
    let table =
        is_timed.then(|| timings::table(&race.curves, &race.failures, reference.largest_n()));
    let pages = Vec::from_iter(
        judged.iter().map(page_of).chain(table.into_iter().chain(advice).map(|page| (page, None))),
    );
    let text = if args.json {
        let mut object = json(&the_loop.source, &name, &judged, &race, plan.as_ref());
        if args.for_notebook {
            let candidates = object["candidates"].as_array_mut().into_iter().flatten();
            for (candidate, judged) in candidates.zip(&judged) {
                for_notebook::add_views(candidate, vec![page_of(judged)], "");
            }
            for_notebook::add_views(
                &mut object,
                pages,
                &race.plot(Ground::Page).unwrap_or_default(),
            );
        }
        format!("{object}\n")
    } else {
        Vec::from_iter(pages.iter().map(|(page, _)| draw(page, has_colour))).join("\n")
    };
    // A closed pipe must not turn a failed check into exit 0.
    match print(&text) {
        Ok(()) | Err(Failure::ClosedPipe) => {}
        failure => return failure,
    }
    if let Some((path, pickled)) = saved {
        write_bytes(path, pickled.map_err(|cause| Failure::in_file(path, printable(&cause)))?)?;
        tell(format_args!("The first input that fails is saved in {}.", shown(path)));
    }
    if let Some(path) = &args.output {
        let missing = || Failure::in_file(path, "no size could be timed, so there is no plot");
        write_bytes(path, race.plot(Ground::White).ok_or_else(missing)?)?;
    }
    let all_pass = judged.iter().all(|judged| judged.report.verdict() == Verdict::Ok);
    all_pass.then_some(()).ok_or(Failure::Reported)
}

impl Args {
    /// A plan needs no timings, but a plot and the JSON have them.
    fn budget(&self) -> u32 {
        let shows_timings = self.output.is_some() || (self.json && !self.for_notebook);
        self.budget.unwrap_or(if self.candidates.is_empty() && !shows_timings { 0 } else { 8 })
    }

    /// On a terminal, each text takes the place of the one before.
    fn show_progress(&self, text: &str) {
        if self.for_notebook {
            tell(format_args!("progress: {text}"));
        } else if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\r{text:60.60}\r");
        }
    }

    fn purpose(&self) -> Purpose {
        let sizes =
            self.sizes.as_ref().map(|sizes| BTreeSet::from_iter(sizes.iter().map(|&n| n as usize)));
        let leeway = Leeway { relative: self.rtol, absolute: self.atol };
        Purpose { leeway, sizes: sizes.map(Vec::from_iter), is_exercise: false }
    }
}

/// A bad name should not come to light only after the whole comparison.
fn check_outputs(args: &Args, inputs: &[&Path]) -> Result<(), Failure> {
    if args.output.as_deref().is_some_and(|path| extension(path) != "svg" || args.budget() == 0) {
        return Err(Failure::Usage(
            "-o needs a name that ends in .svg, and a budget above 0".into(),
        ));
    }
    if args
        .save_failure
        .as_deref()
        .is_some_and(|path| !["pkl", "pickle"].contains(&&*extension(path)))
    {
        return Err(Failure::Usage("--save-failure needs a name that ends in .pkl".into()));
    }
    for path in args.output.iter().chain(&args.save_failure) {
        refuse_to_replace(path, inputs)?;
        if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
            return Err(Failure::in_file(path, "its folder does not exist"));
        }
    }
    Ok(())
}

fn loop_name(the_loop: &Version, candidates: &[Version], tools: &Tools) -> Result<String, Failure> {
    let Version { label, source, function, language } = the_loop;
    if *language != Language::Numpy {
        return Err(Failure::Usage(format!(
            "{label}: the first file, with the loop, must be Python"
        )));
    }
    if let Some(name) = function {
        return Ok(name.clone());
    }
    let in_the_same_file =
        candidates.iter().filter(|candidate| candidate.source.path == source.path);
    let others =
        Vec::from_iter(in_the_same_file.filter_map(|candidate| candidate.function.as_deref()));
    let name = Outline::of(source, tools)?.only_loop(&others);
    name.map_err(|why| Failure::Usage(format!("{label}: {why} Name it: {label}:FUNCTION")))
}

fn judge(args: &Args, reference: &mut Reference, version: Version) -> Result<Judged, String> {
    let Version { label, source, function, language } = version;
    let mut function = function.unwrap_or_else(|| reference.function.name.clone());
    if language == Language::Rust {
        // The port of a method is a plain function.
        function.drain(..function.rfind('.').map_or(0, |dot| dot + 1));
    }
    args.show_progress(&format!("Checking {label}"));
    let (finding, candidate) = reference.judge(&source, &function, language)?;
    let candidate = candidate.filter(|_| finding.costs().is_some());
    let opening = Some(Opening::Suggested(port::opening(&function, reference)));
    let report = Report {
        title: label,
        function,
        language,
        source,
        opening,
        is_from_compare: true,
        finding,
    };
    Ok(Judged { report, candidate, timings: Vec::new() })
}

/// Times the functions as n grows. Each report then leads with the largest size.
fn race(
    args: &Args,
    reference: &mut Reference,
    loop_label: &str,
    judged: &mut [Judged],
) -> Result<Race, String> {
    let mut entrants = vec![Entrant::new(loop_label, None)];
    for Judged { report, candidate, .. } in judged.iter_mut() {
        entrants.extend(
            candidate.as_mut().map(|candidate| Entrant::new(&report.title, Some(candidate))),
        );
    }
    let budget = Duration::from_secs(args.budget().into());
    sweep::run(reference, &mut entrants, budget, &mut |n| {
        args.show_progress(&format!("Timing with n = {n}"))
    })?;

    let mut race = Race::default();
    for Entrant { curve, failure, .. } in entrants {
        race.failures.extend(failure.map(|(n, failed)| (curve.label.clone(), n, failed)));
        race.curves.push(curve);
    }
    let (loop_curve, curves) = race.curves.split_first().expect("the loop is always timed");
    for (judged, curve) in judged.iter_mut().filter(|judged| judged.candidate.is_some()).zip(curves)
    {
        judged.timings = curve.points.clone();
        let both = |&(n, yours): &(usize, Cost)| {
            Some((n, Costs { the_loop: loop_curve.at(n)?, yours, solution: None }))
        };
        if let Some((n, costs)) = curve.points.iter().rev().find_map(both)
            && let Some(measured) = judged.report.finding.measured_mut()
            && !matches!(measured.size, Size::N(compared) if compared > n)
        {
            *measured = Measured { size: Size::N(n), costs };
        }
    }
    Ok(race)
}

impl Race {
    fn plot(&self, ground: Ground) -> Option<String> {
        // The axes are logarithmic.
        let above_zero = |Curve { label, points }: &Curve| Curve {
            label: label.clone(),
            points: points.iter().copied().filter(|&(n, _)| n > 0).collect(),
        };
        let curves = Vec::from_iter(
            self.curves.iter().map(above_zero).filter(|curve| !curve.points.is_empty()),
        );
        (!curves.is_empty()).then(|| plot::draw(&curves, ground))
    }
}

fn json(
    source: &Source,
    function: &str,
    judged: &[Judged],
    race: &Race,
    plan: Option<&Plan>,
) -> Json {
    let timings = |points: &[(usize, Cost)]| {
        let timing = |(n, cost): &(usize, Cost)| json!({ "n": n, "seconds": cost.seconds, "peak_bytes": cost.bytes as u64 });
        Json::from_iter(points.iter().map(timing))
    };
    let candidate = |Judged { report, timings: points, .. }: &Judged| {
        let mut object = report.json(None);
        object["exercise"] = function.into();
        object["function"] = report.function.clone().into();
        object["timings"] = timings(points);
        object
    };
    let line = |line: &Line| json!({ "line": source.locate(line.number).1, "turns": line.turns, "seconds": line.seconds });
    let lines = plan.iter().flat_map(|plan| &plan.profile.lines);
    let [loops, slices] = plan.map_or([json!([]), json!([])], |found| plan::json(found, source));
    json!({
        "candidates": Vec::from_iter(judged.iter().map(candidate)),
        "loop": {
            "timings": timings(race.curves.first().map_or(&[], |curve| &curve.points)),
            "lines": Vec::from_iter(lines.map(line)),
            "loops": loops,
            "slices": slices,
        },
    })
}
