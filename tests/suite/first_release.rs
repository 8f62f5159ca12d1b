//! What version 0.1 stored still opens, and counts as x7gpu's own. `tests/first_release/out` is what it made of the
//! sources beside that, and is never made again.

use crate::support::*;
use std::path::Path;

const CONFIGS: &str = "game_object.yaml plain.yaml sheet.yaml";

fn project() -> Project {
    let project = Project::new();
    for (from, to) in [("sources", ""), ("out", "out")] {
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/first_release").join(from);
        for entry in walkdir::WalkDir::new(&from).into_iter().flatten().filter(|entry| entry.path().is_file()) {
            let name = Path::new(to).join(entry.path().strip_prefix(&from).unwrap());
            project.write(name.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
        }
    }
    project
}

#[test]
fn its_outputs_are_rebuilt_in_place_without_force() {
    let project = project();
    let sprites = [project.sprites("out/object"), project.sprites("out/plain")];
    project.render(&format!("{CONFIGS} --look x7 --png --unpacked --report out/report.json")).ok();
    assert_eq!([project.sprites("out/object"), project.sprites("out/plain")], sprites);
    project.render(&format!("{CONFIGS} --look x7 --png --unpacked")).ok().says(&["3 up to date"]);
    project.render("plain.yaml --test").ok();
}

#[test]
fn its_leftovers_go() {
    let project = project();
    // That version left such pictures behind when an object shrank.
    project.write("out/plain/0007.png", project.read("out/plain/0001.png"));
    project.write("sheet.yaml", "kind: sheet\nmeshes: box.obj").render(CONFIGS).ok();
    assert_eq!(project.list("out/sheet"), ["atlas.json", "atlas.png"]);
    assert_eq!(project.list("out/plain"), ["images.dat", "sprites.json"]);
    assert!(!project.path("out/object").exists());
}

#[test]
fn its_sprites_can_be_kept_and_read() {
    let project = project();
    let sprites = project.sprites("out/object");
    project.run(&["extract", "out/object.parkobj", "-o", "pictures"]).ok();
    project.run(&["pack", "pictures"]).ok();
    assert_eq!(project.sprites("pictures"), sprites);

    project.write("game_object.yaml", project.text("game_object.yaml") + "units_per_tile: 1");
    project.render(&format!("{CONFIGS} --skip-render --unpacked")).ok();
    assert_eq!(project.sprites("out/object"), sprites);
}

#[test]
fn its_pictures_are_not_replaced_once_retouched() {
    for name in ["out/plain/0001.png", "out/sheet/atlas.png"] {
        let project = project();
        project.write_png(name, &x7gpu::RgbaImage::from_pixel(2, 2, [9, 80, 200, 255].into()));
        let retouched = project.read(name);
        project.render(&format!("{CONFIGS} --png")).refused(&["--force"]);
        assert_eq!(project.read(name), retouched);
    }
}
