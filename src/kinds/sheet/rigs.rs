//! The rigs behind a sheet's meshes.

use crate::mesh::{MeshAsset, Rig};
use indexmap::IndexMap;
use std::sync::Arc;

/// Each rig once. Thousands of `file#Node` meshes may share one, which is then searched and posed once for all.
pub struct Rigs<'a> {
    pub distinct: Vec<&'a Rig>,
    /// For each item of `meshes`, an index into `distinct`; `None` if its format has no nodes.
    pub of_mesh: Vec<Option<usize>>,
}

impl<'a> Rigs<'a> {
    pub fn new(meshes: &'a [MeshAsset]) -> Self {
        let mut distinct = IndexMap::new();
        let mut of_mesh = Vec::new();
        for mesh in meshes {
            let entry = mesh.rig.as_ref().map(|part| distinct.insert_full(Arc::as_ptr(&part.rig), &*part.rig));
            of_mesh.push(entry.map(|(index, _replaced)| index));
        }
        Self { distinct: distinct.into_values().collect(), of_mesh }
    }

    pub fn node_names(&self) -> impl Iterator<Item = &'a str> {
        self.distinct.iter().flat_map(|&rig| &rig.nodes).map(|node| node.name.as_str())
    }
}
