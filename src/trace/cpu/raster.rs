//! What the camera sees. It is orthographic and its samples lie on grids, so no ray is needed.

use super::texture;
use crate::scene::Rect;
use crate::trace::chunk::Projected;
use crate::trace::lanes::*;
use crate::trace::sampling::{BACK_FACE_BIAS, DEPTH_TIE, flag};
use crate::trace::stage::Stage;
use fearless_simd::i32x16;
use std::ops::Range;

/// The column and row of each lane in two rows of eight.
const EIGHT_ACROSS: [f32; 16] = [0., 1., 2., 3., 4., 5., 6., 7., 0., 1., 2., 3., 4., 5., 6., 7.];
const TWO_DOWN: [f32; 16] = [0., 0., 0., 0., 0., 0., 0., 0., 1., 1., 1., 1., 1., 1., 1., 1.];

/// The nearest hit at each of 4 x 4 sample points. The rest is stale where `depth` is infinite.
#[repr(C, align(64))]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Block {
    pub depth: [f32; 16],
    pub sample: [u32; 16],
    pub u: [f32; 16],
    pub v: [f32; 16],
}

/// A depth buffer over a tile, with a sample point every `spacing` pixels.
#[derive(Default)]
pub struct Grid {
    pub blocks: Vec<Block>,
    pub columns: usize,
    rows: usize,
    spacing: f32,
    /// The first sample point.
    x: f32,
    y: f32,
}

/// Sixteen triangles as linear functions of the screen position, from their first corners.
pub struct Setup {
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
    /// The triangles that are neither seen edge-on nor the far side of a solid.
    pub visible: u32,
}

impl Setup {
    #[inline(always)]
    pub fn new<S: Simd>(seen: &Projected<S>, slack: f32, open: u32) -> Self {
        let [a, b, c] = seen.corners;
        let (bx, by, cx, cy) = (b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y);
        let area = bx * cy - by * cx;
        let per_area = area.recip();
        let widen = per_area.abs() * slack;
        let (slack_u, slack_v) = ((cx.abs() + cy.abs()) * widen, (bx.abs() + by.abs()) * widen);
        let slack_sum = ((bx - cx).abs() + (by - cy).abs()) * widen;
        Self {
            x: a.x.to_array(),
            y: a.y.to_array(),
            u_x: (cy * per_area).to_array(),
            u_y: (-cx * per_area).to_array(),
            v_x: (-by * per_area).to_array(),
            v_y: (bx * per_area).to_array(),
            least_u: (-slack_u).to_array(),
            least_v: (-slack_v).to_array(),
            most_sum: (slack_sum + 1.0).to_array(),
            depth: area.simd_lt(0.0).select(a.z + BACK_FACE_BIAS, a.z).to_array(),
            depth_u: (b.z - a.z).to_array(),
            depth_v: (c.z - a.z).to_array(),
            visible: bits((slack_u + slack_v + slack_sum).simd_lt(2.0)) & (open | bits(area.simd_gt(0.0))),
        }
    }
}

/// Columns and rows of sample points, for sixteen triangles.
#[derive(Clone, Copy)]
pub struct Reach<S: Simd> {
    left: Floats<S>,
    right: Floats<S>,
    top: Floats<S>,
    bottom: Floats<S>,
    /// The triangles that have any.
    pub any: u32,
}

#[inline(always)]
fn whole<S: Simd>(values: Floats<S>) -> [i32; 16] {
    values.to_int::<i32x16<S>>().to_array()
}

/// Moves bit `i` to bit `4 i`.
#[inline(always)]
fn spread(lanes: u32) -> u64 {
    const BYTES: [u32; 256] = {
        let (mut table, mut byte) = ([0; 256], 1);
        while byte < 256 {
            table[byte] = table[byte / 2] << 4 | byte as u32 & 1;
            byte += 1;
        }
        table
    };
    u64::from(BYTES[lanes as usize & 255]) | u64::from(BYTES[lanes as usize >> 8 & 255]) << 32
}

