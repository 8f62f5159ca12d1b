//! From a path addition's keys to its plan.

use super::images::images;
use super::keys::{PathAdditionKeys, RenderAs};
use super::layout::layout;
use super::states::{State, StateKeys, state_keys};
use crate::config::Properties;
use crate::error::Problems;
use crate::kinds::row::KindKeys;
use crate::kinds::scenery::{
    ColourFlags, PieceKeys, Recolouring, Removal, check_headroom_on_path, check_no_preview, presentation,
    price_properties, scenery_manifest, still_pose,
};
use crate::plan::{Context, Input, KindPlan, Put, RestPose, SpritePlan};
use serde_json::json;

const DEFAULT_CURSOR: &str = "CURSOR_LAMPPOST_DOWN";
/// Those that a config's `properties` may not set.
const IMAGE_PROPERTIES: &[&str] = &["renderAs", "isBin", "isBreakable"];

pub struct PathAddition {
    pub piece: PieceKeys,
    pub keys: PathAdditionKeys,
}

impl KindKeys for PathAddition {
    fn inputs(&self) -> Vec<Input> {
        state_keys(&self.keys).iter().flat_map(StateKeys::inputs).collect()
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        check_no_preview(context);
        let render_as = self.keys.render_as;
        let whole = still_pose(context, &self.piece);
        self.check_keys(context.problems);
        let states: Vec<State> = state_keys(&self.keys).iter().filter_map(|keys| keys.read(context)).collect();
        let mut poses = vec![whole.clone()];
        poses.extend(states.iter().filter_map(|state| state.pose.clone()));
        check_headroom_on_path(context, &poses);
        // The game never recolours an item, so there are no flags to write, only warnings to give.
        let recolouring = Recolouring { most_colours: 0, has_glass: false };
        ColourFlags::new(context, &self.piece, &poses, recolouring);

        let sprites = images(context, render_as, &whole, &states);
        let state_names: Vec<&str> = states.iter().map(|state| state.name).collect();
        let mut presentation = presentation(whole, None);
        for State { name, pose } in states {
            if let Some(pose) = pose {
                presentation.rest_poses.push(RestPose::new(name, pose));
            }
        }
        let properties = self.properties(context.problems);
        let plan = SpritePlan {
            sprites,
            manifest: scenery_manifest(context, properties, &self.piece.properties, IMAGE_PROPERTIES),
            third_colour: false,
            presentation,
            layout: Box::new(move || layout(render_as, &state_names)),
        };
        Some(plan.into())
    }
}

impl PathAddition {
    fn check_keys(&self, problems: &mut Problems) {
        let keys = &self.keys;
        if keys.is_breakable && !keys.can_break() {
            problems.warn("is_breakable", "this is left out: the game cannot break a fountain", "remove it");
        }
        let has_jets = keys.is_jumping_fountain_water || keys.is_jumping_fountain_snow;
        if keys.render_as == RenderAs::Fountain && !has_jets {
            let fix = "set `is_jumping_fountain_water` or `is_jumping_fountain_snow`";
            problems.warn("render_as", "this fountain throws nothing", fix);
        }
        if keys.is_jumping_fountain_water && keys.is_jumping_fountain_snow {
            problems.no_effect("is_jumping_fountain_snow", "a fountain that throws water throws no snow");
        }
        if keys.render_as == RenderAs::Bench && keys.can_slope() {
            let cause = "the game does not raise a bench on a slope, so it sinks into the path";
            problems.warn("is_allowed_on_slope", cause, "set `is_allowed_on_slope: false`");
        }
    }

    fn properties(&self, problems: &mut Problems) -> Properties {
        let keys = &self.keys;
        let mut properties = price_properties(&self.piece, Removal::Unpriced, Some(DEFAULT_CURSOR), problems);
        properties.put("renderAs", json!(keys.render_as));
        // A lamp glows at night, and a television should not.
        properties.flag("isLamp", keys.render_as == RenderAs::Lamp && !keys.is_television);
        properties.flag("isBin", keys.render_as == RenderAs::Bin);
        properties.flag("isBench", keys.render_as == RenderAs::Bench);
        properties.flag("isBreakable", keys.can_break());
        properties.flag("isJumpingFountainWater", keys.is_jumping_fountain_water);
        properties.flag("isJumpingFountainSnow", keys.is_jumping_fountain_snow);
        properties.flag("isTelevision", keys.is_television);
        properties.flag("isAllowedOnQueue", keys.is_allowed_on_queue.unwrap_or(true));
        properties.flag("isAllowedOnSlope", keys.can_slope());
        properties
    }
}
