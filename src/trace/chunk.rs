//! Triangles sixteen at a time, ready to be projected.

use super::lanes::*;
use super::sampling::flag;
use super::stage::Surface;
use super::view::View;
use glam::Vec3;
use std::ops::Range;

#[repr(C, align(64))]
#[derive(Clone, Copy)]
pub struct Chunk {
    /// By corner, axis and lane. Spare lanes repeat the last triangle.
    corners: [[[f32; 16]; 3]; 3],
    /// What a sample on each triangle records.
    pub samples: [u32; 16],
    /// The lanes whose backs may be seen.
    pub open: u32,
}

impl Chunk {
    pub fn pack(range: Range<usize>, corners: &[[Vec3; 3]], surfaces: &[Surface]) -> Vec<Self> {
        let chunk = |first: usize| {
            let mut chunk = Self { corners: [[[0.0; 16]; 3]; 3], samples: [0; 16], open: 0 };
            for lane in 0..16 {
                let index = (first + lane).min(range.end - 1);
                for (rows, corner) in chunk.corners.iter_mut().zip(corners[index]) {
                    (rows[0][lane], rows[1][lane], rows[2][lane]) = corner.into();
                }
                chunk.open |= u32::from(surfaces[index].flags & flag::CLOSED == 0) << lane;
                if first + lane < range.end {
                    chunk.samples[lane] = (index as u32) << flag::SAMPLE_SHIFT | surfaces[index].flags & 0xff;
                }
            }
            chunk
        };
        range.clone().step_by(16).map(chunk).collect()
    }

    /// The corners on screen.
    #[inline(always)]
    pub fn project<S: Simd>(&self, simd: S, view: &View) -> Projected<S> {
        let a = view.project(Vectors::load(simd, &self.corners[0]));
        let b = view.project(Vectors::load(simd, &self.corners[1]));
        let c = view.project(Vectors::load(simd, &self.corners[2]));
        Projected {
            left: a.x.min(b.x).min(c.x) - view.slack,
            right: a.x.max(b.x).max(c.x) + view.slack,
            top: a.y.min(b.y).min(c.y) - view.slack,
            bottom: a.y.max(b.y).max(c.y) + view.slack,
            corners: [a, b, c],
        }
    }
}

pub struct Projected<S: Simd> {
    pub corners: [Vectors<S>; 3],
    pub left: Floats<S>,
    pub right: Floats<S>,
    pub top: Floats<S>,
    pub bottom: Floats<S>,
}
