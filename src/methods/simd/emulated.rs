//! AVX-512's safe twin: the same 64 bytes, with gates looked up in their truth tables as
//! `vpternlog` does. It tests the tables and the widest layout on CPUs without AVX-512.

use std::array;

use super::portable::plain_word;
use super::{Word, logic_operators};

#[derive(Clone, Copy)]
pub struct Ternary([u8; 64]);

logic_operators!(Ternary, |a, b|
    and: array::from_fn(|i| a[i] & b[i]),
    or: array::from_fn(|i| a[i] | b[i]),
    xor: array::from_fn(|i| a[i] ^ b[i]),
    ones: [u8::MAX; 64]
);

plain_word!(
    Ternary,
    Ternary,
    |word: Ternary| word.0,
    /// The table's bit number is the three inputs in binary, the first input highest.
    fn gate<const TABLE: i32>([a, b, c]: [Self; 3], _by_formula: Self) -> Self {
        let is = |word: Self, bit: i32| if bit == 0 { !word } else { word };
        let true_rows = (0..8).filter(|row| TABLE >> row & 1 == 1);
        true_rows.fold(Ternary([0; 64]), |any, row| {
            any | (is(a, row & 4) & is(b, row & 2) & is(c, row & 1))
        })
    }
);
