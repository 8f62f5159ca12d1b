//! The natural look.

use crate::backends::{drawn, installed};
use crate::support::*;
use std::collections::BTreeSet;
use x7gpu::{Assets, Backend, Config, Look, Mesh, Progress, Renderer, RgbaImage, STANDARD_VIEWS, Sprite, Syntax};

const FLOOR: &str = "v -1.65 0 1.65\nv 1.65 0 1.65\nv 1.65 0 -1.65\nv -1.65 0 -1.65\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
const FACING_UP: &str = "f 1/1 2/2 3/3 4/4\n";

fn ball(material: &str) -> String {
    let mut text = format!("mtllib model.mtl\nusemtl {material}\ns 1\n");
    for ring in 0..=16 {
        for step in 0..32 {
            let [down, around] = [ring, step].map(|count| count as f32 * std::f32::consts::PI / 16.0);
            let [x, y, z] = [down.sin() * around.cos(), down.cos(), -down.sin() * around.sin()];
            text += &format!("v {x} {y} {z}\n");
        }
    }
    for ring in 0..16 {
        for step in 0..32 {
            let [one, next] = [step, (step + 1) % 32].map(|step| 32 * ring + step + 1);
            text += &format!("f {one} {} {} {next}\n", one + 32, next + 32);
        }
    }
    text
}

/// A project whose model is one tile of the material `Paint`, with these MTL `lines`.
fn floor(lines: &str) -> Project {
    let project = Project::new();
    project.write("model.mtl", format!("newmtl Paint\nKs 0 0 0\n{lines}\n"));
    project.write("model.obj", format!("mtllib model.mtl\nusemtl Paint\n{FLOOR}{FACING_UP}"));
    project
}

fn views_on(backend: &str, project: &Project, keys: &str) -> Vec<Sprite> {
    project.write("a.yaml", format!("kind: sprites\nid: a\nmeshes: model.obj\n{keys}"));
    project.run(&["render", "a.yaml", "--force", "--backend", backend]).ok();
    project.sprites("a")
}

fn views(project: &Project, keys: &str) -> Vec<Sprite> {
    views_on("portable", project, keys)
}

/// The first index of each ramp that is used.
fn ramps(sprites: &[Sprite]) -> BTreeSet<u8> {
    sprites.iter().flat_map(drawn).map(|index| index - (index - 10) % 12).collect()
}

fn mean(sprite: &Sprite) -> f32 {
    drawn(sprite).map(f32::from).sum::<f32>() / drawn(sprite).count() as f32
}

#[test]
fn a_plain_material_keeps_one_ramp_in_every_view_and_the_x7_look_does_not() {
    let project = Project::new();
    project.write("model.obj", ball("Plain"));
    for colour in ["#b24a33", "#1a1616", "#f4f0e0", "#3359b3", "#6a8f3c"] {
        let keys = format!("materials: {{Plain: {{color: '{colour}'}}}}");
        let sprites = views(&project, &keys);
        assert_eq!(ramps(&sprites).len(), 1, "{colour}");
        assert!(drawn(&sprites[0]).collect::<BTreeSet<u8>>().len() > 1, "{colour} has no form");
    }
    assert!(ramps(&views(&project, "look: x7")).len() > 2);
}

#[test]
fn the_default_follows_the_conventions_and_the_option_replaces_the_key() {
    let project = Project::new();
    let natural = views(&project, "");
    let x7 = views(&project, "look: x7");
    assert_ne!(natural, x7);
    project.run(&["render", "a.yaml", "--backend", "portable", "--look", "natural"]).ok();
    assert_eq!(project.sprites("a"), natural);
    project.run(&["render", "a.yaml", "--backend", "portable"]).ok();
    assert_eq!(project.sprites("a"), x7);

    let look_of = |keys: &str| Config::parse(&format!("meshes: [a.obj]\n{keys}"), Syntax::Yaml).unwrap().look();
    assert_eq!(look_of("kind: sheet"), Look::Natural);
    assert_eq!(look_of("kind: sprites\nconventions: x7"), Look::X7);
    assert_eq!(look_of("object_type: scenery_small\nid: a\nname: a"), Look::X7);
}

