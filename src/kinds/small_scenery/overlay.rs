//! An animation in two layers: a *base* that stands still and is stored once, and frames that are painted over it.

use crate::error::Problems;
use crate::scene::{Instance, Pose, Role};
use std::sync::Arc;

/// Warns where the two layers would save nothing, or would not look as the whole poses do.
pub fn check_overlay(poses: &[Pose], problems: &mut Problems) {
    let base = still_instances(poses);
    if base.is_empty() {
        let cause = "no placement stands still, so this saves nothing, and the piece vanishes when zoomed far out";
        problems.warn("animation.overlay", cause, "remove `overlay`");
    } else if poses.iter().any(|pose| moving_instances(pose, &base).iter().any(has_mask)) {
        let cause = "a mask that moves cannot hide what stands still, which is drawn only once";
        problems.warn("animation.overlay", cause, "remove `overlay`");
    }
}

fn has_mask(instance: &Instance) -> bool {
    match instance.role {
        Role::Solid => instance.mesh.materials().iter().any(|material| material.keywords.mask),
        Role::Mask => true,
        Role::Ghost => false,
    }
}

/// Those that every pose has in the same place.
pub fn still_instances(poses: &[Pose]) -> Pose {
    let is_still = |instance: &&Instance| poses.iter().all(|pose| contains(pose, instance));
    poses[0].iter().filter(is_still).cloned().collect()
}

pub fn moving_instances(pose: &[Instance], still: &[Instance]) -> Pose {
    pose.iter().filter(|instance| !contains(still, instance)).cloned().collect()
}

fn contains(pose: &[Instance], wanted: &Instance) -> bool {
    pose.iter().any(|instance| {
        Arc::ptr_eq(&instance.mesh, &wanted.mesh)
            && instance.transform == wanted.transform
            && instance.role == wanted.role
    })
}
