//! A Python process that knows some functions, and does jobs with them for as long as it is needed.

pub mod harness;
pub(crate) mod outline;

use std::env;
use std::path::PathBuf;

use serde_json::json;
use veclife_system::execution::Ending;
use veclife_system::process::{Conversation, Limits, read_message, write_message};

use super::{Scratch, TIME_FOR_EDITS, Tools, memo};
use crate::exercise::manifest::Manifest;
use crate::protocol::{Job, Message, Replies, Task, Who};
use crate::source::Source;
use harness::Search;

#[derive(Clone)]
pub(crate) struct Function {
    pub who: Who,
    pub source: Source,
    /// Such as `step`, or `Model.step`.
    pub name: String,
    /// Whether the other functions' files may import its file.
    pub is_importable: bool,
}

impl Function {
    pub fn new(who: Who, source: Source, name: &str) -> Function {
        Function { who, source, name: name.into(), is_importable: false }
    }
}

pub(crate) struct Python {
    setup: Message,
    working_folder: Option<PathBuf>,
    tools: Tools,
    /// It is started again after a job has ended it.
    process: Option<(Conversation, Scratch)>,
}

impl Python {
    /// The process is there for the first of the `functions`.
    pub fn new(functions: &[Function], tools: &Tools) -> Python {
        let mut sources = Vec::new();
        let entry = |Function { who, source, name, is_importable }: &Function| {
            let start = sources.len();
            sources.extend(&source.bytes);
            json!({
                "who": who.name(),
                "name": name,
                "path": source.absolute_path().to_string_lossy(),
                "folder": source.folder().map(|folder| folder.to_string_lossy().into_owned()),
                "cell_starts": source.cell_starts(),
                "is_importable": is_importable,
                "is_live": source.is_live(),
            "runs_to_the_end": source.runs_to_the_end,
                "start": start,
                "length": source.bytes.len(),
            })
        };
        let json = json!({
            "functions": Vec::from_iter(functions.iter().map(entry)),
            "loop_runs_in": env::current_dir().unwrap_or_default().to_string_lossy(),
            "warnings_fail": false,
            "silencing_fails": false,
        });
        let setup = Message { json, numbers: sources };
        Python { setup, working_folder: None, tools: tools.clone(), process: None }
    }

    /// The exercise says whether a `RuntimeWarning` is an error.
    pub fn with_rules_of(mut self, manifest: &Manifest) -> Python {
        self.setup.json["warnings_fail"] = manifest.warnings_fail.into();
        self.setup.json["silencing_fails"] = manifest.silencing_fails.into();
        self
    }

    /// With `None`, it runs in our own current folder.
    pub fn working_in(self, folder: Option<PathBuf>) -> Python {
        Python { working_folder: folder, ..self }
    }

    /// An error is trouble with Python itself.
    pub fn run(&mut self, jobs: &[Job]) -> Result<Replies, String> {
        let mut replies = Replies { messages: Vec::new(), ending: Ending::Exited };
        let limits = match jobs {
            [] => return Ok(replies),
            [Job { task: Task::Load { .. }, .. }] => self.tools.loading_limits(),
            [Job { who: Who::Edited(_), .. }, ..] => {
                Limits { time: TIME_FOR_EDITS, ..self.tools.limits() }
            }
            _ => self.tools.limits(),
        };
        let (mut conversation, scratch) = self.process.take().map_or_else(|| self.start(), Ok)?;
        conversation.allow(limits);
        jobs.iter().for_each(|job| conversation.send(job.message().bytes()));
        while replies.messages.len() < jobs.len() {
            match next_reply(&mut conversation, limits) {
                Ok(message) => replies.messages.push(message),
                Err(ending) => return Ok(Replies { ending, ..replies }),
            }
        }
        self.process = Some((conversation, scratch));
        Ok(replies)
    }

    /// For functions that are the same for a whole class. No student's code may run in this process.
    pub fn run_or_recall(&mut self, jobs: &[Job]) -> Result<Replies, String> {
        if self.tools.shared_folder.is_none() || jobs.is_empty() {
            return self.run(jobs);
        }
        let requests = Vec::from_iter(jobs.iter().map(|job| job.message().bytes()));
        let mut ending = Ending::Exited;
        let stored = memo::remembered(&self.tools.clone(), (self.setup.bytes(), requests), || {
            let (replies, mut stored) = (self.run(jobs)?, Vec::new());
            for message in &replies.messages {
                write_message(&mut stored, &message.bytes()).expect("memory takes any message");
            }
            ending = replies.ending;
            Ok((stored, replies.messages.len() == jobs.len()))
        })?;
        let mut stored = &stored[..];
        let messages = std::iter::from_fn(|| Message::read(read_message(&mut stored)?)).collect();
        Ok(Replies { messages, ending })
    }

    fn start(&mut self) -> Result<(Conversation, Scratch), String> {
        let (scratch, mut search) = (Scratch::new()?, Search::new(&self.tools));
        while let Some(python) = search.next_python() {
            let mut command = harness::command(&python, "server", &scratch)?;
            if let Some(folder) = &self.working_folder {
                command.current_dir(folder);
            }
            let Ok(mut conversation) = Conversation::start(command, self.tools.loading_limits())
            else {
                continue;
            };
            // It speaks first, once it has numpy.
            if conversation.receive().is_err() {
                search.note_failure(&python, &conversation.last_words());
                continue;
            }
            conversation.send(self.setup.bytes());
            self.tools.python = Some(python);
            return Ok((conversation, scratch));
        }
        Err(search.failure())
    }
}

/// While numba compiles, the process has a compiler's limits.
fn next_reply(conversation: &mut Conversation, limits: Limits) -> Result<Message, Ending> {
    loop {
        let garbled = || Ending::Crashed("the harness's reply cannot be read".into());
        let message = Message::read(conversation.receive()?).ok_or_else(garbled)?;
        match message.json["is_compiling"].as_bool() {
            Some(true) => conversation.allow(super::compiling(limits)),
            Some(false) => conversation.allow(limits),
            None => return Ok(message),
        }
    }
}
