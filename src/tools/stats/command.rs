//! `veclife stats`: a row of CSV for each generation.

use std::io::{self, IsTerminal};

use veclife_system::failure::{Failure, tell};
use veclife_system::output::print;

use super::{DitherError, Generation, dither_error, generations};
use crate::cli::engine::EngineArgs;
use crate::cli::input::InputArgs;
use crate::cli::progress::with_bar;
use crate::methods::KeepGoing;

const COLUMNS: &str = "generation,population,density,births,deaths,n0,n1,n2,n3,n4,n5,n6,n7,n8";

#[derive(clap::Args)]
pub struct Args {
    /// Generations [default: the judge header's k, else 100]
    #[arg(short, long = "generations", value_name = "N")]
    k: Option<usize>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (mut input, k) = args.input.load_with_k(args.k, 100)?;
    if let Some(grey) = input.grey.take() {
        let DitherError { mean_absolute, root_mean_square } = dither_error(grey.view());
        tell(format_args!(
            "The dither, blurred 3x3, is off the grey original by {mean_absolute:.2} levels of 255 \
             on average (root mean square {root_mean_square:.2})."
        ));
    }
    let mut write_rows = |progress: KeepGoing| {
        print(&format!("{COLUMNS}\n"))?;
        for (generation, figures) in
            (0..=k).zip(generations(&mut input.field, args.engine.options()))
        {
            let Generation { population, density, births, deaths, histogram } = figures;
            let counts = histogram.map(|count| count.to_string()).join(",");
            print(&format!("{generation},{population},{density},{births},{deaths},{counts}\n"))?;
            progress(generation);
        }
        Ok(())
    };
    // On a terminal the rows are their own progress, and a bar would run into them.
    if io::stdout().is_terminal() { write_rows(&mut |_| true) } else { with_bar(k, write_rows) }
}
