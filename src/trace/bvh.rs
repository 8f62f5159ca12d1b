//! The four-wide bounding volume hierarchy that the GPU and the portable caster traverse.
//!
//! `obvhs` builds a binary tree, whose nodes are then collapsed four to one. A *link* leads to a child:
//!
//! ```text
//!   bit   31   30 ........................ 4   3 ... 0
//!          0   the index of a node ..................
//!          1   a leaf's first triangle         how many
//! ```

use super::flat_scene::{FlatScene, RELATIVE_SLACK};
use crate::scene::Bounds;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::bvh2::node::Bvh2Node;
use obvhs::{BvhBuildParams, bvh2::builder::build_bvh2};

pub const LEAF: u32 = 1 << 31;
pub const COUNT_BITS: u32 = 4;
/// No node has more above it, so a walk needs a stack of a known size.
pub const MOST_DEPTH: u32 = 15;

const MOST_IN_LEAF: u32 = 6;
/// What visiting a node costs, beside testing a triangle.
const TRAVERSAL_COST: f32 = 2.0;
/// A better tree pays for itself only if many rays meet each triangle.
const VIEWS_WORTH_A_BETTER_TREE: usize = 17;
/// The builder needs about 250 bytes for each triangle. A larger scene is cut into parts, which it takes in turn.
const MOST_BUILT_AT_ONCE: usize = if cfg!(test) { 2000 } else { 1 << 20 };
/// Boxes are widened by this many times the scene's slack.
const PADDING_PER_SLACK: f32 = 4.0;

/// The boxes of four children, so that one fetch decides the next steps. By axis, then by child.
#[repr(C, align(64))]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Node {
    pub centre: [[f32; 4]; 3],
    /// Half the size. It is negative for a missing child, which no ray then meets.
    pub reach: [[f32; 4]; 3],
    pub links: [u32; 4],
    pub padding: [u32; 4],
}

impl Node {
    const EMPTY: Self = Self { centre: [[0.0; 4]; 3], reach: [[-1e6; 4]; 3], links: [LEAF; 4], padding: [0; 4] };
}

/// A triangle, as its plane and the Plücker coordinates of the edge opposite each corner.
///
/// A ray `(origin, direction)` passes edge `i` at `direction · moments[i] + (origin × direction) · edges[i]`.
/// It meets the front where all three are at most zero, and they are then in the ratio of its barycentrics.
/// Two triangles compute the same number for the edge that they share, but for its sign, so no ray slips between
/// them. The sign of that product is the side test of line geometry: see Shoemake's "Plücker Coordinate
/// Tutorial" (Ray Tracing News, 1998).
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct BvhTriangle {
    pub facing: Vec3,
    /// The plane's height is `facing · point + offset`.
    pub offset: f32,
    pub edges: [Vec3; 3],
    pub moments: [Vec3; 3],
    /// How far past zero the three may be, so that neighbours overlap despite rounding.
    pub slack: f32,
    /// What a sample on it records.
    pub sample: u32,
}

impl BvhTriangle {
    fn new(scene: &FlatScene, triangle: u32) -> Self {
        let [a, b, c] = scene.corners(triangle);
        let facing = (b - a).cross(c - a).normalize_or_zero();
        let opposite = [(b, c), (c, a), (a, b)];
        Self {
            facing,
            offset: -facing.dot(a),
            edges: opposite.map(|(from, to)| to - from),
            moments: opposite.map(|(from, to)| from.as_dvec3().cross(to.as_dvec3()).as_vec3()),
            slack: 0.25 * slack_within(scene, Bounds::of([a, b, c])) * (b - a).length(),
            sample: scene.sample(triangle),
        }
    }
}

/// The scene's slack, but more for a mask or ghost that lies far from what is drawn.
fn slack_within(scene: &FlatScene, bounds: Bounds) -> f32 {
    scene.slack.max(RELATIVE_SLACK * bounds.reach())
}

pub struct Bvh {
    /// The root comes first.
    pub nodes: Vec<Node>,
    pub triangles: Vec<BvhTriangle>,
}

impl Bvh {
    pub fn new(scene: &FlatScene) -> Self {
        let mut builder = Builder { scene, nodes: vec![Node::EMPTY], order: Vec::with_capacity(scene.len()) };
        builder.build(0, 0, &mut Vec::from_iter(0..scene.len() as u32));
        builder.nodes.shrink_to_fit();
        let triangles = builder.order.iter().map(|&triangle| BvhTriangle::new(scene, triangle)).collect();
        Self { nodes: builder.nodes, triangles }
    }
}

struct Builder<'a> {
    scene: &'a FlatScene,
    nodes: Vec<Node>,
    /// The scene's triangles, as the leaves so far list them.
    order: Vec<u32>,
}

