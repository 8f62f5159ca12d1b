//! Builds the `properties` of an `object.json`.

use crate::config::Properties;
use crate::error::Problems;
use serde_json::Value;
use std::ops::RangeInclusive;

/// The images would no longer match if a config set one of these itself.
const LAYOUT_KEYS: &str = "type cars spriteGroups frames numSeatRows carVisual hasSwinging useWoodenWildMouseSwing \
    useSuspendedSwing useSlideSwing hasSpinning hasAdditionalSpinningFrames spinningNumFrames hasVehicleAnimation \
    hasRiderAnimation hasDodgemInUseLights overrideNumberOfVerticalFrames numVerticalFramesOverride animation";
/// The game's reader and its own objects spell this differently, so both are written.
const RATING_KEYS: [&str; 2] = ["ratingMultipler", "ratingMultiplier"];

pub(crate) trait Put {
    fn put(&mut self, key: &str, value: impl Into<Value>);

    /// Writes `true`, or nothing.
    fn flag(&mut self, key: &str, is_on: bool) {
        if is_on {
            self.put(key, true);
        }
    }

    fn put_some(&mut self, key: &str, value: Option<impl Into<Value>>) {
        if let Some(value) = value {
            self.put(key, value);
        }
    }
}

impl Put for Properties {
    fn put(&mut self, key: &str, value: impl Into<Value>) {
        self.insert(key.into(), value.into());
    }
}

/// The whole numbers that one of a ride's fields holds; `None` if it takes any number.
fn field_range(key: &str) -> Option<RangeInclusive<i64>> {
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

/// Whether the game would read every number in a ride's `value` as it stands.
pub(crate) fn fits_game_field(key: &str, value: &Value) -> bool {
    match value {
        Value::Number(number) => {
            field_range(key).is_none_or(|range| number.as_i64().is_some_and(|number| range.contains(&number)))
        }
        Value::Array(items) => items.iter().all(|item| fits_game_field(key, item)),
        Value::Object(members) => members.iter().all(|(key, member)| fits_game_field(key, member)),
        _ => true,
    }
}

/// For a property that the planned images depend on.
pub(crate) fn refuse_image_property(key: String, problems: &mut Problems) {
    problems.error(key, "this would change which images the game expects", "use the config's own keys for it");
}

/// Merges what a ride's config gives at `key` into `target`.
pub(crate) fn merge_user_properties(key: &str, given: &Properties, target: &mut Properties, problems: &mut Problems) {
    for (name, value) in given {
        let key = format!("{key}.{name}");
        if LAYOUT_KEYS.split(' ').any(|fixed| fixed == name) {
            refuse_image_property(key, problems);
        } else if !fits_game_field(name, value) {
            let fix = "most of its fields are whole numbers of one byte";
            problems.error(key, "the game would wrap or truncate this number", fix);
        }
        let spellings = if RATING_KEYS.contains(&name.as_str()) { &RATING_KEYS[..] } else { &[name.as_str()] };
        for spelling in spellings {
            target.put(spelling, value.clone());
        }
    }
}
