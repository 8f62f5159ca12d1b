//! One car's entry in the `cars` of `object.json`.

use super::car::Car;
use super::groups::HEADINGS;
use super::keys::{AnimationKind, CarFlag, SwingKind, VehicleKeys};
use super::movement::Movement;
use crate::config::Properties;
use crate::error::Problems;
use crate::plan::{Context, Put, fits_game_field, merge_user_properties};
use crate::scene::PIXELS_UP_A_TILE;
use serde_json::{Value, json};

/// The game's `spacing` for a car one tile long.
pub const SPACING_PER_TILE: f64 = 278_912.0;
/// Keeps a length that is a whole number on paper from being rounded down to the one below.
const ROUNDING_SLACK: f64 = 1e-6;
/// The game's units of length along a tile's edge.
const STEPS_PER_TILE: f32 = 32.0;
/// Far beyond what the game takes, and far short of overflowing.
const FARTHEST_SEAT: f32 = 1e6;
/// The `effectVisual` of a car that makes no splash.
const NO_EFFECT: u8 = 1;
/// The `carVisual` of a car that is not drawn.
const INVISIBLE: u8 = 1;

pub fn car_properties(ride: &VehicleKeys, car: &Car, is_upright_twin: bool, context: &mut Context) -> Properties {
    let keys = &car.keys;
    let units_per_tile = context.settings.units_per_tile;
    let problems = &mut *context.problems;
    let seats = car.seats.count();

    let mut entry = Properties::new();
    entry.put("rotationFrameMask", if car.is_spacer() { 0 } else { HEADINGS - 1 });
    entry.put("spacing", spacing(car, units_per_tile, problems));
    entry.put("mass", keys.mass.unwrap_or_default());
    entry.put("numSeats", seats);
    entry.put("numSeatRows", car.layers.len().saturating_sub(1));
    if seats > 1 && !seats.is_multiple_of(2) {
        entry.put("seatsInPairs", false);
    }
    entry.put("frictionSoundId", ride.running_sound as u8);
    entry.put("soundRange", ride.secondary_sound as u8);
    entry.put("effectVisual", keys.effect_visual.unwrap_or(NO_EFFECT));
    entry.put("drawOrder", keys.draw_order.unwrap_or_default());
    if car.is_spacer() {
        entry.put("carVisual", INVISIBLE);
    } else {
        entry.put("spriteGroups", car.groups.rotations_by_name().collect::<Value>());
    }
    entry.flag("hasAdditionalColour1", keys.has_flag(CarFlag::SecondaryRemap));
    entry.flag("hasAdditionalColour2", keys.has_flag(CarFlag::TertiaryRemap));
    entry.flag("hasScreamingRiders", keys.has_flag(CarFlag::RidersScream));
    entry.flag("hasInvertedSpriteSet", keys.has_flag(CarFlag::InvertedSet));
    entry.flag("spriteBoundsIncludeInvertedSet", is_upright_twin);
    entry.put("loadingPositions", loading_positions(car, units_per_tile, problems));
    if let Some(powered) = keys.powered {
        entry.put("isPowered", true);
        entry.put("poweredAcceleration", powered.acceleration);
        entry.put("poweredMaxSpeed", powered.max_speed);
    }
    put_movement(&mut entry, car.movement);
    entry.put_some("steamPosition", steam_position(car, units_per_tile, problems));
    entry.put_some("logFlumeReverserVehicleType", car.reversed_car);
    merge_user_properties(&format!("{}.properties", car.key), &keys.properties, &mut entry, problems);
    entry
}

fn spacing(car: &Car, units_per_tile: f32, problems: &mut Problems) -> u32 {
    // The config's decimal, not its nearest single-precision number: the result is rounded down.
    let units_per_tile: f64 = units_per_tile.to_string().parse().unwrap_or(1.0);
    let spacing = (car.keys.spacing.unwrap_or_default() * SPACING_PER_TILE / units_per_tile + ROUNDING_SLACK).floor();
    if !(0.0..=f64::from(u32::MAX)).contains(&spacing) {
        let fix = "give the length of track that the car takes up, in model units";
        problems.error(format!("{}.spacing", car.key), "the game would wrap this length", fix);
    }
    spacing as u32
}

/// Where along the car each guest boards, in steps.
fn loading_positions(car: &Car, units_per_tile: f32, problems: &mut Problems) -> Value {
    let mut positions = Vec::new();
    for &offset in &car.seats.offsets {
        let steps = (STEPS_PER_TILE * car.ahead(offset) / units_per_tile).round();
        positions.push(steps.clamp(-FARTHEST_SEAT, FARTHEST_SEAT) as i32);
    }
    // Guests who sit side by side would wait on the same spot.
    for pair in positions.chunks_mut(2) {
        if let [first, second] = pair
            && first == second
        {
            *first -= 1;
            *second += 1;
        }
    }
    let positions = json!(positions);
    if !fits_game_field("loadingPositions", &positions) {
        let cause = "a seat is more than four tiles from the car's origin";
        problems.error(format!("{}.riders", car.key), cause, "check `position` and `units_per_tile`");
    }
    positions
}

fn steam_position(car: &Car, units_per_tile: f32, problems: &mut Problems) -> Option<Value> {
    let in_animation = car.keys.animation.as_ref().and_then(|animation| animation.steam_position);
    let [forwards, upwards] = car.keys.steam_position.or(in_animation)?;
    let position = json!({
        "longitudinal": (STEPS_PER_TILE * car.ahead(forwards) / units_per_tile).round() as i32,
        "vertical": (PIXELS_UP_A_TILE * upwards / units_per_tile).round() as i32,
    });
    if !fits_game_field("steamPosition", &position) {
        let cause = "this is too far from the car for the game";
        problems.error(format!("{}.steam_position", car.key), cause, "give it in model units");
    }
    Some(position)
}

fn put_movement(entry: &mut Properties, movement: Movement) {
    match movement {
        Movement::Rigid => {}
        Movement::Swing(swing) => {
            entry.put("hasSwinging", true);
            entry.flag("useWoodenWildMouseSwing", swing.kind == SwingKind::WildMouse);
            entry.flag("useSuspendedSwing", matches!(swing.kind, SwingKind::Suspended | SwingKind::Bobsleigh));
            entry.flag("useSlideSwing", matches!(swing.kind, SwingKind::Slide | SwingKind::Bobsleigh));
        }
        Movement::Spin(spin) => {
            entry.put("hasSpinning", true);
            entry.put("hasAdditionalSpinningFrames", true);
            entry.put("spinningNumFrames", spin.frames);
            entry.put("spinningInertia", spin.inertia);
            entry.put("spinningFriction", spin.friction);
        }
        Movement::AnimatedBody(animation) => {
            entry.put("hasVehicleAnimation", true);
            entry.flag("hasDodgemInUseLights", animation.kind == AnimationKind::DodgemLights);
            entry.put("overrideNumberOfVerticalFrames", true);
            entry.put("numVerticalFramesOverride", animation.frames);
            entry.put("animation", animation.to_json());
        }
        Movement::AnimatedRiders(animation) => {
            entry.put("hasRiderAnimation", true);
            entry.put("animation", animation.to_json());
        }
    }
}
