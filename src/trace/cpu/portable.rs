//! The caster that needs nothing installed: packets of sixteen rays through the GPU's hierarchy.

use super::caster::{Caster, Rays};
use super::texture;
use crate::trace::bvh::{Bvh, COUNT_BITS, LEAF};
use crate::trace::lanes::*;
use crate::trace::sampling::flag;
use crate::trace::stage::Stage;
use fearless_simd::{Level, dispatch};
use std::sync::Arc;

const STACK: usize = 64;

pub struct Portable {
    bvh: Bvh,
    stage: Arc<Stage>,
    level: Level,
}

impl Caster for Portable {
    fn occluded(&self, rays: &Rays) -> u32 {
        rays.active & !self.open_below(0, rays, rays.active)
    }
}

#[inline(always)]
fn safe_recip<S: Simd>(value: Floats<S>) -> Floats<S> {
    value.abs().max(1e-12).copysign(value).recip()
}

impl Portable {
    pub fn new(stage: &Arc<Stage>) -> Self {
        Self { bvh: Bvh::new(stage), stage: stage.clone(), level: Level::new() }
    }

    /// Those of the `open` rays that nothing below node `root` blocks.
    fn open_below(&self, root: u32, rays: &Rays, open: u32) -> u32 {
        dispatch!(self.level, simd => self.traverse(simd, root, rays, open))
    }

    #[inline(always)]
    fn traverse<S: Simd>(&self, simd: S, root: u32, rays: &Rays, mut open: u32) -> u32 {
        let (origin, direction) = (Vectors::load(simd, &rays.origin), Vectors::load(simd, &rays.direction));
        let moment = origin.cross(direction);
        let rate = [safe_recip(direction.x), safe_recip(direction.y), safe_recip(direction.z)];
        let start = [-origin.x * rate[0], -origin.y * rate[1], -origin.z * rate[2]];
        let speed = [rate[0].abs(), rate[1].abs(), rate[2].abs()];

        // Each entry is a link, and the rays that met its box.
        let mut stack = [(0u32, 0u32); STACK];
        stack[0] = (root, open);
        let mut size = 1;
        while size > 0 {
            size -= 1;
            let (link, entered) = stack[size % STACK];
            let live = entered & open;
            if live == 0 {
                continue;
            }
            if link & LEAF != 0 {
                let first = ((link & !LEAF) >> COUNT_BITS) as usize;
                for blocker in &self.bvh.blockers[first..first + (link % (1 << COUNT_BITS)) as usize] {
                    let ahead = bits(origin.dot_add(blocker.facing, blocker.offset).simd_gt(0.0)) & live;
                    let w = direction.dot_add(blocker.moments[0], moment.dot_add(blocker.edges[0], 0.0));
                    let u = direction.dot_add(blocker.moments[1], moment.dot_add(blocker.edges[1], 0.0));
                    let v = direction.dot_add(blocker.moments[2], moment.dot_add(blocker.edges[2], 0.0));
                    let sum = w + u + v;
                    let mut hit =
                        ahead & bits(w.max(u).max(v).simd_le(blocker.slack) & sum.simd_lt(-4.0 * blocker.slack));
                    if blocker.sample & flag::CUT_OUT != 0 && hit != 0 {
                        hit &= !texture::holes(&self.stage, blocker.sample >> flag::SAMPLE_SHIFT, u / sum, v / sum);
                    }
                    open &= !hit;
                }
                if open == 0 {
                    break;
                }
            } else if size + 4 > STACK {
                open &= !live | self.open_below(link, rays, live);
            } else {
                let node = &self.bvh.nodes[link as usize];
                for child in 0..4 {
                    let (mut near, mut far) = (splat(simd, 0.0), splat(simd, 0.0));
                    for axis in 0..3 {
                        let middle = rate[axis].mul_add(node.centre[axis][child], start[axis]);
                        let leave = speed[axis].mul_add(node.reach[axis][child], middle);
                        near = near.max((-speed[axis]).mul_add(node.reach[axis][child], middle));
                        far = if axis == 0 { leave } else { far.min(leave) };
                    }
                    // Written whether or not it is kept: a branch here would often be mispredicted.
                    let met = bits(near.simd_le(far)) & live;
                    stack[size % STACK] = (node.links[child], met);
                    size += usize::from(met != 0);
                }
            }
        }
        open
    }
}
