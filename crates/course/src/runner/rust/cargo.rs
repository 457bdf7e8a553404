//! Builds ndarray and the Rust harness once, in the user's cache. After that, rustc alone can build
//! a student's file, and any number of checks can do so at once.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;
use veclife_common::wording::printable;
use veclife_system::failure::shown;

use crate::runner::cache;

macro_rules! manifest {
    ($dependencies:literal) => {
        concat!(
            "[package]\nname = 'harness'\nedition = '2024'\n\n[lib]\npath = 'harness.rs'\n\n",
            "[workspace]\n\n[dependencies]\nnum-complex = '0.4'\n",
            $dependencies
        )
    };
}

const HARNESS: [(&str, &str); 11] = [
    ("harness.rs", include_str!("../../../harness/harness.rs")),
    ("argument.rs", include_str!("../../../harness/argument.rs")),
    ("borrowed.rs", include_str!("../../../harness/borrowed.rs")),
    ("boundary.rs", include_str!("../../../harness/boundary.rs")),
    ("cost.rs", include_str!("../../../harness/cost.rs")),
    ("number.rs", include_str!("../../../harness/number.rs")),
    ("panics.rs", include_str!("../../../harness/panics.rs")),
    ("port.rs", include_str!("../../../harness/port.rs")),
    ("probe.rs", include_str!("../../../harness/probe.rs")),
    ("slot.rs", include_str!("../../../harness/slot.rs")),
    ("value.rs", include_str!("../../../harness/value.rs")),
];

/// The crates that a user's code gets. Only code that uses rayon waits for it to be built.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Crates {
    Plain,
    WithRayon,
}

impl Crates {
    /// The files of the project that builds them.
    pub(super) fn project(self) -> Vec<(&'static str, &'static str)> {
        let manifest = match self {
            Crates::Plain => manifest!("ndarray = '0.17'\n"),
            Crates::WithRayon => {
                manifest!("ndarray = { version = '0.17', features = ['rayon'] }\nrayon = '1'\n")
            }
        };
        [("Cargo.toml", manifest)].into_iter().chain(HARNESS).collect()
    }

    fn names(self) -> &'static [&'static str] {
        match self {
            Crates::Plain => &["ndarray", "num_complex", "harness"],
            Crates::WithRayon => &["ndarray", "num_complex", "harness", "rayon"],
        }
    }
}

pub struct Libraries {
    /// Such as `ndarray=/a/libndarray.rlib`.
    externs: Vec<String>,
    /// Every folder in which cargo says that it has built something.
    folders: BTreeSet<PathBuf>,
}

impl Libraries {
    /// A compiler that knows the libraries. Add the source, the optimisation and the output.
    pub fn rustc(&self) -> Command {
        let mut command = rustc();
        command.args(self.folders.iter().flat_map(|folder| ["-L".as_ref(), folder.as_os_str()]));
        command.args(self.externs.iter().flat_map(|library| ["--extern", library]));
        command
    }
}

/// The compiler that cargo would choose, with no libraries.
pub fn rustc() -> Command {
    let mut command = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    command.args(["--edition=2024", "--color=never", "--allow=warnings"]);
    command
}

/// Whether the next call of `libraries` has to build them, which takes a while.
pub fn is_cold() -> bool {
    !cache::folder_for(&Crates::Plain.project()).join("target").exists()
}

/// Those that every exercise gets.
pub fn libraries() -> Result<Libraries, String> {
    build(Crates::Plain)
}

/// cargo decides what is out of date, and its lock makes other processes wait meanwhile.
pub(super) fn build(crates: Crates) -> Result<Libraries, String> {
    let files = crates.project();
    let project = cache::folder_for(&files);
    cache::write(&files, &project)?;
    let build = |flags: &[&str]| {
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--release", "--message-format=json-render-diagnostics"]).args(flags);
        cargo.args(["--color=never", "--target-dir=target"]).current_dir(&project);
        // rustc gets none of the user's settings for cargo, so the libraries must not have them.
        cargo
            .env("CARGO_PROFILE_RELEASE_PANIC", "unwind")
            .env("CARGO_PROFILE_RELEASE_LTO", "false");
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
        cargo.stdin(Stdio::null()).output().map_err(|error| {
            format!(
                "cannot start cargo ({error}). The Rust track needs Rust, from https://rustup.rs"
            )
        })
    };
    // Whoever has built veclife has the crates already, and may have no network now.
    let mut built = build(&["--offline"])?;
    if !built.status.success() {
        built = build(&[])?;
    }
    if !built.status.success() {
        let lines: Vec<String> =
            String::from_utf8_lossy(&built.stderr).lines().map(printable).collect();
        return Err(format!(
            "cargo cannot build ndarray in {}:\n{}",
            shown(&project),
            lines.join("\n")
        ));
    }
    read_artifacts(&String::from_utf8_lossy(&built.stdout), crates)
        .ok_or_else(|| "cargo did not say where it built ndarray".into())
}

fn read_artifacts(messages: &str, crates: Crates) -> Option<Libraries> {
    let mut libraries = Libraries { externs: Vec::new(), folders: BTreeSet::new() };
    let mut missing = BTreeSet::from_iter(crates.names().iter().copied());
    for line in messages.lines() {
        let Ok(Artifact { target, filenames }) = serde_json::from_str(line) else { continue };
        let folders = filenames.iter().filter_map(|file| Path::new(file).parent());
        libraries.folders.extend(folders.map(PathBuf::from));
        if missing.remove(target.name.as_str()) {
            // Cargo may keep a library's description apart from its code, in the `.rmeta`.
            let files =
                filenames.iter().filter(|file| file.ends_with(".rlib") || file.ends_with(".rmeta"));
            libraries.externs.extend(files.map(|file| format!("{}={file}", target.name)));
        }
    }
    missing.is_empty().then_some(libraries)
}

/// Cargo's message about one thing that it has built.
#[derive(Deserialize)]
struct Artifact {
    target: Target,
    filenames: Vec<String>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}
