//! Warns of keys that are valid, but change nothing.

use super::car::{Car, upright_twins};
use super::group_choice::GroupChoice;
use super::keys::{AnimationKind, CarFlag, VehicleKeys};
use super::movement::Movement;
use super::tables::RideType;
use super::train::Trains;
use crate::config::Properties;
use crate::error::Problems;
use std::collections::HashSet;

/// `properties` are the ride's finished ones.
pub fn check_unused_keys(
    ride: &VehicleKeys,
    ride_type: &RideType,
    cars: &[Car],
    properties: &Properties,
    problems: &mut Problems,
) {
    // A key may be unused only because of an error in another.
    if problems.has_errors() {
        return;
    }
    let trains = Trains::of_manifest(properties);
    check_positions(ride, &trains, problems);
    check_cars_run(cars, &trains, properties, problems);
    check_ride_rotations(ride, ride_type, cars, problems);
    for car in cars {
        if car.is_spacer() {
            check_spacer(car, problems);
        } else {
            check_car_rotations(ride, ride_type, car, problems);
        }
        check_fixed_parts(car, problems);
        check_animation(car, problems);
        if !car.is_turned_round && car.keys.reversed_car.is_some() && car.keys.reversed_car != car.reversed_car {
            problems.no_effect(format!("{}.reversed_car", car.key), "another car's `reverse_of` replaces it");
        }
    }
}

fn check_positions(ride: &VehicleKeys, trains: &Trains, problems: &mut Problems) {
    let longest = *trains.lengths.end();
    if ride.configuration.second.is_some() && longest < 2 {
        problems.no_effect("configuration.second", "no train has two cars");
    }
    if ride.configuration.third.is_some() && longest < 3 {
        problems.no_effect("configuration.third", "no train has three cars");
    }
    let head = trains.configuration.head();
    let ends_in_head = |length: usize| head.get(length - 1).is_some_and(Option::is_some);
    if ride.configuration.rear.is_some() && trains.lengths.clone().all(ends_in_head) {
        problems.no_effect("configuration.rear", "every train ends with its `front`, `second` or `third`");
    }
}

/// A car runs if it is in a train, or if the game swaps another for it.
fn check_cars_run(cars: &[Car], trains: &Trains, properties: &Properties, problems: &mut Problems) {
    let mut running: HashSet<usize> = trains.each().into_iter().flatten().collect();
    running.extend(upright_twins(cars).into_iter().map(|upright| upright + 1));
    for index in 0..cars.len() {
        if let Some(reversed) = properties["cars"][index]["logFlumeReverserVehicleType"].as_u64() {
            running.insert(reversed as usize);
        }
    }
    for index in 0..cars.len() {
        if !running.contains(&index) {
            let fix = "give it a position in `configuration`, or remove it";
            problems.warn(format!("vehicles[{index}]"), "this has no effect: no train has this car", fix);
        }
    }
}

fn check_ride_rotations(ride: &VehicleKeys, ride_type: &RideType, cars: &[Car], problems: &mut Problems) {
    for group in ride.rotations.keys() {
        let takes_it = |car: &Car| {
            !car.is_spacer()
                && !car.keys.rotations.contains_key(group)
                && GroupChoice::new(ride, ride_type, &car.keys).includes(group)
        };
        if !cars.iter().any(takes_it) {
            problems.no_effect(format!("rotations.{group}"), "every car lacks this group, or has its own count");
        }
    }
}

fn check_car_rotations(ride: &VehicleKeys, ride_type: &RideType, car: &Car, problems: &mut Problems) {
    let choice = GroupChoice::new(ride, ride_type, &car.keys);
    for group in car.keys.rotations.keys() {
        if !choice.includes(group) {
            problems.no_effect(format!("{}.rotations.{group}", car.key), "the car lacks this group");
        }
    }
}

fn check_spacer(car: &Car, problems: &mut Problems) {
    const REASON: &str = "a car with no model has no images";
    if car.keys.sprites.is_some() {
        problems.no_effect(format!("{}.sprites", car.key), REASON);
    }
    if !car.keys.rotations.is_empty() {
        problems.no_effect(format!("{}.rotations", car.key), REASON);
    }
    if let Some(index) = car.keys.flags.iter().position(|&flag| flag == CarFlag::RestraintAnimation) {
        problems.no_effect(format!("{}.flags[{index}]", car.key), REASON);
    }
}

fn check_fixed_parts(car: &Car, problems: &mut Problems) {
    if matches!(car.movement, Movement::Swing(_) | Movement::Spin(_)) {
        return;
    }
    for part in car.layers.iter().flat_map(|layer| &layer.model.parts) {
        if part.fixed {
            problems.no_effect(format!("{}.fixed", part.key), "the car neither swings nor spins");
        }
    }
}

fn check_animation(car: &Car, problems: &mut Problems) {
    const NO_STEAM: &str = "only an `animation` of type `steam` gives off steam";
    let key = &car.key;
    let gives_steam = car.keys.animation.as_ref().is_some_and(|animation| animation.kind == AnimationKind::Steam);
    if car.keys.steam_position.is_some() && !gives_steam {
        problems.no_effect(format!("{key}.steam_position"), NO_STEAM);
    }
    let Some(animation) = &car.keys.animation else { return };
    if animation.steam_position.is_some() {
        let key = format!("{key}.animation.steam_position");
        if !gives_steam {
            problems.no_effect(key, NO_STEAM);
        } else if car.keys.steam_position.is_some() {
            problems.no_effect(key, "the car's own `steam_position` replaces it");
        }
    }
    if animation.speed.is_some() && animation.kind == AnimationKind::DodgemLights {
        problems.no_effect(format!("{key}.animation.speed"), "the lights are only on or off");
    }
}
