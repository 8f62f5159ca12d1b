//! A wall's images, in the game's order.

use super::door::push_door;
use super::variant::Variant;
use super::views::{BACK, FLAT_FRONT, FRONT, WallView, wall_camera};
use crate::kinds::scenery::{GlassSplit, subset};
use crate::plan::{Context, SpriteList};
use crate::scene::{Instance, Pose, Side, Style};
use std::collections::HashMap;

/// There must be as many `poses` as the variant takes.
pub fn push_images(context: &Context, sprites: &mut SpriteList, variant: Variant, slopes: bool, poses: &[Pose]) {
    let first = &poses[0];
    match variant {
        Variant::Door => push_door(context, sprites, poses),
        Variant::Animated => {
            for pose in poses {
                push_block(context, sprites, pose, &FLAT_FRONT, Style::Shaded);
            }
        }
        // These two have their sloped images even if they never slope, since the second block begins after them.
        Variant::Glass => {
            let GlassSplit { body, glass } = GlassSplit::new(first);
            push_block(context, sprites, &body, &FRONT, Style::Shaded);
            push_block(context, sprites, &glass, &FRONT, Style::Silhouette);
        }
        Variant::DoubleSided => {
            push_block(context, sprites, &without_side(first, Side::Back), &FRONT, Style::Shaded);
            push_block(context, sprites, &without_side(first, Side::Front), &BACK, Style::Shaded);
        }
        Variant::Plain if slopes => push_block(context, sprites, first, &FRONT, Style::Shaded),
        Variant::Plain => push_block(context, sprites, first, &FLAT_FRONT, Style::Shaded),
    }
}

fn without_side(pose: &[Instance], side: Side) -> Pose {
    subset(pose, |_, material| material.keywords.side != Some(side))
}

fn push_block(context: &Context, sprites: &mut SpriteList, pose: &[Instance], views: &[WallView], style: Style) {
    let mut scenes = HashMap::new();
    for &WallView { slope, direction } in views {
        let scene = *scenes.entry(slope).or_insert_with(|| sprites.shots.add_scene(slope.shear(context, pose)));
        sprites.push_shot(scene, wall_camera(context, direction), style);
    }
}
