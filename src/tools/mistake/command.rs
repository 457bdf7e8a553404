//! `veclife mistake`: a classic mistake beside the right answer.

use veclife_common::text;
use veclife_mistakes::Mistake;
use veclife_system::failure::Failure;
use veclife_system::output::{colour, print};

use super::{compare, example, page};
use crate::cli::input::InputArgs;
use crate::cli::progress::with_bar;

#[derive(clap::Args)]
#[command(after_help = "With no input, it picks a field that shows the mistake.")]
pub struct Args {
    /// The mistake to make; leave it out for the list
    #[arg(ignore_case = true)]
    name: Option<Mistake>,
    /// Generations [default: the judge header's k, else 1]
    #[arg(short, long = "generations", value_name = "N")]
    k: Option<usize>,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let Some(mistake) = args.name else {
        return print(&page::list());
    };
    let input = args.input.load_for_lesson(args.k.unwrap_or(1), || example(mistake))?;
    let k = args.k.or(input.generations).unwrap_or(1);
    let comparison = with_bar(k, |progress| compare(mistake, &input.field, k, progress));
    print(&text::draw(&page::page(&comparison), colour()))
}
