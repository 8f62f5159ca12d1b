use crate::support::*;
use std::process::Command;
use x7gpu::palette::game_palette;
use x7gpu::{RgbaImage, Sprite};

/// An F, 8 texels square.
fn letter() -> RgbaImage {
    RgbaImage::from_fn(8, 8, |x, y| {
        let is_inside_margin = (1..7).contains(&x) && (1..7).contains(&y);
        let is_stroke = x < 3 || y == 1 || y == 3 && x < 5;
        if is_inside_margin && is_stroke { [0, 0, 0, 255].into() } else { [200, 200, 200, 255].into() }
    })
}

/// Has Blender model a sign with the letter on it, and save that in each format.
fn make_signs(project: &Project) {
    project.write_png("letter.png", &letter());
    let mut blender = Command::new("blender");
    blender.args(["-b", "--python-exit-code", "1", "--python-expr", include_str!("sign.py")]);
    let made = blender.current_dir(project.path("")).output().unwrap();
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&[made.stdout, made.stderr].concat()));
}

/// Whether a place on the letter, in texels, is dark in view 0, where the board's front runs up to the right.
fn is_dark(view_0: &Sprite, across: f32, down: f32) -> bool {
    // Pixels for one model unit.
    const RIGHT_ALONG_X: f32 = 9.697;
    const UP_ALONG_X: f32 = 4.848;
    const UP_ALONG_Y: f32 = 11.876;
    let x = across / 4.0 - 1.0;
    let y = 3.0 - down / 4.0;
    let index = view_0.at((x * RIGHT_ALONG_X).floor() as i32, (-x * UP_ALONG_X - y * UP_ALONG_Y).floor() as i32);
    let [red, ..] = game_palette()[usize::from(index)];
    red < 90
}

#[test]
fn one_model_from_blender_is_one_picture_as_obj_glb_and_blend_and_reads_forwards() {
    if !has_program("blender") {
        return;
    }
    let project = Project::new();
    make_signs(&project);
    project.render("as_obj.obj as_glb.glb ./-as_blend.blend").ok();
    let [obj, glb, blend] = ["out/as_obj", "out/as_glb", "out/-as_blend"].map(|folder| project.sprites(folder));
    assert_eq!(glb, blend);
    assert!(!project.path("trapped").exists(), "a script in the .blend file was run");
    for (one, other) in obj.iter().zip(&glb) {
        assert_eq!(one.rect(), other.rect());
        let different = one.pixels().iter().zip(other.pixels()).filter(|(one, other)| one != other).count();
        assert!(different * 50 < one.pixels().len(), "{different} pixels differ");
    }
    assert!(is_dark(&obj[0], 2.0, 6.0), "the stem");
    assert!(is_dark(&obj[0], 6.0, 1.5), "the top bar");
    assert!(!is_dark(&obj[0], 6.0, 6.0), "the empty corner");

    std::fs::remove_file(project.path("letter.png")).unwrap();
    project.render("./-as_blend.blend").refused(&["letter.png"]);
    project.write("bad.blend", "not a model").render("bad.blend").refused(&["bad.blend", "Blender could not"]);
}

#[test]
fn a_missing_blender_is_explained_and_a_config_cannot_name_one() {
    let project = Project::new();
    let run = project.write("a.blend", "").render("a.blend --blender no-such-program");
    run.refused(&["a.blend", "needs Blender", "cannot be run: it does not exist", "BLENDER_BIN"]);
    project.write("a.yaml", "meshes: model.obj\nblender: sh").render("a.yaml").refused(&["unknown key"]);
}

/// A project with `a.blend`, and a program `stand-in` that runs one shell command.
#[cfg(unix)]
fn project_with_stand_in(command: &str) -> Project {
    let project = Project::new();
    project.write("a.blend", "");
    // Written by another process: a file that this one has had open may still be busy in a child's copy.
    let write = format!(r"printf '#!/bin/sh\n{command}\n' > stand-in; chmod +x stand-in");
    let status = Command::new("sh").args(["-c", &write]).current_dir(project.path("")).status().unwrap();
    assert!(status.success());
    project
}

#[cfg(unix)]
#[test]
fn a_blender_that_hangs_is_stopped() {
    use x7gpu::mesh::Blender;
    use x7gpu::{Options, Workshop};
    let project = project_with_stand_in("exec sleep 600");
    let blender = Blender { program: project.path("stand-in"), time_limit: std::time::Duration::from_millis(100) };
    let checked = Workshop::new(Options { blender, ..Options::default() }).check(&[project.path("a.blend")]);
    assert!(checked[0].problems[0].cause().contains("did not finish"));
}

#[cfg(unix)]
#[test]
fn a_blender_that_fails_in_silence_is_explained() {
    for (command, cause) in [("exit 3", "it stopped with exit code 3"), ("exit 0", "it finished, but wrote nothing")] {
        project_with_stand_in(command).render("a.blend --blender ./stand-in").refused(&["a.blend", cause]);
    }
}
