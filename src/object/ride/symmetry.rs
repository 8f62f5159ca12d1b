//! Whether a model looks the same after a motion, to about a pixel.

use crate::scene::{Instance, Transform};
use glam::{IVec3, Vec3};

/// The share of the surface that may have no twin.
const TOLERATED: f32 = 0.02;
/// Bounds the work for any model.
const MOST_POINTS: f32 = 60_000.0;

/// Compares surfaces, not vertices: a disc of any number of sides has every symmetry.
pub fn holds(pose: &[Instance], motion: Transform, pixels_per_unit: f32) -> bool {
    let faces =
        || pose.iter().flat_map(|instance| instance.mesh.triangles().iter().map(move |triangle| (instance, triangle)));
    let area: f32 = faces().map(|(_, triangle)| triangle.area_normal().length() / 2.0).sum();
    let spacing = (area / MOST_POINTS).sqrt().max(0.8 / pixels_per_unit);
    if !area.is_finite() {
        return true;
    }

    // Points on lines along each triangle's longest edge, with their paint and the area that each stands for.
    let mut points: Vec<(Vec3, u64, f32)> = Vec::new();
    for (instance, triangle) in faces() {
        let material = &instance.mesh.materials()[triangle.material as usize];
        let paint = xxhash_rust::xxh3::xxh3_64_with_seed(
            bytemuck::bytes_of(&material.diffuse),
            material.keywords.region as u64,
        );
        let [a, b, c] = triangle.longest_edge_first().positions.map(|point| instance.transform.apply(point));
        let (length, own_area, first) = (a.distance(b), triangle.area_normal().length() / 2.0, points.len());
        let lines = (2.0 * own_area / length / spacing).ceil().clamp(1.0, 1000.0);
        for up in (0..lines as u32).map(|line| (line as f32 + 0.5) / lines) {
            let steps = (length * (1.0 - up) / spacing).ceil().clamp(1.0, 1000.0);
            points
                .extend((0..steps as u32).map(|step| (a.lerp(b, (step as f32 + 0.5) / steps).lerp(c, up), paint, 0.0)));
        }
        let each = own_area / (points.len() - first) as f32;
        points[first..].iter_mut().for_each(|point| point.2 = each);
    }

    let cell = |point: Vec3| (point / spacing).floor().clamp(Vec3::splat(-1e6), Vec3::splat(1e6)).as_ivec3();
    let filled: foldhash::HashSet<(IVec3, u64)> =
        points.iter().map(|&(point, paint, _)| (cell(point), paint)).collect();
    let around =
        |home: IVec3| (0..27).map(move |i| home + IVec3::from([i % 3, i / 3 % 3, i / 9].map(|step| [0, 1, -1][step])));
    let lonely = points
        .iter()
        .filter(|&&(point, paint, _)| !around(cell(motion.apply(point))).any(|near| filled.contains(&(near, paint))));
    lonely.map(|point| point.2).sum::<f32>() <= TOLERATED * area
}
