//! The judge format, and what all text formats share.

use veclife_formats::{InputFormat, ReadOptions};

use crate::{
    SAMPLE, SAMPLES, assert_noted, assert_reads, assert_refused, cells_of, input_of, picture, read,
    read_with,
};

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

#[test]
fn latin_1_in_comments_titles_and_labels_changes_nothing() {
    for text in [
        "#O André\nx = 3, y = 2\n2o$2bo!",
        "#é\n2o$2bo!",
        "!Créé à Zürich\nOO.\n..O",
        "#Life 1.05\n#é.\n**\n..*",
        "Été\n##.\n..#",
        "Génération 0\n2 3 5\n##.\n..#",
        "# à\n1 1 0\n0 0 1",
        "été,hiver,août\n1,1,0\n0,0,1",
        "Größe;ü;b;c\nZeile ä;1;1;0\nZeile ö;0;0;1",
        "thé,1,1,0\nthè,0,0,1",
    ] {
        assert_reads(text, SAMPLE);
        assert_reads(latin_1(text), SAMPLE);
    }
    for text in ["1\u{A0}1\n0\u{A0}1", "\u{A0}1,1\n\u{A0}0,1", "##.\n..#\u{A0}"] {
        assert_refused(latin_1(text), "save the file as UTF-8");
    }
}

#[test]
fn a_column_of_latin_1_no_break_spaces_is_not_taken_for_labels() {
    let sheet = "\u{A0},1,1\n\u{A0},1,1\n";
    assert_reads(sheet, ".## .##");
    assert_refused(latin_1(sheet), "line 1, column 1");
    assert_refused(latin_1(sheet), "save the file as UTF-8");
}

/// Says so if the text gives another field in Latin-1 than in UTF-8. A refusal is no misreading.
fn misread_in_latin_1(text: &str) -> Option<String> {
    let field = read(latin_1(text)).ok()?;
    let twin = read(text).ok()?;
    (field != twin).then(|| format!("{text:?}"))
}

#[test]
fn no_sheet_with_latin_1_no_break_spaces_is_misread() {
    let words = ["\u{A0}", "\u{A0}1", "1", "0"];
    let mut misread = Vec::new();
    for number in 0..4_usize.pow(6) {
        let cells = Vec::from_iter((0..6).map(|place| words[number / 4_usize.pow(place) % 4]));
        for (width, separator) in [2, 3].into_iter().flat_map(|w| [",", " "].map(|s| (w, s))) {
            let rows = Vec::from_iter(cells.chunks(width).map(|row| row.join(separator)));
            let names = ["north", "east", "south"];
            let labels = names[..width].join(separator);
            let labelled =
                rows.iter().zip(names).map(|(row, name)| format!("{name}{separator}{row}"));
            let (plain, labelled) = (rows.join("\n"), Vec::from_iter(labelled).join("\n"));
            let texts = [
                format!("Été\n{plain}"),
                format!("{labels}\n{plain}"),
                format!("{separator}{labels}\n{labelled}"),
                format!("\u{A0}{separator}{labels}\n{labelled}"),
                plain,
                labelled,
            ];
            misread.extend(texts.iter().filter_map(|text| misread_in_latin_1(text)));
        }
    }
    assert!(
        misread.is_empty(),
        "{} such as {}",
        misread.len(),
        misread[..misread.len().min(40)].join("\n")
    );
}

