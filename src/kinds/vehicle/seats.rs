//! Riders as the game draws them: in pairs, each of which is one image.

use crate::error::Problems;
use crate::plan::{Context, Model, Part};
use crate::scene::{Bounds, Instance, Pose, Region};
use std::sync::Arc;

pub const MOST_SEATS: usize = 32;
const MOST_DRAWN_PAIRS: usize = 8;

#[derive(Clone)]
pub struct Seats {
    pub pairs: Vec<Model>,
    /// For each seat, how far along the car it is, in model units.
    pub offsets: Vec<f32>,
}

impl Seats {
    /// `entries` are those of the car's `riders`.
    pub fn read(car_key: &str, capacity: Option<u8>, entries: Vec<Model>, context: &mut Context) -> Self {
        let offset: Offset = if context.settings.for_peer { offset_of_placement } else { offset_of_geometry };
        let problems = &mut *context.problems;
        let seats = match capacity {
            Some(capacity) => Self::of_pairs(entries, capacity.into(), offset),
            None => Self::of_guests(&split_into_guests(entries), offset),
        };
        seats.check_counts(car_key, problems);
        if seats.pairs.iter().any(shares_a_shirt) {
            let cause = "one mesh fills both seats of a pair, so both guests wear the first one's shirt";
            problems.warn(format!("{car_key}.riders"), cause, "add `swap_remap: true` to the second");
        }
        seats
    }

    pub fn count(&self) -> usize {
        self.offsets.len()
    }

    /// Both seats of a pair are in one place.
    fn of_pairs(pairs: Vec<Model>, capacity: usize, offset: Offset) -> Self {
        let mut offsets = Vec::new();
        for seat in 0..capacity {
            offsets.push(pairs.get(seat / 2).map_or(0.0, |pair| offset(&pair.parts)));
        }
        Self { pairs, offsets }
    }

    fn of_guests(guests: &[Model], offset: Offset) -> Self {
        let mut pairs = Vec::new();
        for pair in guests.chunks(2) {
            pairs.push(Model { parts: pair.iter().flat_map(|guest| guest.parts.clone()).collect() });
        }
        let mut offsets = Vec::new();
        for guest in guests {
            let first_shown = guest.parts.iter().position(|part| part.pose(0, 0).is_some());
            offsets.push(offset(&guest.parts[first_shown.unwrap_or(0)..]));
        }
        Self { pairs, offsets }
    }

    fn check_counts(&self, car_key: &str, problems: &mut Problems) {
        let seats = self.count();
        let pairs = self.pairs.len();
        let needed_pairs = seats.div_ceil(2);
        if seats > MOST_SEATS {
            let cause = format!("a car holds at most {MOST_SEATS} guests, not {seats}");
            problems.error(format!("{car_key}.capacity"), cause, "use fewer seats");
        } else if pairs > MOST_DRAWN_PAIRS {
            let cause = format!("the game draws only {MOST_DRAWN_PAIRS} of these {pairs} pairs");
            problems.warn(format!("{car_key}.riders"), cause, format!("use at most {} seats", 2 * MOST_DRAWN_PAIRS));
        } else if pairs != needed_pairs {
            let cause = format!("{seats} seats need {needed_pairs} layers of riders, and there are {pairs}");
            problems.warn(format!("{car_key}.riders"), cause, "give one entry for each pair of seats");
        }
    }
}

/// How far along the car the guests are that some parts show.
type Offset = fn(&[Part]) -> f32;

/// As the other tools have it.
fn offset_of_placement(parts: &[Part]) -> f32 {
    parts.first().map_or(0.0, |part| part.keyframes.position(0).x)
}

/// So a guest may be modelled in the seat, with no `position`.
fn offset_of_geometry(parts: &[Part]) -> f32 {
    let pose: Pose = parts.iter().filter_map(|part| part.pose(0, 0)).collect();
    let bounds = Bounds::of(pose.iter().flat_map(Instance::drawn_points));
    if bounds.is_empty() { offset_of_placement(parts) } else { bounds.centre().x }
}

/// Each placement is a guest, but one with no mesh in frame 0 is something that the guest before it holds.
fn split_into_guests(entries: Vec<Model>) -> Vec<Model> {
    let mut guests: Vec<Model> = Vec::new();
    for part in entries.into_iter().flat_map(|entry| entry.parts) {
        let is_held = part.pose(0, 0).is_none();
        match guests.last_mut() {
            Some(guest) if is_held || guest.pose(0).is_empty() => guest.parts.push(part),
            _ => guests.push(Model { parts: vec![part] }),
        }
    }
    guests.retain(|guest| !guest.pose(0).is_empty());
    guests
}

fn shares_a_shirt(pair: &Model) -> bool {
    match pair.pose(0).as_slice() {
        [first, second] => Arc::ptr_eq(&first.mesh, &second.mesh) && first.uses(Region::Remap1),
        _ => false,
    }
}
