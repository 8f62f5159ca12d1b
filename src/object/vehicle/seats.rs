//! Riders as the game draws them: in layers of two seats.

use crate::config::CarSpec;
use crate::object::model::Model;
use crate::object::planner::Planner;
use crate::scene::Region;
use std::sync::Arc;

const MOST_SEATS: usize = 32;
const MOST_LAYERS: usize = 8;

#[derive(Clone, Default)]
pub struct Seats {
    pub layers: Vec<Model>,
    /// For each seat, how far along the car it is, in model units.
    places: Vec<f32>,
}

impl Seats {
    pub fn new(planner: &mut Planner, car: &CarSpec, key: &str, rows: Vec<Model>) -> Self {
        let along = |model: &Model| {
            model.0.iter().find_map(|part| part.pose(0, 0).map(|_| part.track.position(0).x)).unwrap_or_default()
        };
        let seats = match car.capacity {
            Some(capacity) => {
                let first = |layer: &Model| layer.0.first().map(|part| part.track.position(0).x);
                Self {
                    places: (0..capacity)
                        .map(|seat| rows.get(usize::from(seat / 2)).and_then(first).unwrap_or_default())
                        .collect(),
                    layers: rows,
                }
            }
            None => {
                // A placement with no mesh in frame 0 is something that the guest before it holds.
                let mut guests: Vec<Model> = Vec::new();
                for part in rows.into_iter().flat_map(|row| row.0) {
                    match guests.last_mut() {
                        Some(last) if part.pose(0, 0).is_none() || last.pose(0).is_empty() => last.0.push(part),
                        _ => guests.push(Model(vec![part])),
                    }
                }
                guests.retain(|guest| !guest.pose(0).is_empty());
                let layers = guests
                    .chunks(2)
                    .map(|pair| Model(pair.iter().flat_map(|guest| guest.0.clone()).collect()))
                    .collect();
                Self { places: guests.iter().map(along).collect(), layers }
            }
        };
        seats.check(planner, key);
        seats
    }

    fn check(&self, planner: &mut Planner, car_key: &str) {
        let (key, seats, layers) = (format!("{car_key}.riders"), self.count(), self.layers.len());
        if seats > MOST_SEATS {
            planner.problems.error(
                format!("{car_key}.capacity"),
                format!("a car holds at most {MOST_SEATS} guests, not {seats}"),
                "use fewer seats",
            );
        } else if layers > MOST_LAYERS {
            planner.problems.warn(
                &key,
                format!("the game draws only {MOST_LAYERS} of these {layers} pairs"),
                "use at most 16 seats",
            );
        } else if layers != seats.div_ceil(2) {
            let cause = format!("{seats} seats need {} layers of riders, and there are {layers}", seats.div_ceil(2));
            planner.problems.warn(&key, cause, "give one entry for each pair of seats");
        }
        let twins = |layer: &Model| matches!(&layer.pose(0)[..], [one, other] if Arc::ptr_eq(&one.mesh, &other.mesh) && one.uses(Region::Remap1));
        if self.layers.iter().any(twins) {
            planner.problems.warn(
                key,
                "one mesh fills both seats of a pair, so both guests wear the first one's shirt",
                "add `swap_remap: true` to the second",
            );
        }
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// Where each guest boards, in 32nds of a tile. `direction` is −1 for a car that is turned round.
    pub fn loading_positions(&self, units_per_tile: f32, direction: f32) -> Vec<i32> {
        let mut positions: Vec<i32> = self
            .places
            .iter()
            .map(|place| (32.0 * direction * place / units_per_tile).round().clamp(-1e6, 1e6) as i32)
            .collect();
        for [one, other] in positions.as_chunks_mut().0.iter_mut().filter(|[one, other]| one == other) {
            (*one, *other) = (*one - 1, *other + 1);
        }
        positions
    }
}
