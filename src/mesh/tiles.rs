//! Cutting meshes along the tile grid. Tile (x, z) is centred on `(x, 0, z) · units_per_tile`, in game space.

use super::fragment::{Fragment, ON_BOUNDARY, X_AXIS, Z_AXIS};
use crate::scene::{Mesh, Triangle};
use std::collections::BTreeMap;

/// The index of the tile nearest to `cell`; on a tie, the lowest. `None` if there are no tiles.
pub(crate) fn nearest_tile(tiles: &[[i32; 2]], cell: [i32; 2]) -> Option<usize> {
    (0..tiles.len()).min_by_key(|&index| distance_squared(tiles[index], cell))
}

fn distance_squared([x, z]: [i32; 2], [other_x, other_z]: [i32; 2]) -> u128 {
    u128::from(x.abs_diff(other_x)).pow(2) + u128::from(z.abs_diff(other_z)).pow(2)
}

/// The cell of the grid under a triangle's centroid. For a face in a boundary, it is the one behind it.
fn cell_under(triangle: &Triangle, units_per_tile: f32) -> [i32; 2] {
    let just_behind = triangle.centroid() / units_per_tile - ON_BOUNDARY * triangle.area_normal().normalize_or_zero();
    [just_behind.x.round() as i32, just_behind.z.round() as i32]
}

impl Mesh {
    /// The part over each tile that has any, by `[x, z]`. Cuts are not capped, and a face that lies in a
    /// boundary goes to the tile behind it.
    pub fn split_into_tiles(&self, units_per_tile: f32) -> BTreeMap<[i32; 2], Mesh> {
        let mut by_tile = BTreeMap::<[i32; 2], Vec<Triangle>>::new();
        for triangle in self.triangles() {
            for (tile, fragment) in Fragment::new(triangle).over_tiles(units_per_tile) {
                by_tile.entry(tile).or_default().extend(fragment.triangles());
            }
        }
        by_tile.into_iter().map(|(tile, triangles)| (tile, self.with_triangles(triangles))).collect()
    }

    /// The part over one tile, cut as by [`Self::split_into_tiles`].
    pub fn clip_to_tile(&self, [x, z]: [i32; 2], units_per_tile: f32) -> Mesh {
        let mut triangles = Vec::new();
        for triangle in self.triangles() {
            if let Some(strip) = Fragment::new(triangle).in_row(X_AXIS, x, units_per_tile)
                && let Some(piece) = strip.in_row(Z_AXIS, z, units_per_tile)
            {
                triangles.extend(piece.triangles());
            }
        }
        self.with_triangles(triangles)
    }

    /// For each triangle, the index of the one of `tiles` nearest to its centroid. Empty if `tiles` is.
    pub fn assign_faces_to_tiles(&self, tiles: &[[i32; 2]], units_per_tile: f32) -> Vec<usize> {
        let cells = self.triangles().iter().map(|triangle| cell_under(triangle, units_per_tile));
        cells.filter_map(|cell| nearest_tile(tiles, cell)).collect()
    }
}
