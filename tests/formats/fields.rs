//! The judge, grid and json formats, and what all text formats share.

use veclife::{InputFormat, ReadOptions};

use crate::common::picture;
use crate::{SAMPLE, SAMPLES, assert_reads, assert_refused, read, read_with};

#[test]
fn every_text_format_survives_being_saved_again() {
    for sample in SAMPLES {
        assert_reads(sample, SAMPLE);
        assert_reads(sample.trim_end(), SAMPLE);
        assert_reads(format!("\u{FEFF}{sample}"), SAMPLE);
        assert_reads(format!("\n{sample}"), SAMPLE);
        assert_reads(sample.replacen('\n', "\r", 1), SAMPLE);
        assert_reads(format!("  {}", sample.replace('\n', "\n  ").trim_end()), SAMPLE);
        for ending in ["\r\n", "\r", " \t\n"] {
            assert_reads(sample.replace('\n', ending), SAMPLE);
        }
        let no_break = sample.replace(' ', "\u{A0}");
        assert_reads(&no_break, SAMPLE);
        assert_reads(no_break.chars().map(|c| c as u8).collect::<Vec<_>>(), SAMPLE);
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let marked = format!("\u{FEFF}{sample}");
            assert_reads(marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>(), SAMPLE);
        }
    }
}

#[test]
fn any_white_space_separates_the_judges_tokens() {
    for text in [
        "2 3 5 ##. ..#",
        "2\n3\n5\n\n##.\t..#",
        "Test 7\n2 3 5\n##.\n..#",
        "7\n2 3 5 ##. ..#",
        "# 1\n2 3 5 ##. ..#",
    ] {
        let input = veclife::read(text.as_bytes(), ReadOptions::default()).unwrap();
        assert_eq!((input.field, input.generations), (picture(SAMPLE), Some(5)), "{text:?}");
    }
}

#[test]
fn a_faulty_judge_file_is_refused_at_the_fault() {
    assert_refused("2 3 1\n###\n##\n", "line 3, column 3: found a row of 2 cells");
    assert_refused("2 3 1\r####\r###", "line 2, column 4: found a row of 4 cells");
    assert_refused("2 3 1\r\n###\r\n#é#", "line 3, column 2: found \"é\", expected `#` or `.`");
    assert_refused("3 3 1\n###\n", "ends after 1 row, expected 3 rows");
    assert_refused("3 3 1", "ends after 0 rows");
    assert_refused("1 3 1\n###\n...", "line 3, column 1: found \"...\"");
    assert_refused("0 3 1\n###", "height");
    assert_refused("2 3\n###\n###", "generations k");
    assert_refused("1 3 1.5\n###", "\"1.5\"");
    assert_refused("2 3 1\n110\n001", "line 2, column 1: found \"1\", expected `#` or `.`");
    assert_refused("1 1 1\n#?", "\"?\"");
    assert_refused(" \n", "empty");
}

#[test]
fn three_numbers_are_a_header_only_above_rows_of_symbols() {
    assert_reads("1 1 0\n#", "#");
    assert_reads("1 1 0", "##.");
    assert_reads("1 1 0\n# the footer", "##.");
    assert_reads("1 1 0\n0 0 1", SAMPLE);
}

#[test]
fn a_grid_may_come_from_a_spreadsheet() {
    for text in [
        "1;1;0\n0;0;1",
        "1\t1\t0\n\n0\t0\t1",
        "#x,y,z\n1,1,0\n,,\n0,0,1\n,,",
        "1,1,0\n,,\n0,0,1",
        "1;1;0\n0;0;1\n;;",
        "# #####\n# ...\n#generation 0\n1 1 0\n0 0 1\n# \n# end",
        "1.0 1.0 0.0\n0.0 0.0 1.0\n# ####",
        "1, 1, 0,\n0, 0, 1,",
        "\"1\",\"1\",\"0\"\n\"0\",\"0\",\"1\"",
        "1,0;1,0;0,0\n0,0;0,0;1,0",
        "TRUE,TRUE,FALSE\nFALSE,FALSE,TRUE",
        "# # .\n. . #",
        "#,#,.\n.,.,#",
    ] {
        assert_reads(text, SAMPLE);
    }
    assert_eq!(read_with("..\n..", ReadOptions::default()).unwrap().dim(), (2, 2), "no margin");
}

