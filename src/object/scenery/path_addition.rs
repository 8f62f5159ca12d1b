//! Lamps, bins, benches and fountains. The origin is the item's foot, and +X points out of the path.

use crate::config::{Many, PathAdditionSpec, PieceSpec, Placement, RenderAs};
use crate::object::blueprint::Image;
use crate::object::header::Put;
use crate::object::planner::Planner;
use crate::scene::{SceneId, Style};
use serde_json::json;

/// The game paints all four nozzles at the tile's far corner, so each image carries its own place.
const NOZZLES: [[f32; 2]; 4] = [[0.0, 3.0], [26.0, 16.0], [0.0, 29.0], [-26.0, 16.0]];

pub fn plan(planner: &mut Planner, piece: &PieceSpec, spec: &PathAdditionSpec) {
    let (model, kind) = (planner.still_piece(piece), spec.render_as);
    let is_breakable = spec.is_breakable && kind != RenderAs::Fountain;
    let is_allowed_on_slope = spec.is_allowed_on_slope.unwrap_or(true);
    if is_breakable != spec.is_breakable {
        planner.problems.warn("is_breakable", "this is left out: the game cannot break a fountain", "remove it");
    }
    if kind == RenderAs::Fountain && !spec.is_jumping_fountain_water && !spec.is_jumping_fountain_snow {
        planner.problems.warn(
            "render_as",
            "this fountain throws nothing",
            "set `is_jumping_fountain_water` or `is_jumping_fountain_snow`",
        );
    }
    if kind == RenderAs::Bench && is_allowed_on_slope {
        planner.problems.warn(
            "is_allowed_on_slope",
            "the game does not raise a bench on a slope, so it sinks into the path",
            "set `is_allowed_on_slope: false`",
        );
    }

    let whole = planner.out.plan.add_scene(model.clone());
    let anchors = if kind == RenderAs::Fountain { NOZZLES } else { [[0.0; 2]; 4] };
    let shots = [0, 1, 2, 3].map(|view| {
        planner.out.plan.add_shot(whole, planner.camera(view).anchored(anchors[view].into()), Style::Shaded)
    });
    planner.out.images.push(Image::Centred { shot: shots[0], frame: [66, 80], corner: [-11, -16] });
    planner.out.images.extend(shots.map(Image::Shot));
    let states = [
        ("broken", "broken_meshes", &spec.broken_model, is_breakable),
        ("full", "full_meshes", &spec.full_model, false),
    ];
    for (name, list, placements, is_shown) in states {
        if !is_shown && kind != RenderAs::Bin {
            if placements.is_some() || !planner.assets.meshes[list].is_empty() {
                let key = if placements.is_some() { format!("{name}_model") } else { list.into() };
                let cause = "this is left out: only a bin fills, and only what `is_breakable` breaks";
                planner.problems.warn(key, cause, "change that, or remove it");
            }
            continue;
        }
        match state(planner, name, list, placements) {
            Some(scene) => planner.push_views(scene, [0.0; 2]),
            None => planner.out.images.extend(shots.map(Image::Shot)),
        }
    }

    let mut properties = planner.trade(piece, None, Some("CURSOR_LAMPPOST_DOWN"));
    planner.colour_flags(piece, &[model], 0, false);
    properties.put("renderAs", json!(kind));
    // A lamp glows at night, and a television should not.
    properties.flag("isLamp", kind == RenderAs::Lamp && !spec.is_television);
    properties.flag("isBin", kind == RenderAs::Bin);
    properties.flag("isBench", kind == RenderAs::Bench);
    properties.flag("isBreakable", is_breakable);
    properties.flag("isJumpingFountainWater", spec.is_jumping_fountain_water);
    properties.flag("isJumpingFountainSnow", spec.is_jumping_fountain_snow);
    properties.flag("isTelevision", spec.is_television);
    properties.flag("isAllowedOnQueue", spec.is_allowed_on_queue.unwrap_or(true));
    properties.flag("isAllowedOnSlope", is_allowed_on_slope);
    planner.lay_out(|planner| super::layout::path_addition(kind, planner.out.images.len() / 4));
    planner.describe(properties, &[]);
}

/// The broken or the full model, if there is one. Without a mesh list of its own, it indexes `meshes`.
fn state(planner: &mut Planner, name: &str, list: &str, placements: &Option<Many<Placement>>) -> Option<SceneId> {
    let has_list = !planner.assets.meshes[list].is_empty();
    if !has_list && (placements.is_none() || planner.config.for_peer) {
        return None;
    }
    let scene =
        planner.still(&format!("{name}_model"), if has_list { list } else { "meshes" }, placements.as_deref(), &[]);
    planner.showcase(name, scene.clone());
    Some(planner.out.plan.add_scene(scene))
}
