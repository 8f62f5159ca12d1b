//! The same picture on every backend, and the same bytes however the work is shared out.

use super::fixtures::*;
use crate::error::Error;
use crate::progress::Progress;
use crate::scene::*;
use crate::trace::InstructionSet;
use crate::trace::dedup::group_shots;
use crate::trace::flat_scene::FlatScene;
use crate::trace::patches::Baking;
use crate::trace::{Backend, KeptScene, Tracer};
use glam::{Mat3, Vec3, vec3};

#[test]
fn the_backends_agree_on_random_scenes_and_their_mirror_images() {
    for (seed, views) in [(1, 1), (2, 1), (3, 60), (4, 70)] {
        let mut list = clutter(seed, views);
        if seed % 2 == 0 {
            list.scenes[0] = list.scenes[0].iter().map(|instance| instance.moved(Transform::MIRROR_Z)).collect();
        }
        let reference = frames(tracer(Backend::Portable), &list).remove(0);
        on_each(&list, |frame, backend| assert_alike(frame, &reference, &format!("{backend}, seed {seed}")));
    }
}

#[test]
fn threads_and_company_change_no_byte() {
    let list = clutter(5, 12);
    let other = clutter(6, 70);
    for tracer in TRACERS.iter().chain(&*MAP_TRACERS) {
        let last_on = |threads, lists: &[&ShotList]| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| tracer.trace(lists, &Progress::new(), |_, frame| Ok(frame)).unwrap().shots.pop())
        };
        let alone = last_on(1, &[&list]);
        assert!(alone == last_on(5, &[&list]), "{}: on more threads", tracer.choice);
        assert!(alone == last_on(2, &[&other, &list]), "{}: in company", tracer.choice);
    }
}

#[test]
fn poses_that_differ_by_a_rigid_motion_share_a_scene_and_look_as_if_baked() {
    let mut list = clutter(7, 1);
    let motion = Transform::placement([40.0, 10.0, -70.0], [0.3, 0.2, 0.1]);
    let moved: Vec<Instance> = list.scenes[0].iter().map(|instance| instance.moved(motion)).collect();
    let baked = Instance::solid(joined(&moved));
    for scene in [moved, vec![baked]] {
        let scene = list.add_scene(scene);
        list.add_shot(scene, Camera::new(Mat3::IDENTITY, 3.3), Style::Shaded);
    }
    assert_eq!(group_shots(0, &list).len(), 2);

    let [_, shared, baked] = &frames(tracer(Backend::Portable), &list)[..] else { panic!("there are three shots") };
    let difference = |(one, other): (&Pixel, &Pixel)| (one.colour.x - other.colour.x).abs();
    let error: f32 = shared.pixels.iter().zip(&baked.pixels).map(difference).sum();
    assert_eq!(shared.rect, baked.rect);
    assert!(error < 0.02 * drawn(shared).count() as f32, "{error}");
}

#[test]
fn a_kept_scene_gives_the_frames_of_a_list_with_as_many_views() {
    for views in [1, 20] {
        let mut list = clutter(8, views);
        let motion = Transform::placement([30.0, 0.0, 0.0], [0.2, 0.0, 0.0]);
        list.scenes[0] = list.scenes[0].iter().map(|instance| instance.moved(motion)).collect();
        let first_only = ShotList { shots: list.shots[..1].into(), ..list.clone() };
        for tracer in TRACERS.iter().chain(&*MAP_TRACERS) {
            let kept = KeptScene::new(&list.scenes[0], list.shots[0].camera.scale, views);
            let expected = &frames(tracer, &list)[..1];
            for _ in 0..2 {
                let found = tracer.trace_kept(&kept, &first_only, &Progress::new(), |_, frame| Ok(frame)).unwrap();
                assert!(found == expected, "{}, {views} views", tracer.choice);
            }
        }
    }
}

/// In tests, a scene this large has its hierarchy built in parts, and keeps no surfaces.
#[test]
fn a_very_large_scene_is_drawn_as_a_small_one() {
    let tile = |index: usize| {
        let centre = vec3((index % 60) as f32 - 29.5, 0.0, (index / 60) as f32 - 29.5) / 20.0;
        quad(centre, Vec3::Z / 40.0, Vec3::X / 40.0, material("NoAO"))
    };
    let paving: Vec<Instance> = (0..60 * 60).map(tile).collect();
    let roof: Vec<Instance> =
        paving.iter().map(|tile| tile.moved(Transform::placement([0.0, 0.0, 180.0], [1.5, 1.0, 0.0]))).collect();
    let large = vec![Instance::solid(joined(&paving)), Instance::solid(joined(&roof)).with_role(Role::Ghost)];
    let large = shots(large, vec![sun(true)], 3.3, 1);
    let flat = FlatScene::new(&group_shots(0, &large)[0].scene, Baking::OnDemand, InstructionSet::level_in_use());
    assert!(matches!(flat.surface(0), crate::trace::surface::SurfaceRef::Made(_)));

    let small_roof = ceiling(1.5, 1.0).moved(Transform::translation(Vec3::X * 1.5));
    let reference =
        frames(tracer(Backend::Portable), &shots(vec![floor(1.5, 0.0, "NoAO"), small_roof], vec![sun(true)], 3.3, 1));
    on_each(&large, |frame, backend| assert_alike(frame, &reference[0], &backend.to_string()));
}

#[test]
fn a_render_counts_its_shots_and_can_be_cancelled_part_way() {
    let list = clutter(9, 300);
    for tracer in TRACERS.iter().chain(&*MAP_TRACERS) {
        let progress = Progress::with_observer(|progress| {
            if progress.done() >= 3 {
                progress.cancel();
            }
        });
        let result = tracer.trace(&[&list], &progress, |_, _| Ok(()));
        assert!(matches!(result, Err(Error::Cancelled)), "{}", tracer.choice);
        assert_eq!(progress.total(), 300);
        assert!((3..300).contains(&progress.done()), "{}: {}", tracer.choice, progress.done());

        let again = Progress::new();
        tracer.trace(&[&clutter(9, 2)], &again, |_, _| Ok(())).unwrap();
        assert_eq!([again.done(), again.total()], [2, 2]);
    }
}

#[test]
fn auto_opens_no_device_for_a_job_that_the_cpu_finishes_quickly() {
    let auto = Tracer::new(Backend::Auto);
    assert_eq!(auto.start().unwrap().backend, Backend::Portable);
    let traced = auto.trace(&[&clutter(10, 100)], &Progress::new(), |_, _| Ok(())).unwrap();
    assert_eq!(traced.backend, Backend::Portable);
    assert!(auto.gpu.get().is_none());
}
