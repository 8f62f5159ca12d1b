//! `extends`, `variants`, and groups that find their entries.

use crate::support::*;
use serde_json::{Value, json};
use x7gpu::{Assets, Config, MemoryFiles, RgbaImage};

const BASE: &str =
    "kind: small_scenery\nauthors: [a, b]\nprice: 5\nscenery_group: me.group\nmeshes: {body: model.obj}\n";

fn properties(project: &Project, id: &str) -> Value {
    project.json(&format!("out/{id}/object.json"))["properties"].clone()
}

/// The ids of the objects with this status, in a run over the whole project.
fn with_status(project: &Project, status: &str) -> Vec<String> {
    project.render(". --report out/report.json").ok();
    let report = project.json("out/report.json");
    let objects = report["objects"].as_array().unwrap().iter().filter(|object| object["status"] == status);
    objects.map(|object| object["id"].as_str().unwrap().into()).collect()
}

#[test]
fn mappings_merge_lists_are_replaced_and_null_takes_away() {
    let project = Project::new();
    project.write("set.yaml", BASE).write("wide.json", r#"{"extends": "set.yaml", "meshes": {"body": {"scale": 2}}}"#);
    project.write(
        "pieces/a.yaml",
        "extends: ../wide.json\nid: a\nname: A\nauthors: [c]\nprice:\nmeshes: {body: {origin: ground}}",
    );
    project.render(". --unpacked").ok();
    assert_eq!(project.list("out"), ["a", "a.parkobj"]);
    let merged = (project.json("out/a/object.json"), project.sprites("out/a"));

    let whole = "{kind: small_scenery, id: a, name: A, authors: [c], scenery_group: me.group, meshes: {file: model.obj, scale: 2, origin: ground}}";
    project.write("whole.yaml", whole).render("whole.yaml --unpacked --force").ok();
    assert!(merged == (project.json("out/a/object.json"), project.sprites("out/a")));
}

#[test]
fn a_path_is_from_the_file_that_holds_it() {
    let project = Project::new();
    for (folder, colour) in [("base", [255, 0, 0, 255]), ("own", [0, 0, 255, 255])] {
        project.write(
            &format!("{folder}/part.obj"),
            format!(
                "mtllib ../model.mtl\nusemtl {}\nv 0 0 0\nv 1 0 0\nv 0 {} 0\nf 1 2 3",
                ["Plain", "Yellow"][usize::from(folder == "own")],
                folder.len()
            ),
        );
        project.write_png(&format!("{folder}/paint.png"), &RgbaImage::from_pixel(1, 1, colour.into()));
    }
    project.write("base/set.yaml", "meshes: {one: part.obj}\nmaterials: {Plain: {texture: paint.png}}");
    project.write(
        "own/a.yaml",
        "extends: ../base/set.yaml\nmeshes: {two: part.obj}\nmaterials: {Yellow: {texture: paint.png}}",
    );
    project.write(
        "b.yaml",
        "meshes: [base/part.obj, own/part.obj]\nmaterials: {Plain: {color: '#f00'}, Yellow: {color: '#00f'}}",
    );
    project.render("own/a.yaml b.yaml").ok();
    assert!(project.sprites("out/a") == project.sprites("out/b"));
}

#[test]
fn a_mistake_is_reported_once_in_the_file_that_has_it() {
    let project = Project::new();
    project.write("set.yaml", format!("{BASE}heigth: 8"));
    project.write(
        "a.yaml",
        "extends: set.yaml\nid: a\nname: A\nvariants:\n  one: {}\n  two:\n    price: lots\n  three: {extends: b.yaml}",
    );
    let run = project.render("a.yaml").refused(&[
        "set.yaml:6:1: heigth: unknown key",
        "a.yaml:7:5: price",
        "a.yaml:8:11: variants.three.extends",
    ]);
    assert_eq!(run.err.matches("heigth: unknown").count(), 1, "{}", run.err);

    let cases = [
        ("extends: a.yaml", "set.yaml:1:1: extends: these go round in a cycle: a.yaml extends set.yaml extends a.yaml"),
        ("extends: ./set.yaml", "cycle"),
        ("\nextends: gone.yaml", "set.yaml:2:1: extends: cannot find `gone.yaml`"),
        ("extends: [a.yaml]", "must name one config"),
        ("price: [", "set.yaml:1"),
        ("- 1", "a.yaml:1:1: extends: `set.yaml` is not a config"),
    ];
    for (base, words) in cases {
        project.write("set.yaml", base).render("a.yaml").refused(&[words]);
    }
}

#[test]
fn variants_are_objects_and_only_what_changed_is_rendered() {
    let config = |size: f32| {
        let variants: String = (1..=20)
            .map(|n| {
                format!("  v{n}: {{meshes: {{body: {{scale: {}}}}}}}\n", if n == 7 { size } else { n as f32 / 20.0 })
            })
            .collect();
        format!("extends: set.yaml\nid: a\nname: A\nvariants:\n{variants}  own: {{id: b, price: 9}}")
    };
    let project = Project::new();
    project.write("set.yaml", BASE).write("a.yaml", config(0.35));
    assert_eq!(with_status(&project, "rendered").len(), 22);

    project.write("a.yaml", config(1.5));
    assert_eq!(with_status(&project, "up_to_date").len(), 21);
    project.write("a.yaml", config(1.2));
    assert_eq!(with_status(&project, "rendered"), ["a_v7"]);
    project.write("set.yaml", BASE.replace("price: 5", "price: 6"));
    assert_eq!(with_status(&project, "up_to_date"), ["b"]);

    project.write("a.yaml", "extends: set.yaml\nid: a\nname: A\nvariants: {x: {id: A}, y/z: {}}");
    project.render("a.yaml").refused(&["is also the id of a.yaml (x)", "`a_y/z` cannot name a file"]);
}

#[cfg(unix)]
#[test]
fn variants_have_their_scene_read_once() {
    let project = crate::blender::project_with_stand_in(r#"echo run >> "$LOG"; exec blender "$@""#);
    if !has_program("blender") {
        return;
    }
    let variants: String = (1..=20)
        .map(|n| {
            format!(
                "v{n}: {{meshes: {{fit: {{width: {}}}}}, materials: {{'*': {{brightness: {n}}}}}}}, ",
                n as f32 / 20.0
            )
        })
        .collect();
    project.write("a.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 1\nendloop\nendfacet\nendsolid\n");
    project.write("a.yaml", format!("meshes: {{file: a.stl, fit: {{width: 0.5}}}}\nvariants: {{{variants}}}"));
    Run::of(project.command(&["render", "a.yaml", "--blender", "./stand-in"]).env("LOG", project.path("log")))
        .ok()
        .says(&["21 rendered"]);
    assert_eq!(project.text("log"), "run\n");
}

#[test]
fn a_group_takes_the_objects_that_name_it_from_every_shard() {
    let project = Project::new();
    project
        .write("set.yaml", BASE)
        .write("group.yaml", "{kind: scenery_group, id: me.group, name: G, meshes: model.obj}");
    project
        .write("a.yaml", "{extends: set.yaml, id: me.a, name: A, variants: {big: {}, out: {scenery_group: me.gruop}}}");
    project.write("tsconfig.json", "{\"extends\": \"./other.json\", // with a comment\n \"include\": [\"video\"]}");
    let errors: String =
        (1..=3).map(|shard| project.render(&format!(". --unpacked --shard {shard}/3")).ok().err).collect();
    assert_eq!(properties(&project, "me.group")["entries"], json!(["me.a", "me.a_big"]));
    assert_eq!(errors.matches("did you mean `me.group`").count(), 1, "{errors}");

    project.write("b.yaml", "{extends: set.yaml, id: me.b, name: B}").render(". --unpacked").ok().says(&["1 repacked"]);
    assert_eq!(properties(&project, "me.group")["entries"], json!(["me.a", "me.a_big", "me.b"]));
    let whole = project.read("out/me.group.parkobj");
    project.render("group.yaml").refused(&["would lose its entries"]);
    assert!(project.read("out/me.group.parkobj") == whole);
    project.render("group.yaml --force").ok().says(&["no object of this run names it"]);
}

#[test]
fn a_set_needs_no_disk() {
    let project = Project::new();
    let files = MemoryFiles::new()
        .file("set.yaml", BASE)
        .file("pieces/a.yaml", "{extends: ../set.yaml, id: a, name: A, variants: {two: {model: {mesh: [body, body]}}}}")
        .file("model.obj", project.read("model.obj"))
        .file("model.mtl", project.read("model.mtl"));
    let config = Config::from_files("pieces/a.yaml", &files).unwrap();
    let [variant] = &config.variants().unwrap()[..] else { panic!("there is one") };
    let images = |config| x7gpu::plan(config, &Assets::from_files(config, &files).unwrap()).unwrap().image_count();
    assert_eq!((variant.id(), images(&config), images(variant)), ("a_two", 4, 12));
}
