//! A ride's `properties` in `object.json`.

use super::car::{Car, upright_twins};
use super::car_properties::car_properties;
use super::keys::{Configuration, RideFlag, VehicleKeys};
use super::tables::RideType;
use super::train::NO_CAR;
use crate::config::Properties;
use crate::palette::Colour;
use crate::plan::{Context, Put, merge_user_properties};
use serde_json::{Value, json};

pub const MOST_TRAINS: usize = 32;

pub fn ride_properties(
    ride: &VehicleKeys,
    ride_type: &RideType,
    cars: &[Car],
    presets: &[[Colour; 3]],
    context: &mut Context,
) -> Properties {
    let uprights = upright_twins(cars);
    let mut entries = Vec::new();
    for (index, car) in cars.iter().enumerate() {
        entries.push(car_properties(ride, car, uprights.contains(&index), context));
    }

    let mut properties = Properties::new();
    properties.put("type", json!([ride.ride_type]));
    properties.put("category", ride_type.category.as_str());
    properties.put("minCarsPerTrain", ride.min_cars_per_train);
    properties.put("maxCarsPerTrain", ride.max_cars_per_train);
    properties.put("numEmptyCars", ride.zero_cars);
    properties.put("tabCar", ride.preview_tab_car);
    properties.put("defaultCar", ride.configuration.default);
    properties.put_some("headCars", head_cars(&ride.configuration));
    properties.put_some("tailCars", ride.configuration.rear);
    properties.put("buildMenuPriority", ride.build_menu_priority);
    properties.flag("noCollisionCrashes", ride.flags.contains(&RideFlag::NoCollisionCrashes));
    properties.flag("riderControlsSpeed", ride.flags.contains(&RideFlag::RiderControlsSpeed));
    let colours = if ride.train_colors.is_some() { colours_by_train(presets) } else { colour_choices(presets) };
    properties.put("carColours", colours);
    properties.put("cars", entries);
    merge_user_properties("properties", &ride.properties, &mut properties, context.problems);
    properties
}

/// A number for a front car alone; otherwise a list, up to the last position that has a car.
fn head_cars(configuration: &Configuration) -> Option<Value> {
    let head = configuration.head();
    let last = head.iter().rposition(Option::is_some)?;
    let indices: Vec<u8> = head[..=last].iter().map(|car| car.unwrap_or(NO_CAR)).collect();
    Some(if last == 0 { json!(indices[0]) } else { json!(indices) })
}

/// A `carColours` from which the game picks one preset for the whole ride.
pub fn colour_choices(presets: &[[Colour; 3]]) -> Value {
    presets.iter().map(|preset| json!([preset.map(Colour::name)])).collect()
}

/// A `carColours` with a preset for each train. They repeat, since trains past the end of the list would be black.
fn colours_by_train(presets: &[[Colour; 3]]) -> Value {
    let trains: Vec<_> = presets.iter().cycle().take(MOST_TRAINS).map(|preset| preset.map(Colour::name)).collect();
    json!([trains])
}
