//! Round trips, limits, and bytes that nobody meant.

use std::io::{self, Read};

use allocation_counter::measure;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use veclife::{Error, InputFormat, OutputFormat, ReadOptions};

use crate::common::{any_field, picture, seeded};
use crate::npy::npy;
use crate::{SAMPLES, read, read_with};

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

fn written(field: &veclife::Field, format: OutputFormat) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    veclife::write(field, format, &mut bytes).map(|()| bytes)
}

fn valid_files() -> Vec<Vec<u8>> {
    let mut files: Vec<Vec<u8>> = SAMPLES.map(Vec::from).into();
    files.extend(OUTPUTS.iter().map(|&format| written(&picture("##. ..#"), format).unwrap()));
    #[cfg(feature = "pictures")]
    files.push(crate::pictures::JPEG.into());
    files
}

/// Whatever the bytes, each reader gives a valid field or a printable message.
fn assert_handled(bytes: &[u8]) {
    let options = ReadOptions::default().max_cells(1 << 16);
    for options in INPUTS.iter().map(|&format| options.format(format)).chain([options]) {
        match read_with(bytes, options) {
            Ok(field) => assert!(field.cells().iter().all(|&cell| cell <= 1)),
            Err(message) => assert!(!message.contains(char::is_control), "{message:?}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_format_reads_back_what_it_wrote(field in any_field(12, 90)) {
        for &format in OUTPUTS {
            prop_assert_eq!(&read(written(&field, format).unwrap()).unwrap(), &field, "{:?}", format);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn arbitrary_bytes_never_panic(bytes: Vec<u8>, text in "[#.01 \n\r,;\\[\\]!$box=y9é-]{0,30}") {
        assert_handled(&bytes);
        assert_handled(text.as_bytes());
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
fn an_empty_field_is_written_whole_or_refused() {
    let empty = read("[[], []]").unwrap();
    for &format in OUTPUTS {
        match written(&empty, format) {
            Ok(bytes) => assert_eq!(read(bytes).as_ref(), Ok(&empty)),
            Err(error) => assert!(error.to_string().contains("empty"), "{format:?}"),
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
        let outcome = veclife::read(header.chain(&mut body), ReadOptions::default());
        assert!(matches!(outcome, Err(Error::TooLarge { .. })));
        assert!(body.limit() > 1 << 25);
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
