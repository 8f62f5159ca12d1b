//! Arguments, messages and exit codes: the only code that prints.

mod backends;
mod check;
mod images;
mod preview;
mod print;
mod render;

use clap::{CommandFactory, Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;
use x7gpu::Kind;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", env = "OPENRCT2_X7_NUM_THREADS", value_parser = clap::value_parser!(u16).range(..=1024))]
    jobs: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a commented config and a model to start from
    New {
        /// What it is to make
        #[arg(value_enum)]
        kind: Kind,
        /// Where to write; nothing there is overwritten [default: a folder named after the kind]
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
    /// Build objects from configs, bare meshes, or folders of configs
    Render(render::Arguments),
    /// See objects as the game will show them, the moment that you save
    Preview(preview::Arguments),
    /// Say how configs are read, and all that is wrong with them, without rendering
    Check(check::Arguments),
    #[command(flatten)]
    Images(images::Command),
    /// Print a JSON Schema of configs, for editors
    Schema,
    /// List the backends that this computer has, and how to get the others
    Backends,
    /// Print completions for a shell
    Completions {
        /// Which one
        #[arg(value_enum)]
        shell: clap_complete::Shell,
    },
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    // It fails only if the system refuses threads, and rayon then says so itself.
    let _ =
        rayon::ThreadPoolBuilder::new().num_threads(cli.jobs.unwrap_or(0).into()).stack_size(16 << 20).build_global();
    let printed = |text: String| {
        print::result(text);
        true
    };
    let succeeded = match cli.command {
        Command::New { kind, folder } => x7gpu::write_starter(kind, &folder.unwrap_or(kind.to_string().into()))
            .map(|config| printed(config.display().to_string())),
        Command::Render(arguments) => render::run(arguments),
        Command::Preview(arguments) => preview::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Images(command) => images::run(command),
        Command::Schema => Ok(printed(x7gpu::config_schema())),
        Command::Backends => backends::run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "x7gpu", &mut script);
            Ok(printed(String::from_utf8_lossy(&script).into()))
        }
    };
    match succeeded.inspect_err(print::error) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) | Err(_) => ExitCode::FAILURE,
    }
}
