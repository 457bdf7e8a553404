//! The docs cannot drift: their code is in the source, and their commands print what they say.

use std::fs;

use crate::veclife;

const PYTHON: [&str; 1] = ["notebooks/life.py"];
const RUST: [&str; 5] = [
    "src/methods/slices.rs",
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

/// In a `console` block, the lines under a command are printed by it, in that order.
#[test]
fn the_commands_print_what_the_docs_say() {
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.is_file()).chain(["README.md".into()]);
    let mut commands = 0;
    for page in pages.map(|path| fs::read_to_string(path).unwrap()) {
        for example in fenced(&page, "console").iter().flat_map(|block| block.split("$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap();
            let prefixes = ["veclife ", "cargo run -q -- ", "cargo run -- "];
            let arguments =
                prefixes.iter().find_map(|prefix| command.strip_prefix(prefix)).expect(command);
            let done = veclife(arguments).output().unwrap();
            let printed = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
            let mut printed_lines = printed.lines();
            for line in shown.lines().filter(|line| !["", "..."].contains(line)) {
                assert!(
                    printed_lines.any(|printed| printed == line),
                    "{command}: no {line:?} in\n{printed}"
                );
            }
            commands += 1;
        }
    }
    assert!(commands > 5);
}

#[test]
fn the_reference_names_every_flag() {
    let reference = text_of("docs/cli.md");
    for command in ["run", "explain", "mistake", "check", "stats", "watch", "bench"] {
        let help = crate::output(&mut veclife(&format!("{command} -h")));
        for flag in
            help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help")
        {
            assert!(reference.contains(flag), "docs/cli.md lacks {command} {flag}");
        }
    }
}
