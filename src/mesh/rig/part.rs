//! What `file` or `file#Node` names, and its triangles in a pose.

use super::hierarchy::Rig;
use crate::error::{Problem, Result, suggest};
use crate::scene::{Mesh, Sides};
use glam::Mat4;
use std::ops::Range;
use std::sync::Arc;

/// Names to look for a slip among.
const MOST_SUGGESTED: usize = 200;

/// A whole rig, or a node of it with those under it. All parts of a file share its rig.
#[derive(Debug, Clone)]
pub(crate) struct RigPart {
    pub rig: Arc<Rig>,
    /// The nodes whose shapes it has. They stay where the file puts them.
    pub nodes: Range<usize>,
}

impl RigPart {
    pub fn new(rig: Arc<Rig>, node: Option<&str>) -> Result<Self, Problem> {
        let Some(name) = node else { return Ok(Self { nodes: 0..rig.nodes.len(), rig }) };
        let first = find_node(&rig, name)?;
        // Its descendants follow it, up to the first node whose parent comes before it.
        let descendants = rig.nodes[first + 1..].iter().take_while(|node| node.parent >= Some(first)).count();
        Ok(Self { nodes: first..first + 1 + descendants, rig })
    }

    /// Whether a node of the rig adds triangles to this part.
    pub fn has_shape(&self, node: usize) -> bool {
        self.nodes.contains(&node) && self.rig.nodes[node].shape.is_some()
    }

    /// The triangles of the `wanted` nodes, in a pose that the rig gave.
    pub fn mesh(&self, node_matrices: &[Mat4], wanted: impl Fn(usize) -> bool) -> Result<Mesh> {
        let mut shapes = Vec::new();
        let mut count = 0;
        for node in self.nodes.clone() {
            if let Some(shape) = &self.rig.nodes[node].shape
                && wanted(node)
            {
                count += shape.triangles.len();
                shapes.push((node, shape));
            }
        }
        Mesh::check_count(count)?;

        let mut triangles = Vec::with_capacity(count);
        for &(node, shape) in &shapes {
            match &self.rig.nodes[node].skin {
                Some(skin) if shape.is_skinned() => {
                    let joint_matrices: Vec<Mat4> =
                        skin.iter().map(|joint| node_matrices[joint.node] * joint.inverse_bind).collect();
                    triangles.extend(shape.skinned(&joint_matrices, node_matrices[node]));
                }
                _ => triangles.extend(shape.rigid(node_matrices[node])),
            }
        }
        let materials = &self.rig.materials;
        let mesh = Mesh::from_game_space(triangles, materials)?;
        // With two sides, every pose will be asked which of its backs can be seen.
        if mesh.materials().iter().any(|material| material.sides == Sides::Both) {
            return Ok(
                mesh.with_closed(shapes.iter().flat_map(|(_, shape)| shape.closed(materials)).copied().collect())
            );
        }
        Ok(mesh)
    }
}

fn find_node(rig: &Rig, name: &str) -> Result<usize, Problem> {
    let named: Vec<usize> = (0..rig.nodes.len()).filter(|&index| rig.nodes[index].name == name).collect();
    match named[..] {
        [only] => Ok(only),
        [] => {
            let names = rig.nodes.iter().map(|node| node.name.as_str()).take(MOST_SUGGESTED);
            Err(Problem::error(format!("it has no node `{name:.60}`")).with_fix(suggest(name, names)))
        }
        _ => {
            let problem = Problem::error(format!("{} nodes are called `{name:.60}`", named.len()));
            Err(problem.with_fix("give them different names"))
        }
    }
}
