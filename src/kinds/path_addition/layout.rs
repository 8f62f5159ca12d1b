//! How the game paints an item's images: once on each edge where the path does not go on.

use super::keys::RenderAs;
use crate::kinds::scenery::{HALF_TILE, PaintPoint, TILE_SIDE, VIEWS};
use crate::plan::{DIRECTION, Draw, Layout, Paint};

/// The image for the menu comes before those of the states.
const FIRST_IMAGE: usize = 1;
// How far in from the tile's edge an item stands.
const LAMP_INSET: i32 = 2;
const BIN_AND_BENCH_INSET: i32 = 7;

/// `states` are the names of those after the whole item.
pub fn layout(render_as: RenderAs, states: &[&str]) -> Layout {
    let mut layout = Layout::new(VIEWS);
    let state = layout.control("state", [&["whole"], states].concat());
    // The viewer shows a straight path, which has two free edges. A fountain always has its four nozzles.
    let edges: &[usize] = if render_as == RenderAs::Fountain { &[0, 1, 2, 3] } else { &[0, 2] };
    for edge in edges {
        layout.simple_layer(Paint::Colours(0), [state, DIRECTION], |[state, view]| {
            let edge_on_screen = (view + edge) % VIEWS;
            let point = paint_point(render_as, edge_on_screen);
            let image = FIRST_IMAGE + VIEWS * state + edge_on_screen;
            Some(Draw::image(image).at(point.on_screen()).in_order(point.x + point.y))
        });
    }
    layout
}

fn paint_point(render_as: RenderAs, edge: usize) -> PaintPoint {
    let inset = match render_as {
        RenderAs::Fountain => return PaintPoint::FAR_CORNER,
        RenderAs::Lamp => LAMP_INSET,
        RenderAs::Bin | RenderAs::Bench => BIN_AND_BENCH_INSET,
    };
    let by_edge = [
        PaintPoint { x: inset, y: HALF_TILE },
        PaintPoint { x: HALF_TILE, y: TILE_SIDE - inset },
        PaintPoint { x: TILE_SIDE - inset, y: HALF_TILE },
        PaintPoint { x: HALF_TILE, y: inset },
    ];
    by_edge[edge]
}
