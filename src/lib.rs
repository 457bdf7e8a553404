//! Conway's Game of Life as a lesson in vectorisation: numpy's eight slices, in ndarray.
//!
//! A [`Field`] is an `Array2<u8>` inside a border of dead cells. Each of a cell's eight
//! neighbours is then one slice of that array, and a generation is this:
//!
//! <!-- The whole of src/slices.rs. -->
#![doc = concat!("```\n# mod slices {\n", include_str!("slices.rs"), "# }\n```")]
//!
//! # Using it
//!
//! Fields are made from ndarray views and give views back.
//!
//! ```
//! use veclife::Field;
//! use veclife::ndarray::array;
//!
//! let mut blinker = Field::new(array![[0, 1, 0], [0, 1, 0], [0, 1, 0]].view())?;
//! blinker.step();
//! assert_eq!(blinker.cells(), array![[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
//! # Ok::<(), veclife::Error>(())
//! ```
//!
//! Every [`Method`] gives the same field. Here a glider flies into a corner and becomes a block.
//!
//! ```
//! use veclife::{EvolveOptions, Field, Method};
//!
//! let glider: Field = "
//!     .....
//!     ..#..
//!     ...#.
//!     .###.
//!     .....".parse()?;
//! for &method in Method::ALL {
//!     let mut field = glider.clone();
//!     field.evolve_with(12, EvolveOptions::default().method(method));
//!     assert_eq!(field.population(), 4);
//! }
//! # Ok::<(), veclife::Error>(())
//! ```
//!
//! [`read`] and [`write()`] turn files into fields and back. [`step_in_place`] works on your own
//! array, without a `Field`.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `pictures` | Reading PNG and JPEG, and writing PNG |
//! | `cli` (default) | `pictures` and the `veclife` command |
//! | `internals` | What veclife's own web page and Python module need. **Not API:** it may change in any release |
//!
//! With `default-features = false` a library user builds none of these.
//!
//! # Build with optimisation
//!
//! Cargo ignores a dependency's profile, and in a debug build veclife is hundreds of times
//! slower. Use `--release`, or put this in your own `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 3
//! overflow-checks = false
//! debug-assertions = false
//! ```

// Without the command, some of what it calls is left unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]
#![cfg_attr(not(feature = "internals"), warn(missing_docs))]

// The lesson. Read this file first, beside notebooks/life.py.
mod slices;

mod field;
mod files;
mod methods;

#[cfg(feature = "cli")]
mod cli;
#[cfg(any(feature = "cli", feature = "internals"))]
mod demos;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(any(feature = "cli", feature = "internals"))]
mod tools;
#[cfg(feature = "cli")]
mod why;

pub use ndarray;
pub use veclife_formats::{Error, InputFormat, OutputFormat, ReadOptions};

pub use field::Field;
pub use files::{Input, read, write};
pub use methods::{EvolveOptions, Method, step_in_place};

/// Runs the Rust in the docs as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/numpy-to-ndarray.md")]
#[doc = include_str!("../docs/mistakes.md")]
mod docs {}

/// The entry points of the `veclife` command, and the allocator of its binary. Not API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{
    main as cli_main, main_in_python as cli_main_in_python, memory::Allocator as CliAllocator,
};
