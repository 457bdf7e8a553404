//! Growing n, to see how the time and the memory of several functions grow.

use super::protocol::Cost;

/// A smaller ratio of two times may be noise.
pub const NOTICEABLE: f64 = 1.15;

/// What one function has cost at each n so far. n rises.
pub struct Curve {
    pub label: String,
    pub points: Vec<(usize, Cost)>,
}

impl Curve {
    pub fn at(&self, n: usize) -> Option<Cost> {
        self.points.iter().find(|point| point.0 == n).map(|point| point.1)
    }

    /// The cost at a larger n, if it goes on growing as it did last, and at least as n does.
    pub fn predict(&self, n: usize) -> Cost {
        let &[.., (n0, before), (n1, last)] = &self.points[..] else {
            return Cost { seconds: 0.0, bytes: 0.0 };
        };
        let grown = |before: f64, last: f64| {
            let power = (last / before.max(1e-9)).log(n1 as f64 / n0 as f64).clamp(1.0, 6.0);
            if last > 0.0 { last * (n as f64 / n1 as f64).powf(power) } else { 0.0 }
        };
        Cost {
            seconds: grown(before.seconds, last.seconds),
            bytes: grown(before.bytes, last.bytes),
        }
    }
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
    let behind = ratios.iter().rfind(|it| it.1 <= 1.0 / NOTICEABLE);
    let ahead = |&(then, _): &(usize, f64)| {
        Some([then, ratios.iter().find(|it| it.0 > then && it.1 >= NOTICEABLE)?.0])
    };
    Some(Lead { faster, slower, n, ratio, overtaken: behind.and_then(ahead) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(seconds: &[f64]) -> Curve {
        let point = |(power, &seconds)| (1usize << power, Cost { seconds, bytes: 0.0 });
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
