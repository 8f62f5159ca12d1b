//! Poses the rigs, and divides each pose into layers.

use super::clips::Clip;
use super::keys::LodKeys;
use super::layers::{Layers, check_mesh_index};
use super::rigs::Rigs;
use crate::error::{Problem, Problems, Result};
use crate::limits;
use crate::mesh::{MeshAsset, Rig};
use crate::scene::{Instance, Mesh, Pose, Role};
use glam::Mat4;
use std::collections::HashMap;
use std::sync::Arc;

/// In all the different posed meshes of a sheet, which are in memory together.
const MOST_POSED_TRIANGLES: usize = 2 * limits::TRIANGLES;

pub struct Poser<'a> {
    meshes: &'a [MeshAsset],
    rigs: &'a Rigs<'a>,
    layers: &'a Layers,
    lods: &'a [LodKeys],
    /// By content, so that a part that does not move is one mesh, and so one scene.
    posed: HashMap<u128, Arc<Mesh>>,
    posed_triangles: usize,
}

/// What one layer has of a mesh.
struct Piece {
    layer: usize,
    mesh: Arc<Mesh>,
}

impl<'a> Poser<'a> {
    /// `lods` must have passed [`check_lods`].
    pub fn new(meshes: &'a [MeshAsset], rigs: &'a Rigs<'a>, layers: &'a Layers, lods: &'a [LodKeys]) -> Self {
        Self { meshes, rigs, layers, lods, posed: HashMap::new(), posed_triangles: 0 }
    }

    /// One frame: a pose for each layer. Masks and ghosts are in every layer.
    pub fn pose(&mut self, clip: &Clip, frame: usize, scale: f32) -> Result<Vec<Pose>> {
        let mut poses = vec![Pose::new(); self.layers.count()];
        let mut node_matrices = HashMap::new();
        for placed in clip.placements(frame) {
            let Some(mesh) = self.level_of_detail(placed.mesh_index, scale) else { continue };
            let pieces = match self.rigs.of_mesh[mesh] {
                Some(rig) => {
                    let pose_rig = || rig_pose(self.rigs.distinct[rig], clip, frame);
                    let matrices = node_matrices.entry(rig).or_insert_with(pose_rig);
                    self.posed_pieces(mesh, rig, matrices)?
                }
                None => vec![Piece { layer: self.layers.of_mesh(mesh), mesh: self.meshes[mesh].mesh.clone() }],
            };
            for piece in pieces {
                let mesh = if placed.swaps_remap { piece.mesh.with_swapped_remap() } else { piece.mesh };
                add_to_layer(Instance { mesh, ..placed.instance }, piece.layer, &mut poses);
            }
        }
        Ok(poses)
    }

    /// The mesh that stands for `mesh` at this scale; `None` if it is left out.
    fn level_of_detail(&self, mesh: usize, scale: f32) -> Option<usize> {
        let applying = self.lods.iter().filter(|lod| usize::from(lod.mesh_index) == mesh && scale < lod.below);
        match applying.min_by(|one, other| one.below.total_cmp(&other.below)) {
            Some(coarsest) => coarsest.replace_with.map(usize::from),
            None => Some(mesh),
        }
    }

    fn posed_pieces(&mut self, mesh: usize, rig: usize, node_matrices: &[Mat4]) -> Result<Vec<Piece>> {
        if self.posed_triangles > MOST_POSED_TRIANGLES {
            let cause =
                format!("the poses have more than {MOST_POSED_TRIANGLES} triangles together, which is the limit");
            return Err(Problem::error(cause).at_key("clips").with_fix("use fewer frames").into());
        }
        let part = self.meshes[mesh].rig.as_ref().expect("`Rigs` lists a rig only for a mesh that has one");
        let mut pieces = Vec::new();
        for layer in 0..self.layers.count() {
            let posed = part.mesh(node_matrices, |node| self.layers.of_node(mesh, rig, node) == layer)?;
            if !posed.triangles().is_empty() {
                pieces.push(Piece { layer, mesh: self.shared(posed) });
            }
        }
        Ok(pieces)
    }

    /// An equal mesh that was posed earlier, or else this one.
    fn shared(&mut self, mesh: Mesh) -> Arc<Mesh> {
        let entry = self.posed.entry(mesh.digest()).or_insert_with(|| {
            self.posed_triangles += mesh.triangles().len();
            Arc::new(mesh)
        });
        entry.clone()
    }
}

/// Each node's matrix. A rig that lacks the clip's animation stays at rest.
fn rig_pose(rig: &Rig, clip: &Clip, frame: usize) -> Vec<Mat4> {
    match rig.animations.iter().find(|animation| Some(&animation.name) == clip.animation.as_ref()) {
        Some(animation) => rig.pose(animation, clip.time(animation, frame)),
        None => rig.rest_pose().into(),
    }
}

fn add_to_layer(instance: Instance, layer: usize, poses: &mut [Pose]) {
    if instance.role == Role::Solid {
        poses[layer].push(instance);
    } else {
        for pose in poses {
            pose.push(instance.clone());
        }
    }
}

pub fn check_lods(lods: &[LodKeys], meshes: usize, problems: &mut Problems) {
    for (index, lod) in lods.iter().enumerate() {
        let key = format!("lod[{index}]");
        check_mesh_index(&key, lod.mesh_index, meshes, problems);
        if let Some(replacement) = lod.replace_with {
            check_mesh_index(&key, replacement, meshes, problems);
        }
    }
}
