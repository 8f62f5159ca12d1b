//! OBJ, MTL and configs as people really save them.

use crate::support::*;
use x7gpu::mesh::*;
use x7gpu::scene::*;
use x7gpu::*;

const OBJ: &str =
    "mtllib my paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.5\nvn 0 0 1\nusemtl Wood #2\nf 1/1/1 2/1/1 3/1/1\n";
const MTL: &str = "newmtl Wood #2\nKd 0.5 0.5 0.5\nNs 7\n";

/// The MTL is `my paint.mtl`, and there is a picture `maps/Façade 1.png`.
fn load(obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>, conventions: Conventions) -> Result<Mesh> {
    let project = Project::new();
    project.write("a.obj", obj).write("my paint.mtl", mtl).write("maps/.keep", "");
    project.write_png("maps/Façade 1.png", &RgbaImage::new(2, 2));
    Mesh::load_with(project.path("a.obj"), MeshOptions { conventions, material_colors: None }, None)
}

#[track_caller]
fn mesh(obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>) -> Mesh {
    load(obj, mtl, Conventions::Standard).unwrap()
}

fn line_of(problem: &Problem) -> Option<usize> {
    problem.place().map(|place| place.line)
}

/// Each takes the OBJ or the MTL, and writes the same thing in another way.
type Saving = fn(&str) -> Vec<u8>;

