//! Finds stacks that can share a sweep.
//!
//! In the frames of an animation, most of a model often stands still. A *family* is such frames. Each depth map of
//! their sweep has the still part drawn once, and each frame adds only what moves.

use super::maps::{Choice, Lighting, Method, Occlusion, Still};
use crate::trace::dedup::{SceneAtRest, ShotGroup};
use std::sync::Arc;

/// A family's pixels all wait for its sweep, so this bounds the memory.
const MOST_PIXELS: f32 = 100_000.0;

pub struct Family<'a> {
    pub stacks: Vec<Vec<&'a ShotGroup<'a>>>,
    pub method: Method,
    pub still: Still,
    pixels: f32,
}

impl Family<'_> {
    /// What would be still if `stack` joined; `None` if that would be less than half of the triangles.
    fn still_with(&self, stack: &[&ShotGroup]) -> Option<Still> {
        let first = &self.stacks[0];
        if first[0].shots[0].address.list != stack[0].shots[0].address.list || first.len() != stack.len() {
            return None;
        }
        let mut still = self.still.clone();
        let mut still_triangles = 0;
        for ((ours, theirs), still) in first.iter().zip(stack).zip(&mut still.0) {
            let [ours, theirs] = [&ours.scene, &theirs.scene];
            if ours.usage.scale != theirs.usage.scale || ours.pose.len() != theirs.pose.len() {
                return None;
            }
            for ((one, other), is_still) in ours.pose.iter().zip(&theirs.pose).zip(&mut *still) {
                *is_still &=
                    Arc::ptr_eq(&one.mesh, &other.mesh) && (one.transform, one.role) == (other.transform, other.role);
            }
            // The top layer has every triangle.
            let still_instances = ours.pose.iter().zip(still).filter(|(_, is_still)| **is_still);
            still_triangles = still_instances.map(|(instance, _)| instance.mesh.triangles().len()).sum();
        }
        (2 * still_triangles >= first[first.len() - 1].scene.triangles()).then_some(still)
    }
}

/// Each stack is in one family, most of them alone.
pub fn families<'a>(stacks: Vec<Vec<&'a ShotGroup<'a>>>, lighting: Lighting) -> Vec<Family<'a>> {
    let mut families: Vec<Family> = Vec::new();
    for stack in stacks {
        let scenes: Vec<&SceneAtRest> = stack.iter().map(|group| &group.scene).collect();
        let Choice { method, pixels } = lighting.choose(&scenes, stack[0].lights);
        if let Some(last) = families.last_mut()
            && matches!(method.occlusion, Occlusion::SweptPixels(_))
            && last.method == method
            && last.pixels + pixels <= MOST_PIXELS
            && let Some(still) = last.still_with(&stack)
        {
            last.stacks.push(stack);
            last.still = still;
            last.pixels += pixels;
        } else {
            families.push(Family {
                still: Still::all(scenes.iter().map(|scene| scene.pose.len())),
                stacks: vec![stack],
                method,
                pixels,
            });
        }
    }
    families
}
