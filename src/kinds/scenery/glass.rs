//! Glass, which the game paints as a second image: a stencil that tints all that is already on screen.

use super::parts::{Split, Unseen, shows_material, split_drawn, with_unseen};
use crate::plan::Context;
use crate::scene::{Instance, Pose};

/// The scenes for the two images of a piece with glass.
pub struct GlassSplit {
    /// The model without its glass.
    pub body: Pose,
    /// The glass, cut by the body, or it would tint the frame in front of it.
    pub glass: Pose,
}

impl GlassSplit {
    pub fn new(pose: &[Instance]) -> Self {
        let Split { chosen: panes, rest: body } = split_drawn(pose, |material| material.keywords.glass);
        Self { glass: with_unseen(&panes, &body, Unseen::Hiding), body }
    }
}

/// The value of `has_glass`. If it is not `given`, `Glass` faces turn it on, unless the piece needs the glass's images
/// for something else and so cannot have it.
pub fn wants_glass(context: &mut Context, given: Option<bool>, poses: &[Pose], can_have_glass: bool) -> bool {
    let has_panes = shows_material(poses, |material| material.keywords.glass);
    if given == Some(true) && can_have_glass && !has_panes {
        context.problems.no_effect("has_glass", "the model has no `Glass` faces");
    }
    let is_wanted = context.settings.given_or_inferred(given, false, || has_panes);
    if is_wanted && given.is_none() && !can_have_glass {
        context.problems.warn(
            "meshes",
            "its `Glass` faces are drawn solid: the game has no glass on what moves, withers or has two sides",
            "set `has_glass: false` if that is meant",
        );
        return false;
    }
    is_wanted
}
