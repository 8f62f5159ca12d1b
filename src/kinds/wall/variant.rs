//! The kinds of wall that the game can paint. Each has its own set of images, so they cannot be combined.

use super::keys::WallKeys;
use crate::error::Problems;
use crate::kinds::scenery::wants_glass;
use crate::plan::Context;
use crate::scene::Pose;

/// From closed to open.
pub const DOOR_POSES: usize = 5;
pub const ANIMATION_POSES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Door,
    Animated,
    Glass,
    DoubleSided,
    Plain,
}

impl Variant {
    /// Takes one of those that the config asks for, and warns of the keys that this leaves out.
    pub fn choose(context: &mut Context, keys: &WallKeys, poses: &[Pose]) -> Self {
        let moves = keys.is_animated || keys.animation.is_some() || poses.len() > 1;
        let has_glass = wants_glass(context, keys.has_glass, poses, !moves && !keys.is_double_sided);
        let variant = if keys.is_door {
            Self::Door
        } else if moves {
            Self::Animated
        } else if has_glass {
            Self::Glass
        } else if keys.is_double_sided {
            Self::DoubleSided
        } else {
            Self::Plain
        };

        let mut leave_out = |key: &str| {
            let cause = "this is left out: the game cannot combine it with the wall's door, animation or glass";
            context.problems.warn(key, cause, "remove it");
        };
        if keys.is_animated && variant != Self::Animated {
            leave_out("is_animated");
        }
        if keys.is_allowed_on_slope && !variant.can_slope() {
            leave_out("is_allowed_on_slope");
        }
        if has_glass && variant != Self::Glass {
            leave_out("has_glass");
        }
        if keys.is_double_sided && variant != Self::DoubleSided {
            leave_out("is_double_sided");
        }
        variant
    }

    pub fn can_slope(self) -> bool {
        matches!(self, Self::Glass | Self::DoubleSided | Self::Plain)
    }

    pub fn pose_count(self) -> usize {
        match self {
            Self::Door => DOOR_POSES,
            Self::Animated => ANIMATION_POSES,
            Self::Glass | Self::DoubleSided | Self::Plain => 1,
        }
    }

    /// Whether it takes this many `poses`. If not, that is an error.
    pub fn accepts_poses(self, keys: &WallKeys, poses: usize, problems: &mut Problems) -> bool {
        let needed = self.pose_count();
        if poses != needed {
            let key = if keys.animation.is_some() { "animation.frames" } else { "model" };
            let cause = format!("the game needs exactly {needed} poses here, not {poses}");
            let fix = format!("a door has {DOOR_POSES}, from closed to open, and an animated wall {ANIMATION_POSES}");
            problems.error(key, cause, fix);
        }
        poses == needed
    }
}
