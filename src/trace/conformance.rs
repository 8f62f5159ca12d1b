//! One suite for every backend, with answers known on paper. It holds the Rust and WGSL twins together.

use super::backend::Engine;
use super::gpu::{Gpu, Settings};
use super::{Backend, Tracer};
use crate::scene::*;
use glam::{Mat3, Vec2, Vec3, vec3};
use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

fn available<T>(result: crate::Result<T>) -> Option<T> {
    let required = std::env::var_os("X7GPU_REQUIRE_BACKENDS").is_some();
    // Written past the test harness, which hides what passing tests print.
    let skip =
        |error| drop(std::io::Write::write_all(&mut std::io::stderr(), format!("SKIPPED: {error}\n").as_bytes()));
    result.map_err(|error| if required { panic!("{error}") } else { skip(error) }).ok()
}

static TRACERS: LazyLock<Vec<Tracer>> = LazyLock::new(|| {
    [Backend::Portable, Backend::Embree, Backend::Gpu]
        .map(Tracer::new)
        .into_iter()
        .filter(|tracer| available(tracer.start()).is_some())
        .collect()
});

fn material(name: &str) -> Material {
    Material { diffuse: Vec3::ONE, specular: Vec3::ZERO, ..Material::named(name) }
}

/// Faces `u × v`, with texture coordinates from 0 to 1.
fn quad(centre: Vec3, u: Vec3, v: Vec3, material: Material) -> Instance {
    let half = |corners: [Vec2; 3]| Triangle {
        uvs: corners.map(|c| (c + 1.0) / 2.0),
        ..Triangle::flat(corners.map(|c| centre + c.x * u + c.y * v), 0)
    };
    let [a, b, c, d] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
    Instance::solid(Mesh::new(vec![half([a, b, c]), half([a, c, d])], vec![material]).unwrap())
}

fn floor(reach: f32, height: f32, name: &str) -> Instance {
    quad(Vec3::Y * height, Vec3::Z * reach, Vec3::X * reach, material(name))
}

fn ceiling(reach: f32, height: f32) -> Instance {
    quad(Vec3::Y * height, Vec3::X * reach, Vec3::Z * reach, material("")).with_role(Role::Ghost)
}

/// Faces the camera of view 0, and covers these pixel coordinates at `depth`.
fn card(left: f32, right: f32, depth: f32, name: &str, grey: f32) -> Instance {
    let back = Camera::new(Mat3::IDENTITY, 3.3).matrix().inverse();
    let material = Material { diffuse: Vec3::ZERO, ambient: Vec3::splat(grey), ..material(&format!("{name}NoAO")) };
    quad(
        back * vec3((left + right) / 2.0, 0.0, depth),
        back * Vec3::X * (right - left) / 2.0,
        back * Vec3::Y * 4.0,
        material,
    )
}

fn sun(shadow: bool) -> Light {
    Light::new(LightKind::Diffuse, Vec3::Y, 1.0).unwrap().with_shadow(shadow)
}

/// `views` copies of one shot; with many, occlusion is baked.
fn plan(scene: Vec<Instance>, lights: Vec<Light>, units_per_tile: f32, views: usize) -> Plan {
    let mut plan = Plan { lights, ..Plan::default() };
    let scene = plan.add_scene(scene);
    for _ in 0..views {
        plan.add_shot(scene, Camera::new(Mat3::IDENTITY, units_per_tile), Style::Shaded);
    }
    plan
}

fn on_each(plan: &Plan, check: impl Fn(&Frame, Backend)) {
    for tracer in TRACERS.iter() {
        check(&tracer.trace(&[plan], |_, frame| frame).unwrap().0[0][0], tracer.choice);
    }
}

fn drawn(frame: &Frame) -> impl Iterator<Item = f32> {
    frame.pixels.iter().filter(|pixel| pixel.is_drawn()).map(|pixel| pixel.colour.x)
}

fn assert_all(plan: &Plan, expected: f32) {
    on_each(plan, |frame, backend| {
        assert!(drawn(frame).count() > 20, "{backend}");
        drawn(frame).for_each(|value| assert!((value - expected).abs() < 1e-3, "{backend}: {value}, not {expected}"));
    });
}

