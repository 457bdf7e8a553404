//! `run`, `stats`, `bench` and what all commands share.

use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, Stdio};

use approx::assert_abs_diff_eq;
use serde_json::Value;
use tempfile::tempdir;

use crate::{failure, output, veclife};

const EXAMPLE_2: &str = include_str!("../data/example2.txt");

#[test]
fn with_no_arguments_it_speaks_the_judges_protocol() {
    assert_eq!(output(veclife("").write_stdin(include_str!("../data/example1.txt"))), "5\n");
    for arguments in ["", "run", "run -", "run --method in-place", "run --method bits --threads 3"]
    {
        assert_eq!(output(veclife(arguments).write_stdin(EXAMPLE_2)), "4\n");
    }
    assert_eq!(output(veclife("run -k 0").write_stdin(EXAMPLE_2)), "5\n");
}

#[test]
fn bad_input_exits_1_and_names_the_file_the_place_and_the_cause() {
    let message = failure(veclife("").write_stdin("2 2 1\n##\n#x\n"), 1);
    assert_eq!(message, "error: stdin: line 3, column 2: found \"x\", expected `#` or `.`\n");
    assert!(failure(veclife("run").arg("gone\x1b.txt"), 1).contains("gone\\u{1b}.txt"));
    assert!(failure(&mut veclife("run --soup 99999999999999999999x2"), 1).contains("limit"));
    assert!(
        failure(&mut veclife("run --demo block --margin 99999999999999999999"), 1)
            .contains("limit")
    );
    assert!(failure(&mut veclife("explain --demo block --cell 4,0"), 1).contains("outside"));
    assert!(failure(veclife("mistake roll").write_stdin("[]"), 1).contains("empty"));
}

#[test]
fn bad_usage_exits_2() {
    for arguments in [
        "run --method roll",
        "run --margin 1 --size 9x9",
        "run a.txt --demo block",
        "run --demo block --seed 1",
        "run --soup 0x5",
        "run --demo block --threads 0",
        "run --demo block -o field.doc",
        "run --demo block --scale 2",
        "run --demo block --fps 5",
        "explain --method bits",
        "explain -o picture.png",
        "watch --demo block",
        "check",
    ] {
        assert!(failure(&mut veclife(arguments), 2).starts_with("error: "), "{arguments}");
    }
    let message =
        failure(veclife("run a.txt").arg("b\x07\r\u{9b}.txt").env("CLICOLOR_FORCE", "1"), 2);
    assert!(!message.contains(['\x07', '\r', '\u{9b}']), "{message:?}");
}

#[test]
fn a_seed_always_gives_the_same_soup() {
    // The low byte of SplitMix64's first number for seed 0, 0xE220A8397B1DCDAF, lowest bit first.
    assert_eq!(output(&mut veclife("run --soup 1x8 -k 0 --to grid")), "####.#.#\n");
    assert_ne!(output(&mut veclife("run --soup 1x8 -k 0 --to grid --seed 1")), "####.#.#\n");
}

#[test]
fn the_demos_behave_as_their_names_promise() {
    // On the infinite plane the R-pentomino ends at 116 cells, and the gun adds a glider every 30.
    for (arguments, population) in [
        ("example-1", 5),
        ("example-2", 4),
        ("blinker -k 9", 3),
        ("block -k 9", 4),
        ("glider -k 100", 5),
        ("r-pentomino -k 1103 --margin 250", 116),
        ("acorn -k 0", 7),
        ("gosper-gun -k 60", 46),
    ] {
        let printed = output(&mut veclife(&format!("run --method bits --demo {arguments}")));
        assert_eq!(printed, format!("{population}\n"), "{arguments}");
    }
}

#[test]
fn a_margin_too_small_to_be_exact_is_mentioned() {
    let stderr =
        |k| veclife(&format!("run --method bits -k {k}")).write_stdin("3o!").unwrap().stderr;
    assert!(stderr(500).is_empty());
    assert!(String::from_utf8(stderr(501)).unwrap().contains("--margin 501"));
}

