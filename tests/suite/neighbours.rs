//! Files that belong to another object, another command or the user.

use crate::support::*;

#[cfg(unix)]
#[test]
fn a_linked_mesh_takes_the_materials_beside_the_link() {
    let project = Project::new();
    for (folder, colour) in [("red", "0.8 0 0"), ("blue", "0 0 0.8")] {
        project.write(&format!("{folder}/model.mtl"), format!("newmtl Plain\nKd {colour}\n"));
        project.write(&format!("{folder}/object.yaml"), "meshes: model.obj");
        std::os::unix::fs::symlink("../model.obj", project.path(folder).join("model.obj")).unwrap();
    }
    project.render("red blue").ok();
    assert!(project.sprites("out/red") != project.sprites("out/blue"));
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_pipe_is_left_alone() {
    let project = Project::new();
    project.write("kept.json", "");
    std::os::unix::fs::symlink("kept.json", project.path("link")).unwrap();
    project.render("model.obj --report link").ok();
    assert!(project.path("link").is_symlink() && !project.read("kept.json").is_empty());

    assert!(std::process::Command::new("mkfifo").arg(project.path("pipe")).status().unwrap().success());
    project.render("model.obj --report pipe").refused(&["not a plain file"]);
    assert!(!project.path("pipe").is_file());
}

#[test]
fn the_inputs_of_other_objects_and_of_failed_ones_are_not_overwritten() {
    let project = Project::new();
    let mesh = project.read("model.obj");
    project.write("bad.yaml", "kind: sprites\nmeshes: model.obj\nunits_per_tile: -1");
    project.render("bad.yaml --report model.obj").refused(&["would be overwritten"]);
    assert_eq!(project.read("model.obj"), mesh);

    project.write("out/model/0000.png", "");
    project.write_png("out/model/0000.png", &x7gpu::RgbaImage::from_pixel(2, 2, [9, 9, 9, 255].into()));
    let picture = project.read("out/model/0000.png");
    project.write("tab.yaml", "kind: scenery_group\nid: tab\nname: Tab\npreview: out/model/0000.png");
    project.render("model.obj tab.yaml --png").refused(&["would be overwritten"]);
    assert_eq!(project.read("out/model/0000.png"), picture);
}

#[test]
fn extracted_pictures_are_replaced_only_by_force() {
    let project = Project::new();
    project.render("model.obj").ok();
    project.run(&["extract", "out/model/images.dat", "-o", "out/model", "--force"]).ok();
    project.run(&["pack", "out/model", "-o", "packed/"]).ok();
    assert_eq!(project.read("packed/images.dat"), project.read("out/model/images.dat"));
    project.write_png("out/model/0000.png", &x7gpu::RgbaImage::from_pixel(2, 2, [9, 9, 9, 255].into()));
    let retouched = project.read("out/model/0000.png");
    project.render("model.obj --png").refused(&["--force"]);
    assert_eq!(project.read("out/model/0000.png"), retouched);
    project.render("model.obj --png --force").ok();
}

#[test]
fn a_path_means_the_place_that_it_names() {
    let project = Project::new();
    project.render("nowhere/model.obj").refused(&["does not exist"]);
    project.write("a.yaml", "meshes: model.obj\noutput_directory: ~/objects");
    let mut command = project.command(&["render", "a.yaml", "--backend", "portable"]);
    command.envs(["HOME", "USERPROFILE"].map(|name| (name, project.path("home"))));
    assert!(command.output().unwrap().status.success() && project.path("home/objects/a/images.dat").exists());
}
