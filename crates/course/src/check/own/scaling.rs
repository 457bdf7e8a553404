//! Growing n, to see how the time and the memory of several functions grow.

use crate::protocol::Cost;

/// A smaller ratio of two times may be noise.
pub const NOTICEABLE: f64 = 1.15;

/// What one function has cost at each n so far. n rises.
pub struct Curve {
    pub label: String,
    pub points: Vec<(usize, Cost)>,
}

impl Curve {
    pub fn at(&self, n: usize) -> Option<Cost> {
        self.points.iter().find(|&&(size, _)| size == n).map(|&(_, cost)| cost)
    }

    /// The cost at a larger n, which grows at least as n does.
    pub fn predict(&self, n: usize) -> Cost {
        let grown = |amount: fn(&Cost) -> f64| {
            extrapolate(
                &Vec::from_iter(self.points.iter().map(|(n, cost)| (*n, amount(cost)))),
                n,
                1.0,
            )
        };
        let (seconds, bytes) = (grown(|cost| cost.seconds), grown(|cost| cost.bytes));
        Cost { seconds, bytes, temporaries: None }
    }
}

/// An amount at a larger n, if it goes on growing as it did last, and at least with this power of n.
pub fn extrapolate(points: &[(usize, f64)], n: usize, least_power: f64) -> f64 {
    let (last_n, last, power) = match *points {
        [] => return 0.0,
        [(last_n, last)] => (last_n, last, least_power),
        [.., (earlier_n, earlier), (last_n, last)] => {
            let power = (last / earlier.max(1e-9)).log(last_n as f64 / earlier_n as f64);
            (last_n, last, power.clamp(least_power, 6.0))
        }
    };
    last * (n as f64 / last_n as f64).powf(power)
}

/// Which of two functions is faster at the largest n that both have reached.
pub struct Lead<'a> {
    pub faster: &'a Curve,
    pub slower: &'a Curve,
    pub n: usize,
    pub ratio: f64,
    /// The last n at which `slower` was clearly ahead, and the first at which it was clearly behind.
    pub overtaken: Option<[usize; 2]>,
}

impl Lead<'_> {
    pub fn is_clear(&self) -> bool {
        self.ratio >= NOTICEABLE
    }
}

pub fn lead<'a>(one: &'a Curve, other: &'a Curve) -> Option<Lead<'a>> {
    let ratios = |faster: &Curve, slower: &Curve| {
        let ratio = |&(n, cost): &(usize, Cost)| Some((n, slower.at(n)?.seconds / cost.seconds));
        Vec::from_iter(faster.points.iter().filter_map(ratio))
    };
    let (faster, slower) =
        if ratios(one, other).last()?.1 >= 1.0 { (one, other) } else { (other, one) };
    let ratios = ratios(faster, slower);
    let &(n, ratio) = ratios.last()?;
    let behind = ratios.iter().rfind(|&&(_, ratio)| ratio <= 1.0 / NOTICEABLE);
    let ahead = |&(then, _): &(usize, f64)| {
        let &(since, _) = ratios.iter().find(|&&(n, ratio)| n > then && ratio >= NOTICEABLE)?;
        Some([then, since])
    };
    Some(Lead { faster, slower, n, ratio, overtaken: behind.and_then(ahead) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(seconds: &[f64]) -> Curve {
        let point = |(power, &seconds)| (1usize << power, Cost { seconds, ..Cost::default() });
        Curve { label: String::new(), points: seconds.iter().enumerate().map(point).collect() }
    }

    #[test]
    fn a_square_is_predicted_to_stay_one() {
        assert_eq!(curve(&[1.0, 4.0]).predict(8).seconds.round(), 64.0);
    }

    #[test]
    fn noise_is_no_overtaking() {
        let overtaken =
            |other: &[f64]| lead(&curve(&[1.0, 2.0, 4.0, 8.0]), &curve(other)).unwrap().overtaken;
        assert_eq!(overtaken(&[2.0, 2.0, 2.0, 2.0, 2.0]), Some([1, 4]));
        assert_eq!(overtaken(&[1.05, 1.9, 2.0]), None);
    }
}
