//! The backend's guards, each made to act.

use super::adapter;
use super::backend::Gpu;
use super::device::WorkDone;
use super::settings::Settings;
use crate::progress::Progress;
use crate::scene::*;
use crate::trace::conformance::fixtures::*;
use crate::trace::{Backend, Forecast, KeptScene, Tracer};
use std::sync::LazyLock;

/// A tracer that takes any device for a fast one. `None` if there is none.
fn tracer_with(choice: Backend, settings: Settings) -> Option<Tracer> {
    LazyLock::force(&TRACERS);
    let adapter = available(adapter::any())?;
    let mut tracer = Tracer::new(choice);
    tracer.open_gpu = Box::new(move || Gpu::with(&adapter, settings));
    Some(tracer)
}

/// An `auto` that has been told of a million objects.
fn auto_on_the_gpu(settings: Settings) -> Option<Tracer> {
    let auto = tracer_with(Backend::Auto, settings)?;
    let forecast = Forecast::new(1_000_000);
    for _ in 0..16 {
        assert_eq!(auto.backend(), Backend::Portable);
        auto.foresee(&forecast, Some(&clutter(1, 4)));
    }
    assert_eq!(auto.backend(), Backend::Gpu);
    Some(auto)
}

fn gpu_of(tracer: &Tracer) -> &Gpu {
    tracer.gpu.get().unwrap().as_ref().unwrap()
}

fn work_of(tracer: &Tracer) -> WorkDone {
    *gpu_of(tracer).device.work.lock().unwrap()
}

#[test]
fn a_dispatch_that_is_not_whole_is_an_error_by_name_and_hands_over_under_auto() {
    let skipping = |skipped_workgroups| Settings { skipped_workgroups, ..Settings::NORMAL };
    // With one view the first dispatch draws, and with many it bakes.
    let cases = [
        (skipping(1), 1, "finished only"),
        (skipping(1), 40, "finished only"),
        (skipping(u32::MAX), 1, "finished only 0 of"),
        (Settings { stack: 1, ..Settings::NORMAL }, 1, "stack"),
        (Settings { largest_buffer: 1000, ..Settings::NORMAL }, 1, "does not fit"),
    ];
    for (settings, views, words) in cases {
        let list = clutter(8, views);
        let Some(named) = tracer_with(Backend::Gpu, settings) else { return };
        let error = try_frames(&named, &list).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");

        let auto = auto_on_the_gpu(settings).unwrap();
        assert!(frames(&auto, &list) == frames(&Tracer::new(Backend::Portable), &list), "{words}");
        assert!(auto.gpu_failure().unwrap().to_string().contains(words));
        assert_eq!(auto.backend(), Backend::Portable);
    }
}

#[test]
fn a_device_that_goes_away_hands_over_under_auto() {
    let Some(auto) = auto_on_the_gpu(Settings::NORMAL) else { return };
    let list = clutter(8, 1);
    assert!(frames(&auto, &list) == frames(tracer(Backend::Gpu), &list));
    gpu_of(&auto).device.handle.destroy();
    assert!(frames(&auto, &list) == frames(&Tracer::new(Backend::Portable), &list));
    assert!(auto.gpu_failure().is_some());
}

#[test]
fn scenes_whose_patches_or_texels_fill_a_buffer_each_go_up_in_turn() {
    let textured = |seed: u8| {
        let picture = image::RgbaImage::from_pixel(100, 100, [seed, 99, 99, 255].into());
        let texture = Some(TextureMap { image: Texture::new(&picture, 0).into(), wrap: [Wrap::Repeat; 2] });
        quad(glam::Vec3::ZERO, glam::Vec3::Z, glam::Vec3::X, Material { texture, ..material("") })
    };
    // Each takes about 40 kB: in 10,000 texels, or in two triangles of 5,000 patches.
    let with_texels = (0..3).map(|seed| shots(vec![textured(seed)], vec![sun(false)], 3.3, 1));
    let with_patches = (0..3).map(|_| shots(vec![floor(2.6, 0.0, "")], vec![sun(false)], 3.3, 12));
    let lists: Vec<ShotList> = with_texels.chain(with_patches).collect();
    let lists: Vec<&ShotList> = lists.iter().collect();

    let Some(small) = tracer_with(Backend::Gpu, Settings { largest_buffer: 60_000, ..Settings::NORMAL }) else {
        return;
    };
    let traced_on = |tracer: &Tracer| tracer.trace(&lists, &Progress::new(), |_, frame| Ok(frame)).unwrap().shots;
    assert!(traced_on(&small) == traced_on(tracer(Backend::Gpu)));
    assert!(work_of(&small).bakes * 16 * 4 > 100_000, "the patches would have fitted one buffer");
}

#[test]
fn a_kept_scene_is_baked_once() {
    let Some(gpu) = tracer_with(Backend::Gpu, Settings::NORMAL) else { return };
    let list = clutter(3, 1);
    let kept = KeptScene::new(&list.scenes[0], list.shots[0].camera.scale, 100);
    let bakes_after_a_view = || {
        gpu.trace_kept(&kept, &list, &Progress::new(), |_, _| Ok(())).unwrap();
        work_of(&gpu).bakes
    };
    let first = bakes_after_a_view();
    assert!(first > 0);
    assert_eq!(bakes_after_a_view(), first);
}

/// `X7GPU_COUNT=mesh.obj cargo test --release gpu_work -- --nocapture` prints the figures for any mesh.
#[test]
fn gpu_work_for_each_pixel_is_bounded() {
    let mesh = Mesh::load(std::env::var("X7GPU_COUNT").unwrap_or("assets/comet/front_car.obj".into())).unwrap();
    for (views, most_rays) in [(4, 200.0), (256, 60.0)] {
        let Some(gpu) = tracer_with(Backend::Gpu, Settings { counts_work: true, ..Settings::NORMAL }) else { return };
        let mut list = shots(vec![Instance::solid(mesh.clone())], default_lights(), 3.3, views);
        for (index, shot) in list.shots.iter_mut().enumerate() {
            shot.camera.view = rotate_y(360.0 * index as f32 / views as f32);
        }
        let pixels: usize = frames(&gpu, &list).iter().map(|frame| drawn(frame).count()).sum();
        let work = work_of(&gpu);
        let [rays, nodes, triangles] =
            [work.rays, work.nodes, work.triangles].map(|count| count as f64 / pixels as f64);
        println!("{views} views: {rays:.0} rays, {nodes:.0} nodes and {triangles:.0} triangles a pixel");
        println!("the deepest stack has {} entries", work.deepest_stack);
        assert!((17.0..most_rays).contains(&rays), "{rays} rays");
        assert!(nodes < 40.0 * rays, "{nodes} nodes");
    }
}
