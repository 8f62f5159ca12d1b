//! A node's triangles, and linear blend skinning.

use crate::scene::{Material, Triangle, closed_triangles};
use glam::{Mat3, Mat4, Vec3};
use std::ops::Range;
use std::sync::OnceLock;

/// One joint of a skin.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Joint {
    pub node: usize,
    /// From the shape's space to the joint's, as they stood when they were bound.
    pub inverse_bind: Mat4,
}

/// How much a joint moves a vertex.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Influence {
    /// An index into the skin.
    pub joint: u16,
    pub weight: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Shape {
    /// In the node's space.
    pub triangles: Vec<Triangle>,
    /// For each corner of each triangle, its run of `influences`. Empty if the shape is not skinned.
    pub corner_influences: Vec<[Range<u32>; 3]>,
    pub influences: Vec<Influence>,
    closed: OnceLock<Vec<bool>>,
}

impl Shape {
    /// A copy in each of `places`, with no skin.
    pub fn repeated(&self, places: impl Iterator<Item = Mat4>) -> Self {
        Self { triangles: places.flat_map(|place| self.rigid(place)).collect(), ..Self::default() }
    }

    /// Which triangles belong to closed solids, which is the same in every pose.
    pub(super) fn closed(&self, materials: &[Material]) -> &[bool] {
        self.closed.get_or_init(|| closed_triangles(&self.triangles, materials))
    }

    pub(super) fn is_skinned(&self) -> bool {
        !self.corner_influences.is_empty()
    }

    pub(super) fn rigid(&self, node_matrix: Mat4) -> impl Iterator<Item = Triangle> {
        self.triangles.iter().map(Triangle::mapping(Mat3::from_mat4(node_matrix), node_matrix.w_axis.truncate()))
    }

    /// A corner that no joint moves goes with its node.
    pub(super) fn skinned(&self, joint_matrices: &[Mat4], node_matrix: Mat4) -> impl Iterator<Item = Triangle> {
        self.triangles.iter().zip(&self.corner_influences).map(move |(triangle, runs)| {
            let matrices = runs.each_ref().map(|run| self.blend(run, joint_matrices).unwrap_or(node_matrix));
            with_corners_moved(triangle, &matrices)
        })
    }

    /// The weighted mean of the matrices of a run of influences; `None` if they have no weight.
    fn blend(&self, run: &Range<u32>, joint_matrices: &[Mat4]) -> Option<Mat4> {
        let mut sum = Mat4::ZERO;
        let mut total_weight = 0.0;
        for influence in &self.influences[run.start as usize..run.end as usize] {
            if let Some(&matrix) = joint_matrices.get(usize::from(influence.joint)) {
                sum += matrix * influence.weight;
                total_weight += influence.weight;
            }
        }
        (total_weight > 0.0).then(|| sum * total_weight.recip())
    }
}

fn with_corners_moved(triangle: &Triangle, matrices: &[Mat4; 3]) -> Triangle {
    let mut moved = *triangle;
    for (corner, matrix) in matrices.iter().enumerate() {
        let linear = Mat3::from_mat4(*matrix);
        moved.positions[corner] = linear * triangle.positions[corner] + matrix.w_axis.truncate();
        moved.normals[corner] = (Triangle::normal_matrix(linear) * triangle.normals[corner]).normalize_or(Vec3::ZERO);
    }
    // A reflection would turn the face inside out. One corner speaks for all three.
    let is_reflection = Mat3::from_mat4(matrices[2]).determinant() < 0.0;
    if is_reflection { moved.reordered([0, 2, 1]) } else { moved }
}
