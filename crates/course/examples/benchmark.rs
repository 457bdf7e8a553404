//! Times the exercises that come in both languages, and prints the table in docs/learn.md.
//! It needs numba, and takes the names of exercises if you want only those.

use veclife_course::benchmark::seconds;
use veclife_course::runner::Tools;
use veclife_course::{Course, Language};

fn main() -> Result<(), String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../exercises");
    let course = Course::read(folder.as_ref(), &Tools::default())?;
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    println!(
        "| Exercise | numpy, µs | Python loop | numba | Rust loop | Rust mirror | Rust solution |"
    );
    println!("|---|---:|---:|---:|---:|---:|---:|");
    let mut logarithms = Vec::new();
    for exercise in course.track(Language::Numpy) {
        // In `blinker` the solution is a loop too.
        if exercise.name == "blinker" || !(wanted.is_empty() || wanted.contains(&exercise.name)) {
            continue;
        }
        let (python, rust) =
            (seconds(exercise, Language::Numpy)?, seconds(exercise, Language::Rust)?);
        let numpy = python.solution;
        let gain = |seconds: f64| format!("{:.2}", numpy / seconds);
        println!(
            "| `{}` | {:.0} | {:.4} | {} | {} | {} | {} |",
            exercise.name,
            numpy * 1e6,
            numpy / python.plain_loop,
            python.other.map_or(String::new(), gain),
            gain(rust.plain_loop),
            rust.other.map_or(String::new(), gain),
            gain(rust.solution)
        );
        logarithms.push((numpy / rust.solution).ln());
    }
    let mean = logarithms.iter().sum::<f64>() / logarithms.len() as f64;
    println!("\nThe geometric mean of the last column is {:.1}.", mean.exp());
    Ok(())
}
