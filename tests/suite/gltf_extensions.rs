//! Compression, instancing and visibility.

use crate::gltf::{Gltf, load, sample};
use crate::support::*;
use draco_core::{DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, MeshEncoder, PointAttribute};
use serde_json::json;
use x7gpu::{Mesh, Vec3};

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
const COLOURS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [55, 55, 55, 255]];
const INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// A square with a colour at each corner, whose accessors have no views yet.
fn square() -> Gltf {
    let mut gltf = Gltf::new();
    gltf.json["accessors"] = json!([
        {"componentType": FLOAT, "count": 4, "type": "VEC3"},
        {"componentType": UNSIGNED_BYTE, "normalized": true, "count": 4, "type": "VEC4"},
        {"componentType": UNSIGNED_SHORT, "count": 6, "type": "SCALAR"},
    ]);
    gltf.json["meshes"] = json!([{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2}]}]);
    gltf.json["nodes"] = json!([{"mesh": 0}]);
    gltf
}

pub fn with_draco() -> Gltf {
    let mut mesh = draco_core::Mesh::new();
    let attributes = [
        (GeometryAttributeType::Position, 3, DataType::Float32, bytemuck::cast_slice(&CORNERS)),
        (GeometryAttributeType::Color, 4, DataType::Uint8, COLOURS.as_flattened()),
    ];
    for (kind, width, data_type, bytes) in attributes {
        let mut attribute = PointAttribute::new();
        attribute.init(kind, width, data_type, data_type == DataType::Uint8, 4);
        attribute.buffer_mut().write(0, bytes);
        mesh.add_attribute(attribute);
    }
    mesh.set_num_faces(2);
    mesh.set_faces_from_flat_indices(&INDICES);
    let mut encoder = MeshEncoder::new();
    let mut stream = EncoderBuffer::new();
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut stream).unwrap();

    let mut gltf = square();
    let draco = json!({"bufferView": gltf.view(stream.data()), "attributes": {"POSITION": 0, "COLOR_0": 1}});
    gltf.json["meshes"][0]["primitives"][0]["extensions"] = json!({"KHR_draco_mesh_compression": draco});
    gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    gltf
}

pub fn with_meshopt() -> Gltf {
    let packed = |encode: &dyn Fn(&mut [u8]) -> usize| {
        let mut bytes = vec![0; 2000];
        let length = encode(&mut bytes);
        bytes[..length].to_vec()
    };
    let vertices =
        |bytes: &[u8]| packed(&|out| optimesh::vertexcodec::encode_vertex_buffer(out, bytes, 4, bytes.len() / 4));
    let streams = [
        (vertices(bytemuck::cast_slice(&CORNERS)), "ATTRIBUTES", 4, 12),
        (vertices(COLOURS.as_flattened()), "ATTRIBUTES", 4, 4),
        (packed(&|out| optimesh::indexcodec::encode_index_buffer(out, &INDICES)), "TRIANGLES", 6, 2),
    ];
    let mut gltf = square();
    for (accessor, (bytes, mode, count, stride)) in streams.into_iter().enumerate() {
        let view = gltf.view(&bytes);
        let mut meshopt = gltf.json["bufferViews"][view].clone();
        meshopt["mode"] = json!(mode);
        meshopt["count"] = json!(count);
        meshopt["byteStride"] = json!(stride);
        gltf.json["bufferViews"][view]["extensions"] = json!({"EXT_meshopt_compression": meshopt});
        gltf.json["accessors"][accessor]["bufferView"] = json!(view);
    }
    gltf.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    gltf
}

/// The sample's parent, three times over.
pub fn with_instances() -> Gltf {
    let mut gltf = sample();
    let translations = gltf.floats("VEC3", &[0., 0., 0., 2., 0., 0., 4., 0., 0.]);
    let scales = gltf.floats("VEC3", &[1., 1., 1., 1., 2., 1., -1., 1., 1.]);
    let instancing = json!({"attributes": {"TRANSLATION": translations, "SCALE": scales}});
    gltf.json["nodes"][1] =
        json!({"mesh": 0, "translation": [0, 5, 0], "extensions": {"EXT_mesh_gpu_instancing": instancing}});
    gltf
}

