//! What the teaching commands compute. They return data; `render` draws it.

pub mod bench;
mod census;
pub mod comparison;
pub mod execution;
pub mod explain;
pub mod judge;
#[cfg(feature = "cli")]
pub mod learn;
pub mod mistakes;
pub mod stats;
pub mod trace;
pub mod why;
pub mod window;
