//! `veclife run`: evolve a field, then print its population or the field itself.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;

use super::failure::{Failure, shown, tell};
use super::input::InputArgs;
use super::output::{extension, print, write_file};
use super::progress::with_bar;
use crate::formats::{ensure_not_empty, picture};
use crate::render::gif::{self, Animation};
use crate::{Error, EvolveOptions, Field, Method, OutputFormat};

#[derive(clap::Parser)]
pub struct Args {
    /// Generations [default: the judge header's k, else 1, or 100 for a GIF]
    #[arg(short, long = "generations", value_name = "N")]
    k: Option<usize>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Print the final field instead of its population
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<OutputFormat>,
    /// Also write the final field, in the format of the extension; .gif holds the whole run
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Pixels per cell in a PNG or GIF [default: 1, but a small GIF is enlarged]
    #[arg(long, value_name = "N", value_parser = from_one_to(1000))]
    scale: Option<usize>,
    /// Frames per second in a GIF [default: 10]
    #[arg(long, value_name = "N", value_parser = from_one_to(50))]
    fps: Option<usize>,
    /// Put only every Nth generation in a GIF, and the last [default: 1]
    #[arg(long, value_name = "N", value_parser = from_one_to(u32::MAX))]
    every: Option<usize>,
    #[command(flatten)]
    input: InputArgs,
}

/// How generations are computed.
#[derive(clap::Args)]
pub struct EngineArgs {
    /// The rung of the ladder; all give the same field
    #[arg(long, value_name = "M", value_enum, default_value_t, ignore_case = true)]
    method: Method,
    /// The most threads that `bits` may use [default: all cores]
    #[arg(long, value_name = "N", value_parser = from_one_to(u32::MAX))]
    threads: Option<usize>,
}

impl EngineArgs {
    pub fn options(&self) -> EvolveOptions {
        let options = EvolveOptions::default().method(self.method);
        options.threads(self.threads.unwrap_or(0))
    }
}

pub fn from_one_to(largest: u32) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=largest.into())
}

/// What `-o` asks for.
#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Final(OutputFormat),
    Gif,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let kind = args.output.as_deref().map(file_kind).transpose()?;
    check_usage(args, kind)?;
    let usual_k = if kind == Some(FileKind::Gif) { 100 } else { 1 };
    let (input, k) = args.input.load_with_k(args.k, usual_k)?;
    let mut field = input.field;
    drop(input.grey);

    let evolve = |field: &mut Field| {
        with_bar(k, |progress| field.evolve_reporting(k, args.engine.options(), progress));
    };
    // The file is opened first, so that a bad path is known before a long run.
    match args.output.as_deref().zip(kind) {
        Some((path, FileKind::Gif)) => write_file(path, |out| animate(&mut field, k, args, out))?,
        Some((path, FileKind::Final(format))) => write_file(path, |out| {
            evolve(&mut field);
            write(&field, format, args.scale, out)
        })?,
        None => evolve(&mut field),
    }
    match args.to {
        Some(format) => Ok(write(&field, format, args.scale, &mut io::stdout().lock())?),
        None => print(&format!("{}\n", field.population())),
    }
}

fn file_kind(path: &Path) -> Result<FileKind, Failure> {
    Ok(FileKind::Final(match extension(path).as_str() {
        "gif" => return Ok(FileKind::Gif),
        "txt" | "grid" => OutputFormat::Grid,
        "judge" | "in" => OutputFormat::Judge,
        "json" => OutputFormat::Json,
        "rle" => OutputFormat::Rle,
        "cells" => OutputFormat::Cells,
        "npy" => OutputFormat::Npy,
        "png" => OutputFormat::Png,
        _ => {
            return Err(Failure::Usage(format!(
                "{}: cannot tell the format from the extension, expected \
                 .txt .grid .judge .in .json .rle .cells .npy .png or .gif",
                shown(path)
            )));
        }
    }))
}

fn check_usage(args: &Args, kind: Option<FileKind>) -> Result<(), Failure> {
    let gif = kind == Some(FileKind::Gif);
    let png =
        [kind, args.to.map(FileKind::Final)].contains(&Some(FileKind::Final(OutputFormat::Png)));
    let binary = matches!(args.to, Some(OutputFormat::Png | OutputFormat::Npy));
    let message = if args.scale.is_some() && !gif && !png {
        "--scale is for pictures: add -o FILE.png, -o FILE.gif or --to png"
    } else if (args.fps.is_some() || args.every.is_some()) && !gif {
        "--fps and --every are for animations: add -o FILE.gif"
    } else if binary && io::stdout().is_terminal() {
        "npy and png are not text: use -o FILE, or redirect the output"
    } else {
        return Ok(());
    };
    Err(Failure::Usage(message.into()))
}

fn write(
    field: &Field,
    format: OutputFormat,
    scale: Option<usize>,
    out: &mut dyn Write,
) -> Result<(), Error> {
    match (format, scale) {
        (OutputFormat::Png, Some(scale)) => {
            ensure_not_empty(field)?;
            picture::png::write(field, scale, out)?;
            Ok(out.flush()?)
        }
        _ => crate::write(field, format, out),
    }
}

fn animate(field: &mut Field, k: usize, args: &Args, out: &mut dyn Write) -> Result<(), Error> {
    ensure_not_empty(field)?;
    let fps = args.fps.unwrap_or(10);
    let mut animation = Animation::new(out, field.dim(), args.scale, fps)?;
    if !100_usize.is_multiple_of(fps) {
        let rounded = 100.0 / f64::from(gif::delay(fps));
        tell(format_args!(
            "note: a GIF counts time in hundredths of a second, so --fps {fps} is rounded to \
             {rounded:.2} frames per second"
        ));
    }
    with_bar(k, |progress| {
        let mut done = 0;
        animation.add(field)?;
        while done < k {
            let stride = args.every.unwrap_or(1).min(k - done);
            field.evolve_reporting(stride, args.engine.options(), &|more| progress(done + more));
            done += stride;
            animation.add(field)?;
        }
        animation.finish()
    })
}