#[test]
fn the_library_has_both_looks_for_configs_and_scenes() {
    let project = Project::new();
    let mesh = Mesh::load(project.path("model.obj")).unwrap();
    for (look, keys) in [(Look::Natural, ""), (Look::X7, "look: x7")] {
        let expected = views(&project, keys);
        let renderer = Renderer::new(Backend::Portable).unwrap().with_look(look);
        assert_eq!(renderer.scene().model(mesh.clone()).finish().render_views(&STANDARD_VIEWS).unwrap(), expected);
        let config = Config::parse("{kind: sprites, meshes: a.obj}", Syntax::Yaml).unwrap().with_look(look);
        let plan = x7gpu::plan(&config, &Assets::new().mesh("a.obj", mesh.clone())).unwrap();
        assert_eq!(renderer.render(&plan, &Progress::new()).unwrap().into_sprites().unwrap()[..], expected);
    }
}

#[test]
fn a_top_face_shows_its_own_colour_and_white_does_not_clip() {
    let top = |lines: &str, keys: &str| {
        let project = floor(lines);
        project.write("a.yaml", format!("kind: sheet\nid: a\nmeshes: model.obj\ndirections: 1\n{keys}"));
        project.render("a.yaml").ok();
        let atlas = image::open(project.path("out/a/atlas.png")).unwrap().into_rgba8();
        atlas.pixels().find(|pixel| pixel[3] == 255).unwrap().0
    };
    // The lights give a top face 1.97, and the exposure is 0.55.
    assert_eq!(top("Kd 0.8 0.4 0.2", ""), [211, 106, 53, 255]);
    assert_eq!(top("Kd 0.8 0.4 0.2", "exposure: 0.5")[0], 155);
    assert!((240..255).contains(&top("Kd 1 1 1", "")[0]));
    assert_eq!(top("Kd 0.8 0.8 0.8", "look: x7")[0], 255);
}

#[test]
fn a_flat_face_has_one_shade_or_two_neighbours_half_and_half() {
    let mut mixed = 0;
    for grey in 40..52 {
        let sprite = &views(&floor(&format!("Kd 0.{grey}")), "")[0];
        let shades: BTreeSet<u8> = drawn(sprite).collect();
        let middle = f32::from(shades.first().unwrap() + shades.last().unwrap()) / 2.0;
        assert!(shades.last().unwrap() - shades.first().unwrap() <= 1 && (mean(sprite) - middle).abs() < 0.05);
        mixed += shades.len() - 1;
    }
    assert!((1..6).contains(&mixed), "{mixed}");
}

#[test]
fn a_remap_is_exposed_whatever_its_colour_and_darker_ones_keep_their_ratio() {
    let project = Project::new();
    project.write("model.obj", ball("Remap1"));
    let shade = |change: &str| mean(&views(&project, &format!("materials: {{Remap1: {change}}}"))[0]) - 243.0;
    let shades = ["'#fff'", "'#200'", "'#000'"].map(|colour| shade(&format!("{{color: {colour}}}")));
    assert!(shades.iter().all(|shade| (6.0..7.0).contains(shade) && (shade - shades[0]).abs() < 0.01), "{shades:?}");
    assert!(shade("{brightness: 0.5}") < shades[0] - 1.0);

    project.write("model.mtl", "newmtl Remap1\nKd 0.9\nnewmtl Dark_Remap1\nKd 0.45\n");
    project.write("model.obj", ball("Dark_Remap1") + &cuboid([-0.01; 3], [0.01; 3], "Remap1"));
    assert!(mean(&views(&project, "")[0]) - 243.0 < shades[0] - 3.0);
}

#[test]
fn a_roughness_of_three_tenths_gives_a_broad_highlight_in_the_top_shades() {
    let project = Project::new();
    project.write("model.obj", ball("Remap1"));
    let top_shades = |gloss: f32| {
        let sprites = views(&project, &format!("materials: {{Remap1: {{gloss: {gloss}}}}}"));
        drawn(&sprites[0]).filter(|&index| index >= 253).count()
    };
    assert_eq!(top_shades(0.0), 0);
    assert!((15..120).contains(&top_shades(0.7)), "{}", top_shades(0.7));
}

