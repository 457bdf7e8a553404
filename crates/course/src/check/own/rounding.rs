//! Finds out by experiment how much of a difference rounding explains.
//!
//! A function is run again with its floats moved in their last digits, and each element of its
//! answer moves by some spread. That may be rounding, or a jump at a threshold, or chaos. So the
//! control moves the floats much further: only rounding grows with that.

use std::collections::HashMap;

use super::Reference;
use super::standard::{Expectations, OwnStandard, epsilon};
use super::verdict::Comparison;
use crate::check::finding::Stop;
use crate::check::mismatch::{Mismatch, Standard};
use crate::check::pairs::{Pair, Part, Place, pairs};
use crate::data::Number;
use crate::protocol::{Batch, Effect, Handle, Noise, Who};
use crate::runner::Build;

const QUIET_UNITS: u32 = 2;
const LOUD_UNITS: u32 = 4096 * QUIET_UNITS;
/// Loud noise must spread an element this many times as far. A square root gives 64.
const LEAST_GROWTH: f64 = 16.0;
/// A few runs do not show the largest spread that there can be.
const MARGIN: f64 = 8.0;
/// The FFT of one peak among n values gives each value about 1 / sqrt(n) of its rounding.
const LEAST_SHARE: f64 = 1e-3;
const ROUNDS: u64 = 4;
const RUNS_PER_ROUND: u64 = 2;
/// A loop magnifies rounding if a difference is this many times the usual allowance.
const MAGNIFIED: f64 = 1000.0;

impl Comparison<'_> {
    /// What is left of a difference in values once both functions have shown how they round.
    pub(super) fn beyond_rounding(
        &mut self,
        position: usize,
        build: Build,
        effect: &Effect,
    ) -> Result<Option<Mismatch>, Stop> {
        let compared = self.pairs(position, effect);
        let mut spreads = Spreads::default();
        let mut left = None;
        for round in 0..ROUNDS {
            // The candidate goes first, because it is the faster one.
            for who in [Who::Yours, Who::Loop] {
                self.add_spread(&mut spreads, who, (position, build, round), effect)?;
                let explained = spreads.explained(&compared, &self.reference.expectations);
                left = self.mismatch(
                    position,
                    effect,
                    &OwnStandard { explained, ..self.standard(position) },
                );
                if left.is_none() {
                    self.seen.loop_magnifies_rounding |=
                        self.is_magnified(position, &compared, &spreads.the_loop);
                    return Ok(None);
                }
            }
            let Some(mismatch) = left.as_mut().filter(|mismatch| mismatch.is_only_in_values())
            else {
                break;
            };
            let (place, first) = (&mismatch.place, mismatch.differing[0]);
            let pair = compared.iter().find(|pair| pair.place == *place);
            let gap = pair.map_or(f64::INFINITY, |pair| {
                pair.expected.number(first).gap(pair.answer.number(first))
            });
            mismatch.sensitivity = spreads.the_loop.sensitivity(place, first, gap);
            let could_be_explained = [&spreads.the_loop, &spreads.candidate]
                .iter()
                .any(|spread| spread.could_reach(place, first, gap));
            if !could_be_explained || self.reference.expectations.is_fixed() {
                break;
            }
        }
        Ok(left)
    }

    /// Whether some difference is far more than usual, and the loop's own answer moves that far.
    fn is_magnified(&self, position: usize, compared: &[Pair], the_loop: &Spread) -> bool {
        let standard = self.standard(position);
        compared.iter().any(|pair| {
            let usual = standard.allowance(pair);
            let mut gaps = pair.gaps().zip(pair.expected.numbers()).enumerate();
            gaps.any(|(element, (gap, expected))| {
                gap > MAGNIFIED * (usual.absolute + usual.relative * expected.size())
                    && gap <= the_loop.rounding(&pair.place, element)
            })
        })
    }

    /// Runs one function with the noises of one round.
    fn add_spread(
        &mut self,
        spreads: &mut Spreads,
        who: Who,
        (position, build, round): (usize, Build, u64),
        effect: &Effect,
    ) -> Result<(), Stop> {
        let made = self.sample(position).made;
        let mut batch = Batch::default();
        let mut jobs: Vec<(Noise, Handle<Effect>)> = Vec::new();
        for noise in noises(round, !self.has_float32(position)) {
            let job = match who {
                Who::Loop => Some(batch.noisy_call(Who::Loop, made, noise)),
                _ => self.candidate.noisy_call(self.reference, &mut batch, made, noise)?,
            };
            jobs.extend(job.map(|job| (noise, job)));
        }
        let (replies, plain, spread) = match who {
            Who::Loop => {
                let replies = self.reference.python.run_or_recall(&batch.jobs)?;
                (
                    replies,
                    self.pairs(position, &self.sample(position).effect),
                    &mut spreads.the_loop,
                )
            }
            _ => (
                self.candidate.run(build, &batch)?,
                self.pairs(position, effect),
                &mut spreads.candidate,
            ),
        };
        let Reference { contract, answers, .. } = &*self.reference;
        for (noise, job) in jobs {
            if let Ok(noisy) = replies.get(job) {
                spread.add(
                    noise,
                    &answers[position],
                    &plain,
                    &contract.answer(&self.sample(position).given.inputs, &noisy),
                );
            }
        }
        Ok(())
    }

    /// A candidate that brings in 32-bit floats by itself gets no allowance for their rounding.
    fn has_float32(&self, position: usize) -> bool {
        let mut found = false;
        for data in self.sample(position).data() {
            data.walk("", &mut |_, data| {
                found |= data.as_array().is_some_and(|value| value.kind().is_short())
            });
        }
        found
    }
}

