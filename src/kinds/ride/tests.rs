//! Checks each painter's images against where things really are. Mesh 0 is a seat that moves with the ride, and
//! mesh 1 its rider. A *slot* is an image, counted from after the previews.

use crate::kinds::testing::{Planned, marker, plan_with};
use crate::plan::KindPlan;
use crate::scene::{Camera, Role, STANDARD_VIEWS, rotate_y, rotate_z};
use glam::{Mat3, Vec2, Vec3, vec2, vec3};

const PREVIEWS: usize = 3;
/// In pixels.
const TOLERANCE: f32 = 0.01;

/// `keys` are the inside of a mapping.
fn attempt(ride_type: &str, keys: &str) -> Planned {
    let common = "kind: ride, conventions: x7, id: a, name: a, description: a, meshes: [seat.obj, rider.obj]";
    plan_with(&format!("{{<<: {{{common}}}, ride_type: {ride_type}, {keys}}}"), vec![marker(""), marker("")])
}

#[track_caller]
fn plan(ride_type: &str, keys: &str) -> KindPlan {
    let planned = attempt(ride_type, keys);
    assert_eq!(planned.problems, "");
    planned.plan.unwrap()
}

fn seat_at(point: Vec3) -> String {
    format!("{{mesh_index: 0, position: {point}}}")
}

fn rider_at(point: Vec3) -> String {
    format!("{{mesh_index: 1, position: {point}}}")
}

/// Seats all round an axle through `pivot`.
fn ring_of_seats(count: usize, rotate: fn(f32) -> Mat3, pivot: Vec3, first: Vec3) -> String {
    let seat = |index: usize| seat_at(pivot + rotate(360.0 * index as f32 / count as f32) * (first - pivot));
    (0..count).map(seat).collect::<Vec<_>>().join(", ")
}

fn turntable(ride_type: &str, seats: usize, first: Vec3) -> KindPlan {
    let parts = ring_of_seats(seats, rotate_y, Vec3::ZERO, first);
    plan(ride_type, &format!("motion: {{parts: [{parts}], seat: {}}}", rider_at(first)))
}

/// Where on its sprite a slot has each of its instances with this role.
fn places(plan: &KindPlan, slot: usize, role: Role) -> Vec<Vec2> {
    plan.sightings(PREVIEWS + slot, role, Vec3::ZERO).into_iter().map(|(_, place)| place).collect()
}

fn distance_to_nearest(place: Vec2, others: &[Vec2]) -> f32 {
    others.iter().map(|other| place.distance(*other)).fold(f32::MAX, f32::min)
}

fn on_sprite(view: usize, point: Vec3) -> Vec2 {
    Camera::new(STANDARD_VIEWS[view], 3.3).anchored(Vec2::Y * 16.0).project(point).truncate()
}

/// What the viewer paints for a full ride: the structure, then the riders.
fn viewer_slots(plan: &KindPlan, view: usize, frame: usize) -> Vec<usize> {
    viewer(plan)(view, frame)
}

/// [`viewer_slots`], for asking many times.
fn viewer(plan: &KindPlan) -> impl Fn(usize, usize) -> Vec<usize> + use<> {
    let layout = plan.assembly.layout(None).unwrap();
    let all_riders = layout.initial()[2];
    move |view, frame| layout.draws(&[view, frame, all_riders]).iter().map(|(draw, _)| draw.image - PREVIEWS).collect()
}

#[track_caller]
fn assert_shows_at(plan: &KindPlan, slot: usize, expected: Vec2) {
    let found = places(plan, slot, Role::Solid)[0];
    assert!(found.distance(expected) < TOLERANCE, "slot {slot} shows it at {found}, not {expected}");
}

#[track_caller]
fn assert_seated(plan: &KindPlan, rider_slot: usize, structure_slot: usize) {
    let rider = places(plan, rider_slot, Role::Solid)[0];
    let drawn_seats = places(plan, structure_slot, Role::Solid);
    let masking_seats = places(plan, rider_slot, Role::Mask);
    assert!(distance_to_nearest(rider, &drawn_seats) < TOLERANCE, "slot {rider_slot} is off slot {structure_slot}");
    assert!(distance_to_nearest(rider, &masking_seats) < TOLERANCE, "slot {rider_slot} is off its own mask");
}

/// In every frame and view, each rider that the viewer paints is on a seat of the structure that it paints.
#[track_caller]
fn assert_always_seated(plan: &KindPlan, frames: usize, least_riders: usize) {
    let viewer = viewer(plan);
    for view in 0..4 {
        for frame in 0..frames {
            let slots = viewer(view, frame);
            assert!(slots.len() > least_riders, "view {view}, frame {frame}: only {slots:?}");
            for &rider in &slots[1..] {
                assert_seated(plan, rider, slots[0]);
            }
        }
    }
}

