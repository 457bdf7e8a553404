//! What the release ebcee0a added. The page's links are in crates/web/tests/browser/promises.test.ts, and
//! the Python module's functions in crates/python/tests/test_promises.py.

use std::alloc::GlobalAlloc;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde_json::{Value, json};
use veclife::{Error, EvolveOptions, Field, InputFormat, Method, OutputFormat};

use super::{FORMATS, METHODS, assert_keeps_keys, released};
use crate::why::introduction;
use crate::{failure, output, veclife};

const ITSELF: &str = env!("CARGO_BIN_EXE_veclife");

fn released_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(released(name)).unwrap()).unwrap()
}

/// The paths of the files in a folder and below it, from that folder.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        match entry.path().is_dir() {
            true => files.extend(files_in(&entry.path()).iter().map(|file| name.join(file))),
            false => files.push(name),
        }
    }
    files
}

#[test]
fn the_library_keeps_its_new_names() {
    fn spelt<T: Display + FromStr<Err = Error> + PartialEq>(name: &str, value: T) {
        assert_eq!(value.to_string(), name);
        assert!(name.to_uppercase().parse::<T>().unwrap() == value, "{name}");
        assert!(matches!("nothing".parse::<T>(), Err(Error::Invalid(_))));
    }
    METHODS.into_iter().for_each(|(name, method)| spelt(name, method));
    spelt("words", Method::Words);
    let ladder: Vec<String> = Method::ALL.iter().map(Method::to_string).take(7).collect();
    assert_eq!(ladder, ["loops", "in-place", "slices", "rows", "fused", "words", "bits"]);
    for (name, output_format, input_format) in FORMATS {
        spelt::<OutputFormat>(name, output_format);
        spelt(if name == "png" { "picture" } else { name }, input_format);
    }
    spelt("lif", InputFormat::Lif);

    let input = veclife::read("A blinker\n...\n###\n...".as_bytes(), Default::default()).unwrap();
    let (mut field, notes): (Field, Vec<String>) = (input.field, input.notes);
    let evolved: Result<(), Error> =
        field.try_evolve(9_usize, EvolveOptions::default(), |done: usize| done < 1);
    evolved.unwrap();
    assert_eq!((field.to_string().as_str(), notes.len()), (".#.\n.#.\n.#.\n", 1));
    let _: &dyn GlobalAlloc = &veclife::CliAllocator;
}

#[test]
fn the_features_keep_their_names() {
    let manifest = fs::read_to_string("Cargo.toml").unwrap();
    for feature in ["default", "cli", "pictures", "internals"] {
        assert!(manifest.contains(&format!("\n{feature} = [")), "{feature}");
    }
}

#[test]
fn every_exercise_keeps_its_name_and_its_languages() {
    let old = released_json("learn-list.json");
    let new: Value = output(&mut veclife("learn list --json")).parse().unwrap();
    assert_keeps_keys(&old["exercises"][0]["languages"], &new["exercises"][0]["languages"], "");
    assert_eq!(old["exercises"].as_array().unwrap().len(), 26);
    for old in old["exercises"].as_array().unwrap() {
        let mut listed = new["exercises"].as_array().unwrap().iter();
        let new = listed.find(|new| new["name"] == old["name"]).unwrap_or_else(|| panic!("{old}"));
        let languages = new["languages"].as_array().unwrap();
        assert!(old["languages"].as_array().unwrap().iter().all(|it| languages.contains(it)));
    }
}

