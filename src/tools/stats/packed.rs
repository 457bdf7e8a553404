//! Counting cells that are bits, without unpacking them: gates mark the cells, and `count_ones`
//! counts the marks.

use std::array::from_fn;

use super::census::Census;
use crate::field::as_slice;
use crate::methods::run::Packed;
use crate::methods::simd::{InstructionSet, Kernel, Word};
use crate::methods::words::{add, three};

/// Words that are counted together.
const BLOCK: usize = 256;

pub fn census(packed: &mut Packed, width: usize) -> Census {
    let mut tally = Tally { census: Census::default(), words: [[0; BLOCK]; 6], filled: 0 };
    match packed {
        Packed::Words(words) => {
            let w = words.ncols() - 2;
            for r in 1..words.nrows() - 1 {
                let [up, mid, down] = [r - 1, r, r + 1].map(|r| &as_slice(words.row(r))[..w + 2]);
                let block = |i| [three(up, i), three(mid, i), three(down, i)];
                tally.add(w - 1, u64::MAX, block);
                tally.add(1, u64::MAX >> (64 * w - width), |_| block(w - 1));
            }
        }
        Packed::Bits(folded) => folded.for_each_row(&mut |rows, bits| {
            let (w, bits) = (rows[1].len() - 2, u64::from_le_bytes([bits; 8]));
            let shifted = rows.map(|row| [0, 1, 2].map(|c| row[c..c + w].as_chunks::<8>()));
            let words = shifted.map(|row| row.map(|(words, _)| &words[..w / 8]));
            tally
                .add(w / 8, bits, |i| from_fn(|r| from_fn(|c| u64::from_le_bytes(words[r][c][i]))));
            let word =
                |rest: &[u8]| rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            let rest = |_| shifted.map(|row| row.map(|(_, rest)| word(rest)));
            tally.add(usize::from(w % 8 > 0), bits & !(u64::MAX << (w % 8 * 8)), rest);
        }),
    }
    InstructionSet::widest().run(&mut tally);
    tally.census
}

struct Tally {
    census: Census,
    /// Not yet counted: which bits are cells, which are alive, and the four binary digits of n.
    words: [[u64; BLOCK]; 6],
    filled: usize,
}

impl Tally {
    /// Takes `count` blocks of 3x3 words. The bits in `cells` belong to the field.
    #[inline(always)]
    fn add(&mut self, count: usize, cells: u64, block: impl Fn(usize) -> [[u64; 3]; 3]) {
        for start in (0..count).step_by(BLOCK) {
            let length = BLOCK.min(count - start);
            if self.filled + length > BLOCK {
                InstructionSet::widest().run(&mut *self);
            }
            let mut words = self.words.each_mut().map(|words| &mut words[self.filled..][..length]);
            for i in 0..length {
                let [up, [west, alive, east], down] = block(start + i);
                let (up, mid, down) = (add(up), add([west, 0, east]), add(down));
                let (ones, carry) = add([up.0, mid.0, down.0]);
                let (twos, fours) = add([up.1, mid.1, down.1]);
                let (twos, carry) = add([twos, carry, 0]);
                let made = [cells, alive, ones, twos, fours ^ carry, fours & carry];
                words.iter_mut().zip(made).for_each(|(words, word)| words[i] = word);
            }
            self.filled += length;
        }
    }
}

impl Kernel for &mut Tally {
    #[inline(always)]
    fn run<W: Word>(self) {
        let [cells, alive, digits @ ..] = &self.words;
        let mut totals = [0; 11];
        for i in 0..self.filled.min(BLOCK) {
            let digit = |n: usize, place: usize| {
                if n >> place & 1 == 1 { digits[place][i] } else { !digits[place][i] }
            };
            let is = |n| digit(n, 0) & digit(n, 1) & digit(n, 2) & digit(n, 3);
            let marks = [
                is(0),
                is(1),
                is(2),
                is(3),
                is(4),
                is(5),
                is(6),
                is(7),
                is(8),
                alive[i],
                is(3) & !alive[i],
            ];
            for (total, marks) in totals.iter_mut().zip(marks) {
                *total += (marks & cells[i]).count_ones() as usize;
            }
        }
        let Census { population, histogram, births_next } = &mut self.census;
        histogram
            .iter_mut()
            .chain([population, births_next])
            .zip(totals)
            .for_each(|(all, more)| *all += more);
        self.filled = 0;
    }
}
