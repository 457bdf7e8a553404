//! Working out what a program does from the numbers that it prints.
//!
//! Nothing is believed because it fits. A model must go on to predict fresh probes, and a
//! condition must pass an experiment: the program fails with it, and is right once it is removed.
//!
//! The search tries each ordinary slip, and then each pair. If none fits, it asks more probes, and
//! tries any rule, weights and edges. Of the models that fit, the shortest to describe is taken.

use std::collections::HashMap;

use veclife_mistakes::Case;
use veclife_mistakes::model::{Kind, Model, Sides};
use veclife_mistakes::search::{Clue, Reach, fitting};

use super::condition::{Condition, outside};
use super::probes::Probes;
use super::program::{Program, Trial};

/// How often a model may be refuted before the search ends.
const MOST_ROUNDS: usize = 6;
/// How many probes are made up to choose from, and how many of them are asked.
const POOL: usize = 64;
const MOST_CHALLENGES: usize = 10;
/// A model must predict this many fresh probes, and more for each of its mistakes.
const FRESH: usize = 6;
const FRESH_PER_KIND: usize = 3;
/// A twin that takes this much longer to describe is not worth a mention.
const FAR_FETCHED: usize = 4;

/// What the probes established. The default is nothing.
#[derive(Default)]
pub struct Inference {
    pub description: Option<Description>,
    /// The program gives no answer under this condition, and does answer otherwise.
    pub unanswered: Option<Condition>,
    /// The program was too slow for all the probes that were needed.
    pub was_cut_short: bool,
}

pub struct Description {
    pub model: Model,
    /// Other models that no probe could tell from this one.
    pub twins: Vec<Model>,
    /// Under this condition the program is wrong in a way that the model does not predict.
    pub exception: Option<Condition>,
}

pub fn infer(program: &mut Program, seed: u64) -> Inference {
    let (probes, avoided, known) = (Probes::new(seed), Vec::new(), HashMap::new());
    let mut inquiry = Inquiry { program, probes, avoided, known };
    let unanswered = inquiry.condition_for(Fault::NoAnswer);
    inquiry.avoided.extend(unanswered);
    let survey = inquiry.probes.survey();
    inquiry.ask_all(survey);
    let description = inquiry.describe();
    Inference { description, unanswered, was_cut_short: program.is_out_of_time() }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    NoAnswer,
    DiffersFrom(Model),
}

impl Fault {
    fn is_in(self, trial: &Trial) -> bool {
        match self {
            Fault::NoAnswer => trial.is_unanswered(),
            Fault::DiffersFrom(model) if model.is_right() => trial.is_wrong(),
            Fault::DiffersFrom(model) => {
                trial.number.is_some_and(|number| number != trial.case.answer_of(model))
            }
        }
    }

    /// How many pairs of probes must show the fault, and how many may fail to. A wrong count can
    /// come and go by chance, so it takes more.
    fn pairs(self) -> (usize, usize) {
        match self {
            Fault::NoAnswer => (3, 0),
            Fault::DiffersFrom(_) => (5, 3),
        }
    }
}

/// How a model fared on new probes.
enum Outcome {
    Predicted,
    Refuted,
    TooFewAnswers,
}

struct Inquiry<'a, 'b> {
    program: &'a mut Program<'b>,
    probes: Probes,
    /// No probe meets these conditions, and no trial that does is used.
    avoided: Vec<Condition>,
    /// Whether each trial has a fault. The heavy tests are slow to simulate.
    known: HashMap<(Fault, usize), bool>,
}

impl Inquiry<'_, '_> {
    fn ask(&mut self, case: Case) -> Option<&Trial> {
        self.program.ask(outside(&self.avoided, case))
    }

    fn ask_all(&mut self, cases: Vec<Case>) {
        for case in cases {
            self.ask(case);
        }
    }

    /// Whether any trial has the fault, leaving out those that meet a condition.
    fn has_seen(&mut self, fault: Fault, except: Option<Condition>) -> bool {
        let mut latest_first = self.program.trials.iter().enumerate().rev();
        latest_first.any(|(index, trial)| {
            !except.is_some_and(|condition| condition.holds(&trial.case))
                && *self.known.entry((fault, index)).or_insert_with(|| fault.is_in(trial))
        })
    }

