//! Which extensions are read, and the members of those that the `gltf` crate has no types for.

use super::damage::damaged;
use super::mismatch::from_tree;
use super::normalise::normalise_values;
use crate::error::{Problem, listed};
use gltf::json::Root;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub const DRACO: &str = "KHR_draco_mesh_compression";
pub const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub const NODE_VISIBILITY: &str = "KHR_node_visibility";
pub const WEBP: &str = "EXT_texture_webp";
/// How the Blender side says that a material is a mask or a ghost, or casts no shadow.
pub const MATERIAL_VISIBILITY: &str = "X7GPU_visibility";
/// And what it knows of its timeline.
pub const TIMELINE: &str = "X7GPU_timeline";
/// Of these, any that is not drawn is named with the materials that have it.
pub const MATERIAL_MODELS: &str = "KHR_materials_";

/// How the names begin of those that are read, or that have no bearing on a sprite.
const UNDERSTOOD: [&str; 16] = [
    DRACO,
    MESHOPT[0],
    MESHOPT[1],
    INSTANCING,
    NODE_VISIBILITY,
    WEBP,
    MATERIAL_MODELS,
    "X7GPU_",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "KHR_animation_pointer",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_xmp",
    "KHR_node_hoverability",
    "KHR_node_selectability",
];
/// Other encodings of a picture or a mesh. Unless they are required, the file has a plain one too.
const ALTERNATIVES: [&str; 4] = ["KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds", "MSFT_lod"];

fn is_understood(name: &str) -> bool {
    UNDERSTOOD.iter().any(|known| name.starts_with(known))
}

pub fn check_required(root: &Root) -> Result<(), Problem> {
    let Some(name) = root.extensions_required.iter().find(|name| !is_understood(name)) else { return Ok(()) };
    let problem = Problem::error(format!("it needs the extension {name:.40}, which x7gpu cannot read"));
    Err(problem.with_fix("export it without that, with PNG or JPEG textures"))
}

pub fn warning_of_ignored(root: &Root) -> Option<Problem> {
    let is_ignored = |name: &&String| !is_understood(name) && !ALTERNATIVES.contains(&name.as_str());
    let ignored: Vec<&String> = root.extensions_used.iter().filter(is_ignored).collect();
    if ignored.is_empty() {
        return None;
    }
    let warning = Problem::warning(format!("whatever it has in {} is not drawn", listed(ignored)));
    Some(warning.with_fix("export it without extensions, if something is missing"))
}

/// The extension `name`, if it is among an item's.
pub fn extension<T: DeserializeOwned>(all: Option<&Map<String, Value>>, name: &str) -> Result<Option<T>, Problem> {
    let Some(mut tree) = all.and_then(|all| all.get(name)).cloned() else { return Ok(None) };
    normalise_values(&mut tree);
    from_tree(&tree).map(Some).map_err(|mismatch| damaged(format!("in {name}, {mismatch}")))
}
