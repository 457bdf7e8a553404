//! Round trips, limits, and bytes that nobody meant.

use std::io::{self, Read};

use allocation_counter::measure;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use veclife_common::random::Random;
use veclife_formats::{Error, InputFormat, OutputFormat, ReadOptions, write};

use crate::npy::{npy, npz};
use crate::{Field, SAMPLES, input_of, picture, read, read_with};

const OUTPUTS: &[OutputFormat] = &[
    OutputFormat::Grid,
    OutputFormat::Judge,
    OutputFormat::Json,
    OutputFormat::Rle,
    OutputFormat::Cells,
    OutputFormat::Npy,
    #[cfg(feature = "pictures")]
    OutputFormat::Png,
];

const INPUTS: &[InputFormat] = &[
    InputFormat::Judge,
    InputFormat::Grid,
    InputFormat::Json,
    InputFormat::Npy,
    InputFormat::Picture,
    InputFormat::Rle,
    InputFormat::Cells,
    InputFormat::Lif,
];

/// The same cases on every run and every machine.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

fn written(field: &Field, format: OutputFormat) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    write(field.view(), format, 1, &mut bytes).map(|()| bytes)
}

fn valid_files() -> Vec<Vec<u8>> {
    let mut files: Vec<Vec<u8>> = SAMPLES.map(Vec::from).into();
    files.extend(OUTPUTS.iter().map(|&format| written(&picture("##. ..#"), format).unwrap()));
    files.push(npz(&[("a.npy", &npy("'|u1'", false, "(1, 1)", &[1]))]));
    files.push("Title\n,a,\"b\"\n0,1,\n1,,1\n".into());
    files.push("x = ['#.', \"01\"] # end".into());
    #[cfg(feature = "pictures")]
    files.push(crate::pictures::JPEG.into());
    files
}

