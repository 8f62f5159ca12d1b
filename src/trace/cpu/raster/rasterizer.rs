//! Lists a batch's visits, and makes them.

use super::grid::{Grid, Spans, TO_CENTRE};
use super::large::{Batch, LargeTriangles};
use super::planes::{Planes, Row, Visit, anchors, outside};
use super::survivors::Survivors;
use super::target::Target;
use super::visits::BitList;
use super::windows::{Places, Windows, whole};
use crate::trace::lanes::*;
use crate::trace::projection::{Projected, Projection};
use crate::trace::sampling::flag;
use std::cell::RefCell;

#[derive(bytemuck::Zeroable)]
pub struct Rasterizer {
    grid: Grid,
    places: Places,
    projection: Projection,
    batch: Survivors,
    planes: Planes<Row<f32>>,
    /// Each triangle's first window.
    first_windows: Windows,
    /// Places in those.
    small_visits: BitList,
    /// The small triangles that cover a centre, and the block that has it.
    small_centres: BitList,
    centre_windows: Windows,
    large: LargeTriangles,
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
        self.places.lay_on(&grid);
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

    /// Finds the planes of one chunk of the batch.
    #[inline(always)]
    fn set_up<S: Simd, T: Target>(&mut self, simd: S, chunk: usize) {
        let mut triangles = self.projection.placed(self.batch.corners(simd, chunk));
        let mut samples = self.batch.samples.chunk(simd, chunk);
        T::tell_sides(&mut triangles, &mut samples);
        self.batch.samples.set_chunk(chunk, samples.to_array());
        self.planes.set_chunk(chunk, &Planes::new(&triangles, self.projection.slack));
    }

    /// Lists the visits of a chunk's small triangles, and its large ones.
    #[inline(always)]
    fn list<S: Simd, T: Target>(&mut self, simd: S, chunk: usize) {
        let triangles = self.projection.placed(self.batch.corners(simd, chunk));
        let samples = self.batch.samples.chunk(simd, chunk);
        let wanted = ALL_LANES >> (16 * (chunk + 1)).saturating_sub(self.batch.count);
        let [across, down]: [Spans<S>; 2] = self.grid.spans(&triangles);
        let points_to_spare = (across.last_point - across.first_point).min(down.last_point - down.first_point);
        let on_points = if T::HAS_CENTRES { bits(points_to_spare.simd_ge(0.0)) } else { ALL_LANES };
        let on_centres = if T::HAS_CENTRES { bits(across.more_centres.min(down.more_centres).simd_ge(0.0)) } else { 0 };
        let many_centres = on_centres & bits(across.more_centres.max(down.more_centres).simd_gt(0.0));
        let large = bits(across.more.max(down.more).simd_gt(1.0) | (samples & flag::CUT_OUT).simd_ne(0)) | many_centres;
        let [wide, tall] = [bits(across.more.simd_gt(0.0)), bits(down.more.simd_gt(0.0))];
        self.large.more_columns.set_chunk(chunk, whole(across.more));
        self.large.more_rows.set_chunk(chunk, whole(down.more));

        let planes = self.planes.chunk(simd, chunk);
        let anchor = anchors(&triangles);
        let visible = planes.visible();
        let small = wanted & visible & !large;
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
        self.large.triangles.add(simd, chunk, wanted & visible & large);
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
        simd.vectorize(
            #[inline(always)]
            || {
                for chunk in 0..self.batch.count.div_ceil(16) {
                    self.list::<S, T>(simd, chunk);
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
            || {
                let Self { grid, places, planes, batch, first_windows, large, .. } = self;
                large.draw(simd, &Batch { grid, places, planes, samples: &batch.samples, first_windows }, target);
            },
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
}
