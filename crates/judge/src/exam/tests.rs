//! The whole judge, on pretend programs that need no process.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use ndarray::Array2;
use veclife_common::named::Named;
use veclife_common::wording::symbol;
use veclife_mistakes::Case;
use veclife_mistakes::Demonstration;
use veclife_mistakes::model::{Beyond, Buffer, Kind, LEFT, Model, Ring, Sides, TOP};
use veclife_mistakes::slips::{ANY_SIDES, SLIPS};
use veclife_system::execution::Ending;

use super::probes::Probes;
use super::*;

/// The right program of the family stands in for veclife. tests/cli/check.rs has the real one.
pub const LIFE: Life = Life { evolve, demo };

fn evolve(case: &Case) -> Array2<u8> {
    static HEAVY: LazyLock<Mutex<HashMap<String, Array2<u8>>>> = LazyLock::new(Mutex::default);
    let simulate = || {
        let mut life = Demonstration::of(Model::default(), &case.field);
        (0..case.k).for_each(|_| life.step());
        life.field
    };
    match case.is_heavy() {
        true => HEAVY.lock().unwrap().entry(case.input()).or_insert_with(simulate).clone(),
        false => simulate(),
    }
}

fn demo(name: &str) -> Array2<u8> {
    match name {
        "example-1" => picture(".#.... ..#... ###... ...... ...... ......"),
        "example-2" => picture("..... ..#.. ...#. .###. ....."),
        _ => Probes::new(0).soup((100, 110), 0, 0.5).field,
    }
}

fn picture(rows: &str) -> Array2<u8> {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    Case::from_fn((rows.len(), rows[0].len()), 0, |r, c| rows[r][c] == b'#').field
}

fn after_one(change: impl FnOnce(&mut Model), rows: &str) -> String {
    let mut program = Demonstration::of(model(change), &picture(rows));
    program.step();
    let rows =
        program.field.rows().into_iter().map(|row| row.iter().copied().map(symbol).collect());
    rows.collect::<Vec<String>>().join(" ")
}

#[test]
fn each_side_can_show_something_else_beyond_it() {
    let left = |beyond| after_one(|model| model.edges.beyond[LEFT] = beyond, "#... #..# ...#");
    assert_eq!(left(Beyond::Dead), ".... .... ....");
    assert_eq!(left(Beyond::Wrapped), "#... #... #...");
    assert_eq!(left(Beyond::Repeated), "#... #... ....");
    assert_eq!(left(Beyond::OtherRow), ".... #... #...");
    let alive = |model: &mut Model| model.edges.beyond[TOP] = Beyond::Alive;
    assert_eq!(after_one(alive, "... ..."), "### ...");
}

#[test]
fn rows_that_are_one_list_all_become_the_last() {
    let shared = |model: &mut Model| model.update.buffer = Buffer::SharedRow;
    assert_eq!(after_one(shared, ".... .... ##.. ##.."), "##.. ##.. ##.. ##..");
}

/// What a pretend program does with a case.
enum Reply {
    Prints(String),
    Crashes,
    Hangs,
}

fn prints(number: i64) -> Reply {
    Reply::Prints(format!("{number}\n"))
}

/// Judges a program that takes 200 ms for each case. Gives the time that it would have taken too.
fn judged_within(limit: u64, program: impl Fn(&Case) -> Reply) -> (Report, Duration) {
    let mut total = Duration::ZERO;
    let mut execute = |case: &Case, limit: Duration| {
        let usual = Duration::from_millis(200);
        let (ending, stdout, time) = match program(case) {
            Reply::Prints(stdout) if usual < limit => (Ending::Exited, stdout, usual),
            Reply::Crashes => (Ending::Crashed("exit code 1".into()), String::new(), usual),
            _ => (Ending::OutOfTime, String::new(), limit),
        };
        total += time;
        let stderr = if ending == Ending::Exited { "" } else { "IndexError: 7\n" }.into();
        Execution { ending, stdout, stderr, time, ..Execution::default() }
    };
    let exam = Exam { life: LIFE, time_limit: Duration::from_millis(limit), seed: 0 };
    (exam.give(&mut execute, &mut |_, _, _| {}), total)
}

