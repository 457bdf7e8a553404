//! `veclife bench`: times the ladder on this machine.

use veclife_formats::DEFAULT_MAX_CELLS;
use veclife_system::arguments::from_one_to;
use veclife_system::failure::Failure;
use veclife_system::output::print;

use super::{Contest, report};
use crate::cli::input::{failure, size};
use crate::cli::progress::with_bar;
use crate::tools::timing::clock;
use crate::{Method, ReadOptions, demos};

#[derive(clap::Args)]
pub struct Args {
    /// The size of the random, half-full field
    #[arg(long, value_name = "HxW", default_value = "600x600", value_parser = size)]
    size: (usize, usize),
    /// Generations
    #[arg(short, long = "generations", value_name = "N", default_value_t = 100)]
    #[arg(value_parser = from_one_to(u32::MAX))]
    k: usize,
    /// The methods to time, with commas between [default: all]
    #[arg(long, value_name = "M", value_delimiter = ',', ignore_case = true)]
    methods: Vec<Method>,
    /// The most threads that `bits` may use [default: all cores]
    #[arg(long, value_name = "N", value_parser = from_one_to(u32::MAX))]
    threads: Option<usize>,
    /// Times to run each method [default: up to 15, within 6 seconds]
    #[arg(long, value_name = "N", value_parser = from_one_to(1_000_000))]
    rounds: Option<usize>,
    /// The field's seed, as for --soup
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Refuse a field with more cells than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CELLS)]
    max_cells: u64,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let options = ReadOptions::default().max_cells(args.max_cells);
    let start = &demos::soup(args.size, args.seed, &options).map_err(failure)?.field;
    let methods = if args.methods.is_empty() { Method::ALL } else { &args.methods };
    let (k, threads) = (args.k, args.threads.unwrap_or(0));
    let contest = Contest { start, k, methods, threads, rounds: args.rounds };
    let bench = with_bar(methods.len() * k, |progress| contest.run(&clock(), progress)).map_err(
        |method| {
            Failure::Input(format!(
                "{method} and {} gave different fields: a bug in veclife",
                methods[0]
            ))
        },
    )?;
    print(&if args.json { report::json(&bench) } else { report::table(&bench) })
}