impl Builder<'_> {
    /// Makes `node`, which has `depth` above it, the root of a tree over `triangles`.
    ///
    /// A tree that comes out too deep, as one over a spiral of ever smaller triangles does, is cut into quarters too.
    /// Eleven such cuts leave one leaf of the largest scene, so the depth is always kept to.
    fn build(&mut self, node: usize, depth: u32, triangles: &mut [u32]) {
        if triangles.len() <= MOST_BUILT_AT_ONCE {
            let binary = self.binary_tree(triangles);
            let nodes_before = self.nodes.len();
            if depth + self.collapse(node, &binary) <= MOST_DEPTH {
                self.order.extend(binary.primitive_indices.iter().map(|&index| triangles[index as usize]));
                return;
            }
            self.nodes.truncate(nodes_before);
        }
        let quarters = self.halves(triangles).map(|half| self.halves(half));
        for (slot, quarter) in quarters.into_iter().flatten().enumerate() {
            let child = self.add_node();
            self.set_child(node, slot, child as u32, self.bounds(quarter));
            self.build(child, depth + 1, quarter);
        }
    }

    fn bounds(&self, triangles: &[u32]) -> Bounds {
        Bounds::of(triangles.iter().flat_map(|&triangle| self.scene.corners(triangle)))
    }

    /// Parts them at the median, across their longest side.
    fn halves<'t>(&self, triangles: &'t mut [u32]) -> [&'t mut [u32]; 2] {
        let axis = self.bounds(triangles).size().max_position();
        let mut placed: Vec<(f32, u32)> =
            triangles.iter().map(|&index| (self.scene.corners(index)[0][axis], index)).collect();
        let middle = triangles.len() / 2;
        placed.select_nth_unstable_by(middle, |(one, _), (other, _)| one.total_cmp(other));
        for (triangle, (_, index)) in triangles.iter_mut().zip(placed) {
            *triangle = index;
        }
        let (low, high) = triangles.split_at_mut(middle);
        // In the order of the scene's arrays, they are read the faster.
        low.sort_unstable();
        high.sort_unstable();
        [low, high]
    }

    fn binary_tree(&self, triangles: &[u32]) -> Bvh2 {
        let box_of = |&triangle: &u32| {
            let [a, b, c] = self.scene.corners(triangle);
            Aabb::new(a.min(b).min(c).into(), a.max(b).max(c).into())
        };
        let boxes: Vec<Aabb> = triangles.iter().map(box_of).collect();
        let effort = if self.scene.patches > 0 && self.scene.usage.lit_views >= VIEWS_WORTH_A_BETTER_TREE {
            BvhBuildParams::medium_build()
        } else {
            BvhBuildParams::very_fast_build()
        };
        let parameters =
            BvhBuildParams { max_prims_per_leaf: MOST_IN_LEAF, collapse_traversal_cost: TRAVERSAL_COST, ..effort };
        build_bvh2(&boxes, parameters, &mut Default::default())
    }

    /// Makes `root` of the binary tree's root, and so on down. Its triangles will follow those in `order`.
    /// Returns how far below `root` its deepest node is.
    fn collapse(&mut self, root: usize, binary: &Bvh2) -> u32 {
        let Some(binary_root) = binary.nodes.first() else { return 0 };
        let first_triangle = self.order.len() as u32;
        let mut pending = vec![(root, binary_root, 0)];
        let mut deepest = 0;
        let mut children = Vec::with_capacity(4);
        while let Some((node, source, depth)) = pending.pop() {
            deepest = depth.max(deepest);
            open_into_four(binary, source, &mut children);
            for (slot, child) in children.drain(..).enumerate() {
                let link = if child.is_leaf() {
                    LEAF | (first_triangle + child.first_index) << COUNT_BITS | child.prim_count
                } else {
                    let wide = self.add_node();
                    pending.push((wide, child, depth + 1));
                    wide as u32
                };
                self.set_child(node, slot, link, Bounds { min: child.aabb().min.into(), max: child.aabb().max.into() });
            }
        }
        deepest
    }

    fn add_node(&mut self) -> usize {
        self.nodes.push(Node::EMPTY);
        self.nodes.len() - 1
    }

    fn set_child(&mut self, node: usize, slot: usize, link: u32, bounds: Bounds) {
        let padding = PADDING_PER_SLACK * slack_within(self.scene, bounds);
        let node = &mut self.nodes[node];
        node.links[slot] = link;
        for axis in 0..3 {
            node.centre[axis][slot] = (bounds.min[axis] + bounds.max[axis]) / 2.0;
            node.reach[axis][slot] = (bounds.max[axis] - bounds.min[axis]) / 2.0 + padding;
        }
    }
}

/// Starts from `source`, and replaces the largest inner node by its two children until there are four.
fn open_into_four<'a>(binary: &'a Bvh2, source: &'a Bvh2Node, children: &mut Vec<&'a Bvh2Node>) {
    let by_area = |one: &Bvh2Node, other: &Bvh2Node| one.aabb().half_area().total_cmp(&other.aabb().half_area());
    children.push(source);
    while children.len() < 4 {
        let inner = (0..children.len()).filter(|&index| !children[index].is_leaf());
        let Some(largest) = inner.max_by(|&one, &other| by_area(children[one], children[other])) else { break };
        let first = children.swap_remove(largest).first_index as usize;
        children.extend(&binary.nodes[first..first + 2]);
    }
    // Children are tried last to first, and the largest is the likeliest to end a shadow ray.
    children.sort_by(|one, other| by_area(one, other));
}
