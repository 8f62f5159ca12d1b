//! The keys of `kind: vehicle`.

use crate::config::{ColourName, Many, Placement, Properties, Text};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct VehicleKeys {
    /// Shown to the player.
    pub description: Text,
    /// Shown to the player, as in "4 passengers per car".
    pub capacity: Text,
    /// The track that it runs on, such as `looping_rc`.
    pub ride_type: String,
    /// Sprite groups, or `all`, or `auto` for those that the ride type's track needs.
    pub sprites: Many<String>,
    /// Rotations for the game's groups, in place of the defaults; 0 drops one.
    #[serde(default)]
    pub rotations: IndexMap<String, u8>,
    /// Includes `zero_cars`.
    pub min_cars_per_train: u8,
    /// Includes `zero_cars`.
    pub max_cars_per_train: u8,
    /// Seatless cars in a train, left out of the count that the player sees.
    #[serde(default)]
    pub zero_cars: u8,
    /// The position in the train of the car on the ride window's tab.
    #[serde(default)]
    pub preview_tab_car: u8,
    /// The highest stands for its ride type in the build menu.
    #[serde(default)]
    pub build_menu_priority: u8,
    /// The sound of the wheels.
    pub running_sound: RunningSound,
    /// The sound of the riders or the driver.
    pub secondary_sound: SecondarySound,
    /// Which of `vehicles` goes where in a train.
    #[serde(default)]
    pub configuration: Configuration,
    /// Presets of one to three colours: body, trim and third.
    pub default_colors: Option<Vec<Many<ColourName>>>,
    /// In place of `default_colors`: a preset for each train.
    pub train_colors: Option<Vec<Many<ColourName>>>,
    /// Switches for the whole ride.
    #[serde(default)]
    pub flags: Many<RideFlag>,
    /// Passed on into the object's `properties`.
    #[serde(default)]
    pub properties: Properties,
    /// One to four cars.
    pub vehicles: Vec<CarKeys>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RideFlag {
    NoCollisionCrashes,
    RiderControlsSpeed,
}

/// Each value is the game's `frictionSoundId`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunningSound {
    WoodenOld = 1,
    Wooden = 54,
    Steel = 2,
    SteelSmooth = 57,
    Waterslide = 32,
    Train = 31,
    Engine = 21,
    Hybrid = 65,
    None = 255,
}

/// Each value is the game's `soundRange`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SecondarySound {
    Scream1 = 0,
    Scream2 = 1,
    Scream3 = 2,
    Whistle = 3,
    Bell = 4,
    None = 255,
}

/// Indices into `vehicles`.
#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
pub struct Configuration {
    /// The car for every position that has no other.
    pub default: u8,
    /// The first car of a train.
    pub front: Option<u8>,
    /// The second.
    pub second: Option<u8>,
    /// The third.
    pub third: Option<u8>,
    /// The last, unless one of the three above is in that position.
    pub rear: Option<u8>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CarKeys {
    /// The body. Without it the car is an invisible spacer.
    pub model: Option<Many<Placement>>,
    /// One placement for each guest; or, with `capacity`, one entry for each pair.
    pub riders: Vec<Many<Placement>>,
    /// Seats, up to 32. By default the riders are counted.
    pub capacity: Option<u8>,
    /// Required.
    pub mass: Option<u16>,
    /// Required: the length of track that the car takes up, in model units.
    pub spacing: Option<f64>,
    /// Required: 0 to 15, which picks the boxes that the car is sorted by.
    pub draw_order: Option<u8>,
    /// 10 to 14 are water splashes.
    pub effect_visual: Option<u8>,
    /// Switches for this car.
    pub flags: Many<CarFlag>,
    /// Replaces the ride's.
    pub sprites: Option<Many<String>>,
    /// Adds to the ride's.
    pub rotations: IndexMap<String, u8>,
    /// Makes the car drive itself.
    pub powered: Option<Powered>,
    /// Makes it swing in curves.
    pub swing: Option<Swing>,
    /// Makes it spin in curves.
    pub spin: Option<Spin>,
    /// Plays its placements' `animate` frames, or a clip.
    pub animation: Option<AnimationKeys>,
    /// Where steam comes out: forwards and upwards, in model units.
    pub steam_position: Option<[f32; 2]>,
    /// The car that a turntable swaps this one for.
    pub reversed_car: Option<u8>,
    /// Makes this car that one, turned round, and has a turntable swap the two.
    pub reverse_of: Option<u8>,
    /// Passed on into the car's entry in the object.
    pub properties: Properties,
}

impl CarKeys {
    pub fn has_flag(&self, flag: CarFlag) -> bool {
        self.flags.contains(&flag)
    }

    pub fn swing_kind(&self) -> Option<SwingKind> {
        self.swing.map(|swing| swing.kind)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CarFlag {
    SecondaryRemap,
    TertiaryRemap,
    RidersScream,
    RestraintAnimation,
    InvertedSet,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
pub struct Powered {
    pub acceleration: u8,
    pub max_speed: u8,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
pub struct Swing {
    /// How far and how the game lets it swing.
    #[serde(rename = "type")]
    pub kind: SwingKind,
    /// A point on the line, along X, that it swings about.
    #[serde(default)]
    pub pivot: [f32; 3],
    /// Degrees from one frame to the next: 10, or -10 for `wild_mouse`.
    pub step: Option<f32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SwingKind {
    Standard,
    WildMouse,
    Suspended,
    Slide,
    Bobsleigh,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Spin {
    /// In one turn (32).
    pub frames: u8,
    /// Each step up halves the kick from a curve (7).
    pub inertia: u8,
    /// Each step up halves the drag (6).
    pub friction: u8,
    /// A point on the upright line that it spins about.
    pub pivot: [f32; 3],
}

impl Default for Spin {
    fn default() -> Self {
        Self { frames: 32, inertia: 7, friction: 6, pivot: [0.0; 3] }
    }
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct AnimationKeys {
    /// What drives it.
    #[serde(rename = "type")]
    pub kind: AnimationKind,
    /// By default as many as the `animate` lists have, or 8 with a `clip`.
    pub frames: Option<u8>,
    /// An animation in the meshes' own files, several at once, or `scene`. Every part that has it plays it.
    pub clip: Option<Many<String>>,
    /// With `clip`: the frame of the timeline for each of the car's.
    pub at: Option<Many<f32>>,
    /// With `clip`: the first and last frame of the timeline to play.
    pub range: Option<[f32; 2]>,
    /// The distance travelled in one cycle, in model units: a wheel's circumference.
    pub cycle_length: Option<f32>,
    /// The game's own number, in place of `cycle_length`.
    pub speed: Option<u16>,
    /// Only the first pair of riders moves.
    #[serde(default)]
    pub riders_only: bool,
    /// The same as the car's `steam_position`.
    pub steam_position: Option<[f32; 2]>,
}

impl AnimationKeys {
    /// Whether the frames belong to the riders, and the body keeps still.
    pub fn moves_only_riders(&self) -> bool {
        self.riders_only || self.kind == AnimationKind::Swan
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AnimationKind {
    Simple,
    Steam,
    Pedal,
    Timed,
    SeatRotation,
    Flap,
    Swan,
    DodgemLights,
}
