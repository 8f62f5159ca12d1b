//! Light from depth maps, against paper and against rays.

use super::fixtures::*;
use crate::scene::*;
use crate::trace::cpu::{Lighting, Occlusion};
use crate::trace::dedup::group_shots;
use crate::trace::{Backend, Tracer};
use glam::{Mat3, Vec3, vec3};
use std::sync::Arc;

/// With one view a sweep occludes pixels, and with many it bakes patches.
const VIEWS: [usize; 2] = [1, 40];

fn on_maps(list: &ShotList, check: impl Fn(&Frame)) {
    let group = &group_shots(0, list)[0];
    let method = Lighting::Maps.choose(&[&group.scene], group.lights, 1).method;
    assert!(method.occlusion != Occlusion::Rays && method.shadow_texel.is_some(), "{method:?}");
    MAP_TRACERS.iter().for_each(|tracer| check(&frames(tracer, list)[0]));
}

fn mean(frame: &Frame) -> f32 {
    drawn(frame).sum::<f32>() / drawn(frame).count() as f32
}

/// The same pixels, with a mean difference in light, and a mean signed one, of at most so much.
fn assert_close(frame: &Frame, reference: &Frame, most_error: f32, most_bias: f32) {
    let pairs = || frame.pixels.iter().zip(&reference.pixels);
    assert!(frame.rect == reference.rect && pairs().all(|(one, other)| one.info == other.info));
    let differences = || pairs().map(|(one, other)| (one.colour - other.colour).element_sum() / 3.0);
    let count = drawn(frame).count() as f32;
    let error = differences().map(f32::abs).sum::<f32>() / count;
    let bias = differences().sum::<f32>() / count;
    assert!(error <= most_error && bias.abs() <= most_bias, "error {error}, bias {bias}");
}

#[test]
fn a_lone_sheet_neither_shadows_nor_occludes_itself_from_either_side() {
    for (views, sides) in VIEWS.into_iter().flat_map(|views| [(views, Sides::FrontFromBoth), (views, Sides::Both)]) {
        let slope = quad(Vec3::ZERO, Vec3::Z, vec3(0.8, 0.6, 0.0), Material { sides, ..material("") });
        let list = shots(vec![slope], vec![sun(true)], 3.3, views);
        on_maps(&list, |frame| assert_between(frame, 0.799..=0.801, Backend::Portable));
    }
}

#[test]
fn only_a_front_blocks_light_and_a_shadow_has_the_size_of_what_casts_it() {
    let lit = |above: Instance| shots(vec![floor(1.65, 0.0, "NoAO"), above], vec![sun(true)], 3.3, 1);
    on_maps(&lit(floor(2.0, 1.0, "Ghost")), |frame| assert_eq!(mean(frame), 1.0));
    on_maps(&lit(ceiling(2.0, 1.0)), |frame| assert_eq!(mean(frame), 0.0));
    // A quarter of the tile, from a twentieth of a pixel above it.
    on_maps(&lit(ceiling(0.825, 0.004)), |frame| assert!((mean(frame) - 0.75).abs() < 0.003, "{}", mean(frame)));
}

#[test]
fn occlusion_under_a_disc_is_the_sine_of_its_angle() {
    for (degrees, views) in [20.0f32, 30.0, 60.0].into_iter().flat_map(|degrees| VIEWS.map(|views| (degrees, views))) {
        let radius = 20.0 * degrees.to_radians().tan();
        let rim = |i: u32| Vec3::Y * 20.0 + rotate_y(-(i as f32) * 3.0) * Vec3::X * radius;
        let fan = (0..120).map(|i| Triangle::flat([Vec3::Y * 20.0, rim(i), rim(i + 1)], 0)).collect();
        let scene = vec![floor(1.0, 0.0, ""), Instance::solid(mesh(fan, material("Ghost")))];
        on_maps(&shots(scene, vec![sun(false)], 3.3, views), |frame| {
            let expected = 1.0 - degrees.to_radians().sin();
            assert!((mean(frame) - expected).abs() < 0.02, "{degrees} degrees, {views} views: {}", mean(frame));
        });
    }
}

#[test]
fn holes_and_shadowless_faces_let_light_through() {
    let stripes = image::RgbaImage::from_fn(64, 1, |x, _| [255, 255, 255, if x % 4 == 0 { 255 } else { 0 }].into());
    let texture = Some(TextureMap { image: Arc::new(Texture::new(&stripes, 128)), wrap: [Wrap::Clamp; 2] });
    let slatted = Material { texture, ..material("Ghost") };
    let shadowless = Material { casts_shadows: false, ..material("Ghost") };
    for (roof, open) in [(slatted, 0.75), (shadowless, 1.0)] {
        let roof = quad(Vec3::Y * 0.3, Vec3::X * 6.6, Vec3::Z * 6.6, roof);
        for (name, casts) in [("NoAO", true), ("", false)] {
            let list = shots(vec![floor(1.65, 0.0, name), roof.clone()], vec![sun(casts)], 3.3, 1);
            on_maps(&list, |frame| assert!((mean(frame) - open).abs() < 0.01, "{name}: {}", mean(frame)));
        }
    }
}

