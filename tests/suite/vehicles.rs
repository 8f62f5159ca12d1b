use crate::support::*;
use x7gpu::images_dat::{self, Encoding};
use x7gpu::{Config, Conventions};

const RIDE: &str = r#""id": "a", "name": {"en-GB": "a", "de-DE": "a\u0308"}, "description": "a", "capacity": "a", "ride_type": "looping_rc", "sprites": ["flat"],
    "min_cars_per_train": 1, "max_cars_per_train": 1, "running_sound": "steel", "secondary_sound": "scream1",
    "default_colors": [["teal"]], "meshes": ["model.obj"]"#;
const CAR: &str = r#""mass": 1, "spacing": 1, "draw_order": 7, "flags": [], "model": {"mesh_index": 0, "position": [0, 0, 0], "orientation": [0, 0, 0]}"#;

#[test]
fn the_dialect_is_told_from_the_keys() {
    let complete =
        r#", "zero_cars": 0, "preview_tab_car": 0, "build_menu_priority": 0, "configuration": {"default": 0}"#;
    let cases = [
        ("a.yaml", r#", "author": "x""#, "", Conventions::X7),
        ("a.json", r#", "author": "x""#, "", Conventions::Rctgen),
        ("a.json", "", r#", "capacity": 0"#, Conventions::Rctgen),
        ("a.json", "", "", Conventions::X7),
        ("a.json", complete, r#", "effect_visual": 1"#, Conventions::X7),
        ("a.json", complete, "", Conventions::Rctgen),
        ("a.json", r#", "kind": "vehicle", "author": "x""#, "", Conventions::Standard),
    ];
    for (name, ride, car, expected) in cases {
        let project = Project::new();
        project.write(name, format!(r#"{{{RIDE}{ride}, "vehicles": [{{{CAR}{car}}}]}}"#));
        assert_eq!(Config::load(project.path(name)).unwrap().mesh_options().conventions, expected, "{ride}{car}");
    }
}

#[test]
fn a_large_yellow_car_states_its_bounds_keeps_out_of_the_third_colour_and_gets_a_preview() {
    let project = Project::new();
    project.write(
        "model.obj",
        cuboid([-8.0, 0.0, -0.5], [8.0, 1.0, 0.5], "Yellow") + &cuboid([-1.0, 1.0, -1.0], [1.0, 2.0, 1.0], "Remap1"),
    );
    project
        .write("a.json", format!(r#"{{{RIDE}, "author": "me", "vehicles": [{{{CAR}}}]}}"#))
        .render("a.json --unpacked")
        .ok();
    let (manifest, entries) =
        (project.json("out/a/object.json"), images_dat::decode(&project.read("out/a/images.dat")).unwrap());
    assert!(entries[3..].iter().all(|entry| entry.encoding == Encoding::RunLength
        && !entry.sprite.pixels().iter().any(|index| (46..=57).contains(index))));
    let preview = &entries[0];
    assert!(
        preview.encoding == Encoding::Raw
            && preview.sprite.cropped().width() > 105
            && preview.sprite.pixels().iter().all(|&index| index < 243)
    );
    let widest = entries[3..].iter().map(|entry| -entry.sprite.x).max().unwrap();
    assert_eq!(manifest["properties"]["cars"][0]["spriteWidth"], widest + 1);
    assert_eq!(
        (&manifest["authors"][0], &manifest["strings"]["name"]["de-DE"], &manifest["images"][0]),
        (&"me".into(), &"ä".into(), &"$LGX:images.dat[0..34]".into())
    );
}