#[test]
fn a_tile_covers_the_games_diamond_and_does_not_shadow_itself_at_any_scale() {
    for (units, views) in [(3.3, 1), (3.3, 40), (1e-4, 1), (1e5, 1)] {
        let plan = plan(vec![floor(units / 2.0, 0.0, "")], vec![sun(true)], units, views);
        assert_all(&plan, 1.0);
        on_each(&plan, |frame, backend| {
            for (x, y) in (-34..34).flat_map(|x| (-18..18).map(move |y| (x, y))) {
                let inside = (x as f32 + 0.5).abs() + 2.0 * (y as f32 + 0.5).abs() < 32.0;
                assert_eq!(frame.at(x, y).is_drawn(), inside, "{backend} at {x}, {y}");
            }
        });
    }
}

#[test]
fn each_kind_of_light_adds_what_its_formula_says() {
    let slant = vec3(0.6, 0.8, 0.0);
    let shiny = Material {
        diffuse: Vec3::splat(0.5),
        specular: Vec3::splat(0.25),
        exponent: 3.0,
        ambient: Vec3::splat(0.1),
        ..material("")
    };
    // The light's mirror image in the floor is (−0.6, 0.8, 0).
    let highlight = vec3(-0.6, 0.8, 0.0).dot(vec3(-3f32.sqrt(), 2f32.sqrt(), -3f32.sqrt()) / 8f32.sqrt()).powi(3);
    for (kind, added) in
        [(LightKind::Diffuse, 0.5 * 0.8), (LightKind::Hemi, 0.5 * 0.9), (LightKind::Specular, 0.25 * highlight)]
    {
        let scene = vec![quad(Vec3::ZERO, Vec3::Z, Vec3::X, shiny.clone())];
        assert_all(&plan(scene, vec![Light::new(kind, slant, 2.0).unwrap()], 3.3, 1), 0.1 + 2.0 * added);
    }
}

#[test]
fn only_a_front_blocks_light_and_no_ray_slips_between_triangles() {
    let lit = |above: Vec<Instance>| plan([vec![floor(1.0, 0.0, "NoAO")], above].concat(), vec![sun(true)], 3.3, 1);
    assert_all(&lit(vec![floor(2.0, 1.0, "Ghost")]), 1.0);
    assert_all(&lit(vec![ceiling(2.0, 1.0)]), 0.0);
    // A fan of slivers, whose shared edges and hub lie right over the samples.
    let rim = |i: u32| Vec3::Y + rotate_y(-(i as f32) * 360.0 / 720.0) * Vec3::X * 3.0;
    let fan = (0..720).map(|i| Triangle::flat([Vec3::Y, rim(i), rim((i + 1) % 720)], 0)).collect();
    assert_all(&lit(vec![Instance::solid(Mesh::new(fan, vec![material("Ghost")]).unwrap())]), 0.0);
}

#[test]
fn the_camera_finds_no_crack_along_edges_that_run_through_its_samples() {
    let strips = (0..32).map(|i| card(i as f32 / 4.0 - 3.875, i as f32 / 4.0 - 3.625, 0.0, "Edge", 1.0)).collect();
    on_each(&plan(strips, vec![], 3.3, 1), |frame, backend| {
        (-3..3).for_each(|x| (-3..3).for_each(|y| assert_eq!(frame.at(x, y).colour.x, 1.0, "{backend} at {x}, {y}")));
    });
}

#[test]
fn occlusion_under_a_disc_is_the_sine_of_its_angle() {
    // With r uniform, a disc that reaches 30 degrees from the normal takes sin 30° of the rays.
    let rim = |i: u32| vec3(0.0, 20.0, 0.0) + rotate_y(-(i as f32) * 3.0) * Vec3::X * 20.0 * (PI / 6.0).tan();
    let disc = Mesh::new(
        (0..120).map(|i| Triangle::flat([Vec3::Y * 20.0, rim(i), rim(i + 1)], 0)).collect(),
        vec![material("Ghost")],
    )
    .unwrap();
    for views in [1, 40] {
        on_each(
            &plan(vec![floor(0.5, 0.0, ""), Instance::solid(disc.clone())], vec![sun(false)], 3.3, views),
            |frame, backend| {
                let mean = drawn(frame).sum::<f32>() / drawn(frame).count() as f32;
                assert!((mean - 0.5).abs() < 0.01, "{backend}, {views} views: {mean}");
            },
        );
    }
}

