//! What was measured of a port that is slower than its reference. It names no cause.

use veclife_common::page::{Block, prose};
use veclife_common::wording::counted;

use super::numbers::memory;
use super::sentences::is_slower;
use crate::check::costs::Costs;
use crate::protocol::Temporaries;

/// `None` unless the function is in Rust, and is clearly the slower one.
pub fn measurements(costs: &Costs) -> Option<Block> {
    let Temporaries { count, bytes } = costs.yours.temporaries.filter(|_| is_slower(costs))?;
    let measured = match count {
        0 => "One call allocates no more than its result needs.".into(),
        count => format!(
            "Beyond its result, one call makes {}, with {} in all. Each temporary array is one.",
            counted(count, "allocation"),
            memory(bytes)
        ),
    };
    Some(prose(format!(
        "{measured} Why it is slower was not tested. For causes to \
         try, see \"Why a port can be slower\" in the phrasebook, docs/numpy-to-ndarray.md."
    )))
}

#[cfg(test)]
mod tests {
    use veclife_common::text::draw;

    use super::*;
    use crate::protocol::Cost;

    fn words(seconds: f64, count: Option<usize>) -> Option<String> {
        let temporaries = count.map(|count| Temporaries { count, bytes: 16e6 });
        let the_loop = Cost { seconds: 1.0, ..Cost::default() };
        let yours = Cost { seconds, bytes: 0.0, temporaries };
        let block = measurements(&Costs { the_loop, yours, solution: None })?;
        let text = draw(&crate::render::page(String::new(), vec![block]), false);
        Some(Vec::from_iter(text.split_whitespace()).join(" "))
    }

    #[test]
    fn a_slow_port_is_told_what_was_counted() {
        assert!(words(2.0, Some(2)).unwrap().contains("2 allocations, with 16.0 MB in all"));
        assert!(words(2.0, Some(0)).unwrap().contains("no more than its result needs"));
    }

    #[test]
    fn python_and_a_port_that_keeps_up_are_told_nothing() {
        assert_eq!([words(2.0, None), words(1.05, Some(2))], [None, None]);
    }
}
