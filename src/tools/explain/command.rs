//! `veclife explain`: one generation, array by array.

use std::path::PathBuf;

use veclife_common::{svg, text};
use veclife_system::arguments::from_one_to;
use veclife_system::failure::{Failure, shown};
use veclife_system::output::{colour, extension, print, write_bytes};

use super::trace::trace;
use super::{explain, page, trace_page};
use crate::EvolveOptions;
use crate::cli::input::InputArgs;
use crate::cli::progress::with_bar;
use crate::demos::Demo;
use crate::tools::window::Cell;

#[derive(clap::Args)]
#[command(after_help = "With no input, it explains the problem's first example.")]
pub struct Args {
    /// The method to show at work
    #[arg(long, value_name = "M", default_value = "slices", ignore_case = true)]
    method: Explained,
    /// Follow one cell, by row and column from 0
    #[arg(long, value_name = "R,C", value_parser = cell)]
    cell: Option<Cell>,
    /// Which generation to explain
    #[arg(short, long = "generations", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = from_one_to(u32::MAX))]
    k: usize,
    /// Also draw it as a picture
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Explained {
    /// The eight views, their sum, the masks
    Slices,
    /// The two-bit codes, cell by cell
    InPlace,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    text.split_once(',')
        .and_then(|(row, column)| row.trim().parse().ok().zip(column.trim().parse().ok()))
        .ok_or("expected a row and a column, counted from 0, such as 2,3")
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if let Some(path) = args.output.as_ref().filter(|path| extension(path) != "svg") {
        return Err(Failure::Usage(format!("{}: explain draws only .svg files", shown(path))));
    }
    if let Some(path) = &args.output {
        args.input.protect_from(path)?;
    }
    let mut field = args.input.load_for_lesson(args.k, || (Demo::Example1.field(), 1))?.field;
    let (h, w) = field.dim();
    if let Some((r, c)) = args.cell.filter(|&(r, c)| r >= h || c >= w) {
        return Err(Failure::Input(format!(
            "--cell {r},{c} is outside the {h}x{w} field, whose last cell is {},{}",
            h - 1,
            w - 1
        )));
    }
    let earlier = args.k - 1;
    with_bar(earlier, |progress| field.evolve_while(earlier, EvolveOptions::default(), progress));
    let page = match args.method {
        Explained::Slices => page::page(&explain(&field, args.cell), args.k),
        Explained::InPlace => trace_page::page(&trace(&field, args.cell), args.k),
    };
    if let Some(path) = &args.output {
        write_bytes(path, svg::draw(&page))?;
    }
    print(&text::draw(&page, colour()))
}
