//! The game's sprite groups, and what each ride type's track needs of them.
//!
//! A group has the game's name, such as `slopes25`. Configs mostly use *aliases*, such as `gentle_slopes`, each of
//! which stands for several groups.

use indexmap::IndexMap;
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::LazyLock;

/// The group of a car on level track.
pub const FLAT_GROUP: &str = "slopeFlat";
/// The group of a car in a station, with its restraints opening.
pub const RESTRAINT_GROUP: &str = "restraintAnimation";
/// The track group of level, banked pieces.
const BANKED_TRACK: &str = "flatRollBanking";

pub static GROUPS: LazyLock<GroupTable> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/vehicle_sprite_groups.json")).expect("the embedded table is valid")
});

pub static RIDES: LazyLock<RideTable> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/ride_types.json")).expect("the embedded table is valid")
});

#[derive(Deserialize)]
pub struct GroupTable {
    /// The aliases that `all` stands for.
    pub all: Vec<String>,
    pub implied: Vec<Implication>,
    /// In the order of their images.
    pub groups: Vec<Group>,
}

impl GroupTable {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().map(|group| group.name.as_str())
    }
}

/// A list that has every alias of `when` gets those of `add` too.
#[derive(Deserialize)]
pub struct Implication {
    pub when: Vec<String>,
    pub add: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct Group {
    pub name: String,
    /// How many headings it has by default.
    pub rotations: u8,
    /// The aliases that stand for it.
    pub enabled_by: Vec<String>,
    /// Aliases that raise its rotations, and to what.
    #[serde(default)]
    pub rotations_with: HashMap<String, u8>,
    pub yaw_offset: Option<YawOffset>,
    /// The group that the game shows without it.
    pub fallback: Option<String>,
    /// One for each rank.
    #[serde(rename = "orientations")]
    pub attitudes: Vec<Attitude>,
    /// The restraints' frame in each rank, if not 0.
    #[serde(default, rename = "model_frames")]
    pub restraint_frames: Vec<usize>,
}

impl Group {
    /// Whether it is for banked track, as against twists and corkscrews. The game tells them apart only by name.
    pub fn is_banked(&self) -> bool {
        self.name.contains("Banked")
    }
}

/// In degrees.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Attitude {
    pub pitch: f32,
    pub roll: f32,
    pub yaw_offset: f32,
}

/// What a group's yaw offsets are for.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum YawOffset {
    /// They pick the diagonal headings, which a group with enough rotations has anyway.
    Heading,
    /// They are part of the attitude, as in a corkscrew.
    Pose,
}

#[derive(Deserialize)]
pub struct RideTable {
    /// By track group and then by sprite group: the fewest rotations with which the game offers those pieces.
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
    /// Its track turns cars over.
    pub inverted_set: bool,
    /// That of the original cars.
    pub draw_order: u8,
    /// The sprite groups that a car passes through on this track, and their rotations.
    pub auto: IndexMap<String, u8>,
    /// The families of pieces that its track has.
    pub track_groups: Vec<String>,
}

impl RideType {
    pub fn has_banked_track(&self) -> bool {
        self.track_groups.iter().any(|group| group == BANKED_TRACK)
    }
}

pub fn tracked_ride_types() -> Vec<&'static str> {
    RIDES.ride_types.keys().map(String::as_str).collect()
}