/// Like a Python loop, the program is too slow for the last two tests. That keeps these quick.
fn judged(program: impl Fn(&Case) -> Reply) -> Report {
    judged_within(5000, |case| if case.work() < 1_000_000 { program(case) } else { Reply::Hangs }).0
}

fn model(change: impl FnOnce(&mut Model)) -> Model {
    Model::default().with(change)
}

fn found(report: &Report) -> Option<(Model, Option<Condition>)> {
    report.inference.description.as_ref().map(|found| (found.model, found.exception))
}

#[test]
fn a_right_program_gets_its_ten_tests_and_no_probe() {
    let (report, time) = judged_within(5000, |case| prints(LIFE.answer(case)));
    assert_eq!((report.passed(), report.diagnosis, time), (10, None, Duration::from_secs(2)));
}

#[test]
fn right_but_late_is_too_slow() {
    let report = judged(|case| prints(LIFE.answer(case)));
    assert_eq!((report.passed(), report.diagnosis), (8, Some(Diagnosis::TooSlow)));
}

#[test]
fn a_limit_too_tight_for_any_test_still_leaves_a_diagnosis() {
    let (report, _) = judged_within(50, |case| prints(LIFE.answer(case)));
    assert_eq!((report.passed(), report.diagnosis), (0, Some(Diagnosis::TooSlow)));
    let (report, _) = judged_within(50, |case| prints(LIFE.answer(&case.with_k(case.k + 1))));
    assert_eq!(report.diagnosis, Some(Diagnosis::Mistake(Mistake::OffByOneGeneration)));
}

#[test]
fn every_way_to_make_a_classic_mistake_gets_its_name() {
    for &mistake in Mistake::VARIANTS {
        for model in mistake.models() {
            let report = judged(|case| prints(case.answer_of(model)));
            assert_eq!(report.diagnosis, Some(Diagnosis::Mistake(mistake)), "{model:?}");
            let smallest = report.smallest_failure.unwrap().case.population();
            assert!(smallest <= if mistake == Mistake::U8Total { 256 } else { 5 }, "{mistake}");
        }
    }
}

#[test]
fn two_classic_mistakes_are_both_found_and_get_neither_name() {
    let roll = Mistake::Roll.models()[0];
    let report = judged(|case| prints(case.answer_of(roll) % 256));
    assert_eq!(report.diagnosis, Some(Diagnosis::Inferred));
    let kinds: Vec<Kind> = found(&report).unwrap().0.kinds().collect();
    assert_eq!(kinds, [Kind::Edges, Kind::Total]);
}

#[test]
fn a_hang_is_not_slowness_and_is_not_waited_for_ten_times() {
    let (report, time) = judged_within(5000, |_| Reply::Hangs);
    assert_eq!(report.diagnosis, Some(Diagnosis::Unknown));
    assert_eq!((report.tests[9].1.verdict(), time), (Verdict::NotRun, Duration::from_secs(20)));

    let hangs_at_0 =
        |case: &Case| if case.k > 0 { prints(LIFE.answer(case)) } else { Reply::Hangs };
    let (report, _) = judged_within(5000, hangs_at_0);
    assert_eq!((report.passed(), report.diagnosis), (9, Some(Diagnosis::Unknown)));
    assert_eq!(report.inference.unanswered, Some(Condition::NoGenerations));
}

#[test]
fn a_program_that_answers_only_on_squares_is_diagnosed_from_those() {
    let frozen = model(|model| model.edges.ring = [Ring::Frozen; 4]);
    for otherwise in [|| Reply::Crashes, || Reply::Hangs] {
        let (report, time) = judged_within(5000, |case| match Condition::NotSquare.holds(case) {
            true => otherwise(),
            false if case.is_heavy() => Reply::Hangs,
            false => prints(case.answer_of(frozen)),
        });
        assert_eq!(report.inference.unanswered, Some(Condition::NotSquare));
        assert_eq!(found(&report), Some((frozen, None)));
        assert!(time < Duration::from_secs(50));
    }
}

