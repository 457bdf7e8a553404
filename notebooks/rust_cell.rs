//! What a `%%rust` cell is compiled with: moving values to and from Python, and a timer.
#![allow(dead_code)]

use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs};

use veclife::Field;
use veclife::ndarray::{Array, ArrayBase, ArrayD, Data, Dimension, arr0};

/// The median time of `rounds` calls.
pub fn median_seconds<T>(rounds: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..rounds).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[rounds / 2]
}

/// An element type that numpy has too.
pub trait Element: Copy {
    const DTYPE: &str;
    fn read(bytes: &[u8]) -> Self;
    fn write(self, bytes: &mut Vec<u8>);
}

pub trait Save {
    fn save(&self, name: &str);
}

macro_rules! elements {
    ($($type:ty as $stored:ty = $dtype:literal),*) => {$(
        impl Element for $type {
            const DTYPE: &str = $dtype;

            fn read(bytes: &[u8]) -> Self {
                <$stored>::from_le_bytes(bytes.try_into().unwrap()) as Self
            }

            fn write(self, bytes: &mut Vec<u8>) {
                bytes.extend((self as $stored).to_le_bytes());
            }
        }
    )*};
}

elements!(
    u8 as u8 = "u1", i32 as i32 = "<i4", i64 as i64 = "<i8", u64 as u64 = "<u8",
    usize as u64 = "<u8", f32 as f32 = "<f4", f64 as f64 = "<f8"
);

impl Element for bool {
    const DTYPE: &str = "?";

    fn read(bytes: &[u8]) -> bool {
        bytes[0] != 0
    }

    fn write(self, bytes: &mut Vec<u8>) {
        bytes.push(self.into());
    }
}

fn path(name: &str) -> PathBuf {
    PathBuf::from(env::args_os().nth(1).unwrap()).join(name)
}

pub fn load<T: Element, D: Dimension>(name: &str, shape: &[usize]) -> Array<T, D> {
    let values = fs::read(path(name)).unwrap().chunks(size_of::<T>()).map(T::read).collect();
    ArrayD::from_shape_vec(shape, values).unwrap().into_dimensionality().unwrap()
}

impl<T: Element, S: Data<Elem = T>, D: Dimension> Save for ArrayBase<S, D> {
    fn save(&self, name: &str) {
        let shape: String = self.shape().iter().map(|side| format!(" {side}")).collect();
        let mut bytes = format!("{}{shape}\n", T::DTYPE).into_bytes();
        self.iter().for_each(|value| value.write(&mut bytes));
        fs::write(path(name), bytes).unwrap();
    }
}

impl<T: Element> Save for T {
    fn save(&self, name: &str) {
        arr0(*self).save(name);
    }
}

impl Save for Field {
    fn save(&self, name: &str) {
        self.cells().save(name);
    }
}
