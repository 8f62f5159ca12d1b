//! The numbers that are built into the game's drawing code for each moving ride.

use serde::Deserialize;

/// The game's directions of view.
pub const VIEWS: usize = 4;

/// The rides whose drawing code does more than show one image of each run.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Painter {
    Carousel,
    Twist,
    Wheel,
    Ship,
    Inverter,
    Enterprise,
    Rings,
}

/// In one turn. So are the other rides' `STEPS`, unless they say otherwise.
pub const CAROUSEL_STEPS: usize = 128;
pub const CAROUSEL_PAIRS: usize = 8;
/// The step of the first rider pose. Before it, and after the last, the seat is at the back and is not drawn.
pub const CAROUSEL_FIRST_RIDER_STEP: usize = 13;

pub const TWIST_STEPS: usize = 216;
pub const TWIST_PAIRS: usize = 9;
/// What the game adds to the step for each turn of the camera.
pub const TWIST_STEPS_PER_VIEW: usize = 88;

pub const WHEEL_STEPS: usize = 128;
pub const WHEEL_GONDOLAS: usize = 16;

/// To each side of rest. Pose 0 is at rest, 1 to 9 swing one way, and 10 to 18 the other.
pub const SHIP_STEPS: usize = 9;
/// Rows 2b and 2b + 1 of the riders are bench b at the +X end and, turned round, at the other.
pub const SHIP_BENCHES_PER_END: usize = 4;

pub const INVERTER_STEPS: usize = 72;

pub const ENTERPRISE_CARS: usize = 16;
/// The game draws the riders of all but one.
pub const ENTERPRISE_DRAWN_CARS: usize = 15;

/// In one turn of the inner ring. Those poses come first, and the rest are one turn of both rings.
pub const INNER_RING_STEPS: usize = 24;
