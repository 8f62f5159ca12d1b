//! OBJ, MTL and configs as people really save them.

use crate::support::*;
use x7gpu::mesh::*;
use x7gpu::scene::*;
use x7gpu::*;

const OBJ: &str =
    "mtllib my paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.5\nvn 0 0 1\nusemtl Wood #2\nf 1/1/1 2/1/1 3/1/1\n";
const MTL: &str = "newmtl Wood #2\nKd 0.5 0.5 0.5\nNs 7\n";

fn load(obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>, conventions: Conventions) -> Result<Mesh> {
    let project = Project::new();
    project
        .write("a.obj", obj)
        .write("my paint.mtl", mtl)
        .write("maps/.keep", "")
        .write_png("maps/Façade 1.png", &RgbaImage::new(2, 2));
    Mesh::load_with(project.path("a.obj"), MeshOptions { conventions, material_colors: None }, None)
}

#[track_caller]
fn mesh(obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>) -> Mesh {
    load(obj, mtl, Conventions::Standard).unwrap()
}

#[test]
fn every_way_of_saving_one_file_gives_the_same_mesh() {
    let savings: [fn(&str) -> Vec<u8>; 9] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "  \r\n").trim_end().into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| [b"# caf\xe9 \\\n", text.as_bytes(), b"\x1a"].concat(),
        |text| text.replace('\n', " # note\n\n\t").into(),
        |text| {
            text.replace("v 1 0", "v 1 \\\r\n 0")
                .replace("Kd 0.5", "Kd \\\n0.5")
                .replace("usemtl ", "usemtl \\\n")
                .into()
        },
        |text| {
            text.replace("1/1/1 2/1/1 3/1/1", "-3/-1/-1\t-2/-1/-1\t+3/1/1\nl 1 2 3 1\np 1")
                .replace("Kd 0.5 0.5 0.5", "kd\t.5")
                .into()
        },
        |text| {
            text.replace("v 1 0 0", "v 1e0 +0 0. 0.1 0.2 0.3 1")
                .replace("my paint.mtl", "\"MY PAINT.MTL\" model.mtl")
                .into()
        },
    ];
    let clean = mesh(OBJ, MTL);
    assert_eq!(
        (clean.materials()[0].exponent, clean.triangles()[0].uvs[0], clean.triangles()[0].normals[0]),
        (7.0, Vec2::new(0.25, 0.5), Vec3::NEG_Z)
    );
    for (index, save) in savings.into_iter().enumerate() {
        let saved = mesh(save(OBJ), save(MTL));
        assert!(
            saved.triangles() == clean.triangles()
                && format!("{:?}", saved.materials()) == format!("{:?}", clean.materials()),
            "{index}"
        );
    }
}

#[test]
fn colours_are_read_by_the_conventions() {
    let read = |mtl: String, conventions| load(OBJ, mtl + "Ka 1 1 1", conventions).unwrap().materials()[0].clone();
    for (header, conventions, grey) in [
        ("", Conventions::Standard, 0.214),
        ("# Blender 4\n", Conventions::Standard, 0.5),
        ("# Blender 4\n", Conventions::X7, 0.214),
        ("", Conventions::Rctgen, 0.5),
    ] {
        let material = read(format!("{header}{MTL}"), conventions);
        assert!((material.diffuse.x - grey).abs() < 1e-3 && material.ambient == Vec3::ZERO, "{header}{conventions:?}");
    }
    let undefined = load(OBJ.replace("Wood #2", "Remap1"), MTL, Conventions::X7).unwrap();
    let warnings = undefined.warnings();
    assert_eq!((undefined.materials()[0].keywords, warnings[0].place().unwrap().line), (Keywords::default(), 7));
}

#[test]
fn a_texture_is_found_however_its_path_was_written() {
    for path in [
        r"maps\Façade 1.png",
        "MAPS/FAC\u{327}ADE 1.PNG",
        r"C:\Users\me\maps\Façade 1.png",
        "../../gone/maps/Façade 1.png",
        "-bm 1 \"maps/Façade 1.png\"",
    ] {
        assert!(
            mesh(OBJ, format!("{MTL}map_Kd {path}\nnewmtl Unused\nmap_Kd gone.png\nKd x")).materials()[0]
                .texture
                .is_some(),
            "{path}"
        );
    }
    let moved = mesh(OBJ, format!("{MTL}map_Kd -s 2 -clamp on -o 0.25 -0.25 0 maps/Façade 1.png"));
    assert_eq!(
        (moved.triangles()[0].uvs[0], moved.materials()[0].texture.as_ref().unwrap().wrap),
        (Vec2::new(0.75, 0.75), [Wrap::Clamp; 2])
    );
}

