//! Where meshes go, and how they move.

use super::{Many, PlayKeys, Scale, Vectors};
use crate::scene::Role;
use schemars::JsonSchema;
use serde::Deserialize;

/// A mesh, placed. Each of the first four keys holds one value, or one for each frame.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Placement {
    /// A name in `meshes`; "" places nothing.
    #[serde(default)]
    pub mesh: Many<String>,
    /// In place of `mesh`: an index into `meshes`; -1 places nothing.
    #[serde(default)]
    pub mesh_index: Many<i32>,
    /// Added after turning, in model units.
    #[serde(default)]
    pub position: Vectors,
    /// Degrees about Y, Z and X. X is applied first.
    #[serde(default)]
    pub orientation: Vectors,
    /// The point of the mesh that `orientation` turns it about.
    pub pivot: Option<[f32; 3]>,
    /// Applied first: one number, or one for each of X, Y and Z.
    pub scale: Option<Scale>,
    /// Gives it a frame for each pose of a clip in its own file. In a car, these are the restraint's four.
    pub animation: Option<PlayKeys>,
    /// Whether it is drawn, only hides what is behind it, or only casts shadows.
    #[serde(default)]
    pub role: Role,
    /// Turns steadily over a loop of frames.
    pub spin: Option<Motion>,
    /// Swings to either side and back over a loop of frames.
    pub swing: Option<Motion>,
    /// Exchanges `Remap1` and `Remap2`, so that one guest mesh can serve both seats of a pair.
    #[serde(default)]
    pub swap_remap: bool,
    /// Toilets and first aid: this is the doorway.
    #[serde(default)]
    pub door: bool,
    /// Vehicles: this part stays still while the rest swings or spins.
    #[serde(default)]
    pub fixed: bool,
    /// Vehicles: this part's frames in the car's `animation`, applied before the placement.
    pub animate: Option<Animate>,
}

/// A rotation over a loop of frames, applied after the placement.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct Motion {
    /// The length of the loop.
    pub frames: u16,
    /// `x`, `y`, `z` or a direction. By default `y` for a spin and `z` for a swing.
    pub axis: Option<Axis>,
    /// A point on the axis. By default the placement's `position`, plus its `pivot`.
    pub pivot: Option<[f32; 3]>,
    /// How far a spin turns in one loop (360), or a swing goes to each side (30).
    pub degrees: Option<f32>,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Axis")]
pub enum Axis {
    Scalar(AxisName),
    List([f32; 3]),
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AxisName {
    X,
    Y,
    Z,
}

/// One value, or one for each frame of the animation.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Animate {
    /// Replaces the placement's mesh, by name.
    pub mesh: Many<String>,
    /// The same, by index.
    pub mesh_index: Many<i32>,
    /// Moves the part in its own space.
    pub position: Vectors,
    /// Turns the part in its own space.
    pub orientation: Vectors,
    /// The point that it turns about. By default the placement's `pivot`.
    pub pivot: Option<[f32; 3]>,
}

impl Placement {
    pub fn at_origin(mesh_index: usize) -> Self {
        Self { mesh_index: Many(vec![mesh_index as i32]), ..Self::default() }
    }
}