/// No member of the family does this: in each generation, every third cell of column 0 dies.
fn gnawed(case: &Case, model: Model) -> i64 {
    let mut field = case.field.clone();
    for _ in 0..case.k {
        let mut step = Demonstration::of(model, &field);
        step.step();
        field = step.field;
        field.column_mut(0).iter_mut().step_by(3).for_each(|cell| *cell = 0);
    }
    Case { field, k: 0 }.population() as i64
}

#[test]
fn a_stranger_is_unknown_but_its_edge_and_its_other_mistake_are_found() {
    let highlife = model(|model| model.rule.birth |= 1 << 6);
    let report = judged(|case| prints(gnawed(case, highlife)));
    assert_eq!(report.diagnosis, Some(Diagnosis::Unknown));
    assert_eq!(found(&report), Some((highlife, Some(Condition::Near(Sides::of([LEFT]))))));
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "it is slow, and runs with `--profile checked`")]
fn near_misses_get_no_description() {
    let roll = Mistake::Roll.models()[0];
    let programs: [&dyn Fn(&Case) -> i64; 3] =
        [&|_| 0, &|case| LIFE.answer(case) ^ i64::from(case.population() % 3 == 0), &|case| {
            case.answer_of(roll) ^ i64::from(case.population() % 7 == 3)
        }];
    for program in programs {
        let report = judged(|case| prints(program(case)));
        assert_eq!((report.diagnosis, found(&report)), (Some(Diagnosis::Unknown), None));
    }
}

#[test]
fn a_model_that_fits_is_not_reported_if_no_time_is_left_to_test_it() {
    let (roll, asked) = (Mistake::Roll.models()[0], std::cell::Cell::new(0));
    let report = judged(|case| match asked.replace(asked.get() + 1) {
        ..30 => prints(case.answer_of(roll)),
        _ => Reply::Hangs,
    });
    assert_eq!((report.diagnosis, found(&report)), (Some(Diagnosis::Unknown), None));
    assert!(report.inference.was_cut_short);
}

#[test]
fn a_model_that_misses_only_the_heavy_tests_is_not_the_diagnosis() {
    let roll = Mistake::Roll.models()[0];
    let (report, _) =
        judged_within(5000, |case| prints(case.with_k(case.k.min(50)).answer_of(roll)));
    assert_eq!(report.diagnosis, Some(Diagnosis::Unknown));
    assert_eq!(found(&report), Some((roll, Some(Condition::ManyGenerations))));
}

#[test]
fn an_unknown_fault_is_shrunk_by_asking_the_program() {
    let report = judged(|case| prints(LIFE.answer(case) + i64::from(case.field.dim().1 > 6)));
    assert_eq!(report.diagnosis, Some(Diagnosis::Unknown));
    assert_eq!(report.smallest_failure.unwrap().case.input(), "1 7 0\n.......\n");
}

#[test]
fn seeds_change_the_six_random_tests_and_no_size() {
    let same = |(a, b): &((&str, Case), (&str, Case))| {
        assert_eq!((a.1.field.dim(), a.1.k), (b.1.field.dim(), b.1.k));
        a.1 == b.1
    };
    assert_eq!(
        cases::tests(LIFE, 0).into_iter().zip(cases::tests(LIFE, 1)).filter(same).count(),
        4
    );
}

