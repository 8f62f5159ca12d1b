//! What glTF and MTL materials become, and what is said of the parts that are not drawn.

use crate::gltf::{Gltf, load, sample};
use crate::support::*;
use serde_json::{Value, json};
use x7gpu::mesh::{Conventions, MeshOptions};
use x7gpu::scene::{Alpha, Material, Sides, VertexColours};
use x7gpu::{Mesh, RgbaImage, Sprite, Vec3};

fn with_material(material: Value) -> Gltf {
    let mut gltf = sample();
    gltf.json["materials"] = json!([material]);
    gltf
}

fn from_gltf(material: Value) -> Material {
    load(&with_material(material).glb()).unwrap().materials()[0].clone()
}

/// A project whose box has the material `A`, with these lines.
fn with_mtl(lines: &str) -> Project {
    let project = Project::new();
    project.write("model.obj", cuboid([-0.5, 0.0, -0.5], [0.5, 1.0, 0.5], "A"));
    project.write("model.mtl", format!("newmtl A\n{lines}\n"));
    project
}

fn from_mtl(lines: &str) -> Material {
    Mesh::load(with_mtl(lines).path("model.obj")).unwrap().materials()[0].clone()
}

fn pixels_drawn(sprite: &Sprite) -> usize {
    sprite.pixels().iter().filter(|&&index| index != 0).count()
}

#[test]
fn gltf_emission_sides_and_unlit_are_read() {
    let strength = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 4}});
    let lamp = from_gltf(json!({"emissiveFactor": [0.25, 0.5, 0], "extensions": strength, "doubleSided": true}));
    assert_eq!((lamp.emission, lamp.sides, lamp.unlit), (Vec3::new(1.0, 2.0, 0.0), Sides::Both, false));
    let flat = from_gltf(json!({"extensions": {"KHR_materials_unlit": {}}}));
    assert_eq!((flat.emission, flat.sides, flat.unlit), (Vec3::ZERO, Sides::Front, true));
}

#[test]
fn specular_glossiness_gives_paint_its_diffuse_colour_and_metal_its_specular() {
    let colour = |model| from_gltf(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": model}})).diffuse;
    assert_eq!(colour(json!({"diffuseFactor": [0.5, 0.25, 0, 1]})), Vec3::new(0.5, 0.25, 0.0));
    assert_eq!(
        colour(json!({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25]})),
        Vec3::new(1.0, 0.75, 0.25)
    );
    assert_eq!(colour(json!({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.04, 0.04, 0.04]})), Vec3::ZERO);
}

#[test]
fn gltf_alpha_counts_as_its_mode_says_and_transmission_is_alpha() {
    let faded = |mode: &str, alpha: f32| json!({"name": "A", "alphaMode": mode, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, alpha]}});
    let alpha_of = |material: Material| (material.alpha, material.opacity);
    assert_eq!(alpha_of(from_gltf(faded("OPAQUE", 0.0))), (Alpha::Ignored, 1.0));
    assert_eq!(alpha_of(from_gltf(faded("BLEND", 0.25))), (Alpha::Blended, 0.25));
    let clear = json!({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.5}}});
    assert_eq!(alpha_of(from_gltf(clear)), (Alpha::Blended, 0.5));
    for unseen in [faded("BLEND", 0.0), faded("MASK", 0.25)] {
        let message = load(&with_material(unseen).glb()).unwrap_err().to_string();
        assert!(message.contains("the material `A` is wholly transparent"), "{message}");
    }
}

#[test]
fn white_vertex_colours_are_not_taken() {
    for (red, expected) in [(1.0, VertexColours::None), (0.5, VertexColours::Rgb)] {
        let mut gltf = sample();
        gltf.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] =
            json!(gltf.floats("VEC3", &[red, 1.0, 1.0].repeat(3)));
        assert_eq!(load(&gltf.glb()).unwrap().materials()[0].vertex_colours, expected);
    }
}

