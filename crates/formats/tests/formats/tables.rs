//! Tables, as people, spreadsheets, numpy, pandas and R write them.

use veclife_formats::ReadOptions;

use crate::{SAMPLE, assert_noted, assert_reads, assert_refused, read_with};

const GLIDER: &str = ".#.. ..#. ###.";
const COLUMNS: &str = "line 1: skipped a row of column labels";
const ROWS: &str = "of row labels";
const SHEET: &str = "empty cells are dead";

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
    assert_refused("##.\n001", "line 2, column 1");
    assert_refused("###\n001", "line 2, column 1");
    assert_refused("#N/A,1\n0,1", "line 1, column 1: found \"#N/A\"");
    assert_refused("1\n#DIV/0!\n0", "line 2");
    assert_refused(",,\n,,", "empty");
    assert_refused(" ##\n## ", "spaced unlike");
    assert_refused("#  #\n ## ", "spaced unlike");
    assert_refused("a,b\nc,d", "name its format");
}

#[test]
fn labels_are_skipped_with_a_note() {
    for text in [
        ",0,1,2\n0,1,1,0\n1,0,0,1",
        ",a,b,c\n0,1,1,0\n1,0,0,1",
        "row,0,1,2\n0,1,1,0\n1,0,0,1",
        "id;a;b;c\n1;1,0;1,0;0,0\n2;0,0;0,0;1,0",
        ",3,7,8\n2024-01-01,1,1,0\n2024-01-05,0,0,1",
        ",Unnamed: 0,0,1,2\n0,0,1,1,0\n1,1,0,0,1",
        ",name,a,b,c\n0,\"Smith, J\",1,1,0\n1,other,0,0,1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,1,0\n\"2\",0,0,1",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1 1 0\n\"2\" 0 0 1",
        "   0  1  2\n0  1  1  0\n1  0  0  1",
        "   x  y  z\n0  1  1  0\n1  0  0  1",
        "0\t1\t2\n0\t1\t1\t0\n1\t0\t0\t1",
        ",0,1,2\n0,#,#,.\n1,.,.,#",
        ",0\n0,##.\n1,..#",
    ] {
        assert_noted(text, SAMPLE, &[COLUMNS, ROWS]);
    }
    for text in
        ["0,1,2\n1,1,0\n0,0,1", "1 2 3\n1 1 0\n0 0 1", "A,B,C\n1,1,0\n0,0,1", "0,1,2\n#,#,.\n.,.,#"]
    {
        assert_noted(text, SAMPLE, &[COLUMNS]);
    }
    for text in [
        "0,0,1,0,0\n1,0,0,1,0\n2,1,1,1,0",
        "a 0 1 0 0\nb 0 0 1 0\nc 1 1 1 0",
        "row 1 0 1 0 0\nrow 2 0 0 1 0\nrow 3 1 1 1 0",
        "1 .#..\n2 ..#.\n3 ###.",
    ] {
        assert_noted(text, GLIDER, &[ROWS]);
    }
    assert_reads(
        "|   | 0 | 1 | 2 |\n|--:|--:|--:|--:|\n| 0 | 1 | 1 | 0 |\n| 1 | 0 | 0 | 1 |",
        SAMPLE,
    );
}

#[test]
fn labels_that_could_be_cells_are_cells() {
    assert_noted("0,1\n1,1\n1,0", ".# ## #.", &["may be column labels"]);
    assert_noted("0,1,1\n1,0,1", ".## #.#", &["may be row labels"]);
    assert_noted("Glider\n0 1\n1 0", ".# #.", &["title"]);
    assert_noted("0,1\n1.0,0.0", "#.", &[COLUMNS]);
    assert_noted("0,True,False\n1,False,True", "#. .#", &[ROWS]);
    assert_noted(",0,1\n0,1,0\n1,0,1", "#. .#", &[COLUMNS, ROWS]);
    assert_noted("a,7,8,9\n1,1,0,0\n0,0,0,1", "##.. ...#", &[COLUMNS]);
    assert_noted("Run 1\nGeneration 0\n0 1 1\n1 0 0", ".## #..", &["title"]);
    assert_noted("a,0,1\nb,1,0", ".# #.", &[ROWS]);
    assert_noted("0,\n1,1.0\n2,1.0", ". # #", &[ROWS, SHEET]);
    assert_noted(",0\n0,1", "#", &[COLUMNS, ROWS]);
}

