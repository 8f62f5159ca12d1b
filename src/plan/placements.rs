//! Checks a config's placements, and makes models of them.

use super::context::{Context, MeshList};
use super::model::{Cycle, CycleKind, Keyframes, Model, Part, PickedMesh};
use crate::config::{Axis, Many, Motion, Placement, Vectors};
use crate::error::Problems;
use crate::limits::{FRAMES, MODEL_PLACEMENTS};
use crate::mesh::Conventions;
use crate::scene::Pose;
use glam::Vec3;

/// The `mesh_index` that places nothing.
const NOTHING: i32 = -1;

/// The keys of a placement that only some kinds have a use for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extra {
    Door,
    Fixed,
    Animate,
}

/// Each method takes the key that the placements stand at, and goes on past errors, so that all are found.
#[derive(Clone, Copy)]
pub(crate) struct ModelReader<'a> {
    list: &'a MeshList,
    conventions: Conventions,
    allowed: &'a [Extra],
}

impl<'a> ModelReader<'a> {
    /// For placements that index the config's `meshes`, and have no extra keys.
    pub fn new(context: &Context<'a>) -> Self {
        Self { list: context.meshes, conventions: context.settings.conventions, allowed: &[] }
    }

    pub fn indexing(self, list: &'a MeshList) -> Self {
        Self { list, ..self }
    }

    pub fn allowing(self, allowed: &'a [Extra]) -> Self {
        Self { allowed, ..self }
    }

    pub fn model(self, key: &str, placements: &[Placement], problems: &mut Problems) -> Model {
        if placements.is_empty() {
            problems.error(key, "this places nothing", "add a placement, such as `{mesh_index: 0}`");
        }
        let part = |(index, placement)| self.part(format!("{key}[{index}]"), placement, problems);
        let model = Model { parts: placements.iter().enumerate().map(part).collect() };
        if model.frames() > FRAMES || model.frames() * model.parts.len() > MODEL_PLACEMENTS {
            let cause =
                format!("past the limit of {FRAMES} frames, or of {MODEL_PLACEMENTS} placements in all of them");
            problems.error(key, cause, "use fewer, and give spins and swings lengths that divide one another");
            return Model::default();
        }
        model
    }

    /// If it is left out, every mesh of the list at the origin.
    pub fn model_or_all(self, key: &str, placements: Option<&[Placement]>, problems: &mut Problems) -> Model {
        match placements {
            Some(placements) => self.model(key, placements, problems),
            None if self.list.assets.is_empty() => Model::default(),
            None => self.model(key, &Vec::from_iter((0..self.list.assets.len()).map(Placement::at_origin)), problems),
        }
    }

    /// As [`Self::model_or_all`], for a model that must have one frame.
    pub fn still_model(self, key: &str, placements: Option<&[Placement]>, problems: &mut Problems) -> Model {
        let model = self.model_or_all(key, placements, problems);
        if model.frames() > 1 {
            let cause = format!("the game cannot animate this, and it has {} frames", model.frames());
            problems.error(key, cause, "give each key one value");
        }
        model
    }

    /// The one pose of [`Self::still_model`].
    pub fn still(self, key: &str, placements: Option<&[Placement]>, problems: &mut Problems) -> Pose {
        self.still_model(key, placements, problems).pose(0)
    }

    /// A list of poses, in which an entry with several frames counts as that many. There is at least one model.
    pub fn listed_models(self, key: &str, entries: &[Many<Placement>], problems: &mut Problems) -> Vec<Model> {
        let mut models = Vec::new();
        let mut poses = 0;
        let mut placements = 0;
        for (index, entry) in entries.iter().enumerate() {
            let model = self.model(&format!("{key}[{index}]"), entry, problems);
            poses += model.frames();
            placements += model.frames() * model.parts.len();
            models.push(model);
        }
        if !(1..=FRAMES).contains(&poses) {
            problems.error(
                key,
                format!("this must have 1 to {FRAMES} poses"),
                "list a placement, or several, for each",
            );
        } else if placements > MODEL_PLACEMENTS {
            problems.error(key, format!("past the limit of {MODEL_PLACEMENTS} placements in all poses"), "use fewer");
        } else {
            return models;
        }
        vec![Model::default()]
    }

