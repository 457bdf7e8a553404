//! What a check found, in a student's words.

use serde_json::json;
use veclife_common::named::Named;
use veclife_common::page::{Block, Page, heading, prose};
use veclife_common::text::{draw, styled};
use veclife_common::wording::{counted, printable};
use veclife_system::execution::Ending;

use super::help::help;
use super::sentences::{
    self, COST_HEADER, cost, ended, first_words, habit, is_slower, room, speed,
};
use super::{arrays, cause, own, page, plan, slow_port, wrong};
use crate::check::costs::{CLEAR_GAIN, Costs, Waste};
use crate::check::finding::{Cause, Finding, Grounds, Measured, Pass, Scene, Size};
use crate::check::growth::Growth;
use crate::check::mismatch::Mismatch;
use crate::protocol::{Made, Problem, Way};
use crate::runner::rust::assembly::Loop;
use crate::source::Source;
use crate::{Exercise, Language, Verdict};

const MOST_PROBLEMS: usize = 2;
const MOST_LINES: usize = 16;

/// A checked file, and what was found.
pub struct Report {
    /// The exercise's name, or a candidate's.
    pub(crate) title: String,
    pub(crate) function: String,
    pub(crate) language: Language,
    pub(crate) source: Source,
    pub(crate) opening: Option<Opening>,
    /// Whether it comes from `compare`, whose flags its advice may name.
    pub(crate) is_from_compare: bool,
    pub(crate) finding: Finding,
}

