//! Where the sample points are, and which of them the box around a triangle holds.

use crate::trace::lanes::*;
use crate::trace::projection::Projected;

/// From a block's first point to its centre, in points.
pub const TO_CENTRE: f32 = 1.5;

/// Blocks, row by row, with a sample point every `spacing`.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    pub spacing: f32,
    /// The first point.
    pub x: f32,
    pub y: f32,
    /// How much boxes are widened.
    pub slack: f32,
}

/// Sixteen boxes along one axis of a grid, cut off at its ends. All but the points count blocks.
#[derive(Clone, Copy)]
pub struct Spans<S: Simd> {
    pub first_point: Floats<S>,
    pub last_point: Floats<S>,
    /// The first that has a point in the box, and how many more do.
    pub first: Floats<S>,
    pub more: Floats<S>,
    /// The first whose centre is in the box, and how many more have theirs. That is negative if none has.
    pub first_centre: Floats<S>,
    pub more_centres: Floats<S>,
}

impl<S: Simd> Spans<S> {
    /// The first and last point that each box has in its first block, and in the next. Point 0 is at `origin`.
    #[inline(always)]
    pub fn halves(&self, spacing: f32, origin: Floats<S>) -> [[Floats<S>; 2]; 2] {
        let start = self.first_point.mul_add(spacing, origin);
        let middle = self.first.mul_add(4.0 * spacing, origin + 4.0 * spacing);
        let end = self.last_point.mul_add(spacing, origin);
        [[start, end.min(middle - spacing)], [middle, end]]
    }
}

impl Grid {
    pub fn blocks(&self) -> usize {
        self.columns * self.rows
    }

    #[inline(always)]
    pub fn block_size(&self) -> f32 {
        4.0 * self.spacing
    }

    /// The boxes that hold any point; or, if `or_centre`, a block's centre.
    #[inline(always)]
    pub fn touched_by<S: Simd>(&self, triangles: &Projected<S>, or_centre: bool) -> u32 {
        let [left, right] = self.in_points(triangles.left, triangles.right, self.x, self.columns);
        let [top, bottom] = self.in_points(triangles.top, triangles.bottom, self.y, self.rows);
        let mut margin = (right - left.ceil()).min(bottom - top.ceil());
        if or_centre {
            let across = right - first_centre(left).mul_add(4.0, TO_CENTRE);
            let down = bottom - first_centre(top).mul_add(4.0, TO_CENTRE);
            margin = margin.max(across.min(down));
        }
        bits(margin.simd_ge(0.0))
    }

    #[inline(always)]
    fn in_points<S: Simd>(&self, from: Floats<S>, to: Floats<S>, first_point: f32, blocks: usize) -> [Floats<S>; 2] {
        let per_unit = 1.0 / self.spacing;
        let from = from.mul_add(per_unit, (-self.slack - first_point) * per_unit).max(0.0);
        let to = to.mul_add(per_unit, (self.slack - first_point) * per_unit).min((4 * blocks as i32 - 1) as f32);
        [from, to]
    }

    /// Across, and down.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, triangles: &Projected<S>) -> [Spans<S>; 2] {
        [
            self.span(triangles.left, triangles.right, self.x, self.columns),
            self.span(triangles.top, triangles.bottom, self.y, self.rows),
        ]
    }

    #[inline(always)]
    fn span<S: Simd>(&self, from: Floats<S>, to: Floats<S>, first_point: f32, blocks: usize) -> Spans<S> {
        let [from, to] = self.in_points(from, to, first_point, blocks);
        let first_point = from.ceil();
        let first = (first_point * 0.25).floor();
        let first_centre = first_centre(from);
        Spans {
            first_point,
            last_point: to.floor(),
            first,
            more: (to * 0.25).floor() - first,
            first_centre,
            more_centres: to.mul_add(0.25, -0.25 * TO_CENTRE).floor() - first_centre,
        }
    }
}

/// The first block whose centre is not before `point`.
#[inline(always)]
fn first_centre<S: Simd>(point: Floats<S>) -> Floats<S> {
    point.mul_add(0.25, -0.25 * TO_CENTRE).ceil()
}
