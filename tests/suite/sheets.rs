use crate::gltf::Gltf;
use crate::support::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

type Pixels = BTreeMap<(i64, i64), [u8; 4]>;

/// Seen level from +X, so that a point (x, y, z) lands on (−10 z, −10 y).
fn sheet(project: &Project, keys: &str) -> (Value, Run) {
    let run = project
        .write(
            "a.yaml",
            format!("<<: {{kind: sheet, meshes: model.obj, directions: 1, elevation: 0, pixels_per_unit: 10}}\n{keys}"),
        )
        .render("a.yaml")
        .ok();
    (project.json("out/a/atlas.json"), run)
}

/// A frame's drawn pixels by their place from its pivot, as a game engine would work them out.
fn pixels(project: &Project, atlas: &Value, name: &str, pass: &str) -> Pixels {
    let file = if pass.is_empty() { &atlas["meta"]["image"] } else { &atlas["meta"]["passes"][pass] };
    let (picture, frame) =
        (image::open(project.path("out/a").join(file.as_str().unwrap())).unwrap().into_rgba8(), &atlas["frames"][name]);
    let get = |object: &str, key: &str| frame[object][key].as_f64().unwrap_or_else(|| panic!("no {name}"));
    let corner = [("x", "w"), ("y", "h")].map(|(axis, side)| {
        (get("spriteSourceSize", axis) - get("pivot", axis) * get("sourceSize", side)).round() as i64
    });
    let [left, top, width, height] = ["x", "y", "w", "h"].map(|key| get("frame", key) as u32);
    let all = (0..width)
        .flat_map(|x| (0..height).map(move |y| (x, y)))
        .map(|(x, y)| ((corner[0] + i64::from(x), corner[1] + i64::from(y)), picture[(left + x, top + y)].0));
    all.filter(|pixel| pixel.1[3] > 0).collect()
}

fn top(pixels: &Pixels) -> i64 {
    pixels.keys().map(|place| place.1).min().unwrap()
}

#[test]
fn alpha_is_coverage_and_the_passes_hold_depth_and_normals() {
    let project = Project::new();
    // A ramp that rises away from the camera at 45 degrees, and is 10.5 pixels wide.
    project.write("model.obj", "v 1 0 0\nv 1 0 -1.05\nv -1 2 -1.05\nv -1 2 0\nf 1 2 3 4");
    let atlas = sheet(&project, "passes: [depth, normal]").0;
    let [colour, depth, normal] = ["", "depth", "normal"].map(|pass| pixels(&project, &atlas, "default/0/0", pass));
    assert_eq!((colour.len(), colour[&(0, -1)][3], colour[&(10, -20)][3]), (220, 255, 128));
    assert!(
        colour.keys().eq(depth.keys()) && normal.values().all(|pixel| pixel[0].abs_diff(128) <= 1 && pixel[1] == 218)
    );
    assert_eq!([-1, -11, -20].map(|y| depth[&(3, y)][0]), [0, 134, 255]);
    // Each pixel has its nearest sample's depth, an eighth of a pixel inside it.
    let range = ["near", "far"].map(|end| atlas["frames"]["default/0/0"]["depth"][end].as_f64().unwrap());
    assert!((range[0] + 0.9875).abs() < 1e-3 && (range[1] - 0.9125).abs() < 1e-3, "{range:?}");
}

