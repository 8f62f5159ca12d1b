//! How the game couples cars into a train.

use super::car::Car;
use super::keys::Configuration;
use crate::config::Properties;
use serde_json::Value;
use std::ops::RangeInclusive;

/// In a manifest's `headCars` and `tailCars`: this position has no car of its own.
pub const NO_CAR: u8 = 255;

/// One car of a train.
#[derive(Clone, Copy)]
pub struct CoupledCar {
    /// An index into the ride's cars.
    pub car: usize,
    /// How far its middle is behind the front car's, in model units.
    pub behind: f32,
}

impl Configuration {
    /// The cars for the first three positions.
    pub fn head(&self) -> [Option<u8>; 3] {
        [self.front, self.second, self.third]
    }

    /// The car at `position`, counted from the front, in a train of `length` cars.
    pub fn car_at(&self, position: usize, length: usize) -> usize {
        let head = self.head().get(position).copied().flatten();
        let rear = if position + 1 == length { self.rear } else { None };
        head.or(rear).unwrap_or(self.default).into()
    }
}

/// All the trains that a player can have.
pub struct Trains {
    pub configuration: Configuration,
    /// In cars.
    pub lengths: RangeInclusive<usize>,
}

impl Trains {
    /// As the game reads them from a ride's finished `properties`.
    pub fn of_manifest(properties: &Properties) -> Self {
        let number = |key: &str| byte_at(properties, key, 0).unwrap_or(0);
        let car = |key: &str, index: usize| byte_at(properties, key, index).filter(|&car| car != NO_CAR);
        let configuration = Configuration {
            default: number("defaultCar"),
            front: car("headCars", 0),
            second: car("headCars", 1),
            third: car("headCars", 2),
            rear: car("tailCars", 0),
        };
        let shortest = usize::from(number("minCarsPerTrain")).max(1);
        Self { configuration, lengths: shortest..=usize::from(number("maxCarsPerTrain")) }
    }

    /// The cars of each, front first. None is empty.
    pub fn each(&self) -> Vec<Vec<usize>> {
        let train = |length: usize| (0..length).map(|position| self.configuration.car_at(position, length)).collect();
        self.lengths.clone().map(train).collect()
    }
}

/// An item of the list at `key`. A lone number is a list of one.
fn byte_at(properties: &Properties, key: &str, index: usize) -> Option<u8> {
    let items = match properties.get(key)? {
        Value::Array(items) => items.as_slice(),
        only => std::slice::from_ref(only),
    };
    items.get(index)?.as_u64()?.try_into().ok()
}

/// The cars that can be seen in a train of `length`, front first. Spacers show only as gaps.
pub fn visible_train(configuration: &Configuration, cars: &[Car], length: usize) -> Vec<CoupledCar> {
    let mut train = Vec::new();
    let mut behind = 0.0;
    for position in 0..length {
        let index = configuration.car_at(position, length);
        let Some(car) = cars.get(index) else { continue };
        let half_length = car.keys.spacing.unwrap_or_default() as f32 / 2.0;
        if position > 0 {
            behind += half_length;
        }
        if !car.is_spacer() {
            train.push(CoupledCar { car: index, behind });
        }
        behind += half_length;
    }
    train
}
