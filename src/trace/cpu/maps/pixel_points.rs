//! Occludes pixels after they are drawn, by one sweep for all the views.
//!
//! A pixel is first shaded as if nothing occluded it. It leaves a point for each piece of surface that it shows, with
//! the light from that piece. The share that the sweep finds blocked is then taken from the pixel's colour.

use super::points::{Batch, Point};
use super::sweep::{Run, Scenes, Still, Sweep};
use crate::error::Result;
use crate::progress::Progress;
use crate::scene::Frame;
use crate::trace::cpu::caster::Points;
use crate::trace::cpu::lit_scene::LitScene;
use crate::trace::lanes::*;
use glam::Vec3;

/// A sample is on a point's piece of surface if their normals have at least this cosine, and it is no further than
/// this, in pixels, from the point's plane.
const LEAST_COSINE: f32 = 0.97;
const MOST_HEIGHT: f32 = 0.25;
/// The last of a pixel's points stands for all the samples that are left.
const MOST_POINTS: usize = 6;
/// The four samples in the middle, and the eight that are next to them.
const MIDDLE: u32 = 0b0000_0110_0110_0000;
const SIDES: u32 = 0b0110_1001_1001_0110;

/// What a point stands for.
struct Piece {
    /// In its frame.
    pixel: u32,
    light: Vec3,
}

/// The points of part of a frame.
#[derive(Default)]
pub struct PixelPoints {
    batches: Vec<Batch>,
    pieces: Vec<Piece>,
}

/// A frame whose occlusion is still to be found.
pub struct WaitingFrame {
    pub frame: Frame,
    pub points: Vec<PixelPoints>,
}

impl PixelPoints {
    /// In the least memory, since it has to wait.
    pub fn compact(mut self) -> Self {
        self.batches.shrink_to_fit();
        self.pieces.shrink_to_fit();
        self
    }

    /// `light` is what each sample adds to pixel `index`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, index: usize, points: &Points<S>, light: Vectors<S>, occludable: u32) {
        let simd = light.x.simd;
        let mut pending = occludable;
        for count in 1..=MOST_POINTS {
            let central = [pending & MIDDLE, pending & SIDES, pending].into_iter().find(|&lanes| lanes != 0);
            let Some(lane) = central.and_then(first_lane) else { break };
            let facing = points.facing.lane(lane);
            let height = points.position.dot_add(facing, -facing.dot(points.position.lane(lane)));
            let cosine = points.normal.dot_with(points.normal.lane(lane));
            let alike = pending & bits(cosine.simd_gt(LEAST_COSINE) & height.abs().simd_lt(MOST_HEIGHT)) | 1 << lane;
            let piece = if count == MOST_POINTS { pending } else { alike };
            pending &= !piece;

            // The middle of those that are alike, on the plane of the first.
            let to_mean = mask(simd, alike).select(splat(simd, 1.0 / alike.count_ones() as f32), splat(simd, 0.0));
            let position = Vectors::splat(simd, -facing).scale_add(height, points.position).scale(to_mean).sum();
            let normal = points.normal.scale(to_mean).sum().normalize_or(facing);
            Batch::put(
                &mut self.batches,
                self.pieces.len(),
                Point { position, facing, normal, area: piece.count_ones() as f32 },
            );
            let share = mask(simd, piece).select(splat(simd, 1.0), splat(simd, 0.0));
            self.pieces.push(Piece { pixel: index as u32, light: light.scale(share).sum() });
        }
    }
}

/// The frames of one stack: by view, and then by layer.
pub type StackFrames = Vec<Vec<WaitingFrame>>;

/// `frames` has an item for each of `stacks`.
pub fn occlude_pixels(
    sweep: Sweep,
    stacks: &[&[LitScene]],
    still: &Still,
    frames: &mut [StackFrames],
    progress: &Progress,
) -> Result<()> {
    let mut runs = Vec::new();
    for (stack, views) in frames.iter().enumerate() {
        for (layer, waiting) in views.iter().flat_map(|layers| layers.iter().enumerate()) {
            runs.extend(waiting.points.iter().map(|points| Run { stack, layer, batches: &points.batches }));
        }
    }
    let mut tallies = sweep.run(&Scenes { stacks, still, runs: &runs }, progress)?.into_iter();
    for WaitingFrame { frame, points } in frames.iter_mut().flatten().flatten() {
        for (points, tallies) in std::mem::take(points).iter().zip(&mut tallies) {
            for (piece, tally) in points.pieces.iter().zip(tallies) {
                frame.pixels[piece.pixel as usize].colour -= piece.light * tally.blocked_share();
            }
        }
    }
    Ok(())
}
