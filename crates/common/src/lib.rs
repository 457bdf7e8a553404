//! What every part of veclife shares. Nothing here prints, so it works in WebAssembly too.

pub mod named;
pub mod page;
pub mod random;
pub mod svg;
pub mod text;
pub mod wording;

#[cfg(feature = "cli")]
pub use clap;
