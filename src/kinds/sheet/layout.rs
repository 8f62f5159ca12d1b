//! How a viewer plays a sheet.

use super::contents::{ClipTiming, Contents};
use crate::palette::Palette;
use crate::plan::{DIRECTION, Draw, Layout, Paint};
use crate::product::AtlasFrame;

const TICKS_PER_SECOND: f64 = 40.0;
const MOST_STEPS: usize = 1024;
/// Keeps a product of loops, frames and steps from overflowing.
const MOST_LOOPS: f64 = 1e6;
/// The choice of the `layers` control that shows them all. Each later one shows one alone.
const ALL_LAYERS: usize = 0;
/// How many remap colours the viewer offers for a sheet in the game's palette.
const REMAP_COLOURS: usize = 2;

/// A layout has one animation control, so all clips share a clock. It is as long as the longest clip and as fine as
/// the fastest, and each clip fills it with as many whole loops as come nearest to its true rate.
struct Clock {
    seconds: f64,
    steps: usize,
}

impl Clock {
    fn new(clips: &[ClipTiming]) -> Self {
        let seconds = clips.iter().map(ClipTiming::seconds).fold(0.0, f64::max);
        let fastest = clips.iter().map(|clip| clip.fps).fold(0.0, f64::max);
        Self { seconds, steps: ((seconds * fastest).round() as usize).clamp(1, MOST_STEPS) }
    }

    fn ticks_per_step(&self) -> f32 {
        (TICKS_PER_SECOND * self.seconds / self.steps as f64) as f32
    }

    fn frame_at(&self, step: usize, clip: &ClipTiming) -> usize {
        let loops = (self.seconds / clip.seconds()).round().min(MOST_LOOPS) as usize;
        step * clip.frames * loops / self.steps % clip.frames
    }
}

/// Only the finished `frames` say in which order the layers go.
pub fn layout(contents: &Contents, frames: &[AtlasFrame]) -> Layout {
    let clock = Clock::new(&contents.clips);
    let mut layout = Layout::new(contents.views.len());
    layout.controls[DIRECTION].options.clone_from(&contents.views);
    let clip = layout.control("clip", contents.clips.iter().map(|clip| &clip.name));
    let scale = layout.control("scale", &contents.scales);
    let step = layout.animation(clock.steps, clock.ticks_per_step());
    let shown = layout.control("layers", ["all".into()].iter().chain(&contents.parts));

    let paint = Paint::Colours(if contents.palette == Palette::Game { REMAP_COLOURS } else { 0 });
    for layer in 0..contents.layer_count() {
        let image = layout.term([scale, clip, DIRECTION, step], |[scale, clip, view, step]| {
            let frame = clock.frame_at(step, &contents.clips[clip]);
            let image = contents.image(contents.sequence(scale, clip, view), layer, frame);
            Some(Draw::image(image).in_order(frames[image].paint_order as i32))
        });
        let is_shown = layout.term([shown], |[shown]| (shown == ALL_LAYERS || shown == layer + 1).then(Draw::default));
        layout.layer(paint, Draw::default(), &[image, is_shown]);
    }
    layout
}
