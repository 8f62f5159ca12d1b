//! Finds faces that point the wrong way. They are lit as if from behind, and cast no shadow.

use crate::scene::{Mesh, Triangle};
use foldhash::HashMap;

/// How many triangles are wound against their own normals or a neighbour, or close a solid from the inside.
pub(crate) fn inside_out(mesh: &Mesh) -> usize {
    let triangles: Vec<&Triangle> =
        mesh.triangles().iter().filter(|triangle| triangle.area_normal().try_normalize().is_some()).collect();
    let mut wrong: Vec<bool> =
        triangles.iter().map(|t| t.normals.iter().all(|normal| normal.dot(t.area_normal()) < 0.0)).collect();

    // The faces on each edge, and whether each runs along it forwards. Exporters split vertices, so places count.
    let mut edges = HashMap::<_, Vec<(usize, bool)>>::default();
    for (face, triangle) in triangles.iter().enumerate() {
        let corners = triangle.positions.map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
        for (from, to) in [0, 1, 2].map(|corner| (corners[corner], corners[(corner + 1) % 3])) {
            edges.entry((from.min(to), from.max(to))).or_default().push((face, from < to));
        }
    }
    let (mut neighbours, mut on_rim) = (vec![Vec::new(); triangles.len()], vec![false; triangles.len()]);
    for faces in edges.values() {
        if let [(one, forwards), (other, also_forwards)] = faces[..] {
            neighbours[one].push((other, forwards == also_forwards));
            neighbours[other].push((one, forwards == also_forwards));
        } else {
            faces.iter().for_each(|&(face, _)| on_rim[face] = true);
        }
    }

    // Each connected surface falls into the faces wound as its first is, and the rest.
    let mut flipped: Vec<Option<bool>> = vec![None; triangles.len()];
    for first in 0..triangles.len() {
        if flipped[first].is_some() {
            continue;
        }
        flipped[first] = Some(false);
        let (mut surface, mut next) = (vec![(first, false)], 0);
        while let Some(&(face, own)) = surface.get(next) {
            next += 1;
            for &(other, disagrees) in &neighbours[face] {
                if flipped[other].is_none() {
                    flipped[other] = Some(own != disagrees);
                    surface.push((other, own != disagrees));
                }
            }
        }
        let is_closed = surface.iter().all(|&(face, _)| !on_rim[face]);
        let origin = triangles[first].positions[0];
        let vote = |&(face, own): &(usize, bool)| {
            let (triangle, sign) = (triangles[face], if own { -1.0 } else { 1.0 });
            // A solid's volume says which side is out. An open surface goes by its larger part.
            sign * if is_closed {
                (triangle.positions[0] - origin).dot(triangle.area_normal())
            } else {
                triangle.area_normal().length()
            }
        };
        let size: f32 = surface.iter().map(|&(face, _)| triangles[face].area_normal().length()).sum();
        let first_is_wrong =
            surface.iter().map(vote).sum::<f32>() < -1e-4 * size.powf(if is_closed { 1.5 } else { 1.0 });
        surface.iter().for_each(|&(face, own)| wrong[face] |= own != first_is_wrong);
    }
    wrong.into_iter().filter(|&wrong| wrong).count()
}
