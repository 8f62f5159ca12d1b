//! Draws a map along each of many lines, and has points look themselves up in them.

use super::depth_map::{DepthMap, Directions};
use super::points::{Batch, Tally, look_up};
use crate::error::Result;
use crate::progress::Progress;
use crate::scene::Bounds;
use crate::trace::cpu::lit_scene::LitScene;
use crate::trace::flat_scene::FlatScene;
use fearless_simd::dispatch;
use glam::{Mat3, Vec3};
use rayon::prelude::*;
use std::iter::StepBy;
use std::ops::Range;

/// How far a spiral turns from one line to the next, in radians.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// Half the lines are enough if their own two halves give shares that are no further apart than this, on average. The
/// second is for a scene of `DENSE` triangles or more: its lines are dear, and its detail hides their errors.
const MOST_DISAGREEMENT: [f32; 2] = [0.01, 0.045];
const DENSE: f32 = 6000.0;
/// Fewer than this are never enough: they would speckle what lies under a bush.
const LEAST_LINES: usize = 170;

/// How finely a scene is swept.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sweep {
    /// Each gives a point one direction: the one of its two that is on the point's side.
    pub lines: usize,
    /// The side of a map's texel, in pixels.
    pub texel: f32,
}

/// Points on one scene.
pub struct Run<'a> {
    pub stack: usize,
    pub layer: usize,
    pub batches: &'a [Batch],
}

/// By layer and then by instance: whether all the stacks of a sweep have it in the same place.
#[derive(Clone)]
pub struct Still(pub Vec<Vec<bool>>);

impl Still {
    /// For layers with these numbers of instances.
    pub fn all(instances: impl IntoIterator<Item = usize>) -> Self {
        Self(instances.into_iter().map(|count| vec![true; count]).collect())
    }
}

/// All that one sweep is of.
pub struct Scenes<'a> {
    pub stacks: &'a [&'a [LitScene]],
    pub still: &'a Still,
    pub runs: &'a [Run<'a>],
}

/// By run, and then by point.
type Tallies = Vec<Vec<Tally>>;

/// What a thread has to itself during a sweep.
struct Worker {
    /// Of what all the stacks have in each layer and those below it.
    still_maps: Vec<DepthMap>,
    /// Of one stack.
    map: DepthMap,
    tallies: Tallies,
}

impl Sweep {
    /// How many of them a scene with so many `triangles` is expected to take.
    pub fn likely_lines(&self, triangles: f32) -> f32 {
        self.lines as f32 * if triangles >= DENSE && self.may_stop_half_way() { 0.5 } else { 1.0 }
    }

    fn may_stop_half_way(&self) -> bool {
        self.lines / 2 >= LEAST_LINES
    }

    /// A spiral over half the sphere. It is tilted, so that it has no order along any axis of a model.
    fn line(&self, index: usize) -> Vec3 {
        let height = (index as f32 + 0.5) / self.lines as f32;
        let (sin, cos) = (index as f64 * GOLDEN_ANGLE).sin_cos();
        let radius = (1.0 - height * height).sqrt();
        let tilt = Mat3::from_cols(Vec3::new(2.0, 3.0, 6.0), Vec3::new(3.0, -6.0, 2.0), Vec3::new(6.0, 2.0, -3.0));
        (tilt * Vec3::new(radius * cos as f32, radius * sin as f32, height)).normalize()
    }

    /// The tallies of each run's points. What blocks them is their own layer of their own stack, and those below it.
    ///
    /// Two quarters of the lines go first. The other half follows only for the layers on which they disagree, and for
    /// those below them.
    pub fn run(&self, scenes: &Scenes, progress: &Progress) -> Result<Tallies> {
        let all_layers = scenes.stacks[0].len();
        if !self.may_stop_half_way() {
            return self.along((0..self.lines).step_by(1), all_layers, scenes, progress);
        }
        let one_quarter = self.along((0..self.lines).step_by(4), all_layers, scenes, progress)?;
        let another = self.along((2..self.lines).step_by(4), all_layers, scenes, progress)?;
        let is_unsure = |&layer: &usize| {
            let [least, most] = MOST_DISAGREEMENT;
            let density = scenes.stacks[0][layer].flat.len() as f32 / DENSE;
            disagreement(scenes.runs, layer, &one_quarter, &another) > (most * density.powi(2)).clamp(least, most)
        };
        let last_unsure = (0..all_layers).rfind(is_unsure);
        let half = sum(one_quarter, another);
        match last_unsure {
            Some(last) => Ok(sum(half, self.along((1..self.lines).step_by(2), last + 1, scenes, progress)?)),
            None => Ok(half),
        }
    }

