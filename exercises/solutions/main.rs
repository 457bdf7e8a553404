//! The solutions, each run against the same checks as its exercise.
#![allow(clippy::duplicate_mod, reason = "each exercise brings its own copy of the helpers")]

mod blinker;
mod blur;
mod heat;
mod highlife;
mod neighbours;
mod torus;
