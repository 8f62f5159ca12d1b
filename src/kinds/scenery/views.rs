//! Where a piece's sprites are anchored, and where on a tile the game paints them.

use crate::look::Look;
use crate::plan::{Context, SpriteList};
use crate::scene::{Camera, SceneId, Style};
use glam::Vec2;

/// The game's directions.
pub const VIEWS: usize = 4;
/// In the game's horizontal units.
pub const TILE_SIDE: i32 = 32;
/// From a tile's edge to its middle; and, on screen, the pixels from its far corner down to its middle.
pub const HALF_TILE: i32 = TILE_SIDE / 2;

/// The sprite coordinate that the model's origin lands on: pixels right and down from the paint point.
pub type Anchor = Vec2;

/// The point of a tile that the game puts a sprite's own origin on.
///
/// ```text
///             (0, 0)
///          x ↙      ↘ y
///    (32, 0)  (16, 16)  (0, 32)
///            ↘      ↙
///            (32, 32)
/// ```
#[derive(Clone, Copy)]
pub struct PaintPoint {
    pub x: i32,
    pub y: i32,
}

impl PaintPoint {
    pub const FAR_CORNER: Self = Self { x: 0, y: 0 };

    /// Pixels right and down from the tile's middle.
    pub fn on_screen(self) -> [i32; 2] {
        [self.y - self.x, (self.x + self.y) / 2 - HALF_TILE]
    }
}

/// The game's camera for each direction.
pub fn cameras(context: &Context) -> [Camera; VIEWS] {
    std::array::from_fn(|view| context.camera(view))
}

/// What is added to the anchor of a piece that may be a floor.
///
/// The game's tile is 31 pixels high, and so has its middle in a row of pixels, not between two. In the x7 look a floor
/// lies half a pixel below it.
pub fn floor_offset(context: &Context) -> Anchor {
    if context.look == Look::Natural { Anchor::new(0.0, -0.5) } else { Anchor::ZERO }
}

pub fn anchored_camera(context: &Context, view: usize, anchor: Anchor) -> Camera {
    context.camera(view).anchored(anchor)
}

/// Adds the next four images: `scene` from each direction.
pub fn push_views(context: &Context, sprites: &mut SpriteList, scene: SceneId, anchor: Anchor, style: Style) {
    for view in 0..VIEWS {
        sprites.push_shot(scene, anchored_camera(context, view, anchor), style);
    }
}
