//! Which part of the model each tile draws.
//!
//! The model is cut along the whole grid. What lies over no tile goes to the nearest. Tiles on one cell form a
//! *stack*, and part at the base of each upper one. From the side:
//!
//! ```text
//!         ┆       ┆   C   ┆
//!       A ┆   A   ├───────┤ B, C     C's z
//!         ┆       ┆   B   ┆
//!   ──────┴───────┴───────┴──────
//!   no tile   A    B and C  no tile
//! ```

use super::keys::TileKeys;
use crate::mesh::{Fragment, nearest_tile};
use crate::plan::Context;
use crate::scene::{Instance, Mesh, Triangle};
use std::collections::HashMap;

const Y_AXIS: usize = 1;

/// A tile, and what it draws.
pub struct TilePart {
    pub tile: TileKeys,
    pub instance: Instance,
}

/// One part for each of `tiles`, in their order. A part may have no triangles.
pub fn cut_into_parts(context: &Context, model: &Mesh, tiles: &[TileKeys]) -> Vec<TilePart> {
    let mut triangles = vec![Vec::new(); tiles.len()];
    let mut stacks = HashMap::new();
    for triangle in model.triangles() {
        for (cell, fragment) in Fragment::new(triangle).over_tiles(context.settings.units_per_tile) {
            let stack = stacks.entry(cell).or_insert_with(|| nearest_stack(tiles, cell));
            share_up_stack(context, fragment, stack, &mut triangles);
        }
    }
    let part = |(&tile, triangles)| TilePart { tile, instance: Instance::solid(model.with_triangles(triangles)) };
    tiles.iter().zip(triangles).map(part).collect()
}

/// One tile of a stack.
struct Level {
    /// Its index.
    tile: usize,
    /// In pixels.
    base: i16,
}

/// From the lowest up.
fn nearest_stack(tiles: &[TileKeys], cell: [i32; 2]) -> Vec<Level> {
    let cells: Vec<[i32; 2]> = tiles.iter().map(TileKeys::cell).collect();
    let Some(nearest) = nearest_tile(&cells, cell) else { return Vec::new() };
    let mut stack = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        if tile.cell() == cells[nearest] {
            stack.push(Level { tile: index, base: tile.z });
        }
    }
    stack.sort_by_key(|level| level.base);
    stack
}

/// Adds each level's share of `fragment` to the `triangles` of its tile.
fn share_up_stack(context: &Context, mut fragment: Fragment, stack: &[Level], triangles: &mut [Vec<Triangle>]) {
    for (index, level) in stack.iter().enumerate() {
        let Some(upper) = stack.get(index + 1) else {
            triangles[level.tile].extend(fragment.triangles());
            return;
        };
        let ceiling = f32::from(upper.base) * context.vertical_unit();
        let [below, above] = fragment.split(Y_AXIS, ceiling, context.settings.units_per_tile);
        if let Some(below) = below {
            triangles[level.tile].extend(below.triangles());
        }
        let Some(above) = above else { return };
        fragment = above;
    }
}
