//! What a config needs of a file that holds a whole scene, from which Blender makes a mesh to order.

use crate::scene::{Camera, DEFAULT_UNITS_PER_TILE};
use glam::Mat3;
use serde::Serialize;

/// A baked texture is made as if the model were at least this many pixels long, so that it bears being looked at in
/// `--test` pictures or scaled by a program.
const LEAST_PIXELS: f32 = 128.0;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct MeshNeeds {
    /// `None` for the one that was saved.
    pub frame: Option<f32>,
    /// The largest that it is drawn at.
    pub pixels_per_unit: f32,
    /// Its longest side is drawn at least this long.
    pub least_pixels: f32,
    /// Those that are played.
    pub animations: Vec<String>,
    /// Objects and collections that are drawn, or are not, whatever the file says.
    pub show: Vec<String>,
    pub hide: Vec<String>,
}

impl MeshNeeds {
    /// For a model that stands still in the game.
    pub fn in_game(units_per_tile: f32) -> Self {
        Self {
            frame: None,
            pixels_per_unit: Camera::new(Mat3::IDENTITY, units_per_tile).scale,
            least_pixels: LEAST_PIXELS,
            animations: Vec::new(),
            show: Vec::new(),
            hide: Vec::new(),
        }
    }
}

impl Default for MeshNeeds {
    fn default() -> Self {
        Self::in_game(DEFAULT_UNITS_PER_TILE)
    }
}
