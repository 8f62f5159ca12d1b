//! Which chunks of triangles each tile of a view has to rasterize.

use crate::picture::Rect;
use crate::trace::chunk::Chunk;
use crate::trace::lanes::*;
use crate::trace::projection::Projection;

/// For each tile of `rect`, row by row, the chunks that may touch it, in the order in which they are drawn.
#[inline(always)]
pub fn bin<'a, S: Simd>(
    simd: S,
    chunks: impl Iterator<Item = &'a Chunk>,
    projection: &Projection,
    rect: Rect,
    [tile_width, tile_height]: [usize; 2],
) -> Vec<Vec<&'a Chunk>> {
    let columns = rect.width.div_ceil(tile_width);
    let rows = rect.height.div_ceil(tile_height);
    if columns * rows == 1 {
        return vec![chunks.collect()];
    }
    let columns_per_pixel = 1.0 / tile_width as f32;
    let rows_per_pixel = 1.0 / tile_height as f32;
    let mut bins: Vec<Vec<&Chunk>> = vec![Vec::new(); columns * rows];
    for chunk in chunks {
        // The first and last column and row of tiles that each triangle's box touches.
        let projected = projection.triangles(simd, chunk);
        let left = ((projected.left - (rect.x as f32 + projection.slack)) * columns_per_pixel).floor().max(0.0);
        let right = ((projected.right - (rect.x as f32 - projection.slack)) * columns_per_pixel)
            .floor()
            .min(columns as f32 - 1.0);
        let top = ((projected.top - (rect.y as f32 + projection.slack)) * rows_per_pixel).floor().max(0.0);
        let bottom =
            ((projected.bottom - (rect.y as f32 - projection.slack)) * rows_per_pixel).floor().min(rows as f32 - 1.0);

        // Neighbouring triangles mostly touch the same tiles, so one's range settles all that lie within it.
        let mut pending = bits(left.simd_le(right) & top.simd_le(bottom));
        while let Some(lane) = first_lane(pending) {
            let first_column = left.as_array()[lane];
            let last_column = right.as_array()[lane];
            let first_row = top.as_array()[lane];
            let last_row = bottom.as_array()[lane];
            let within = left.simd_ge(first_column)
                & right.simd_le(last_column)
                & top.simd_ge(first_row)
                & bottom.simd_le(last_row);
            pending &= !bits(within);
            for row in first_row as usize..last_row as usize + 1 {
                for bin in &mut bins[row * columns..][first_column as usize..last_column as usize + 1] {
                    if bin.last().is_none_or(|&last| !std::ptr::eq(last, chunk)) {
                        bin.push(chunk);
                    }
                }
            }
        }
    }
    bins
}