#[test]
fn smoothing_follows_groups_and_vertices_across_materials() {
    let roof = |first: &str, second: &str| {
        format!(
            "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\nvn 1 0 0\n{first}\nf 1 2 3\nusemtl None\n{second}\nf 2 1 4\nf 1//1 3//1 4//1"
        )
    };
    let cases = [
        ("", "", Conventions::Standard, false),
        ("s 1", "", Conventions::Standard, true),
        ("s 1", "s 2", Conventions::Standard, false),
        ("s off", "", Conventions::X7, true),
    ];
    for (first, second, conventions, smooth) in cases {
        let mesh = load(roof(first, second), "", conventions).unwrap();
        assert_eq!(mesh.triangles()[0].normals[0].abs_diff_eq(Vec3::Y, 1e-6), smooth, "{first}, {second}");
        assert_eq!(mesh.triangles()[2].normals, [Vec3::X; 3]);
    }
}

#[test]
fn a_concave_face_keeps_its_area_from_any_first_corner() {
    let corners = [[0, 0], [3, 0], [3, 2], [2, 2], [2, 1], [1, 1], [1, 2], [0, 2]]
        .map(|[x, y]| format!("v {x} {y} 0\n"))
        .concat();
    for first in 0..8 {
        let mesh = mesh(
            format!("{corners}f {}", (0..8).map(|i| ((first + i) % 8 + 1).to_string()).collect::<Vec<_>>().join(" ")),
            "",
        );
        assert!(mesh.triangles().iter().all(|triangle| triangle.area_normal().z <= 0.0));
        assert_eq!(mesh.triangles().iter().map(|triangle| triangle.area_normal().z).sum::<f32>(), -10.0);
    }
}

#[test]
fn a_bad_line_is_refused_at_its_place() {
    let cases = [
        ("v 1 0 0", "v 1,5 0 0", 3),
        ("v 1 0 0", "v 1 0", 3),
        ("v 1 0 0", "v 1e99 0 0", 3),
        (" 3/1/1", "", 8),
        ("3/1/1", "0/1/1", 8),
        ("3/1/1", "3/2/1", 8),
        ("3/1/1", "-4", 8),
        ("3/1/1", "3x", 8),
    ];
    for (old, new, line) in cases {
        let problems = load(OBJ.replace(old, new), MTL, Conventions::Standard).unwrap_err().problems();
        assert_eq!(problems[0].place().map(|place| place.line), Some(line), "{new}");
    }
    assert!(
        load(OBJ, MTL.replace("0.5 0.5 0.5", "0,5 0,5 0,5"), Conventions::X7)
            .unwrap_err()
            .to_string()
            .contains("my paint.mtl:2")
    );
}

#[test]
fn yaml_keeps_numbers_as_written_and_takes_its_older_spellings() {
    let project = Project::new();
    let uses = vec!["{<<: *part}"; 300].join(", ");
    let keys = format!(
        "kind: small_scenery\nversion: 1.10\nname: 007\nis_tree: yes\ndither: off\nheight: 2.0e1\n_part: &part {{mesh_index: 0.0}}\nmodel: [{uses}]\nprice:"
    );
    let properties = project.object(&keys).0;
    let manifest = project.json("out/a/object.json");
    assert_eq!((&manifest["version"], &manifest["strings"]["name"]["en-GB"]), (&"1.10".into(), &"007".into()));
    assert_eq!(
        (&properties["isTree"], &properties["height"], &properties["price"]),
        (&true.into(), &20.into(), &1.0.into())
    );
    project.write("a.yaml", "meshes: a.obj\nmeshes: b.obj").render("a.yaml").refused(&["a.yaml:2", "meshes"]);
    project
        .write("a.json", b"{\"meshes\": \"model.obj\", \"name\": \"caf\xe9\"}")
        .render("a.json")
        .refused(&["not UTF-8"]);
}
