//! Covers large triangles with windows, and visits the places that each can touch.

use super::grid::{Grid, TO_CENTRE};
use super::planes::{BATCH, Planes, Row, Visit, outside};
use super::target::Target;
use super::visits::BitList;
use super::windows::{Places, Windows};
use crate::trace::lanes::*;

/// From a block's centre to its most favourable point, in points; and a little more, so that rounding cannot rule out
/// a block that would be drawn.
const BLOCK_REACH: f32 = TO_CENTRE + 0.04;

/// A batch of triangles that have been set up.
pub struct Batch<'a> {
    pub grid: &'a Grid,
    pub places: &'a Places,
    pub planes: &'a Planes<Row<f32>>,
    pub samples: &'a Row<u32>,
    pub first_windows: &'a Windows,
}

#[derive(bytemuck::Zeroable)]
pub struct LargeTriangles {
    /// Those of the batch.
    pub triangles: BitList,
    /// How many more columns and rows of blocks than one the box of each has.
    pub more_columns: Row<i32>,
    pub more_rows: Row<i32>,
    waiting: WaitingWindows,
}

/// Windows, with the places that their triangles touch and those whose centres they cover.
#[derive(bytemuck::Zeroable)]
struct WaitingWindows {
    count: usize,
    windows: Windows,
    triangle: Row<u16>,
    visits: BitList,
    centres: BitList,
}

impl LargeTriangles {
    #[inline(always)]
    pub fn draw<S: Simd, T: Target>(&mut self, simd: S, batch: &Batch, target: &mut T) {
        let Batch { grid, planes, first_windows, .. } = *batch;
        let waiting = &mut self.waiting;
        let window_size = 4.0 * grid.block_size();
        let centres_x = load(simd, &COLUMNS).mul_add(grid.block_size(), TO_CENTRE * grid.spacing);
        let centres_y = load(simd, &ROWS).mul_add(grid.block_size(), TO_CENTRE * grid.spacing);
        for &triangle in self.triangles.take() {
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
                let in_box = places_up_to(more_columns - 4 * column, more_rows - 4 * row);
                let ruled_out = bits(top_bit(outside([u + gains[0], v + gains[1], w + gains[2]])));

                let window = waiting.count % BATCH;
                waiting.windows.block.0[window] =
                    first_windows.block.at(index) + 4 * (row * grid.columns as i32 + column);
                waiting.windows.x.0[window] = x;
                waiting.windows.y.0[window] = y;
                waiting.triangle.0[window] = triangle;
                waiting.visits.add(simd, window, in_box & !ruled_out);
                if T::HAS_CENTRES {
                    waiting.centres.add(simd, window, in_box & !bits(top_bit(outside([u, v, w]))));
                }
                waiting.count += 1;
                if waiting.count == BATCH {
                    waiting.visit(simd, batch, target);
                }
                let ends_row = 4 * (column + 1) > more_columns;
                row += i32::from(ends_row);
                column = std::hint::select_unpredictable(ends_row, 0, column + 1);
            }
        }
        waiting.visit(simd, batch, target);
    }
}

/// The places of a window that are no further than this column and row.
#[inline(always)]
fn places_up_to(column: i32, row: i32) -> u32 {
    let in_one_row = 0b1111 >> (3 - column.clamp(0, 3));
    (0x1111 * in_one_row) & (ALL_LANES >> (4 * (3 - row.clamp(0, 3))))
}

impl WaitingWindows {
    #[inline(never)]
    fn visit<S: Simd>(&mut self, simd: S, batch: &Batch, target: &mut impl Target) {
        self.count = 0;
        simd.vectorize(
            #[inline(always)]
            || {
                let Batch { grid, places, planes, samples, .. } = *batch;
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
