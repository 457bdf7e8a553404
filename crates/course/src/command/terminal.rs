//! The course on a terminal: it shows one exercise, and checks it whenever its file is saved.

use std::fs;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use veclife_common::text;
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::full_screen::{FullScreen, window_size};
use veclife_system::output::{colour, print};

use super::folder::Folder;
use crate::checker::hints;
use crate::exercise::Exercise;
use crate::render::report::Report;
use crate::render::{self, screen};
use crate::runner::Tools;
use crate::runner::rust::cargo;
use crate::{Course, Language, Verdict, check_file};

/// How often the file is read. Comparing its text works with every editor's way of saving.
const LOOK_EVERY: Duration = Duration::from_millis(100);

type Outcome = Result<Report, String>;

enum View {
    Exercise,
    /// With the number that are open.
    Hints(String),
    Solution,
    /// With the position of the cursor in the track.
    List(usize),
}

struct Desk<'a> {
    course: &'static Course,
    folder: &'a Folder,
    tools: Tools,
    language: Language,
    exercise: &'static Exercise,
    view: View,
    scroll: usize,
    /// The file and its text, when the last check began.
    seen: Option<(PathBuf, Vec<u8>)>,
    running: Option<JoinHandle<Outcome>>,
    /// Whether that check has to build ndarray first.
    cold: bool,
    outcome: Option<Outcome>,
    quit: bool,
}

pub fn run(
    course: &'static Course,
    folder: &Folder,
    language: Language,
    tools: Tools,
) -> Result<(), Failure> {
    let mut desk = Desk {
        course,
        folder,
        tools,
        language,
        exercise: folder.current(course, language),
        view: View::Exercise,
        scroll: 0,
        seen: None,
        running: None,
        cold: false,
        outcome: None,
        quit: false,
    };
    let worked = desk.work();
    // The check must stop the student's code, and remove its files.
    if let Some(check) = desk.running.take().filter(|check| !check.is_finished()) {
        tell("Waiting for the last check to end. Ctrl-C stops it.");
        let _ = check.join();
    }
    worked?;
    let (done, all) = desk.progress();
    print(&format!("{}: {done} of {all} done.\n", desk.language.title()))
}

