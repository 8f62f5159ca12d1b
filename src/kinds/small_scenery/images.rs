//! A piece's images, which come in fours: one for each direction.
//!
//! ```text
//!                0 to 3              4 to 7     8 to 11
//!   plain        the model
//!   withering    fresh               wilting    dead
//!   glass        the body            the glass
//!   animated     pose 0, for menus   pose 0     pose 1 ...
//!   overlay      what stands still   what moves, in each pose ...
//! ```

use super::form::Form;
use super::keys::SmallSceneryKeys;
use super::overlay::{moving_instances, still_instances};
use super::shape::Shape;
use crate::kinds::scenery::{Anchor, GlassSplit, PaintPoint, Unseen, VIEWS, floor_offset, push_views, with_unseen};
use crate::plan::{Context, SpriteList};
use crate::scene::{Pose, Style};

/// The game paints a piece from the far corner of the box that it sorts it by.
pub fn anchor(keys: &SmallSceneryKeys) -> Anchor {
    const POST: PaintPoint = PaintPoint { x: 15, y: 15 };
    const INSIDE_WALLS: PaintPoint = PaintPoint { x: 3, y: 3 };
    const WHOLE_TILE: PaintPoint = PaintPoint { x: 1, y: 1 };
    let paint_point = if keys.shape.is_quarter() {
        // It is as far from the centre of its quadrant as a post is from that of its tile.
        POST
    } else if keys.shape == Shape::Half {
        INSIDE_WALLS
    } else if !keys.voffset_centre {
        POST
    } else if keys.prohibit_walls {
        WHOLE_TILE
    } else {
        INSIDE_WALLS
    };
    let [right, down] = paint_point.on_screen();
    Anchor::new(-right as f32, -down as f32)
}

/// `poses` are the frames of an animation, or the ages of a plant.
pub fn images(context: &Context, form: &Form, poses: &[Pose], anchor: Anchor) -> SpriteList {
    let mut sprites = SpriteList::new(&context.settings.lights);
    let mut push = |pose: Pose, style: Style| {
        let scene = sprites.shots.add_scene(pose);
        push_views(context, &mut sprites, scene, anchor + floor_offset(context), style);
    };
    if form.has_glass() {
        let GlassSplit { body, glass } = GlassSplit::new(&poses[0]);
        push(body, Style::Shaded);
        push(glass, Style::Silhouette);
    } else if form.is_overlay() {
        let base = still_instances(poses);
        push(base.clone(), Style::Shaded);
        for pose in poses {
            // The game paints a frame over the base, so the base must cut it.
            push(with_unseen(&moving_instances(pose, &base), &base, Unseen::Hiding), Style::Shaded);
        }
    } else {
        for pose in poses {
            push(pose.clone(), Style::Shaded);
        }
        if let Form::Animated(_) = form {
            let for_menus = sprites.images[..VIEWS].to_vec();
            sprites.images = [for_menus, sprites.images].concat();
        }
    }
    sprites
}
