//! The keys of every piece. Where one is optional, a config with a `kind` has it worked out from the model.

use crate::config::{Many, Placement, Properties};
use schemars::JsonSchema;
use serde::Deserialize;

/// What all scenery but a group has.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PieceKeys {
    /// By default every mesh, at the origin.
    pub model: Option<Many<Placement>>,
    /// In pounds for small and large scenery; in tens of pence for the rest (1).
    pub price: Option<f64>,
    /// The id of the tab that it appears on.
    pub scenery_group: String,
    /// The mouse pointer while it is placed, such as `CURSOR_TREE_DOWN`.
    pub cursor: Option<String>,
    /// Lets the player pick the colour of `Remap1` faces.
    pub has_primary_colour: Option<bool>,
    /// The same for `Remap2`.
    pub has_secondary_colour: Option<bool>,
    /// The same for `Remap3`.
    pub has_tertiary_colour: Option<bool>,
    /// Passed on into the object's `properties`.
    pub properties: Properties,
}
