//! What `crates/web` and `crates/python` share with the command. Not API.

pub use crate::methods::{Progress, in_place, slices};
pub use crate::named::Named;

pub mod demos {
    pub use crate::demos::*;
}

pub mod lessons {
    pub use crate::lessons::*;
}

pub mod render {
    pub use crate::render::*;
}

pub mod wording {
    pub use crate::wording::*;
}
