//! Finds images as the game does, from the manifest alone, and checks what each one shows.

use crate::error::Severity;
use crate::kinds::testing::{Planned, marker, plan_with};
use crate::plan::KindPlan;
use crate::scene::{Camera, Role, orientation, rotate_x, rotate_y, rotate_z};
use glam::{Mat3, Vec3, vec3};
use serde_json::{Value, json};

const PREVIEWS: usize = 3;
/// A point of a mesh that no turn leaves in place.
const POINT: Vec3 = vec3(1.0, 0.5, 0.25);

const RIDE_DEFAULTS: &str = "kind: vehicle, conventions: x7, id: a, name: a, description: a, capacity: a, \
    ride_type: looping_rc, sprites: flat, meshes: [body.obj, guest.obj], min_cars_per_train: 1, \
    max_cars_per_train: 4, running_sound: train, secondary_sound: bell, default_colors: [teal]";

/// An entry of `vehicles` with no model. Here and below, keys are the inside of a mapping, and replace the defaults.
fn spacer(keys: &str) -> String {
    format!("{{<<: {{mass: 1, spacing: 3.3}}, {keys}}}")
}

/// An entry of `vehicles` whose model is mesh 0.
fn car(keys: &str) -> String {
    format!("{{<<: {{mass: 1, spacing: 3.3, draw_order: 7, model: {{mesh_index: 0}}}}, {keys}}}")
}

/// Guest `n` sits at x = `n`.
fn riders(count: usize) -> String {
    let guests: Vec<String> = (0..count).map(|seat| format!("{{mesh_index: 1, position: [{seat}, 0, 0]}}")).collect();
    format!("riders: [{}]", guests.join(", "))
}

fn attempt(ride_keys: &str, cars: &[String]) -> Planned {
    let config = format!("{{<<: {{{RIDE_DEFAULTS}}}, vehicles: [{}], {ride_keys}}}", cars.join(", "));
    plan_with(&config, vec![marker("Yellow"), marker("Remap1")])
}

#[track_caller]
fn plan(ride_keys: &str, cars: &[String]) -> KindPlan {
    let planned = attempt(ride_keys, cars);
    assert!(!planned.problems.contains("Error"), "{}", planned.problems);
    planned.plan.unwrap()
}

/// All that the game picks an image by.
#[derive(Clone, Copy)]
struct Wanted {
    car: usize,
    layer: usize,
    group: &'static str,
    rank: usize,
    heading: usize,
    sub_frame: usize,
}

const LEVEL: Wanted = Wanted { car: 0, layer: 0, group: "slopeFlat", rank: 0, heading: 0, sub_frame: 0 };

/// The groups that these tests use, in the game's order, with their ranks.
const GROUP_RANKS: [(&str, usize); 12] = [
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

/// A car's entry in the manifest, read as the game reads it.
struct GameCar<'a>(&'a Value);

impl GameCar<'_> {
    fn number(&self, key: &str) -> usize {
        self.0[key].as_u64().unwrap_or(0) as usize
    }

    fn has(&self, flag: &str) -> bool {
        self.0[flag] == true
    }

    fn rotations(&self, group: &str) -> usize {
        self.0["spriteGroups"][group].as_u64().unwrap_or(0) as usize
    }

    fn sub_frames(&self) -> usize {
        if !self.has("hasSwinging") {
            return (self.number("spinningNumFrames") + self.number("numVerticalFramesOverride")).max(1);
        }
        if self.has("useWoodenWildMouseSwing") {
            return 3;
        }
        match (self.has("useSuspendedSwing"), self.has("useSlideSwing")) {
            (false, false) => 5,
            (true, true) => 13,
            _ => 7,
        }
    }

    fn views_in(&self, groups: &[(&str, usize)]) -> usize {
        groups.iter().map(|(group, ranks)| ranks * self.rotations(group)).sum()
    }

    fn images(&self) -> usize {
        (1 + self.number("numSeatRows")) * self.views_in(&GROUP_RANKS) * self.sub_frames()
    }
}