#[test]
fn where_only_live_cells_are_typed_an_empty_cell_is_dead() {
    for text in [
        ",1,,\n,,1,\n1,1,1,",
        "\t1\t\t\n\t\t1\t\n1\t1\t1\t",
        "\t1\n\t\t1\n1\t1\t1\t",
        ";#;;\n;;#;\n#;#;#;",
    ] {
        assert_noted(text, GLIDER, &[SHEET]);
    }
    assert_noted(",,\n,1,\n,,\n", "... .#. ...", &[SHEET]);
    assert_noted("1,1\n,\n1,1", "## .. ##", &[SHEET]);
    assert_noted("1\n\"\"\n1", "# . #", &[SHEET]);
    assert_noted("Glider,,,\n,1,,\n,,1,\n1,1,1,", GLIDER, &["title", SHEET]);
    assert_noted(",0,1,2\n0,,,\n1,1.0,,1.0", "... #.#", &[COLUMNS, ROWS, SHEET]);
    assert_noted(",a,b,c\nr,,,\ns,1,,1\nt,,,", "... #.# ...", &[COLUMNS, ROWS, SHEET]);
    assert_noted("1,1\n1,1\n\t\n", "## ##", &[]);
}

#[test]
fn beside_zeros_only_whole_rows_and_outer_columns_may_be_empty() {
    assert_noted("1,1,0\n,,\n0,0,1", SAMPLE, &["line 2: skipped an empty row"]);
    assert_noted(",1,1,0,\n,0,0,1,", SAMPLE, &["at the left", "at the right"]);
    assert_refused("1,1,\n0,0,1", "line 1, column 5: found nothing");
    assert_refused("0,0,1\n1,1,", "line 2, column 5: found nothing");
    assert_refused("a,b,c\n0,1,\n1,0,", "line 2, column 5: found nothing");
    assert_refused(",0,1\n1,1,0\n0,0,1", "line 1, column 1: found nothing");
}

#[test]
fn blank_lines_and_blanks_that_may_be_cells_get_a_note() {
    assert_noted("\n##.\n\n..#\n\n", SAMPLE, &["line 3: skipped a blank line"]);
    assert_noted("1\n\n0\n\n1", "# . #", &["two fields (and 1 more below)"]);
    assert_noted(" # \n # \n # ", "# # #", &["dead cells"]);
    assert_noted("1  \n 1 \n  1", "# # #", &["dead cells"]);
    assert_noted("# title\n1 1 0\n0 0 1\n# end", SAMPLE, &["line 1", "line 4: skipped a comment"]);
}

#[test]
fn a_faulty_first_row_or_column_is_not_taken_for_labels() {
    for text in [
        "#?#\n###",
        "# # x\n. . #",
        "1,1o0\n0,0,1",
        ";1,1,0\n0,0,1",
        "1.00.0\n0.0 1.0",
        ",n/a,,\n,1,,",
        ".O\nO.\n#",
        "3 3,5\n##.",
        ".oo\n###",
        "XXX\n...",
        "#.x.\n###",
        "021\n110",
        "0,1,x\n0,0,1",
        "x,0,1\n1,1,0\n0,1,1",
        "NaN,NaN\n0,1",
        "NA,NA\n0,1",
        "255,255\n0,1",
        "2\n1\n0",
        "x,1,,\n,1,,",
        "0,1,2\n1,1,0,1\n1,1,1,1",
    ] {
        assert_refused(text, "line 1");
    }
    for text in ["1,0\n2,1", "0,1\n5,1\n1,0", "0,1\nx,1"] {
        assert_refused(text, "line 2, column 1");
    }
    assert_refused("    0  1\n0   0  1\n.. .. ..\n99  1  0", "to_csv");
    assert_refused(",0,1\n0,0,255\n1,0,255\n2,0,9", "line 2, column 5: found \"255\"");
    assert_refused("Generation 0", "expected a field");
}

#[test]
fn labels_may_be_floats_unless_they_could_be_cells() {
    for text in [
        ",0.0,1.0,2.0\n0.0,1.0,1.0,0.0\n1.0,0.0,0.0,1.0",
        "y,1.0,2.0,3.0\n1.0,1,1,0\n2.0,0,0,1",
        ";0,0;1,0;2,0\n0,0;1,0;1,0;0,0\n1,0;0,0;0,0;1,0",
        "     0.0  1.0  2.0\n0.0  1.0  1.0  0.0\n1.0  0.0  0.0  1.0",
    ] {
        assert_noted(text, SAMPLE, &[COLUMNS, ROWS]);
    }
    assert_reads(",0.0,1.0\n0.0,1.0,1.0\n1.0,0.0,1.0", "## .#");
    assert_reads("0.0,1.0,2.0\n1.0,1.0,0.0\n0.0,0.0,1.0", SAMPLE);
    assert_reads("0.0,1.0\n1.0,0.0", ".# #.");
    assert_reads("0.0,1.0,1.0", ".##");
    assert_refused("0.0,1.0\n1.0,0.0\n2.5,1.0", "\"2.5\"");
}
