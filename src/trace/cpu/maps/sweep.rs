//! Draws a map along each of many lines, and has points look themselves up in them.

use super::depth_map::{DepthMap, Directions, MapView};
use crate::error::Result;
use crate::progress::Progress;
use crate::scene::Bounds;
use crate::trace::cpu::lit_scene::LitScene;
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use fearless_simd::{dispatch, i32x16};
use glam::{Mat3, Vec3};
use rayon::prelude::*;
use std::iter::StepBy;
use std::ops::Range;

/// How far a spiral turns from one line to the next, in radians.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// The angle, in radians, over which the weight of directions next to a normal is smoothed.
const SMOOTHING: f32 = 0.08;
/// Weights are whole numbers, so that their sum does not depend on which thread adds which. A tally has 16 bits for it.
const UNIT_WEIGHT: f32 = 64.0;
/// Half the lines are enough if their own two halves give shares that are no further apart than this, on average. The
/// second is for a scene of `DENSE` triangles or more: its lines are dear, and its detail hides their errors.
const MOST_DISAGREEMENT: [f32; 2] = [0.01, 0.045];
const DENSE: f32 = 6000.0;
const BATCHES_AT_A_TIME: usize = 16;

/// How finely a scene is swept.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sweep {
    /// Each gives a point one direction: the one of its two that is on the point's side.
    pub lines: usize,
    /// The side of a map's texel, in pixels.
    pub texel: f32,
}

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
    area: [f32; 16],
}

#[derive(Clone, Copy)]
pub struct Point {
    pub position: Vec3,
    pub facing: Vec3,
    pub normal: Vec3,
    pub area: f32,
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

/// What a point has added up.
#[repr(transparent)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Tally(u32);

impl Tally {
    /// Its low half has the weight of all its directions, and its high half that of those that were blocked.
    pub fn blocked_share(self) -> f32 {
        f32::from((self.0 >> 16) as u16) / f32::from((self.0 as u16).max(1))
    }
}

/// What a thread has to itself during a sweep.
struct Worker {
    /// Of what all the stacks have in each layer and those below it.
    still_maps: Vec<DepthMap>,
    /// Of one stack.
    map: DepthMap,
    tallies: Tallies,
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

impl Sweep {
    /// How many of them a scene with so many `triangles` is expected to take.
    pub fn likely_lines(&self, triangles: f32) -> f32 {
        self.lines as f32 * if triangles < DENSE { 1.0 } else { 0.5 }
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
        tallies.iter_mut().zip(more).for_each(|(tally, more)| tally.0 += more.0);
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

/// Adds one direction to each point. In one loop, each batch would be a chain of steps too long for the processor to
/// start on the next meanwhile. So there are three short ones.
#[inline(always)]
fn look_up<S: Simd>(simd: S, map: &MapView, batches: &[Batch], tallies: &mut [Tally]) {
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
