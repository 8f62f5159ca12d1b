//! What the game would refuse, hide or draw wrongly.

use super::car::Car;
use super::groups::needed;
use super::tables::{GROUPS, RIDES, RideType};
use crate::config::{CarFlag, Configuration, SwingKind, VehicleSpec};
use crate::error::Problems;
use crate::scene::Region;

/// The first car of each pair that the game swaps on inverted track.
pub fn inverted_pairs(cars: &[Car]) -> Vec<usize> {
    let mut firsts = Vec::new();
    for index in (0..cars.len()).filter(|&index| cars[index].has(CarFlag::InvertedSet)) {
        if firsts.last().is_none_or(|last| last + 1 != index) {
            firsts.push(index);
        }
    }
    firsts
}

pub fn check(spec: &VehicleSpec, ride_type: &RideType, cars: &[Car], problems: &mut Problems) {
    check_train(spec, cars.len(), problems);
    cars.iter().for_each(|car| check_car(car, ride_type, cars.len(), problems));
    for first in inverted_pairs(cars) {
        let twins = |other: &Car| {
            other.has(CarFlag::InvertedSet)
                && other.groups.counts().eq(cars[first].groups.counts())
                && other.images.len() == cars[first].images.len()
        };
        if !cars.get(first + 1).is_some_and(twins) {
            let fix = "give the next car the flag too, and the same sprite groups, movement and riders";
            problems.error(
                format!("{}.flags", cars[first].key),
                "on inverted track the game draws the next car in this one's place",
                fix,
            );
        }
    }
    if ride_type.inverted_set && inverted_pairs(cars).is_empty() {
        problems.warn(
            "ride_type",
            "this track turns its cars over, and no car has an `inverted_set`",
            "add a second car, posed upside down, and give both that flag",
        );
    }
    if ride_type.special_painter {
        problems.warn(
            "ride_type",
            "the game's own cars of this type have drawing code of their own, and these will be drawn as ordinary cars",
            "look at them in the game",
        );
    }
    if ride_type.powered
        && !cars.iter().any(|car| car.spec.powered.is_some() || car.spec.properties.contains_key("isPowered"))
    {
        problems.warn(
            "ride_type",
            "cars of this type usually drive themselves, and none of these does",
            "add `powered: {acceleration: 60, max_speed: 12}` to a car",
        );
    }
    check_hidden_track(spec, ride_type, cars, problems);
}

fn check_train(spec: &VehicleSpec, cars: usize, problems: &mut Problems) {
    let Configuration { default, front, second, third, rear } = spec.configuration;
    for (name, index) in
        [("default", Some(default)), ("front", front), ("second", second), ("third", third), ("rear", rear)]
    {
        check_index(&format!("configuration.{name}"), index, cars, problems);
    }
    if spec.min_cars_per_train == 0 || spec.min_cars_per_train > spec.max_cars_per_train {
        problems.error("min_cars_per_train", "no train could be built", "keep it from 1 to `max_cars_per_train`");
    }
    if spec.zero_cars > spec.min_cars_per_train {
        problems.error(
            "zero_cars",
            "the game would wrap the count of cars that it shows",
            "`min_cars_per_train` must include these",
        );
    }
}

pub fn check_index(key: &str, index: Option<u8>, cars: usize, problems: &mut Problems) {
    if let Some(index) = index.filter(|&index| usize::from(index) >= cars) {
        problems.error(key, format!("there is no vehicle {index}: `vehicles` has {cars}"), "count from 0");
    }
}

fn check_car(car: &Car, ride_type: &RideType, cars: usize, problems: &mut Problems) {
    let (spec, key) = (&car.spec, &car.key);
    let required = [
        ("mass", spec.mass.is_some()),
        ("spacing", spec.spacing.is_some()),
        ("draw_order", spec.draw_order.is_some() || car.layers.is_empty()),
    ];
    for (name, _) in required.into_iter().filter(|(_, given)| !given) {
        problems.error(format!("{key}.{name}"), "this key is missing", format!("add `{name}`"));
    }
    if spec.draw_order.is_some_and(|order| order > 15) {
        problems.error(
            format!("{key}.draw_order"),
            "above 15 the game does not draw the car",
            format!("{} is usual for this ride type", ride_type.draw_order),
        );
    }
    check_index(&format!("{key}.reversed_car"), spec.reversed_car, cars, problems);
    if car.layers.is_empty() {
        return;
    }
    for (region, flag, name) in [
        (Region::Remap2, CarFlag::SecondaryRemap, "secondary_remap"),
        (Region::Remap3, CarFlag::TertiaryRemap, "tertiary_remap"),
    ] {
        if !car.has(flag) && car.body().iter().any(|instance| instance.uses(region)) {
            problems.warn(
                format!("{key}.flags"),
                format!("the body has {region:?} faces, whose colour the player cannot pick"),
                format!("add `{name}`"),
            );
        }
    }
    let lacking = GROUPS.groups.iter().filter(|group| {
        car.groups.rotations(&group.name) == 0 && needed(ride_type, spec).any(|(name, _)| name == group.name)
    });
    let lacking: Vec<String> = lacking
        .map(|group| format!("{} (shows {})", group.name, group.fallback.as_deref().unwrap_or("nothing")))
        .collect();
    if !lacking.is_empty() {
        let key = if spec.sprites.is_some() { format!("{key}.sprites") } else { "sprites".into() };
        problems.warn(
            key,
            format!("on this track a car will glitch, snapping to another angle, for lack of: {}", lacking.join(", ")),
            "add `auto` to the list",
        );
    }
}

/// The construction window offers a piece only if the default car has the sprites for it.
fn check_hidden_track(spec: &VehicleSpec, ride_type: &RideType, cars: &[Car], problems: &mut Problems) {
    let Some(car) = cars.get(usize::from(spec.configuration.default)) else { return };
    let slides = cars[0].spec.swing.is_some_and(|swing| matches!(swing.kind, SwingKind::Slide | SwingKind::Bobsleigh));
    if slides || cars[0].layers.is_empty() || cars[0].spec.properties.contains_key("isChairlift") {
        return;
    }
    let unmet = |track: &&str| {
        RIDES
            .track_group_requires
            .get(*track)
            .is_some_and(|needs| needs.iter().any(|(name, &least)| car.groups.rotations(name) < least))
    };
    let hidden: Vec<&str> = ride_type.track_groups.iter().map(String::as_str).filter(unmet).collect();
    if !hidden.is_empty() {
        problems.warn(
            "sprites",
            format!("the game will hide these track pieces: {}", hidden.join(", ")),
            "add `auto` to the list, and keep `rotations` high enough",
        );
    }
}
