use crate::gltf::Gltf;
use crate::support::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Drawn pixels by their place from the pivot.
type Pixels = BTreeMap<(i64, i64), [u8; 4]>;

/// Where a PNG says what its pixels are, and what it says if they are indices.
const PNG_COLOUR_TYPE: usize = 25;
const PNG_INDEXED: u8 = 3;

/// A rendered sheet. Its pictures are read from the project, so only the latest can be looked at.
struct Sheet<'a> {
    project: &'a Project,
    atlas: Value,
    run: Run,
}

impl<'a> Sheet<'a> {
    /// Unless `keys` say otherwise it is seen level from +X, so that a point (x, y, z) lands on (−10 z, −10 y).
    #[track_caller]
    fn render(project: &'a Project, keys: &str) -> Self {
        let defaults = "{kind: sheet, meshes: model.obj, directions: 1, elevation: 0, pixels_per_unit: 10}";
        let run = project.write("a.yaml", format!("<<: {defaults}\n{keys}")).render("a.yaml").ok();
        Self { project, atlas: project.json("out/a/atlas.json"), run }
    }

    fn colour(&self, frame: &str) -> Pixels {
        self.cut_out(&self.atlas["meta"]["image"], &self.atlas["frames"][frame])
    }

    fn pass(&self, pass: &str, frame: &str) -> Pixels {
        self.cut_out(&self.atlas["meta"]["passes"][pass], &self.atlas["frames"][frame])
    }

    /// Places a frame's pixels as a game engine would.
    fn cut_out(&self, file: &Value, frame: &Value) -> Pixels {
        let page = image::open(self.project.path("out/a").join(file.as_str().unwrap())).unwrap().into_rgba8();
        let number = |object: &str, key: &str| frame[object][key].as_f64().expect("the atlas has the frame");
        let from_pivot = |axis, side| {
            (number("spriteSourceSize", axis) - number("pivot", axis) * number("sourceSize", side)).round() as i64
        };
        let [left, top, width, height] = ["x", "y", "w", "h"].map(|key| number("frame", key) as u32);
        let mut pixels = Pixels::new();
        for y in 0..height {
            for x in 0..width {
                let pixel = page[(left + x, top + y)].0;
                if pixel[3] > 0 {
                    pixels.insert((from_pivot("x", "w") + i64::from(x), from_pivot("y", "h") + i64::from(y)), pixel);
                }
            }
        }
        pixels
    }

