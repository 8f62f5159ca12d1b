//! Normal maps. Twin of `shaders/relief.wgsl`.

use super::texture;
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::sampling::flag;
use crate::trace::surface::Surface;

/// The unit `normals` of the `used` points on `triangles`, with those that have a map tilted by it.
#[inline(always)]
pub fn mapped_normals<S: Simd>(
    scene: &FlatScene,
    triangles: Words<S>,
    normals: Vectors<S>,
    st: [Floats<S>; 2],
    used: u32,
) -> Vectors<S> {
    let mut mapped = normals;
    let mut pending = if scene.flags & flag::NORMAL_MAPPED != 0 { used } else { 0 };
    while let Some(group) = next_group(triangles, &mut pending) {
        let surface = scene.surface(group.value);
        if surface.flags & flag::NORMAL_MAPPED != 0 {
            mapped.set(mask(triangles.simd, group.lanes), tilted_normal(scene, &surface, normals, st));
        }
    }
    mapped
}

/// The unit `normal` of points on `surface`, tilted by its material's normal map.
///
/// The map's red leans towards the picture's right, and its green towards its top. Those directions are found from the
/// triangle's own texture coordinates, so a mesh needs no tangents.
#[inline(always)]
fn tilted_normal<S: Simd>(scene: &FlatScene, surface: &Surface, normal: Vectors<S>, st: [Floats<S>; 2]) -> Vectors<S> {
    let Surface { edge_u, edge_v, st_u, st_v, .. } = *surface;
    let side = st_u.perp_dot(st_v).signum();
    let right = ((edge_u * st_v.y - edge_v * st_u.y) * side).normalize_or_zero();
    let up = ((edge_u * st_v.x - edge_v * st_u.x) * side).normalize_or_zero();

    let simd = normal.x.simd;
    let tilt = texture::direction(scene, surface.material, st);
    let strength = scene.materials[surface.material as usize].normal_strength;
    let lean =
        Vectors::splat(simd, right * strength).scale_add(tilt.x, Vectors::splat(simd, up * strength).scale(tilt.y));
    normal.scale_add(tilt.z - normal.dot(lean), lean).normalize()
}
