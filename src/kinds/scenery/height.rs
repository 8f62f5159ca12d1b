//! How high a model is, in the game's terms.

use crate::error::Problems;
use crate::plan::Context;
use crate::scene::{Bounds, Instance, Pose};

/// The game keeps the base and the top of all that stands on the map in steps of this many pixels.
pub const HEIGHT_STEP: u8 = 8;
/// When the game redraws a tile, it goes this many pixels above its clearance, and no further.
const REDRAWN_ABOVE: f32 = 32.0;
/// The clearance of a path, and of what stands on one, in pixels.
const PATH_CLEARANCE: f32 = 32.0;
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

/// Warns at `key` if a model's `top` is far above its `clearance`. Both are in pixels.
pub fn check_headroom(key: &str, top: f32, clearance: f32, fix: &str, problems: &mut Problems) {
    let excess = top - clearance;
    if excess > REDRAWN_ABOVE {
        let cause =
            format!("the model reaches {excess:.0} pixels above its clearance, so redraws will cut off its top");
        problems.warn(key, cause, fix);
    }
}

/// The same for what stands on a path, whose clearance cannot be set.
pub fn check_headroom_on_path(context: &mut Context, poses: &[Pose]) {
    let top = top_in_pixels(context, poses.iter().flatten());
    let fix = format!("keep it within {} pixels of the path", PATH_CLEARANCE + REDRAWN_ABOVE);
    check_headroom("meshes", top, PATH_CLEARANCE, &fix, context.problems);
}