    /// The program's mistakes everywhere, or else everywhere but under one condition.
    fn describe(&mut self) -> Option<Description> {
        let numbers = || self.program.trials.iter().filter_map(|trial| trial.number);
        // Too many different programs always print the same number.
        if numbers().min() == numbers().max() {
            return None;
        }
        let right = || Description { model: Model::default(), twins: Vec::new(), exception: None };
        if !self.program.trials.iter().any(Trial::is_wrong) {
            return Some(right());
        }
        let best = self.confirmed(Reach::TwoSlips).or_else(|| {
            let probes = self.probes.closer_survey();
            self.ask_all(probes);
            self.confirmed(Reach::WholeFamily)
        });
        let best = best.unwrap_or_else(right);
        let fault = Fault::DiffersFrom(best.model);
        // The heavy tests played no part so far.
        if !self.has_seen(fault, None) {
            return Some(best);
        }
        if let Some(condition) = self.condition_for(fault) {
            return Some(Description { exception: Some(condition), ..best });
        }
        use Condition::{Near, NoGenerations, NotSquare, SecondGeneration, Thin};
        let exceptions = [Thin, NoGenerations, NotSquare, Near(Sides::ALL), SecondGeneration];
        exceptions.into_iter().find_map(|exception| self.describe_apart_from(exception))
    }

    fn describe_apart_from(&mut self, exception: Condition) -> Option<Description> {
        self.avoided.push(exception);
        let found = self.confirmed(Reach::OneSlip);
        self.avoided.pop();
        let found = found.filter(|found| !found.model.is_right())?;
        let exception = self.establish(exception, Fault::DiffersFrom(found.model))?;
        Some(Description { exception: Some(exception), ..found })
    }

    /// The shortest model that fits the light trials and then predicts fresh probes.
    fn confirmed(&mut self, reach: Reach) -> Option<Description> {
        let mut fits = Vec::new();
        for _ in 0..MOST_ROUNDS {
            fits = fitting(self.clues(), &fits, reach);
            let (&model, rivals) = fits.split_first()?;
            let Some(twins) = self.challenge(model, rivals) else { continue };
            match self.confirm(model) {
                Outcome::Predicted => {
                    return Some(Description {
                        model,
                        twins: notable(model, twins),
                        exception: None,
                    });
                }
                Outcome::Refuted => {}
                Outcome::TooFewAnswers => return None,
            }
        }
        None
    }

