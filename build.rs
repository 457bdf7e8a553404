//! Lists the course's files for `include_str!`, so that the installed command carries them and a
//! new exercise needs no line of code.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Not `exercises` itself: students edit files there, and that must not rebuild the command.
    println!("cargo::rerun-if-changed=exercises/course.toml");
    let mut names = vec![String::from("course.toml")];
    for folder in fs::read_dir("exercises")? {
        let folder = folder?;
        if folder.path().join("exercise.toml").exists() {
            println!("cargo::rerun-if-changed={}", folder.path().display());
            for file in fs::read_dir(folder.path())? {
                let name =
                    format!("{}/{}", folder.file_name().display(), file?.file_name().display());
                names.extend(
                    [".rs", ".py", ".toml"].iter().any(|it| name.ends_with(it)).then_some(name),
                );
            }
        }
    }
    names.sort();
    let entry = |name| {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/exercises/", {name:?})"#);
        format!("({name:?}, include_str!({path})),\n")
    };
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let entries: String = names.iter().map(entry).collect();
    fs::write(Path::new(&out).join("course_files.rs"), format!("&[\n{entries}]"))
}
