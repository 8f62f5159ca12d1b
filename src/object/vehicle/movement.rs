//! Swinging, spinning and animation: what a car's sub-frames show.

use super::tables::RideType;
use crate::config::{AnimationKind, CarAnimation, CarSpec, Properties, Spin, Swing, SwingKind};
use crate::object::header::Put;
use crate::object::planner::Planner;
use crate::scene::{Transform, rotate_x, rotate_y};
use glam::Vec3;
use serde_json::json;

/// The game's animation speed for a cycle one tile long.
const SPEED_PER_TILE: f32 = 6641.0;

#[derive(Clone, Copy, Default)]
pub enum Movement {
    #[default]
    Rigid,
    Swing(Swing),
    Spin(Spin),
    Body(Animation),
    /// The frames are whole layers, not sub-frames.
    Riders(Animation),
}

#[derive(Clone, Copy)]
pub struct Animation {
    pub kind: AnimationKind,
    pub frames: usize,
    speed: u16,
}

impl Movement {
    /// `listed` is the length of the longest `animate` list.
    pub fn new(planner: &mut Planner, car: &CarSpec, key: &str, ride_type: &RideType, listed: usize) -> Self {
        let body_animation = car.animation.filter(|animation| !moves_riders(animation));
        if [car.swing.is_some(), car.spin.is_some(), car.animation.is_some()].iter().filter(|&&given| given).count() > 1
        {
            let why = if body_animation.is_some() || car.animation.is_none() {
                "adds their frame numbers together"
            } else {
                "has one animation frame for a car"
            };
            planner.problems.error(
                format!("{key}.{}", if car.spin.is_some() { "spin" } else { "swing" }),
                format!("a car can have only one of `swing`, `spin` and `animation`: the game {why}"),
                "keep one",
            );
        }
        if car.swing.is_some_and(|swing| swing.kind == SwingKind::Slide)
            && ride_type.track_groups.iter().any(|track| track == "flatRollBanking")
        {
            planner.problems.error(
                format!("{key}.swing.type"),
                "on this ride type's banked track, a slide reaches for frames that it lacks",
                "use `bobsleigh`",
            );
        }
        if car.spin.is_some_and(|spin| spin.frames == 0 || spin.inertia > 22 || spin.friction > 31) {
            planner.problems.error(
                format!("{key}.spin"),
                "the game cannot work with these numbers",
                "keep `frames` from 1, `inertia` up to 22 and `friction` up to 31",
            );
        }
        match (car.swing, car.spin, car.animation) {
            (Some(swing), ..) => Self::Swing(swing),
            (_, Some(spin), _) => Self::Spin(spin),
            (.., Some(spec)) => {
                let animation = Animation::new(planner, &spec, &format!("{key}.animation"), listed);
                if body_animation.is_some() { Self::Body(animation) } else { Self::Riders(animation) }
            }
            _ => Self::Rigid,
        }
    }

    pub fn sub_frames(&self) -> usize {
        match self {
            Self::Rigid | Self::Riders(_) => 1,
            Self::Swing(swing) => match swing.kind {
                SwingKind::WildMouse => 3,
                SwingKind::Standard => 5,
                SwingKind::Suspended | SwingKind::Slide => 7,
                SwingKind::Bobsleigh => 13,
            },
            Self::Spin(spin) => usize::from(spin.frames).max(1),
            Self::Body(animation) => animation.frames,
        }
    }

    /// Whether the game can show this sub-frame while the restraints move.
    pub fn shows_in_station(&self, sub_frame: usize) -> bool {
        match self {
            Self::Swing(_) => sub_frame == 0,
            Self::Spin(_) => 32 * sub_frame < self.sub_frames(),
            _ => true,
        }
    }

    /// How all that is not `fixed` moves, in game space. `to_game` takes the author's pivot there.
    pub fn motion(&self, sub_frame: usize, to_game: Transform) -> Transform {
        let about = |pivot: [f32; 3], matrix| Transform::about(to_game.apply(Vec3::from(pivot)), matrix);
        match self {
            Self::Swing(swing) => {
                // A left turn shows the even sub-frames. It banks most cars left, but tips a wild mouse outwards.
                let step = swing.step.unwrap_or(if swing.kind == SwingKind::WildMouse { -10.0 } else { 10.0 });
                about(
                    swing.pivot,
                    rotate_x(
                        step * sub_frame.div_ceil(2) as f32 * if sub_frame.is_multiple_of(2) { 1.0 } else { -1.0 },
                    ),
                )
            }
            Self::Spin(spin) => about(spin.pivot, rotate_y(360.0 * sub_frame as f32 / self.sub_frames() as f32)),
            _ => Transform::IDENTITY,
        }
    }