    fn clues(&self) -> Vec<Clue<'_>> {
        let is_usable = |trial: &&Trial| {
            (trial.case.k <= 1 || !trial.case.is_heavy())
                && !self.avoided.iter().any(|condition| condition.holds(&trial.case))
        };
        let usable = self.program.trials.iter().filter(is_usable);
        usable
            .filter_map(|trial| Some(Clue { case: &trial.case, printed: trial.number? }))
            .collect()
    }

    /// Asks the probes on which the rivals disagree with the model. Gives the rivals that are
    /// left, or `None` if the model is refuted.
    fn challenge(&mut self, model: Model, rivals: &[Model]) -> Option<Vec<Model>> {
        let mut pool: Vec<Case> = (0..POOL - 2).map(|_| self.probes.small()).collect();
        pool.extend([self.probes.long(), self.probes.long()]);
        let pool: Vec<Case> = pool.into_iter().map(|case| outside(&self.avoided, case)).collect();
        let predicted: Vec<i64> = pool.iter().map(|case| case.answer_of(model)).collect();
        // For each rival, one bit for each probe that tells it from the model.
        let telling = |&rival: &Model| {
            let differs = |&probe: &usize| pool[probe].answer_of(rival) != predicted[probe];
            (rival, (0..POOL).filter(differs).fold(0u64, |bits, probe| bits | 1 << probe))
        };
        let mut rivals: Vec<(Model, u64)> = rivals.iter().map(telling).collect();
        for _ in 0..MOST_CHALLENGES {
            let Some(&(_, shortest)) = rivals.iter().find(|(_, bits)| *bits != 0) else { break };
            let rivals_told =
                |probe: &usize| rivals.iter().filter(|(_, bits)| bits >> probe & 1 == 1).count();
            let probe =
                (0..POOL).filter(|probe| shortest >> probe & 1 == 1).max_by_key(rivals_told)?;
            match self.program.ask(pool[probe].clone()).and_then(|trial| trial.number) {
                Some(number) if number != predicted[probe] => return None,
                Some(_) => rivals.retain(|(_, bits)| bits >> probe & 1 == 0),
                None => rivals.iter_mut().for_each(|(_, bits)| *bits &= !(1 << probe)),
            }
        }
        Some(rivals.into_iter().map(|(rival, _)| rival).collect())
    }

    /// Asks probes that played no part in the fit: some of any sort, and for each of the model's
    /// mistakes some whose answer depends on it.
    fn confirm(&mut self, model: Model) -> Outcome {
        let for_each_kind = model.kinds().map(|kind| (Some(kind), FRESH_PER_KIND));
        for (kind, needed) in [(None, FRESH)].into_iter().chain(for_each_kind) {
            let mut predicted = 0;
            for attempt in 0..4 * needed {
                let probe = match kind {
                    Some(kind) => self.probe_showing(model, kind),
                    None if attempt % 2 == 0 => Some(self.probes.long()),
                    None => Some(self.probes.small()),
                };
                let Some(trial) = probe.and_then(|probe| self.ask(probe)) else { break };
                if Fault::DiffersFrom(model).is_in(trial) {
                    return Outcome::Refuted;
                }
                predicted += usize::from(trial.number.is_some());
                if predicted == needed {
                    break;
                }
            }
            if predicted < needed {
                return Outcome::TooFewAnswers;
            }
        }
        Outcome::Predicted
    }

    fn probe_showing(&mut self, model: Model, kind: Kind) -> Option<Case> {
        let probes = (0..230).map(|attempt| match attempt {
            0..200 => self.probes.small(),
            200..210 => self.probes.long(),
            210..226 => self.probes.crowded(8),
            _ => self.probes.crowded(16),
        });
        let shows = |case: &Case| case.answer_of(model) != case.answer_of(model.without(kind));
        probes.map(|case| outside(&self.avoided, case)).find(shows)
    }

    fn condition_for(&mut self, fault: Fault) -> Option<Condition> {
        Condition::ALL.into_iter().find_map(|condition| self.establish(condition, fault))
    }

    /// The condition, or a narrower one, if it is what brings the fault on.
    fn establish(&mut self, condition: Condition, fault: Fault) -> Option<Condition> {
        if !self.brings_on(condition, fault) {
            return None;
        }
        let Condition::Near(mut sides) = condition else { return Some(condition) };
        for side in Sides::ALL.iter() {
            let fewer = Condition::Near(sides.toggled(side));
            if self.is_right_without(fewer, fault, 3) {
                sides = sides.toggled(side);
            }
        }
        let narrower = Condition::Near(sides);
        let is_narrower = narrower != condition && self.brings_on(narrower, fault);
        Some(if is_narrower { narrower } else { condition })
    }

    fn brings_on(&mut self, condition: Condition, fault: Fault) -> bool {
        if self.has_seen(fault, Some(condition)) || !self.has_seen(fault, None) {
            return false;
        }
        let (mut needed, mut allowed) = fault.pairs();
        while needed > 0 {
            let example = outside(&self.avoided, self.probes.meeting(condition));
            if !self.is_right_on(condition.removed_from(&example), fault) {
                return false;
            }
            match self.ask(example).map(|trial| fault.is_in(trial)) {
                Some(true) => needed -= 1,
                Some(false) if allowed > 0 => allowed -= 1,
                _ => return false,
            }
        }
        true
    }

    fn is_right_without(&mut self, condition: Condition, fault: Fault, probes: usize) -> bool {
        (0..probes).all(|_| {
            let example = self.probes.meeting(condition);
            self.is_right_on(condition.removed_from(&example), fault)
        })
    }

    fn is_right_on(&mut self, case: Case, fault: Fault) -> bool {
        self.ask(case).is_some_and(|trial| trial.number.is_some() && !fault.is_in(trial))
    }
}

/// The twins that are another story, and not the same one with something harmless added.
fn notable(model: Model, twins: Vec<Model>) -> Vec<Model> {
    let mut told: Vec<Model> = Vec::new();
    for twin in twins.into_iter().filter(|twin| twin.length() < model.length() + FAR_FETCHED) {
        let extends = |other: &Model| other.kinds().all(|kind| twin.kinds().any(|own| own == kind));
        if (twin.length() == model.length() || !extends(&model)) && !told.iter().any(extends) {
            told.push(twin);
        }
    }
    told
}