/// How a Rust function starts, for one that cannot be called.
pub(crate) enum Opening {
    Required(String),
    Suggested(String),
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        self.finding.verdict()
    }

    /// Why the answers are wrong, if that was found.
    pub fn cause(&self) -> Option<String> {
        self.finding.cause().map(|found| cause::words(found, &self.source))
    }

    /// How the run ended, if it ended early.
    pub fn ending(&self) -> Option<&Ending> {
        self.finding.ending()
    }

    /// The time of one call, for an answer that has passed.
    pub fn seconds(&self) -> Option<f64> {
        Some(self.finding.pass()?.measured.costs.yours.seconds)
    }

    /// The finding in one line.
    pub fn summary(&self) -> String {
        match &self.finding {
            Finding::Todo => "The function is not written yet.".into(),
            Finding::Missing => {
                format!("The file must define a function named {}.", printable(&self.function))
            }
            Finding::Broken(problems) => {
                let failure = match self.language {
                    Language::Rust => "The file does not compile",
                    Language::Numpy => "Your function cannot be loaded",
                };
                format!("{failure}{}", first_words(problems.first(), &self.source))
            }
            Finding::Signature(_) => {
                format!("The check cannot call your function `{}`.", self.function)
            }
            Finding::NotPortable(obstacle) => sentences::not_portable(obstacle),
            Finding::Raised(problem, _) => {
                format!("Your function stopped{}", first_words(Some(problem), &self.source))
            }
            Finding::Ended(ending, stage) => ended(ending, stage),
            Finding::Wrong(_, mismatch) => wrong::summary(mismatch),
            Finding::Grows { growth: Growth { work, .. }, measured, .. } => {
                let fault = format!(
                    "The answers are right, but {} {}.",
                    self.source.place(work.line),
                    habit(work)
                );
                match measured
                    .as_ref()
                    .filter(|measured| self.is_from_compare && is_slower(&measured.costs))
                {
                    Some(measured) => format!("{} {fault}", speed(measured)),
                    None => fault,
                }
            }
            Finding::Scalar(..) => {
                "The answers are right, but your function is not near the speed of our solution."
                    .into()
            }
            Finding::Wasteful(waste) => sentences::waste(waste),
            Finding::Passed(pass) => speed(&pass.measured),
        }
    }

    /// With the `exercise`, the text goes on to the student's next step.
    pub(crate) fn json(&self, exercise: Option<&Exercise>) -> serde_json::Value {
        let (cell, line) = self.finding.line().map(|line| self.source.locate(line)).unzip();
        json!({
            "exercise": self.title,
            "language": self.language.name(),
            "file": self.source.name(),
            "verdict": self.verdict().name(),
            "line": line,
            "summary": self.summary(),
            "speed_up": self.finding.pass().map(|pass| pass.measured.costs.speed_up()),
            "cause": self.cause(),
            "report": exercise.map_or_else(|| self.text(false), |exercise| self.with_next_step(exercise, false)),
            "peak_bytes": self.finding.costs().map(|costs| costs.yours.bytes as u64),
            "cell": cell.flatten(),
        })
    }

    pub(crate) fn styled_verdict(&self, colour: bool) -> String {
        let tone = match self.verdict() {
            Verdict::Ok => "32",
            Verdict::Todo | Verdict::NotVectorised | Verdict::Wasteful => "33",
            _ => "31",
        };
        styled(self.verdict().name(), tone, colour)
    }

    /// The report, and then the exercise if it is not begun, or the other language if it is done.
    pub(crate) fn with_next_step(&self, exercise: &Exercise, colour: bool) -> String {
        let other = self.language.other();
        let has_other = exercise.comes_in(other) && exercise.solution(other).is_some();
        let next = match (&self.finding, other) {
            (Finding::Todo, _) => draw(&super::statement(exercise, self.language), colour),
            (Finding::Passed(_), Language::Numpy) if has_other => {
                draw(&super::solution(exercise, other), colour)
            }
            (Finding::Passed(_), Language::Rust) if has_other => {
                format!("To see it in Rust: veclife learn solution {} --lang rust\n", exercise.name)
            }
            _ => return self.text(colour),
        };
        format!("{}\n{next}", self.text(colour))
    }

    /// It gives no solution away.
    pub fn text(&self, colour: bool) -> String {
        draw(&self.page(colour), colour)
    }

    pub(crate) fn page(&self, colour: bool) -> Page {
        let verdict = self.styled_verdict(colour);
        page(format!("{} in {}: {verdict}", self.title, self.language.title()), self.blocks())
    }

    fn blocks(&self) -> Vec<Block> {
        let summary = vec![prose(self.summary())];
        let parts = match &self.finding {
            Finding::Todo if self.source.is_live() => {
                vec![vec![prose("Write your function, run its cell, and check again.")]]
            }
            Finding::Todo => {
                let mark =
                    if self.language == Language::Rust { "todo!()" } else { "NotImplementedError" };
                let file = self.source.name();
                vec![vec![prose(format!(
                    "Write your function in {file}. It still has its `{mark}`."
                ))]]
            }
            Finding::Missing | Finding::NotPortable(_) => vec![summary],
            Finding::Broken(problems) => vec![self.problems(problems)],
            Finding::Signature(problems) => vec![summary, self.signature(problems)],
            Finding::Raised(problem, scene) => {
                vec![self.problem(problem), self.known_mistake(), self.scene(scene)]
            }
            Finding::Ended(..) => {
                vec![summary, self.finding.scene().map_or(Vec::new(), |scene| self.scene(scene))]
            }
            Finding::Wrong(scene, mismatch) => {
                vec![summary, self.known_mistake(), self.wrong(scene, mismatch)]
            }
            Finding::Grows { growth, sizes, measured, plan } => {
                let kinds = |found| plan::loops_around(found, growth.work.line, &self.source);
                vec![
                    summary,
                    self.quote(),
                    Vec::from_iter(
                        growth.insisted_on.as_deref().map(sentences::reasonable).map(prose),
                    ),
                    self.grows(growth, sizes),
                    plan.as_ref().map(kinds).unwrap_or_default(),
                    self.too_slow(measured.as_ref()),
                ]
            }
            Finding::Scalar(turn, costs) => {
                vec![summary, vec![table(costs)], self.quote(), slow_loop(turn.as_ref())]
            }
            Finding::Wasteful(waste) => vec![summary, growth_table(waste)],
            Finding::Passed(pass) => {
                let slow_port = slow_port::measurements(&pass.measured.costs);
                let slow_port = Vec::from_iter(slow_port.filter(|_| self.is_from_compare));
                vec![summary, slow_port, self.passed(pass)]
            }
        };
        parts
            .into_iter()
            .flatten()
            .chain(self.several_attempts())
            .chain(self.later_cells())
            .collect()
    }

    /// In a notebook, the attempt that the student ran last may not be the one that counts.
    fn several_attempts(&self) -> Option<Block> {
        let attempts = self.source.text.matches(&format!("\ndef {}(", self.function)).count();
        let words =
            "The file defines this function more than once. The last one from the top counts.";
        (attempts > 1 && !self.source.is_live() && self.verdict() != Verdict::Ok)
            .then(|| prose(words))
    }

    fn later_cells(&self) -> Option<Block> {
        let words = "It was run with the values that the notebook has after its last cell.";
        self.source.runs_to_the_end.then(|| prose(words))
    }

    fn known_mistake(&self) -> Vec<Block> {
        let Some(found) = self.finding.cause() else { return Vec::new() };
        vec![heading(cause::title(found)), prose(cause::words(found, &self.source))]
    }

    /// The student's line that the finding points at.
    fn quote(&self) -> Vec<Block> {
        self.quote_line(self.finding.line()).into_iter().collect()
    }

    fn quote_line(&self, number: Option<usize>) -> Option<Block> {
        let text: String = self.source.line(number?)?.chars().take(200).collect();
        Some(Block::Code(vec![
            self.source.reference(number?),
            format!("    {}", printable(text.trim())),
        ]))
    }

    fn problems(&self, problems: &[Problem]) -> Vec<Block> {
        let mut blocks: Vec<Block> =
            problems.iter().take(MOST_PROBLEMS).flat_map(|problem| self.problem(problem)).collect();
        if let Some(left @ 1..) = problems.len().checked_sub(MOST_PROBLEMS) {
            blocks.push(prose(format!("After that comes {}.", counted(left, "more error"))));
        }
        blocks
    }

    fn problem(&self, problem: &Problem) -> Vec<Block> {
        // The compiler quotes the line itself.
        let from_compiler = problem.message.starts_with("error");
        let quote = self.quote_line(problem.line).filter(|_| !from_compiler);
        let own_file = format!("--> {}", self.source.name());
        let message = excerpt(&problem.message.replace("--> answer.rs", &own_file));
        let help = help(&problem.message, self.language).map(|help| prose(format!("Help: {help}")));
        // A tested cause is better than help that only goes by the message.
        let help = help.filter(|_| !matches!(self.finding.cause(), Some(Cause::Trap(_))));
        quote.into_iter().chain([message]).chain(help).collect()
    }

    fn signature(&self, problems: &[Problem]) -> Vec<Block> {
        let mut blocks = Vec::new();
        if let Some(opening) = &self.opening {
            let (title, code) = match opening {
                Opening::Required(code) => ("It must start like this", code),
                Opening::Suggested(code) => ("It could start like this", code),
            };
            blocks.extend([heading(title), super::code(code.trim_end_matches(" {"))]);
        }
        if let Some(first) = problems.first().and_then(|problem| problem.message.lines().next()) {
            blocks.extend([heading("The compiler says"), excerpt(first)]);
        }
        blocks
    }

    fn scene(&self, scene: &Scene) -> Vec<Block> {
        let title = with_n("It happened with this input", scene);
        let blocks = [title, Block::Tables(arrays::inputs(&scene.inputs, &[]))];
        blocks.into_iter().chain(self.how_to_repeat(scene)).chain(printed(scene)).collect()
    }

    fn wrong(&self, scene: &Scene, mismatch: &Mismatch) -> Vec<Block> {
        let mut blocks = vec![with_n("An input that fails", scene)];
        blocks.extend(wrong::picture(scene, mismatch));
        blocks.extend(wrong::extent(mismatch).filter(|_| self.is_from_compare));
        blocks.extend(self.how_to_repeat(scene).into_iter().chain(printed(scene)));
        blocks
    }

    fn how_to_repeat(&self, scene: &Scene) -> Option<Block> {
        let Made { n, seed } = scene.made.filter(|_| self.is_from_compare)?;
        Some(prose(format!(
            "This input is `inputs({n}, np.random.default_rng({seed}))`. --save-failure FILE.pkl saves it."
        )))
    }

    fn grows(
        &self,
        Growth { work, counts, is_whole, .. }: &Growth,
        sizes: &[Size; 2],
    ) -> Vec<Block> {
        let (unit, advice) = match work.way {
            Way::Cell | Way::View => (
                "different indices",
                "Let ndarray walk the array: use views with `+` and `-`, `mapv`, `Zip`, or a \
                 method such as `sum_axis`.",
            ),
            Way::Objects => ("Python objects", "Keep the values inside numpy arrays of numbers."),
            Way::Walk => (
                "items",
                "Give the whole array to numpy's own operators and functions, such as `np.sum`.",
            ),
            Way::Line | Way::Library | Way::Vectorize if self.is_from_compare => (
                "turns",
                "Python still handles one value at a time there, or one small group of values. \
                 A loop passes if each of its turns does the work for a whole row or array.",
            ),
            Way::Line | Way::Library | Way::Vectorize => (
                "turns",
                "Loops, comprehensions, recursion and `np.apply_along_axis` all repeat Python \
                 code. In vectorised code, Python does the same few steps at every size, and \
                 numpy's own loops do the rest.",
            ),
        };
        let ([small, big], [before, after]) = (sizes.each_ref().map(sentences::size), counts);
        let at_least = if *is_whole { "" } else { "at least " };
        let mut lines = vec![
            format!("{before} {unit} for {small}"),
            format!("{at_least}{after} {unit} for {big}"),
        ];
        lines.dedup();
        let title =
            if after > before { "That work grows with the array" } else { "How often it is done" };
        vec![heading(title), Block::Code(lines), prose(advice)]
    }

    fn too_slow(&self, measured: Option<&Measured>) -> Vec<Block> {
        match measured {
            Some(measured) if self.language == Language::Rust => {
                let rule = format!("Indices pass at {CLEAR_GAIN} times the speed of the loop.");
                vec![prose(rule), table(&measured.costs)]
            }
            Some(measured) => measurement(measured).into(),
            None => Vec::new(),
        }
    }

    fn passed(&self, Pass { measured, warning, was_followed, grounds }: &Pass) -> Vec<Block> {
        let mut blocks = Vec::new();
        if let Grounds::Evidence(evidence) = grounds {
            blocks.extend(own::evidence(evidence, self.is_from_compare));
            if let Some(line) = evidence.remaining_loop {
                blocks.push(prose(format!(
                    "The loop at {} runs more often as n grows. It passes, because its turns work on whole arrays.",
                    self.source.place(line)
                )));
                blocks.extend(self.quote());
            }
        }
        blocks.extend(measurement(measured));
        blocks.extend(room(&measured.costs).map(prose));
        blocks.extend(
            warning.iter().map(|words| prose(format!("numpy warned: {}", printable(words)))),
        );
        if !was_followed {
            blocks
                .push(prose("The check could not follow this code, so it may not be vectorised."));
        }
        if let Grounds::Speed { solution_gains, packed } = grounds {
            if !solution_gains {
                blocks.push(prose("With this compiler our solution has no clear gain, so every right answer passes."));
            }
            if let Some(packed) = packed {
                blocks.extend([heading("Your loop has packed instructions"), listing(packed)]);
            }
        }
        blocks
    }
}

