//! Lists the course's files for `include_str!`, so that the installed command carries them and a
//! new exercise needs no line of code.

use std::path::Path;
use std::{env, fs, io};

/// Not `exercises` itself: students edit files there, and that must not rebuild the command.
const FOLDERS: [&str; 4] = ["harness", "loops", "solutions", "start"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    let mut entries = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed=exercises/{folder}");
        for file in fs::read_dir(Path::new("exercises").join(folder))? {
            let name = format!("{folder}/{}", file?.file_name().display());
            if name.ends_with(".rs") || name.ends_with(".py") {
                let path =
                    format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/exercises/", {name:?})"#);
                entries.push(format!("({name:?}, include_str!({path})),\n"));
            }
        }
    }
    entries.sort();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("course_files.rs"), format!("&[\n{}]", entries.concat()))
}
