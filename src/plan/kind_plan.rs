//! What a planner returns.

use super::assembly::Assembly;
use super::colours::RemapColours;
use crate::palette::Palette;
use crate::product::Metadata;
use crate::scene::{Pose, ShotList};
use std::sync::Arc;

/// The corners (X, Z) of a square of side 1 about the origin, in order round it.
pub(crate) const SQUARE_CORNERS: [[f32; 2]; 4] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

/// A kind that makes the game's numbered sprites fills in a [`super::SpritePlan`], which converts to this.
#[derive(Clone)]
pub(crate) struct KindPlan {
    pub shots: ShotList,
    /// What `Shaded` and `Silhouette` shots are quantized to.
    pub palette: Palette,
    /// Whether the game repaints indices 46 to 57 even if no face is `Remap3`, so that they cannot stand for yellow.
    pub third_colour: bool,
    pub assembly: Arc<dyn Assembly>,
    pub metadata: Metadata,
    pub presentation: Presentation,
}

/// What people are shown, and what `check` measures. None of it reaches the real output.
#[derive(Debug, Clone)]
pub(crate) struct Presentation {
    /// The first is the one that `check` measures.
    pub rest_poses: Vec<RestPose>,
    /// `None` if it does not stand on the ground.
    pub footprint: Option<Footprint>,
    /// What the remap regions are painted with.
    pub colours: RemapColours,
}

/// The whole model in one pose.
#[derive(Debug, Clone)]
pub(crate) struct RestPose {
    /// Names its picture under `--test`.
    pub name: String,
    pub pose: Pose,
    /// The standard view to show first.
    pub first_view: usize,
}

impl RestPose {
    pub fn new(name: impl Into<String>, pose: Pose) -> Self {
        Self { name: name.into(), pose, first_view: 0 }
    }
}

/// The ground that an object may stand on.
#[derive(Debug, Clone)]
pub(crate) struct Footprint {
    /// The centres (X, Z) of its squares, in tiles.
    pub squares: Vec<[f32; 2]>,
    /// Their side, likewise.
    pub side: f32,
    /// The height of the ground, in pixels.
    pub floor: f32,
}
