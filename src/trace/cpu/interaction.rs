//! What their triangles say of a pixel's sixteen samples. Twin of `interaction` in `shaders/shade.wgsl`.

use super::caster::Points;
use super::texture;
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::sampling::flag;
use crate::trace::surface::{PatchGrid, Surface};
use fearless_simd::{f32x8, i32x16};
use glam::Vec3;
use std::mem::offset_of;

/// Where sixteen samples fell.
#[derive(Clone, Copy)]
pub struct Hits<S: Simd> {
    pub triangle: Words<S>,
    pub u: Floats<S>,
    pub v: Floats<S>,
}

pub struct Interaction<S: Simd> {
    pub points: Points<S>,
    pub st: [Floats<S>; 2],
    pub material: Words<S>,
    /// Where their baked occlusion is: four times the patch, plus the place in that.
    pub quadrant: Words<S>,
}

/// A surface, as four rows of eight numbers.
type Rows = [[f32; 8]; 4];

/// A surface for each lane: by number, and then by lane.
struct Surfaces<S: Simd>([Floats<S>; 32]);

impl<S: Simd> Surfaces<S> {
    /// A dense model has a dozen surfaces in one pixel, so all sixteen lanes' are read and turned on their side.
    #[inline(always)]
    fn gather(&mut self, simd: S, surfaces: &[&Rows; 16]) {
        // Unrolled, the loop would have all its reads moved to the front, and then have nowhere to keep them.
        for half in 0..std::hint::black_box(8).min(8) {
            let [part, lanes] = [half / 2, 8 * (half % 2)];
            let mut rows = [f32x8::splat(simd, 0.0); 8];
            for lane in 0..8 {
                rows[lane] = f32x8::load_array_ref(simd, &surfaces[lanes + lane][part]);
            }
            for (number, row) in riffled(riffled(riffled(rows))).into_iter().enumerate() {
                self.0[8 * part + number].as_mut_array()[lanes..][..8].copy_from_slice(row.as_array());
            }
        }
    }

    /// The four numbers that start `offset` bytes into each surface.
    #[inline(always)]
    fn four(&self, offset: usize) -> [Floats<S>; 4] {
        self.0.as_chunks().0[offset / size_of::<[f32; 4]>()]
    }

    /// A vector, and the number that is tucked in behind it.
    #[inline(always)]
    fn vector(&self, offset: usize) -> (Vectors<S>, Floats<S>) {
        let [x, y, z, number] = self.four(offset);
        (Vectors { x, y, z }, number)
    }
}

/// Shuffles the first four rows into the last four, like a pack of cards. Three times over, that transposes them.
#[inline(always)]
fn riffled<S: Simd>(rows: [f32x8<S>; 8]) -> [f32x8<S>; 8] {
    let mut mixed = rows;
    for row in 0..4 {
        (mixed[2 * row], mixed[2 * row + 1]) = rows[row].interleave(rows[row + 4]);
    }
    mixed
}

/// Room to work in, which lasts from one pixel to the next.
pub struct Interactions<S: Simd> {
    surfaces: Surfaces<S>,
}

impl<S: Simd> Interactions<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { surfaces: Surfaces([splat(simd, 0.0); 32]) }
    }

    /// Every lane must have a triangle. `eye` points at the camera.
    #[inline(never)]
    pub fn at(&mut self, scene: &FlatScene, eye: Vec3, hits: &Hits<S>) -> Interaction<S> {
        let simd = hits.u.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let first = hits.triangle.as_array()[0];
                if hits.triangle.simd_eq(first).all_true() {
                    let rows: Rows = bytemuck::cast(*scene.surface(first));
                    let mut same = Surfaces([splat(simd, 0.0); 32]);
                    for (lanes, number) in same.0.iter_mut().zip(rows.as_flattened()) {
                        *lanes = splat(simd, *number);
                    }
                    return Interaction::new(scene, &same, eye, hits);
                }
                let made;
                let (all, indices) = match scene.stored_surfaces() {
                    [] => {
                        made = scene.make_surfaces(hits.triangle.to_array());
                        (&made[..], std::array::from_fn(|lane| lane as u32))
                    }
                    stored => (stored, hits.triangle.to_array()),
                };
                let all: &[Rows] = bytemuck::cast_slice(all);
                let mut of_lanes = [&all[0]; 16];
                for lane in 0..16 {
                    of_lanes[lane] = &all[indices[lane] as usize];
                }
                self.surfaces.gather(simd, &of_lanes);
                Interaction::new(scene, &self.surfaces, eye, hits)
            },
        )
    }
}

