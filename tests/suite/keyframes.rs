//! A file's own keyframes give the poses that a config would otherwise spell out.

use crate::gltf::Gltf;
use crate::support::*;
use serde_json::json;

/// A `Post` and a `Leaf`, under `Root`. Over one second, `Slide` moves the leaf 2 along X, `Lift` the post 1 up, and
/// `Travel` the root 4 along Z and 1 up.
fn gate() -> Gltf {
    let mut gltf = Gltf::new();
    let positions = gltf.floats("VEC3", &[0., 0., 0., 0., 1., 0., 0., 0., 0.5]);
    gltf.json["meshes"] = json!([{"primitives": [{"attributes": {"POSITION": positions}, "material": 0}]}]);
    gltf.json["materials"] = json!([{"name": "NoAO", "doubleSided": true}]);
    gltf.json["nodes"] = json!([
        {"name": "Root", "children": [1, 2]},
        {"name": "Post", "mesh": 0, "translation": [0, 0, -1]},
        {"name": "Leaf", "mesh": 0},
    ]);
    let times = gltf.floats("SCALAR", &[0.0, 1.0]);
    let moves = [
        ("Slide", 2, [0., 0., 0., 2., 0., 0.]),
        ("Lift", 1, [0., 0., -1., 0., 1., -1.]),
        ("Travel", 0, [0., 0., 0., 0., 1., 4.]),
    ];
    gltf.json["animations"] = json!([]);
    for (name, node, places) in moves {
        let sampler = json!({"input": times, "output": gltf.floats("VEC3", &places)});
        let channel = json!({"sampler": 0, "target": {"node": node, "path": "translation"}});
        gltf.push("animations", json!({"name": name, "samplers": [sampler], "channels": [channel]}));
    }
    gltf
}

fn project() -> Project {
    let project = Project::new();
    project.write("a.glb", gate().glb());
    project
}

const WHOLE: &str = "meshes: a.glb\nlights: {type: hemi, direction: [1, 1, 0], strength: 1}";
const IN_PARTS: &str =
    "meshes: {post: a.glb#Post, leaf: a.glb#Leaf}\nlights: {type: hemi, direction: [1, 1, 0], strength: 1}";

fn places(axis: usize, values: &[f32]) -> String {
    format!(
        "{:?}",
        Vec::from_iter(values.iter().map(|&value| [0, 1, 2].map(|each| if each == axis { value } else { 0.0 })))
    )
}

/// The post, and the leaf at each of these places along X.
fn sliding(xs: &[f32]) -> String {
    format!("[{{mesh: post}}, {{mesh: leaf, position: {}}}]", places(0, xs))
}

#[track_caller]
fn assert_same(kind: &str, played: &str, spelt_out: &str) {
    let project = project();
    let (_, expected) = project.object(&format!("{kind}\n{IN_PARTS}\n{spelt_out}"));
    let (_, found) = project.object(&format!("{kind}\n{WHOLE}\n{played}"));
    assert!(found == expected, "{played}");
}

#[test]
fn scenery_loops_a_clip_and_a_door_plays_it_to_the_end() {
    let cases: [(&str, &str, &[f32]); 6] = [
        ("kind: small_scenery", "frames: 4", &[0.0, 0.5, 1.0, 1.5]),
        ("kind: small_scenery", "frames: 2, loop: false", &[0.0, 2.0]),
        ("kind: small_scenery", "at: [24, 6]", &[2.0, 0.5]),
        ("kind: small_scenery", "range: [12, 24], frames: 2", &[1.0, 1.5]),
        ("kind: wall", "", &[0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75]),
        ("kind: wall\nis_door: true", "", &[0.0, 0.5, 1.0, 1.5, 2.0]),
    ];
    for (kind, keys, xs) in cases {
        assert_same(kind, &format!("animation: {{clip: Slide, {keys}}}"), &format!("model: {}", sliding(xs)));
    }
}

