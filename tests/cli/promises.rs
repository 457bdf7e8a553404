//! The two promises: a program that follows a release's docs keeps working, and a file that a
//! release wrote keeps opening. The first may be broken only with a step in CHANGELOG.md.
//!
//! This file has the first release, a0dd62c, and each later one has a module. The releases
//! themselves wrote the files in `tests/data/version-1`.

mod ebcee0a;

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::fs::{self, File};
use std::hash::Hash;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::Value;
use veclife::ndarray::{ArrayView2, array};
use veclife::{Error, EvolveOptions, Field, Input, InputFormat, Method, OutputFormat, ReadOptions};

use crate::{failure, output, veclife};

const FIELD: &str = "##......#.#\n.#.........\n...........\n#.......###\n";
const FORMATS: [(&str, OutputFormat, InputFormat); 7] = [
    ("grid", OutputFormat::Grid, InputFormat::Grid),
    ("judge", OutputFormat::Judge, InputFormat::Judge),
    ("json", OutputFormat::Json, InputFormat::Json),
    ("rle", OutputFormat::Rle, InputFormat::Rle),
    ("cells", OutputFormat::Cells, InputFormat::Cells),
    ("npy", OutputFormat::Npy, InputFormat::Npy),
    ("png", OutputFormat::Png, InputFormat::Picture),
];
const METHODS: [(&str, Method); 6] = [
    ("loops", Method::Loops),
    ("in-place", Method::InPlace),
    ("slices", Method::Slices),
    ("rows", Method::Rows),
    ("fused", Method::Fused),
    ("bits", Method::Bits),
];

fn released(name: &str) -> PathBuf {
    Path::new("tests/data/version-1").join(name)
}

#[test]
fn every_released_file_opens_whole_and_without_a_note() {
    for (name, output_format, input_format) in FORMATS {
        let path = released(&format!("field.{name}"));
        let detected = ReadOptions::default().margin(0);
        for options in [detected, detected.format(input_format)] {
            let input = veclife::read(File::open(&path).unwrap(), options).unwrap();
            assert_eq!((input.field.to_string().as_str(), input.notes), (FIELD, vec![]), "{name}");
        }
        // The bytes of a PNG depend on the compressor.
        let mut written = Vec::new();
        veclife::write(&FIELD.parse().unwrap(), output_format, &mut written).unwrap();
        assert!(
            name == "png" || written == fs::read(path).unwrap(),
            "{name} is written differently"
        );
    }
}

#[test]
fn released_functions_keep_their_signatures() {
    let new: fn(ArrayView2<u8>) -> Result<Field, Error> = Field::new;
    let [cells, padded]: [fn(&Field) -> ArrayView2<u8>; 2] = [Field::cells, Field::padded];
    let evolve_with: fn(&mut Field, usize, EvolveOptions) = Field::evolve_with;
    let mut board = array![[0, 1, 0], [0, 1, 0], [0, 1, 0]];
    let mut field = new(board.view()).unwrap();
    let () = field.step();
    let () = field.evolve(2_usize);
    for (_, method) in METHODS {
        evolve_with(&mut field, 1, EvolveOptions::default().method(method).threads(2_usize));
    }
    let stepped: Result<(), Error> = veclife::step_in_place(board.view_mut());
    stepped.unwrap();
    assert_eq!((cells(&field), padded(&field).dim()), (board.view(), (5, 5)));
    assert_eq!((field.dim(), field.population()), ((3_usize, 3_usize), 3_usize));

    let options = ReadOptions::default().generations(2_usize).max_cells(99_u64);
    let size = |text: &str, options| {
        let Input { field, generations, .. } = veclife::read(text.as_bytes(), options).unwrap();
        (field.dim(), generations)
    };
    assert_eq!(size("o!", options), ((5, 5), None));
    assert_eq!(size("1 1 7 #", options.margin(1_usize)), ((3, 3), Some(7_usize)));
    assert_eq!(
        size("#Life 1.06\n0 0", options.format(InputFormat::Lif).size(2, 4)),
        ((2, 4), None)
    );
    let picture = File::open(released("field.png")).unwrap();
    assert_eq!(veclife::read(picture, options.fit(2, 99)).unwrap().field.dim(), (2, 6));
    let _: fn() -> std::process::ExitCode = veclife::cli_main;
}

#[test]
fn released_types_keep_their_traits() {
    fn plain<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn options<T: Copy + Default>() {}
    fn field<T: Clone + Eq + Display + std::str::FromStr<Err = Error>>() {}
    fn error<T: std::error::Error + From<io::Error> + Send + Sync + 'static>() {}
    fn names<T: Copy + Debug + Eq + Hash + ValueEnum>() -> HashSet<String> {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        values.map(|value| value.get_name().to_owned()).collect()
    }
    plain::<(Field, Input, ReadOptions, EvolveOptions, Method, InputFormat, OutputFormat)>();
    options::<(ReadOptions, EvolveOptions, Method)>();
    field::<Field>();
    error::<Error>();
    assert!(names::<InputFormat>().contains("lif") && names::<OutputFormat>().contains("png"));
    assert_eq!(Method::default(), Method::Slices);
    let all: &'static [Method] = Method::ALL;
    for (name, method) in METHODS {
        assert!(all.contains(&method) && names::<Method>().contains(name));
    }
}