impl Block {
    /// Draws triangle `i` over its sample points, which are at `x` and `y`.
    #[inline(always)]
    fn cover<S: Simd>(&mut self, stage: &Stage, t: &Setup, i: usize, sample: u32, x: Floats<S>, y: Floats<S>) {
        let (simd, dx, dy) = (x.simd, x - t.x[i], y - t.y[i]);
        let (u, v) = (dx.mul_add(t.u_x[i], dy * t.u_y[i]), dx.mul_add(t.v_x[i], dy * t.v_y[i]));
        let depth = v.mul_add(t.depth_v[i], u.mul_add(t.depth_u[i], t.depth[i]));
        let old = load(simd, &self.depth);
        let inside = u.simd_ge(t.least_u[i]) & v.simd_ge(t.least_v[i]) & (u + v).simd_le(t.most_sum[i]);
        let mut hit = inside & (depth + DEPTH_TIE).simd_lt(old);
        if sample & flag::CUT_OUT != 0 && hit.any_true() {
            hit &= !mask(simd, texture::holes(stage, sample >> flag::SAMPLE_SHIFT, u, v));
        }
        self.depth = hit.select(depth, old).to_array();
        self.sample = hit.select(Words::splat(simd, sample), Words::load_array_ref(simd, &self.sample)).to_array();
        if sample & (flag::MASK | flag::GHOST) == 0 {
            self.u = hit.select(u, load(simd, &self.u)).to_array();
            self.v = hit.select(v, load(simd, &self.v)).to_array();
        }
    }
}

impl Grid {
    /// Clears the grid, and lays it over `tile`.
    pub fn reset(&mut self, tile: Rect, pixels_per_block: usize) {
        (self.columns, self.rows) = (tile.width.div_ceil(pixels_per_block), tile.height.div_ceil(pixels_per_block));
        self.spacing = pixels_per_block as f32 / 4.0;
        (self.x, self.y) = (tile.x as f32 + self.spacing / 2.0, tile.y as f32 + self.spacing / 2.0);
        let count = self.columns * self.rows;
        if self.blocks.len() < count {
            self.blocks.resize(count, bytemuck::Zeroable::zeroed());
        }
        for block in &mut self.blocks[..count] {
            block.depth = [f32::INFINITY; 16];
        }
    }

    /// The sample points in each triangle's box.
    #[inline(always)]
    pub fn reach<S: Simd>(&self, seen: &Projected<S>) -> Reach<S> {
        let rate = 1.0 / self.spacing;
        let left = ((seen.left - self.x) * rate).ceil().max(0.0);
        let right = ((seen.right - self.x) * rate).floor().min((4 * self.columns - 1) as f32);
        let top = ((seen.top - self.y) * rate).ceil().max(0.0);
        let bottom = ((seen.bottom - self.y) * rate).floor().min((4 * self.rows - 1) as f32);
        Reach { left, right, top, bottom, any: bits(left.simd_le(right) & top.simd_le(bottom)) }
    }

    /// Draws the `wanted` triangles of a chunk, in order.
    ///
    /// Most touch at most 2 x 2 blocks. Loops that short are mispredicted every time, so the blocks that such
    /// triangles can cover are found for all sixteen at once, and then drawn in one loop.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, stage: &Stage, t: &Setup, samples: &[u32; 16], reach: &Reach<S>, wanted: u32) {
        let wanted = wanted & reach.any;
        if wanted == 0 {
            return;
        }
        let Reach { left, right, top, bottom, .. } = *reach;
        let simd = left.simd;
        let (column, row) = ((left * 0.25).floor(), (top * 0.25).floor());
        let (next_x, next_y) = (column.mul_add(4.0, 4.0), row.mul_add(4.0, 4.0));
        let large = bits(right.simd_ge(next_x + 4.0) | bottom.simd_ge(next_y + 4.0)) & wanted;

        let (from_x, from_y) = (-load(simd, &t.x) + self.x, -load(simd, &t.y) + self.y);
        let (u_x, u_y, v_x, v_y) = (load(simd, &t.u_x), load(simd, &t.u_y), load(simd, &t.v_x), load(simd, &t.v_y));
        let across = [
            self.extremes(u_x, v_x, from_x, left, right.min(next_x - 1.0)),
            self.extremes(u_x, v_x, from_x, next_x, right),
        ];
        let down = [
            self.extremes(u_y, v_y, from_y, top, bottom.min(next_y - 1.0)),
            self.extremes(u_y, v_y, from_y, next_y, bottom),
        ];
        // Twice the slack, so that rounding cannot rule out a block that would have been drawn.
        let least =
            [load(simd, &t.least_u) * 2.0, load(simd, &t.least_v) * 2.0, load(simd, &t.most_sum).mul_add(-2.0, 1.0)];
        let (wide, tall) = ([u32::MAX, bits(right.simd_ge(next_x))], [u32::MAX, bits(bottom.simd_ge(next_y))]);
        let mut visits = spread(large);
        for slot in 0..4 {
            let (x, y) = (&across[slot % 2], &down[slot / 2]);
            let near =
                (x[0] + y[0]).simd_ge(least[0]) & (x[1] + y[1]).simd_ge(least[1]) & (x[2] + y[2]).simd_ge(least[2]);
            visits |= spread(bits(near) & wide[slot % 2] & tall[slot / 2] & wanted & !large) << slot;
        }

