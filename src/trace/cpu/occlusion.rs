//! Ambient occlusion, traced for a pixel or baked for a [patch](crate::trace::patches). Twin of
//! `shaders/occlusion.wgsl`.

use super::caster::Points;
use super::lit_scene::LitScene;
use crate::trace::lanes::*;
use crate::trace::patches::LEVELS;
use crate::trace::sampling;
use crate::trace::surface::{PatchGrid, Surface};
use std::sync::atomic::Ordering::Relaxed;

/// The first of each quadrant's lanes, which are 2 x 2 of the 4 x 4.
const QUADRANT_LANES: [usize; 4] = [0, 2, 8, 10];

/// The share of each `active` point's rays that nothing blocks.
#[inline(always)]
pub fn unoccluded_share<S: Simd>(
    scene: &LitScene,
    points: &Points<S>,
    active: u32,
    rays_log2: u32,
    seed: u32,
) -> Floats<S> {
    let normal = points.normal;
    let simd = normal.x.simd;
    // From Duff et al., "Building an Orthonormal Basis, Revisited" (2017). The sign flips just below zero, where
    // an upright wall's rounding cannot flip it to and fro.
    let sign = splat(simd, 1.0).copysign(normal.z + 1e-3);
    let a = -(sign + normal.z).recip();
    let b = normal.x * normal.y * a;
    let tangent = Vectors { x: sign * normal.x * normal.x * a + 1.0, y: sign * b, z: -sign * normal.x };
    let bitangent = Vectors { x: b, y: sign + normal.y * normal.y * a, z: -normal.y };

    let share_of_one = 1.0 / (1 << rays_log2) as f32;
    let mut share = splat(simd, 1.0);
    for fan in sampling::fans(rays_log2, seed) {
        let local = Vectors::load(simd, &fan.directions);
        let direction = tangent.scale_add(local.x, bitangent.scale_add(local.y, normal.scale(local.z)));
        let occluded = scene.caster().occluded(&points.rays(direction, scene.flat.lift, active));
        share = mask(simd, occluded).select(share - share_of_one, share);
    }
    share
}

/// The baked value of each `active` quadrant. Patches that no view has shown yet are baked first.
#[inline(always)]
pub fn baked<S: Simd>(scene: &LitScene, triangles: Words<S>, quadrants: Words<S>, active: u32) -> Floats<S> {
    let simd = quadrants.simd;
    let patches = mask(simd, active).select(quadrants >> 2, Words::splat(simd, 0));
    let mut gathered = [0; 16];
    for (value, patch) in gathered.iter_mut().zip(patches.to_array()) {
        *value = scene.patches[patch as usize].load(Relaxed);
    }
    let mut values = Words::load_array(simd, gathered);
    let mut missing = bits(values.simd_eq(0)) & active;
    while let Some(Group { value: patch, lanes }) = next_group(patches, &mut missing) {
        let triangle = triangles.as_array()[lanes.trailing_zeros() as usize % 16];
        let value = bake(simd, scene, triangle, patch);
        scene.patches[patch as usize].store(value, Relaxed);
        values = mask(simd, lanes).select(Words::splat(simd, value), values);
    }
    let level = (values >> ((quadrants & 3) << 3)) & 0xff;
    (level.cast_signed().to_float::<Floats<S>>() - 1.0) * (1.0 / LEVELS)
}

/// A byte for each quadrant. It is kept out of line, since most pixels find their patches baked.
#[inline(never)]
fn bake<S: Simd>(simd: S, scene: &LitScene, triangle: u32, patch: u32) -> u32 {
    let surface = scene.flat.surface(triangle);
    let side = if patch < scene.flat.patches { 1.0 } else { -1.0 };
    let patch = patch % scene.flat.patches;
    simd.vectorize(
        #[inline(always)]
        || {
            let PatchPoints { u, v, active } = patch_points(simd, &surface, patch);
            let normal = Vectors::interpolate(surface.normal, surface.normal_u, surface.normal_v, u, v);
            let points = Points {
                position: Vectors::interpolate(surface.corner, surface.edge_u, surface.edge_v, u, v),
                facing: Vectors::splat(simd, surface.facing),
                normal: normal.scale(splat(simd, side)).normalize(),
            };
            let shares = unoccluded_share(scene, &points, active, PatchGrid::of(&surface).rays_log2, patch).to_array();
            let mut levels = [0; 4];
            for (level, first) in levels.iter_mut().zip(QUADRANT_LANES) {
                let share = (shares[first] + shares[first + 1] + shares[first + 4] + shares[first + 5]) / 4.0;
                // One is added, and a half for rounding.
                *level = (share * LEVELS + 1.5) as u8;
            }
            u32::from_le_bytes(levels)
        },
    )
}

struct PatchPoints<S: Simd> {
    u: Floats<S>,
    v: Floats<S>,
    /// Those whose quadrants have a part on the triangle.
    active: u32,
}

/// Four points in the part of each quadrant that lies on the triangle. They are spread across that part along the
/// quadrant's bottom, and then up to its top or to the triangle's sloping edge, whichever is lower.
#[inline(always)]
fn patch_points<S: Simd>(simd: S, surface: &Surface, patch: u32) -> PatchPoints<S> {
    let grid = PatchGrid::of(surface);
    let column = (patch - surface.first_patch) % grid.columns;
    let row = (patch - surface.first_patch) / grid.columns;
    let apex = surface.apex;
    // A quadrant's size, as a share of the rectangle's.
    let width = 0.5 / grid.columns as f32;
    let height = 0.5 / grid.rows as f32;
    // In quadrants: the whole part picks one, and the fraction a place in it.
    let x = load(simd, &COLUMNS) * 0.5 + 0.25;
    let y = load(simd, &ROWS) * 0.5 + 0.25;
    let left = (x.floor() + 2.0 * column as f32) * width;
    let bottom = (y.floor() + 2.0 * row as f32) * height;

    let start = left.max(bottom * apex);
    let end = (left + width).min(bottom * (apex - 1.0) + 1.0);
    let along = (end - start).mul_add(x.fract(), start);
    let top = (bottom + height).min(along / apex).min((-along + 1.0) / (1.0 - apex));
    let v = (top.max(bottom) - bottom).mul_add(y.fract(), bottom);
    PatchPoints { u: along - v * apex, v, active: bits((end - start).simd_gt(-0.01 * width)) }
}
