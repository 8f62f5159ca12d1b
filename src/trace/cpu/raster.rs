//! What the camera sees. It is orthographic and its samples lie on grids, so no ray is needed.
//!
//! A depth buffer is made of *blocks* of 4 x 4 sample points, and one SIMD operation draws one triangle into one
//! block. So the work is finding the blocks that a triangle can touch, and there are two ways.
//!
//! Most triangles are about a pixel in size, and their box lies within 2 x 2 blocks. Loops that short are mispredicted
//! every time. So each of the four *slots* is tested for all sixteen triangles of a chunk at once, which gives one word
//! with a bit for each block to visit, and one loop then visits them in the triangles' order:
//!
//! ```text
//!   ┌───┬───┐
//!   │ 0 │ 1 │      visits:  … │ 3 2 1 0 │ 3 2 1 0 │ 3 2 1 0 │
//!   ├───┼───┤                  triangle 2  triangle 1  triangle 0
//!   │ 2 │ 3 │
//!   └───┴───┘
//! ```
//!
//! A larger triangle has only its bit 0 set. When its turn comes, its blocks are tested 8 x 8 at a time.
//!
//! Either way, a block is ruled out if its most favourable sample point is outside one of the triangle's edges, which
//! are Pineda's edge functions ("A Parallel Algorithm for Polygon Rasterization", 1988).

use super::texture;
use crate::picture::Rect;
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::sampling::{BACK_FACE_BIAS, DEPTH_TIE, flag};
use crate::trace::view::{Projected, View};
use fearless_simd::i32x16;
use std::ops::Range;

/// The column and row of each lane in two rows of eight.
const EIGHT_ACROSS: [f32; 16] = [0., 1., 2., 3., 4., 5., 6., 7., 0., 1., 2., 3., 4., 5., 6., 7.];
const TWO_DOWN: [f32; 16] = [0., 0., 0., 0., 0., 0., 0., 0., 1., 1., 1., 1., 1., 1., 1., 1.];
/// A triangle whose slack adds up to this much of its barycentrics is seen edge-on.
const EDGE_ON: f32 = 2.0;

/// The nearest hit at each of 4 x 4 sample points. The rest is stale where `depth` is infinite.
#[repr(C, align(64))]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Block {
    pub depth: [f32; 16],
    pub sample: [u32; 16],
    pub u: [f32; 16],
    pub v: [f32; 16],
}

/// Blocks over a tile, with a sample point every `spacing` pixels.
#[derive(Default)]
pub struct DepthBuffer {
    blocks: Vec<Block>,
    columns: usize,
    rows: usize,
    spacing: f32,
    /// The first sample point.
    x: f32,
    y: f32,
}

/// Sixteen triangles as linear functions of the screen position, from their first corners.
pub struct TriangleSetup {
    x: [f32; 16],
    y: [f32; 16],
    /// The gradients of the barycentrics.
    u_x: [f32; 16],
    u_y: [f32; 16],
    v_x: [f32; 16],
    v_y: [f32; 16],
    /// The bounds of u, v and u + v: 0, 0 and 1, widened by the slack.
    least_u: [f32; 16],
    least_v: [f32; 16],
    most_sum: [f32; 16],
    depth: [f32; 16],
    depth_u: [f32; 16],
    depth_v: [f32; 16],
    /// What a sample on each records.
    samples: [u32; 16],
    /// The triangles that are neither seen edge-on nor the far side of a solid.
    pub visible: u32,
}

impl TriangleSetup {
    #[inline(always)]
    pub fn new<S: Simd>(projected: &Projected<S>, view: &View, two_sided: u32, samples: Words<S>) -> Self {
        let [a, b, c] = projected.corners;
        let [ab_x, ab_y] = [b.x - a.x, b.y - a.y];
        let [ac_x, ac_y] = [c.x - a.x, c.y - a.y];
        let area = ab_x * ac_y - ab_y * ac_x;
        let per_area = area.recip();
        // Positive for a front, and negative for a back.
        let facing = area * view.handedness;
        let widen = per_area.abs() * view.slack;
        let slack_u = (ac_x.abs() + ac_y.abs()) * widen;
        let slack_v = (ab_x.abs() + ab_y.abs()) * widen;
        let slack_sum = ((ab_x - ac_x).abs() + (ab_y - ac_y).abs()) * widen;
        Self {
            x: a.x.to_array(),
            y: a.y.to_array(),
            u_x: (ac_y * per_area).to_array(),
            u_y: (-ac_x * per_area).to_array(),
            v_x: (-ab_y * per_area).to_array(),
            v_y: (ab_x * per_area).to_array(),
            least_u: (-slack_u).to_array(),
            least_v: (-slack_v).to_array(),
            most_sum: (slack_sum + 1.0).to_array(),
            depth: facing.simd_lt(0.0).select(a.z + BACK_FACE_BIAS, a.z).to_array(),
            depth_u: (b.z - a.z).to_array(),
            depth_v: (c.z - a.z).to_array(),
            samples: samples.to_array(),
            visible: bits((slack_u + slack_v + slack_sum).simd_lt(EDGE_ON)) & (two_sided | bits(facing.simd_gt(0.0))),
        }
    }
}

