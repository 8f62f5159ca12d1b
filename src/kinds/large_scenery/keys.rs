//! The keys that only large scenery has.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LargeSceneryKeys {
    /// Charged on removal; negative for a refund. By default the price.
    pub removal_price: Option<f64>,
    /// Whether the game treats it as a tree.
    pub is_tree: bool,
    /// Guests stop to look at it.
    pub is_photogenic: bool,
    /// Where the game scrolls text on it: 0 to 36.
    pub scrolling_mode: Option<u8>,
    /// By default those that the model stands over.
    pub tiles: Option<Vec<TileKeys>>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TileKeys {
    /// Tiles along the model's +X.
    pub x: i8,
    /// Tiles along the model's +Z.
    pub y: i8,
    /// The height of its base, in pixels: a multiple of 8.
    pub z: i16,
    /// Its height above `z`, in pixels. It is rounded up to a multiple of 8, at most 248.
    pub clearance: Option<u8>,
    /// Supports are drawn under it.
    pub has_supports: bool,
    /// With `has_supports`, other supports may stand on it.
    pub allow_supports_above: bool,
    /// The quadrants that it takes: 1 (-X, -Z), 2 (-X, +Z), 4 (+X, +Z), 8 (+X, -Z). By default all.
    pub corners: Option<u8>,
    /// The edges that accept a wall: 1 (+X), 2 (-Z), 4 (-X), 8 (+Z).
    pub walls: u8,
}