    pub fn describe(&self, car: &mut Properties) {
        match *self {
            Self::Rigid => {}
            Self::Swing(Swing { kind, .. }) => {
                car.flag("hasSwinging", true);
                car.flag("useWoodenWildMouseSwing", kind == SwingKind::WildMouse);
                car.flag("useSuspendedSwing", matches!(kind, SwingKind::Suspended | SwingKind::Bobsleigh));
                car.flag("useSlideSwing", matches!(kind, SwingKind::Slide | SwingKind::Bobsleigh));
            }
            Self::Spin(spin) => {
                car.flag("hasSpinning", true);
                car.flag("hasAdditionalSpinningFrames", true);
                car.put("spinningNumFrames", spin.frames);
                car.put("spinningInertia", spin.inertia);
                car.put("spinningFriction", spin.friction);
            }
            Self::Body(animation) => {
                car.flag("hasVehicleAnimation", true);
                car.flag("hasDodgemInUseLights", animation.kind == AnimationKind::DodgemLights);
                car.flag("overrideNumberOfVerticalFrames", true);
                car.put("numVerticalFramesOverride", animation.frames);
                car.put("animation", animation.entry());
            }
            Self::Riders(animation) => {
                car.flag("hasRiderAnimation", true);
                car.put("animation", animation.entry());
            }
        }
    }
}

fn moves_riders(animation: &CarAnimation) -> bool {
    animation.riders_only || animation.kind == AnimationKind::Swan
}

/// The game's name for it, the original cars' speed, whether it follows distance, and the frames that it insists on.
fn facts(kind: AnimationKind) -> (&'static str, u16, bool, Option<usize>) {
    match kind {
        AnimationKind::Simple => ("simpleVehicle", 1024, true, None),
        AnimationKind::Steam => ("steamLocomotive", 4096, true, None),
        AnimationKind::Pedal => ("monorailCycle", 2048, true, None),
        AnimationKind::Timed => ("observationTower", 13107, false, None),
        AnimationKind::SeatRotation => ("MultiDimension", 13107, false, None),
        AnimationKind::Flap => ("animalFlying", 24, false, Some(4)),
        AnimationKind::Swan => ("swanBoat", 1024, true, Some(2)),
        AnimationKind::DodgemLights => ("none", 0, false, Some(2)),
    }
}

impl Animation {
    fn new(planner: &mut Planner, spec: &CarAnimation, key: &str, listed: usize) -> Self {
        let (_, usual_speed, by_distance, fixed_frames) = facts(spec.kind);
        let frames = spec.frames.map(usize::from).or(fixed_frames).unwrap_or(listed);
        if fixed_frames.is_some_and(|fixed| fixed != frames) || !(1..=255).contains(&frames) {
            let allowed = fixed_frames.map_or("1 to 255".into(), |fixed| fixed.to_string());
            planner.problems.error(
                format!("{key}.frames"),
                format!("the game cannot play {frames} frames of this type"),
                format!("use {allowed}"),
            );
        }
        if spec.cycle_length.is_some() && (spec.speed.is_some() || !by_distance) {
            planner.problems.error(
                format!("{key}.cycle_length"),
                "this goes only with a type that follows distance, and not with `speed`",
                "remove one of them",
            );
        }
        let from_length =
            spec.cycle_length.map(|length| (SPEED_PER_TILE * length / planner.config.units_per_tile()).round());
        let speed = from_length.or(spec.speed.map(f32::from));
        if let Some(speed) = speed.filter(|speed| !(1.0..=65535.0).contains(speed)) {
            let name = if from_length.is_some() { "cycle_length" } else { "speed" };
            planner.problems.error(
                format!("{key}.{name}"),
                format!("the game's speed would be {speed}, outside 1 to 65535"),
                "a cycle can be up to 9.8 tiles long",
            );
        }
        Self { kind: spec.kind, frames: frames.clamp(1, 255), speed: speed.map_or(usual_speed, |speed| speed as u16) }
    }

    fn entry(&self) -> serde_json::Value {
        json!({ "animationType": facts(self.kind).0, "animationSpeed": self.speed, "animationFrames": self.frames })
    }
}
