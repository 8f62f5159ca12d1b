//! Which tool a vehicle config with no `kind` was written for.
//!
//! RCTGen and openrct2-x7-renderer take nearly the same keys, but read colours differently. RCTGen reads only JSON,
//! and demands keys that the other lets one leave out.

use crate::config::{Document, Node, Syntax};
use crate::error::Problems;
use crate::mesh::Conventions;

/// RCTGen demands these of a ride.
const RCTGEN_RIDE_KEYS: [&str; 4] = ["zero_cars", "preview_tab_car", "build_menu_priority", "configuration"];

pub fn conventions(document: &Document, problems: &mut Problems) -> Conventions {
    let root = &document.root;
    if document.syntax == Syntax::Yaml {
        return Conventions::X7;
    }
    if has_what_only_rctgen_takes(root) {
        return Conventions::Rctgen;
    }
    if has_what_only_x7_takes(root) || !has_all_that_rctgen_demands(root) {
        return Conventions::X7;
    }
    let cause = "nothing shows which tool this was written for, so it is read as RCTGen's";
    problems.warn("", cause, "add `conventions: rctgen` or `conventions: x7`");
    Conventions::Rctgen
}

fn has_what_only_rctgen_takes(root: &Node) -> bool {
    root.has("author") || items(root, "vehicles").iter().any(|car| car.has("capacity"))
}

fn has_what_only_x7_takes(root: &Node) -> bool {
    root.has("authors")
        || root.has("units_per_tile")
        || text(root, "sprites") == Some("all")
        || text(root, "running_sound") == Some("waterslide")
        || text(root, "secondary_sound") == Some("whistle")
        || items(root, "lights").iter().any(|light| text(light, "type") == Some("hemi"))
        || items(root, "vehicles").iter().any(|car| car.has("effect_visual"))
}

fn has_all_that_rctgen_demands(root: &Node) -> bool {
    RCTGEN_RIDE_KEYS.iter().all(|key| root.has(key)) && items(root, "vehicles").iter().all(is_complete_car)
}

/// For a car with no `capacity`, which RCTGen demands of one that has `riders`.
fn is_complete_car(car: &Node) -> bool {
    let is_complete = |placement: &Node| placement.has("position") && placement.has("orientation");
    car.has("flags") && !car.has("riders") && items(car, "model").iter().all(is_complete)
}

fn items<'a>(node: &'a Node, key: &str) -> &'a [Node] {
    node.get(key).map_or(&[], Node::items)
}

fn text<'a>(node: &'a Node, key: &str) -> Option<&'a str> {
    node.get(key).and_then(Node::text)
}
