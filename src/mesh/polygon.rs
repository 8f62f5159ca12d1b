//! Polygons to triangles.

use glam::Vec3;

/// Calls `emit` with the corners of each triangle, wound as the polygon is. A convex one becomes a fan.
pub fn triangulate(corners: &[Vec3], mut emit: impl FnMut([usize; 3])) {
    let n = corners.len();
    if n == 3 {
        return emit([0, 1, 2]);
    }
    let fan_normal = |i: usize| (corners[i] - corners[0]).cross(corners[i + 1] - corners[0]);
    let normal = (1..n - 1).map(fan_normal).sum::<Vec3>().try_normalize();
    let Some(normal) = normal.filter(|normal| (1..n - 1).any(|i| fan_normal(i).dot(*normal) < 0.0)) else {
        return (1..n - 1).for_each(|i| emit([0, i, i + 1]));
    };
    let (across, up) = normal.any_orthonormal_pair();
    let flat = corners.iter().map(|&corner| [across, up].map(|axis| f64::from((corner - corners[0]).dot(axis))));
    let mut indices = Vec::<usize>::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    for &[a, b, c] in indices.as_chunks().0 {
        let agrees = (corners[b] - corners[a]).cross(corners[c] - corners[a]).dot(normal) >= 0.0;
        emit(if agrees { [a, b, c] } else { [a, c, b] });
    }
}