#[test]
fn an_outline_shell_casts_no_shadow() {
    let tetrahedron = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].as_flattened().iter();
    let corners: Vec<f32> =
        tetrahedron.flat_map(|&corner| [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z][corner].to_array()).collect();
    for (side, casts_shadows) in [(1.0, true), (-1.0, false)] {
        let mut gltf = sample();
        let positions = gltf.floats("VEC3", &corners.iter().map(|value| value * side).collect::<Vec<_>>());
        gltf.json["meshes"][0]["primitives"][0]["attributes"] = json!({"POSITION": positions});
        assert_eq!(load(&gltf.glb()).unwrap().materials()[0].casts_shadows, casts_shadows);
    }
}

#[test]
fn each_gltf_loss_is_named_once_by_render_and_again_when_up_to_date() {
    let mut gltf = with_material(
        json!({"name": "Brass", "occlusionTexture": {"index": 0}, "extensions": {"KHR_materials_sheen": {}}}),
    );
    gltf.push("materials", json!({"name": "Oak", "occlusionTexture": {"index": 0}}));
    gltf.push("materials", json!({"name": "Unused", "occlusionTexture": {"index": 0}}));
    let primitives = gltf.json["meshes"][0]["primitives"].as_array_mut().unwrap();
    primitives.push(json!({"attributes": {"POSITION": 0}, "material": 1}));
    primitives.push(json!({"attributes": {"POSITION": 0}, "mode": 1}));
    gltf.json["extensionsUsed"] = json!(["KHR_materials_sheen", "KHR_lights_punctual", "ACME_fur"]);
    let project = Project::new();
    project.write("a.glb", gltf.glb()).write("a.yaml", "meshes: [a.glb, a.glb#Child]");
    for _ in 0..2 {
        let run = project.render("a.yaml").ok().says(&[
            "the materials `Brass` and `Oak` have an occlusion map",
            "the material `Brass` has KHR_materials_sheen",
            "the node `Parent` has a set of points or lines",
            "`ACME_fur` is not drawn",
        ]);
        assert_eq!(run.err.matches("warning:").count(), 4, "{}", run.err);
    }
}

#[test]
fn mtl_emission_alpha_and_highlights_are_read() {
    assert_eq!(from_mtl("Ke 1 0 0").emission, Vec3::X);
    for (lines, opacity) in [("d 0.25", 0.25), ("Tr 0.25", 0.75), ("d -halo 0.5\nTr 0.9", 0.5), ("Tr 1", 1.0)] {
        assert_eq!(from_mtl(lines).opacity, opacity, "{lines}");
    }
    for (lines, has_highlight) in [("Ns 0", false), ("illum 0", false), ("illum 1", false), ("illum 2", true)] {
        assert_eq!(from_mtl(&format!("Ks 1 1 1\n{lines}")).specular != Vec3::ZERO, has_highlight, "{lines}");
    }
}

#[test]
fn the_peers_files_keep_their_meaning_and_are_told_what_that_leaves_out() {
    let project = with_mtl("Ke 1 1 1\nd 0\nKs 1 1 1\nNs 0\nmap_d missing.png");
    let options = MeshOptions { conventions: Conventions::X7, material_colors: None };
    let mesh = Mesh::load_with(project.path("model.obj"), options, None).unwrap();
    let material = &mesh.materials()[0];
    assert_eq!((material.emission, material.opacity, material.specular), (Vec3::ZERO, 1.0, Vec3::ONE));
    assert!(mesh.warnings()[0].cause().contains("`A` has emission or transparency"));
    project.render("model.obj").refused(&["model.mtl:6", "missing.png"]);
}

