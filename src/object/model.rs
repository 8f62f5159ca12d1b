//! Placements, checked and ready to be posed at any frame.

use super::planner::Planner;
use crate::config::{Axis, Many, Motion, Placement, Vectors};
use crate::limits;
use crate::mesh::Conventions;
use crate::scene::{Instance, Material, Mesh, Region, Role, Transform};
use glam::{Mat3, Vec3};
use std::sync::Arc;

/// A mesh, position and orientation for each frame. A short list holds its last value.
#[derive(Clone)]
pub(super) struct Track {
    meshes: Vec<Option<Arc<Mesh>>>,
    positions: Vec<[f32; 3]>,
    orientations: Vec<[f32; 3]>,
}

fn held<T: Clone + Default>(values: &[T], frame: usize) -> T {
    values.get(frame).or(values.last()).cloned().unwrap_or_default()
}

impl Track {
    pub fn lengths(&self) -> [usize; 3] {
        [self.meshes.len(), self.positions.len(), self.orientations.len()]
    }

    /// In the author's space.
    pub fn position(&self, frame: usize) -> Vec3 {
        held(&self.positions, frame).into()
    }

    fn transform(&self, frame: usize) -> Transform {
        Transform::placement(held(&self.orientations, frame), held(&self.positions, frame))
    }
}

/// A spin or a swing.
#[derive(Clone)]
struct Cycle {
    swings: bool,
    frames: usize,
    axis: Vec3,
    pivot: Option<Vec3>,
    degrees: f32,
}

#[derive(Clone)]
pub(super) struct Part {
    pub key: String,
    pub track: Track,
    /// Applied in the part's own space, by a frame of its own.
    pub animate: Option<Track>,
    pub door: bool,
    pub fixed: bool,
    cycles: Vec<Cycle>,
    role: Role,
    conventions: Conventions,
}

impl Part {
    /// Whether it has a `spin` or a `swing`.
    pub fn cycles(&self) -> bool {
        !self.cycles.is_empty()
    }

    /// In game space. `None` if nothing is placed in this frame.
    pub fn pose(&self, frame: usize, animation_frame: usize) -> Option<Instance> {
        let placed = self.track.transform(frame);
        let (mut mesh, mut transform) = (held(&self.track.meshes, frame), placed);
        if let Some(animate) = &self.animate {
            transform = transform * animate.transform(animation_frame);
            if !animate.meshes.is_empty() {
                mesh = held(&animate.meshes, animation_frame);
            }
        }
        for cycle in &self.cycles {
            let phase = (frame % cycle.frames) as f32 / cycle.frames as f32;
            let degrees = cycle.degrees * if cycle.swings { (phase * std::f32::consts::TAU).sin() } else { phase };
            transform = Transform::about(
                cycle.pivot.unwrap_or(placed.position),
                Mat3::from_axis_angle(cycle.axis, degrees.to_radians()),
            ) * transform;
        }
        Some(Instance { mesh: mesh?, transform: self.conventions.motion(transform), role: self.role })
    }
}

#[derive(Clone, Default)]
pub(super) struct Model(pub Vec<Part>);

impl Model {
    /// As many as the longest list has, or as it takes every spin and swing to come round together.
    pub fn frames(&self) -> usize {
        let together = |so_far: usize, cycle: &Cycle| {
            (1..=cycle.frames)
                .map(|times| so_far * times)
                .find(|all| all % cycle.frames == 0)
                .unwrap_or(so_far)
                .min(limits::FRAMES + 1)
        };
        let looped = self.0.iter().flat_map(|part| &part.cycles).fold(1, together);
        self.0.iter().flat_map(|part| part.track.lengths()).fold(looped, usize::max)
    }

    pub fn pose(&self, frame: usize) -> Vec<Instance> {
        self.0.iter().filter_map(|part| part.pose(frame, 0)).collect()
    }

    pub fn poses(&self) -> Vec<Vec<Instance>> {
        (0..self.frames()).map(|frame| self.pose(frame)).collect()
    }
}

