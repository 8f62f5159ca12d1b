//! From JSON text to the `gltf` crate's types.

use super::damage::damaged;
use super::mismatch::from_tree;
use super::normalise::normalise;
use crate::error::Problem;
use crate::input::json_problem;
use gltf::json::Root;
use serde_json::Value;

/// How the names begin of the extensions that a file may insist on. Lights and material models change nothing that is
/// drawn here.
const UNDERSTOOD: [&str; 5] =
    ["KHR_mesh_quantization", "KHR_texture_transform", "EXT_texture_webp", "KHR_lights_", "KHR_materials_"];

pub fn parse(text: &str) -> Result<Root, Problem> {
    // Some exporters pad a GLB's JSON with zeros.
    let text = text.trim_end_matches('\0');
    // Most files can be read as they stand, which is faster and needs no tree.
    let root = serde_json::from_str(text).or_else(|_| parse_normalised(text))?;
    check_extensions(&root)?;
    Ok(root)
}

fn parse_normalised(text: &str) -> Result<Root, Problem> {
    let mut tree: Value = serde_json::from_str(text).map_err(|error| json_problem(text, &error))?;
    normalise(&mut tree);
    from_tree(&tree).map_err(damaged)
}

fn check_extensions(root: &Root) -> Result<(), Problem> {
    for name in &root.extensions_required {
        if !UNDERSTOOD.iter().any(|known| name.starts_with(known)) {
            let problem = Problem::error(format!("it needs the extension {name:.40}, which x7gpu cannot read"));
            return Err(problem.with_fix("export it without compression or instancing"));
        }
    }
    Ok(())
}