#[test]
fn an_alpha_map_cuts_as_the_textures_own_alpha_does() {
    let square = "mtllib model.mtl\nusemtl A\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4";
    let rendered = |lines: &str| {
        let project = with_mtl(lines);
        project.write_png("both.png", &RgbaImage::from_fn(2, 1, |x, _| [200, 0, 0, 255 * x as u8].into()));
        project.write_png("red.png", &RgbaImage::from_pixel(1, 1, [200, 0, 0, 255].into()));
        project.write_png("grey.png", &RgbaImage::from_fn(2, 1, |x, _| [255 * x as u8, 0, 0, 255].into()));
        project.write("model.obj", square).render("model.obj").ok();
        project.sprites("out/model")
    };
    let expected = rendered("map_Kd both.png");
    assert!(pixels_drawn(&expected[0]) < pixels_drawn(&rendered("map_Kd red.png")[0]));
    for lines in ["map_Kd red.png\nmap_d grey.png", "map_Kd red.png\nmap_d both.png", "map_Kd both.png\nmap_d both.png"]
    {
        assert_eq!(rendered(lines), expected, "{lines}");
    }
}

#[test]
fn obj_vertex_colours_replace_the_default_grey_and_no_other() {
    let triangle = |colours: [&str; 3]| {
        format!("v 0 0 0 {}\nv 1 0 0 {}\nv 0 1 0 {}\nf 1 3 2\n", colours[0], colours[1], colours[2])
    };
    let project = with_mtl("Kd 1 0 0");
    let load = |obj: String| Mesh::load(project.write("a.obj", obj).path("a.obj")).unwrap();
    for colours in [["1 0 0.2", "", "0 1 0 1"], ["255 0 51", "1.0", "0 255 0"]] {
        let mesh = load(triangle(colours));
        assert_eq!(mesh.triangles()[0].colours, [[255, 0, 51, 255], [255; 4], [0, 255, 0, 255]]);
        assert_eq!(mesh.materials()[0].diffuse, Vec3::ONE);
    }
    let painted = load(format!("mtllib model.mtl\nusemtl A\n{}", triangle(["0 0 1"; 3])));
    assert_eq!(painted.materials()[0].vertex_colours, VertexColours::None);
    assert!(painted.warnings()[0].cause().contains("`A` has a layer of vertex colours"));
}

#[test]
fn an_objs_points_and_lines_are_left_out_with_a_warning() {
    let project = Project::new();
    let plain = Mesh::load(project.path("model.obj")).unwrap();
    let wired = Mesh::load(project.write("a.obj", project.text("model.obj") + "l 1 2 3 1\np 1").path("a.obj")).unwrap();
    assert_eq!(wired.triangles(), plain.triangles());
    assert_eq!(wired.warnings()[0].cause(), "its points and lines are not drawn");
}

/// A box of `Plain`, and beside it one of the material `name` with these `lines`.
fn glasshouse(name: &str, lines: &str) -> Project {
    let project = Project::new();
    project.write(
        "model.obj",
        cuboid([-1.0, 0.0, -0.5], [-0.2, 1.0, 0.5], "Plain") + &cuboid([0.2, 0.0, -0.5], [1.0, 1.0, 0.5], name),
    );
    project.write("model.mtl", format!("newmtl Plain\nKd 0.6 0.3 0.2\nnewmtl {name}\n{lines}\n"));
    project
}

#[test]
fn partial_alpha_is_glass_where_the_kind_has_glass() {
    let named = glasshouse("Glass", "").object("kind: small_scenery");
    assert_eq!(named.0["hasGlass"], true);
    for (name, lines) in [("Pane", "d 0.1"), ("Pane", "d 0.8"), ("Glass", "d 0.3")] {
        assert_eq!(glasshouse(name, lines).object("kind: small_scenery"), named, "{name} {lines}");
    }
}

#[test]
fn a_texture_with_panes_and_bars_is_split_but_a_soft_edge_is_no_glass() {
    let wall = "mtllib model.mtl\nusemtl A\nv 0 0 -1\nv 0 0 1\nv 0 2 1\nv 0 2 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4";
    let built = |alpha: fn(u32) -> u8| {
        let project = with_mtl("map_Kd a.png\nmap_d a.png");
        project.write_png("a.png", &RgbaImage::from_fn(8, 8, |x, _| [200, 0, 0, alpha(x)].into()));
        project.write("model.obj", wall).object("kind: small_scenery")
    };
    let (_, left_half) = built(|x| if x < 4 { 255 } else { 0 });
    let (_, right_half) = built(|x| if x < 4 { 0 } else { 255 });
    let (properties, window) = built(|x| if x < 4 { 255 } else { 100 });
    assert_eq!(properties["hasGlass"], true);
    assert_eq!(window[0].rect(), left_half[0].rect());
    assert_eq!((window[4].rect(), pixels_drawn(&window[4])), (right_half[0].rect(), pixels_drawn(&right_half[0])));

    let (_, soft) = built(|x| [255, 255, 255, 170, 85, 0, 0, 0][x as usize]);
    assert_eq!(soft, left_half);
}

