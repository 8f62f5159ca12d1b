//! A GIF of an object's animation. It turns as well if it has many directions, or does not move.

use super::canvas::{Canvas, rect_of};
use super::object::Preview;
use crate::error::{Problem, Result};
use crate::format::seal;
use crate::limits;
use crate::picture::Rect;
use crate::plan::{DIRECTION, Draw, Layout, Paint};
use rayon::prelude::*;

const GRASS: [u8; 4] = [74, 112, 62, 255];
const MARGIN: usize = 8;
/// A tick is this many of a GIF's hundredths of a second.
const HUNDREDTHS_PER_TICK: f32 = 2.5;
/// How long an object that does not move takes to turn once.
const TICKS_PER_TURN: f32 = 96.0;
/// While it turns, no step is shorter than this.
const LEAST_TURNING_TICKS: f32 = 3.0;
/// From 1, which finds the best palette, to 30, which is the fastest.
const PALETTE_SPEED: i32 = 10;

/// Which frame and direction each step of the GIF shows.
struct Schedule {
    /// The control that steps by itself, if one has more than one frame.
    clock: Option<usize>,
    frames: usize,
    directions: usize,
    steps: usize,
    steps_per_direction: usize,
    ticks_per_step: f32,
}

impl Schedule {
    fn new(layout: &Layout) -> Self {
        let controls = &layout.controls;
        let clock = controls.iter().position(|control| control.ticks.is_some() && control.options.len() > 1);
        let frames = clock.map_or(1, |clock| controls[clock].options.len());
        let directions = controls[DIRECTION].options.len();
        let (steps, steps_per_direction) = match directions {
            // One loop, from one side.
            ..=4 if clock.is_some() => (frames, frames),
            // A whole loop from each side.
            ..=8 => (directions * frames, frames),
            // It goes round as it plays.
            _ => (directions.next_multiple_of(frames), 1),
        };
        let ticks = clock.and_then(|clock| controls[clock].ticks).unwrap_or(TICKS_PER_TURN / directions as f32);
        let ticks_per_step = ticks.max(if steps_per_direction == 1 { LEAST_TURNING_TICKS } else { 1.0 });
        Self { clock, frames, directions, steps, steps_per_direction, ticks_per_step }
    }

    fn draws(&self, layout: &Layout, step: usize) -> Vec<(Draw, Paint)> {
        let turned = match self.steps_per_direction {
            1 => step * self.directions / self.steps,
            held => step / held,
        };
        let mut choices = layout.initial();
        choices[DIRECTION] = (choices[DIRECTION] + turned) % self.directions;
        if let Some(clock) = self.clock {
            choices[clock] = step % self.frames;
        }
        layout.draws(&choices)
    }

    /// In hundredths of a second, rounded so that the errors do not add up.
    fn delay(&self, step: usize) -> u16 {
        let start = |step: usize| (HUNDREDTHS_PER_TICK * self.ticks_per_step * step as f32).round();
        (start(step + 1) - start(step)) as u16
    }
}

/// Its seal is not yet signed.
pub fn animation_gif(preview: &Preview) -> Result<Vec<u8>> {
    let schedule = Schedule::new(&preview.layout);
    let steps: Vec<_> = (0..schedule.steps).map(|step| schedule.draws(&preview.layout, step)).collect();
    let drawn = steps.iter().flatten().map(|&(draw, _)| rect_of(preview, draw)).fold(Rect::default(), Rect::union);
    let rect = Rect {
        x: drawn.x - MARGIN as i32,
        y: drawn.y - MARGIN as i32,
        width: drawn.width + 2 * MARGIN,
        height: drawn.height + 2 * MARGIN,
    };
    if rect.area() * steps.len() > limits::ANIMATION_PIXELS {
        let cause = format!(
            "the animation would be {} frames of {} x {}, and the limit is {} million pixels in all",
            steps.len(),
            rect.width,
            rect.height,
            limits::ANIMATION_PIXELS / 1_000_000
        );
        return Err(Problem::error(cause).with_fix("keep the model near its origin, or use fewer frames").into());
    }

    let background = Canvas::new(rect, GRASS)?;
    let frame = |(step, draws): (usize, &Vec<(Draw, Paint)>)| {
        let mut canvas = background.clone();
        for &(draw, paint) in draws {
            canvas.paint(preview, draw, paint);
        }
        let frame =
            gif::Frame::from_rgba_speed(rect.width as u16, rect.height as u16, &mut canvas.picture, PALETTE_SPEED);
        gif::Frame { delay: schedule.delay(step), ..frame }
    };
    let frames: Vec<gif::Frame> = steps.par_iter().enumerate().map(frame).collect();
    Ok(encode(rect, &frames).expect("frames of the canvas's size encode into memory"))
}

fn encode(rect: Rect, frames: &[gif::Frame]) -> Result<Vec<u8>, gif::EncodingError> {
    let mut encoder = gif::Encoder::new(Vec::new(), rect.width as u16, rect.height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    encoder.write_raw_extension(gif::Extension::Comment.into(), &[seal::UNSIGNED.as_bytes()])?;
    for frame in frames {
        encoder.write_frame(frame)?;
    }
    encoder.into_inner()
}
