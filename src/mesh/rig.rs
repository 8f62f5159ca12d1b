//! A hierarchy of meshes that can be posed: by its nodes, and by skinning.

use crate::error::{Problem, Result, suggest};
use crate::scene::{Material, Mesh, Transform, Triangle};
use glam::{Mat3, Mat4, Quat, Vec3, Vec4};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Translation, rotation and scale, in the file's own space.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Local(pub [Vec4; 3]);

impl Local {
    fn matrix(&self) -> Mat4 {
        let [translation, rotation, scale] = self.0;
        Mat4::from_scale_rotation_translation(
            scale.truncate(),
            Quat::from_vec4(rotation.normalize_or(Vec4::W)),
            translation.truncate(),
        )
    }
}

#[derive(Debug, Clone)]
pub(crate) struct RigNode {
    pub name: String,
    /// Always an earlier node.
    pub parent: Option<usize>,
    pub local: Local,
    /// In place of `local`, for a node that is not animated.
    pub matrix: Option<Mat4>,
    pub shape: Option<Arc<Shape>>,
    /// Each joint's node and inverse bind matrix.
    pub skin: Option<Arc<[(usize, Mat4)]>>,
}

#[derive(Debug, Default)]
pub(crate) struct Shape {
    pub triangles: Vec<Triangle>,
    /// For each corner of each triangle, its run of `weights`. Empty if it has no skin.
    pub corners: Vec<[std::ops::Range<u32>; 3]>,
    /// A joint of the skin, and its pull.
    pub weights: Vec<(u16, f32)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    /// Each key has three values: the tangent in, the value, and the tangent out.
    Cubic,
}

/// One of a node's three properties over time.
#[derive(Debug, Clone)]
pub(crate) struct Channel {
    pub node: usize,
    /// An index into [`Local`].
    pub property: usize,
    pub interpolation: Interpolation,
    /// At least one.
    pub times: Vec<f32>,
    pub values: Vec<Vec4>,
}

impl Channel {
    const ROTATION: usize = 1;

