//! Which of a student's files could be the answer. A guess could misgive a mark, so all are tried.

use std::cmp::Reverse;

use veclife_common::wording::counted;
use veclife_course::Language;

use super::names::{original, stem, words};
use super::source::{Presence, Source, parameter_counts};
use super::task::Task;
use super::work::Program;

/// Files with these names are tried first.
const MAIN_NAMES: [&str; 5] = ["main", "__main__", "solution", "solver", "life"];
const MOST_TRIED: usize = 6;

/// What to do with a student's files for one task.
pub enum Choice {
    Try(Tries),
    /// There is code, but not the exercise's function. Another function may have nearly its name.
    Missing(Option<String>),
    /// With the reason.
    NoProgram(String),
}

pub struct Tries {
    /// The likeliest comes first.
    pub programs: Vec<Program>,
    /// The files only mention the function, so one that gives an error is taken not to have it.
    pub may_be_missing: bool,
    pub notes: Vec<String>,
}

impl Choice {
    pub fn programs(&self) -> &[Program] {
        match self {
            Choice::Try(tries) => &tries.programs,
            Choice::Missing(_) | Choice::NoProgram(_) => &[],
        }
    }
}

/// `whole` is for `--run`, which can take any file, or that.
pub fn choose(files: &[Program], sources: &[Source], task: Task, whole: Option<Program>) -> Choice {
    let mut likely = Vec::from_iter(sources.iter().filter(|source| task.accepts(source.language)));
    match (task.function(), whole) {
        (_, Some(whole)) => for_own_command(files, likely, whole),
        _ if files.is_empty() => Choice::NoProgram("No file was found.".into()),
        _ if sources.is_empty() => {
            let wanted = if task.accepts(Language::Numpy) { ".py, .ipynb or .rs" } else { ".rs" };
            Choice::NoProgram(format!("There is no {wanted} file. Found: {}.", names(files)))
        }
        (None, None) => {
            keep_programs(&mut likely);
            let all = sources.iter().map(|source| source.file);
            Choice::Try(in_order(likely.iter().map(|source| source.file).collect(), all, task))
        }
        (Some(function), None) => {
            keep_answers(&mut likely, task, function);
            let Some(first) = likely.first() else {
                return Choice::Missing(
                    sources.iter().find_map(|source| source.misspelling(function)),
                );
            };
            let may_be_missing = first.presence_of(function) == Presence::Mentioned;
            let answers = likely.iter().map(|source| source.file);
            Choice::Try(Tries {
                may_be_missing,
                ..in_order(answers.clone().collect(), answers, task)
            })
        }
    }
}

fn for_own_command(files: &[Program], mut sources: Vec<&Source>, whole: Program) -> Choice {
    let all = Vec::from_iter(sources.iter().map(|source| source.file));
    keep_programs(&mut sources);
    let mut likely = Vec::from_iter(sources.iter().map(|source| source.file));
    if likely.is_empty() {
        likely.extend(files);
    }
    for main in MAIN_NAMES {
        prefer(&mut likely, |file| plain_stem(file) == main);
    }
    let is_copy_of = |file: &Program, first: &Program| {
        plain_stem(file) == plain_stem(first)
            && (!all.is_empty()
                || (file.home.extension() == first.home.extension()
                    && file.home.parent() == first.home.parent()))
    };
    Choice::Try(match likely.first() {
        Some(first) if likely.iter().all(|file| is_copy_of(file, first)) => {
            in_order(likely, all, Task::Life)
        }
        _ => in_order(vec![&whole], [], Task::Life),
    })
}

/// The first few of the `likely` files, with a note on those of `all` that are not tried.
fn in_order<'a>(
    mut likely: Vec<&Program>,
    all: impl IntoIterator<Item = &'a Program>,
    task: Task,
) -> Tries {
    prefer(&mut likely, |file| !file.is_replaced);
    let own_name = task.exercise().map(|_| module_name(task.name()));
    let usual = Vec::from_iter(own_name.as_deref().into_iter().chain(MAIN_NAMES));
    likely.sort_by_cached_key(|file| {
        let rank = usual.iter().position(|name| *name == plain_stem(file));
        let (_, copy_number) = original(&stem(&file.home));
        (rank.unwrap_or(usual.len()), Reverse(copy_number))
    });
    likely.truncate(MOST_TRIED);
    let mut notes = Vec::new();
    if likely.len() > 1 {
        let between = names(likely.iter().copied());
        notes.push(format!("There is a choice between {between}, and the best one counts."));
    }
    let mut others = Vec::from_iter(all);
    others.retain(|file| likely.iter().all(|tried| tried.label != file.label));
    if !others.is_empty() {
        notes.push(format!("Not run as the program: {}.", names(others)));
    }
    Tries { programs: likely.into_iter().cloned().collect(), may_be_missing: false, notes }
}

