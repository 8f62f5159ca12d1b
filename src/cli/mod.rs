//! Arguments, messages and exit codes: the only code that prints.

mod backends;
mod check;
mod print;
mod render;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", env = "OPENRCT2_X7_NUM_THREADS")]
    jobs: Option<u8>,
}

#[derive(Subcommand)]
enum Command {
    /// Build objects from configs, bare meshes, or folders of configs
    Render(render::Arguments),
    /// Say how configs are read, and all that is wrong with them, without rendering
    Check(check::Arguments),
    /// Print a JSON Schema of configs, for editors
    Schema,
    /// List the backends that this computer has, and how to get the others
    Backends,
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    // It fails only if the system refuses threads, and rayon then says so itself.
    let _ =
        rayon::ThreadPoolBuilder::new().num_threads(cli.jobs.unwrap_or(0).into()).stack_size(16 << 20).build_global();
    let succeeded = match cli.command {
        Command::Render(arguments) => render::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Schema => {
            print::result(x7gpu::config_schema());
            Ok(true)
        }
        Command::Backends => backends::run(),
    };
    match succeeded.inspect_err(print::error) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) | Err(_) => ExitCode::FAILURE,
    }
}
