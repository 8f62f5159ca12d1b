//! How the game couples cars into a train.

use super::car::Car;
use super::keys::Configuration;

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
