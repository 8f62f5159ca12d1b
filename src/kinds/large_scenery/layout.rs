//! How the game paints a piece's tiles.

use super::keys::TileKeys;
use crate::kinds::scenery::{HALF_TILE, VIEWS};
use crate::plan::{DIRECTION, Draw, Layout, Paint};
use crate::scene::Camera;

const SPACINGS: [&str; 2] = ["assembled", "apart"];
const APART: usize = 1;
/// More than any two tiles' `z` can differ by, so that it orders only the tiles of one row.
const ORDERS_PER_ROW: i32 = 1 << 16;

pub fn layout(tiles: &[TileKeys], cameras: &[Camera; VIEWS], units_per_tile: f32, paint: Paint) -> Layout {
    let mut layout = Layout::new(VIEWS);
    let spacing = layout.control("tiles", SPACINGS);
    for (index, tile) in tiles.iter().enumerate() {
        // The menu's images come first.
        let first_image = VIEWS * (1 + index);
        layout.simple_layer(paint, [spacing, DIRECTION], |[spacing, view]| {
            let [x, y] = tile.paint_point(&cameras[view], units_per_tile).map(i32::from);
            // Apart, the middle of each tile is twice as far from the origin.
            let offset = if spacing == APART { [2 * x, 2 * y + HALF_TILE] } else { [x, y] };
            // From the back row to the front, and in each from the ground up.
            let base = i32::from(tile.z);
            let row = (y + base) / HALF_TILE;
            Some(Draw::image(first_image + view).at(offset).in_order(ORDERS_PER_ROW * row + base))
        });
    }
    layout
}
