//! The way from a scene to Blender and back. What Blender reads of a scene is tested in `blender_scenes`.

use crate::support::*;
use std::process::Command;
use x7gpu::palette::game_palette;
use x7gpu::{Assets, Backend, Config, MemoryFiles, Progress, Renderer, RgbaImage, Sprite, Syntax};

/// An F, 8 texels square.
fn letter() -> RgbaImage {
    RgbaImage::from_fn(8, 8, |x, y| {
        let is_inside_margin = (1..7).contains(&x) && (1..7).contains(&y);
        let is_stroke = x < 3 || y == 1 || y == 3 && x < 5;
        if is_inside_margin && is_stroke { [0, 0, 0, 255].into() } else { [200, 200, 200, 255].into() }
    })
}

fn run_blender(project: &Project, arguments: &[&str]) {
    let mut blender = Command::new("blender");
    blender.args(["-b", "--factory-startup", "--python-exit-code", "1"]).args(arguments);
    let made = blender.env("PYTHONDONTWRITEBYTECODE", "1").current_dir(project.path("")).output().unwrap();
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&[made.stdout, made.stderr].concat()));
}

/// Has Blender model a sign with the letter on it, and save that in each format. `None` without Blender.
fn signs() -> Option<Project> {
    let project = has_program("blender").then(Project::new)?;
    project.write_png("letter.png", &letter());
    run_blender(&project, &["--python-expr", include_str!("sign.py")]);
    Some(project)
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

#[track_caller]
fn assert_alike(one: &Sprite, other: &Sprite) {
    assert_eq!(one.rect(), other.rect());
    let different = one.pixels().iter().zip(other.pixels()).filter(|(one, other)| one != other).count();
    assert!(different * 50 < one.pixels().len(), "{different} pixels differ");
}

#[test]
fn a_scene_is_read_as_its_final_render_sees_it() {
    if has_program("blender") {
        run_blender(
            &Project::new(),
            &["--python", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/blender_scenes/run.py")],
        );
    }
}

#[test]
fn one_model_from_blender_is_one_picture_in_every_format_and_reads_forwards() {
    let Some(project) = signs() else { return };
    project.render("as_obj.obj as_glb.glb ./-as_blend.blend as_fbx.fbx as_stl.stl linking.blend").ok();
    assert!(!project.path("trapped").exists(), "a script in the .blend file was run");
    let blend = project.sprites("out/-as_blend");
    for name in ["as_glb", "as_fbx", "linking"] {
        for (one, other) in project.sprites(&format!("out/{name}")).iter().zip(&blend) {
            assert_alike(one, other);
        }
    }
    assert_eq!(project.sprites("out/as_stl")[0].rect(), blend[0].rect());
    // An OBJ's faces have no backs, so only the view from the front is the same.
    assert_alike(&project.sprites("out/as_obj")[0], &blend[0]);
    assert!(is_dark(&blend[0], 2.0, 6.0), "the stem");
    assert!(is_dark(&blend[0], 6.0, 1.5), "the top bar");
    assert!(!is_dark(&blend[0], 6.0, 6.0), "the empty corner");
}

#[test]
fn blender_runs_only_when_the_scene_or_what_it_uses_has_changed() {
    let Some(project) = signs() else { return };
    for scene in ["./-as_blend.blend", "linking.blend", "as_fbx.fbx"] {
        let without_blender = || project.render(&format!("{scene} --blender no-such-program"));
        project.write_png("letter.png", &letter());
        project.render(scene).ok();
        without_blender().ok().says(&["up to date"]);
        project.write_png("letter.png", &RgbaImage::from_pixel(1, 1, [9; 4].into()));
        without_blender().refused(&["needs Blender"]);
        std::fs::remove_file(project.path("letter.png")).unwrap();
        project.render(scene).refused(&["letter.png"]);
    }
    std::fs::remove_file(project.path("-as_blend.blend")).unwrap();
    project.render("linking.blend").refused(&["linking.blend", "-as_blend.blend"]);
}

#[test]
fn a_scene_finds_its_files_beside_it_on_another_computer_or_in_memory() {
    let Some(project) = signs() else { return };
    project.render("linking.blend").ok();
    let expected = project.sprites("out/linking");
    let moved = Project::new();
    let mut memory = MemoryFiles::new();
    for name in ["linking.blend", "-as_blend.blend", "letter.png"] {
        moved.write(&name.replace("letter", "LETTER"), project.read(name));
        memory = memory.file(name, project.read(name));
    }
    drop(project);

    moved.render("linking.blend").ok();
    assert_eq!(moved.sprites("out/linking"), expected);
    let config = Config::parse("meshes: linking.blend", Syntax::Yaml).unwrap();
    let plan = x7gpu::plan(&config, &Assets::from_files(&config, &memory).unwrap()).unwrap();
    let rendered = Renderer::new(Backend::Portable).unwrap().render(&plan, &Progress::new()).unwrap();
    assert_eq!(rendered.into_sprites().unwrap()[..], expected);
}

#[test]
fn a_scene_that_plays_no_clip_of_its_own_takes_one_from_another_file() {
    let Some(project) = signs() else { return };
    let slide = "import bpy
board = bpy.data.objects['Plane']
for frame in (1, 9):
    board.location.x = frame - 1
    board.keyframe_insert('location', frame=frame)
board.animation_data.action.name = 'Slide'
bpy.ops.wm.save_as_mainfile(filepath=bpy.path.abspath('//slide.blend'))";
    run_blender(&project, &[project.path("-as_blend.blend").to_str().unwrap(), "--python-expr", slide]);
    let atlas = |mesh: &str, clip: &str| {
        let config = format!("kind: sheet\nmeshes: {mesh}\ndirections: 1\nclips: {{a: {{frames: 2, {clip}}}}}");
        project.write("s.yaml", config).render("s.yaml").ok();
        project.read("out/s/atlas.png")
    };
    assert!(atlas("slide.blend", "animation: scene") == atlas("slide.blend", "animation: Slide"));
    assert!(
        atlas("./-as_blend.blend", "animation: Slide, file: slide.blend") == atlas("slide.blend", "animation: Slide")
    );
}

#[test]
fn a_config_lays_a_texture_on_a_material_that_has_none() {
    let Some(project) = signs() else { return };
    let with = |mesh: &str| {
        let config = format!("meshes: {mesh}\nmaterials: {{post*: {{keywords: '', texture: letter.png}}}}");
        let run = project.write("a.yaml", config).render("a.yaml").ok();
        assert!(!run.err.contains("texture coordinates"), "{}", run.err);
        project.sprites("out/a").remove(0)
    };
    assert_alike(&with("./-as_blend.blend"), &with("as_glb.glb"));
}

#[test]
fn an_object_that_show_cannot_bring_back_is_explained() {
    let Some(project) = signs() else { return };
    let shrink = "import bpy\nbpy.data.objects['Cube'].scale = (0, 0, 0)\nbpy.ops.wm.save_mainfile()";
    run_blender(&project, &[project.path("-as_blend.blend").to_str().unwrap(), "--python-expr", shrink]);
    project.write("a.yaml", "meshes: {file: ./-as_blend.blend#Cube, show: Cube}");
    project.render("a.yaml").refused(&["`Cube` has no size at frame 1, where it is scaled to zero"]);
}

#[test]
fn a_damaged_scene_and_one_from_a_newer_blender_are_explained() {
    if !has_program("blender") {
        return;
    }
    let project = Project::new();
    for name in ["bad.blend", "bad.fbx"] {
        project.write(name, "not a model").render(name).refused(&[name, "cannot"]);
    }
    project.write("new.blend", "BLENDER17-01v0902").render("new.blend").refused(&["from Blender 9.2, which is newer"]);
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
pub fn project_with_stand_in(command: &str) -> Project {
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

#[cfg(unix)]
#[test]
fn blender_ends_when_x7gpu_is_killed() {
    if !has_program("blender") {
        return;
    }
    // In place of reading, Blender says on a pipe that it has started, and lingers. The pipe ends when Blender has gone.
    let linger = "import os, sys, time; sys.path.insert(0, os.getcwd()); from x7gpu_scene import program; \
        program.read_file = lambda _: (os.write(3, bytes([1])), time.sleep(120), os.write(3, bytes([2])))";
    let project = project_with_stand_in(&format!(r#"exec blender -b --python-expr "{linger}" "$@" 3> "$PIPE""#));
    assert!(Command::new("mkfifo").arg(project.path("pipe")).status().unwrap().success());
    let mut command = project.command(&["render", "a.blend", "--blender", "./stand-in"]);
    let mut x7gpu = command.env("PIPE", project.path("pipe")).spawn().unwrap();
    let mut said = std::io::Read::bytes(std::io::BufReader::new(std::fs::File::open(project.path("pipe")).unwrap()));
    let first = said.next().map(Result::unwrap);
    x7gpu.kill().unwrap();
    x7gpu.wait().unwrap();
    assert_eq!([first, said.next().map(Result::unwrap)], [Some(1), None]);
}
