//! How numbers, times and amounts of memory are written.

use crate::data::{Kind, Number};

/// A whole number in full, or a float with at most three decimals.
pub fn short(number: Number, kind: Kind) -> String {
    written(number, kind, short_float)
}

/// A number with enough digits to show any difference that counts, and no rounding noise.
pub fn exact(number: Number, kind: Kind) -> String {
    written(number, kind, |part| float(format!("{part:.7e}").parse().unwrap_or(part)))
}

/// Two numbers that differ, with all their digits if they need them.
pub fn apart(pair: [(Number, Kind); 2]) -> [String; 2] {
    let texts = pair.map(|(number, kind)| exact(number, kind));
    if texts[0] == texts[1] {
        pair.map(|(number, kind)| written(number, kind, float))
    } else {
        texts
    }
}

fn written(number: Number, kind: Kind, part: fn(f64) -> String) -> String {
    match number {
        Number::Whole(bit) if kind == Kind::Bool => (bit != 0).to_string(),
        Number::Whole(number) => number.to_string(),
        Number::Real(number) => part(number),
        Number::Complex(a, b) => {
            format!("{}{}{}j", part(a), if b < 0.0 { '-' } else { '+' }, part(b.abs()))
        }
    }
}

fn short_float(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e9 || !number.is_finite() {
        float(number)
    } else if (1e-3..1e12).contains(&number.abs()) {
        format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').into()
    } else {
        format!("{number:.1e}")
    }
}

fn float(number: f64) -> String {
    let is_plain = number == 0.0 || (1e-5..1e16).contains(&number.abs());
    // Adding 0 turns -0 into 0.
    if is_plain { (number + 0.0).to_string() } else { format!("{number:e}") }
}

/// A ratio with about two digits.
pub fn times(ratio: f64) -> String {
    format!("{ratio:.*}", usize::from(ratio < 10.0))
}

/// A difference with two digits.
pub fn rough(difference: f64) -> String {
    let rounded: f64 = format!("{difference:.1e}").parse().unwrap_or(difference);
    if (1e-3..1e6).contains(&rounded) { rounded.to_string() } else { format!("{rounded:e}") }
}

pub fn duration(seconds: f64) -> String {
    if seconds < 1e-3 {
        format!("{:.1} µs", seconds * 1e6)
    } else {
        format!("{:.1} ms", seconds * 1e3)
    }
}

pub fn memory(bytes: f64) -> String {
    if bytes < 1e6 { format!("{:.1} kB", bytes / 1e3) } else { format!("{:.1} MB", bytes / 1e6) }
}
