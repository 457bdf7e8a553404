//! The folder of reports. A student has one file, which gathers their reports and the teacher's words.
//!
//! A report ends with a line that names its subject and holds its checksum. The only text that is
//! ever replaced is a report on the same subject that still has that checksum.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use veclife_common::wording::counted;
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::output::{create_file, write_bytes};

use super::names::file_name_for;
use crate::report::HEADER;

/// Every report starts with this.
pub const OPENING: &str = "File: ";
const ENDING: &str = "-- End of the report on ";
const END_OF_EARLIER: &str = "-- End of the earlier report. --\n";
const START_OF_EARLIER: &str = "-- An earlier report follows. It may have comments in it. --\n";
/// Earlier releases wrote no last line, so their reports are known by their first.
const EARLIER_OPENINGS: [&str; 3] = [OPENING, "No test was run.", HEADER];
const MOST_BYTES: u64 = 10 << 20;

pub struct Report {
    /// `Life`, or the name of an exercise.
    pub subject: String,
    pub text: String,
    /// False if the judge itself failed. Then an earlier report is worth more.
    pub is_marked: bool,
}

impl Report {
    fn sealed(&self) -> String {
        let text = format!("{}\n\n", self.text.trim_end());
        let ending = ending(&self.subject, &text);
        format!("{text}{ending}\n")
    }
}

/// An editor may change the ends of lines, so those do not count.
fn ending(subject: &str, report: &str) -> String {
    let mut checksum = flate2::Crc::new();
    for line in report.lines() {
        checksum.update(line.trim_end().as_bytes());
        checksum.update(b"\n");
    }
    format!("{ENDING}{subject} ({:08x}) --", checksum.sum())
}

/// The text of a file, if it has a report in it.
fn read_reports(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MOST_BYTES)?;
    let text = fs::read_to_string(path).ok()?;
    let text = text.trim_start_matches('\u{FEFF}');
    let is_earlier = EARLIER_OPENINGS.iter().any(|opening| text.starts_with(opening.trim_end()));
    (is_earlier || text.contains(ENDING)).then(|| text.into())
}

pub fn is_report(path: &Path) -> bool {
    read_reports(path).is_some()
}

/// A file's text with one more report. Nothing is dropped but an unchanged report on that subject.
fn with_report(file: &str, report: &Report) -> String {
    let own_ending = format!("{ENDING}{} (", report.subject);
    let Some((before, rest)) = file.split_once(&own_ending) else {
        return match file {
            "" => report.sealed(),
            _ if file.contains(ENDING) => format!("{}\n\n{}", file.trim_end(), report.sealed()),
            _ => above_earlier(report, file),
        };
    };
    if !report.is_marked {
        return file.into();
    }
    let (checksum, after) = rest.split_once(") --").unwrap_or(("", rest));
    let found_ending = format!("{own_ending}{checksum}) --");
    let openings = before.rmatch_indices(OPENING).map(|(start, _)| before.split_at(start));
    let unchanged =
        openings.clone().find(|(_, earlier)| ending(&report.subject, earlier) == found_ending);
    if let Some((above, _)) = unchanged {
        return format!("{above}{}{after}", report.sealed().trim_end());
    }
    let mut at_line_starts =
        openings.filter(|(above, _)| above.is_empty() || above.ends_with('\n'));
    let (above, edited) = at_line_starts.next().unwrap_or(("", before));
    // Whatever stands in place of the checksum may be the teacher's too.
    let remark = if checksum.len() == 8 && u32::from_str_radix(checksum, 16).is_ok() {
        ""
    } else {
        checksum
    };
    let kept = above_earlier(report, &format!("{edited}{remark}"));
    format!("{above}{}{after}", kept.trim_end())
}

fn above_earlier(report: &Report, earlier: &str) -> String {
    let gap = if earlier.ends_with('\n') { "" } else { "\n" };
    format!("{}\n{START_OF_EARLIER}\n{earlier}{gap}{END_OF_EARLIER}", report.sealed())
}

pub struct Feedback {
    folder: PathBuf,
    /// The usual file of each student, in lower case. No other student may get that name.
    reserved: HashSet<String>,
    /// The students whose file was there already.
    waiting: Vec<(String, Vec<Report>)>,
}