/// The first and last column and row of sample points in the boxes of sixteen triangles.
#[derive(Clone, Copy)]
pub struct PointRanges<S: Simd> {
    left: Floats<S>,
    right: Floats<S>,
    top: Floats<S>,
    bottom: Floats<S>,
    /// The triangles that have any.
    pub any: u32,
}

/// One edge of a triangle, as a function of a block's first sample point. It is the value at the block's most
/// favourable point, and negative if all of the block is outside.
#[derive(Clone, Copy)]
struct BlockEdge {
    along_x: f32,
    along_y: f32,
    constant: f32,
}

#[inline(always)]
fn whole<S: Simd>(values: Floats<S>) -> [i32; 16] {
    values.to_int::<i32x16<S>>().to_array()
}

/// Moves bit `i` to bit `4 i`.
#[inline(always)]
fn spread(lanes: u32) -> u64 {
    const OF_BYTE: [u32; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            table[byte] = table[byte / 2] << 4 | byte as u32 & 1;
            byte += 1;
        }
        table
    };
    u64::from(OF_BYTE[lanes as usize & 255]) | u64::from(OF_BYTE[lanes as usize >> 8 & 255]) << 32
}

impl Block {
    /// Draws the triangle in `lane` over its sample points, which are at `x` and `y`.
    #[inline(always)]
    fn draw<S: Simd>(&mut self, scene: &FlatScene, setup: &TriangleSetup, lane: usize, x: Floats<S>, y: Floats<S>) {
        let simd = x.simd;
        let sample = setup.samples[lane];
        let dx = x - setup.x[lane];
        let dy = y - setup.y[lane];
        let u = dx.mul_add(setup.u_x[lane], dy * setup.u_y[lane]);
        let v = dx.mul_add(setup.v_x[lane], dy * setup.v_y[lane]);
        let depth = v.mul_add(setup.depth_v[lane], u.mul_add(setup.depth_u[lane], setup.depth[lane]));
        let old_depth = load(simd, &self.depth);
        let inside =
            u.simd_ge(setup.least_u[lane]) & v.simd_ge(setup.least_v[lane]) & (u + v).simd_le(setup.most_sum[lane]);
        let mut hit = inside & (depth + DEPTH_TIE).simd_lt(old_depth);
        if sample & flag::CUT_OUT != 0 && hit.any_true() {
            hit &= !mask(simd, texture::holes(scene, sample >> flag::SAMPLE_SHIFT, u, v));
        }
        if is_narrow::<S>() && !hit.any_true() {
            return;
        }
        self.depth = hit.select(depth, old_depth).to_array();
        self.sample = hit.select(Words::splat(simd, sample), Words::load_array_ref(simd, &self.sample)).to_array();
        // What is not drawn is never shaded.
        if sample & (flag::MASK | flag::GHOST) == 0 {
            self.u = hit.select(u, load(simd, &self.u)).to_array();
            self.v = hit.select(v, load(simd, &self.v)).to_array();
        }
    }
}

impl DepthBuffer {
    /// Clears it, and lays it over `tile`.
    pub fn reset(&mut self, tile: Rect, pixels_per_block: usize) {
        self.columns = tile.width.div_ceil(pixels_per_block);
        self.rows = tile.height.div_ceil(pixels_per_block);
        self.spacing = pixels_per_block as f32 / 4.0;
        self.x = tile.x as f32 + self.spacing / 2.0;
        self.y = tile.y as f32 + self.spacing / 2.0;
        let count = self.columns * self.rows;
        if self.blocks.len() < count {
            self.blocks.resize(count, bytemuck::Zeroable::zeroed());
        }
        for block in &mut self.blocks[..count] {
            block.depth = [f32::INFINITY; 16];
        }
    }

