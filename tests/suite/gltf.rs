use crate::support::*;
use serde_json::{Value, json};
use x7gpu::scene::{Region, Wrap};
use x7gpu::{Mesh, Vec2, Vec3};

/// glTF's numbers for a component type and a wrapping mode.
const FLOAT: u32 = 5126;
const MIRRORED_REPEAT: u32 = 33648;
const GLB_HEADER_BYTES: usize = 12;

/// A glTF file being put together.
pub struct Gltf {
    pub json: Value,
    pub bytes: Vec<u8>,
}

impl Gltf {
    pub fn new() -> Self {
        Self { json: json!({"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}), bytes: Vec::new() }
    }

    /// Adds an accessor of floats, and returns its index.
    pub fn floats(&mut self, kind: &str, values: &[f32]) -> usize {
        let width = match kind {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => panic!("glTF has no type {kind}"),
        };
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let view = self.view(&bytes);
        let count = values.len() / width;
        self.push("accessors", json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": kind}))
    }

    /// Adds a buffer view, and returns its index.
    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()});
        self.bytes.extend(bytes);
        self.push("bufferViews", view)
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let items = self.json[list].as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    pub fn glb(&self) -> Vec<u8> {
        self.glb_with_text(&self.text())
    }

    /// The JSON of its GLB.
    fn text(&self) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.bytes.len()}]);
        json.to_string()
    }

    fn glb_with_text(&self, text: &str) -> Vec<u8> {
        let padded = format!("{text:0$}", text.len().next_multiple_of(4));
        let chunks = [chunk(b"JSON", padded.as_bytes()), chunk(b"BIN\0", &self.bytes)].concat();
        [b"glTF", &word(2)[..], &word(GLB_HEADER_BYTES + chunks.len()), &chunks].concat()
    }
}

fn chunk(kind: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [&word(content.len())[..], kind, content].concat()
}

fn word(value: usize) -> [u8; 4] {
    (value as u32).to_le_bytes()
}

/// A triangle, shown by a node and by its mirrored child.
pub fn sample() -> Gltf {
    let mut gltf = Gltf::new();
    let positions = gltf.floats("VEC3", &[0., 0., 0., 1., 0., 0., 0., 1., 0.]);
    let uvs = gltf.floats("VEC2", &[0.5; 6]);
    let attributes = json!({"POSITION": positions, "TEXCOORD_0": uvs});
    gltf.json["meshes"] = json!([{"primitives": [{"attributes": attributes, "material": 0}]}]);
    gltf.json["materials"] =
        json!([{"name": "Remap2_Edge", "pbrMetallicRoughness": {"baseColorFactor": [0.25, 0.5, 1, 1]}}]);
    gltf.json["nodes"] = json!([
        {"name": "Child", "mesh": 0, "scale": [-2, 1, 1]},
        {"name": "Parent", "mesh": 0, "translation": [0, 0, 3], "rotation": [0, 0, 1, 0], "children": [0]},
        {"name": "Elsewhere", "mesh": 0},
    ]);
    gltf.json["scenes"] = json!([{"nodes": [1]}]);
    gltf
}

pub fn load(glb: &[u8]) -> x7gpu::Result<Mesh> {
    let project = Project::new();
    Mesh::load(project.write("a.glb", glb).path("a.glb"))
}

#[test]
fn nodes_place_their_meshes() {
    let mesh = load(&sample().glb()).unwrap();
    assert_eq!(mesh.triangles().len(), 2);
    let mirrored = [Vec3::new(0.0, 0.0, -3.0), Vec3::new(2.0, 0.0, -3.0), Vec3::new(0.0, -1.0, -3.0)];
    assert_eq!(mesh.triangles()[1].positions, mirrored);
    for triangle in mesh.triangles() {
        assert!(triangle.area_normal().z < 0.0);
        assert_eq!(triangle.normals[0], Vec3::NEG_Z);
    }
    assert_eq!(mesh.materials()[0].diffuse, Vec3::new(0.25, 0.5, 1.0));
    assert_eq!(mesh.materials()[0].keywords.region, Region::Remap2);
}