#[test]
fn a_mask_hides_a_ghost_does_not_and_the_first_of_two_coplanar_faces_shows() {
    let scene = |front: Instance| plan(vec![card(-4.0, 4.0, 10.0, "", 0.25), front], vec![], 3.3, 1);
    assert_all(&scene(card(-4.0, 4.0, 0.0, "Ghost", 1.0)), 0.25);
    assert_all(&scene(card(-4.0, 4.0, 10.0, "", 1.0)), 0.25);
    on_each(&scene(card(0.0, 4.0, 0.0, "", 1.0).with_role(Role::Mask)), |frame, backend| {
        assert_eq!([-1, 0].map(|x| frame.at(x, 0).is_drawn()), [true, false], "{backend}");
    });
}

#[test]
fn only_the_backs_of_closed_solids_are_left_out() {
    let side = |u: Vec3, v: Vec3| quad(u.cross(v), u, v, material("NoAO"));
    let [x, y, z] = Vec3::AXES;
    let sides = [side(y, z), side(z, y), side(x, y), side(y, x), side(x, z), side(z, x)];
    let joined = |sides: &[Instance]| Mesh::bake(sides.iter().map(|side| (&*side.mesh, side.transform)));
    let (cube, open_box) = (joined(&sides), joined(&sides[..5]));
    let inside_out = cube.with_triangles(cube.triangles().iter().map(|triangle| triangle.reordered([0, 2, 1])));
    assert_eq!([&cube, &open_box, &inside_out].map(|mesh| mesh.closed()[0]), [true, false, false]);
    for mesh in [cube, open_box, inside_out] {
        let seen = |views| {
            TRACERS[0]
                .trace(&[&plan(vec![Instance::solid(mesh.clone())], default_lights(), 3.3, views)], |_, frame| frame)
                .unwrap()
                .0[0]
                .swap_remove(0)
        };
        assert!(seen(1) == seen(100));
    }
}

#[test]
fn a_focus_draws_one_instance_with_the_others_as_masks_or_ghosts() {
    for (others, pixels) in [(Role::Mask, 32), (Role::Ghost, 64)] {
        let mut plan = plan(vec![card(0.0, 20.0, 0.0, "", 1.0), card(-4.0, 4.0, 10.0, "", 0.25)], vec![], 3.3, 1);
        plan.shots[0].focus = Some(Focus { instance: 1, others });
        assert_all(&plan, 0.25);
        on_each(&plan, |frame, backend| assert_eq!(drawn(frame).count(), pixels, "{backend}"));
    }
}

#[test]
fn the_edge_rule_and_no_bleed_mix_samples_as_specified() {
    // The front card covers the first column of pixel 0's samples, and not its centre.
    let cases = [
        ("", None, None),
        ("Edge", None, Some(0.25)),
        ("DarkEdge", None, Some(0.25 * 0.625)),
        ("", Some(""), Some(0.25 + 0.75 * 0.5)),
        ("NoBleed", Some(""), Some(0.5)),
        ("Edge", Some(""), Some(0.25)),
        ("Edge", Some("Mask"), Some(1.0)),
        ("EdgeMask", Some(""), None),
    ];
    for (front, behind, expected) in cases {
        let scene = [card(-4.0, 0.25, 0.0, front, 1.0)]
            .into_iter()
            .chain(behind.map(|name| card(-4.0, 4.0, 20.0, name, 0.5)))
            .collect();
        on_each(&plan(scene, vec![], 3.3, 1), |frame, backend| {
            let found = frame.at(0, 0);
            assert_eq!(found.is_drawn().then_some(found.colour.x), expected, "{backend}: {front} before {behind:?}");
        });
    }
}

#[test]
fn a_pixel_with_no_sample_left_takes_its_centres_colour() {
    on_each(&plan(vec![card(0.45, 0.55, 0.0, "Remap2", 0.75)], vec![], 3.3, 1), |frame, backend| {
        assert_eq!((frame.at(0, 0).colour.x, frame.at(0, 0).region()), (0.75, Region::Remap2), "{backend}");
    });
}

