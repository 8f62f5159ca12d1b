//! Changes that a config makes to a model: each gives the picture of a file that was modelled so.

use crate::support::*;
use x7gpu::{Kind, RgbaImage, Sprite};

/// Of plain sprites from `model.obj`, unless `keys` name other meshes.
#[track_caller]
fn sprites(project: &Project, keys: &str) -> Vec<Sprite> {
    let run = project.write("a.yaml", format!("<<: {{meshes: model.obj}}\n{keys}")).render("a.yaml --dither none").ok();
    assert!(!run.err.contains("warning"), "{}", run.err);
    project.sprites("out/a")
}

/// Two boxes, the small one on top of the large one's +X, +Z corner. All is `size` times as large, and moved.
fn stepped(size: [f32; 3], shift: [f32; 3]) -> String {
    let at = |point: [f32; 3]| [0, 1, 2].map(|axis| point[axis] * size[axis] + shift[axis]);
    cuboid(at([0.0; 3]), at([1.0, 0.5, 2.0]), "A_NoAO") + &cuboid(at([0.5, 0.5, 1.0]), at([1.0, 1.0, 2.0]), "B_NoAO")
}

fn project() -> Project {
    let project = Project::new();
    project.write("model.mtl", "newmtl A_NoAO\nKd 0.6 0.2 0.2\nnewmtl B_NoAO\nKd 0.2 0.4 0.6\n");
    project.write("model.obj", stepped([1.0; 3], [0.0; 3]));
    project
}

#[test]
fn a_mesh_is_scaled_fitted_and_placed() {
    let project = project();
    let cases = [
        ("scale: 2", [2.0; 3], [0.0; 3]),
        ("scale: [1, 2, 0.5]", [1.0, 2.0, 0.5], [0.0; 3]),
        ("fit: {length: 0.5}", [2.0; 3], [0.0; 3]),
        ("fit: {width: 0.25, height: 1}", [0.5; 3], [0.0; 3]),
        ("origin: ground", [1.0; 3], [-0.5, 0.0, -1.0]),
        ("origin: centre, scale: 2", [2.0; 3], [-1.0, -1.0, -2.0]),
        ("origin: [1, 0, 2], fit: {height: 0.5}", [2.0; 3], [-2.0, 0.0, -4.0]),
    ];
    for (keys, size, shift) in cases {
        let expected = sprites(project.write("b.obj", stepped(size, shift)), "units_per_tile: 4\nmeshes: b.obj");
        for meshes in ["{file: model.obj, KEYS}", "[{file: model.obj, KEYS}]", "{it: {file: model.obj, KEYS}}"] {
            let found = sprites(&project, &format!("units_per_tile: 4\nmeshes: {}", meshes.replace("KEYS", keys)));
            assert!(found == expected, "{keys} in {meshes}");
        }
    }
}

#[test]
fn up_turns_that_axis_upwards() {
    let project = project();
    for (up, bounds) in [
        ("z", "[0.0, 0.0, -1.0] to [1.0, 2.0, 0.0]"),
        ("-z", "[0.0, -2.0, 0.0] to [1.0, 0.0, 1.0]"),
        ("x", "[-1.0, 0.0, 0.0] to [0.0, 1.0, 2.0]"),
    ] {
        project
            .write("a.yaml", format!("meshes: {{file: model.obj, up: {up}}}"))
            .run(&["check", "a.yaml"])
            .ok()
            .says(&[bounds]);
    }
}

#[test]
fn a_placement_has_a_name_a_scale_and_a_pivot() {
    let project = project();
    let named = |placement: &str| sprites(&project, &format!("meshes: {{it: model.obj}}\nmodel: {placement}"));
    assert!(
        named("{mesh: it, scale: [1, 2, 0.5]}") == sprites(&project, "meshes: {file: model.obj, scale: [1, 2, 0.5]}")
    );
    // A quarter turn about Z takes the point (1, 0, 0) to (0, 1, 0), from where it has to be moved back.
    assert!(
        named("{mesh: it, orientation: [0, 90, 0], pivot: [1, 0, 0]}")
            == named("{mesh_index: 0, orientation: [0, 90, 0], position: [1, -1, 0]}")
    );
    assert!(
        named("{mesh: it, scale: 2, orientation: [0, 90, 0], pivot: [1, 0, 0]}")
            == named("{mesh: it, scale: 2, orientation: [0, 90, 0], position: [2, -2, 0]}")
    );
    assert!(named("{mesh: [it, '']}")[4].is_blank());
}

