//! `x7gpu render`.

use super::print::{self, count};
use indicatif::{HumanBytes, ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde_json::json;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;
use x7gpu::{
    Backend, Blender, Built, Dither, Error, Event, Mode, Options, Outcome, Problem, Result, Severity, Shard, Status,
    Workshop,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Configs (JSON or YAML), mesh files, or folders to search for configs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where to write [default: each config's output_directory, else the current directory]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
    /// Render even what is up to date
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

/// The options of every command that renders.
#[derive(clap::Args)]
pub struct Drawing {
    /// What traces the rays
    #[arg(long, value_enum, default_value_t)]
    backend: Backend,
    /// Replaces each config's dither
    #[arg(long, value_enum, value_name = "MODE")]
    dither: Option<Dither>,
    #[command(flatten)]
    reading: Reading,
}

/// The options of every command that reads meshes.
#[derive(clap::Args)]
pub struct Reading {
    /// The Blender that reads .blend files [default: BLENDER_BIN, else the one on the path]
    #[arg(long, value_name = "PROGRAM")]
    blender: Option<PathBuf>,
}

impl From<Reading> for Blender {
    fn from(reading: Reading) -> Self {
        reading.blender.map_or_else(Self::default, |program| Self { program, ..Self::default() })
    }
}

impl From<Drawing> for Options {
    fn from(Drawing { backend, dither, reading }: Drawing) -> Self {
        Self { backend, dither, blender: reading.into(), ..Self::default() }
    }
}

pub fn run(arguments: Arguments) -> Result<bool> {
    let Arguments { paths, output, drawing, force, skip_render, test, png, unpacked, shard, report, quiet } = arguments;
    let chosen =
        [(test, Mode::Test), (force, Mode::Force), (skip_render, Mode::SkipRender)].into_iter().find(|choice| choice.0);
    let options = Options {
        output,
        mode: chosen.map(|choice| choice.1).unwrap_or_default(),
        png,
        unpacked,
        shard,
        ..drawing.into()
    };

    let (began, progress) = (Instant::now(), Progress::new(quiet));
    let outcomes = Workshop::new(options).build_all(&paths, |event| progress.show(event));
    progress.bar.finish_and_clear();

    let failures: Vec<(&Outcome, &Error)> =
        outcomes.iter().filter_map(|outcome| Some((outcome, outcome.result.as_ref().err()?))).collect();
    if outcomes.len() != 1 && !(quiet && failures.is_empty()) {
        let with = |status| {
            outcomes.iter().filter(|outcome| outcome.result.as_ref().is_ok_and(|built| built.status == status)).count()
        };
        let [rendered, repacked, kept] = [Status::Rendered, Status::Repacked, Status::UpToDate].map(with);
        let (all, seconds) = (count(outcomes.len(), "object"), began.elapsed().as_secs_f32());
        print::note(format_args!(
            "{all} in {seconds:.2} s: {rendered} rendered, {repacked} repacked, {kept} up to date, {} failed",
            failures.len()
        ));
        for (outcome, error) in &failures {
            let first = error.problems().into_iter().find(|problem| problem.severity() == Severity::Error);
            print::note(format_args!(
                "  failed: {}: {}",
                outcome.path.display(),
                first.as_ref().map_or("", Problem::cause)
            ));
        }
    }
    if let Some(path) = report {
        let inputs: Vec<PathBuf> = outcomes.iter().flat_map(|outcome| &outcome.inputs).cloned().collect();
        let report = json!({ "version": env!("CARGO_PKG_VERSION"), "objects": outcomes.iter().map(report_entry).collect::<Vec<_>>() });
        x7gpu::write_file(&path, format!("{report:#}\n").into(), &inputs)?;
    }
    Ok(failures.is_empty())
}

fn report_entry(outcome: &Outcome) -> serde_json::Value {
    let built = outcome.result.as_ref().ok();
    let problems = outcome.result.as_ref().map_or_else(Error::problems, |built| built.warnings.clone());
    let texts = |severity| {
        problems.iter().filter(|problem| problem.severity() == severity).map(Problem::to_string).collect::<Vec<_>>()
    };
    json!({
        "config": outcome.path.to_string_lossy(),
        "id": outcome.id,
        "status": built.map_or(json!("failed"), |built| json!(built.status)),
        "output": built.map(|built| built.output.to_string_lossy()),
        "sprites": built.map(|built| built.sprites),
        "bytes": built.map(|built| built.bytes),
        "seconds": outcome.time.as_secs_f64(),
        "backend": built.map(|built| built.backend),
        "warnings": texts(Severity::Warning),
        "errors": texts(Severity::Error),
    })
}

/// A bar on a terminal, and a line for each object everywhere. It counts one object's shots, or many objects.
struct Progress {
    bar: ProgressBar,
    counts_shots: AtomicBool,
    quiet: bool,
}

impl Progress {
    fn new(quiet: bool) -> Self {
        let bar = ProgressBar::with_draw_target(
            Some(0),
            if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() },
        );
        let style =
            ProgressStyle::with_template("{bar:32} {pos}/{len} {msg}, {eta} left").expect("the template is valid");
        Self { bar: bar.with_style(style), counts_shots: AtomicBool::new(false), quiet }
    }

    fn show(&self, event: Event) {
        let counts_shots = self.counts_shots.load(Relaxed);
        match event {
            Event::Found(1) => self.counts_shots.store(true, Relaxed),
            Event::Found(objects) => self.begin(objects, "objects"),
            Event::Planned(shots) if counts_shots => self.begin(shots, "sprites"),
            Event::Traced if counts_shots => self.bar.inc(1),
            Event::Started(backend, device) if !self.quiet => {
                self.bar.suspend(|| print::note(format_args!("backend: {backend} ({device})")))
            }
            Event::LeftGpu(error) => {
                self.bar.suspend(|| print::note(format_args!("warning: {error}; finishing on the CPU")))
            }
            Event::Finished(outcome) => {
                self.bar.inc((!counts_shots).into());
                self.bar.suspend(|| match &outcome.result {
                    Ok(_) if self.quiet => {}
                    Ok(built) => announce(built, outcome),
                    Err(error) => print::error(error),
                });
            }
            _ => {}
        }
    }

    fn begin(&self, length: usize, unit: &'static str) {
        self.bar.set_length(length as u64);
        self.bar.set_message(unit);
    }
}

fn announce(built: &Built, outcome: &Outcome) {
    built.warnings.iter().for_each(print::problem);
    let done = match built.status {
        Status::Rendered => format!("rendered in {:.2} s", outcome.time.as_secs_f32()),
        Status::Repacked => "repacked".into(),
        Status::UpToDate => "up to date".into(),
    };
    print::result(format_args!(
        "{}: {}, {}, {done}",
        built.output.display(),
        count(built.sprites, "image"),
        HumanBytes(built.bytes as u64)
    ));
}
