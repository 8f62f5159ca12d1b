//! What a config needs of a file that holds a whole scene. Blender makes a mesh to order from it.

use crate::scene::{Camera, DEFAULT_UNITS_PER_TILE};
use glam::Mat3;
use serde::Serialize;

/// A baked texture is made as if the model were at least this many pixels long, so that it bears being looked at in
/// `--test` pictures or scaled by a program.
const LEAST_PIXELS: f32 = 128.0;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct MeshNeeds {
    #[serde(flatten)]
    pub choice: NodeChoice,
    /// If not, only its animations are wanted.
    pub needs_faces: bool,
    #[serde(flatten)]
    pub resolution: Resolution,
    /// Those that are played.
    pub animations: Vec<String>,
    /// Whether it plays another file's animations, which may move any of its objects and bones.
    pub borrows_animations: bool,
    /// Frames of the timeline that must be among those at which they are sampled.
    pub exact_frames: Vec<f32>,
    /// The materials that the config lays a texture on, by names that may have `*` and `?`.
    pub retextured: Vec<String>,
}

/// How large a mesh is drawn, which says how finely its materials are baked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub(crate) struct Resolution {
    /// The largest that it is drawn at.
    pub pixels_per_unit: f32,
    /// Its longest side is drawn at least this long.
    pub least_pixels: f32,
}

impl Resolution {
    /// It goes in powers of two, so that variants of about one size share a bake.
    pub fn enlarge(&mut self, factor: f32) {
        self.pixels_per_unit *= next_power_of_two(factor);
    }

    /// For a mesh that is scaled so that its longest side has at most `units`, whatever its own.
    pub fn fit(&mut self, units: f32) {
        self.least_pixels = self.least_pixels.max(next_power_of_two(units * self.pixels_per_unit));
        self.pixels_per_unit = 0.0;
    }
}

fn next_power_of_two(value: f32) -> f32 {
    value.log2().ceil().exp2()
}

/// What is taken of a file that has nodes.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct NodeChoice {
    /// `None` for the one that was saved, or for a glTF file at rest.
    pub frame: Option<f32>,
    /// Nodes, objects and collections that are drawn, or are not, whatever the file says.
    pub show: Vec<String>,
    pub hide: Vec<String>,
}

impl MeshNeeds {
    /// For a model that stands still in the game.
    pub fn in_game(units_per_tile: f32) -> Self {
        Self {
            choice: NodeChoice::default(),
            needs_faces: true,
            resolution: Resolution {
                pixels_per_unit: Camera::new(Mat3::IDENTITY, units_per_tile).scale,
                least_pixels: LEAST_PIXELS,
            },
            animations: Vec::new(),
            borrows_animations: false,
            exact_frames: Vec::new(),
            retextured: Vec::new(),
        }
    }
}

impl Default for MeshNeeds {
    fn default() -> Self {
        Self::in_game(DEFAULT_UNITS_PER_TILE)
    }
}
