use crate::object::Blueprint;
use crate::object::testing::{marker, plan_with};
use crate::scene::*;
use glam::{Mat3, Vec2, Vec3, vec3};
use serde_json::{Value, json};

const POINT: Vec3 = vec3(1.0, 0.5, 0.25);
const CAR: &str = "mass: 1, spacing: 3.3, draw_order: 7";
const BODY: &str = "model: {mesh_index: 0}";

/// `ride` replaces the defaults; each of `cars` is the inside of a mapping.
fn attempt(ride: &str, cars: &[&str]) -> (Blueprint, String) {
    let cars: Vec<String> = cars
        .iter()
        .map(
            |car| {
                if car.starts_with("reverse_of") { format!("{{{car}}}") } else { format!("{{<<: {{{CAR}}}, {car}}}") }
            },
        )
        .collect();
    let defaults = "kind: vehicle, conventions: x7, id: a, name: a, description: a, capacity: a, ride_type: looping_rc, sprites: flat, meshes: a.obj, \
        min_cars_per_train: 1, max_cars_per_train: 4, running_sound: train, secondary_sound: bell, default_colors: [teal]";
    plan_with(
        &format!("{{<<: {{{defaults}}}, vehicles: [{}], {ride}}}", cars.join(", ")),
        vec![marker("Yellow"), marker("Remap1")],
    )
}

#[track_caller]
fn plan(ride: &str, cars: &[&str]) -> Blueprint {
    let (blueprint, problems) = attempt(ride, cars);
    assert!(!problems.contains("Error"), "{problems}");
    blueprint
}

/// The image that the game paints, worked out from `object.json` alone.
fn painted(
    blueprint: &Blueprint,
    car: usize,
    layer: usize,
    (group, rank): (&str, usize),
    heading: usize,
    sub_frame: usize,
) -> usize {
    // The groups that these tests use, in the game's order, with their ranks.
    const ORDER: [(&str, usize); 12] = [
        ("slopeFlat", 1),
        ("slopes12", 2),
        ("slopes25", 2),
        ("slopes8", 2),
        ("slopes16", 2),
        ("slopes50", 2),
        ("flatBanked22", 2),
        ("flatBanked45", 2),
        ("corkscrews", 20),
        ("restraintAnimation", 3),
        ("curvedLiftHillUp", 1),
        ("curvedLiftHillDown", 1),
    ];
    let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
    let sub_frames =
        |car: &Value| match ["hasSwinging", "useWoodenWildMouseSwing", "useSuspendedSwing", "useSlideSwing"]
            .map(|flag| car[flag] == true)
        {
            [true, true, ..] => 3,
            [true, _, true, true] => 13,
            [true, _, false, false] => 5,
            [true, ..] => 7,
            _ => (number(&car["spinningNumFrames"]) + number(&car["numVerticalFramesOverride"])).max(1),
        };
    let views = |car: &Value, before: &str| -> usize {
        ORDER
            .iter()
            .take_while(|own| own.0 != before)
            .map(|(name, ranks)| ranks * number(&car["spriteGroups"][name]))
            .sum()
    };
    let images = |cars: &[Value]| -> usize {
        cars.iter().map(|car| views(car, "") * sub_frames(car) * (1 + number(&car["numSeatRows"]))).sum()
    };
    let properties = blueprint.properties();
    let cars = properties["cars"].as_array().unwrap();
    assert_eq!(blueprint.images.len(), 3 + images(cars));
    let (own, rotations) = (&cars[car], number(&cars[car]["spriteGroups"][group]));
    3 + images(&cars[..car])
        + (layer * views(own, "") + views(own, group) + rank * rotations + heading * rotations / 32) * sub_frames(own)
        + sub_frame
}

#[track_caller]
fn assert_shows(blueprint: &Blueprint, image: usize, view: Mat3, points: &[Vec3]) {
    let found: Vec<Vec2> = blueprint.sightings(image, Role::Solid, POINT).iter().map(|seen| seen.1).collect();
    let expected: Vec<Vec2> = points.iter().map(|&point| Camera::new(view, 3.3).project(point).truncate()).collect();
    assert!(
        found.len() == expected.len() && found.iter().zip(&expected).all(|(a, b)| a.distance(*b) < 0.01),
        "{found:?}, not {expected:?}"
    );
}

