//! The box that the game redraws around a moving car.
//!
//! The game measures it from the car's images, but looks only so far from their origin. A larger car would leave
//! trails, so its box is stated in the manifest.

use super::car::{Car, upright_twins};
use crate::config::Properties;
use crate::picture::Rect;
use crate::product::Entry;
use serde_json::Value;
use std::ops::Range;

/// How far the game looks, in pixels.
const MEASURED_REACH: i32 = 99;

/// For each car, the images that its box must hold: its own, and those of its inverted twin.
pub fn bounded_images(cars: &[Car], car_images: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut bounded = car_images.to_vec();
    for upright in upright_twins(cars) {
        if let Some(twin) = car_images.get(upright + 1) {
            bounded[upright].end = twin.end;
        }
    }
    bounded
}

/// Adds a box to each of the ride's cars that needs one.
pub fn add_to_cars(ride: &mut Properties, bounded_images: &[Range<usize>], entries: &[Entry]) {
    let Some(Value::Array(cars)) = ride.get_mut("cars") else { return };
    for (car, images) in cars.iter_mut().zip(bounded_images) {
        if let Value::Object(car) = car {
            add_to_car(car, &entries[images.clone()]);
        }
    }
}

/// What the config's `properties` have set is left alone.
fn add_to_car(car: &mut Properties, images: &[Entry]) {
    let around = images.iter().map(|entry| entry.sprite.rect()).reduce(Rect::union).unwrap_or_default();
    let sideways = (-around.x).max(around.right() - 1);
    let up = -around.y;
    let down = around.bottom() - 1;
    if sideways.max(up).max(down) <= MEASURED_REACH {
        return;
    }
    // Despite its name, this turns the measuring off.
    car.entry("recalculateSpriteBounds").or_insert(true.into());
    for (key, reach) in [("spriteWidth", sideways), ("spriteHeightNegative", up), ("spriteHeightPositive", down)] {
        car.entry(key).or_insert((reach + 1).clamp(0, u8::MAX.into()).into());
    }
}
