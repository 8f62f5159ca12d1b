//! Lists a batch's visits, and makes them.

use super::grid::{Grid, Spans, TO_CENTRE};
use super::planes::{BATCH, CentreFragment, Planes, Row, Setup, Visit, outside};
use super::survivors::Survivors;
use super::visits::BitList;
use crate::trace::lanes::*;
use crate::trace::projection::{Projected, Projection};
use crate::trace::sampling::flag;
use fearless_simd::i32x16;
use std::cell::RefCell;

/// From a block's centre to its most favourable point, in points; and a little more, so that rounding cannot rule out
/// a block that would be drawn.
const BLOCK_REACH: f32 = TO_CENTRE + 0.04;

/// What keeps the result. A `block` is counted row by row.
pub trait Target {
    /// Whether it also wants to know what covers the centre of each block.
    const HAS_CENTRES: bool;

    /// Its chance to change the depths of triangles' corners, and their samples, by which side they show.
    fn tell_sides<S: Simd>(triangles: &mut Projected<S>, samples: &mut Words<S>);

    /// The triangle has no holes, and was added after all that have been drawn.
    fn draw_in_turn<S: Simd>(&mut self, block: usize, visit: Visit<S>);

    /// Neither is promised.
    fn draw<S: Simd>(&mut self, block: usize, visit: Visit<S>);

    /// Nor here.
    fn draw_centre<S: Simd>(&mut self, _simd: S, _block: usize, _fragment: CentreFragment) {}
}

/// The first block of each of a batch of windows, and the way from its triangle's anchor to that block's first point.
#[derive(bytemuck::Zeroable)]
struct Windows {
    block: Row<i32>,
    x: Row<f32>,
    y: Row<f32>,
}

/// The way from a window's first point to the points of each of its places, and how many blocks further each is.
#[repr(C, align(64))]
#[derive(bytemuck::Zeroable)]
struct Places {
    x: [[f32; 16]; 16],
    y: [[f32; 16]; 16],
    block: [usize; 16],
}

#[derive(bytemuck::Zeroable)]
pub struct Rasterizer {
    grid: Grid,
    places: Places,
    projection: Projection,
    batch: Survivors,
    planes: Planes<Row<f32>>,
    /// Each triangle's first window, and how many more columns and rows of blocks than one its box has.
    first_windows: Windows,
    more_columns: Row<i32>,
    more_rows: Row<i32>,
    /// Places in those.
    small_visits: BitList,
    /// The small triangles that cover a centre, and the block that has it.
    small_centres: BitList,
    centre_windows: Windows,
    large_triangles: BitList,
    large: LargeWindows,
}

/// The windows of large triangles, with the places that they touch and those whose centres they cover.
#[derive(bytemuck::Zeroable)]
struct LargeWindows {
    count: usize,
    windows: Windows,
    triangle: Row<u16>,
    visits: BitList,
    centres: BitList,
}

impl Windows {
    /// Returns their `x` and `y`.
    #[inline(always)]
    fn set_chunk<S: Simd>(
        &mut self,
        chunk: usize,
        grid: &Grid,
        first: [Floats<S>; 2],
        anchor: [Floats<S>; 2],
    ) -> [Floats<S>; 2] {
        let [column, row] = first;
        let x = column.mul_add(grid.block_size(), grid.x) - anchor[0];
        let y = row.mul_add(grid.block_size(), grid.y) - anchor[1];
        self.block.set_chunk(chunk, whole(row.mul_add(grid.columns as i32 as f32, column)));
        self.x.set_chunk(chunk, x.to_array());
        self.y.set_chunk(chunk, y.to_array());
        [x, y]
    }

    /// The block of a visit, and the way to its points.
    #[inline(always)]
    fn visit<S: Simd>(&self, simd: S, places: &Places, visit: u16) -> (usize, [Floats<S>; 2]) {
        let [window, place] = [usize::from(visit / 16), usize::from(visit % 16)];
        let x = load(simd, &places.x[place]) + self.x.at(window);
        let y = load(simd, &places.y[place]) + self.y.at(window);
        (self.block.at(window) as usize + places.block[place], [x, y])
    }
}

#[inline(always)]
fn whole<S: Simd>(values: Floats<S>) -> [i32; 16] {
    values.to_int::<i32x16<S>>().to_array()
}

impl Rasterizer {
    /// Lends this thread's own. `work` must not wait for other threads.
    pub fn with(work: impl FnOnce(&mut Self)) {
        thread_local! {
            static RASTERIZER: RefCell<Box<Rasterizer>> = RefCell::new(bytemuck::zeroed_box());
        }
        RASTERIZER.with_borrow_mut(|rasterizer| work(rasterizer));
    }

