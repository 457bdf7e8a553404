//! numpy's element types, and which of their values are 0 and 1.

use veclife_common::wording::quoted;

use crate::Error;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy)]
pub struct Dtype {
    kind: Kind,
    pub size: usize,
    big_endian: bool,
}

impl Dtype {
    /// Parses the start of `descr`, such as `'<i8'`.
    pub fn parse(descr: &str) -> Result<Dtype, Error> {
        let refuse = |found: &str| {
            let message = format!("found {found}, expected an array of bool, integers or floats");
            Err(Error::Invalid(message))
        };
        let Some((name, _)) = descr.strip_prefix('\'').and_then(|d| d.split_once('\'')) else {
            return refuse("a structured array");
        };
        let code = name.strip_prefix(['<', '>', '|', '=']).unwrap_or(name);
        let (kind, size) = match code.split_at_checked(1) {
            Some(("b", size @ "1")) => (Kind::Bool, size),
            Some(("u", size @ ("1" | "2" | "4" | "8"))) => (Kind::Unsigned, size),
            Some(("i", size @ ("1" | "2" | "4" | "8"))) => (Kind::Signed, size),
            Some(("f", size @ ("2" | "4" | "8" | "12" | "16"))) => (Kind::Float, size),
            Some(("O", _)) => return refuse("an object array"),
            _ => return refuse(&format!("the dtype {}", quoted(name))),
        };
        Ok(Dtype {
            kind,
            size: size.parse().expect("one of the sizes above"),
            big_endian: name.starts_with('>'),
        })
    }

    /// Turns raw elements into cells. The error is the index and value of the first that is neither.
    pub fn convert(self, raw: &[u8], cells: &mut [u8]) -> Result<(), (usize, String)> {
        let plain = match self.size {
            1 if self.kind == Kind::Bool => {
                // Arrays from Pillow store true as 255.
                for (cell, &byte) in cells.iter_mut().zip(raw) {
                    *cell = u8::from(byte != 0);
                }
                true
            }
            1 => self.convert_plain::<1>(raw, cells),
            2 => self.convert_plain::<2>(raw, cells),
            4 => self.convert_plain::<4>(raw, cells),
            8 => self.convert_plain::<8>(raw, cells),
            _ => false,
        };
        if !plain {
            for (index, element) in raw.chunks(self.size).enumerate() {
                cells[index] = match self.value(element) {
                    0.0 => 0,
                    1.0 => 1,
                    _ => return Err((index, self.describe(element))),
                };
            }
        }
        Ok(())
    }

    /// The quick way: compares bytes with those of 0 and 1, and says whether all matched.
    fn convert_plain<const SIZE: usize>(self, raw: &[u8], cells: &mut [u8]) -> bool {
        let bits: u64 = match (self.kind, SIZE) {
            (Kind::Float, 2) => 0x3C00,
            (Kind::Float, 4) => 1f32.to_bits().into(),
            (Kind::Float, _) => 1f64.to_bits(),
            _ => 1,
        };
        let mut one: [u8; SIZE] = std::array::from_fn(|index| bits.to_le_bytes()[index]);
        if self.big_endian {
            one.reverse();
        }
        let mut matched = true;
        for (cell, &element) in cells.iter_mut().zip(raw.as_chunks::<SIZE>().0) {
            *cell = u8::from(element == one);
            matched &= (element == one) | (element == [0; SIZE]);
        }
        matched
    }

    fn bits(self, element: &[u8]) -> u128 {
        let push = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
        match self.big_endian {
            true => element.iter().fold(0, push),
            false => element.iter().rev().fold(0, push),
        }
    }

    fn signed(self, bits: u128) -> i128 {
        let unused = 128 - 8 * self.size;
        (bits << unused) as i128 >> unused
    }

    fn value(self, element: &[u8]) -> f64 {
        let bits = self.bits(element);
        match (self.kind, self.size) {
            (Kind::Bool | Kind::Unsigned, _) => bits as f64,
            (Kind::Signed, _) => self.signed(bits) as f64,
            (Kind::Float, 2) => ieee(bits, 5, 10),
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, 8) => f64::from_bits(bits as u64),
            (Kind::Float, _) => long_double(bits),
        }
    }

    fn describe(self, element: &[u8]) -> String {
        let bits = self.bits(element);
        match (self.kind, self.size) {
            (Kind::Bool | Kind::Unsigned, _) => bits.to_string(),
            (Kind::Signed, _) => self.signed(bits).to_string(),
            (Kind::Float, 2 | 4) => format!("{:?}", self.value(element) as f32),
            (Kind::Float, _) => format!("{:?}", self.value(element)),
        }
    }
}

/// `np.longdouble` is x86's 80 bits followed by padding of any value, or 128 bits on Arm Linux.
fn long_double(bits: u128) -> f64 {
    let low = bits & ((1 << 80) - 1);
    let (exponent, leading_one) = (low >> 64 & 0x7FFF, low >> 63 & 1 == 1);
    // An x86 zero can look like any 128-bit number, so the doubt is settled as numpy would here.
    let looks_128_bit = match cfg!(target_arch = "x86_64") {
        true => bits == 0x3FFF << 112,
        false => exponent == 0 && (0x3F00..0x4100).contains(&(bits >> 112 & 0x7FFF)),
    };
    if leading_one != (exponent != 0) || looks_128_bit {
        return ieee(bits, 15, 112);
    }
    // The 80-bit form spells out its leading 1; dropping that makes it an IEEE number.
    ieee((low >> 64 << 63) | (low & ((1 << 63) - 1)), 15, 63)
}

/// The value of an IEEE float with these field widths. Only exact 0 and 1 come out as 0 and 1.
fn ieee(bits: u128, exponent_bits: u32, fraction_bits: u32) -> f64 {
    let fraction = bits & ((1 << fraction_bits) - 1);
    let largest = (1 << exponent_bits) - 1;
    let exponent = (bits >> fraction_bits) as i32 & largest;
    let part = fraction as f64 / 2f64.powi(fraction_bits as i32);
    let scaled = |significand: f64| significand * 2f64.powi(exponent.max(1) - largest / 2);
    let magnitude = match (exponent, fraction) {
        (0, 0) => 0.0,
        (0, _) => scaled(part).max(f64::MIN_POSITIVE),
        (_, 0) if exponent == largest => f64::INFINITY,
        _ if exponent == largest => f64::NAN,
        (_, 0) => scaled(1.0).max(f64::MIN_POSITIVE),
        _ => scaled((1.0 + part).clamp(1f64.next_up(), 2f64.next_down())).max(f64::MIN_POSITIVE),
    };
    match bits >> (exponent_bits + fraction_bits) & 1 {
        0 => magnitude,
        _ => -magnitude,
    }
}
