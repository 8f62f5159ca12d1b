//! How high a model is, in the game's terms.

use crate::plan::Context;
use crate::scene::{Bounds, Instance};

/// A model that passes a whole number of steps by less than this much of one does so only by rounding.
const ROUNDING: f32 = 0.01;

/// The height of the highest point that is drawn. It is minus infinity if there is none.
pub fn top_in_pixels<'a>(context: &Context, instances: impl IntoIterator<Item = &'a Instance>) -> f32 {
    Bounds::of(instances.into_iter().flat_map(Instance::drawn_points)).max.y / context.vertical_unit()
}

/// How many steps of `step` pixels it takes to cover `pixels`: at least one, and at most what a byte holds.
pub fn height_in_steps(pixels: f32, step: u8) -> u8 {
    (pixels / f32::from(step) - ROUNDING).ceil().clamp(1.0, u8::MAX.into()) as u8
}
