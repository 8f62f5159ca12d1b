//! What `file` or `file#Node` names, and its triangles in a pose.

use super::hierarchy::Rig;
use super::timeline::Obstacle;
use crate::error::{MOST_SUGGESTED, Problem, Result, suggest};
use crate::scene::{Material, Mesh, Sides};
use glam::{Mat4, Vec3};
use std::ops::Range;
use std::sync::Arc;

/// A whole rig, or a node of it with those under it. All parts of a file share its rig.
#[derive(Debug, Clone)]
pub(crate) struct RigPart {
    pub rig: Arc<Rig>,
    /// The nodes whose shapes it has. They stay where the file puts them.
    pub nodes: Range<usize>,
    /// Applied to every pose, in game space.
    map: Mat4,
    /// The rig's, or a config's changes to them.
    materials: Arc<[Material]>,
}

impl RigPart {
    pub fn new(rig: Arc<Rig>, node: Option<&str>) -> Result<Self, Problem> {
        let nodes = match node {
            Some(name) => rig.subtree(find_node(&rig, name)?),
            None => 0..rig.nodes.len(),
        };
        Ok(Self { nodes, map: Mat4::IDENTITY, materials: rig.materials.clone(), rig })
    }

    pub fn mapped(&self, map: Mat4) -> Self {
        Self { map: map * self.map, ..self.clone() }
    }

    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    pub fn with_materials(&self, materials: Arc<[Material]>) -> Self {
        Self { materials, ..self.clone() }
    }

    /// The direction in the rig's poses that ends up pointing up.
    pub fn up(&self) -> Vec3 {
        self.map.inverse().transform_vector3(Vec3::Y)
    }

    /// Of its nodes that have a shape, or are above one that has.
    pub fn names_with_faces(&self) -> Vec<String> {
        let nodes = &self.rig.nodes[self.nodes.clone()];
        let mut has_faces: Vec<bool> = nodes.iter().map(|node| node.shape.is_some()).collect();
        for (index, node) in nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent.and_then(|parent| parent.checked_sub(self.nodes.start)) {
                has_faces[parent] |= has_faces[index];
            }
        }
        let named = nodes.iter().zip(has_faces).filter(|(node, has_faces)| *has_faces && !node.name.is_empty());
        named.map(|(node, _)| node.name.clone()).collect()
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
                        skin.iter().map(|joint| self.map * node_matrices[joint.node] * joint.inverse_bind).collect();
                    triangles.extend(shape.skinned(&joint_matrices, self.map * node_matrices[node]));
                }
                _ => triangles.extend(shape.rigid(self.map * node_matrices[node])),
            }
        }
        let materials = &self.materials;
        if !Arc::ptr_eq(materials, &self.rig.materials) {
            triangles.retain(|triangle| !materials[triangle.material as usize].is_invisible());
            return Mesh::from_game_space(triangles, materials);
        }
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
        [] if rig.timeline.obstacles.contains_key(name) => {
            let Obstacle { cause, fix } = &rig.timeline.obstacles[name];
            Err(Problem::error(cause.clone()).with_fix(fix.clone()))
        }
        [] if rig.timeline.hidden.iter().any(|hidden| hidden == name) => {
            let problem = Problem::error(format!("`{name:.60}` is not rendered at this frame"));
            Err(problem.with_fix("name it under the mesh's `show`, or choose another `frame`"))
        }
        [] => {
            let names =
                rig.nodes.iter().map(|node| node.name.as_str()).filter(|name| !name.is_empty()).take(MOST_SUGGESTED);
            Err(Problem::error(format!("it has no node `{name:.60}`")).with_fix(suggest(name, names)))
        }
        _ => {
            let problem = Problem::error(format!("{} nodes are called `{name:.60}`", named.len()));
            Err(problem.with_fix("give them different names"))
        }
    }
}