/// The image that the game paints.
fn image(plan: &KindPlan, wanted: Wanted) -> usize {
    let properties = plan.properties();
    let cars: Vec<GameCar> = properties["cars"].as_array().unwrap().iter().map(GameCar).collect();
    let images_before = |car: usize| PREVIEWS + cars[..car].iter().map(GameCar::images).sum::<usize>();
    assert_eq!(plan.assembly.count(), images_before(cars.len()));

    let car = &cars[wanted.car];
    let group_index = GROUP_RANKS.iter().position(|(group, _)| *group == wanted.group).unwrap();
    let rotations = car.rotations(wanted.group);
    let view = wanted.layer * car.views_in(&GROUP_RANKS)
        + car.views_in(&GROUP_RANKS[..group_index])
        + wanted.rank * rotations
        + wanted.heading * rotations / 32;
    images_before(wanted.car) + view * car.sub_frames() + wanted.sub_frame
}

/// The image shows one instance for each of `points`, which has taken [`POINT`] there, turned by `view`.
#[track_caller]
fn assert_shows(plan: &KindPlan, wanted: Wanted, view: Mat3, points: &[Vec3]) {
    let sightings = plan.sightings(image(plan, wanted), Role::Solid, POINT);
    assert_eq!(sightings.len(), points.len());
    for ((_, found), &point) in sightings.into_iter().zip(points) {
        let expected = Camera::new(view, 3.3).project(point).truncate();
        assert!(found.distance(expected) < 0.01, "{found}, not {expected}");
    }
}

fn mask_positions(plan: &KindPlan, wanted: Wanted) -> Vec<Vec3> {
    let masks = plan.sightings(image(plan, wanted), Role::Mask, Vec3::ZERO);
    masks.into_iter().map(|(instance, _)| instance.transform.position).collect()
}

#[test]
fn image_counts_are_the_known_ones() {
    let count = |ride_keys: &str, car_keys: &str| plan(ride_keys, &[car(car_keys)]).assembly.count() - PREVIEWS;
    assert_eq!(count("sprites: all", ""), 1148);
    assert_eq!(count("sprites: all", &format!("flags: restraint_animation, {}", riders(4))), 3480);
    assert_eq!(count("sprites: [flat, gentle_slopes, diagonals, banked_turns]", &riders(2)), 704);
    assert_eq!(count("sprites: [flat, dive_loops]", ""), 32 + 160 + 112);
    let original_spinning_mouse =
        "sprites: auto, ride_type: spinning_wild_mouse, rotations: {slopes25: 4, slopes60: 4}";
    assert_eq!(count(original_spinning_mouse, &format!("spin: {{}}, {}", riders(2))), 4608);
}

#[test]
fn each_image_has_the_heading_pitch_and_bank_that_the_game_paints_it_for() {
    let ride = "sprites: [flat, gentle_slopes, diagonals, flatBanked45, corkscrews, curved_lift_hill], \
        rotations: {slopeFlat: 16, slopes16: 8, slopes50: 0, corkscrews: 8}";
    let plan = plan(ride, &[car("sprites: flat"), spacer(""), car(&riders(1))]);
    let check = |group, rank, heading, yaw_pitch_roll| {
        for layer in 0..2 {
            let wanted = Wanted { car: 2, layer, group, rank, heading, sub_frame: 0 };
            assert_shows(&plan, wanted, orientation(yaw_pitch_roll), &[POINT]);
        }
    };
    check("slopeFlat", 0, 7, [67.5, 0.0, 0.0]);
    check("slopes25", 1, 5, [56.25, -22.208, 0.0]);
    check("slopes8", 0, 12, [135.0, 8.051, 0.0]);
    check("slopes16", 0, 4, [45.0, 16.102, 0.0]);
    check("flatBanked45", 0, 31, [348.75, 0.0, 45.0]);
    check("corkscrews", 2, 4, [90.0, 45.0, -90.0]);
    check("curvedLiftHillDown", 0, 8, [90.0, -9.83, 0.0]);
}

#[test]
fn a_spacer_is_invisible() {
    let spacer = &plan("", &[car(""), spacer("")]).properties()["cars"][1];
    assert_eq!(spacer["carVisual"], 1);
    assert_eq!(spacer["rotationFrameMask"], 0);
    assert_eq!(spacer["spriteGroups"], Value::Null);
}