/// Whatever the bytes, each reader gives a valid field or a printable message.
fn assert_handled(bytes: &[u8]) {
    let options = ReadOptions::default().max_cells(1 << 16);
    for options in INPUTS.iter().map(|&format| options.format(format)).chain([options]) {
        match read_with(bytes, options) {
            Ok(field) => assert!(field.iter().all(|&cell| cell <= 1)),
            Err(message) => assert!(!message.contains(char::is_control), "{message:?}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_format_reads_back_what_it_wrote(h in 1..=12usize, w in 1..=90usize, seed: u64) {
        let mut field = Field::zeros((h, w));
        Random::new(seed).fill(field.view_mut());
        for &format in OUTPUTS {
            prop_assert_eq!(&read(written(&field, format).unwrap()).unwrap(), &field, "{:?}", format);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn arbitrary_bytes_never_panic(bytes: Vec<u8>, text in "[#.01 \n\r,;\\[\\]!$box=y9é-]{0,30}", table in "[#.0012a \n\n\t,,|\"'(\\[é]{0,24}") {
        assert_handled(&bytes);
        assert_handled(text.as_bytes());
        assert_handled(table.as_bytes());
    }

    #[test]
    fn mutated_files_never_panic(
        mut file in select(valid_files()),
        edits in vec((any::<Index>(), 0..3usize, vec(any::<u8>(), 0..3)), 1..4),
    ) {
        for (place, removed, inserted) in edits {
            let start = place.index(file.len() + 1);
            file.splice(start..file.len().min(start + removed), inserted);
        }
        assert_handled(&file);
    }
}

/// If a writer changes, keep its old text here as something that must still be read.
#[test]
fn files_already_written_keep_opening() {
    let field = picture("##. ... ..#");
    let npy_dict = "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 3), }";
    let npy = format!("\u{93}NUMPY\x01\0v\0{npy_dict:117}\n\x01\x01\0\0\0\0\0\0\x01");
    for (format, text) in [
        (OutputFormat::Grid, "##.\n...\n..#\n"),
        (OutputFormat::Judge, "3 3 0\n##.\n...\n..#\n"),
        (OutputFormat::Json, "[[1,1,0],[0,0,0],[0,0,1]]\n"),
        (OutputFormat::Rle, "x = 3, y = 3, rule = B3/S23:P3,3\n2o2$2bo!\n"),
        (OutputFormat::Cells, "!Written by veclife\nOO.\n...\n..O\n"),
        (OutputFormat::Npy, &npy),
    ] {
        let bytes: Vec<u8> = text.chars().map(|c| c as u8).collect();
        assert_eq!(written(&field, format).unwrap(), bytes, "{format:?}");
        assert_eq!(read(bytes).as_ref(), Ok(&field));
    }
}

#[test]
fn blank_full_and_thin_fields_read_back_too() {
    for rows in [".", "#", "... ...", "### ###", ". . #", "..#..", "... ... ..#"] {
        for &format in OUTPUTS {
            assert_eq!(
                read(written(&picture(rows), format).unwrap()),
                Ok(picture(rows)),
                "{format:?}"
            );
        }
    }
}

#[test]
fn only_json_and_npy_hold_an_empty_field() {
    let empty = read("[[], []]").unwrap();
    for &format in OUTPUTS {
        let mut bytes = Vec::new();
        let outcome = write(empty.view(), format, 1, &mut bytes);
        if matches!(format, OutputFormat::Json | OutputFormat::Npy) {
            outcome.unwrap();
            assert_eq!(read(bytes).as_ref(), Ok(&empty));
        } else {
            assert!(outcome.unwrap_err().to_string().contains("empty (2x0)"), "{format:?}");
            assert_eq!(bytes, b"", "{format:?}");
        }
    }
}

#[test]
fn a_size_past_the_limit_is_refused_before_allocating() {
    let files: [Vec<u8>; _] = [
        "40000 40000 1\n#".into(),
        "99999999999999999999999 1 1\n#".into(),
        "x = 17000000, y = 19000000\no!".into(),
        "x = 1, y = 1, rule = Life:P99999\no!".into(),
        "99999o$99999$o!".into(),
        "9223372036854775807$9223372036854775807$o!".into(),
        "#Life 1.06\n-9223372036854775808 0\n9223372036854775807 0".into(),
        "#Life 1.05\n*\n#P 99999 99999\n*".into(),
        npy("'|u1'", false, "(40000, 40000)", &[]),
        npz(&[("a.npy", &npy("'|u1'", false, "(40000, 40000)", &[]))]),
        npy("'|u1'", false, "(9999999999999, 0)", &[]),
        #[cfg(feature = "pictures")]
        b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\x01\0\0\0\x01\0\0".into(),
    ];
    for file in files {
        let memory = measure(|| {
            let message = read(&file).unwrap_err();
            assert!(message.contains("limit") && !message.contains("--max-cells"), "{message}");
        });
        assert!(memory.bytes_max < 1 << 20);
    }
}

#[test]
fn a_huge_file_is_refused_by_its_header_without_being_read() {
    for header in [
        b"50000 50000 1\n".to_vec(),
        "x = 50000, y = 50000\n".into(),
        npy("'|b1'", false, "(50000, 50000)", &[]),
    ] {
        let mut body = io::repeat(b'.').take(1 << 26);
        let outcome = input_of(header.chain(&mut body), ReadOptions::default());
        assert!(matches!(outcome, Err(Error::TooLarge { .. })));
        assert!(body.limit() > 1 << 25);
    }
}

#[test]
fn the_limit_stops_the_reading_of_text_without_a_header() {
    for (start, piece) in [
        ("", "#.#.#.#\n"),
        ("", "#."),
        ("", "0,1,"),
        ("a,b\n", "1.0,0.0\n"),
        ("[", "[0, 1], "),
        ("[[", "0, "),
        ("!\n", "O.\n"),
        ("o$", "12o"),
        ("#Life 1.05\n", "*.*\n"),
    ] {
        let text = start.to_owned() + &piece.repeat((1 << 22) / piece.len());
        let mut rest = text.as_bytes();
        let outcome = input_of(&mut rest, ReadOptions::default().max_cells(70_000));
        assert!(matches!(outcome, Err(Error::TooLarge { .. })), "{piece:?}: {outcome:?}");
        assert!(rest.len() > 3 << 20, "{piece:?}");
    }
    let endless = input_of(io::repeat(b'\n'), ReadOptions::default().max_cells(9));
    assert!(endless.unwrap_err().to_string().contains("past the limit"));
}

#[test]
fn a_long_file_at_the_limit_is_read_whole() {
    let table: String = (0..300).map(|row| format!("{row}{}\n", ",1.0,0.0".repeat(150))).collect();
    let pairs: String =
        (0..90_000).map(|n| format!("{} {}\n", 9000 + n % 300, 9000 + n / 300)).collect();
    for text in [table, format!("#Life 1.06\n{pairs}")] {
        let field = read_with(text, ReadOptions::default().margin(0).max_cells(90_000));
        assert_eq!(field.map(|field| field.dim()), Ok((300, 300)));
    }
}

#[test]
fn the_limit_counts_the_margin() {
    let options = ReadOptions::default().max_cells(12);
    assert!(read_with("##", options.margin(1)).is_ok());
    for refused in [read_with("###", options.margin(1)), read_with("#", options.margin(usize::MAX))]
    {
        assert!(refused.unwrap_err().contains("limit of 12"));
    }
}

#[test]
fn comments_without_end_are_refused() {
    for (start, line) in [("", "#C a comment of some length\n"), ("!\nOO\n", "!           a\r\n")] {
        let text = start.to_owned() + &line.repeat((40 << 20) / line.len());
        let mut rest = text.as_bytes();
        let message = input_of(&mut rest, ReadOptions::default()).unwrap_err().to_string();
        assert!(message.contains("limit of 32 MiB") && !rest.is_empty(), "{message}");
    }
    let comments = "#C a comment\n".repeat(10_000);
    assert!(read(&comments).unwrap_err().contains("the end of the input, expected a field"));
    assert_eq!(read(comments + "x = 1, y = 1\no!"), Ok(picture("#")));
}
