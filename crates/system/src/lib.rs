//! What the commands need from the system: files, signals, the terminal and other programs.

pub mod arguments;
pub mod execution;
pub mod failure;
pub mod full_screen;
pub mod interrupt;
pub mod invocation;
pub mod output;
pub mod process;
