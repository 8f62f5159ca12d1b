//! The library's pipeline, from a config and its assets to files.

use crate::support::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use x7gpu::images_dat::{self, Encoding};
use x7gpu::{
    Assets, Backend, Config, Error, Format, MemoryFiles, Mesh, Options, Plan, Progress, Renderer, Syntax, Workshop,
};

fn renderer() -> Renderer {
    Renderer::new(Backend::Portable).unwrap()
}

fn plan_of_box(keys: &str) -> Plan {
    let config = Config::parse(&format!("meshes: box.obj\n{keys}"), Syntax::Yaml).unwrap();
    let mesh = Mesh::load(Project::new().path("model.obj")).unwrap();
    x7gpu::plan(&config, &Assets::new().mesh("box.obj", mesh)).unwrap()
}

#[test]
fn files_in_memory_give_the_commands_bytes_in_every_format() {
    for kind in ["kind: sprites", "kind: sheet\npasses: depth", "kind: large_scenery\nname: A"] {
        let text = format!("{kind}\nid: a\nmeshes: model.obj");
        let project = Project::new();
        project.write("a.yaml", &text).render("a.yaml").ok();

        let config = Config::parse(&text, Syntax::Yaml).unwrap();
        let files = MemoryFiles::new()
            .file("model.obj", project.read("model.obj"))
            .file("model.mtl", project.read("model.mtl"));
        let plan = x7gpu::plan(&config, &Assets::from_files(&config, &files).unwrap()).unwrap();
        let rendered = renderer().render(&plan, &Progress::new()).unwrap();
        let encoded = rendered.encode(rendered.format()).unwrap();
        assert!(!encoded.is_empty());
        for file in encoded {
            assert!(file.bytes == project.read(&format!("out/{}", file.name)), "{}", file.name);
        }
    }
}

#[test]
fn progress_counts_every_shot() {
    let plan = plan_of_box("kind: sprites\nmodel: {mesh_index: 0, spin: {frames: 5}}");
    let calls = AtomicUsize::new(0);
    let progress = Progress::with_observer(|_| _ = calls.fetch_add(1, Ordering::Relaxed));
    renderer().render(&plan, &progress).unwrap();
    assert_eq!([progress.done(), progress.total(), calls.load(Ordering::Relaxed)], [20; 3]);
}

#[test]
fn a_render_can_be_cancelled_and_the_renderer_goes_on() {
    let plan = plan_of_box("kind: sprites\nmodel: {mesh_index: 0, spin: {frames: 997}}");
    let renderer = renderer();
    let progress = Progress::with_observer(|progress| progress.cancel());
    assert!(matches!(renderer.render(&plan, &progress), Err(Error::Cancelled)));
    assert!(progress.done() < progress.total() / 2);
    assert_eq!(renderer.render(&plan, &Progress::new()).unwrap().into_sprites().unwrap().len(), 4 * 997);
}

#[test]
fn a_missing_asset_and_a_format_that_does_not_suit_are_errors() {
    let config = Config::parse("kind: sprites\nmeshes: box.obj", Syntax::Yaml).unwrap();
    assert!(x7gpu::plan(&config, &Assets::new()).err().unwrap().to_string().contains("box.obj"));
    for kind in ["kind: sprites", "kind: sheet"] {
        let rendered = renderer().render(&plan_of_box(kind), &Progress::new()).unwrap();
        assert!(rendered.encode(Format::Parkobj).is_err(), "{kind}");
    }
}

#[test]
fn warnings_and_encodings_reach_the_caller() {
    let project = Project::new();
    project.write("model.obj", cuboid([0.0; 3], [1.0; 3], "NotInTheLibrary"));
    let mentions = |warnings: &[x7gpu::Problem], word: &str| warnings.iter().any(|w| w.to_string().contains(word));
    assert!(mentions(Mesh::load(project.path("model.obj")).unwrap().warnings(), "NotInTheLibrary"));

    project.write("a.yaml", "kind: small_scenery\nid: a\nname: A\nmeshes: model.obj\ncursor: CURSOR_TREE_DWON");
    let workshop = Workshop::new(Options { backend: Backend::Portable, ..Options::default() });
    let sprites = workshop.render(&Config::load(project.path("a.yaml")).unwrap()).unwrap();
    assert!(mentions(sprites.warnings(), "NotInTheLibrary") && mentions(sprites.warnings(), "CURSOR_TREE_DOWN"));

    let stall = asset("ice_cream_stall/object.yaml");
    let entries = workshop.render(&Config::load(&stall).unwrap()).unwrap().entries();
    project.render(&format!("{stall} --unpacked")).ok();
    let id = Config::load(&stall).unwrap().id().to_owned();
    assert!(entries.iter().any(|entry| entry.encoding == Encoding::Raw));
    assert!(images_dat::encode(&entries).unwrap() == project.read(&format!("out/{id}/images.dat")));
}

#[test]
fn a_scene_outlives_its_renderer_and_serves_many_threads() {
    let mesh = Mesh::load(asset("lighthouse/lighthouse.obj")).unwrap();
    let scene = Arc::new(renderer().scene().model(mesh).finish());
    let threads = x7gpu::STANDARD_VIEWS.map(|view| {
        let scene = scene.clone();
        std::thread::spawn(move || scene.render(view).unwrap())
    });
    let sprites = threads.map(|thread| thread.join().unwrap());
    assert_eq!(scene.render_views(&x7gpu::STANDARD_VIEWS).unwrap(), sprites);
}
