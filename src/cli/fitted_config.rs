//! `x7gpu new --from`: a config that fits a user's own model.

use crate::config::Fit;
use crate::error::{Problem, Result, system_cause};
use crate::kinds::{Kind, Template};
use crate::mesh::split_node;
use crate::plan::fitting;
use crate::scene::{DEFAULT_UNITS_PER_TILE, Mesh};
use glam::Vec3Swizzles;
use indexmap::IndexSet;
use std::path::{Component, Path, PathBuf};

/// The gap between cars, as a share of one.
const COUPLING: f32 = 0.1;

/// For a file in `folder`. Its `id` and `authors` are left to be filled in.
pub fn config_for_model(kind: Kind, model: &Path, folder: &Path) -> Result<String> {
    let mesh = Mesh::load(model)?;
    let Template { room: [length, height, width], keys } = kind.row().template;
    let mut size = mesh.drawn_bounds().size();
    // Its long side goes where there is most room.
    let is_turned = (size.x - size.z) * (length - width) < 0.0;
    if is_turned {
        size = size.zyx();
    }
    let fit = Fit { length: Some(length), width: Some(width), height: Some(height) };
    let factor = fitting(fit, size / DEFAULT_UNITS_PER_TILE).map_err(|problem| problem.in_file(model))?;
    let spacing = (size.x * factor * (1.0 + COUPLING)).max(DEFAULT_UNITS_PER_TILE / 4.0);

    let mut text = format!("kind: {kind}\n");
    if kind.row().object_type.is_some() {
        let name = model.file_stem().unwrap_or_default().to_string_lossy();
        text += &format!("id: ?\nname: {}\nauthors: ?\n", quoted(&name.replace('{', "{{").replace('}', "}}")));
    }
    text += &format!("meshes:\n  model:\n    file: {}\n", quoted(&path_from(folder, model)?));
    if is_turned {
        text += "    orientation: [90, 0, 0] # or -90, if it faces the wrong way\n";
    }
    text += &format!("    fit: {{length: {length}, width: {width}, height: {height}}} # at most, in tiles\n");
    text += "    origin: ground # add `up: z` if it lies on its back\n";
    text += &keys.replace("LENGTH", &format!("{spacing:.2}"));
    text +=
        "# Each may be given `keywords: Remap1` for the player's colour, or `color`, `texture`, `gloss` or `hide`.\n";
    text += "materials:\n";
    let names: IndexSet<&str> = mesh.materials().iter().map(|material| material.name.as_str()).collect();
    for name in names {
        text += &format!("  {}: {{}}\n", quoted(name));
    }
    Ok(text)
}

/// JSON's strings are YAML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The model stays where it is, beside its textures.
fn path_from(folder: &Path, model: &Path) -> Result<String, Problem> {
    let written = model.to_string_lossy();
    let (file, node) = split_node(&written);
    let resolve = |path: &Path| real_path(path).map_err(|error| Problem::error(system_cause(&error)).in_file(path));
    let file = Path::new(file);
    let target = resolve(file.parent().unwrap_or(Path::new("")))?.join(file.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&target, resolve(folder)?).unwrap_or(target);
    let path = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Ok(node.map_or(path.clone(), |node| format!("{path}#{node}")))
}

/// With its links followed, as far as it exists.
fn real_path(folder: &Path) -> std::io::Result<PathBuf> {
    let mut path = PathBuf::new();
    for step in std::path::absolute(Path::new(".").join(folder))?.components() {
        if step == Component::ParentDir {
            path.pop();
        } else {
            path.push(step);
        }
        path = path.canonicalize().unwrap_or(path);
    }
    Ok(path)
}
