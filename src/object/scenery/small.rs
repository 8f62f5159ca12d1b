//! Scenery on one tile, or on a part of one.

use super::layout::Small;
use super::{among, split_glass};
use crate::config::{PieceSpec, Properties, Shape, SmallAnimation, SmallSpec};
use crate::object::blueprint::{Image, Site};
use crate::object::header::Put;
use crate::object::planner::Planner;
use crate::scene::{Instance, Role, Style};
use serde_json::json;
use std::sync::Arc;

/// Where the model's origin is, from the point that the game paints at.
fn anchor(spec: &SmallSpec) -> [f32; 2] {
    let down = match spec.shape {
        Shape::Quarter | Shape::DiagonalQuarter => 1.0,
        Shape::Half => 13.0,
        _ if spec.voffset_centre && spec.prohibit_walls => 15.0,
        _ if spec.voffset_centre => 13.0,
        _ => 1.0,
    };
    [0.0, down]
}

/// The centres of the quadrants that it takes.
fn quadrants(shape: Shape) -> &'static [[f32; 2]] {
    match shape {
        Shape::Quarter | Shape::DiagonalQuarter => &[[0.0, 0.0]],
        Shape::Half => &[[0.25, -0.25], [0.25, 0.25]],
        Shape::Diagonal => &[[0.25, -0.25], [-0.25, 0.25]],
        Shape::DiagonalThreeQuarters => &[[0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]],
        Shape::Full | Shape::ThreeQuarters => &[[0.25, -0.25], [-0.25, 0.25], [0.25, 0.25], [-0.25, -0.25]],
    }
}

pub fn plan(planner: &mut Planner, piece: &PieceSpec, spec: &SmallSpec) {
    let listed = spec.animation.as_ref().and_then(|animation| animation.frames.as_deref());
    let mut poses = planner.piece_poses(piece, listed);
    let animation = spec.animation.clone().or((poses.len() > 1).then(SmallAnimation::default));
    let glass = planner.has_glass(spec.has_glass, &poses, animation.is_none() && spec.withered.is_none());
    if [glass, animation.is_some(), spec.withered.is_some()].iter().filter(|&&wanted| wanted).count() > 1 {
        planner.problems.error(
            if glass { "has_glass" } else { "withered" },
            "glass, animation and withering all claim the same images",
            "keep one of them",
        );
    }

    let anchor = anchor(spec);
    let timed = animation.as_ref().map(|animation| timing(planner, animation, poses.len()));
    if let Some(animation) = &animation {
        if animation.overlay && listed.is_some() && piece.model.is_some() {
            let base = planner.still("model", "meshes", piece.model.as_deref(), &[]);
            poses.iter_mut().for_each(|pose| drop(pose.splice(..0, base.clone())));
        }
        animate(planner, animation, &poses, anchor);
    } else if glass {
        for (scene, style) in split_glass(&poses[0]).into_iter().zip([Style::Shaded, Style::Silhouette]) {
            let scene = planner.out.plan.add_scene(scene);
            (0..4).for_each(|view| planner.push_styled(scene, planner.anchored(view, anchor), style));
        }
    } else {
        for (age, model) in spec.withered.iter().flatten().enumerate() {
            poses.push(planner.still(&format!("withered[{age}]"), "meshes", Some(model), &[]));
        }
        for pose in &poses {
            let scene = planner.out.plan.add_scene(pose.clone());
            planner.push_views(scene, anchor);
        }
    }
    planner.out.site = Some(Site { squares: quadrants(spec.shape).into(), side: 0.5, floor: 0.0 });

    let mut properties = planner.trade(piece, Some(spec.removal_price), Some("CURSOR_STATUE_DOWN"));
    properties
        .put("height", planner.or_inferred(spec.height, 64, || planner.steps_high(poses.iter().flatten(), 0.0, 1.0)));
    properties.put("shape", json!(spec.shape));
    properties.put("requiresFlatSurface", spec.requires_flat_surface);
    properties.put("isRotatable", spec.is_rotatable.unwrap_or(true));
    properties.put("isStackable", spec.is_stackable);
    properties.put("prohibitWalls", spec.prohibit_walls);
    properties.put("isTree", spec.is_tree);
    planner.colour_flags(piece, &poses, 3, glass).into_iter().for_each(|(key, on)| properties.put(key, on));
    properties.flag("SMALL_SCENERY_FLAG_VOFFSET_CENTRE", spec.voffset_centre);
    properties.flag("hasGlass", glass);
    properties.flag("hasNoSupports", spec.has_no_supports);
    properties.flag("allowSupportsAbove", spec.allow_supports_above);
    properties.flag("supportsHavePrimaryColour", spec.supports_have_primary_colour);
    properties.flag("canWither", spec.withered.is_some());
    properties.flag("canBeWatered", spec.withered.is_some());
    if let (Some(animation), Some((steps, mask))) = (&animation, &timed) {
        describe_animation(&mut properties, animation, steps, *mask);
    }
    planner.lay_out(|_| {
        let form = match (&animation, &timed) {
            (Some(animation), Some((steps, mask))) => {
                Small::Animated { steps, mask: *mask, delay: animation.delay, overlay: animation.overlay }
            }
            _ if glass => Small::Glass,
            _ => Small::Plain { ages: poses.len() },
        };
        super::layout::small(form, anchor, super::colours(&properties), quadrants(spec.shape).len() == 1)
    });
    planner.describe(properties, &[]);
}

