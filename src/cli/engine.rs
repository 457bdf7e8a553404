//! The arguments that say how generations are computed.

use veclife_system::arguments::from_one_to;

use crate::{EvolveOptions, Method};

#[derive(clap::Args)]
pub struct EngineArgs {
    /// The rung of the ladder; all give the same field
    #[arg(long, value_name = "M", value_enum, default_value_t, ignore_case = true)]
    method: Method,
    /// The most threads that `bits` may use [default: all cores]
    #[arg(long, value_name = "N", value_parser = from_one_to(u32::MAX))]
    threads: Option<usize>,
}

impl EngineArgs {
    pub fn options(&self) -> EvolveOptions {
        let options = EvolveOptions::default().method(self.method);
        options.threads(self.threads.unwrap_or(0))
    }
}
