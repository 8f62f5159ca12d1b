//! Which triangles belong to closed solids. Their backs are always behind their fronts, and need not be drawn.
//!
//! Triangles that share a corner are joined into surfaces by union-find. A surface is closed if its edges cancel:
//! each is walked as often forwards as backwards. No table of edges is needed to tell. Adding a hash of every
//! directed edge, and subtracting that of its reverse, leaves zero for a closed surface and almost never otherwise.

use super::{Material, Triangle};
use foldhash::HashMap;
use glam::Vec3;

#[derive(Clone, Copy, Default)]
struct Surface {
    /// The sum of hashes, which is zero if its edges cancel.
    rim: u64,
    /// Six times what it encloses; negative if it is inside out.
    volume: f64,
    is_see_through: bool,
}

/// Triangles, joined where they share a corner.
struct Connected {
    /// The vertices of each triangle.
    faces: Vec<[usize; 3]>,
    /// For each vertex, one that it is joined to. They lead to a [`root`].
    parents: Vec<usize>,
}

impl Connected {
    fn new(triangles: &[Triangle]) -> Self {
        let faces = numbered_corners(triangles);
        let mut parents: Vec<usize> = (0..faces.iter().flatten().max().map_or(0, |last| last + 1)).collect();
        for &[a, b, c] in &faces {
            join(&mut parents, a, b);
            join(&mut parents, a, c);
        }
        Self { faces, parents }
    }
}

/// Exporters split vertices, so they are numbered by place.
pub(super) fn numbered_corners(triangles: &[Triangle]) -> Vec<[usize; 3]> {
    let mut vertices = HashMap::default();
    let mut number = |corner: Vec3| {
        let next = vertices.len();
        // Adding zero makes −0 and +0 one place.
        *vertices.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert(next)
    };
    triangles.iter().map(|triangle| triangle.positions.map(&mut number)).collect()
}

pub(super) fn join(parents: &mut [usize], one: usize, other: usize) {
    let kept = root(parents, one);
    let joined = root(parents, other);
    parents[joined] = kept;
}

/// For each triangle, a number that it shares with just those of its surface.
pub(crate) fn surface_numbers(triangles: &[Triangle]) -> Vec<u32> {
    let Connected { faces, mut parents } = Connected::new(triangles);
    faces.iter().map(|face| root(&mut parents, face[0]) as u32).collect()
}

/// For each triangle, whether it is part of a closed, opaque solid that faces outwards.
pub(crate) fn closed_triangles(triangles: &[Triangle], materials: &[Material]) -> Vec<bool> {
    let Connected { faces, mut parents } = Connected::new(triangles);
    let mut surfaces = vec![Surface::default(); parents.len()];
    for (&[a, b, c], triangle) in faces.iter().zip(triangles) {
        let surface = &mut surfaces[root(&mut parents, a)];
        for (from, to) in [(a, b), (b, c), (c, a)] {
            surface.rim = surface.rim.wrapping_add(edge_hash(from, to)).wrapping_sub(edge_hash(to, from));
        }
        let [p, q, r] = triangle.positions.map(|corner| corner.as_dvec3());
        surface.volume += p.dot(q.cross(r));
        let material = &materials[triangle.material as usize];
        surface.is_see_through |= material.keywords.ghost || material.is_see_through();
    }

    let is_solid = |surface: Surface| surface.rim == 0 && surface.volume > 0.0 && !surface.is_see_through;
    faces.iter().map(|face| is_solid(surfaces[root(&mut parents, face[0])])).collect()
}

/// The vertex that stands for all that are joined to `vertex`. The path to it is halved on the way.
pub(super) fn root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

fn edge_hash(from: usize, to: usize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&[from, to]))
}
