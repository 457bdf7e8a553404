//! Jobs that are sent together. Adding one gives the handle with which its reply is read.

use serde::Deserialize;
use veclife_system::execution::Ending;

use super::job::{Inputs, Job, Made, Noise, Task, Who};
use super::plan::{Followed, Loops};
use super::reply::{
    Cost, Count, Edit, Effect, Failed, Loaded, MadeInputs, Message, Profile, Tally,
};

/// Stands for a job whose reply is a `T`.
pub struct Handle<T> {
    position: usize,
    read: fn(&Message) -> Option<T>,
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

#[derive(Default)]
pub struct Batch {
    pub jobs: Vec<Job>,
}

impl Batch {
    fn push<T>(
        &mut self,
        who: Who,
        task: Task,
        inputs: impl Into<Inputs>,
        read: fn(&Message) -> Option<T>,
    ) -> Handle<T> {
        self.jobs.push(Job { who, task, inputs: inputs.into() });
        Handle { position: self.jobs.len() - 1, read }
    }

    pub fn call(&mut self, who: Who, inputs: impl Into<Inputs>) -> Handle<Effect> {
        self.push(who, Task::Call { noise: None }, inputs, Effect::read)
    }

    pub fn noisy_call(&mut self, who: Who, made: Made, noise: Noise) -> Handle<Effect> {
        self.push(who, Task::Call { noise: Some(noise) }, made, Effect::read)
    }

    /// The reply is how many edits of the answer Python can make.
    pub fn edits(&mut self) -> Handle<usize> {
        let read = |message: &Message| usize::deserialize(&message.json["count"]).ok();
        self.push(Who::Yours, Task::Edits, &Vec::new(), read)
    }

    pub fn describe(&mut self, edit: usize) -> Handle<Edit> {
        self.push(Who::Yours, Task::Describe { edit }, &Vec::new(), Message::fields)
    }

    pub fn count(&mut self, who: Who, inputs: impl Into<Inputs>) -> Handle<Count> {
        self.push(who, Task::Count, inputs, Message::fields)
    }

    /// In Rust, functions whose costs are asked for one after another take turns.
    /// A function that `changes_inputs` gets new ones for each call.
    pub fn cost(
        &mut self,
        who: Who,
        inputs: impl Into<Inputs>,
        changes_inputs: bool,
    ) -> Handle<Cost> {
        self.push(who, Task::Cost { changes_inputs }, inputs, Cost::read)
    }

    /// `with_inputs` also loads the loop's function `inputs`.
    pub fn load(&mut self, who: Who, with_inputs: bool) -> Handle<Loaded> {
        self.push(who, Task::Load { with_inputs }, &Vec::new(), Message::fields)
    }

    pub fn make(&mut self, made: Made, noise: Option<Noise>) -> Handle<MadeInputs> {
        self.push(Who::Loop, Task::Make { noise }, made, MadeInputs::read)
    }

    pub fn tally(&mut self, made: Made, most_steps: usize) -> Handle<Tally> {
        self.push(Who::Loop, Task::Tally { most_steps }, made, Message::fields)
    }

    pub fn profile(&mut self, made: Made) -> Handle<Profile> {
        self.push(Who::Loop, Task::Profile, made, Message::fields)
    }

    /// The process remembers what it has seen, until it is asked for the `loops`.
    pub fn follow(&mut self, who: Who, inputs: Inputs, most_steps: usize) -> Handle<Followed> {
        self.push(who, Task::Follow { most_steps }, inputs, Message::fields)
    }

    pub fn loops(&mut self, who: Who) -> Handle<Loops> {
        self.push(who, Task::Loops, &Vec::new(), Message::fields)
    }

    /// The reply is the inputs, as Python's `pickle` writes them.
    pub fn save(&mut self, made: Made) -> Handle<Vec<u8>> {
        self.push(Who::Loop, Task::Save, made, |message| Some(message.numbers.clone()))
    }
}

/// The replies to one batch.
pub struct Replies {
    /// One for each job, unless the harness ended early.
    pub messages: Vec<Message>,
    pub ending: Ending,
}

impl Replies {
    pub fn get<T>(&self, handle: Handle<T>) -> Result<T, Failed> {
        let message = self.messages.get(handle.position);
        let message = message.ok_or_else(|| Failed::Ended(self.ending.clone()))?;
        match message.failure() {
            Some(failure) => Err(failure),
            None => (handle.read)(message).ok_or(Failed::Garbled),
        }
    }

    pub fn has<T>(&self, handle: Handle<T>) -> bool {
        handle.position < self.messages.len()
    }

    /// What the user's code printed during a job.
    pub fn printed<T>(&self, handle: Handle<T>) -> &str {
        let message = self.messages.get(handle.position);
        message
            .and_then(|message| message.json["printed"].as_str())
            .unwrap_or("")
            .trim_matches('\n')
    }

    /// numpy's first warning during a job, such as "RuntimeWarning: overflow encountered in exp".
    pub fn warning<T>(&self, handle: Handle<T>) -> Option<String> {
        self.printed(handle).lines().find(|line| line.contains("Warning: ")).map(String::from)
    }
}