#[test]
fn several_clips_play_at_once_and_a_frame_is_a_still() {
    let both =
        "model: [{mesh: post, position: [[0, 0, 0], [0, 0.5, 0]]}, {mesh: leaf, position: [[0, 0, 0], [1, 0, 0]]}]";
    assert_same("kind: small_scenery", "animation: {clip: [Slide, Lift], frames: 2}", both);
    assert_same("kind: small_scenery", "model: {mesh_index: 0, animation: {clip: [Slide, Lift], frames: 2}}", both);

    let project = project();
    let (_, scene) = project.object("kind: small_scenery\nmeshes: a.glb\nanimation: {clip: scene, at: [12, 0]}");
    let (_, still) = project.object("kind: small_scenery\nmeshes: {file: a.glb, frame: 12}");
    assert!(scene[4..8] == still[..4]);
}

#[test]
fn nodes_are_shown_and_hidden_by_name() {
    let mut gltf = gate();
    gltf.json["nodes"][2]["extensions"] = json!({"KHR_node_visibility": {"visible": false}});
    let project = project();
    project.write("b.glb", gltf.glb()).run(&["check", "b.glb"]).ok().says(&[
        "Root, Post\n",
        "hidden     Leaf",
        "Slide, Lift, Travel",
        "Slide: moves Leaf in frames 0 to 24\n",
    ]);
    let with = |mesh: &str| project.object(&format!("kind: small_scenery\nmeshes: {mesh}")).1;
    assert!(with("{file: b.glb, show: Root}") == with("a.glb"));
    assert!(with("{file: a.glb, show: Root, hide: Leaf}") == with("b.glb"));
    project.write("c.yaml", "meshes: {file: a.glb, hide: Laef}").render("c.yaml").refused(&["did you mean `Leaf`"]);
}

#[test]
fn a_ride_takes_as_many_poses_as_the_game_needs() {
    let kind = "kind: ride\ndescription: a\nride_type: merry_go_round\nseats: 2";
    let xs: Vec<f32> = (0..32).map(|step| step as f32 / 16.0).collect();
    assert_same(kind, "animation: {clip: Slide}", &format!("animation: {{frames: [{}]}}", sliding(&xs)));
}

#[test]
fn a_car_plays_one_clip_as_its_restraint_and_another_as_it_runs() {
    let kind = "kind: vehicle\ndescription: a\ncapacity: a\nride_type: looping_rc\nsprites: flat\nmin_cars_per_train: 1\n\
        max_cars_per_train: 1\nrunning_sound: steel\nsecondary_sound: none\ndefault_colors: [black]";
    let car =
        |keys: &str| format!("vehicles: {{mass: 1, spacing: 3, draw_order: 1, flags: restraint_animation, {keys}}}");
    let played = "animation: {type: simple, clip: Lift, frames: 2}, model: {mesh_index: 0, animation: {clip: Slide, range: [0, 18]}}";
    let spelt_out = format!(
        "animation: {{type: simple}}, model: [{{mesh: post, animate: {{position: {}}}}}, {{mesh: leaf, position: {}}}]",
        places(1, &[0.0, 0.5]),
        places(0, &[0.0, 0.5, 1.0, 1.5]),
    );
    let project = project();
    let (_, expected) = project.object(&format!("{kind}\n{IN_PARTS}\n{}", car(&spelt_out)));
    let (_, found) = project.object(&format!("{kind}\n{WHOLE}\n{}", car(played)));
    let outlines = |sprites: &[x7gpu::Sprite]| Vec::from_iter(sprites.iter().map(x7gpu::Sprite::rect));
    assert_eq!(outlines(&found), outlines(&expected));
}

fn atlas(project: &Project, meshes: &str, clip: &str) -> Vec<u8> {
    let config = format!("kind: sheet\n{meshes}\ndirections: 2\nclips: {{a: {{frames: 2, {clip}}}}}");
    let run = project.write("s.yaml", config).render("s.yaml").ok();
    assert!(!run.err.contains("warning"), "{}", run.err);
    image::open(project.path("out/s/atlas.png")).unwrap().into_bytes()
}

