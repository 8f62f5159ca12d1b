//! When the game shows each pose.
//!
//! It counts ticks, and shows pose `steps[(tick >> delay) & mask]`, or pose 0 past the end of the steps. So a loop is
//! a power of two long, and any other number of poses is spread over the next one:
//!
//! ```text
//!   6 poses    step  0 1 2 3 4 5 6 7    mask 7
//!              pose  0 0 1 2 3 3 4 5
//! ```

use super::keys::SceneryAnimationKeys;
use crate::config::Properties;
use crate::error::Problems;
use crate::plan::{Context, Put};

/// The game's count of ticks has 32 bits.
const LONGEST_DELAY: u8 = 31;
const PEER_MASK: u16 = 0;

/// An animation's keys, checked, with their defaults filled in.
pub struct Animation {
    /// The pose of each.
    steps: Vec<u8>,
    mask: u16,
    delay: u8,
    num_frames: usize,
    is_synchronised: bool,
    pub is_overlay: bool,
}

impl Animation {
    pub fn new(context: &mut Context, keys: &SceneryAnimationKeys, poses: usize) -> Self {
        let steps = steps(keys, poses, context.problems);
        let mask = mask(context, keys.mask, steps.len());
        if keys.delay > LONGEST_DELAY {
            let fix = "each step lasts 2 to this power ticks; try 1 or 2";
            context.problems.error("animation.delay", "the game would wrap this", fix);
        }
        Self {
            num_frames: keys.num_frames.map_or(steps.len(), usize::from),
            steps,
            mask,
            delay: keys.delay,
            is_synchronised: keys.synchronised,
            is_overlay: keys.overlay,
        }
    }

    /// How many steps pass before it repeats.
    pub fn period(&self) -> usize {
        (usize::from(self.mask) + 1).next_power_of_two()
    }

    pub fn ticks_per_step(&self) -> f32 {
        2f32.powi(self.delay.into())
    }

    pub fn pose_at(&self, step: usize) -> usize {
        self.steps.get(step & usize::from(self.mask)).map_or(0, |&pose| pose.into())
    }

    pub fn put_properties(&self, properties: &mut Properties) {
        properties.put("isAnimated", true);
        properties.put("animationDelay", self.delay);
        properties.put("animationMask", self.mask);
        properties.put("numFrames", self.num_frames);
        properties.put("frameOffsets", self.steps.as_slice());
        properties.flag("SMALL_SCENERY_FLAG_VISIBLE_WHEN_ZOOMED", !self.is_overlay);
        // The first paints the base under each frame in the park, and the second a frame over the base in menus.
        properties.flag("SMALL_SCENERY_FLAG17", self.is_overlay);
        properties.flag("hasOverlayImage", self.is_overlay);
        properties.flag("SMALL_SCENERY_FLAG_COG", self.is_synchronised);
    }
}

fn steps(keys: &SceneryAnimationKeys, poses: usize, problems: &mut Problems) -> Vec<u8> {
    let (key, steps) = match &keys.frame_offsets {
        Some(given) => ("animation.frame_offsets", given.clone()),
        None => ("animation", spread_evenly(poses)),
    };
    let used = steps.iter().max().map_or(0, |&last| usize::from(last) + 1);
    if used != poses {
        let cause = format!("there are {poses} poses, and the steps run through {used}");
        problems.error(key, cause, "give one pose for each offset from 0 to the highest, at most 256");
    }
    steps
}

fn spread_evenly(poses: usize) -> Vec<u8> {
    let length = poses.next_power_of_two();
    (0..length).map(|step| (step * poses / length) as u8).collect()
}

fn mask(context: &mut Context, given: Option<u16>, steps: usize) -> u16 {
    let whole_loop = u16::try_from(steps.next_power_of_two() - 1).unwrap_or(u16::MAX);
    let mask = context.settings.given_or_inferred(given, PEER_MASK, || whole_loop);
    let played = usize::from(mask) + 1;
    if played < steps {
        let cause = format!("the game plays only {played} of the {steps} steps");
        context.problems.warn("animation.mask", cause, format!("set `mask: {whole_loop}`"));
    }
    mask
}
