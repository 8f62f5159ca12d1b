//! From a wall's keys to its plan.

use super::extent::check_extent;
use super::images::push_images;
use super::keys::WallKeys;
use super::layout::WallLayout;
use super::variant::{ANIMATION_POSES, DOOR_POSES, Variant};
use crate::config::{PoseListKeys, Properties};
use crate::error::Problems;
use crate::kinds::row::KindKeys;
use crate::kinds::scenery::{
    ColourFlags, HEIGHT_STEP, NO_SCROLLING, PieceKeys, Recolouring, Removal, cameras, check_headroom, check_no_preview,
    height_in_steps, piece_poses, presentation, price_properties, scenery_manifest, scrolling_mode, top_in_pixels,
};
use crate::plan::{Context, Input, KindPlan, Put, SpriteList, SpritePlan, Timing};
use crate::scene::Pose;

const DEFAULT_CURSOR: &str = "CURSOR_FENCE_DOWN";
const PEER_HEIGHT: u8 = 1;
const LAST_DOOR_SOUND: u8 = 2;
/// Those that a config's `properties` may not set. `isBanner` and `hasTernaryColour` are the game's older names.
const IMAGE_PROPERTIES: &[&str] = &[
    "isAllowedOnSlope",
    "hasGlass",
    "isDoubleSided",
    "isBanner",
    "isDoor",
    "isAnimated",
    "hasTertiaryColour",
    "hasTernaryColour",
];

pub struct Wall {
    pub piece: PieceKeys,
    pub keys: WallKeys,
}

impl KindKeys for Wall {
    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        check_no_preview(context);
        let timing = if self.keys.is_door { Timing::once(DOOR_POSES) } else { Timing::looping(ANIMATION_POSES) };
        let poses = piece_poses(context, &self.piece, self.keys.animation.as_ref(), timing);
        let variant = Variant::choose(context, &self.keys, &poses);
        let slopes = self.slopes(variant);
        let mut sprites = SpriteList::new(&context.settings.lights);
        if variant.accepts_poses(&self.keys, poses.len(), context.problems) {
            push_images(context, &mut sprites, variant, slopes, &poses);
        }
        self.check_keys(context.problems);
        check_extent(context, &poses[0]);

        let recolouring = Recolouring { most_colours: 3, has_glass: variant == Variant::Glass };
        let colours = ColourFlags::new(context, &self.piece, &poses, recolouring);
        let properties = self.properties(context, variant, &poses, &colours);
        let layout = WallLayout {
            variant,
            slopes,
            paint: colours.paint(),
            cameras: cameras(context),
            units_per_tile: context.settings.units_per_tile,
        };
        let plan = SpritePlan {
            sprites,
            manifest: scenery_manifest(context, properties, &self.piece.properties, IMAGE_PROPERTIES),
            third_colour: colours.has_third(),
            presentation: presentation(poses[0].clone(), None),
            layout: Box::new(move || layout.build()),
        };
        Some(plan.into())
    }
}

impl Wall {
    /// Whether the game lets it stand on a slope.
    fn slopes(&self, variant: Variant) -> bool {
        self.keys.is_allowed_on_slope && variant.can_slope()
    }

    fn check_keys(&self, problems: &mut Problems) {
        let keys = &self.keys;
        if keys.door_sound.is_some_and(|sound| sound > LAST_DOOR_SOUND) {
            problems.error("door_sound", "the game has no such sound", "use 0 (none), 1 (door) or 2 (portcullis)");
        }
        if keys.door_sound.is_some() && !keys.is_door {
            problems.no_effect("door_sound", "`is_door` is not set");
        }
        if keys.is_long_door_animation && !keys.is_door {
            problems.no_effect("is_long_door_animation", "`is_door` is not set");
        }
        if keys.is_door && keys.scrolling_mode.is_some_and(|mode| mode != NO_SCROLLING) {
            problems.no_effect("scrolling_mode", "the game draws no text on a door");
        }
        if self.piece.model.is_some() && keys.animation.as_ref().is_some_and(PoseListKeys::replaces_model) {
            problems.no_effect("model", "`animation.frames` takes its place");
        }
    }

    /// In steps. A door is measured closed.
    fn height(&self, context: &mut Context, poses: &[Pose]) -> u8 {
        let top = top_in_pixels(context, &poses[0]);
        let height =
            context.settings.given_or_inferred(self.keys.height, PEER_HEIGHT, || height_in_steps(top, HEIGHT_STEP));
        let highest = top_in_pixels(context, poses.iter().flatten());
        let clearance = f32::from(height) * f32::from(HEIGHT_STEP);
        check_headroom("height", highest, clearance, "raise `height`, which is in steps of 8 pixels", context.problems);
        height
    }

    fn properties(&self, context: &mut Context, variant: Variant, poses: &[Pose], colours: &ColourFlags) -> Properties {
        let keys = &self.keys;
        let mut properties = price_properties(&self.piece, Removal::Unpriced, Some(DEFAULT_CURSOR), context.problems);
        properties.put("height", self.height(context, poses));
        colours.put_picked(&mut properties);
        properties.flag("isAllowedOnSlope", self.slopes(variant));
        properties.flag("hasGlass", variant == Variant::Glass);
        properties.flag("isDoubleSided", variant == Variant::DoubleSided);
        properties.flag("isDoor", variant == Variant::Door);
        properties.flag("isLongDoorAnimation", keys.is_long_door_animation);
        properties.flag("isAnimated", variant == Variant::Animated);
        // Newer games have renamed the flag, and older ones know only the first name.
        properties.flag("isOpaque", keys.is_opaque);
        properties.flag("isTransparent", keys.is_opaque);
        properties.put_some("doorSound", keys.door_sound);
        properties.put_some("scrollingMode", scrolling_mode(keys.scrolling_mode, context.problems));
        properties
    }
}
