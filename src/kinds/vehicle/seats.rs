//! Riders as the game draws them: in pairs, each of which is one image.

use crate::error::Problems;
use crate::plan::Model;
use crate::scene::Region;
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
    pub fn read(car_key: &str, capacity: Option<u8>, entries: Vec<Model>, problems: &mut Problems) -> Self {
        let seats = match capacity {
            Some(capacity) => Self::of_pairs(entries, capacity.into()),
            None => Self::of_guests(&split_into_guests(entries)),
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

    /// Both seats of a pair are where its first placement is.
    fn of_pairs(pairs: Vec<Model>, capacity: usize) -> Self {
        let mut offsets = Vec::new();
        for seat in 0..capacity {
            let first_part = pairs.get(seat / 2).and_then(|pair| pair.parts.first());
            offsets.push(first_part.map_or(0.0, |part| part.keyframes.position(0).x));
        }
        Self { pairs, offsets }
    }

    fn of_guests(guests: &[Model]) -> Self {
        let mut pairs = Vec::new();
        for pair in guests.chunks(2) {
            pairs.push(Model { parts: pair.iter().flat_map(|guest| guest.parts.clone()).collect() });
        }
        let mut offsets = Vec::new();
        for guest in guests {
            let first_shown = guest.parts.iter().find(|part| part.pose(0, 0).is_some());
            offsets.push(first_shown.map_or(0.0, |part| part.keyframes.position(0).x));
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