impl Desk<'_> {
    fn work(&mut self) -> Result<(), Failure> {
        self.open(self.exercise)?;
        let mut screen = FullScreen::enter()?;
        while !self.quit {
            self.follow_file()?;
            screen.draw(&self.frame())?;
            if event::poll(LOOK_EVERY)?
                && let Event::Key(key) = event::read()?
            {
                self.press(key)?;
            }
        }
        Ok(())
    }

    fn open(&mut self, exercise: &'static Exercise) -> Result<(), Failure> {
        self.folder.prepare(exercise, self.language)?;
        (self.exercise, self.seen, self.outcome) = (exercise, None, None);
        self.look_at(View::Exercise);
        Ok(())
    }

    fn look_at(&mut self, view: View) {
        (self.view, self.scroll) = (view, 0);
    }

    /// Takes the result of a finished check, and starts another if the file has changed.
    fn follow_file(&mut self) -> Result<(), Failure> {
        if let Some(check) = self.running.take_if(|check| check.is_finished()) {
            let outcome = check.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if let Ok(report) = &outcome {
                let exercise = self.course.find(&report.title)?;
                self.folder.set_done(exercise, report.language, report.verdict() == Verdict::Ok)?;
            }
            // Otherwise the student has moved to another exercise meanwhile.
            if self.seen.is_some() {
                self.outcome = Some(outcome);
            }
        }
        let file = self.folder.file(self.exercise, self.language);
        // Some editors remove the file for a moment while they save it.
        let now = fs::read(&file).ok().map(|text| (file.clone(), text));
        if self.running.is_none() && now.is_some() && now != self.seen {
            if std::mem::replace(&mut self.seen, now).is_some() {
                self.look_at(View::Exercise);
            }
            let (exercise, language, tools) = (self.exercise, self.language, self.tools.clone());
            self.cold = language == Language::Rust && cargo::is_cold();
            let check = move || check_file(exercise, language, &file, &tools);
            self.running = Some(thread::Builder::new().spawn(check)?);
        }
        Ok(())
    }

    fn press(&mut self, key: KeyEvent) -> Result<(), Failure> {
        let track = self.course.track(self.language);
        let here =
            track.iter().position(|exercise| exercise.name == self.exercise.name).unwrap_or(0);
        let page = screen::body_rows(window_size().0) as isize;
        match (key.code, &self.view) {
            _ if key.kind == KeyEventKind::Release => {}
            (KeyCode::Char('c'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.quit = true
            }
            (KeyCode::Char('q'), _) => self.quit = true,
            (KeyCode::Enter, &View::List(cursor)) => self.open(track[cursor])?,
            (KeyCode::Esc | KeyCode::Enter, _)
            | (KeyCode::Char('l'), View::List(_))
            | (KeyCode::Char('s'), View::Solution) => self.look_at(View::Exercise),
            (KeyCode::Char('l'), _) => self.look_at(View::List(here)),
            (KeyCode::Char('s'), _) => self.look_at(View::Solution),
            (KeyCode::Char('h'), _) => {
                let count = self.folder.take_hint(self.exercise, self.language)?;
                let page = hints(self.exercise, self.language, count, &self.tools);
                let text = page
                    .map_or_else(|why| text::paragraph(&why), |page| text::draw(&page, colour()));
                self.look_at(View::Hints(text));
            }
            (KeyCode::Char('n'), _) => self.open(track[(here + 1) % track.len()])?,
            (KeyCode::Char('p'), _) => self.open(track[here.saturating_sub(1)])?,
            (KeyCode::Char('r'), _) => self.open(self.exercise)?,
            (KeyCode::Char('t'), _) => {
                self.language = self.course.existing_track(self.language.other());
                self.folder.set_track(self.language)?;
                let same = Some(self.exercise).filter(|exercise| exercise.comes_in(self.language));
                self.open(same.unwrap_or_else(|| self.folder.current(self.course, self.language)))?;
            }
            (KeyCode::Up | KeyCode::Char('k'), _) => self.move_by(-1, track.len()),
            (KeyCode::Down | KeyCode::Char('j'), _) => self.move_by(1, track.len()),
            (KeyCode::PageUp, _) => self.move_by(-page, track.len()),
            (KeyCode::PageDown | KeyCode::Char(' '), _) => self.move_by(page, track.len()),
            _ => {}
        }
        Ok(())
    }

    fn move_by(&mut self, lines: isize, exercises: usize) {
        match &mut self.view {
            View::List(cursor) => *cursor = cursor.saturating_add_signed(lines).min(exercises - 1),
            _ => self.scroll = self.scroll.saturating_add_signed(lines),
        }
    }

    fn progress(&self) -> (usize, usize) {
        let track = self.course.track(self.language);
        (
            track.iter().filter(|exercise| self.folder.is_done(exercise, self.language)).count(),
            track.len(),
        )
    }

    fn frame(&mut self) -> Vec<String> {
        let (rows, columns) = window_size();
        let body = match self.view {
            View::List(cursor) => self.list(cursor, screen::body_rows(rows)),
            _ => self.body(),
        };
        let state = match &self.outcome {
            _ if self.running.is_some() && self.cold => {
                "building ndarray, only this once...".into()
            }
            _ if self.running.is_some() => "checking...".into(),
            Some(Ok(report)) => report.styled_verdict(colour()),
            Some(Err(_)) => "cannot be checked".into(),
            None => "is missing: press r".into(),
        };
        let file = shown(&self.folder.file(self.exercise, self.language));
        let frame = screen::Frame {
            language: self.language,
            progress: self.progress(),
            status: format!("{file}: {state}"),
            body: &body,
            keys: match self.view {
                View::Exercise => {
                    "h hint  n next  p previous  l list  s solution  t track  r recheck  q quit"
                }
                View::Hints(_) => "h another hint  s solution  Esc back  q quit",
                View::Solution => "n next  Esc back  q quit",
                View::List(_) => "Up and Down choose  Enter open  Esc back  q quit",
            },
        };
        frame.lines((rows, columns), &mut self.scroll)
    }

    fn body(&self) -> String {
        let (exercise, language) = (self.exercise, self.language);
        let draw = |page| text::draw(&page, colour());
        let statement = draw(render::statement(exercise, language));
        let (done, all) = self.progress();
        match (&self.view, &self.outcome) {
            (View::Hints(hints), _) => format!("{hints}\n{statement}"),
            (View::Solution, _) => draw(render::solution(exercise, language)),
            (_, Some(Err(message))) => {
                message.lines().map(text::paragraph).collect::<String>() + "\n" + &statement
            }
            (_, Some(Ok(report))) if report.verdict() == Verdict::Ok => {
                let next =
                    if done == all { "You have finished this track." } else { "Press n to go on." };
                format!("{}\n{next}", report.with_next_step(exercise, colour()))
            }
            // Nobody needs a verdict before they have read the exercise.
            (_, Some(Ok(report))) if !self.folder.is_edited(exercise, language) => {
                let scalar = report.verdict() != Verdict::Todo;
                if scalar { statement + "\n" + &report.text(colour()) } else { statement }
            }
            (_, Some(Ok(report))) => report.text(colour()) + "\n" + &statement,
            _ => statement,
        }
    }

    /// The list, scrolled so that the cursor is in view.
    fn list(&mut self, cursor: usize, rows: usize) -> String {
        let chosen = &self.course.track(self.language)[cursor].name;
        let lines = render::list(self.course, &[self.language], &|exercise, language| {
            self.folder.is_done(exercise, language)
        });
        let mut text = String::new();
        for (row, (line, exercise)) in lines.iter().enumerate() {
            if exercise.is_some_and(|exercise| exercise.name == *chosen) {
                self.scroll = row.saturating_sub(rows / 2);
                text += &format!(" >{}\n", &line[2..]);
            } else {
                text += &format!("{line}\n");
            }
        }
        text
    }
}