#[test]
fn the_shadow_of_a_blended_pane_is_even() {
    let glass = Material { alpha: Alpha::Blended, opacity: 0.25, ..material("") };
    let pane = quad(Vec3::Y * 0.3, Vec3::X * 3.0, Vec3::Z * 3.0, glass).with_role(Role::Ghost);
    let mut list = shots(vec![floor(1.65, 0.0, "NoAO"), pane], vec![sun(true)], 3.3, 1);
    list.shots[0].style = Style::Smooth;
    on_maps(&list, |frame| {
        for (x, y) in (-10..10).flat_map(|x| (-5..5).map(move |y| (x, y))) {
            assert!((frame.at(x, y).colour.x - 0.75).abs() < 1e-3, "{} at {x}, {y}", frame.at(x, y).colour.x);
        }
    });
}

#[test]
fn maps_agree_with_rays_on_random_scenes_and_their_mirror_images() {
    for (seed, views) in [(1, 1), (2, 1), (3, 60), (4, 70)] {
        let mut list = clutter(seed, views);
        if seed % 2 == 0 {
            list.scenes[0] = list.scenes[0].iter().map(|instance| instance.moved(Transform::MIRROR_Z)).collect();
        }
        let rays = |level: usize| frames(&TRACERS[level], &list).remove(0);
        for (level, tracer) in MAP_TRACERS.iter().enumerate() {
            assert_close(&frames(tracer, &list)[0], &rays(level), 0.012, 0.004);
        }
    }
}

/// Two balls, of which one stands on a floor and the other is moved by `shift`.
fn two_balls(rings: usize, shift: f32) -> Vec<Instance> {
    let at = |x: f32| Instance::solid(ball(rings, 0.5)).moved(Transform::translation(vec3(x, 0.5, 0.0)));
    vec![
        floor(1.0, 0.0, ""),
        at(0.0),
        Instance::solid(ball(4, 0.5)).moved(Transform::translation(vec3(shift, 0.5, 0.0))),
    ]
}

#[test]
fn frames_that_share_a_sweep_look_as_they_do_alone_and_what_is_still_does_not_shimmer() {
    let mut animation = shots(two_balls(12, 1.0), default_lights(), 3.3, 1);
    for shift in [1.3, 2000.0 / 137.0, 2001.0 / 137.0] {
        let mut pose = animation.scenes[0].clone();
        pose[2].transform = Transform::translation(vec3(shift, if shift > 2.0 { -1.0 } else { 0.5 }, 0.0));
        let scene = animation.add_scene(pose);
        animation.add_shot(scene, Camera::new(Mat3::IDENTITY, 3.3), Style::Shaded);
    }
    let tracer: &Tracer = &MAP_TRACERS[0];
    let together = frames(tracer, &animation);
    for (frame, shot) in together.iter().zip(&animation.shots) {
        let alone = ShotList { shots: vec![*shot], ..animation.clone() };
        assert_close(frame, &frames(tracer, &alone)[0], 2e-4, 2e-4);
    }
    // In the last two frames, the ball that moves is far off and below the floor.
    let on_floor = (-10..10).flat_map(|x| (3..5).map(move |y| (x, y)));
    let change = on_floor.map(|(x, y)| (together[2].at(x, y).colour - together[3].at(x, y).colour).length());
    assert!(change.sum::<f32>() < 0.01);
}

#[test]
fn a_mesh_far_finer_than_the_texels_occludes_as_a_coarse_one_and_so_does_fur() {
    let fine = shots(two_balls(80, 1.0), vec![sun(false)], 3.3 * 2.0, 1);
    let rays = frames(tracer(Backend::Portable), &fine).remove(0);
    assert_close(&frames(&MAP_TRACERS[0], &fine)[0], &rays, 0.015, 0.008);

    // Each hair is a twentieth of a pixel wide, and together they cover half the sky.
    let hair = |index: usize| {
        let centre = vec3((index % 1000) as f32 * 0.008 - 4.0, 0.1, (index / 1000) as f32 * 0.4 - 4.0);
        quad(centre, Vec3::X * 0.002, Vec3::Z * 0.2, material(""))
    };
    let fur = Instance::solid(joined(&(0..20_000).map(hair).collect::<Vec<_>>())).with_role(Role::Ghost);
    let shaded = frames(&MAP_TRACERS[0], &shots(vec![floor(1.0, 0.0, ""), fur], vec![sun(false)], 6.6, 1)).remove(0);
    assert!((mean(&shaded) - 0.5).abs() < 0.02, "{}", mean(&shaded));
}

#[test]
fn what_is_drawn_far_apart_in_frames_or_layers_needs_no_map_across_the_gap() {
    let building = Instance::solid(ball(12, 0.5));
    let mut list = shots(vec![building.clone()], vec![sun(true)], 3.3, 1);
    for x in [1000.0, -1000.0] {
        let far_off = floor(1.65, 0.0, "").moved(Transform::translation(vec3(x, 0.0, x)));
        let scene = list.add_scene([far_off, building.masking()]);
        list.add_shot(scene, list.shots[0].camera, Style::Shaded);
    }
    for frame in &frames(&MAP_TRACERS[0], &list)[1..] {
        assert_between(frame, 0.99..=1.001, Backend::Portable);
    }
}
