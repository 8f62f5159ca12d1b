//! The keys that only a wall has.

use crate::config::PoseListKeys;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WallKeys {
    /// Clearance, in steps of 8 pixels.
    pub height: Option<u8>,
    /// Whether it follows sloping ground.
    pub is_allowed_on_slope: bool,
    /// Draws `Glass` faces as a tint in the first colour.
    pub has_glass: Option<bool>,
    /// Draws its two sides apart, each without the other's `Front` or `Back` faces.
    pub is_double_sided: bool,
    /// Opened by ride vehicles. Takes five poses, from closed to open.
    pub is_door: bool,
    /// The closing leaf overshoots once.
    pub is_long_door_animation: bool,
    /// 0 for none, 1 for a door, 2 for a portcullis.
    pub door_sound: Option<u8>,
    /// Takes eight poses.
    pub is_animated: bool,
    /// Despite the name: guests can watch rides through it.
    pub is_opaque: bool,
    /// Where the game scrolls text on it: 0 to 36.
    pub scrolling_mode: Option<u8>,
    /// By default the frames of `model`.
    pub animation: Option<PoseListKeys>,
}
