//! Glass, which the game paints as a second image: a stencil that tints all that is already on screen.

use super::parts::{Split, Unseen, shows_material, split_drawn, subset, with_unseen};
use crate::plan::Context;
use crate::scene::{Alpha, Instance, Material, Pose, Texture};
use std::sync::Arc;

/// The scenes for the two images of a piece with glass.
pub struct GlassSplit {
    /// The model without its glass.
    pub body: Pose,
    /// The glass, cut by the body, or it would tint the frame in front of it.
    pub glass: Pose,
}

impl GlassSplit {
    pub fn new(pose: &[Instance]) -> Self {
        let Split { chosen: glazed, rest: mut body } = split_drawn(pose, is_glass);
        let frames = subset(&glazed, |_, material| is_partly_glass(material));
        body.extend(with_changed_materials(&frames, |material| {
            material.alpha = Alpha::CutBelow(Texture::NEARLY_OPAQUE)
        }));
        Self { glass: with_unseen(&with_changed_materials(&glazed, make_stencil), &body, Unseen::Hiding), body }
    }
}

fn is_glass(material: &Material) -> bool {
    material.keywords.glass || material.is_translucent()
}

/// As a window is whose texture has both panes and bars.
fn is_partly_glass(material: &Material) -> bool {
    material.is_translucent() && !material.is_translucent_all_over()
}

/// Makes it solid wherever it is glass, however clear.
fn make_stencil(material: &mut Material) {
    let is_translucent = material.is_translucent();
    if is_partly_glass(material)
        && let Some(map) = &mut material.texture
    {
        map.image = Arc::new(map.image.panes());
    }
    if is_translucent {
        material.alpha = Alpha::CutBelow(Texture::NEARLY_CLEAR);
        material.opacity = 1.0;
    }
}

fn with_changed_materials(pose: &[Instance], change: fn(&mut Material)) -> Pose {
    let changed =
        |instance: &Instance| Instance { mesh: Arc::new(instance.mesh.with_changed_materials(change)), ..*instance };
    pose.iter().map(changed).collect()
}

/// The value of `has_glass`. If it is not `given`, `Glass` or translucent faces turn it on, unless the piece needs the glass's images
/// for something else and so cannot have it.
pub fn wants_glass(context: &mut Context, given: Option<bool>, poses: &[Pose], can_have_glass: bool) -> bool {
    let has_panes = shows_material(poses, is_glass);
    if given == Some(true) && can_have_glass && !has_panes {
        context.problems.no_effect("has_glass", "the model has no `Glass` faces");
    }
    let is_wanted = context.settings.given_or_inferred(given, false, || has_panes);
    if is_wanted && given.is_none() && !can_have_glass {
        // What is translucent is warned of as in any other kind.
        if shows_material(poses, |material| material.keywords.glass && !material.is_translucent()) {
            context.problems.warn(
                "meshes",
                "its `Glass` faces are drawn solid: the game has no glass on what moves, withers or has two sides",
                "set `has_glass: false` if that is meant",
            );
        }
        return false;
    }
    is_wanted
}
