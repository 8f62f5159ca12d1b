//! From large scenery's keys to its plan.

use super::clearance::clearance;
use super::cutting::{TilePart, cut_into_parts};
use super::footprint::{footprint, tiles};
use super::images::images;
use super::keys::LargeSceneryKeys;
use super::layout::layout;
use crate::config::Properties;
use crate::kinds::row::KindKeys;
use crate::kinds::scenery::{
    ColourFlags, PieceKeys, Recolouring, Removal, Split, cameras, check_no_preview, presentation, price_properties,
    scenery_manifest, scrolling_mode, split_drawn, still_pose,
};
use crate::plan::{Context, Input, KindPlan, Put, SpritePlan, screen_bounds};
use crate::scene::{Instance, Mesh, ShotList, Style};
use std::slice;

const DEFAULT_CURSOR: &str = "CURSOR_STATUE_DOWN";
/// The game draws scrolling text from the first tile in one direction, and from the second in another.
const TILES_WITH_TEXT: usize = 2;
/// The game paints a tile only 32 pixels to each side of its middle. Half a pixel more covers no pixel's centre.
const PAINTED_REACH: f32 = 32.5;
/// Those that a config's `properties` may not set.
const IMAGE_PROPERTIES: &[&str] = &["tiles", "3dFont", "hasTertiaryColour"];

pub struct LargeScenery {
    pub piece: PieceKeys,
    pub keys: LargeSceneryKeys,
}

impl KindKeys for LargeScenery {
    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        check_no_preview(context);
        let pose = still_pose(context, &self.piece);
        if !is_fit_to_cut(context, &pose) {
            return None;
        }
        // Masks and ghosts are not cut, so they claim no tile, and act on every one.
        let Split { chosen: drawn, rest: unseen } = split_drawn(&pose, |_| true);
        let model = Mesh::bake(drawn.iter().map(|instance| (&*instance.mesh, instance.transform)));
        let tiles = tiles(context, self.keys.tiles.as_deref(), &model);
        let parts = cut_into_parts(context, &model, &tiles);

        let recolouring = Recolouring { most_colours: 3, has_glass: false };
        let colours = ColourFlags::new(context, &self.piece, slice::from_ref(&pose), recolouring);
        let properties = self.properties(context, &parts, &colours);
        let cameras = cameras(context);
        let units_per_tile = context.settings.units_per_tile;
        let plan = SpritePlan {
            sprites: images(context, &parts, &drawn, &unseen),
            manifest: scenery_manifest(context, properties, &self.piece.properties, IMAGE_PROPERTIES),
            third_colour: colours.has_third(),
            presentation: presentation(pose, Some(footprint(&tiles))),
            layout: Box::new(move || layout(&tiles, &cameras, units_per_tile, colours.paint())),
        };
        Some(plan.into())
    }
}

impl LargeScenery {
    fn properties(&self, context: &mut Context, parts: &[TilePart], colours: &ColourFlags) -> Properties {
        let keys = &self.keys;
        let removal = Removal::Priced(keys.removal_price);
        let mut properties = price_properties(&self.piece, removal, Some(DEFAULT_CURSOR), context.problems);
        colours.put_all(&mut properties);
        properties.put("isTree", keys.is_tree);
        properties.put("isPhotogenic", keys.is_photogenic);
        if let Some(mode) = scrolling_mode(keys.scrolling_mode, context.problems) {
            properties.put("scrollingMode", mode);
            // Otherwise the game does not redraw the text.
            properties.put("isAnimated", true);
            if parts.len() < TILES_WITH_TEXT {
                let cause = "on a piece of one tile, the game shows the text from one side only";
                context.problems.warn("scrolling_mode", cause, "give it a second tile, or make it a wall");
            }
        }

        let mut entries = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let key = format!("tiles[{index}]");
            check_overhang(context, &key, part);
            entries.push(part.tile.manifest_entry(clearance(context, &key, part, parts)));
        }
        properties.put("tiles", entries);
        properties
    }
}

/// If not, an error has been noted. Cutting a model that is a thousand times too big would take for ever, so the
/// limits are tried on it first.
fn is_fit_to_cut(context: &mut Context, pose: &[Instance]) -> bool {
    let mut trial = ShotList::default();
    let scene = trial.add_scene(pose.to_vec());
    trial.add_shot(scene, context.camera(0), Style::Shaded);
    let is_within_limits = context.problems.take(trial.check_limits()).is_some();

    let is_empty = pose.iter().all(|instance| instance.mesh.triangles().is_empty());
    let failed_to_load = is_empty && context.problems.has_errors();
    is_within_limits && !failed_to_load
}

fn check_overhang(context: &mut Context, key: &str, part: &TilePart) {
    for camera in cameras(context) {
        let [middle, _] = part.tile.paint_point(&camera, context.settings.units_per_tile).map(f32::from);
        let on_screen = screen_bounds(slice::from_ref(&part.instance), &camera);
        if (on_screen.max.x - middle).max(middle - on_screen.min.x) > PAINTED_REACH {
            let cause = "the model hangs so far over this tile that the game will cut it off";
            context.problems.warn(key, cause, "add a tile under the overhang");
        }
    }
}