    /// The parts from back to front.
    fn layer_order(&self, sequence: &str, frame: usize) -> Vec<&str> {
        texts(&self.atlas["meta"]["layerOrder"][sequence][frame])
    }
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

#[test]
fn alpha_is_coverage_and_the_passes_hold_depth_and_normals() {
    let project = Project::new();
    // A ramp that rises away from the camera at 45 degrees, and is 10.5 pixels wide.
    project.write("model.obj", "v 1 0 0\nv 1 0 -1.05\nv -1 2 -1.05\nv -1 2 0\nf 1 2 3 4");
    let sheet = Sheet::render(&project, "passes: [depth, normal]");
    let colour = sheet.colour("default/0/0");
    assert_eq!(colour.len(), 220);
    assert_eq!(colour[&(0, -1)][3], 255);
    assert_eq!(colour[&(10, -20)][3], 128);

    let normal = sheet.pass("normal", "default/0/0");
    assert!(colour.keys().eq(normal.keys()));
    for &[right, up, ..] in normal.values() {
        assert!(right.abs_diff(128) <= 1, "{right}");
        assert_eq!(up, 218);
    }

    let depth = sheet.pass("depth", "default/0/0");
    assert!(colour.keys().eq(depth.keys()));
    assert_eq!([-1, -11, -20].map(|y| depth[&(3, y)][0]), [0, 134, 255]);
    // Each pixel has its nearest sample's depth, an eighth of a pixel inside it.
    for (end, expected) in [("near", -0.9875), ("far", 0.9125)] {
        let found = sheet.atlas["frames"]["default/0/0"]["depth"][end].as_f64().unwrap();
        assert!((found - expected).abs() < 1e-3, "{end} is {found}");
    }
}

/// A square of side 1 whose upper edge is half pulled by a joint. In `Grow`, that rises by 2.4 in two seconds.
fn growing_square() -> Gltf {
    let mut gltf = Gltf::new();
    let positions = gltf.floats("VEC3", &[0., 0., 0., 0., 0., -1., 0., 1., 0., 0., 1., -1.]);
    let joints = gltf.floats("VEC4", &[0., 1., 0., 0.].repeat(4));
    let weights = gltf.floats("VEC4", &[[1., 0., 0., 0.].repeat(2), [0.5, 0.5, 0., 0.].repeat(2)].concat());
    let inverse_bind = |y: f32| glam::Mat4::from_translation(glam::Vec3::Y * -y).to_cols_array();
    let inverse_binds = gltf.floats("MAT4", &[inverse_bind(0.0), inverse_bind(1.0)].concat());
    let times = gltf.floats("SCALAR", &[1., 3.]);
    let places = gltf.floats("VEC3", &[0., 1., 0., 0., 3.4, 0.]);
    let attributes = json!({"POSITION": positions, "JOINTS_0": joints, "WEIGHTS_0": weights});
    gltf.json["meshes"] = json!([{"primitives": [{"mode": 5, "attributes": attributes}]}]);
    gltf.json["nodes"] =
        json!([{"mesh": 0, "skin": 0, "translation": [0, 50, 0]}, {"children": [2]}, {"translation": [0, 1, 0]}]);
    gltf.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": inverse_binds}]);
    gltf.json["animations"] = json!([{
        "name": "Grow",
        "samplers": [{"input": times, "output": places}],
        "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}],
    }]);
    gltf
}

#[test]
fn a_skinned_clip_is_sampled_as_a_loop_or_to_its_end() {
    let project = Project::new();
    project.write("a.glb", growing_square().glb());
    let clips =
        "{round: {animation: Grow, frames: 4, fps: 8}, once: {animation: Grow, fps: 1.5, loop: false}, rest: {}}";
    let sheet = Sheet::render(&project, &format!("meshes: a.glb\nclips: {clips}"));
    let top = |frame: &str| sheet.colour(frame).keys().map(|&(_, y)| y).min().unwrap();
    let tops = |animation: &str| Vec::from_iter(texts(&sheet.atlas["animations"][animation]).into_iter().map(top));
    // The upper edge goes half as far as its joint.
    assert_eq!(tops("round/0"), [-10, -13, -16, -19]);
    assert_eq!(tops("once/0"), [-10, -14, -18, -22]);
    assert_eq!(tops("rest/0"), [-10]);

    let frames = &sheet.atlas["frames"];
    assert_eq!(frames["round/0/1"]["duration"], 125);
    assert_eq!(frames["round/0/0"]["frame"], frames["rest/0/0"]["frame"], "equal frames are stored once");
    project.write("a.yaml", "{kind: sheet, meshes: a.glb, clips: {a: {animation: grow}}}");
    project.render("a.yaml").refused(&["did you mean `Grow`"]);
}

#[test]
fn layers_stacked_in_their_order_are_the_whole_model() {
    let project = Project::new();
    // Two walls of different colours, which overlap from either side. Their edges lie between pixels, and they take
    // no shadow or occlusion from each other, so a layer's pixels are exactly those of the whole.
    project.write("model.mtl", "newmtl Brown_NoAO\nKd 0.6 0.3 0.2\nnewmtl Blue_NoAO\nKd 0.1 0.3 0.9\n");
    project.write("near.obj", cuboid([1.0, 0.0, -1.0], [1.1, 1.0, 0.5], "Brown_NoAO"));
    project.write("far.obj", cuboid([-1.1, 0.5, -0.5], [-1.0, 1.5, 1.0], "Blue_NoAO"));
    let keys =
        "meshes: [near.obj, far.obj]\ndirections: 2\nlights: [{type: diffuse, direction: [1, 1, -1], strength: 1}]";
    let unlayered = Sheet::render(&project, keys);
    let wholes = [0, 1].map(|view| unlayered.colour(&format!("default/{view}/0")));

    let sheet = Sheet::render(&project, &format!("{keys}\nparts: {{brown: {{mesh_index: 0}}}}"));
    assert_eq!(sheet.layer_order("default/0", 0), ["rest", "brown"]);
    assert_eq!(sheet.layer_order("default/1", 0), ["brown", "rest"]);
    for (view, whole) in wholes.iter().enumerate() {
        let wrong_pixels = |order: &[&str]| {
            let layers = order.iter().map(|part| sheet.colour(&format!("default/{part}/{view}/0")));
            let stacked: Pixels = layers.flatten().collect();
            assert!(stacked.keys().eq(whole.keys()), "view {view}");
            stacked.iter().filter(|&(place, pixel)| whole[place] != *pixel).count()
        };
        let mut order = sheet.layer_order(&format!("default/{view}"), 0);
        assert_eq!(wrong_pixels(&order), 0, "view {view}");
        order.reverse();
        assert_eq!(wrong_pixels(&order), 10 * 5, "view {view}: the whole overlap");
    }
}

#[test]
fn a_rig_is_divided_by_its_nodes_with_nothing_lost() {
    let project = Project::new();
    let robot = format!(
        "meshes: '{}'\ndirections: 6\nelevation: 30\npixels_per_unit: 24\npalette: game\npasses: depth\n\
         clips: {{walk: {{animation: Walk, frames: 3}}}}",
        asset("robot/robot.glb")
    );
    let unlayered = Sheet::render(&project, &robot);
    let frames_of = |view| Vec::from_iter((0..3).map(|frame| unlayered.colour(&format!("walk/{view}/{frame}"))));
    let wholes: Vec<Vec<Pixels>> = (0..6).map(frames_of).collect();

    let parts = "parts: {left: Arm.L, right: {nodes: Arm.R}, legs: {prefix: Leg}}";
    let sheet = Sheet::render(&project, &format!("{robot}\n{parts}"));
    assert_eq!(sheet.atlas["meta"]["parts"], json!(["left", "right", "legs", "rest"]));
    for (view, frames) in wholes.iter().enumerate() {
        for (frame, whole) in frames.iter().enumerate() {
            let order = sheet.layer_order(&format!("walk/{view}"), frame);
            let layers = order.iter().map(|part| sheet.colour(&format!("walk/{part}/{view}/{frame}")));
            let stacked: Pixels = layers.flatten().collect();
            assert!(stacked.keys().eq(whole.keys()), "view {view}, frame {frame}");
        }
    }
    // The left arm is on −Z, which the second camera is near, and the fifth far from.
    let place = |sequence, part| sheet.layer_order(sequence, 0).iter().position(|&listed| listed == part).unwrap();
    assert!(place("walk/1", "left") > place("walk/1", "rest"));
    assert!(place("walk/4", "left") < place("walk/4", "rest"));
}

#[test]
fn layers_that_cross_are_named() {
    let project = Project::new();
    let wall = cuboid([-0.05, 0.0, -1.0], [0.05, 1.0, 1.0], "Plain");
    project.write("model.obj", &wall).write("blade.obj", &wall);
    let model =
        "[{mesh_index: 0}, {mesh_index: 1, position: [[1, 0, 0], [0, 0, 0]], orientation: [[0, 0, 0], [30, 0, 0]]}]";
    let parts = "{blade: {mesh_index: 1}, wall: {mesh_index: 0}}";
    let keys = format!("meshes: [model.obj, blade.obj]\nclips: {{cut: {{model: {model}}}}}\nparts: {parts}");
    let sheet = Sheet::render(&project, &keys);
    assert_eq!(sheet.layer_order("cut/0", 0), ["wall", "blade"]);
    let run = sheet.run.says(&["clip cut, direction 0, frame 1: `blade` and `wall` cross"]);
    assert!(!run.err.contains("frame 0"), "{}", run.err);
}

#[test]
fn every_form_of_palette_gives_the_same_indexed_pictures() {
    let project = Project::new();
    project.write("hex.json", r##"["#FF00FF", "#000000", "#AA5533", "#ffeedd"]"##);
    project.write("bits.json", r#"[3855, "0000", "0x0A53", 4077]"#);
    let gimp = "GIMP Palette\r\nName: a\r\n#\r\n255 0 255\tClear\r\n  0 0 0\r\n170 85 51 Brown\r\n255 238 221\r\n";
    project.write("gimp.gpl", gimp);
    let magenta_brown_clear = [[255, 0, 255, 255], [165, 90, 50, 255], [9, 9, 9, 0]];
    project.write_png("in.png", &x7gpu::RgbaImage::from_raw(3, 1, magenta_brown_clear.concat()).unwrap());
    project.run(&["convert", "in.png", "-o", "made.png", "--palette", "hex.json", "--dither", "none"]).ok();
    let made = image::open(project.path("made.png")).unwrap().into_rgba8();
    assert_eq!(made[(0, 0)][3], 255, "the transparent entry is never chosen for its colour");
    assert_eq!(made[(1, 0)].0, [170, 85, 51, 255]);
    assert_eq!(made[(2, 0)][3], 0);

    let entries = [[0, 0, 0, 255], [170, 85, 51, 255], [255, 238, 221, 255]];
    let mut pages = Vec::new();
    for file in ["hex.json", "bits.json", "gimp.gpl", "made.png"] {
        let pixels = Sheet::render(&project, &format!("palette: {file}")).colour("default/0/0");
        assert_eq!(pixels.len(), 7 * 10, "{file}");
        assert!(pixels.values().all(|pixel| entries.contains(pixel)), "{file}");
        pages.push(project.read("out/a/atlas.png"));
    }
    assert_eq!(pages[0][PNG_COLOUR_TYPE], PNG_INDEXED);
    assert!(pages.iter().all(|page| *page == pages[0]));

    project.write("hex.json", r#"["red"]"#);
    project.run(&["convert", "in.png", "-o", "x.png", "--palette", "hex.json"]).refused(&["hex.json", "entry 0"]);
}

const SEVERAL_PAGES: &str = "directions: 6\nelevation: 30\npage_size: 48\nmodel: {mesh_index: 0, swing: {frames: 4}}";

#[test]
fn pages_hold_whole_animations() {
    let project = Project::new();
    let sheet = Sheet::render(&project, SEVERAL_PAGES);
    let mut pages = vec![sheet.atlas.clone()];
    for name in texts(&sheet.atlas["meta"]["related_multi_packs"]) {
        pages.push(project.json(&format!("out/a/{name}")));
    }
    assert!(pages.len() > 1);

    let mut animations = 0;
    for page in &pages {
        for frames in page["animations"].as_object().unwrap().values() {
            animations += 1;
            for frame in texts(frames) {
                assert!(sheet.cut_out(&page["meta"]["image"], &page["frames"][frame]).len() > 50, "{frame}");
            }
        }
    }
    assert_eq!(animations, 6);
}

#[test]
fn changing_tags_renders_nothing() {
    let project = Project::new();
    let first = Sheet::render(&project, SEVERAL_PAGES);
    Sheet::render(&project, SEVERAL_PAGES).run.says(&["up to date"]);

    let keys = format!("{SEVERAL_PAGES}\ntags: {{team: red}}");
    let tagged = Sheet::render(&project, &keys);
    assert_eq!(tagged.atlas["meta"]["tags"]["team"], "red");
    assert_eq!(tagged.atlas["frames"], first.atlas["frames"]);
    let run = tagged.run.says(&["repacked"]);
    assert!(!run.err.contains("backend"), "{}", run.err);

    let repacked = project.read("out/a/atlas.json");
    std::fs::remove_file(project.path("out/a/atlas-1.png")).unwrap();
    Sheet::render(&project, &keys).run.says(&["rendered"]);
    assert_eq!(project.read("out/a/atlas.json"), repacked);
}

#[test]
fn every_name_counts_and_tags_are_copied_as_written() {
    let project = Project::new();
    let clips = "clips:\n  stand:\n  _fall: {}\n  run: {}";
    let tags = "tags: {_key: 3, owner: null, serial: 9007199254740995, weight: 2.0}";
    let sheet = Sheet::render(&project, &format!("{clips}\nparts: {{_all: {{mesh_index: 0}}}}\n{tags}"));
    let animations: Vec<&String> = sheet.atlas["animations"].as_object().unwrap().keys().collect();
    assert_eq!(animations, ["stand/_all/0", "_fall/_all/0", "run/_all/0"]);
    let text = String::from_utf8(project.read("out/a/atlas.json")).unwrap();
    assert!(text.contains(r#""tags":{"_key":3,"owner":null,"serial":9007199254740995,"weight":2.0}"#), "{text}");
}

#[test]
fn a_mesh_listed_twice_can_be_two_parts() {
    let project = Project::new();
    let model = "model: [{mesh_index: 0}, {mesh_index: 1, position: [0, 0, 2]}]";
    let parts = "parts: {left: {mesh_index: 0}, right: {mesh_index: 1}}";
    let sheet = Sheet::render(&project, &format!("meshes: [model.obj, model.obj]\n{model}\n{parts}"));
    // The box is 0.7 units across.
    for part in ["left", "right"] {
        assert_eq!(sheet.atlas["frames"][format!("default/{part}/0/0")]["frame"]["w"], 7);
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
