//! RLE, cells and Life 1.05 and 1.06.

use veclife_formats::ReadOptions;

use crate::{SAMPLE, assert_noted, assert_reads, assert_refused, picture, read, read_with};

#[test]
fn rle_is_read_with_the_quirks_of_real_files() {
    for text in [
        "x=3,y=2\n2o$2bo!",
        "X = 3 , Y = 2 , RULE = life\n2o$2bo",
        "x = 0, y = 0\nAA$..z! 9o$9o!",
        "#C wow!\n2o$\n#C between\n2bo!\n#r B36/S23",
        "x = 3, y = 2\nxy$2\nbo!",
        "#Ref: a/b\n2o$2bo!",
        "#R -22 -57\n#r 23/3\n2o$2bo!",
    ] {
        assert_reads(text, SAMPLE);
    }
    assert_reads("x = 1, y = 1\no2$1\n1o!", "#.......... ........... ###########");
    assert_reads("2o\n2bo", "##..#");
    assert_reads("x = 3, y = 2\no!", "#.. ...");
    assert_reads(b"#O Ekstr\xF6m\n2o$2bo!", SAMPLE);
}

#[test]
fn only_conways_rule_is_read() {
    let with_rule = |rule: &str| format!("x = 3, y = 2, rule = {rule}\n2o$2bo!");
    for rule in ["B3/S23", "b3/s32", "S23/B3", "B3S23", "23/3", "32/3", "LIFE", "b3/s23:p3,2"] {
        assert_reads(with_rule(rule), SAMPLE);
    }
    for rule in ["B36/S23", "3/23", "B3/S234", "B3/S23H", "LifeHistory", "B3/S23/3", "B23/S3"] {
        assert_refused(with_rule(rule), rule);
        assert_refused(format!("#r {rule}\no!"), rule);
        assert_refused(format!("#Life 1.05\n#R {rule}\n*"), rule);
    }
    for (suffix, shape) in
        [("T8,8", "torus"), ("k4*,4", "Klein"), ("C4,4", "cross"), ("S4", "sphere")]
    {
        assert_refused(with_rule(&format!("B3/S23:{suffix}")), shape);
    }
}

#[test]
fn a_bounded_plane_places_the_pattern_as_golly_does() {
    assert_reads("x = 3, y = 1, rule = B3/S23:P4,2\n3o!", ".... .###");
    assert_reads("x = 2, y = 2, rule = B3/S23:P3\no$bo!", "#.. .#. ...");
    assert_reads("#CXRLE Pos=-2,0 Gen=7\nx = 0, y = 0, rule = Life:P4,3\n2o!", ".... ##.. ....");
    assert_refused("x = 1, y = 1, rule = B3/S23:P0,5\no!", "at least 1");
    assert_refused("x = 3, y = 1, rule = B3/S23:P2,2\n3o!", "outside");
    assert_refused("x = 1, y = 1, rule = B3/S23:P9,9\n3o!", "too small");
}

#[test]
fn faulty_rle_is_refused_at_the_fault() {
    assert_refused("x = 3, y = 1\n2oq!", "line 2, column 3: found \"q\"");
    assert_refused("x = 3, y = 1\no2", "after a count");
    assert_refused("x = 3, y = 1\n0o!", "at least 1");
    assert_refused("x = -3, y = 1\no!", "\"-3\"");
    assert_refused("x = 3\no!", "`y = ...`");
    assert_refused("Glider\nx = 3, y = 1\n3o!", "title");
    assert_refused("bob\nx = 3, y = 1\n3o!", "line 1, column 1: found \"bob\"");
    assert_refused("3O!", "expected RLE data");
}

#[test]
fn a_pattern_gets_a_margin_of_k_up_to_500() {
    let size =
        |text: &str, k| read_with(text, ReadOptions::default().generations(k)).unwrap().dim();
    for text in ["3o!", "OOO", "#Life 1.06\n0 0\n2 0"] {
        assert_eq!(
            [size(text, 0), size(text, 4), size(text, 9999)],
            [(1, 3), (9, 11), (1001, 1003)]
        );
    }
    assert_eq!(size("x = 3, y = 1, rule = Life:P5,4\n3o!", 4), (4, 5), "a plane is a field");
}

