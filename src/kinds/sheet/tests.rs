use super::order::{Conflict, LayerOrder, order_layers};
use crate::kinds::config_schema;
use crate::kinds::testing::{marker, plan_with};
use crate::picture::{Bitmap, Rect};
use crate::plan::KindPlan;
use crate::scene::{Frame, Pixel, Pose, Style, Transform};
use glam::{Vec3, vec3};
use serde_json::{Value, json};

/// A sheet of two meshes, whose materials are `First` and `Second`.
#[track_caller]
fn plan(keys: &str) -> KindPlan {
    let yaml = format!("{{kind: sheet, meshes: [a.obj, b.obj], {keys}}}");
    let planned = plan_with(&yaml, vec![marker("First"), marker("Second")]);
    assert_eq!(planned.problems, "");
    planned.plan.unwrap()
}

fn problems(keys: &str) -> String {
    plan_with(&format!("{{kind: sheet, meshes: a.obj, {keys}}}"), vec![marker("")]).problems
}

fn materials(scene: &Pose) -> Vec<&str> {
    scene.iter().map(|instance| instance.mesh.materials()[0].name.as_str()).collect()
}

/// Checks where each shot puts a point of the author's space.
#[track_caller]
fn assert_projections(keys: &str, point: Vec3, expected: &[[f32; 3]]) {
    let shots = plan(&format!("pixels_per_unit: 10, {keys}")).shots.shots;
    assert_eq!(shots.len(), expected.len());
    for (shot, &expected) in shots.iter().zip(expected) {
        let found = shot.camera.project(Transform::MIRROR_Z.apply(point));
        assert!(found.abs_diff_eq(expected.into(), 0.01), "{found} is not {expected:?}");
    }
}

#[test]
fn the_camera_goes_counter_clockwise_from_x() {
    // +X points at the first camera, and to the left of the second, which is on −Z.
    let round = [[0.0, 5.0, -8.66], [-10.0, 0.0, 0.0], [0.0, -5.0, 8.66], [10.0, 0.0, 0.0]];
    assert_projections("directions: 4", Vec3::X, &round);
    let level = "directions: 1, direction_offset: 90, elevation: 0";
    assert_projections(level, vec3(0.0, 2.0, -1.0), &[[0.0, -20.0, -10.0]]);
    let from_above = "views: {direction: 0, elevation: 90}, target: [1, 0, 1], scales: [1, 0.5]";
    assert_projections(from_above, vec3(2.0, 1.0, 0.0), &[[10.0, 10.0, -10.0], [5.0, 5.0, -5.0]]);
    assert_projections("directions: 1, rotation: [90, 0, 0]", Vec3::X, &[[10.0, 0.0, 0.0]]);
}

#[test]
fn a_mesh_is_replaced_and_then_left_out_as_the_scale_falls() {
    let lod = "[{mesh_index: 0, below: 0.3}, {mesh_index: 0, below: 1, replace_with: 1}]";
    let scenes = plan(&format!("directions: 1, scales: [1, 0.5, 0.25], lod: {lod}")).shots.scenes;
    assert_eq!(scenes.iter().map(materials).collect::<Vec<_>>(), [vec!["First"], vec!["Second"], vec![]]);
}

#[test]
fn an_image_is_made_from_the_shots_of_its_layer_and_frame() {
    let model = "[{mesh_index: 0}, {mesh_index: 1, position: [[0, 0, 0], [0, 1, 0], [0, 2, 0]]}]";
    let plan = plan(&format!("directions: 2, model: {model}, parts: {{still: {{mesh_index: 0}}}}"));
    assert_eq!(plan.assembly.count(), 12);

    // The second view's images are 6 to 8 for `still`, and 9 to 11 for `rest`.
    let shots: Vec<_> = plan.assembly.shots_of(10).into_iter().map(|shot| plan.shots.shot(shot)).collect();
    assert_eq!(shots.iter().map(|shot| shot.style).collect::<Vec<_>>(), [Style::Smooth, Style::Geometry]);
    for shot in shots {
        let scene = &plan.shots.scenes[shot.scene.0];
        assert_eq!(materials(scene), ["Second"]);
        assert_eq!(scene[0].transform.position, Vec3::Y);
        assert_ne!(shot.camera, plan.shots.shots[0].camera);
    }
}

#[test]
fn keys_with_no_effect_are_warned_of() {
    let cases = [
        ("authors: me", "authors: this has no effect on a sheet;"),
        ("dither: none", "dither: this has no effect on a sheet in true colour"),
        ("pixels_per_unit: 8, units_per_tile: 2", "units_per_tile: this has no effect"),
        ("elevation: 9, views: {direction: 0, elevation: 5}", "elevation: this has no effect"),
        ("model: {mesh_index: 0}, clips: {a: {model: {mesh_index: 0}}}", "model: this has no effect"),
        ("parts: {arm: null}", "parts.arm: this selects nothing"),
    ];
    for (keys, expected) in cases {
        let said = problems(keys);
        assert!(said.starts_with("Warning"), "{keys}: {said}");
        assert!(said.contains(expected), "{keys}: {said}");
    }
    assert_eq!(problems("name: a, palette: game, dither: none, units_per_tile: 2, elevation: 9"), "");
}

#[test]
fn the_schema_allows_a_clip_with_no_keys() {
    let schema: Value = serde_json::from_str(&config_schema()).unwrap();
    let clip = &schema["definitions"]["sheet"]["properties"]["clips"]["additionalProperties"];
    assert_eq!(clip["anyOf"], json!([{ "$ref": "#/definitions/ClipKeys" }, { "type": "null" }]));
}

/// A row of pixels from `x`, at these depths. At depth 0 there is none.
fn layer(x: i32, depths: &[f32]) -> Bitmap {
    let pixels = depths.iter().map(|&depth| Pixel { colour: Vec3::Z * depth, info: u32::from(depth != 0.0) }).collect();
    Frame { rect: Rect { x, y: 0, width: depths.len(), height: 1 }, pixels }.compact()
}

#[test]
fn layers_go_by_their_overlap() {
    // The first is nearer on the whole, but behind where they meet.
    let order = order_layers(&[layer(0, &[1.0, 1.0, 9.0]), layer(2, &[5.0, 5.0])]);
    assert_eq!(order, LayerOrder { back_to_front: vec![0, 1], conflicts: vec![] });
}

#[test]
fn layers_that_cross_go_by_the_larger_part() {
    let slanted = layer(0, &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 9.0, 9.0, 9.0, 9.0]);
    let order = order_layers(&[slanted, layer(0, &[5.0; 10])]);
    assert_eq!(order.back_to_front, [1, 0]);
    assert_eq!(order.conflicts, [Conflict::Crossing { layers: [0, 1], wrong_share: 0.4 }]);
}

#[test]
fn a_cycle_goes_by_the_median() {
    let order = order_layers(&[layer(0, &[1.0, 7.0, 0.0]), layer(1, &[1.0, 8.0]), layer(0, &[9.0, 0.0, 1.0])]);
    assert_eq!(order.back_to_front, [2, 1, 0]);
    assert_eq!(order.conflicts, [Conflict::Cycle { layers: [0, 1] }]);
}
