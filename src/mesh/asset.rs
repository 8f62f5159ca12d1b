//! A mesh as a config uses it.

use super::rig::RigPart;
use crate::scene::Mesh;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub(crate) struct MeshAsset {
    /// At rest.
    pub mesh: Arc<Mesh>,
    /// What it can be posed by, if its format has nodes.
    pub rig: Option<RigPart>,
}

impl MeshAsset {
    pub fn still(mesh: Arc<Mesh>) -> Self {
        Self { mesh, rig: None }
    }

    /// Stands in for one that could not be loaded, so that the config's other problems are still found.
    pub fn empty() -> Self {
        Self::still(Arc::new(Mesh::from_valid(Vec::new(), &[])))
    }
}