impl<S: Simd> Interaction<S> {
    #[inline(always)]
    fn new(scene: &FlatScene, surfaces: &Surfaces<S>, eye: Vec3, &Hits { u, v, .. }: &Hits<S>) -> Self {
        let (corner, material) = surfaces.vector(offset_of!(Surface, corner));
        let (edge_u, first_patch) = surfaces.vector(offset_of!(Surface, edge_u));
        let position = edge_u.scale_add(u, corner);
        let (edge_v, grid) = surfaces.vector(offset_of!(Surface, edge_v));
        let position = edge_v.scale_add(v, position);
        let (facing, apex) = surfaces.vector(offset_of!(Surface, facing));
        let (first_normal, s) = surfaces.vector(offset_of!(Surface, normal));
        let sides = facing.dot_with(eye) * facing.dot(first_normal);
        let (normal_u, t) = surfaces.vector(offset_of!(Surface, normal_u));
        let normal = normal_u.scale_add(u, first_normal);
        let (normal_v, flags) = surfaces.vector(offset_of!(Surface, normal_v));
        let normal = normal_v.scale_add(v, normal);
        let [s_u, t_u, s_v, t_v] = surfaces.four(offset_of!(Surface, st_u));

        // Its normals lie on the other side of it from the eye, and are reversed.
        let flags: Words<S> = flags.to_bits();
        let is_turned = (flags & flag::TURNS).simd_ne(0) & sides.simd_lt(0.0);
        let per_length = normal.dot(normal).max(1e-20).sqrt().recip();
        // The patches of the backs follow those of all the fronts.
        let first_patch = first_patch.to_bits() + (is_turned.to_vector().cast_unsigned() & scene.patches);
        Self {
            points: Points { position, facing, normal: normal.scale(is_turned.select(-per_length, per_length)) },
            st: [s_v.mul_add(v, s_u.mul_add(u, s)), t_v.mul_add(v, t_u.mul_add(u, t))],
            material: material.to_bits(),
            quadrant: quadrant(first_patch, grid.to_bits(), v.mul_add(apex, u), v),
        }
    }
}

/// The quadrant that lies this far `along` and `up` a packed [`PatchGrid`].
#[inline(always)]
fn quadrant<S: Simd>(first_patch: Words<S>, grid: Words<S>, along: Floats<S>, up: Floats<S>) -> Words<S> {
    const SIDE: u32 = (1 << PatchGrid::SIDE_BITS) - 1;
    let columns = grid & SIDE;
    let x = half_patch(along, columns);
    let y = half_patch(up, (grid >> PatchGrid::SIDE_BITS) & SIDE);
    (((y >> 1) * columns + (x >> 1) + first_patch) << 2) | ((y & 1) << 1) | (x & 1)
}

#[inline(always)]
fn half_patch<S: Simd>(share: Floats<S>, patches: Words<S>) -> Words<S> {
    let halves = (patches << 1).cast_signed().to_float::<Floats<S>>();
    (share * halves).max(0.0).min(halves - 1.0).to_int::<i32x16<S>>().cast_unsigned()
}

/// The blend of each `used` sample's corner colours, or white where its material takes none.
#[inline(always)]
pub fn vertex_colours<S: Simd>(scene: &FlatScene, Hits { triangle, u, v }: &Hits<S>, used: u32) -> Vectors<S> {
    let mut colours = Vectors::splat(u.simd, Vec3::ONE);
    let mut pending = if scene.flags & flag::VERTEX_COLOURS != 0 { used } else { 0 };
    while let Some(group) = next_group(*triangle, &mut pending) {
        if scene.surface(group.value).flags & flag::VERTEX_COLOURS != 0 {
            colours.set(mask(u.simd, group.lanes), texture::vertex_colour(scene, group.value, *u, *v));
        }
    }
    colours
}
