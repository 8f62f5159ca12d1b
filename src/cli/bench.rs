//! `x7gpu backends --bench`: a table to paste into a report. It holds no path or name but the devices'.

use super::print::{self, Verdict};
use crate::config::Syntax;
use crate::error::{Error, Result};
use crate::input::MemoryFiles;
use crate::kinds::{Kind, Starter};
use crate::palette::{Dither, game_palette};
use crate::picture::Sprite;
use crate::pipeline::{Config, Plan, Renderer, Sprites, plan};
use crate::plan::Assets;
use crate::progress::Progress;
use crate::trace::Backend;
use std::time::{Duration, Instant};

/// Backends round differently, which moves a pixel here and there by a shade, or on to the other side of an outline.
const MOST_MEAN_ERROR: f64 = 2.0;
const MOST_MISMATCHED_OUTLINE: f64 = 0.002;
/// The best of this many is taken.
const RUNS: usize = 2;

struct Job {
    plan: Plan,
    /// A software GPU would take minutes.
    is_long: bool,
    /// From the first backend.
    reference: Option<Sprites>,
}

impl Job {
    fn of_starter(kind: Kind, is_long: bool) -> Result<Self> {
        let Starter { config, files } = kind.row().starter;
        let config = Config::parse(config, Syntax::Yaml)?;
        let files = files.iter().fold(MemoryFiles::new(), |all, &(name, content)| all.file(name, content));
        let plan = plan(&config, &Assets::from_files(&config, &files)?)?.with_dither(Dither::None);
        Ok(Self { plan, is_long, reference: None })
    }

    /// Its best time, and how far its picture is from the reference.
    fn run(&mut self, renderer: &Renderer) -> Result<(Duration, Difference)> {
        let mut best = Duration::MAX;
        let mut difference = Difference::default();
        for _ in 0..RUNS {
            let began = Instant::now();
            let rendered = renderer.render(&self.plan, &Progress::new())?;
            best = best.min(began.elapsed());
            let sprites = rendered.into_sprites()?;
            for (one, other) in sprites.iter().zip(self.reference.get_or_insert_with(|| sprites.clone()).iter()) {
                difference.add(one, other);
            }
        }
        Ok((best, difference))
    }
}

/// The first of `backends` is the reference.
pub fn run(backends: &[Backend]) -> Result<Verdict> {
    let mut jobs = [Job::of_starter(Kind::Sprites, false)?, Job::of_starter(Kind::Vehicle, true)?];
    print::result(format_args!(
        "x7gpu {} on {} {}\n",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS,
        std::env::consts::ARCH
    ));
    print::result(format_args!(
        "| Backend | Device | Start | Four views | A train of {} sprites | Picture |",
        jobs[1].plan.image_count()
    ));
    print::result("|---|---|---|---|---|---|");
    let mut all_agree = true;
    for &backend in backends {
        let cells = match row(backend, &mut jobs) {
            Ok(Row { cells, agrees }) => {
                all_agree &= agrees;
                cells
            }
            Err(Error::Unavailable { .. }) => "not available | | | |".into(),
            Err(error) => {
                print::error(&error);
                all_agree = false;
                "| | | | FAILED".into()
            }
        };
        print::result(format_args!("| {backend} | {cells} |"));
    }
    Ok(Verdict::done_if(all_agree))
}

struct Row {
    cells: String,
    agrees: bool,
}

fn row(backend: Backend, jobs: &mut [Job]) -> Result<Row> {
    let seconds = |time: Duration| format!("{:.3} s", time.as_secs_f64());
    let began = Instant::now();
    let renderer = Renderer::new(backend)?;
    let device = renderer.tracer.start()?;
    let mut cells = vec![device.description, seconds(began.elapsed())];
    let mut agrees = true;
    let mut worst_error = 0f64;
    for job in jobs {
        if job.is_long && device.is_software {
            cells.push("left out".into());
            continue;
        }
        let (time, difference) = job.run(&renderer)?;
        cells.push(seconds(time));
        agrees &= difference.is_slight();
        worst_error = worst_error.max(difference.mean_error());
    }
    cells.push(format!("{}, error {worst_error:.2}", if agrees { "same" } else { "DIFFERS" }));
    Ok(Row { cells: cells.join(" | "), agrees })
}

/// Between two sets of sprites.
#[derive(Default)]
struct Difference {
    drawn_in_both: u64,
    drawn_in_one: u64,
    /// The sum of the channels' differences, where both are drawn.
    error: u64,
}

impl Difference {
    fn add(&mut self, one: &Sprite, other: &Sprite) {
        for (x, y) in one.rect().union(other.rect()).places() {
            match [one.at(x, y), other.at(x, y)] {
                [0, 0] => {}
                [0, _] | [_, 0] => self.drawn_in_one += 1,
                indices => {
                    let [one, other] = indices.map(|index| game_palette()[usize::from(index)]);
                    self.drawn_in_both += 1;
                    self.error += (0..3).map(|channel| u64::from(one[channel].abs_diff(other[channel]))).sum::<u64>();
                }
            }
        }
    }

    /// Of a channel, out of 255.
    fn mean_error(&self) -> f64 {
        self.error as f64 / (3 * self.drawn_in_both.max(1)) as f64
    }

    fn is_slight(&self) -> bool {
        self.mean_error() <= MOST_MEAN_ERROR
            && self.drawn_in_one as f64 <= MOST_MISMATCHED_OUTLINE * self.drawn_in_both as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_a_shifted_and_a_darker_picture_all_differ() {
        let square = |x, index| Sprite::new(x, 0, 20, vec![index; 400]).unwrap();
        let is_slight = |other: Sprite| {
            let mut difference = Difference::default();
            difference.add(&square(0, 15), &other);
            difference.is_slight()
        };
        assert_eq!(
            [square(0, 15), Sprite::blank(), square(1, 15), square(0, 14)].map(is_slight),
            [true, false, false, false]
        );
    }
}
