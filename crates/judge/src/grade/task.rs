//! What a class is marked on: Life, or one or more exercises.

use std::path::Path;

use veclife_course::command::chosen;
use veclife_course::runner::Tools;
use veclife_course::{Course, Exercise, Language};
use veclife_system::failure::Failure;

use super::Args;

#[derive(Clone, Copy)]
pub enum Task {
    Life,
    Exercise(&'static Exercise, &'static Course),
}

impl Task {
    /// In the order in which they were named. There is at least one.
    pub fn all(args: &Args, ours: &'static Course, tools: &Tools) -> Result<Vec<Task>, Failure> {
        let course = chosen(args.course.as_deref(), ours, tools)?;
        match (&args.exercise[..], &args.course) {
            ([], None) => return Ok(vec![Task::Life]),
            ([], Some(_)) => return Ok(Task::of_course(course)),
            _ => {}
        }
        let mut names: Vec<&str> = Vec::new();
        for list in &args.exercise {
            match Path::new(list).is_file() {
                true => names.push(list),
                false => names.extend(list.split(',').map(str::trim)),
            }
        }
        let mut tasks: Vec<Task> = Vec::new();
        for name in names {
            let named = match Language::of_file(Path::new(name)) {
                Some(_) => Task::of_course(chosen(Some(Path::new(name)), ours, tools)?),
                None => vec![Task::Exercise(course.find(name).map_err(Failure::Usage)?, course)],
            };
            for task in named {
                if tasks.iter().any(|earlier| earlier.name() == task.name()) {
                    return Err(Failure::Usage(format!("--exercise names {} twice", task.name())));
                }
                tasks.push(task);
            }
        }
        Ok(tasks)
    }

    fn of_course(course: &'static Course) -> Vec<Task> {
        course.exercises().map(|exercise| Task::Exercise(exercise, course)).collect()
    }

    pub fn exercise(self) -> Option<&'static Exercise> {
        match self {
            Task::Life => None,
            Task::Exercise(exercise, _) => Some(exercise),
        }
    }

    pub fn name(self) -> &'static str {
        self.exercise().map_or("Life", |exercise| &exercise.name)
    }

    /// An exercise counts as one test.
    pub fn tests(self) -> usize {
        self.exercise().map_or(crate::exam::cases::TESTS, |_| 1)
    }

    /// The function that an answer must define. Life has none.
    pub fn function(self) -> Option<&'static str> {
        self.exercise().map(Exercise::function)
    }

    /// Every task of the same course, whether or not it is marked. This one is among them.
    pub fn whole_course(self) -> Vec<Task> {
        match self {
            Task::Life => vec![Task::Life],
            Task::Exercise(_, course) => Task::of_course(course),
        }
    }

    pub fn accepts(self, language: Language) -> bool {
        self.exercise().is_none_or(|exercise| exercise.accepts(language))
    }

    /// The code that a student is given.
    pub fn start(self, language: Language) -> &'static str {
        self.exercise().map_or("", |exercise| exercise.start(language))
    }

    pub fn is_untouched(self, language: Language, text: &str) -> bool {
        self.exercise().is_some_and(|exercise| exercise.is_untouched(language, text))
    }
}
