//! `veclife run`: evolve a field, then print its population or the field itself.

mod gif;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use veclife_formats::ensure_not_empty;
use veclife_system::arguments::from_one_to;
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::output::{extension, print, write_file};

use crate::cli::engine::EngineArgs;
use crate::cli::input::{InputArgs, failure};
use crate::cli::progress::with_bar;
use crate::methods::run::Run;
use crate::{Error, Field, OutputFormat};
use gif::Animation;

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

/// What `-o` asks for.
#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Final(OutputFormat),
    Gif,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let kind = args.output.as_deref().map(file_kind).transpose()?;
    check_usage(args, kind)?;
    if let Some(path) = &args.output {
        args.input.protect_from(path)?;
    }
    let usual_k = if kind == Some(FileKind::Gif) { 100 } else { 1 };
    let (input, k) = args.input.load_with_k(args.k, usual_k)?;
    let mut field = input.field;
    drop(input.grey);

    let evolve = |field: &mut Field| {
        with_bar(k, |progress| field.evolve_while(k, args.engine.options(), progress));
    };
    let write = |field: &Field, format, out: &mut dyn Write| {
        veclife_formats::write(field.cells(), format, args.scale.unwrap_or(1), out)
    };
    // The file is opened first, so that a bad path is known before a long run.
    match args.output.as_deref().zip(kind) {
        Some((path, FileKind::Gif)) => write_file(path, |out| animate(&mut field, k, args, out))?,
        Some((path, FileKind::Final(format))) => write_file(path, |out| {
            evolve(&mut field);
            write(&field, format, out)
        })?,
        None => evolve(&mut field),
    }
    match args.to {
        Some(format) => write(&field, format, &mut io::stdout().lock()).map_err(failure),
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

fn animate(field: &mut Field, k: usize, args: &Args, out: &mut dyn Write) -> Result<(), Error> {
    ensure_not_empty(field.cells())?;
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
        let (mut done, every) = (0, args.every.unwrap_or(1));
        animation.add(field)?;
        let mut run = Run::new(field, args.engine.options(), every.min(k));
        while done < k {
            let stride = every.min(k - done);
            run.advance(stride, &mut |more| progress(done + more));
            done += stride;
            animation.add(run.unpack())?;
        }
        animation.finish()
    })
}
