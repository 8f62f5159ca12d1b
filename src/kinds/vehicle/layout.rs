//! A short train, as the game would paint it.
//!
//! Each layer of each car is the sum of its first image and three terms:
//!
//! ```text
//!   view[track, direction, restraints]     which of the layer's views
//!   place[track, direction]                where on screen the car is, and in what order it is painted
//!   moment[frame, restraints, riders]      which sub-frame, or that the layer is hidden
//! ```

use super::car::Car;
use super::groups::{HEADINGS, Rank};
use super::layers::CarLayer;
use super::movement::{Movement, swing_sub_frame};
use super::tables::{Attitude, FLAT_GROUP, RESTRAINT_GROUP};
use super::train::CoupledCar;
use crate::plan::{DIRECTION, Draw, Layout, Paint};
use crate::scene::Camera;
use glam::Vec3;
use std::collections::HashMap;
use std::f32::consts::TAU;
use std::ops::Range;

const QUARTER_TURN: usize = HEADINGS / 4;
const RESTRAINT_LABELS: [&str; 4] = ["closed", "1/3", "2/3", "open"];
/// The option of the track control that is level.
const LEVEL_TRACK: usize = 0;
/// The frames in which a car swings to both sides and back.
const SWING_LOOP_FRAMES: usize = 32;
/// How long a loop lasts, as far as the two limits below allow.
const TICKS_PER_LOOP: f32 = 48.0;
const LEAST_TICKS_PER_FRAME: f32 = 1.0;
const MOST_TICKS_PER_FRAME: f32 = 4.0;

/// `car_images` has a range for each of `cars`. `train` has no spacers.
pub fn train_layout(cars: &[Car], car_images: &[Range<usize>], train: &[CoupledCar], units_per_tile: f32) -> Layout {
    let mut layout = Layout::new(HEADINGS);
    let (Some(front), Some(rear)) = (train.first(), train.last()) else { return layout };
    let middle = (front.behind + rear.behind) / 2.0;
    let shown_cars: Vec<&Car> = train.iter().map(|coupled| &cars[coupled.car]).collect();
    let controls = Controls::add(&mut layout, &shown_cars);

    // This is the largest table, so cars of one type share it.
    let mut view_terms = HashMap::new();
    for coupled in train {
        let car = &cars[coupled.car];
        let view = *view_terms.entry(coupled.car).or_insert_with(|| controls.view_term(&mut layout, car));
        let place = controls.place_term(&mut layout, middle - coupled.behind, units_per_tile);
        for (index, layer) in car.layers.iter().enumerate() {
            let moment = controls.moment_term(&mut layout, car.movement, layer);
            let first_image = car_images[coupled.car].start + index * car.images_per_layer();
            let paint = layer.pair.map_or(Paint::Colours(3), Paint::Guests);
            layout.layer(paint, Draw::image(first_image), &[view, place, moment]);
        }
    }
    layout
}

/// The numbers of the layout's controls, and what their options stand for.
struct Controls {
    track: usize,
    restraints: usize,
    riders: usize,
    frame: usize,
    /// One for each option of `track`.
    track_ranks: Vec<Rank>,
    /// How many options `frame` has.
    frames: usize,
}

impl Controls {
    fn add(layout: &mut Layout, cars: &[&Car]) -> Self {
        let richest_car = cars.iter().max_by_key(|car| car.groups.views());
        let mut track_ranks = richest_car.map(|car| car.groups.ranks()).unwrap_or_default();
        track_ranks.retain(|rank| rank.restraint_frame() == 0);
        let can_open = cars.iter().any(|car| car.groups.rotations(RESTRAINT_GROUP) > 0);
        let restraint_labels = if can_open { &RESTRAINT_LABELS[..] } else { &RESTRAINT_LABELS[..1] };
        let most_pairs = cars.iter().map(|car| car.seats.pairs.len()).max().unwrap_or(0);
        let frames = cars.iter().map(|car| frame_loop(car.movement).len()).max().unwrap_or(1);
        let ticks = (TICKS_PER_LOOP / frames as f32).clamp(LEAST_TICKS_PER_FRAME, MOST_TICKS_PER_FRAME);

        layout.controls[DIRECTION].initial = QUARTER_TURN;
        let track = layout.control("track", track_ranks.iter().map(label));
        let restraints = layout.control("restraints", restraint_labels);
        let riders = layout.riders(most_pairs);
        let frame = layout.animation(frames, ticks);
        Self { track, restraints, riders, frame, track_ranks, frames }
    }