/// The noise for the runs of one round.
fn noises(round: u64, spares_float32: bool) -> impl Iterator<Item = Noise> {
    let seeds = RUNS_PER_ROUND * round..RUNS_PER_ROUND * (round + 1);
    seeds.flat_map(move |seed| {
        [QUIET_UNITS, LOUD_UNITS].map(|units| Noise { seed, units, spares_float32 })
    })
}

/// How far each element of one function's answer has moved.
#[derive(Default)]
struct Spread {
    quiet: HashMap<Place, Vec<f64>>,
    loud: HashMap<Place, Vec<f64>>,
}

impl Spread {
    /// `plain` pairs the function's usual answer with the `expected` one.
    fn add(&mut self, noise: Noise, expected: &[Part], plain: &[Pair], noisy: &[Part]) {
        let spreads = if noise.units == QUIET_UNITS { &mut self.quiet } else { &mut self.loud };
        // Noise that changes the answer's form is no rounding, and shows nothing.
        let noisy = pairs(expected, noisy).unwrap_or_default();
        for (plain, noisy) in plain.iter().zip(noisy) {
            if plain.place != noisy.place || plain.answer.shape != noisy.answer.shape {
                continue;
            }
            let spread =
                spreads.entry(noisy.place).or_insert_with(|| vec![0.0; plain.answer.cells()]);
            let numbers = plain.answer.numbers().zip(noisy.answer.numbers());
            for (most, (plain, noisy)) in spread.iter_mut().zip(numbers) {
                *most = most.max(plain.gap(noisy));
            }
        }
    }

    fn at(&self, place: &Place, position: usize) -> [f64; 2] {
        [&self.quiet, &self.loud].map(|spreads| {
            *spreads.get(place).and_then(|spread| spread.get(position)).unwrap_or(&0.0)
        })
    }

    fn rounding(&self, place: &Place, position: usize) -> f64 {
        let [quiet, loud] = self.at(place, position);
        if quiet.is_finite() && loud >= LEAST_GROWTH * quiet { MARGIN * quiet } else { 0.0 }
    }

    /// Whether more runs could still explain a difference of this size.
    fn could_reach(&self, place: &Place, position: usize, gap: f64) -> bool {
        self.at(place, position).iter().any(|&spread| MARGIN * spread >= gap)
    }

    /// How far an element moves, if that is about as far as this difference.
    fn sensitivity(&self, place: &Place, position: usize, gap: f64) -> Option<f64> {
        let [quiet, _] = self.at(place, position);
        (gap.is_finite() && MARGIN * quiet >= gap).then_some(quiet)
    }
}

/// The spreads of the two functions on one sample.
#[derive(Default)]
struct Spreads {
    the_loop: Spread,
    candidate: Spread,
}

impl Spreads {
    /// For each element, the difference that rounding explains.
    fn explained(
        &self,
        compared: &[Pair],
        expectations: &Expectations,
    ) -> HashMap<Place, Vec<f64>> {
        let explained = |pair: &Pair| {
            let (place, epsilon) = (&pair.place, epsilon(pair));
            let usual = expectations.usual_size(place);
            let sizes = pair.expected.numbers().map(Number::size);
            let largest = sizes.filter(|size| size.is_finite()).fold(0.0, f64::max);
            let elements = pair.expected.numbers().enumerate().map(|(position, expected)| {
                let of_the_loop = self.the_loop.rounding(place, position);
                let of_the_candidate = self.candidate.rounding(place, position);
                // A sum that happens to cancel is as exact as the other sums are.
                let size = match expected.size() {
                    0.0 => 4.0 * usual,
                    size => size.max(usual.min(of_the_loop / MARGIN / epsilon)),
                };
                // The candidate may round more than the loop, but it must keep half of the digits.
                let mut most = epsilon.sqrt() * size;
                // A method such as the FFT spreads the rounding of the largest value over all.
                let of_the_largest = MARGIN * epsilon * largest;
                if of_the_candidate >= LEAST_SHARE * of_the_largest {
                    most += of_the_largest;
                }
                of_the_loop + of_the_candidate.min(most)
            });
            (place.clone(), elements.collect())
        };
        compared.iter().map(explained).collect()
    }
}
