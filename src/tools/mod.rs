//! The commands that show Life at work, one folder for each.
//!
//! What the web page uses too is computed apart from the `command` that prints it.

pub mod bench;
pub mod explain;
pub mod mistake;
#[cfg(feature = "cli")]
pub(crate) mod run;
#[cfg(feature = "cli")]
pub(crate) mod stats;
pub mod timing;
#[cfg(feature = "cli")]
pub(crate) mod watch;
pub mod window;
