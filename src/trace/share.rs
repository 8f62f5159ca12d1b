//! Scenes that differ only by a rigid motion are one scene: the camera and lights move instead.

use super::ambient::Usage;
use super::cpu::Resident;
use super::stage::Stage;
use crate::scene::{Camera, Focus, Instance, Light, Plan, Style, Transform};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// Which shot of which plan a frame answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ticket {
    pub plan: usize,
    pub shot: usize,
}

/// A scene, and what is worked out once for all its shots. Nothing is built until a backend asks.
pub(crate) struct Set {
    instances: Vec<Instance>,
    usage: Usage,
    stage: OnceLock<Arc<Stage>>,
    pub(super) resident: OnceLock<crate::Result<Resident>>,
}

impl Set {
    pub fn new(instances: Vec<Instance>, usage: Usage) -> Self {
        Self { instances, usage, stage: OnceLock::new(), resident: OnceLock::new() }
    }

    pub(super) fn stage(&self, bakes_unseen: bool) -> &Arc<Stage> {
        self.stage.get_or_init(|| Arc::new(Stage::new(&self.instances, self.usage, bakes_unseen)))
    }

    pub(super) fn triangles(&self) -> usize {
        self.instances.iter().map(|instance| instance.mesh.triangles().len()).sum()
    }
}

/// One shot of a set.
#[derive(Clone, Copy)]
pub(crate) struct Take {
    pub ticket: Ticket,
    pub camera: Camera,
    pub style: Style,
    pub focus: Option<Focus>,
}

impl Take {
    pub(super) fn is_lit(&self) -> bool {
        matches!(self.style, Style::Shaded | Style::Smooth)
    }
}

pub(crate) struct Task<'a> {
    pub set: Arc<Set>,
    pub lights: &'a [Light],
    pub takes: Vec<Take>,
}

/// Groups the shots of plan number `index` by the set that they show.
pub(crate) fn tasks(index: usize, plan: &Plan) -> Vec<Task<'_>> {
    let scale = plan.shots.iter().map(|shot| shot.camera.scale).fold(0.0, f32::max);
    let mut groups: Vec<(Vec<Instance>, Vec<Take>)> = Vec::new();
    let mut candidates = HashMap::<_, Vec<usize>>::new();
    let mut homes = Vec::with_capacity(plan.scenes.len());
    for scene in &plan.scenes {
        let motion = scene.first().map_or(Transform::IDENTITY, |first| first.transform);
        let at_rest: Vec<Instance> = scene.iter().map(|instance| instance.moved(motion.inverse())).collect();
        let alike =
            candidates.entry(at_rest.iter().map(|i| (Arc::as_ptr(&i.mesh), i.role)).collect::<Vec<_>>()).or_default();
        // Poses come round again within a few hundred frames, so looking no further back keeps this linear.
        let found = alike.iter().rev().take(512).copied().find(|&group| coincide(&groups[group].0, &at_rest, scale));
        let group = found.unwrap_or_else(|| {
            alike.push(groups.len());
            groups.push((at_rest, Vec::new()));
            groups.len() - 1
        });
        homes.push((group, motion));
    }
    for (number, shot) in plan.shots.iter().enumerate() {
        let (group, motion) = &homes[shot.scene.0];
        let ticket = Ticket { plan: index, shot: number };
        groups[*group].1.push(Take {
            ticket,
            camera: shot.camera.following(motion),
            style: shot.style,
            focus: shot.focus,
        });
    }
    let task = |(instances, takes): (Vec<Instance>, Vec<Take>)| {
        let scale = takes.iter().map(|take| take.camera.scale).fold(0.0, f32::max);
        let shown = takes
            .iter()
            .filter(|take| take.is_lit())
            .map(|take| if take.focus.is_some() { 1 } else { instances.len() });
        let lit_views = shown.sum::<usize>().div_ceil(instances.len().max(1));
        let true_colour = takes.iter().all(|take| take.style != Style::Shaded);
        let set = Set::new(instances, Usage { scale, lit_views, true_colour });
        Task { set: Arc::new(set), lights: &plan.lights, takes }
    };
    groups.into_iter().filter(|group| !group.1.is_empty()).map(task).collect()
}

/// Whether no point of one arrangement is visibly apart from its twin in the other.
fn coincide(one: &[Instance], other: &[Instance], scale: f32) -> bool {
    const PIXELS_APART: f32 = 0.005;
    one.iter().zip(other).all(|(a, b)| {
        let (a_to, b_to) = (a.transform, b.transform);
        let drift = a.mesh.bounds().mapped(a_to.matrix - b_to.matrix, a_to.position - b_to.position);
        drift.min.abs().max(drift.max.abs()).max_element() * scale < PIXELS_APART
    })
}
