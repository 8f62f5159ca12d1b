//! What the game expects of each type of stall and flat ride.

use crate::config::Properties;
use indexmap::IndexMap;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct Table {
    pub types: IndexMap<String, FlatRide>,
    pub shop_items: Vec<String>,
    /// The paths that guests walk to their seats.
    pub waypoints: IndexMap<String, Box<serde_json::value::RawValue>>,
}

#[derive(Deserialize)]
pub struct FlatRide {
    pub game_type: String,
    pub category: String,
    /// Tiles along X and Z.
    pub footprint: [usize; 2],
    pub clearance: u8,
    pub sells: bool,
    /// How many remap regions the game recolours.
    pub colours: usize,
    /// Otherwise a sprite's origin is the rear corner of the tile around the model's.
    pub centre_anchored: bool,
    /// How far above the ground the game draws the model's origin.
    pub paint_z: i32,
    pub preview_view: usize,
    /// After the three previews.
    pub images: usize,
    /// The first is the structure.
    pub layers: Vec<Layer>,
    pub properties: Properties,
    pub seats: Option<u8>,
    /// `{n}` stands for the seats.
    pub capacity: Option<String>,
    pub car: Option<Properties>,
    pub waypoints: Option<String>,
    #[serde(default)]
    pub mask_riders: bool,
    pub painter: Option<Painter>,
}

/// The rides whose painter does more than show one image of each layer.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Painter {
    Carousel,
    Twist,
    Wheel,
    Ship,
    Inverter,
    Enterprise,
    Rings,
}

/// The config key that holds a layer's poses.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Model,
    Animation,
    RiderAnimation,
    RiderRows,
    GhostAnimation,
}

#[derive(Deserialize)]
pub struct Layer {
    pub source: Source,
    first: usize,
    pub views: Vec<usize>,
    view_stride: usize,
    #[serde(default)]
    pub first_pose: usize,
    pub poses: usize,
    pose_stride: usize,
    rows: Option<usize>,
    #[serde(default)]
    row_stride: usize,
    pub cut: Option<Cut>,
    pub mask: Option<Mask>,
}

/// Which columns of a facility's picture a layer keeps.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cut {
    Door,
    Body,
}

/// Pose `p` is drawn over structure pose `(p + add) / div`.
#[derive(Clone, Copy, Deserialize)]
pub struct Mask {
    pub add: usize,
    pub div: usize,
}

impl Layer {
    pub fn rows(&self) -> usize {
        self.rows.unwrap_or(1)
    }

    /// The image of a pose in a view, if this layer has one.
    pub fn image(&self, pose: usize, view: usize, row: usize) -> Option<usize> {
        const PREVIEWS: usize = 3;
        let place =
            self.views.iter().position(|&own| own == view).filter(|_| (self.first_pose..self.poses).contains(&pose))?;
        Some(PREVIEWS + self.first + pose * self.pose_stride + place * self.view_stride + row * self.row_stride)
    }
}

impl FlatRide {
    /// The layer that has all of a source's poses.
    pub fn layer(&self, source: Source) -> Option<&Layer> {
        self.layers.iter().rfind(|layer| layer.source == source)
    }

    pub fn structure(&self) -> Source {
        self.layers[0].source
    }

    pub fn riders(&self) -> Option<&Layer> {
        self.layer(Source::RiderAnimation).or(self.layer(Source::RiderRows))
    }

    pub fn is_facility(&self) -> bool {
        self.layers[0].cut.is_some()
    }
}

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/flat_ride_types.json")).expect("the embedded table is valid")
});

pub(crate) fn flat_ride_types() -> Vec<&'static str> {
    TABLE.types.keys().map(String::as_str).collect()
}
