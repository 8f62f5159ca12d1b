//! Many scenes and their views in one set of buffers, cut into dispatches of bounded length.

use crate::scene::Rect;
use crate::trace::bvh::{Blocker, Bvh, Node};
use crate::trace::sampling::hash;
use crate::trace::stage::{Finish, Surface};
use crate::trace::view::{Lamp, OWN_SHADOW, View};
use crate::trace::{Task, Ticket};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rayon::prelude::*;
use std::collections::HashMap;
use std::ops::Range;

/// Pixels along a workgroup's side.
pub const GROUP_SIDE: usize = 4;
/// The most workgroups in a dispatch: a million pixels, or 16 MB to read back.
const MOST_GROUPS: u32 = 65535;
/// A workgroup that traces occlusion counts as this many, which keeps a dispatch under 50 million rays.
const OCCLUSION_COST: u32 = 4;

#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Batch {
    pub first_group: u32,
    pub first_job: u32,
    pub end_job: u32,
    pub canary_rounds: u32,
    pub canary_hash: u32,
}

#[repr(C)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct Job {
    pub axis_x: Vec3,
    pub origin_x: f32,
    pub axis_y: Vec3,
    pub origin_y: f32,
    pub axis_depth: Vec3,
    pub origin_depth: f32,
    pub left: i32,
    pub top: i32,
    pub groups_across: u32,
    pub first_group: u32,
    pub style: u32,
    pub first_lamp: u32,
    pub lamp_count: u32,
    pub first_node: u32,
    pub first_blocker: u32,
    pub first_surface: u32,
    pub first_finish: u32,
    pub first_patch: u32,
    pub patch_count: u32,
    pub drawn: u32,
    pub lift: f32,
    pub unfocused: u32,
    pub focus: [u32; 2],
    pub padding: [u32; 2],
}

/// What the CPU remembers of a job.
pub struct Errand {
    pub groups: Range<u32>,
    cost: u32,
    /// Where its pixels go; `None` for a bake.
    pub frame: Option<(Ticket, Rect)>,
}

pub struct Dispatch {
    pub batch: Batch,
    pub groups: u32,
    pub bakes: bool,
}

#[derive(Default)]
pub struct Pack {
    /// Bakes first, then views.
    pub jobs: Vec<Job>,
    pub errands: Vec<Errand>,
    pub lamps: Vec<Lamp>,
    pub nodes: Vec<Node>,
    pub blockers: Vec<Blocker>,
    pub surfaces: Vec<Surface>,
    pub finishes: Vec<Finish>,
    pub texels: Vec<u32>,
    pub patches: u32,
    /// Views with nothing to draw.
    pub empty: Vec<Ticket>,
}

impl Pack {
    pub fn new(tasks: &[Task]) -> Self {
        let prepare = |task: &Task| {
            let stage = task.set.stage(true);
            rayon::join(
                || Bvh::new(stage),
                || task.takes.par_iter().map(|take| View::new(stage, take, task.lights)).collect::<Vec<_>>(),
            )
        };
        let (bvhs, views): (Vec<_>, Vec<_>) = tasks.par_iter().map(prepare).unzip();

        let (mut pack, mut first_texel, mut bases) = (Self::default(), HashMap::new(), Vec::new());
        for (task, bvh) in tasks.iter().zip(bvhs) {
            let stage = task.set.stage(true);
            let base = Job {
                first_node: pack.nodes.len() as u32,
                first_blocker: pack.blockers.len() as u32,
                first_surface: pack.surfaces.len() as u32,
                first_finish: pack.finishes.len() as u32,
                first_patch: pack.patches,
                patch_count: stage.patches,
                drawn: stage.drawn as u32,
                lift: stage.lift,
                ..Job::default()
            };
            pack.nodes.extend(bvh.nodes);
            pack.blockers.extend(bvh.blockers);
            pack.surfaces.extend_from_slice(&stage.surfaces);
            for (finish, texture) in stage.finishes.iter().zip(&stage.textures) {
                let first_texel = texture.as_ref().map_or(0, |texture| {
                    *first_texel.entry(texture.digest).or_insert_with(|| {
                        pack.texels.extend_from_slice(&texture.texels);
                        (pack.texels.len() - texture.texels.len()) as u32
                    })
                });
                pack.finishes.push(Finish { first_texel, ..*finish });
            }
            pack.patches += stage.patches;
            if stage.patches > 0 {
                pack.add(base, stage.patches.div_ceil(16), 2 * OCCLUSION_COST, None);
            }
            bases.push(base);
        }
        for ((task, views), base) in tasks.iter().zip(views).zip(bases) {
            task.takes.iter().zip(views).for_each(|(take, view)| pack.add_view(base, take.ticket, view));
        }
        pack
    }

    fn add_view(&mut self, base: Job, ticket: Ticket, view: View) {
        let View { axes: [axis_x, axis_y, axis_depth], origin, rect, style, lamps, focus, unfocused, .. } = view;
        let (across, down) = (rect.width.div_ceil(GROUP_SIDE) as u32, rect.height.div_ceil(GROUP_SIDE) as u32);
        if across * down == 0 {
            return self.empty.push(ticket);
        }
        let job = Job {
            axis_x,
            axis_y,
            axis_depth,
            origin_x: origin.x,
            origin_y: origin.y,
            origin_depth: origin.z,
            left: rect.x,
            top: rect.y,
            groups_across: across,
            style: style as u32,
            focus: [focus.start, focus.end],
            unfocused,
            first_lamp: self.lamps.len() as u32,
            lamp_count: lamps.len() as u32,
            ..base
        };
        let shadows = lamps.iter().filter(|lamp| lamp.shadow == OWN_SHADOW).count() as u32;
        self.lamps.extend(lamps);
        let cost = if base.patch_count == 0 { OCCLUSION_COST } else { 1 } + shadows / 3;
        self.add(job, across * down, cost, Some((ticket, rect)));
    }

    fn add(&mut self, job: Job, groups: u32, cost: u32, frame: Option<(Ticket, Rect)>) {
        let first_group = self.errands.last().map_or(0, |last| last.groups.end);
        self.jobs.push(Job { first_group, ..job });
        self.errands.push(Errand { groups: first_group..first_group + groups, cost, frame });
    }

    /// Runs of workgroups in order. One may hold thousands of views, or a part of one.
    pub fn dispatches(&self) -> Vec<Dispatch> {
        let canary_rounds = 3;
        let canary_hash = (0..canary_rounds).fold(0, |x: u32, _| hash(x.wrapping_add(1)));
        let (mut dispatches, mut budget) = (Vec::<Dispatch>::new(), 0);
        for (job, errand) in (0..).zip(&self.errands) {
            let (bakes, mut next) = (errand.frame.is_none(), errand.groups.start);
            while next < errand.groups.end {
                match dispatches.last_mut() {
                    Some(open) if open.bakes == bakes && budget >= errand.cost => {
                        let taken = (errand.groups.end - next).min(budget / errand.cost);
                        (open.groups, open.batch.end_job) = (open.groups + taken, job + 1);
                        (next, budget) = (next + taken, budget - taken * errand.cost);
                    }
                    _ => {
                        let batch =
                            Batch { first_group: next, first_job: job, end_job: job, canary_rounds, canary_hash };
                        dispatches.push(Dispatch { batch, groups: 0, bakes });
                        budget = MOST_GROUPS;
                    }
                }
            }
        }
        dispatches
    }
}