#[test]
fn riders_go_in_pairs_masked_by_what_is_under_them_in_the_same_restraint_frame() {
    let rising_body = "model: {mesh_index: 0, position: [[0, 0, 0], [0, 1, 0], [0, 2, 0], [0, 3, 0]]}";
    let plan = plan("", &[car(&format!("{rising_body}, flags: restraint_animation, {}", riders(5)))]);
    let body = Wanted { group: "restraintAnimation", rank: 1, ..LEVEL };
    let second_pair = Wanted { layer: 2, ..body };
    assert_shows(&plan, body, Mat3::IDENTITY, &[POINT + 2.0 * Vec3::Y]);
    assert_shows(&plan, second_pair, Mat3::IDENTITY, &[POINT + 2.0 * Vec3::X, POINT + 3.0 * Vec3::X]);
    assert_eq!(mask_positions(&plan, second_pair), [2.0 * Vec3::Y, Vec3::ZERO, Vec3::X]);

    let entry = &plan.properties()["cars"][0];
    assert_eq!(entry["numSeats"], 5);
    assert_eq!(entry["numSeatRows"], 3);
    assert_eq!(entry["seatsInPairs"], false);
    assert_eq!(entry["loadingPositions"], json!([0, 10, 19, 29, 39]));
}

#[test]
fn with_a_capacity_each_entry_is_a_pair_who_board_apart() {
    let plan = plan("", &[car(&format!("capacity: 4, {}", riders(2)))]);
    assert_eq!(plan.properties()["cars"][0]["loadingPositions"], json!([-1, 1, 9, 11]));
}

#[test]
fn a_left_turn_shows_even_swing_frames_and_fixed_parts_stay() {
    let check = |swing_type: &str, last_sub_frame: usize, degrees: f32| {
        let model = "model: [{mesh_index: 0}, {mesh_index: 0, fixed: true}], flags: restraint_animation";
        let swing = format!("swing: {{type: {swing_type}, pivot: [0, 2, 0]}}");
        let plan = plan("ride_type: dinghy_slide", &[car(&format!("{model}, {swing}"))]);
        let pivot = 2.0 * Vec3::Y;
        for (sub_frame, roll) in [(0, 0.0), (last_sub_frame, degrees), (last_sub_frame - 1, -degrees)] {
            let swung = rotate_x(roll) * (POINT - pivot) + pivot;
            assert_shows(&plan, Wanted { heading: 8, sub_frame, ..LEVEL }, rotate_y(90.0), &[swung, POINT]);
        }
        let swung_in_station = Wanted { group: "restraintAnimation", sub_frame: 1, ..LEVEL };
        assert_shows(&plan, swung_in_station, Mat3::IDENTITY, &[]);
    };
    check("wild_mouse", 2, -10.0);
    check("standard", 4, 20.0);
    check("suspended", 6, 30.0);
    check("slide", 6, 30.0);
    check("bobsleigh", 12, 60.0);
}

#[test]
fn a_spinning_car_turns_on_its_chassis_and_has_one_scene_for_all_views_of_a_frame() {
    let plan = plan("sprites: [flat, slopes25]", &[car(&format!("spin: {{frames: 8}}, {}", riders(1)))]);
    let wanted = Wanted { layer: 1, group: "slopes25", sub_frame: 2, ..LEVEL };
    assert_shows(&plan, wanted, rotate_z(22.208), &[rotate_y(90.0) * POINT]);
    // The preview, the body's frames and the riders'.
    assert_eq!(plan.shots.scenes.len(), 1 + 8 + 8);
}

#[test]
fn an_animated_part_moves_in_its_own_space() {
    let engine = "model: {mesh_index: 0, position: [1, 0, 0], \
        animate: {orientation: [[0, 0, 0], [0, 90, 0], [0, 180, 0]]}}, \
        animation: {type: steam, cycle_length: 3.3}, steam_position: [1.65, 1.347], \
        powered: {acceleration: 5, max_speed: 6}";
    let plan = plan("", &[car(engine)]);
    let wanted = Wanted { heading: 16, sub_frame: 1, ..LEVEL };
    assert_shows(&plan, wanted, rotate_y(180.0), &[rotate_z(90.0) * POINT + Vec3::X]);

    let entry = &plan.properties()["cars"][0];
    let animation = json!({"animationType": "steamLocomotive", "animationSpeed": 6641, "animationFrames": 3});
    assert_eq!(entry["animation"], animation);
    assert_eq!(entry["steamPosition"], json!({"longitudinal": 16, "vertical": 16}));
    assert_eq!(entry["poweredMaxSpeed"], 6);
}

