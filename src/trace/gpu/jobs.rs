//! Views to draw, or scenes to bake, as one long row of workgroups, which is cut into dispatches anywhere.
//!
//! ```text
//!   jobs          │ view 0 │ view 1      │ view 2                  │ view 3 │
//!   workgroups    0 ─────────────────────────────────────────────────────────►
//!   dispatches    │ first                     │ second       │ third        │
//! ```
//!
//! A workgroup finds its job by bisection. So one dispatch may hold thousands of views, or a part of one.

use super::device::Kernel;
use crate::picture::Rect;
use crate::trace::dedup::ShotAddress;
use crate::trace::projection::Projection;
use crate::trace::view::{OWN_SHADOW, View, ViewLight};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use std::ops::Range;

/// Pixels along a workgroup's side.
pub const GROUP_SIDE: usize = 4;
const PATCHES_PER_GROUP: u32 = 16;
/// The cost of a workgroup that traces occlusion for its pixels, where one that looks it up has 1.
const OCCLUSION_COST: u32 = 4;
const BAKE_COST: u32 = 2 * OCCLUSION_COST;
/// This many shadow lights add 1.
const SHADOWS_PER_COST: u32 = 3;

/// A view to draw or a scene to bake, and where that scene's arrays start.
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
    pub first_light: u32,
    pub light_count: u32,
    pub first_node: u32,
    pub first_triangle: u32,
    pub first_surface: u32,
    pub first_material: u32,
    pub first_patch: u32,
    pub patch_count: u32,
    pub drawn: u32,
    pub lift: f32,
    pub unfocused: u32,
    pub focus: [u32; 2],
    /// Where its corner colours start, among the texels.
    pub first_colour: u32,
    /// Of all its materials together.
    pub flags: u32,
}

/// The workgroups of one job.
pub struct Span {
    pub groups: Range<u32>,
    cost_per_group: u32,
}

/// Where a view's pixels go.
#[derive(Clone, Copy)]
pub struct Target {
    pub address: ShotAddress,
    pub rect: Rect,
}

/// The workgroups of one dispatch.
pub struct Slice {
    pub groups: Range<u32>,
    /// Those that have any of them.
    pub jobs: Range<usize>,
    pub cost: u32,
}

/// Jobs for one kernel.
pub struct JobList {
    pub kernel: Kernel,
    pub jobs: Vec<Job>,
    /// One for each job.
    pub spans: Vec<Span>,
    /// Likewise, if they are views.
    pub targets: Vec<Target>,
    pub lights: Vec<ViewLight>,
}

impl JobList {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, jobs: Vec::new(), spans: Vec::new(), targets: Vec::new(), lights: Vec::new() }
    }

    /// `scene` is a job with only its scene's fields filled in.
    pub fn add_bake(&mut self, scene: Job) {
        if scene.patch_count > 0 {
            self.add(scene, scene.patch_count.div_ceil(PATCHES_PER_GROUP), BAKE_COST);
        }
    }

    /// The view must have pixels.
    pub fn add_view(&mut self, scene: Job, address: ShotAddress, view: View) {
        let View { projection, zero_depth, rect, style, lights, focus, unfocused, .. } = view;
        let Projection { axes: [axis_x, axis_y, axis_depth], origin, .. } = projection;
        let groups_across = rect.width.div_ceil(GROUP_SIDE) as u32;
        let groups_down = rect.height.div_ceil(GROUP_SIDE) as u32;
        let job = Job {
            axis_x,
            axis_y,
            axis_depth,
            origin_x: origin.x,
            origin_y: origin.y,
            origin_depth: zero_depth,
            left: rect.x,
            top: rect.y,
            groups_across,
            style: style as u32,
            focus: [focus.start, focus.end],
            unfocused,
            first_light: self.lights.len() as u32,
            light_count: lights.len() as u32,
            ..scene
        };
        let shadows = lights.iter().filter(|light| light.shadow == OWN_SHADOW).count() as u32;
        let cost = if scene.patch_count == 0 { OCCLUSION_COST } else { 1 } + shadows / SHADOWS_PER_COST;
        self.lights.extend(lights);
        self.targets.push(Target { address, rect });
        self.add(job, groups_across * groups_down, cost);
    }

    fn add(&mut self, job: Job, groups: u32, cost_per_group: u32) {
        let first_group = self.spans.last().map_or(0, |last| last.groups.end);
        self.jobs.push(Job { first_group, ..job });
        self.spans.push(Span { groups: first_group..first_group + groups, cost_per_group });
    }

    /// As many workgroups from `first_group` on as `budget` pays for; `None` if there are no more.
    pub fn slice(&self, first_group: u32, budget: u32) -> Option<Slice> {
        let first_job = self.spans.partition_point(|span| span.groups.end <= first_group);
        let mut slice = Slice { groups: first_group..first_group, jobs: first_job..first_job, cost: 0 };
        for span in &self.spans[first_job..] {
            let affordable = (budget - slice.cost) / span.cost_per_group;
            let taken = (span.groups.end - slice.groups.end).min(affordable);
            if taken > 0 {
                slice.groups.end += taken;
                slice.jobs.end += 1;
                slice.cost += taken * span.cost_per_group;
            }
            if slice.groups.end < span.groups.end {
                break;
            }
        }
        (!slice.groups.is_empty()).then_some(slice)
    }
}