fn with_n(title: &str, scene: &Scene) -> Block {
    heading(&scene.made.map_or(title.into(), |made| format!("{title}, with n = {}", made.n)))
}

fn measurement(Measured { size, costs }: &Measured) -> [Block; 2] {
    [heading(&format!("Measured just now, with {}", sentences::size(size))), table(costs)]
}

fn table(Costs { the_loop, yours, solution }: &Costs) -> Block {
    let mut rows =
        vec![COST_HEADER.into(), cost("the loop", *the_loop), cost("your function", *yours)];
    rows.extend(solution.map(|solution| cost("our solution", solution)));
    Block::Code(rows)
}

fn growth_table(waste: &Waste) -> Vec<Block> {
    let Waste { size, sizes, yours, solution, .. } = waste;
    let mut rows = vec![COST_HEADER.into()];
    for (who, costs) in [("yours", yours), ("ours", solution)] {
        rows.extend(
            sizes
                .iter()
                .zip(costs)
                .map(|(length, &spent)| cost(&format!("{who}, {size} = {length}"), spent)),
        );
    }
    vec![Block::Code(rows), prose(sentences::waste_advice(waste))]
}

fn slow_loop(turn: Option<&Loop>) -> Vec<Block> {
    let Some(turn) = turn else { return Vec::new() };
    let title = match turn.packed {
        0 => "No instruction in one turn of the loop is packed".into(),
        _ if turn.is_vectorised() => {
            "One loop is packed, but that alone does not make the function fast".into()
        }
        _ => format!("It has packed instructions, but {} branches in each turn", turn.branches),
    };
    vec![heading(&title), listing(turn)]
}

fn listing(turn: &Loop) -> Block {
    excerpt(&turn.instructions.join("\n"))
}

fn printed(scene: &Scene) -> impl Iterator<Item = Block> {
    let blocks = [heading("Your code printed"), excerpt(&scene.printed)];
    (!scene.printed.is_empty()).then_some(blocks).into_iter().flatten()
}

/// The start of a text that we did not write.
fn excerpt(text: &str) -> Block {
    let safe =
        |line: &str| printable(&line.replace('\t', "    ").chars().take(400).collect::<String>());
    let mut lines: Vec<String> = text.lines().take(MOST_LINES).map(safe).collect();
    if text.lines().count() > MOST_LINES {
        lines.push("...".into());
    }
    Block::Code(lines)
}
