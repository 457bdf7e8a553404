//! The docs cannot drift: their code is in the source, and their commands print what they say.

use std::fs;
use std::process::{Command, Stdio};

use crate::{output, veclife};

const PYTHON: [&str; 1] = ["notebooks/life.py"];
const RUST: [&str; 5] = [
    "src/slices.rs",
    "src/field.rs",
    "src/methods/mod.rs",
    "src/methods/loops.rs",
    "src/methods/in_place.rs",
];

fn text_of(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

/// Lines of code without comments, attributes or imports, and with their spacing evened out.
fn code_lines(text: &str) -> Vec<String> {
    let is_code = |line: &&str| {
        !line.is_empty()
            && !["//", "#", "\"\"\"", "use "].iter().any(|start| line.starts_with(start))
    };
    let evened = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    text.lines().map(str::trim).filter(is_code).map(evened).collect()
}

fn fenced<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn is_in(sources: &[&str], shown: &[String]) -> bool {
    sources
        .iter()
        .any(|path| code_lines(&text_of(path)).windows(shown.len()).any(|lines| lines == shown))
}

#[test]
fn the_code_blocks_are_runs_of_lines_from_the_source() {
    for path in ["README.md", "docs/walkthrough.md"] {
        let page = text_of(path);
        for (language, sources) in [("python", &PYTHON[..]), ("rust", &RUST[..])] {
            let blocks = fenced(&page, language);
            assert!(!blocks.is_empty());
            for block in blocks {
                assert!(is_in(sources, &code_lines(block)), "{path} has drifted:\n{block}");
            }
        }
    }
}

#[test]
fn the_two_columns_show_real_lines_and_all_of_slices_in_order() {
    let page = text_of("docs/walkthrough.md");
    let rows = page.lines().filter(|line| line.starts_with("| `"));
    let mut columns = [Vec::new(), Vec::new()];
    for row in rows {
        for (column, cell) in columns.iter_mut().zip(row.split(" | ")) {
            let lines = cell.split('`').skip(1).step_by(2);
            column.extend(lines.flat_map(|line| code_lines(&line.replace("\\|", "|"))));
        }
    }
    for (column, sources) in columns.iter().zip([&PYTHON[..], &RUST[..]]) {
        for line in column {
            assert!(is_in(sources, std::slice::from_ref(line)), "not in the source: {line}");
        }
    }
    let twin = text_of(PYTHON[0]);
    let twin = &twin[twin.find("def neighbours").unwrap()..twin.find("def evolve").unwrap()];
    for (column, source) in columns.iter().zip([twin, &text_of(RUST[0])]) {
        let mut lines = code_lines(source);
        lines.retain(|line| !["}", "});"].contains(&line.as_str()));
        assert!(column.windows(lines.len()).any(|shown| shown == lines), "left out of {lines:#?}");
    }
}

/// The path and the text of every Markdown page in `docs`.
fn manual() -> Vec<(String, String)> {
    let paths =
        fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path().display().to_string());
    paths.filter(|path| path.ends_with(".md")).map(|path| (path.clone(), text_of(&path))).collect()
}

/// Whether these are the same lines, where a shown `...` stands for any number of them.
fn shows(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|gap| shows(rest, &printed[gap..])),
        [line, rest @ ..] => printed.first() == Some(line) && shows(rest, &printed[1..]),
    }
}

#[test]
fn only_a_marked_gap_may_leave_lines_out() {
    let printed = ["a", "", "b", "c"];
    for shown in [&printed[..], &["a", "...", "c"], &["...", "b", "..."]] {
        assert!(shows(shown, &printed), "{shown:?}");
    }
    for shown in [&["a", "b", "c"][..], &["a", "", "b"], &["b", "..."], &["...", "c", "...", "b"]] {
        assert!(!shows(shown, &printed), "{shown:?}");
    }
}

