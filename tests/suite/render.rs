use crate::support::*;
use x7gpu::indexed_png;

#[test]
fn a_bare_mesh_json_and_yaml_give_the_same_four_sprites() {
    let project = Project::new();
    project.write("a.json", r#"{"meshes": ["model.obj"]}"#).write("tower/object.yaml", "meshes: ../model.obj");
    project.render("model.obj a.json tower/object.yaml --png").ok().says(&["backend: portable"]);
    let sprites = project.sprites("out/model");
    assert!(sprites.len() == 4 && sprites == project.sprites("out/a") && sprites == project.sprites("out/tower"));
    let listed = &project.json("out/a/sprites.json")["images"][2];
    assert_eq!(
        (&listed["x"], &listed["height"], &listed["palette"]),
        (&sprites[2].x.into(), &sprites[2].height().into(), &"keep".into())
    );
    let png =
        indexed_png::decode(&project.read(&format!("out/a/{}", listed["path"].as_str().unwrap()))).unwrap().unwrap();
    assert_eq!(png.pixels(), sprites[2].pixels());
}

#[test]
fn standard_conventions_mirror_what_x7_takes_as_it_is() {
    let project = Project::new();
    project.write("model.obj", cuboid([-0.1, 0.0, 1.0], [0.1, 0.2, 1.2], "Plain"));
    project
        .write("a.yaml", "meshes: model.obj")
        .write("b.yaml", "{meshes: model.obj, conventions: x7}")
        .render("a.yaml b.yaml")
        .ok();
    assert!(project.sprites("out/a")[0].x > 0 && project.sprites("out/b")[0].x < 0);
}

#[test]
fn the_longest_list_sets_the_frames_and_a_shorter_one_holds() {
    let project = Project::new();
    project
        .write("a.yaml", "meshes: model.obj\nmodel: {mesh_index: [0, 0, -1, 0], orientation: [[0, 0, 0], [-90, 0, 0]]}")
        .render("a.yaml")
        .ok();
    let sprites = project.sprites("out/a");
    assert_eq!(sprites.len(), 16);
    assert!(sprites[8..12].iter().all(|sprite| *sprite == x7gpu::Sprite::blank()));
    assert!(sprites[4] == sprites[1] && sprites[12..] == sprites[4..8]);
}

#[test]
fn test_pictures_are_large_and_recoloured_and_nothing_else_is_written() {
    let project = Project::new();
    project.write("model.obj", cuboid([0.0; 3], [1.0; 3], "Remap1"));
    project.write("a.yaml", "meshes: model.obj\ntest_remap_colors: {1: bright_red}").render("a.yaml --test").ok();
    let picture = indexed_png::decode(&project.read("out/test/a/frame_0.png")).unwrap().unwrap();
    let ramp = x7gpu::palette::Colour::named("bright_red").unwrap().ramp();
    assert!(picture.width() > 300 && picture.pixels().iter().all(|index| *index == 0 || ramp.contains(index)));
    assert!(!project.path("out/a").exists());
}

#[test]
fn bad_input_names_the_file_the_place_and_the_cause_and_writes_nothing() {
    let cases: [(&str, &str, &[&str]); 10] = [
        ("meshes: [gone.obj]", "", &["a.yaml:1:10", "gone.obj"]),
        ("meshes: bad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9", &["bad.obj:4", "vertex 9"]),
        ("meshes: bad.obj", "v 0 0 0\nv 1 NaN 0\nv 0 1 0\nf 1 2 3", &["bad.obj:2", "NaN"]),
        ("meshes: bad.obj", "v 0 0 0\nv 9000 0 0\nv 0 9000 0\nf 1 2 3", &["a.yaml", "units_per_tile"]),
        (
            "meshes: model.obj\nlights: [{type: hemi, direction: [0, 0, 0], strength: 1}]",
            "",
            &["a.yaml:2", "lights[0].direction"],
        ),
        ("meshes: model.obj\nunit_per_tile: 2", "", &["a.yaml:2:1", "did you mean `units_per_tile`"]),
        ("meshes: model.obj\nmodel: {mesh_index: 3}", "", &["a.yaml:2", "no mesh 3"]),
        ("meshes: model.obj\nunits_per_tile: .nan", "", &["a.yaml:2", "a number"]),
        ("meshes: model.obj\ndither: bayr", "", &["a.yaml:2", "`bayer`"]),
        ("meshes: [model.obj", "", &["a.yaml:1", "YAML"]),
    ];
    for (config, mesh, words) in cases {
        let project = Project::new();
        project.write("a.yaml", config).write("bad.obj", mesh).render("a.yaml").refused(words);
        assert!(!project.path("out").exists());
    }
}

#[test]
fn a_mistake_in_syntax_is_told_in_plain_words_with_its_line() {
    let cases: [(&str, &str, &[&str]); 6] = [
        ("a.yaml", "meshes: model.obj\nname: A\nname: B", &["a.yaml:3", "twice"]),
        ("a.json", "{\"meshes\": \"model.obj\",\n\"meshes\": 1}", &["a.json:2", "twice"]),
        ("a.json", "{\"meshes\": \"model.obj\",\n}", &["a.json:", "comma"]),
        ("a.yaml", "meshes: model.obj\n---\nmeshes: model.obj", &["a.yaml", "more than one"]),
        ("a.yaml", "meshes: model.obj\nmodel: *gone", &["a.yaml:2", "anchor"]),
        ("a.fbx", "Kaydara FBX Binary", &["a.fbx", ".glb"]),
    ];
    for (name, content, words) in cases {
        let run = Project::new().write(name, content).render(name).refused(words);
        for foreign in ["::", "from_str", "duplicate field", "key must be a string", "not valid JSON: expected"] {
            assert!(!run.err.contains(foreign), "{}", run.err);
        }
    }
}

#[test]
fn a_vast_ghost_takes_no_part_in_a_sprites_size() {
    let project = Project::new();
    project.write("ground.obj", cuboid([-5000.0, -1.0, -5000.0], [5000.0, -0.01, 5000.0], "Plain"));
    project.write("a.yaml", "meshes: [model.obj, ground.obj]\nmodel: [{mesh_index: 0}, {mesh_index: 1, role: ghost}]");
    project.render("a.yaml model.obj").ok();
    let size = |sprite: &x7gpu::Sprite| (sprite.x, sprite.y, sprite.width(), sprite.height());
    assert_eq!(size(&project.sprites("out/a")[0]), size(&project.sprites("out/model")[0]));
}

#[test]
fn wrong_usage_is_status_2_and_a_missing_backend_status_1() {
    let project = Project::new();
    assert_eq!(project.run(&["render"]).code, Some(2));
    let without_embree =
        |arguments: &[&str]| Run::of(project.command(arguments).env("X7GPU_EMBREE", "no-such-library"));
    without_embree(&["render", "model.obj", "--backend", "embree"]).refused(&["X7GPU_EMBREE"]);

    let listing = without_embree(&["backends"]).ok().out;
    let line_of = |backend: &str| listing.lines().find(|line| line.starts_with(backend)).unwrap();
    assert!(line_of("embree").contains("not available"), "{listing}");
    assert!(!line_of("portable").contains("not available"), "{listing}");
}
