//! Finds scenes that are drawn over one another.
//!
//! A rider's image has the car as a mask, and the next rider's has both. So for each view, the depth buffer that one
//! layer leaves is what the next would have begun by drawing. A *stack* is such layers, from the bottom up.

use crate::scene::{Instance, Mesh, Role, Style};
use crate::trace::dedup::{GroupShot, ShotGroup};
use std::collections::HashMap;
use std::sync::Arc;

/// A layer's scene is kept until its whole stack is drawn, so this bounds the memory.
const MOST_LAYERS: usize = 8;

/// Instances as they stand behind another layer, in no order of their own.
#[derive(PartialEq, Eq, Hash)]
struct Backdrop {
    list: usize,
    instances: Vec<Standing>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Standing {
    mesh: *const Mesh,
    matrix: [u32; 9],
    position: [u32; 3],
    is_ghost: bool,
}

impl Backdrop {
    fn new(group: &ShotGroup, instances: &[Instance]) -> Self {
        let standing = |Instance { mesh, transform, role }: &Instance| Standing {
            mesh: Arc::as_ptr(mesh),
            matrix: bytemuck::cast(transform.matrix),
            position: bytemuck::cast(transform.position),
            is_ghost: *role == Role::Ghost,
        };
        let mut instances: Vec<Standing> = instances.iter().map(standing).collect();
        instances.sort_unstable();
        Self { list: group.shots[0].address.list, instances }
    }

    /// What follows the group's solid instances, if no solid one is listed later.
    fn needed_by(group: &ShotGroup) -> Option<Self> {
        let pose = &group.scene.pose;
        let unseen = &pose[pose.iter().position(|instance| instance.role != Role::Solid)?..];
        unseen.iter().all(|instance| instance.role != Role::Solid).then(|| Self::new(group, unseen))
    }
}

fn have_the_same_views(one: &ShotGroup, other: &ShotGroup) -> bool {
    let is_plain = |shot: &GroupShot| shot.style == Style::Shaded && shot.focus.is_none();
    let are_alike =
        |(one, other): (&GroupShot, &GroupShot)| one.camera == other.camera && is_plain(one) && is_plain(other);
    one.shots.len() == other.shots.len() && one.shots.iter().zip(&other.shots).all(are_alike)
}

/// A stack is drawn in one box, which must not be mostly the space between its layers.
fn are_near(one: &ShotGroup, other: &ShotGroup) -> bool {
    let [one, other] = [one, other].map(|group| group.scene.drawn_bounds());
    one.union(other).size().length() <= 2.0 * (one.size().length() + other.size().length())
}

/// Each group is in one stack, most of them alone. Shot `i` of each layer lies over shot `i` of the one below.
pub fn stacks<'a>(groups: &'a [ShotGroup<'a>]) -> Vec<Vec<&'a ShotGroup<'a>>> {
    let mut stacks: Vec<Vec<&ShotGroup>> = Vec::new();
    // The stacks that have room, by the backdrop that their tops make.
    let mut open: HashMap<Backdrop, usize> = HashMap::new();
    for group in groups {
        let below = Backdrop::needed_by(group).and_then(|needed| open.remove(&needed));
        let stack = match below {
            Some(stack) if have_the_same_views(group, stacks[stack][0]) && are_near(group, stacks[stack][0]) => stack,
            _ => {
                stacks.push(Vec::new());
                stacks.len() - 1
            }
        };
        stacks[stack].push(group);
        if stacks[stack].len() < MOST_LAYERS {
            open.insert(Backdrop::new(group, &group.scene.pose), stack);
        }
    }
    stacks
}
