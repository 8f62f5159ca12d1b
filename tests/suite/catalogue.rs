use crate::support::*;
use std::process::Stdio;
use std::time::SystemTime;

fn scenery(id: &str, more: &str) -> String {
    format!("kind: small_scenery\nid: {id}\nname: {id}\nmeshes: ../model.obj\n{more}")
}

fn catalogue(objects: usize, more: &str) -> Project {
    let project = Project::new();
    for index in 0..objects {
        project.write(
            &format!("park/o{index:02}.yaml"),
            scenery(&format!("o{index:02}"), &format!("units_per_tile: 2.{index}\n{more}")),
        );
    }
    project
}

/// Everything in `out`, with its content and time.
fn outputs(project: &Project) -> Vec<(String, Vec<u8>, SystemTime)> {
    let entry = |entry: std::fs::DirEntry| {
        Some((
            entry.file_name().into_string().ok()?,
            std::fs::read(entry.path()).ok()?,
            entry.metadata().ok()?.modified().ok()?,
        ))
    };
    let mut found: Vec<_> =
        std::fs::read_dir(project.path("out")).into_iter().flatten().flatten().filter_map(entry).collect();
    found.sort();
    found
}

fn contents(project: &Project) -> Vec<Vec<u8>> {
    outputs(project).into_iter().filter(|file| file.0.ends_with(".parkobj")).map(|file| file.1).collect()
}