#[test]
fn a_faulty_grid_is_never_read_as_something_else() {
    assert_refused("1,,0\n0,0,1", "line 1, column 3: found nothing");
    assert_refused("110\n01", "line 2, column 1: found a row of 2 cells, expected 3");
    assert_refused("110\n021", "line 2, column 2: found \"2\"");
    assert_refused("0 2 1\n1 1 1", "line 1, column 3: found \"2\"");
    assert_refused("00 01", "\"00\"");
    assert_refused("1 0.5", "\"0.5\"");
    assert_refused("0 1 o", "\"o\"");
    assert_refused("###\n.o.\n###", "line 2, column 2");
    assert_refused("#.#\n.$.", "line 2, column 2");
    assert_refused("##.\n001", "line 1");
    assert_refused("###\n001", "line 1");
    assert_refused("#N/A,1\n0,1", "line 1, column 1: found \"#N/A\"");
    assert_refused("1\n#DIV/0!\n0", "line 2");
    assert_refused(",,\n,,", "empty");
    assert_refused("\t1\t1\n1\t1\t", "spaced unlike");
    assert_refused(" ##\n## ", "spaced unlike");
    assert_refused("#  #\n ## ", "spaced unlike");
    assert_refused("a,b\n0,1", "name its format");
}

#[test]
fn nested_lists_are_read_as_json_python_and_numpy_print_them() {
    for text in [
        "[[1,1,0],[0,0,1]]",
        "[[true, true, false,], [false, false, true,],]",
        "[[1. 1. 0.]\n [0. 0. 1.]]",
        "np.array([[1, 1, 0], [0, 0, 1]], shape=(2, 3), dtype=uint8)",
        "[array([1, 1, 0]), array([0, 0, 1])]",
        "[[np.uint8(1), np.True_, np.float64(0.0)], [0, 0, 1]]",
    ] {
        assert_reads(text, SAMPLE);
    }
    assert_eq!(read("[]").unwrap().dim(), (0, 0));
    assert_eq!(read("[[], []]").unwrap().dim(), (2, 0));
}

#[test]
fn faulty_lists_are_refused() {
    assert_refused("[[0, 1],\n [1]]", "line 2, column 2: found a row of 1 cell, expected 2");
    assert_refused("[[0, 2]]", "column 6: found \"2\"");
    assert_refused("[[0 1 ... 1 0]]", "np.save");
    assert_refused("[[0 1]\n ...\n [1 0]]", "found \"...\"");
    assert_refused("[0, 1]", "`[` to open a row");
    assert_refused("[[0,,1]]", "found \",\"");
    assert_refused("[[0, 1]", "the end of the input");
    assert_refused("[[0]] [[1]]", "nothing after");
    assert_refused("[".repeat(100_000), "column 3");
}

#[test]
fn what_could_be_two_formats_needs_one_named() {
    assert_refused(".o\noo", "choose the format cells or rle");
    let named = |format| read_with(".o\noo", ReadOptions::default().margin(0).format(format));
    assert_eq!(named(InputFormat::Cells), Ok(picture(".# ##")));
    assert_eq!(named(InputFormat::Rle), Ok(picture(".###")));
}

#[test]
fn a_field_gets_dead_cells_around_it_only_when_asked() {
    let options = ReadOptions::default().generations(9);
    assert_eq!(read_with("##", options), Ok(picture("##")));
    assert_eq!(read_with("##", options.margin(1)), Ok(picture(".... .##. ....")));
    assert_eq!(read_with("###", options.size(2, 4)), Ok(picture(".... .###")));
    assert!(read_with("###", options.size(5, 2)).unwrap_err().contains("cut"));
}

#[test]
fn messages_never_hold_control_characters() {
    assert_refused("\x1b[2Jhello", "\"\\u{1b}[2Jhello\"");
    assert_refused("1 1 1\n\0", "NUL");
    assert_refused(b"PK\x03\x04", "np.save");
}
