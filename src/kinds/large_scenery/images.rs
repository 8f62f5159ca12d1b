//! A piece's images: four for the menu, and then four for each tile.
//!
//! All are shots of one scene, in which each tile's part is an instance, so every tile has the light of the whole.
//! Tiles that were only rendered one by one would show seams, since each cut edge would be an outline and each image
//! would be dithered apart. So a tile's image is made from three shots:
//!
//! - *whole*: the whole piece;
//! - *visible*: the pixels of it where this tile is in front;
//! - *alone*: this tile, with nothing hiding it.
//!
//! It takes *whole* where it is *visible*, so that the tiles join exactly. Elsewhere it takes *alone*, which shows
//! when the game leaves out a nearer tile.

use super::cutting::TilePart;
use crate::kinds::scenery::{VIEWS, cameras, floor_offset};
use crate::picture::Rect;
use crate::plan::{Context, Recipe, SpriteList, Stencil, zoom_to_fit};
use crate::scene::{Camera, Focus, Instance, Role, SceneId, Shot, ShotId, ShotList, Style};
use glam::Vec2;

/// The size of the scenery window's button.
const BUTTON: Vec2 = Vec2::new(64.0, 78.0);
/// The game paints a menu image from the top centre of the button, so it is centred on this line.
const BUTTON_CENTRE_LINE: Rect = Rect::of_size(1, BUTTON.y as usize);

/// The whole piece from one direction.
struct WholeView {
    scene: SceneId,
    camera: Camera,
    shot: ShotId,
}

/// `uncut` is what the `parts` were cut from, and `unseen` the model's masks and ghosts.
pub fn images(context: &Context, parts: &[TilePart], uncut: &[Instance], unseen: &[Instance]) -> SpriteList {
    let mut sprites = SpriteList::new(&context.settings.lights);
    let scene = sprites.shots.add_scene(parts.iter().map(|part| &part.instance).chain(unseen).cloned());
    let cameras = cameras(context).map(|camera| camera.anchored(floor_offset(context)));
    let views =
        cameras.map(|camera| WholeView { scene, camera, shot: sprites.shots.add_shot(scene, camera, Style::Shaded) });
    push_menu_images(&mut sprites, &views, uncut);

    // A scene leaves out instances with no triangles, and a focus counts those that are left.
    let mut instance = 0;
    for part in parts {
        if part.instance.mesh.triangles().is_empty() {
            for _ in 0..VIEWS {
                sprites.push(Recipe::Blank);
            }
            continue;
        }
        for view in &views {
            let origin = part.tile.paint_point(&view.camera, context.settings.units_per_tile);
            let image = tile_image(&mut sprites.shots, view, instance).seen_from(origin);
            sprites.push(image);
        }
        instance += 1;
    }
    sprites
}

/// The game does not scale them, so they are shrunk, all alike, until each fits the button.
fn push_menu_images(sprites: &mut SpriteList, views: &[WholeView], uncut: &[Instance]) {
    let mut zoom = 1.0;
    for view in views {
        zoom = zoom_to_fit(uncut, &view.camera, BUTTON, zoom);
    }
    for view in views {
        let shot = if zoom < 1.0 {
            sprites.shots.add_shot(view.scene, view.camera.zoomed(zoom), Style::Shaded)
        } else {
            view.shot
        };
        sprites.push(Recipe::Shot(shot).centred_in(BUTTON_CENTRE_LINE));
    }
}

fn tile_image(shots: &mut ShotList, whole: &WholeView, instance: usize) -> Recipe {
    let focused = |style: Style, others: Role| Shot {
        scene: whole.scene,
        camera: whole.camera,
        style,
        focus: Some(Focus { instance, others }),
    };
    let alone = shots.add(focused(Style::Shaded, Role::Ghost));
    let visible = shots.add(focused(Style::Silhouette, Role::Mask));
    Recipe::cut(Stencil::Pixels(visible), Recipe::Shot(whole.shot), Recipe::Shot(alone))
}
