//! Times the exercises that come in both languages, and prints the table in docs/learn.md.
//! It needs numba, and takes the names of exercises if you want only those.

use veclife_course::runner::benchmark::seconds;
use veclife_course::{Course, Language};

fn main() -> Result<(), String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../exercises");
    let course = Course::read(folder.as_ref())?;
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
        let (plain, name) = (exercise.plain_loop(Language::Numpy), exercise.function());
        let compiled = format!("{plain}\nimport numba\n{name} = numba.njit({name})\n");
        let [numba, numpy, python_loop] = seconds(exercise, Language::Numpy, &compiled)?;
        let mirror = exercise.mirror(Language::Rust);
        let source = mirror.unwrap_or(exercise.plain_loop(Language::Rust));
        let [mirrored, solution, rust_loop] = seconds(exercise, Language::Rust, source)?;
        let gain = |seconds: f64| format!("{:.2}", numpy / seconds);
        println!(
            "| `{}` | {:.0} | {:.4} | {} | {} | {} | {} |",
            exercise.name,
            numpy * 1e6,
            numpy / python_loop,
            gain(numba),
            gain(rust_loop),
            mirror.map_or(String::new(), |_| gain(mirrored)),
            gain(solution)
        );
        logarithms.push((numpy / solution).ln());
    }
    let mean = logarithms.iter().sum::<f64>() / logarithms.len() as f64;
    println!("\nThe geometric mean of the last column is {:.1}.", mean.exp());
    Ok(())
}