/// Keeps the files that pass the test, unless none does.
fn prefer<T>(files: &mut Vec<&T>, test: impl Fn(&T) -> bool) {
    if files.iter().any(|file| test(file)) {
        files.retain(|file| test(file));
    }
}

fn keep_answers(sources: &mut Vec<&Source>, task: Task, function: &str) {
    let course = task.whole_course();
    sources.retain(|source| {
        source.presence_of(function) > Presence::Absent
            && !answers_a_namesake(source, task, function, &course)
    });
    // `learn reset` keeps old attempts in `kept`.
    prefer(sources, |source| !source.file.label.contains("/kept/"));
    let is_edited = |source: &Source| !task.is_untouched(source.language, source.text());
    let surest = sources.iter().map(|source| source.presence_of(function)).max();
    sources.retain(|source| Some(source.presence_of(function)) == surest);
    prefer(sources, is_edited);
    // Another exercise's file may have a helper of this name.
    prefer(sources, |source| {
        named_after(source.file, &course).is_none_or(|named| named.name() == task.name())
    });
    if !sources.iter().any(|source| is_edited(source)) {
        sources.truncate(1);
    }
}

/// Whether the function in this file is meant for another exercise, whose function has that name too.
fn answers_a_namesake(source: &Source, task: Task, function: &str, course: &[Task]) -> bool {
    let mut namesakes = course.to_vec();
    namesakes.retain(|other| other.function() == Some(function) && other.accepts(source.language));
    if let Some(named) = named_after(source.file, &namesakes) {
        return named.name() != task.name();
    }
    let counts = parameter_counts(source.text(), function);
    let fits = |task: Task| {
        let wanted = parameter_counts(task.start(source.language), function);
        wanted.iter().any(|count| counts.contains(count))
    };
    !fits(task) && namesakes.into_iter().any(fits)
}

/// The task whose name is in that of the file, or else in that of a folder around it.
pub fn named_after(file: &Program, tasks: &[Task]) -> Option<Task> {
    file.home.ancestors().find_map(|part| {
        let own_words = words(&stem(part));
        let is_named = |task: &Task| {
            let name = words(task.name());
            own_words.windows(name.len().max(1)).any(|run| run == name)
        };
        tasks.iter().copied().filter(is_named).max_by_key(|task| task.name().len())
    })
}

/// If there is a whole program, a helper's function must not be marked in its place.
fn keep_programs(sources: &mut Vec<&Source>) {
    prefer(sources, |source| {
        source.language != Language::Rust || source.text().contains("fn main")
    });
    let readers = sources.iter().filter(|source| source.reads_input());
    let readers = Vec::from_iter(readers.map(|source| imported_as(source.file)));
    prefer(sources, |source| {
        source.reads_input() || readers.iter().any(|reader| source.imports(reader))
    });
}

/// The name by which other files know this one.
pub fn imported_as(file: &Program) -> String {
    let stem = stem(&file.home);
    let (plain, _) = original(&stem);
    plain.into()
}

fn module_name(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

fn plain_stem(file: &Program) -> String {
    module_name(&imported_as(file))
}

/// The first few labels, without the student's folder.
fn names<'a>(files: impl IntoIterator<Item = &'a Program>) -> String {
    let own =
        |file: &Program| file.label.split_once('/').map_or(&*file.label, |(_, own)| own).into();
    let mut names: Vec<String> = files.into_iter().map(own).collect();
    if names.len() > MOST_TRIED {
        let more = names.drain(MOST_TRIED..).count();
        names.push(counted(more, "other file"));
    }
    names.join(", ")
}
