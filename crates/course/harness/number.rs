//! The elements of arrays, as bytes. The harness and the command both have this file.

/// Holds any element exactly. `true` is 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i128),
    Real(f64),
    Complex(f64, f64),
}

impl Number {
    /// The real and the imaginary part.
    pub fn parts(self) -> (f64, f64) {
        match self {
            Number::Whole(number) => (number as f64, 0.0),
            Number::Real(number) => (number, 0.0),
            Number::Complex(real, imaginary) => (real, imaginary),
        }
    }
}

/// The bytes of one element. `dtype` is a name from Rust, numpy or Python: `u8`, `uint8` or `int`.
pub fn width(dtype: &str) -> usize {
    match dtype {
        "bool" => 1,
        "complex" => 16,
        "usize" | "isize" => size_of::<usize>(),
        _ => {
            dtype.trim_start_matches(char::is_alphabetic).parse().map_or(8, |bits: usize| bits / 8)
        }
    }
}

/// One element, from its little-endian bytes.
pub fn read(dtype: &str, bytes: &[u8]) -> Number {
    let float = |bytes: &[u8]| match bytes.first_chunk() {
        Some(&eight) => f64::from_le_bytes(eight),
        None => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    };
    let half = bytes.len() / 2;
    match dtype.as_bytes()[0] {
        b'f' => Number::Real(float(bytes)),
        b'c' => Number::Complex(float(&bytes[..half]), float(&bytes[half..])),
        letter => {
            let is_negative = letter == b'i' && bytes[bytes.len() - 1] > 127;
            let mut wide = [if is_negative { 255 } else { 0 }; 16];
            wide[..bytes.len()].copy_from_slice(bytes);
            Number::Whole(i128::from_le_bytes(wide))
        }
    }
}
