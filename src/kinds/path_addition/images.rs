//! An item's images: one for the menu, and then four for each state, beginning with the whole item.

use super::keys::RenderAs;
use super::states::State;
use crate::kinds::scenery::{Anchor, VIEWS, anchored_camera, push_views};
use crate::picture::Rect;
use crate::plan::{Context, Recipe, SpriteList};
use crate::scene::{Instance, ShotId, Style};

/// The scenery window's button, from the point that the game paints the menu's image at.
const BUTTON: Rect = Rect { x: -11, y: -16, width: 66, height: 80 };
/// The game paints all four of a fountain's nozzles at the tile's far corner, so each image carries its own place.
const NOZZLES: [Anchor; VIEWS] =
    [Anchor::new(0.0, 3.0), Anchor::new(26.0, 16.0), Anchor::new(0.0, 29.0), Anchor::new(-26.0, 16.0)];

pub fn images(context: &Context, render_as: RenderAs, whole: &[Instance], states: &[State]) -> SpriteList {
    let mut sprites = SpriteList::new(&context.settings.lights);
    let anchors = if render_as == RenderAs::Fountain { NOZZLES } else { [Anchor::ZERO; VIEWS] };
    let scene = sprites.shots.add_scene(whole.to_vec());
    let whole_shots: [ShotId; VIEWS] = std::array::from_fn(|view| {
        sprites.shots.add_shot(scene, anchored_camera(context, view, anchors[view]), Style::Shaded)
    });
    let push_whole = |sprites: &mut SpriteList| {
        for shot in whole_shots {
            sprites.push(Recipe::Shot(shot));
        }
    };

    sprites.push(Recipe::Shot(whole_shots[0]).centred_in(BUTTON));
    push_whole(&mut sprites);
    for state in states {
        if let Some(pose) = &state.pose {
            let scene = sprites.shots.add_scene(pose.clone());
            push_views(context, &mut sprites, scene, Anchor::ZERO, Style::Shaded);
        } else {
            push_whole(&mut sprites);
        }
    }
    sprites
}
