//! Replays each painter's rule for picking images. Mesh 0 is a seat that moves with the ride, and mesh 1 its rider.

use crate::object::Blueprint;
use crate::object::testing::{marker, plan_with};
use crate::scene::*;
use glam::{Mat3, Vec2, Vec3, vec3};

fn attempt(ride_type: &str, rest: &str) -> (Blueprint, String) {
    let config = format!(
        "{{kind: ride, conventions: x7, id: a, name: a, description: a, meshes: a.obj, ride_type: {ride_type}, {rest}}}"
    );
    plan_with(&config, vec![marker(""), marker("")])
}

#[track_caller]
fn plan(ride_type: &str, rest: &str) -> Blueprint {
    let (blueprint, problems) = attempt(ride_type, rest);
    assert_eq!(problems, "");
    blueprint
}

fn at(mesh: usize, point: Vec3) -> String {
    format!("{{mesh_index: {mesh}, position: {point}}}")
}

/// Seats all round an axle through `pivot`, the first at `first`.
fn ring(count: usize, turn: fn(f32) -> Mat3, pivot: Vec3, first: Vec3) -> String {
    (0..count)
        .map(|seat| at(0, pivot + turn(360.0 * seat as f32 / count as f32) * (first - pivot)))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Where things are in a slot.
fn seen(blueprint: &Blueprint, slot: usize, role: Role) -> Vec<Vec2> {
    blueprint.sightings(3 + slot, role, Vec3::ZERO).iter().map(|seen| seen.1).collect()
}

#[track_caller]
fn assert_seated(blueprint: &Blueprint, rider: usize, structure: usize) {
    let place = seen(blueprint, rider, Role::Solid)[0];
    for seats in [seen(blueprint, structure, Role::Solid), seen(blueprint, rider, Role::Mask)] {
        assert!(seats.iter().any(|seat| seat.distance(place) < 0.01), "slot {rider} is off slot {structure}");
    }
}

/// No seat jumps from each slot to the next, nor from the last to the first; and each step does move.
#[track_caller]
fn assert_loops(blueprint: &Blueprint, slots: &[usize], most: f32) {
    for (&from, &to) in slots.iter().zip(slots.iter().cycle().skip(1)) {
        let next = seen(blueprint, to, Role::Solid);
        let step = seen(blueprint, from, Role::Solid)
            .iter()
            .map(|seat| next.iter().map(|other| seat.distance(*other)).fold(f32::MAX, f32::min))
            .fold(0.0, f32::max);
        assert!(step > 0.05 && step < most, "slot {from} to {to}: {step}");
    }
}

/// The viewer shows exactly the slots that the painter picks.
#[track_caller]
fn assert_viewer(blueprint: &Blueprint, view: usize, frame: usize, slots: Vec<usize>) {
    let layout = blueprint.layout.as_ref().unwrap();
    let strokes = layout.strokes(&[view, frame, layout.initial()[2]]);
    assert_eq!(strokes.iter().map(|(stroke, _)| stroke.0 as usize - 3).collect::<Vec<_>>(), slots);
}

fn on_screen(view: usize, point: Vec3) -> Vec2 {
    Camera::new(STANDARD_VIEWS[view], 3.3).anchored(Vec2::Y * 16.0).project(point).truncate()
}

#[test]
fn merry_go_round() {
    let seat = vec3(-1.0, 1.0, 2.8284);
    let blueprint = plan(
        "merry_go_round",
        &format!("motion: {{parts: [{}], seat: {}}}", ring(8, rotate_y, Vec3::ZERO, seat), at(1, seat)),
    );
    assert_loops(&blueprint, &(0..32).collect::<Vec<_>>(), 2.1);
    for (view, frame) in (0..4).flat_map(|view| (0..128).map(move |frame| (view, frame))) {
        let step = (frame + 32 * view) % 128;
        let riders: Vec<usize> = (0..8)
            .map(|pair| (step + 16 * pair) % 128)
            .filter(|own| (13..81).contains(own))
            .map(|own| 32 + own - 13)
            .collect();
        riders.iter().for_each(|&rider| assert_seated(&blueprint, rider, step % 32));
        assert_viewer(&blueprint, view, frame, [vec![step % 32], riders].concat());
    }
    // The riders that are drawn pass in front, and a turn of the camera is a quarter turn of the ride.
    assert!(seen(&blueprint, 32 + 48 - 13, Role::Solid)[0].distance(on_screen(0, vec3(-2.1213, 1.0, -2.1213))) < 0.01);
    assert!(seen(&blueprint, 32 + 32 - 13, Role::Solid)[0].distance(on_screen(1, vec3(3.0, 1.0, 0.0))) < 0.01);
    assert!(crate::trace::tasks(0, &blueprint.plan).len() <= 4);
}

#[test]
fn twist() {
    let seat = vec3(0.0, 0.5, 3.0);
    let blueprint =
        plan("twist", &format!("motion: {{parts: [{}], seat: {}}}", ring(9, rotate_y, Vec3::ZERO, seat), at(1, seat)));
    assert_loops(&blueprint, &(0..24).collect::<Vec<_>>(), 1.3);
    assert_loops(&blueprint, &(24..240).collect::<Vec<_>>(), 1.3);
    for (view, frame) in (0..4).flat_map(|view| (0..216).map(move |frame| (view, frame))) {
        let step = (88 * view + frame) % 216;
        let riders: Vec<usize> = (0..9).map(|pair| 24 + (step + 24 * pair) % 216).collect();
        riders.iter().for_each(|&rider| assert_seated(&blueprint, rider, step % 24));
        assert_viewer(&blueprint, view, frame, [vec![step % 24], riders].concat());
    }
}

#[test]
fn ferris_wheel() {
    let (axle, hinge) = (vec3(0.0, 6.0, 0.0), vec3(3.0, 10.0, 0.0));
    let motion = format!(
        "parts: [{}], pivot: {axle}, hinge: {hinge}, gondola: {}, seat: {}",
        ring(16, rotate_z, axle, hinge),
        at(0, hinge - Vec3::Y),
        at(1, hinge - Vec3::Y)
    );
    let blueprint = plan("ferris_wheel", &format!("motion: {{{motion}}}"));
    for view in 0..4 {
        assert_loops(&blueprint, &(8 * view..8 * view + 8).collect::<Vec<_>>(), 3.4);
        assert!(
            seen(&blueprint, 32 + 128 * view, Role::Solid)[0].distance(on_screen(view, Vec3::ZERO)) < 0.01,
            "guests board at the bottom"
        );
        for frame in 0..128 {
            let riders: Vec<usize> = (0..16).map(|pair| 32 + 128 * view + (frame + 8 * pair) % 128).collect();
            riders.iter().for_each(|&rider| assert_seated(&blueprint, rider, 8 * view + frame % 8));
            assert_eq!(
                blueprint.sightings(3 + riders[0], Role::Solid, Vec3::ZERO)[0].0.transform.matrix,
                Mat3::IDENTITY,
                "riders stay upright"
            );
            assert_viewer(&blueprint, view, frame, [vec![8 * view + frame % 8], riders].concat());
        }
    }
}

#[test]
fn swinging_ship() {
    let (axle, benches) = (vec3(0.0, 6.0, 0.0), [2.9, 1.9, 1.1, 0.4].map(|x| vec3(x, 1.0, 0.2)));
    let parts = benches.map(|bench| ring(2, rotate_y, Vec3::ZERO, bench)).join(", ");
    let blueprint = plan(
        "swinging_ship",
        &format!("motion: {{parts: [{parts}], pivot: {axle}, degrees: 45, seat: {}}}", at(1, benches[0])),
    );
    let pose = |swing: i32| if swing < 0 { 9 - swing } else { swing } as usize;
    assert_loops(&blueprint, &(-9..9).chain((-8..=9).rev()).map(|swing| 18 * pose(swing)).collect::<Vec<_>>(), 7.0);
    for (view, swing) in (0..4).flat_map(|view| (-9..=9).map(move |swing| (view, swing))) {
        let structure = 18 * pose(if view >= 2 { -swing } else { swing }) + 9 * (view % 2);
        for row in 0..8 {
            let rider = structure + 1 + (row ^ (view / 2));
            assert_seated(&blueprint, rider, structure);
            // The same guest is in the same place in the world, from whichever side.
            let world =
                axle + rotate_z(5.0 * swing as f32) * (rotate_y(180.0 * (row % 2) as f32) * benches[row / 2] - axle);
            assert!(seen(&blueprint, rider, Role::Solid)[0].distance(on_screen(view, world)) < 0.01);
        }
    }
    assert_viewer(&blueprint, 3, 12, [0, 2, 1, 4, 3, 6, 5, 8, 7].map(|row| 18 * 18 + 9 + row).into());
}

#[test]
fn space_rings() {
    let seat = vec3(0.0, 2.0, 0.0);
    let blueprint = plan(
        "space_rings",
        &format!(
            "motion: {{parts: {}, inner: {}, pivot: [0, 1, 0], seat: {}}}",
            at(0, Vec3::X),
            at(0, seat),
            at(1, seat)
        ),
    );
    for view in 0..4 {
        let slots = |poses: Vec<usize>| poses.iter().map(|pose| 4 * pose + view).collect::<Vec<_>>();
        assert_loops(&blueprint, &slots((0..24).collect()), 3.7);
        assert_loops(&blueprint, &slots([0].into_iter().chain(24..88).chain((24..87).rev()).collect()), 2.0);
        (0..88).for_each(|pose| assert_seated(&blueprint, 352 + 4 * pose + view, 4 * pose + view));
    }
}

#[test]
fn the_inverter_ship_the_magic_carpet_and_ghosts_fill_their_slots() {
    let inverter =
        plan("swinging_inverter_ship", &format!("motion: {{parts: {}, pivot: [0, 5, 0]}}", at(0, Vec3::ZERO)));
    assert_eq!(inverter.images.len(), 177);
    assert_loops(&inverter, &[16].into_iter().chain((1..72).map(|step| 31 + 2 * step)).collect::<Vec<_>>(), 6.1);
    assert!(seen(&inverter, 30 + 2 * 36, Role::Solid)[0].distance(on_screen(0, Vec3::Y * 10.0)) < 0.01);

    let rows: Vec<String> = (0..6).map(|pair| format!("{{frames: [{}]}}", at(1, Vec3::X * pair as f32))).collect();
    let carpet = plan("magic_carpet", &format!("model: {}, rider_rows: [{}]", at(0, Vec3::X * 5.0), rows.join(", ")));
    assert_eq!(carpet.images.len(), 31);
    (0..4).for_each(|view| assert_seated(&carpet, 4 + 4 * 5 + view, view));

    let house = plan(
        "haunted_house",
        "ghost_animation: {frames: {mesh_index: 1, position: [1, 0, 0], spin: {frames: 18, pivot: [0, 0, 0]}}}",
    );
    assert!(
        seen(&house, 4 + 18 * 3 + 9, Role::Solid)[0].distance(on_screen(3, Vec3::NEG_X)) < 0.01
            && !seen(&house, 4, Role::Mask).is_empty()
    );
}

#[test]
fn what_would_go_wrong_in_the_game_is_named() {
    let seats = |count| format!("motion: {{parts: [{}]}}", ring(count, rotate_y, Vec3::ZERO, Vec3::X * 3.0));
    let cases = [
        ("twist", seats(8), "lacks 9-fold symmetry"),
        ("merry_go_round", seats(6), "lacks 8-fold symmetry"),
        ("swinging_ship", seats(1), "lacks 2-fold symmetry"),
        ("enterprise", seats(1), "Error motion"),
        ("twist", "animation: {frames: [{mesh_index: 0}]}".into(), "exactly 24 poses"),
        ("circus", "seats: 33".into(), "Error seats"),
        ("circus", "sells: map".into(), "Error sells"),
        ("shop", "model: {mesh_index: 0, door: true}".into(), "Error model[0].door"),
        ("food_stall", "sells: burgers".into(), "did you mean `burger`"),
        ("looping_rc", String::new(), "not track"),
    ];
    for (ride_type, rest, expected) in cases {
        let problems = attempt(ride_type, &rest).1;
        assert!(problems.contains(expected), "{ride_type}: {problems}");
    }
    assert_eq!(plan("balloon_stall", "").properties()["type"], "shop");
    assert!(plan("crooked_house", "").properties()["cars"]["loadingWaypoints"].is_array());
}
