//! The `veclife` command.

fn main() -> std::process::ExitCode {
    veclife::cli_main()
}
