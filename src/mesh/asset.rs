//! A mesh as a config uses it.

use super::rig::RigPart;
use crate::error::Result;
use crate::scene::{Material, Mesh, Triangle};
use glam::{Mat3, Mat4};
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

    /// After any affine map of game space, in every pose.
    pub fn mapped(&self, map: Mat4) -> Result<Self> {
        let moved = self.mesh.triangles().iter().map(Triangle::mapping(Mat3::from_mat4(map), map.w_axis.truncate()));
        let mesh = Mesh::from_game_space(moved.collect(), self.mesh.materials())?;
        Ok(Self { mesh: Arc::new(mesh), rig: self.rig.as_ref().map(|part| part.mapped(map)), ..self.clone() })
    }

    /// Its own, or all of its rig's.
    pub fn materials(&self) -> &[Material] {
        self.rig.as_ref().map_or(self.mesh.materials(), RigPart::materials)
    }

    /// With others in place of [`Self::materials`]. Faces that can no longer be seen are left out.
    pub fn with_materials(&self, materials: Arc<[Material]>) -> Result<Self> {
        let rig = self.rig.as_ref().map(|part| part.with_materials(materials.clone()));
        let mesh = match &rig {
            Some(part) => part.mesh(part.rig.rest_pose(), |_| true)?,
            None => {
                let shown = self
                    .mesh
                    .triangles()
                    .iter()
                    .filter(|triangle| !materials[triangle.material as usize].is_invisible());
                Mesh::from_valid(shown.copied().collect(), &materials)
            }
        };
        Ok(Self { mesh: Arc::new(mesh), rig, ..self.clone() })
    }
}