/// From each slot to the next, and from the last to the first, something moves and nothing jumps.
#[track_caller]
fn assert_loops(plan: &KindPlan, slots: impl IntoIterator<Item = usize>, most_pixels: f32) {
    let slots: Vec<usize> = slots.into_iter().collect();
    for (index, &from) in slots.iter().enumerate() {
        let to = slots[(index + 1) % slots.len()];
        let next_places = places(plan, to, Role::Solid);
        let steps = places(plan, from, Role::Solid).into_iter().map(|place| distance_to_nearest(place, &next_places));
        let longest = steps.fold(0.0, f32::max);
        assert!(longest > 0.05, "nothing moves from slot {from} to {to}");
        assert!(longest < most_pixels, "a seat jumps {longest} pixels from slot {from} to {to}");
    }
}

#[test]
fn a_merry_go_round_loops_with_its_riders_seated() {
    let plan = turntable("merry_go_round", 8, vec3(-1.0, 1.0, 2.8284));
    assert_loops(&plan, 0..32, 2.1);
    assert_always_seated(&plan, 128, 4);
}

/// Slots 0 to 31 are a quarter turn, and 32 to 99 are a rider at steps 13 to 80 of 128. Seats are 16 steps apart.
#[test]
fn a_merry_go_round_shows_the_riders_that_pass_in_front() {
    let plan = turntable("merry_go_round", 8, vec3(-1.0, 1.0, 2.8284));
    assert_eq!(viewer_slots(&plan, 0, 0), [0, 35, 51, 67, 83, 99]);
    assert_eq!(viewer_slots(&plan, 0, 1), [1, 36, 52, 68, 84]);
    assert_eq!(viewer_slots(&plan, 0, 13), [13, 32, 48, 64, 80, 96]);
    assert_eq!(viewer_slots(&plan, 1, 5), [5, 56, 72, 88, 40]);
    assert_eq!(viewer_slots(&plan, 3, 127), [31, 34, 50, 66, 82, 98]);

    // The seat is 3 units out and 1 up, which is 11.876 pixels, and the axle is 16 below the sprite's origin.
    // At step 48 it is nearest the camera, 20.570 pixels down; at step 32 it is on an axis, at (29.091, 14.545).
    assert_shows_at(&plan, 67, vec2(0.0, 24.694));
    assert_shows_at(&plan, 51, vec2(29.091, 18.669));
}

/// Slots 0 to 23 are a ninth of a turn, and 24 to 239 are a rider all the way round.
#[test]
fn a_twist_loops_with_its_riders_seated() {
    let plan = turntable("twist", 9, vec3(0.0, 0.5, 3.0));
    assert_loops(&plan, 0..24, 1.3);
    assert_loops(&plan, 24..240, 1.3);
    assert_always_seated(&plan, 216, 9);
    assert_eq!(viewer_slots(&plan, 0, 0), [0, 24, 48, 72, 96, 120, 144, 168, 192, 216]);
    assert_eq!(viewer_slots(&plan, 1, 0), [16, 112, 136, 160, 184, 208, 232, 40, 64, 88]);
    assert_eq!(viewer_slots(&plan, 3, 10), [10, 82, 106, 130, 154, 178, 202, 226, 34, 58]);
}

/// Each view has 8 slots of the wheel, and from slot 32 on, 128 of a rider.
#[test]
fn a_ferris_wheel_boards_at_the_bottom_and_keeps_its_riders_upright() {
    let axle = vec3(0.0, 6.0, 0.0);
    let hinge = vec3(3.0, 10.0, 0.0);
    let rim = ring_of_seats(16, rotate_z, axle, hinge);
    let gondola = seat_at(hinge - Vec3::Y);
    let rider = rider_at(hinge - Vec3::Y);
    let motion = format!("parts: [{rim}], pivot: {axle}, hinge: {hinge}, gondola: {gondola}, seat: {rider}");
    let plan = plan("ferris_wheel", &format!("motion: {{{motion}}}"));

    for view in 0..4 {
        assert_loops(&plan, 8 * view..8 * view + 8, 3.4);
        assert_shows_at(&plan, 32 + 128 * view, vec2(0.0, 16.0));
    }
    for slot in 32..544 {
        let (rider, _) = plan.sightings(PREVIEWS + slot, Role::Solid, Vec3::ZERO)[0];
        assert_eq!(rider.transform.matrix, Mat3::IDENTITY, "slot {slot}");
    }
    assert_always_seated(&plan, 128, 16);
    assert_eq!(viewer_slots(&plan, 0, 0), [0, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128, 136, 144, 152]);
    assert_eq!(viewer_slots(&plan, 2, 125)[..4], [21, 413, 293, 301]);
}