    /// For these `lines`, and so many `layers` of each stack.
    fn along(
        &self,
        lines: StepBy<Range<usize>>,
        layers: usize,
        scenes: &Scenes,
        progress: &Progress,
    ) -> Result<Tallies> {
        let Scenes { stacks, runs, .. } = *scenes;
        let no_tallies = || runs.iter().map(|run| bytemuck::zeroed_vec(16 * run.batches.len())).collect();
        if runs.iter().all(|run| run.batches.is_empty()) {
            return Ok(no_tallies());
        }
        let all = stacks.iter().copied().flatten();
        let bounds = Bounds::around(all.flat_map(|lit| lit.flat.drawn_bounds.iter().copied()));
        let add_line = |mut worker: Worker, line: usize| {
            worker.map.reset(self.line(line), bounds, self.texel, Directions::Both, stacks[0][0].flat.centre);
            worker.add_line(scenes, layers);
            progress.check().map(|()| worker)
        };
        let new_worker = || Worker { still_maps: Vec::new(), map: DepthMap::default(), tallies: no_tallies() };
        let workers = lines.par_bridge().try_fold(new_worker, add_line);
        let tallies = workers.map(|worker| worker.map(|worker| worker.tallies));
        tallies.try_reduce_with(|one, other| Ok(sum(one, other))).unwrap_or_else(|| Ok(no_tallies()))
    }
}

fn sum(mut tallies: Tallies, more: Tallies) -> Tallies {
    for (tallies, more) in tallies.iter_mut().zip(more) {
        tallies.iter_mut().zip(more).for_each(|(tally, more)| tally.add(more));
    }
    tallies
}

/// The mean difference between the shares that two sets of lines give to one layer's points.
fn disagreement(runs: &[Run], layer: usize, one: &Tallies, other: &Tallies) -> f32 {
    let mut whole_area = 0.0;
    let mut difference = 0.0;
    for ((run, one), other) in runs.iter().zip(one).zip(other).filter(|((run, _), _)| run.layer == layer) {
        for ((&area, one), other) in run.batches.iter().flat_map(|batch| &batch.area).zip(one).zip(other) {
            whole_area += area;
            difference += area * (one.blocked_share() - other.blocked_share()).abs();
        }
    }
    difference / whole_area.max(f32::MIN_POSITIVE)
}

impl Worker {
    /// Its `map` has been laid along the line. It goes through so many `layers` of each stack.
    fn add_line(&mut self, &Scenes { stacks, still: Still(still), runs }: &Scenes, layers: usize) {
        // The masks and ghosts of an upper layer are the layers below it.
        let is_own = |layer: usize, scene: &FlatScene, instance: usize| layer == 0 || scene.is_solid(instance);
        let is_shared = stacks.len() > 1;
        if is_shared {
            self.still_maps.resize_with(still.len(), DepthMap::default);
            for (layer, LitScene { blockers, .. }) in stacks[0][..layers].iter().enumerate() {
                self.map.draw(blockers, |instance| is_own(layer, blockers, instance) && still[layer][instance]);
                self.still_maps[layer].copy(&self.map);
            }
        }
        for (stack, scenes) in stacks.iter().enumerate() {
            for (layer, LitScene { flat, blockers, .. }) in scenes[..layers].iter().enumerate() {
                if is_shared && layer == 0 {
                    self.map.copy(&self.still_maps[0]);
                } else if is_shared {
                    self.map.merge(&self.still_maps[layer]);
                }
                self.map.draw(blockers, |instance| {
                    is_own(layer, blockers, instance) && !(is_shared && still[layer][instance])
                });
                let view = self.map.seen_from(flat);
                for (run, tallies) in runs.iter().zip(&mut self.tallies) {
                    if (run.stack, run.layer) == (stack, layer) {
                        dispatch!(flat.level, simd => look_up(simd, &view, run.batches, tallies));
                    }
                }
            }
        }
    }
}
