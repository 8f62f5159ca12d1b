//! From the entries of `vehicles` to cars.

use super::animation::playback;
use super::car::{Car, RESTRAINT_FRAMES};
use super::checks::check_car_index;
use super::group_choice::GroupChoice;
use super::groups::CarGroups;
use super::keys::{AnimationKeys, CarKeys, VehicleKeys};
use super::layers;
use super::movement::Movement;
use super::seats::Seats;
use super::tables::RideType;
use crate::config::Node;
use crate::error::Problems;
use crate::plan::{Context, Extra, Keyframes, Model, ModelReader, Part, Timing};

/// What a placement is a part of.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Body,
    Riders,
}

/// One for each entry, even if it has errors.
pub fn read_cars(ride: &VehicleKeys, ride_type: &RideType, context: &mut Context) -> Vec<Car> {
    let mut cars = Vec::new();
    for (index, keys) in ride.vehicles.iter().enumerate() {
        cars.push(read_car(format!("vehicles[{index}]"), keys, ride, ride_type, context));
    }
    for index in 0..cars.len() {
        if let Some(original) = original_of(index, ride, context) {
            cars[original].reversed_car = Some(index as u8);
            cars[index] = Car { reversed_car: Some(original as u8), is_turned_round: true, ..cars[original].clone() };
        }
    }
    cars
}

/// The car that entry `index` is the `reverse_of`, if it names one that can be copied.
fn original_of(index: usize, ride: &VehicleKeys, context: &mut Context) -> Option<usize> {
    let original = ride.vehicles[index].reverse_of?;
    let key = format!("vehicles[{index}].reverse_of");
    check_car_index(&key, original, ride.vehicles.len(), context.problems);

    let original = usize::from(original);
    let entry = context.root.get("vehicles").and_then(|list| list.items().get(index));
    let has_other_keys = entry.map_or(&[][..], Node::members).len() > 1;
    let can_be_copied = ride.vehicles.get(original).is_some_and(|keys| keys.reverse_of.is_none());
    if has_other_keys || !can_be_copied {
        let cause = "this stands for a whole car, copied from one that has a model";
        context.problems.error(key, cause, "leave it alone in its entry");
        return None;
    }
    Some(original)
}

fn read_car(key: String, keys: &CarKeys, ride: &VehicleKeys, ride_type: &RideType, context: &mut Context) -> Car {
    let playback =
        keys.animation.as_ref().and_then(|keys| playback(&format!("{key}.animation"), keys, context.problems));
    let still_reader = ModelReader::new(context)
        .allowing(&[Extra::Fixed, Extra::Animate])
        .with_timing(Some(Timing::once(RESTRAINT_FRAMES)));
    let reader = still_reader.with_car_playback(playback.as_ref());
    let body_reader =
        if keys.animation.as_ref().is_some_and(AnimationKeys::moves_only_riders) { still_reader } else { reader };
    let body = keys.model.as_ref().map(|model| body_reader.model(&format!("{key}.model"), model, context.problems));
    let mut riders = Vec::new();
    for (index, entry) in keys.riders.iter().enumerate() {
        riders.push(reader.model(&format!("{key}.riders[{index}]"), entry, context.problems));
    }

    let groups = match body {
        Some(_) => GroupChoice::new(ride, ride_type, keys).groups(&key, context.problems),
        None => CarGroups::default(),
    };
    let mut listed_frames = longest_animate_list(body.iter().chain(&riders));
    if let Some(playback) = &playback {
        let whole = Model { parts: body.iter().chain(&riders).flat_map(|model| model.parts.clone()).collect() };
        reader.check_plays(playback, &whole, context.problems);
        listed_frames = playback.timing.frames;
    }
    let mut car = Car {
        groups,
        movement: Movement::read(&key, keys, ride_type, listed_frames, context),
        seats: Seats::read(&key, keys.capacity, riders.clone(), context),
        layers: Vec::new(),
        reversed_car: keys.reversed_car,
        is_turned_round: false,
        conventions: context.settings.conventions,
        keys: keys.clone(),
        key,
    };

    for part in body.iter().flat_map(|model| &model.parts) {
        check_part(part, Owner::Body, &car, context.problems);
    }
    for part in riders.iter().flat_map(|model| &model.parts) {
        check_part(part, Owner::Riders, &car, context.problems);
    }
    match body {
        Some(body) => car.layers = layers::stack(&car.key, body, &car.seats, car.movement, context.problems),
        None => check_spacer(&car, context.problems),
    }
    car
}

fn longest_animate_list<'a>(models: impl Iterator<Item = &'a Model>) -> usize {
    let parts = models.flat_map(|model| &model.parts);
    parts.filter_map(|part| part.animate.as_ref()).map(Keyframes::frames).max().unwrap_or(0)
}

fn check_spacer(car: &Car, problems: &mut Problems) {
    let moves = !matches!(car.movement, Movement::Rigid);
    if moves || !car.keys.riders.is_empty() {
        let cause = "a car with no model is an invisible spacer, which cannot have riders or move";
        problems.error(format!("{}.model", car.key), cause, "add `model`");
    }
}

fn check_part(part: &Part, owner: Owner, car: &Car, problems: &mut Problems) {
    if let Some((name, length)) = misfit_list(&part.keyframes, car.restraint_frames()) {
        let fix = "give one value, or four with the flag `restraint_animation`";
        problems.error(format!("{}.{name}", part.key), format!("{length} frames do not fit this car"), fix);
    }
    if ![1, car.restraint_frames()].contains(&part.clip_frames()) {
        let cause = format!("{} frames do not fit this car", part.clip_frames());
        problems.error(
            format!("{}.animation", part.key),
            cause,
            "take four, and give the car the flag `restraint_animation`",
        );
    }
    if part.has_cycles() {
        let fix = "use the car's `animation`, with `animate` here";
        problems.error(&part.key, "a car's part cannot spin or swing by itself", fix);
    }
    if let Some(animate) = &part.animate {
        check_animate(&format!("{}.animate", part.key), animate, owner, car.movement, problems);
    }
}

fn check_animate(key: &str, animate: &Keyframes, owner: Owner, movement: Movement, problems: &mut Problems) {
    match movement {
        Movement::AnimatedRiders(_) if owner == Owner::Body => {
            problems.error(key, "this car animates only its riders", "remove `riders_only`");
        }
        Movement::AnimatedBody(animation) | Movement::AnimatedRiders(animation) => {
            if let Some((name, length)) = misfit_list(animate, animation.frames) {
                let cause = format!("the animation has {} frames, not {length}", animation.frames);
                problems.error(format!("{key}.{name}"), cause, "give one value, or one for each frame");
            }
        }
        Movement::Rigid | Movement::Swing(_) | Movement::Spin(_) => {
            let fix = "add one, such as `animation: {type: simple}`";
            problems.error(key, "the car has no `animation` to play this", fix);
        }
    }
}

/// The name and length of the first list that has neither one value nor one for each of `frames`.
fn misfit_list(keyframes: &Keyframes, frames: usize) -> Option<(&'static str, usize)> {
    keyframes.lengths().into_iter().find(|&(_, length)| length > 1 && length != frames)
}
