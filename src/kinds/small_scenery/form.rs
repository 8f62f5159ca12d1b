//! What a piece's images after the first four are for. The game has one place for them, so there is one use.

use super::animation::Animation;
use super::keys::{SceneryAnimationKeys, SmallSceneryKeys};
use crate::kinds::scenery::wants_glass;
use crate::plan::Context;
use crate::scene::Pose;

pub enum Form {
    /// There are none.
    Plain,
    /// The plant wilting, and then dead.
    Withering,
    /// The stencil of the glass.
    Glass,
    /// Each pose.
    Animated(Animation),
}

impl Form {
    pub fn choose(context: &mut Context, keys: &SmallSceneryKeys, poses: &[Pose]) -> Self {
        let moves = keys.animation.is_some() || poses.len() > 1;
        let withers = keys.withered.is_some();
        let has_glass = wants_glass(context, keys.has_glass, poses, !moves && !withers);

        let cause = "glass, animation and withering all claim the same images";
        if has_glass && (moves || withers) {
            context.problems.error("has_glass", cause, "keep one of them");
        } else if moves && withers {
            context.problems.error("withered", cause, "keep one of them");
        }

        if moves {
            let defaults = SceneryAnimationKeys::default();
            Self::Animated(Animation::new(context, keys.animation.as_ref().unwrap_or(&defaults), poses.len()))
        } else if has_glass {
            Self::Glass
        } else if withers {
            Self::Withering
        } else {
            Self::Plain
        }
    }

    pub fn has_glass(&self) -> bool {
        matches!(self, Self::Glass)
    }

    pub fn withers(&self) -> bool {
        matches!(self, Self::Withering)
    }

    pub fn is_overlay(&self) -> bool {
        matches!(self, Self::Animated(animation) if animation.is_overlay)
    }
}