        let step = 4.0 * self.spacing;
        let xs = load(simd, &COLUMNS).mul_add(self.spacing, self.x);
        let ys = load(simd, &ROWS).mul_add(self.spacing, self.y);
        let (slot_xs, slot_ys) = ([xs, xs + step], [ys, ys + step]);
        let (shift_x, shift_y) = ((column * step).to_array(), (row * step).to_array());
        let first_block = whole(row.mul_add(self.columns as f32, column));
        let corners = [whole(column), whole(row), whole(right * 0.25), whole(bottom * 0.25)];
        let slot_blocks = [0, 1, self.columns, self.columns + 1];
        while visits != 0 {
            let (i, slot) = (visits.trailing_zeros() as usize / 4 % 16, visits.trailing_zeros() as usize % 4);
            visits &= visits - 1;
            if large >> i & 1 == 0 {
                let block = &mut self.blocks[first_block[i] as usize + slot_blocks[slot]];
                block.cover(stage, t, i, samples[i], slot_xs[slot % 2] + shift_x[i], slot_ys[slot / 2] + shift_y[i]);
                continue;
            }
            let [first_column, first_row, last_column, last_row] = &corners;
            let (columns, rows) = (first_column[i]..last_column[i] + 1, first_row[i]..last_row[i] + 1);
            self.draw_large(simd, stage, t, i, samples[i], columns, rows);
        }
    }

    /// Draws triangle `i` within these blocks, finding those that it can touch 8 x 8 at a time.
    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    fn draw_large<S: Simd>(
        &mut self,
        simd: S,
        stage: &Stage,
        t: &Setup,
        i: usize,
        sample: u32,
        columns: Range<i32>,
        rows: Range<i32>,
    ) {
        let (step, reach) = (4.0 * self.spacing, 3.0 * self.spacing);
        let xs = load(simd, &COLUMNS).mul_add(self.spacing, self.x);
        let ys = load(simd, &ROWS).mul_add(self.spacing, self.y);
        // Each edge as a function of a block's first sample, at the block's most favourable one.
        let edge = |x: f32, y: f32, margin: f32| (x, y, margin + reach * (x.max(0.0) + y.max(0.0)));
        let edges = [
            edge(t.u_x[i], t.u_y[i], -2.0 * t.least_u[i]),
            edge(t.v_x[i], t.v_y[i], -2.0 * t.least_v[i]),
            edge(-t.u_x[i] - t.v_x[i], -t.u_y[i] - t.v_y[i], 2.0 * t.most_sum[i] - 1.0),
        ];
        for top in rows.clone().step_by(8) {
            for left in columns.clone().step_by(8) {
                let column = load(simd, &EIGHT_ACROSS) + left as f32;
                let (dx, in_box) = (column.mul_add(step, self.x - t.x[i]), column.simd_lt(columns.end as f32));
                let mut visits = 0;
                for pair in 0..4 {
                    let row = load(simd, &TWO_DOWN) + (top + 2 * pair) as f32;
                    let (dy, mut near) = (row.mul_add(step, self.y - t.y[i]), in_box & row.simd_lt(rows.end as f32));
                    for (along_x, along_y, margin) in edges {
                        near &= dy.mul_add(along_y, dx.mul_add(along_x, margin)).simd_ge(0.0);
                    }
                    visits |= u64::from(bits(near)) << (16 * pair);
                }
                let (x, y) = (xs + left as f32 * step, ys + top as f32 * step);
                let blocks = &mut self.blocks[top as usize * self.columns + left as usize..];
                while visits != 0 {
                    let (across, down) =
                        (visits.trailing_zeros() as usize % 8, visits.trailing_zeros() as usize / 8 % 8);
                    visits &= visits - 1;
                    let (x, y) = (
                        splat(simd, EIGHT_ACROSS[across]).mul_add(step, x),
                        splat(simd, EIGHT_ACROSS[down]).mul_add(step, y),
                    );
                    blocks[down * self.columns + across].cover(stage, t, i, sample, x, y);
                }
            }
        }
    }

    /// The most that one axis adds to u, v and −(u + v) between two of its sample points.
    #[inline(always)]
    fn extremes<S: Simd>(
        &self,
        u: Floats<S>,
        v: Floats<S>,
        origin: Floats<S>,
        first: Floats<S>,
        last: Floats<S>,
    ) -> [Floats<S>; 3] {
        let (first, last, w) = (first.mul_add(self.spacing, origin), last.mul_add(self.spacing, origin), -u - v);
        [(u * first).max(u * last), (v * first).max(v * last), (w * first).max(w * last)]
    }
}