#[test]
fn a_swans_second_pair_comes_between_the_frames_of_its_first() {
    let pedalling = "{mesh_index: 1, animate: {position: [[0, 0, 0], [0, 1, 0]]}}";
    let resting = "{mesh_index: 1, position: [-1, 0, 0]}";
    let plan = plan("", &[car(&format!("capacity: 4, animation: {{type: swan}}, riders: [{pedalling}, {resting}]"))]);
    for (layer, shift) in [(1, Vec3::ZERO), (2, Vec3::NEG_X), (3, Vec3::Y)] {
        let wanted = Wanted { layer, ..LEVEL };
        assert_shows(&plan, wanted, Mat3::IDENTITY, &[POINT + shift]);
        assert_eq!(mask_positions(&plan, wanted), [Vec3::ZERO], "only the body hides layer {layer}");
    }
}

#[test]
fn animated_riders_have_a_layer_for_each_frame() {
    let canoe = "capacity: 2, animation: {type: simple, frames: 6, riders_only: true}, riders: {mesh_index: 1}";
    let entry = &plan("", &[car(canoe)]).properties()["cars"][0];
    assert_eq!(entry["numSeatRows"], 6);
    assert_eq!(entry["hasRiderAnimation"], true);
}

#[test]
fn reversed_and_inverted_cars_are_linked_to_their_twins() {
    let inverted = car("flags: inverted_set");
    let plan = plan("", &[car(""), "{reverse_of: 0}".into(), inverted.clone(), inverted]);
    assert_shows(&plan, Wanted { car: 1, ..LEVEL }, rotate_y(180.0), &[POINT]);
    let properties = plan.properties();
    let of_each_car = |key: &str| (0..4).map(|car| properties["cars"][car][key].clone()).collect::<Value>();
    assert_eq!(of_each_car("logFlumeReverserVehicleType"), json!([1, 0, null, null]));
    assert_eq!(of_each_car("spriteBoundsIncludeInvertedSet"), json!([null, null, true, null]));
}

#[test]
fn the_train_is_described_as_the_game_reads_it() {
    let ride = "configuration: {default: 0, front: 1, third: 2, rear: 3}, default_colors: null, \
        train_colors: [teal, [void, white], black], properties: {ratingMultiplier: {nausea: -3}}";
    let plan = plan(ride, &vec![car(""); 4]);
    let properties = plan.properties();
    assert_eq!(properties["headCars"], json!([1, 255, 2]));
    assert_eq!(properties["tailCars"], 3);
    assert_eq!(properties["ratingMultipler"], json!({"nausea": -3}));
    assert_eq!(properties["carColours"][0][31], json!(["void", "white", "void"]));
    assert_eq!(properties["cars"][0]["spacing"], 278_912);
    assert_eq!(properties["cars"][0]["frictionSoundId"], 31);
    assert_eq!(properties["cars"][0]["soundRange"], 4);
    assert!(plan.third_colour);
}

#[track_caller]
fn assert_reports(severity: Severity, ride_keys: &str, cars: &[String], expected: &str) {
    let problems = attempt(ride_keys, cars).problems;
    let mut of_severity = problems.lines().filter(|line| line.starts_with(&format!("{severity:?}")));
    assert!(of_severity.any(|line| line.contains(expected)), "no {severity:?} with `{expected}` in:\n{problems}");
}

#[test]
fn a_ride_that_the_game_would_wrap_or_refuse_is_refused() {
    let cases = [
        ("ride_type: steel_rc", "ride_type: "),
        ("ride_type: circus", "ride_type: "),
        ("sprites: [gentle_slopes]", "sprites: "),
        ("sprites: [flat, corkscrew]", "did you mean `corkscrews`"),
        ("rotations: {slopeFlat: 64}", "rotations.slopeFlat: "),
        ("configuration: {default: 0, rear: 1}", "configuration.rear: "),
        ("default_colors: [[red]]", "default_colors[0][0]: "),
        ("min_cars_per_train: 5", "min_cars_per_train: "),
        ("version: 1.70000", "version: "),
        ("name: {de: a}", "name.de: "),
        ("properties: {clearance: 256}", "properties.clearance: "),
    ];
    for (ride_keys, expected) in cases {
        assert_reports(Severity::Error, ride_keys, &[car("")], expected);
    }
    assert_reports(Severity::Error, "", &vec![car(""); 5], "vehicles: ");
}