/// Each pose has 18 slots: the ship and its eight rows, from each of two views.
#[test]
fn a_ships_guests_keep_their_places_from_every_side() {
    let axle = vec3(0.0, 6.0, 0.0);
    let benches = [2.9, 1.9, 1.1, 0.4].map(|x| vec3(x, 1.0, 0.2));
    let parts = benches.map(|bench| ring_of_seats(2, rotate_y, Vec3::ZERO, bench)).join(", ");
    let motion = format!("parts: [{parts}], pivot: {axle}, degrees: 45, seat: {}", rider_at(benches[0]));
    let plan = plan("swinging_ship", &format!("motion: {{{motion}}}"));
    let first_slot = |steps: i32| 18 * if steps < 0 { 9 - steps } else { steps } as usize;

    let there_and_back = (-9..9).chain((-8..=9).rev());
    assert_loops(&plan, there_and_back.map(first_slot), 7.0);
    for view in 0..4 {
        for steps in -9..=9 {
            let is_from_behind = view >= 2;
            let structure = first_slot(if is_from_behind { -steps } else { steps }) + 9 * (view % 2);
            for row in 0..8 {
                let rider = structure + 1 + (row ^ usize::from(is_from_behind));
                let at_rest = rotate_y(180.0 * (row % 2) as f32) * benches[row / 2];
                let swung = axle + rotate_z(5.0 * steps as f32) * (at_rest - axle);
                assert_seated(&plan, rider, structure);
                assert_shows_at(&plan, rider, on_sprite(view, swung));
            }
        }
    }
    assert_eq!(viewer_slots(&plan, 3, 12), [333, 335, 334, 337, 336, 339, 338, 341, 340]);
}

#[test]
fn space_rings_turn_the_inner_ring_and_then_both() {
    let seat = vec3(0.0, 2.0, 0.0);
    let motion =
        format!("parts: {}, inner: {}, pivot: [0, 1, 0], seat: {}", seat_at(Vec3::X), seat_at(seat), rider_at(seat));
    let plan = plan("space_rings", &format!("motion: {{{motion}}}"));
    for view in 0..4 {
        let slot = |pose: usize| 4 * pose + view;
        let out_and_back = [0].into_iter().chain(24..88).chain((24..87).rev());
        assert_loops(&plan, (0..24).map(slot), 3.7);
        assert_loops(&plan, out_and_back.map(slot), 2.0);
        for pose in 0..88 {
            assert_seated(&plan, 352 + slot(pose), slot(pose));
        }
    }
}

#[test]
fn an_inverter_ship_goes_over_the_top() {
    let plan = plan("swinging_inverter_ship", &format!("motion: {{parts: {}, pivot: [0, 5, 0]}}", seat_at(Vec3::ZERO)));
    assert_eq!(plan.assembly.count(), 177);
    let second_view = [16].into_iter().chain((1..72).map(|step| 31 + 2 * step));
    assert_loops(&plan, second_view, 6.1);
    assert_shows_at(&plan, 30 + 2 * 36, on_sprite(0, Vec3::Y * 10.0));
}

#[test]
fn a_magic_carpet_has_a_row_for_each_pair() {
    let row = |pair: usize| format!("{{frames: [{}]}}", rider_at(Vec3::X * pair as f32));
    let rows = (0..6).map(row).collect::<Vec<_>>().join(", ");
    let plan = plan("magic_carpet", &format!("model: {}, rider_rows: [{rows}]", seat_at(Vec3::X * 5.0)));
    assert_eq!(plan.assembly.count(), 31);
    for view in 0..4 {
        assert_seated(&plan, 24 + view, view);
    }
}

#[test]
fn a_haunted_house_hides_its_ghosts() {
    let ghost = "{mesh_index: 1, position: [1, 0, 0], spin: {frames: 18, pivot: [0, 0, 0]}}";
    let plan = plan("haunted_house", &format!("model: {{mesh_index: 0}}, ghost_animation: {{frames: {ghost}}}"));
    assert_shows_at(&plan, 4 + 18 * 3 + 9, on_sprite(3, Vec3::NEG_X));
    assert_eq!(places(&plan, 4, Role::Mask), [vec2(0.0, 16.0)]);
}

#[test]
fn the_manifest_has_what_the_table_gives() {
    assert_eq!(plan("balloon_stall", "").properties()["type"], "shop");
    assert!(plan("crooked_house", "").properties()["cars"]["loadingWaypoints"].is_array());
}

/// A model that reaches `pixels` above its origin. At 3.3 units to a tile, a pixel is 0.0842 units high.
fn model_of_height(pixels: u16) -> String {
    format!("model: {}", seat_at(Vec3::Y * 0.0842 * f32::from(pixels)))
}