    fn sample(&self, time: f32) -> Vec4 {
        let after = self.times.partition_point(|&key| key <= time);
        let (from, to) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let t = if span > 0.0 { (time - self.times[from]) / span } else { 0.0 };
        let unit = |key: usize| Quat::from_vec4(self.values[key].normalize_or(Vec4::W));
        match self.interpolation {
            Interpolation::Step => self.values[from],
            Interpolation::Linear if self.property == Self::ROTATION => unit(from).slerp(unit(to), t).into(),
            Interpolation::Linear => self.values[from].lerp(self.values[to], t),
            Interpolation::Cubic => {
                let [start, leaving, arriving, end] =
                    [3 * from + 1, 3 * from + 2, 3 * to, 3 * to + 1].map(|index| self.values[index]);
                start.lerp(end, t * t * (3.0 - 2.0 * t)) + span * t * (t - 1.0) * ((t - 1.0) * leaving + t * arriving)
            }
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Animation {
    pub name: String,
    pub channels: Vec<Channel>,
    /// Whether it also drives shape keys, which are not played.
    pub morphs: bool,
}

impl Animation {
    /// The times of its first and last keys.
    pub fn span(&self) -> (f32, f32) {
        let times = || self.channels.iter().flat_map(|channel| channel.times.iter().copied());
        (times().reduce(f32::min).unwrap_or(0.0), times().reduce(f32::max).unwrap_or(0.0))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Rig {
    /// In depth-first order, so that a node and all under it are one run.
    pub nodes: Vec<RigNode>,
    pub materials: Vec<Material>,
    pub animations: Vec<Animation>,
    /// From the file's space to game space.
    pub to_game: Transform,
    pub rest_pose: OnceLock<Vec<Mat4>>,
}

impl Rig {
    /// Each node's matrix in game space, with no animation playing.
    pub fn rest_pose(&self) -> &[Mat4] {
        self.rest_pose.get_or_init(|| self.pose(None))
    }

    /// Each node's matrix in game space: at rest, or at a time of an animation.
    pub fn pose(&self, playing: Option<(&Animation, f32)>) -> Vec<Mat4> {
        let mut locals: Vec<Local> = self.nodes.iter().map(|node| node.local).collect();
        if let Some((animation, time)) = playing {
            animation
                .channels
                .iter()
                .for_each(|channel| locals[channel.node].0[channel.property] = channel.sample(time));
        }
        let mut world: Vec<Mat4> = Vec::with_capacity(locals.len());
        for (node, local) in self.nodes.iter().zip(locals) {
            world.push(
                node.parent.map_or(Mat4::from_mat3(self.to_game.matrix), |parent| world[parent])
                    * node.matrix.unwrap_or(local.matrix()),
            );
        }
        world
    }

    /// For each node, what `claim` says of it, or else of its nearest ancestor that it says anything of.
    pub fn inherit<T: Copy>(&self, claim: impl Fn(&str) -> Option<T>) -> Vec<Option<T>> {
        let mut claims: Vec<Option<T>> = Vec::new();
        for node in &self.nodes {
            claims.push(claim(&node.name).or_else(|| claims[node.parent?]));
        }
        claims
    }
}

/// A whole rig, or a node of it with those under it. All parts of a file share its rig.
#[derive(Debug, Clone)]
pub(crate) struct RigPart {
    pub rig: Arc<Rig>,
    /// The nodes whose shapes it has. They stay where the file puts them.
    pub nodes: Range<usize>,
}

impl RigPart {
    pub fn new(rig: Arc<Rig>, node: Option<&str>) -> Result<Self, Problem> {
        /// Names to look for a slip among.
        const MOST_SUGGESTED: usize = 200;
        let Some(name) = node else { return Ok(Self { nodes: 0..rig.nodes.len(), rig }) };
        let named: Vec<usize> = (0..rig.nodes.len()).filter(|&index| rig.nodes[index].name == name).collect();
        let first = match named[..] {
            [only] => only,
            [] => {
                let names = rig.nodes.iter().map(|node| node.name.as_str()).take(MOST_SUGGESTED);
                return Err(Problem::error(format!("it has no node `{name:.60}`")).with_fix(suggest(name, names)));
            }
            _ => {
                let problem = Problem::error(format!("{} nodes are called `{name:.60}`", named.len()));
                return Err(problem.with_fix("give them different names"));
            }
        };
        let under = rig.nodes[first + 1..].iter().take_while(|node| node.parent >= Some(first)).count();
        Ok(Self { nodes: first..first + 1 + under, rig })
    }

    /// Whether a node of the rig adds triangles to this part.
    pub fn has_shape(&self, node: usize) -> bool {
        self.nodes.contains(&node) && self.rig.nodes[node].shape.is_some()
    }

    /// The triangles of the `wanted` nodes in a pose.
    pub fn mesh(&self, world: &[Mat4], wanted: impl Fn(usize) -> bool) -> Result<Mesh> {
        let shapes = || {
            self.nodes
                .clone()
                .filter(|&index| wanted(index))
                .map(|index| (index, &self.rig.nodes[index]))
                .filter_map(|(index, node)| Some((index, node, node.shape.as_ref()?)))
        };
        Mesh::check_count(shapes().map(|(.., shape)| shape.triangles.len()).sum())?;
        let mut triangles = Vec::new();
        for (index, node, shape) in shapes() {
            match &node.skin {
                Some(skin) if !shape.corners.is_empty() => {
                    let joints: Vec<Mat4> = skin.iter().map(|&(joint, unbind)| world[joint] * unbind).collect();
                    triangles.extend(
                        shape
                            .triangles
                            .iter()
                            .zip(&shape.corners)
                            .map(|(triangle, runs)| skinned(triangle, runs, &shape.weights, &joints, world[index])),
                    );
                }
                _ => triangles.extend(
                    shape
                        .triangles
                        .iter()
                        .map(Triangle::mapping(Mat3::from_mat4(world[index]), world[index].w_axis.truncate())),
                ),
            }
        }
        Mesh::from_game_space(triangles, &self.rig.materials)
    }
}

/// A corner that no joint pulls goes with its node, `own`.
fn skinned(
    triangle: &Triangle,
    runs: &[std::ops::Range<u32>; 3],
    weights: &[(u16, f32)],
    joints: &[Mat4],
    own: Mat4,
) -> Triangle {
    let (mut posed, mut mirrored) = (*triangle, false);
    for (corner, run) in runs.iter().enumerate() {
        let pulls = weights[run.start as usize..run.end as usize]
            .iter()
            .filter_map(|&(joint, weight)| Some((joints.get(usize::from(joint))?, weight)));
        let (sum, total) =
            pulls.fold((Mat4::ZERO, 0.0), |(sum, total), (joint, weight)| (sum + *joint * weight, total + weight));
        let matrix = if total > 0.0 { sum * total.recip() } else { own };
        let linear = Mat3::from_mat4(matrix);
        posed.positions[corner] = linear * triangle.positions[corner] + matrix.w_axis.truncate();
        posed.normals[corner] = (Triangle::normal_matrix(linear) * triangle.normals[corner]).normalize_or(Vec3::ZERO);
        mirrored = linear.determinant() < 0.0;
    }
    if mirrored { posed.reordered([0, 2, 1]) } else { posed }
}
