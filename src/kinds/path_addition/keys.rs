//! The keys that only a path addition has.

use crate::config::{Many, MeshListKeys, Placement};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PathAdditionKeys {
    /// How the game places and uses it.
    pub render_as: RenderAs,
    /// Whether vandals can break it.
    pub is_breakable: bool,
    /// A fountain that throws water.
    pub is_jumping_fountain_water: bool,
    /// A fountain that throws snow.
    pub is_jumping_fountain_snow: bool,
    /// A screen, for queues only.
    pub is_television: bool,
    /// Whether it can stand on a queue (true).
    pub is_allowed_on_queue: Option<bool>,
    /// Whether it can stand on a slope (true).
    pub is_allowed_on_slope: Option<bool>,
    /// Mesh files for `broken_model`.
    pub broken_meshes: MeshListKeys,
    /// It, vandalised.
    pub broken_model: Option<Many<Placement>>,
    /// Mesh files for `full_model`.
    pub full_meshes: MeshListKeys,
    /// A bin, full.
    pub full_model: Option<Many<Placement>>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RenderAs {
    #[default]
    Lamp,
    Bin,
    Bench,
    Fountain,
}

impl PathAdditionKeys {
    /// The game has no image for a broken fountain.
    pub fn can_break(&self) -> bool {
        self.is_breakable && self.render_as != RenderAs::Fountain
    }

    pub fn can_slope(&self) -> bool {
        self.is_allowed_on_slope.unwrap_or(true)
    }
}
