//! Why a call ended early, and where.

use std::any::Any;
use std::backtrace::Backtrace;
use std::fmt::Display;
use std::panic::{PanicHookInfo, panic_any};

/// The name under which the user's file is compiled.
const MAIN_FILE: &str = "answer.rs";

/// What the harness itself panics with, to end a call.
pub(crate) enum Stop {
    /// Says why an input does not fit its parameter.
    Misfit(String),
    Err(String),
}

pub(crate) fn misfit(name: &str, why: String) -> ! {
    panic_any(Stop::Misfit(format!("`{name}` {why}.")))
}

pub(crate) fn returned_err(error: &dyn Display) -> ! {
    panic_any(Stop::Err(error.to_string()))
}

pub(crate) fn message(payload: &(dyn Any + Send)) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("")
}

pub(crate) fn is_main_file(file: &str) -> bool {
    file.rsplit(['/', '\\']).next() == Some(MAIN_FILE)
}

/// The user's file and line, even for a panic that happened inside a library.
pub(crate) fn place(
    panic: &PanicHookInfo,
    is_the_users: fn(&str) -> bool,
) -> Option<(String, u32)> {
    if let Some(place) = panic.location().filter(|place| is_the_users(place.file())) {
        return Some((place.file().into(), place.line()));
    }
    Backtrace::force_capture().to_string().lines().find_map(|frame| {
        // Such as `at ./answer.rs:3:14`. Windows gives no column.
        let (file, numbers) = frame.trim_start().strip_prefix("at ")?.rsplit_once(".rs:")?;
        let (file, line) = (format!("{file}.rs"), numbers.split(':').next()?.parse().ok()?);
        is_the_users(&file).then_some((file, line))
    })
}
