//! The keys that every kind has, checked, with their defaults filled in.

use super::common::CommonKeys;
use super::document::Variant;
use super::id;
use super::values::Word;
use crate::error::Problems;
use crate::look::Look;
use crate::mesh::{Conventions, MeshOptions};
use crate::scene::{DEFAULT_UNITS_PER_TILE, Light, default_lights};
use std::path::Path;

/// Below this, a pixel's share of a unit overflows.
const LEAST_UNITS_PER_TILE: f32 = 1e-20;
const MOST_EXPOSURE: f32 = 100.0;

/// A type of object, as the game knows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ObjectType {
    /// The `objectType` of its manifest.
    pub name: &'static str,
    /// The last hexadecimal digit of the flags in an old DAT id.
    pub dat_digit: char,
}

pub(crate) struct Settings {
    /// As they were written.
    pub keys: CommonKeys,
    pub id: String,
    /// `None` if it does not make a game object.
    pub object_type: Option<ObjectType>,
    /// Written for another tool, whose defaults hold. Otherwise x7gpu works out what is left out.
    pub for_peer: bool,
    pub conventions: Conventions,
    pub look: Look,
    pub exposure: f32,
    pub units_per_tile: f32,
    pub lights: Vec<Light>,
}

impl Settings {
    /// `path` is the config's file, if it has one. `peer` has the conventions of the tool that it was written for.
    pub fn new(
        keys: CommonKeys,
        path: Option<&Path>,
        variant: Option<&Variant>,
        object_type: Option<ObjectType>,
        peer: Option<Conventions>,
        problems: &mut Problems,
    ) -> Self {
        let conventions = keys.conventions.or(peer).unwrap_or_default();
        Self {
            units_per_tile: units_per_tile(&keys, problems),
            id: identify(&keys, path, variant, object_type.is_some(), problems),
            lights: lights(&keys, problems),
            conventions,
            look: keys.look.unwrap_or(if conventions == Conventions::Standard { Look::Natural } else { Look::X7 }),
            exposure: exposure(&keys, problems),
            for_peer: peer.is_some(),
            object_type,
            keys,
        }
    }

    pub fn mesh_options(&self) -> MeshOptions {
        MeshOptions { conventions: self.conventions, material_colors: self.keys.material_colors }
    }

    /// A key's value; else what the model shows, unless the config was written for a tool with another default.
    pub fn given_or_inferred<T>(&self, given: Option<T>, peer_default: T, infer: impl FnOnce() -> T) -> T {
        given.unwrap_or_else(|| if self.for_peer { peer_default } else { infer() })
    }
}

fn units_per_tile(keys: &CommonKeys, problems: &mut Problems) -> f32 {
    let units = keys.units_per_tile.unwrap_or(DEFAULT_UNITS_PER_TILE);
    if units < LEAST_UNITS_PER_TILE {
        problems.error("units_per_tile", "must be above zero", "give the length of a tile's edge in the model's units");
        return DEFAULT_UNITS_PER_TILE;
    }
    units
}

fn exposure(keys: &CommonKeys, problems: &mut Problems) -> f32 {
    let exposure = keys.exposure.unwrap_or(1.0);
    if exposure <= 0.0 || exposure > MOST_EXPOSURE {
        let cause = format!("this is above zero, and at most {MOST_EXPOSURE}");
        problems.error("exposure", cause, "try 1.3 for a little brighter");
        return 1.0;
    }
    exposure
}

fn identify(
    keys: &CommonKeys,
    path: Option<&Path>,
    variant: Option<&Variant>,
    is_game_object: bool,
    problems: &mut Problems,
) -> String {
    let mut id = match &keys.id {
        Some(Word(given)) => given.clone(),
        None => id::from_path(path.unwrap_or(Path::new(""))),
    };
    if is_game_object && keys.id.is_none() {
        problems.error("id", "this key is missing", "add one such as `id: yourname.kind.name`");
    }
    if let Some(variant) = variant.filter(|variant| !variant.has_own_id) {
        id = format!("{id}_{}", variant.name);
    }
    if keys.id.is_some() || variant.is_some() {
        id::check(&id, is_game_object, problems);
    }
    id
}

fn lights(keys: &CommonKeys, problems: &mut Problems) -> Vec<Light> {
    let Some(listed) = &keys.lights else { return default_lights() };
    let mut lights = Vec::new();
    for (index, keys) in listed.iter().enumerate() {
        let light = Light::new(keys.kind, keys.direction.into(), keys.strength);
        let light =
            light.map_err(|error| error.map_problems(|problem| problem.at_key(format!("lights[{index}].direction"))));
        if let Some(light) = problems.take(light) {
            lights.push(light.with_shadow(keys.shadow));
        }
    }
    lights
}
