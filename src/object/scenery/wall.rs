//! Walls, fences and doors. A wall runs along Z, and its front faces −X, into the tile.

use super::{among, split_glass, subset};
use crate::config::{PieceSpec, WallSpec};
use crate::object::header::Put;
use crate::object::planner::Planner;
use crate::scene::{Instance, Role, SceneId, Side, Style, Transform, Triangle};
use glam::{Mat3, Vec3};
use std::sync::Arc;

const DOOR_POSES: usize = 5;
const ANIMATION_POSES: usize = 8;

/// Which end of a wall is a land step higher.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slope {
    Flat,
    PlusZ,
    MinusZ,
}

/// The slope and direction of each image in a block.
pub(super) type Block = [(Slope, usize); 6];
pub(super) const FRONT: Block =
    [(Slope::Flat, 3), (Slope::Flat, 0), (Slope::MinusZ, 3), (Slope::PlusZ, 0), (Slope::PlusZ, 3), (Slope::MinusZ, 0)];
pub(super) const BACK: Block =
    [(Slope::Flat, 1), (Slope::Flat, 2), (Slope::PlusZ, 1), (Slope::MinusZ, 2), (Slope::MinusZ, 1), (Slope::PlusZ, 2)];

pub(super) fn anchor(view: usize) -> [f32; 2] {
    if view.is_multiple_of(2) { [15.0, 8.5] } else { [-15.0, 7.5] }
}

/// A wall can be only one of these.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Variant {
    Door,
    Animated,
    Glass,
    DoubleSided,
    Plain,
}

pub fn plan(planner: &mut Planner, piece: &PieceSpec, spec: &WallSpec) {
    let poses = planner.piece_poses(piece, spec.animation.as_ref().map(|animation| &animation.frames[..]));
    let moves = spec.is_animated || spec.animation.is_some() || poses.len() > 1;
    let has_glass = planner.has_glass(spec.has_glass, &poses, !moves && !spec.is_double_sided);
    let wanted = [
        (spec.is_door, Variant::Door),
        (moves, Variant::Animated),
        (has_glass, Variant::Glass),
        (spec.is_double_sided, Variant::DoubleSided),
    ];
    let variant = wanted.into_iter().find(|choice| choice.0).map_or(Variant::Plain, |choice| choice.1);
    let slopes = spec.is_allowed_on_slope && variant > Variant::Animated;
    let cleared = [
        ("is_animated", spec.is_animated && variant == Variant::Door),
        ("is_allowed_on_slope", spec.is_allowed_on_slope && !slopes),
        ("has_glass", has_glass && variant < Variant::Glass),
        ("is_double_sided", spec.is_double_sided && variant < Variant::DoubleSided),
    ];
    for (key, _) in cleared.into_iter().filter(|flag| flag.1) {
        planner.problems.warn(
            key,
            "this is left out: the game cannot combine it with the wall's door, animation or glass",
            "remove it",
        );
    }

    let needed = [DOOR_POSES, ANIMATION_POSES].get(variant as usize).copied().unwrap_or(1);
    match variant {
        _ if poses.len() != needed => {
            let key = if spec.animation.is_some() { "animation.frames" } else { "model" };
            planner.problems.error(
                key,
                format!("the game needs exactly {needed} poses here, not {}", poses.len()),
                "a door has 5, from closed to open, and an animated wall 8",
            );
        }
        Variant::Door => door(planner, &poses),
        Variant::Animated => poses.iter().for_each(|pose| block(planner, pose, &FRONT[..2], Style::Shaded)),
        Variant::Glass => split_glass(&poses[0])
            .iter()
            .zip([Style::Shaded, Style::Silhouette])
            .for_each(|(scene, style)| block(planner, scene, &FRONT, style)),
        Variant::DoubleSided => {
            for (images, hidden) in [(FRONT, Side::Back), (BACK, Side::Front)] {
                block(
                    planner,
                    &subset(&poses[0], |_, material| material.keywords.side != Some(hidden)),
                    &images,
                    Style::Shaded,
                );
            }
        }
        Variant::Plain => block(planner, &poses[0], &FRONT[..if slopes { 6 } else { 2 }], Style::Shaded),
    }

    if spec.door_sound.is_some_and(|sound| sound > 2) {
        planner.problems.error("door_sound", "the game has no such sound", "use 0 (none), 1 (door) or 2 (portcullis)");
    }
    let mut properties = planner.trade(piece, None, Some("CURSOR_FENCE_DOWN"));
    properties.put("height", planner.or_inferred(spec.height, 1, || planner.steps_high(&poses[0], 0.0, 8.0)));
    planner
        .colour_flags(piece, &poses, 3, variant == Variant::Glass)
        .into_iter()
        .for_each(|(key, on)| properties.flag(key, on));
    properties.flag("isAllowedOnSlope", slopes);
    properties.flag("hasGlass", variant == Variant::Glass);
    properties.flag("isDoubleSided", variant == Variant::DoubleSided);
    properties.flag("isDoor", variant == Variant::Door);
    properties.flag("isLongDoorAnimation", spec.is_long_door_animation);
    properties.flag("isAnimated", variant == Variant::Animated);
    properties.flag("isOpaque", spec.is_opaque);
    properties.put_some("doorSound", spec.door_sound);
    properties.put_some("scrollingMode", planner.scrolling_mode(spec.scrolling_mode));
    planner.lay_out(|planner| super::layout::wall(planner, variant, slopes, super::colours(&properties)));
    planner.describe(properties, &[]);
}