#[test]
fn a_latin_1_no_break_space_at_any_place_is_never_misread() {
    let others = [
        "[1, 1]\n[0, 1]\n[1, 0]\n",
        "# # .\n. . #\n# . #\n",
        "TRUE TRUE\nFALSE TRUE\nTRUE FALSE\n",
        ",0,1,2\n0,1,1,0\n1,0,0,1\n2,1,0,1\n",
        "2 3 1\n1 1 0\n0 0 1\n",
        "#CXRLE Pos=-3,-2\nx = 3, y = 2, rule = B3/S23:P6,4\n2o$2bo!\n",
        "#r 23/3:P6,4\nx = 3, y = 2\n2o$2bo!\n",
        "#Life 1.05\n#R 23/3:P6,6\n#P -1 1\n**\n#P 1 2\n*\n",
    ];
    let mut misread = Vec::new();
    for text in SAMPLES.into_iter().chain(others) {
        for place in 0..=text.len() {
            let (before, after) = text.split_at(place);
            for spaces in ["\u{A0}", &"\u{A0}".repeat(8)] {
                let changed =
                    format!("{before}{spaces}{}", after.strip_prefix(' ').unwrap_or(after));
                misread.extend(misread_in_latin_1(&changed));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn every_text_format_survives_being_saved_again() {
    for sample in SAMPLES {
        assert_reads(sample, SAMPLE);
        assert_reads(sample.trim_end(), SAMPLE);
        assert_reads(format!("\u{FEFF}{sample}"), SAMPLE);
        assert_reads(format!("\n{sample}"), SAMPLE);
        assert_reads(format!("```text\n{sample}```\n"), SAMPLE);
        assert_reads(sample.replacen('\n', "\r", 1), SAMPLE);
        assert_reads(format!("  {}", sample.replace('\n', "\n  ").trim_end()), SAMPLE);
        for ending in ["\r\n", "\r", " \t\n"] {
            assert_reads(sample.replace('\n', ending), SAMPLE);
        }
        let no_break = sample.replace(' ', "\u{A0}");
        assert_reads(&no_break, SAMPLE);
        // In Latin-1 that space cannot be told from a letter, so it may be refused.
        if let Ok(field) = read(latin_1(&no_break)) {
            assert_eq!(field, picture(SAMPLE), "{sample:?}");
        }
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
        let input = input_of(text.as_bytes(), ReadOptions::default()).unwrap();
        assert_eq!((cells_of(&input), input.generations), (picture(SAMPLE), Some(5)), "{text:?}");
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
    assert_refused("2 3 1\n**.\n..*", "line 2, column 1: found \"*\", expected `#` or `.`");
    assert_refused("2 x 1\n##.\n..#", "the width W");
    assert_refused("1 1 1\n#?", "\"?\"");
    assert_refused(" \n", "empty");
}

#[test]
fn three_numbers_are_a_header_only_where_they_cannot_be_a_row() {
    assert_reads("1 1 0\n#", "#");
    assert_reads("1 1 0", "##.");
    assert_reads("1 1 0\n# the footer", "##.");
    assert_reads("1 1 0\n0 0 1", SAMPLE);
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
    assert_noted("\x1b[2Jhello\n##.\n..#", SAMPLE, &["\"\\u{1b}[2Jhello\""]);
}

#[test]
fn a_header_may_stand_above_rows_of_numbers() {
    for text in ["2 3 4\n1 1 0\n0 0 1", "2 3 4\n110\n001", "Case 1\n2 3 4\n1,1,0\n0,0,1"] {
        for options in [ReadOptions::default(), ReadOptions::default().format(InputFormat::Judge)] {
            let input = input_of(text.as_bytes(), options).unwrap();
            assert_eq!(
                (cells_of(&input), input.generations),
                (picture(SAMPLE), Some(4)),
                "{text:?}"
            );
        }
    }
    assert_reads("1 1 0\n1", "#");
    assert_reads("1 10 1\n0 0 0 0 0 0 0 0 0 1", ".........#");
    assert_refused(
        "3 2 1\n1 1\n0 1\n",
        "line 3, column 4: the input ends after 2 rows, expected 3",
    );
    assert_refused("1 2 1\n1 1\n0 1", "line 3, column 1: found \"0 1\", expected no more");
    assert_refused("2 5 1\n1 1\n0 1", "expected the header's width of 5");
    assert_refused("99999 99999 1\n0 1", "limit");
}

#[test]
fn a_plain_file_gets_no_note_and_a_title_gets_one() {
    for sample in SAMPLES.iter().filter(|sample| !sample.contains("numpy")) {
        assert_noted(sample, SAMPLE, &[]);
    }
    for field in &SAMPLES[..4] {
        for title in [
            "Glider",
            "# a glider",
            "Generation 0",
            "Look!",
            "P2 blinker",
            "BMX jump",
            "[Sheet 1]",
            "(1) box",
            "Costs: $5",
        ] {
            assert_noted(format!("{title}\n{field}"), SAMPLE, &["line 1: skipped the title"]);
        }
        assert_noted(
            format!("\nGlider\n======\n\n2024-05-06\n\n{field}"),
            SAMPLE,
            &["line 2: skipped the title or comment \"Glider\" (and 2 more"],
        );
    }
}

#[test]
fn a_title_that_looks_like_rle_is_still_a_title() {
    assert_noted("box!\n##\n#.", "## #.", &["title"]);
}

#[test]
fn what_is_not_read_is_named() {
    for (opening, name) in [
        (&b"P1\n# a comment\n3 2\n1 1 0\n0 0 1\n"[..], "PBM"),
        (b"P5 2 1 255\n\0\xFF", "PGM"),
        (b"BM\x42\x04\0\0\0\0\0\0", "BMP"),
        (b"RIFF\x20\0\0\0WEBPVP8L", "WEBP"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\0\0", "Excel"),
        (b"GIF89a\x02\0\x01\0", "GIF"),
        (b"<?xml version=\"1.0\"?>\n<svg>", "<?xml"),
        (b"[M2] (golly 3.3)\n", "macrocell"),
        (b"\x80\x04\x95\x10\0\0\0", "np.save"),
    ] {
        assert_refused(opening, name);
    }
}

#[test]
fn a_gzip_file_is_read_as_what_it_holds() {
    let packed = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        std::io::Write::write_all(&mut encoder, bytes).unwrap();
        encoder.finish().unwrap()
    };
    for sample in SAMPLES {
        assert_reads(packed(sample.as_bytes()), SAMPLE);
    }
    let whole = packed(b"##.\n..#\n");
    for length in 2..whole.len() {
        assert_refused(&whole[..length], "truncated");
    }
    assert_refused(packed(&whole), "unpack an archive first");
}