#[test]
fn the_command_adds_its_flags_to_the_librarys_messages() {
    for (arguments, input, flag) in [
        ("run --max-cells 3", "##\n##", "--max-cells raises"),
        ("run --soup 2x2 --max-cells 3", "", "--max-cells raises"),
        ("run --size 1x1", "##", "--size"),
        ("run --fit 1x1", "##", "--fit"),
        ("run", ".o\noo", "--from cells"),
        ("run", "hello", "--from"),
    ] {
        let message = failure(veclife(arguments).write_stdin(input), 1);
        assert!(message.contains(flag), "{message}");
    }
}

#[test]
fn a_readers_note_goes_to_stderr_with_the_name_of_the_input() {
    let note = "note: stdin: line 1: skipped a row of column labels\n";
    veclife("run -k 0").write_stdin("a,b\n1,1").assert().success().stdout("2\n").stderr(note);
}

#[test]
fn a_lesson_says_when_its_example_stands_in_for_an_empty_pipe() {
    for arguments in ["explain", "mistake roll"] {
        let stderr = |input| veclife(arguments).write_stdin(input).unwrap().stderr;
        assert!(String::from_utf8(stderr("")).unwrap().contains("built-in example"));
        assert_eq!(stderr("###"), b"");
    }
}

#[test]
fn a_speed_that_a_gif_cannot_hold_is_mentioned() {
    let folder = tempdir().unwrap();
    let stderr = |fps| {
        let mut command = veclife(&format!("run --demo block -k 1 --fps {fps} -o"));
        String::from_utf8(command.arg(folder.path().join("a.gif")).unwrap().stderr).unwrap()
    };
    assert!(stderr(30).contains("--fps 30 is rounded to 33.33"));
    assert_eq!(stderr(25), "");
}