#[test]
fn materials_are_changed_as_if_the_file_had_them_so() {
    let cases = [
        ("{'a_*': Remap 1}", "A_NoAO_Remap1\nKd 0.6 0.2 0.2"),
        ("{'*': Remap2, 'B*': {keywords: NoAO}, A_NoA?: [remap_3, edge]}", "A_NoAO_Remap3_Edge\nKd 0.6 0.2 0.2"),
        ("{A_NoAO: {keywords: ''}}", "A\nKd 0.6 0.2 0.2"),
        ("{A_NoAO: {color: '#339933'}}", "A_NoAO\nKd 0.2 0.6 0.2"),
        ("{A_NoAO: {colour: '#393', gloss: 0}}", "A_NoAO\nKd 0.2 0.6 0.2\nKs 0"),
        ("{A_NoAO: {brightness: 0, emission: '#336699'}}", "A_NoAO\nKd 0\nKe 0.2 0.4 0.6"),
        ("{A_NoAO: {emission: 1}}", "A_NoAO\nKd 0.6 0.2 0.2\nKe 0.6 0.2 0.2"),
        ("{A_NoAO: {hide: true}}", "A_NoAO\nd 0"),
        ("{'*': {hide: true}, '?_NoAO': {hide: false}}", "A_NoAO\nKd 0.6 0.2 0.2"),
    ];
    for (materials, definition) in cases {
        let modelled = project();
        modelled.write("model.obj", modelled.text("model.obj").replace("A_NoAO", definition.lines().next().unwrap()));
        modelled.write("model.mtl", format!("newmtl {definition}\nnewmtl B_NoAO\nKd 0.2 0.4 0.6"));
        assert!(sprites(&project(), &format!("materials: {materials}")) == sprites(&modelled, ""), "{materials}");
    }
}

#[test]
fn a_texture_is_laid_on_and_a_colour_keeps_its_holes() {
    let project = project();
    project.write(
        "model.obj",
        "mtllib model.mtl\nusemtl A\nv 0 0 0\nv 2 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3",
    );
    for (name, red) in [("red.png", 255), ("black.png", 0)] {
        project.write_png(name, &RgbaImage::from_fn(2, 1, |x, _| [red, 0, 0, 255 * x as u8].into()));
    }
    let with = |lines: &str, keys: &str| sprites(project.write("model.mtl", format!("newmtl A\n{lines}")), keys);
    let expected = with("map_Kd red.png", "");
    assert!(with("Kd 0 1 0", "materials: {a: {texture: red.png}}") == expected);
    assert!(with("map_Kd black.png", "materials: {a: {color: '#f00'}}") == expected);
}

#[test]
fn remap_is_spelt_freely_but_not_for_the_peers() {
    let project = project();
    for (name, keywords) in [
        ("Remap 1", "Remap1"),
        ("body remap_2", "Remap2"),
        ("REMAP-3.001", "Remap3"),
        ("Remap.001", "no keywords"),
        ("remap 12", "no keywords"),
    ] {
        project.write("model.obj", cuboid([0.0; 3], [1.0; 3], name)).write("model.mtl", format!("newmtl {name}"));
        project.run(&["check", "model.obj"]).ok().says(&[&format!("{name}: {keywords}")]);
        project
            .write("a.yaml", "{meshes: model.obj, conventions: x7}")
            .run(&["check", "a.yaml"])
            .says(&["no keywords"]);
    }
}

