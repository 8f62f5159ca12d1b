//! A mesh on its way into a flat scene, and which sides of its triangles can be seen.

use super::chunk::{Back, Chunk};
use crate::scene::{Mesh, Role, Sides, Triangle};
use glam::{Mat3, Vec3};
use std::sync::Arc;

/// Which triangle of which instance.
#[derive(Clone, Copy)]
pub struct Origin {
    pub instance: u32,
    pub triangle: u32,
    pub is_back: bool,
}

impl Origin {
    /// `placed` is its mesh's triangle.
    #[inline(always)]
    pub fn side_of(self, placed: Triangle) -> Triangle {
        if self.is_back { placed.reversed() } else { placed }.longest_edge_first()
    }
}

/// The triangles whose backs are triangles of their own.
pub fn backs(mesh: &Mesh) -> impl Iterator<Item = usize> {
    let has_any = mesh.materials().iter().any(|material| material.sides == Sides::Both);
    let closed = if has_any { mesh.closed() } else { &[] };
    (0..closed.len()).filter(|&index| !closed[index] && mesh.material_of(&mesh.triangles()[index]).sides == Sides::Both)
}

/// An instance, and the map that takes it into the scene.
pub struct PlacedMesh {
    pub mesh: Arc<Mesh>,
    pub matrix: Mat3,
    pub offset: Vec3,
    pub role: Role,
    pub first_material: usize,
    pub first_lid: u32,
}

impl PlacedMesh {
    /// The chunks of each [opening](crate::scene::Openings)'s lid.
    pub fn lids(&self) -> impl Iterator<Item = Vec<Chunk>> {
        let place = Triangle::mapping(self.matrix, self.offset);
        let is_closed = !self.mesh.closed().contains(&false);
        let lids = if is_closed { &[] } else { self.mesh.openings().lids.as_slice() };
        lids.iter().map(move |lid| {
            let mut chunks = Vec::new();
            for &corners in lid {
                Chunk::push(&mut chunks, place(&Triangle::flat(corners, 0)).positions, 0, Back::Never);
            }
            chunks
        })
    }

    /// Unless it `culls`, nothing is looked into but the triangle's material.
    pub fn back(&self, triangle: usize, culls: bool) -> Back {
        let mesh = &self.mesh;
        if mesh.material_of(&mesh.triangles()[triangle]).sides != Sides::FrontFromBoth {
            return Back::Never;
        }
        if !culls {
            return Back::Anywhere;
        }
        if mesh.closed()[triangle] {
            return Back::Never;
        }
        match &mesh.openings().of_triangle[triangle] {
            lids if lids.is_empty() => Back::Anywhere,
            lids => Back::Through(self.first_lid + lids.start..self.first_lid + lids.end),
        }
    }
}
