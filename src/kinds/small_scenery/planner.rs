//! From small scenery's keys to its plan.

use super::form::Form;
use super::images::{anchor, images};
use super::keys::{SceneryAnimationKeys, SmallSceneryKeys};
use super::layout::layout;
use super::overlay::check_overlay;
use super::unused::{check_unused_animation_keys, check_unused_keys};
use crate::config::Properties;
use crate::kinds::row::KindKeys;
use crate::kinds::scenery::{
    ColourFlags, PieceKeys, Recolouring, Removal, check_headroom, check_no_preview, height_in_steps, piece_poses,
    presentation, price_properties, scenery_manifest, still_pose, top_in_pixels,
};
use crate::plan::{Context, Input, KindPlan, ModelReader, Put, SpritePlan, Timing};
use crate::scene::Pose;
use serde_json::json;

const DEFAULT_CURSOR: &str = "CURSOR_STATUE_DOWN";
const PEER_HEIGHT: u8 = 64;
/// One step of clearance. The game sorts a piece by its height less 4, and takes one under 4 to be 127 high.
const LEAST_HEIGHT: u8 = 8;
/// Those that a config's `properties` may not set.
const IMAGE_PROPERTIES: &[&str] = &[
    "shape",
    "prohibitWalls",
    "SMALL_SCENERY_FLAG_VOFFSET_CENTRE",
    "hasGlass",
    "canWither",
    "isAnimated",
    "frameOffsets",
    "hasOverlayImage",
    "isClock",
    "SMALL_SCENERY_FLAG17",
    "SMALL_SCENERY_FLAG_VISIBLE_WHEN_ZOOMED",
    "SMALL_SCENERY_FLAG_FOUNTAIN_SPRAY_1",
    "SMALL_SCENERY_FLAG_FOUNTAIN_SPRAY_4",
    "SMALL_SCENERY_FLAG_SWAMP_GOO",
    "hasTertiaryColour",
];

pub struct SmallScenery {
    pub piece: PieceKeys,
    pub keys: SmallSceneryKeys,
}

impl KindKeys for SmallScenery {
    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        check_no_preview(context);
        let shape = self.keys.shape;
        let pose_keys = self.keys.animation.as_ref().and_then(SceneryAnimationKeys::poses);
        let mut poses = piece_poses(context, &self.piece, pose_keys.as_ref(), Timing::USUAL);
        let presentation = presentation(poses[0].clone(), Some(shape.footprint()));
        let form = Form::choose(context, &self.keys, &poses);
        if form.is_overlay() {
            self.add_base(context, &mut poses);
            check_overlay(&poses, context.problems);
        } else if form.withers() {
            poses.extend(self.withered_poses(context));
        }

        let anchor = anchor(&self.keys);
        let recolouring = Recolouring { most_colours: 3, has_glass: form.has_glass() };
        let colours = ColourFlags::new(context, &self.piece, &poses, recolouring);
        check_unused_keys(&self.keys, &colours, context.problems);
        if let Some(animation) = &self.keys.animation {
            check_unused_animation_keys(&self.piece, animation, poses.len(), context.problems);
        }
        let properties = self.properties(context, &form, &poses, &colours);
        let plan = SpritePlan {
            sprites: images(context, &form, &poses, anchor),
            manifest: scenery_manifest(context, properties, &self.piece.properties, IMAGE_PROPERTIES),
            third_colour: colours.has_third(),
            presentation,
            layout: Box::new(move || layout(&form, shape, anchor, colours.paint())),
        };
        Some(plan.into())
    }
}

impl SmallScenery {
    /// If an overlay's poses are listed, `model` is what stands still under them all.
    fn add_base(&self, context: &mut Context, poses: &mut [Pose]) {
        if !self.keys.animation.as_ref().is_some_and(SceneryAnimationKeys::lists_poses) || self.piece.model.is_none() {
            return;
        }
        let base = still_pose(context, &self.piece);
        for pose in poses {
            *pose = [base.as_slice(), pose.as_slice()].concat();
        }
    }

    fn withered_poses(&self, context: &mut Context) -> Vec<Pose> {
        let reader = ModelReader::new(context);
        let mut poses = Vec::new();
        for (age, placements) in self.keys.withered.iter().flatten().enumerate() {
            poses.push(reader.still(&format!("withered[{age}]"), Some(placements), context.problems));
        }
        poses
    }

    /// In pixels.
    fn height(&self, context: &mut Context, poses: &[Pose]) -> u8 {
        let top = top_in_pixels(context, poses.iter().flatten());
        let wanted = context.settings.given_or_inferred(self.keys.height, PEER_HEIGHT, || height_in_steps(top, 1));
        if self.keys.height.is_some_and(|given| given < LEAST_HEIGHT) {
            let cause = format!("this is raised to {LEAST_HEIGHT}: the game sorts a very low piece as a tall one");
            context.problems.warn("height", cause, format!("write at least {LEAST_HEIGHT}"));
        }
        let height = wanted.max(LEAST_HEIGHT);
        let fix = "raise `height`; past 255 pixels, make it large scenery";
        check_headroom("height", top, height.into(), fix, context.problems);
        height
    }

    fn properties(&self, context: &mut Context, form: &Form, poses: &[Pose], colours: &ColourFlags) -> Properties {
        let keys = &self.keys;
        let removal = Removal::Priced(keys.removal_price);
        let mut properties = price_properties(&self.piece, removal, Some(DEFAULT_CURSOR), context.problems);
        properties.put("height", self.height(context, poses));
        properties.put("shape", json!(keys.shape));
        properties.put("requiresFlatSurface", keys.requires_flat_surface);
        properties.put("isRotatable", keys.is_rotatable.unwrap_or(true));
        properties.put("isStackable", keys.is_stackable);
        properties.put("prohibitWalls", keys.prohibit_walls);
        properties.put("isTree", keys.is_tree);
        colours.put_all(&mut properties);
        properties.flag("SMALL_SCENERY_FLAG_VOFFSET_CENTRE", keys.voffset_centre);
        properties.flag("hasGlass", form.has_glass());
        properties.flag("hasNoSupports", keys.has_no_supports);
        properties.flag("allowSupportsAbove", keys.allow_supports_above);
        properties.flag("supportsHavePrimaryColour", keys.supports_have_primary_colour);
        properties.flag("canWither", form.withers());
        properties.flag("canBeWatered", form.withers());
        if let Form::Animated(animation) = form {
            animation.put_properties(&mut properties);
        }
        properties
    }
}
