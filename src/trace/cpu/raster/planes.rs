//! A batch of triangles, as linear functions of the screen position.

use crate::trace::lanes::*;
use crate::trace::projection::Projected;

/// The triangles in a batch.
pub const BATCH: usize = 256;
/// A triangle whose slack adds up to this much of its barycentrics is seen edge-on.
const EDGE_ON: f32 = 2.0;

/// A value for each triangle of a batch. The spare ones give a write room to overrun, and keep neighbouring rows
/// out of the same sets of the cache.
#[repr(C, align(64))]
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Row<T>(pub [T; BATCH + 16]);

impl<T: Copy> Row<T> {
    #[inline(always)]
    pub fn set_chunk(&mut self, chunk: usize, values: [T; 16]) {
        self.0.as_chunks_mut().0[chunk % (BATCH / 16)] = values;
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> T {
        self.0[index % BATCH]
    }
}

impl Row<f32> {
    #[inline(always)]
    fn chunk<S: Simd>(&self, simd: S, chunk: usize) -> Floats<S> {
        load(simd, &self.0.as_chunks().0[chunk % (BATCH / 16)])
    }
}

impl Row<u32> {
    #[inline(always)]
    pub fn chunk<S: Simd>(&self, simd: S, chunk: usize) -> Words<S> {
        Words::load_array_ref(simd, &self.0.as_chunks().0[chunk % (BATCH / 16)])
    }
}

/// `T` is a row of values, sixteen of them, or one.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Plane<T> {
    at_anchor: T,
    pub along_x: T,
    pub along_y: T,
}

/// Each triangle is measured from an *anchor*: whole coordinates near its first corner. The way from there to a sample
/// point has no rounding error, so a point gets the same values in whichever tile it lies.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Planes<T> {
    /// The barycentrics, with the slack added. The triangle is where neither is negative, and their sum is at most
    /// `most_sum`.
    pub u: Plane<T>,
    pub v: Plane<T>,
    most_sum: T,
    depth: Plane<T>,
}

/// A triangle of a batch, and the way from its anchor to the sixteen points of one block.
pub struct Visit<'a, S: Simd> {
    pub planes: &'a Planes<Row<f32>>,
    pub triangle: usize,
    /// What it was given to record.
    pub sample: u32,
    pub points: [Floats<S>; 2],
}

/// The triangle's values at those points.
pub struct Fragment<S: Simd> {
    pub u: Floats<S>,
    pub v: Floats<S>,
    pub depth: Floats<S>,
    /// The top bit is set for a point that is not on the triangle.
    pub outside: Words<S>,
}

/// One triangle at the centre of a block, which it covers.
#[derive(Clone, Copy)]
pub struct CentreFragment {
    pub sample: u32,
    pub u: f32,
    pub v: f32,
    pub depth: f32,
}

/// The top bit is set where any of three barycentrics is negative.
#[inline(always)]
pub fn outside<S: Simd>([u, v, w]: [Floats<S>; 3]) -> Words<S> {
    let [u, v, w]: [Words<S>; 3] = [u.to_bits(), v.to_bits(), w.to_bits()];
    u | v | w
}

/// The most that a line reaches between two places.
#[inline(always)]
fn most<S: Simd>(at_zero: Floats<S>, slope: Floats<S>, [first, last]: [Floats<S>; 2]) -> Floats<S> {
    top_bit(slope.to_bits()).select(first, last).mul_add(slope, at_zero)
}

impl<S: Simd> Plane<Floats<S>> {
    /// It has `value` at the first corner, from which the anchor lies `to_anchor`.
    #[inline(always)]
    fn through(to_anchor: [Floats<S>; 2], value: Floats<S>, along_x: Floats<S>, along_y: Floats<S>) -> Self {
        Self { at_anchor: to_anchor[1].mul_add(along_y, to_anchor[0].mul_add(along_x, value)), along_x, along_y }
    }

    #[inline(always)]
    fn at(&self, x: Floats<S>, y: Floats<S>) -> Floats<S> {
        y.mul_add(self.along_y, x.mul_add(self.along_x, self.at_anchor))
    }
}

impl Plane<Row<f32>> {
    #[inline(always)]
    fn set_chunk<S: Simd>(&mut self, chunk: usize, planes: &Plane<Floats<S>>) {
        self.at_anchor.set_chunk(chunk, planes.at_anchor.to_array());
        self.along_x.set_chunk(chunk, planes.along_x.to_array());
        self.along_y.set_chunk(chunk, planes.along_y.to_array());
    }

    #[inline(always)]
    fn chunk<S: Simd>(&self, simd: S, chunk: usize) -> Plane<Floats<S>> {
        Plane {
            at_anchor: self.at_anchor.chunk(simd, chunk),
            along_x: self.along_x.chunk(simd, chunk),
            along_y: self.along_y.chunk(simd, chunk),
        }
    }

    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, triangle: usize) -> Plane<Floats<S>> {
        Plane {
            at_anchor: splat(simd, self.at_anchor.at(triangle)),
            along_x: splat(simd, self.along_x.at(triangle)),
            along_y: splat(simd, self.along_y.at(triangle)),
        }
    }

    #[inline(always)]
    fn at_one(&self, triangle: usize, x: f32, y: f32) -> f32 {
        self.at_anchor.at(triangle) + x * self.along_x.at(triangle) + y * self.along_y.at(triangle)
    }
}

/// Those of sixteen triangles.
#[inline(always)]
pub fn anchors<S: Simd>(triangles: &Projected<S>) -> [Floats<S>; 2] {
    [triangles.corners[0].x.round_ties_even(), triangles.corners[0].y.round_ties_even()]
}

