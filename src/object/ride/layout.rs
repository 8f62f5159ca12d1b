//! Which images the game's painters pick as a ride runs.

use super::motion::{
    CAROUSEL_FIRST_RIDER, CAROUSEL_STEPS, GONDOLAS, INVERTER_STEPS, RING_STEPS, SHIP_STEPS, TWIST_STEPS, WHEEL_STEPS,
};
use super::table::{FlatRide, Layer, Painter, Source};
use crate::object::layout::{DIRECTION, Layout, Paint, Stroke};

const SHIP_FRAMES: usize = 48;

/// The frames of one run, and how many seats have sprites.
fn extent(ride: &FlatRide) -> (usize, usize) {
    let poses = ride.layers.iter().map(|layer| layer.poses).max().unwrap_or(1);
    match ride.painter {
        Some(Painter::Carousel) => (CAROUSEL_STEPS, 8),
        Some(Painter::Twist) => (TWIST_STEPS, 9),
        Some(Painter::Wheel) => (WHEEL_STEPS, GONDOLAS),
        Some(Painter::Ship) => (SHIP_FRAMES, 8),
        Some(Painter::Enterprise) => (poses, 15),
        // The second motion runs out and back.
        Some(Painter::Rings) => (2 * poses - RING_STEPS, 1),
        Some(Painter::Inverter) | None => (poses, ride.riders().map_or(0, Layer::rows)),
    }
}

/// The image of `layer` at a frame, from a direction: of the structure, or of one seat.
fn pick(ride: &FlatRide, layer: &Layer, frame: usize, view: usize, seat: Option<usize>) -> Option<usize> {
    let (row, from_behind) = (seat.unwrap_or(0), view >= 2);
    match ride.painter {
        Some(Painter::Carousel) => {
            let step = (frame + view * CAROUSEL_STEPS / 4 + row * CAROUSEL_STEPS / 8) % CAROUSEL_STEPS;
            layer.image(if seat.is_some() { step.checked_sub(CAROUSEL_FIRST_RIDER)? } else { step % layer.poses }, 0, 0)
        }
        Some(Painter::Twist) => layer.image((frame + 88 * view + row * TWIST_STEPS / 9) % layer.poses, 0, 0),
        Some(Painter::Wheel) => layer.image((frame + row * WHEEL_STEPS / GONDOLAS) % layer.poses, view, 0),
        Some(Painter::Ship) => {
            let swing = (SHIP_STEPS as f32 * (frame as f32 * std::f32::consts::TAU / SHIP_FRAMES as f32).sin()).round()
                as isize;
            let pose = swing.unsigned_abs() + if swing != 0 && (swing < 0) != from_behind { SHIP_STEPS } else { 0 };
            layer.image(pose, view % 2, seat.map_or(0, |row| row ^ usize::from(from_behind)))
        }
        Some(Painter::Inverter) => {
            layer.image(if from_behind { (INVERTER_STEPS - frame) % INVERTER_STEPS } else { frame }, view % 2, 0)
        }
        Some(Painter::Enterprise) if seat.is_some() => layer.image(16 * frame + (row + 4 * view) % 16, 0, 0),
        Some(Painter::Rings) => {
            layer.image(if frame < layer.poses { frame } else { 2 * layer.poses - 1 - frame }, view, 0)
        }
        Some(Painter::Enterprise) | None => layer.image(frame % layer.poses, view, row),
    }
}

pub fn layout(ride: &FlatRide) -> Layout {
    let (mut layout, (frames, seats)) = (Layout::new(4), extent(ride));
    let (frame, aboard) = (layout.animation(frames, 2.0), layout.riders(seats));
    let place = Stroke::default().at([0, -ride.paint_z - if ride.centre_anchored { 0 } else { 16 }]);
    layout.grid_shift =
        if ride.footprint[0].is_multiple_of(2) && ride.footprint[1].is_multiple_of(2) { [0, 16] } else { [0, 0] };
    for layer in &ride.layers {
        let is_riders = matches!(layer.source, Source::RiderAnimation | Source::RiderRows);
        for seat in (0..if is_riders { seats } else { 1 }).map(|seat| is_riders.then_some(seat)) {
            let image = layout
                .term([frame, DIRECTION], |[frame, view]| pick(ride, layer, frame, view, seat).map(Stroke::image));
            let taken = layout.term([aboard], |[aboard]| seat.is_none_or(|seat| seat < aboard).then(Stroke::default));
            layout.layer(seat.map_or(Paint::Colours(ride.colours.max(1)), Paint::Guests), place, &[image, taken]);
        }
    }
    layout
}
