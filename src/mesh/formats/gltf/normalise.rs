//! Rewrites JSON that glTF allows, but that the `gltf` crate's types refuse, into the same thing as they take it.

use serde_json::{Value, json};

/// Stands for the node of an animation channel that has none. Such a channel is for an extension, and is not played.
pub const NO_NODE: usize = u32::MAX as usize;

pub fn normalise(root: &mut Value) {
    normalise_values(root);
    for scene in items(root, "scenes") {
        fill_in(scene, "nodes", json!([]));
    }
    for animation in items(root, "animations") {
        for channel in items(animation, "channels") {
            if let Some(target) = channel.get_mut("target") {
                fill_in(target, "node", json!(NO_NODE));
            }
        }
    }
}

/// At any depth, drops `extras`, which may be of any type, and makes `1.0` or `1e0` into `1`.
pub fn normalise_values(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.swap_remove("extras");
            for member in members.values_mut() {
                normalise_values(member);
            }
        }
        Value::Array(items) => {
            for item in items {
                normalise_values(item);
            }
        }
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().and_then(whole_number) {
                *number = whole.into();
            }
        }
        _ => {}
    }
}

/// No whole number in glTF is negative.
fn whole_number(number: f64) -> Option<u64> {
    (number.is_sign_positive() && number.fract() == 0.0 && number < u64::MAX as f64).then_some(number as u64)
}

/// There are none if `list` is missing, or is not a list.
fn items<'a>(object: &'a mut Value, list: &str) -> &'a mut [Value] {
    match object.get_mut(list) {
        Some(Value::Array(items)) => items,
        _ => &mut [],
    }
}

fn fill_in(object: &mut Value, member: &str, default: Value) {
    if let Value::Object(members) = object {
        members.entry(member).or_insert(default);
    }
}
