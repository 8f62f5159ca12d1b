//! The keys of `kind: ride`.

use super::table::PoseKey;
use crate::config::{ColourName, Many, Placement, PoseListKeys, Properties, Text};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct RideKeys {
    /// Shown to the player.
    pub description: Text,
    /// Shown to the player. By default made from `seats`.
    pub capacity: Option<Text>,
    /// Which stall or flat ride it is.
    pub ride_type: String,
    /// The height that it reserves, in pixels. By default its type's, which a stall raises to hold its model.
    pub clearance: Option<u8>,
    /// Hides the ride window's colour tab (true).
    pub disable_painting: Option<bool>,
    /// Presets of main, second and third colour.
    pub car_colours: Option<Vec<Many<ColourName>>>,
    /// The highest stands for its ride type in the build menu.
    #[serde(default)]
    pub build_menu_priority: u8,
    /// One or two shop items.
    pub sells: Option<Many<String>>,
    /// Guests in one car, up to 32.
    pub seats: Option<u8>,
    /// A stall or building; with `motion`, the parts that stand still.
    pub model: Option<Many<Placement>>,
    /// Toilets and first aid: lets guests walk in through the `door` placement (true).
    pub facility_door_split: Option<bool>,
    /// The moving parts, from which all poses are generated.
    pub motion: Option<MotionKeys>,
    /// In place of `motion`: every pose of the structure.
    pub animation: Option<PoseListKeys>,
    /// In place of `motion`: every pose of one seat's riders.
    pub rider_animation: Option<PoseListKeys>,
    /// The same for each bench of a swinging ship (8), or each pair on a magic carpet (6).
    pub rider_rows: Option<Vec<PoseListKeys>>,
    /// A haunted house's ghosts: 18 poses.
    pub ghost_animation: Option<PoseListKeys>,
    /// Hides riders behind the structure. On by default with `motion`, and for the twist and magic carpet.
    pub mask_riders: Option<bool>,
    /// Passed on into the object's `properties`.
    #[serde(default)]
    pub properties: Properties,
}

impl RideKeys {
    /// Those that are given, of the keys that hold one list of poses.
    pub fn single_pose_lists(&self) -> impl Iterator<Item = (PoseKey, &PoseListKeys)> {
        let lists = [
            (PoseKey::Animation, &self.animation),
            (PoseKey::RiderAnimation, &self.rider_animation),
            (PoseKey::GhostAnimation, &self.ghost_animation),
        ];
        lists.into_iter().filter_map(|(key, list)| Some((key, list.as_ref()?)))
    }
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct MotionKeys {
    /// What turns or swings, at rest.
    pub parts: Many<Placement>,
    /// A point on the axle.
    #[serde(default)]
    pub pivot: [f32; 3],
    /// The riders of any one seat, at rest.
    pub seat: Option<Many<Placement>>,
    /// Ferris wheel: the gondola that `seat` is in. It is copied all round the wheel.
    pub gondola: Option<Many<Placement>>,
    /// Ferris wheel: the point that it hangs from. By default its first placement's `position`.
    pub hinge: Option<[f32; 3]>,
    /// Swinging ship: how far it swings to each side (60).
    pub degrees: Option<f32>,
    /// Swinging ship: how far each of one end's four benches is from `seat`, outermost first.
    pub benches: Option<[[f32; 3]; 4]>,
    /// Space rings: the ring that carries the seat, and turns inside `parts`.
    pub inner: Option<Many<Placement>>,
}
