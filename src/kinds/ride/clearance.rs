//! The height that a ride reserves. The game redraws a tile only a little above it, and cuts off what is higher.

use super::keys::RideKeys;
use super::table::{Category, FlatRide};
use crate::config::Properties;
use crate::error::Problems;
use crate::plan::Context;
use crate::scene::Pose;
use serde_json::Value;

/// The game rounds a clearance down to a multiple of this. All here is in pixels.
const STEP: u8 = 8;
const MOST_CLEARANCE: u8 = u8::MAX / STEP * STEP;
/// How far above its clearance the game redraws the middle of a tile.
const REDRAW_MARGIN: u8 = 32;

/// How far above the ground the game draws the structure's highest point, in any pose.
pub fn drawn_height(ride: &FlatRide, structure: &[Pose], context: &Context) -> f32 {
    let mut top = 0.0;
    for instance in structure.iter().flatten() {
        // The box is quick to get, and spares looking at most instances' triangles.
        if instance.drawn_bounds().max.y > top {
            top = instance.drawn_points().map(|point| point.y).fold(top, f32::max);
        }
    }
    (top / context.vertical_unit()).round() + ride.lift as f32
}

/// The config's; or else the type's, which a stall raises to hold its model.
pub fn clearance(keys: &RideKeys, ride: &FlatRide, height: f32, context: &mut Context) -> u8 {
    if keys.clearance == Some(0) {
        context.problems.error("clearance", "the game takes 0 for its own default", "give 1 to 255, or leave it out");
    }
    context.settings.given_or_inferred(keys.clearance, ride.clearance, || match ride.category {
        Category::Stall => clearance_to_hold(height).max(ride.clearance),
        Category::Gentle | Category::Thrill => ride.clearance,
    })
}

/// It reads the finished `properties`, since a config's own can replace the clearance.
pub fn check_headroom(properties: &Properties, ride: &FlatRide, height: f32, problems: &mut Problems) {
    let written = properties.get("clearance").and_then(Value::as_u64).and_then(|pixels| u8::try_from(pixels).ok());
    let clearance = written.filter(|&pixels| pixels > 0).unwrap_or(ride.clearance);
    let redrawn_height = f32::from(clearance / STEP * STEP) + f32::from(REDRAW_MARGIN);
    if height <= redrawn_height {
        return;
    }
    let cause = format!(
        "the model is {height} pixels high, far above its clearance of {clearance}, so redraws will cut off its top"
    );
    let fix = if height <= f32::from(MOST_CLEARANCE) + f32::from(REDRAW_MARGIN) {
        format!("raise the clearance to {}", clearance_to_hold(height))
    } else {
        format!("make the model lower: the game reserves at most {MOST_CLEARANCE}")
    };
    problems.warn("clearance", cause, fix);
}

/// As far as the game allows.
fn clearance_to_hold(height: f32) -> u8 {
    let step = f32::from(STEP);
    ((height / step).ceil() * step).min(MOST_CLEARANCE.into()) as u8
}