    fn view_term(&self, layout: &mut Layout, car: &Car) -> usize {
        let ranks = car.groups.ranks();
        let find =
            |group: &str, index: usize| ranks.iter().find(|rank| rank.group.name == group && rank.index == index);
        layout.term([self.track, DIRECTION, self.restraints], |[track, heading, restraint_frame]| {
            // Restraints open only on level track along an axis.
            let is_open = restraint_frame > 0 && track == LEVEL_TRACK && heading.is_multiple_of(QUARTER_TURN);
            let opening = if is_open { find(RESTRAINT_GROUP, restraint_frame - 1) } else { None };
            let wanted = self.track_ranks[track];
            let rank = opening.or_else(|| find(&wanted.group.name, wanted.index)).or_else(|| find(FLAT_GROUP, 0))?;
            let view = rank.first_view + rank.rotation_at(heading);
            Some(Draw::image(view * car.movement.sub_frames()))
        })
    }

    /// For a car that is so many model units `ahead` of the train's middle.
    fn place_term(&self, layout: &mut Layout, ahead: f32, units_per_tile: f32) -> usize {
        layout.term([self.track, DIRECTION], |[track, heading]| {
            let rank = self.track_ranks[track];
            let camera = Camera::new(rank.view(rank.rotation_at(heading)), units_per_tile);
            let on_screen = camera.project(Vec3::X * ahead).round();
            let nearness = -on_screen.z as i32;
            Some(Draw::default().at([on_screen.x as i32, on_screen.y as i32]).in_order(nearness))
        })
    }

    fn moment_term(&self, layout: &mut Layout, movement: Movement, layer: &CarLayer) -> usize {
        let frame_loop = frame_loop(movement);
        layout.term([self.frame, self.restraints, self.riders], |[frame, restraint_frame, pairs_aboard]| {
            let is_in_station = restraint_frame > 0;
            let car_frame = if is_in_station { 0 } else { frame_loop[frame * frame_loop.len() / self.frames] };
            if !is_painted(layer, car_frame, pairs_aboard) {
                return None;
            }
            Some(Draw::image(car_frame % movement.sub_frames()))
        })
    }
}

fn label(rank: &Rank) -> String {
    let Attitude { pitch, roll, .. } = rank.attitude();
    format!("{}: pitch {pitch:.0}°, bank {roll:.0}°", rank.group.name)
}

fn is_painted(layer: &CarLayer, car_frame: usize, pairs_aboard: usize) -> bool {
    let Some(pair) = layer.pair else { return true };
    // Only the first pair can have a layer for each frame.
    let is_another_frame = pair == 0 && layer.animation_frame.is_some_and(|frame| frame != car_frame);
    pair < pairs_aboard && !is_another_frame
}

/// The sub-frames, or for animated riders the frames, that show a movement once through.
fn frame_loop(movement: Movement) -> Vec<usize> {
    match movement {
        Movement::Swing(_) => {
            let most_steps = (movement.sub_frames() / 2) as f32;
            let steps = |frame: usize| (most_steps * (frame as f32 * TAU / SWING_LOOP_FRAMES as f32).sin()).round();
            (0..SWING_LOOP_FRAMES).map(|frame| swing_sub_frame(steps(frame) as i32)).collect()
        }
        Movement::AnimatedRiders(animation) => (0..animation.frames).collect(),
        Movement::Rigid | Movement::Spin(_) | Movement::AnimatedBody(_) => (0..movement.sub_frames()).collect(),
    }
}
