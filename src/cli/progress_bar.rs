//! A bar on a terminal, and a line for each object everywhere.

use super::print::{self, count};
use crate::build::{Built, Event, Outcome, Status};
use indicatif::{HumanBytes, ProgressDrawTarget, ProgressStyle};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// It counts one object's shots, or many objects.
pub struct ProgressBar {
    bar: indicatif::ProgressBar,
    counts_shots: AtomicBool,
    quiet: bool,
}

impl ProgressBar {
    pub fn new(quiet: bool) -> Self {
        let target = if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let style =
            ProgressStyle::with_template("{bar:32} {pos}/{len} {msg}, {eta} left").expect("the template is valid");
        let bar = indicatif::ProgressBar::with_draw_target(Some(0), target).with_style(style);
        Self { bar, counts_shots: AtomicBool::new(false), quiet }
    }

    pub fn show(&self, event: Event) {
        let counts_shots = self.counts_shots.load(Relaxed);
        match event {
            Event::Found(1) => self.counts_shots.store(true, Relaxed),
            Event::Found(objects) => self.begin(objects, "objects"),
            Event::Planned(shots) if counts_shots => self.begin(shots, "sprites"),
            Event::Traced if counts_shots => self.bar.inc(1),
            Event::Started(backend, device) if !self.quiet => self.note(format!("backend: {backend} ({device})")),
            Event::LeftGpu(error) => self.note(format!("warning: {error}; finishing on the CPU")),
            Event::Finished(outcome) => {
                if !counts_shots {
                    self.bar.inc(1);
                }
                self.bar.suspend(|| self.announce(outcome));
            }
            Event::Planned(_) | Event::Traced | Event::Started(..) => {}
        }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    fn begin(&self, length: usize, unit: &'static str) {
        self.bar.set_length(length as u64);
        self.bar.set_message(unit);
    }

    fn note(&self, text: String) {
        self.bar.suspend(|| print::note(text));
    }

    fn announce(&self, outcome: &Outcome) {
        let Built { status, output, sprites, bytes, warnings, .. } = match &outcome.result {
            Ok(_) if self.quiet => return,
            Ok(built) => built,
            Err(error) => return print::error(error),
        };
        print::problems(warnings);
        let done = match status {
            Status::Rendered => format!("rendered in {:.2} s", outcome.time.as_secs_f32()),
            Status::Repacked => "repacked".into(),
            Status::UpToDate => "up to date".into(),
        };
        print::result(format_args!(
            "{}: {}, {}, {done}",
            output.display(),
            count(*sprites, "image"),
            HumanBytes(*bytes as u64)
        ));
    }
}
