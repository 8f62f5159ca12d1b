//! The cars of a tracked ride.

mod car;
mod checks;
mod groups;
mod layout;
mod movement;
mod properties;
mod seats;
mod tables;
#[cfg(test)]
mod tests;

pub(super) use properties::{add_bounds, pass_on};
pub(crate) use tables::tracked_ride_types;

use super::planner::Planner;
use crate::config::{CarSpec, VehicleSpec};
use crate::error::suggest;
use crate::scene::{Instance, Transform};
use car::Car;
use glam::Vec3;
use tables::{RIDES, RideType};

const MOST_CARS: usize = 4;

pub(super) fn plan(planner: &mut Planner, spec: &VehicleSpec) {
    let presets = match (&spec.default_colors, &spec.train_colors) {
        (Some(presets), None) => planner.presets("default_colors", presets, 1..=254),
        (None, Some(presets)) => planner.presets("train_colors", presets, 2..=32),
        _ => {
            planner.problems.error(
                "default_colors",
                "give either this or `train_colors`",
                "write, say, `default_colors: [[bright_red, white]]`",
            );
            Vec::new()
        }
    };
    let name = spec.ride_type.as_str();
    let Some(ride_type) = RIDES.ride_types.get(name) else {
        return match RIDES.other_types.contains(&spec.ride_type) {
            true => planner.problems.error(
                "ride_type",
                format!("`{name}` has no cars that run on track"),
                "use `kind: ride`",
            ),
            false => planner.problems.error(
                "ride_type",
                format!("the game has no ride type `{name:.40}`"),
                suggest(name, tracked_ride_types()),
            ),
        };
    };
    if !(1..=MOST_CARS).contains(&spec.vehicles.len()) {
        return planner.problems.error(
            "vehicles",
            format!("the game takes 1 to {MOST_CARS} cars, not {}", spec.vehicles.len()),
            "split them over two objects",
        );
    }

    let mut cars = cars(planner, spec, ride_type);
    planner.out.third_colour = true;
    planner.push_previews(short_train(spec, &cars), 1, 2.0, planner.out.colours);
    cars.iter_mut().enumerate().for_each(|(number, car)| car.draw(planner, number));
    planner.out.cars = cars.iter().map(|car| car.images.clone()).collect();
    for first in checks::inverted_pairs(&cars) {
        planner.out.cars[first].end =
            cars.get(first + 1).map_or(0, |second| second.images.end).max(cars[first].images.end);
    }
    checks::check(spec, ride_type, &cars, planner.problems);
    let properties = properties::ride(planner, spec, ride_type, &cars, &presets);
    let shown = usize::from(spec.max_cars_per_train).min(cars.len().max(3));
    planner.lay_out(|planner| layout::layout(&train(spec, &cars, shown), planner.config.units_per_tile()));
    planner.describe(properties, &[("description", &spec.description), ("capacity", &spec.capacity)]);
}

fn cars(planner: &mut Planner, spec: &VehicleSpec, ride_type: &RideType) -> Vec<Car> {
    let mut cars: Vec<Car> = spec
        .vehicles
        .iter()
        .enumerate()
        .map(|(index, car)| Car::new(planner, spec, ride_type, car, format!("vehicles[{index}]")))
        .collect();
    for (index, own) in spec.vehicles.iter().enumerate() {
        let (Some(original), key) = (own.reverse_of.map(usize::from), format!("vehicles[{index}].reverse_of")) else {
            continue;
        };
        checks::check_index(&key, own.reverse_of, cars.len(), planner.problems);
        let says_more =
            planner.config.document.root.get("vehicles").is_some_and(|list| list.items()[index].members().len() > 1);
        if says_more || spec.vehicles.get(original).is_none_or(|original| original.reverse_of.is_some()) {
            planner.problems.error(
                key,
                "this stands for a whole car, copied from one that has a model",
                "leave it alone in its entry",
            );
            continue;
        }
        cars[original].spec.reversed_car = Some(index as u8);
        cars[index] = cars[original].clone();
        cars[index].spec = CarSpec { reversed_car: own.reverse_of, ..spec.vehicles[original].clone() };
        cars[index].turned_round = true;
    }
    cars
}

/// The cars of a train `length` long, front first, each with how far its middle is behind the front's.
fn train<'a>(spec: &VehicleSpec, cars: &'a [Car], length: usize) -> Vec<(&'a Car, f32)> {
    let order = spec.configuration;
    let at = |place: usize| {
        [order.front, order.second, order.third]
            .get(place)
            .copied()
            .flatten()
            .or(order.rear.filter(|_| place + 1 == length))
    };
    let (mut coupled, mut behind) = (Vec::new(), 0.0);
    for car in (0..length).filter_map(|place| cars.get(usize::from(at(place).unwrap_or(order.default)))) {
        let half = car.spec.spacing.unwrap_or_default() as f32 / 2.0;
        behind += if coupled.is_empty() { 0.0 } else { half };
        coupled.push((car, behind));
        behind += half;
    }
    coupled
}

/// The first two cars that can be seen, for the build menu.
fn short_train(spec: &VehicleSpec, cars: &[Car]) -> Vec<Instance> {
    let seen =
        train(spec, cars, spec.max_cars_per_train.into()).into_iter().filter(|(car, _)| !car.layers.is_empty()).take(2);
    seen.flat_map(|(car, behind)| {
        car.whole(0).into_iter().map(move |part| part.moved(Transform::translation(Vec3::NEG_X * behind)))
    })
    .collect()
}
