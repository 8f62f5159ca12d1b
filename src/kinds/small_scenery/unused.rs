//! Small scenery's keys that do nothing without another, or beside another.

use super::keys::{SceneryAnimationKeys, SmallSceneryKeys};
use super::shape::Shape;
use crate::error::Problems;
use crate::kinds::scenery::{ColourFlags, PieceKeys, warn_unused};

pub fn check_unused_keys(keys: &SmallSceneryKeys, colours: &ColourFlags, problems: &mut Problems) {
    if keys.voffset_centre && (keys.shape.is_quarter() || keys.shape == Shape::Half) {
        warn_unused("voffset_centre", "the game sorts a quarter or a half of a tile by its `shape`", problems);
    }
    if keys.supports_have_primary_colour && keys.has_no_supports {
        warn_unused("supports_have_primary_colour", "the piece `has_no_supports`", problems);
    } else if keys.supports_have_primary_colour && colours.count() == 0 {
        warn_unused("supports_have_primary_colour", "the piece has no primary colour", problems);
    }
}

pub fn check_unused_animation_keys(
    piece: &PieceKeys,
    keys: &SceneryAnimationKeys,
    poses: usize,
    problems: &mut Problems,
) {
    if poses == 1 {
        warn_unused("animation", "there is only one pose", problems);
    }
    if piece.model.is_some() && keys.frames.is_some() && !keys.overlay {
        warn_unused("model", "without `overlay`, `animation.frames` takes its place", problems);
    }
    if keys.num_frames.is_some() {
        problems.warn("animation.num_frames", "this has no effect: the game does not use it", "remove it");
    }
}
