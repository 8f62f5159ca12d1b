//! The subcommands, and the exit status.

use super::print::{self, Verdict};
use super::{backends, check, images, render, starter};
use crate::error::Result;
use crate::kinds::config_schema;
use clap::{CommandFactory, Parser, Subcommand};
use std::ffi::OsString;

/// A worker that waits may run other tasks beneath itself, so its stack can grow deep.
const STACK_BYTES: usize = 16 << 20;

#[derive(Parser)]
#[command(name = "x7gpu", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", env = "OPENRCT2_X7_NUM_THREADS")]
    #[arg(value_parser = clap::value_parser!(u16).range(..=1024))]
    jobs: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a commented config and a model to start from
    New(starter::Arguments),
    /// Build objects from configs, bare meshes, or folders of configs
    Render(render::Arguments),
    /// See objects as the game will show them, the moment that you save
    #[cfg(feature = "preview")]
    Preview(super::preview::Arguments),
    /// Say how configs are read, and all that is wrong with them, without rendering
    Check(check::Arguments),
    #[command(flatten)]
    Images(images::Command),
    /// Print a JSON Schema of configs, for editors
    Schema,
    /// List the backends that this computer has, and how to get the others
    Backends(backends::Arguments),
    /// Print completions for a shell
    Completions {
        /// Which one
        #[arg(value_enum)]
        shell: clap_complete::Shell,
    },
}

/// Runs the command with these arguments, the first of which is its name. Returns the exit status: 0 when done, 1 if
/// something failed, and 2 for wrong usage.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        // `--help` and `--version` come this way too.
        Err(message) if message.print().is_err() => return Verdict::Failed as u8,
        Err(message) => return if message.use_stderr() { Verdict::WrongUsage } else { Verdict::Done } as u8,
    };
    // It fails only if the pool exists already, or the system refuses threads, and rayon then says so itself.
    let _ = rayon::ThreadPoolBuilder::new()
        .num_threads(cli.jobs.unwrap_or(0).into())
        .stack_size(STACK_BYTES)
        .build_global();
    let verdict = dispatch(cli.command).unwrap_or_else(|error| {
        print::error(&error);
        Verdict::Failed
    });
    print::finish(verdict) as u8
}

fn dispatch(command: Command) -> Result<Verdict> {
    match command {
        Command::New(arguments) => starter::run(arguments),
        Command::Render(arguments) => render::run(arguments),
        #[cfg(feature = "preview")]
        Command::Preview(arguments) => super::preview::run(arguments),
        Command::Check(arguments) => Ok(check::run(arguments)),
        Command::Images(command) => images::run(command),
        Command::Backends(arguments) => backends::run(arguments),
        Command::Schema => {
            print::result(config_schema());
            Ok(Verdict::Done)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "x7gpu", &mut script);
            print::result(String::from_utf8_lossy(&script));
            Ok(Verdict::Done)
        }
    }
}
