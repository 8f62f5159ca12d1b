//! Which layer each mesh and node is drawn in.

use super::keys::{LodKeys, SelectionKeys, SheetKeys};
use super::names::{REST, check_name};
use super::rigs::Rigs;
use crate::error::{MOST_SUGGESTED, Problems, suggest};
use crate::mesh::MeshAsset;

/// There is a layer for each of `parts`, and one more if anything is left over.
pub struct Layers {
    /// Empty if the model is one layer.
    pub names: Vec<String>,
    /// For each item of `meshes`, the layer of all in it that no part claims by node.
    of_mesh: Vec<usize>,
    /// For each of [`Rigs::distinct`] and each of its nodes, the layer that claims it or a node above it.
    claims: Vec<Vec<Option<usize>>>,
}

impl Layers {
    pub fn read(keys: &SheetKeys, meshes: &[MeshAsset], rigs: &Rigs, problems: &mut Problems) -> Self {
        let mut selections = Vec::new();
        for (name, part) in keys.parts.iter() {
            let selection = part.selection();
            check_part(name, &selection, rigs, problems);
            selections.push(selection);
        }
        let rest = keys.parts.get_index_of(REST).unwrap_or(keys.parts.len());
        let layer_of_mesh = |mesh| part_with_mesh(&selections, original_of(mesh, &keys.lod)).unwrap_or(rest);
        let mut layers = Self {
            names: keys.parts.keys().cloned().collect(),
            of_mesh: (0..meshes.len()).map(layer_of_mesh).collect(),
            claims: rigs.distinct.iter().map(|rig| rig.inherit(|node| part_with_node(&selections, node))).collect(),
        };
        if !keys.parts.is_empty() && !keys.parts.contains_key(REST) && layers.has_anything_in(rest, meshes, rigs) {
            layers.names.push(REST.into());
        }
        layers
    }

    pub fn count(&self) -> usize {
        self.names.len().max(1)
    }

    /// For a mesh with no rig.
    pub fn of_mesh(&self, mesh: usize) -> usize {
        self.of_mesh[mesh]
    }

    /// `rig` is the mesh's, among [`Rigs::distinct`].
    pub fn of_node(&self, mesh: usize, rig: usize, node: usize) -> usize {
        self.claims[rig][node].unwrap_or(self.of_mesh[mesh])
    }

    fn has_anything_in(&self, layer: usize, meshes: &[MeshAsset], rigs: &Rigs) -> bool {
        (0..meshes.len()).any(|mesh| match (&meshes[mesh].rig, rigs.of_mesh[mesh]) {
            (Some(part), Some(rig)) => {
                part.nodes.clone().any(|node| part.has_shape(node) && self.of_node(mesh, rig, node) == layer)
            }
            _ => self.of_mesh(mesh) == layer,
        })
    }
}

/// A mesh that `lod` swaps in belongs to the part of the one that it replaces.
fn original_of(mesh: usize, lods: &[LodKeys]) -> usize {
    let lod = lods.iter().find(|lod| lod.replace_with.map(usize::from) == Some(mesh));
    lod.map_or(mesh, |lod| lod.mesh_index.into())
}

fn part_with_mesh(selections: &[SelectionKeys], mesh: usize) -> Option<usize> {
    selections.iter().position(|selection| selection.mesh_index.iter().any(|&index| usize::from(index) == mesh))
}

/// A node's whole name counts before a prefix, a longer prefix before a shorter, and an earlier part before a later.
fn part_with_node(selections: &[SelectionKeys], node: &str) -> Option<usize> {
    if let Some(part) = selections.iter().position(|selection| selection.nodes.iter().any(|name| name == node)) {
        return Some(part);
    }
    let mut best_part = None;
    let mut best_length = None;
    for (part, selection) in selections.iter().enumerate() {
        let length = selection.prefix.iter().filter(|prefix| node.starts_with(*prefix)).map(String::len).max();
        if length > best_length {
            best_part = Some(part);
            best_length = length;
        }
    }
    best_part
}

fn check_part(name: &str, selection: &SelectionKeys, rigs: &Rigs, problems: &mut Problems) {
    let key = format!("parts.{name}");
    check_name(&key, name, problems);
    let SelectionKeys { nodes, prefix: prefixes, mesh_index } = selection;
    let unknown_node = nodes.iter().find(|wanted| !rigs.node_names().any(|node| node == *wanted));
    let unknown_prefix = prefixes.iter().find(|prefix| !rigs.node_names().any(|node| node.starts_with(*prefix)));
    if let Some(wanted) = unknown_node.or(unknown_prefix) {
        let fix = match rigs.node_names().next() {
            Some(_) => suggest(wanted, rigs.node_names().take(MOST_SUGGESTED)),
            None => "only glTF and .blend files have nodes; use `mesh_index`".into(),
        };
        problems.error(&key, format!("no node matches `{wanted:.60}`"), fix);
    }
    for &index in mesh_index.iter() {
        check_mesh_index(&key, index, rigs.of_mesh.len(), problems);
    }
    if nodes.is_empty() && prefixes.is_empty() && mesh_index.is_empty() && name != REST {
        problems.warn(key, "this selects nothing, so its frames are blank", "give `nodes`, `prefix` or `mesh_index`");
    }
}

pub fn check_mesh_index(key: &str, index: u16, meshes: usize, problems: &mut Problems) {
    if usize::from(index) >= meshes {
        problems.error(key, format!("`meshes` has only {meshes}"), "count from 0");
    }
}
