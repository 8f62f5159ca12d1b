use crate::support::*;
use std::process::Command;
use x7gpu::RgbaImage;
use x7gpu::palette::game_palette;

#[test]
fn one_model_from_blender_is_one_picture_as_obj_glb_and_blend_and_reads_forwards() {
    if !has_program("blender") {
        return;
    }
    let project = Project::new();
    let is_ink = |x: u32, y: u32| (1..7).contains(&x) && (1..7).contains(&y) && (x < 3 || y == 1 || y == 3 && x < 5);
    project.write_png(
        "letter.png",
        &RgbaImage::from_fn(8, 8, |x, y| if is_ink(x, y) { [0, 0, 0, 255] } else { [200, 200, 200, 255] }.into()),
    );
    let made = Command::new("blender")
        .args(["-b", "--python-exit-code", "1", "--python-expr", include_str!("sign.py")])
        .current_dir(project.path(""))
        .output()
        .unwrap();
    assert!(
        made.status.success(),
        "{}{}",
        String::from_utf8_lossy(&made.stdout),
        String::from_utf8_lossy(&made.stderr)
    );

    project.render("as_obj.obj as_glb.glb ./-as_blend.blend").ok();
    let [obj, glb, blend] = ["out/as_obj", "out/as_glb", "out/-as_blend"].map(|folder| project.sprites(folder));
    assert!(glb == blend && !project.path("trapped").exists());
    for (one, other) in obj.iter().zip(&glb) {
        assert_eq!((one.x, one.y, one.width(), one.height()), (other.x, other.y, other.width(), other.height()));
        assert!(one.pixels().iter().zip(other.pixels()).filter(|(a, b)| a != b).count() * 50 < one.pixels().len());
    }
    // In view 0 the board's front runs up to the right. `across` and `down` are texels.
    let is_dark = |across: f32, down: f32| {
        let (x, height) = (across / 4.0 - 1.0, 3.0 - down / 4.0);
        game_palette()
            [usize::from(obj[0].at((x * 9.697).floor() as i32, (-x * 4.848 - height * 11.876).floor() as i32))][0]
            < 90
    };
    assert_eq!([is_dark(2.0, 6.0), is_dark(6.0, 1.5), is_dark(6.0, 6.0)], [true, true, false]);

    std::fs::remove_file(project.path("letter.png")).unwrap();
    project.render("./-as_blend.blend").refused(&["letter.png"]);
    project.write("bad.blend", "not a model").render("bad.blend").refused(&["bad.blend", "Blender could not"]);
}

#[test]
fn a_missing_blender_is_explained_and_a_config_cannot_name_one() {
    let project = Project::new();
    project.write("a.blend", "").render("a.blend --blender no-such-program").refused(&["needs Blender", "BLENDER_BIN"]);
    project.write("a.yaml", "meshes: model.obj\nblender: sh").render("a.yaml").refused(&["unknown key"]);
}

#[cfg(unix)]
#[test]
fn a_blender_that_hangs_is_stopped() {
    use x7gpu::mesh::Blender;
    use x7gpu::{Options, Workshop};
    let project = Project::new();
    project.write("a.blend", "");
    // Written by another process: a file that this one has had open may still be busy in a child's copy.
    assert!(
        Command::new("sh")
            .args(["-c", r"printf '#!/bin/sh\nexec sleep 600\n' > slow; chmod +x slow"])
            .current_dir(project.path(""))
            .status()
            .unwrap()
            .success()
    );
    let blender = Blender { program: project.path("slow"), time_limit: std::time::Duration::from_millis(100) };
    let checked = Workshop::new(Options { blender, ..Options::default() }).check(&[project.path("a.blend")]);
    assert!(checked[0].problems[0].cause().contains("did not finish"));
}
