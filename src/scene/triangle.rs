//! Triangles, each with its own corners.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2, Vec3};

/// A triangle in game space. Its front is the side that `(b − a) × (c − a)` points to.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Triangle {
    /// The corners.
    pub positions: [Vec3; 3],
    /// The shading normal at each corner.
    pub normals: [Vec3; 3],
    /// The texture coordinates of each corner.
    pub uvs: [Vec2; 3],
    /// The sRGB colour and alpha of each corner, for a material that has `vertex_colours`.
    pub colours: [[u8; 4]; 3],
    /// An index into the mesh's materials.
    pub material: u32,
}

impl Triangle {
    /// The corner colour that changes nothing.
    pub const WHITE: [u8; 4] = [u8::MAX; 4];

    /// A flat-shaded, untextured triangle.
    pub fn flat(positions: [Vec3; 3], material: u32) -> Self {
        let triangle =
            Self { positions, normals: [Vec3::ZERO; 3], uvs: [Vec2::ZERO; 3], colours: [Self::WHITE; 3], material };
        Self { normals: [triangle.area_normal().normalize_or_zero(); 3], ..triangle }
    }

    /// Points out of the front, and is twice as long as the area is large.
    pub fn area_normal(&self) -> Vec3 {
        let [a, b, c] = self.positions;
        (b - a).cross(c - a)
    }

    /// The mean of the corners.
    pub fn centroid(&self) -> Vec3 {
        self.positions.iter().sum::<Vec3>() / 3.0
    }

    pub(super) fn is_finite(&self) -> bool {
        let mut vectors = self.positions.iter().chain(&self.normals);
        vectors.all(|vector| vector.is_finite()) && self.uvs.iter().all(|uv| uv.is_finite())
    }

    /// The same corners in another order.
    pub(crate) fn reordered(&self, order: [usize; 3]) -> Self {
        Self {
            positions: order.map(|corner| self.positions[corner]),
            normals: order.map(|corner| self.normals[corner]),
            uvs: order.map(|corner| self.uvs[corner]),
            colours: order.map(|corner| self.colours[corner]),
            material: self.material,
        }
    }

    /// Its back.
    pub(crate) fn reversed(&self) -> Self {
        Self { normals: self.normals.map(|normal| -normal), ..*self }.reordered([0, 2, 1])
    }

    /// The same triangle, starting with its longest edge.
    pub(crate) fn longest_edge_first(&self) -> Self {
        let [a, b, c] = self.positions;
        let ab = a.distance_squared(b);
        let bc = b.distance_squared(c);
        let ca = c.distance_squared(a);
        if ab >= bc && ab >= ca {
            *self
        } else if bc >= ca {
            self.reordered([1, 2, 0])
        } else {
            self.reordered([2, 0, 1])
        }
    }

    /// What normals go through when points go through `matrix`: its inverse transpose, but for length.
    pub(crate) fn normal_matrix(matrix: Mat3) -> Mat3 {
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
        Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * matrix.determinant().signum()
    }

    /// The function that takes a triangle through any affine map. Fronts stay in front under a reflection.
    pub(crate) fn mapping(matrix: Mat3, offset: Vec3) -> impl Fn(&Self) -> Self {
        let is_reflection = matrix.determinant() < 0.0;
        let for_normals = Self::normal_matrix(matrix);
        move |triangle| {
            let moved = Self {
                positions: triangle.positions.map(|position| matrix * position + offset),
                normals: triangle.normals.map(|normal| (for_normals * normal).normalize_or_zero()),
                ..*triangle
            };
            if is_reflection { moved.reordered([0, 2, 1]) } else { moved }
        }
    }
}
