//! The command, on each backend that this computer has.

use crate::support::*;
use x7gpu::Sprite;

pub fn installed() -> Vec<&'static str> {
    let project = Project::new();
    let works = |backend: &&str| {
        let run = project.run(&["render", "model.obj", "--backend", backend]);
        is_there(backend, run.code == Some(0))
    };
    ["portable", "embree", "gpu"].into_iter().filter(works).collect()
}

fn sprites_on(backend: &str, project: &Project, keys: &str) -> Vec<Sprite> {
    project.write("a.yaml", format!("id: a\ndither: none\n{keys}"));
    project.run(&["render", "a.yaml", "--unpacked", "--force", "--backend", backend]).ok().says(&[backend]);
    project.sprites("a")
}

pub fn drawn(sprite: &Sprite) -> impl Iterator<Item = u8> {
    sprite.pixels().iter().copied().filter(|&index| index != 0)
}

#[test]
fn a_mask_hides_what_is_behind_it_in_a_tile_as_in_a_plain_sprite() {
    let project = Project::new();
    project.write("tower.obj", cuboid([-0.5, 0.0, -0.5], [0.5, 2.0, 0.5], "Plain"));
    project.write("mask.obj", cuboid([-0.6, -0.1, -0.6], [0.6, 1.0, 0.6], "Plain"));
    let bare = "meshes: [tower.obj, mask.obj]\nmodel: [{mesh_index: 0}]";
    let masked = "meshes: [tower.obj, mask.obj]\nmodel: [{mesh_index: 0}, {mesh_index: 1, role: mask}]";
    for backend in installed() {
        let count = |keys: &str| drawn(sprites_on(backend, &project, keys).last().unwrap()).count();
        let whole = count(&format!("kind: sprites\n{bare}"));
        let upper_half = count(&format!("kind: sprites\n{masked}"));
        let in_tile = count(&format!("kind: large_scenery\nname: A\n{masked}"));
        assert!(upper_half * 10 > whole * 4 && upper_half * 10 < whole * 7, "{backend}: {upper_half} of {whole}");
        assert_eq!(in_tile, upper_half, "{backend}");
    }
}

#[test]
fn a_mirrored_door_shows_the_same_sides_on_every_backend() {
    let project = Project::new();
    let leaf =
        cuboid([0.0, 0.0, -1.5], [0.05, 2.0, 1.5], "Remap1") + &cuboid([0.05, 0.0, -1.5], [0.1, 2.0, 1.5], "Remap2");
    project.write("leaf.obj", leaf);
    let keys = "kind: wall\nname: A\nmeshes: leaf.obj\nis_door: true\n\
                model: {mesh_index: 0, orientation: [[0, 0, 0], [20, 0, 0], [40, 0, 0], [60, 0, 0], [80, 0, 0]]}";
    let first_remap = 243..=254;
    let remapped = |sprite: &Sprite| drawn(sprite).filter(|index| first_remap.contains(index)).count();
    let counts = |backend| sprites_on(backend, &project, keys).iter().map(remapped).collect::<Vec<_>>();
    let expected = counts("portable");
    assert!(expected.iter().any(|&count| count > 200));
    for backend in installed() {
        for (image, (count, expected)) in counts(backend).into_iter().zip(&expected).enumerate() {
            assert!(count.abs_diff(*expected) <= 3, "{backend}, image {image}: {count}, not {expected}");
        }
    }
}

fn lighthouse_on(backend: &str, units_per_tile: f32) -> Vec<Sprite> {
    let keys = format!("meshes: {:?}\nunits_per_tile: {units_per_tile}", asset("lighthouse/lighthouse.obj"));
    sprites_on(backend, &Project::new(), &keys)
}

/// Each pixel that is drawn, in both. They must have the same outline.
fn pixel_pairs<'a>(sprite: &'a Sprite, expected: &'a Sprite) -> impl Iterator<Item = (u8, u8)> + 'a {
    assert_eq!((sprite.x, sprite.y, sprite.width()), (expected.x, expected.y, expected.width()));
    sprite.pixels().iter().copied().zip(expected.pixels().iter().copied()).filter(|&pair| pair != (0, 0))
}

/// At a quarter of the size, the portable backend casts rays too.
#[test]
fn an_example_looks_the_same_on_every_backend_that_casts_rays() {
    for (units_per_tile, uses_maps) in [(13.2, ""), (3.3, "portable")] {
        let casting = installed().into_iter().filter(|&backend| backend != uses_maps);
        let pictures: Vec<_> = casting.map(|backend| lighthouse_on(backend, units_per_tile)).collect();
        for picture in &pictures {
            for (sprite, expected) in picture.iter().zip(&pictures[0]) {
                let differing = pixel_pairs(sprite, expected).filter(|(a, b)| a != b).count();
                assert!(differing * 50 < drawn(expected).count(), "{differing}");
            }
        }
    }
}

#[test]
fn an_example_that_is_lit_by_depth_maps_is_within_a_fraction_of_a_shade_of_rays() {
    let palette = x7gpu::palette::game_palette();
    let by_maps = lighthouse_on("portable", 3.3);
    for backend in installed().into_iter().skip(1) {
        for (sprite, expected) in by_maps.iter().zip(&lighthouse_on(backend, 3.3)) {
            let apart = |(a, b): (u8, u8)| {
                (0..3).map(move |channel| palette[usize::from(a)][channel].abs_diff(palette[usize::from(b)][channel]))
            };
            let sum: f32 = pixel_pairs(sprite, expected).flat_map(apart).map(f32::from).sum();
            let error = sum / (3 * drawn(expected).count()) as f32;
            assert!(error < 1.6, "{backend}: {error}");
        }
    }
}

#[test]
fn auto_takes_the_portable_caster_for_a_small_job_and_the_environment_sets_the_default() {
    let project = Project::new();
    project.run(&["render", "model.obj"]).ok().says(&["backend: portable"]);
    let with_variable = |arguments: &[&str]| {
        Run::of(project.command(arguments).env("X7GPU_BACKEND", "embree").env("X7GPU_EMBREE", "no-such-library"))
    };
    with_variable(&["render", "model.obj"]).refused(&["X7GPU_EMBREE"]);
    with_variable(&["render", "model.obj", "--backend", "portable"]).ok();
}

#[test]
fn a_good_run_prints_no_error_without_a_desktop() {
    let project = Project::new();
    for backend in installed() {
        let run =
            Run::of(project.command(&["render", "model.obj", "--backend", backend]).env_remove("XDG_RUNTIME_DIR"));
        assert!(!run.ok().err.contains("error"), "{backend}");
    }
}

#[test]
fn the_bench_has_a_row_for_each_backend() {
    let run = Project::new().run(&["backends", "--bench"]).ok();
    for backend in installed() {
        assert!(run.out.lines().any(|line| line.starts_with(&format!("| {backend} "))), "{}", run.out);
    }
}

#[test]
fn the_environment_caps_the_instruction_set_and_backends_names_it() {
    let project = Project::new();
    let capped = |limit: &str, arguments: &[&str]| Run::of(project.command(arguments).env("X7GPU_SIMD", limit));
    let least = if cfg!(target_arch = "aarch64") { "neon" } else { "sse2" };
    let listing = capped(least, &["backends"]).ok().out;
    assert!(listing.lines().any(|line| line.starts_with("portable") && line.ends_with(least)), "{listing}");
    capped(least, &["render", "model.obj", "-o", "out"]).ok();
    capped("avx3", &["render", "model.obj", "-o", "other"]).refused(&["X7GPU_SIMD", "avx2"]);
}