    #[inline(always)]
    pub fn block(&self, column: usize, row: usize) -> &Block {
        &self.blocks[row * self.columns + column]
    }

    #[inline(always)]
    pub fn points_in_boxes<S: Simd>(&self, projected: &Projected<S>) -> PointRanges<S> {
        let points_per_pixel = 1.0 / self.spacing;
        let left = ((projected.left - self.x) * points_per_pixel).ceil().max(0.0);
        let right = ((projected.right - self.x) * points_per_pixel).floor().min((4 * self.columns - 1) as f32);
        let top = ((projected.top - self.y) * points_per_pixel).ceil().max(0.0);
        let bottom = ((projected.bottom - self.y) * points_per_pixel).floor().min((4 * self.rows - 1) as f32);
        PointRanges { left, right, top, bottom, any: bits(left.simd_le(right) & top.simd_le(bottom)) }
    }

    /// The sample points of the first block.
    #[inline(always)]
    fn first_points<S: Simd>(&self, simd: S) -> [Floats<S>; 2] {
        [load(simd, &COLUMNS).mul_add(self.spacing, self.x), load(simd, &ROWS).mul_add(self.spacing, self.y)]
    }

    /// Draws the `wanted` triangles of a chunk, in order.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, scene: &FlatScene, setup: &TriangleSetup, ranges: &PointRanges<S>, wanted: u32) {
        let wanted = wanted & ranges.any;
        if wanted == 0 {
            return;
        }
        let simd = ranges.left.simd;
        // The block of slot 0, and the first sample point past it.
        let column = (ranges.left * 0.25).floor();
        let row = (ranges.top * 0.25).floor();
        let next = [column.mul_add(4.0, 4.0), row.mul_add(4.0, 4.0)];
        let large = bits(ranges.right.simd_ge(next[0] + 4.0) | ranges.bottom.simd_ge(next[1] + 4.0)) & wanted;
        let mut visits = spread(large) | self.slots_to_visit(setup, ranges, next, wanted & !large);

