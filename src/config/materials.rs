//! `materials`: changes to the materials of a config's meshes.

use super::Many;
use crate::scene::Ramp;
use schemars::JsonSchema;
use serde::Deserialize;

/// Keywords to add, such as `Remap1 NoAO`; or a mapping.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Material")]
pub enum MaterialEntry {
    Scalar(String),
    List(Vec<String>),
    Map(MaterialKeys),
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MaterialKeys {
    /// In place of those in its name, such as `Remap1 NoAO`.
    pub keywords: Option<Many<String>>,
    /// In place of its colour and texture, such as "#606468". Holes stay.
    #[serde(alias = "colour")]
    pub color: Option<String>,
    /// A picture, in place of its colour and texture. With `color`, that tints it.
    pub texture: Option<String>,
    /// Multiplies its colour.
    pub brightness: Option<f32>,
    /// The run of the game's palette that it is drawn with, if not the one that suits its colour.
    pub ramp: Option<Ramp>,
    /// From 0, which has no highlight, to 1, which has a pinpoint.
    pub gloss: Option<f32>,
    /// A colour that it glows with, or how strongly it glows with its own.
    pub emission: Option<super::Word>,
    /// Leaves its faces out.
    pub hide: Option<bool>,
}
