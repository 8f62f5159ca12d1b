//! Triangles sixteen at a time, ready to be projected.

use super::lanes::*;
use glam::Vec3;

#[repr(C, align(64))]
#[derive(Clone, Copy)]
pub struct Chunk {
    /// By corner, axis and lane. Spare lanes have a copy of the first triangle.
    corners: [[[f32; 16]; 3]; 3],
    /// What a sample on each triangle records; zero for a spare lane.
    pub samples: [u32; 16],
    /// The lanes whose backs may be seen.
    pub two_sided: u32,
    /// How many lanes are in use.
    length: u32,
}

impl Chunk {
    /// Adds a triangle to the last of `chunks`, or to a new one.
    pub fn push(chunks: &mut Vec<Self>, corners: [Vec3; 3], sample: u32, is_two_sided: bool) {
        if chunks.last().is_none_or(|last| last.length == 16) {
            let corners = corners.map(|corner| corner.to_array().map(|coordinate| [coordinate; 16]));
            chunks.push(Self { corners, samples: [0; 16], two_sided: 0, length: 0 });
        }
        let Some(chunk) = chunks.last_mut() else { return };
        let lane = chunk.length as usize % 16;
        for ([x, y, z], corner) in chunk.corners.iter_mut().zip(corners) {
            [x[lane], y[lane], z[lane]] = corner.to_array();
        }
        chunk.samples[lane] = sample;
        chunk.two_sided |= u32::from(is_two_sided) << lane;
        chunk.length += 1;
    }

    pub fn triangle(&self, lane: usize) -> [Vec3; 3] {
        self.corners.each_ref().map(|[x, y, z]| Vec3::new(x[lane], y[lane], z[lane]))
    }

    /// One corner of all sixteen.
    #[inline(always)]
    pub fn corner<S: Simd>(&self, simd: S, corner: usize) -> Vectors<S> {
        Vectors::load(simd, &self.corners[corner])
    }
}
