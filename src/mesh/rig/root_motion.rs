//! Keeps a figure on the spot while its animation walks it along.

use super::animation::{Animation, Property};
use super::hierarchy::Rig;
use glam::{Mat4, Vec3};

/// The nodes that an animation moves the whole figure by.
pub(crate) struct RootMotion {
    /// The deepest of them, whose place has the motion of all.
    deepest: usize,
    /// The highest.
    highest: usize,
    /// Where the deepest is when the animation starts.
    start: Vec3,
}

impl RootMotion {
    /// A node is a root if its place changes, and most of the bones and shapes are under it. `None` if there is none.
    pub fn of(rig: &Rig, animation: &Animation) -> Option<Self> {
        let bones = rig.bones();
        // A skinned shape goes with its bones, wherever its node is.
        let counts =
            |node: &usize| bones.contains(node) || rig.nodes[*node].shape.is_some() && rig.nodes[*node].skin.is_none();
        let mut weights: Vec<usize> = (0..rig.nodes.len()).map(|node| usize::from(counts(&node))).collect();
        let total: usize = weights.iter().sum();
        for (index, node) in rig.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                weights[parent] += weights[index];
            }
        }

        let travelling =
            animation.channels.iter().filter(|channel| channel.property == Property::Translation && channel.varies());
        let roots = travelling.map(|channel| channel.node).filter(|&node| 2 * weights[node] > total);
        // They all hold the same majority, so they lie on one line of descent, and parents come first.
        let deepest = roots.clone().max()?;
        let start = rig.pose(&[(animation, animation.span().start)])[deepest].w_axis.truncate();
        Some(Self { deepest, highest: roots.min()?, start })
    }

    /// Takes the travel out of a pose, but for that along `up`, so that a step still bobs and a jump still rises.
    pub fn hold(&self, rig: &Rig, node_matrices: &mut [Mat4], up: Vec3) {
        let travel = node_matrices[self.deepest].w_axis.truncate() - self.start;
        let back = Mat4::from_translation(-travel.reject_from(up));
        for matrix in &mut node_matrices[rig.subtree(self.highest)] {
            *matrix = back * *matrix;
        }
    }
}