#[test]
fn in_cells_blank_lines_around_the_rows_change_nothing() {
    let placements = [ReadOptions::default().margin(0), ReadOptions::default().size(4, 5)];
    let fields = ["###", "..... ..... .###. ....."];
    for (options, field) in placements.into_iter().zip(fields) {
        for above in ["", "\n", "!name\n", "!name\n\n\n", "\n!name\r\n \r\n"] {
            for below in ["", "\n\n", "\n\n\n", "\r\n\r\n", "\r\r", "\n \t\n\u{A0}", "\n\n!end\n\n"]
            {
                let text = format!("{above}OOO{below}");
                assert_eq!(read_with(&text, options), Ok(picture(field)), "{text:?}");
            }
        }
    }
}

#[test]
fn a_cells_file_that_we_wrote_keeps_its_dead_rows_at_both_ends() {
    for rows in ["... .#. ... ...", ". . ."] {
        let mut written = Vec::new();
        let format = veclife_formats::OutputFormat::Cells;
        veclife_formats::write(picture(rows).view(), format, 1, &mut written).unwrap();
        assert_reads(written, rows);
    }
}

#[test]
fn in_cells_an_empty_line_between_rows_is_a_dead_row() {
    assert_reads("!one\n\n!two\n\n*\n\n.O.\n\n.\n", "#.. ... .#. ... ...");
    assert_refused("!c\nO.\n.X", "line 3, column 2");
    assert_refused("!c\nOO\n O", "indented");
}

#[test]
fn a_life_file_is_as_large_as_its_live_cells() {
    assert_reads("#Life 1.05\n#P\n....\n.**\n\n#P 3 2\n*.\n", SAMPLE);
    assert_reads("#N block\n#Life 1.06\n0 0\n0 1\n1 0\n1 1", "## ##");
    assert_eq!(read("#Life 1.06\n").unwrap().dim(), (0, 0));
    assert_refused("#Life 1.06\n1 2 3", "line 2, column 5");
    assert_refused("#Life 1.06\n1\n2 2", "a row number");
    assert_refused("#Life 1.05\n#P 1 x\n*", "\"x\"");
    assert_refused("#Life 1.07\n", "1.06");
}

#[test]
fn what_golly_loads_is_read() {
    for text in [
        "x = 3, y = 2, rule = B3/S23,\n2o$2bo!",
        "x = 3, y = 2, rule = B3/S23:P3,2,\n2o$2bo!",
        "x = 3, y = 2, rule =\n2o$2bo!",
        "#R pentomino\n#Random\nx = 3, y = 2\n2o$2bo!",
        "#P 4 5\n2o$2bo!",
        "#P 4 5\n**\n..*",
        "#D no first line\n#P\n**\n..*",
        "#Life\n**\n..*",
        "#Life 1.05 by hand\n#R 23/3\n**\n2 1",
    ] {
        assert_noted(text, SAMPLE, &[]);
    }
    assert_reads("#Life 1.05\n#R B3/S23:P4,3\n#P -1 -1\n**", ".##. .... ....");
    assert_refused("#Life 1.05\n#R B3/S23:P4,3\n#P 1 0\n**", "outside");
    assert_refused("#Life 1.05\n#R B3/S23:T4,3\n*", "torus");
}

#[test]
fn what_is_skipped_or_assumed_in_a_pattern_gets_a_note() {
    assert_noted("x = 3, y = 2\n2o$\n2bo\n", SAMPLE, &["line 3: the data has no closing `!`"]);
    assert_noted("2o$2bo!\n\n5o!", SAMPLE, &["line 3: skipped the text after"]);
    assert_noted("#P 1 0\n*\n.*\n#P\n*", SAMPLE, &["line 4: took a bare `#P`"]);
    assert_noted("#R B36/S23\n2o$2bo!", SAMPLE, &["line 1: took `#R` for a comment"]);
    assert_noted("x = 3, y = 2, h = 1, rule = Life:P3,2, gen = 4\n2o$2bo!", SAMPLE, &["\"h = 1\""]);
}

#[test]
fn gollys_odd_placements_are_followed_with_a_note() {
    let plane = "rule = Life:P4,2\no!";
    assert_noted(
        format!("#C c\n#CXRLE Pos=-2,-1\nx = 1, y = 1, {plane}"),
        ".... ..#.",
        &["line 2: ignored"],
    );
    assert_noted(format!("x = 5, y = 1, {plane}"), "#... ....", &["top left"]);
    assert_noted("x = 2, y = 2\n#r Life:P4,2\no!", ".... ..#.", &["after the header"]);
    assert_noted("#r Life:P4,2\nx = 1, y = 1, rule = Life\no!", "#", &["replaces"]);
}
