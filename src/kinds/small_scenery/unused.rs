//! Small scenery's keys that do nothing without another, or beside another.

use super::keys::{SceneryAnimationKeys, SmallSceneryKeys};
use super::shape::Shape;
use crate::error::Problems;
use crate::kinds::scenery::{ColourFlags, PieceKeys};

pub fn check_unused_keys(keys: &SmallSceneryKeys, colours: &ColourFlags, problems: &mut Problems) {
    if keys.voffset_centre && (keys.shape.is_quarter() || keys.shape == Shape::Half) {
        problems.no_effect("voffset_centre", "the game sorts a quarter or a half of a tile by its `shape`");
    }
    if keys.supports_have_primary_colour && keys.has_no_supports {
        problems.no_effect("supports_have_primary_colour", "the piece `has_no_supports`");
    } else if keys.supports_have_primary_colour && colours.count() == 0 {
        problems.no_effect("supports_have_primary_colour", "the piece has no primary colour");
    }
}

pub fn check_unused_animation_keys(
    piece: &PieceKeys,
    keys: &SceneryAnimationKeys,
    poses: usize,
    problems: &mut Problems,
) {
    if poses == 1 {
        problems.no_effect("animation", "there is only one pose");
    }
    if piece.model.is_some() && keys.lists_poses() && !keys.overlay {
        problems.no_effect("model", "without `overlay`, `animation.frames` takes its place");
    }
    if keys.num_frames.is_some() {
        problems.no_effect("animation.num_frames", "the game does not use it");
    }
}
