//! Lessons and fields as text and pictures. Nothing here prints.

pub mod bench;
pub mod explain;
#[cfg(feature = "cli")]
pub mod gif;
#[cfg(feature = "cli")]
pub mod learn;
pub mod mistake;
pub mod page;
#[cfg(feature = "cli")]
pub mod report;
pub mod screen;
pub mod svg;
pub mod text;
pub mod trace;
#[cfg(feature = "cli")]
pub mod why;
