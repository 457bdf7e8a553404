//! The rule as logic gates. Every bit of a word is another cell, so each gate serves them all.
//!
//! Let T be the live cells in a 3x3 block, its centre included. The centre lives on if T is 3,
//! or T is 4 and it is alive. Put another way: half of T, rounded up, is exactly 2, and T is odd
//! or the centre is alive.
//!
//! A word takes 17 plain gates: 5 to add its row, 3 for its half of a `Pair`, and 9 to finish.
//! AVX-512 has an instruction for any gate with three inputs, and needs 17 of them for two words.

use crate::methods::simd::Word;

/// A gate of three inputs. The formula is also run on these three constants, whose bits hold all
/// eight combinations, and that gives its truth table at compile time.
macro_rules! gate {
    ($a:ident, $b:ident, $c:ident => $formula:expr) => {
        Word::gate::<
            {
                let ($a, $b, $c) = (0b1111_0000, 0b1100_1100, 0b1010_1010);
                $formula & 0xFF
            },
        >([$a, $b, $c], $formula)
    };
}

/// Three cells side by side: how many are alive, as two bits, and the middle one.
#[derive(Clone, Copy)]
pub struct Three<W> {
    ones: W,
    twos: W,
    centre: W,
}

impl<W: Word> Three<W> {
    /// A full adder.
    #[inline(always)]
    pub fn add([west, centre, east]: [W; 3]) -> Self {
        Three {
            ones: gate!(west, centre, east => (west ^ centre) ^ east),
            twos: gate!(west, centre, east => centre ^ ((west ^ centre) & (centre ^ east))),
            centre,
        }
    }
}

/// The next states of the two inner rows of four. Their blocks share those two rows, which are
/// therefore added only once.
#[inline(always)]
pub fn next_two<W: Word>([above, upper, lower, below]: [Three<W>; 4]) -> [W; 2] {
    let pair = Pair::add(upper, lower);
    [pair.next(above, upper.centre), pair.next(below, lower.centre)]
}

/// Two rows of three, added. Their twos, with the carry from their ones, number 0 to 3.
#[derive(Clone, Copy)]
struct Pair<W> {
    ones: [W; 2],
    /// 1 or 3 twos.
    odd_twos: W,
    /// 1 or 2 twos.
    some_twos: W,
}

impl<W: Word> Pair<W> {
    #[inline(always)]
    fn add(upper: Three<W>, lower: Three<W>) -> Self {
        let (carry, a, b) = (upper.ones & lower.ones, upper.twos, lower.twos);
        Pair {
            ones: [upper.ones, lower.ones],
            odd_twos: gate!(carry, a, b => (carry ^ a) ^ b),
            some_twos: gate!(carry, a, b => (carry ^ a) | (carry ^ b)),
        }
    }

    /// Completes the block with a third row.
    #[inline(always)]
    fn next(self, third: Three<W>, alive: W) -> W {
        let Pair { ones: [a, b], odd_twos, some_twos } = self;
        let Three { ones, twos, .. } = third;
        let odd = gate!(a, b, ones => (a ^ b) ^ ones);
        // The ones not yet carried round up to one more two. With the pair's twos, is that odd?
        let odd_so_far = gate!(odd, ones, odd_twos => (odd | ones) ^ odd_twos);
        // Are there 1 or 2 so far? Then the third row's two must be what makes them exactly 2.
        let in_reach =
            gate!(odd_so_far, odd_twos, some_twos => (odd_so_far & !odd_twos) ^ some_twos);
        let half_is_two = gate!(in_reach, odd_so_far, twos => in_reach & !(odd_so_far ^ twos));
        gate!(half_is_two, odd, alive => half_is_two & (odd | alive))
    }
}