#[test]
fn a_course_folder_keeps_its_work_and_its_progress() {
    let (old, folder) = (released("course"), tempfile::tempdir().unwrap());
    for file in files_in(&old) {
        let copy = folder.path().join(&file);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(old.join(&file), copy).unwrap();
    }
    let learn =
        |arguments: &str| output(veclife(&format!("learn {arguments}")).current_dir(&folder));
    learn("init .");
    for file in files_in(&old) {
        assert_eq!(fs::read(folder.path().join(&file)).unwrap(), fs::read(old.join(file)).unwrap());
    }
    let list: Value = learn("list --json").parse().unwrap();
    assert_keeps_keys(&released_json("learn-list.json"), &list, "list");
    assert_eq!(list["exercises"][0]["done_in"], json!(["numpy"]));
    assert!(learn("").ends_with("threshold.py\n"));
    assert!(learn("hint threshold").contains("Hint 2 of"));
    // Neither of its files has been touched, so the track decides.
    assert!(learn("show solver").ends_with("solver.py\n"));
    assert!(learn("reset clamp").contains("clamp.2.py"));
}

#[test]
fn learn_keeps_its_flags_and_its_keys() {
    let folder = tempfile::tempdir().unwrap();
    let learn = |arguments: &str| {
        let mut command = veclife(&format!("learn {arguments}"));
        command.current_dir(&folder);
        command
    };
    for language in ["numpy", "python", "rust"] {
        for command in [
            "init .",
            "",
            "--python python --time-limit 9",
            "list --json",
            "show centre_columns",
            "hint clamp --all",
            "solution clamp",
            "reset clamp",
        ] {
            output(&mut learn(&format!("{command} --lang {language}")));
        }
    }
    // A file of this size gets its verdict with no Python. crates/course/tests checks a pass.
    fs::write(folder.path().join("a.py"), vec![b'#'; 2 << 20]).unwrap();
    let mut check = learn("check clamp --file a.py --json --python python --time-limit 9");
    let new: Value = serde_json::from_slice(&check.assert().code(1).get_output().stdout).unwrap();
    let mut old = released_json("learn-check.json");
    old["speed_up"] = Value::Null;
    assert_keeps_keys(&old, &new, "check");
}

#[test]
fn grade_keeps_its_flags_and_its_columns() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    fs::write(folder.path().join("class/a.txt"), "1 1 0 .").unwrap();
    let flags = "--feedback reports --python python --time-limit 60000 --memory-limit 999 --seed 0";
    let mut grade = veclife(&format!("grade class -o marks.csv -j 1 {flags} --run"));
    output(grade.arg(format!("'{ITSELF}' run {{}}")).current_dir(&folder));
    assert!(folder.path().join("reports/a.txt").is_file());
    let new = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    let old = fs::read_to_string(released("marks.csv")).unwrap();
    let [(old_header, old_row), (new_header, new_row)] =
        [&old, &new].map(|csv| csv.split_once('\n').unwrap());
    assert!(format!("{new_header},").starts_with(&format!("{old_header},")));
    // The last column is a time.
    assert!(new_row.starts_with(old_row.rsplit_once(',').unwrap().0), "{new}");

    let mut others = veclife("grade gone --exercise clamp --output marks.csv --jobs 1");
    assert!(failure(others.current_dir(&folder), 1).contains("gone"));
}

#[test]
fn check_keeps_its_seed_and_its_new_keys() {
    let mut check = veclife("check --json --seed 1 --time-limit 60000 --");
    let done = check.args([ITSELF, "run", "-k", "1"]).output().unwrap();
    let new = serde_json::from_slice(&done.stdout).unwrap();
    assert_keeps_keys(&released_json("check-findings.json"), &new, "check");
}

#[test]
fn why_keeps_its_experiments_and_its_keys() {
    let old = released_json("why.json");
    assert_eq!(old["experiments"].as_array().unwrap().len(), 21);
    // CHANGELOG.md says what to use in place of these.
    let gone = ["fused-blocking", "fused-vectors", "bits-vectors", "bits-blocking", "bits-threads"];
    for experiment in old["experiments"].as_array().unwrap() {
        let name = experiment["name"].as_str().unwrap();
        assert_eq!(introduction(name).is_empty(), gone.contains(&name), "{name}");
    }
    let new = output(&mut veclife("why early-exit --json")).parse().unwrap();
    assert_keeps_keys(&old, &new, "why");
}
