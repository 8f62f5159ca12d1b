//! From JSON text to the `gltf` crate's types.

use super::damage::damaged;
use super::extensions::check_required;
use super::mismatch::from_tree;
use super::normalise::normalise;
use crate::error::Problem;
use crate::input::json_problem;
use gltf::json::Root;
use serde_json::Value;

pub fn parse(text: &str) -> Result<Root, Problem> {
    // Some exporters pad a GLB's JSON with zeros.
    let text = text.trim_end_matches('\0');
    // Most files can be read as they stand, which is faster and needs no tree.
    let root = serde_json::from_str(text).or_else(|_| parse_normalised(text))?;
    check_required(&root)?;
    Ok(root)
}

fn parse_normalised(text: &str) -> Result<Root, Problem> {
    let mut tree: Value = serde_json::from_str(text).map_err(|error| json_problem(text, &error))?;
    normalise(&mut tree);
    from_tree(&tree).map_err(damaged)
}