#[test]
fn partial_alpha_is_cut_with_a_warning_elsewhere_and_blended_in_true_colour() {
    let project = glasshouse("Pane", "d 0.25");
    project.render("model.obj").ok().says(&["partial alpha of `Pane` is cut at one half"]);
    let without = glasshouse("Pane", "d 0");
    without.render("model.obj").ok();
    let outlines = |project: &Project| project.sprites("out/model").iter().map(Sprite::rect).collect::<Vec<_>>();
    assert_eq!(outlines(&project), outlines(&without));

    let run = project.write("s.yaml", "{kind: sheet, meshes: model.obj, directions: 1}").render("s.yaml").ok();
    assert!(!run.err.contains("warning"), "{}", run.err);
    let atlas = image::open(project.path("out/s/atlas.png")).unwrap().into_rgba8();
    // Two walls of a quarter each stop seven sixteenths.
    assert!(atlas.pixels().filter(|pixel| pixel[3] == 112).count() > 50);
}

#[test]
fn a_model_that_draws_nothing_says_why() {
    let project = Project::new();
    project.write("model.obj", cuboid([0.0; 3], [1.0; 3], "Carnival_Mask")).write("model.mtl", "newmtl Carnival_Mask");
    project.render("model.obj").refused(&["nothing is drawn", "`Carnival_Mask`", "`Mask` or `Ghost`"]);
    with_mtl("d 0.2").render("model.obj").refused(&["nothing is drawn", "`A`", "alpha below 0.5"]);
    with_mtl("d 0").render("model.obj").refused(&["model.obj", "`A` is wholly transparent"]);
}

#[test]
fn a_mask_hides_however_clear_its_maker_made_it() {
    let rendered = |lines| glasshouse("Mask", lines).object("kind: small_scenery");
    assert_eq!(rendered("d 0"), rendered("d 1"));
}

#[test]
fn normal_maps_are_read_from_gltf_and_from_blenders_mtl_but_a_height_map_is_not_taken_for_one() {
    let project = Project::new();
    project.write_png("map.png", &x7gpu::RgbaImage::new(1, 1));
    let load = |glb: &[u8]| x7gpu::Mesh::load(project.write("a.glb", glb).path("a.glb"));
    let mut gltf = with_material(json!({"normalTexture": {"index": 0, "scale": 0.5}}));
    gltf.json["textures"] = json!([{"source": 0}]);
    gltf.json["images"] = json!([{"uri": "map.png"}]);
    let material = load(&gltf.glb()).unwrap().materials()[0].clone();
    assert!(material.normal_map.is_some() && material.normal_strength == 0.5);
    gltf.json["materials"][0]["pbrMetallicRoughness"] = json!({"baseColorTexture": {"index": 0}});
    gltf.json["materials"][0]["normalTexture"]["extensions"] = json!({"KHR_texture_transform": {"scale": [2, 2]}});
    assert!(load(&gltf.glb()).unwrap().warnings()[0].to_string().contains("a normal map with other UVs"));

    for (first_line, is_normal_map) in [("# Blender 4.5.0 MTL File: 'a.blend'", true), ("", false)] {
        project.write("model.mtl", format!("{first_line}\nnewmtl Plain\nmap_Bump -bm 2 map.png"));
        let mesh = x7gpu::Mesh::load(project.path("model.obj")).unwrap();
        assert_eq!(mesh.materials()[0].normal_map.is_some(), is_normal_map);
        assert_eq!(mesh.warnings().is_empty(), is_normal_map);
    }
}
