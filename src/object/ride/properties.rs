//! A stall's or flat ride's entry in `object.json`.

use super::Pose;
use super::table::{FlatRide, TABLE};
use crate::config::{Properties, RideSpec, Text};
use crate::error::suggest;
use crate::object::header::Put;
use crate::object::planner::Planner;
use crate::object::vehicle::pass_on;
use crate::palette::Colour;
use crate::scene::Region;
use serde_json::{Value, json};

pub fn describe(planner: &mut Planner, spec: &RideSpec, ride: &FlatRide, presets: &[[Colour; 3]], structure: &[Pose]) {
    let uses = |region| structure.iter().flatten().any(|instance| instance.uses(region));
    for region in Region::REMAPS.into_iter().skip(ride.colours).filter(|&region| uses(region)) {
        let cause = if region == Region::Remap1 {
            "always paints Remap1 faces black".into()
        } else {
            format!("never recolours {region:?} faces")
        };
        planner.problems.warn(
            "meshes",
            format!("on a `{}` the game {cause}", spec.ride_type),
            "use an ordinary material",
        );
    }
    if spec.clearance == Some(0) {
        planner.problems.error("clearance", "the game takes 0 for its own default", "give 1 to 255, or leave it out");
    }
    let seats = spec.seats.or(ride.seats).unwrap_or(1);
    if !(1..=32).contains(&seats) {
        planner.problems.error("seats", format!("a car holds 1 to 32 guests, not {seats}"), "use fewer");
    } else if let Some(drawn) = ride.seats.filter(|&drawn| seats > drawn && ride.riders().is_some()) {
        planner.problems.warn("seats", format!("only {drawn} guests have sprites of their own"), "leave it out");
    }

    let mut properties = Properties::new();
    properties.put("type", ride.game_type.as_str());
    properties.put("category", ride.category.as_str());
    properties.put("clearance", spec.clearance.unwrap_or(ride.clearance));
    properties.extend(ride.properties.clone());
    properties.put_some("sells", sells(planner, spec));
    properties.flag("disablePainting", spec.disable_painting.unwrap_or(true));
    if let Some(mut car) = ride.car.clone() {
        car.put("numSeats", seats);
        car.put_some(
            "loadingWaypoints",
            ride.waypoints.as_ref().and_then(|name| serde_json::to_value(&TABLE.waypoints[name]).ok()),
        );
        car.flag("hasAdditionalColour1", uses(Region::Remap2));
        properties.put("cars", car);
    }
    properties.put("carColours", presets.iter().map(|preset| json!([preset.map(Colour::name)])).collect::<Value>());
    properties.put_some("buildMenuPriority", Some(spec.build_menu_priority).filter(|&priority| priority != 0));
    pass_on(planner, "properties", &spec.properties, &mut properties);

    let capacity = spec
        .capacity
        .clone()
        .or(ride.capacity.as_ref().map(|text| Text::Scalar(text.replace("{n}", &seats.to_string()))));
    let texts: Vec<_> = [("description", &spec.description)]
        .into_iter()
        .chain(capacity.iter().map(|text| ("capacity", text)))
        .collect();
    planner.describe(properties, &texts);
}

fn sells(planner: &mut Planner, spec: &RideSpec) -> Option<Value> {
    let items = spec.sells.as_deref().unwrap_or_default();
    for (index, item) in items.iter().enumerate().filter(|(_, item)| !TABLE.shop_items.contains(item)) {
        planner.problems.error(
            format!("sells[{index}]"),
            format!("the game has no item `{item:.40}`"),
            suggest(item, TABLE.shop_items.iter().map(String::as_str)),
        );
    }
    match items {
        [] if matches!(spec.ride_type.as_str(), "food_stall" | "drink_stall") => {
            planner.problems.warn("ride_type", "this stall sells nothing", "add `sells`")
        }
        [] => {}
        [one] => return Some(json!(one)),
        [_, _] => return Some(json!(items)),
        _ => planner.problems.error("sells", "a stall sells at most two items", "choose two"),
    }
    None
}