#[test]
fn a_skinned_clip_is_sampled_as_a_loop_or_to_its_end() {
    let mut gltf = Gltf::new();
    let positions = gltf.floats("VEC3", &[0., 0., 0., 0., 0., -1., 0., 1., 0., 0., 1., -1.]);
    let (joints, weights) = (
        gltf.floats("VEC4", &[0., 1., 0., 0.].repeat(4)),
        gltf.floats("VEC4", &[[1., 0., 0., 0.].repeat(2), [0.5, 0.5, 0., 0.].repeat(2)].concat()),
    );
    let rest = |y: f32| glam::Mat4::from_translation(glam::Vec3::Y * -y).to_cols_array();
    let unbind = gltf.floats("MAT4", &[rest(0.0), rest(1.0)].concat());
    let (times, places) = (gltf.floats("SCALAR", &[1., 3.]), gltf.floats("VEC3", &[0., 1., 0., 0., 3.4, 0.]));
    gltf.json["meshes"] = json!([{"primitives": [{"mode": 5, "attributes": {"POSITION": positions, "JOINTS_0": joints, "WEIGHTS_0": weights}}]}]);
    gltf.json["nodes"] =
        json!([{"mesh": 0, "skin": 0, "translation": [0, 50, 0]}, {"children": [2]}, {"translation": [0, 1, 0]}]);
    gltf.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": unbind}]);
    gltf.json["animations"] = json!([{"name": "Grow", "samplers": [{"input": times, "output": places}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}]);

    let project = Project::new();
    let clips = "clips: {round: {animation: Grow, frames: 4, fps: 8}, once: {animation: Grow, fps: 1.5, loop: false}, rest: {}}";
    let atlas = sheet(project.write("a.glb", gltf.glb()), &format!("meshes: a.glb\n{clips}")).0;
    let tops = |clip: &str| {
        atlas["animations"][format!("{clip}/0")]
            .as_array()
            .unwrap()
            .iter()
            .map(|name| top(&pixels(&project, &atlas, name.as_str().unwrap(), "")))
            .collect::<Vec<_>>()
    };
    // The upper edge goes half as far as its joint.
    assert_eq!(
        [tops("round"), tops("once"), tops("rest")],
        [vec![-10, -13, -16, -19], vec![-10, -14, -18, -22], vec![-10]]
    );
    assert_eq!(
        (&atlas["frames"]["round/0/1"]["duration"], &atlas["frames"]["round/0/0"]["frame"]),
        (&json!(125), &atlas["frames"]["rest/0/0"]["frame"])
    );
    project
        .write("a.yaml", "{kind: sheet, meshes: a.glb, clips: {a: {animation: grow}}}")
        .render("a.yaml")
        .refused(&["did you mean `Grow`"]);
}

#[test]
fn layers_stacked_in_their_order_are_the_whole_model() {
    let project = Project::new();
    let robot = format!(
        "meshes: '{}'\ndirections: 6\nelevation: 30\npixels_per_unit: 24\npalette: game\npasses: depth\nclips: {{walk: {{animation: Walk, frames: 3}}}}",
        asset("robot/robot.glb")
    );
    let names: Vec<(usize, usize)> = (0..18).map(|index| (index / 3, index % 3)).collect();
    let atlas = sheet(&project, &robot).0;
    let wholes: Vec<Pixels> =
        names.iter().map(|(view, frame)| pixels(&project, &atlas, &format!("walk/{view}/{frame}"), "")).collect();

    let atlas =
        sheet(&project, &format!("{robot}\nparts: {{left: Arm.L, right: {{nodes: Arm.R}}, legs: {{prefix: Leg}}}}")).0;
    assert_eq!(atlas["meta"]["parts"], json!(["left", "right", "legs", "rest"]));
    let order = |view: usize, frame: usize| {
        atlas["meta"]["layerOrder"][format!("walk/{view}")][frame]
            .as_array()
            .unwrap()
            .iter()
            .map(|part| part.as_str().unwrap())
    };
    for (&(view, frame), whole) in names.iter().zip(wholes) {
        let stacked: Pixels = order(view, frame)
            .flat_map(|part| pixels(&project, &atlas, &format!("walk/{part}/{view}/{frame}"), ""))
            .collect();
        assert!(stacked.keys().eq(whole.keys()), "{view}, {frame}");
    }
    // The left arm is on −Z, which the second camera is near, and the fifth far from.
    let turn = |view, part| order(view, 0).position(|own| own == part);
    assert!(turn(1, "left") > turn(1, "rest") && turn(4, "left") < turn(4, "rest"));
}

#[test]
fn layers_that_cross_are_named() {
    let project = Project::new();
    project
        .write("model.obj", cuboid([-0.05, 0.0, -1.0], [0.05, 1.0, 1.0], "Plain"))
        .write("blade.obj", cuboid([-0.05, 0.0, -1.0], [0.05, 1.0, 1.0], "Plain"));
    let model =
        "[{mesh_index: 0}, {mesh_index: 1, position: [[1, 0, 0], [0, 0, 0]], orientation: [[0, 0, 0], [30, 0, 0]]}]";
    let (atlas, run) = sheet(
        &project,
        &format!(
            "meshes: [model.obj, blade.obj]\nclips: {{cut: {{model: {model}}}}}\nparts: {{blade: {{mesh_index: 1}}, wall: {{mesh_index: 0}}}}"
        ),
    );
    assert_eq!(atlas["meta"]["layerOrder"]["cut/0"][0], json!(["wall", "blade"]));
    assert!(!run.says(&["clip cut, direction 0, frame 1: `blade` and `wall` cross"]).err.contains("frame 0"));
}

#[test]
fn every_form_of_palette_gives_the_same_indexed_pictures() {
    let project = Project::new();
    project
        .write("hex.json", r##"["#FF00FF", "#000000", "#AA5533", "#ffeedd"]"##)
        .write("bits.json", r#"[3855, "0000", "0x0A53", 4077]"#);
    project.write(
        "gimp.gpl",
        "GIMP Palette\r\nName: a\r\n#\r\n255 0 255\tClear\r\n  0 0 0\r\n170 85 51 Brown\r\n255 238 221\r\n",
    );
    project.write_png(
        "in.png",
        &x7gpu::RgbaImage::from_fn(3, 1, |x, _| {
            [[255, 0, 255, 255], [165, 90, 50, 255], [9, 9, 9, 0]][x as usize].into()
        }),
    );
    project.run(&["convert", "in.png", "-o", "made.png", "--palette", "hex.json", "--dither", "none"]).ok();
    let made = image::open(project.path("made.png")).unwrap().into_rgba8();
    assert_eq!((made[(0, 0)][3], made[(1, 0)].0, made[(2, 0)][3]), (255, [170, 85, 51, 255], 0));

    let pages = ["hex.json", "bits.json", "gimp.gpl", "made.png"].map(|file| {
        let atlas = sheet(&project, &format!("palette: {file}")).0;
        assert!(
            pixels(&project, &atlas, "default/0/0", "")
                .values()
                .all(|pixel| [0, 170, 255].contains(&pixel[0]) && pixel[1] != 0 || pixel[0] == 0)
        );
        project.read("out/a/atlas.png")
    });
    assert!(pages.iter().all(|page| *page == pages[0] && page[25] == 3));
    project
        .write("hex.json", r#"["red"]"#)
        .run(&["convert", "in.png", "-o", "x.png", "--palette", "hex.json"])
        .refused(&["hex.json", "entry 0"]);
}

#[test]
fn pages_hold_whole_animations_and_tags_render_nothing() {
    let project = Project::new();
    let keys = "directions: 6\nelevation: 30\npage_size: 48\nmodel: {mesh_index: 0, swing: {frames: 4}}";
    let first = sheet(&project, keys).0;
    let more = first["meta"]["related_multi_packs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|name| project.json(&format!("out/a/{}", name.as_str().unwrap())));
    let pages: Vec<Value> = more.chain([first.clone()]).collect();
    let animations: Vec<_> = pages
        .iter()
        .flat_map(|page| page["animations"].as_object().unwrap().values().map(move |frames| (page, frames)))
        .collect();
    assert!(pages.len() > 1 && animations.len() == 6);
    assert!(animations.iter().all(|(page, frames)| {
        frames.as_array().unwrap().iter().all(|name| pixels(&project, page, name.as_str().unwrap(), "").len() > 50)
    }));

    sheet(&project, keys).1.says(&["up to date"]);
    let tagged = format!("{keys}\ntags: {{team: red}}");
    let (atlas, run) = sheet(&project, &tagged);
    assert!(
        atlas["meta"]["tags"]["team"] == "red"
            && atlas["frames"] == first["frames"]
            && !run.says(&["repacked"]).err.contains("backend")
    );
    let repacked = project.read("out/a/atlas.json");
    std::fs::remove_file(project.path("out/a/atlas-1.png")).unwrap();
    sheet(&project, &tagged).1.says(&["rendered"]);
    assert_eq!(project.read("out/a/atlas.json"), repacked);
}

#[test]
fn a_mesh_listed_twice_can_be_two_parts() {
    let project = Project::new();
    let model = "model: [{mesh_index: 0}, {mesh_index: 1, position: [0, 0, 2]}]";
    let parts = "parts: {left: {mesh_index: 0}, right: {mesh_index: 1}}";
    project
        .write("a.yaml", format!("kind: sheet\nmeshes: [model.obj, model.obj]\npixels_per_unit: 10\n{model}\n{parts}"));
    project.render("a.yaml").ok();
    let frames = &project.json("out/a/atlas.json")["frames"];
    // The box is 0.7 units across.
    for part in ["left", "right"] {
        assert_eq!(frames[format!("default/{part}/0/0")]["frame"]["w"], 7);
    }
}

#[test]
fn clips_that_place_too_much_are_refused() {
    let project = Project::new();
    let clips: String = (0..300).map(|index| format!("  c{index}: {{}}\n")).collect();
    let model = "model: {mesh_index: 0, spin: {frames: 10000}}";
    project.write("a.yaml", format!("kind: sheet\nmeshes: model.obj\n{model}\nclips:\n{clips}"));
    project.render("a.yaml").refused(&["meshes in all"]);
}
