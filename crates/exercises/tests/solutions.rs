//! The solutions, each run against the same checks as its exercise.
#![allow(clippy::duplicate_mod, reason = "each exercise brings its own copy of the helpers")]

#[path = "../../../exercises/blinker/solution.rs"]
mod blinker;
#[path = "../../../exercises/blur/solution.rs"]
mod blur;
#[path = "../../../exercises/heat/solution.rs"]
mod heat;
#[path = "../../../exercises/highlife/solution.rs"]
mod highlife;
#[path = "../../../exercises/neighbours/solution.rs"]
mod neighbours;
#[path = "../../../exercises/torus/solution.rs"]
mod torus;
