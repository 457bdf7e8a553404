//! Builds a user's function as a library that Python can load, and keeps it in the cache.

use std::env::consts::{ARCH, DLL_SUFFIX, OS};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use veclife_common::wording::printable;
use veclife_system::execution::Ending;
use veclife_system::failure::shown;
use veclife_system::output::create_file;
use veclife_system::process::execute;

use super::cargo::{self, Libraries};
use super::files::Files;
use super::program::{self, SOURCE};
use super::{ALONE, compiled_text, crates_for, diagnostics};
use crate::protocol::Problem;
use crate::runner::{Scratch, Tools, cache, compiling};
use crate::source::{Source, is_identifier};

/// What the compiler calls the folder of the modules. crates/course/harness/port.rs knows it too.
const MODULE_FOLDER: &str = "veclife-modules";
/// As `compare` times it, but with the line numbers that lead a panic back to the user's code.
const FLAGS: &[&str] =
    &["--crate-type=cdylib", "-Copt-level=3", "-Ccodegen-units=1", "-Cdebuginfo=line-tables-only"];

/// One function in a file of Rust.
pub struct Port {
    source: Source,
    function: String,
    files: Files,
}

/// Why there is no library.
pub enum NotBuilt {
    /// The compiler's errors.
    Errors(Vec<String>),
    Trouble(String),
}

impl From<String> for NotBuilt {
    fn from(message: String) -> NotBuilt {
        NotBuilt::Trouble(message)
    }
}

impl Port {
    /// It only reads files, so any process may call it.
    pub fn read(path: &Path, function: &str) -> Result<Port, String> {
        if !is_identifier(function) {
            return Err(format!("found {function:?}, expected the name of a function"));
        }
        let source = Source::read(path)?;
        let files = Files::read(&source.text, source.folder().as_deref());
        Ok(Port { source, function: function.into(), files })
    }

    /// The patterns of its parameters, if the files show them.
    pub fn parameters(&self) -> Vec<String> {
        self.files.parameters(&self.function)
    }

    /// Where it is once it has been built. The name depends on all that goes into it.
    pub fn library(&self) -> PathBuf {
        let code = self.code("");
        let name = format!("{}{DLL_SUFFIX}", cache::digest((&self.files, code, FLAGS, OS, ARCH)));
        cache::folder_for(&crates_for(&self.files).project()).join("ports").join(name)
    }

    fn file_name(&self) -> String {
        printable(&self.source.path.file_name().unwrap_or_default().to_string_lossy())
    }

    fn code(&self, text: &str) -> String {
        program::for_python(&self.function, text, &self.file_name())
    }

    /// It takes over the process's signals and children, as a check does. Several processes may
    /// build one port at once: the library appears whole, and the first one stays.
    pub fn build(&self) -> Result<(), NotBuilt> {
        let libraries = cargo::build(crates_for(&self.files))?;
        let (scratch, library) = (Scratch::new()?, self.library());
        let built = scratch.folder().join(library.file_name().unwrap_or_default());
        let text = compiled_text(&self.source);
        let compile = |code: &str, flags| self.compile(code, flags, &built, &libraries, &scratch);
        if let Some(stderr) = compile(&self.code(&text), FLAGS)? {
            // Without our code at its end, every error is about the user's own.
            return Err(match compile(&text, ALONE)? {
                Some(stderr) => self.errors(&stderr),
                None => self.why_not_callable(&stderr),
            });
        }
        if Port::read(&self.source.path, &self.function)?.files != self.files {
            return Err("a file was changed during the build; try again".to_owned().into());
        }
        // On Windows the line numbers are in a file of their own.
        for extension in ["pdb", &DLL_SUFFIX[1..]] {
            if let Ok(bytes) = fs::read(built.with_extension(extension)) {
                let path = library.with_extension(extension);
                create_file(&path, &bytes).map_err(|_| format!("cannot write {}", shown(&path)))?;
            }
        }
        Ok(())
    }

    /// Gives what the compiler said, if it failed.
    fn compile(
        &self,
        code: &str,
        flags: &[&str],
        output: &Path,
        libraries: &Libraries,
        scratch: &Scratch,
    ) -> Result<Option<String>, String> {
        scratch.write(SOURCE, code)?;
        let mut rustc = libraries.rustc();
        rustc.current_dir(scratch.folder()).args(flags).args([SOURCE, "-o"]).arg(output);
        if let Some(folder) = self.source.folder() {
            rustc.arg(format!("--remap-path-prefix={}={MODULE_FOLDER}", folder.display()));
        }
        let execution = execute(rustc, "", compiling(Tools::default().limits()));
        match execution.ending {
            Ending::Exited => Ok(None),
            Ending::Crashed(_) => Ok(Some(execution.stderr)),
            Ending::NotStarted(why) => Err(format!("cannot start rustc ({why})")),
            _ => Err("rustc needed too much time or memory".into()),
        }
    }

    fn errors(&self, stderr: &str) -> NotBuilt {
        let with_real_names = |text: &str| {
            let text = text.replace(&format!("{MODULE_FOLDER}{MAIN_SEPARATOR}"), "");
            let text = text.replace(&format!(" {SOURCE}:"), &format!(" {}:", self.file_name()));
            Vec::from_iter(text.lines().map(printable)).join("\n")
        };
        NotBuilt::Errors(match &diagnostics::read(stderr)[..] {
            // An error in a module, or from the linker.
            [] => vec![with_real_names(stderr)],
            problems => problems.iter().map(|problem| with_real_names(&problem.message)).collect(),
        })
    }

    fn why_not_callable(&self, stderr: &str) -> NotBuilt {
        let (function, lines) = (&self.function, self.source.text.lines().count());
        // Some errors, such as a constant that overflows, come only when code is generated.
        let in_our_code =
            diagnostics::read(stderr).into_iter().find(|error| error.line > Some(lines));
        let Some(Problem { message, .. }) = in_our_code else { return self.errors(stderr) };
        let error = printable(message.lines().next().unwrap_or_default());
        NotBuilt::Trouble(match error.contains("E0425") {
            true => format!("the file has no function `{function}`"),
            false => format!(
                "Python cannot call `{function}`. It cannot be generic, and it must take and \
                 return numbers, arrays or tuples.\n{error}"
            ),
        })
    }
}