#[test]
fn one_node_can_be_chosen() {
    let project = Project::new();
    project.write("a#1.glb", sample().glb());
    let whole = Mesh::load(project.path("a#1.glb")).unwrap();
    let child = Mesh::load(project.path("a#1.glb#Child")).unwrap();
    assert_eq!(child.triangles(), &whole.triangles()[1..]);
    project.render("a#1.glb#Chlid").refused(&["did you mean `Child`"]);
    project.render("a#1.glb#Child").ok();
}

/// The sample, with `half leaf.png` for a texture.
fn textured(alpha_mode: &str, alpha_cutoff: f32) -> Gltf {
    let mut gltf = sample();
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.25, 0], "scale": [1, 2]}}});
    gltf.json["materials"] = json!([{
        "alphaMode": alpha_mode,
        "alphaCutoff": alpha_cutoff,
        "pbrMetallicRoughness": {"baseColorTexture": texture},
    }]);
    gltf.json["textures"] = json!([{"source": 0, "sampler": 0}]);
    gltf.json["samplers"] = json!([{"wrapS": MIRRORED_REPEAT}]);
    gltf.json["images"] = json!([{"uri": "half%20leaf.png"}, {"uri": "unused.png"}]);
    gltf
}

fn project_with_leaf() -> Project {
    let project = Project::new();
    project.write_png("half leaf.png", &x7gpu::RgbaImage::from_pixel(1, 1, [0, 200, 0, 100].into()));
    project
}

#[test]
fn a_texture_is_cut_out_by_the_alpha_mode() {
    let project = project_with_leaf();
    let cases = [("OPAQUE", 0.5, true), ("MASK", 0.3, true), ("MASK", 0.5, false), ("BLEND", 0.0, false)];
    for (mode, cutoff, is_drawn) in cases {
        project.write("a.glb", textured(mode, cutoff).glb()).render("a.glb").ok();
        assert_eq!(!project.sprites("out/a")[0].is_blank(), is_drawn, "{mode} {cutoff}");
    }
}

#[test]
fn a_texture_has_its_transform_and_wrap() {
    let project = project_with_leaf();
    let mesh = Mesh::load(project.write("a.glb", textured("OPAQUE", 0.5).glb()).path("a.glb")).unwrap();
    assert_eq!(mesh.triangles()[0].uvs[0], Vec2::new(0.75, 1.0));
    assert_eq!(mesh.materials()[0].texture.as_ref().unwrap().wrap, [Wrap::Mirror, Wrap::Repeat]);
}

#[test]
fn damage_is_refused() {
    let cases = [
        ("/accessors/0/count", json!(4), "past its buffer"),
        ("/accessors/0/type", json!("VEC2"), "wrong type"),
        ("/nodes/1/children", json!([1]), "own ancestor"),
        ("/nodes/1/mesh", json!(5), "item 5 of `meshes`, which has 1"),
        ("/bufferViews/0/byteLength", json!(9999), "`buffers[0]` is cut short"),
        ("/accessors/1/type", json!("VEC9"), "`accessors[1].type` has a value that glTF does not allow"),
        ("/accessors/1/count", json!(2.5), "`accessors[1].count` cannot be the number 2.5"),
        ("/accessors/1", json!({"count": 3, "type": "VEC2"}), "`accessors[1].componentType` is missing"),
        ("/nodes/2/mesh", json!("first"), "`nodes[2].mesh` cannot be the text \"first\""),
        ("/nodes/0/scale", json!([1, 1]), "`nodes[0].scale` cannot be a list of 2"),
        ("/nodes/0/scale", json!([1, 1, 1, 1]), "`nodes[0].scale` cannot be a list of 4"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(-1), "attributes.POSITION` cannot be the number -1"),
        ("/scenes", json!({}), "`scenes` cannot be a mapping"),
    ];
    for (pointer, value, words) in cases {
        let mut gltf = sample();
        *gltf.json.pointer_mut(pointer).unwrap() = value;
        Project::new().write("a.glb", gltf.glb()).render("a.glb").refused(&["a.glb", words]);
    }
}

