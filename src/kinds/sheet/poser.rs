//! Poses the rigs, and divides each pose into layers.

use super::clips::Clip;
use super::keys::LodKeys;
use super::layers::{Layers, check_mesh_index};
use super::rigs::Rigs;
use crate::error::{Problems, Result};
use crate::mesh::RigPart;
use crate::plan::{MeshList, Timing};
use crate::scene::{Instance, Mesh, Pose, Role};
use glam::Mat4;
use std::collections::HashMap;
use std::sync::Arc;

pub struct Poser<'a> {
    meshes: &'a MeshList,
    rigs: &'a Rigs<'a>,
    layers: &'a Layers,
    lods: &'a [LodKeys],
}

/// What one layer has of a mesh.
struct Piece {
    layer: usize,
    mesh: Arc<Mesh>,
}

impl<'a> Poser<'a> {
    /// `lods` must have passed [`check_lods`].
    pub fn new(meshes: &'a MeshList, rigs: &'a Rigs<'a>, layers: &'a Layers, lods: &'a [LodKeys]) -> Self {
        Self { meshes, rigs, layers, lods }
    }

    /// One frame: a pose for each layer. Masks and ghosts are in every layer.
    pub fn pose(&self, clip: &Clip, frame: usize, scale: f32) -> Result<Vec<Pose>> {
        let mut poses = vec![Pose::new(); self.layers.count()];
        let mut node_matrices = HashMap::new();
        for placed in clip.placements(frame) {
            let Some(mesh) = self.level_of_detail(placed.mesh_index, scale) else { continue };
            let asset = self.meshes.scaled(mesh, placed.scale)?;
            let pieces = match self.rigs.of_mesh[mesh].zip(asset.rig) {
                Some((rig, part)) => {
                    let matrices = node_matrices.entry(rig).or_insert_with(|| rig_pose(&part, rig, clip, frame));
                    self.posed_pieces(mesh, &part, rig, matrices)?
                }
                None => vec![Piece { layer: self.layers.of_mesh(mesh), mesh: asset.mesh }],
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

    /// `part` is that of `mesh`, as it is scaled.
    fn posed_pieces(&self, mesh: usize, part: &RigPart, rig: usize, node_matrices: &[Mat4]) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for layer in 0..self.layers.count() {
            let posed = part.mesh(node_matrices, |node| self.layers.of_node(mesh, rig, node) == layer)?;
            if !posed.triangles().is_empty() {
                pieces
                    .push(Piece { layer, mesh: self.meshes.shared(posed).map_err(|problem| problem.at_key("clips"))? });
            }
        }
        Ok(pieces)
    }
}

/// Each node's matrix. `rig` is the part's, among [`Rigs::distinct`].
fn rig_pose(part: &RigPart, rig: usize, clip: &Clip, frame: usize) -> Vec<Mat4> {
    match &clip.motions[rig] {
        Some(motion) => {
            motion.pose(&part.rig, Timing { frames: clip.timing.frames, loops: clip.timing.loops }, frame, part.up())
        }
        None => part.rig.rest_pose().into(),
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
