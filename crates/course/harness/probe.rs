//! Records the indices that a student's code uses. ../src/runner/rust/probes.rs adds the calls.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Debug;
use std::panic::{UnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// One place in the code: its line, and its position in the file.
pub type Site = (u32, u32);

#[derive(Default)]
struct Uses {
    times: usize,
    indices: HashSet<String>,
}

struct Log {
    /// Filled only while `count` runs.
    uses: Option<BTreeMap<(Site, &'static str), Uses>>,
    last: Option<String>,
}

fn log() -> MutexGuard<'static, Log> {
    static LOG: Mutex<Log> = Mutex::new(Log { uses: None, last: None });
    LOG.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes an index that picks one cell, unless it is a range, and gives it back.
pub fn cell<I: Debug>(site: Site, index: I) -> I {
    note(site, "cell", &index);
    index
}

/// Notes an index that picks a view, and gives it back.
pub fn view<I: Debug>(site: Site, index: I) -> I {
    note(site, "view", &index);
    index
}

fn note(site: Site, way: &'static str, index: &dyn Debug) {
    let index = format!("{index:?}");
    let way = if index.contains("..") { "view" } else { way };
    let mut log = log();
    if let Some(uses) = &mut log.uses {
        let uses = uses.entry((site, way)).or_default();
        uses.times += 1;
        uses.indices.insert(index.clone());
    }
    log.last = Some(index);
}

pub(crate) fn last_index() -> Option<String> {
    log().last.clone()
}

/// Runs `work`, and replies with how each site was used.
pub(crate) fn count(work: impl FnOnce() + UnwindSafe) -> String {
    log().uses = Some(BTreeMap::new());
    let is_whole = catch_unwind(work).is_ok();
    let row = |(((line, _), way), uses): ((Site, &str), Uses)| {
        let (times, distinct) = (uses.times, uses.indices.len());
        format!(r#"{{"line":{line},"way":"{way}","times":{times},"distinct":{distinct}}}"#)
    };
    let rows = Vec::from_iter(log().uses.take().unwrap_or_default().into_iter().map(row));
    format!(r#"{{"is_whole":{is_whole},"rows":[{}]}}"#, rows.join(","))
}
