//! Which images the game's painters pick as a ride runs.

use super::painter::{
    CAROUSEL_FIRST_RIDER_STEP, CAROUSEL_PAIRS, CAROUSEL_STEPS, ENTERPRISE_CARS, ENTERPRISE_DRAWN_CARS,
    INNER_RING_STEPS, INVERTER_STEPS, Painter, SHIP_BENCHES_PER_END, SHIP_STEPS, TWIST_PAIRS, TWIST_STEPS,
    TWIST_STEPS_PER_VIEW, VIEWS, WHEEL_GONDOLAS, WHEEL_STEPS,
};
use super::table::{FlatRide, HALF_TILE_PIXELS, ImageRun, Shown};
use crate::plan::{DIRECTION, Draw, Layout, Paint};
use std::f32::consts::TAU;

const TICKS_PER_FRAME: f32 = 2.0;
/// The frames in which a ship swings to both sides and back.
const SHIP_LOOP_FRAMES: usize = 48;

/// What a painter is asked to draw.
#[derive(Clone, Copy)]
struct Request {
    frame: usize,
    view: usize,
    /// `None` for all but riders.
    seat: Option<usize>,
}

/// `first_image` is the one after the previews.
pub fn ride_layout(ride: &FlatRide, first_image: usize) -> Layout {
    let seats = drawn_seats(ride);
    let mut layout = Layout::new(VIEWS);
    let frame_control = layout.animation(loop_frames(ride), TICKS_PER_FRAME);
    let riders_control = layout.riders(seats);
    // With an even number of tiles each way, the ride's middle is on a corner.
    if ride.footprint.iter().all(|tiles| tiles.is_multiple_of(2)) {
        layout.grid_shift = [0, HALF_TILE_PIXELS];
    }

    let base = Draw::default().at([0, -ride.lift - ride.anchor_y()]);
    let mut add_layer = |run: &ImageRun, seat: Option<usize>| {
        let image = layout.term([frame_control, DIRECTION], |[frame, view]| {
            let shown = pick(ride.painter, run, Request { frame, view, seat })?;
            Some(Draw::image(first_image + run.image(shown)?))
        });
        let presence = layout.term([riders_control], |[seats_taken]| match seat {
            Some(seat) if seat >= seats_taken => None,
            _ => Some(Draw::default()),
        });
        let paint = seat.map_or(Paint::Colours(ride.painted_regions()), Paint::Guests);
        layout.layer(paint, base, &[image, presence]);
    };
    for run in &ride.runs {
        if run.key.holds_riders() {
            for seat in 0..seats {
                add_layer(run, Some(seat));
            }
        } else {
            add_layer(run, None);
        }
    }
    layout
}

/// The frames that show the ride's motion once through.
fn loop_frames(ride: &FlatRide) -> usize {
    let poses = ride.runs.iter().map(|run| run.poses).max().unwrap_or(1);
    match ride.painter {
        Some(Painter::Carousel) => CAROUSEL_STEPS,
        Some(Painter::Twist) => TWIST_STEPS,
        Some(Painter::Wheel) => WHEEL_STEPS,
        Some(Painter::Ship) => SHIP_LOOP_FRAMES,
        // The turn of both rings runs out and back.
        Some(Painter::Rings) => 2 * poses - INNER_RING_STEPS,
        Some(Painter::Enterprise | Painter::Inverter) | None => poses,
    }
}

/// How many images of riders a full ride is painted with.
fn drawn_seats(ride: &FlatRide) -> usize {
    match ride.painter {
        Some(Painter::Carousel) => CAROUSEL_PAIRS,
        Some(Painter::Twist) => TWIST_PAIRS,
        Some(Painter::Wheel) => WHEEL_GONDOLAS,
        Some(Painter::Ship) => 2 * SHIP_BENCHES_PER_END,
        Some(Painter::Enterprise) => ENTERPRISE_DRAWN_CARS,
        Some(Painter::Rings | Painter::Inverter) | None => ride.rider_run().map_or(0, ImageRun::rows),
    }
}

/// `None` if the painter draws nothing.
fn pick(painter: Option<Painter>, run: &ImageRun, request: Request) -> Option<Shown> {
    let Request { frame, view, seat } = request;
    let seat_index = seat.unwrap_or(0);
    Some(match painter {
        Some(Painter::Carousel) => Shown { row: 0, pose: carousel_pose(run, request)?, view: 0 },
        Some(Painter::Twist) => {
            let step = frame + TWIST_STEPS_PER_VIEW * view + seat_index * TWIST_STEPS / TWIST_PAIRS;
            Shown { row: 0, pose: step % run.poses, view: 0 }
        }
        Some(Painter::Wheel) => {
            let step = frame + seat_index * WHEEL_STEPS / WHEEL_GONDOLAS;
            Shown { row: 0, pose: step % run.poses, view }
        }
        Some(Painter::Ship) => pick_for_ship(request),
        Some(Painter::Inverter) => {
            let pose = if is_from_behind(view) { (INVERTER_STEPS - frame) % INVERTER_STEPS } else { frame };
            Shown { row: 0, pose, view: front_view(view) }
        }
        Some(Painter::Enterprise) if seat.is_some() => {
            let car = (seat_index + view * ENTERPRISE_CARS / VIEWS) % ENTERPRISE_CARS;
            Shown { row: 0, pose: ENTERPRISE_CARS * frame + car, view: 0 }
        }
        Some(Painter::Rings) => {
            let pose = if frame < run.poses { frame } else { 2 * run.poses - 1 - frame };
            Shown { row: 0, pose, view }
        }
        Some(Painter::Enterprise) | None => Shown { row: seat_index, pose: frame % run.poses, view },
    })
}

/// A quarter turn of the ride stands for a turn of the camera.
fn carousel_pose(run: &ImageRun, Request { frame, view, seat }: Request) -> Option<usize> {
    let step = frame + view * CAROUSEL_STEPS / VIEWS;
    let Some(seat) = seat else { return Some(step % run.poses) };
    let seat_step = (step + seat * CAROUSEL_STEPS / CAROUSEL_PAIRS) % CAROUSEL_STEPS;
    seat_step.checked_sub(CAROUSEL_FIRST_RIDER_STEP)
}

/// From behind, the ship is shown from the front: swung the other way, and with its ends exchanged.
fn pick_for_ship(Request { frame, view, seat }: Request) -> Shown {
    let mut steps = (SHIP_STEPS as f32 * (frame as f32 * TAU / SHIP_LOOP_FRAMES as f32).sin()).round() as isize;
    let mut row = seat;
    if is_from_behind(view) {
        steps = -steps;
        row = seat.map(|row| if row.is_multiple_of(2) { row + 1 } else { row - 1 });
    }
    let pose = if steps < 0 { SHIP_STEPS + steps.unsigned_abs() } else { steps.unsigned_abs() };
    Shown { row: row.unwrap_or(0), pose, view: front_view(view) }
}

/// The ships have images for only the first two views.
fn is_from_behind(view: usize) -> bool {
    view >= VIEWS / 2
}

fn front_view(view: usize) -> usize {
    view % (VIEWS / 2)
}
