//! Vehicles, from the config's file to the finished object.

use crate::support::{Project, cuboid};
use serde_json::{Value, json};
use std::ops::RangeInclusive;
use x7gpu::mesh::Conventions;
use x7gpu::product::Encoding;
use x7gpu::{Config, images_dat};

const PREVIEWS: usize = 3;
/// The palette indices that the game repaints in a ride's third colour.
const THIRD_COLOUR: RangeInclusive<u8> = 46..=57;
/// The same, for its first.
const FIRST_COLOUR: RangeInclusive<u8> = 243..=254;

/// A config with no `kind` and one car, to which `ride_keys` and `car_keys` are added.
fn config(ride_keys: Value, car_keys: Value) -> String {
    let merged = |mut object: Value, more: Value| {
        object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        object
    };
    let car = json!({
        "mass": 1, "spacing": 1, "draw_order": 7, "flags": [],
        "model": {"mesh_index": 0, "position": [0, 0, 0], "orientation": [0, 0, 0]},
    });
    let ride = json!({
        "id": "a", "name": {"en-GB": "a", "de-DE": "a\u{308}"}, "description": "a", "capacity": "a",
        "ride_type": "looping_rc", "sprites": ["flat"], "min_cars_per_train": 1, "max_cars_per_train": 1,
        "running_sound": "steel", "secondary_sound": "scream1", "default_colors": [["teal"]],
        "meshes": ["model.obj"], "vehicles": [merged(car, car_keys)],
    });
    merged(ride, ride_keys).to_string()
}

fn conventions(file: &str, ride_keys: Value, car_keys: Value) -> Conventions {
    let project = Project::new();
    project.write(file, config(ride_keys, car_keys));
    Config::load(project.path(file)).unwrap().mesh_options().conventions
}

#[test]
fn the_dialect_is_told_from_the_keys() {
    let complete =
        json!({"zero_cars": 0, "preview_tab_car": 0, "build_menu_priority": 0, "configuration": {"default": 0}});
    assert_eq!(conventions("a.yaml", json!({"author": "x"}), json!({})), Conventions::X7);
    assert_eq!(conventions("a.json", json!({"author": "x"}), json!({})), Conventions::Rctgen);
    assert_eq!(conventions("a.json", json!({}), json!({"capacity": 0})), Conventions::Rctgen);
    assert_eq!(conventions("a.json", json!({}), json!({})), Conventions::X7);
    assert_eq!(conventions("a.json", complete.clone(), json!({"effect_visual": 1})), Conventions::X7);
    assert_eq!(conventions("a.json", complete, json!({})), Conventions::Rctgen);
    assert_eq!(conventions("a.json", json!({"kind": "vehicle", "author": "x"}), json!({})), Conventions::Standard);
}

#[test]
fn a_large_yellow_car_states_its_bounds_keeps_out_of_the_third_colour_and_gets_a_preview() {
    let project = Project::new();
    let chassis = cuboid([-8.0, 0.0, -0.5], [8.0, 1.0, 0.5], "Yellow");
    let cabin = cuboid([-1.0, 1.0, -1.0], [1.0, 2.0, 1.0], "Remap1");
    project.write("model.obj", chassis + &cabin);
    project.write("a.json", config(json!({"author": "me"}), json!({})));
    project.render("a.json --unpacked").ok();
    let manifest = project.json("out/a/object.json");
    let entries = images_dat::decode(&project.read("out/a/images.dat")).unwrap();

    let views = &entries[PREVIEWS..];
    for view in views {
        assert_eq!(view.encoding, Encoding::RunLength);
        assert!(!view.sprite.pixels().iter().any(|index| THIRD_COLOUR.contains(index)));
    }
    let farthest_left = views.iter().map(|view| -view.sprite.x).max().unwrap();
    assert_eq!(manifest["properties"]["cars"][0]["spriteWidth"], farthest_left + 1);

    let preview = &entries[0];
    assert_eq!(preview.encoding, Encoding::Raw);
    assert!(preview.sprite.cropped().width() > 105, "the car fills the preview");
    assert!(preview.sprite.pixels().iter().all(|index| index < FIRST_COLOUR.start()), "the preview is painted");

    assert_eq!(manifest["authors"], json!(["me"]));
    assert_eq!(manifest["strings"]["name"]["de-DE"], "ä");
    assert_eq!(manifest["images"], json!(["$LGX:images.dat[0..34]"]));
}