#[test]
fn a_texture_keeps_to_few_ramps_and_a_small_detail_still_has_its_own_on_every_backend() {
    let project = floor("map_Kd planks.png");
    let texel = |x: u32, y: u32| match (x, y) {
        (20..26, 20..26) => [30, 60, 220, 255].into(),
        _ => [140 + (x * 7 % 23) as u8, 92 + (y * 5 % 9) as u8, 44 + ((x + y) * 3 % 17) as u8, 255].into(),
    };
    project.write_png("planks.png", &RgbaImage::from_fn(64, 64, texel));
    for backend in installed() {
        for sprite in views_on(backend, &project, "") {
            let count = |first: u8| drawn(&sprite).filter(|index| (first..first + 12).contains(index)).count();
            assert!(count(106) > 1000 && count(130) > 0, "{backend}: {} and {}", count(106), count(130));
        }
    }
}

#[test]
fn a_border_between_two_materials_has_no_third_ramp() {
    let project = Project::new();
    project.write_png("red.png", &RgbaImage::from_pixel(1, 1, [230, 10, 10, 255].into()));
    project.write("model.mtl", "newmtl Red\nmap_Kd red.png\nnewmtl Blue\nKd 0.1 0.3 0.9\n");
    project.write("model.obj", ball("Red") + &cuboid([-1.2, -0.2, -1.2], [1.2, 0.2, 1.2], "Blue"));
    for backend in installed() {
        assert_eq!(ramps(&views_on(backend, &project, "")), BTreeSet::from([130, 166]), "{backend}");
    }
}

#[test]
fn a_face_that_is_the_wrong_way_round_is_lit_as_its_back_on_every_backend() {
    let project = floor("Kd 0.6");
    let upright = views(&project, "");
    let flipped = format!("mtllib model.mtl\nusemtl Paint\n{FLOOR}f 4 3 2 1\n");
    // The ground just under it would leave its front no light at all.
    project.write("model.obj", flipped + &cuboid([-1.0, -0.3, -1.0], [1.0, -0.01, 1.0], "Paint"));
    for backend in installed() {
        assert_eq!(views_on(backend, &project, ""), upright, "{backend}");
    }
    let brightness = |index: u8| x7gpu::palette::game_palette()[usize::from(index)].into_iter().max().unwrap();
    assert!(drawn(&views(&project, "look: x7")[0]).all(|index| brightness(index) < 80));
}

#[test]
fn a_normal_map_lights_a_face_as_the_normal_that_it_stands_for_on_every_backend() {
    // The picture's right is +X and its top is -Z, so this is the normal (0.6, 0.48, -0.64).
    let mapped = floor("Kd 0.6\nnorm tilt.png");
    mapped.write_png("tilt.png", &RgbaImage::from_pixel(2, 2, [204, 209, 189, 255].into()));
    let tilted = floor("Kd 0.6");
    tilted.write(
        "model.obj",
        format!("mtllib model.mtl\nusemtl Paint\n{FLOOR}vn 0.6 0.48 -0.64\nf 1//1 2//1 3//1 4//1\n"),
    );
    let expected = views(&tilted, "dither: none");
    assert_ne!(mean(&expected[0]), mean(&expected[2]));
    for backend in installed() {
        assert_eq!(views_on(backend, &mapped, "dither: none"), expected, "{backend}");
    }

    assert_eq!(views(&mapped, "look: x7"), views(&floor("Kd 0.6"), "look: x7"));
    mapped.render("a.yaml").ok().says(&["`Paint` has a normal map"]);
    std::fs::remove_file(mapped.path("tilt.png")).unwrap();
    mapped.render("model.obj").ok().says(&["a normal map whose picture is missing"]);
}

#[test]
fn a_material_may_name_its_ramp_and_check_tells_of_each() {
    let project = floor("Kd 0.6 0.3 0.2");
    let indices = |ramp: &str| -> BTreeSet<u8> {
        drawn(&views(&project, &format!("materials: {{Paint: {{ramp: {ramp}}}}}"))[0]).collect()
    };
    assert!(indices("water").into_iter().eq(230..=234));
    assert!(indices("sparkle").into_iter().eq(235..=239));
    assert!(indices("any").iter().all(|index| (10..=226).contains(index)));
    assert!(indices("teal").iter().all(|index| (190..=201).contains(index)));
    project.run(&["check", "a.yaml"]).ok().says(&["look         natural", "Paint: no keywords; ramp teal; shades"]);

    let write = |keys: &str| project.write("a.yaml", format!("kind: sprites\nmeshes: model.obj\n{keys}"));
    write("materials: {Paint: {ramp: taupe}}").run(&["check", "a.yaml"]).refused(&["a.yaml:3", "taupe"]);
    write("exposure: 0").run(&["check", "a.yaml"]).refused(&["a.yaml:3", "above zero"]);
    write("look: x7\nexposure: 2").run(&["check", "a.yaml"]).ok().says(&["a.yaml:4", "the x7 look does not use"]);
}

