//! The four-wide bounding volume hierarchy that the GPU and the portable caster traverse.

use super::sampling::flag;
use super::stage::Stage;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::{BvhBuildParams, bvh2::builder::build_bvh2};

/// In a link: the child is a run of blockers, not a node.
pub const LEAF: u32 = 1 << 31;
/// In a leaf's link: the run's length, below its first blocker.
pub const COUNT_BITS: u32 = 4;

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

/// A triangle, as its plane and the Plücker coordinates of the edge opposite each corner.
///
/// A ray `(origin, direction)` passes edge `i` at `direction · moments[i] + (origin × direction) · edges[i]`.
/// It meets the front where all three are at most zero, and they are then in the ratio of its barycentrics.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Blocker {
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

pub struct Bvh {
    /// The root comes first.
    pub nodes: Vec<Node>,
    pub blockers: Vec<Blocker>,
}

impl Bvh {
    pub fn new(stage: &Stage) -> Self {
        let boxes: Vec<Aabb> = stage
            .corners
            .iter()
            .map(|[a, b, c]| Aabb::new(a.min(*b).min(*c).into(), a.max(*b).max(*c).into()))
            .collect();
        // A better tree pays for itself only if many rays meet each triangle.
        let effort = if stage.patches > 0 && stage.usage.lit_views > 16 {
            BvhBuildParams::medium_build()
        } else {
            BvhBuildParams::very_fast_build()
        };
        let binary = build_bvh2(
            &boxes,
            BvhBuildParams { max_prims_per_leaf: 6, collapse_traversal_cost: 2.0, ..effort },
            &mut Default::default(),
        );
        drop(boxes);
        Self {
            nodes: widen(&binary, 4.0 * stage.slack),
            blockers: binary.primitive_indices.iter().map(|&index| Blocker::new(stage, index)).collect(),
        }
    }
}

impl Blocker {
    fn new(stage: &Stage, index: u32) -> Self {
        let surface = &stage.surfaces[index as usize];
        let [a, b, c] = stage.corners[index as usize];
        let opposite = [(b, c), (c, a), (a, b)];
        Self {
            facing: surface.facing,
            offset: -surface.facing.dot(a),
            edges: opposite.map(|(from, to)| to - from),
            moments: opposite.map(|(from, to)| from.as_dvec3().cross(to.as_dvec3()).as_vec3()),
            slack: 0.25 * stage.slack * surface.edge_u.length(),
            sample: index << flag::SAMPLE_SHIFT | surface.flags & 0xff,
        }
    }
}

/// Makes each node from a binary one, by opening its largest descendants until it has four.
fn widen(binary: &Bvh2, padding: f32) -> Vec<Node> {
    const EMPTY: Node = Node { centre: [[0.0; 4]; 3], reach: [[-1e6; 4]; 3], links: [LEAF; 4], padding: [0; 4] };
    let mut nodes = vec![EMPTY];
    let mut pending = if binary.nodes.is_empty() { vec![] } else { vec![(0, 0)] };
    let mut children = Vec::with_capacity(4);
    while let Some((wide, source)) = pending.pop() {
        children.push(&binary.nodes[source]);
        while children.len() < 4 {
            let inner = (0..children.len()).filter(|&i| !children[i].is_leaf());
            let Some(largest) =
                inner.max_by(|&a, &b| children[a].aabb().half_area().total_cmp(&children[b].aabb().half_area()))
            else {
                break;
            };
            let first = children.swap_remove(largest).first_index as usize;
            children.extend(&binary.nodes[first..first + 2]);
        }
        // Children are tried last to first, and the largest is the likeliest to end a shadow ray.
        children.sort_by(|a, b| a.aabb().half_area().total_cmp(&b.aabb().half_area()));
        for (slot, child) in children.drain(..).enumerate() {
            nodes[wide].links[slot] = if child.is_leaf() {
                LEAF | child.first_index << COUNT_BITS | child.prim_count
            } else {
                pending.push((nodes.len(), binary.nodes.element_offset(child).unwrap_or_default()));
                nodes.push(EMPTY);
                nodes.len() as u32 - 1
            };
            let Aabb { min, max } = *child.aabb();
            for axis in 0..3 {
                nodes[wide].centre[axis][slot] = (min[axis] + max[axis]) / 2.0;
                nodes[wide].reach[axis][slot] = (max[axis] - min[axis]) / 2.0 + padding;
            }
        }
    }
    nodes
}
