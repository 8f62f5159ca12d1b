//! Checks one placement, and makes a part of it.

use super::adjustment::checked_scale;
use super::mesh_list::MeshList;
use super::model::{Cycle, CycleKind, Keyframes, Part, PickedMesh};
use super::playback::{ClipPoses, Playback, Timing, warn_of_equal_poses};
use crate::config::{Axis, Motion, Placement, Vectors};
use crate::error::{MOST_SUGGESTED, Problems, suggest};
use crate::mesh::{Conventions, MeshAsset};
use glam::Vec3;
use std::sync::Arc;

/// The `mesh_index` that places nothing.
const NOTHING: i32 = -1;

/// The keys of a placement that only some kinds have a use for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extra {
    Door,
    Fixed,
    Animate,
}

#[derive(Clone, Copy)]
pub(super) struct PartReader<'a> {
    pub list: &'a MeshList,
    pub conventions: Conventions,
    pub allowed: &'a [Extra],
    /// For a placement's own `animation`; `None` where it cannot have one.
    pub timing: Option<Timing>,
    /// Played over the frames, by every mesh that has it.
    pub playback: Option<&'a Playback>,
    /// Likewise over the frames of a car's animation.
    pub car_playback: Option<&'a Playback>,
}

/// What a placement, or its `animate`, says of each frame.
struct Lists<'a> {
    names: &'a [String],
    indices: &'a [i32],
    positions: &'a Vectors,
    orientations: &'a Vectors,
    pivot: Option<[f32; 3]>,
}

