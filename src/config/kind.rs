//! What a config makes, and which tool it was written for.

use super::tree::Node;
use crate::error::{Problem, suggest};
use crate::mesh::Conventions;
use clap::ValueEnum;
use std::fmt;

/// What a config makes.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, ValueEnum, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Kind {
    /// The four views of each frame, in an `images.dat`.
    Sprites,
    /// The cars of a tracked ride.
    Vehicle,
    /// Scenery on one tile, or on a part of one.
    SmallScenery,
    /// Scenery on several tiles.
    LargeScenery,
    /// A wall, fence or door.
    Wall,
    /// A banner over a path.
    Banner,
    /// A lamp, bin, bench or fountain.
    PathAddition,
    /// A tab of the scenery window.
    SceneryGroup,
    /// A stall or a flat ride.
    Ride,
    /// A sprite sheet for any isometric game.
    Sheet,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().unwrap_or_default().get_name())
    }
}

const OBJECT_TYPES: [(&str, Kind); 8] = [
    ("scenery_small", Kind::SmallScenery),
    ("scenery_large", Kind::LargeScenery),
    ("scenery_wall", Kind::Wall),
    ("footpath_banner", Kind::Banner),
    ("footpath_item", Kind::PathAddition),
    ("scenery_group", Kind::SceneryGroup),
    ("ride", Kind::Ride),
    ("ride", Kind::Vehicle),
];

impl Kind {
    /// The game's name for it; `None` if it is not a game object.
    pub(crate) fn object_type(self) -> Option<&'static str> {
        OBJECT_TYPES.iter().find(|entry| entry.1 == self).map(|entry| entry.0)
    }

    pub(super) fn of(root: &Node) -> Result<Self, Problem> {
        let has = |key| root.get(key).is_some();
        let unknown = |key: &str, name: &str, fix: String| {
            Problem::error(format!("unknown value `{name:.40}`")).at_key(key).with_fix(fix)
        };
        if let Some(name) = root.get("kind").map(|node| node.text().unwrap_or_default()) {
            let names: Vec<String> = Self::value_variants().iter().map(Self::to_string).collect();
            Self::from_str(name, false)
                .map_err(|_| unknown("kind", name, suggest(name, names.iter().map(String::as_str))))
        } else if has("vehicles") {
            Ok(Self::Vehicle)
        } else if has("ride_type") {
            Ok(Self::Ride)
        } else if let Some(name) = root.get("object_type").map(|node| node.text().unwrap_or_default()) {
            let found = OBJECT_TYPES.iter().find(|entry| entry.0 == name);
            found.map(|entry| entry.1).ok_or_else(|| {
                unknown("object_type", name, suggest(name, OBJECT_TYPES[..7].iter().map(|entry| entry.0)))
            })
        } else if SMALL_SCENERY_KEYS.into_iter().any(has) || has("id") && has("name") {
            Ok(Self::SmallScenery)
        } else {
            Ok(Self::Sprites)
        }
    }
}

/// Any of these makes a config with no other sign small scenery.
const SMALL_SCENERY_KEYS: [&str; 17] = [
    "price",
    "removal_price",
    "scenery_group",
    "cursor",
    "height",
    "shape",
    "is_rotatable",
    "is_stackable",
    "requires_flat_surface",
    "prohibit_walls",
    "is_tree",
    "voffset_centre",
    "has_primary_colour",
    "has_secondary_colour",
    "has_tertiary_colour",
    "has_glass",
    "animation",
];

/// The conventions of the tool that a vehicle config with no `kind` was written for; `None` if it could be either.
pub(super) fn vehicle_dialect(root: &Node, is_yaml: bool) -> Option<Conventions> {
    fn list<'a>(node: &'a Node, key: &str) -> &'a [Node] {
        node.get(key).map_or(&[], Node::items)
    }
    let has = |node: &Node, key: &str| node.get(key).is_some();
    let is = |node: &Node, key: &str, value: &str| node.get(key).and_then(Node::text) == Some(value);
    let cars = list(root, "vehicles");
    if is_yaml {
        return Some(Conventions::X7);
    }
    if has(root, "author") || cars.iter().any(|car| has(car, "capacity")) {
        return Some(Conventions::Rctgen);
    }
    // RCTGen takes none of these, and demands all of the rest.
    let only_x7 = has(root, "authors")
        || has(root, "units_per_tile")
        || is(root, "sprites", "all")
        || is(root, "running_sound", "waterslide")
        || is(root, "secondary_sound", "whistle")
        || list(root, "lights").iter().any(|light| is(light, "type", "hemi"))
        || cars.iter().any(|car| has(car, "effect_visual"));
    let complete_placements =
        |car| list(car, "model").iter().all(|placement| has(placement, "position") && has(placement, "orientation"));
    let complete =
        ["zero_cars", "preview_tab_car", "build_menu_priority", "configuration"].iter().all(|key| has(root, key))
            && cars.iter().all(|car| has(car, "flags") && !has(car, "riders") && complete_placements(car));
    (only_x7 || !complete).then_some(Conventions::X7)
}
