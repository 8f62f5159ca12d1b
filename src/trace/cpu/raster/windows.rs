//! Where the blocks of a visit are.

use super::grid::Grid;
use super::planes::Row;
use crate::trace::lanes::*;
use fearless_simd::i32x16;

/// The first block of each of a batch of windows, and the way from its triangle's anchor to that block's first point.
#[derive(bytemuck::Zeroable)]
pub struct Windows {
    pub block: Row<i32>,
    pub x: Row<f32>,
    pub y: Row<f32>,
}

/// The way from a window's first point to the points of each of its places, and how many blocks further each is.
#[repr(C, align(64))]
#[derive(bytemuck::Zeroable)]
pub struct Places {
    x: [[f32; 16]; 16],
    y: [[f32; 16]; 16],
    block: [usize; 16],
    /// What `x` and `y` were made for.
    spacing: f32,
}

impl Places {
    pub fn lay_on(&mut self, grid: &Grid) {
        if grid.spacing != self.spacing {
            self.spacing = grid.spacing;
            for place in 0..16 {
                self.x[place] = COLUMNS.map(|column| (4.0 * COLUMNS[place] + column) * grid.spacing);
                self.y[place] = ROWS.map(|row| (4.0 * ROWS[place] + row) * grid.spacing);
            }
        }
        self.block = std::array::from_fn(|place| place / 4 * grid.columns + place % 4);
    }
}

impl Windows {
    /// Returns their `x` and `y`.
    #[inline(always)]
    pub fn set_chunk<S: Simd>(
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
    pub fn visit<S: Simd>(&self, simd: S, places: &Places, visit: u16) -> (usize, [Floats<S>; 2]) {
        let [window, place] = [usize::from(visit / 16), usize::from(visit % 16)];
        let x = load(simd, &places.x[place]) + self.x.at(window);
        let y = load(simd, &places.y[place]) + self.y.at(window);
        (self.block.at(window) as usize + places.block[place], [x, y])
    }
}

#[inline(always)]
pub fn whole<S: Simd>(values: Floats<S>) -> [i32; 16] {
    values.to_int::<i32x16<S>>().to_array()
}
