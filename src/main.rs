//! The `veclife` command.

#[global_allocator]
static ALLOCATOR: veclife::CliAllocator = veclife::CliAllocator;

fn main() -> std::process::ExitCode {
    veclife::cli_main()
}
