//! Ambient occlusion, traced for a pixel or baked for a patch. Twin of `shaders/occlusion.wgsl`.

use super::Resident;
use super::caster::Points;
use crate::trace::ambient::{self, LEVELS};
use crate::trace::lanes::*;
use crate::trace::sampling;
use crate::trace::stage::{Stage, Surface};
use fearless_simd::i32x16;
use std::sync::atomic::Ordering::Relaxed;

/// The share of each `active` point's rays that nothing blocks.
#[inline(always)]
pub fn open_share<S: Simd>(
    stage: &Stage,
    resident: &Resident,
    points: &Points<S>,
    active: u32,
    rays_log2: u32,
    seed: u32,
) -> Floats<S> {
    let n = points.normal;
    let simd = n.x.simd;
    // An orthonormal basis without a branch (Duff et al., 2017).
    let sign = splat(simd, 1.0).copysign(n.z + 1e-3);
    let a = -(sign + n.z).recip();
    let b = n.x * n.y * a;
    let tangent = Vectors { x: sign * n.x * n.x * a + 1.0, y: sign * b, z: -sign * n.x };
    let bitangent = Vectors { x: b, y: sign + n.y * n.y * a, z: -n.y };

    let (mut open, each) = (splat(simd, 1.0), 1.0 / (1 << rays_log2) as f32);
    for fan in sampling::fans(rays_log2, seed) {
        let local = Vectors::load(simd, &fan.0);
        let direction = tangent.scale_add(local.x, bitangent.scale_add(local.y, n.scale(local.z)));
        let blocked = resident.caster.occluded(&points.rays(direction, stage.lift, active, false));
        open = mask(simd, blocked).select(open - each, open);
    }
    open
}

/// The quadrant at barycentrics `u`, `v`: four times its patch, plus its place in that.
#[inline(always)]
pub fn quadrant<S: Simd>(surface: &Surface, u: Floats<S>, v: Floats<S>) -> Words<S> {
    let (columns, rows, _) = ambient::grid(surface);
    let (across, up) = (2.0 * columns as f32, 2.0 * rows as f32);
    let x = (v.mul_add(surface.apex, u) * across).max(0.0).min(across - 1.0).to_int::<i32x16<S>>().cast_unsigned();
    let y = (v * up).max(0.0).min(up - 1.0).to_int::<i32x16<S>>().cast_unsigned();
    (((y >> 1) * columns + (x >> 1) + surface.first_patch) << 2) | ((y & 1) << 1) | (x & 1)
}

/// The baked value of each `active` quadrant. Patches that no view has shown yet are baked first.
#[inline(always)]
pub fn baked<S: Simd>(
    stage: &Stage,
    resident: &Resident,
    triangles: Words<S>,
    quadrants: Words<S>,
    active: u32,
) -> Floats<S> {
    let simd = quadrants.simd;
    let patches = mask(simd, active).select(quadrants >> 2, Words::splat(simd, 0));
    let mut found = [0; 16];
    for (value, patch) in found.iter_mut().zip(patches.to_array()) {
        *value = resident.patches[patch as usize].load(Relaxed);
    }
    let mut values = Words::load_array(simd, found);
    let mut missing = bits(values.simd_eq(0)) & active;
    while let Some((patch, lanes)) = next_group(patches, &mut missing) {
        let triangle = triangles.as_array()[lanes.trailing_zeros() as usize & 15];
        let value = bake(simd, stage, resident, &stage.surfaces[triangle as usize], patch);
        resident.patches[patch as usize].store(value, Relaxed);
        values = mask(simd, lanes).select(Words::splat(simd, value), values);
    }
    (((values >> ((quadrants & 3) << 3)) & 0xff).cast_signed().to_float::<Floats<S>>() - 1.0) * (1.0 / LEVELS)
}

#[inline(never)]
fn bake<S: Simd>(simd: S, stage: &Stage, resident: &Resident, surface: &Surface, patch: u32) -> u32 {
    simd.vectorize(
        #[inline(always)]
        || {
            let (u, v, active) = patch_points(simd, surface, patch);
            let points = Points {
                position: Vectors::interpolate(surface.corner, surface.edge_u, surface.edge_v, u, v),
                facing: Vectors::splat(simd, surface.facing),
                normal: Vectors::interpolate(surface.normal, surface.normal_u, surface.normal_v, u, v).normalize(),
            };
            let open = open_share(stage, resident, &points, active, ambient::grid(surface).2, patch).to_array();
            let mut packed = [0; 4];
            for (level, first) in packed.iter_mut().zip([0, 2, 8, 10]) {
                let share = (open[first] + open[first + 1] + open[first + 4] + open[first + 5]) / 4.0;
                *level = (share * LEVELS + 1.5) as u8;
            }
            u32::from_le_bytes(packed)
        },
    )
}

/// Four points in the part of each quadrant that lies on the triangle, and the quadrants that have such a part.
#[inline(always)]
fn patch_points<S: Simd>(simd: S, surface: &Surface, patch: u32) -> (Floats<S>, Floats<S>, u32) {
    let (columns, rows, _) = ambient::grid(surface);
    let (column, row) = ((patch - surface.first_patch) % columns, (patch - surface.first_patch) / columns);
    let (width, height, apex) = (0.5 / columns as f32, 0.5 / rows as f32, surface.apex);
    let (x, y) = (load(simd, &COLUMNS) * 0.5 + 0.25, load(simd, &ROWS) * 0.5 + 0.25);
    let (left, bottom) = ((x.floor() + 2.0 * column as f32) * width, (y.floor() + 2.0 * row as f32) * height);
    let (from, to) = (left.max(bottom * apex), (left + width).min(bottom * (apex - 1.0) + 1.0));
    let along = (to - from).mul_add(x.fract(), from);
    let top = (bottom + height).min(along / apex).min((-along + 1.0) / (1.0 - apex));
    let v = (top.max(bottom) - bottom).mul_add(y.fract(), bottom);
    (along - v * apex, v, bits((to - from).simd_gt(-0.01 * width)))
}