#[test]
fn yellow_stays_yellow_on_a_vehicle_unless_it_has_a_third_colour() {
    let project = Project::new();
    let body = cuboid([-0.5, 0.0, -0.3], [0.8, 1.0, 0.4], "Yellow");
    let vehicle = |flags: &str| {
        project.object(&format!(
            "kind: vehicle\nride_type: junior_rc\ndefault_colors: [[black]]\nsprites: flat\n\
             description: a\ncapacity: a\nmin_cars_per_train: 1\nmax_cars_per_train: 1\n\
             running_sound: steel\nsecondary_sound: scream1\n\
             vehicles: [{{model: {{mesh_index: 0}}, mass: 100, spacing: 2, draw_order: 1, flags: [{flags}]}}]"
        ))
    };
    project.write("model.obj", &body);
    let (properties, sprites) = vehicle("");
    assert_eq!(ramps(&sprites[3..]), BTreeSet::from([46]));
    assert_eq!(properties["carColours"][0][0], serde_json::json!(["black", "black", "yellow"]));

    project.write("model.obj", body + &cuboid([0.0, 0.4, 0.0], [0.1, 0.5, 0.1], "Remap3"));
    let (properties, sprites) = vehicle("tertiary_remap");
    assert!(!ramps(&sprites[3..]).contains(&46));
    assert_eq!(properties["carColours"][0][0][2], "black");
    project.run(&["check", "a.yaml"]).ok().says(&["the third colour takes the palette's yellows", "`Yellow`"]);
}

#[test]
fn a_floor_of_one_tile_is_the_games_tile() {
    let project = floor("Kd 0.6");
    let (_, small) = project.object("kind: small_scenery\nvoffset_centre: true");
    let (_, large) = project.object("kind: large_scenery\ntiles: [{x: 0, y: 0}]");
    for sprite in small.iter().chain(&large[4..]) {
        assert_eq!((sprite.width(), sprite.height(), drawn(sprite).count()), (64, 31, 1024));
    }
    assert_eq!((large[4].rect().x, large[4].rect().y), (-32, 0));
}

#[test]
fn what_stands_still_has_the_same_pixels_in_every_frame() {
    let project = Project::new();
    project.write("model.obj", ball("Plain"));
    project.write("speck.obj", cuboid([-0.01; 3], [0.01; 3], "Plain"));
    let model = "model: [{mesh_index: 0}, {mesh_index: 1, position: [[0, 0, 0], [0, 0.2, 0], [0, 0.4, 0]]}]";
    project.write("a.yaml", format!("kind: sprites\nid: a\nmeshes: [model.obj, speck.obj]\n{model}"));
    project.render("a.yaml").ok();
    let sprites = project.sprites("out/a");
    assert_eq!(sprites.len(), 12);
    assert!(sprites.iter().all(|sprite| sprites.iter().filter(|other| *other == sprite).count() >= 3));
}

#[test]
fn ones_own_palette_is_searched_as_the_eye_sees() {
    // In linear light a grey of 100 is nearer to black than to 160.
    let project = Project::new();
    project.write("own.json", r##"["#ff00ff", "#000000", "#a0a0a0"]"##);
    project.write_png("grey.png", &RgbaImage::from_pixel(4, 4, [100, 100, 100, 255].into()));
    for (look, expected) in [("natural", 160), ("x7", 0)] {
        let arguments = ["convert", "grey.png", "-o", "a.png", "--palette", "own.json", "--dither", "none", "--look"];
        project.run(&[&arguments[..], &[look]].concat()).ok();
        assert_eq!(image::open(project.path("a.png")).unwrap().into_rgba8()[(0, 0)][0], expected);
    }
}
