//! A ride's and its cars' entries in `object.json`.

use super::car::Car;
use super::tables::RideType;
use crate::config::{CarFlag, Configuration, Properties, RideFlag, VehicleSpec};
use crate::object::header::Put;
use crate::object::planner::Planner;
use crate::palette::{Colour, Entry};
use crate::scene::Rect;
use serde_json::{Value, json};

/// The game's `spacing` for a car one tile long.
const TILE_SPACING: f64 = 278_912.0;
const NO_CAR: u8 = 255;
const MOST_TRAINS: usize = 32;

/// The images would no longer match these.
const LAYOUT_KEYS: &str = "type cars spriteGroups frames numSeatRows carVisual hasSwinging useWoodenWildMouseSwing \
    useSuspendedSwing useSlideSwing hasSpinning hasAdditionalSpinningFrames spinningNumFrames hasVehicleAnimation \
    hasRiderAnimation hasDodgemInUseLights overrideNumberOfVerticalFrames numVerticalFramesOverride animation";

/// What the game's fields hold, for the numbers that a config may pass on.
fn range(key: &str) -> Option<std::ops::RangeInclusive<i64>> {
    Some(match key {
        "tabScale" => return None,
        "tabOffset" | "excitement" | "intensity" | "nausea" | "loadingPositions" | "longitudinal" | "vertical" => {
            -128..=127
        }
        "loadingWaypoints" => -32768..=32767,
        "drawOrder" => 0..=15,
        "numSeats" => 0..=32,
        "mass" | "rotationFrameMask" => 0..=65535,
        "spacing" => 0..=i64::from(u32::MAX),
        _ => 0..=255,
    })
}

fn fits(key: &str, value: &Value) -> bool {
    match value {
        Value::Number(number) => {
            range(key).is_none_or(|range| number.as_i64().is_some_and(|number| range.contains(&number)))
        }
        Value::Array(items) => items.iter().all(|item| fits(key, item)),
        Value::Object(members) => members.iter().all(|(key, member)| fits(key, member)),
        _ => true,
    }
}

/// Merges a config's own `properties` into `target`.
pub(in crate::object) fn pass_on(planner: &mut Planner, key: &str, given: &Properties, target: &mut Properties) {
    for (name, value) in given {
        if LAYOUT_KEYS.split(' ').any(|fixed| fixed == name) {
            planner.problems.error(
                format!("{key}.{name}"),
                "this would change which images the game expects",
                "use the config's own keys for it",
            );
        } else if !fits(name, value) {
            planner.problems.error(
                format!("{key}.{name}"),
                "the game would wrap or truncate this number",
                "most of its fields are whole numbers of one byte",
            );
        }
        // The game's reader and its own objects spell this differently.
        const RATINGS: [&str; 2] = ["ratingMultipler", "ratingMultiplier"];
        let names = if RATINGS.contains(&name.as_str()) { &RATINGS[..] } else { &[name.as_str()] };
        names.iter().for_each(|name| target.put(name, value.clone()));
    }
}

pub fn ride(
    planner: &mut Planner,
    spec: &VehicleSpec,
    ride_type: &RideType,
    cars: &[Car],
    presets: &[[Colour; 3]],
) -> Properties {
    let Configuration { default, front, second, third, rear } = spec.configuration;
    let mut ride = Properties::new();
    ride.put("type", json!([spec.ride_type]));
    ride.put("category", ride_type.category.as_str());
    ride.put("minCarsPerTrain", spec.min_cars_per_train);
    ride.put("maxCarsPerTrain", spec.max_cars_per_train);
    ride.put("numEmptyCars", spec.zero_cars);
    ride.put("tabCar", spec.preview_tab_car);
    ride.put("defaultCar", default);
    let head = [front, second, third];
    ride.put_some(
        "headCars",
        match head.iter().rposition(Option::is_some) {
            Some(last @ 1..) => Some(head[..=last].iter().map(|car| car.unwrap_or(NO_CAR)).collect()),
            _ => front.map(Value::from),
        },
    );
    ride.put_some("tailCars", rear);
    ride.put("buildMenuPriority", spec.build_menu_priority);
    ride.flag("noCollisionCrashes", spec.flags.contains(&RideFlag::NoCollisionCrashes));
    ride.flag("riderControlsSpeed", spec.flags.contains(&RideFlag::RiderControlsSpeed));
    let names = presets.iter().map(|preset| preset.map(Colour::name));
    // Trains past the end of a shorter list would be black.
    ride.put(
        "carColours",
        match spec.train_colors {
            Some(_) => json!([names.cycle().take(MOST_TRAINS).collect::<Vec<_>>()]),
            None => names.map(|preset| json!([preset])).collect(),
        },
    );
    let inverted = super::checks::inverted_pairs(cars);
    let entries: Vec<Properties> =
        cars.iter().enumerate().map(|(index, own)| car(planner, spec, own, inverted.contains(&index))).collect();
    ride.put("cars", entries);
    pass_on(planner, "properties", &spec.properties, &mut ride);
    ride
}