#[cfg(unix)]
#[test]
fn an_output_file_is_written_through_links_even_if_it_does_not_exist_yet() {
    let folder = tempdir().unwrap();
    let [first, second, target] = ["a.txt", "b.txt", "c.txt"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("b.txt", &first).unwrap();
    std::os::unix::fs::symlink("c.txt", &second).unwrap();
    for field in ["#.\n", ".#\n"] {
        output(veclife("run -k 0 -o").arg(&first).write_stdin(field));
        assert_eq!(fs::read_to_string(&target).unwrap(), field);
        assert!(first.is_symlink() && second.is_symlink());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    for arguments in ["--help", "--version", "run --help", "help run", "run --demo block"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_veclife"));
        command.args(arguments.split(' ')).stdout(File::create("/dev/full").unwrap());
        let ended = command.output().unwrap();
        assert_eq!(ended.status.code(), Some(1), "{arguments}");
        assert!(ended.stderr.starts_with(b"error: cannot write the output"), "{arguments}");
    }
}

#[test]
fn an_output_file_takes_its_format_from_its_extension() {
    let folder = tempdir().unwrap();
    let expected = output(&mut veclife("run --demo example-1 --to grid"));
    for name in ["a.txt", "a.judge", "a.json", "a.rle", "a.cells", "a.npy", "a.PNG"] {
        let path = folder.path().join(name);
        assert_eq!(output(veclife("run --demo example-1 -o").arg(&path)), "5\n");
        assert_eq!(output(veclife("run -k 0 --margin 0 --to grid").arg(&path)), expected, "{name}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 7, "no partial file is left");
}

#[test]
fn scale_enlarges_a_png() {
    let png = veclife("run -k 0 --to png --scale 2").write_stdin("#.").unwrap().stdout;
    assert_eq!(output(veclife("run -k 0 --to grid").write_stdin(png)), "##..\n##..\n");
}

#[test]
fn a_gif_holds_every_nth_generation_and_the_last() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run.gif");
    let frames = |arguments: &str| {
        output(veclife(arguments).arg("-o").arg(&path).write_stdin("#####"));
        let decoder = gif::DecodeOptions::new().read_info(File::open(&path).unwrap()).unwrap();
        decoder.into_iter().map(Result::unwrap).collect::<Vec<_>>()
    };
    let chosen = frames("run -k 3 --every 2 --fps 25 --scale 1");
    let pixels: Vec<&[u8]> = chosen.iter().map(|frame| &*frame.buffer).collect();
    assert_eq!(pixels, [[1, 1, 1, 1, 1], [0, 0, 1, 0, 0], [0; 5]]);
    assert_eq!(chosen[0].delay, 4);

    let usual = frames("run");
    assert_eq!((usual.len(), usual[0].width, usual[0].height), (101, 300, 60));
}

#[test]
fn a_failed_write_leaves_the_old_file_as_it_was() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("old.gif");
    fs::write(&path, "old").unwrap();
    assert!(failure(veclife("run --soup 1x70000 -o").arg(&path), 1).contains("old.gif"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in [
        "run --soup 2000x2000 --to grid",
        "run --soup 2000x2000 --to png",
        "stats --demo block -k 999999",
    ] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_veclife"))
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{arguments}: {ended:?}");
    }
}

#[test]
fn bench_reports_every_method_on_the_soup_that_run_uses() {
    let json = output(&mut veclife("bench --size 20x70 -k 3 --rounds 2 --json"));
    let report: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        format!("{}\n", report["population"]),
        output(&mut veclife("run --soup 20x70 -k 3"))
    );
    let results = report["results"].as_array().unwrap();
    assert_eq!(results.len(), veclife::Method::ALL.len());
    for result in results {
        let [seconds, rate] =
            ["seconds", "cell_updates_per_second"].map(|key| result[key].as_f64().unwrap());
        assert_abs_diff_eq!(seconds * rate, 20.0 * 70.0 * 3.0, epsilon = 1.0);
    }
    let table = output(&mut veclife("bench --size 9x9 --methods rows,bits"));
    assert!(table.contains("same field") && table.lines().all(|line| line.len() <= 80), "{table}");
}

#[test]
fn no_command_writes_over_its_own_input() {
    for (command, extension) in [("run", "txt"), ("run", "gif"), ("explain", "svg")] {
        let folder = tempdir().unwrap();
        let path = |name: &str| folder.path().join(format!("{name}.{extension}"));
        fs::write(path("field"), EXAMPLE_2).unwrap();
        fs::create_dir(folder.path().join("below")).unwrap();
        fs::hard_link(path("field"), path("hard-link")).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(path("field"), path("symbolic-link")).unwrap();
        let mut names = vec!["field", "below/../field", "hard-link"];
        names.extend(cfg!(unix).then_some("symbolic-link"));

        for name in names {
            for (input, output) in [("field", name), (name, "field")] {
                let mut named = veclife(command);
                named.arg(path(input)).arg("-o").arg(path(output));
                assert!(failure(&mut named, 2).contains("the same file as the input"), "{name}");
            }
            for dash in [None, Some("-")] {
                let mut redirected = Command::new(env!("CARGO_BIN_EXE_veclife"));
                redirected.arg(command).args(dash).arg("-o").arg(path(name));
                let done = redirected.stdin(File::open(path("field")).unwrap()).output().unwrap();
                assert_eq!(done.status.code(), Some(2), "{name}");
                assert!(String::from_utf8_lossy(&done.stderr).contains("the input on stdin"));
            }
            assert_eq!(fs::read_to_string(path(name)).unwrap(), EXAMPLE_2);
        }
    }
}

#[test]
fn a_copy_of_the_input_is_another_file_and_is_replaced() {
    let folder = tempdir().unwrap();
    for name in ["field.txt", "copy.txt"] {
        fs::write(folder.path().join(name), "##\n#.\n").unwrap();
    }
    output(veclife("run field.txt -o copy.txt").current_dir(&folder));
    assert_eq!(fs::read_to_string(folder.path().join("copy.txt")).unwrap(), "##\n##\n");
}
