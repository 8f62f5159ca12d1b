//! `x7gpu render`.

use super::options::Drawing;
use super::print::{self, Verdict, count};
use super::progress_bar::ProgressBar;
use super::report::report;
use super::single_file::SingleFile;
use crate::build::{Mode, Options, Outcome, Shard, Status, Workshop, label};
use crate::error::{Problem, Result};
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write [default: each config's output_directory, else the current directory]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
    /// Render even what is up to date, and replace files that x7gpu did not write or that were changed
    #[arg(short, long)]
    force: bool,
    /// Keep the sprites of the last build, and rewrite only the rest
    #[arg(long, conflicts_with_all = ["force", "test"])]
    skip_render: bool,
    /// Write only pictures of the model at 8 times the size, into DIR/test/<id>/
    #[arg(long)]
    test: bool,
    /// Also write each sprite of a plain config or bare mesh as a PNG
    #[arg(long)]
    png: bool,
    /// Also write a game object's object.json and images.dat, into DIR/<id>/
    #[arg(long)]
    unpacked: bool,
    /// Build only the Kth of N shares of the objects
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Write what became of each object, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print only errors
    #[arg(short, long)]
    quiet: bool,
}

impl Arguments {
    fn options(&self) -> Options {
        let mode = if self.force {
            Mode::Force
        } else if self.skip_render {
            Mode::SkipRender
        } else {
            Mode::Update
        };
        let Self { png, unpacked, test, shard, .. } = *self;
        Options { output: self.output.clone(), mode, png, unpacked, test, shard, ..self.drawing.options() }
    }
}

pub fn run(arguments: Arguments) -> Result<Verdict> {
    let open_report = |path| SingleFile::new("--report", path, "json", arguments.force);
    let report_file = arguments.report.clone().map(open_report).transpose()?;

    let began = Instant::now();
    let bar = ProgressBar::new(arguments.quiet);
    let outcomes =
        Workshop::new(arguments.options()).build_all(&arguments.drawing.reading.paths, |event| bar.show(event));
    bar.clear();

    let succeeded = outcomes.iter().all(|outcome| outcome.result.is_ok());
    if outcomes.len() != 1 && !(arguments.quiet && succeeded) {
        print_summary(&outcomes, began.elapsed());
    }
    if let Some(file) = report_file {
        let inputs: Vec<&PathBuf> = outcomes.iter().flat_map(|outcome| &outcome.inputs).collect();
        file.write_signed(report(&outcomes), &inputs)?;
    }
    Ok(Verdict::done_if(succeeded))
}

fn print_summary(outcomes: &[Outcome], time: Duration) {
    let with = |wanted: Option<Status>| {
        outcomes.iter().filter(|outcome| outcome.result.as_ref().ok().map(|built| built.status) == wanted).count()
    };
    print::note(format_args!(
        "{} in {:.2} s: {} rendered, {} repacked, {} up to date, {} failed",
        count(outcomes.len(), "object"),
        time.as_secs_f32(),
        with(Some(Status::Rendered)),
        with(Some(Status::Repacked)),
        with(Some(Status::UpToDate)),
        with(None),
    ));
    for outcome in outcomes {
        if let Err(error) = &outcome.result {
            let first = error.problems().into_iter().find(Problem::is_error);
            print::note(format_args!(
                "  failed: {}: {}",
                label(&outcome.path, outcome.variant.as_deref()),
                first.as_ref().map_or("", Problem::cause)
            ));
        }
    }
}
