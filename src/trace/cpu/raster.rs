//! What the camera sees. It is orthographic and its samples lie on grids, so no ray is needed.

use super::texture;
use crate::scene::Rect;
use crate::trace::chunk::Projected;
use crate::trace::lanes::*;
use crate::trace::sampling::{BACK_FACE_BIAS, DEPTH_TIE, flag};
use crate::trace::stage::Stage;
use fearless_simd::i32x16;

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
    /// The triangles that are not seen edge-on.
    pub visible: u32,
}

impl Setup {
    #[inline(always)]
    pub fn new<S: Simd>(seen: &Projected<S>, slack: f32) -> Self {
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
            visible: bits((slack_u + slack_v + slack_sum).simd_lt(2.0)),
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

    /// The blocks that each triangle's box touches, and the triangles whose box holds a sample point.
    #[inline(always)]
    pub fn reach<S: Simd>(&self, seen: &Projected<S>) -> ([[i32; 16]; 4], u32) {
        let rate = 1.0 / self.spacing;
        let left = ((seen.left - self.x) * rate).ceil().max(0.0);
        let right = ((seen.right - self.x) * rate).floor().min((4 * self.columns - 1) as f32);
        let top = ((seen.top - self.y) * rate).ceil().max(0.0);
        let bottom = ((seen.bottom - self.y) * rate).floor().min((4 * self.rows - 1) as f32);
        let blocks = [
            (left.to_int::<i32x16<S>>() >> 2).to_array(),
            (right.to_int::<i32x16<S>>() >> 2).to_array(),
            (top.to_int::<i32x16<S>>() >> 2).to_array(),
            (bottom.to_int::<i32x16<S>>() >> 2).to_array(),
        ];
        (blocks, bits(left.simd_le(right) & top.simd_le(bottom)))
    }

    /// Draws the `wanted` triangles of a chunk, in order.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        stage: &Stage,
        t: &Setup,
        samples: &[u32; 16],
        blocks: &[[i32; 16]; 4],
        wanted: u32,
    ) {
        let step = 4.0 * self.spacing;
        let xs = load(simd, &COLUMNS).mul_add(self.spacing, self.x);
        let ys = load(simd, &ROWS).mul_add(self.spacing, self.y);
        for i in Each(wanted) {
            let sample = samples[i];
            for row in blocks[2][i]..blocks[3][i] + 1 {
                let dy = ys + row as f32 * step - t.y[i];
                let (row_u, row_v) = (dy * t.u_y[i], dy * t.v_y[i]);
                let (mut first, mut last) = (blocks[0][i], blocks[1][i]);
                if last - first > 5 {
                    let (from, to) = self.span(t, i, row);
                    (first, last) = (first.max(from), last.min(to));
                }
                for column in first..last + 1 {
                    let dx = xs + column as f32 * step - t.x[i];
                    let (u, v) = (dx.mul_add(t.u_x[i], row_u), dx.mul_add(t.v_x[i], row_v));
                    let depth = v.mul_add(t.depth_v[i], u.mul_add(t.depth_u[i], t.depth[i]));
                    let block = &mut self.blocks[row as usize * self.columns + column as usize];
                    let old = load(simd, &block.depth);
                    let mut hit = u.simd_ge(t.least_u[i])
                        & v.simd_ge(t.least_v[i])
                        & (u + v).simd_le(t.most_sum[i])
                        & (depth + DEPTH_TIE).simd_lt(old);
                    if sample & flag::CUT_OUT != 0 && hit.any_true() {
                        hit &= !mask(simd, texture::holes(stage, sample >> flag::SAMPLE_SHIFT, u, v));
                    }
                    block.depth = hit.select(depth, old).to_array();
                    block.sample =
                        hit.select(Words::splat(simd, sample), Words::load_array_ref(simd, &block.sample)).to_array();
                    if sample & (flag::MASK | flag::GHOST) == 0 {
                        block.u = hit.select(u, load(simd, &block.u)).to_array();
                        block.v = hit.select(v, load(simd, &block.v)).to_array();
                    }
                }
            }
        }
    }

    /// The first and last block of `row` that triangle `i` can touch. Spares a large one most of its box.
    #[inline(always)]
    fn span(&self, t: &Setup, i: usize, row: i32) -> (i32, i32) {
        let step = 4.0 * self.spacing;
        let top = self.y + row as f32 * step - t.y[i] - self.spacing / 2.0;
        let (mut from, mut to) = (-1e6f32, 1e6f32);
        let sum = (-t.u_x[i] - t.v_x[i], -t.u_y[i] - t.v_y[i], t.most_sum[i]);
        for (along_x, along_y, margin) in
            [(t.u_x[i], t.u_y[i], -t.least_u[i]), (t.v_x[i], t.v_y[i], -t.least_v[i]), sum]
        {
            let crossing = -(margin + (along_y * top).max(along_y * (top + step))) / along_x;
            if along_x > 0.0 {
                from = from.max(crossing);
            } else if along_x < 0.0 {
                to = to.min(crossing);
            }
        }
        let start = t.x[i] - self.x + self.spacing / 2.0;
        (((start + from) / step).floor() as i32, ((start + to) / step).floor() as i32)
    }
}