#[test]
fn a_stalls_clearance_holds_its_drawn_model() {
    let clearance = |keys: &str| plan("shop", keys).properties()["clearance"].clone();
    assert_eq!(clearance(&model_of_height(20)), 56);
    assert_eq!(clearance(&model_of_height(120)), 120);
    assert_eq!(clearance(&model_of_height(121)), 128);
    assert_eq!(clearance(&model_of_height(270)), 248);
    assert_eq!(clearance(&format!("clearance: 100, {}", model_of_height(120))), 100);
    assert_eq!(clearance("model: [{mesh_index: 0}, {mesh_index: 1, position: [0, 15, 0], role: ghost}]"), 56);
}

#[test]
fn a_model_far_above_its_clearance_gets_a_warning() {
    let check = |ride_type: &str, keys: &str, pixels: u16, clearance: u8, expected: &str| {
        let planned = attempt(ride_type, &format!("{}, {keys}", model_of_height(pixels)));
        assert_eq!(planned.plan.unwrap().properties()["clearance"], clearance);
        assert!(planned.problems.starts_with("Warning clearance: "), "{}", planned.problems);
        assert!(planned.problems.contains(expected), "{}", planned.problems);
    };
    check("shop", "clearance: 64", 97, 64, "raise the clearance to 104");
    check("shop", "properties: {clearance: 16}", 120, 16, "raise the clearance to 120");
    check("shop", "", 300, 248, "make the model lower");
    // Another tool's config keeps that tool's default.
    check("shop", "kind: null", 120, 56, "raise the clearance to 120");
    // A circus is drawn 3 pixels up.
    check("circus", "", 158, 128, "161 pixels high");
    assert_eq!(attempt("circus", &model_of_height(157)).problems, "");
}

#[test]
fn a_moving_ride_is_as_high_as_its_highest_pose() {
    let keys = format!("motion: {{parts: {}, pivot: [0, 10, 0]}}", seat_at(Vec3::ZERO));
    let problems = attempt("swinging_inverter_ship", &keys).problems;
    // At the top it is 20 units up, or 238 pixels, and it is drawn 7 higher.
    assert!(problems.contains("245 pixels high"), "{problems}");
}

#[test]
fn a_key_that_changes_nothing_gets_a_warning() {
    let parts = "parts: {mesh_index: 0}";
    let benches = "benches: [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]]";
    let spinning_door = "{mesh_index: 0, door: true, spin: {frames: 24}}";
    let cases: [(&str, &str, &str); _] = [
        ("shop", "kind: null, animation: {frames: [{mesh_index: 0}]}", "animation"),
        ("shop", "kind: null, facility_door_split: true", "facility_door_split"),
        ("toilets", "facility_door_split: false, model: {mesh_index: 0, door: true}", "model[0].door"),
        ("twist", &format!("animation: {{frames: {spinning_door}}}"), "animation.frames[0][0].door"),
        ("crooked_house", "car_colours: [teal]", "car_colours"),
        ("magic_carpet", "mask_riders: true", "mask_riders"),
        ("ferris_wheel", &format!("motion: {{{parts}, hinge: [0, 5, 0]}}"), "motion.hinge"),
        ("swinging_ship", &format!("motion: {{{parts}, {benches}}}"), "motion.benches"),
    ];
    for (ride_type, keys, key) in cases {
        let problems = attempt(ride_type, keys).problems;
        assert!(problems.starts_with(&format!("Warning {key}: this has no effect")), "{ride_type}: {problems}");
        assert_eq!(problems.lines().count(), 1, "{ride_type}: {problems}");
    }
}

#[test]
fn what_would_go_wrong_in_the_game_is_named() {
    let seats = |count| format!("motion: {{parts: [{}]}}", ring_of_seats(count, rotate_y, Vec3::ZERO, Vec3::X * 3.0));
    let cases: [(&str, &str, &str); _] = [
        ("twist", &seats(8), "lacks 9-fold symmetry"),
        ("merry_go_round", &seats(6), "lacks 8-fold symmetry"),
        ("swinging_ship", &seats(1), "lacks 2-fold symmetry"),
        ("enterprise", &seats(1), "Error motion"),
        ("twist", "animation: {frames: [{mesh_index: 0}]}", "exactly 24 poses"),
        ("circus", "seats: 33", "Error seats"),
        ("circus", "sells: map", "Error sells"),
        ("shop", "model: {mesh_index: 0, door: true}", "Error model[0].door"),
        ("food_stall", "sells: burgers", "did you mean `burger`"),
        ("looping_rc", "", "not track"),
    ];
    for (ride_type, keys, expected) in cases {
        let problems = attempt(ride_type, keys).problems;
        assert!(problems.contains(expected), "{ride_type}: no `{expected}` in:\n{problems}");
    }
}
