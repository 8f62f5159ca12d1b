use super::order::{Conflict, back_to_front};
use crate::object::testing::{marker, plan_with};
use crate::scene::{Animation, Channel, Frame, Interpolation, Local, Pixel, Rect, Rig, RigNode, Transform};
use glam::{Quat, Vec3, Vec4, vec3};

/// Where each shot puts a point of the author's space.
fn projections(keys: &str, point: Vec3) -> Vec<Vec3> {
    let (blueprint, problems) =
        plan_with(&format!("{{kind: sheet, meshes: a.obj, pixels_per_unit: 10, {keys}}}"), vec![marker("")]);
    assert_eq!(problems, "");
    blueprint.plan.shots.iter().map(|shot| shot.camera.project(Transform::MIRROR_Z.apply(point))).collect()
}

#[track_caller]
fn assert_near(found: &[Vec3], expected: &[[f32; 3]]) {
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, &b)| a.abs_diff_eq(b.into(), 0.01)),
        "{found:?}"
    );
}

#[test]
fn the_camera_goes_counter_clockwise_from_x() {
    // +X points at the first camera, and to the left of the second, which is on −Z.
    assert_near(
        &projections("directions: 4", Vec3::X),
        &[[0.0, 5.0, -8.66], [-10.0, 0.0, 0.0], [0.0, -5.0, 8.66], [10.0, 0.0, 0.0]],
    );
    assert_near(
        &projections("directions: 1, direction_offset: 90, elevation: 0", vec3(0.0, 2.0, -1.0)),
        &[[0.0, -20.0, -10.0]],
    );
    assert_near(
        &projections("views: {direction: 0, elevation: 90}, target: [1, 0, 1], scales: [1, 0.5]", vec3(2.0, 1.0, 0.0)),
        &[[10.0, 10.0, -10.0], [5.0, 5.0, -5.0]],
    );
    assert_near(&projections("directions: 1, rotation: [90, 0, 0]", Vec3::X), &[[10.0, 0.0, 0.0]]);
}

#[test]
fn a_mesh_is_replaced_and_then_left_out_as_the_scale_falls() {
    let keys = "kind: sheet, meshes: [a.obj, b.obj], directions: 1, scales: [1, 0.5, 0.25], lod: [{mesh_index: 0, below: 0.3}, {mesh_index: 0, below: 1, replace_with: 1}]";
    let scenes = plan_with(&format!("{{{keys}}}"), vec![marker("Fine"), marker("Coarse")]).0.plan.scenes;
    let names: Vec<Vec<&str>> = scenes
        .iter()
        .map(|scene| scene.iter().map(|instance| instance.mesh.materials()[0].name.as_str()).collect())
        .collect();
    assert_eq!(names, [vec!["Fine"], vec!["Coarse"], vec![]]);
}

#[test]
fn keys_are_interpolated_as_gltf_says() {
    let node = RigNode {
        name: String::new(),
        parent: None,
        local: Local([Vec4::ZERO, Vec4::W, Vec4::ONE]),
        matrix: None,
        shape: None,
        skin: None,
    };
    let rig = Rig { nodes: vec![node], materials: Vec::new(), animations: Vec::new(), to_game: Transform::IDENTITY };
    let moved = |property, interpolation, values: Vec<Vec4>, time| {
        let animation = Animation {
            name: String::new(),
            channels: vec![Channel { node: 0, property, interpolation, times: vec![1.0, 3.0], values }],
            morphs: false,
        };
        rig.pose(Some((&animation, time)))[0].transform_point3(Vec3::X)
    };
    let along = |values: &[f32]| values.iter().map(|&y| Vec4::Y * y).collect::<Vec<_>>();
    assert_eq!(
        [0.0, 1.5, 9.0].map(|time| moved(0, Interpolation::Linear, along(&[0.0, 8.0]), time).y),
        [0.0, 2.0, 8.0]
    );
    assert_eq!([2.9, 3.0].map(|time| moved(0, Interpolation::Step, along(&[0.0, 8.0]), time).y), [0.0, 8.0]);
    // Half-way, a Hermite curve is the mean of its ends plus an eighth of the span times the difference of its tangents.
    assert_eq!(moved(0, Interpolation::Cubic, along(&[0.0, 0.0, 6.0, 2.0, 8.0, 0.0]), 2.0).y, 5.0);
    let quarter =
        moved(1, Interpolation::Linear, vec![Vec4::W, Quat::from_rotation_z(120f32.to_radians()).into()], 1.5);
    assert_near(&[quarter], &[[0.866, 0.5, 0.0]]);
}

/// A row of pixels from `x`, at these depths.
fn layer(x: i32, depths: &[f32]) -> Frame {
    let pixels = depths.iter().map(|&depth| Pixel { colour: Vec3::Z * depth, info: u32::from(depth != 0.0) }).collect();
    Frame { rect: Rect { x, y: 0, width: depths.len(), height: 1 }, pixels }
}

#[test]
fn layers_go_by_their_overlap_and_only_a_cycle_goes_by_the_median() {
    // The first is nearer on the whole, but behind where they meet.
    assert_eq!(back_to_front(&[&layer(0, &[1.0, 1.0, 9.0]), &layer(2, &[5.0, 5.0])]), (vec![0, 1], vec![]));
    let slanted = layer(0, &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 9.0, 9.0, 9.0, 9.0]);
    assert_eq!(back_to_front(&[&slanted, &layer(0, &[5.0; 10])]), (vec![1, 0], vec![Conflict::Crossing([0, 1], 0.4)]));
    let ring = [layer(0, &[1.0, 7.0, 0.0]), layer(1, &[1.0, 8.0]), layer(0, &[9.0, 0.0, 1.0])];
    assert_eq!(back_to_front(&ring.each_ref()), (vec![2, 1, 0], vec![Conflict::Cycle([0, 1])]));
}
