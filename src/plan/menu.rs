//! The pictures that stand for an object in the game's menus.

use super::assets::Picture;
use super::colours::RemapColours;
use super::context::Context;
use super::recipe::{Image, Recipe};
use super::sprite_list::SpriteList;
use crate::palette::{PREVIEW_SIDE, preview_from};
use crate::picture::Sprite;
use crate::product::Encoding;
use crate::scene::{Bounds, Camera, Instance, Pose, Style};
use glam::Vec2;

/// A ride has a preview for each of the three types that it could be.
const RIDE_PREVIEWS: usize = 3;

/// The exact box on screen around what `scene` draws.
pub(crate) fn screen_bounds(scene: &[Instance], camera: &Camera) -> Bounds {
    let matrix = camera.matrix();
    Bounds::of(scene.iter().flat_map(Instance::drawn_points).map(|point| matrix * point + camera.origin))
}

/// How much `scene` can be enlarged, up to `most`, with its sprite still sure to fit `frame`.
pub(crate) fn zoom_to_fit(scene: &[Instance], camera: &Camera, frame: Vec2, most: f32) -> f32 {
    // A picture can reach into one more pixel than it is wide.
    ((frame - 1.0) / screen_bounds(scene, camera).size().truncate()).min_element().min(most)
}

/// A ride's first images: the config's `preview`, or else `scene` from direction `view`, enlarged up to `most_zoom`.
/// The build menu does not recolour them, so they are painted in `colours`.
pub(crate) fn ride_previews(
    context: &mut Context,
    scene: Pose,
    view: usize,
    most_zoom: f32,
    colours: RemapColours,
) -> SpriteList {
    let mut sprites = SpriteList::new(&context.settings.lights);
    let canvas = Sprite::canvas(PREVIEW_SIDE, PREVIEW_SIDE);
    let recipe = match context.preview() {
        Some(Picture::Indexed(sprite)) => {
            if sprite.width().max(sprite.height()) > PREVIEW_SIDE {
                context.problems.warn("preview", "the build menu shows only its middle", "make it 112 x 112");
            }
            Recipe::Given(sprite.centred_on(canvas))
        }
        Some(Picture::TrueColour(picture)) => Recipe::Given(preview_from(picture)),
        None => {
            let camera = context.camera(view);
            let zoom = zoom_to_fit(&scene, &camera, Vec2::splat(PREVIEW_SIDE as f32), most_zoom);
            let scene = sprites.shots.add_scene(scene);
            let shot = sprites.shots.add_shot(scene, camera.zoomed(zoom), Style::Shaded);
            Recipe::Shot(shot).recoloured(colours).centred_on(canvas)
        }
    };
    sprites.images = vec![Image { recipe, encoding: Encoding::Raw }; RIDE_PREVIEWS];
    sprites
}