#[test]
fn draco_and_meshopt_give_the_corners_that_were_packed() {
    for gltf in [with_draco(), with_meshopt()] {
        let mesh = load(&gltf.glb()).unwrap();
        assert_eq!(mesh.triangles().len(), 2);
        for triangle in mesh.triangles() {
            assert_eq!(triangle.area_normal(), Vec3::NEG_Z);
            for (position, colour) in triangle.positions.into_iter().zip(triangle.colours) {
                let corner = CORNERS.iter().position(|&corner| Vec3::from(corner) == position).unwrap();
                // 55 of 255 in linear light is 128 in sRGB.
                assert_eq!(colour, COLOURS[corner].map(|value| if value == 55 { 128 } else { value }));
            }
        }
    }
}

#[test]
fn bad_compression_is_refused() {
    let meshopt = "/bufferViews/0/extensions/EXT_meshopt_compression";
    let draco = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression";
    let cases = [
        (with_meshopt(), format!("{meshopt}/count"), json!(1u64 << 40), "unpacks to more than the limit"),
        (with_meshopt(), format!("{meshopt}/byteStride"), json!(7), "meshopt data cannot be decoded"),
        (with_meshopt(), format!("{meshopt}/byteLength"), json!(5), "meshopt data cannot be decoded"),
        (with_meshopt(), format!("{meshopt}/mode"), json!("FAST"), "`mode` has a value that glTF does not allow"),
        (with_draco(), "/bufferViews/0/byteLength".into(), json!(20), "Draco data cannot be decoded"),
        (with_draco(), format!("{draco}/attributes/POSITION"), json!(9), "no attribute 9"),
        (
            with_draco(),
            "/extensionsRequired/0".into(),
            json!("KHR_texture_basisu"),
            "needs the extension KHR_texture_basisu",
        ),
    ];
    for (mut gltf, pointer, value, words) in cases {
        *gltf.json.pointer_mut(&pointer).unwrap() = value;
        Project::new().write("a.glb", gltf.glb()).render("a.glb").refused(&["a.glb", words]);
    }
}

#[test]
fn instances_are_placed_under_their_node_and_right_side_out() {
    let mesh = load(&with_instances().glb()).unwrap();
    let centres: Vec<Vec3> = mesh.triangles().iter().map(|triangle| (triangle.centroid() * 3.0).round()).collect();
    assert_eq!(centres, [Vec3::new(1.0, 16.0, 0.0), Vec3::new(7.0, 17.0, 0.0), Vec3::new(11.0, 16.0, 0.0)]);
    assert!(mesh.triangles().iter().all(|triangle| triangle.area_normal().z < 0.0));
}

#[test]
fn too_many_instances_are_refused() {
    let mut gltf = with_instances();
    gltf.json["accessors"][2] = json!({"componentType": FLOAT, "count": 9_000_000, "type": "VEC3"});
    gltf.json["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = json!({"TRANSLATION": 2});
    assert!(load(&gltf.glb()).unwrap_err().to_string().contains("more than 8000000 triangles"));
}

#[test]
fn a_hidden_node_hides_those_under_it() {
    let hiding = |node: usize| {
        let mut gltf = sample();
        gltf.json["nodes"][node]["extensions"] = json!({"KHR_node_visibility": {"visible": false}});
        load(&gltf.glb())
    };
    assert_eq!(hiding(0).as_ref().map(|mesh| Mesh::triangles(mesh).len()).unwrap(), 1);
    assert!(hiding(1).unwrap_err().to_string().contains("no faces to draw: the node `Parent` is hidden"));
}
