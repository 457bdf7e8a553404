//! What times and memory say about an answer. The margins are wide, because times are noisy.

use crate::protocol::Cost;

/// Code that is this many times as fast is clearly faster.
pub const CLEAR_GAIN: f64 = 1.5;
/// A cost that grows this many times as much as it must is waste.
const CLEAR_WASTE: f64 = 3.0;
/// Memory up to this is bookkeeping, whose growth means nothing.
const SMALL_BYTES: f64 = 16e3;

/// The three functions on one input.
#[derive(Clone, Copy)]
pub struct Costs {
    pub the_loop: Cost,
    pub yours: Cost,
    /// Not every exercise has one.
    pub solution: Option<Cost>,
}

impl Costs {
    pub fn speed_up(&self) -> f64 {
        self.the_loop.seconds / self.yours.seconds
    }

    pub fn solution_gains(&self) -> bool {
        self.solution_speed_up() > CLEAR_GAIN
    }

    fn solution_speed_up(&self) -> f64 {
        self.solution.map_or(1.0, |solution| self.the_loop.seconds / solution.seconds)
    }

    /// Whether the answer has most of the solution's gain, on a scale of ratios.
    /// A loop that is known to be scalar keeps a part of the cause, so it must have nearly all.
    pub fn is_near_the_solution(&self, is_scalar: bool) -> bool {
        self.speed_up() >= self.solution_speed_up().powf(if is_scalar { 0.9 } else { 0.6 })
    }
}

/// One size that is made larger, to see how the costs follow it.
#[derive(Clone)]
pub struct Stretch {
    pub name: String,
    pub sizes: [usize; 2],
    /// How much any answer's cost may grow: as much as the input does.
    pub input_growth: f64,
    /// The memory that is allowed at the second size.
    pub most_bytes: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Memory,
    Time,
    /// The exercise allows only this many bytes.
    Budget(f64),
}

/// A cost that grows too fast. Each pair is for the small size and the large one.
pub struct Waste {
    pub size: String,
    pub sizes: [usize; 2],
    pub resource: Resource,
    pub yours: [Cost; 2],
    pub solution: [Cost; 2],
    /// The answer's cost on a slightly larger input, if that ends the waste.
    pub with_odd_rows: Option<Cost>,
}

/// Memory is counted and time is only measured, so memory is looked at first.
pub fn waste(stretch: &Stretch, yours: [Cost; 2], solution: [Cost; 2]) -> Option<Waste> {
    let is_wasted = |resource: &Resource| {
        let is_time = *resource == Resource::Time;
        let amount = |cost: Cost| if is_time { cost.seconds } else { cost.bytes + SMALL_BYTES };
        let ([small, large], ours) = (yours.map(amount), solution.map(amount));
        // A fixed cost can hide our own growth, so that of the input is always allowed.
        let allowed = stretch.input_growth.max(ours[1] / ours[0]);
        large / small > CLEAR_WASTE * allowed && large > CLEAR_WASTE * ours[1]
    };
    let overspent = stretch.most_bytes.filter(|&most| yours[1].bytes > most).map(Resource::Budget);
    let resource = overspent.or([Resource::Memory, Resource::Time].into_iter().find(is_wasted))?;
    let (size, sizes) = (stretch.name.clone(), stretch.sizes);
    Some(Waste { size, sizes, resource, yours, solution, with_odd_rows: None })
}

/// Whether this `cost` at the large size is no waste, and too far below the old one for noise.
pub fn ends_the_waste(stretch: &Stretch, found: &Waste, cost: Cost) -> bool {
    let [small, large] = found.yours;
    2.0 * cost.seconds <= large.seconds && waste(stretch, [small, cost], found.solution).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scalar_loop_must_be_about_as_fast_as_the_solution() {
        let cost = |seconds| Cost { seconds, ..Cost::default() };
        let costs =
            |yours| Costs { the_loop: cost(68.0), yours: cost(yours), solution: Some(cost(16.0)) };
        assert!(costs(28.0).is_near_the_solution(false));
        assert!(!costs(28.0).is_near_the_solution(true));
        assert!(costs(17.0).is_near_the_solution(true));
    }

    #[test]
    fn a_square_that_only_gets_somewhat_faster_is_still_waste() {
        let stretch =
            Stretch { name: "n".into(), sizes: [1, 16], input_growth: 16.0, most_bytes: None };
        let cost = |seconds| Cost { seconds, ..Cost::default() };
        let found = waste(&stretch, [1.0, 256.0].map(cost), [1.0, 6.0].map(cost)).unwrap();
        assert!(ends_the_waste(&stretch, &found, cost(20.0)));
        assert!(!ends_the_waste(&stretch, &found, cost(100.0)));
    }

    #[test]
    fn a_constant_factor_is_no_waste_but_a_square_is() {
        let stretch =
            Stretch { name: "n".into(), sizes: [1, 16], input_growth: 16.0, most_bytes: None };
        let costs = |pairs: [(f64, f64); 2]| {
            pairs.map(|(seconds, bytes)| Cost { seconds, bytes, temporaries: None })
        };
        let wasted = |yours| {
            waste(&stretch, costs(yours), costs([(1.0, 1e4), (2.0, 16e4)]))
                .map(|waste| waste.resource)
        };
        assert_eq!(wasted([(100.0, 1e6), (1600.0, 16e6)]), None);
        assert_eq!(wasted([(1.0, 1e4), (256.0, 16e4)]), Some(Resource::Time));
        assert_eq!(wasted([(1.0, 1e5), (256.0, 256e5)]), Some(Resource::Memory));
    }
}