/// In a `console` block, the lines under a command are its stderr and then its stdout.
#[test]
fn the_commands_print_what_the_docs_say() {
    let mut pages = manual();
    pages.extend(["README.md", "exercises/README.md"].map(|path| (path.into(), text_of(path))));
    let (mut commands, mut faults) = (0, Vec::new());
    for (path, page) in &pages {
        let blocks = fenced(page, "console").into_iter().map(|block| format!("\n{block}"));
        for example in
            blocks.collect::<Vec<_>>().iter().flat_map(|block| block.split("\n$ ").skip(1))
        {
            let shown: Vec<&str> = example.trim_end().lines().collect();
            let prefixes = ["veclife ", "cargo run -q -- ", "cargo run -- "];
            let arguments = prefixes.iter().find_map(|prefix| shown[0].strip_prefix(prefix));
            let mut command = Command::new(env!("CARGO_BIN_EXE_veclife"));
            command.args(arguments.expect(shown[0]).split_whitespace()).stdin(Stdio::null());
            let done = command.output().unwrap();
            let printed = String::from_utf8([done.stderr, done.stdout].concat()).unwrap();
            // Windows cannot tell its null device from an empty pipe.
            let is_extra = |line: &str| cfg!(windows) && line.contains("nothing came on stdin");
            let lines: Vec<&str> =
                printed.trim_end().lines().filter(|line| !is_extra(line)).collect();
            if !shows(&shown[1..], &lines) {
                faults.push(format!("{path}: `{}` prints\n{printed}", shown[0]));
            }
            commands += 1;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(commands > 5);
}

/// The entries of a command's help, each with the heading that it stands under.
fn help_entries(command: &str) -> Vec<(String, String)> {
    let (mut heading, mut entries) = ("", Vec::new());
    let help = output(veclife(&format!("{command} -h")).env("COLUMNS", "100"));
    for line in help.lines() {
        match line.len() - line.trim_start().len() {
            0 => heading = line.trim_end_matches(':'),
            // A line that is indented further goes on with a description.
            2 | 6 => {
                let names = line.trim_start().split("  ").next().unwrap();
                entries.push((heading.to_owned(), names.to_owned()));
            }
            _ => {}
        }
    }
    entries
}

/// The text under the one heading of this name, up to the next command's heading.
fn section(pages: &[(String, String)], heading: &str, subcommands: &[String]) -> Option<String> {
    let sections: Vec<String> = pages
        .iter()
        .filter_map(|(_, page)| page.split_once(&format!("\n{heading}\n")))
        .map(|(_, rest)| {
            let ends = |line: &str| {
                let is_subcommand = |name| line == format!("### {name}");
                line.starts_with("## ")
                    || subcommands.iter().any(is_subcommand)
                    || (heading.starts_with("###") && line.starts_with("### "))
            };
            rest.lines().take_while(|line| !ends(line)).collect::<Vec<_>>().join("\n")
        })
        .collect();
    (sections.len() == 1).then(|| sections.concat())
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !(c.is_ascii_alphanumeric() || c == '-'));
    words.filter(|word| word.starts_with('-') && word.contains(char::is_alphabetic))
}

fn subcommands(command: &str) -> Vec<String> {
    let listed = help_entries(command).into_iter().filter(|(heading, _)| heading == "Commands");
    let names = listed.map(|(_, name)| name).filter(|name| name != "help");
    names.map(|name| format!("{command} {name}").trim().to_owned()).collect()
}

/// A command has the heading `## NAME`, and a subcommand `### NAME SUB`.
#[test]
fn the_reference_names_every_flag() {
    let pages = manual();
    let index = text_of("docs/cli.md");
    let input = section(&[(String::new(), index.clone())], "## Input", &[]).unwrap();
    let mut commands = subcommands("");
    assert!(commands.contains(&"run".into()));
    let mut faults = Vec::new();
    while let Some(command) = commands.pop() {
        let is_subcommand = command.contains(' ');
        if !is_subcommand && !index.contains(&format!("[`{command}`](")) {
            faults.push(format!("the table in docs/cli.md lacks {command}"));
        }
        let below = subcommands(&command);
        let heading = format!("{} {command}", if is_subcommand { "###" } else { "##" });
        commands.extend(below.clone());
        let Some(text) = section(&pages, &heading, &below) else {
            faults.push(format!("exactly one page of docs/ must have the heading {heading}"));
            continue;
        };
        for (group, names) in help_entries(&command) {
            let text = if group == "Input" { &input } else { &text };
            // Every subcommand of `learn` has these, and the docs say so once.
            let is_shared = |flag| names.starts_with(flag);
            if command.starts_with("learn ")
                && ["--course", "--python", "--time-limit"].into_iter().any(is_shared)
            {
                continue;
            }
            let is_missing = |flag: &&str| !flags(text).any(|named| named == *flag);
            let listed = flags(&names).filter(|_| group != "Examples" && !names.contains("--help"));
            faults.extend(listed.filter(is_missing).map(|flag| format!("{heading} lacks {flag}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
