//! Nested lists, as JSON writes them and as people paste them.

use crate::{SAMPLE, assert_noted, assert_reads, assert_refused, read};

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
fn lists_may_be_pasted_from_a_program_or_from_its_output() {
    for text in [
        "x = [[1, 1, 0], [0, 0, 1]]",
        "Input: board = [[1,1,0],[0,0,1]]",
        "board: list[list[int]] = [  # two rows\n    [1, 1, 0],  # top\n    [0, 0, 1],\n]",
        "Out[3]: array([[1, 1, 0],\n       [0, 0, 1]], dtype=np.uint8)",
        "tensor([[1., 1., 0.],\n        [0., 0., 1.]])",
        "((1, 1, 0), (0, 0, 1))",
        "int[][] board = {{1, 1, 0}, {0, 0, 1}};",
        "let board = vec![vec![1, 1, 0], vec![0, 0, 1]]; // Rust",
        "let a = ndarray::array![[1, 1, 0], [0, 0, 1]];",
        "[[1, 1, 0],\n [0, 0, 1]], shape=[2, 3], strides=[3, 1], layout=Cc (0x5), const ndim=2",
        "A = [1 1 0; 0 0 1]",
        "[1 1 0]\n[0 0 1]",
        "[1, 1, 0],\n[0, 0, 1],",
        "['#', '#', '.']\n['.', '.', '#']",
        "[['#' '#' '.']\n ['.' '.' '#']]",
        "[\"##.\", \"..#\"]",
        "rows = ['110\\n', '001\\n']",
        "['1 1 0', '0 0 1']",
    ] {
        assert_noted(text, SAMPLE, &[]);
    }
    for title in ["Generation 0:", "# a field", ">>> print(board)", "import numpy as np"] {
        assert_noted(
            format!("{title}\n[[1 1 0]\n [0 0 1]]"),
            SAMPLE,
            &["line 1: skipped the title"],
        );
    }
}

#[test]
fn code_that_changes_a_list_is_refused() {
    assert_refused("np.array([[1, 0]]).T", "nothing after");
    assert_refused("[[1, 0]] * 3", "nothing after");
    assert_refused("np.flip([[1, 0]])", "expected a field");
    assert_refused("a = [[1]]\nb = [[0]]", "line 2");
    assert_refused("[\"#.\", \"#x\"]", "column 10: found \"x\"");
    assert_refused("[\"# #\", \"# #\"]", "found \" \"");
    assert_refused("[1 0]\n[1]", "line 2, column 1: found a row of 1 cell");
}

#[test]
fn an_object_may_hold_one_field() {
    for text in [
        r#"{"board": [[1, 1, 0], [0, 0, 1]]}"#,
        r#"{"columns":[0,1,2],"index":[0,1],"board":[[1,1,0],[0,0,1]]}"#,
        r###"{"name": "a \"[\"", "tags": ["small"], "in": {"board": ["##.", "..#"]}, "k": 4}"###,
        "{\n  \"board\": [\n    [\n1,\n1,\n0\n],\n[\n0,\n0,\n1\n]\n  ],\n  \"by\": [{}]\n}\n",
        "state = {'board': array([[True, True, False], [False, False, True]])}",
    ] {
        assert_noted(text, SAMPLE, &["took the field from the key \"board\""]);
    }
    assert_refused(r#"{"old": [[1]], "new": [[0]]}"#, "fields under \"old\" and \"new\"");
    assert_refused(r#"{"0": [1, 1], "1": [0, 1]}"#, "an object with no list of rows");
    assert_refused(r#"{"live": [[0, 1], [2, 1]]}"#, "column 20: found \"2\"");
    assert_refused(r#"{"board": [[1]]"#, "`}` to close");
    assert_refused("{\"board\": [[1]]}\n{\"board\": [[0]]}", "line 2, column 1");
}
