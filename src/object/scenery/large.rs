//! Scenery on several tiles. All tiles are shots of one scene, so their light is that of the whole.

use super::tiling;
use crate::config::{LargeSpec, PieceSpec, TileSpec};
use crate::object::blueprint::{Image, Site};
use crate::object::header::Put;
use crate::object::pictures::{screen_bounds, zoom_to_fit};
use crate::object::planner::Planner;
use crate::scene::{Camera, Focus, Instance, Mesh, Plan, Role, Style};
use glam::{Vec2, Vec3};
use serde_json::json;

/// The scenery window's button.
const BUTTON: Vec2 = Vec2::new(64.0, 78.0);
/// The game paints a tile only this far to each side of its middle.
const COLUMN: f32 = 32.0;

/// Where the game paints a tile's sprite, from where the model's origin lands.
pub(super) fn paint_point(planner: &Planner, tile: &TileSpec, view: usize) -> [i16; 2] {
    let centre = planner
        .camera(view)
        .project(Vec3::new(tile.x.into(), 0.0, tile.y.into()) * planner.config.units_per_tile())
        .round();
    [centre.x as i16, (centre.y - 16.0 - f32::from(tile.z)) as i16]
}

pub fn plan(planner: &mut Planner, piece: &PieceSpec, spec: &LargeSpec) {
    let whole = planner.still_piece(piece);
    // Cutting a model that is a thousand times too big would take for ever.
    let mut trial = Plan::default();
    let scene = trial.add_scene(whole.clone());
    trial.add_shot(scene, planner.camera(0), Style::Shaded);
    if planner.problems.take(trial.check_limits()).is_none()
        || trial.scenes[0].is_empty() && planner.problems.has_errors()
    {
        return;
    }

    let (solid, unseen): (Vec<_>, Vec<_>) = whole.iter().cloned().partition(|instance| instance.role == Role::Solid);
    let model = Mesh::bake(solid.iter().map(|instance| (&*instance.mesh, instance.transform)));
    let tiles = tiling::tiles(planner, spec.tiles.as_deref(), &model);
    let parts: Vec<Instance> = tiling::pieces(planner, &model, &tiles).into_iter().map(Instance::solid).collect();
    draw(planner, &tiles, &parts, unseen, &solid);
    planner.out.site = Some(Site {
        squares: tiles.iter().map(|tile| [tile.x.into(), tile.y.into()]).collect(),
        side: 1.0,
        floor: tiles.iter().map(|tile| tile.z).min().unwrap_or(0).into(),
    });

    let mut properties = planner.trade(piece, Some(spec.removal_price), Some("CURSOR_STATUE_DOWN"));
    planner.colour_flags(piece, &[whole], 3, false).into_iter().for_each(|(key, on)| properties.put(key, on));
    properties.put("isTree", spec.is_tree);
    properties.put("isPhotogenic", spec.is_photogenic);
    let scrolling_mode = planner.scrolling_mode(spec.scrolling_mode);
    properties.put_some("scrollingMode", scrolling_mode);
    // Otherwise the game does not redraw the text.
    properties.flag("isAnimated", scrolling_mode.is_some());
    let entry = |(index, (tile, part)): (usize, (&TileSpec, &Instance))| {
        let clearance = planner.or_inferred(tile.clearance, 0, || planner.steps_high([part], tile.z.into(), 1.0));
        if clearance == 0 {
            planner.problems.warn(
                format!("tiles[{index}].clearance"),
                "with no clearance, anything can be built through this tile",
                "give its height in pixels",
            );
        }
        json!({
            "x": -32 * i32::from(tile.x),
            "y": -32 * i32::from(tile.y),
            "z": tile.z,
            "clearance": clearance,
            "hasSupports": tile.has_supports,
            "allowSupportsAbove": tile.allow_supports_above,
            "corners": tile.corners.unwrap_or(15),
            "walls": tile.walls,
        })
    };
    properties.put("tiles", tiles.iter().zip(&parts).enumerate().map(entry).collect::<Vec<_>>());
    planner.lay_out(|planner| super::layout::large(planner, &tiles, super::colours(&properties)));
    planner.describe(properties, &[]);
}

fn draw(planner: &mut Planner, tiles: &[TileSpec], parts: &[Instance], unseen: Vec<Instance>, uncut: &[Instance]) {
    let scene = planner.out.plan.add_scene(parts.iter().cloned().chain(unseen));
    let cameras: [Camera; 4] = std::array::from_fn(|view| planner.camera(view));
    let whole = cameras.map(|camera| planner.out.plan.add_shot(scene, camera, Style::Shaded));

    let zoom = cameras.iter().map(|camera| zoom_to_fit(uncut, camera, BUTTON, 1.0)).fold(1.0, f32::min);
    for (camera, whole) in cameras.into_iter().zip(whole) {
        let shot =
            if zoom < 1.0 { planner.out.plan.add_shot(scene, camera.zoomed(zoom), Style::Shaded) } else { whole };
        planner.out.images.push(Image::Centred { shot, frame: [1, BUTTON.y as i16], corner: [0, 0] });
    }

    let mut instance = 0;
    for (index, (tile, part)) in tiles.iter().zip(parts).enumerate() {
        if part.mesh.triangles().is_empty() {
            planner.out.images.extend(vec![Image::Blank; 4]);
            continue;
        }
        for (view, camera) in cameras.into_iter().enumerate() {
            let (origin, seen) = (paint_point(planner, tile, view), screen_bounds(std::slice::from_ref(part), &camera));
            if (seen.max.x - f32::from(origin[0])).max(f32::from(origin[0]) - seen.min.x) > COLUMN + 0.5 {
                planner.problems.warn(
                    format!("tiles[{index}]"),
                    "the model hangs so far over this tile that the game will cut it off",
                    "add a tile under the overhang",
                );
            }
            let mut shot = |style, others| {
                planner.out.plan.add_focused_shot(scene, camera, style, Some(Focus { instance, others }))
            };
            let image = Image::Tile {
                own: shot(Style::Shaded, Role::Ghost),
                visible: shot(Style::Silhouette, Role::Mask),
                whole: whole[view],
                origin,
            };
            planner.out.images.push(image);
        }
        instance += 1;
    }
}
