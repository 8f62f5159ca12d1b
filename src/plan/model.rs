//! Placements, ready to be posed at any frame.

use super::playback::ClipPoses;
use crate::limits;
use crate::mesh::Conventions;
use crate::scene::{Instance, Mesh, Pose, Role, Transform, orientation};
use glam::{Mat3, Vec3};
use std::f32::consts::TAU;
use std::sync::Arc;

/// A mesh, with its place in the list that it was picked from.
#[derive(Clone)]
pub(super) struct PickedMesh {
    pub index: usize,
    pub mesh: Arc<Mesh>,
}

/// A mesh, position and orientation for each frame. A short list holds its last value.
#[derive(Clone)]
pub(crate) struct Keyframes {
    pub(super) meshes: Vec<Option<PickedMesh>>,
    /// `mesh` or `mesh_index`.
    pub(super) mesh_key: &'static str,
    pub(super) positions: Vec<[f32; 3]>,
    pub(super) orientations: Vec<[f32; 3]>,
    /// The point that the orientations turn about.
    pub(super) pivot: Vec3,
}

fn held<T: Clone + Default>(values: &[T], frame: usize) -> T {
    values.get(frame).or(values.last()).cloned().unwrap_or_default()
}

impl Keyframes {
    /// How many values each list has, by its key.
    pub fn lengths(&self) -> [(&'static str, usize); 3] {
        [
            (self.mesh_key, self.meshes.len()),
            ("position", self.positions.len()),
            ("orientation", self.orientations.len()),
        ]
    }

    /// As many as the longest list has.
    pub fn frames(&self) -> usize {
        self.meshes.len().max(self.positions.len()).max(self.orientations.len())
    }

    /// In the author's space.
    pub fn position(&self, frame: usize) -> Vec3 {
        held(&self.positions, frame).into()
    }

    fn transform(&self, frame: usize) -> Transform {
        let turn = Transform::about(self.pivot, orientation(held(&self.orientations, frame)));
        Transform::translation(self.position(frame)) * turn
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CycleKind {
    Spin,
    Swing,
}

/// A rotation over a loop of frames.
#[derive(Clone)]
pub(super) struct Cycle {
    pub kind: CycleKind,
    pub frames: usize,
    pub axis: Vec3,
    pub pivot: Option<Vec3>,
    pub degrees: f32,
}

impl Cycle {
    fn motion(&self, frame: usize, default_pivot: Vec3) -> Transform {
        let phase = (frame % self.frames) as f32 / self.frames as f32;
        let share = match self.kind {
            CycleKind::Spin => phase,
            CycleKind::Swing => (phase * TAU).sin(),
        };
        let rotation = Mat3::from_axis_angle(self.axis, (self.degrees * share).to_radians());
        Transform::about(self.pivot.unwrap_or(default_pivot), rotation)
    }
}

/// One placement.
#[derive(Clone)]
pub(crate) struct Part {
    /// Where the config has it, such as `model[2]`.
    pub key: String,
    pub keyframes: Keyframes,
    /// Applied in the part's own space, by a frame of its own.
    pub animate: Option<Keyframes>,
    pub door: bool,
    pub fixed: bool,
    /// In place of its mesh, if that plays a clip.
    pub(super) clip_poses: Option<Arc<ClipPoses>>,
    /// Its meshes have been scaled by this already.
    pub(super) scale: Vec3,
    pub(super) cycles: Vec<Cycle>,
    pub(super) role: Role,
    pub(super) swaps_remap: bool,
    pub(super) conventions: Conventions,
}

/// A part at one frame.
#[derive(Clone)]
pub(crate) struct Placed {
    /// In game space.
    pub instance: Instance,
    /// Which of its list the mesh is.
    pub mesh_index: usize,
    /// What that has been scaled by.
    pub scale: Vec3,
    /// Whether the instance has that mesh with `Remap1` and `Remap2` exchanged.
    pub swaps_remap: bool,
}

impl Part {
    /// How many poses its clip gives it, or 1.
    pub fn clip_frames(&self) -> usize {
        self.clip_poses.as_ref().map_or(1, |poses| poses.frames())
    }

    /// Whether it has a `spin` or a `swing`.
    pub fn has_cycles(&self) -> bool {
        !self.cycles.is_empty()
    }

    /// `None` if nothing is placed in this frame. `animation_frame` is for its `animate` lists.
    pub fn place(&self, frame: usize, animation_frame: usize) -> Option<Placed> {
        let mut picked = held(&self.keyframes.meshes, frame);
        let mut transform = self.keyframes.transform(frame);
        if let Some(animate) = &self.animate {
            transform = transform * animate.transform(animation_frame);
            if !animate.meshes.is_empty() {
                picked = held(&animate.meshes, animation_frame);
            }
        }
        for cycle in &self.cycles {
            transform = cycle.motion(frame, self.keyframes.position(frame) + self.keyframes.pivot) * transform;
        }
        let PickedMesh { index, mesh } = picked?;
        let mesh = self.clip_poses.as_ref().map_or(mesh, |poses| poses.at(frame, animation_frame).clone());
        let mesh = if self.swaps_remap { mesh.with_swapped_remap() } else { mesh };
        let instance = Instance { mesh, transform: self.conventions.motion(transform), role: self.role };
        Some(Placed { instance, mesh_index: index, scale: self.scale, swaps_remap: self.swaps_remap })
    }

    /// The instance of [`Self::place`].
    pub fn pose(&self, frame: usize, animation_frame: usize) -> Option<Instance> {
        Some(self.place(frame, animation_frame)?.instance)
    }
}

/// A list of placements.
#[derive(Clone, Default)]
pub(crate) struct Model {
    pub parts: Vec<Part>,
}

impl Model {
    /// As many as the longest list has, or as it takes every spin and swing to come round together. At least one.
    pub fn frames(&self) -> usize {
        let mut together = 1;
        for cycle in self.parts.iter().flat_map(|part| &part.cycles) {
            together = least_common_multiple(together, cycle.frames).min(limits::FRAMES + 1);
        }
        self.parts.iter().map(|part| part.keyframes.frames().max(part.clip_frames())).fold(together, usize::max)
    }

    pub fn pose(&self, frame: usize) -> Pose {
        self.parts.iter().filter_map(|part| part.pose(frame, 0)).collect()
    }

    pub fn poses(&self) -> Vec<Pose> {
        (0..self.frames()).map(|frame| self.pose(frame)).collect()
    }
}

fn least_common_multiple(one: usize, other: usize) -> usize {
    one / greatest_common_divisor(one, other) * other
}

fn greatest_common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}