#[test]
fn the_reports() {
    use crate::report::{conclusion, json, text};
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();

    let two = model(|model| {
        model.edges.beyond = [Beyond::Wrapped, Beyond::Dead, Beyond::Wrapped, Beyond::Dead];
        model.rule.birth = model.rule.survival;
    });
    let report = judged(|case| prints(case.answer_of(two)));
    insta::assert_snapshot!("two_mistakes", text(&report));
    insta::assert_snapshot!("json", format!("{:#}", json(&report)));

    type Pretend<'a> = &'a dyn Fn(&Case) -> Reply;
    let itself = Mistake::CountsItself.models()[0];
    let programs: [(&str, Pretend); 4] = [
        ("twins", &|case| prints(case.answer_of(itself))),
        ("stranger", &|case| prints(gnawed(case, Model::default()))),
        ("untidy", &|case| Reply::Prints(format!("H W k? {}.0\n", LIFE.answer(case)))),
        ("crash", &|case| {
            if Condition::Tall.holds(case) { Reply::Crashes } else { prints(LIFE.answer(case)) }
        }),
    ];
    for (name, program) in programs {
        insta::assert_snapshot!(format!("{name}"), conclusion(&judged(program)));
    }
}

/// A random way to get one part wrong. It is an ordinary slip, or else any weights, any rule or
/// any four edges.
fn with_random_part(model: Model, kind: Kind, random: &mut Probes) -> Model {
    let mut pick = |choices: usize| random.between(0, choices - 1);
    let is_free = pick(2) == 0;
    let changed = model.with(|model| match kind {
        Kind::Neighbours if is_free => {
            let change =
                |weight: i8| if pick(3) == 0 { (weight + 1 + pick(2) as i8) % 3 } else { weight };
            model.neighbours.weights = model.neighbours.weights.map(change);
        }
        Kind::Rule if is_free => {
            let mut flips = || (0..9).map(|n| u16::from(pick(5) == 0) << n).sum::<u16>();
            model.rule.birth ^= flips();
            model.rule.survival ^= flips();
        }
        Kind::Edges if is_free => ANY_SIDES[pick(ANY_SIDES.len())](model),
        _ => SLIPS[pick(SLIPS.len())](model),
    });
    let is_new = changed != model && changed.without(kind) == model;
    if is_new { changed } else { with_random_part(model, kind, random) }
}

#[derive(Debug, Default)]
struct Score {
    right_kinds: usize,
    /// A description with other kinds that gives the same answers.
    equivalent: usize,
    unknown: usize,
    wrong: usize,
}

/// Judges random members of the family. Cases that the judge never saw decide whether it is right.
fn score(seeds: std::ops::Range<u64>, mistakes: usize) -> Score {
    let mut score = Score::default();
    for seed in seeds {
        let mut random = Probes::new(seed << 8 | mistakes as u64);
        let mut truth = Model::default();
        while truth.kinds().count() < mistakes {
            let kind = Kind::VARIANTS[random.between(0, 6)];
            if truth.without(kind) == truth {
                truth = with_random_part(truth, kind, &mut random);
            }
        }
        let report = judged(|case| prints(case.answer_of(truth)));
        let mut unseen: Vec<Case> = (0..300).map(|_| random.small()).collect();
        unseen.extend((0..20).map(|_| random.long()));
        let agrees = |model: Model, exception: Option<Condition>| {
            let mut covered =
                unseen.iter().filter(|case| !exception.is_some_and(|it| it.holds(case)));
            covered.all(|case| case.answer_of(model) == case.answer_of(truth))
        };
        let tally = match found(&report) {
            Some((model, exception)) if !agrees(model, exception) => &mut score.wrong,
            Some((model, None)) if model.kinds().eq(truth.kinds()) => &mut score.right_kinds,
            Some((_, None)) => &mut score.equivalent,
            _ => &mut score.unknown,
        };
        *tally += 1;
    }
    score
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "it is slow, and runs with `--profile checked`")]
fn random_members_of_the_family_are_recognised() {
    for mistakes in [1, 2] {
        let score = score(0..4, mistakes);
        assert!(score.wrong == 0 && score.unknown == 0, "{score:?}");
    }
}

#[test]
#[ignore = "it takes minutes: docs/judge.md has its figures"]
fn measure_on_random_members() {
    for mistakes in [1, 2] {
        println!("{mistakes} at once: {:?}", score(1000..1050, mistakes));
    }
}