#[test]
fn holes_in_a_texture_pass_camera_shadow_and_occlusion_rays() {
    let textured = |name: &str, alphas: [u8; 2]| {
        let picture = image::RgbaImage::from_fn(2, 1, |x, _| image::Rgba([255, 255, 255, alphas[x as usize]]));
        Material {
            texture: Some(TextureMap { image: Arc::new(Texture::new(&picture, 128)), wrap: [Wrap::Clamp; 2] }),
            ..material(name)
        }
    };
    on_each(
        &plan(vec![quad(Vec3::ZERO, Vec3::Z * 1.65, Vec3::X * 1.65, textured("", [127, 128]))], vec![], 3.3, 1),
        |frame, backend| {
            assert_eq!(drawn(frame).count(), 512, "{backend}");
            assert!(frame.at(-20, 0).is_drawn() && !frame.at(20, 0).is_drawn(), "{backend}");
        },
    );
    // The solid half of this roof is far to one side, and low.
    let roof = |x: f32| quad(vec3(x, 0.05, 0.0), Vec3::X * 20.0, Vec3::Z * 20.0, textured("Ghost", [0, 255]));
    for views in [1, 40] {
        on_each(&plan(vec![floor(0.5, 0.0, ""), roof(10.0)], vec![sun(true)], 3.3, views), |frame, backend| {
            assert!(drawn(frame).all(|v| v > 0.97), "{backend}")
        });
        assert_all(&plan(vec![floor(0.5, 0.0, "NoAO"), roof(-10.0)], vec![sun(true)], 3.3, views), 0.0);
        on_each(&plan(vec![floor(0.5, 0.0, ""), roof(-10.0)], vec![sun(false)], 3.3, views), |frame, backend| {
            assert!(drawn(frame).all(|v| v < 0.03), "{backend}")
        });
    }
}

#[test]
fn smooth_and_geometry_styles_give_coverage_normals_and_depth() {
    let mut plan = plan(vec![card(-4.0, 0.25, 7.0, "", 1.0)], vec![], 3.3, 1);
    plan.shots[0].style = Style::Smooth;
    on_each(&plan, |frame, backend| {
        assert_eq!((frame.at(0, 0).coverage(), frame.at(0, 0).colour.x), (4, 1.0), "{backend}")
    });
    plan.shots[0].style = Style::Geometry;
    on_each(&plan, |frame, backend| assert!(frame.at(0, 0).colour.abs_diff_eq(vec3(0.0, 0.0, 7.0), 0.01), "{backend}"));
    plan.shots[0].style = Style::Silhouette;
    assert_all(&plan, 0.5);
}

fn clutter(seed: u64, views: usize) -> Plan {
    let mut random = fastrand::Rng::with_seed(seed);
    let names = ["", "Edge", "DarkEdge_Remap1", "NoBleed", "Mask", "Ghost", "VisibleMask", "NoAO_Peep"];
    let mut point = |reach: f32| (vec3(random.f32(), random.f32(), random.f32()) - 0.5) * reach;
    let scene = (0..40)
        .map(|i| quad(point(2.0), point(1.5), point(1.5), Material { exponent: 8.0, ..Material::named(names[i % 8]) }))
        .collect();
    let mut plan = plan(scene, default_lights(), 3.3, views);
    plan.shots[0].camera.view = orientation(point(360.0).into());
    plan
}

#[test]
fn the_backends_agree_on_random_scenes() {
    for (seed, views) in [(1, 1), (2, 1), (3, 60), (4, 60)] {
        let plan = clutter(seed, views);
        let reference = TRACERS[0].trace(&[&plan], |_, frame| frame).unwrap().0.swap_remove(0).swap_remove(0);
        on_each(&plan, |frame, backend| {
            let apart = |(a, b): (&Pixel, &Pixel)| a.info != b.info || !a.colour.abs_diff_eq(b.colour, 0.01);
            let differing = frame.pixels.iter().zip(&reference.pixels).filter(|&pair| apart(pair)).count();
            assert!(
                frame.rect == reference.rect && differing * 100 < drawn(frame).count(),
                "{backend}, seed {seed}: {differing} differ"
            );
        });
    }
}

#[test]
fn threads_and_company_change_no_byte() {
    let (plan, other) = (clutter(5, 12), clutter(6, 70));
    for tracer in TRACERS.iter() {
        let on = |threads, plans: &[&Plan]| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| tracer.trace(plans, |_, frame| frame).unwrap().0.pop())
        };
        assert!(on(1, &[&plan]) == on(5, &[&plan]) && on(1, &[&plan]) == on(2, &[&other, &plan]), "{}", tracer.choice);
    }
}

