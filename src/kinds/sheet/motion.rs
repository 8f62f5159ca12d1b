//! What each rig plays in one clip.

use super::keys::ClipKeys;
use super::rigs::Rigs;
use crate::error::Problems;
use crate::mesh::{Animation, Rig, RootMotion};
use crate::plan::{Context, ROUNDING, Timing, check_animation_names};
use glam::{Mat4, Vec3};

pub struct Motion {
    pub animation: Animation,
    /// If it is held in place.
    root: Option<RootMotion>,
}

impl Motion {
    /// Each node's matrix. `up` is in the rig's own poses.
    pub fn pose(&self, rig: &Rig, timing: Timing, frame: usize, up: Vec3) -> Vec<Mat4> {
        let mut matrices = rig.pose(&[(&self.animation, timing.time(self.animation.span(), frame))]);
        if let Some(root) = &self.root {
            root.hold(rig, &mut matrices, up);
        }
        matrices
    }

    /// Whether any of its frames differs from the first.
    pub fn moves(&self, rig: &Rig, timing: Timing) -> bool {
        let pose = |frame: usize| rig.pose(&[(&self.animation, timing.time(self.animation.span(), frame))]);
        let first = pose(0);
        let differs = |(one, other): (&Mat4, Mat4)| {
            let size = one.abs().to_cols_array().into_iter().fold(0.0, f32::max);
            !one.abs_diff_eq(other, ROUNDING * size)
        };
        (1..timing.frames).any(|frame| first.iter().zip(pose(frame)).any(differs))
    }
}

/// One for each of [`Rigs::distinct`]. A rig that lacks the clip's animations has none, and stays at rest.
pub fn read_motions(clip_key: &str, keys: &ClipKeys, rigs: &Rigs, context: &mut Context) -> Vec<Option<Motion>> {
    let mut animations = vec![None; rigs.distinct.len()];
    if let Some(names) = keys.animations() {
        let key = format!("{clip_key}.animation");
        match keys.input(clip_key) {
            None => {
                check_animation_names(&key, &names, rigs.distinct.iter().copied(), context.problems);
                animations = rigs.distinct.iter().map(|rig| rig.animation(&names)).collect();
            }
            Some(input) => {
                if let Some(asset) = context.library.mesh(&input, context.problems) {
                    let source = asset.rig.as_ref().map(|part| &*part.rig);
                    check_animation_names(&key, &names, source.into_iter(), context.problems);
                    if let Some(source) = source
                        && let Some(animation) = source.animation(&names)
                    {
                        animations = retargeted(&input.key, &animation, source, rigs, context.problems);
                    }
                }
            }
        }
    } else if keys.in_place {
        context.problems.no_effect(format!("{clip_key}.in_place"), "the clip has no `animation`");
    }

    let motion = |(animation, rig): (Option<Animation>, &&Rig)| {
        let animation = animation?;
        let root = if keys.in_place { RootMotion::of(rig, &animation) } else { None };
        Some(Motion { animation, root })
    };
    animations.into_iter().zip(&rigs.distinct).map(motion).collect()
}

fn retargeted(
    key: &str,
    animation: &Animation,
    source: &Rig,
    rigs: &Rigs,
    problems: &mut Problems,
) -> Vec<Option<Animation>> {
    let moved: Vec<_> = rigs.distinct.iter().map(|rig| rig.retarget(animation, source)).collect();
    if moved.iter().all(Option::is_none) {
        problems.error(key, "no mesh has any of the bones that it moves", "give both files' bones the same names");
    } else if moved.iter().flatten().any(|moved| moved.is_misfit) {
        let cause = "its bones have other lengths or axes than the mesh's, so the poses will be distorted";
        problems.warn(key, cause, "export both files from one skeleton, in one format");
    }
    moved.into_iter().map(|moved| Some(moved?.animation)).collect()
}
