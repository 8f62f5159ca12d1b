//! Points on surfaces, and what each adds up as it looks along one line after another.

use super::depth_map::MapView;
use crate::trace::lanes::*;
use fearless_simd::i32x16;
use glam::Vec3;

/// The angle, in radians, over which the weight of directions next to a normal is smoothed.
const SMOOTHING: f32 = 0.08;
/// Weights are whole numbers, so that their sum does not depend on which thread adds which. A tally has 16 bits for it.
const UNIT_WEIGHT: f32 = 64.0;
const BATCHES_AT_A_TIME: usize = 16;

/// Sixteen points, as rows of x, y and z.
#[repr(C, align(64))]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Batch {
    position: [[f32; 16]; 3],
    /// The normal of each point's plane.
    facing: [[f32; 16]; 3],
    /// Its shading normal.
    normal: [[f32; 16]; 3],
    /// How much of the picture it stands for. A spare lane has none.
    pub area: [f32; 16],
}

#[derive(Clone, Copy)]
pub struct Point {
    pub position: Vec3,
    pub facing: Vec3,
    pub normal: Vec3,
    pub area: f32,
}

impl Batch {
    /// Makes `point` number `index` of `batches`, which have all those before it.
    #[inline(always)]
    pub fn put(batches: &mut Vec<Self>, index: usize, point: Point) {
        let lane = index % 16;
        if lane == 0 {
            batches.push(bytemuck::Zeroable::zeroed());
        }
        let Self { position, facing, normal, area } = &mut batches[index / 16];
        area[lane] = point.area;
        for ([x, y, z], vector) in [(position, point.position), (facing, point.facing), (normal, point.normal)] {
            [x[lane], y[lane], z[lane]] = vector.to_array();
        }
    }
}

/// What a point has added up.
#[repr(transparent)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Tally(u32);

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.0 += other.0;
    }

    /// Its low half has the weight of all its directions, and its high half that of those that were blocked.
    pub fn blocked_share(self) -> f32 {
        f32::from((self.0 >> 16) as u16) / f32::from((self.0 as u16).max(1))
    }
}

/// Adds one direction to each point. In one loop, each batch would be a chain of steps too long for the processor to
/// start on the next meanwhile. So there are three short ones.
#[inline(always)]
pub fn look_up<S: Simd>(simd: S, map: &MapView, batches: &[Batch], tallies: &mut [Tally]) {
    let map = *map;
    let tallies: &mut [[u32; 16]] = bytemuck::cast_slice_mut(tallies);
    let mut cosines = [splat(simd, 0.0); BATCHES_AT_A_TIME];
    let mut starts = cosines;
    let mut texels = [Words::splat(simd, 0); BATCHES_AT_A_TIME];
    let mut blockers = texels;
    for (batches, tallies) in batches.chunks(BATCHES_AT_A_TIME).zip(tallies.chunks_mut(BATCHES_AT_A_TIME)) {
        for (index, Batch { position, facing, normal, .. }) in batches.iter().enumerate() {
            cosines[index] = Vectors::load(simd, normal).dot_with(map.forward());
            let probes = map.probes(Vectors::load(simd, position), Vectors::load(simd, facing), cosines[index]);
            texels[index] = probes.texel;
            starts[index] = probes.start;
        }
        for index in 0..batches.len() {
            blockers[index] = gather(bytemuck::cast_slice(map.blockers), texels[index]);
        }
        for (index, tally) in tallies.iter_mut().enumerate() {
            let weight = weight(cosines[index]).to_int::<i32x16<S>>().cast_unsigned();
            let is_blocked = Floats::from_bits(blockers[index]).simd_gt(starts[index]);
            let added = weight | ((weight << 16) & is_blocked.to_vector().cast_unsigned());
            *tally = (Words::load_array_ref(simd, tally) + added).to_array();
        }
    }
}

/// What a direction counts for, by the `cosine` of its angle to the normal.
///
/// Occlusion rays have a uniform radius, so their density over the sphere is cos / sin. That has no bound at the
/// normal, where one line would outweigh all the rest. With s for the sine, 1 / s is replaced by
/// (s² + 2e²) / (s² + e²)^1.5, which is smooth and has the same sum from a few times e outwards.
#[inline(always)]
fn weight<S: Simd>(cosine: Floats<S>) -> Floats<S> {
    const SQUARE: f32 = SMOOTHING * SMOOTHING;
    let per_square = (-cosine).mul_add(cosine, 1.0 + SQUARE).recip();
    // A half is added for rounding.
    (cosine.abs() * per_square.sqrt()).mul_add(per_square.mul_add(UNIT_WEIGHT * SQUARE, UNIT_WEIGHT), 0.5)
}
