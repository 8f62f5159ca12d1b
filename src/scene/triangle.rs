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
    #[inline(always)]
    pub fn flat(positions: [Vec3; 3], material: u32) -> Self {
        let triangle =
            Self { positions, normals: [Vec3::ZERO; 3], uvs: [Vec2::ZERO; 3], colours: [Self::WHITE; 3], material };
        Self { normals: [triangle.area_normal().normalize_or_zero(); 3], ..triangle }
    }

    /// Points out of the front, and is twice as long as the area is large.
    #[inline(always)]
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
    #[inline(always)]
    pub(crate) fn reordered(&self, [a, b, c]: [usize; 3]) -> Self {
        Self {
            positions: [self.positions[a], self.positions[b], self.positions[c]],
            normals: [self.normals[a], self.normals[b], self.normals[c]],
            uvs: [self.uvs[a], self.uvs[b], self.uvs[c]],
            colours: [self.colours[a], self.colours[b], self.colours[c]],
            material: self.material,
        }
    }

    /// Its back.
    #[inline(always)]
    pub(crate) fn reversed(&self) -> Self {
        Self { normals: self.normals.map(|normal| -normal), ..*self }.reordered([0, 2, 1])
    }

    /// The same triangle, starting with its longest edge.
    #[inline(always)]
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
    #[inline(always)]
    pub(crate) fn mapping(matrix: Mat3, offset: Vec3) -> impl Fn(&Self) -> Self {
        let is_reflection = matrix.determinant() < 0.0;
        let for_normals = Self::normal_matrix(matrix);
        #[inline(always)]
        move |triangle| {
            let mut moved = *triangle;
            for corner in 0..3 {
                moved.positions[corner] = matrix * triangle.positions[corner] + offset;
                moved.normals[corner] = (for_normals * triangle.normals[corner]).normalize_or_zero();
            }
            if is_reflection { moved.reordered([0, 2, 1]) } else { moved }
        }
    }
}
