//! The table of mesh formats.

use super::{blender, gltf, obj};
use crate::error::Problem;
use crate::input::extension;
use crate::mesh::format::MeshFormat;
use std::path::Path;

static FORMATS: &[MeshFormat] = &[
    MeshFormat { extensions: &["obj"], has_nodes: false, open: obj::open },
    MeshFormat { extensions: &["glb", "gltf"], has_nodes: true, open: gltf::open },
    MeshFormat { extensions: &["blend"], has_nodes: true, open: blender::open },
    MeshFormat {
        extensions: &["fbx", "dae", "ply", "stl", "usd", "usda", "usdc", "usdz"],
        has_nodes: true,
        open: blender::open,
    },
];

fn find_format(path: &Path) -> Option<&'static MeshFormat> {
    let extension = extension(path);
    FORMATS.iter().find(|format| format.extensions.contains(&extension.as_str()))
}

pub(in crate::mesh) fn format_of(path: &Path) -> Result<&'static MeshFormat, Problem> {
    find_format(path).ok_or_else(|| unknown_format(path))
}

pub(crate) fn unknown_format(path: &Path) -> Problem {
    let known: Vec<&str> = FORMATS.iter().flat_map(|format| format.extensions).copied().collect();
    let fix = format!("save the model as one of: .{}", known.join(", ."));
    Problem::error("this kind of file cannot be read").in_file(path).with_fix(fix)
}

/// Splits `file.glb#Node` into the file and the node. A `#` elsewhere is part of a name.
pub(crate) fn split_node(name: &str) -> (&str, Option<&str>) {
    for (at, _) in name.match_indices('#') {
        let file = &name[..at];
        if find_format(file.as_ref()).is_some_and(|format| format.has_nodes) {
            return (file, Some(&name[at + 1..]));
        }
    }
    (name, None)
}

pub(crate) fn is_mesh_file(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let (file, _node) = split_node(&name);
    find_format(file.as_ref()).is_some()
}
