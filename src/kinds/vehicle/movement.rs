//! Swinging, spinning and animation: what a car's sub-frames show.
//!
//! The game numbers a swing's sub-frames outwards from rest, on alternate sides:
//!
//! ```text
//!   steps from rest   -3  -2  -1   0   1   2   3
//!   sub-frame          5   3   1   0   2   4   6
//!                     right turn       left turn
//! ```

use super::animation::Animation;
use super::keys::{CarKeys, Spin, Swing, SwingKind};
use super::tables::RideType;
use crate::error::Problems;
use crate::plan::Context;
use crate::scene::{Transform, rotate_x, rotate_y};
use glam::Vec3;

const DEGREES_PER_SWING_STEP: f32 = 10.0;
const MOST_SPIN_INERTIA: u8 = 22;
const MOST_SPIN_FRICTION: u8 = 31;
/// A spinning car comes to rest within the first of this many parts of a turn.
const SPIN_REST_PARTS: usize = 32;

#[derive(Clone, Copy)]
pub enum Movement {
    Rigid,
    Swing(Swing),
    Spin(Spin),
    AnimatedBody(Animation),
    /// The frames are whole layers, not sub-frames.
    AnimatedRiders(Animation),
}

impl Movement {
    /// `listed_frames` is the length of the car's longest `animate` list.
    pub fn read(
        car_key: &str,
        car: &CarKeys,
        ride_type: &RideType,
        listed_frames: usize,
        context: &mut Context,
    ) -> Self {
        check_only_one(car_key, car, context.problems);
        check_swing(car_key, car, ride_type, context.problems);
        check_spin(car_key, car, context.problems);
        if let Some(swing) = car.swing {
            return Self::Swing(swing);
        }
        if let Some(spin) = car.spin {
            return Self::Spin(spin);
        }
        let Some(keys) = &car.animation else { return Self::Rigid };
        let animation = Animation::read(&format!("{car_key}.animation"), keys, listed_frames, context);
        if keys.moves_only_riders() { Self::AnimatedRiders(animation) } else { Self::AnimatedBody(animation) }
    }

    pub fn sub_frames(&self) -> usize {
        match self {
            Self::Rigid | Self::AnimatedRiders(_) => 1,
            Self::Swing(swing) => match swing.kind {
                SwingKind::WildMouse => 3,
                SwingKind::Standard => 5,
                SwingKind::Suspended | SwingKind::Slide => 7,
                SwingKind::Bobsleigh => 13,
            },
            Self::Spin(spin) => usize::from(spin.frames).max(1),
            Self::AnimatedBody(animation) => animation.frames,
        }
    }

    /// Whether the game can show this sub-frame while the restraints move.
    pub fn shows_in_station(&self, sub_frame: usize) -> bool {
        match self {
            Self::Swing(_) => sub_frame == 0,
            Self::Spin(_) => SPIN_REST_PARTS * sub_frame < self.sub_frames(),
            Self::Rigid | Self::AnimatedBody(_) | Self::AnimatedRiders(_) => true,
        }
    }

    /// How all that is not `fixed` moves, in game space. `to_game` takes the author's pivot there.
    pub fn motion(&self, sub_frame: usize, to_game: Transform) -> Transform {
        let about = |pivot: [f32; 3], rotation| Transform::about(to_game.apply(Vec3::from(pivot)), rotation);
        match self {
            Self::Swing(swing) => about(swing.pivot, rotate_x(swing_degrees(swing, sub_frame))),
            Self::Spin(spin) => about(spin.pivot, rotate_y(360.0 * sub_frame as f32 / self.sub_frames() as f32)),
            Self::Rigid | Self::AnimatedBody(_) | Self::AnimatedRiders(_) => Transform::IDENTITY,
        }
    }
}

/// The sub-frame of a car that has swung so many `steps` from rest.
pub fn swing_sub_frame(steps: i32) -> usize {
    let even = 2 * steps.unsigned_abs() as usize;
    if steps < 0 { even - 1 } else { even }
}

fn swing_degrees(swing: &Swing, sub_frame: usize) -> f32 {
    // A left turn banks most cars left, but tips a wild mouse outwards.
    let usual_step = if swing.kind == SwingKind::WildMouse { -DEGREES_PER_SWING_STEP } else { DEGREES_PER_SWING_STEP };
    let side = if sub_frame.is_multiple_of(2) { 1.0 } else { -1.0 };
    swing.step.unwrap_or(usual_step) * sub_frame.div_ceil(2) as f32 * side
}

fn check_only_one(car_key: &str, car: &CarKeys, problems: &mut Problems) {
    let given =
        usize::from(car.swing.is_some()) + usize::from(car.spin.is_some()) + usize::from(car.animation.is_some());
    if given <= 1 {
        return;
    }
    let why = match &car.animation {
        Some(animation) if animation.moves_only_riders() => "has one animation frame for a car",
        _ => "adds their frame numbers together",
    };
    let name = if car.spin.is_some() { "spin" } else { "swing" };
    let cause = format!("a car can have only one of `swing`, `spin` and `animation`: the game {why}");
    problems.error(format!("{car_key}.{name}"), cause, "keep one");
}

fn check_swing(car_key: &str, car: &CarKeys, ride_type: &RideType, problems: &mut Problems) {
    if car.swing_kind() == Some(SwingKind::Slide) && ride_type.has_banked_track() {
        let cause = "on this ride type's banked track, a slide reaches for frames that it lacks";
        problems.error(format!("{car_key}.swing.type"), cause, "use `bobsleigh`");
    }
}

fn check_spin(car_key: &str, car: &CarKeys, problems: &mut Problems) {
    let Some(spin) = car.spin else { return };
    if spin.frames == 0 || spin.inertia > MOST_SPIN_INERTIA || spin.friction > MOST_SPIN_FRICTION {
        let fix = format!(
            "keep `frames` from 1, `inertia` up to {MOST_SPIN_INERTIA} and `friction` up to {MOST_SPIN_FRICTION}"
        );
        problems.error(format!("{car_key}.spin"), "the game cannot work with these numbers", fix);
    }
}