const SAVINGS: [(&str, Saving); 9] = [
    ("a byte order mark", |text| format!("\u{feff}{text}").into()),
    ("Windows lines with blanks", |text| text.replace('\n', "  \r\n").trim_end().into()),
    ("old Macintosh lines", |text| text.replace('\n', "\r").into()),
    ("UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("Latin-1 and Ctrl-Z", |text| [b"# caf\xe9 \\\n", text.as_bytes(), b"\x1a"].concat()),
    ("comments and indentation", |text| text.replace('\n', " # note\n\n\t").into()),
    ("continued lines", |text| {
        let text = text.replace("v 1 0", "v 1 \\\r\n 0").replace("Kd 0.5", "Kd \\\n0.5");
        text.replace("usemtl ", "usemtl \\\n").into()
    }),
    ("relative indices and a grey", |text| {
        let text = text.replace("1/1/1 2/1/1 3/1/1", "-3/-1/-1\t-2/-1/-1\t+3/1/1");
        text.replace("Kd 0.5 0.5 0.5", "kd\t.5").into()
    }),
    ("vertex colours, and two libraries", |text| {
        let text = text.replace("v 1 0 0", "v 1e0 +0 0. 0.1 0.2 0.3 1");
        text.replace("my paint.mtl", "\"MY PAINT.MTL\" model.mtl").into()
    }),
];

#[test]
fn every_way_of_saving_one_file_gives_the_same_mesh() {
    let clean = mesh(OBJ, MTL);
    assert_eq!(clean.materials()[0].exponent, 7.0);
    assert_eq!(clean.triangles()[0].uvs[0], Vec2::new(0.25, 0.5));
    assert_eq!(clean.triangles()[0].normals[0], Vec3::NEG_Z);
    for (way, save) in SAVINGS {
        let saved = mesh(save(OBJ), save(MTL));
        assert_eq!(saved.triangles(), clean.triangles(), "{way}");
        assert_eq!(format!("{:?}", saved.materials()), format!("{:?}", clean.materials()), "{way}");
    }
}

#[test]
fn colours_are_read_by_the_conventions() {
    let cases = [
        ("", Conventions::Standard, 0.214),
        ("# Blender 4\n", Conventions::Standard, 0.5),
        ("# Blender 4\n", Conventions::X7, 0.214),
        ("", Conventions::Rctgen, 0.5),
    ];
    for (heading, conventions, linear_grey) in cases {
        let mesh = load(OBJ, format!("{heading}{MTL}Ka 1 1 1"), conventions).unwrap();
        let material = &mesh.materials()[0];
        assert!((material.diffuse.x - linear_grey).abs() < 1e-3, "{heading}{conventions:?}");
        assert_eq!(material.ambient, Vec3::ZERO, "{heading}{conventions:?}");
    }
}

#[test]
fn a_material_that_is_not_defined_has_no_keywords() {
    let mesh = load(OBJ.replace("Wood #2", "Remap1"), MTL, Conventions::X7).unwrap();
    assert_eq!(mesh.materials()[0].keywords, Keywords::default());
    assert_eq!(line_of(&mesh.warnings()[0]), Some(7));
}

#[test]
fn a_texture_is_found_however_its_path_was_written() {
    let paths = [
        r"maps\Façade 1.png",
        "MAPS/FAC\u{327}ADE 1.PNG",
        r"C:\Users\me\maps\Façade 1.png",
        "../../gone/maps/Façade 1.png",
        "-bm 1 \"maps/Façade 1.png\"",
    ];
    for path in paths {
        let mesh = mesh(OBJ, format!("{MTL}map_Kd {path}\nnewmtl Unused\nmap_Kd gone.png\nKd x"));
        assert!(mesh.materials()[0].texture.is_some(), "{path}");
    }
}

#[test]
fn a_texture_has_its_options() {
    let mesh = mesh(OBJ, format!("{MTL}map_Kd -s 2 -clamp on -o 0.25 -0.25 0 maps/Façade 1.png"));
    assert_eq!(mesh.triangles()[0].uvs[0], Vec2::new(0.75, 0.75));
    assert_eq!(mesh.materials()[0].texture.as_ref().unwrap().wrap, [Wrap::Clamp; 2]);
}

/// The two slopes of a roof with its ridge from vertex 1 to 2, and then a gable that has normals.
fn roof(before_first_slope: &str, before_second_slope: &str) -> String {
    let vertices = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\nvn 1 0 0";
    format!("{vertices}\n{before_first_slope}\nf 1 2 3\nusemtl None\n{before_second_slope}\nf 2 1 4\nf 1//1 3//1 4//1")
}

#[test]
fn smoothing_follows_groups_and_vertices_across_materials() {
    let cases = [
        ("", "", Conventions::Standard, false),
        ("s 1", "", Conventions::Standard, true),
        ("s 1", "s 2", Conventions::Standard, false),
        ("s off", "", Conventions::X7, true),
    ];
    for (first, second, conventions, is_smooth) in cases {
        let mesh = load(roof(first, second), "", conventions).unwrap();
        assert_eq!(mesh.triangles()[0].normals[0].abs_diff_eq(Vec3::Y, 1e-6), is_smooth, "{first}, {second}");
        assert_eq!(mesh.triangles()[2].normals, [Vec3::X; 3]);
    }
}

#[test]
fn a_vertex_is_smoothed_in_each_of_its_groups() {
    // The gable is in one group, and reaches the ridge before the slopes, which are in another.
    let mesh = mesh(roof("s 1\nf 1 3 4\ns 2", ""), "");
    let [gable, first_slope, second_slope, _] = mesh.triangles() else { panic!("there are four faces") };
    assert_eq!(gable.normals, [Vec3::Z; 3]);
    assert!(first_slope.normals[0].abs_diff_eq(Vec3::Y, 1e-6));
    assert!(second_slope.normals[0].abs_diff_eq(Vec3::Y, 1e-6));
}

#[test]
fn a_face_may_come_before_its_vertices() {
    let vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    let usual = mesh(format!("{vertices}f 1 2 3"), "");
    assert_eq!(mesh(format!("f 1 2 3\n{vertices}"), "").triangles(), usual.triangles());
    assert_eq!(mesh(format!("{vertices}f -3 -2 -1\nv 9 9 9"), "").triangles(), usual.triangles());
}

#[test]
fn what_no_face_needs_may_be_missing_or_not_finite() {
    let clean = mesh(OBJ, MTL);
    assert_eq!(mesh(format!("{OBJ}v nan 0 0"), MTL).triangles(), clean.triangles());
    assert_eq!(mesh(OBJ.replace("vn 0 0 1", "vn nan 0 0"), MTL).triangles(), clean.triangles());

    let without_uvs = mesh(OBJ.replace("vt 0.25 0.5", ""), MTL);
    assert!(without_uvs.warnings()[0].cause().contains("the file has none"));
    assert_eq!(line_of(&without_uvs.warnings()[0]), Some(8));
}

#[test]
fn a_concave_face_keeps_its_area_from_any_first_corner() {
    let letter_u = [[0, 0], [3, 0], [3, 2], [2, 2], [2, 1], [1, 1], [1, 2], [0, 2]];
    let vertices = letter_u.map(|[x, y]| format!("v {x} {y} 0\n")).concat();
    let mut corners = ["1", "2", "3", "4", "5", "6", "7", "8"];
    for _ in 0..corners.len() {
        corners.rotate_left(1);
        let mesh = mesh(format!("{vertices}f {}", corners.join(" ")), "");
        let double_areas: Vec<f32> = mesh.triangles().iter().map(|triangle| -triangle.area_normal().z).collect();
        assert!(double_areas.iter().all(|&area| area >= 0.0), "{corners:?}");
        assert_eq!(double_areas.iter().sum::<f32>(), 10.0, "{corners:?}");
    }
}

#[test]
fn a_bad_line_is_refused_at_its_place() {
    let cases = [
        ("v 1 0 0", "v 1,5 0 0", 3),
        ("v 1 0 0", "v 1 0", 3),
        ("v 1 0 0", "v 1e99 0 0", 3),
        ("vt 0.25 0.5", "vt 0.25 nan", 5),
        (" 3/1/1", "", 8),
        ("3/1/1", "0/1/1", 8),
        ("3/1/1", "3/2/1", 8),
        ("3/1/1", "3/1/1/1", 8),
        ("3/1/1", "/1/1", 8),
        ("3/1/1", "-4", 8),
        ("3/1/1", "3x", 8),
    ];
    for (good, bad, line) in cases {
        let problems = load(OBJ.replace(good, bad), MTL, Conventions::Standard).unwrap_err().problems();
        assert_eq!(line_of(&problems[0]), Some(line), "{bad}");
    }
    let error = load(OBJ, MTL.replace("0.5 0.5 0.5", "0,5 0,5 0,5"), Conventions::X7).unwrap_err();
    assert!(error.to_string().contains("my paint.mtl:2"), "{error}");
}

#[test]
fn yaml_keeps_numbers_as_written_and_takes_its_older_spellings() {
    let project = Project::new();
    let scalars = "version: 1.10\nname: 007\nis_tree: yes\ndither: off\nheight: 2.0e1\nprice:";
    let uses = vec!["{<<: *part}"; 300].join(", ");
    let keys = format!("kind: small_scenery\n{scalars}\n_part: &part {{mesh_index: 0.0}}\nmodel: [{uses}]");
    let (properties, _sprites) = project.object(&keys);
    let manifest = project.json("out/a/object.json");
    assert_eq!(manifest["version"], "1.10");
    assert_eq!(manifest["strings"]["name"]["en-GB"], "007");
    assert_eq!(properties["isTree"], true);
    assert_eq!(properties["height"], serde_json::json!(20));
    assert_eq!(properties["price"], serde_json::json!(1.0));
}

#[test]
fn a_repeated_key_and_text_that_is_not_utf8_are_refused() {
    let project = Project::new();
    project.write("a.yaml", "meshes: a.obj\nmeshes: b.obj").render("a.yaml").refused(&["a.yaml:2", "meshes"]);
    project.write("a.json", b"{\"meshes\": \"model.obj\", \"name\": \"caf\xe9\"}");
    project.render("a.json").refused(&["not UTF-8"]);
}
