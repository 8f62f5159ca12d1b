//! Polygons to triangles.

use glam::Vec3;

/// Calls `emit` with the corners of each triangle, wound as the polygon is. A convex one becomes a fan.
pub fn triangulate(corners: &[Vec3], mut emit: impl FnMut([usize; 3])) {
    if corners.len() > 3
        && let Some(normal) = normal_if_fan_folds(corners)
    {
        return clip_ears(corners, normal, emit);
    }
    for triangle in fan(corners) {
        emit(triangle);
    }
}

/// The triangles that all share the first corner.
fn fan(corners: &[Vec3]) -> impl Iterator<Item = [usize; 3]> {
    (2..corners.len()).map(|last| [0, last - 1, last])
}

fn area_normal(corners: &[Vec3], [a, b, c]: [usize; 3]) -> Vec3 {
    (corners[b] - corners[a]).cross(corners[c] - corners[a])
}

/// The polygon's normal, if a triangle of its fan faces the other way, and so lies outside it.
fn normal_if_fan_folds(corners: &[Vec3]) -> Option<Vec3> {
    let fan_normals = || fan(corners).map(|triangle| area_normal(corners, triangle));
    let normal = fan_normals().sum::<Vec3>().try_normalize()?;
    fan_normals().any(|fan_normal| fan_normal.dot(normal) < 0.0).then_some(normal)
}

/// Ear clipping, in the plane across `normal`.
fn clip_ears(corners: &[Vec3], normal: Vec3, mut emit: impl FnMut([usize; 3])) {
    let (across, up) = normal.any_orthonormal_pair();
    let in_plane = corners.iter().map(|&corner| [across, up].map(|axis| f64::from((corner - corners[0]).dot(axis))));
    let mut indices = Vec::<usize>::new();
    earcut::Earcut::new().earcut(in_plane, &[], &mut indices);
    let (triangles, _) = indices.as_chunks();
    for &[a, b, c] in triangles {
        let is_wound_alike = area_normal(corners, [a, b, c]).dot(normal) >= 0.0;
        emit(if is_wound_alike { [a, b, c] } else { [a, c, b] });
    }
}
