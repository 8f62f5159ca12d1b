//! What the game would refuse, hide or draw wrongly.

use super::car::{Car, CarFrame, upright_twins};
use super::group_choice::{needed_rotations, sprites_key};
use super::keys::{CarFlag, Configuration, SwingKind, VehicleKeys};
use super::tables::{GROUPS, RIDES, RideType};
use crate::error::Problems;
use crate::mesh::Conventions;
use crate::scene::{Instance, Region};

const MOST_DRAW_ORDER: u8 = 15;

pub fn check_ride(ride: &VehicleKeys, ride_type: &RideType, cars: &[Car], problems: &mut Problems) {
    check_unused_remap_flags(cars, problems);
    check_configuration(ride.configuration, cars.len(), problems);
    check_train_lengths(ride, problems);
    for car in cars {
        check_required_keys(car, problems);
        check_draw_order(car, ride_type, problems);
        if let Some(reversed) = car.reversed_car {
            check_car_index(&format!("{}.reversed_car", car.key), reversed, cars.len(), problems);
        }
        if !car.is_spacer() {
            check_remap_flags(car, problems);
            check_missing_groups(car, ride_type, problems);
        }
    }
    check_inverted_twins(cars, problems);
    check_suits_ride_type(ride_type, cars, problems);
    check_hidden_track(ride, ride_type, cars, problems);
}

pub fn check_car_index(key: &str, index: u8, car_count: usize, problems: &mut Problems) {
    if usize::from(index) >= car_count {
        problems.error(key, format!("there is no vehicle {index}: `vehicles` has {car_count}"), "count from 0");
    }
}

fn check_configuration(configuration: Configuration, car_count: usize, problems: &mut Problems) {
    let Configuration { default, front, second, third, rear } = configuration;
    let indices = [("default", Some(default)), ("front", front), ("second", second), ("third", third), ("rear", rear)];
    for (name, index) in indices {
        if let Some(index) = index {
            check_car_index(&format!("configuration.{name}"), index, car_count, problems);
        }
    }
}

fn check_train_lengths(ride: &VehicleKeys, problems: &mut Problems) {
    if !(1..=ride.max_cars_per_train).contains(&ride.min_cars_per_train) {
        problems.error("min_cars_per_train", "no train could be built", "keep it from 1 to `max_cars_per_train`");
    }
    if ride.zero_cars > ride.min_cars_per_train {
        let cause = "the game would wrap the count of cars that it shows";
        problems.error("zero_cars", cause, "`min_cars_per_train` must include these");
    }
}

/// The decoder cannot demand these, since an entry with `reverse_of` has none of them.
fn check_required_keys(car: &Car, problems: &mut Problems) {
    let mut report =
        |name: &str| problems.error(format!("{}.{name}", car.key), "this key is missing", format!("add `{name}`"));
    if car.keys.mass.is_none() {
        report("mass");
    }
    if car.keys.spacing.is_none() {
        report("spacing");
    }
    if car.keys.draw_order.is_none() && !car.is_spacer() {
        report("draw_order");
    }
}

fn check_draw_order(car: &Car, ride_type: &RideType, problems: &mut Problems) {
    if car.keys.draw_order.is_some_and(|order| order > MOST_DRAW_ORDER) {
        let cause = format!("above {MOST_DRAW_ORDER} the game does not draw the car");
        let fix = format!("{} is usual for this ride type", ride_type.draw_order);
        problems.error(format!("{}.draw_order", car.key), cause, fix);
    }
}

fn check_remap_flags(car: &Car, problems: &mut Problems) {
    let body = car.layer_pose(&car.layers[0], CarFrame::REST);
    let mut check = |region: Region, flag: CarFlag, flag_name: &str| {
        if !car.keys.has_flag(flag) && body.iter().any(|instance| instance.uses(region)) {
            let cause = format!("the body has {region:?} faces, whose colour the player cannot pick");
            problems.warn(format!("{}.flags", car.key), cause, format!("add `{flag_name}`"));
        }
    };
    check(Region::Remap2, CarFlag::SecondaryRemap, "secondary_remap");
    check(Region::Remap3, CarFlag::TertiaryRemap, "tertiary_remap");
}

