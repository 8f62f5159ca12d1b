//! Says how each stack is lit, and finds those that can share a sweep.
//!
//! In the frames of an animation, most of a model often stands still. A *family* is such frames. Each depth map of
//! their sweep has the still part drawn once, and each frame adds only what moves.

use super::maps::{Choice, Lighting, Method, Occlusion, Still};
use crate::scene::Bounds;
use crate::trace::dedup::{SceneAtRest, ShotGroup};
use std::collections::HashMap;
use std::sync::Arc;

/// A family's pixels all wait for its sweep, so this bounds the memory.
const MOST_PIXELS: f32 = 100_000.0;
/// No frame takes a method, or joins a family, that would make its maps wider by more than this.
const MOST_GROWTH: f32 = 1.5;

pub struct Family<'a> {
    pub stacks: Vec<Vec<&'a ShotGroup<'a>>>,
    pub method: Method,
    pub still: Still,
    pixels: f32,
    /// Around what all its stacks draw.
    bounds: Bounds,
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

fn has_grown_little(bounds: Bounds, from: Bounds) -> bool {
    bounds.size().length() <= MOST_GROWTH * from.size().length()
}

/// What the frames of one animation have in common.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    list: usize,
    scale: u32,
    views: usize,
    triangles: Vec<usize>,
}

/// Has the frames of an animation all lit as the first is, or else its still parts would flicker between two methods.
struct Chooser {
    lighting: Lighting,
    /// By list.
    scene_counts: HashMap<usize, usize>,
    firsts: HashMap<Likeness, Choice>,
}

impl Chooser {
    fn new(stacks: &[Vec<&ShotGroup>], lighting: Lighting) -> Self {
        let mut scene_counts = HashMap::new();
        for stack in stacks {
            *scene_counts.entry(stack[0].shots[0].address.list).or_default() += 1;
        }
        Self { lighting, scene_counts, firsts: HashMap::new() }
    }

    fn choose(&mut self, stack: &[&ShotGroup]) -> Choice {
        let scenes: Vec<&SceneAtRest> = stack.iter().map(|group| &group.scene).collect();
        let list = stack[0].shots[0].address.list;
        let own = self.lighting.choose(&scenes, stack[0].lights, self.scene_counts[&list]);
        let likeness = Likeness {
            list,
            scale: scenes[0].usage.scale.to_bits(),
            views: scenes[0].usage.lit_views,
            triangles: scenes.iter().map(|scene| scene.triangles()).collect(),
        };
        let first = *self.firsts.entry(likeness).or_insert(own);
        let fits = has_grown_little(own.bounds, first.bounds) && own.pixels <= MOST_GROWTH.powi(2) * first.pixels;
        if fits { Choice { method: first.method, ..own } } else { own }
    }
}

/// Each stack is in one family, most of them alone.
pub fn families<'a>(stacks: Vec<Vec<&'a ShotGroup<'a>>>, lighting: Lighting) -> Vec<Family<'a>> {
    let mut families: Vec<Family> = Vec::new();
    let mut chooser = Chooser::new(&stacks, lighting);
    for stack in stacks {
        let Choice { method, pixels, bounds } = chooser.choose(&stack);
        if let Some(last) = families.last_mut()
            && matches!(method.occlusion, Occlusion::SweptPixels(_))
            && last.method == method
            && last.pixels + pixels <= MOST_PIXELS
            && has_grown_little(last.bounds.union(bounds), bounds)
            && let Some(still) = last.still_with(&stack)
        {
            last.stacks.push(stack);
            last.still = still;
            last.pixels += pixels;
            last.bounds = last.bounds.union(bounds);
        } else {
            families.push(Family {
                still: Still::all(stack.iter().map(|group| group.scene.pose.len())),
                stacks: vec![stack],
                method,
                pixels,
                bounds,
            });
        }
    }
    families
}