    /// All the frames of [`Self::listed_models`] in turn.
    pub fn listed_poses(self, key: &str, entries: &[Many<Placement>], problems: &mut Problems) -> Vec<Pose> {
        self.listed_models(key, entries, problems).iter().flat_map(Model::poses).collect()
    }

    fn part(self, key: String, placement: &Placement, problems: &mut Problems) -> Part {
        let extras = [
            (Extra::Door, "door", placement.door),
            (Extra::Fixed, "fixed", placement.fixed),
            (Extra::Animate, "animate", placement.animate.is_some()),
        ];
        for (extra, name, is_given) in extras {
            if is_given && !self.allowed.contains(&extra) {
                problems.error(format!("{key}.{name}"), "this key does not apply here", "remove it");
            }
        }
        if placement.mesh_index.is_empty() {
            problems.error(format!("{key}.mesh_index"), "the list is empty", "give an index, or -1 for nothing");
        }

        let animate = placement.animate.as_ref().map(|lists| {
            self.keyframes(&format!("{key}.animate"), &lists.mesh_index, &lists.position, &lists.orientation, problems)
        });
        let keyframes =
            self.keyframes(&key, &placement.mesh_index, &placement.position, &placement.orientation, problems);
        let mut cycles = Vec::new();
        if let Some(motion) = &placement.swing {
            cycles.extend(cycle(&format!("{key}.swing"), motion, CycleKind::Swing, problems));
        }
        if let Some(motion) = &placement.spin {
            cycles.extend(cycle(&format!("{key}.spin"), motion, CycleKind::Spin, problems));
        }
        Part {
            key,
            keyframes,
            animate,
            door: placement.door,
            fixed: placement.fixed,
            cycles,
            role: placement.role,
            swaps_remap: placement.swap_remap,
            conventions: self.conventions,
        }
    }

    fn keyframes(
        self,
        key: &str,
        mesh_indices: &[i32],
        positions: &Vectors,
        orientations: &Vectors,
        problems: &mut Problems,
    ) -> Keyframes {
        Keyframes {
            meshes: mesh_indices.iter().map(|&index| self.pick(key, index, problems)).collect(),
            positions: positions.to_vec(),
            orientations: orientations.to_vec(),
        }
    }

    fn pick(self, key: &str, mesh_index: i32, problems: &mut Problems) -> Option<PickedMesh> {
        if mesh_index == NOTHING {
            return None;
        }
        let index = usize::try_from(mesh_index).ok().filter(|&index| index < self.list.assets.len());
        if index.is_none() {
            let cause = format!("there is no mesh {mesh_index}: `{}` has {}", self.list.key, self.list.assets.len());
            problems.error(format!("{key}.mesh_index"), cause, "count from 0, or write -1 for nothing");
        }
        index.map(|index| PickedMesh { index, mesh: self.list.assets[index].mesh.clone() })
    }
}

fn cycle(key: &str, motion: &Motion, kind: CycleKind, problems: &mut Problems) -> Option<Cycle> {
    let (default_axis, default_degrees) = match kind {
        CycleKind::Spin => (Vec3::Y, 360.0),
        CycleKind::Swing => (Vec3::Z, 30.0),
    };
    let axis = match motion.axis {
        Some(Axis::Scalar(name)) => Some(Vec3::AXES[name as usize]),
        Some(Axis::List(direction)) => Vec3::from(direction).try_normalize(),
        None => Some(default_axis),
    };
    if axis.is_none() || motion.frames == 0 {
        problems.error(key, "neither `axis` nor `frames` can be zero", "write, say, `{axis: y, frames: 16}`");
    }
    Some(Cycle {
        kind,
        frames: usize::from(motion.frames).max(1),
        axis: axis?,
        pivot: motion.pivot.map(Vec3::from),
        degrees: motion.degrees.unwrap_or(default_degrees),
    })
}
