//! What `crates/web` shares with the command. Not API.

pub use crate::methods::in_place;

pub mod demos {
    pub use crate::demos::*;
}

pub mod tools {
    pub use crate::tools::*;
}
