//! The CSV of marks. Whatever is marked survives a Ctrl-C, and so do the marks of an earlier run.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use veclife_system::failure::{Failure, shown, tell};
use veclife_system::interrupt::{Cleanup, locked};
use veclife_system::output::{create_file, write_bytes};

use crate::report::class::{Marks, Student};

pub struct Sheet {
    /// It is taken when the sheet is closed, or by a signal.
    open: Arc<Mutex<Option<Open>>>,
    _on_signal: Cleanup,
}

struct Open {
    header: Vec<u8>,
    /// Each with its student's place in the class.
    rows: Vec<(usize, Vec<u8>)>,
    target: Target,
}

enum Target {
    /// A stream cannot take back what it was given, so it gets all the rows at once.
    Stream(Box<dyn Write + Send>),
    /// Rows are added to `draft` as they come. That is `path` itself only if nothing was there.
    File { path: PathBuf, draft: PathBuf, file: File },
}

/// Whether a file starts as our sheets do, even after a spreadsheet has saved it.
pub fn is_sheet(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = path.is_file().then(|| File::open(path)?.take(40).read_to_end(&mut start));
    start.retain(u8::is_ascii_alphabetic);
    start.starts_with(b"studentpassed")
}

fn line(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any row");
    writer.into_inner().expect("memory takes any row")
}

/// Writes a new file such as `marks.old-1.csv`.
fn create_beside(path: &Path, word: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
    let (mut number, ending) = (1, path.extension().unwrap_or("csv".as_ref()));
    loop {
        let name = path.with_extension(format!("{word}-{number}.{}", ending.display()));
        if create_file(&name, bytes)? {
            return Ok(name);
        }
        number += 1;
    }
}

impl Target {
    fn of(path: &Path, header: &[u8]) -> Result<Target, Failure> {
        let failure = |error| Failure::in_file(path, error);
        let draft = match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => {
                return Ok(Target::Stream(Box::new(
                    File::options().write(true).open(path).map_err(failure)?,
                )));
            }
            Ok(existing) if existing.len() > 0 && !existing.permissions().readonly() => {
                create_beside(path, "unfinished", header)?
            }
            _ => write_bytes(path, header).map(|()| path.into())?,
        };
        let file = File::options().append(true).open(&draft).map_err(failure)?;
        Ok(Target::File { path: path.into(), draft, file })
    }
}

impl Open {
    fn csv(&mut self) -> Vec<u8> {
        self.rows.sort();
        self.header.iter().chain(self.rows.iter().flat_map(|(_, row)| row)).copied().collect()
    }

    fn abandon(mut self, students: usize) {
        let (csv, marked) = (self.csv(), self.rows.len());
        let place = match self.target {
            Target::File { path, draft, .. } if marked == 0 && draft != path => {
                return drop(fs::remove_file(draft));
            }
            _ if marked == 0 => return,
            Target::File { draft, .. } => format!(" Those marks are in {}.", shown(&draft)),
            Target::Stream(mut stream) => {
                let _ = stream.write_all(&csv).and_then(|()| stream.flush());
                String::new()
            }
        };
        tell(format_args!("Stopped with {marked} of {students} marked.{place}"));
    }
}

impl Sheet {
    pub fn open(
        path: Option<&Path>,
        columns: &[String],
        students: usize,
    ) -> Result<Sheet, Failure> {
        let header = line(columns);
        let target = path
            .map_or(Ok(Target::Stream(Box::new(io::stdout()))), |path| Target::of(path, &header))?;
        let open = Arc::new(Mutex::new(Some(Open { header, rows: Vec::new(), target })));
        let left = Arc::clone(&open);
        let abandon = move || locked(&left).take().map_or((), |left| left.abandon(students));
        let ((), _on_signal) = Cleanup::guard(|| Ok(((), abandon)))?;
        Ok(Sheet { open, _on_signal })
    }

    pub fn add(&self, place: usize, student: &Student, marks: &Marks) -> Result<(), Failure> {
        let Some(open) = &mut *locked(&self.open) else { return Ok(()) };
        let row = line(marks.row(student));
        if let Target::File { draft, file, .. } = &mut open.target {
            file.write_all(&row).map_err(|error| Failure::in_file(draft, error))?;
        }
        open.rows.push((place, row));
        Ok(())
    }

    pub fn close(self) -> Result<(), Failure> {
        let Some(mut open) = locked(&self.open).take() else { return Ok(()) };
        let csv = open.csv();
        let (path, draft) = match open.target {
            Target::Stream(mut stream) => {
                return Ok(stream.write_all(&csv).and_then(|()| stream.flush())?);
            }
            Target::File { path, draft, file } => {
                // Windows does not replace a file that is open.
                drop(file);
                (path, draft)
            }
        };
        if draft == path {
            return write_bytes(&path, csv);
        }
        // The teacher may have changed those marks by hand.
        let old = fs::read(&path).map_err(|error| Failure::in_file(&path, error))?;
        tell(format_args!(
            "The earlier {} is kept as {}.",
            shown(&path),
            shown(&create_beside(&path, "old", &old)?)
        ));
        write_bytes(&path, csv)?;
        fs::remove_file(&draft).map_err(|error| Failure::in_file(&draft, error))
    }
}