fn block(planner: &mut Planner, scene: &[Instance], images: &[(Slope, usize)], style: Style) {
    let mut scenes: [Option<SceneId>; 3] = [None; 3];
    for &(slope, view) in images {
        let id = *scenes[slope as usize].get_or_insert_with(|| {
            let sloped: Vec<Instance> = scene.iter().map(|instance| sheared(planner, instance, slope)).collect();
            planner.out.plan.add_scene(sloped)
        });
        planner.push_styled(id, planner.anchored(view, anchor(view)), style);
    }
}

fn sheared(planner: &Planner, instance: &Instance, slope: Slope) -> Instance {
    let step = 16.0 * planner.vertical_unit();
    let rise = match slope {
        Slope::Flat => return instance.clone(),
        Slope::PlusZ => step,
        Slope::MinusZ => -step,
    };
    let shear = Mat3::from_cols(Vec3::X, Vec3::Y, Vec3::new(0.0, rise / planner.config.units_per_tile(), 1.0));
    let map = Triangle::mapping(
        shear * instance.transform.matrix,
        shear * instance.transform.position + Vec3::Y * step / 2.0,
    );
    Instance::solid(instance.mesh.with_triangles(instance.mesh.triangles().iter().map(map))).with_role(instance.role)
}

/// Nine groups of leaf and frame: closed, opening away from the camera's side, and opening towards it.
fn door(planner: &mut Planner, poses: &[Vec<Instance>]) {
    let moving = moving_faces(poses);
    let part = |pose: &[Instance], wanted: bool| -> Vec<Instance> {
        let Some(moving) = &moving else { return if wanted { pose.into() } else { Vec::new() } };
        let own = |(instance, moves): (&Instance, &Vec<bool>)| {
            let faces =
                instance.mesh.triangles().iter().zip(moves).filter(|face| *face.1 == wanted).map(|face| *face.0);
            Instance { mesh: Arc::new(instance.mesh.with_triangles(faces)), ..*instance }
        };
        pose.iter().zip(moving).map(own).collect()
    };
    let frame = part(&poses[0], false);
    let leaves: Vec<Vec<Instance>> = poses.iter().map(|pose| part(pose, true)).collect();
    let mirror = Transform::rotation(Mat3::from_diagonal(Vec3::new(-1.0, 1.0, 1.0)));
    let reflected: Vec<Vec<Instance>> =
        leaves[1..].iter().map(|leaf| leaf.iter().map(|instance| instance.moved(mirror)).collect()).collect();
    for leaf in leaves[..1].iter().chain(&reflected).chain(&leaves[1..]) {
        // The game draws the frame over the leaf, so the leaf must cut it.
        let scenes = [among(leaf, &frame, Role::Ghost), among(&frame, leaf, Role::Mask)]
            .map(|scene| planner.out.plan.add_scene(scene));
        for view in [3, 0] {
            scenes.iter().for_each(|&scene| planner.push_shot(scene, planner.anchored(view, anchor(view))));
        }
    }
}

/// For each face of each placement, whether it moves from the first pose to the last. `None` if that cannot be told.
fn moving_faces(poses: &[Vec<Instance>]) -> Option<Vec<Vec<bool>>> {
    let sizes = |pose: &[Instance]| pose.iter().map(|instance| instance.mesh.triangles().len()).collect::<Vec<_>>();
    let faces = |(closed, open): (&Instance, &Instance)| -> Vec<bool> {
        let moves = |(a, b): (&Triangle, &Triangle)| {
            (0..3).any(|i| {
                !closed.transform.apply(a.positions[i]).abs_diff_eq(open.transform.apply(b.positions[i]), 1e-4)
            })
        };
        closed.mesh.triangles().iter().zip(open.mesh.triangles()).map(moves).collect()
    };
    let moving: Vec<Vec<bool>> = poses[0].iter().zip(poses.last()?).map(faces).collect();
    (poses.iter().all(|pose| sizes(pose) == sizes(&poses[0])) && moving.iter().flatten().any(|&moves| moves))
        .then_some(moving)
}