impl Feedback {
    pub fn open<'a>(
        folder: &Path,
        students: impl Iterator<Item = &'a str>,
    ) -> Result<Feedback, Failure> {
        fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
        let reserved = students.map(|student| usual_name(student).to_lowercase()).collect();
        Ok(Feedback { folder: folder.into(), reserved, waiting: Vec::new() })
    }

    /// A new file is written at once. An earlier one stays as it is until every mark is safe.
    pub fn add(&mut self, student: &str, reports: Vec<Report>) {
        let path = self.folder.join(usual_name(student));
        if !create_file(&path, with_reports("", &reports).as_bytes()).unwrap_or(false) {
            self.waiting.push((student.into(), reports));
        }
    }

    /// Updates the files that were there already, and says which files to hand back.
    pub fn close(self) -> Result<(), Failure> {
        let (mut failure, mut with_earlier, mut exceptions) = (None, 0, Vec::new());
        for (student, reports) in &self.waiting {
            match self.update(student, reports) {
                Ok((path, text)) => {
                    with_earlier += usize::from(text.contains(START_OF_EARLIER.trim_end()));
                    let usual = self.folder.join(usual_name(student));
                    if path != usual {
                        let (usual, path) = (shown(&usual), shown(&path));
                        exceptions.push(format!(
                            "{usual} is not a report, and was left alone. Hand back {path} instead."
                        ));
                    }
                }
                // A report that cannot be written must not cost the others theirs.
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        tell(format_args!(
            "\nHand back {} to each student.",
            shown(&self.folder.join("STUDENT.txt"))
        ));
        if with_earlier > 0 {
            tell(format_args!(
                "In {}, an earlier report is kept below the new one, since it may have your comments.",
                counted(with_earlier, "file")
            ));
        }
        exceptions.into_iter().for_each(tell);
        failure.map_or(Ok(()), Err)
    }

    /// Gives the file that has the reports now, and its text.
    fn update(&self, student: &str, reports: &[Report]) -> Result<(PathBuf, String), Failure> {
        let stem = file_name_for(student);
        let numbered = (2..).map(|number| format!("{stem}.report-{number}.txt"));
        let spare_names = [format!("{stem}.report.txt")].into_iter().chain(numbered);
        let free_names = spare_names.filter(|name| !self.reserved.contains(&name.to_lowercase()));
        for name in [usual_name(student)].into_iter().chain(free_names) {
            let path = self.folder.join(name);
            let earlier = read_reports(&path);
            let text = with_reports(earlier.as_deref().unwrap_or_default(), reports);
            if earlier.is_some() {
                write_bytes(&path, &text)?;
            } else if !create_file(&path, text.as_bytes())? {
                continue;
            }
            return Ok((path, text));
        }
        unreachable!("the names never end")
    }
}

fn usual_name(student: &str) -> String {
    file_name_for(student) + ".txt"
}

fn with_reports(file: &str, reports: &[Report]) -> String {
    reports.iter().fold(file.into(), |text, report| with_report(&text, report))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(subject: &str, verdict: &str) -> Report {
        let text = format!("File: a.py\n\n{subject}: {verdict}\n");
        Report { subject: subject.into(), text, is_marked: true }
    }

    #[test]
    fn an_unchanged_report_is_replaced_and_the_words_around_it_stay() {
        let around = |verdict| {
            let [clamp, blur] = [report("clamp", verdict), report("blur", "ok")];
            format!("Hello. {} Good.\n{}Bye.", clamp.sealed().trim_end(), blur.sealed())
        };
        assert_eq!(with_report(&around("wrong"), &report("clamp", "ok")), around("ok"));
    }

    #[test]
    fn other_ends_of_lines_are_no_change() {
        let saved_on_windows = report("clamp", "wrong").sealed().replace('\n', "\r\n");
        assert!(!with_report(&saved_on_windows, &report("clamp", "ok")).contains("wrong"));
    }

    #[test]
    fn an_edited_report_is_kept_once_below_the_newest() {
        let edited = report("clamp", "wrong").sealed().replace("wrong", "wrong, but close");
        let again = with_report(&edited, &report("clamp", "error"));
        let newest = report("clamp", "ok");
        assert_eq!(with_report(&again, &newest), with_report(&edited, &newest));
        assert!(again.starts_with(&report("clamp", "error").sealed()));
        assert!(again.contains("wrong, but close"));
    }

    #[test]
    fn a_failure_of_the_judge_replaces_nothing() {
        let earlier = report("clamp", "ok").sealed();
        let failed = Report { is_marked: false, ..report("clamp", "not-marked") };
        assert_eq!(with_report(&earlier, &failed), earlier);
    }
}
