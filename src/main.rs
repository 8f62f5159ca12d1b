//! The `x7gpu` command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
