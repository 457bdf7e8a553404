//! The CSV of marks. Whatever is marked survives a Ctrl-C.

use std::fs::{self, File};
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use veclife_system::failure::{Failure, tell};
use veclife_system::interrupt::{Cleanup, locked};
use veclife_system::output::write_bytes;

use crate::report::class::{COLUMNS, Mark};

pub struct Sheet {
    /// In name order.
    rows: Vec<(String, Mark)>,
    /// A file is replaced after each row.
    file: Option<PathBuf>,
    unfinished: Arc<Mutex<Option<Unfinished>>>,
    _on_signal: Cleanup,
}

/// What is left to do at the end, or after a signal.
struct Unfinished {
    /// A stream cannot take back what it was given, so it gets all the rows at once.
    stream: Box<dyn Write + Send>,
    csv: Vec<u8>,
    marked: usize,
}

impl Unfinished {
    fn write(&mut self) -> io::Result<()> {
        self.stream.write_all(&self.csv).and_then(|()| self.stream.flush())
    }
}

impl Sheet {
    pub fn open(path: Option<&Path>, students: usize) -> Result<Sheet, Failure> {
        let is_stream = |path| fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
        let (file, stream): (_, Box<dyn Write + Send>) = match path {
            None => (None, Box::new(io::stdout())),
            Some(path) if is_stream(path) => {
                let opened = File::options().write(true).open(path);
                (None, Box::new(opened.map_err(|error| Failure::in_file(path, error))?))
            }
            Some(path) => (Some(path.to_owned()), Box::new(io::sink())),
        };
        let unfinished = Arc::new(Mutex::new(None::<Unfinished>));
        let left = Arc::clone(&unfinished);
        let keep_the_marks = move || {
            if let Some(mut left) = locked(&left).take().filter(|left| left.marked > 0) {
                let _ = left.write();
                tell(format_args!("Stopped with {} of {students} marked.", left.marked));
            }
        };
        let ((), _on_signal) = Cleanup::guard(|| Ok(((), keep_the_marks)))?;
        *locked(&unfinished) = Some(Unfinished { stream, csv: Vec::new(), marked: 0 });
        let sheet = Sheet { rows: Vec::new(), file, unfinished, _on_signal };
        sheet.save().map(|()| sheet)
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> + Clone {
        self.rows.iter().map(|(_, mark)| mark)
    }

    pub fn add(&mut self, student: &str, mark: Mark) -> Result<(), Failure> {
        self.rows.push((student.into(), mark));
        self.rows.sort_by_cached_key(|(student, _)| (student.to_lowercase(), student.clone()));
        self.save()
    }

    fn save(&self) -> Result<(), Failure> {
        let mut csv = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut csv);
        let rows = self.rows.iter().map(|(student, mark)| mark.row(student));
        for row in [COLUMNS.map(String::from)].into_iter().chain(rows) {
            writer.write_record(row).expect("memory takes any row");
        }
        drop(writer);
        if let Some(path) = &self.file {
            write_bytes(path, &csv)?;
        }
        if let Some(unfinished) = &mut *locked(&self.unfinished) {
            (unfinished.csv, unfinished.marked) = (csv, self.rows.len());
        }
        Ok(())
    }

    pub fn close(self) -> Result<(), Failure> {
        let unfinished = mem::take(&mut *locked(&self.unfinished));
        Ok(unfinished.map_or(Ok(()), |mut unfinished| unfinished.write())?)
    }
}
