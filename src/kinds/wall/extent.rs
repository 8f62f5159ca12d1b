//! Whether a model lies where the game puts a wall: along one edge of one tile.

use crate::plan::Context;
use crate::scene::{Bounds, Instance};

/// From the middle of the edge, in tiles. The edge's ends are at a half, and posts and copings may overhang a little.
const FURTHEST_REACH: f32 = 0.75;
/// In tiles. A thinner model may be a post, which runs neither way.
const THICKEST_POST: f32 = 0.5;

/// A door is measured closed.
pub fn check_extent(context: &mut Context, pose: &[Instance]) {
    let units_per_tile = context.settings.units_per_tile;
    // Its height plays no part.
    let plan_view =
        Bounds::of(pose.iter().flat_map(Instance::drawn_points).map(|point| point.with_y(0.0) / units_per_tile));
    let size = plan_view.size();
    if size.x > size.z.max(THICKEST_POST) {
        let cause = "the wall runs along X, so it lies across its edge of the tile";
        context.problems.warn("meshes", cause, "turn it to run along Z, as `orientation: [90, 0, 0]` does");
    }
    let reach = plan_view.reach();
    if reach > FURTHEST_REACH {
        let cause = format!("the wall reaches {reach:.2} tiles from its middle, and the game paints it on one tile");
        context.problems.warn("meshes", cause, "make it one tile long, centre it, and check `units_per_tile`");
    }
}