    pub fn start(&mut self, grid: Grid, projection: Projection) {
        if grid.spacing != self.grid.spacing {
            for place in 0..16 {
                self.places.x[place] = COLUMNS.map(|column| (4.0 * COLUMNS[place] + column) * grid.spacing);
                self.places.y[place] = ROWS.map(|row| (4.0 * ROWS[place] + row) * grid.spacing);
            }
        }
        self.places.block = std::array::from_fn(|place| place / 4 * grid.columns + place % 4);
        self.grid = Grid { slack: projection.slack, ..grid };
        self.projection = projection;
    }

    /// The `wanted` triangles will have been drawn by the end of [`Self::finish`]. Each records its item of `samples`.
    #[inline(always)]
    pub fn add<S: Simd, T: Target>(
        &mut self,
        triangles: &Projected<S>,
        samples: Words<S>,
        wanted: u32,
        target: &mut T,
    ) {
        let wanted = wanted & self.grid.touched_by(triangles, T::HAS_CENTRES);
        if wanted == 0 {
            return;
        }
        self.batch.add(&triangles.corners, samples, wanted);
        if !self.batch.has_room_for_a_chunk() {
            self.finish(samples.simd, target);
        }
    }

    /// Sets up one chunk of the batch, and lists what it needs.
    #[inline(always)]
    fn set_up<S: Simd, T: Target>(&mut self, simd: S, chunk: usize) {
        let batch = &mut self.batch;
        let corners = [batch.corner(simd, chunk, 0), batch.corner(simd, chunk, 1), batch.corner(simd, chunk, 2)];
        let mut triangles = self.projection.placed(corners);
        let mut samples = batch.samples.chunk(simd, chunk);
        T::tell_sides(&mut triangles, &mut samples);
        batch.samples.set_chunk(chunk, samples.to_array());
        let wanted = ALL_LANES >> (16 * (chunk + 1)).saturating_sub(batch.count);

        let [across, down]: [Spans<S>; 2] = self.grid.spans(&triangles);
        let points_to_spare = (across.last_point - across.first_point).min(down.last_point - down.first_point);
        let on_points = if T::HAS_CENTRES { bits(points_to_spare.simd_ge(0.0)) } else { ALL_LANES };
        let on_centres = if T::HAS_CENTRES { bits(across.more_centres.min(down.more_centres).simd_ge(0.0)) } else { 0 };
        let many_centres = on_centres & bits(across.more_centres.max(down.more_centres).simd_gt(0.0));
        let large = bits(across.more.max(down.more).simd_gt(1.0) | (samples & flag::CUT_OUT).simd_ne(0)) | many_centres;
        let [wide, tall] = [bits(across.more.simd_gt(0.0)), bits(down.more.simd_gt(0.0))];
        self.more_columns.set_chunk(chunk, whole(across.more));
        self.more_rows.set_chunk(chunk, whole(down.more));

        let Setup { planes, anchor, visible } = Setup::new(&triangles, self.projection.slack);
        let small = wanted & visible & !large;
        self.planes.set_chunk(chunk, &planes);
        self.first_windows.set_chunk(chunk, &self.grid, [across.first, down.first], anchor);
        if T::HAS_CENTRES {
            let [x, y] =
                self.centre_windows.set_chunk(chunk, &self.grid, [across.first_centre, down.first_centre], anchor);
            let to_centre = TO_CENTRE * self.grid.spacing;
            let misses = bits(top_bit(outside(planes.barycentrics(x + to_centre, y + to_centre))));
            self.small_centres.add(simd, chunk, small & on_centres & !misses);
        }
        let columns = across.halves(self.grid.spacing, -anchor[0] + self.grid.x);
        let rows = down.halves(self.grid.spacing, -anchor[1] + self.grid.y);
        let [first, right, below, last] = planes.may_touch(columns, rows);
        let corners = [first, right & wide, below & tall, last & wide & tall];
        self.small_visits.add_corners(simd, chunk, corners.map(|corner| corner & small & on_points));
        self.large_triangles.add(simd, chunk, wanted & visible & large);
    }

    /// Draws all that has been added. Each loop is a function of its own, so that it has all the registers.
    #[inline(never)]
    pub fn finish<S: Simd, T: Target>(&mut self, simd: S, target: &mut T) {
        simd.vectorize(
            #[inline(always)]
            || {
                for chunk in 0..self.batch.count.div_ceil(16) {
                    self.set_up::<S, T>(simd, chunk);
                }
            },
        );
        self.batch.count = 0;
        simd.vectorize(
            #[inline(always)]
            || self.draw_small(simd, target),
        );
        simd.vectorize(
            #[inline(always)]
            || self.cover_large(simd, target),
        );
    }