fn statuses(project: &Project, arguments: &str) -> Vec<String> {
    project.render(&format!("{arguments} --report report.json"));
    project.json("report.json")["objects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|object| object["status"].as_str().unwrap().into())
        .collect()
}

#[test]
fn only_what_changed_is_rendered_and_a_new_name_only_repacks() {
    let project = catalogue(3, "");
    let paint =
        |grey| project.write_png("wood.png", &x7gpu::RgbaImage::from_pixel(1, 1, [grey, grey, grey, 255].into()));
    project
        .write("wood.mtl", "newmtl Wood\nmap_Kd wood.png")
        .write("wood.obj", cuboid([0.0; 3], [1.0; 3], "Wood").replace("model.mtl", "wood.mtl"));
    project.write("park/o01.yaml", scenery("o01", "").replace("model.obj", "wood.obj"));
    paint(100);
    assert_eq!(statuses(&project, "park"), ["rendered"; 3]);
    let first = outputs(&project);
    assert_eq!((statuses(&project, "park"), outputs(&project)), (vec!["up_to_date".into(); 3], first));

    paint(200);
    project.write("park/o02.yaml", scenery("o02", "units_per_tile: 2.2\nprice: 9"));
    assert_eq!(statuses(&project, "park"), ["up_to_date", "rendered", "repacked"]);
    let updated = contents(&project);
    assert_eq!((statuses(&project, "park --force"), contents(&project)), (vec!["rendered".into(); 3], updated));
    assert_eq!(statuses(&project, "park/o00.yaml --unpacked"), ["repacked"]);
    assert_eq!(statuses(&project, "park/o00.yaml --dither blue_noise"), ["rendered"]);
    project.write("out/o01.parkobj", &project.read("out/o01.parkobj")[..100]);
    assert_eq!(statuses(&project, "park/o01.yaml"), ["rendered"]);
}

#[test]
fn skip_render_keeps_stale_sprites_without_calling_them_fresh() {
    let project = catalogue(1, "");
    project.render("park --skip-render").refused(&["no sprites to keep"]);
    project.render("park --unpacked").ok();
    let old = project.sprites("out/o00");
    project.write("park/o00.yaml", scenery("o00", "price: 7")).render("park --skip-render --unpacked").ok();
    assert!(project.sprites("out/o00") == old && project.json("out/o00/object.json")["properties"]["price"] == 7.0);
    assert_eq!(statuses(&project, "park"), ["rendered"]);
    project
        .write("park/o00.yaml", scenery("o00", "model: {mesh_index: [0, 0]}"))
        .render("park --skip-render")
        .refused(&["do not fit"]);
}

#[test]
fn a_folder_search_passes_over_other_files_but_not_broken_configs() {
    let project = catalogue(1, "");
    project
        .write("park/package.json", r#"{"name": "x"}"#)
        .write("park/notes.yaml", "a: [")
        .write("park/.git/object.json", "{");
    project.write("park/old/object.json", r#"{"objectType": "ride", "id": "x"}"#);
    assert_eq!(statuses(&project, "park park/o00.yaml"), ["rendered"]);
    project
        .write("park/p/object.json", r#"{"name": "x"}"#)
        .write("park/q.yaml", "meshes: [")
        .write("park/r.yaml", scenery("r", "height: 999"));
    project.write("park/s.yaml", scenery("s", ""));
    project.render("park").refused(&["3 failed", "failed: park/q.yaml", "r.yaml:5:1: height"]);
    assert_eq!(contents(&project).len(), 2);
    project.render("park/old").refused(&["no config"]);
}

#[test]
fn an_id_can_be_neither_shared_nor_a_way_out_and_no_input_is_overwritten() {
    let project = catalogue(1, "");
    project
        .write("park/twin.yaml", scenery("O00", ""))
        .render("park")
        .refused(&["also the id of park/twin.yaml", "also the id of park/o00.yaml"]);
    for id in ["../x", "..", "a/b", r"..\x", "C:x", "/tmp/x"] {
        project.write("park/twin.yaml", scenery(&format!("'{id}'"), "")).render("park/twin.yaml").refused(&["id:"]);
    }
    assert!(!project.path("out").exists() && !project.path("x.parkobj").exists());

    let config = r#"{"kind": "wall", "id": "a", "name": "a", "meshes": "../../model.obj"}"#;
    project
        .write("out/a/object.json", config)
        .render("out/a/object.json --unpacked")
        .refused(&["would be overwritten"]);
    project.render("park/o00.yaml --report model.mtl").refused(&["model.mtl"]);
    project.render("park/o00.yaml --report model.mtl --force").refused(&["would be overwritten"]);
    assert!(project.read("out/a/object.json") == config.as_bytes() && !project.path("out/a.parkobj").exists());
}

#[test]
fn an_id_must_be_a_file_name_on_every_system() {
    let project = catalogue(0, "");
    for id in ["CON", "nul.wall", "COM²", "a*b", "a.", "a ", "a?"] {
        project.write("park/a.yaml", scenery(&format!("'{id}'"), "")).render("park/a.yaml").refused(&["id:"]);
    }
    project.write("park/a.yaml", scenery("caf\u{e9}", "")).write("park/b.yaml", scenery("cafe\u{301}", ""));
    project.render("park").refused(&["also the id of"]);
}

#[test]
fn two_nodes_of_one_file_get_two_ids() {
    let project = Project::new();
    project.write("robot.glb", std::fs::read(asset("robot/robot.glb")).unwrap());
    project.render("robot.glb#Arm.L").ok();
    project.render("robot.glb#Arm.R").ok();
    assert_eq!(project.list("out"), ["robot.Arm.L", "robot.Arm.R"]);
}

#[test]
fn a_folder_search_passes_over_outputs_and_data_that_mention_a_kind() {
    let project = Project::new();
    project.write("a.yaml", "kind: sheet\nmeshes: model.obj\ntags: {kind: sprites, meshes: model.obj}");
    project.write("data.json", format!(r#"{{"rows": [{}]}}"#, vec![r#"{"kind": 1}"#; 600_000].join(",")));
    assert_eq!(statuses(&project, "."), ["rendered"]);
    assert_eq!(statuses(&project, "."), ["up_to_date"]);
}

#[cfg(unix)]
#[test]
fn folders_that_link_to_one_another_are_each_searched_once() {
    let project = Project::new();
    for from in 0..12 {
        project.write(&format!("f{from}/a.yaml"), scenery(&format!("o{from}"), ""));
        for to in 0..12 {
            std::os::unix::fs::symlink(format!("../f{to}"), project.path(format!("f{from}/link{to}"))).unwrap();
        }
    }
    assert_eq!(statuses(&project, "f0"), ["rendered"; 12]);
}

#[test]
fn shards_cover_the_catalogue_once_and_give_the_bytes_of_a_batch_or_of_each_alone() {
    let project = catalogue(12, "");
    project.render("park --jobs 3").ok();
    let together = contents(&project);
    let sizes = ["1/3", "2/3", "3/3"].map(|shard| statuses(&project, &format!("park --force --shard {shard}")).len());
    assert!(sizes.iter().sum::<usize>() == 12 && !sizes.contains(&0));
    (0..12).for_each(|index| assert_eq!(project.render(&format!("park/o{index:02}.yaml -fq -j1")).ok().err, ""));
    assert_eq!(contents(&project), together);
    assert_eq!(project.render("park --shard 4/3").code, Some(2));
}

#[test]
fn a_killed_run_leaves_each_output_old_or_new_and_the_next_goes_on() {
    let project = catalogue(40, "model: {mesh_index: 0, spin: {frames: 64}}");
    project.render("park --dither none").ok();
    let old = contents(&project);
    let mut child = project
        .command(&["render", "park", "-o", "out", "--backend", "portable", "-j1"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let mixed = contents(&project);
    let resumed = statuses(&project, "park");
    let new = contents(&project);
    for (index, status) in resumed.iter().enumerate() {
        assert!(mixed[index] == if status == "up_to_date" { &new } else { &old }[index] && old[index] != new[index]);
    }
    assert!(resumed.contains(&"up_to_date".into()));
}

#[test]
fn rival_runs_both_succeed_and_leave_only_whole_files() {
    let project = catalogue(20, "");
    let start = |dither| {
        project
            .command(&["render", "park", "-o", "out", "--backend", "portable", "-fq", "--dither", dither])
            .spawn()
            .unwrap()
    };
    let alone = ["none", "bayer"].map(|dither| start(dither).wait().map(|_| contents(&project)).unwrap());
    assert!([start("none"), start("bayer")].iter_mut().all(|child| child.wait().unwrap().success()));
    let raced = outputs(&project);
    assert!(
        raced.len() == 20
            && raced.iter().enumerate().all(|(index, file)| alone.iter().any(|whole| whole[index] == file.1))
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_changes_nothing() {
    let project = catalogue(2, "");
    project.render("park").ok();
    let before = outputs(&project);
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" render park -o out --backend portable --dither none"#;
    let output = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_x7gpu")])
        .current_dir(project.path(""))
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("o01.parkobj: cannot write")
    );
    assert_eq!(outputs(&project), before);
}

#[test]
fn each_limit_is_refused_by_name() {
    let project = Project::new();
    let bomb: String = (1..12)
        .map(|level| format!("_{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(", ")))
        .collect();
    let many =
        |count: usize, more: &str| format!("meshes: {more}\nmodel: [{}]", vec!["{mesh_index: 0}"; count].join(", "));
    let cases = [
        ("a.yaml", format!("meshes: model.obj\n_0: &a0 [1]\n{bomb}"), "limit"),
        ("a.yaml", format!("meshes: {}", "[".repeat(100_000)), "limit"),
        ("a.json", format!(r#"{{"meshes": {}{}}}"#, "[".repeat(100_000), "]".repeat(100_000)), "nesting"),
        ("a.yaml", "meshes: model.obj\nmodel: {mesh_index: 0, spin: {frames: 60000}}".into(), "limit"),
        ("a.yaml", "meshes: model.obj\nmodel: {mesh_index: 0, position: [9999, 0, 0]}".into(), "limit"),
        (
            "a.yaml",
            "meshes: model.obj\nunits_per_tile: 0.03\nmodel: {mesh_index: 0, spin: {frames: 9000}}".into(),
            "pixels",
        ),
        ("a.yaml", many(4000, "many.obj"), "triangles"),
        ("a.yaml", "meshes: wide.obj".into(), "16384"),
        ("a.yaml", "meshes: [t0.obj, t1.obj, t2.obj]".into(), "pixels in all"),
    ];
    project.write("many.obj", cuboid([0.0; 3], [1.0; 3], "Plain").repeat(200));
    project
        .write("wide.obj", cuboid([0.0; 3], [1.0; 3], "W").replace("model.mtl", "wide.mtl"))
        .write("wide.mtl", "newmtl W\nmap_Kd wide.png");
    project.write_png("wide.png", &x7gpu::RgbaImage::new(16385, 1));
    for index in 0..3 {
        // Just the header of a TGA of 16,384 pixels a side.
        project.write(&format!("t{index}.tga"), [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 64, 24, 0, index]);
        project.write(&format!("t{index}.mtl"), format!("newmtl T\nmap_Kd t{index}.tga"));
        let mesh = cuboid([0.0; 3], [1.0; 3], "T").replace("model.mtl", &format!("t{index}.mtl"));
        project.write(&format!("t{index}.obj"), mesh);
    }
    for (name, config, word) in cases {
        project.write(name, config).render(name).refused(&[word]);
    }
}