#[test]
fn a_car_that_the_game_would_wrap_or_refuse_is_refused() {
    let cases = [
        ("mass: 65536", "vehicles[0].mass: "),
        ("draw_order: 16", "vehicles[0].draw_order: "),
        ("capacity: 33", "vehicles[0].capacity: "),
        ("flags: [riders_screem]", "vehicles[0].flags[0]: "),
        ("flags: inverted_set", "vehicles[0].flags: "),
        ("properties: {numSeatRows: 2}", "vehicles[0].properties.numSeatRows: "),
        ("swing: {type: standard}, spin: {}", "only one of"),
        ("swing: {type: slide}", "vehicles[0].swing.type: "),
        ("animation: {type: flap, frames: 3}", "vehicles[0].animation.frames: "),
    ];
    for (car_keys, expected) in cases {
        assert_reports(Severity::Error, "", &[car(car_keys)], expected);
    }
}

#[test]
fn what_the_game_would_hide_or_draw_wrongly_gets_a_warning() {
    let cases = [
        ("name: 'a {STRING}'", "", "name: "),
        ("sprites: flat", "", "hide these track pieces: liftHill"),
        ("sprites: flat", "", "will glitch"),
        ("ride_type: miniature_railway", "", "drive themselves"),
        ("", "riders: [[{mesh_index: 1}, {mesh_index: 1}]]", "swap_remap"),
    ];
    for (ride_keys, car_keys, expected) in cases {
        assert_reports(Severity::Warning, ride_keys, &[car(car_keys)], expected);
    }
}

#[test]
fn a_train_of_no_length_is_refused_however_it_comes_about() {
    let refuses = |ride_keys: &str, cars: &[String], expected: &str| {
        assert_reports(Severity::Error, ride_keys, cars, &format!("{expected} train would have no length"));
    };
    refuses("", &[car("spacing: 0")], "vehicles[0].spacing: a 1-car");
    // The game's unit is 3.3 / 278912, or 0.0000118.
    refuses("", &[car("spacing: 0.00001")], "vehicles[0].spacing: a 1-car");
    refuses("", &[car("properties: {spacing: 0}")], "vehicles[0].properties.spacing: a 1-car");
    refuses("", &[car("properties: {spacing: long}")], "vehicles[0].properties.spacing: a 1-car");

    let cars = [car(""), car("spacing: 0")];
    let ends = "configuration: {default: 0, front: 1, rear: 1}";
    refuses(&format!("{ends}, min_cars_per_train: 2"), &cars, "vehicles[1].spacing: a 2-car");
    refuses("properties: {headCars: [1]}", &cars, "vehicles[1].spacing: a 1-car");
    refuses("properties: {defaultCar: 3}", &cars, "properties: a 1-car");
}

#[test]
fn a_car_may_have_any_length_up_to_eight_tiles_if_its_train_has_some() {
    let spacing = |plan: KindPlan, car: usize| plan.properties()["cars"][car]["spacing"].clone();
    let ends = "configuration: {default: 0, front: 1, rear: 1}, min_cars_per_train: 3";
    assert_eq!(spacing(plan(ends, &[car(""), car("spacing: 0")]), 1), 0);
    assert_eq!(spacing(plan("", &[car("spacing: 0.00002")]), 0), 1);
    assert_eq!(spacing(plan("", &[car("spacing: 0, properties: {spacing: 5}")]), 0), 5);
    assert_eq!(spacing(plan("", &[car("spacing: 26.4")]), 0), 2_231_296);
    assert_reports(Severity::Error, "", &[car("spacing: 26.5")], "vehicles[0].spacing: a car over 8 tiles");
}