fn riders(count: usize) -> String {
    format!(
        "riders: [{}]",
        (0..count).map(|seat| format!("{{mesh_index: 1, position: [{seat}, 0, 0]}}")).collect::<Vec<_>>().join(", ")
    )
}

#[test]
fn image_counts_are_the_known_ones() {
    let count = |ride: &str, car: &str| plan(ride, &[&format!("{BODY}, {car}")]).images.len() - 3;
    assert_eq!(count("sprites: all", ""), 1148);
    assert_eq!(count("sprites: all", &format!("flags: restraint_animation, {}", riders(4))), 3480);
    assert_eq!(count("sprites: [flat, gentle_slopes, diagonals, banked_turns]", &riders(2)), 704);
    assert_eq!(count("sprites: [flat, dive_loops]", ""), 32 + 160 + 112);
    // The original spinning mouse.
    assert_eq!(
        count(
            "sprites: auto, ride_type: spinning_wild_mouse, rotations: {slopes25: 4, slopes60: 4}",
            &format!("spin: {{}}, {}", riders(2))
        ),
        4608
    );
}

#[test]
fn each_image_has_the_heading_pitch_and_bank_that_the_game_paints_it_for() {
    let ride = "sprites: [flat, gentle_slopes, diagonals, flatBanked45, corkscrews, curved_lift_hill], rotations: {slopeFlat: 16, slopes16: 8, slopes50: 0, corkscrews: 8}";
    let blueprint = plan(ride, &[&format!("{BODY}, sprites: flat"), "", &format!("{BODY}, {}", riders(1))]);
    let gentle = (1.0 / 6f32.sqrt()).atan().to_degrees();
    let cases = [
        (("slopeFlat", 0), 7, [67.5, 0.0, 0.0]),
        (("slopes25", 1), 5, [56.25, -gentle, 0.0]),
        (("slopes8", 0), 12, [135.0, 8.051, 0.0]),
        (("slopes16", 0), 4, [45.0, 16.102, 0.0]),
        (("flatBanked45", 0), 31, [348.75, 0.0, 45.0]),
        (("corkscrews", 2), 4, [90.0, 45.0, -90.0]),
        (("curvedLiftHillDown", 0), 8, [90.0, -9.83, 0.0]),
    ];
    for (rank, heading, angles) in cases {
        (0..2).for_each(|layer| {
            assert_shows(&blueprint, painted(&blueprint, 2, layer, rank, heading, 0), orientation(angles), &[POINT])
        });
    }
    let spacer = &blueprint.properties()["cars"][1];
    assert_eq!(
        (&spacer["carVisual"], &spacer["rotationFrameMask"], &spacer["spriteGroups"]),
        (&json!(1), &json!(0), &Value::Null)
    );
}

#[test]
fn riders_go_in_pairs_masked_by_what_is_under_them_in_the_same_restraint_frame() {
    let body =
        "model: {mesh_index: 0, position: [[0, 0, 0], [0, 1, 0], [0, 2, 0], [0, 3, 0]]}, flags: restraint_animation";
    let blueprint = plan("", &[&format!("{body}, {}", riders(5))]);
    let image = |layer| painted(&blueprint, 0, layer, ("restraintAnimation", 1), 0, 0);
    assert_shows(&blueprint, image(0), Mat3::IDENTITY, &[POINT + 2.0 * Vec3::Y]);
    assert_shows(&blueprint, image(2), Mat3::IDENTITY, &[POINT + 2.0 * Vec3::X, POINT + 3.0 * Vec3::X]);
    let masks = blueprint.sightings(image(2), Role::Mask, Vec3::ZERO);
    assert_eq!(
        masks.iter().map(|seen| seen.0.transform.position).collect::<Vec<_>>(),
        [2.0 * Vec3::Y, Vec3::ZERO, Vec3::X]
    );
    let car = &blueprint.properties()["cars"][0];
    assert_eq!((&car["numSeats"], &car["numSeatRows"], &car["seatsInPairs"]), (&json!(5), &json!(3), &json!(false)));
    assert_eq!(car["loadingPositions"], json!([0, 10, 19, 29, 39]));
    let counted = plan("", &[&format!("{BODY}, capacity: 4, {}", riders(2))]);
    assert_eq!(counted.properties()["cars"][0]["loadingPositions"], json!([-1, 1, 9, 11]));
}

