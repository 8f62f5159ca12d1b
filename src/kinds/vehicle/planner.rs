//! Plans a vehicle, from its keys to its images and manifest.

use super::car::Car;
use super::checks::check_ride;
use super::images::push_car;
use super::keys::VehicleKeys;
use super::layout::train_layout;
use super::properties::{MOST_TRAINS, ride_properties};
use super::read_cars::read_cars;
use super::sprite_bounds;
use super::tables::{RIDES, RideType, tracked_ride_types};
use super::train::visible_train;
use super::train_length::check_train_length;
use super::unused_keys::check_unused_keys;
use crate::error::{Problems, suggest};
use crate::look::Look;
use crate::palette::Colour;
use crate::plan::{Context, Presentation, RestPose, SpritePlan, first_preset, manifest, presets, ride_previews};
use crate::scene::{Pose, Transform};
use glam::Vec3;
use std::ops::RangeInclusive;

/// How many presets a ride may have for the game to pick from.
pub const COLOUR_CHOICES: RangeInclusive<usize> = 1..=254;
const MOST_CARS: usize = 4;

/// The build menu's picture: how many cars, from which direction, and how far enlarged.
const MENU_CARS: usize = 2;
const MENU_VIEW: usize = 1;
const MENU_MOST_ZOOM: f32 = 2.0;

/// The viewer's train is this long, or has a place for every car, if the ride allows.
const VIEWER_CARS: usize = 3;
/// The direction from which a car's nose is seen.
const FRONT_VIEW: usize = 2;

pub fn plan(keys: &VehicleKeys, context: &mut Context) -> Option<SpritePlan> {
    let mut presets = colour_presets(keys, context.problems);
    let ride_type = find_ride_type(&keys.ride_type, context.problems)?;
    if !(1..=MOST_CARS).contains(&keys.vehicles.len()) {
        let cause = format!("the game takes 1 to {MOST_CARS} cars, not {}", keys.vehicles.len());
        context.problems.error("vehicles", cause, "split them over two objects");
        return None;
    }
    let cars = read_cars(keys, ride_type, context);
    let has_own_presets = keys.properties.contains_key("carColours");
    let third_colour = context.look == Look::X7 || has_own_presets || cars.iter().any(Car::has_third_colour);
    if !third_colour {
        keep_yellow(&mut presets);
    }

    let colours = first_preset(&presets);
    let mut sprites = ride_previews(context, menu_pose(keys, &cars), MENU_VIEW, MENU_MOST_ZOOM, colours);
    let mut car_images = Vec::new();
    for car in &cars {
        car_images.push(push_car(&mut sprites, car, context));
    }
    check_ride(keys, ride_type, &cars, context.problems);

    let properties = ride_properties(keys, ride_type, &cars, &presets, context);
    check_train_length(&properties, &cars, context.problems);
    check_unused_keys(keys, ride_type, &cars, &properties, context.problems);
    let texts = [("description", &keys.description), ("capacity", &keys.capacity)];
    let bounded_images = sprite_bounds::bounded_images(&cars, &car_images);
    let manifest = manifest(context, properties, &texts)?
        .measuring(move |properties, entries| sprite_bounds::add_to_cars(properties, &bounded_images, entries));

    let train_length = usize::from(keys.max_cars_per_train).min(cars.len().max(VIEWER_CARS));
    let train = visible_train(&keys.configuration, &cars, train_length);
    let units_per_tile = context.settings.units_per_tile;
    Some(SpritePlan {
        sprites,
        manifest: Some(manifest),
        third_colour,
        presentation: Presentation { rest_poses: rest_poses(&cars), footprint: None, colours },
        layout: Box::new(move || train_layout(&cars, &car_images, &train, units_per_tile)),
    })
}

fn colour_presets(keys: &VehicleKeys, problems: &mut Problems) -> Vec<[Colour; 3]> {
    match (&keys.default_colors, &keys.train_colors) {
        (Some(listed), None) => presets("default_colors", listed, COLOUR_CHOICES, problems),
        (None, Some(listed)) => presets("train_colors", listed, 2..=MOST_TRAINS, problems),
        _ => {
            let fix = "write, say, `default_colors: [[bright_red, white]]`";
            problems.error("default_colors", "give either this or `train_colors`", fix);
            Vec::new()
        }
    }
}

/// The game paints every car with all three colours of its preset, whether the player can pick the third or not.
/// Yellow is the one that leaves those indices as they are.
fn keep_yellow(presets: &mut [[Colour; 3]]) {
    for [_, _, third] in presets {
        *third = Colour::named("yellow").expect("the game has yellow");
    }
}

fn find_ride_type(name: &str, problems: &mut Problems) -> Option<&'static RideType> {
    if let Some(ride_type) = RIDES.ride_types.get(name) {
        return Some(ride_type);
    }
    if RIDES.other_types.iter().any(|other| other == name) {
        problems.error("ride_type", format!("`{name}` has no cars that run on track"), "use `kind: ride`");
    } else {
        let fix = suggest(name, tracked_ride_types());
        problems.error("ride_type", format!("the game has no ride type `{name:.40}`"), fix);
    }
    None
}

/// The front of the longest train.
fn menu_pose(keys: &VehicleKeys, cars: &[Car]) -> Pose {
    let train = visible_train(&keys.configuration, cars, keys.max_cars_per_train.into());
    let mut pose = Pose::new();
    for coupled in train.iter().take(MENU_CARS) {
        let to_its_place = Transform::translation(Vec3::NEG_X * coupled.behind);
        pose.extend(cars[coupled.car].whole_pose(0).iter().map(|instance| instance.moved(to_its_place)));
    }
    pose
}

fn rest_poses(cars: &[Car]) -> Vec<RestPose> {
    let mut poses = Vec::new();
    for (index, car) in cars.iter().enumerate() {
        if car.is_spacer() {
            continue;
        }
        for frame in 0..car.restraint_frames() {
            let name = format!("car_{index}_{frame}");
            poses.push(RestPose { name, pose: car.whole_pose(frame), first_view: FRONT_VIEW });
        }
    }
    poses
}
