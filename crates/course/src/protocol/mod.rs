//! What the command asks of a harness in crates/course/harness, and what it hears back.
//!
//! A message is one line of JSON, and then the bytes of the arrays that the JSON points to. A harness
//! replies to each job with one message. If the job failed, that has the key `failure`.
//! The Rust harness has no JSON reader, so it gets its jobs as lines with tabs.

mod batch;
mod job;
pub mod plan;
mod reply;

pub use batch::{Batch, Handle, Replies};
pub use job::{Case, Inputs, Job, Made, Noise, Task, Who};
pub use reply::{
    Cost, Count, Edit, Effect, Failed, Line, MadeInputs, Message, Problem, Profile, Tally,
    Temporaries, Way, Work,
};
