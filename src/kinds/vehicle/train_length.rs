//! Trains whose length the game cannot work with.
//!
//! To see how many trains fit a station, the game adds up their lengths until it is full. A train of no length never
//! fills it, and the game hangs. One car of no length, among others, does no harm.

use super::car::Car;
use super::car_properties::SPACING_PER_TILE;
use super::train::Trains;
use crate::config::Properties;
use crate::error::Problems;

/// Keeps the sum over the longest train from overflowing.
const MOST_TILES_PER_CAR: f64 = 8.0;

/// It reads the finished `properties`, since a config's own can replace any number in them.
pub fn check_train_length(properties: &Properties, cars: &[Car], problems: &mut Problems) {
    // After an error, the numbers may be stand-ins.
    if problems.has_errors() {
        return;
    }
    // The game reads anything that is missing, or is not a number, as 0.
    let spacing = |car: usize| properties["cars"][car]["spacing"].as_f64().unwrap_or(0.0);
    for (index, car) in cars.iter().enumerate() {
        if spacing(index) > MOST_TILES_PER_CAR * SPACING_PER_TILE {
            let cause = format!("a car over {MOST_TILES_PER_CAR} tiles long may overflow the game's length of a train");
            problems.error(spacing_key(car), cause, "check it against `units_per_tile`");
        }
    }
    for train in Trains::of_manifest(properties).each() {
        if train.iter().all(|&car| spacing(car) == 0.0) {
            let key = cars.get(train[0]).map_or("properties".into(), spacing_key);
            let cause = format!("a {}-car train would have no length, which hangs the game", train.len());
            problems.error(key, cause, "give the length of track that the car takes up");
            return;
        }
    }
}

/// Where the car's spacing came from.
fn spacing_key(car: &Car) -> String {
    if car.keys.properties.contains_key("spacing") {
        format!("{}.properties.spacing", car.key)
    } else {
        format!("{}.spacing", car.key)
    }
}
