//! The keys that every kind has.

use super::{ColourName, Many, MaterialEntry, MeshListKeys, Named, Text, Word};
use crate::look::Look;
use crate::mesh::{Conventions, MaterialColors};
use crate::palette::Dither;
use crate::scene::LightKind;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// The common keys that only a game object has a place for.
pub const KEYS_FOR_GAME_OBJECTS: [&str; 5] = ["version", "authors", "author", "original_id", "preview"];

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CommonKeys {
    /// What to make. Without it, the file is read as the tool that it was written for would.
    pub kind: Option<String>,
    /// The game's name for the kind, as other tools' configs give it.
    pub object_type: Option<String>,
    /// Names the output, and a game object in the game: `author.kind.name`.
    pub id: Option<Word>,
    /// Shown to the player.
    pub name: Option<Text>,
    /// Up to three dotted numbers.
    pub version: Option<Word>,
    /// Who made it.
    pub authors: Option<Many<String>>,
    /// The same as `authors`, which wins.
    pub author: Option<Many<String>>,
    /// The old DAT object that this one replaces.
    pub original_id: Option<String>,
    /// Where the output goes, from the current directory.
    pub output_directory: Option<String>,
    /// Mesh files: a list, or a mapping from names to them. Each may be a mapping that says how to change it.
    pub meshes: MeshListKeys,
    /// Changes to the materials whose names match, in any case and with `*` and `?`. Later entries win.
    #[schemars(with = "IndexMap<String, Option<MaterialEntry>>")]
    pub materials: Named<MaterialEntry>,
    /// A config to start from. Mappings merge, lists are replaced, and a null takes a key away.
    #[allow(dead_code, reason = "it is dealt with in the tree")]
    pub extends: Option<String>,
    /// More objects, each merged over this one, and with `_NAME` after its id.
    #[allow(dead_code, reason = "it is dealt with in the tree")]
    #[schemars(with = "IndexMap<String, Option<serde_json::Map<String, serde_json::Value>>>")]
    pub variants: Named<IgnoredAny>,
    /// Model units along a tile's edge (3.3).
    pub units_per_tile: Option<f32>,
    /// Replaces the default lights.
    pub lights: Option<Vec<LightKeys>>,
    /// How colours become pixels: `natural` with the standard conventions, and else `x7`.
    pub look: Option<Look>,
    /// Multiplies the light, in the natural look (1).
    pub exposure: Option<f32>,
    /// How the gaps between shades are hidden: `bayer` in the natural look, and else `blue_noise`.
    #[schemars(schema_with = "dither_schema")]
    pub dither: Option<Dither>,
    /// Above 1, colours are snapped to multiples of this before dithering.
    pub dither_stability: f32,
    /// The tool that the meshes were made to look right in.
    pub conventions: Option<Conventions>,
    /// How MTL colours are encoded, if not as the conventions say.
    pub material_colors: Option<MaterialColors>,
    /// A picture, for the kinds that have one.
    pub preview: Option<String>,
    /// Colours for remap regions "1" to "3" in previews; never in the real output.
    pub test_remap_colors: IndexMap<String, ColourName>,
}

fn dither_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "anyOf": [generator.subschema_for::<Dither>(), { "type": "boolean" }] })
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct LightKeys {
    /// How it meets a surface.
    #[serde(rename = "type")]
    pub kind: LightKind,
    /// Points at the light, in game space. It stays with the camera.
    pub direction: [f32; 3],
    /// Multiplies what it adds.
    pub strength: f32,
    /// Whether it casts shadows.
    #[serde(default)]
    pub shadow: bool,
}
