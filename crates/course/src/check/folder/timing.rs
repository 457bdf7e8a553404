//! The optimised run: a few large inputs are compared, and the costs are measured.

use super::{Check, Trial};
use crate::Language;
use crate::check::costs::{self, Costs, Resource, Stretch, Waste};
use crate::check::finding::{Finding, Stop};
use crate::exercise::manifest::Needs;
use crate::exercise::{RECORDED_COSTS, SolutionCosts};
use crate::protocol::{Batch, Case, Cost, Handle, Who};
use crate::runner::Build;

/// The cells of the input on which the optimised answer is compared once more. It is a prime, so
/// that chunks of every size leave a remainder.
const COMPARED_CELLS: usize = 5119;
/// The cells of the timed input, on which a loop in Python still ends in a moment.
const TIMED_CELLS: usize = 20_480;

pub struct Timing {
    /// The answer's costs before and after each stretch.
    stretched: Vec<(Stretch, [Cost; 2])>,
    /// The solution's costs at those same sizes.
    our_stretched: Vec<[Cost; 2]>,
    pub timed: Case,
    /// On the timed input, which is the largest. The answer may have passed a limit there.
    pub costs: Result<Costs, Stop>,
}

impl Timing {
    pub fn waste(&self) -> Option<Waste> {
        let mut both = self.stretched.iter().zip(&self.our_stretched);
        both.find_map(|((stretch, yours), ours)| costs::waste(stretch, *yours, *ours))
    }

    pub fn solution_costs(self) -> Result<SolutionCosts, Stop> {
        let Costs { the_loop, yours, solution } = self.costs?;
        Ok(SolutionCosts {
            stretched: self.our_stretched,
            timed: solution.unwrap_or(yours),
            the_loop,
        })
    }
}

/// The jobs that measure the answer and the solution on one input.
struct Race {
    case: Case,
    yours: Handle<Cost>,
    /// A course that was handed out has no solution.
    solution: Option<Handle<Cost>>,
}

impl Check<'_> {
    pub(super) fn time(&mut self) -> Result<Timing, Stop> {
        let has_solution = self.exercise.solution(self.language).is_some();
        let stretches = match self.manifest.needs {
            Needs::WholeArrays => self.cases.stretches(),
            _ => Vec::new(),
        };
        let mut batch = Batch::default();
        let trials = self.large_trials(&mut batch, &stretches);
        let race = |batch: &mut Batch, case: &Case| Race {
            yours: batch.cost(Who::Yours, case, true),
            solution: has_solution.then(|| batch.cost(Who::Solution, case, true)),
            case: case.clone(),
        };
        let races =
            stretches.iter().map(|(_, cases)| cases.each_ref().map(|case| race(&mut batch, case)));
        let races = Vec::from_iter(races);
        let timed = self.cases.of_size(self.timed_cells());
        let the_loop = batch.cost(Who::Loop, &timed, true);
        let last_race = race(&mut batch, &timed);
        let replies = self.runner.run(Build::Optimised, &batch)?;

        self.find_large_failure(&trials, &replies)?;
        let yours = |race: &Race| self.reply(&replies, race.yours, &race.case);
        let ours = |race: &Race| race.solution.map(|job| self.our_reply(&replies, job)).transpose();
        let (mut stretched, mut our_stretched) = (Vec::new(), Vec::new());
        for ((stretch, _), [small, large]) in stretches.into_iter().zip(&races) {
            stretched.push((stretch, [yours(small)?, yours(large)?]));
            our_stretched.extend(ours(small)?.zip(ours(large)?).map(<[Cost; 2]>::from));
        }
        let the_loop = self.our_reply(&replies, the_loop);
        let mut solution = None;
        if let (false, Ok(the_loop)) = (has_solution, &the_loop) {
            let recorded = self.recorded_costs(*the_loop, stretched.len())?;
            (our_stretched, solution) = (recorded.stretched, Some(recorded.timed));
        }
        let costs = the_loop.and_then(|the_loop| {
            Ok(Costs {
                the_loop,
                yours: yours(&last_race)?,
                solution: ours(&last_race)?.or(solution),
            })
        });
        Ok(Timing { stretched, our_stretched, timed, costs })
    }

    pub(super) fn wasteful(&mut self, mut waste: Waste) -> Stop {
        if waste.resource == Resource::Time {
            waste.with_odd_rows = self.gain_from_odd_rows(&waste);
        }
        Finding::Wasteful(waste).into()
    }

    /// Where a row's length is a power of two, a column's values compete for a few places in the
    /// cache. Slightly longer rows end that, and take away no work.
    fn gain_from_odd_rows(&mut self, waste: &Waste) -> Option<Cost> {
        let mut stretches = self.cases.stretches_with(7).into_iter();
        let (stretch, [_, case]) = stretches.find(|(stretch, _)| stretch.name == waste.size)?;
        case.iter().find(|value| value.shape.len() > 1)?;
        let mut batch = Batch::default();
        let job = batch.cost(Who::Yours, &case, true);
        let cost = self.runner.run(Build::Optimised, &batch).ok()?.get(job).ok()?;
        costs::ends_the_waste(&stretch, waste, cost).then_some(cost)
    }

    fn timed_cells(&self) -> usize {
        match (self.language, self.manifest.needs) {
            (Language::Rust, _) => 4 * TIMED_CELLS,
            // Here all three functions may be loops in Python.
            (Language::Numpy, Needs::RightAnswers) => TIMED_CELLS / 4,
            (Language::Numpy, _) => TIMED_CELLS,
        }
    }

    fn large_trials(&self, batch: &mut Batch, stretches: &[(Stretch, [Case; 2])]) -> Vec<Trial> {
        let compared = self.cases.of_size(COMPARED_CELLS);
        // The solution stands in for the loop where that would be slow in Python.
        let has_solution = self.exercise.solution(self.language).is_some();
        let quick = if has_solution { Who::Solution } else { Who::Loop };
        let mut cases = vec![(Who::Loop, compared.clone())];
        if has_solution {
            cases.extend(stretches.iter().map(|(_, [_, large])| (Who::Solution, large.clone())));
        }
        cases.extend(self.cases.large_bright_picture().map(|case| (quick, case)));
        cases.push((quick, self.cases.high_only_at_the_end(compared)));
        let trial = |(who, case)| Trial {
            ours: batch.call(who, &case),
            yours: batch.call(Who::Yours, &case),
            case,
        };
        cases.into_iter().map(trial).collect()
    }

    /// What the solution cost on the teacher's computer, with its times scaled to this one.
    fn recorded_costs(&self, the_loop: Cost, stretches: usize) -> Result<SolutionCosts, Stop> {
        let recorded = self.exercise.recorded_costs(self.language);
        let recorded = recorded.filter(|recorded| recorded.stretched.len() == stretches).ok_or_else(|| {
            format!("{RECORDED_COSTS} of {} does not fit its exercise.toml. Hand the course out again", self.name())
        })?;
        let slowness = the_loop.seconds / recorded.the_loop.seconds;
        let scaled = |cost: Cost| Cost { seconds: cost.seconds * slowness, ..cost };
        let stretched = recorded.stretched.iter().map(|costs| costs.map(scaled)).collect();
        Ok(SolutionCosts { stretched, timed: scaled(recorded.timed), the_loop })
    }
}
