//! How the game paints a wall's images.

use super::door::leaf_image;
use super::slope::{LAND_STEP, Slope};
use super::variant::{ANIMATION_POSES, Variant};
use super::views::{FLAT_FRONT, FRONT, WallView};
use crate::kinds::scenery::{PaintPoint, VIEWS};
use crate::plan::{DIRECTION, Draw, Layout, Paint, SQUARE_CORNERS};
use crate::scene::Camera;
use glam::Vec3;

/// By direction.
const PAINT_POINTS: [PaintPoint; VIEWS] =
    [PaintPoint { x: 0, y: 0 }, PaintPoint { x: 1, y: 31 }, PaintPoint { x: 31, y: 0 }, PaintPoint { x: 2, y: 1 }];
const SLOPES: [Slope; 3] = [Slope::Flat, Slope::PlusZ, Slope::MinusZ];
const SLOPE_NAMES: [&str; 3] = ["flat", "rising", "falling"];
/// The pose in each frame of the viewer's loop, in which a door waits, opens, waits and closes.
const DOOR_LOOP: [usize; 12] = [0, 0, 0, 1, 2, 3, 4, 4, 4, 3, 2, 1];
const DOOR_TICKS_PER_FRAME: f32 = 4.0;
const TICKS_PER_FRAME: f32 = 1.0;

/// What the layout is made from.
pub struct WallLayout {
    pub variant: Variant,
    pub slopes: bool,
    pub paint: Paint,
    pub cameras: [Camera; VIEWS],
    pub units_per_tile: f32,
}

impl WallLayout {
    pub fn build(&self) -> Layout {
        let mut layout = Layout::new(VIEWS);
        let slope = layout.control("ground", if self.slopes { &SLOPE_NAMES[..] } else { &SLOPE_NAMES[..1] });
        let frame = match self.variant {
            Variant::Door => layout.animation(DOOR_LOOP.len(), DOOR_TICKS_PER_FRAME),
            Variant::Animated => layout.animation(ANIMATION_POSES, TICKS_PER_FRAME),
            Variant::Glass | Variant::DoubleSided | Variant::Plain => layout.animation(1, TICKS_PER_FRAME),
        };
        let first_image = layout.term([slope, DIRECTION, frame], |[slope, direction, frame]| {
            let image = self.first_image(WallView { slope: SLOPES[slope], direction }, frame);
            Some(Draw::image(image).at(PAINT_POINTS[direction].on_screen()))
        });

        layout.layer(self.paint, Draw::default(), &[first_image]);
        match self.variant {
            // The frame's image follows the leaf's, and the block of the glass that of the body.
            Variant::Door => layout.layer(self.paint, Draw::image(1), &[first_image]),
            Variant::Glass => layout.layer(Paint::Glass, Draw::image(FRONT.len()), &[first_image]),
            Variant::Animated | Variant::DoubleSided | Variant::Plain => {}
        }
        layout.ground = layout.table([slope, DIRECTION], |[slope, direction]| {
            vec![SQUARE_CORNERS.map(|corner| self.ground_corner(corner, SLOPES[slope], direction))]
        });
        layout
    }

    /// Doors and animated walls are always flat, so for them the place in the block is 0 or 1.
    fn first_image(&self, view: WallView, frame: usize) -> usize {
        let place = view.place_in_block();
        match self.variant {
            // From behind, a door that opens towards +X looks as its mirror image does from in front.
            Variant::Door => leaf_image(DOOR_LOOP[frame], view.shows_back(), place),
            Variant::Animated => FLAT_FRONT.len() * frame + place,
            Variant::DoubleSided if view.shows_back() => FRONT.len() + place,
            Variant::Glass | Variant::DoubleSided | Variant::Plain => place,
        }
    }

    /// Where a corner of the tile is on screen.
    fn ground_corner(&self, [x, z]: [f32; 2], slope: Slope, direction: usize) -> [f32; 2] {
        let raised_by = if z > 0.0 { Slope::PlusZ } else { Slope::MinusZ };
        let rise = if slope == raised_by { LAND_STEP } else { 0.0 };
        let on_screen = self.cameras[direction].project(Vec3::new(x, 0.0, z) * self.units_per_tile);
        [on_screen.x, on_screen.y - rise]
    }
}
