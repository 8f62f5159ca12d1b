//! A file's tree of nodes, and where they stand in a pose.

use super::animation::{Animation, LocalTransform};
use super::shape::{Joint, Shape};
use super::timeline::Timeline;
use crate::scene::{Material, Transform};
use glam::Mat4;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

#[derive(Debug, Clone)]
pub(crate) struct RigNode {
    pub name: String,
    /// Always an earlier node.
    pub parent: Option<usize>,
    pub local: LocalTransform,
    /// In place of `local`, for a node that is not animated.
    pub matrix: Option<Mat4>,
    pub shape: Option<Arc<Shape>>,
    pub skin: Option<Arc<[Joint]>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Rig {
    /// In depth-first order, so that a node and all under it are one run.
    pub nodes: Vec<RigNode>,
    pub materials: Arc<[Material]>,
    pub animations: Vec<Animation>,
    pub timeline: Timeline,
    /// From the file's space to game space.
    to_game: Transform,
    rest_pose: OnceLock<Vec<Mat4>>,
}

impl Rig {
    pub fn new(nodes: Vec<RigNode>, materials: Vec<Material>, animations: Vec<Animation>, to_game: Transform) -> Self {
        Self {
            nodes,
            materials: materials.into(),
            animations,
            timeline: Timeline::default(),
            to_game,
            rest_pose: OnceLock::new(),
        }
    }

    /// The bytes in its shapes.
    pub fn memory(&self) -> usize {
        let mut seen = HashSet::new();
        let shapes = self.nodes.iter().filter_map(|node| node.shape.as_ref());
        shapes.filter(|shape| seen.insert(Arc::as_ptr(shape))).map(|shape| size_of_val(&shape.triangles[..])).sum()
    }

    /// Each node's matrix in game space, with no animation playing.
    pub fn rest_pose(&self) -> &[Mat4] {
        self.rest_pose.get_or_init(|| self.pose(&[]))
    }

    /// Each node's matrix in game space, with each animation at its time. Where two drive the same thing, the later wins.
    pub fn pose(&self, playing: &[(&Animation, f32)]) -> Vec<Mat4> {
        self.node_matrices(&self.transforms(playing))
    }

    /// The same rig, with all its animations at a frame of the timeline for its rest pose.
    pub fn resting_at(mut self, frame: f32) -> Self {
        let playing: Vec<_> = self.animations.iter().map(|animation| (animation, frame / self.timeline.fps)).collect();
        let locals = self.transforms(&playing);
        for (node, local) in self.nodes.iter_mut().zip(locals) {
            node.local = local;
        }
        Self { rest_pose: OnceLock::new(), ..self }
    }

    /// A node and all under it. They follow it, up to the first node whose parent comes before it.
    pub(super) fn subtree(&self, node: usize) -> Range<usize> {
        let descendants = self.nodes[node + 1..].iter().take_while(|other| other.parent >= Some(node)).count();
        node..node + 1 + descendants
    }

    fn transforms(&self, playing: &[(&Animation, f32)]) -> Vec<LocalTransform> {
        let mut locals: Vec<LocalTransform> = self.nodes.iter().map(|node| node.local).collect();
        for &(animation, time) in playing {
            for channel in &animation.channels {
                locals[channel.node].set(channel.property, channel.sample(time));
            }
        }
        locals
    }

    fn node_matrices(&self, locals: &[LocalTransform]) -> Vec<Mat4> {
        let root_matrix = Mat4::from_mat3(self.to_game.matrix);
        let mut matrices: Vec<Mat4> = Vec::with_capacity(locals.len());
        for (node, local) in self.nodes.iter().zip(locals) {
            let parent_matrix = node.parent.map_or(root_matrix, |parent| matrices[parent]);
            matrices.push(parent_matrix * node.matrix.unwrap_or_else(|| local.matrix()));
        }
        matrices
    }

    /// For each node, what `claim` says of its name, or else of its nearest ancestor's that it says anything of.
    pub fn inherit<T: Copy>(&self, claim: impl Fn(&str) -> Option<T>) -> Vec<Option<T>> {
        let mut claims: Vec<Option<T>> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let inherited = node.parent.and_then(|parent| claims[parent]);
            claims.push(claim(&node.name).or(inherited));
        }
        claims
    }
}
