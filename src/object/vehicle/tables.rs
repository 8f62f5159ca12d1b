//! The game's sprite groups, and what each ride type's track needs of them.

use indexmap::IndexMap;
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct GroupTable {
    /// The config groups that `all` stands for.
    pub all: Vec<String>,
    pub implied: Vec<Implication>,
    /// In the order of their images.
    pub groups: Vec<Group>,
}

#[derive(Deserialize)]
pub struct Implication {
    pub when: Vec<String>,
    pub add: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct Group {
    pub name: String,
    pub rotations: u8,
    /// Config groups.
    pub enabled_by: Vec<String>,
    /// Config groups that raise its rotations.
    #[serde(default)]
    pub rotations_with: HashMap<String, u8>,
    /// `heading` if its yaw offset only picks the diagonals, `pose` if it is part of the attitude.
    pub yaw_offset: Option<String>,
    /// What the game shows without it.
    pub fallback: Option<String>,
    /// Pitch, roll and yaw offset of each rank.
    pub orientations: Vec<[f32; 3]>,
    /// The restraints' frame in each rank, if not 0.
    #[serde(default)]
    pub model_frames: Vec<usize>,
}

#[derive(Deserialize)]
pub struct RideTable {
    /// Track group, then sprite group, then its least rotations.
    pub track_group_requires: HashMap<String, HashMap<String, u8>>,
    /// Ride types whose cars do not run on track.
    pub other_types: Vec<String>,
    pub ride_types: IndexMap<String, RideType>,
}

#[derive(Deserialize)]
pub struct RideType {
    pub category: String,
    /// The original cars have drawing code of their own.
    pub special_painter: bool,
    /// The original cars drive themselves.
    pub powered: bool,
    pub inverted_set: bool,
    pub draw_order: u8,
    /// The sprite groups that a car passes through on this track, and their rotations.
    pub auto: IndexMap<String, u8>,
    pub track_groups: Vec<String>,
}

pub static GROUPS: LazyLock<GroupTable> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/vehicle_sprite_groups.json")).expect("the embedded table is valid")
});

pub static RIDES: LazyLock<RideTable> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/ride_types.json")).expect("the embedded table is valid")
});

pub(crate) fn tracked_ride_types() -> Vec<&'static str> {
    RIDES.ride_types.keys().map(String::as_str).collect()
}
