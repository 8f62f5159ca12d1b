//! A stall's or flat ride's `object.json`.

use super::clearance::{check_headroom, clearance, drawn_height};
use super::keys::RideKeys;
use super::table::{FlatRide, TABLE};
use crate::config::{Properties, Text};
use crate::error::{Problems, suggest};
use crate::kinds::vehicle::{MOST_SEATS, colour_choices};
use crate::palette::Colour;
use crate::plan::{Context, Put, manifest, merge_user_properties};
use crate::product::Manifest;
use crate::scene::{Pose, Region};
use serde_json::{Value, json};

/// These have no purpose but to sell.
const REFRESHMENT_STALLS: [&str; 2] = ["food_stall", "drink_stall"];

pub fn ride_manifest(
    keys: &RideKeys,
    ride: &FlatRide,
    presets: &[[Colour; 3]],
    structure: &[Pose],
    context: &mut Context,
) -> Option<Manifest> {
    check_remap_regions(keys, ride, structure, context.problems);
    let height = drawn_height(ride, structure, context);
    let clearance = clearance(keys, ride, height, context);
    let seats = seats(keys, ride, context.problems);

    let mut properties = Properties::new();
    properties.put("type", ride.game_type.as_str());
    properties.put("category", json!(ride.category));
    properties.put("clearance", clearance);
    properties.extend(ride.properties.clone());
    properties.put_some("sells", sells(keys, context.problems));
    properties.flag("disablePainting", keys.disable_painting.unwrap_or(true));
    properties.put_some("cars", car(ride, seats, structure));
    properties.put("carColours", colour_choices(presets));
    if keys.build_menu_priority != 0 {
        properties.put("buildMenuPriority", keys.build_menu_priority);
    }
    merge_user_properties("properties", &keys.properties, &mut properties, context.problems);
    check_headroom(&properties, ride, height, context.problems);

    let usual_capacity = ride.capacity.as_ref().map(|text| Text::Scalar(text.replace("{n}", &seats.to_string())));
    let mut texts = vec![("description", &keys.description)];
    if let Some(capacity) = keys.capacity.as_ref().or(usual_capacity.as_ref()) {
        texts.push(("capacity", capacity));
    }
    manifest(context, properties, &texts)
}

fn uses(structure: &[Pose], region: Region) -> bool {
    structure.iter().flatten().any(|instance| instance.uses(region))
}

fn check_remap_regions(keys: &RideKeys, ride: &FlatRide, structure: &[Pose], problems: &mut Problems) {
    for &region in &Region::REMAPS[ride.colours..] {
        if !uses(structure, region) {
            continue;
        }
        let outcome = match region {
            Region::Remap1 => "always paints Remap1 faces black".into(),
            _ => format!("never recolours {region:?} faces"),
        };
        problems.warn("meshes", format!("on a `{}` the game {outcome}", keys.ride_type), "use an ordinary material");
    }
}

fn seats(keys: &RideKeys, ride: &FlatRide, problems: &mut Problems) -> u8 {
    let seats = keys.seats.or(ride.seats).unwrap_or(1);
    if !(1..=MOST_SEATS).contains(&usize::from(seats)) {
        problems.error("seats", format!("a car holds 1 to {MOST_SEATS} guests, not {seats}"), "use fewer");
    } else if let Some(drawn) = ride.seats
        && seats > drawn
        && ride.rider_run().is_some()
    {
        problems.warn("seats", format!("only {drawn} guests have sprites of their own"), "leave it out");
    }
    seats
}

/// `None` for a stall, which has no car.
fn car(ride: &FlatRide, seats: u8, structure: &[Pose]) -> Option<Properties> {
    let mut car = ride.car.clone()?;
    car.put("numSeats", seats);
    if let Some(name) = &ride.waypoints {
        car.put("loadingWaypoints", json!(TABLE.waypoints[name]));
    }
    car.flag("hasAdditionalColour1", uses(structure, Region::Remap2));
    Some(car)
}

fn sells(keys: &RideKeys, problems: &mut Problems) -> Option<Value> {
    let items = keys.sells.as_deref().unwrap_or_default();
    for (index, item) in items.iter().enumerate() {
        if !TABLE.shop_items.contains(item) {
            let fix = suggest(item, TABLE.shop_items.iter().map(String::as_str));
            problems.error(format!("sells[{index}]"), format!("the game has no item `{item:.40}`"), fix);
        }
    }
    if items.is_empty() && REFRESHMENT_STALLS.contains(&keys.ride_type.as_str()) {
        problems.warn("ride_type", "this stall sells nothing", "add `sells`");
    }
    match items {
        [] => None,
        [only] => Some(json!(only)),
        [_, _] => Some(json!(items)),
        _ => {
            problems.error("sells", "a stall sells at most two items", "choose two");
            None
        }
    }
}