impl<S: Simd> Planes<Floats<S>> {
    #[inline(always)]
    pub fn new(triangles: &Projected<S>, slack: f32) -> Self {
        let [a, b, c] = triangles.corners;
        let per_area = triangles.area.recip();
        let [u_x, u_y] = [(c.y - a.y) * per_area, (a.x - c.x) * per_area];
        let [v_x, v_y] = [(a.y - b.y) * per_area, (b.x - a.x) * per_area];
        let [depth_u, depth_v] = [b.z - a.z, c.z - a.z];
        let slack_u = (u_x.abs() + u_y.abs()) * slack;
        let slack_v = (v_x.abs() + v_y.abs()) * slack;
        // The third edge needs no more than the other two together.
        let whole_slack = (slack_u + slack_v) * 2.0;
        let anchor = anchors(triangles);
        let to_anchor = [anchor[0] - a.x, anchor[1] - a.y];
        let [depth_x, depth_y] = [u_x.mul_add(depth_u, v_x * depth_v), u_y.mul_add(depth_u, v_y * depth_v)];
        Self {
            u: Plane::through(to_anchor, slack_u, u_x, u_y),
            v: Plane::through(to_anchor, slack_v, v_x, v_y),
            most_sum: whole_slack + 1.0,
            depth: Plane::through(to_anchor, a.z, depth_x, depth_y),
        }
    }

    /// The triangles that are not seen edge-on.
    #[inline(always)]
    pub fn visible(&self) -> u32 {
        bits(self.most_sum.simd_lt(1.0 + EDGE_ON))
    }

    /// `x` and `y` are from the anchor.
    #[inline(always)]
    pub fn barycentrics(&self, x: Floats<S>, y: Floats<S>) -> [Floats<S>; 3] {
        let u = self.u.at(x, y);
        let v = self.v.at(x, y);
        [u, v, self.most_sum - u - v]
    }

    /// The triangles that might cover a point of each of 2 x 2 boxes. `columns` and `rows` have the way from the anchor
    /// to the first and last point of each.
    #[inline(always)]
    pub fn may_touch(&self, columns: [[Floats<S>; 2]; 2], rows: [[Floats<S>; 2]; 2]) -> [u32; 4] {
        let Self { u, v, .. } = self;
        let along_x = [u.along_x, v.along_x, -u.along_x - v.along_x];
        let along_y = [u.along_y, v.along_y, -u.along_y - v.along_y];
        // With the slack once more, so that rounding cannot rule out a point that would be drawn.
        let slack = self.most_sum - 1.0;
        let at_anchor = [u.at_anchor + slack, v.at_anchor + slack, self.most_sum - u.at_anchor - v.at_anchor + slack];
        let zero = splat(slack.simd, 0.0);
        let mut misses = [Words::splat(slack.simd, 0); 4];
        for edge in 0..3 {
            let of_column =
                [most(at_anchor[edge], along_x[edge], columns[0]), most(at_anchor[edge], along_x[edge], columns[1])];
            for row in 0..2 {
                let of_row = most(zero, along_y[edge], rows[row]);
                misses[2 * row] |= (of_column[0] + of_row).to_bits();
                misses[2 * row + 1] |= (of_column[1] + of_row).to_bits();
            }
        }
        [!bits(top_bit(misses[0])), !bits(top_bit(misses[1])), !bits(top_bit(misses[2])), !bits(top_bit(misses[3]))]
    }
}

impl<S: Simd> Visit<'_, S> {
    /// Call it after any check of an index. The compiler then spreads each value over the lanes as it loads it.
    #[inline(always)]
    pub fn fragment(&self) -> Fragment<S> {
        let [x, y] = self.points;
        let planes = self.planes.of(x.simd, self.triangle);
        let barycentrics @ [u, v, _] = planes.barycentrics(x, y);
        Fragment { u, v, depth: planes.depth.at(x, y), outside: outside(barycentrics) }
    }
}

impl Planes<Row<f32>> {
    #[inline(always)]
    pub fn set_chunk<S: Simd>(&mut self, chunk: usize, planes: &Planes<Floats<S>>) {
        self.u.set_chunk(chunk, &planes.u);
        self.v.set_chunk(chunk, &planes.v);
        self.most_sum.set_chunk(chunk, planes.most_sum.to_array());
        self.depth.set_chunk(chunk, &planes.depth);
    }

    #[inline(always)]
    pub fn chunk<S: Simd>(&self, simd: S, chunk: usize) -> Planes<Floats<S>> {
        Planes {
            u: self.u.chunk(simd, chunk),
            v: self.v.chunk(simd, chunk),
            most_sum: self.most_sum.chunk(simd, chunk),
            depth: self.depth.chunk(simd, chunk),
        }
    }

    /// One triangle's, in every lane.
    #[inline(always)]
    pub fn of<S: Simd>(&self, simd: S, triangle: usize) -> Planes<Floats<S>> {
        Planes {
            u: self.u.of(simd, triangle),
            v: self.v.of(simd, triangle),
            most_sum: splat(simd, self.most_sum.at(triangle)),
            depth: self.depth.of(simd, triangle),
        }
    }

    #[inline(always)]
    pub fn centre_fragment(&self, triangle: usize, sample: u32, x: f32, y: f32) -> CentreFragment {
        let [u, v] = [self.u.at_one(triangle, x, y), self.v.at_one(triangle, x, y)];
        CentreFragment { sample, u, v, depth: self.depth.at_one(triangle, x, y) }
    }
}
