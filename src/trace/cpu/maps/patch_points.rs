//! Bakes [patches](crate::trace::patches) by a sweep, from one point in each quadrant.

use super::points::{Batch, Point, Tally};
use super::sweep::{Run, Scenes, Still, Sweep};
use crate::error::Result;
use crate::progress::Progress;
use crate::trace::cpu::lit_scene::LitScene;
use crate::trace::flat_scene::FlatScene;
use crate::trace::patches::LEVELS;
use crate::trace::sampling::flag;
use crate::trace::surface::{PatchGrid, Surface};
use rayon::prelude::*;
use std::sync::atomic::Ordering::Relaxed;

/// Along a side of a triangle that is no longer than this, in pixels, two quadrants share a point.
const QUADRANT_SIDE: f32 = 0.5;
/// Long slivers have far more patches than their area says. Past this many, they are all left to rays.
const MOST_PATCHES: u32 = 2_000_000;

/// Where a point's value goes.
struct Quadrants {
    patch: u32,
    /// A mask of the patch's bytes.
    bytes: u32,
}

#[derive(Default)]
struct PatchPoints {
    batches: Vec<Batch>,
    quadrants: Vec<Quadrants>,
}

/// The backs that are seldom seen are left to rays.
pub fn bake_patches(sweep: Sweep, stack: &[LitScene], progress: &Progress) -> Result<()> {
    let points: Vec<PatchPoints> = stack.par_iter().map(|lit| PatchPoints::new(&lit.flat)).collect();
    let runs: Vec<Run> =
        points.iter().enumerate().map(|(layer, points)| Run { stack: 0, layer, batches: &points.batches }).collect();
    let still = Still::all(stack.iter().map(|lit| lit.flat.instance_count()));
    let tallies = sweep.run(&Scenes { stacks: &[stack], still: &still, runs: &runs }, progress)?;
    for ((points, tallies), lit) in points.iter().zip(tallies).zip(stack) {
        points.store(&tallies, lit);
    }
    Ok(())
}

impl PatchPoints {
    fn new(scene: &FlatScene) -> Self {
        let mut points = Self::default();
        let with_patches = if (1..=MOST_PATCHES).contains(&scene.patches) { scene.drawn() as u32 } else { 0 };
        for triangle in 0..with_patches {
            let surface = scene.surface(triangle);
            if surface.flags & flag::NO_AO != 0 {
                continue;
            }
            points.add_side(&surface, surface.first_patch, 1.0);
            if surface.flags & flag::TURNS != 0 && scene.is_two_sided(triangle) {
                points.add_side(&surface, surface.first_patch + scene.patches, -1.0);
            }
        }
        points
    }

    fn add_side(&mut self, surface: &Surface, first_patch: u32, side: f32) {
        let grid = PatchGrid::of(surface);
        let length = surface.edge_u.length();
        let is_short = length <= QUADRANT_SIDE;
        let rectangle = surface.edge_u.cross(surface.edge_v).length();
        let is_low = rectangle <= QUADRANT_SIDE * length;
        let across = if is_short { 1 } else { 2 * grid.columns };
        let up = if is_low { 1 } else { 2 * grid.rows };
        let first_bytes = if is_short { 0xffff } else { 0xff } * if is_low { 0x1_0001 } else { 1 };
        let apex = surface.apex;
        for y in 0..up {
            // The middle of the part of each quadrant that is on the triangle, as shares of the rectangle.
            let [bottom, top] = [y, y + 1].map(|y| y as f32 / up as f32);
            let [start, end] = [bottom * apex, 1.0 - bottom * (1.0 - apex)].map(|along| along * across as f32);
            for x in start as u32..(end as u32 + 1).min(across) {
                let along = (start.max(x as f32) + end.min(x as f32 + 1.0)) / 2.0 / across as f32;
                let v = (bottom + top.min(along / apex).min((1.0 - along) / (1.0 - apex))) / 2.0;
                let u = along - v * apex;
                let normal = surface.normal + u * surface.normal_u + v * surface.normal_v;
                let point = Point {
                    position: surface.corner + u * surface.edge_u + v * surface.edge_v,
                    facing: surface.facing,
                    normal: side * normal.normalize_or(surface.facing),
                    area: rectangle / (across * up) as f32,
                };
                Batch::put(&mut self.batches, self.quadrants.len(), point);
                let patch = first_patch + y / 2 * grid.columns + x / 2;
                self.quadrants.push(Quadrants { patch, bytes: first_bytes << (8 * (y % 2 * 2 + x % 2)) });
            }
        }
    }

    /// A quadrant that lies off its triangle is wholly open, as when it is baked by rays.
    fn store(&self, tallies: &[Tally], scene: &LitScene) {
        for (&Quadrants { patch, bytes }, tally) in self.quadrants.iter().zip(tallies) {
            // One is added, and a half for rounding.
            let level = ((1.0 - tally.blocked_share()) * LEVELS + 1.5) as u8;
            let patch = &scene.patches[patch as usize];
            let others = match patch.load(Relaxed) {
                0 => u32::MAX,
                begun => begun,
            };
            patch.store(others & !bytes | u32::from_le_bytes([level; 4]) & bytes, Relaxed);
        }
    }
}