/// The sample, with a texture, a skin and an animation, so that it has most of glTF's kinds of object.
fn elaborate() -> Gltf {
    let mut gltf = textured("MASK", 0.25);
    let times = gltf.floats("SCALAR", &[0.0]);
    let places = gltf.floats("VEC3", &[0.0, 1.0, 0.0]);
    gltf.json["scene"] = json!(0);
    gltf.json["skins"] = json!([{"joints": [2]}]);
    gltf.json["animations"] = json!([{
        "samplers": [{"input": times, "output": places}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
    }]);
    gltf
}

#[track_caller]
fn assert_same_as_elaborate(glb: &[u8]) {
    let project = project_with_leaf();
    let expected = Mesh::load(project.write("plain.glb", elaborate().glb()).path("plain.glb")).unwrap();
    let found = Mesh::load(project.write("other.glb", glb).path("other.glb")).unwrap();
    assert_eq!(found.triangles(), expected.triangles());
    assert_eq!(format!("{:?}", found.materials()), format!("{:?}", expected.materials()));
}

/// Calls `change` on every value in a tree, from the leaves up.
fn change_all(value: &mut Value, change: &impl Fn(&mut Value)) {
    match value {
        Value::Array(items) => {
            for item in items {
                change_all(item, change);
            }
        }
        Value::Object(members) => {
            for member in members.values_mut() {
                change_all(member, change);
            }
        }
        _ => {}
    }
    change(value);
}

#[test]
fn optional_members_may_be_left_out() {
    let mut gltf = elaborate();
    gltf.push("scenes", json!({"name": "With no nodes"}));
    let channels = gltf.json["animations"][0]["channels"].as_array_mut().unwrap();
    channels.push(json!({"sampler": 0, "target": {"path": "pointer"}}));
    assert_same_as_elaborate(&gltf.glb());
}

#[test]
fn extras_may_be_of_any_type_anywhere() {
    for extras in [json!("a note"), json!(7), json!([1, "two"]), json!(true), json!(null), json!({"a": 1})] {
        let mut gltf = elaborate();
        change_all(&mut gltf.json, &|value| {
            if value.is_object() {
                value["extras"] = extras.clone();
            }
        });
        gltf.json["meshes"][0]["primitives"][0]["attributes"].as_object_mut().unwrap().remove("extras");
        assert_same_as_elaborate(&gltf.glb());
    }
}

#[test]
fn whole_numbers_may_have_a_point_or_an_exponent() {
    let mut gltf = elaborate();
    change_all(&mut gltf.json, &|value| {
        if let Some(whole) = value.as_u64() {
            *value = json!(whole as f64);
        }
    });
    let with_points = gltf.text();
    assert!(with_points.contains(r#""count":3.0"#));
    assert_same_as_elaborate(&gltf.glb_with_text(&with_points));
    assert_same_as_elaborate(&gltf.glb_with_text(&with_points.replace(".0,", "e0,")));
}

#[test]
fn bad_text_is_explained() {
    let with_buffer = |uri: &str| json!({"asset": {"version": "2.0"}, "buffers": [{"uri": uri}]}).to_string();
    let cases = [
        ("{\n\"asset\": {}\n\"nodes\": []}".into(), "a.gltf:3:1: this is not valid JSON: a comma or a closing"),
        ("7".into(), "its JSON cannot be the number 7"),
        ("{}".into(), "`asset` is missing"),
        (with_buffer("data:application/octet-stream;base64,A*A"), "the data in `buffers[0].uri` is not base64"),
    ];
    for (text, words) in cases {
        Project::new().write("a.gltf", text).render("a.gltf").refused(&["a.gltf", words]);
    }
}

#[test]
fn a_bad_glb_is_explained() {
    let good = sample().glb();
    let with_field = |offset: usize, field: [u8; 4]| [&good[..offset], &field, &good[offset + 4..]].concat();
    let cases = [
        (with_field(4, word(1)), "this GLB is of version 1"),
        (with_field(GLB_HEADER_BYTES, word(1 << 20)), "it is cut short"),
        (with_field(GLB_HEADER_BYTES + 4, *b"TEXT"), "it does not begin with its JSON"),
        (good[..6].into(), "it is cut short"),
        (good[..good.len() - 1].into(), "it is cut short"),
    ];
    for (glb, words) in cases {
        let message = load(&glb).unwrap_err().to_string();
        assert!(message.contains("a.glb"), "{message}");
        assert!(message.contains(words), "{message}");
    }
}