fn car(planner: &mut Planner, ride: &VehicleSpec, car: &Car, leads_inverted_pair: bool) -> Properties {
    let (spec, key, units) = (&car.spec, &car.key, planner.config.units_per_tile());
    let is_spacer = car.layers.is_empty();
    // The config's decimal, not its nearest single-precision number: the result is rounded down.
    let spacing =
        (spec.spacing.unwrap_or_default() * TILE_SPACING / units.to_string().parse().unwrap_or(1.0) + 1e-6).floor();
    if !(0.0..=f64::from(u32::MAX)).contains(&spacing) {
        planner.problems.error(
            format!("{key}.spacing"),
            "the game would wrap this length",
            "give the length of track that the car takes up, in model units",
        );
    }
    let positions = car.seats.loading_positions(units, if car.turned_round { -1.0 } else { 1.0 });
    if !fits("loadingPositions", &json!(positions)) {
        planner.problems.error(
            format!("{key}.riders"),
            "a seat is more than four tiles from the car's origin",
            "check `position` and `units_per_tile`",
        );
    }

    let mut entry = Properties::new();
    entry.put("rotationFrameMask", if is_spacer { 0 } else { 31 });
    entry.put("spacing", spacing as u32);
    entry.put("mass", spec.mass.unwrap_or_default());
    entry.put("numSeats", car.seats.count());
    entry.put("numSeatRows", car.layers.len().saturating_sub(1));
    entry.put_some("seatsInPairs", (car.seats.count() > 1 && car.seats.count() % 2 == 1).then_some(false));
    entry.put("frictionSoundId", ride.running_sound as u8);
    entry.put("soundRange", ride.secondary_sound as u8);
    entry.put("effectVisual", spec.effect_visual.unwrap_or(1));
    entry.put("drawOrder", spec.draw_order.unwrap_or_default());
    entry.put_some("carVisual", is_spacer.then_some(1));
    entry.put_some("spriteGroups", (!is_spacer).then(|| car.groups.counts().collect::<Value>()));
    entry.flag("hasAdditionalColour1", car.has(CarFlag::SecondaryRemap));
    entry.flag("hasAdditionalColour2", car.has(CarFlag::TertiaryRemap));
    entry.flag("hasScreamingRiders", car.has(CarFlag::RidersScream));
    entry.flag("hasInvertedSpriteSet", car.has(CarFlag::InvertedSet));
    entry.flag("spriteBoundsIncludeInvertedSet", leads_inverted_pair);
    entry.put("loadingPositions", positions);
    if let Some(powered) = spec.powered {
        entry.flag("isPowered", true);
        entry.put("poweredAcceleration", powered.acceleration);
        entry.put("poweredMaxSpeed", powered.max_speed);
    }
    car.movement.describe(&mut entry);
    if let Some([along, up]) = spec.steam_position.or(spec.animation.and_then(|animation| animation.steam_position)) {
        let along = if car.turned_round { -along } else { along };
        let position = json!({ "longitudinal": (32.0 * along / units).round() as i32, "vertical": (16.0 * 6f32.sqrt() * up / units).round() as i32 });
        if !fits("", &position) {
            planner.problems.error(
                format!("{key}.steam_position"),
                "this is too far from the car for the game",
                "give it in model units",
            );
        }
        entry.put("steamPosition", position);
    }
    entry.put_some("logFlumeReverserVehicleType", spec.reversed_car);
    pass_on(planner, &format!("{key}.properties"), &spec.properties, &mut entry);
    entry
}

/// The game measures a car's redraw area itself, but sees only so far; a larger car would leave trails.
pub(in crate::object) fn add_bounds(car: &mut Properties, images: &[Entry]) {
    const SEEN: i32 = 99;
    let all = images.iter().map(|entry| entry.sprite.rect()).reduce(Rect::union).unwrap_or_default();
    let extents = [
        ("spriteWidth", (-all.x).max(all.right() - 1)),
        ("spriteHeightNegative", -all.y),
        ("spriteHeightPositive", all.bottom() - 1),
    ];
    if extents.iter().any(|extent| extent.1 > SEEN) {
        // Despite its name, this turns the measuring off.
        car.entry("recalculateSpriteBounds").or_insert(true.into());
        extents.into_iter().for_each(|(key, extent)| _ = car.entry(key).or_insert((extent + 1).clamp(0, 255).into()));
    }
}
