use super::animation::{Animation, Channel, Interpolation, LocalTransform, Property};
use super::hierarchy::{Rig, RigNode};
use crate::scene::Transform;
use glam::{Quat, Vec3, Vec4};

/// Where a node takes the point +X, when it has keys at 1 and 3 seconds.
fn moved(property: Property, interpolation: Interpolation, values: Vec<Vec4>, time: f32) -> Vec3 {
    let local = LocalTransform::IDENTITY;
    let node = RigNode { name: String::new(), parent: None, local, matrix: None, shape: None, skin: None };
    let rig = Rig::new(vec![node], Vec::new(), Vec::new(), Transform::IDENTITY);
    let channel = Channel { node: 0, property, interpolation, times: [1.0, 3.0].into(), values: values.into() };
    let animation = Animation { name: String::new(), channels: vec![channel], drives_more: false, usual_part: None };
    rig.pose(&[(&animation, time)])[0].transform_point3(Vec3::X)
}

fn height(interpolation: Interpolation, heights: &[f32], time: f32) -> f32 {
    moved(Property::Translation, interpolation, heights.iter().map(|&y| Vec4::Y * y).collect(), time).y
}

#[test]
fn keys_are_interpolated_as_gltf_says() {
    assert_eq!([0.0, 1.5, 9.0].map(|time| height(Interpolation::Linear, &[0.0, 8.0], time)), [0.0, 2.0, 8.0]);
    assert_eq!([2.9, 3.0].map(|time| height(Interpolation::Step, &[0.0, 8.0], time)), [0.0, 8.0]);
    // Half-way, a Hermite curve is the mean of its ends, plus an eighth of the span times its tangents' difference.
    assert_eq!(height(Interpolation::Cubic, &[0.0, 0.0, 6.0, 2.0, 8.0, 0.0], 2.0), 5.0);
}

#[test]
fn a_rotation_turns_at_a_steady_rate() {
    let keys = vec![Vec4::W, Quat::from_rotation_z(120f32.to_radians()).into()];
    let at_a_quarter = moved(Property::Rotation, Interpolation::Linear, keys, 1.5);
    assert!(at_a_quarter.abs_diff_eq(Vec3::new(0.866, 0.5, 0.0), 0.01), "{at_a_quarter}");
}
