//! The pictures that stand for an object in the game's menus.

use super::blueprint::Image;
use super::planner::{Picture, Planner};
use crate::palette::{Colour, Encoding, PREVIEW_SIDE, preview_from};
use crate::scene::{Bounds, Camera, Instance, Style};
use glam::Vec2;

/// The exact box around `scene` on screen.
pub(super) fn screen_bounds(scene: &[Instance], camera: &Camera) -> Bounds {
    let own = |instance: &Instance| {
        let matrix = camera.matrix();
        Bounds::of(instance.points().map(|point| matrix * point + camera.origin))
    };
    scene.iter().map(own).fold(Bounds::EMPTY, Bounds::union)
}

/// How much `scene` can be enlarged, up to `most`, with its sprite still sure to fit `frame`.
pub(super) fn zoom_to_fit(scene: &[Instance], camera: &Camera, frame: Vec2, most: f32) -> f32 {
    // A picture can reach into one more pixel than it is wide.
    ((frame - 1.0) / screen_bounds(scene, camera).size().truncate()).min_element().min(most)
}

impl Planner<'_> {
    /// Adds a ride's three previews: the config's picture, or else `scene` in `colours`.
    pub fn push_previews(&mut self, scene: Vec<Instance>, view: usize, most_zoom: f32, colours: [Option<Colour>; 3]) {
        let image = match &self.assets.preview {
            Some(Picture::Indexed(sprite)) => {
                if sprite.width().max(sprite.height()) > PREVIEW_SIDE {
                    self.problems.warn("preview", "the build menu shows only its middle", "make it 112 x 112");
                }
                Image::Given(sprite.centred(PREVIEW_SIDE, PREVIEW_SIDE), Encoding::Raw)
            }
            Some(Picture::Other(picture)) => Image::Given(preview_from(picture), Encoding::Raw),
            None => {
                let mut camera = self.camera(view);
                camera.scale *= zoom_to_fit(&scene, &camera, Vec2::splat(PREVIEW_SIDE as f32), most_zoom);
                let scene = self.out.plan.add_scene(scene);
                Image::Preview(self.out.plan.add_shot(scene, camera, Style::Shaded), colours)
            }
        };
        self.out.images.extend(vec![image; 3]);
    }
}