#[test]
fn a_left_turn_shows_even_swing_frames_and_fixed_parts_stay() {
    for (kind, last, degrees) in [
        ("wild_mouse", 2, -10.0),
        ("standard", 4, 20.0),
        ("suspended", 6, 30.0),
        ("slide", 6, 30.0),
        ("bobsleigh", 12, 60.0),
    ] {
        let car = format!(
            "model: [{{mesh_index: 0}}, {{mesh_index: 0, fixed: true}}], swing: {{type: {kind}, pivot: [0, 2, 0]}}, flags: restraint_animation"
        );
        let blueprint = plan("ride_type: dinghy_slide", &[&car]);
        for (sub_frame, roll) in [(0, 0.0), (last, degrees), (last - 1, -degrees)] {
            let swung = rotate_x(roll) * (POINT - 2.0 * Vec3::Y) + 2.0 * Vec3::Y;
            assert_shows(
                &blueprint,
                painted(&blueprint, 0, 0, ("slopeFlat", 0), 8, sub_frame),
                rotate_y(90.0),
                &[swung, POINT],
            );
        }
        assert_shows(&blueprint, painted(&blueprint, 0, 0, ("restraintAnimation", 0), 0, 1), Mat3::IDENTITY, &[]);
    }
}

#[test]
fn a_spinning_car_turns_on_its_chassis_and_is_one_scene() {
    let blueprint = plan("sprites: [flat, slopes25]", &[&format!("{BODY}, spin: {{frames: 8}}, {}", riders(1))]);
    assert_shows(
        &blueprint,
        painted(&blueprint, 0, 1, ("slopes25", 0), 0, 2),
        rotate_z(22.208),
        &[rotate_y(90.0) * POINT],
    );
    // The preview, the body and the riders.
    assert_eq!(crate::trace::tasks(0, &blueprint.plan).len(), 3);
}

#[test]
fn an_animated_part_moves_in_its_own_space() {
    let wheel =
        "model: {mesh_index: 0, position: [1, 0, 0], animate: {orientation: [[0, 0, 0], [0, 90, 0], [0, 180, 0]]}}";
    let blueprint = plan(
        "",
        &[&format!(
            "{wheel}, animation: {{type: steam, cycle_length: 3.3}}, steam_position: [1.65, 1.347], powered: {{acceleration: 5, max_speed: 6}}"
        )],
    );
    assert_shows(
        &blueprint,
        painted(&blueprint, 0, 0, ("slopeFlat", 0), 16, 1),
        rotate_y(180.0),
        &[rotate_z(90.0) * POINT + Vec3::X],
    );
    let car = &blueprint.properties()["cars"][0];
    assert_eq!(
        car["animation"],
        json!({"animationType": "steamLocomotive", "animationSpeed": 6641, "animationFrames": 3})
    );
    assert_eq!(
        (&car["steamPosition"], &car["poweredMaxSpeed"]),
        (&json!({"longitudinal": 16, "vertical": 16}), &json!(6))
    );
}

#[test]
fn animated_riders_are_layers_and_a_swans_second_pair_comes_between() {
    let pedalling = "{mesh_index: 1, animate: {position: [[0, 0, 0], [0, 1, 0]]}}";
    let swan = plan(
        "",
        &[&format!(
            "{BODY}, capacity: 4, animation: {{type: swan}}, riders: [{pedalling}, {{mesh_index: 1, position: [-1, 0, 0]}}]"
        )],
    );
    for (layer, shift) in [(1, Vec3::ZERO), (2, Vec3::NEG_X), (3, Vec3::Y)] {
        let image = painted(&swan, 0, layer, ("slopeFlat", 0), 0, 0);
        assert_shows(&swan, image, Mat3::IDENTITY, &[POINT + shift]);
        assert_eq!(swan.sightings(image, Role::Mask, POINT).len(), 1);
    }
    let canoe = plan(
        "",
        &[&format!(
            "{BODY}, capacity: 2, animation: {{type: simple, frames: 6, riders_only: true}}, riders: {{mesh_index: 1}}"
        )],
    )
    .properties();
    assert_eq!((&canoe["cars"][0]["numSeatRows"], &canoe["cars"][0]["hasRiderAnimation"]), (&json!(6), &json!(true)));
}

