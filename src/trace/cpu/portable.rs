//! The caster that needs nothing installed: packets of sixteen rays through the GPU's hierarchy.
//!
//! All sixteen walk the tree together. Each entry of the stack remembers which of them met its box, and a ray drops
//! out as soon as anything blocks it.

use super::caster::{Caster, Rays};
use super::texture;
use crate::trace::bvh::{Bvh, BvhTriangle, COUNT_BITS, LEAF, MOST_DEPTH, Node};
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::sampling::flag;
use fearless_simd::dispatch;
use std::sync::Arc;

/// Each level leaves three children at most. It is a power of two, so that `% STACK` spares the bounds check.
const STACK: usize = (3 * (MOST_DEPTH as usize + 1) + 2).next_power_of_two();

pub struct PortableCaster {
    bvh: Bvh,
    scene: Arc<FlatScene>,
}

impl Caster for PortableCaster {
    fn occluded(&self, rays: &Rays) -> u32 {
        rays.active & !dispatch!(self.scene.level, simd => self.unoccluded(simd, rays))
    }
}

#[derive(Clone, Copy)]
struct StackEntry {
    link: u32,
    /// Those that met its box.
    rays: u32,
}

/// Sixteen rays, with what the tests need worked out once.
struct Packet<S: Simd> {
    origin: Vectors<S>,
    direction: Vectors<S>,
    moment: Vectors<S>,
    /// By axis: a ray reaches coordinate `c` at distance `c · rate + start`. `speed` is the size of `rate`.
    rate: [Floats<S>; 3],
    start: [Floats<S>; 3],
    speed: [Floats<S>; 3],
}

#[inline(always)]
fn safe_recip<S: Simd>(value: Floats<S>) -> Floats<S> {
    value.abs().max(1e-12).copysign(value).recip()
}

impl<S: Simd> Packet<S> {
    #[inline(always)]
    fn new(simd: S, rays: &Rays) -> Self {
        let origin = Vectors::load(simd, &rays.origin);
        let direction = Vectors::load(simd, &rays.direction);
        let rate = [safe_recip(direction.x), safe_recip(direction.y), safe_recip(direction.z)];
        Self {
            origin,
            direction,
            moment: origin.cross(direction),
            rate,
            start: [-origin.x * rate[0], -origin.y * rate[1], -origin.z * rate[2]],
            speed: [rate[0].abs(), rate[1].abs(), rate[2].abs()],
        }
    }

    /// The rays that meet a child's box: the slab test, from the box's centre, so that no direction needs a swap.
    #[inline(always)]
    fn meets_box(&self, node: &Node, child: usize) -> u32 {
        let mut near = splat(self.origin.x.simd, 0.0);
        let mut far = near;
        for axis in 0..3 {
            let middle = self.rate[axis].mul_add(node.centre[axis][child], self.start[axis]);
            let enter = (-self.speed[axis]).mul_add(node.reach[axis][child], middle);
            let leave = self.speed[axis].mul_add(node.reach[axis][child], middle);
            near = near.max(enter);
            far = if axis == 0 { leave } else { far.min(leave) };
        }
        bits(near.simd_le(far))
    }

    /// Which side of an edge each ray passes. See [`BvhTriangle`].
    #[inline(always)]
    fn side(&self, triangle: &BvhTriangle, edge: usize) -> Floats<S> {
        self.direction.dot_add(triangle.moments[edge], self.moment.dot_add(triangle.edges[edge], 0.0))
    }

    /// Those of the `live` rays that meet the triangle's front, other than in a hole.
    #[inline(always)]
    fn meets_triangle(&self, scene: &FlatScene, triangle: &BvhTriangle, live: u32) -> u32 {
        let in_front = bits(self.origin.dot_add(triangle.facing, triangle.offset).simd_gt(0.0)) & live;
        if is_narrow::<S>() && in_front == 0 {
            return 0;
        }
        let w = self.side(triangle, 0);
        let u = self.side(triangle, 1);
        let v = self.side(triangle, 2);
        let sum = w + u + v;
        // A ray that lies in the triangle's plane passes all three within the slack, and has a sum near zero.
        let mut hit = in_front & bits(w.max(u).max(v).simd_le(triangle.slack) & sum.simd_lt(-4.0 * triangle.slack));
        if triangle.sample & flag::CUT_OUT != 0 && hit != 0 {
            hit &= !texture::lets_light_through(scene, triangle.sample >> flag::SAMPLE_SHIFT, u / sum, v / sum);
        }
        hit
    }
}

impl PortableCaster {
    pub fn new(scene: &Arc<FlatScene>) -> Self {
        Self { bvh: Bvh::new(scene), scene: scene.clone() }
    }

    /// The active rays that nothing blocks.
    #[inline(always)]
    fn unoccluded<S: Simd>(&self, simd: S, rays: &Rays) -> u32 {
        let mut unoccluded = rays.active;
        let packet = Packet::new(simd, rays);
        let mut stack = [StackEntry { link: 0, rays: 0 }; STACK];
        stack[0] = StackEntry { link: 0, rays: unoccluded };
        let mut size = 1;
        while size > 0 {
            size -= 1;
            let StackEntry { link, rays: entered } = stack[size % STACK];
            let live = entered & unoccluded;
            if live == 0 {
                continue;
            }
            if link & LEAF != 0 {
                let first = ((link & !LEAF) >> COUNT_BITS) as usize;
                let count = (link % (1 << COUNT_BITS)) as usize;
                for triangle in &self.bvh.triangles[first..first + count] {
                    unoccluded &= !packet.meets_triangle(&self.scene, triangle, live);
                }
                if unoccluded == 0 {
                    break;
                }
            } else {
                let node = &self.bvh.nodes[link as usize];
                for child in 0..4 {
                    // Written whether or not it is kept: a branch here would often be mispredicted.
                    let met = packet.meets_box(node, child) & live;
                    stack[size % STACK] = StackEntry { link: node.links[child], rays: met };
                    size += usize::from(met != 0);
                }
            }
        }
        unoccluded
    }
}
