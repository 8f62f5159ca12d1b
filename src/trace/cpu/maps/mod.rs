//! Shadows and occlusion from depth maps, in place of rays.
//!
//! Parallel rays are a depth map. One map along a line tells every point of the scene whether it is blocked that way,
//! for the price of a lookup. A shadow takes one map. For occlusion the scene is *swept* along a few hundred lines, and
//! each point adds up the directions in which it is blocked. That costs the same in the thick of a bush as on a bare
//! wall, where a ray costs a hundred times more in the bush.

mod choice;
mod costs;
mod depth_map;
mod patch_points;
mod pixel_points;
mod points;
mod shadows;
mod stand_ins;
mod sweep;

pub use choice::{Choice, Lighting, Method, Occlusion};
pub use depth_map::MapView;
pub use patch_points::bake_patches;
pub use pixel_points::{PixelPoints, StackFrames, WaitingFrame, occlude_pixels};
pub use shadows::ShadowMaps;
pub use stand_ins::stand_in;
pub use sweep::Still;
