//! A tab of the scenery window. Its two images are the whole tab: idle, and selected.

use crate::config::{GroupSpec, Properties};
use crate::object::blueprint::Image;
use crate::object::header::Put;
use crate::object::pictures::zoom_to_fit;
use crate::object::planner::{Picture, Planner};
use crate::palette::{Encoding, REMAP_WINDOWS, Sprite};
use crate::scene::{Rect, Style};
use glam::Vec2;

const TAB: [usize; 2] = [31, 27];
const ICON: [usize; 2] = [25, 21];

/// In the first remap window, which the game paints in the window's colour.
fn tab(selected: bool) -> Sprite {
    let [width, height] = TAB;
    let shade = |x: usize, y: usize| match (x.min(width - 1 - x), y) {
        (inset, _) if inset + y < 2 => None,
        _ if y == height - 1 && !selected => Some(9),
        (inset, _) if inset == 0 || inset + y == 2 => Some(if x < width / 2 { 9 } else { 2 }),
        (_, 0) => Some(9),
        _ => Some(if selected { 7 } else { 5 }),
    };
    Sprite::from_fn(Rect { x: 0, y: 0, width, height }, |x, y| {
        shade(x as usize, y as usize).map_or(0, |shade| REMAP_WINDOWS[0] + shade)
    })
}

pub fn plan(planner: &mut Planner, spec: &GroupSpec) {
    let given = planner.assets.preview.as_ref().map(|picture| match picture {
        Picture::Indexed(sprite) => sprite.clone(),
        Picture::Other(picture) => {
            let (width, height) = (picture.width() as usize, picture.height() as usize);
            if width <= TAB[0] && height <= TAB[1] + 1 {
                Sprite::fitted(picture, width, height)
            } else {
                Sprite::fitted(picture, ICON[0], ICON[1])
            }
        }
    });
    let tabs = [false, true].map(tab);
    let images = match given {
        Some(whole) if whole.width() >= TAB[0] => tabs.map(|_| Image::Given(whole.clone(), Encoding::RunLength)),
        Some(icon) => tabs.map(|tab| Image::Given(icon.centred_on(tab), Encoding::RunLength)),
        None => {
            let (scene, mut camera) = (planner.still("model", "meshes", spec.model.as_deref(), &[]), planner.camera(1));
            camera.scale *= zoom_to_fit(&scene, &camera, Vec2::from(ICON.map(|side| side as f32)), 1.0);
            planner.showcase("icon", scene.clone());
            let scene = planner.out.plan.add_scene(scene);
            let shot = planner.out.plan.add_shot(scene, camera, Style::Shaded);
            tabs.map(|tab| Image::Icon(shot, tab))
        }
    };
    planner.out.images.extend(images);

    let mut properties = Properties::new();
    properties.put("priority", spec.priority.unwrap_or(40));
    properties.put("entries", spec.entries.to_vec());
    planner.lay_out(|_| super::layout::group());
    planner.describe(properties, &[]);
}