/// The keys that are said to have no effect.
#[track_caller]
fn unused(ride_keys: &str, cars: &[String]) -> Vec<String> {
    let problems = attempt(ride_keys, cars).problems;
    assert!(!problems.contains("Error"), "{problems}");
    let key = |line: &str| {
        let (key, _reason) = line.strip_prefix("Warning ")?.split_once(": this has no effect")?;
        Some(key.to_owned())
    };
    problems.lines().filter_map(key).collect()
}

#[test]
fn rotations_that_no_car_takes_get_a_warning() {
    assert_eq!(unused("rotations: {slopeFlat: 16, slopes25: 4}", &[car("")]), ["rotations.slopes25"]);
    assert_eq!(unused("rotations: {slopeFlat: 16}", &[car("rotations: {slopeFlat: 8}")]), ["rotations.slopeFlat"]);
    assert_eq!(unused("", &[car("rotations: {slopes25: 4}")]), ["vehicles[0].rotations.slopes25"]);
    assert_eq!(unused("rotations: {slopes25: 0}", &[car("sprites: auto")]), [""; 0]);
}

#[test]
fn positions_and_cars_that_no_train_has_get_a_warning() {
    let everywhere = "configuration: {default: 0, front: 0, second: 0, third: 0, rear: 0}";
    assert_eq!(unused(everywhere, &[car("")]), [""; 0]);
    assert_eq!(unused(&format!("{everywhere}, max_cars_per_train: 3"), &[car("")]), ["configuration.rear"]);
    assert_eq!(
        unused(&format!("{everywhere}, max_cars_per_train: 1"), &[car("")]),
        ["configuration.second", "configuration.third", "configuration.rear"]
    );
    assert_eq!(unused("", &[car(""), car("")]), ["vehicles[1]"]);
    assert_eq!(unused("", &[car(""), "{reverse_of: 0}".into()]), [""; 0]);
    assert_eq!(unused("", &vec![car("flags: inverted_set"); 2]), [""; 0]);
}

#[test]
fn a_cars_keys_that_change_nothing_get_a_warning() {
    let fixed = "model: {mesh_index: 0, fixed: true}";
    let steam = "animation: {type: steam, frames: 4, steam_position: [0, 1]}";
    assert_eq!(unused("", &[car(fixed)]), ["vehicles[0].model[0].fixed"]);
    assert_eq!(unused("", &[car(&format!("{fixed}, spin: {{}}"))]), [""; 0]);
    assert_eq!(unused("", &[car(steam)]), [""; 0]);
    assert_eq!(unused("", &[car("steam_position: [0, 1]")]), ["vehicles[0].steam_position"]);
    assert_eq!(
        unused("", &[car(&format!("{steam}, steam_position: [0, 2]"))]),
        ["vehicles[0].animation.steam_position"]
    );
    assert_eq!(unused("", &[car("animation: {type: dodgem_lights, speed: 5}")]), ["vehicles[0].animation.speed"]);
    assert_eq!(unused("", &[car("reversed_car: 0"), "{reverse_of: 0}".into()]), ["vehicles[0].reversed_car"]);
    assert_eq!(
        unused("", &[spacer("sprites: flat, rotations: {slopeFlat: 8}, flags: restraint_animation")]),
        ["vehicles[0].sprites", "vehicles[0].rotations", "vehicles[0].flags[0]"]
    );
}

#[test]
fn a_sound_ride_has_no_warnings() {
    let pair = "riders: [[{mesh_index: 1}, {mesh_index: 1, swap_remap: true}]]";
    assert_eq!(attempt("sprites: auto", &[car(pair)]).problems, "");
}

#[test]
fn the_viewer_is_given_the_images_that_the_game_paints() {
    let spinning = car(&format!("spin: {{frames: 4}}, {}", riders(3)));
    let plan = plan("max_cars_per_train: 1, sprites: [flat, slopes25]", &[spinning]);
    // Heading 5, nose down, restraints closed, one pair aboard, sub-frame 3.
    let draws = plan.assembly.layout(None).unwrap().draws(&[5, 2, 0, 1, 3]);
    let images: Vec<usize> = draws.iter().map(|(draw, _)| draw.image).collect();
    let body = Wanted { group: "slopes25", rank: 1, heading: 5, sub_frame: 3, ..LEVEL };
    assert_eq!(images, [image(&plan, body), image(&plan, Wanted { layer: 1, ..body })]);
}