#[test]
fn the_train_is_described_as_the_game_reads_it() {
    let ride = "configuration: {default: 0, front: 1, third: 2, rear: 3}, default_colors: null, train_colors: [teal, [void, white], black], \
        properties: {ratingMultiplier: {nausea: -3}}";
    let inverted = format!("{BODY}, flags: inverted_set");
    let blueprint = plan(ride, &[BODY, "reverse_of: 0", &inverted, &inverted]);
    assert_shows(&blueprint, painted(&blueprint, 1, 0, ("slopeFlat", 0), 0, 0), rotate_y(180.0), &[POINT]);
    let found = blueprint.properties();
    let of_cars = |key: &str| found["cars"].as_array().unwrap().iter().map(|car| car[key].clone()).collect::<Value>();
    assert_eq!(of_cars("logFlumeReverserVehicleType"), json!([1, 0, null, null]));
    assert_eq!(of_cars("spriteBoundsIncludeInvertedSet"), json!([null, null, true, null]));
    assert_eq!(
        [&found["headCars"], &found["tailCars"], &found["ratingMultipler"]],
        [&json!([1, 255, 2]), &json!(3), &json!({"nausea": -3})]
    );
    assert_eq!(found["carColours"][0][31], json!(["void", "white", "void"]));
    assert_eq!(
        [&found["cars"][0]["spacing"], &found["cars"][0]["frictionSoundId"], &found["cars"][0]["soundRange"]],
        [278912, 31, 4]
    );
    assert!(blueprint.third_colour);
}

#[test]
fn what_the_game_would_wrap_refuse_or_hide_is_named() {
    let cases = [
        ("ride_type: steel_rc", "", "Error ride_type"),
        ("ride_type: circus", "", "Error ride_type"),
        ("sprites: [gentle_slopes]", "", "Error sprites: "),
        ("sprites: [flat, corkscrew]", "", "did you mean `corkscrews`"),
        ("rotations: {slopeFlat: 64}", "", "Error rotations.slopeFlat"),
        ("configuration: {default: 0, rear: 1}", "", "Error configuration.rear"),
        ("default_colors: [[red]]", "", "Error default_colors[0][0]"),
        ("min_cars_per_train: 5", "", "Error min_cars_per_train"),
        ("version: 1.70000", "", "Error version"),
        ("name: {de: a}", "", "Error name.de"),
        ("name: 'a {STRING}'", "", "Warning name"),
        ("properties: {clearance: 256}", "", "Error properties.clearance"),
        ("", "mass: 65536", "Error vehicles[0].mass"),
        ("", "draw_order: 16", "Error vehicles[0].draw_order"),
        ("", "capacity: 33", "Error vehicles[0].capacity"),
        ("", "flags: [riders_screem]", "Error vehicles[0].flags[0]"),
        ("", "flags: inverted_set", "Error vehicles[0].flags"),
        ("", "properties: {numSeatRows: 2}", "Error vehicles[0].properties.numSeatRows"),
        ("", "swing: {type: standard}, spin: {}", "only one of"),
        ("", "swing: {type: slide}", "Error vehicles[0].swing.type"),
        ("", "animation: {type: flap, frames: 3}", "Error vehicles[0].animation.frames"),
        ("", "riders: [[{mesh_index: 1}, {mesh_index: 1}]]", "swap_remap"),
        ("", "", "hide these track pieces: liftHill"),
        ("", "", "will glitch"),
        ("ride_type: miniature_railway", "", "drive themselves"),
    ];
    for (ride, car, expected) in cases {
        let problems = attempt(ride, &[&format!("{BODY}, {car}")]).1;
        assert!(problems.contains(expected), "{ride}{car}: {problems}");
    }
    assert!(attempt("", &[BODY; 5]).1.contains("Error vehicles"));
    assert_eq!(
        attempt(
            "sprites: auto",
            &[&format!("{BODY}, riders: [[{{mesh_index: 1}}, {{mesh_index: 1, swap_remap: true}}]]")]
        )
        .1,
        ""
    );
}

#[test]
fn the_viewer_is_given_the_images_that_the_game_paints() {
    let blueprint = plan(
        "max_cars_per_train: 1, sprites: [flat, slopes25]",
        &[&format!("{BODY}, spin: {{frames: 4}}, {}", riders(3))],
    );
    // Heading 5, nose down, restraints closed, one pair aboard, sub-frame 3.
    let strokes = blueprint.layout.as_ref().unwrap().strokes(&[5, 2, 0, 1, 3]);
    let images: Vec<usize> = strokes.iter().map(|(stroke, _)| stroke.0 as usize).collect();
    assert_eq!(images, [0, 1].map(|layer| painted(&blueprint, 0, layer, ("slopes25", 1), 5, 3)));
}
