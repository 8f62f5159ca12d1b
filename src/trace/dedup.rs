//! Scenes that differ only by a rigid motion are one scene: the camera and lights move instead.
//!
//! A carousel's 32 poses are one model turned 32 ways. Each scene is brought *to rest*, by undoing the placement of one
//! of its instances. Scenes that then coincide share one hierarchy and one bake of their occlusion, and each shot's
//! camera takes on the motion that was undone. That motion may be a reflection.

use super::patches::Usage;
use crate::error::Result;
use crate::scene::{
    Bounds, Camera, Focus, Frame, Instance, Light, Mesh, Pose, Role, SceneId, Shot, ShotList, Style, Transform,
};
use glam::{Mat3, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

/// Two points that are nearer than this, in pixels, are one.
const PIXELS_APART: f32 = 0.005;
/// Poses come round again within a few hundred frames, so looking no further back keeps the search linear.
const LOOK_BACK: usize = 512;

/// Which shot of which list a frame answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ShotAddress {
    pub list: usize,
    pub shot: usize,
}

/// Receives each frame as it is finished, on any thread and in any order. An error stops the backend.
pub type Sink<'a> = &'a (dyn Fn(ShotAddress, Frame) -> Result<()> + Sync);

#[derive(Clone)]
pub struct SceneAtRest {
    pub pose: Pose,
    pub usage: Usage,
}

impl SceneAtRest {
    /// In pixels from the model's origin.
    pub fn drawn_bounds(&self) -> Bounds {
        Bounds::around(self.drawn_bounds_of_instances())
    }

    pub fn drawn_bounds_of_instances(&self) -> impl Iterator<Item = Bounds> {
        let to_pixels = Mat3::IDENTITY * self.usage.scale;
        self.pose.iter().map(move |instance| instance.drawn_bounds().mapped(to_pixels, Vec3::ZERO))
    }

    pub fn triangles(&self) -> usize {
        self.pose.iter().map(|instance| instance.mesh.triangles().len()).sum()
    }
}

/// A shot of a scene at rest.
#[derive(Clone, Copy)]
pub struct GroupShot {
    pub address: ShotAddress,
    pub camera: Camera,
    pub style: Style,
    pub focus: Option<Focus>,
}

impl GroupShot {
    /// `motion` takes the scene from rest to where `shot` has it.
    pub fn new(address: ShotAddress, shot: &Shot, motion: &Transform) -> Self {
        Self { address, camera: shot.camera.following(motion), style: shot.style, focus: shot.focus }
    }
}

/// A scene and all its shots: a backend's unit of work.
pub struct ShotGroup<'a> {
    pub scene: SceneAtRest,
    pub lights: &'a [Light],
    pub shots: Vec<GroupShot>,
}

/// The pose at rest, and the motion that takes it back.
pub fn at_rest(pose: &[Instance]) -> (Pose, Transform) {
    // Riders have their car as a mask. Going by that brings all of a car's layers to rest in the same place.
    let anchor = pose.iter().find(|instance| instance.role != Role::Solid).or(pose.first());
    let motion = anchor.map_or(Transform::IDENTITY, |anchor| anchor.transform);
    (pose.iter().map(|instance| instance.moved(motion.inverse())).collect(), motion)
}

/// Groups the shots of list number `list_index` by the scene at rest that they show.
pub fn group_shots(list_index: usize, list: &ShotList) -> Vec<ShotGroup<'_>> {
    let largest_scale = list.shots.iter().map(|shot| shot.camera.scale).fold(0.0, f32::max);
    let mut distinct = DistinctPoses::default();
    let mut homes = Vec::with_capacity(list.scenes.len());
    for scene in &list.scenes {
        let (pose, motion) = at_rest(scene);
        homes.push((distinct.index_of(pose, largest_scale), motion));
    }

    let mut shots_of_pose = vec![Vec::new(); distinct.poses.len()];
    for (index, shot) in list.shots.iter().enumerate() {
        let SceneId(scene) = shot.scene;
        let (pose, motion) = &homes[scene];
        shots_of_pose[*pose].push(GroupShot::new(ShotAddress { list: list_index, shot: index }, shot, motion));
    }
    let group = |(pose, shots): (Pose, Vec<GroupShot>)| ShotGroup {
        scene: SceneAtRest { usage: usage(pose.len(), &shots), pose },
        lights: &list.lights,
        shots,
    };
    distinct.poses.into_iter().zip(shots_of_pose).filter(|(_, shots)| !shots.is_empty()).map(group).collect()
}

fn usage(instances: usize, shots: &[GroupShot]) -> Usage {
    // A shot with a focus counts as its instance's share of a view.
    let lit = shots.iter().filter(|shot| shot.style.is_lit());
    let instances_lit: usize = lit.map(|shot| if shot.focus.is_some() { 1 } else { instances }).sum();
    Usage {
        scale: shots.iter().map(|shot| shot.camera.scale).fold(0.0, f32::max),
        lit_views: instances_lit.div_ceil(instances.max(1)),
        true_colour: shots.iter().all(|shot| shot.style != Style::Shaded),
        blends: shots.iter().any(|shot| shot.style == Style::Smooth),
    }
}

#[derive(Default)]
struct DistinctPoses {
    poses: Vec<Pose>,
    /// Only poses with the same meshes in the same roles can coincide.
    by_meshes: HashMap<Vec<(*const Mesh, Role)>, Vec<usize>>,
}

impl DistinctPoses {
    /// Of the known pose that `pose` coincides with at `scale`, or else of itself, newly added.
    fn index_of(&mut self, pose: Pose, scale: f32) -> usize {
        let meshes = pose.iter().map(|instance| (Arc::as_ptr(&instance.mesh), instance.role)).collect();
        let alike = self.by_meshes.entry(meshes).or_default();
        let mut recent = alike.iter().rev().take(LOOK_BACK).copied();
        if let Some(known) = recent.find(|&known| coincide(&self.poses[known], &pose, scale)) {
            return known;
        }
        alike.push(self.poses.len());
        self.poses.push(pose);
        self.poses.len() - 1
    }
}

/// Whether no point of one arrangement is visibly apart from its twin in the other.
fn coincide(one: &[Instance], other: &[Instance], scale: f32) -> bool {
    one.iter().zip(other).all(|(one, other)| {
        let matrix = one.transform.matrix - other.transform.matrix;
        let offset = one.transform.position - other.transform.position;
        one.mesh.bounds().mapped(matrix, offset).reach() * scale < PIXELS_APART
    })
}
