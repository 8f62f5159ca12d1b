//! Which triangles belong to closed solids. Their backs are always behind their fronts, and need not be drawn.

use super::{Material, Triangle};
use foldhash::HashMap;

fn root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

pub(super) fn find(triangles: &[Triangle], materials: &[Material]) -> Vec<bool> {
    // Exporters split vertices, so they are joined by place.
    let mut vertices = HashMap::default();
    let mut number = |corner: glam::Vec3| {
        let next = vertices.len();
        *vertices.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert(next)
    };
    let faces: Vec<[usize; 3]> = triangles.iter().map(|triangle| triangle.positions.map(&mut number)).collect();
    let mut parents: Vec<usize> = (0..vertices.len()).collect();
    for &[a, b, c] in &faces {
        for other in [b, c] {
            let (one, other) = (root(&mut parents, a), root(&mut parents, other));
            parents[other] = one;
        }
    }

    // A surface is closed if its edges cancel, each being walked as often forwards as backwards.
    let edge = |from: usize, to: usize| xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&[from, to]));
    let mut surfaces = vec![(0u64, 0f64, true); parents.len()];
    for (&[a, b, c], triangle) in faces.iter().zip(triangles) {
        let (rim, volume, is_opaque) = &mut surfaces[root(&mut parents, a)];
        *rim = [(a, b), (b, c), (c, a)]
            .into_iter()
            .fold(*rim, |rim, (from, to)| rim.wrapping_add(edge(from, to)).wrapping_sub(edge(to, from)));
        let [p, q, r] = triangle.positions.map(|corner| corner.as_dvec3());
        *volume += p.dot(q.cross(r));
        let material = &materials[triangle.material as usize];
        *is_opaque &= !material.keywords.ghost && !material.texture.as_ref().is_some_and(|map| map.image.has_holes);
    }
    faces
        .iter()
        .map(|face| matches!(surfaces[root(&mut parents, face[0])], (0, volume, true) if volume > 0.0))
        .collect()
}