#[test]
fn mistakes_are_located() {
    let errors = [
        ("meshes: {it: {file: model.obj, fit: {}}}", "meshes.it.fit: this needs a size"),
        ("meshes: {it: {file: model.obj, scale: [1, 0, 1]}}", "meshes.it.scale: a scale cannot be zero"),
        ("meshes: {it: {up: z}}", "meshes.it.file: no file is named"),
        ("meshes: {it: {file: model.obj, hide: Lid}}", "meshes.it.hide: this kind of file has no nodes"),
        ("model: {mesh: modl.obj}", "did you mean `model.obj`"),
        ("model: {mesh: model.obj, mesh_index: 0}", "either `mesh` or `mesh_index`"),
        ("materials: {'A_NoAO': Remop1}", "did you mean `Remap1`"),
        ("materials:\n  A.001:\n    color: '#12'", "a.yaml:4:5: materials.A.001.color: `#12` is not a colour"),
        ("materials:\n  A_NoAO:\n    color: #123456", "put the colour in quotes"),
        ("materials: {'*': {hide: true}}", "`hide` leaves out every material"),
        ("materials: {'*': {texture: gone.png}}", "cannot find `gone.png`"),
    ];
    let project = project();
    for (keys, words) in errors {
        project.write("a.yaml", format!("<<: {{meshes: model.obj}}\n{keys}")).render("a.yaml").refused(&[words]);
    }
    project.write_png("a.png", &RgbaImage::from_pixel(1, 1, [255; 4].into()));
    let warnings = [
        ("materials: {A_NoOA: Remap1}", "no material has this name"),
        ("materials: {A_NoAO: {texture: a.png}}", "no texture coordinates"),
        ("meshes: {file: model.obj, frame: 3}", "the file has no keyframes"),
        ("kind: small_scenery\nid: a\nname: a\nhas_secondary_colour: true", "no material is Remap2"),
    ];
    for (keys, words) in warnings {
        project.write("a.yaml", format!("<<: {{meshes: model.obj}}\n{keys}")).render("a.yaml").ok().says(&[words]);
    }
}

#[test]
fn guests_board_where_their_geometry_is() {
    let project = Project::new();
    project.write("front.obj", cuboid([0.5, 0.0, 0.0], [1.5, 1.0, 0.3], "Remap1"));
    let keys = "kind: vehicle\nunits_per_tile: 4\ndescription: a\ncapacity: a\nride_type: looping_rc\nsprites: flat\n\
        min_cars_per_train: 1\nmax_cars_per_train: 2\nrunning_sound: steel\nsecondary_sound: none\ndefault_colors: [black]\n\
        meshes: {car: model.obj, guest: front.obj}\nvehicles:\n- {mass: 1, spacing: 4, draw_order: 1, model: {mesh: car},\n  \
        riders: [{mesh: guest}, {mesh: guest, position: [-1.5, 0, 0], swap_remap: true}]}";
    // A tile is 32 steps, so a unit is 8.
    assert_eq!(project.object(keys).0["cars"][0]["loadingPositions"], serde_json::json!([8, -4]));
}

#[test]
fn a_new_config_of_every_kind_fits_any_model() {
    let project = Project::new();
    project.write("my models/model.mtl", "newmtl \"Oak\": #1 *\nKd 0.5 0.3 0.1");
    for corner in [[900.0, 150.0, 130.0], [100.01, 100.3, 100.05]] {
        project.write("my models/a {b}.obj", cuboid([100.0; 3], corner, "\"Oak\": #1 *"));
        for kind in Kind::ALL.iter().map(Kind::to_string) {
            let folder = format!("new/{}/{kind}", corner[0]);
            project.run(&["new", &kind, &folder, "--from", "my models/a {b}.obj"]).ok();
            assert_eq!(project.list(&folder), ["object.yaml"]);
            let run = project.run(&["check", &folder]).ok().says(&["Oak"]);
            let expected = usize::from(kind == "scenery_group" || kind == "vehicle");
            assert_eq!(run.err.matches("warning:").count(), expected, "{kind}: {}", run.err);
        }
    }
    project.run(&["new", "wall", "none", "--from", "gone.obj"]).refused(&["gone.obj"]);
    assert!(!project.path("none").exists());
}