    #[inline(always)]
    fn draw_small<S: Simd>(&mut self, simd: S, target: &mut impl Target) {
        for &visit in self.small_visits.take() {
            let triangle = usize::from(visit / 16);
            let (block, points) = self.first_windows.visit(simd, &self.places, visit);
            let sample = self.batch.samples.at(triangle);
            target.draw_in_turn(block, Visit { planes: &self.planes, triangle, sample, points });
        }
        let to_centre = TO_CENTRE * self.grid.spacing;
        for &triangle in self.small_centres.take() {
            let triangle = usize::from(triangle);
            let Windows { block, x, y } = &self.centre_windows;
            let [x, y] = [x.at(triangle) + to_centre, y.at(triangle) + to_centre];
            let fragment = self.planes.centre_fragment(triangle, self.batch.samples.at(triangle), x, y);
            target.draw_centre(simd, block.at(triangle) as usize, fragment);
        }
    }

    #[inline(always)]
    fn cover_large<S: Simd, T: Target>(&mut self, simd: S, target: &mut T) {
        let Self { grid, places, planes, batch: Survivors { samples, .. }, first_windows, large, .. } = self;
        let window_size = 4.0 * grid.block_size();
        let centres_x = load(simd, &COLUMNS).mul_add(grid.block_size(), TO_CENTRE * grid.spacing);
        let centres_y = load(simd, &ROWS).mul_add(grid.block_size(), TO_CENTRE * grid.spacing);
        for &triangle in self.large_triangles.take() {
            let index = usize::from(triangle);
            let [more_columns, more_rows] = [self.more_columns.at(index), self.more_rows.at(index)];
            let [u_x, u_y] = [planes.u.along_x.at(index), planes.u.along_y.at(index)];
            let [v_x, v_y] = [planes.v.along_x.at(index), planes.v.along_y.at(index)];
            let most_gained = |x: f32, y: f32| BLOCK_REACH * grid.spacing * (x.abs() + y.abs());
            let gains = [most_gained(u_x, u_y), most_gained(v_x, v_y), most_gained(u_x + v_x, u_y + v_y)];
            // Both count windows. One loop over both has one end to mispredict.
            let [mut column, mut row] = [0, 0];
            while 4 * row <= more_rows {
                let x = first_windows.x.at(index) + column as f32 * window_size;
                let y = first_windows.y.at(index) + row as f32 * window_size;
                let [u, v, w] = planes.of(simd, index).barycentrics(centres_x + x, centres_y + y);
                let in_columns = 0x1111 * (0xf >> (3 - (more_columns - 4 * column).clamp(0, 3)));
                let in_box = in_columns & (ALL_LANES >> (12 - 4 * (more_rows - 4 * row).min(3)));
                let ruled_out = bits(top_bit(outside([u + gains[0], v + gains[1], w + gains[2]])));

                let window = large.count % BATCH;
                large.windows.block.0[window] =
                    first_windows.block.at(index) + 4 * (row * grid.columns as i32 + column);
                large.windows.x.0[window] = x;
                large.windows.y.0[window] = y;
                large.triangle.0[window] = triangle;
                large.visits.add(simd, window, in_box & !ruled_out);
                if T::HAS_CENTRES {
                    large.centres.add(simd, window, in_box & !bits(top_bit(outside([u, v, w]))));
                }
                large.count += 1;
                if large.count == BATCH {
                    large.draw(simd, grid, places, planes, samples, target);
                }
                let ends_row = 4 * (column + 1) > more_columns;
                row += i32::from(ends_row);
                column = std::hint::select_unpredictable(ends_row, 0, column + 1);
            }
        }
        large.draw(simd, grid, places, planes, samples, target);
    }
}

impl LargeWindows {
    #[inline(never)]
    fn draw<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        places: &Places,
        planes: &Planes<Row<f32>>,
        samples: &Row<u32>,
        target: &mut impl Target,
    ) {
        self.count = 0;
        simd.vectorize(
            #[inline(always)]
            || {
                for &visit in self.visits.take() {
                    let triangle = usize::from(self.triangle.at(usize::from(visit / 16)));
                    let (block, points) = self.windows.visit(simd, places, visit);
                    target.draw(block, Visit { planes, triangle, sample: samples.at(triangle), points });
                }
                let to_centre = TO_CENTRE * grid.spacing;
                for &visit in self.centres.take() {
                    let triangle = usize::from(self.triangle.at(usize::from(visit / 16)));
                    let (block, [x, y]) = self.windows.visit(simd, places, visit);
                    let [x, y] = [x.as_array()[0] + to_centre, y.as_array()[0] + to_centre];
                    target.draw_centre(simd, block, planes.centre_fragment(triangle, samples.at(triangle), x, y));
                }
            },
        );
    }
}