/// The game shows pose `steps[(tick >> delay) & mask]`, or pose 0 past the end of the steps.
fn timing(planner: &mut Planner, animation: &SmallAnimation, poses: usize) -> (Vec<u8>, u16) {
    // The game's loops are a power of two long, so other counts are spread over the next one.
    let length = poses.next_power_of_two();
    let steps = animation
        .frame_offsets
        .clone()
        .unwrap_or_else(|| (0..length).map(|step| (step * poses / length) as u8).collect());
    let used = steps.iter().max().map_or(0, |&last| usize::from(last) + 1);
    if used != poses {
        let key = if animation.frame_offsets.is_some() { "animation.frame_offsets" } else { "animation" };
        planner.problems.error(
            key,
            format!("there are {poses} poses, and the steps run through {used}"),
            "give one pose for each offset from 0 to the highest, at most 256",
        );
    }
    let whole_loop = (steps.len().next_power_of_two() - 1).min(65535) as u16;
    let mask = planner.or_inferred(animation.mask, 0, || whole_loop);
    if usize::from(mask) + 1 < steps.len() {
        planner.problems.warn(
            "animation.mask",
            format!("the game plays only {} of the {} steps", mask + 1, steps.len()),
            format!("set `mask: {whole_loop}`"),
        );
    }
    if animation.delay > 31 {
        planner.problems.error(
            "animation.delay",
            "the game would wrap this",
            "each step lasts 2 to this power ticks; try 1 or 2",
        );
    }
    (steps, mask)
}

fn animate(planner: &mut Planner, animation: &SmallAnimation, poses: &[Vec<Instance>], anchor: [f32; 2]) {
    let same =
        |a: &Instance, b: &Instance| Arc::ptr_eq(&a.mesh, &b.mesh) && a.transform == b.transform && a.role == b.role;
    let mut base: Vec<Instance> = poses[0].iter().filter(|_| animation.overlay).cloned().collect();
    base.retain(|part| poses.iter().all(|pose| pose.iter().any(|other| same(part, other))));

    planner.out.images.resize(4, Image::Blank);
    for pose in poses {
        let moving: Vec<Instance> =
            pose.iter().filter(|part| !base.iter().any(|still| same(part, still))).cloned().collect();
        let scene = planner.out.plan.add_scene(among(&moving, &base, Role::Mask));
        planner.push_views(scene, anchor);
    }
    let base = planner.out.plan.add_scene(base);
    for view in 0..4 {
        // Without an overlay, the first four are seen only in menus.
        planner.out.images[view] = if animation.overlay {
            planner.shot(base, planner.anchored(view, anchor))
        } else {
            planner.out.images[4 + view].clone()
        };
    }
}

fn describe_animation(properties: &mut Properties, animation: &SmallAnimation, steps: &[u8], mask: u16) {
    properties.flag("isAnimated", true);
    properties.put("animationDelay", animation.delay);
    properties.put("animationMask", mask);
    properties.put("numFrames", animation.num_frames.map_or(steps.len(), usize::from));
    properties.put("frameOffsets", steps);
    properties.flag("SMALL_SCENERY_FLAG_VISIBLE_WHEN_ZOOMED", !animation.overlay);
    properties.flag("SMALL_SCENERY_FLAG17", animation.overlay);
    properties.flag("hasOverlayImage", animation.overlay);
    properties.flag("SMALL_SCENERY_FLAG_COG", animation.synchronised);
}
