//! A mesh as a config uses it.

use super::rig::RigPart;
use crate::scene::Mesh;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub(crate) struct MeshAsset {
    /// At rest.
    pub mesh: Arc<Mesh>,
    /// What it can be posed by, if its format has nodes.
    pub rig: Option<RigPart>,
    /// `Some` if it depends on more than the files that were opened for it, with those of the others that are known.
    pub unopened_inputs: Option<Arc<[PathBuf]>>,
}

impl MeshAsset {
    pub fn still(mesh: Arc<Mesh>) -> Self {
        Self { mesh, rig: None, unopened_inputs: None }
    }

    /// Stands in for one that could not be loaded, so that the config's other problems are still found.
    pub fn empty() -> Self {
        Self::still(Arc::new(Mesh::from_valid(Vec::new(), &[])))
    }
}
