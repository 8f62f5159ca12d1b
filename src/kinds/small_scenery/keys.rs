//! The keys that only small scenery has.

use super::shape::Shape;
use crate::config::{Many, Placement, PoseFrames, PoseListKeys};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SmallSceneryKeys {
    /// Charged on removal; negative for a refund. By default the price.
    pub removal_price: Option<f64>,
    /// Clearance, in pixels: at least 8.
    pub height: Option<u8>,
    /// How much of the tile it takes.
    pub shape: Shape,
    /// Whether the player picks its direction (true).
    pub is_rotatable: Option<bool>,
    /// Whether it can be raised off the ground.
    pub is_stackable: bool,
    /// Whether it needs level ground.
    pub requires_flat_surface: bool,
    /// Whether it keeps walls off its tile.
    pub prohibit_walls: bool,
    /// Whether the game treats it as a tree.
    pub is_tree: bool,
    /// Sorts it as a whole tile, not as a post in the middle.
    pub voffset_centre: bool,
    /// Draws `Glass` faces as a tint in the first colour.
    pub has_glass: Option<bool>,
    /// No supports are drawn under it when it is raised.
    pub has_no_supports: bool,
    /// Other things' supports may stand on it.
    pub allow_supports_above: bool,
    /// Its supports take its first colour.
    pub supports_have_primary_colour: bool,
    /// Two more models, for a plant that is wilting and one that is dead.
    pub withered: Option<[Many<Placement>; 2]>,
    /// How its frames are played.
    pub animation: Option<SceneryAnimationKeys>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SceneryAnimationKeys {
    /// The placements of each pose; or with `clip`, how many (8). By default the frames of `model`.
    pub frames: Option<PoseFrames>,
    /// An animation for `model` to play, several at once, or `scene` for all that moves.
    pub clip: Option<Many<String>>,
    /// With `clip`, in place of `frames`: the frame of the timeline for each pose.
    pub at: Option<Many<f32>>,
    /// With `clip`: the first and last frame of the timeline to play.
    pub range: Option<[f32; 2]>,
    /// With `clip`: a loop (the default) stops one step short of the end.
    #[serde(rename = "loop")]
    pub loops: Option<bool>,
    /// Each step lasts 2 to this power ticks, of 40 a second.
    pub delay: u8,
    /// The pose of each step. By default all of them in order.
    pub frame_offsets: Option<Vec<u8>>,
    /// The number of steps in the loop, a power of two, less one.
    pub mask: Option<u16>,
    /// Written to the object; the game does not use it.
    pub num_frames: Option<u16>,
    /// Keeps all copies in step.
    #[serde(alias = "synchronized")]
    pub synchronised: bool,
    /// Stores what stands still once, and only what moves in each frame.
    pub overlay: bool,
}

impl SceneryAnimationKeys {
    /// `None` if it says nothing of poses.
    pub fn poses(&self) -> Option<PoseListKeys> {
        let Self { frames, clip, at, range, loops, .. } = self;
        let has_any = frames.is_some() || clip.is_some() || at.is_some() || range.is_some() || loops.is_some();
        has_any.then(|| PoseListKeys {
            frames: frames.clone(),
            clip: clip.clone(),
            at: at.clone(),
            range: *range,
            loops: *loops,
            model: None,
        })
    }

    pub fn lists_poses(&self) -> bool {
        matches!(self.frames, Some(PoseFrames::List(_)))
    }
}