#[test]
fn released_errors_keep_their_variants_and_fields() {
    let read = |text: &str, options| veclife::read(text.as_bytes(), options).unwrap_err();
    let usual = ReadOptions::default();
    let Err(Error::NotACell { row: 0, column: 1, value, .. }) = Field::new(array![[0, 2]].view())
    else {
        panic!("expected NotACell");
    };
    assert_eq!(value, String::from("2"));
    assert!(matches!(read("##\n#x", usual),
        Error::Syntax { line: 2_usize, column: 2_usize, message, .. } if message.contains('x')));
    assert!(matches!(read("2 2 0", usual.max_cells(3)),
        Error::TooLarge { what, limit: 3_u64, .. } if what.contains("2x2")));
    assert!(matches!(read("", usual), Error::Invalid(message) if message.contains("empty")));
    assert!(matches!(read("##", usual.size(1, 1)), Error::Invalid(_)));
    assert!(matches!(read("##", usual.fit(1, 1)), Error::Invalid(_)));
    let huge = usual.max_cells(u64::MAX).margin(1 << 30);
    assert!(matches!(read("#", huge), Error::OutOfMemory(bytes) if bytes > 1_u128 << 62));
    let full = veclife::write(&FIELD.parse().unwrap(), OutputFormat::Grid, [0; 3].as_mut_slice());
    assert!(matches!(full, Err(Error::Io(error)) if error.kind() == io::ErrorKind::WriteZero));
}

#[test]
fn released_flags_keep_working() {
    let folder = tempfile::tempdir().unwrap();
    let succeeds = |arguments: &str| {
        veclife(arguments).current_dir(&folder).write_stdin(FIELD).assert().success();
    };
    fs::copy(released("field.png"), folder.path().join("in.png")).unwrap();
    let engine = "--method bits --threads 2";
    for command in ["run", "explain", "mistake roll", "stats", "watch"] {
        for input in [
            "- -k 1 --from grid --margin 1 --max-cells 99",
            "in.png --generations 1 --fit 2x6 --size 9x9",
            "--soup 3x3 --seed 1",
            "--demo block",
        ] {
            if command == "watch" {
                // Its flags are parsed before it finds that there is no terminal.
                let arguments = format!("watch {input} {engine} --fps 5 --paused");
                assert!(failure(&mut veclife(&arguments), 2).contains("needs a terminal"));
            } else {
                succeeds(&format!("{command} {input}"));
            }
        }
    }
    let each = |start: &str, names: &str| {
        names.split_whitespace().for_each(|name| succeeds(&format!("{start}{name}")));
    };
    each("", "-h --help -V --version help mistake");
    each("run --method ", "loops in-place slices rows fused bits");
    each("run --to ", "grid judge json rle cells npy png");
    each("run -o out.", "txt grid judge in json rle cells npy png gif");
    each("explain --cell 1,1 --output out.svg --method ", "slices in-place");
    each("mistake ", "roll bool-sum one-array unmasked four-neighbours u8-total");
    each("mistake ", "counts-itself off-by-one-generation");
    each("run -k 0 --demo ", "example-1 example-2 example1 example2 blinker block glider acorn");
    each(
        "run -k 0 --demo ",
        "r-pentomino landscape gosper-gun gosper gun gosper-glider-gun gospers-gun",
    );
    fs::write(folder.path().join("out.lif"), "#Life 1.06\n0 0").unwrap();
    for format in ["judge", "grid", "json", "npy", "rle", "cells", "lif"] {
        succeeds(&format!("run out.{format} --from {format}"));
    }
    for arguments in [
        "",
        "run out.png --from picture",
        "run --output out.gif --scale 2 --fps 5 --every 2",
        "explain -o out.svg",
        &format!("run {engine}"),
        &format!("stats {engine}"),
        "check --export tests",
        "bench --size 9x9 -k 1 --methods rows,bits --threads 2 --rounds 1 --seed 1 --max-cells 81",
        "bench --size 9x9 --generations 1 --methods loops --rounds 1",
    ] {
        succeeds(arguments);
    }
    assert_eq!(fs::read_to_string(folder.path().join("tests/02-example-2.out")).unwrap(), "4\n");
}

/// Every key of `old` is in `new`, with the same kind of value.
#[track_caller]
fn assert_keeps_keys(old: &Value, new: &Value, path: &str) {
    assert_eq!(
        std::mem::discriminant(old),
        std::mem::discriminant(new),
        "{path}: {old} became {new}"
    );
    let may_have_a_fraction = path.ends_with("speed_up") || path.ends_with("memory_mb");
    assert!(new.is_u64() || !old.is_u64() || may_have_a_fraction, "{path} is not whole");
    match (old, new) {
        (Value::Object(old), _) => {
            for (key, value) in old {
                let kept = new.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                assert_keeps_keys(value, kept, &format!("{path}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_keeps_keys(&old[0], new.first().unwrap_or(&Value::Null), &format!("{path}[0]"));
        }
        _ => {}
    }
}

#[test]
fn json_outputs_keep_their_keys() {
    let bench = veclife("bench --size 9x9 -k 1 --rounds 1 --methods slices --json");
    let mut check = veclife("check --json --time-limit 60000 --memory-limit 999 --");
    check.args([env!("CARGO_BIN_EXE_veclife"), "run", "-k", "1"]);
    for (name, mut command) in [("bench.json", bench), ("check.json", check)] {
        let old = serde_json::from_slice(&fs::read(released(name)).unwrap()).unwrap();
        let new = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        assert_keeps_keys(&old, &new, name);
    }
}

#[test]
fn stats_keeps_its_columns_in_their_order() {
    let old = fs::read_to_string(released("stats.csv")).unwrap();
    let new = output(veclife("stats -k 2").write_stdin(FIELD));
    assert_eq!(old.lines().count(), new.lines().count());
    for (old, new) in old.lines().zip(new.lines()) {
        assert!(format!("{new},").starts_with(&format!("{old},")), "{old} became {new}");
    }
}