impl PartReader<'_> {
    pub fn part(self, key: String, placement: &Placement, problems: &mut Problems) -> Part {
        self.check_keys(&key, placement, problems);
        let scale = checked_scale(placement.scale).map_err(|problem| problem.at_key(format!("{key}.scale")));
        let scale = problems.take(scale).unwrap_or(Vec3::ONE);
        let Placement { mesh, mesh_index, position, orientation, pivot, .. } = placement;
        let lists =
            Lists { names: mesh, indices: mesh_index, positions: position, orientations: orientation, pivot: *pivot };
        let keyframes = self.keyframes(&key, lists, scale, problems);
        let animate = placement.animate.as_ref().map(|animate| {
            let lists = Lists {
                names: &animate.mesh,
                indices: &animate.mesh_index,
                positions: &animate.position,
                orientations: &animate.orientation,
                pivot: animate.pivot.or(*pivot),
            };
            self.keyframes(&format!("{key}.animate"), lists, scale, problems)
        });

        let mut cycles = Vec::new();
        if let Some(motion) = &placement.swing {
            cycles.extend(cycle(&format!("{key}.swing"), motion, CycleKind::Swing, problems));
        }
        if let Some(motion) = &placement.spin {
            cycles.extend(cycle(&format!("{key}.spin"), motion, CycleKind::Spin, problems));
        }
        let mut part = Part {
            key,
            keyframes,
            animate,
            door: placement.door,
            fixed: placement.fixed,
            clip_poses: None,
            scale,
            cycles,
            role: placement.role,
            swaps_remap: placement.swap_remap,
            conventions: self.conventions,
        };
        part.clip_poses = self.clip_poses(&part, placement, problems).map(Arc::new);
        part
    }

    fn check_keys(self, key: &str, placement: &Placement, problems: &mut Problems) {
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
        if placement.animation.is_some() && self.timing.is_none() {
            problems.error(format!("{key}.animation"), "this key does not apply here", "play it under `clips`");
        }
        if placement.mesh_index.is_empty() && placement.mesh.is_empty() {
            let fix = "add `mesh` with a name, or `mesh_index` with a number, or -1 for nothing";
            problems.error(format!("{key}.mesh_index"), "this key is missing", fix);
        }
    }

    fn keyframes(self, key: &str, lists: Lists, scale: Vec3, problems: &mut Problems) -> Keyframes {
        if !lists.names.is_empty() && !lists.indices.is_empty() {
            problems.error(format!("{key}.mesh"), "a placement has either `mesh` or `mesh_index`", "keep one");
        }
        let indices: Vec<Option<usize>> = if lists.names.is_empty() {
            lists.indices.iter().map(|&index| self.index_in_list(key, index, problems)).collect()
        } else {
            lists.names.iter().map(|name| self.index_of_name(key, name, problems)).collect()
        };
        let mut pick = |index: usize| Some(PickedMesh { index, mesh: self.scaled(key, index, scale, problems)?.mesh });
        Keyframes {
            meshes: indices.into_iter().map(|index| index.and_then(&mut pick)).collect(),
            mesh_key: if lists.names.is_empty() { "mesh_index" } else { "mesh" },
            positions: lists.positions.to_vec(),
            orientations: lists.orientations.to_vec(),
            pivot: lists.pivot.map_or(Vec3::ZERO, |pivot| Vec3::from(pivot) * scale),
        }
    }

    fn scaled(self, key: &str, index: usize, scale: Vec3, problems: &mut Problems) -> Option<MeshAsset> {
        let at_its_key =
            |error: crate::error::Error| error.map_problems(|problem| problem.at_key(format!("{key}.scale")));
        problems.take(self.list.scaled(index, scale).map_err(at_its_key))
    }

    fn index_in_list(self, key: &str, mesh_index: i32, problems: &mut Problems) -> Option<usize> {
        let index = usize::try_from(mesh_index).ok().filter(|&index| index < self.list.assets.len());
        if index.is_none() && mesh_index != NOTHING {
            let cause = format!("there is no mesh {mesh_index}: `{}` has {}", self.list.key, self.list.assets.len());
            problems.error(format!("{key}.mesh_index"), cause, "count from 0, or write -1 for nothing");
        }
        index
    }

    /// An empty name places nothing.
    fn index_of_name(self, key: &str, name: &str, problems: &mut Problems) -> Option<usize> {
        let index = self.list.names.get(name).copied();
        if index.is_none() && !name.is_empty() {
            let fix = suggest(name, self.list.names.keys().map(String::as_str).take(MOST_SUGGESTED));
            problems.error(format!("{key}.mesh"), format!("`{}` has no `{name:.60}`", self.list.key), fix);
        }
        index
    }

    /// `None` if its mesh plays nothing.
    fn clip_poses(self, part: &Part, placement: &Placement, problems: &mut Problems) -> Option<ClipPoses> {
        let own = placement.animation.clone().zip(self.timing);
        let own = own.map(|(keys, usual)| Playback::new(&format!("{}.animation", part.key), keys, usual, problems));
        let playback = own.as_ref().or(self.playback);
        let any_playback = playback.or(self.car_playback)?;
        let swaps_mesh =
            part.keyframes.meshes.len() > 1 || part.animate.as_ref().is_some_and(|animate| !animate.meshes.is_empty());
        if swaps_mesh {
            if let Some(own) = &own {
                problems.error(
                    &own.key,
                    "a placement that changes its mesh cannot play a clip too",
                    "give it one mesh",
                );
            }
            return None;
        }

        let index = part.keyframes.meshes.first()?.as_ref()?.index;
        let asset = self.scaled(&part.key, index, part.scale, problems)?;
        if !asset.mesh.triangles().is_empty()
            && let Some(own) = &own
        {
            own.check_names(asset.rig.iter().map(|part| &*part.rig), problems);
        }
        let rig_part = asset.rig?;
        let [by_frame, by_animation] = [playback, self.car_playback].map(|playback| playback?.on(&rig_part.rig));
        if by_frame.is_none() && by_animation.is_none() {
            return None;
        }
        let poses = ClipPoses::new(&rig_part, by_frame.as_ref(), by_animation.as_ref(), self.list);
        let poses =
            problems.take(poses.map_err(|error| error.map_problems(|problem| problem.at_key(&any_playback.key))))?;
        if let Some(own) = own.filter(|own| own.timing.frames > 1 && !poses.moves()) {
            warn_of_equal_poses(own.key, "nothing of this mesh", problems);
        }
        Some(poses)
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
