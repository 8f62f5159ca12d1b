//! Triangles and their materials.

use super::{Material, Transform};
use crate::error::{Problem, Result};
use crate::limits;
use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2, Vec3};
use std::hash::Hash;
use std::sync::OnceLock;
use xxhash_rust::xxh3::Xxh3;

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
    /// An index into the mesh's materials.
    pub material: u32,
}

impl Triangle {
    /// A flat-shaded, untextured triangle.
    pub fn flat(positions: [Vec3; 3], material: u32) -> Self {
        let triangle = Self { positions, normals: [Vec3::ZERO; 3], uvs: [Vec2::ZERO; 3], material };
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

    /// The same corners in another order.
    pub(crate) fn reordered(&self, order: [usize; 3]) -> Self {
        Self {
            positions: order.map(|i| self.positions[i]),
            normals: order.map(|i| self.normals[i]),
            uvs: order.map(|i| self.uvs[i]),
            material: self.material,
        }
    }

    /// The same triangle, starting with its longest edge.
    pub(crate) fn longest_edge_first(&self) -> Self {
        let [a, b, c] = self.positions;
        let (ab, bc, ca) = (a.distance_squared(b), b.distance_squared(c), c.distance_squared(a));
        match () {
            () if ab >= bc && ab >= ca => *self,
            () if bc >= ca => self.reordered([1, 2, 0]),
            () => self.reordered([2, 0, 1]),
        }
    }

    /// What normals go through when points go through `matrix`: its inverse transpose, but for length.
    pub(crate) fn normal_matrix(matrix: Mat3) -> Mat3 {
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
        Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * matrix.determinant().signum()
    }

    /// The function that takes a triangle through any affine map. Fronts stay in front under a reflection.
    pub(crate) fn mapping(matrix: Mat3, offset: Vec3) -> impl Fn(&Self) -> Self {
        let (mirrors, for_normals) = (matrix.determinant() < 0.0, Self::normal_matrix(matrix));
        move |triangle| {
            let moved = Self {
                positions: triangle.positions.map(|position| matrix * position + offset),
                normals: triangle.normals.map(|normal| (for_normals * normal).normalize_or_zero()),
                ..*triangle
            };
            if mirrors { moved.reordered([0, 2, 1]) } else { moved }
        }
    }
}

/// An axis-aligned box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn size(&self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    pub fn centre(&self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { (self.min + self.max) / 2.0 }
    }

    pub fn mapped(&self, matrix: Mat3, offset: Vec3) -> Self {
        let (centre, reach) = (matrix * self.centre() + offset, matrix.abs() * self.size() / 2.0);
        if self.is_empty() { *self } else { Self { min: centre - reach, max: centre + reach } }
    }
}

/// A model: finite triangles, each with a material.
#[derive(Debug, Clone)]
pub struct Mesh {
    triangles: Vec<Triangle>,
    materials: Vec<Material>,
    bounds: Bounds,
    digest: OnceLock<u128>,
    closed: OnceLock<Vec<bool>>,
}

impl Mesh {
    /// Fails if a number is not finite, a material does not exist, or there are too many triangles.
    pub fn new(triangles: Vec<Triangle>, materials: Vec<Material>) -> Result<Self> {
        Self::check_count(triangles.len())?;
        for (index, t) in triangles.iter().enumerate() {
            if t.material as usize >= materials.len() {
                return Err(Problem::error(format!(
                    "triangle {index} uses material {}, of {}",
                    t.material,
                    materials.len()
                ))
                .into());
            }
            if !(t.positions.iter().chain(&t.normals).all(|v| v.is_finite()) && t.uvs.iter().all(|uv| uv.is_finite())) {
                return Err(
                    Problem::error(format!("triangle {index} has a coordinate that is not a finite number")).into()
                );
            }
        }
        Ok(Self::from_valid(triangles, materials))
    }

    pub(crate) fn check_count(triangles: usize) -> Result<(), Problem> {
        if triangles > limits::TRIANGLES {
            let cause = format!("more than {} triangles, which is the limit", limits::TRIANGLES);
            return Err(Problem::error(cause).with_fix("decimate the model"));
        }
        Ok(())
    }

    /// Drops the materials that no triangle uses, so that a mesh's list says what it shows.
    pub(crate) fn from_valid(mut triangles: Vec<Triangle>, all: Vec<Material>) -> Self {
        let mut materials = Vec::new();
        let mut new_index = vec![None; all.len()];
        for triangle in &mut triangles {
            let old = triangle.material as usize;
            triangle.material = *new_index[old].get_or_insert_with(|| {
                materials.push(all[old].clone());
                materials.len() as u32 - 1
            });
        }
        let bounds = Bounds::of(triangles.iter().flat_map(|triangle| triangle.positions));
        Self { triangles, materials, bounds, digest: OnceLock::new(), closed: OnceLock::new() }
    }

    /// The triangles.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The materials that the triangles use.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// For each triangle, whether it is part of a closed, opaque solid that faces outwards.
    pub(crate) fn closed(&self) -> &[bool] {
        self.closed.get_or_init(|| super::closed::find(&self.triangles, &self.materials))
    }

    pub(crate) fn with_triangles(&self, triangles: impl IntoIterator<Item = Triangle>) -> Self {
        Self::from_valid(triangles.into_iter().collect(), self.materials.clone())
    }

    /// The mesh, moved.
    pub fn transformed(&self, transform: &Transform) -> Self {
        self.with_triangles(self.triangles.iter().map(Triangle::mapping(transform.matrix, transform.position)))
    }

    /// The faces that `keep` accepts.
    pub fn subset(&self, mut keep: impl FnMut(&Triangle, &Material) -> bool) -> Self {
        self.with_triangles(self.triangles.iter().filter(|t| keep(t, &self.materials[t.material as usize])).copied())
    }

    /// One mesh from a posed model.
    pub fn bake<'a>(parts: impl IntoIterator<Item = (&'a Mesh, Transform)>) -> Self {
        let (mut triangles, mut materials) = (Vec::new(), Vec::new());
        for (mesh, transform) in parts {
            let first = materials.len() as u32;
            let moved = mesh.triangles.iter().map(Triangle::mapping(transform.matrix, transform.position));
            triangles.extend(moved.map(|t| Triangle { material: t.material + first, ..t }));
            materials.extend_from_slice(&mesh.materials);
        }
        Self::from_valid(triangles, materials)
    }

    /// Equal for meshes that draw the same.
    pub(crate) fn digest(&self) -> u128 {
        *self.digest.get_or_init(|| {
            let mut hash = Xxh3::new();
            hash.update(bytemuck::cast_slice(&self.triangles));
            for m in &self.materials {
                hash.update(bytemuck::cast_slice(&[m.diffuse, m.specular, m.ambient, Vec3::splat(m.exponent)]));
                (m.keywords, m.texture.as_ref().map(|map| (map.image.digest, map.wrap))).hash(&mut hash);
            }
            hash.digest128()
        })
    }
}
