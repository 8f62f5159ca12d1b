//! The keys of the scenery kinds. Where one is optional, a config with a `kind` has it worked out from the model.

use super::{Many, Placement};
use schemars::JsonSchema;
use serde::Deserialize;

/// What all scenery but a group has.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PieceSpec {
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
}

/// A list of poses. An entry whose placements have several frames counts as that many poses.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Poses {
    pub frames: Vec<Many<Placement>>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SmallSpec {
    /// Charged on removal; negative for a refund. By default the price.
    pub removal_price: Option<f64>,
    /// Clearance, in pixels.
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
    pub animation: Option<SmallAnimation>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
pub enum Shape {
    #[default]
    #[serde(rename = "4/4")]
    Full,
    #[serde(rename = "1/4")]
    Quarter,
    #[serde(rename = "2/4")]
    Half,
    #[serde(rename = "3/4")]
    ThreeQuarters,
    #[serde(rename = "1/4+D")]
    DiagonalQuarter,
    #[serde(rename = "3/4+D")]
    DiagonalThreeQuarters,
    #[serde(rename = "4/4+D")]
    Diagonal,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SmallAnimation {
    /// Poses. By default the frames of `model`.
    pub frames: Option<Vec<Many<Placement>>>,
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

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LargeSpec {
    /// Charged on removal; negative for a refund. By default the price.
    pub removal_price: Option<f64>,
    /// Whether the game treats it as a tree.
    pub is_tree: bool,
    /// Guests stop to look at it.
    pub is_photogenic: bool,
    /// Where the game scrolls text on it: 0 to 36.
    pub scrolling_mode: Option<u8>,
    /// By default those that the model stands over.
    pub tiles: Option<Vec<TileSpec>>,
}

#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TileSpec {
    /// Tiles along the model's +X.
    pub x: i8,
    /// Tiles along the model's +Z.
    pub y: i8,
    /// The height of its base, in pixels.
    pub z: i16,
    /// Its height above `z`, in pixels.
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

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WallSpec {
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
    pub animation: Option<Poses>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct BannerSpec {
    /// Where the game scrolls text on it: 0 to 36.
    pub scrolling_mode: Option<u8>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PathAdditionSpec {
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
    pub broken_meshes: Many<String>,
    /// It, vandalised.
    pub broken_model: Option<Many<Placement>>,
    /// Mesh files for `full_model`.
    pub full_meshes: Many<String>,
    /// A bin, full.
    pub full_model: Option<Many<Placement>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RenderAs {
    #[default]
    Lamp,
    Bin,
    Bench,
    Fountain,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct GroupSpec {
    /// Its place among the tabs (40).
    pub priority: Option<u8>,
    /// The ids of its objects.
    pub entries: Many<String>,
    /// The tab's icon, if there is no `preview`. By default every mesh, at the origin.
    pub model: Option<Many<Placement>>,
}