        let block_size = 4.0 * self.spacing;
        let [xs, ys] = self.first_points(simd);
        let slot_xs = [xs, xs + block_size];
        let slot_ys = [ys, ys + block_size];
        let slot_blocks = [0, 1, self.columns, self.columns + 1];
        let shift_x = (column * block_size).to_array();
        let shift_y = (row * block_size).to_array();
        let first_block = whole(row.mul_add(self.columns as f32, column));
        let [first_column, last_column] = [whole(column), whole(ranges.right * 0.25)];
        let [first_row, last_row] = [whole(row), whole(ranges.bottom * 0.25)];
        while visits != 0 {
            let lane = visits.trailing_zeros() as usize / 4 % 16;
            let slot = visits.trailing_zeros() as usize % 4;
            visits &= visits - 1;
            if large >> lane & 1 == 0 {
                let block = &mut self.blocks[first_block[lane] as usize + slot_blocks[slot]];
                block.draw(scene, setup, lane, slot_xs[slot % 2] + shift_x[lane], slot_ys[slot / 2] + shift_y[lane]);
            } else {
                let columns = first_column[lane]..last_column[lane] + 1;
                let rows = first_row[lane]..last_row[lane] + 1;
                self.draw_large(simd, scene, setup, lane, columns, rows);
            }
        }
    }

    /// Four bits for each of the `small` triangles: the slots that it can touch.
    #[inline(always)]
    fn slots_to_visit<S: Simd>(
        &self,
        setup: &TriangleSetup,
        ranges: &PointRanges<S>,
        [next_x, next_y]: [Floats<S>; 2],
        small: u32,
    ) -> u64 {
        let PointRanges { left, right, top, bottom, .. } = *ranges;
        let simd = left.simd;
        let from_x = -load(simd, &setup.x) + self.x;
        let from_y = -load(simd, &setup.y) + self.y;
        let along_x = [load(simd, &setup.u_x), load(simd, &setup.v_x)];
        let along_y = [load(simd, &setup.u_y), load(simd, &setup.v_y)];
        let of_column = [
            self.most_added(along_x, from_x, left, right.min(next_x - 1.0)),
            self.most_added(along_x, from_x, next_x, right),
        ];
        let of_row = [
            self.most_added(along_y, from_y, top, bottom.min(next_y - 1.0)),
            self.most_added(along_y, from_y, next_y, bottom),
        ];
        // Twice the slack, so that rounding cannot rule out a block that would have been drawn.
        let least_u = load(simd, &setup.least_u) * 2.0;
        let least_v = load(simd, &setup.least_v) * 2.0;
        let least_w = load(simd, &setup.most_sum).mul_add(-2.0, 1.0);
        let reaches_column = [u32::MAX, bits(right.simd_ge(next_x))];
        let reaches_row = [u32::MAX, bits(bottom.simd_ge(next_y))];

        let mut visits = 0;
        for slot in 0..4 {
            let x = &of_column[slot % 2];
            let y = &of_row[slot / 2];
            let may_touch =
                (x[0] + y[0]).simd_ge(least_u) & (x[1] + y[1]).simd_ge(least_v) & (x[2] + y[2]).simd_ge(least_w);
            visits |= spread(bits(may_touch) & reaches_column[slot % 2] & reaches_row[slot / 2] & small) << slot;
        }
        visits
    }

    /// The most that one axis adds to u, v and −(u + v) between its sample points `first` and `last`. `origin` is point
    /// 0, from each triangle's first corner.
    #[inline(always)]
    fn most_added<S: Simd>(
        &self,
        [u, v]: [Floats<S>; 2],
        origin: Floats<S>,
        first: Floats<S>,
        last: Floats<S>,
    ) -> [Floats<S>; 3] {
        let first = first.mul_add(self.spacing, origin);
        let last = last.mul_add(self.spacing, origin);
        let w = -u - v;
        [(u * first).max(u * last), (v * first).max(v * last), (w * first).max(w * last)]
    }

    /// Draws the triangle in `lane`, whose box has these blocks.
    #[inline(always)]
    fn draw_large<S: Simd>(
        &mut self,
        simd: S,
        scene: &FlatScene,
        setup: &TriangleSetup,
        lane: usize,
        columns: Range<i32>,
        rows: Range<i32>,
    ) {
        let block_size = 4.0 * self.spacing;
        let [xs, ys] = self.first_points(simd);
        let edges = self.block_edges(setup, lane);
        for top in rows.clone().step_by(8) {
            for left in columns.clone().step_by(8) {
                // A bit for each of 8 x 8 blocks, found two rows at a time.
                let column = load(simd, &EIGHT_ACROSS) + left as f32;
                let dx = column.mul_add(block_size, self.x - setup.x[lane]);
                let in_columns = column.simd_lt(columns.end as f32);
                let mut visits = 0;
                for pair in 0..4 {
                    let row = load(simd, &TWO_DOWN) + (top + 2 * pair) as f32;
                    let dy = row.mul_add(block_size, self.y - setup.y[lane]);
                    let mut may_touch = in_columns & row.simd_lt(rows.end as f32);
                    for edge in edges {
                        may_touch &= dy.mul_add(edge.along_y, dx.mul_add(edge.along_x, edge.constant)).simd_ge(0.0);
                    }
                    visits |= u64::from(bits(may_touch)) << (16 * pair);
                }

                let first_x = xs + left as f32 * block_size;
                let first_y = ys + top as f32 * block_size;
                let blocks = &mut self.blocks[top as usize * self.columns + left as usize..];
                while visits != 0 {
                    let across = visits.trailing_zeros() as usize % 8;
                    let down = visits.trailing_zeros() as usize / 8 % 8;
                    visits &= visits - 1;
                    // The table spares a conversion to float.
                    let x = splat(simd, EIGHT_ACROSS[across]).mul_add(block_size, first_x);
                    let y = splat(simd, EIGHT_ACROSS[down]).mul_add(block_size, first_y);
                    blocks[down * self.columns + across].draw(scene, setup, lane, x, y);
                }
            }
        }
    }

    /// With twice the slack, as for small triangles.
    #[inline(always)]
    fn block_edges(&self, setup: &TriangleSetup, lane: usize) -> [BlockEdge; 3] {
        let to_last_point = 3.0 * self.spacing;
        let edge = |along_x: f32, along_y: f32, margin: f32| BlockEdge {
            along_x,
            along_y,
            constant: margin + to_last_point * (along_x.max(0.0) + along_y.max(0.0)),
        };
        let [u_x, u_y, v_x, v_y] = [setup.u_x[lane], setup.u_y[lane], setup.v_x[lane], setup.v_y[lane]];
        [
            edge(u_x, u_y, -2.0 * setup.least_u[lane]),
            edge(v_x, v_y, -2.0 * setup.least_v[lane]),
            edge(-u_x - v_x, -u_y - v_y, 2.0 * setup.most_sum[lane] - 1.0),
        ]
    }
}