impl Planner<'_> {
    /// Checks the `placements` at `key`, which index the mesh list `list`. `extras` are the keys, of
    /// `door`, `fixed` and `animate`, that mean something here.
    pub fn model(&mut self, key: &str, list: &str, placements: &[Placement], extras: &[&str]) -> Model {
        if placements.is_empty() {
            self.problems.error(key, "this places nothing", "add a placement, such as `{mesh_index: 0}`");
        }
        let model = Model(
            placements
                .iter()
                .enumerate()
                .map(|(index, placement)| self.part(format!("{key}[{index}]"), list, placement, extras))
                .collect(),
        );
        if model.frames() > limits::FRAMES || model.frames() * model.0.len() > limits::CONFIG_VALUES {
            let cause = format!(
                "past the limit of {} frames, or of {} placements in all of them",
                limits::FRAMES,
                limits::CONFIG_VALUES
            );
            self.problems.error(key, cause, "use fewer, and give spins and swings lengths that divide one another");
            return Model::default();
        }
        model
    }

    /// As [`Self::model`]; if it is left out, every mesh of the list at the origin.
    pub fn model_or_all(&mut self, key: &str, list: &str, placements: Option<&[Placement]>, extras: &[&str]) -> Model {
        let all: Vec<Placement> = (0..self.assets.meshes[list].len()).map(Placement::at_origin).collect();
        if placements.is_none() && all.is_empty() {
            Model::default()
        } else {
            self.model(key, list, placements.unwrap_or(&all), extras)
        }
    }

    /// A model that must have one frame.
    pub fn still(&mut self, key: &str, list: &str, placements: Option<&[Placement]>, extras: &[&str]) -> Vec<Instance> {
        self.still_model(key, list, placements, extras).pose(0)
    }

    pub fn still_model(&mut self, key: &str, list: &str, placements: Option<&[Placement]>, extras: &[&str]) -> Model {
        let model = self.model_or_all(key, list, placements, extras);
        if model.frames() > 1 {
            self.problems.error(
                key,
                format!("the game cannot animate this, and it has {} frames", model.frames()),
                "give each key one value",
            );
        }
        model
    }

    /// All the frames of each entry in turn. There is at least one.
    pub fn listed_poses(&mut self, key: &str, entries: &[Many<Placement>], extras: &[&str]) -> Vec<Vec<Instance>> {
        let mut poses = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            poses.extend(self.model(&format!("{key}[{index}]"), "meshes", entry, extras).poses());
            if poses.len() > limits::FRAMES {
                break;
            }
        }
        if !(1..=limits::FRAMES).contains(&poses.len()) {
            self.problems.error(
                key,
                format!("this must have 1 to {} poses", limits::FRAMES),
                "list a placement, or several, for each",
            );
            return vec![Vec::new()];
        }
        poses
    }

    fn part(&mut self, key: String, list: &str, placement: &Placement, extras: &[&str]) -> Part {
        for (name, given) in
            [("door", placement.door), ("fixed", placement.fixed), ("animate", placement.animate.is_some())]
        {
            if given && !extras.contains(&name) {
                self.problems.error(format!("{key}.{name}"), "this key does not apply here", "remove it");
            }
        }
        if placement.mesh_index.is_empty() {
            self.problems.error(format!("{key}.mesh_index"), "the list is empty", "give an index, or -1 for nothing");
        }
        let mut track = |key: &str, indices: &[i32], position: &Vectors, orientation: &Vectors| Track {
            meshes: indices.iter().map(|&index| self.mesh(key, list, index, placement.swap_remap)).collect(),
            positions: position.to_vec(),
            orientations: orientation.to_vec(),
        };
        let animate = placement
            .animate
            .as_ref()
            .map(|own| track(&format!("{key}.animate"), &own.mesh_index, &own.position, &own.orientation));
        let track = track(&key, &placement.mesh_index, &placement.position, &placement.orientation);
        let motions = [("swing", &placement.swing), ("spin", &placement.spin)];
        let cycles = motions
            .into_iter()
            .filter_map(|(name, motion)| self.cycle(&format!("{key}.{name}"), motion.as_ref()?, name == "swing"))
            .collect();
        let conventions = self.config.mesh_options().conventions;
        Part {
            key,
            track,
            animate,
            door: placement.door,
            fixed: placement.fixed,
            cycles,
            role: placement.role,
            conventions,
        }
    }

    fn cycle(&mut self, key: &str, motion: &Motion, swings: bool) -> Option<Cycle> {
        let axis = match motion.axis {
            Some(Axis::Scalar(name)) => Some(Vec3::AXES[name as usize]),
            Some(Axis::List(direction)) => Vec3::from(direction).try_normalize(),
            None => Some(if swings { Vec3::Z } else { Vec3::Y }),
        };
        if axis.is_none() || motion.frames == 0 {
            self.problems.error(key, "neither `axis` nor `frames` can be zero", "write, say, `{axis: y, frames: 16}`");
        }
        let degrees = motion.degrees.unwrap_or(if swings { 30.0 } else { 360.0 });
        Some(Cycle {
            swings,
            frames: usize::from(motion.frames).max(1),
            axis: axis?,
            pivot: motion.pivot.map(Vec3::from),
            degrees,
        })
    }

    fn mesh(&mut self, key: &str, list: &str, index: i32, swap_remap: bool) -> Option<Arc<Mesh>> {
        let meshes = &self.assets.meshes[list];
        let Some(mesh) = meshes.get(index as usize) else {
            if index != -1 {
                let cause = format!("there is no mesh {index}: `{list}` has {}", meshes.len());
                self.problems.error(format!("{key}.mesh_index"), cause, "count from 0, or write -1 for nothing");
            }
            return None;
        };
        Some(if swap_remap { self.with_swapped_remap(mesh) } else { mesh.clone() })
    }

    pub fn with_swapped_remap(&mut self, mesh: &Arc<Mesh>) -> Arc<Mesh> {
        self.swapped.entry(Arc::as_ptr(mesh)).or_insert_with(|| Arc::new(swapped(mesh))).clone()
    }
}

fn swapped(mesh: &Mesh) -> Mesh {
    let mut materials: Vec<Material> = mesh.materials().into();
    for Material { keywords, .. } in &mut materials {
        keywords.region = match keywords.region {
            Region::Remap1 => Region::Remap2,
            Region::Remap2 => Region::Remap1,
            other => other,
        };
    }
    Mesh::from_valid(mesh.triangles().into(), materials)
}
