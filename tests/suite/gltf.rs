use crate::support::*;
use serde_json::{Value, json};
use x7gpu::scene::{Region, Wrap};
use x7gpu::{Mesh, Vec2, Vec3};

/// A glTF file being put together.
pub struct Gltf {
    pub json: Value,
    bytes: Vec<u8>,
}

impl Gltf {
    pub fn new() -> Self {
        Self { json: json!({"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}), bytes: Vec::new() }
    }

    /// Adds an accessor of floats, and returns its index.
    pub fn floats(&mut self, kind: &str, values: &[f32]) -> usize {
        let width = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)]
            .iter()
            .find(|pair| pair.0 == kind)
            .unwrap()
            .1;
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        let index = views.len();
        views.push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": 4 * values.len()}));
        self.bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self.json["accessors"]
            .as_array_mut()
            .unwrap()
            .push(json!({"bufferView": index, "componentType": 5126, "count": values.len() / width, "type": kind}));
        index
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.bytes.len()}]);
        let text = json.to_string();
        let text = format!("{text:0$}", text.len().next_multiple_of(4));
        let word = |value: usize| (value as u32).to_le_bytes();
        [
            b"glTF",
            &word(2)[..],
            &word(28 + text.len() + self.bytes.len()),
            &word(text.len()),
            b"JSON",
            text.as_bytes(),
            &word(self.bytes.len()),
            b"BIN\0",
            &self.bytes,
        ]
        .concat()
    }
}

/// A triangle, shown by a node and by its mirrored child.
pub fn sample() -> Gltf {
    let mut gltf = Gltf::new();
    let attributes = json!({"POSITION": gltf.floats("VEC3", &[0., 0., 0., 1., 0., 0., 0., 1., 0.]), "TEXCOORD_0": gltf.floats("VEC2", &[0.5; 6])});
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

#[test]
fn nodes_place_their_meshes_and_one_can_be_chosen() {
    let project = Project::new();
    project.write("a#1.glb", sample().glb());
    let (whole, child) =
        (Mesh::load(project.path("a#1.glb")).unwrap(), Mesh::load(project.path("a#1.glb#Child")).unwrap());
    assert_eq!((whole.triangles().len(), child.triangles()), (2, &whole.triangles()[1..]));
    assert_eq!(
        child.triangles()[0].positions,
        [Vec3::new(0.0, 0.0, -3.0), Vec3::new(2.0, 0.0, -3.0), Vec3::new(0.0, -1.0, -3.0)]
    );
    assert!(
        whole.triangles().iter().all(|triangle| triangle.area_normal().z < 0.0 && triangle.normals[0] == Vec3::NEG_Z)
    );
    assert_eq!(
        (whole.materials()[0].diffuse, whole.materials()[0].keywords.region),
        (Vec3::new(0.25, 0.5, 1.0), Region::Remap2)
    );
    project.render("a#1.glb#Chlid").refused(&["did you mean `Child`"]);
    project.render("a#1.glb#Child").ok();
}

#[test]
fn a_texture_is_cut_out_by_the_alpha_mode() {
    let project = Project::new();
    project.write_png("half leaf.png", &x7gpu::RgbaImage::from_pixel(1, 1, [0, 200, 0, 100].into()));
    for (mode, cutoff, drawn) in
        [("OPAQUE", 0.5, true), ("MASK", 0.3, true), ("MASK", 0.5, false), ("BLEND", 0.0, false)]
    {
        let mut gltf = sample();
        let texture =
            json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.25, 0], "scale": [1, 2]}}});
        gltf.json["materials"] =
            json!([{"alphaMode": mode, "alphaCutoff": cutoff, "pbrMetallicRoughness": {"baseColorTexture": texture}}]);
        gltf.json["textures"] = json!([{"source": 0, "sampler": 0}]);
        gltf.json["samplers"] = json!([{"wrapS": 33648}]);
        gltf.json["images"] = json!([{"uri": "half%20leaf.png"}, {"uri": "unused.png"}]);
        project.write("a.glb", gltf.glb()).render("a.glb").ok();
        assert_eq!(!project.sprites("out/a")[0].is_blank(), drawn, "{mode} {cutoff}");
    }
    let mesh = Mesh::load(project.path("a.glb")).unwrap();
    assert_eq!(
        (mesh.triangles()[0].uvs[0], mesh.materials()[0].texture.as_ref().unwrap().wrap),
        (Vec2::new(0.75, 1.0), [Wrap::Mirror, Wrap::Repeat])
    );
}

#[test]
fn damage_is_refused() {
    let cases = [
        ("/accessors/0/count", json!(4), "past its buffer"),
        ("/accessors/0/type", json!("VEC2"), "wrong type"),
        ("/nodes/1/children", json!([1]), "own ancestor"),
        ("/nodes/1/mesh", json!(5), "item 5"),
        ("/bufferViews/0/byteLength", json!(9999), "cut short"),
    ];
    for (pointer, value, words) in cases {
        let mut gltf = sample();
        *gltf.json.pointer_mut(pointer).unwrap() = value;
        Project::new().write("a.glb", gltf.glb()).render("a.glb").refused(&["a.glb", words]);
    }
    let mut gltf = sample();
    gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    Project::new().write("a.glb", gltf.glb()).render("a.glb").refused(&["without compression"]);
}