/// The player picks colours for the whole train, so any car's faces will do.
fn check_unused_remap_flags(cars: &[Car], problems: &mut Problems) {
    let bodies =
        cars.iter().filter(|car| !car.is_spacer()).flat_map(|car| car.layer_pose(&car.layers[0], CarFrame::REST));
    let bodies: Vec<Instance> = bodies.collect();
    let has_faces = |region| bodies.iter().any(|instance| instance.uses(region));
    let flags = [
        (CarFlag::SecondaryRemap, "secondary_remap", Region::Remap2),
        (CarFlag::TertiaryRemap, "tertiary_remap", Region::Remap3),
    ];
    for (flag, name, region) in flags {
        if let Some(car) = cars.iter().find(|car| car.keys.has_flag(flag) && car.conventions == Conventions::Standard)
            && !has_faces(region)
            && !has_faces(Region::Remap3)
        {
            let cause = format!("no material is {region:?}, so the colour of `{name}` changes nothing");
            problems.warn(format!("{}.flags", car.key), cause, "give a material that keyword under `materials`");
        }
    }
}

fn check_missing_groups(car: &Car, ride_type: &RideType, problems: &mut Problems) {
    let mut missing = Vec::new();
    for group in &GROUPS.groups {
        let is_needed = needed_rotations(ride_type, &car.keys, group).is_some();
        if is_needed && car.groups.rotations(&group.name) == 0 {
            missing.push(format!("{} (shows {})", group.name, group.fallback.as_deref().unwrap_or("nothing")));
        }
    }
    if !missing.is_empty() {
        let missing = missing.join(", ");
        let cause = format!("on this track a car will glitch, snapping to another angle, for lack of: {missing}");
        problems.warn(sprites_key(&car.keys, &car.key), cause, "add `auto` to the list");
    }
}

fn check_inverted_twins(cars: &[Car], problems: &mut Problems) {
    for index in upright_twins(cars) {
        let upright = &cars[index];
        if !cars.get(index + 1).is_some_and(|next| is_inverted_twin(next, upright)) {
            let cause = "on inverted track the game draws the next car in this one's place";
            let fix = "give the next car the flag too, and the same sprite groups, movement and riders";
            problems.error(format!("{}.flags", upright.key), cause, fix);
        }
    }
}

fn is_inverted_twin(car: &Car, upright: &Car) -> bool {
    car.keys.has_flag(CarFlag::InvertedSet)
        && car.groups.rotations_by_name().eq(upright.groups.rotations_by_name())
        && car.image_count() == upright.image_count()
}

fn check_suits_ride_type(ride_type: &RideType, cars: &[Car], problems: &mut Problems) {
    if ride_type.inverted_set && upright_twins(cars).is_empty() {
        let cause = "this track turns its cars over, and no car has an `inverted_set`";
        problems.warn("ride_type", cause, "add a second car, posed upside down, and give both that flag");
    }
    if ride_type.special_painter {
        let cause =
            "the game's own cars of this type have drawing code of their own, and these will be drawn as ordinary cars";
        problems.warn("ride_type", cause, "look at them in the game");
    }
    let is_powered = |car: &Car| car.keys.powered.is_some() || car.keys.properties.contains_key("isPowered");
    if ride_type.powered && !cars.iter().any(is_powered) {
        let cause = "cars of this type usually drive themselves, and none of these does";
        problems.warn("ride_type", cause, "add `powered: {acceleration: 60, max_speed: 12}` to a car");
    }
}

/// The construction window offers a piece only if the default car has the sprites for it.
fn check_hidden_track(ride: &VehicleKeys, ride_type: &RideType, cars: &[Car], problems: &mut Problems) {
    let Some(default_car) = cars.get(usize::from(ride.configuration.default)) else { return };
    if unlocks_all_track(&cars[0]) {
        return;
    }
    let mut hidden = Vec::new();
    for track_group in &ride_type.track_groups {
        let Some(needs) = RIDES.track_group_requires.get(track_group) else { continue };
        if needs.iter().any(|(group, &least)| default_car.groups.rotations(group) < least) {
            hidden.push(track_group.as_str());
        }
    }
    if !hidden.is_empty() {
        let cause = format!("the game will hide these track pieces: {}", hidden.join(", "));
        problems.warn("sprites", cause, "add `auto` to the list, and keep `rotations` high enough");
    }
}

/// Whether the game offers every piece, whatever the sprites, to a ride with this as its car 0.
fn unlocks_all_track(car: &Car) -> bool {
    let slides = matches!(car.keys.swing_kind(), Some(SwingKind::Slide | SwingKind::Bobsleigh));
    slides || car.is_spacer() || car.keys.properties.contains_key("isChairlift")
}
