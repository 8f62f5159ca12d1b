//! What the game expects of each type of stall and flat ride.

use super::painter::Painter;
use crate::config::Properties;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::sync::LazyLock;

/// How far below a tile's rear corner its middle is on screen.
pub const HALF_TILE_PIXELS: i32 = 16;

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/flat_ride_types.json")).expect("the embedded table is valid")
});

#[derive(Deserialize)]
pub struct Table {
    pub types: IndexMap<String, FlatRide>,
    pub shop_items: Vec<String>,
    /// The paths that guests walk to their seats. They are long, so each is parsed only if it is needed.
    pub waypoints: IndexMap<String, Box<RawValue>>,
}

pub fn flat_ride_types() -> Vec<&'static str> {
    TABLE.types.keys().map(String::as_str).collect()
}

#[derive(Deserialize)]
pub struct FlatRide {
    pub game_type: String,
    pub category: Category,
    /// Tiles along X and Z.
    pub footprint: [usize; 2],
    /// In pixels.
    pub clearance: u8,
    /// Whether it can sell anything.
    pub sells: bool,
    /// How many remap regions the game recolours.
    pub colours: usize,
    /// Otherwise a sprite's origin is the rear corner of the tile around the model's.
    centre_anchored: bool,
    /// How many pixels above the ground the game draws the model's origin.
    #[serde(rename = "paint_z")]
    pub lift: i32,
    pub preview_view: usize,
    /// Not counting the previews.
    pub images: usize,
    /// The first is of the structure.
    #[serde(rename = "layers")]
    pub runs: Vec<ImageRun>,
    /// What its manifest always has.
    pub properties: Properties,
    pub seats: Option<u8>,
    /// `{n}` stands for the seats.
    pub capacity: Option<String>,
    /// What its car's entry always has; `None` if it has no car.
    pub car: Option<Properties>,
    /// A key of [`Table::waypoints`].
    pub waypoints: Option<String>,
    /// The default, for poses that are listed.
    #[serde(default)]
    pub mask_riders: bool,
    pub painter: Option<Painter>,
}

impl FlatRide {
    /// The run that has all of a key's poses, which is the last that has any.
    pub fn run_of(&self, key: PoseKey) -> Option<&ImageRun> {
        self.runs.iter().rfind(|run| run.key == key)
    }

    pub fn structure_key(&self) -> PoseKey {
        self.runs[0].key
    }

    pub fn rider_run(&self) -> Option<&ImageRun> {
        self.runs.iter().rfind(|run| run.key.holds_riders())
    }

    /// Whether guests walk into it, as into toilets.
    pub fn is_facility(&self) -> bool {
        self.runs[0].cut.is_some()
    }

    /// How many pixels below a sprite's origin the model's is.
    pub fn anchor_y(&self) -> i32 {
        if self.centre_anchored { 0 } else { HALF_TILE_PIXELS }
    }

    /// Even a ride with no colours has its first region painted, in black.
    pub fn painted_regions(&self) -> usize {
        self.colours.max(1)
    }
}

/// A tab of the build menu.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Stall,
    Gentle,
    Thrill,
}

/// A config key that holds poses.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PoseKey {
    Model,
    Animation,
    RiderAnimation,
    RiderRows,
    GhostAnimation,
}

impl PoseKey {
    pub fn name(self) -> &'static str {
        match self {
            Self::Model => "model",
            Self::Animation => "animation",
            Self::RiderAnimation => "rider_animation",
            Self::RiderRows => "rider_rows",
            Self::GhostAnimation => "ghost_animation",
        }
    }

    pub fn holds_riders(self) -> bool {
        matches!(self, Self::RiderAnimation | Self::RiderRows)
    }
}

/// Which picture of a key's poses is meant. Only `rider_rows` has more than one row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shown {
    pub row: usize,
    pub pose: usize,
    pub view: usize,
}

/// The images of one key's poses. Runs may interleave, since each of pose, view and row has a stride of its own.
#[derive(Deserialize)]
pub struct ImageRun {
    #[serde(rename = "source")]
    pub key: PoseKey,
    /// The image of pose 0, counted from after the previews.
    first: usize,
    /// In the order of their images.
    pub views: Vec<usize>,
    view_stride: usize,
    /// Earlier poses are in another run.
    #[serde(default)]
    first_pose: usize,
    pub poses: usize,
    pose_stride: usize,
    rows: Option<usize>,
    #[serde(default)]
    row_stride: usize,
    pub cut: Option<Cut>,
    /// `None` for the structure itself.
    pub mask: Option<StructureMask>,
}

impl ImageRun {
    pub fn rows(&self) -> usize {
        self.rows.unwrap_or(1)
    }

    /// Counted from after the previews; `None` if this run does not have it.
    pub fn image(&self, Shown { row, pose, view }: Shown) -> Option<usize> {
        if !(self.first_pose..self.poses).contains(&pose) {
            return None;
        }
        let view_index = self.views.iter().position(|&listed| listed == view)?;
        Some(self.first + pose * self.pose_stride + view_index * self.view_stride + row * self.row_stride)
    }
}

/// Which columns of a facility's picture a run keeps. The game paints guests between the two.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cut {
    Door,
    Body,
}

/// Which of the structure's poses the game paints a run's poses over.
#[derive(Clone, Copy, Deserialize)]
pub struct StructureMask {
    #[serde(rename = "add")]
    offset: usize,
    #[serde(rename = "div")]
    poses_per_structure_pose: usize,
}

impl StructureMask {
    /// It may be past the structure's last, which loops.
    pub fn structure_pose(self, pose: usize) -> usize {
        (pose + self.offset) / self.poses_per_structure_pose
    }
}