#[test]
fn poses_that_differ_by_a_rigid_motion_share_a_set_and_look_as_if_baked() {
    let mut plan = clutter(7, 1);
    let motion = Transform::placement([40.0, 10.0, -70.0], [0.3, 0.2, 0.1]);
    let moved: Vec<Instance> = plan.scenes[0].iter().map(|instance| instance.moved(motion)).collect();
    let baked = Instance::solid(Mesh::bake(moved.iter().map(|instance| (&*instance.mesh, instance.transform))));
    for scene in [moved, vec![baked]] {
        let scene = plan.add_scene(scene);
        plan.add_shot(scene, Camera::new(Mat3::IDENTITY, 3.3), Style::Shaded);
    }
    assert_eq!(super::share::tasks(0, &plan).len(), 2);
    let frames = TRACERS[0].trace(&[&plan], |_, frame| frame).unwrap().0.swap_remove(0);
    let error: f32 = frames[1].pixels.iter().zip(&frames[2].pixels).map(|(a, b)| (a.colour.x - b.colour.x).abs()).sum();
    assert!(frames[1].rect == frames[2].rect && error < 0.02 * drawn(&frames[1]).count() as f32, "{error}");
}

#[test]
fn a_view_larger_than_one_dispatch_is_whole() {
    let plan = plan(vec![floor(1.65, 0.0, "NoAO")], vec![sun(false)], 3.3 / 12.0, 1);
    on_each(&plan, |frame, backend| {
        assert_eq!(drawn(frame).filter(|&value| value > 0.999).count(), 1024 * 144, "{backend}")
    });
}

#[test]
fn a_failing_gpu_is_an_error_by_name_and_hands_over_under_auto() {
    let plan = clutter(8, 1);
    let with_tiny_stack = |choice| {
        let tracer = Tracer::new(choice);
        assert!(
            tracer
                .engine
                .set(Ok(Engine::Gpu(Box::new(available(Gpu::with(true, Settings { stack: 2, ..Settings::NORMAL }))?))))
                .is_ok()
        );
        Some(tracer)
    };
    LazyLock::force(&TRACERS);
    let (Some(named), Some(auto)) = (with_tiny_stack(Backend::Gpu), with_tiny_stack(Backend::Auto)) else { return };
    assert!(named.trace(&[&plan], |_, frame| frame).unwrap_err().to_string().contains("stack"));

    // This time the device really goes away.
    let Some(Ok(Engine::Gpu(gpu))) = auto.engine.get() else { unreachable!() };
    gpu.destroy();
    let (frames, backend) = auto.trace(&[&plan], |_, frame| frame).unwrap();
    assert!(backend != Backend::Gpu && auto.gpu_failure().is_some_and(|error| !error.to_string().contains("stack")));
    assert!(frames == Tracer::new(backend).trace(&[&plan], |_, frame| frame).unwrap().0);
}

/// `X7GPU_COUNT=mesh.obj cargo test --release gpu_work -- --nocapture` prints the figures for any mesh.
#[test]
fn gpu_work_for_each_pixel_is_bounded() {
    LazyLock::force(&TRACERS);
    let mesh = Mesh::load(std::env::var("X7GPU_COUNT").unwrap_or("assets/comet/front_car.obj".into())).unwrap();
    for (views, most_rays) in [(4, 200.0), (256, 60.0)] {
        let Some(gpu) = available(Gpu::with(true, Settings { counts_work: true, ..Settings::NORMAL })) else { return };
        let mut plan = plan(vec![Instance::solid(mesh.clone())], default_lights(), 3.3, views);
        plan.shots
            .iter_mut()
            .enumerate()
            .for_each(|(index, shot)| shot.camera.view = rotate_y(360.0 * index as f32 / views as f32));
        let pixels = std::sync::Mutex::new(0);
        gpu.trace(super::tasks(0, &plan), &|_, frame| *pixels.lock().unwrap() += drawn(&frame).count()).unwrap();
        let pixels = pixels.into_inner().unwrap() as f64;
        let [rays, nodes, triangles, deepest] = gpu.work.map(|count| count.into_inner() as f64);
        println!(
            "{views} views: {:.0} rays, {:.0} nodes and {:.0} triangles a pixel; stack {deepest}",
            rays / pixels,
            nodes / pixels,
            triangles / pixels
        );
        assert!((17.0..most_rays).contains(&(rays / pixels)) && nodes < 40.0 * rays);
    }
}
