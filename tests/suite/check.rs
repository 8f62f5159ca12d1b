use crate::support::*;
use serde_json::{Value, json};

#[test]
fn all_of_a_files_problems_come_at_once_with_excerpts_and_fixes() {
    let project = Project::new();
    project.write("a.yaml", "kind: wall\nid: a\nheigth: 2\nprice: cheap\nmeshes: [model.obj, gone.obj]\nmodel: [{position: [1, 2]}]\ndoor_sound: 7");
    let words = [
        "name: this key is missing",
        "did you mean `height`",
        "4 | price: cheap",
        "gone.obj",
        "mesh_index: this key is missing",
        "a list of 3",
        "door_sound",
        "7 errors",
    ];
    project.run(&["check", "a.yaml"]).refused(&words);
}

#[test]
fn it_says_how_a_config_was_read_and_what_only_the_game_would_show() {
    let project = Project::new();
    project.write("a.yaml", "kind: small_scenery\nid: a\nname: a\nmeshes: model.obj\nhas_primary_colour: false");
    project.write("model.obj", cuboid([-1.65, 0.0, -0.33], [1.65, 6.6, 0.33], "Peep"));
    project.run(&["check", "a.yaml"]).ok().says(&[
        "0 warnings",
        "small_scenery",
        "standard",
        "1.00 x 0.20 tiles, 2.00 high",
        "sprites      4",
        "Peep: Peep",
    ]);
    project.write("model.obj", cuboid([2.64, -1.0, 0.0], [0.0, 1.0, 1.0], "Remap1"));
    project.run(&["check", "a.yaml"]).ok().says(&[
        "has_primary_colour",
        "0.30 tiles off its footprint",
        "12 pixels below the ground",
        "12 of its 12 triangles are inside out",
    ]);
    project.write("model.obj", cuboid([0.0; 3], [1.0; 3], "Plain").replace("f -8 -4 -2 -6", "f -6 -2 -4 -8"));
    project.run(&["check", "a.yaml"]).ok().says(&["2 of its 12"]);
    assert!(!project.path("a.parkobj").exists());
}

/// Checks a config against `x7gpu schema`.
pub fn validator() -> impl Fn(&Value) -> Result<(), String> {
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler
        .add_resource("schema.json", serde_json::from_str(&Project::new().run(&["schema"]).ok().out).unwrap())
        .unwrap();
    let schema = compiler.compile("schema.json", &mut schemas).unwrap();
    move |config| schemas.validate(config, schema).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_examples_are_faultless_and_the_schema_takes_them_but_not_mistakes() {
    let validator = validator();
    let run = Project::new().run(&["check", &asset("")]).ok();
    assert_eq!(run.err, "");
    let configs: Vec<&str> = run.out.lines().filter_map(|line| line.strip_suffix(": 0 errors, 0 warnings")).collect();
    assert!(configs.len() > 10);
    for path in configs {
        let config: Value = serde_saphyr::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        validator(&config).unwrap_or_else(|error| panic!("{path}: {error}"));
    }
    for (key, value, valid) in [
        ("dither", json!(false), true),
        ("height", json!(256), false),
        ("tiles", json!([]), false),
        ("model", json!({"mesh": 0}), false),
        ("kind", json!("fence"), false),
    ] {
        let mut config = json!({"kind": "wall", "id": "a", "name": "a", "meshes": "a.obj", "_mine": 1});
        config[key] = value;
        assert_eq!(validator(&config).is_ok(), valid, "{key}");
    }
}

#[test]
fn what_would_be_lost_is_warned_of() {
    let project = Project::new();
    project.write("pane.obj", cuboid([0.0, 0.0, -1.0], [0.1, 1.0, 1.0], "Glass"));
    for (keys, warning) in [
        ("kind: wall\nmeshes: pane.obj\nis_double_sided: true", "drawn solid"),
        ("kind: small_scenery\nmeshes: pane.obj\nmodel: {mesh_index: 0, spin: {frames: 4}}", "drawn solid"),
        ("kind: path_addition\nrender_as: lamp\nbroken_model: {mesh_index: 0}", "is_breakable"),
        ("kind: small_scenery\ncursor: CURSOR_TREE_DWON", "`CURSOR_TREE_DOWN`"),
        ("kind: small_scenery\nunits_per_tile: 3300", "nothing of the model is visible"),
    ] {
        project.write("a.yaml", format!("<<: {{id: a, name: a, meshes: model.obj}}\n{keys}"));
        project.render("a.yaml").ok().says(&[warning]);
    }
}
