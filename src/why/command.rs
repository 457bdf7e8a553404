//! `veclife why`: experiments about speed, run on this machine.

use clap::builder::{PossibleValue, PossibleValuesParser};
use veclife_system::failure::{Failure, tell};
use veclife_system::output::{colour, print};

use super::report;
use super::{Cause, EXPERIMENTS, Experiment, Measurement, Trial};
use crate::tools::timing::clock;

#[derive(clap::Args)]
pub struct Args {
    /// The experiment to show and run; leave it out to run them all
    #[arg(value_parser = names(), ignore_case = true)]
    name: Option<String>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// For notebooks/controls.py; not API
    #[arg(long, hide = true, value_delimiter = ',', requires = "json")]
    without: Vec<Cause>,
}

fn names() -> PossibleValuesParser {
    let value = |it: &Experiment| PossibleValue::new(it.name).help(it.change);
    PossibleValuesParser::new(EXPERIMENTS.iter().map(value))
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if cfg!(debug_assertions) {
        tell("note: this build has debug checks, which change the results; use a release build");
    }
    let asked =
        |name: &str| args.name.as_ref().is_none_or(|asked| asked.eq_ignore_ascii_case(name));
    let chosen: Vec<_> = EXPERIMENTS.iter().filter(|it| asked(it.name)).collect();
    let measure = |experiment| measure(experiment, &args.without);
    if args.json {
        let results = chosen.iter().map(|&experiment| Ok((experiment, measure(experiment)?)));
        print(&report::json(&results.collect::<Result<Vec<_>, Failure>>()?))
    } else if let [experiment] = chosen[..] {
        print(&report::introduction(experiment, colour()))?;
        print(&report::conclusion(experiment, &measure(experiment)?))
    } else {
        print(&report::header())?;
        for experiment in chosen {
            print(&report::row(experiment, &measure(experiment)?))?;
        }
        print(report::FOOTER)
    }
}

fn measure(experiment: &Experiment, without: &[Cause]) -> Result<Measurement, Failure> {
    (experiment.race)(Trial { clock: &clock(), without }).map_err(|_| {
        let name = experiment.name;
        Failure::Input(format!("the two functions of {name} disagree: a bug in veclife"))
    })
}
