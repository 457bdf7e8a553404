//! Parsers that several commands give to clap.

use clap::builder::RangedU64ValueParser;

pub fn from_one_to(largest: u32) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=largest.into())
}
