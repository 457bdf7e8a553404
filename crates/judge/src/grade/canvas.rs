//! Reading Canvas's names with the help of the whole class.

use std::collections::HashSet;

use super::names::{self, ANONYMOUS, Exported};

/// Why names of Canvas's form may not come from Canvas.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    OneIdTwoNames,
    Minority,
    OneName,
}

impl Doubt {
    pub fn cause(self) -> &'static str {
        match self {
            Doubt::OneIdTwoNames => "one id comes with two names",
            Doubt::Minority => "most of the class is not named in that way",
            Doubt::OneName => "everyone would have the same name",
        }
    }
}

/// Whether a name has something that nobody but Canvas writes.
pub fn is_certain(entry: &Exported) -> bool {
    entry.is_late || entry.is_text || entry.name == ANONYMOUS
}

/// `others` counts the entries of the class that have another form.
pub fn doubt(entries: &[Exported], others: usize) -> Option<Doubt> {
    let students: HashSet<_> = entries.iter().map(|entry| (entry.name, entry.id)).collect();
    let names: HashSet<_> = students.iter().map(|(name, _)| name).collect();
    let ids: HashSet<_> = students.iter().map(|(_, id)| id).collect();
    match () {
        _ if entries.iter().any(is_certain) => None,
        _ if ids.len() < students.len() => Some(Doubt::OneIdTwoNames),
        _ if entries.len() < others => Some(Doubt::Minority),
        _ => (names.len() == 1).then_some(Doubt::OneName),
    }
}

/// The likeliest reading of each of a class's file names.
pub fn read<'a>(files: &[&'a str]) -> Vec<Option<Exported<'a>>> {
    let class = Vec::from_iter(files.iter().map(|file| names::canvas(file)));
    let likeliest = |readings: &Vec<Exported<'a>>| match readings[..] {
        [short, long] => Some(if name_ends_in_a_number(short, &class) { long } else { short }),
        _ => readings.first().copied(),
    };
    class.iter().map(likeliest).collect()
}

/// Is `group_1_26_501_life.py` from `group_1`, or is it the `501_life.py` of `group`? All the files
/// that start with the same name and number get the same answer.
fn name_ends_in_a_number(short: Exported, class: &[Vec<Exported>]) -> bool {
    let is_related = |entry: &Exported| (entry.name, entry.id) == (short.name, short.id);
    let (mut known, mut related, mut unrelated) = (Vec::new(), Vec::new(), Vec::new());
    for readings in class {
        match readings[..] {
            [only] => known.push(only),
            [short, long] if is_related(&short) => related.push((short, long)),
            [short, long] => unrelated.push((short, long)),
            _ => {}
        }
    }
    let Some(&(short, long)) = related.first() else { return false };
    // Canvas starts no number with 0, and gives each upload a number of its own.
    let cannot_be_short = short.id.starts_with('0')
        || related.iter().filter(|(other, _)| other.upload == short.upload).count() > 1;
    let cannot_be_long = long.upload.starts_with('0')
        || known.iter().any(is_related)
        || related.iter().any(|(_, other)| other.id != long.id);
    if cannot_be_short != cannot_be_long {
        return cannot_be_short;
    }
    // The numbers of one class are of about the same size.
    let distance = |reading: Exported| {
        let uploads = known.iter().filter(|entry| !entry.is_text);
        uploads.map(|entry| apart(entry.id, reading.id) + apart(entry.upload, reading.upload)).min()
    };
    if distance(short) != distance(long) {
        return distance(long) < distance(short);
    }
    let is_one_of_a_series = unrelated.iter().any(|(other, _)| other.name == short.name);
    let starts_other_files = unrelated.iter().any(|(_, other)| other.upload == long.upload);
    let counts_groups = short.id.len() <= 2 && long.id.len() <= long.upload.len();
    is_one_of_a_series || (counts_groups && !starts_other_files)
}

/// How far apart two numbers are, in hundredths of a digit.
fn apart(first: &str, second: &str) -> u32 {
    let digits = |number: &str| number.parse::<f64>().unwrap_or(0.0).max(1.0).log10();
    (100.0 * (digits(first) - digits(second)).abs()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_shows_whether_a_number_belongs_to_the_name_or_to_the_file() {
        for (class, ids) in [
            ("group_1_26_501_life.py group_1_26_502_rules.py", "26 26"),
            ("lab_11_26_501_life.py lab_12_27_502_life.py", "26 27"),
            ("class_2024_26_501_life.py other_27_502_life.py", "26 27"),
            ("group_1_26_501_life.py", "26"),
            ("group_1_26_text.html group_2_27_502_life.py", "26 27"),
            ("one_7_501_2024_life.py two_8_502_life.py", "7 8"),
            ("one_7_501_2024_life.py two_8_502_2024_life.py", "7 8"),
            ("one_7_501_01_life.py", "7"),
            ("one_7_501_900_life.py one_7_502_rules.py", "7 7"),
            ("one_7_501_900_life.py one_7_502_901_rules.py", "7 7"),
            ("one_4107_90501_20241234_life.py two_4188_90502_20245678_life.py", "4107 4188"),
        ] {
            let entries = read(&Vec::from_iter(class.split(' ')));
            let found = Vec::from_iter(entries.iter().flatten().map(|entry| entry.id));
            assert_eq!(found.join(" "), ids, "{class}");
        }
    }
}