#[test]
fn a_sheet_holds_its_root_in_place_but_lets_it_rise() {
    let project = project();
    let rising =
        "model: [{mesh: post, position: [[0, 0, 0], [0, 0.5, 0]]}, {mesh: leaf, position: [[0, 0, 0], [1, 0.5, 0]]}]";
    assert!(atlas(&project, WHOLE, "animation: [Travel, Slide], in_place: true") == atlas(&project, IN_PARTS, rising));
    // A part that moves by itself is no root.
    assert!(atlas(&project, WHOLE, "animation: Slide, in_place: true") == atlas(&project, WHOLE, "animation: Slide"));
}

#[test]
fn a_sheet_takes_a_clip_from_a_file_with_no_mesh_and_its_nodes_in_another_order() {
    let mut still = gate();
    still.json["animations"] = json!([]);
    let mut moves = gate();
    moves.json["nodes"] = json!([{"name": "Other"}, {"name": "Leaf"}]);
    moves.json["animations"] = json!([moves.json["animations"][0]]);
    moves.json["animations"][0]["channels"][0]["target"]["node"] = json!(1);
    let project = project();
    let expected = atlas(&project, WHOLE, "animation: Slide");
    project.write("a.glb", still.glb()).write("moves.glb", moves.glb());
    assert!(atlas(&project, WHOLE, "file: moves.glb, animation: Slide") == expected);
    assert!(atlas(&project, WHOLE, "file: moves.glb") == expected);

    moves.json["nodes"][1]["name"] = json!("Wing");
    project.write("moves.glb", moves.glb()).render("s.yaml").refused(&["clips.a.file", "bones that it moves"]);
}

#[test]
fn a_clip_that_cannot_be_played_is_explained() {
    let cases = [
        ("animation: {clip: Slid}", "did you mean `Slide`"),
        ("animation: {frames: 4}", "this goes with a `clip`"),
        ("animation: {clip: Slide, frames: 0}", "1 to 10000 poses"),
        ("animation: {clip: Slide, frames: [{mesh_index: 0}]}", "how many poses to take"),
        ("model: {mesh_index: [0, -1], animation: {clip: Slide}}", "changes its mesh cannot play"),
        ("meshes: model.obj\nanimation: {clip: scene}", "use a glTF or .blend file that has keyframes"),
    ];
    let project = project();
    let config = |keys: &str| format!("<<: {{kind: small_scenery, id: a, name: a, meshes: a.glb}}\n{keys}");
    for (keys, words) in cases {
        project.write("a.yaml", config(keys)).render("a.yaml").refused(&[words]);
    }
    let run = project.write("a.yaml", config("meshes: a.glb#Post\nanimation: {clip: Slide}")).render("a.yaml");
    run.ok().says(&["nothing that is placed moves"]);
}

#[test]
fn poses_that_differ_only_by_rounding_are_warned_of() {
    let mut gltf = gate();
    let output = gltf.floats("VEC3", &[0., 0., 0., 1e-6, 0., 0.]);
    gltf.json["animations"][0]["samplers"][0]["output"] = json!(output);
    let project = Project::new();
    project.write("a.glb", gltf.glb());
    for keys in
        ["kind: small_scenery\nid: a\nname: a\nanimation: {clip: Slide}", "kind: sheet\nclips: {a: {animation: Slide}}"]
    {
        project.write("a.yaml", format!("meshes: a.glb\n{keys}"));
        project.run(&["check", "a.yaml"]).ok().says(&["all its poses are the same"]);
    }
}

#[test]
fn showing_a_node_of_no_size_is_explained() {
    let mut gltf = gate();
    gltf.json["nodes"][2] = json!({"name": "Hinge", "scale": [0, 0, 0], "children": [3]});
    gltf.push("nodes", json!({"name": "Leaf", "mesh": 0}));
    let project = Project::new();
    project.write("a.glb", gltf.glb()).write("a.yaml", "meshes: {file: a.glb, show: Leaf}");
    project.run(&["check", "a.yaml"]).ok().says(&["`Leaf` is shown but has no size", "`Hinge` is scaled to zero"]);
}
