//! Which of a student's files could be the answer. A guess could misgive a mark, so all are tried.

use std::cmp::Reverse;
use std::collections::HashSet;

use veclife_common::wording::counted;
use veclife_course::runner::{offered, read_source};
use veclife_course::{Course, Exercise, Language};

use super::names::{exported, original};
use super::work::{Program, Work, stem};

/// Files with these names are tried first.
const MAIN_NAMES: [&str; 5] = ["main", "__main__", "solution", "solver", "life"];
const MOST_TRIED: usize = 6;

/// An exercise and its course. `None` stands for Life.
pub type Task<'a> = Option<(&'a Exercise, &'a Course)>;

/// The files to try, the likeliest first. `whole` is for `--run`, which can take any file or that.
pub fn choose(work: &mut Work, task: Task, whole: Option<Program>) -> Result<Vec<Program>, String> {
    let Work { files, notes, .. } = work;
    let parts = files.iter().flat_map(|file| file.label.split('/').skip(1));
    let owners = parts.filter_map(|part| exported(part, false)).map(|it| (it.name, it.id));
    if let students @ 2.. = HashSet::<_>::from_iter(owners).len() {
        return Err(format!("It holds the work of {students} students, so mark it as a class."));
    }
    let is_source = |file: &&Program| {
        Language::of_file(&file.path)
            .is_some_and(|it| task.is_none_or(|(exercise, _)| offered(exercise, it).is_ok()))
    };
    let mut choices = Vec::from_iter(files.iter().filter(is_source));
    let all = choices.clone();
    match task {
        _ if choices.len() < 2 => {}
        Some((exercise, course)) => keep_answers(&mut choices, exercise, course),
        None => keep_programs(&mut choices),
    }
    if let Some(whole) = whole {
        if choices.is_empty() {
            choices.extend(&*files);
        }
        MAIN_NAMES.iter().for_each(|main| prefer(&mut choices, |file| plain_stem(file) == *main));
        let are_copies = choices.iter().all(|file| plain_stem(file) == plain_stem(choices[0]));
        if choices.len() != 1 && (all.is_empty() || !are_copies) {
            return Ok(vec![whole]);
        }
    }
    if files.is_empty() {
        return Err("No file was found.".into());
    }
    if choices.is_empty() {
        let only_rust = task.is_some_and(|(exercise, _)| !exercise.comes_in(Language::Numpy));
        let wanted = if only_rust { ".rs" } else { ".py, .ipynb or .rs" };
        return Err(format!("There is no {wanted} file. Found: {}.", names(&*files)));
    }

    let own_name = task.map(|(exercise, _)| module_name(&exercise.name));
    let usual = Vec::from_iter(own_name.as_deref().into_iter().chain(MAIN_NAMES));
    choices.sort_by_cached_key(|file| {
        let place = usual.iter().position(|name| *name == plain_stem(file));
        (place.unwrap_or(usual.len()), Reverse(original(&stem(&file.path)).1))
    });
    let likely = choices.clone();
    choices.truncate(MOST_TRIED);
    if choices.len() > 1 {
        let between = names(choices.iter().copied());
        notes.push(format!("There is a choice between {between}, and the best one counts."));
    }
    let mut others = if task.is_some() { likely } else { all };
    others.retain(|file| choices.iter().all(|it| it.label != file.label));
    if !others.is_empty() {
        notes.push(format!("Not run as the program: {}.", names(others)));
    }
    Ok(choices.into_iter().cloned().collect())
}

/// Keeps the files that pass the test, unless none does.
fn prefer(choices: &mut Vec<&Program>, test: impl Fn(&Program) -> bool) {
    if choices.iter().any(|file| test(file)) {
        choices.retain(|file| test(file));
    }
}

fn keep_answers(choices: &mut Vec<&Program>, exercise: &Exercise, course: &Course) {
    // `learn reset` keeps old attempts in `kept`.
    prefer(choices, |file| !file.label.contains("/kept/"));
    let starts = ["def", "fn"].map(|word| format!("{word} {}(", exercise.function()));
    prefer(choices, |file| starts.iter().any(|start| text(file).contains(start)));
    // A folder from `learn init` has other exercises, whose functions may have the same name.
    let others = course.exercises().filter(|it| it.name != exercise.name);
    let others = Vec::from_iter(others.map(|it| module_name(&it.name)));
    prefer(choices, |file| !others.contains(&plain_stem(file)));
    prefer(choices, |file| {
        Language::of_file(&file.path).is_some_and(|it| !exercise.is_untouched(it, &text(file)))
    });
}

/// If there is a whole program, a helper's function must not be marked in its place.
fn keep_programs(choices: &mut Vec<&Program>) {
    let is_rust = |file: &Program| Language::of_file(&file.path) == Some(Language::Rust);
    prefer(choices, |file| !is_rust(file) || text(file).contains("fn main"));
    // An `input()` whose result is dropped only waits for a key.
    let reads = |line: &str| {
        let line = line.split('#').next().unwrap_or(line).trim_start();
        let words = ["input(", "stdin", "fileinput", "open(0"];
        !line.starts_with("input(") && words.iter().any(|word| line.contains(word))
    };
    let reads_input = |file: &Program| is_rust(file) || text(file).lines().any(reads);
    let readers = choices.iter().filter(|file| reads_input(file));
    let readers = Vec::from_iter(readers.map(|file| stem(&file.path)));
    prefer(choices, |file| {
        reads_input(file)
            || imports(&text(file)).any(|module| readers.iter().any(|it| it == module))
    });
}

/// The words in the `import` lines of Python source.
fn imports(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.trim_start().split([' ', ',', '.', ';']));
    lines.filter_map(|mut it| matches!(it.next(), Some("import" | "from")).then_some(it)).flatten()
}

fn text(file: &Program) -> String {
    read_source(&file.path).map(|source| source.1).unwrap_or_default()
}

fn module_name(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

fn plain_stem(file: &Program) -> String {
    module_name(original(&stem(&file.path)).0)
}

/// The first few labels, without the student's folder.
fn names<'a>(files: impl IntoIterator<Item = &'a Program>) -> String {
    let own = |file: &Program| file.label.split_once('/').map_or(&*file.label, |it| it.1).into();
    let mut names: Vec<String> = files.into_iter().map(own).collect();
    if names.len() > MOST_TRIED {
        let more = names.drain(MOST_TRIED..).count();
        names.push(counted(more, "other file"));
    }
    names.join(", ")
}
