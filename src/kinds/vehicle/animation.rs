//! A car's `animation`: how many frames it has, and how fast the game plays them.

use super::keys::{AnimationKeys, AnimationKind};
use crate::config::PlayKeys;
use crate::error::Problems;
use crate::plan::{Context, Playback, Timing};
use serde_json::{Value, json};

/// The game's animation speed for a cycle one tile long.
const SPEED_PER_TILE: f32 = 6641.0;
const MOST_SPEED: f32 = u16::MAX as f32;
const MOST_FRAMES: usize = u8::MAX as usize;

/// What the game does with one type of animation.
struct Rules {
    game_name: &'static str,
    /// That of the original cars.
    usual_speed: u16,
    /// Whether the frame follows the distance travelled.
    follows_distance: bool,
    /// `None` if any number will do.
    fixed_frames: Option<usize>,
}

fn rules(kind: AnimationKind) -> Rules {
    let by_distance =
        |game_name, usual_speed| Rules { game_name, usual_speed, follows_distance: true, fixed_frames: None };
    let by_time =
        |game_name, usual_speed| Rules { game_name, usual_speed, follows_distance: false, fixed_frames: None };
    match kind {
        AnimationKind::Simple => by_distance("simpleVehicle", 1024),
        AnimationKind::Steam => by_distance("steamLocomotive", 4096),
        AnimationKind::Pedal => by_distance("monorailCycle", 2048),
        AnimationKind::Swan => Rules { fixed_frames: Some(2), ..by_distance("swanBoat", 1024) },
        AnimationKind::Timed => by_time("observationTower", 13107),
        AnimationKind::SeatRotation => by_time("MultiDimension", 13107),
        AnimationKind::Flap => Rules { fixed_frames: Some(4), ..by_time("animalFlying", 24) },
        AnimationKind::DodgemLights => Rules { fixed_frames: Some(2), ..by_time("none", 0) },
    }
}

#[derive(Clone, Copy)]
pub struct Animation {
    pub kind: AnimationKind,
    pub frames: usize,
    speed: u16,
}

impl Animation {
    /// `listed_frames` is the length of the car's longest `animate` list.
    pub fn read(key: &str, keys: &AnimationKeys, listed_frames: usize, context: &mut Context) -> Self {
        Self {
            kind: keys.kind,
            frames: frames(key, keys, listed_frames, context.problems),
            speed: speed(key, keys, context.settings.units_per_tile, context.problems),
        }
    }

    /// The `animation` of the car's entry in the manifest.
    pub fn to_json(self) -> Value {
        json!({
            "animationType": rules(self.kind).game_name,
            "animationSpeed": self.speed,
            "animationFrames": self.frames,
        })
    }
}

/// `None` without a `clip`.
pub fn playback(key: &str, keys: &AnimationKeys, problems: &mut Problems) -> Option<Playback> {
    let Some(clip) = keys.clip.clone() else {
        for (name, is_given) in [("at", keys.at.is_some()), ("range", keys.range.is_some())] {
            if is_given {
                problems.no_effect(format!("{key}.{name}"), "there is no `clip`");
            }
        }
        return None;
    };
    let played =
        PlayKeys { clip, frames: keys.frames.map(u16::from), at: keys.at.clone(), range: keys.range, loops: None };
    Some(Playback::new(key, played, rules(keys.kind).fixed_frames.map_or(Timing::USUAL, Timing::looping), problems))
}

fn frames(key: &str, keys: &AnimationKeys, listed_frames: usize, problems: &mut Problems) -> usize {
    let fixed_frames = rules(keys.kind).fixed_frames;
    let frames = keys.frames.map(usize::from).or(fixed_frames).unwrap_or(listed_frames);
    let mut refuse = |fix: String| {
        problems.error(format!("{key}.frames"), format!("the game cannot play {frames} frames of this type"), fix);
    };
    match fixed_frames {
        Some(fixed) if frames != fixed => refuse(format!("use {fixed}")),
        None if !(1..=MOST_FRAMES).contains(&frames) => refuse(format!("use 1 to {MOST_FRAMES}")),
        _ => {}
    }
    frames.clamp(1, MOST_FRAMES)
}

fn speed(key: &str, keys: &AnimationKeys, units_per_tile: f32, problems: &mut Problems) -> u16 {
    let rules = rules(keys.kind);
    if let Some(length) = keys.cycle_length {
        let key = format!("{key}.cycle_length");
        if keys.speed.is_some() || !rules.follows_distance {
            let cause = "this goes only with a type that follows distance, and not with `speed`";
            problems.error(&key, cause, "remove one of them");
        }
        return checked_speed(&key, (SPEED_PER_TILE * length / units_per_tile).round(), problems);
    }
    match keys.speed {
        Some(speed) => checked_speed(&format!("{key}.speed"), speed.into(), problems),
        None => rules.usual_speed,
    }
}

fn checked_speed(key: &str, speed: f32, problems: &mut Problems) -> u16 {
    if !(1.0..=MOST_SPEED).contains(&speed) {
        let cause = format!("the game's speed would be {speed}, outside 1 to {MOST_SPEED}");
        problems.error(key, cause, "a cycle can be up to 9.8 tiles long");
    }
    speed as u16
}
